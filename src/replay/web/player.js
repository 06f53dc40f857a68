// The controls: which moment is shown, and how one gets to another.

import { byId, counted, html } from "./dom.js";
import { timeline } from "./timeline.js";
import { makeTree } from "./tree.js";
import { sentence } from "./words.js";

/** In steps a second. */
const SPEEDS = [1, 3, 10, 30, 100, 1000];

class Player {
  /**
   * @param {import("./timeline.js").Recording} recording
   * @param {import("./words.js").Scene} scene
   */
  constructor(recording, scene) {
    const { moments, keptSolutions } = timeline(recording);
    this.scene = scene;
    this.moments = moments;
    this.keptSolutions = keptSolutions;
    this.last = moments.length - 1;
    this.fault = moments.findIndex((moment) => moment.fault);
    this.now = 0;
    /** The animation frame that is asked for, or 0 when paused. */
    this.frame = 0;
    this.scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
    this.speed = /** @type {HTMLSelectElement} */ (byId("speed"));
    this.drawTree = makeTree(scene, recording.solutions <= 4, (moment) => this.jump(moment));
  }

  /** @param {number} index */
  show(index) {
    this.now = Math.max(0, Math.min(index, this.last));
    const moment = this.moments[this.now];
    this.scene.draw(moment);
    this.drawTree(moment, this.now);
    byId("board").classList.toggle("solved", moment.kind === "solution");
    byId("words").textContent = sentence(moment, this.scene);
    byId("words").className = moment.fault ? "fault" : moment.kind;
    byId("calls").textContent = moment.calls.toLocaleString("en");
    byId("solutions").textContent = moment.solutions.toLocaleString("en");
    byId("position").textContent =
      `step ${this.now.toLocaleString("en")} of ${this.last.toLocaleString("en")}`;
    byId("solution").toggleAttribute("disabled", this.nextSolution() < 0);
    this.scrub.value = String(this.now);
  }

  /** @param {number} index Where to pause, unless it is negative. */
  jump(index) {
    this.pause();
    if (index >= 0) this.show(index);
  }

  nextSolution() {
    return this.moments.findIndex(
      (moment, index) => index > this.now && moment.kind === "solution",
    );
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    byId("play").textContent = "Play";
    byId("words").setAttribute("aria-live", "polite");
  }

  /** Plays as far as the end, or as the first mistake. */
  play() {
    if (this.now === this.last) this.show(0);
    const stop = this.fault > this.now ? this.fault : this.last;
    let [before, owed] = [performance.now(), 1];
    const tick = (/** @type {number} */ time) => {
      // A hidden tab gets no frames, and must not catch up when it comes back.
      owed += (Math.max(0, Math.min(time - before, 250)) / 1000) * Number(this.speed.value);
      before = time;
      if (owed >= 1) this.show(Math.min(this.now + Math.floor(owed), stop));
      owed %= 1;
      if (this.now === stop) this.pause();
      else this.frame = requestAnimationFrame(tick);
    };
    byId("play").textContent = "Pause";
    byId("words").setAttribute("aria-live", "off");
    this.frame = requestAnimationFrame(tick);
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed.selectedIndex = Math.max(
      0,
      Math.min(this.speed.selectedIndex + notches, SPEEDS.length - 1),
    );
  }

  listen() {
    /** @type {[button: string, keys: string[], action: () => void][]} */
    const commands = [
      ["first", ["Home"], () => this.jump(0)],
      ["back", ["ArrowLeft"], () => this.jump(this.now - 1)],
      ["play", [" "], () => (this.frame ? this.pause() : this.play())],
      ["forward", ["ArrowRight"], () => this.jump(this.now + 1)],
      ["solution", ["n", "N"], () => this.jump(this.nextSolution())],
      ["fault", ["m", "M"], () => this.jump(this.fault)],
      ["", ["End"], () => this.jump(this.last)],
      ["", ["+", "="], () => this.changeSpeed(1)],
      ["", ["-"], () => this.changeSpeed(-1)],
    ];
    for (const [button, , action] of commands) {
      if (button) byId(button).addEventListener("click", action);
    }
    document.addEventListener("keydown", (event) => {
      const ticksTheBox = event.key === " " && event.target === byId("fold");
      const command = commands.find(([, keys]) => keys.includes(event.key));
      if (!command || ticksTheBox || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      command[2]();
    });
    this.scrub.addEventListener("input", () => this.jump(Number(this.scrub.value)));
    byId("fold").addEventListener("change", () => this.show(this.now));
  }
}

/**
 * Fills the page in. A scene's script ends by calling this.
 * @template Setting
 * @param {(setting: Setting, board: HTMLElement) => import("./words.js").Scene} makeScene
 */
export function start(makeScene) {
  /** @type {import("./timeline.js").Recording} */
  const recording = JSON.parse(byId("recording").textContent ?? "");
  const scene = makeScene(/** @type {Setting} */ (recording.setting), byId("board"));
  const player = new Player(recording, scene);
  document.title = byId("title").textContent = recording.title;
  byId("key").textContent = scene.key;
  byId("all-calls").textContent = recording.calls.toLocaleString("en");
  byId("all-solutions").textContent = recording.solutions.toLocaleString("en");
  byId("found").hidden = Boolean(scene.isArgument) && recording.solutions === 0;
  byId("fault").hidden = player.fault < 0;

  const leftOut = player.moments.reduce((sum, moment) => sum + moment.leftOut, 0);
  const { keptSolutions } = player;
  const some =
    keptSolutions < recording.solutions ? `${keptSolutions.toLocaleString("en")} of ` : "";
  const ways = keptSolutions
    ? ` and the way to ${some}its ${counted(recording.solutions, "solution")}`
    : "";
  byId("left-out").hidden = leftOut === 0;
  byId("left-out").textContent =
    `This search is long. The page keeps its first steps${ways}, ` +
    `and leaves out ${counted(leftOut, "step")}. The counters count them all.`;

  player.speed.append(
    ...SPEEDS.map((speed) => html("option", { value: speed }, [`${speed} a second`])),
  );
  player.speed.selectedIndex = 1;
  player.scrub.max = String(player.last);
  player.listen();
  player.show(Math.max(player.fault, 0));
}
