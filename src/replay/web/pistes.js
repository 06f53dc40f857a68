// The grid of candidates, with the two pistes in their colours and shapes.

import { svg, upTo } from "./dom.js";
import { Grid } from "./grid.js";
import { asSentence } from "./story.js";
import { WORDS, say } from "./words.js";

/**
 * What `resolutions.rs` writes. A move is the number 425 for 4L2C5, and -425 for its elimination.
 * The marks are the 81 cells between spaces, each digit followed by one of the signs below.
 * @typedef {{ marks: string }} Pistes
 */

/** @type {Record<string, string[]>} */
const LOOKS = { "": [], a: ["a"], b: ["b"], "*": ["a", "b"], x: ["struck"], "?": ["faded"] };

/** @param {number} move */
function hypothesis(move) {
  const [digit, row, column] = `${Math.abs(move)}`;
  const candidate = `${digit}L${row}C${column}`;
  return move < 0 ? say(WORDS.pistes.not, { candidate }) : candidate;
}

/**
 * A candidate in its ninth of the cell: ringed in piste (a), boxed in (b), framed by both if shared.
 * @param {number[]} corner
 * @param {number} digit
 * @param {string[]} looks
 */
function drawCandidate([left, top], digit, looks) {
  const [x, y] = [left + 19 + 31 * ((digit - 1) % 3), top + 19 + 31 * Math.floor((digit - 1) / 3)];
  const square = svg("rect", { x: x - 16, y: y - 16, width: 32, height: 32 });
  return svg("g", { class: ["candidate", ...looks].join(" ") }, [
    ...(looks.includes("b") ? [square] : []),
    ...(looks.includes("a")
      ? [svg("circle", { cx: x, cy: y, r: looks.includes("b") ? 13 : 16 })]
      : []),
    svg("text", { x, y }, [`${digit}`]),
    ...(looks.includes("struck") ? [svg("path", { d: `M${x - 12} ${y + 12}l24 -24` })] : []),
  ]);
}

/**
 * @param {Pistes} setting
 * @param {HTMLElement} board
 */
function mountPistes(setting, board) {
  const grid = new Grid(board, 9, 9, { row: "L", column: "C" });
  const boxes = upTo(9).map((box) =>
    upTo(9).map((k) => 27 * Math.floor(box / 3) + 3 * (box % 3) + 9 * Math.floor(k / 3) + (k % 3)),
  );
  const candidates = svg("g");
  grid.scenery.append(...boxes.map((cells) => grid.outline(cells, "border")), candidates);
  const first = setting.marks.split(" ");
  return (/** @type {import("./timeline.js").Moment} */ { kind, lasting, note }) => {
    const cells = (lasting.marks ?? setting.marks).split(" ");
    const drawn = cells.flatMap((text, cell) => {
      const isPlaced = text.endsWith("!");
      grid.fill(cell, isPlaced ? text[0] : "", [
        first[cell] === text && "given",
        (note.cells ?? []).includes(cell) && (kind === "dead-end" ? "culprit" : "choose"),
      ]);
      const open = isPlaced ? [] : [...text.matchAll(/(\d)(\D?)/g)];
      return open.map(([, digit, sign]) =>
        drawCandidate(grid.corner(cell), Number(digit), LOOKS[sign]),
      );
    });
    candidates.replaceChildren(...drawn);
    const marked = kind === "solution" ? (note.cells ?? []) : [];
    grid.marks.replaceChildren(...marked.map((cell) => grid.outline([cell], "mark choose", 8)));
  };
}

/**
 * @param {Pistes} setting
 * @param {string} name
 * @returns {import("./story.js").Scene}
 */
export function pistesScene(setting, name) {
  return {
    title: say(WORDS.pistes.title, { name }),
    key: WORDS.pistes.key,
    name: hypothesis,
    label: hypothesis,
    say: ({ kind, note }) => (kind === "start" ? WORDS.pistes.start : asSentence(note.words ?? "")),
    mount: (board) => mountPistes(setting, board),
  };
}
