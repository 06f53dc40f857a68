// The search tree: the path to the current move is open, and the rest folded, with its size.

import { byId, counted, svg } from "./dom.js";
import { choiceOf } from "./timeline.js";

/**
 * @typedef {import("./timeline.js").Link} Link
 * @typedef {{ link: Link, x: number, y: number, above: Spot | null, hidden: number }} Spot
 *   A node on the page. One with `hidden` siblings stands for them all.
 */

const NODE = { width: 78, height: 36, across: 86, down: 50 };
/** However large the search, only so much of it is drawn at once. */
const MOST = { levels: 100, children: 12, nodes: 400 };

/**
 * Some of the children of `link`, around the one that matters `now`.
 * @param {Link} link
 * @param {number} now
 */
function shownChildren({ children }, now) {
  const passed = children.findIndex((child) => child.closed > now);
  const centre = passed < 0 ? children.length : passed;
  const from = Math.max(0, Math.min(centre - MOST.children / 2, children.length - MOST.children));
  const to = from + MOST.children;
  const shown = children.slice(from, to).map((link) => ({ link, hidden: 0 }));
  if (from > 0) shown.unshift({ link: children[from - 1], hidden: from });
  if (to < children.length) shown.push({ link: children[to], hidden: children.length - to });
  return shown;
}

/**
 * Places the nodes a level at a time, each family as near under its parent as there is room.
 * @param {Link} top
 * @param {number} now
 * @param {(link: Link, count: number) => boolean} isOpen
 */
function layOut(top, now, isOpen) {
  /** @type {Spot[]} */
  const spots = [{ link: top, x: 0, y: 0, above: null, hidden: 0 }];
  /** @type {number[]} The first free place of each level. */
  const free = [];
  for (const above of spots) {
    if (above.hidden || !isOpen(above.link, spots.length)) continue;
    const family = shownChildren(above.link, now);
    const y = above.y + 1;
    const left = Math.max(free[y] ?? -Infinity, above.x - (family.length - 1) / 2);
    family.forEach((child, index) => spots.push({ ...child, x: left + index, y, above }));
    if (family.length > 0) free[y] = left + family.length;
  }
  return spots;
}

/**
 * How a node looks, and what it says under its name.
 * @param {Link} link
 * @param {number} now
 * @returns {[string, string]}
 */
function state({ opened, closed, calls, solutions, deduced, stalled }, now) {
  const short = new Intl.NumberFormat("en", { notation: "compact" });
  if (opened > now) return ["future", ""];
  if (closed > now) return ["live", deduced ? `+${short.format(deduced)} forced` : ""];
  if (stalled) return ["stalled", "open"];
  if (solutions > 0) return ["solved", `★ ${short.format(solutions)}`];
  return [
    "failed",
    calls < 1000 ? `✗ ${calls ? counted(calls, "call") : ""}` : `✗ ${short.format(calls)} calls`,
  ];
}

/**
 * Returns the function that draws the tree at a moment.
 * @param {import("./words.js").Scene} scene
 * @param {boolean} fewSolutions Whether the ways to all solutions can stay open.
 * @param {(moment: number) => void} goTo
 */
export function makeTree(scene, fewSolutions, goTo) {
  const pane = byId("tree");
  const fold = /** @type {HTMLInputElement} */ (byId("fold"));

  /**
   * @param {Spot} spot
   * @param {number} now
   * @param {Link} current
   */
  function node({ link, x, y, hidden }, now, current) {
    const [look, size] = hidden ? ["future", ""] : state(link, now);
    const label = hidden ? `${hidden} more` : link.parent ? scene.label(link.move) : "start";
    const [left, top] = [-NODE.width / 2, -NODE.height / 2];
    const attributes = {
      class: `node ${look}${link === current ? " current" : ""}`,
      transform: `translate(${x * NODE.across} ${y * NODE.down})`,
      "data-moment": link.opened,
    };
    return svg("g", attributes, [
      svg("title", {}, [link.parent && !hidden ? scene.name(link.move) : label]),
      svg("rect", { x: left, y: top, width: NODE.width, height: NODE.height, rx: 7 }),
      svg("text", { y: size ? -7 : 0 }, [label.length > 11 ? `${label.slice(0, 10)}…` : label]),
      svg("text", { y: 9, class: "size" }, [size]),
    ]);
  }

  /**
   * @param {Spot} spot
   * @param {Set<Link>} path
   */
  function edge({ link, x, y, above }, path) {
    const from = `${(above?.x ?? x) * NODE.across} ${(y - 1) * NODE.down + NODE.height / 2}`;
    const to = `${x * NODE.across} ${y * NODE.down - NODE.height / 2}`;
    return svg("path", { class: path.has(link) ? "edge live" : "edge", d: `M${from}L${to}` });
  }

  // On the press, not the release: while the search plays, the node is redrawn between the two.
  pane.addEventListener("mousedown", ({ target }) => {
    const moment =
      target instanceof Element && target.closest(".node")?.getAttribute("data-moment");
    if (moment) goTo(Number(moment));
  });

  return (/** @type {import("./timeline.js").Moment} */ moment, /** @type {number} */ now) => {
    const current = choiceOf(moment.top);
    const path = new Set([current]);
    let top = current;
    while (top.parent && path.size < MOST.levels) path.add((top = top.parent));
    const spots = layOut(top, now, (link, count) => {
      const wanted = !fold.checked || (fewSolutions && link.solutions > 0);
      return path.has(link) || (wanted && link.closed <= now && count < MOST.nodes);
    });

    const left = (Math.min(...spots.map(({ x }) => x)) - 0.55) * NODE.across;
    const width = (Math.max(...spots.map(({ x }) => x)) + 0.55) * NODE.across - left;
    const height = (spots[spots.length - 1].y + 1.2) * NODE.down;
    const viewBox = `${left} ${-0.6 * NODE.down} ${width} ${height}`;
    const drawing = svg(
      "svg",
      { viewBox, style: `width:${width / 16}rem;height:${height / 16}rem` },
      [
        ...spots.filter(({ above }) => above).map((spot) => edge(spot, path)),
        ...spots.map((spot) => node(spot, now, current)),
      ],
    );
    pane.replaceChildren(drawing);
    keepInView(pane, drawing.querySelector(".current"));
  };
}

/**
 * Scrolls `pane`, and not the page, just enough to show `element` and what is around it.
 * @param {Element} pane
 * @param {Element | null} element
 */
export function keepInView(pane, element) {
  if (!element) return;
  const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  const shift = (
    /** @type {number} */ before,
    /** @type {number} */ after,
    /** @type {number} */ room,
  ) => Math.min(before - room, 0) || Math.max(room - after, 0);
  pane.scrollLeft += shift(inner.left - outer.left, outer.right - inner.right, outer.width / 4);
  pane.scrollTop += shift(inner.top - outer.top, outer.bottom - inner.bottom, outer.height / 4);
}
