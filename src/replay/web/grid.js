// A rectangle of cells, numbered in reading order, for the scenes that have one.

import { svg, upTo } from "./dom.js";
import { WORDS } from "./words.js";

/** Where the cells are. */
export class Cells {
  /**
   * @param {number} rows
   * @param {number} columns
   */
  constructor(rows, columns) {
    this.rows = rows;
    this.columns = columns;
  }

  /** @param {number} cell */
  place(cell) {
    return [Math.floor(cell / this.columns), cell % this.columns];
  }

  /** @param {number} cell */
  corner(cell) {
    const [row, column] = this.place(cell);
    return [100 * column, 100 * row];
  }

  /** @param {number} cell */
  name(cell) {
    const [row, column] = this.place(cell);
    return `${WORDS.letters.row}${row + 1}${WORDS.letters.column}${column + 1}`;
  }

  /**
   * The cell so far down and across from `cell`, or -1 off the grid.
   * @param {number} cell
   * @param {number} down
   * @param {number} across
   */
  beside(cell, down, across) {
    const [row, column] = [this.place(cell)[0] + down, this.place(cell)[1] + across];
    const inside = row >= 0 && row < this.rows && column >= 0 && column < this.columns;
    return inside ? row * this.columns + column : -1;
  }
}

/** Those cells, drawn. */
export class Grid extends Cells {
  /**
   * @param {HTMLElement} board Where it goes.
   * @param {number} rows
   * @param {number} columns
   */
  constructor(board, rows, columns, letters = WORDS.letters) {
    super(rows, columns);
    this.cells = upTo(rows * columns).map((cell) => {
      const [x, y] = this.corner(cell);
      const text = svg("text", { x: x + 50, y: y + 53 });
      return svg("g", { class: "cell" }, [svg("rect", { x, y, width: 100, height: 100 }), text]);
    });
    /** Lines and signs that stay, and marks that change at each moment. */
    this.scenery = svg("g");
    this.marks = svg("g");
    const rulers = [
      ...upTo(rows).map((row) =>
        svg("text", { class: "ruler", x: -30, y: 100 * row + 50 }, [`${letters.row}${row + 1}`]),
      ),
      ...upTo(columns).map((k) =>
        svg("text", { class: "ruler", x: 100 * k + 50, y: -24 }, [`${letters.column}${k + 1}`]),
      ),
    ];
    const viewBox = `-60 -48 ${100 * columns + 68} ${100 * rows + 56}`;
    board.append(
      svg("svg", { viewBox, role: "img" }, [...rulers, ...this.cells, this.scenery, this.marks]),
    );
  }

  /**
   * Gives a cell its text and its looks, and touches the page only if they change.
   * @param {number} cell
   * @param {string} text
   * @param {(string | false)[]} looks
   */
  fill(cell, text, looks) {
    const [group, classes] = [this.cells[cell], ["cell", ...looks.filter(Boolean)].join(" ")];
    if (group.getAttribute("class") !== classes) group.setAttribute("class", classes);
    if (group.children[1].textContent !== text) group.children[1].textContent = text;
  }

  /**
   * The line around `cells`, drawn `inset` inside them.
   * @param {number[]} cells
   * @param {string} look
   */
  outline(cells, look, inset = 0) {
    const inside = new Set(cells);
    const sides = cells.flatMap((cell) =>
      [
        [0, 1],
        [1, 0],
        [0, -1],
        [-1, 0],
      ].map(([down, across]) => {
        if (inside.has(this.beside(cell, down, across))) return "";
        const [x, y] = this.corner(cell);
        // Each end stops short of the corner, or runs on to meet the next cell's line.
        const [from, to] = [1, -1].map((way) => {
          const [alongDown, alongAcross] = [way * across, way * down];
          const goesOn = inside.has(this.beside(cell, alongDown, alongAcross));
          const turnsOut = inside.has(this.beside(cell, down + alongDown, across + alongAcross));
          const reach = 50 + (goesOn ? (turnsOut ? inset : 0) : -inset);
          return `${x + 50 + across * (50 - inset) + alongAcross * reach} ${y + 50 + down * (50 - inset) + alongDown * reach}`;
        });
        return `M${from}L${to}`;
      }),
    );
    return svg("path", { class: look, d: sides.join("") });
  }

  /**
   * Frames the cell of a move, strikes it if it is refused, and rings the cells to blame.
   * @param {string} kind
   * @param {number} cell The move's, or -1.
   * @param {number[]} culprits
   */
  mark(kind, cell, culprits) {
    const marks = culprits.map((culprit) => this.ring(culprit));
    if (cell >= 0) {
      const [x, y] = this.corner(cell);
      marks.push(this.outline([cell], `mark ${kind}`, 5));
      if (kind === "refuse")
        marks.push(svg("path", { class: "mark refuse", d: `M${x + 16} ${y + 84}l68 -68` }));
    }
    this.marks.replaceChildren(...marks);
  }

  /** @param {number} cell */
  ring(cell) {
    const [x, y] = this.corner(cell);
    return svg("circle", { class: "mark culprit", cx: x + 50, cy: y + 50, r: 44 });
  }
}
