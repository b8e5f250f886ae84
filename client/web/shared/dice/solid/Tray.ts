/** Runs the tray: which rolls share it, where their dice go, and when a frame is needed. */
import { MathUtils, Vector2 } from "three";
import type { RollEntry, StateView } from "../../generated/protocol.ts";
import { seeded } from "../chance.ts";
import { colourOf } from "../colours.ts";
import { diceOf, FLIGHT_MS, seedOf } from "../tosses.ts";
import { drawNumerals } from "./numerals.ts";
import { Painter } from "./Painter.ts";
import { type Cell, cellsFor, flatDiceOf, spotOf, spotsIn } from "./places.ts";
import { SolidDie } from "./SolidDie.ts";

const MOST_ROLLS = 8;
/**
 * How long dice are seen once they have landed. With the flight, the handover and the page's fade
 * (tray.css), the stage is back within two seconds of a throw. The page then keeps each verdict.
 */
const READ_MS = 800;
/** However many follow it, a roll leaves the tray by then. */
const LONGEST_MS = 5_000;
/** Dice are seen for at least this long, even with no place on the page. */
const SEEN_MS = FLIGHT_MS + READ_MS;
/** Time for the page to draw the result that it held back. */
const HANDOVER_MS = 40;

export interface Caption {
  entry: RollEntry;
  /** Its centre line and its top, in pixels from the tray's bottom left corner. */
  x: number;
  y: number;
  width: number;
  brief: boolean;
  landed: boolean;
}

export interface TrayOptions {
  /** How long a lone roll stays in the tray with its verdict, before the page shows it. */
  linger: number;
  /** The selector of the part of the parent whose flat dice give places. */
  places?: string;
  onCaptions(captions: Caption[]): void;
  onTooSlow(): void;
}

interface Throw {
  entry: RollEntry;
  thrownAt: number;
  dice: SolidDie[];
  /** In a cell; then on the page; then fading for good. */
  phase: "rolling" | "placed" | "leaving";
}

export class Tray {
  private throws: Throw[] = [];
  private covered: Element[] = [];
  private parent: HTMLElement;
  private observers: { disconnect(): void }[];
  private frame = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private lastFrameAt?: number;
  /** Something else has happened since the last throw, and should not wait behind captions. */
  private hurried = false;
  private drawn = "";
  private captions = "[]";

  static async open(layer: HTMLElement, context: WebGL2RenderingContext, options: TrayOptions) {
    const canvas = context.canvas as HTMLCanvasElement;
    return new Tray(layer, new Painter(canvas, context, await drawNumerals()), options);
  }

