// A chess board, with the squares that its pieces attack.

import { upTo } from "./dom.js";
import { Grid, isMove } from "./grid.js";
import { start } from "./player.js";
import { trail } from "./timeline.js";

/**
 * @typedef {object} Chess What `boards.rs` writes. A move is a square.
 * @property {"rooks" | "queens" | "bishops" | "kings" | "knights"} pieces
 * @property {number} rows
 * @property {number} columns
 * @property {[down: number, across: number, range: number][]} moves
 */

const FIGURES = { rooks: "♜", queens: "♛", bishops: "♝", kings: "♚", knights: "♞" };

start((/** @type {Chess} */ { pieces, rows, columns, moves }, board) => {
  const grid = new Grid(board, rows, columns);
  const squares = upTo(rows * columns);
  const piece = pieces.slice(0, -1);
  /** For each square, those that a piece there attacks. */
  const attacks = squares.map((square) =>
    moves.flatMap(([down, across, range]) =>
      upTo(2 * range + 1).map((times) =>
        grid.beside(square, (times - range) * down, (times - range) * across),
      ),
    ),
  );
  grid.scenery.append(grid.outline(squares, "border"));

  /** @param {import("./timeline.js").Moment} moment */
  function attacker(moment) {
    if (moment.kind !== "refuse") return undefined;
    return trail(moment).find(({ move }) => attacks[move].includes(moment.move))?.move;
  }

  return {
    key: `× is an attacked square. A ring shows the ${piece} that attacks a refused one.`,
    name: (square) => `a ${piece} on ${grid.name(square)}`,
    label: (square) => grid.name(square),
    explain(moment) {
      const square = attacker(moment);
      return square === undefined ? "" : `the ${piece} on ${grid.name(square)} attacks it`;
    },
    draw(moment) {
      const taken = new Set(trail(moment).map(({ move }) => move));
      const attacked = new Set([...taken].flatMap((square) => attacks[square]));
      const focus = isMove(moment.kind) ? moment.move : -1;
      const culprits = moment.picture.cells ?? [attacker(moment) ?? []].flat();
      for (const square of squares) {
        const [row, column] = grid.place(square);
        const shown = taken.has(square) || square === focus || culprits.includes(square);
        grid.fill(square, shown ? FIGURES[pieces] : attacked.has(square) ? "×" : "", [
          (row + column) % 2 === 1 && "shaded",
          shown ? "piece" : "attacked",
          square === focus && moment.kind,
          culprits.includes(square) && "culprit",
        ]);
      }
      grid.mark(moment.kind, focus, culprits);
    },
  };
});
