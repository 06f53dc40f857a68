// Reading the recording, and filling the page in.

import { callsScene } from "./calls.js";
import { chessScene } from "./chess.js";
import { coverScene } from "./cover.js";
import { byId } from "./dom.js";
import { pistesScene } from "./pistes.js";
import { Player } from "./player.js";
import { satScene } from "./sat.js";
import { Story } from "./story.js";
import { sudokuScene } from "./sudoku.js";
import { WORDS, counted, say } from "./words.js";

/** @type {Record<string, (setting: any, name: string) => import("./story.js").Scene>} */
const SCENES = {
  calls: callsScene,
  chess: chessScene,
  cover: coverScene,
  pistes: pistesScene,
  sat: satScene,
  sudoku: sudokuScene,
};

/** @param {import("./timeline.js").Recording} recording */
export function storyOf(recording) {
  return new Story(recording, SCENES[recording.scene](recording.setting, recording.name));
}

/** Gives the page's own elements their words. */
function writeLabels() {
  /** @type {Record<string, string>} */
  const words = WORDS.page;
  document.documentElement.lang = WORDS.language;
  for (const element of document.querySelectorAll("[data-words]")) {
    element.append(words[element.getAttribute("data-words") ?? ""]);
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", words[element.getAttribute("data-label") ?? ""]);
  }
}

/**
 * What the page leaves out of a long search, or "".
 * @param {Story} story
 * @param {number} total How many solutions the search found.
 */
function omissions({ moments, solutions: { length: kept } }, total) {
  const leftOut = moments.reduce((sum, moment) => sum + moment.leftOut, 0);
  if (leftOut === 0) return "";
  const ways = say(kept < total ? WORDS.keepsWays : WORDS.keepsAll, {
    kept,
    solutions: counted(WORDS.solutions, total),
  });
  return `${say(WORDS.isLong, { steps: counted(WORDS.steps, leftOut) })} ${kept ? ways : ""}`;
}

function startPage() {
  /** @type {import("./timeline.js").Recording} */
  const recording = JSON.parse(byId("recording").textContent ?? "");
  const [story, { manner, calls, solutions }] = [storyOf(recording), recording];
  writeLabels();
  document.body.dataset.manner = manner;
  document.title = byId("title").textContent = story.scene.title;
  byId("key").textContent = story.scene.key;
  byId("tree-key").textContent = manner === "calls" ? WORDS.tree.keyOfCalls : WORDS.tree.key;
  byId("all-calls").textContent = say(WORDS.outOf, { total: calls });
  byId("all-solutions").textContent = say(WORDS.outOf, { total: solutions });
  byId("found").hidden = solutions === 0 && (manner === "argument" || manner === "calls");
  byId("fault").hidden = !recording.fault;
  byId("left-out").textContent = omissions(story, solutions);
  const player = new Player(story);
  player.listen();
  player.followAddress();
}

// Without a browser, the tests read stories.
if (typeof document !== "undefined") startPage();
