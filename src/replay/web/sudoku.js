// A Sudoku of any size, with its givens, regions, cages and signs.

import { svg } from "./dom.js";
import { Grid } from "./grid.js";
import { SudokuRules, cellOf, digitOf } from "./sudoku-rules.js";
import { heldAt, isMove, trail } from "./timeline.js";
import { WORDS, say } from "./words.js";

/** @typedef {import("./timeline.js").Moment} Moment */

/** A sign between cells that do not touch cannot be drawn. So many are listed under the board. */
const MOST_SIGNS_LISTED = 10;

/**
 * @param {SudokuRules} rules
 * @param {import("./sudoku-rules.js").Sign} sign
 */
function isDrawn(rules, { cells }) {
  const [[x1, y1], [x2, y2]] = cells.map((cell) => rules.place(cell));
  return Math.hypot(x2 - x1, y2 - y1) === 1;
}

/**
 * A sign between its two cells, turned to point the right way.
 * @param {Grid} grid
 * @param {import("./sudoku-rules.js").Sign} sign
 */
function signBetween(grid, { sign, cells }) {
  const [[x1, y1], [x2, y2]] = cells.map((cell) => grid.corner(cell));
  const turn = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const transform = `translate(${(x1 + x2) / 2 + 50} ${(y1 + y2) / 2 + 50}) rotate(${turn})`;
  return svg("text", { class: "sign", transform }, [sign.replace("<=", "≤").replace(">=", "≥")]);
}

/**
 * Draws what never changes.
 * @param {Grid} grid
 * @param {SudokuRules} rules
 */
function drawScenery(grid, rules) {
  const { box, cages, signs } = rules.sudoku;
  const walled = rules.groups.filter(({ kind }) => kind === (box ? "box" : "region"));
  for (const { cells } of walled) grid.scenery.append(grid.outline(cells, "border"));
  for (const { total, cells } of cages) {
    const [x, y] = grid.corner(Math.min(...cells));
    grid.scenery.append(
      grid.outline(cells, "cage", 9),
      svg("text", { class: "total", x: x + 6, y: y + 18 }, [`${total}`]),
    );
  }
  for (const sign of signs) if (isDrawn(rules, sign)) grid.scenery.append(signBetween(grid, sign));
}

/**
 * @param {SudokuRules} rules
 * @param {HTMLElement} board
 */
function mountSudoku(rules, board) {
  const { side, givens, box, regions } = rules.sudoku;
  const [grid, shaded] = [new Grid(board, side, side), new Set(box ? regions.flat() : [])];
  drawScenery(grid, rules);
  return (/** @type {Moment} */ moment, /** @type {number[]} */ marks) => {
    const digits = rules.gridOf(heldAt(moment), moment.note.lost);
    const focus = isMove(moment) ? cellOf(moment.move) : -1;
    if (focus >= 0) digits[focus] = digitOf(moment.move);
    const deductions = trail(moment.top).filter(({ chosen }) => !chosen);
    const deduced = new Set(deductions.map(({ move }) => cellOf(move)));
    const leftOver = (moment.note.extra ?? []).map(cellOf);
    const culprits = moment.note.culprits?.map(cellOf) ?? marks.filter((cell) => cell !== focus);
    digits.forEach((digit, cell) =>
      grid.fill(cell, digit ? `${digit}` : "", [
        digit > 99 && "long",
        shaded.has(cell) && "shaded",
        digit > 0 && givens[cell] === digit && "given",
        deduced.has(cell) && "deduced",
        leftOver.includes(cell) && "left-over",
        cell === focus && moment.note.fate !== "stays" && moment.kind,
        culprits.includes(cell) && "culprit",
      ]),
    );
    grid.mark(moment.kind, focus, culprits);
  };
}

/**
 * @param {import("./sudoku-rules.js").Sudoku} sudoku
 * @param {string} name
 * @returns {import("./story.js").Scene}
 */
export function sudokuScene(sudoku, name) {
  const [rules, words] = [new SudokuRules(sudoku), WORDS.sudoku];
  const listed = sudoku.signs.filter((sign) => !isDrawn(rules, sign)).slice(0, MOST_SIGNS_LISTED);
  const key = [words.key, ...listed.map((sign) => `${rules.written(sign)}.`)];
  if (sudoku.box && sudoku.regions.length > 0) key.push(words.keyOfRegions);
  return {
    title: say(words.title, { name }),
    key: key.join(" "),
    name: (move) => say(words.move, { digit: digitOf(move), cell: rules.name(cellOf(move)) }),
    label: (move) => `${rules.name(cellOf(move))} = ${digitOf(move)}`,
    explain(moment) {
      if (moment.kind !== "deduce" && moment.kind !== "refuse") return null;
      const [cell, digit] = [cellOf(moment.move), digitOf(moment.move)];
      const grid = rules.gridOf(heldAt(moment), moment.note.lost);
      grid[cell] = 0;
      return moment.kind === "deduce"
        ? rules.single(grid, cell, digit)
        : rules.refusal(grid, cell, digit);
    },
    blame: (impasse) => rules.blame(impasse),
    mount: (board) => mountSudoku(rules, board),
  };
}
