// What a moment says.

import { counted } from "./dom.js";

/**
 * @typedef {import("./timeline.js").Moment} Moment
 *
 * @typedef {object} Scene What each kind of search adds to the page.
 * @property {string} key How to read the board.
 * @property {(move: number) => string} name A move, in a sentence.
 * @property {(move: number) => string} label A move, in a node of the tree.
 * @property {(moment: Moment) => void} draw
 * @property {(moment: Moment) => string} [explain] Why a move is refused or forced, or "".
 * @property {boolean} [isArgument] It may end without saying how many solutions there are.
 * @property {(moment: Moment) => string} [say] A sentence instead of the usual one, or "".
 */

/**
 * @param {Moment} moment
 * @param {Scene} scene
 */
function undoing({ move, undone }, scene) {
  const calls = undone?.calls ? `, in ${counted(undone.calls, "call")}` : "";
  const found = undone?.solutions ? counted(undone.solutions, "solution") : "no solution";
  return `Undo ${scene.name(move)}: it led to ${found}${calls}.`;
}

/**
 * @param {Moment} moment
 * @param {Scene} scene
 */
function usual(moment, scene) {
  const { move, words } = moment;
  const why = scene.explain?.(moment);
  switch (moment.kind) {
    case "start":
      return "Nothing is chosen yet. Press Play, or go a step at a time.";
    case "choose":
      return `Try ${scene.name(move)}.`;
    case "deduce":
      return `Deduce ${scene.name(move)}: ${why || "the moves before it leave no choice"}.`;
    case "refuse":
      return why
        ? `Refuse ${scene.name(move)}: ${why}.`
        : `Test ${scene.name(move)}, and leave it.`;
    case "undo":
      return undoing(moment, scene);
    case "dead-end":
      return `Dead end: ${words}.`;
    case "learn":
      return `Learn that every solution has ${moment.picture.moves?.map(scene.name).join(" or ")}.`;
    case "remark":
      return words.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");
    case "solution":
      return `Solved! This is solution ${moment.solutions.toLocaleString("en")}.`;
    case "end":
      return `${words || (moment.top.previous ? "The search stops here." : "Everything has been tried, and undone.")} ${counted(moment.solutions, "solution")} in ${counted(moment.calls, "call")}.`;
  }
}

/**
 * @param {Moment} moment
 * @param {Scene} scene
 */
export function sentence(moment, scene) {
  const gap = moment.leftOut ? `(${counted(moment.leftOut, "step")} left out.) ` : "";
  return (
    gap + (moment.fault ? "⚠ First mistake. " : "") + (scene.say?.(moment) || usual(moment, scene))
  );
}
