// A formula: the trail level by level, the conflict, what has been learnt, and the clauses.

import { html, keepInView } from "./dom.js";
import { movesOf, trail } from "./timeline.js";
import { WORDS, counted, either, say } from "./words.js";

/**
 * @typedef {import("./timeline.js").Moment} Moment
 * @typedef {Map<number, number>} Levels The level of each literal that is true.
 *
 * @typedef {object} Sat What `formulas.rs` writes. A move is a literal, as DIMACS numbers it.
 * @property {number[][]} clauses The first of them, if they are many.
 * @property {number} count
 */

const SHOWN = { clauses: 60, learnt: 4, conflicts: 3, literals: 40, levels: 60 };

const literalName = (/** @type {number} */ literal) => `${literal}`.replace("-", "−");
const clauseName = (/** @type {number[]} */ clause) => either(clause.map(literalName));

/**
 * The first of `all` as elements, and a word for the rest.
 * @template T
 * @param {T[]} all
 * @param {number} most
 * @param {(one: T) => Node | string} draw
 */
function firstOf(all, most, draw) {
  const rest = all.length > most ? [say(WORDS.andMore, { count: all.length - most })] : [];
  return [...all.slice(0, most).map(draw), ...rest];
}

/** @type {(moment: Moment) => Levels} */
const levelsAt = ({ top }) => new Map(trail(top).map(({ move, level }) => [move, level]));

/** @param {Moment} moment */
function learntAt(moment) {
  const clauses = [];
  for (let link = moment.learnt; link; link = link.previous) clauses.push(link.clause);
  return clauses;
}

/**
 * The clauses, given or learnt, all of whose literals are false.
 * @param {Sat} sat
 * @param {Moment} moment
 */
function conflictsAt({ clauses }, moment) {
  const levels = levelsAt(moment);
  const isFalse = (/** @type {number[]} */ clause) => clause.every((one) => levels.has(-one));
  return [...clauses, ...learntAt(moment)].filter(isFalse);
}

/**
 * @param {number[]} clause
 * @param {Levels} levels
 * @param {boolean} withLevels
 */
function drawClause(clause, levels, withLevels) {
  const valueOf = (/** @type {number} */ literal) =>
    levels.has(literal) ? "true" : levels.has(-literal) ? "false" : "open";
  const values = clause.map(valueOf);
  const look = values.includes("true") ? "holds" : values.includes("open") ? "open" : "conflict";
  const literals = firstOf(clause, SHOWN.literals, (literal) => {
    const level = levels.get(literal) ?? levels.get(-literal);
    const name = html("span", { class: valueOf(literal) }, [literalName(literal)]);
    if (!withLevels || level === undefined) return name;
    return html("i", {}, [name, html("sub", {}, [`${level}`])]);
  });
  const sign = { holds: "✓", open: "", conflict: "✗" }[look];
  return html("span", { class: `chip clause ${look}` }, [...literals, sign]);
}

/** @param {Moment} moment */
function drawTrail(moment) {
  /** @type {import("./timeline.js").Link[][]} */
  const levels = [[]];
  for (const link of trail(moment.top)) (levels[link.level] ??= []).push(link);
  const rows = [...levels.entries()].slice(-SHOWN.levels).map(([level, links]) => {
    // The decision, and the latest of what follows from it.
    const shown = links.filter((link, k) => link.chosen || k >= links.length - SHOWN.literals);
    const chips = shown.map((link) => {
      const looks = `${link.chosen ? "chosen" : "deduced"}${link === moment.top ? " latest" : ""}`;
      return html("span", { class: `chip literal ${looks}` }, [literalName(link.move)]);
    });
    const count = links.length - shown.length;
    const name = html("span", { class: "note" }, [say(WORDS.sat.level, { level })]);
    return html("p", { class: "chips" }, [
      name,
      ...chips,
      count ? say(WORDS.andMore, { count }) : "",
    ]);
  });
  return html("div", { class: "trail" }, rows);
}

/**
 * The clauses in conflict, from the dead end until its choice is undone.
 * @param {Sat} sat
 * @param {Moment} moment
 */
