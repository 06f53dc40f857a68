// Which nodes of the search tree are shown, and where. A place is counted in nodes.

import { upTo } from "./dom.js";

/**
 * @typedef {import("./timeline.js").Link} Link
 *
 * @typedef {object} Entry A node, or a stub that stands for what is not shown.
 * @property {Link} link The node, or the one that a click on the stub goes to.
 * @property {"more" | "above" | "below" | "leftOut"} [stub]
 * @property {number} [count] How many nodes, levels or steps the stub stands for.
 *
 * @typedef {Entry & { x: number, y: number, above: Spot | null }} Spot
 * @typedef {{ columns: number, rows: number }} Room
 */

/** However large the search, only so much of it is unfolded at once. */
const UNFOLDED = { levels: 60, children: 16, nodes: 400 };

/**
 * The choices from the root to `link`.
 * @param {Link} link
 */
export function pathTo(link) {
  const path = [link];
  for (let above = link.parent; above; above = above.parent) path.push(above);
  return path.reverse();
}

/** Places the nodes. It scrolls a level only when it must, so that they hold still between steps. */
export class Layout {
  constructor() {
    /** The first level shown. */
    this.first = 0;
    /** @type {Map<Link, number>} The first child shown of each large family. */
    this.starts = new Map();
  }

  /**
   * The children of `link` in so many `columns`, around the one that matters `now`.
   * @param {Link} link
   * @param {number} now
   * @param {number} columns
   * @returns {(Entry | null)[]} Null keeps the place of a stub that is not needed.
   */
  family(link, now, columns) {
    /** @type {Entry[]} */
    const all = link.children.map((child) => ({ link: child }));
    if (link.leftOut > 0) all.push({ link, stub: "leftOut", count: link.leftOut });
    if (all.length <= columns) return all;
    const size = columns - 2;
    const coming = link.children.findIndex((child) => child.closed >= now);
    const focus = coming < 0 ? all.length - 1 : coming;
    let from = this.starts.get(link) ?? 0;
    if (focus < from || focus >= from + size) from = focus - Math.floor((size - 1) / 2);
    from = Math.max(0, Math.min(from, all.length - size));
    this.starts.set(link, from);
    /** @type {(count: number, nearest: number) => Entry | null} */
    const stub = (count, nearest) =>
      count ? { link: all[nearest].link, stub: "more", count } : null;
    const to = from + size;
    return [stub(from, from - 1), ...all.slice(from, to), stub(all.length - to, to)];
  }

  /**
   * A row for each level of `path`: its node among its siblings. It all fits in `room`.
   * @param {Link[]} path
   * @param {number} now
   * @param {Room} room
   * @param {boolean} still Whether the levels must stay as they are, even if the path is cut.
   */
  folded(path, now, { columns, rows }, still) {
    // The row of the current node's children comes last.
    const last = path.length;
    const isOut = last > this.first + rows - 1 || (this.first > 0 && last < this.first + 3);
    if (isOut && !(still && last > this.first + 1)) {
      this.first = last < rows ? 0 : last - Math.ceil((2 * rows) / 3);
    }
    const { first } = this;
    /** @type {Spot} */
    let above = { link: path[first], x: 0, y: 0, above: null };
    if (first > 0) above = { ...above, stub: "above", count: first + 1 };
    const spots = [above];
    for (const y of upTo(Math.min(rows - 1, last - first))) {
      const entries = this.family(path[first + y], now, columns);
      const row = entries.flatMap((entry, index) =>
        entry ? [{ ...entry, x: index - (entries.length - 1) / 2, y: y + 1, above }] : [],
      );
      spots.push(...row);
      above = row.find(({ link, stub }) => !stub && link === path[first + y + 1]) ?? above;
    }
    const count = last - first - rows;
    if (count > 0) {
      spots.push({ link: path[last - 1], stub: "below", count, x: above.x, y: rows, above });
    }
    return spots;
  }

  /**
   * The whole tree, or else `path` and the first levels. A parent is centred over its children.
   * @param {Link[]} path
   * @param {number} now
   */
  unfolded(path, now) {
    const first = Math.max(0, path.length - UNFOLDED.levels);
    /** @type {Spot[]} */
    const spots = [{ link: path[first], x: 0, y: 0, above: null }];
    if (first > 0) spots[0] = { ...spots[0], stub: "above", count: first + 1 };
    /** @type {Map<Spot, Spot[]>} */
    const families = new Map();
    for (const above of spots) {
      const isWanted = spots.length < UNFOLDED.nodes || path[above.link.level] === above.link;
      if (!isWanted || (above.stub && above.above)) continue;
      const family = this.family(above.link, now, UNFOLDED.children).flatMap((entry) =>
        entry ? [{ ...entry, x: 0, y: above.y + 1, above }] : [],
      );
      families.set(above, family);
      spots.push(...family);
    }
    let tips = 0;
    const place = (/** @type {Spot} */ spot) => {
      const family = families.get(spot) ?? [];
      family.forEach(place);
      spot.x = family.length > 0 ? (family[0].x + family[family.length - 1].x) / 2 : tips++;
    };
    place(spots[0]);
    return spots;
  }
}
