// What both baselines share: a pool, one table, and a d20. No rules, no tokens, no secrets.
import { randomInt, randomUUID } from "node:crypto";
import pg from "pg";

export const port = Number(process.env.PORT);
export const pool = new pg.Pool({ connectionString: process.env.DATABASE, idleTimeoutMillis: 0 });

await pool.query(`
  CREATE TABLE rolls (id bigserial PRIMARY KEY, room text NOT NULL, roll jsonb NOT NULL);
  CREATE INDEX ON rolls (room, id)`);

export function rolled(command) {
  return { ...command, id: randomUUID(), at: new Date().toISOString(), faces: [randomInt(1, 21)] };
}

// Named, so that each connection prepares it once.
export function insertion(room, roll) {
  return { name: "roll", text: "INSERT INTO rolls (room, roll) VALUES ($1, $2)", values: [room, roll] };
}