function drawConflict(sat, { index, undone, top }) {
  const deadEnd = (undone ?? (top.chosen ? top : top.parent))?.deadEnd;
  if (!deadEnd || deadEnd.index > index) return html("p", { class: "chips conflicts" });
  const draw = (/** @type {number[]} */ clause) => drawClause(clause, levelsAt(deadEnd), true);
  const clauses = firstOf(conflictsAt(sat, deadEnd), SHOWN.conflicts, draw);
  return html(
    "p",
    { class: "chips conflicts" },
    clauses.length ? [WORDS.sat.conflict, ...clauses] : [],
  );
}

/**
 * Of a large formula, the clauses that are nearest to a conflict.
 * @param {number[][]} clauses
 * @param {Levels} levels
 */
function tightest(clauses, levels) {
  const slack = (/** @type {number[]} */ clause) =>
    clause.some((one) => levels.has(one))
      ? Number.MAX_SAFE_INTEGER
      : clause.filter((one) => !levels.has(-one)).length;
  const ranked = clauses.map((clause) => ({ clause, slack: slack(clause) }));
  ranked.sort((a, b) => a.slack - b.slack);
  return ranked.slice(0, SHOWN.clauses).map(({ clause }) => clause);
}

/**
 * @param {Sat} sat
 * @param {HTMLElement} board
 * @param {Moment} moment
 */
function drawFormula(sat, board, moment) {
  const [levels, learnt, rows] = [levelsAt(moment), learntAt(moment), drawTrail(moment)];
  const isLarge = sat.count > SHOWN.clauses;
  /** @type {(words: string, count: number) => Element} */
  const heading = (words, count) =>
    html("h2", {}, [say(words, { clauses: counted(WORDS.clauses, count) })]);
  const lessons = firstOf(learnt, SHOWN.learnt, (clause) => drawClause(clause, levels, true));
  const given = isLarge ? tightest(sat.clauses, levels) : sat.clauses;
  board.classList.toggle("roomy", sat.count <= 20);
  board.replaceChildren(
    html("h2", {}, [WORDS.sat.trail]),
    rows,
    drawConflict(sat, moment),
    ...(learnt.length > 0 ? [heading(WORDS.sat.learnt, learnt.length)] : []),
    html("p", { class: "chips learnt" }, lessons),
    heading(isLarge ? WORDS.sat.tightest : WORDS.sat.formula, sat.count),
    html(
      "p",
      { class: "chips formula" },
      given.map((clause) => drawClause(clause, levels, false)),
    ),
  );
  keepInView(rows, rows.querySelector(".latest"));
}

/**
 * @param {Sat} sat
 * @param {string} name
 * @returns {import("./story.js").Scene}
 */
export function satScene(sat, name) {
  const words = WORDS.sat;
  return {
    title: say(words.title, { name }),
    key: words.key,
    name: literalName,
    label: literalName,
    explain(moment) {
      if (moment.kind !== "deduce") return null;
      const levels = levelsAt(moment);
      const forces = (/** @type {number[]} */ clause) =>
        clause.includes(moment.move) &&
        clause.every((one) => one === moment.move || levels.has(-one));
      const given = sat.clauses.find(forces);
      const clause = given ?? learntAt(moment).find(forces);
      if (!clause) return null;
      return {
        why: say(given ? words.unit : words.learntUnit, { clause: clauseName(clause) }),
        marks: [],
      };
    },
    blame({ tried, latest }) {
      if (tried.length === 2 && tried[0] === -tried[1]) {
        const [first, second] = tried.map(literalName);
        return { why: say(words.bothFail, { first, second }), marks: [] };
      }
      const clauses = conflictsAt(sat, latest);
      // The solver's own words name a clause that the page had no room for, but only in English.
      if (clauses.length === 0) {
        const isUnsaid = latest.kind === "dead-end" && WORDS.language !== "en";
        return isUnsaid ? { why: words.someFalse, marks: [] } : null;
      }
      const names = firstOf(clauses, SHOWN.conflicts, (clause) => `(${clauseName(clause)})`);
      return {
        why: counted(words.isFalse, clauses.length, { names: names.join(", ") }),
        marks: [],
      };
    },
    sketch({ top }) {
      const literals = movesOf(top).sort((a, b) => Math.abs(a) - Math.abs(b));
      const draw = (/** @type {number} */ one) =>
        html("span", { class: "chip" }, [literalName(one)]);
      return html("span", { class: "chips" }, firstOf(literals, SHOWN.literals, draw));
    },
    mount: (board) => (moment) => drawFormula(sat, board, moment),
  };
}
