// Why a digit of a Sudoku is refused or forced, and why a search turns back.

import { upTo } from "./dom.js";
import { Cells } from "./grid.js";
import { WORDS, say } from "./words.js";

/**
 * @typedef {import("./story.js").Reason} Reason
 * @typedef {{ sign: string, cells: number[] }} Sign
 * @typedef {{ kind: keyof typeof WORDS.sudoku.clash, cells: number[] }} Group Cells that all differ.
 *
 * @typedef {object} Sudoku What `boards.rs` writes.
 * @property {number} side
 * @property {number[]} givens
 * @property {[height: number, width: number] | null} box
 * @property {number[][]} regions
 * @property {{ total: number, cells: number[] }[]} cages
 * @property {boolean} killer
 * @property {Sign[]} signs
 */

/** A move is the number 12005 for a 5 in cell 12. */
export const cellOf = (/** @type {number} */ move) => Math.floor(move / 1000);
export const digitOf = (/** @type {number} */ move) => move % 1000;

/**
 * @param {Sudoku} sudoku
 * @returns {Group[]}
 */
function groupsOf({ side, box, regions, cages, killer }) {
  /** @type {(kind: Group["kind"], all: number[][]) => Group[]} */
  const named = (kind, all) => all.map((cells) => ({ kind, cells }));
  const each = (/** @type {(n: number, k: number) => number} */ cell) =>
    upTo(side).map((n) => upTo(side).map((k) => cell(n, k)));
  const [height, width] = box ?? [1, side];
  const rows = each((n, k) => n * side + k);
  const columns = each((n, k) => k * side + n);
  const boxes = each((n, k) => {
    const row = n - (n % height) + Math.floor(k / width);
    return row * side + (n % height) * width + (k % width);
  });
  return [
    ...named("row", rows),
    ...named("column", columns),
    ...named("box", box ? boxes : []),
    ...named("region", regions),
    ...named("cage", killer ? cages.map(({ cells }) => cells) : []),
  ];
}

/** Looking at every cell of a larger grid, for a reason, would hold the page up. */
const LARGEST_SEARCHED = 25;

export class SudokuRules extends Cells {
  /** @param {Sudoku} sudoku */
  constructor(sudoku) {
    super(sudoku.side, sudoku.side);
    this.sudoku = sudoku;
    this.digits = upTo(sudoku.side).map((k) => k + 1);
    this.groups = groupsOf(sudoku);
    /** @type {Group[][]} Those of each cell. */
    this.around = sudoku.givens.map(() => []);
    for (const group of this.groups) for (const cell of group.cells) this.around[cell].push(group);
  }

  /**
   * The givens, less any that are `lost`, and these moves.
   * @param {number[]} moves
   * @param {number[]} lost
   */
  gridOf(moves, lost = []) {
    const grid = [...this.sudoku.givens];
    for (const move of lost) grid[cellOf(move)] = 0;
    for (const move of moves) grid[cellOf(move)] = digitOf(move);
    return grid;
  }

  /** @param {Sign} sign */
  written({ sign, cells }) {
    return cells.map((cell) => this.name(cell)).join(` ${sign} `);
  }

  /** @type {(grid: number[], cell: number, digit: number) => Reason | null} */
  clash(grid, cell, digit) {
    for (const { kind, cells } of this.around[cell]) {
      const twin = cells.find((other) => other !== cell && grid[other] === digit);
      if (twin === undefined) continue;
      const why = say(WORDS.sudoku.clash[kind], { cell: this.name(twin), digit });
      return { why, marks: [twin] };
    }
    return null;
  }

  /**
   * The sign or the sum that a digit goes against, whatever the empty cells come to hold.
   * @type {(grid: number[], cell: number, digit: number) => Reason | null}
   */
  brokenRule(grid, cell, digit) {
    const held = (/** @type {number} */ at) => (at === cell ? digit : grid[at]);
    for (const sign of this.sudoku.signs.filter(({ cells }) => cells.includes(cell))) {
      const [left, right] = sign.cells.map((at) => (held(at) ? [held(at)] : this.digits));
      /** @type {(a: number, b: number) => boolean} */
      const agree = (a, b) => sign.sign.includes("<=>"[Math.sign(a - b) + 1]);
      if (left.some((a) => right.some((b) => agree(a, b)))) continue;
      return { why: say(WORDS.sudoku.sign, { sign: this.written(sign) }), marks: sign.cells };
    }
    for (const { total, cells } of this.sudoku.cages.filter(({ cells }) => cells.includes(cell))) {
      const sum = (/** @type {number} */ blank) =>
        cells.reduce((before, at) => before + (held(at) || blank), 0);
      if (sum(1) <= total && total <= sum(this.sudoku.side)) continue;
      const first = this.name(Math.min(...cells));
      return { why: say(WORDS.sudoku.sum, { cell: first, total }), marks: cells };
    }
    return null;
  }

