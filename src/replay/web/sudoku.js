// A Sudoku of any size, with its givens, regions, cages and signs.

import { svg, upTo } from "./dom.js";
import { Grid, isMove } from "./grid.js";
import { start } from "./player.js";
import { trail } from "./timeline.js";

/**
 * @typedef {import("./timeline.js").Moment} Moment
 * @typedef {{ sign: string, cells: number[] }} Sign
 *
 * @typedef {object} Sudoku What `boards.rs` writes. A move is `cell * side + digit - 1`.
 * @property {number} side
 * @property {number[]} givens
 * @property {[height: number, width: number] | null} box
 * @property {number[][]} regions
 * @property {{ total: number, cells: number[] }[]} cages
 * @property {boolean} killer
 * @property {Sign[]} signs
 */

/**
 * Each group of cells that must all differ, with what it is called.
 * @param {Sudoku} sudoku
 */
function groupsOf({ side, box, regions, cages, killer }) {
  const each = (/** @type {string} */ kind, /** @type {(n: number, k: number) => number} */ cell) =>
    upTo(side).map((n) => ({ kind, cells: upTo(side).map((k) => cell(n, k)) }));
  const [height, width] = box ?? [1, side];
  const boxes = each("box", (n, k) => {
    const row = n - (n % height) + Math.floor(k / width);
    return row * side + (n % height) * width + (k % width);
  });
  return [
    ...each("row", (n, k) => n * side + k),
    ...each("column", (n, k) => k * side + n),
    ...(box ? boxes : []),
    ...regions.map((cells) => ({ kind: "region", cells })),
    ...(killer ? cages.map(({ cells }) => ({ kind: "cage", cells })) : []),
  ];
}

/**
 * A sign between its two cells, turned to point the right way; or nothing if they are apart.
 * @param {Grid} grid
 * @param {Sign} sign
 */
function signBetween(grid, { sign, cells }) {
  const [[x1, y1], [x2, y2]] = cells.map((cell) => grid.corner(cell));
  if (Math.hypot(x2 - x1, y2 - y1) !== 100) return null;
  const turn = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const transform = `translate(${(x1 + x2) / 2 + 50} ${(y1 + y2) / 2 + 50}) rotate(${turn})`;
  return svg("text", { class: "sign", transform }, [sign.replace("<=", "≤").replace(">=", "≥")]);
}

/**
 * Draws what never changes, and returns the key to it.
 * @param {Grid} grid
 * @param {Sudoku} sudoku
 */
function drawScenery(grid, sudoku) {
  const walled = groupsOf(sudoku).filter(({ kind }) => kind === (sudoku.box ? "box" : "region"));
  for (const { cells } of walled) grid.scenery.append(grid.outline(cells, "border"));
  for (const { total, cells } of sudoku.cages) {
    const [x, y] = grid.corner(Math.min(...cells));
    grid.scenery.append(
      grid.outline(cells, "cage", 9),
      svg("text", { class: "total", x: x + 6, y: y + 18 }, [`${total}`]),
    );
  }
  const key = [
    "Bold digits are givens, upright ones are tried, slanted ones deduced. A ring shows a cell to blame.",
  ];
  if (sudoku.box && sudoku.regions.length > 0) key.push("Each shaded region holds no digit twice.");
  for (const sign of sudoku.signs) {
    const drawn = signBetween(grid, sign);
    if (drawn) grid.scenery.append(drawn);
    else if (key.length < 12)
      key.push(`${sign.cells.map((cell) => grid.name(cell)).join(` ${sign.sign} `)}.`);
  }
  return key.join(" ");
}

/**
 * The sign or the sum that the digit in `cell` goes against, in words, or "".
 * @param {Grid} grid
 * @param {Sudoku} sudoku
 * @param {number[]} digits
 * @param {number} cell
 */
