// An exact cover: tiles on a board, or the matrix as it shrinks.

import { counted, html, svg, upTo } from "./dom.js";
import { Grid, isMove } from "./grid.js";
import { start } from "./player.js";
import { trail } from "./timeline.js";

/**
 * @typedef {import("./timeline.js").Moment} Moment
 * @typedef {import("./words.js").Scene} Scene
 *
 * @typedef {object} Cover What `matrices.rs` writes. A move is an option.
 * @property {[name: string, primary: boolean][]} items
 * @property {number[][]} options
 * @property {[rows: number, columns: number] | null} tiling
 */

/** Up to this size, what is removed stays in sight, struck out. Past it, so much is shown. */
const MATRIX = { rows: 30, columns: 40 };

/**
 * @param {Cover} cover
 * @param {HTMLElement} board
 * @param {[rows: number, columns: number]} size
 * @returns {Scene}
 */
function tilingScene({ items, options }, board, [rows, columns]) {
  const grid = new Grid(board, rows, columns);
  const cellsOf = (/** @type {number} */ tile) =>
    options[tile].filter((item) => item < rows * columns);
  const pieceOf = (/** @type {number} */ tile) =>
    options[tile].find((item) => item >= rows * columns);
  const letterOf = (/** @type {number} */ tile) => items[pieceOf(tile) ?? -1]?.[0] ?? "";
  const places = (/** @type {number} */ tile) => cellsOf(tile).map((cell) => grid.name(cell));
  grid.scenery.append(grid.outline(upTo(rows * columns), "border"));

  /**
   * @param {number} tile
   * @param {string} look
   */
  function drawTile(tile, look) {
    // Steps of the golden angle keep any few hues apart.
    const fill = `hsl(${((pieceOf(tile) ?? tile) * 137.5) % 360} 55% var(--tile-light))`;
    const squares = cellsOf(tile).flatMap((cell) => {
      const [x, y] = grid.corner(cell);
      const square = svg("rect", { x, y, width: 100, height: 100, style: `fill:${fill}` });
      return [square, svg("text", { x: x + 50, y: y + 53 }, [letterOf(tile)])];
    });
    const frame = look ? [grid.outline(cellsOf(tile), `mark ${look}`, 10)] : [];
    const wall = look === "undo" ? [] : [grid.outline(cellsOf(tile), "border")];
    return svg("g", { class: `tile ${look}` }, [...squares, ...wall, ...frame]);
  }

  return {
    key: "Each cell is an item, and each place of a tile an option. The latest tile has a frame, dashed if it is undone.",
    name: (tile) =>
      `${letterOf(tile) ? `the ${letterOf(tile)}` : "a tile"} on ${places(tile).join(" ")}`,
    label: (tile) => `${letterOf(tile) || "tile"} #${tile + 1}`,
    draw(moment) {
      const focus = isMove(moment.kind) ? moment.move : -1;
      const standing = trail(moment).filter(({ move }) => move !== focus);
      const latest = focus < 0 ? [] : [drawTile(focus, moment.kind)];
      grid.marks.replaceChildren(...standing.map(({ move }) => drawTile(move, "")), ...latest);
    },
  };
}

/**
 * @param {Cover} cover
 * @param {HTMLElement} board
 * @returns {Scene}
 */
function matrixScene({ items, options }, board) {
  const isSmall = options.length <= MATRIX.rows && items.length <= MATRIX.columns;
  const shape = `matrix${items.some(([name]) => name.length > 2) ? " tall" : ""}${options.length <= 10 && items.length <= 10 ? " few" : ""}`;
  const contents = (/** @type {number} */ option) =>
    options[option].map((item) => items[item][0]).join(" ");

  /** @param {Moment} moment */
  function draw(moment) {
    const chosen = new Set(trail(moment).map(({ move }) => move));
    const covered = new Set([...chosen].flatMap((option) => options[option]));
    const isLeft = (/** @type {number} */ option) =>
      !options[option].some((item) => covered.has(item));
    const optionsLeft = upTo(options.length).filter(isLeft);
    const itemsLeft = upTo(items.length).filter((item) => !covered.has(item));
    const holders = items.map(() => 0);
    for (const option of optionsLeft) for (const item of options[option]) holders[item] += 1;

    const columns = isSmall ? upTo(items.length) : itemsLeft.slice(0, MATRIX.columns);
    const rows = isSmall ? upTo(options.length) : optionsLeft.slice(0, MATRIX.rows);
    const look = (/** @type {number} */ item) => ({
      class: `${covered.has(item) ? "gone" : ""} ${items[item][1] ? "" : "secondary"}`,
    });
    const row = (/** @type {number} */ option) =>
      html("tr", { class: chosen.has(option) ? "chosen" : isLeft(option) ? "left" : "gone" }, [
        html("th", {}, [`${chosen.has(option) ? "✓ " : ""}${option + 1}`]),
        ...columns.map((item) =>
          html("td", look(item), [options[option].includes(item) ? "1" : "·"]),
        ),
      ]);
    const count = (/** @type {number} */ item) =>
      html(
        "td",
        { class: holders[item] === 0 && items[item][1] && !covered.has(item) ? "empty" : "" },
        [covered.has(item) ? "" : `${holders[item]}`],
      );
    const isCut = rows.length < optionsLeft.length || columns.length < itemsLeft.length;
    const left = `${counted(optionsLeft.length, "option")} and ${counted(itemsLeft.length, "item")} left`;
    const latest = [...chosen]
      .slice(-MATRIX.rows)
      .map((option) => html("span", { class: "chip" }, [contents(option)]));
    board.replaceChildren(
      html("p", { class: "chips" }, [`Chosen (${chosen.size}): `, ...latest]),
      html("p", {}, [isCut ? `${left}; the first are shown.` : `${left}.`]),
      html("table", { class: shape }, [
        html("tr", {}, [
          html("th"),
          ...columns.map((item) => html("th", look(item), [html("span", {}, [items[item][0]])])),
        ]),
        html("tr", { class: "counts" }, [html("th", {}, ["left"]), ...columns.map(count)]),
        ...rows.map(row),
      ]),
    );
  }

  const secondary = items.some(([, primary]) => !primary) ? " Slanted items are secondary." : "";
  return {
    key: `A row is an option, and a column an item. Choosing a row removes its columns, and every row that has a 1 in one of them.${secondary}`,
    name: (option) => `option ${option + 1} (${contents(option)})`,
    label: (option) => `option ${option + 1}`,
    draw,
  };
}

start((/** @type {Cover} */ cover, board) => ({
  ...(cover.tiling ? tilingScene(cover, board, cover.tiling) : matrixScene(cover, board)),
  explain(moment) {
    if (moment.kind !== "deduce") return "";
    const { items, options } = cover;
    const covered = new Set(
      trail(moment)
        .slice(0, -1)
        .flatMap(({ move }) => options[move]),
    );
    const rivals = options.filter(
      (held, option) => option !== moment.move && !held.some((item) => covered.has(item)),
    );
    const item = options[moment.move].find(
      (one) => items[one][1] && !rivals.some((held) => held.includes(one)),
    );
    return item === undefined ? "" : `nothing else is left to cover ${items[item][0]}`;
  },
}));
