// Drawing the search tree, and going to the node that is clicked.

import { byId, keepInView, svg } from "./dom.js";
import { Layout, pathTo } from "./layout.js";
import { choiceOf, outcome } from "./timeline.js";
import { WORDS, counted, say } from "./words.js";

/** @typedef {import("./layout.js").Spot} Spot */

/** In sixteenths of a rem. */
const NODE = { width: 68, height: 32, across: 74, down: 45, letters: 10 };
const SHORT = new Intl.NumberFormat(WORDS.language, { notation: "compact" });

/**
 * The two lines of a stub.
 * @param {Spot} spot
 */
function stubLines({ stub, count = 0 }) {
  if (stub === "more") return [say(WORDS.tree.more, { count: SHORT.format(count) }), ""];
  if (stub === "leftOut") return [`… ${SHORT.format(count)}`, WORDS.tree.leftOut];
  return [counted(WORDS.levels, count), stub === "above" ? WORDS.tree.above : WORDS.tree.below];
}

export class Tree {
  /**
   * @param {import("./story.js").Story} story
   * @param {(moment: number) => void} goTo
   */
  constructor(story, goTo) {
    this.story = story;
    this.pane = byId("tree");
    this.fold = /** @type {HTMLInputElement} */ (byId("fold"));
    this.layout = new Layout();
    /** @type {Spot[]} */
    this.spots = [];
    /** @type {{ spot: Spot, box: DOMRect } | null} The node being clicked, and where it is. */
    this.clicked = null;
    // On the press, not the release: while the search plays, the node is redrawn between the two.
    this.pane.addEventListener("mousedown", ({ target }) => {
      const node = target instanceof Element ? target.closest(".node") : null;
      if (!node) return;
      const spot = this.spots[Number(node.getAttribute("data-spot"))];
      this.clicked = { spot, box: node.getBoundingClientRect() };
      goTo(Number(node.getAttribute("data-moment")));
      this.clicked = null;
    });
    const whole = new Layout().unfolded([story.root], 0);
    const { columns, rows } = this.room();
    this.fold.checked = whole.some(({ x, y, stub }) => stub || x >= columns || y >= rows);
  }

  /** How many nodes fit in the pane, with a margin for the stub under a path that is cut. */
  room() {
    const unit = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    return {
      columns: Math.max(3, Math.floor(this.pane.clientWidth / unit / NODE.across)),
      rows: Math.max(4, Math.floor(this.pane.clientHeight / unit / NODE.down)),
    };
  }

  /**
   * How a node looks, what it says under its name, and the moment that a click goes to.
   * @param {import("./timeline.js").Link} link
   * @param {number} now
   * @returns {[look: string, detail: string, moment: number]}
   */
  state(link, now) {
    const { opened, closed, below, deduced } = link;
    if (opened > now) return ["future", "", opened];
    const { manner, moments } = this.story;
    const holdsSolution = below.solutions > 0 && now === moments.length - 1;
    if (closed > now && !holdsSolution) {
      const forced = say(WORDS.tree.forced, { count: SHORT.format(deduced) });
      return ["live", deduced ? forced : "", opened];
    }
    const look = outcome(link, manner);
    const calls =
      below.calls < 1000 ? counted(WORDS.calls, below.calls) : SHORT.format(below.calls);
    const rejects = manner === "own" ? WORDS.tree.broken : WORDS.tree.images;
    const details = {
      solved: `★ ${SHORT.format(below.solutions)}`,
      rejected: say(rejects, { count: SHORT.format(below.rejects) }),
      failed: below.calls ? `✗ ${calls}` : "✗",
      returned: calls,
      open: WORDS.tree.open,
      full: WORDS.tree.full,
      aside: WORDS.tree.aside,
    };
    return [look, details[look], link.solvedAt ?? link.rejectedAt ?? opened];
  }

