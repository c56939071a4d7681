// Prints boardgame.io's random games of connect four a second, in CPU time. `peers.py boardgameio` runs it.
// This is its quickest use: the bare reducer, no undo, and a move that returns a new state instead of editing a draft.
const assert = require("node:assert");
const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");
const { original } = require("immer");

const WIDTH = 7;
const HEIGHT = 6;
const COLUMNS = [...Array(WIDTH).keys()];

/** How many more of the same discs follow a cell in one direction. */
function run(cells, cell, dx, dy) {
  let count = 0;
  let x = (cell % WIDTH) + dx;
  let y = Math.floor(cell / WIDTH) + dy;
  for (; x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT && cells[y * WIDTH + x] === cells[cell]; x += dx, y += dy) count++;
  return count;
}

function drop({ G, ctx }, column) {
  const before = original(G);
  const cells = before.cells.slice();
  let cell = column;
  while (cells[cell]) cell += WIDTH;
  cells[cell] = Number(ctx.currentPlayer) + 1;
  const four = (dx, dy) => run(cells, cell, dx, dy) + run(cells, cell, -dx, -dy) >= 3;
  const won = four(1, 0) || four(0, 1) || four(1, 1) || four(1, -1);
  return { cells, discs: before.discs + 1, winner: won ? ctx.currentPlayer : null };
}

const game = {
  setup: () => ({ cells: Array(WIDTH * HEIGHT).fill(0), discs: 0, winner: null }),
  disableUndo: true,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { drop },
  endIf: ({ G }) => (G.winner ? { winner: G.winner } : G.discs === WIDTH * HEIGHT && { draw: true }),
};
const reducer = CreateGameReducer({ game });
const start = InitializeGame({ game, numPlayers: 2 });

/** Plays one random game, and returns its number of moves. */
function play() {
  let state = start;
  while (!state.ctx.gameover) {
    const open = COLUMNS.filter((column) => !state.G.cells[WIDTH * (HEIGHT - 1) + column]);
    const args = [open[Math.floor(Math.random() * open.length)]];
    state = reducer(state, { type: "MAKE_MOVE", payload: { type: "drop", args, playerID: state.ctx.currentPlayer } });
  }
  return state.G.discs;
}

function seconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function rate() {
  const began = seconds();
  let games = 0;
  for (; seconds() - began < 0.8; games++) play();
  return games / (seconds() - began);
}

// This warms the compiler up, and checks the rules: a random game has about 21.3 moves.
const moves = Array.from({ length: 1000 }, play).reduce((sum, count) => sum + count) / 1000;
assert(Math.abs(moves - 21.3) < 1.5, `a game has ${moves} moves`);
const [, median] = [rate(), rate(), rate()].sort((a, b) => a - b);
console.log(Math.round(median));
