// The bare relay: ws, and one autocommit insert a roll.
import { WebSocketServer } from "ws";
import { insertion, pool, port, rolled } from "./rolls.js";

const rooms = new Map();
const server = new WebSocketServer({ port, host: "127.0.0.1" }, () => console.log("ready"));

server.on("connection", (socket) => {
  socket.once("message", (hello) => {
    const { room } = JSON.parse(hello);
    if (!rooms.has(room)) rooms.set(room, new Set());
    const viewers = rooms.get(room).add(socket);
    socket.on("close", () => viewers.delete(socket));
    socket.on("message", async (data) => {
      const { command } = JSON.parse(data);
      const roll = rolled(command);
      await pool.query(insertion(room, roll));
      const update = Buffer.from(JSON.stringify({ type: "update", roll }));
      for (const viewer of viewers) viewer.send(update, { binary: false });
      socket.send(JSON.stringify({ type: "reply", id: command.id, entry: roll.id }));
    });
    socket.send(JSON.stringify({ type: "welcome" }));
  });
});
