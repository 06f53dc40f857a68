// The grid of candidates, with the two pistes in their colours and shapes.

import { svg, upTo } from "./dom.js";
import { Grid } from "./grid.js";
import { start } from "./player.js";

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
  return `${move < 0 ? "not " : ""}${digit}L${row}C${column}`;
}

/**
 * A candidate in its ninth of the cell: ringed in piste (a), boxed in (b), framed by both if shared.
 * @param {number[]} corner
 * @param {number} digit
 * @param {string[]} looks
 */
function candidate([left, top], digit, looks) {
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

start((/** @type {Pistes} */ setting, board) => {
  const grid = new Grid(board, 9, 9, ["L", "C"]);
  const boxes = upTo(9).map((box) =>
    upTo(9).map((k) => 27 * Math.floor(box / 3) + 3 * (box % 3) + 9 * Math.floor(k / 3) + (k % 3)),
  );
  const candidates = svg("g");
  grid.scenery.append(...boxes.map((cells) => grid.outline(cells, "border")), candidates);
  const first = setting.marks.split(" ");
  return {
    key: "4L2C5 is a 4 at row 2, column 5. Piste (a) is ringed in blue and (b) boxed in orange; a candidate of both has both frames. Struck out: eliminated. Faint: ruled out within the piste being followed.",
    name: hypothesis,
    label: hypothesis,
    say: ({ words }) => words.replace(/[^.:)]$/, "$&."),
    isArgument: true,
    draw({ marks, picture }) {
      const cells = (marks || setting.marks).split(" ");
      const drawn = cells.flatMap((text, cell) => {
        const isPlaced = text.endsWith("!");
        grid.fill(cell, isPlaced ? text[0] : "", [
          first[cell] === text && "given",
          (picture.cells ?? []).includes(cell) && "choose",
        ]);
        const open = isPlaced ? [] : [...text.matchAll(/(\d)(\D?)/g)];
        return open.map(([, digit, sign]) =>
          candidate(grid.corner(cell), Number(digit), LOOKS[sign]),
        );
      });
      candidates.replaceChildren(...drawn);
    },
  };
});
