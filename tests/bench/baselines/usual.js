// The usual stack: socket.io rooms, and one transaction a roll.
import { createServer } from "node:http";
import { Server } from "socket.io";
import { insertion, pool, port, rolled } from "./rolls.js";

const http = createServer();
const io = new Server(http, { transports: ["websocket"], serveClient: false });

async function save(room, roll) {
  const client = await pool.connect();
  try {
    await client.query("BEGIN");
    await client.query(insertion(room, roll));
    await client.query("COMMIT");
  } catch (error) {
    await client.query("ROLLBACK");
    throw error;
  } finally {
    client.release();
  }
}

io.on("connection", (socket) => {
  const { room } = socket.handshake.auth;
  socket.join(room);
  socket.on("roll", async (command, reply) => {
    const roll = rolled(command);
    await save(room, roll);
    io.to(room).emit("roll", roll);
    reply(roll.id);
  });
});

http.listen(port, "127.0.0.1", () => console.log("ready"));