  /**
   * @param {Spot} spot
   * @param {number} index
   * @param {import("./timeline.js").Moment} moment
   * @param {boolean} isFolded Whether it has children that are not shown.
   */
  node(spot, index, moment, isFolded) {
    const [{ link, stub, x, y }, { scene }] = [spot, this.story];
    const [look, detail, target] = stub
      ? ["stub", "", link.opened]
      : this.state(link, moment.index);
    // A node is narrow, and has room for ['a', 'b'] only as [a,b].
    const label = link.label.replace(/[ '"]/g, "");
    const name = link.parent ? label || scene.label(link.move) : WORDS.tree.start;
    const [first, second] = stub ? stubLines(spot) : [name, detail];
    const isCurrent = !stub && link === choiceOf(moment.top);
    const attributes = {
      class: `node ${look}${isCurrent ? " current" : ""}`,
      transform: `translate(${x * NODE.across} ${y * NODE.down})`,
      "data-spot": index,
      "data-moment": target,
    };
    const { width, height, letters } = NODE;
    const card = (/** @type {number} */ shift) =>
      svg("rect", { x: shift - width / 2, y: shift - height / 2, width, height, rx: 6 });
    // Calls differ at the end of their names, and moves at the start.
    const cut = link.label ? `…${first.slice(1 - letters)}` : `${first.slice(0, letters - 1)}…`;
    return svg("g", attributes, [
      svg("title", {}, [link.parent && !stub ? link.label || scene.name(link.move) : first]),
      ...(isFolded ? [card(3), card(0)] : [card(0)]),
      svg("text", { y: second ? -6 : 0 }, [first.length > letters ? cut : first]),
      svg("text", { y: 8, class: "size" }, [second]),
    ]);
  }

  /**
   * @param {import("./timeline.js").Moment} moment
   * @param {boolean} isPlaying
   */
  draw(moment, isPlaying) {
    const [path, room] = [pathTo(choiceOf(moment.top)), this.room()];
    // Someone who aims at a node while the search plays must find it where they saw it.
    const isAimedAt = isPlaying && this.pane.matches(":hover") && this.spots.length > 0;
    if (!isAimedAt) {
      this.spots = this.fold.checked
        ? this.layout.folded(path, moment.index, room, Boolean(this.clicked))
        : this.layout.unfolded(path, moment.index);
    }
    const opened = new Set(this.spots.map(({ above }) => above));
    const nodes = this.spots.map((spot, index) => {
      const isFolded = !spot.stub && spot.link.children.length > 0 && !opened.has(spot);
      return this.node(spot, index, moment, isFolded);
    });
    const edges = this.spots.flatMap((spot) => edge(spot, path));
    this.pane.replaceChildren(svg("svg", this.frame(room), [...edges, ...nodes]));
    if (this.clicked) this.holdStill(this.clicked, nodes);
    else if (!isAimedAt) keepInView(this.pane, this.pane.querySelector(".current"));
  }

  /**
   * The size of the drawing. A folded tree always takes the whole width, so as not to shift.
   * @param {import("./layout.js").Room} room
   */
  frame({ columns }) {
    const tips = Math.max(...this.spots.map(({ x }) => x)) + 1;
    const [left, across] = this.fold.checked ? [-columns / 2, columns] : [-0.5, tips];
    const width = across * NODE.across;
    const height = (Math.max(...this.spots.map(({ y }) => y)) + 1) * NODE.down;
    return {
      viewBox: `${left * NODE.across} ${-NODE.down / 2} ${width} ${height}`,
      style: `width:${width / 16}rem;height:${height / 16}rem`,
    };
  }

  /**
   * Scrolls the node that was clicked back under the pointer.
   * @param {{ spot: Spot, box: DOMRect }} clicked
   * @param {Element[]} nodes
   */
  holdStill({ spot, box }, nodes) {
    const index = this.spots.findIndex(({ link, stub }) => link === spot.link && !stub);
    if (index < 0 || spot.stub) return keepInView(this.pane, this.pane.querySelector(".current"));
    const now = nodes[index].getBoundingClientRect();
    this.pane.scrollBy(now.left - box.left, now.top - box.top);
  }
}

/**
 * The line down to a spot, unless it is the first.
 * @param {Spot} spot
 * @param {import("./timeline.js").Link[]} path
 */
function edge({ link, stub, x, y, above }, path) {
  if (!above) return [];
  const from = `${above.x * NODE.across} ${above.y * NODE.down + NODE.height / 2}`;
  const to = `${x * NODE.across} ${y * NODE.down - NODE.height / 2}`;
  const isLive = stub === "below" || (!stub && path[link.level] === link);
  return [svg("path", { class: isLive ? "edge live" : "edge", d: `M${from}L${to}` })];
}
