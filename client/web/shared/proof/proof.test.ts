import { deepStrictEqual, equal, notEqual } from "node:assert/strict";
import type * as P from "../generated/protocol.ts";
import { canonical, commitmentTo, keyedDice, randomHex, seal } from "./hashes.ts";
import { Witness } from "./witness.ts";

const vectors = JSON.parse(
  Deno.readTextFileSync(new URL("../../../../tests/proof/vectors.json", import.meta.url)),
);

Deno.test("hashes and dice match the vectors that Python is held to", () => {
  for (const { value, text } of vectors.canonical) equal(canonical(value), text);
  for (const vector of vectors.seal) equal(seal(vector.salt, vector.roll), vector.seal);
  for (const { key, commitment } of vectors.commitment) equal(commitmentTo(key), commitment);
  for (const { key, nonce, sides, faces } of vectors.dice) {
    const draw = keyedDice(key, nonce);
    deepStrictEqual(sides.map((size: number) => draw(size)), faces);
  }
});

/** A device that has sent a roll, and the honest answer to it. */
function sending() {
  const campaign = randomHex();
  const witness = new Witness(campaign);
  const key = randomHex();
  const commitment = commitmentTo(key);
  const sent = { commitment, nonce: witness.nonceFor(commitment) };
  return { campaign, witness, sent, key, honest: rollFrom({ ...sent, key }) };
}

function rollFrom(proof: P.ProofView) {
  const face = keyedDice(proof.key, proof.nonce)(20);
  return {
    id: "roll",
    kind: "test",
    masked: false,
    faces: [face],
    kept: face,
    proof,
  } as P.TestRoll;
}

const entry = (type: P.RollEntry["type"], roll: object, more = {}) =>
  ({ type, roll, ...more }) as P.RollEntry;

const withAnotherFace = (roll: P.TestRoll) => ({ ...roll, faces: [roll.kept % 20 + 1] });

Deno.test("an honest roll is ticked, and the tick is remembered", () => {
  const { campaign, witness, sent, honest } = sending();
  witness.expect("roll", sent, entry("roll.made", honest));
  equal(new Witness(campaign).ticks.value.roll, "verified");
});

const CHEATS: Record<string, (given: ReturnType<typeof sending>) => object> = {
  "a chosen face": ({ honest }) => withAnotherFace(honest),
  "another nonce": ({ sent, key }) => rollFrom({ ...sent, key, nonce: randomHex() }),
  "another key": ({ sent }) => rollFrom({ ...sent, key: randomHex() }),
  "another commitment": ({ sent }) => {
    const key = randomHex();
    return rollFrom({ ...sent, key, commitment: commitmentTo(key) });
  },
  "no proof": ({ honest }) => ({ ...honest, proof: undefined }),
  "dice passed off as physical": ({ honest }) => ({ ...honest, proof: undefined, physical: true }),
};

for (const [name, cheat] of Object.entries(CHEATS)) {
  Deno.test(`${name} fails the check`, () => {
    const given = sending();
    given.witness.expect("roll", given.sent, entry("roll.made", cheat(given)));
    equal(given.witness.ticks.value.roll, "failed");
  });
}

Deno.test("a blind roll is checked at its reveal, against its seal", () => {
  for (const swapped of [false, true]) {
    const { witness, sent, honest } = sending();
    const sealed = seal("salt", swapped ? withAnotherFace(honest) : honest);
    witness.expect(
      "roll",
      sent,
      entry("roll.made", { id: "roll", masked: true }, { seal: sealed }),
    );
    equal(witness.ticks.value.roll, undefined);
    witness.see(entry("roll.revealed", honest, { opening: { salt: "salt", roll: honest } }));
    equal(witness.ticks.value.roll, swapped ? "failed" : "verified");
  }
});

Deno.test("another device's roll earns no tick, and no blame", () => {
  const { witness, sent, key } = sending();
  witness.see(entry("roll.made", rollFrom({ ...sent, key, nonce: randomHex() })));
  deepStrictEqual(witness.ticks.value, {});
});

Deno.test("a nonce is kept for every attempt, until a roll has used it", () => {
  const { campaign, witness, sent, honest } = sending();
  equal(new Witness(campaign).nonceFor(sent.commitment), sent.nonce);
  witness.expect("roll", sent, entry("roll.made", honest));
  notEqual(witness.nonceFor(sent.commitment), sent.nonce);
});
