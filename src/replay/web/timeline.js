// From the recorded steps to moments that can be shown in any order.
//
// The moves standing at a moment are a list that shares its tail with earlier moments, like the
// TP's `Liste`. So going to any moment costs nothing, and the same links make the search tree.

/**
 * @typedef {object} Recording What `recorder.rs` writes.
 * @property {string} scene
 * @property {string} name
 * @property {Manner} manner
 * @property {unknown} setting
 * @property {Step[]} steps The last is the end.
 * @property {number} calls
 * @property {number} solutions
 * @property {{ after: number, note: Note } | null} fault The first mistake, after so many steps.
 *
 * @typedef {"exhaustive" | "learning" | "translated" | "own" | "argument" | "calls"} Manner
 *   How the search goes, and so what an undo proves. `scene.rs` defines each.
 *
 * @typedef {[kind: number, move: number, calls: number, solutions: number, rejects: number, leftOut: number, note?: Note]} Step
 *   Its four counts are those since the step before. A reject is an answer that does not count:
 *   the image of a solution, or one that breaks the rules.
 *
 * @typedef {object} Note What a step adds to its move.
 * @property {string} [words]
 * @property {number[]} [extra] Moves that a student's code holds, though they do not stand,
 * @property {number[]} [lost] and moves that stand, or givens, which it no longer holds.
 * @property {number[]} [culprits] The moves at fault.
 * @property {number[]} [clause] What is learnt.
 * @property {"left" | "stays" | "open" | "full"} [fate] Why an undo is not a plain one.
 * @property {string} [label] The name of a call.
 * @property {boolean} [result] The board at the end is the result, whatever was found before.
 * @property {number[]} [cells] The cells to look at.
 * @property {string} [marks] A grid of candidates, which stays until the next.
 * @property {number} [goal] How many pieces are wanted, which stays until the next.
 * @property {number[][]} [groups] The groups that they go in, which stay too.
 *
 * @typedef {{ calls: number, solutions: number, rejects: number }} Counts
 *
 * @typedef {object} Link A move that stands, or the root of the tree.
 * @property {number} move
 * @property {string} label
 * @property {boolean} chosen False if it was deduced.
 * @property {number} level How many choices stand, up to this move.
 * @property {Link | null} previous The move before it.
 * @property {Link | null} parent The choice before it.
 * @property {Link[]} children The choices kept that follow it.
 * @property {number} opened The moment at which it is made,
 * @property {number} closed and that at which it is undone.
 * @property {Counts} before The counts when it is made,
 * @property {Counts} below and what they gain while it stands.
 * @property {number} deduced How many deductions follow it before another choice.
 * @property {number} leftOut The steps left out while it is the latest choice.
 * @property {Moment} [deadEnd] The dead end met while it is the latest choice.
 * @property {number} [solvedAt] The moment of the first solution kept below it,
 * @property {number} [rejectedAt] and that of the first reject.
 * @property {Note["fate"]} [fate]
 *
 * @typedef {{ clause: number[], previous: Learnt | null }} Learnt
 *
 * @typedef {"start" | "mistake" | typeof KINDS[number]} Kind
 *
 * @typedef {object} Moment
 * @property {number} index
 * @property {Kind} kind
 * @property {number} move
 * @property {Link} top The latest move standing.
 * @property {Link | null} undone
 * @property {Learnt | null} learnt The latest clause learnt.
 * @property {Counts} counts
 * @property {number} leftOut Steps left out just before it.
 * @property {Note} note
 * @property {Pick<Note, "marks" | "goal" | "groups">} lasting
 */

/** As `recorder.rs` numbers them. */
const KINDS = /** @type {const} */ ([
  "choose",
  "deduce",
  "refuse",
  "undo",
  "dead-end",
  "learn",
  "remark",
  "solution",
  "reject",
  "end",
]);

/** @type {Counts} */
const NOTHING = { calls: 0, solutions: 0, rejects: 0 };

/**
 * The choice that `link` is, or that it follows from.
 * @param {Link} link
 */
export function choiceOf(link) {
  return link.chosen ? link : (link.parent ?? link);
}

/**
 * The moves standing up to `top`, oldest first.
 * @param {Link} top
 */
export function trail(top) {
  const links = [];
  for (let link = top; link.previous; link = link.previous) links.push(link);
  return links.reverse();
}

/** @param {Link} top */
export function movesOf(top) {
  return trail(top).map(({ move }) => move);
}

