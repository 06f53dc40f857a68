// The controls: which moment is shown, and how one gets to another.

import { byId, html } from "./dom.js";
import { makeStage } from "./stage.js";
import { Tree } from "./tree.js";
import { WORDS, figure, say } from "./words.js";

/** In steps a second. */
const SPEEDS = [1, 3, 10, 30, 100, 1000];
/** A page inside another has no address of its own. */
const isFramed = () => window.parent !== window;

export class Player {
  /** @param {import("./story.js").Story} story */
  constructor(story) {
    this.story = story;
    this.last = story.moments.length - 1;
    this.now = 0;
    /** The animation frame that is asked for, or 0 when paused. */
    this.frame = 0;
    /** @type {(isOne: (moment: import("./timeline.js").Moment) => boolean) => number[]} */
    const all = (isOne) => story.moments.filter(isOne).map(({ index }) => index);
    /** The moments that each of these buttons goes through. */
    this.stops = {
      "dead-end": all((moment) => story.isDeadEnd(moment)),
      solution: all((moment) => story.isAnswer(moment)),
      fault: all(({ kind }) => kind === "mistake"),
    };
    for (const [button, stops] of Object.entries(this.stops)) {
      byId(button).toggleAttribute("disabled", stops.length === 0);
    }
    this.scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
    this.scrub.max = String(this.last);
    this.wait = /** @type {HTMLInputElement} */ (byId("wait"));
    this.speed = /** @type {HTMLSelectElement} */ (byId("speed"));
    this.speed.append(
      ...SPEEDS.map((steps) => html("option", { value: steps }, [say(WORDS.perSecond, { steps })])),
    );
    this.speed.selectedIndex = 1;
    if (isFramed()) {
      document.documentElement.classList.add("framed");
      const tellHeight = () => parent.postMessage(document.body.offsetHeight + 1, "*");
      new ResizeObserver(tellHeight).observe(document.body);
    }
    this.drawStage = makeStage(story, (index) => this.jump(index));
    this.tree = new Tree(story, (index) => this.jump(index));
  }

  /** @param {number} index */
  show(index) {
    this.now = Math.max(0, Math.min(index, this.last));
    const moment = this.story.moments[this.now];
    const { sentence, marks } = this.story.tell(moment);
    const isBroken = moment.kind === "reject" && this.story.isAnswer(moment);
    byId("words").textContent = sentence;
    byId("words").className = isBroken ? "mistake" : moment.kind;
    byId("calls").textContent = figure(moment.counts.calls);
    byId("solutions").textContent = figure(moment.counts.solutions);
    byId("position").textContent = say(WORDS.position, { step: this.now, last: this.last });
    this.scrub.value = String(this.now);
    this.drawStage(moment, marks);
    this.tree.draw(moment, this.frame !== 0);
  }

  /** @param {number} index Where to pause. */
  jump(index) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    byId("play").textContent = WORDS.page.play;
    byId("words").setAttribute("aria-live", "polite");
    this.show(index);
    this.keepAddress();
  }

  /** Browsers refuse too many changes of address in a row, so this waits for a lull. */
  keepAddress() {
    clearTimeout(this.lull);
    if (isFramed()) return;
    this.lull = setTimeout(() => history.replaceState(null, "", `#step=${this.now}`), 150);
  }

  /** Shows the step that the address names, or else the first mistake, or else the start. */
  followAddress() {
    const [, step] = /^#step=(\d+)$/.exec(location.hash) ?? [];
    this.show(step ? Number(step) : (this.stops.fault[0] ?? 0));
  }

  /** @param {number[]} stops After the last comes the first. */
  next(stops) {
    this.jump(stops.find((index) => index > this.now) ?? stops[0] ?? this.now);
  }

  /** Plays as far as the next solution, the first mistake or the end. */
  play() {
    if (this.now === this.last) this.show(0);
    const ahead = (/** @type {number[]} */ stops) =>
      stops.find((index) => index > this.now) ?? this.last;
    let [before, owed] = [performance.now(), 1];
    const tick = (/** @type {number} */ time) => {
      // A hidden tab gets no frames, and must not catch up when it comes back.
      owed += (Math.max(0, Math.min(time - before, 250)) / 1000) * Number(this.speed.value);
      before = time;
      const solution = this.wait.checked ? ahead(this.stops.solution) : this.last;
      const stop = Math.min(ahead(this.stops.fault), solution);
      if (this.now + owed >= stop) return this.jump(stop);
      if (owed >= 1) this.show(this.now + Math.floor(owed));
      owed %= 1;
      this.frame = requestAnimationFrame(tick);
    };
    byId("play").textContent = WORDS.page.pause;
    byId("words").setAttribute("aria-live", "off");
    this.frame = requestAnimationFrame(tick);
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    const index = this.speed.selectedIndex + notches;
    this.speed.selectedIndex = Math.max(0, Math.min(index, SPEEDS.length - 1));
  }

  listen() {
    /** @type {[button: string, keys: string[], action: () => void][]} */
    const commands = [
      ["first", ["Home"], () => this.jump(0)],
      ["back", ["ArrowLeft"], () => this.jump(this.now - 1)],
      ["play", [" "], () => (this.frame ? this.jump(this.now) : this.play())],
      ["forward", ["ArrowRight"], () => this.jump(this.now + 1)],
      ["last", ["End"], () => this.jump(this.last)],
      ["dead-end", ["d", "D"], () => this.next(this.stops["dead-end"])],
      ["solution", ["n", "N"], () => this.next(this.stops.solution)],
      ["fault", ["m", "M"], () => this.next(this.stops.fault)],
      ["", ["+", "="], () => this.changeSpeed(1)],
      ["", ["-"], () => this.changeSpeed(-1)],
    ];
    for (const [button, , action] of commands) {
      if (button) byId(button).addEventListener("click", action);
    }
    document.addEventListener("keydown", (event) => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      const isPressable =
        target instanceof Element && target.matches("button, select, label input");
      const command = commands.find(([, keys]) => keys.includes(key));
      if (!command || (key === " " && isPressable) || ctrlKey || metaKey || altKey) return;
      event.preventDefault();
      command[2]();
    });
    this.scrub.addEventListener("input", () => this.jump(Number(this.scrub.value)));
    byId("fold").addEventListener("change", () => this.show(this.now));
    addEventListener("resize", () => this.show(this.now));
    addEventListener("hashchange", () => this.followAddress());
  }
}
