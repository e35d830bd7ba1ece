// boardgame.io doing the same job: one d20, announced to six clients. Usage: peer.js PORT [FOLDER]
const { Server, FlatFile } = require("boardgame.io/server");
const { ActivePlayers } = require("boardgame.io/core");

const [port, dir] = process.argv.slice(2);
const game = {
  name: "dice",
  // Its undo stack would grow with every roll, to its disadvantage.
  disableUndo: true,
  setup: () => ({ last: null }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { roll: ({ G, random, playerID }) => void (G.last = { by: playerID, total: random.D20() }) },
};
const server = Server({ games: [game], origins: false, db: dir ? new FlatFile({ dir }) : undefined });
server.run({ port: { port: Number(port), host: "127.0.0.1" } }, () => console.log("ready"));