function brokenRule(grid, { side, signs, cages }, digits, cell) {
  const fails = (/** @type {Sign} */ { sign, cells }) => {
    // An empty cell could still be anything.
    const [left, right] = cells.map((one) =>
      digits[one] ? [digits[one]] : upTo(side).map((k) => k + 1),
    );
    return !left.some((a) =>
      right.some((b) => sign.includes(["<", "=", ">"][Math.sign(a - b) + 1])),
    );
  };
  const broken = signs.find((sign) => sign.cells.includes(cell) && fails(sign));
  if (broken)
    return `${broken.cells.map((one) => grid.name(one)).join(` ${broken.sign} `)} could not hold`;
  const cage = cages.find(({ cells }) => cells.includes(cell));
  return cage ? `its cage could no longer add up to ${cage.total}` : "";
}

start((/** @type {Sudoku} */ sudoku, board) => {
  const { side, givens } = sudoku;
  const grid = new Grid(board, side, side);
  const groups = groupsOf(sudoku);
  const shaded = new Set(sudoku.box ? sudoku.regions.flat() : []);
  const cellOf = (/** @type {number} */ move) => Math.floor(move / side);
  const digitOf = (/** @type {number} */ move) => (move % side) + 1;

  /** @param {Moment} moment */
  function digitsAt(moment) {
    const digits = [...givens];
    for (const { move } of trail(moment)) digits[cellOf(move)] = digitOf(move);
    return moment.picture.board ?? digits;
  }

  /**
   * The cell that a refused move clashes with, and the kind of group that they share.
   * @param {Moment} moment
   */
  function clash(moment) {
    if (moment.kind !== "refuse") return null;
    const [digits, cell] = [digitsAt(moment), cellOf(moment.move)];
    for (const { kind, cells } of groups.filter(({ cells }) => cells.includes(cell))) {
      const twin = cells.find((other) => other !== cell && digits[other] === digitOf(moment.move));
      if (twin !== undefined) return { kind, twin };
    }
    return null;
  }

  /**
   * Why a deduced move is forced, if the digits on the board are enough to tell.
   * @param {Moment} moment
   */
  function single(moment) {
    const [digits, cell, digit] = [digitsAt(moment), cellOf(moment.move), digitOf(moment.move)];
    digits[cell] = 0;
    const groupsAt = (/** @type {number} */ at) => groups.filter(({ cells }) => cells.includes(at));
    const seenFrom = (/** @type {number} */ at) =>
      new Set(groupsAt(at).flatMap(({ cells }) => cells.map((other) => digits[other])));
    if (seenFrom(cell).size === side) return "every other digit would clash there";
    const isShut = (/** @type {number} */ other) =>
      other === cell || digits[other] > 0 || seenFrom(other).has(digit);
    const group = groupsAt(cell).find(({ cells }) => cells.length === side && cells.every(isShut));
    return group ? `no other cell of its ${group.kind} can take a ${digit}` : "";
  }

  return {
    key: drawScenery(grid, sudoku),
    name: (move) => `${digitOf(move)} at ${grid.name(cellOf(move))}`,
    label: (move) => `${grid.name(cellOf(move))} = ${digitOf(move)}`,
    explain(moment) {
      if (moment.kind === "deduce") return single(moment);
      if (moment.kind !== "refuse") return "";
      const [found, cell, digit] = [clash(moment), cellOf(moment.move), digitOf(moment.move)];
      if (found)
        return `${grid.name(found.twin)} already holds ${digit}, in the same ${found.kind}`;
      const digits = digitsAt(moment).map((held, other) => (other === cell ? digit : held));
      return brokenRule(grid, sudoku, digits, cell);
    },
    draw(moment) {
      const digits = [...digitsAt(moment)];
      const focus = isMove(moment.kind) ? cellOf(moment.move) : -1;
      if (focus >= 0) digits[focus] = digitOf(moment.move);
      const deduced = new Set(
        trail(moment).flatMap(({ move, chosen }) => (chosen ? [] : [cellOf(move)])),
      );
      const culprits = moment.picture.cells ?? [clash(moment)?.twin ?? []].flat();
      digits.forEach((digit, cell) =>
        grid.fill(cell, digit ? `${digit}` : "", [
          digit > 99 && "long",
          shaded.has(cell) && "shaded",
          givens[cell] > 0 && "given",
          deduced.has(cell) && "deduced",
          cell === focus && moment.kind,
          culprits.includes(cell) && "culprit",
        ]),
      );
      grid.mark(moment.kind, focus, culprits);
    },
  };
});
