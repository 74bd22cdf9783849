// boardgame.io, serving a two-seat dice game: `node server.cjs PORT MATCHES [POSTGRES_URL]`.

const { createMatch } = require("boardgame.io/internal");
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const MOVES = 150;
const REMEMBERED = 25; // which brings the state to about 1 KB
const [port, matches, database] = process.argv.slice(2);

const game = {
  name: "dice",
  disableUndo: true,
  turn: { maxMoves: 1 },
  setup: (_, length) => ({
    movesLeft: length,
    totals: [0, 0],
    cups: [[], []],
    history: Array(REMEMBERED).fill({ left: MOVES, seat: 0, sum: 17, k: 0 }),
  }),
  moves: {
    roll: {
      client: false,
      move({ G, playerID, random }) {
        const seat = Number(playerID);
        const cup = random.D6(5);
        const sum = cup.reduce((total, die) => total + die);
        G.cups[seat] = cup;
        G.totals[seat] += sum;
        G.history[G.movesLeft % REMEMBERED] = { left: G.movesLeft--, seat, sum, k: 0 };
      },
    },
  },
  endIf: ({ G }) => G.movesLeft === 0,
  playerView: ({ G, playerID }) => ({ ...G, cups: [G.cups[playerID]] }),
};

async function serve() {
  const db = database ? new PostgresStore(database, { logging: false }) : undefined;
  const server = Server({ games: [game], db, origins: [] });
  await server.db.connect();
  for (let id = 0; id < matches; id++) {
    // The first ones end one after another, or all would end together for ever after.
    const setupData = Math.min(MOVES, 3 * (id + 1));
    await server.db.createMatch(String(id), createMatch({ game, numPlayers: 2, setupData }));
  }
  await server.run({ port: { port: Number(port), host: "127.0.0.1" } });
}

serve();
