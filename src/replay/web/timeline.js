// From the recorded steps to moments that can be shown in any order.
//
// The moves standing at a moment are a list that shares its tail with earlier moments, like the
// TP's `Liste`. So going to any moment costs nothing, and the same links make the search tree.

/**
 * @typedef {object} Recording What `recorder.rs` writes.
 * @property {string} title
 * @property {unknown} setting
 * @property {[kind: number, move: number, calls: number, leftOut: number, words?: string, picture?: Picture][]} steps
 * @property {number} calls
 * @property {number} solutions
 * @property {number} leftOut Steps left out after the last that is kept.
 * @property {number | null} fault The first step that breaks a rule.
 * @property {string | null} ending
 *
 * @typedef {object} Picture What a step wants shown, besides the moves standing.
 * @property {number[]} [board] The true board, where it is not that of the moves.
 * @property {number[]} [cells] The cells at fault.
 * @property {number[]} [moves] A learnt clause.
 * @property {string} [marks] A grid of candidates, which stays until the next.
 * @property {boolean} [stalled] What is undone was neither refuted nor solved.
 *
 * @typedef {object} Link A move that stands, or the root of the tree.
 * @property {number} move
 * @property {boolean} chosen False if it was deduced.
 * @property {Link | null} previous The move before it.
 * @property {Link | null} parent The choice before it.
 * @property {Link[]} children The choices kept that follow it.
 * @property {number} opened The moment at which it is made,
 * @property {number} closed and that at which it is undone.
 * @property {number} calls The calls made below it,
 * @property {number} solutions and the solutions found there.
 * @property {number} deduced How many deductions follow it before another choice.
 * @property {boolean} [stalled]
 *
 * @typedef {{ moves: number[], previous: Learnt | null }} Learnt
 *
 * @typedef {"start" | "choose" | "deduce" | "refuse" | "undo" | "dead-end" | "learn" | "remark" | "solution" | "end"} Kind
 *
 * @typedef {object} Moment
 * @property {Kind} kind
 * @property {number} move
 * @property {Link} top The latest move standing.
 * @property {Link | null} undone
 * @property {Learnt | null} learnt The latest clause learnt.
 * @property {number} calls
 * @property {number} solutions
 * @property {number} leftOut Steps left out just before it.
 * @property {string} words
 * @property {Picture} picture
 * @property {string} marks
 * @property {boolean} fault
 */

/** @type {Kind[]} As `recorder.rs` numbers them. */
const KINDS = ["choose", "deduce", "refuse", "undo", "dead-end", "learn", "remark", "solution"];

/**
 * The choice that `link` is, or that it follows from.
 * @param {Link} link
 */
export function choiceOf(link) {
  return link.chosen ? link : (link.parent ?? link);
}

/**
 * The moves standing at `moment`, oldest first.
 * @param {Moment} moment
 */
export function trail(moment) {
  const links = [];
  for (let link = moment.top; link.previous; link = link.previous) links.push(link);
  return links.reverse();
}

/**
 * A link whose figures hold the counts before it, until `close` turns them into its own.
 * @param {Link | null} previous
 * @param {{ move: number, chosen: boolean, opened: number, calls: number, solutions: number }} made
 */
function open(previous, made) {
  const parent = previous && choiceOf(previous);
  /** @type {Link} */
  const link = { ...made, previous, parent, children: [], deduced: 0, closed: Infinity };
  if (link.chosen) parent?.children.push(link);
  else if (parent?.children.length === 0) parent.deduced += 1;
  return link;
}

/**
 * @param {Link} link
 * @param {{ calls: number, solutions: number }} now
 */
function close(link, now) {
  link.calls = now.calls - link.calls;
  link.solutions = now.solutions - link.solutions;
}

/** @param {Recording} recording */
export function timeline(recording) {
  const root = open(null, { move: 0, chosen: true, opened: 0, calls: 0, solutions: 0 });
  const quiet = { move: 0, undone: null, leftOut: 0, words: "", picture: {}, fault: false };
  /** @type {Moment[]} */
  const moments = [
    { ...quiet, kind: "start", top: root, learnt: null, marks: "", calls: 0, solutions: 0 },
  ];
  let [top, solutions, leftOut] = [root, 0, 0];
  /** @type {Learnt | null} */
  let learnt = null;
  let marks = "";
  recording.steps.forEach(([code, move, calls, gap, words = "", picture = {}], index) => {
    const kind = KINDS[code];
    const undone = kind === "undo" ? top : null;
    leftOut += gap;
    marks = picture.marks ?? marks;
    if (kind === "solution") solutions = move;
    if (kind === "learn") learnt = { moves: picture.moves ?? [], previous: learnt };
    if (kind === "choose" || kind === "deduce") {
      top = open(top, {
        move,
        chosen: kind === "choose",
        opened: moments.length,
        calls,
        solutions,
      });
    }
    if (undone) {
      close(undone, { calls, solutions });
      undone.closed = moments.length;
      undone.stalled = picture.stalled;
      top = undone.previous ?? root;
      // Deductions fall with the choice that led to them, and need no moment of their own.
      if (!undone.chosen) return;
    }
    const fault = index === recording.fault;
    moments.push({
      kind,
      move,
      top,
      undone,
      learnt,
      marks,
      calls,
      solutions,
      leftOut,
      words,
      picture,
      fault,
    });
    leftOut = 0;
  });
  for (let link = /** @type {Link | null} */ (top); link; link = link.previous)
    close(link, recording);
  moments.push({
    ...quiet,
    kind: "end",
    top,
    learnt,
    marks,
    calls: recording.calls,
    solutions: recording.solutions,
    leftOut: leftOut + recording.leftOut,
    words: recording.ending ?? "",
  });
  return { root, moments, keptSolutions: moments.filter(({ kind }) => kind === "solution").length };
}
