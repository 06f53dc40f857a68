// What each moment says, and what it blames. None of this needs a browser.

import { movesOf, outcome, timeline } from "./timeline.js";
import { WORDS, counted, either, say } from "./words.js";

/**
 * @typedef {import("./timeline.js").Moment} Moment
 * @typedef {import("./timeline.js").Link} Link
 *
 * @typedef {object} Reason
 * @property {string} why
 * @property {number[]} marks The cells or the items that it speaks of.
 *
 * @typedef {object} Impasse A place from which a search turns back.
 * @property {number[]} standing The moves made.
 * @property {number[]} tried The moves tried from there.
 * @property {Moment} latest The last moment spent there.
 *
 * @typedef {object} Scene What each kind of problem adds to the page.
 * @property {string} title
 * @property {string} key How to read the board.
 * @property {(move: number) => string} name A move, in a sentence.
 * @property {(move: number) => string} label A move, in a node of the tree.
 * @property {(board: HTMLElement) => (moment: Moment, marks: number[]) => void} mount
 *   Sets the board up, and returns the function that draws a moment on it.
 * @property {(moment: Moment) => Node} [sketch] A solution in small, if the board is no drawing.
 * @property {(moment: Moment) => Reason | null} [explain] Why a move is refused or forced.
 * @property {(impasse: Impasse) => Reason | null} [blame]
 *   What has no move left but those tried. It checks this, since a student's search may be wrong.
 * @property {(impasse: Impasse) => string} [cut] What a bound spares the search there, or "".
 * @property {(moment: Moment, solutions: Moment[]) => string} [say] Its own sentence, or "".
 */

export class Story {
  /**
   * @param {import("./timeline.js").Recording} recording
   * @param {Scene} scene
   */
  constructor(recording, scene) {
    const { root, moments } = timeline(recording);
    this.scene = scene;
    this.manner = recording.manner;
    this.root = root;
    this.moments = moments;
    this.solutions = moments.filter(({ kind }) => kind === "solution");
  }

  /**
   * A dead end that is told, or else a choice that fails with no other after it.
   * @param {Moment} moment
   */
  isDeadEnd({ kind, undone }) {
    if (!undone) return kind === "dead-end";
    const isTip = undone.children.length === 0 && !undone.deadEnd && undone.leftOut === 0;
    return isTip && outcome(undone, this.manner) === "failed";
  }

  /**
   * What the search takes for a solution. A student's may break the rules.
   * @param {Moment} moment
   */
  isAnswer({ kind }) {
    return kind === "solution" || (kind === "reject" && this.manner === "own");
  }

  /**
   * The solutions that a moment shows in place of its own board.
   * @param {Moment} moment
   */
  shownAt({ kind, note }) {
    return kind === "end" && !note.result ? this.solutions : [];
  }

  /**
   * @param {Moment} moment
   * @returns {{ sentence: string, marks: number[] }}
   */
  tell(moment) {
    const [reason, impasse] = [this.reasonFor(moment), this.impasseAt(moment)];
    const parts = [
      moment.leftOut ? say(WORDS.gap, { steps: counted(WORDS.steps, moment.leftOut) }) : "",
      moment.kind === "mistake" ? WORDS.mistake : "",
      this.scene.say?.(moment, this.solutions) || this.sentence(moment, reason?.why),
      impasse && this.scene.cut?.(impasse),
    ];
    return { sentence: parts.filter(Boolean).join(" "), marks: reason?.marks ?? [] };
  }

  /**
   * @param {Moment} moment
   * @returns {Reason | null}
   */
  reasonFor(moment) {
    const { kind, undone, note } = moment;
    if (kind === "dead-end") {
      const impasse = { standing: movesOf(moment.top), tried: [], latest: moment };
      return this.scene.blame?.(impasse) ?? { why: note.words ?? "", marks: [] };
    }
    if (!undone) return this.scene.explain?.(moment) ?? null;
    if (undone.deadEnd) return this.reasonFor(undone.deadEnd);
    const impasse = outcome(undone, this.manner) === "failed" && this.impasseAt(moment);
    return (impasse && this.scene.blame?.(impasse)) || null;
  }