  private constructor(
    private layer: HTMLElement,
    private painter: Painter,
    private options: TrayOptions,
  ) {
    this.parent = layer.parentElement!;
    // Compiles the shaders now, and not during the first roll.
    const spot = { x: 0, y: 0, radius: 1 };
    const sample = new SolidDie(
      { sides: 20, face: 1, dropped: false },
      "#000",
      spot,
      new Vector2(1),
      "",
    );
    painter.scene.add(sample);
    sample.advance(0, 0);
    painter.draw(1, 1);
    painter.scene.remove(sample);

    // A die follows its place when the page moves it.
    const [changes, sizes] = [new MutationObserver(this.follow), new ResizeObserver(this.follow)];
    const attributeFilter = ["class", "style", "data-roll"];
    changes.observe(this.parent, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter,
    });
    sizes.observe(layer);
    this.observers = [changes, sizes];
    for (const end of ["animationend", "transitionend"]) {
      this.parent.addEventListener(end, this.follow);
    }
  }

  throw(entry: RollEntry, state: StateView) {
    // A result that has barely been seen comes back to share the tray.
    for (const earlier of this.inPhase("placed")) {
      earlier.phase = performance.now() < earlier.thrownAt + SEEN_MS ? "rolling" : "leaving";
    }
    const rolling = this.inPhase("rolling");
    while (rolling.length >= MOST_ROLLS) this.drop(rolling.shift()!);
    const { width, height } = this.layer.getBoundingClientRect();
    const [tossed, seed] = [diceOf(entry), seedOf(entry)];
    const cell = cellsFor(rolling.length + 1, width, height, this.em).at(-1)!;
    const spots = spotsIn(cell, tossed.length, largestRadius(width, height));
    const hand = handFor(cell, width, height, seed);
    const dice = tossed.map((die, index) =>
      new SolidDie(die, colourOf(state, die.character), spots[index], hand, `${index}${seed}`)
    );
    for (const { look } of dice) look.glow = dice.length ** -0.7;
    this.painter.scene.add(...dice);
    this.throws.push({ entry, dice, thrownAt: performance.now(), phase: "rolling" });
    this.hurried = false;
    this.parent.setAttribute("data-rolling", "");
    this.wake();
  }

  /** Gives the page back as soon as the dice have landed. */
  hurry() {
    this.hurried = true;
    this.follow();
  }

  close() {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.timer);
    for (const observer of this.observers) observer.disconnect();
    for (const end of ["animationend", "transitionend"]) {
      this.parent.removeEventListener(end, this.follow);
    }
    this.cover([]);
    this.parent.removeAttribute("data-rolling");
    this.options.onCaptions([]);
    this.painter.close();
  }

  private get em(): number {
    return parseFloat(getComputedStyle(this.layer).fontSize);
  }

  private inPhase = (phase: Throw["phase"]) => this.throws.filter((it) => it.phase === phase);

  private follow = () => {
    if (this.throws.length > 0) this.wake();
  };

  private wake = () => {
    this.frame ||= requestAnimationFrame(this.tick);
  };

  private tick = () => {
    const now = performance.now();
    const step = now - (this.lastFrameAt ?? now - 16);
    this.frame = 0;
    if (this.lastFrameAt && !this.painter.keepsUp(step)) return this.options.onTooSlow();

    const box = this.layer.getBoundingClientRect();
    const seenUntil = this.throws.map(({ thrownAt }) => thrownAt + SEEN_MS);
    const nextChange = Math.min(this.endRolling(now), ...seenUntil.filter((time) => time > now));
    this.arrange(box, now);
    const changing = this.advance(box, now, step);
    const picture = JSON.stringify([box.width, box.height, this.throws.length]);
    if (changing || this.lastFrameAt || picture !== this.drawn) {
      if (box.width && box.height) this.painter.draw(box.width, box.height);
      this.drawn = picture;
    }
    this.lastFrameAt = changing ? now : undefined;
    clearTimeout(this.timer);
    if (changing) this.wake();
    else if (nextChange < Infinity) this.timer = setTimeout(this.wake, nextChange - now);
  };

  /** Sends to the page the rolls whose time is up. Returns when those that stay will go. */
  private endRolling(now: number): number {
    const rolling = this.inPhase("rolling");
    if (rolling.length === 0) return Infinity;
    const linger = this.hurried
      ? 0
      : Math.max(rolling.length > 1 ? READ_MS : 0, this.options.linger);
    const end = rolling.at(-1)!.thrownAt + FLIGHT_MS + HANDOVER_MS + linger;
    for (const roll of rolling) {
      if (now >= end) roll.phase = "placed";
      else if (now >= roll.thrownAt + LONGEST_MS) roll.phase = "leaving";
    }
    if (now < end) return end;
    this.parent.removeAttribute("data-rolling");
    return Infinity;
  }

  private arrange(box: DOMRect, now: number) {
    const rolling = this.inPhase("rolling");
    const cells = cellsFor(rolling.length, box.width, box.height, this.em);
    const lingers = rolling.length > 1 || this.options.linger > 0;
    const captions = rolling.map(({ entry, dice, thrownAt }, index) => {
      const { x, width, brief } = cells[index];
      const spots = spotsIn(cells[index], dice.length, largestRadius(box.width, box.height));
      dice.forEach((die, at) => die.goal = spots[at]);
      // Captions in a row line up, as if each roll had one die.
      const [lone] = spotsIn(cells[index], 1, largestRadius(box.width, box.height));
      const y = Math.min(...[lone, ...spots].map(({ y, radius }) => y - radius * 1.12));
      return { entry, x, y, width, brief, landed: lingers && now >= thrownAt + FLIGHT_MS };
    });
    this.caption(captions);

    const { places } = this.options;
    const root = places ? this.parent.querySelector(places) : this.parent;
    const covered: Element[] = [];
    for (const { entry, dice, thrownAt } of this.inPhase("placed")) {
      const flat = root ? flatDiceOf(root, entry.roll.id, dice.map(({ die }) => die)) : [];
      // A covered die stops its own tumble, so it is covered before it is measured.
      for (const die of flat) die.setAttribute("data-solid", "");
      this.covered.push(...flat);
      dice.forEach((die, at) => {
        const spot = flat[at] && spotOf(flat[at], box);
        die.goal = spot ?? die.goal;
        die.shown = !!spot || now < thrownAt + SEEN_MS;
        if (spot) covered.push(flat[at]);
      });
    }
    this.cover(covered);
    for (const { dice } of this.inPhase("leaving")) for (const die of dice) die.shown = false;
  }

  private advance(box: DOMRect, now: number, step: number): boolean {
    let changing = false;
    const posed: SolidDie[] = [];
    for (const roll of [...this.throws]) {
      const age = now - roll.thrownAt;
      for (const die of roll.dice) {
        changing = die.advance(age, step) || changing;
        if (age < FLIGHT_MS) { for (const other of posed) die.avoid(other); }
        if (age < FLIGHT_MS) die.keepWithin(box.width, box.height);
        if (roll.phase === "rolling") posed.push(die);
      }
      if (roll.dice.every(({ gone }) => gone)) this.drop(roll);
    }
    return changing;
  }

  private drop(roll: Throw) {
    this.painter.scene.remove(...roll.dice);
    this.throws = this.throws.filter((other) => other !== roll);
  }

  /** Hides these flat dice, and shows again all others. */
  private cover(flat: Element[]) {
    for (const die of this.covered) if (!flat.includes(die)) die.removeAttribute("data-solid");
    this.covered = flat;
  }

  private caption(captions: Caption[]) {
    const summary = JSON.stringify(captions.map((it) => ({ ...it, entry: it.entry.id })));
    if (summary !== this.captions) this.options.onCaptions(captions);
    this.captions = summary;
  }
}

const largestRadius = (width: number, height: number) => Math.min(width * 0.21, height * 0.22);

/** Dice come from low on the side that is farther from their cell. */
function handFor(cell: Cell, width: number, height: number, seed: string): Vector2 {
  const chance = seeded(seed);
  const side = Math.sign(width / 2 - cell.x + chance(-1, 1));
  const y = MathUtils.clamp(cell.y - height * chance(0.2, 0.45), height * 0.08, height);
  return new Vector2(width * (0.5 + side * 0.36) - cell.x, y - cell.y);
}
