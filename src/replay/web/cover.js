// An exact cover: tiles on a board, or the matrix as it shrinks.

import { html, svg, upTo } from "./dom.js";
import { Cells, Grid } from "./grid.js";
import { heldAt, isMove, movesOf } from "./timeline.js";
import { WORDS, say } from "./words.js";

/**
 * @typedef {import("./timeline.js").Moment} Moment
 * @typedef {Omit<import("./story.js").Scene, "title">} Look
 *
 * @typedef {object} Cover What `matrices.rs` writes. A move is an option, and a mark an item.
 * @property {[name: string, primary: boolean][]} items
 * @property {number[][]} options
 * @property {[rows: number, columns: number] | null} tiling
 */

/** Up to so many rows, those removed stay in sight, struck out. Past that, so many are shown. */
const MOST_ROWS = 30;
/** A column is so many ems wide, and its text so many pixels high at least. */
const [COLUMN_WIDTH, LEAST_FONT] = [1.65, 10];
/** The rows' names are as wide as so many columns, with a scroll bar. */
const MARGIN = 3;

/**
 * What these options leave of a problem. `holders` has the options left for each item.
 * @param {Cover} cover
 * @param {number[]} chosen
 */
function restAfter({ items, options }, chosen) {
  const covered = new Set(chosen.flatMap((option) => options[option]));
  const left = upTo(options.length).filter((one) => !options[one].some((k) => covered.has(k)));
  /** @type {number[][]} */
  const holders = items.map(() => []);
  for (const option of left) for (const item of options[option]) holders[item].push(option);
  const open = upTo(items.length).filter((item) => !covered.has(item));
  return { covered, left, holders, open, needed: open.filter((item) => items[item][1]) };
}

/**
 * @param {Cover} cover
 * @param {[rows: number, columns: number]} size
 * @returns {Look}
 */
function tilingLook({ items, options }, [rows, columns]) {
  const [cells, area] = [new Cells(rows, columns), rows * columns];
  const cellsOf = (/** @type {number} */ tile) => options[tile].filter((item) => item < area);
  const pieceOf = (/** @type {number} */ tile) => options[tile].find((item) => item >= area);
  const letterOf = (/** @type {number} */ tile) => items[pieceOf(tile) ?? -1]?.[0] ?? "";

  /** @type {(grid: Grid, tile: number, look: string) => Element} */
  function drawTile(grid, tile, look) {
    // Steps of the golden angle keep any few hues apart.
    const hue = ((pieceOf(tile) ?? tile) * 137.5) % 360;
    const fill = `light-dark(hsl(${hue} 55% 80%), hsl(${hue} 55% 30%))`;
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
    key: WORDS.cover.keyOfTiles,
    name(tile) {
      const places = cellsOf(tile).map((cell) => cells.name(cell));
      const values = { letter: letterOf(tile), cells: places.join(" ") };
      return say(values.letter ? WORDS.cover.piece : WORDS.cover.tile, values);
    },
    label: (tile) =>
      letterOf(tile)
        ? `${letterOf(tile)} #${tile + 1}`
        : say(WORDS.cover.tileLabel, { number: `${tile + 1}` }),
    mount(board) {
      const grid = new Grid(board, rows, columns);
      grid.scenery.append(grid.outline(upTo(area), "border"));
      return (moment, marks) => {
        const focus = isMove(moment) ? moment.move : -1;
        const others = heldAt(moment).filter((tile) => tile !== focus);
        const blamed = moment.kind === "deduce" ? [] : marks.filter((item) => item < area);
        grid.marks.replaceChildren(
          ...others.map((tile) => drawTile(grid, tile, "")),
          ...(focus < 0 ? [] : [drawTile(grid, focus, moment.kind)]),
          ...(moment.note.culprits ?? []).map((tile) =>
            grid.outline(cellsOf(tile), "mark culprit", 10),
          ),
          ...blamed.map((cell) => grid.ring(cell)),
        );
      };
    },
  };
}

/**
 * The rows and the columns that fit, with those that the moment is about.
 * @param {Cover} cover
 * @param {ReturnType<typeof restAfter>} rest
 * @param {number[]} moves
 * @param {number[]} marks
 * @param {number} width In pixels.
 */
function partShown({ items, options }, { left, open }, moves, marks, width) {
  const most = Math.floor(width / LEAST_FONT / COLUMN_WIDTH) - MARGIN;
  if (options.length <= MOST_ROWS && items.length <= most) {
    return { rows: upTo(options.length), columns: upTo(items.length), isCut: false };
  }
  const columns = [...new Set([...marks, ...moves.flatMap((move) => options[move]), ...open])];
  const rows = [...new Set([...moves, ...left])];
  const isCut = rows.length > MOST_ROWS || columns.length > most;
  return { rows: rows.slice(0, MOST_ROWS), columns: columns.slice(0, most), isCut };
}

/**
 * @param {Cover} cover
 * @param {Moment} moment
 * @param {number[]} marks
 * @param {number} width In pixels.
 */