  /**
   * The place that an undo turns back from, unless a student's board has strayed from it.
   * @param {Moment} moment
   * @returns {Impasse | null}
   */
  impasseAt({ index, undone }) {
    const latest = this.moments[index - 1];
    if (!undone || latest.note.extra || latest.note.lost) return null;
    const standing = movesOf(undone.children[0]?.previous ?? latest.top);
    return { standing, tried: undone.children.map(({ move }) => move), latest };
  }

  /**
   * @param {Moment} moment
   * @param {string | undefined} why
   */
  sentence(moment, why) {
    const move = () => this.scene.name(moment.move);
    const { note, counts, undone } = moment;
    if (undone) return this.undoing(moment, undone, why);
    switch (moment.kind) {
      case "start":
        return WORDS.start;
      case "choose":
        return say(why ? WORDS.chooseAnd : WORDS.choose, { move: move(), why: why ?? "" });
      case "deduce": {
        const usual = this.manner === "translated" ? WORDS.noChoiceSupposed : WORDS.noChoice;
        return say(WORDS.deduce, { move: move(), why: why ?? usual });
      }
      case "refuse":
        return say(why ? WORDS.refuse : WORDS.test, { move: move(), why: why ?? "" });
      case "dead-end":
        return say(WORDS.deadEnd, { why: why ?? "" });
      case "learn":
        return say(WORDS.learn, { moves: either((note.clause ?? []).map(this.scene.name)) });
      case "solution":
        return say(WORDS.solved, { number: counts.solutions });
      case "end":
        return this.ending(moment);
      default:
        return asSentence(note.words ?? "");
    }
  }

  /**
   * @param {Moment} moment
   * @param {Link} undone
   * @param {string | undefined} why
   */
  undoing(moment, undone, why) {
    const [move, result] = [this.scene.name(undone.move), outcome(undone, this.manner)];
    const level = this.manner === "learning" ? this.landing(moment) : null;
    if (level !== null) {
      return why ? say(WORDS.jumpFrom, { level, move, why }) : say(WORDS.jumpOver, { level, move });
    }
    if (result === "aside") return say(WORDS.setAside, { move });
    if (undone.fate === "stays") return say(WORDS.stays, { move });
    const words = undone.fate === "left" ? WORDS.left : WORDS.undo;
    if (result === "solved") {
      const solutions = counted(WORDS.solutions, undone.below.solutions);
      const calls = counted(WORDS.calls, undone.below.calls);
      return say(words, { move, why: say(WORDS.ledTo, { solutions, calls }) });
    }
    const rejected = this.manner === "own" ? WORDS.ledToBroken : WORDS.ledToImages;
    return say(words, { move, why: result === "rejected" ? rejected : (why ?? WORDS.ledNowhere) });
  }

  /**
   * The level that an undo is on its way to, if it is part of the jump that follows a conflict.
   * @param {Moment} moment
   */
  landing({ index }) {
    const goesOn = (/** @type {number} */ at) =>
      this.moments[at].undone && !this.moments[at].leftOut;
    let [first, last] = [index, index];
    while (goesOn(first)) first -= 1;
    while (goesOn(last + 1)) last += 1;
    // Past a gap, the page does not know how far the jump goes.
    const isWhole = this.moments[first].kind === "learn" && !this.moments[last + 1].leftOut;
    return isWhole ? this.moments[last].top.level : null;
  }

  /** @param {Moment} moment */
  ending({ top, note, counts }) {
    // Choices still stand only if the search was stopped, by `--limit` or at its first solution.
    const how = top.level > 0 && counts.solutions > 0 ? WORDS.satisfied : WORDS.finished;
    const calls = counted(WORDS.calls, counts.calls);
    const solutions = counted(WORDS.solutions, counts.solutions);
    const figures = say(counts.solutions ? WORDS.found : WORDS.foundNone, { solutions, calls });
    return `${note.words ?? how} ${figures}`;
  }
}

/**
 * A search's remark, which is written for a line of `--steps`, with a capital and a full stop.
 * @param {string} words
 */
export function asSentence(words) {
  const capitalised = words.replace(/^\p{Ll}/u, (first) => first.toUpperCase());
  return /(^|[.?!:]\)?)$/.test(words) ? capitalised : `${capitalised}.`;
}