/**
 * The moves on the board. Only a student's mistake makes them differ from those that stand.
 * @param {Moment} moment
 */
export function heldAt({ top, note: { extra = [], lost = [] } }) {
  return [...movesOf(top).filter((move) => !lost.includes(move)), ...extra];
}

/**
 * Whether a moment is about one move.
 * @param {Moment} moment
 */
export function isMove({ kind }) {
  return ["choose", "deduce", "refuse", "undo"].includes(kind);
}

/**
 * What came of a choice. It has failed only if the search has shown that.
 * @param {Link} link
 * @param {Manner} manner
 */
export function outcome({ below, fate, deadEnd }, manner) {
  if (below.solutions > 0) return "solved";
  if (below.rejects > 0) return "rejected";
  if (fate === "open" || fate === "full") return fate;
  if (manner === "calls") return "returned";
  if (manner === "translated" || (manner === "learning" && !deadEnd)) return "aside";
  return "failed";
}

/**
 * @param {Link | null} previous
 * @param {Pick<Link, "move" | "label" | "chosen" | "opened" | "before">} made
 */
function openLink(previous, made) {
  const parent = previous && choiceOf(previous);
  const level = previous ? previous.level + Number(made.chosen) : 0;
  const untold = { closed: Infinity, below: NOTHING, deduced: 0, leftOut: 0 };
  /** @type {Link} */
  const link = { ...made, ...untold, previous, parent, level, children: [] };
  if (link.chosen) parent?.children.push(link);
  else if (parent?.children.length === 0) parent.deduced += 1;
  return link;
}

/**
 * @param {Link} link
 * @param {Counts} now
 */
function countBelow(link, { calls, solutions, rejects }) {
  link.below = {
    calls: calls - link.before.calls,
    solutions: solutions - link.before.solutions,
    rejects: rejects - link.before.rejects,
  };
}

/**
 * The moment that a step makes of the one before, with the tree brought up to date.
 * @param {Moment} last
 * @param {Step} step
 * @param {number} index
 */
function advance(last, [code, move, calls, solutions, rejects, leftOut, note = {}], index) {
  const kind = KINDS[code];
  const counts = {
    calls: last.counts.calls + calls,
    solutions: last.counts.solutions + solutions,
    rejects: last.counts.rejects + rejects,
  };
  const lasting = note.marks || note.goal ? { ...last.lasting, ...note } : last.lasting;
  /** @type {Moment} */
  const moment = { ...last, index, kind, move, counts, leftOut, note, lasting, undone: null };
  const [top, choice] = [last.top, choiceOf(last.top)];
  choice.leftOut += leftOut;
  if (kind === "choose" || kind === "deduce") {
    const made = { move, label: note.label ?? "", opened: index, before: counts };
    moment.top = openLink(top, { ...made, chosen: kind === "choose" });
  } else if (kind === "undo") {
    countBelow(top, counts);
    [top.closed, top.fate] = [index, note.fate];
    [moment.undone, moment.top] = [top, top.previous ?? top];
  } else if (kind === "dead-end") {
    choice.deadEnd = moment;
  } else if (kind === "learn") {
    moment.learnt = { clause: note.clause ?? [], previous: last.learnt };
  } else if (kind === "solution" || kind === "reject") {
    const first = kind === "solution" ? "solvedAt" : "rejectedAt";
    /** @type {Link | null} */
    let link = choice;
    for (; link && !link[first]; link = link.parent) link[first] = index;
  }
  return moment;
}

/** @param {Recording} recording */
export function timeline({ steps, fault }) {
  const root = openLink(null, { move: 0, label: "", chosen: true, opened: 0, before: NOTHING });
  const quiet = { move: 0, undone: null, leftOut: 0, note: {} };
  const blank = { index: 0, top: root, learnt: null, counts: NOTHING, lasting: {} };
  /** @type {Moment[]} */
  const moments = [{ ...quiet, ...blank, kind: "start" }];
  let [last, leftOut] = [moments[0], 0];
  steps.forEach((step, done) => {
    if (done === fault?.after) {
      moments.push({ ...last, ...quiet, index: moments.length, kind: "mistake", note: fault.note });
    }
    last = advance(last, step, moments.length);
    leftOut += last.leftOut;
    // Deductions fall with the choice that led to them, and need no moment of their own.
    if (last.undone?.chosen === false) return;
    [last.leftOut, leftOut] = [leftOut, 0];
    moments.push(last);
  });
  for (const link of [root, ...trail(last.top)]) countBelow(link, last.counts);
  return { root, moments };
}