  /** @type {(grid: number[], cell: number, digit: number) => Reason | null} */
  refusal(grid, cell, digit) {
    return this.clash(grid, cell, digit) ?? this.brokenRule(grid, cell, digit);
  }

  /**
   * The sums and the signs that keep out of a cell those of `digits` that do not clash there.
   * @type {(grid: number[], cell: number, digits: number[]) => Reason | null}
   */
  ruleAgainst(grid, cell, digits) {
    const free = digits.filter((digit) => !this.clash(grid, cell, digit));
    const rules = free.flatMap((digit) => this.brokenRule(grid, cell, digit) ?? []);
    if (rules.length === 0) return null;
    const whys = [...new Set(rules.map(({ why }) => why))];
    const why = whys.reduce((first, rest) => say(WORDS.or, { first, rest }));
    return { why, marks: rules.flatMap(({ marks }) => marks) };
  }

  /**
   * Why a digit is forced, if the digits on the board are enough to tell.
   * @type {(grid: number[], cell: number, digit: number) => Reason | null}
   */
  single(grid, cell, digit) {
    const others = this.digits.filter((other) => other !== digit);
    if (others.every((other) => this.refusal(grid, cell, other))) {
      const rule = this.ruleAgainst(grid, cell, others);
      return {
        why: rule ? say(WORDS.sudoku.nakedOr, { why: rule.why }) : WORDS.sudoku.naked,
        marks: [],
      };
    }
    const isShut = (/** @type {number} */ at) =>
      at === cell || grid[at] > 0 || this.refusal(grid, at, digit);
    const group = this.around[cell].find((one) => this.isWhole(one) && one.cells.every(isShut));
    return group ? { why: say(WORDS.sudoku.hidden[group.kind], { digit }), marks: [] } : null;
  }

  /** @param {Group} group Whether it holds every digit. */
  isWhole(group) {
    return group.cells.length === this.sudoku.side;
  }

  /** @param {import("./story.js").Impasse} impasse */
  blame({ standing, tried, latest }) {
    const grid = this.gridOf(standing);
    const empty = upTo(grid.length).filter((cell) => grid[cell] === 0);
    if (empty.length === 0) return this.flaw(grid, standing);
    /** @type {(cell: number, digit: number) => boolean} */
    const isShut = (cell, digit) =>
      tried.includes(1000 * cell + digit) || this.refusal(grid, cell, digit) !== null;
    // The cell on which the search was working, if it has shown that; or else any.
    const [clue] = tried.length > 0 ? tried : latest.kind === "refuse" ? [latest.move] : [];
    if (clue === undefined && this.sudoku.side > LARGEST_SEARCHED) return null;
    const suspects = clue === undefined ? empty : [cellOf(clue)];
    const cell = suspects.find((at) => this.digits.every((digit) => isShut(at, digit)));
    if (cell !== undefined) return this.noDigit(grid, cell, tried.length > 0);

    const groups = clue === undefined ? this.groups : this.around[cellOf(clue)];
    for (const { cells } of groups.filter((group) => this.isWhole(group))) {
      const digit = (clue === undefined ? this.digits : [digitOf(clue)]).find((one) =>
        cells.every((at) => (grid[at] ? grid[at] !== one : isShut(at, one))),
      );
      if (!digit) continue;
      const [first, last] = [Math.min(...cells), Math.max(...cells)].map((at) => this.name(at));
      const words = tried.length > 0 ? WORDS.sudoku.allPlaces : WORDS.sudoku.noPlace;
      return { why: say(words, { digit, first, last }), marks: cells.filter((at) => !grid[at]) };
    }
    return null;
  }

  /** @type {(grid: number[], cell: number, someWereTried: boolean) => Reason} */
  noDigit(grid, cell, someWereTried) {
    const name = this.name(cell);
    if (someWereTried) return { why: say(WORDS.sudoku.allDigits, { cell: name }), marks: [cell] };
    const rule = this.ruleAgainst(grid, cell, this.digits);
    const words = rule ? WORDS.sudoku.noDigitOr : WORDS.sudoku.noDigit;
    return { why: say(words, { cell: name, why: rule?.why ?? "" }), marks: [cell] };
  }

  /**
   * What is wrong with a full grid.
   * @type {(grid: number[], moves: number[]) => Reason | null}
   */
  flaw(grid, moves) {
    for (const move of moves) {
      const reason = this.refusal(grid, cellOf(move), digitOf(move));
      if (!reason) continue;
      const values = { digit: digitOf(move), cell: this.name(cellOf(move)), why: reason.why };
      return { why: say(WORDS.sudoku.fullGrid, values), marks: [cellOf(move), ...reason.marks] };
    }
    return null;
  }
}
