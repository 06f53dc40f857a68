// A formula: the trail level by level, what has been learnt, and the clauses.

import { counted, html } from "./dom.js";
import { start } from "./player.js";
import { trail } from "./timeline.js";
import { keepInView } from "./tree.js";

/**
 * @typedef {import("./timeline.js").Moment} Moment
 *
 * @typedef {object} Sat What `formulas.rs` writes. A move is a literal, as DIMACS numbers it.
 * @property {number[][]} clauses The first of them, if they are many.
 * @property {number} count
 */

const SHOWN = { clauses: 60, learnt: 4, literals: 40, levels: 60 };

/** @param {number} literal */
function literalName(literal) {
  return `${literal}`.replace("-", "−");
}

/**
 * The first of `all` as elements, and a word for the rest.
 * @template T
 * @param {T[]} all
 * @param {number} most
 * @param {(one: T) => Node | string} draw
 */
function some(all, most, draw) {
  const rest = all.length > most ? [` and ${(all.length - most).toLocaleString("en")} more`] : [];
  return [...all.slice(0, most).map(draw), ...rest];
}

/** @param {Moment} moment */
function learntAt(moment) {
  const clauses = [];
  for (let link = moment.learnt; link; link = link.previous) clauses.push(link.moves);
  return clauses;
}

/**
 * @param {number[]} clause
 * @param {Set<number>} truths
 */
function drawClause(clause, truths) {
  const valueOf = (/** @type {number} */ literal) =>
    truths.has(literal) ? "true" : truths.has(-literal) ? "false" : "open";
  const values = clause.map(valueOf);
  const [look, sign] = values.includes("true")
    ? ["holds", "✓"]
    : values.includes("open")
      ? ["", ""]
      : ["conflict", "✗"];
  const literals = some(clause, SHOWN.literals, (literal) =>
    html("span", { class: valueOf(literal) }, [literalName(literal)]),
  );
  return html("span", { class: `chip clause ${look}` }, [...literals, sign]);
}

/** @param {Moment} moment */
function drawTrail(moment) {
  /** @type {import("./timeline.js").Link[][]} */
  const levels = [[]];
  for (const link of trail(moment)) {
    if (link.chosen) levels.push([]);
    levels[levels.length - 1].push(link);
  }
  const rows = levels
    .map((links, level) => ({ links, level }))
    .slice(-SHOWN.levels)
    .map(({ links, level }) =>
      html("p", { class: "chips" }, [
        html("span", { class: "note" }, [`level ${level}`]),
        ...some(links, SHOWN.literals, ({ move, chosen }) =>
          html("span", { class: `chip literal ${chosen ? "chosen" : "deduced"}` }, [
            literalName(move),
          ]),
        ),
      ]),
    );
  return html("div", { class: "trail" }, rows);
}

start((/** @type {Sat} */ { clauses, count }, board) => {
  board.classList.toggle("roomy", count <= 20);
  const truthsAt = (/** @type {Moment} */ moment) => new Set(trail(moment).map(({ move }) => move));
  return {
    key: "3 says that variable 3 is true, and −3 that it is false. On the trail, a decision has a heavy frame. In a clause, a true literal is underlined and a false one struck out.",
    name: literalName,
    label: literalName,
    explain(moment) {
      if (moment.kind !== "deduce") return "";
      const truths = truthsAt(moment);
      const forces = (/** @type {number[]} */ clause) =>
        clause.includes(moment.move) &&
        clause.every((literal) => literal === moment.move || truths.has(-literal));
      const given = clauses.find(forces);
      const reason = given ?? learntAt(moment).find(forces);
      return reason
        ? `nothing else can satisfy the ${given ? "" : "learnt "}clause (${reason.map(literalName).join(" or ")})`
        : "";
    },
    draw(moment) {
      const [truths, learnt, levels] = [truthsAt(moment), learntAt(moment), drawTrail(moment)];
      const draw = (/** @type {number[]} */ clause) => drawClause(clause, truths);
      // Of a large formula, the clauses that are nearest to a conflict.
      const slack = (/** @type {number[]} */ clause) =>
        clause.some((literal) => truths.has(literal))
          ? 1e9
          : clause.filter((literal) => !truths.has(-literal)).length;
      const isLarge = count > SHOWN.clauses;
      const shown = isLarge
        ? clauses
            .map((clause) => ({ clause, slack: slack(clause) }))
            .sort((a, b) => a.slack - b.slack)
            .map(({ clause }) => clause)
        : clauses;
      board.replaceChildren(
        html("h2", {}, ["Trail"]),
        levels,
        html("h2", {}, [
          learnt.length > 0
            ? `Learnt: ${counted(learnt.length, "clause")}, the latest first`
            : "Nothing is learnt yet",
        ]),
        html("p", { class: "chips learnt" }, some(learnt, SHOWN.learnt, draw)),
        html("h2", {}, [
          `Formula: ${counted(count, "clause")}${isLarge ? ", some of the tightest first" : ""}`,
        ]),
        html("p", { class: "chips formula" }, shown.slice(0, SHOWN.clauses).map(draw)),
      );
      keepInView(levels, levels.lastElementChild);
    },
  };
});