function drawMatrix(cover, moment, marks, width) {
  const [{ items, options }, chosen] = [cover, heldAt(moment)];
  const rest = restAfter(cover, chosen);
  const focus = isMove(moment) ? [moment.move] : (moment.note.culprits ?? []);
  const { rows, columns, isCut } = partShown(cover, rest, focus, marks, width);
  const look = (/** @type {number} */ item) => {
    const marked = marks.includes(item) && (moment.kind === "deduce" ? "forcing" : "blamed");
    const looks = [marked || (rest.covered.has(item) && "gone"), !items[item][1] && "secondary"];
    return { class: looks.filter(Boolean).join(" ") };
  };
  const row = (/** @type {number} */ option) => {
    const state = chosen.includes(option) ? "chosen" : rest.left.includes(option) ? "left" : "gone";
    return html("tr", { class: focus.includes(option) ? `${state} focus ${moment.kind}` : state }, [
      html("th", {}, [`${state === "chosen" ? "✓ " : ""}${option + 1}`]),
      ...columns.map((item) =>
        html("td", look(item), [options[option].includes(item) ? "1" : "·"]),
      ),
    ]);
  };
  const count = (/** @type {number} */ item) =>
    html("td", look(item), [rest.covered.has(item) ? "" : `${rest.holders[item].length}`]);
  const heading = (/** @type {number} */ item) =>
    html("th", look(item), [html("span", {}, [items[item][0]])]);
  const isTall = items.some(([name]) => name.length > 2);
  const fitting = width / COLUMN_WIDTH / (columns.length + MARGIN);
  const style = `font-size: min(${fitting}px, ${options.length <= 10 ? 1.4 : 1}rem)`;
  const left = say(WORDS.cover.left, { options: rest.left.length, items: rest.open.length });
  return [
    html("p", {}, [isCut ? `${left} ${WORDS.cover.someShown}` : left]),
    html("table", { class: isTall ? "matrix tall" : "matrix", style }, [
      html("thead", {}, [html("tr", {}, [html("th"), ...columns.map(heading)])]),
      html("tr", { class: "counts" }, [
        html("th", {}, [WORDS.cover.holders]),
        ...columns.map(count),
      ]),
      ...rows.map(row),
    ]),
  ];
}

/**
 * @param {Cover} cover
 * @returns {Look}
 */
function matrixLook(cover) {
  const [{ items, options }, words] = [cover, WORDS.cover];
  const contents = (/** @type {number} */ option) =>
    options[option].map((item) => items[item][0]).join(" ");
  const chips = (/** @type {Moment} */ moment) =>
    heldAt(moment)
      .slice(-MOST_ROWS)
      .map((option) => html("span", { class: "chip" }, [contents(option)]));
  const hasSecondary = items.some(([, primary]) => !primary);
  return {
    key: hasSecondary ? `${words.keyOfMatrix} ${words.keyOfSecondary}` : words.keyOfMatrix,
    name: (option) => say(words.option, { number: `${option + 1}`, items: contents(option) }),
    label: (option) => say(words.optionLabel, { number: `${option + 1}` }),
    sketch: (moment) => html("span", { class: "chips" }, chips(moment)),
    mount: (board) => (moment, marks) => {
      const chosen = say(words.chosen, { count: heldAt(moment).length });
      const [left, table] = drawMatrix(cover, moment, marks, board.clientWidth);
      const pane = html("div", { class: "scrolled" }, [table]);
      board.replaceChildren(
        html("p", { class: "chips chosen" }, [chosen, ...chips(moment)]),
        left,
        pane,
      );
      // The columns' names stay at the top, so the row in focus is brought up from below.
      const bottom = pane.querySelector(".focus")?.getBoundingClientRect().bottom ?? 0;
      pane.scrollTop = bottom - pane.getBoundingClientRect().bottom + pane.clientHeight / 5;
    },
  };
}

/**
 * @param {Cover} cover
 * @param {string} name
 * @returns {import("./story.js").Scene}
 */
export function coverScene(cover, name) {
  const cells = new Cells(...(cover.tiling ?? [0, 0]));
  const itemName = (/** @type {number} */ item) =>
    item < cells.rows * cells.columns ? cells.name(item) : cover.items[item][0];
  /** @type {(words: string, item: number | undefined) => import("./story.js").Reason | null} */
  const about = (words, item) =>
    item === undefined ? null : { why: say(words, { item: itemName(item) }), marks: [item] };
  return {
    ...(cover.tiling ? tilingLook(cover, cover.tiling) : matrixLook(cover)),
    title: say(WORDS.cover.title, { name }),
    explain({ kind, top, move }) {
      if (kind !== "deduce") return null;
      const { needed, holders } = restAfter(cover, movesOf(top).slice(0, -1));
      const item = needed.find((one) => holders[one].length === 1 && holders[one][0] === move);
      return about(WORDS.cover.onlyOption, item);
    },
    blame({ standing, tried }) {
      const { needed, holders } = restAfter(cover, standing);
      const isSpent = (/** @type {number[]} */ left) =>
        left.length === tried.length && left.every((option) => tried.includes(option));
      const item = needed.find((one) => isSpent(holders[one]));
      return about(tried.length > 0 ? WORDS.cover.allOptions : WORDS.cover.noOption, item);
    },
  };
}
