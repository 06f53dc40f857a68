// A chess board, with its groups and the squares that its pieces attack.

import { html, svg, upTo } from "./dom.js";
import { Cells, Grid } from "./grid.js";
import { heldAt, isMove, movesOf } from "./timeline.js";
import { WORDS, counted, say } from "./words.js";

/**
 * @typedef {import("./timeline.js").Moment} Moment
 *
 * @typedef {object} Chess What `boards.rs` writes. A move is a square.
 * @property {"rooks" | "queens" | "bishops" | "kings" | "knights"} pieces
 * @property {number} rows
 * @property {number} columns
 * @property {[down: number, across: number, range: number][]} moves
 * @property {number} [goal] How many pieces are wanted, unless a step says otherwise.
 * @property {number[][]} [groups] In the order of the search, unless a step says otherwise.
 * @property {boolean} [byRows] Whether it is the TP's search: a piece a row, and no bound.
 */

const FIGURES = { rooks: "♜", queens: "♛", bishops: "♝", kings: "♚", knights: "♞" };

class ChessRules extends Cells {
  /** @param {Chess} chess */
  constructor(chess) {
    super(chess.rows, chess.columns);
    this.chess = chess;
    // Rooks and queens come before chapter 3 has taught groups, and theirs are plain lines.
    this.hasLines = chess.pieces === "rooks" || chess.pieces === "queens";
    const rowOf = (/** @type {number} */ row) =>
      upTo(chess.columns).map((k) => row * chess.columns + k);
    this.groups = chess.groups ?? (chess.byRows ? upTo(chess.rows).map(rowOf) : []);
    /** For each square, those that a piece there attacks or takes. */
    this.attacks = upTo(chess.rows * chess.columns).map((square) =>
      chess.moves.flatMap(([down, across, range]) =>
        upTo(2 * range + 1).map((k) =>
          this.beside(square, (k - range) * down, (k - range) * across),
        ),
      ),
    );
  }

  /** @param {Moment} moment */
  aimAt({ lasting }) {
    return { goal: lasting.goal ?? this.chess.goal ?? 0, groups: lasting.groups ?? this.groups };
  }

  /**
   * The groups from `from`, and before `to`, in words.
   * @param {number} from
   * @param {number} to
   */
  span(from, to) {
    const line = this.rows <= this.columns ? WORDS.chess.row : WORDS.chess.column;
    const forms = this.hasLines ? line : WORDS.chess.group;
    return counted(forms, Math.max(1, to - from), { first: from + 1, number: to });
  }

  /** @param {Moment} moment */
  explain(moment) {
    if (moment.kind === "refuse") {
      const square = heldAt(moment).find((piece) => this.attacks[piece].includes(moment.move));
      if (square === undefined) return null;
      const why = say(WORDS.chess[this.chess.pieces].attacks, { square: this.name(square) });
      return { why, marks: [square] };
    }
    if (moment.kind !== "choose") return null;
    const [{ groups }, standing] = [this.aimAt(moment), movesOf(moment.top)];
    const [from, to] = [
      groupsPassed(groups, standing.slice(0, -1)),
      groupsPassed(groups, standing),
    ];
    if (to - 1 <= from) return null;
    return { why: say(WORDS.chess.skips, { groups: this.span(from, to - 1) }), marks: [] };
  }

  /**
   * The groups that the next piece may go in: it must leave a group for each of the others.
   * @param {import("./story.js").Impasse} impasse
   */
  nextGroups({ standing, latest }) {
    const { goal, groups } = this.aimAt(latest);
    const [from, wanted] = [groupsPassed(groups, standing), goal - standing.length];
    const to = this.chess.byRows ? from + 1 : groups.length - wanted + 1;
    const squares = wanted > 0 ? groups.slice(from, Math.max(to, 0)).flat() : [];
    return { wanted, squares, name: this.span(from, to) };
  }

  /** @param {import("./story.js").Impasse} impasse */
  blame(impasse) {
    const [{ standing, tried }, { squares, name }] = [impasse, this.nextGroups(impasse)];
    const isShut = (/** @type {number} */ square) =>
      tried.includes(square) || standing.some((piece) => this.attacks[piece].includes(square));
    if (squares.length === 0 || !squares.every(isShut)) return null;
    const words = tried.length > 0 ? WORDS.chess.allTried : WORDS.chess.allAttacked;
    return { why: say(words, { groups: name }), marks: squares };
  }

  /** @param {import("./story.js").Impasse} impasse */
  cut(impasse) {
    const [{ tried, latest }, { wanted, squares, name }] = [impasse, this.nextGroups(impasse)];
    // A student's search may have no bound, and go on to the later groups.
    const seen = latest.kind === "refuse" ? [...tried, latest.move] : tried;
    const isKept = seen.length > 0 && seen.every((square) => squares.includes(square));
    const isCut = isKept && wanted > 1;
    const { goal, groups } = this.aimAt(latest);
    // With a piece for each line, it goes without saying that none is skipped.
    if (!isCut || (this.hasLines && goal === groups.length)) return "";
    return say(this.hasLines ? WORDS.chess.noRoom : WORDS.chess.bound, { groups: name, wanted });
  }

  /**
   * Which solution a placement is the image of.
   * @param {number[]} squares
   * @param {Moment[]} solutions
   */
  image(squares, solutions) {
    const keyOf = (/** @type {number[]} */ some) => [...some].sort().join();
    /** @type {Map<string, string>} */
    const images = new Map();
    // Each bit is a flip, and an even number of flips is a rotation. Reflections come last, and win.
    for (const flips of this.rows === this.columns ? [3, 5, 6, 1, 2, 4, 7] : [3, 1, 2]) {
      const flipped = squares.map((square) => {
        const [down, across] = this.place(square);
        const row = flips & 1 ? this.rows - 1 - down : down;
        const column = flips & 2 ? this.columns - 1 - across : across;
        return flips & 4 ? column * this.columns + row : row * this.columns + column;
      });
      const isRotation = [3, 5, 6].includes(flips);
      images.set(keyOf(flipped), isRotation ? WORDS.chess.rotation : WORDS.chess.reflection);
    }
    for (const { top, counts } of solutions) {
      const words = images.get(keyOf(movesOf(top)));
      if (words) return say(words, { number: counts.solutions });
    }
    return WORDS.chess.image;
  }
}

/**
 * How many groups the search has passed, once these pieces stand.
 * @param {number[][]} groups
 * @param {number[]} standing
 */
function groupsPassed(groups, standing) {
  return 1 + groups.findIndex((group) => group.includes(standing[standing.length - 1]));
}

/**
 * The number of each square's group, and a line around the groups whose squares touch.
 * @param {Grid} grid
 * @param {number[][]} groups
 */
function drawGroups(grid, groups) {
  return groups.flatMap((group, index) => {
    const touches = (/** @type {number} */ square) =>
      [1, -1].some((way) =>
        [grid.beside(square, way, 0), grid.beside(square, 0, way)].some((s) => group.includes(s)),
      );
    const numbers = group.map((square) => {
      const [x, y] = grid.corner(square);
      return svg("text", { class: "group", x: x + 8, y: y + 18 }, [`${index + 1}`]);
    });
    return group.every(touches) ? [grid.outline(group, "fence"), ...numbers] : numbers;
  });
}

/**
 * @param {ChessRules} rules
 * @param {HTMLElement} board
 */
function mountChess(rules, board) {
  const heading = board.appendChild(html("p", { class: "goal" }));
  const [grid, squares] = [new Grid(board, rules.rows, rules.columns), upTo(rules.attacks.length)];
  /** @type {number[][] | null} */
  let groupsDrawn = null;
  return (/** @type {Moment} */ moment, /** @type {number[]} */ marks) => {
    const [{ goal, groups }, taken] = [rules.aimAt(moment), heldAt(moment)];
    heading.textContent = goal ? counted(WORDS.chess.goal, goal, { placed: taken.length }) : "";
    if (groups !== groupsDrawn) {
      const fences = rules.hasLines ? [] : drawGroups(grid, groups);
      grid.scenery.replaceChildren(...fences, grid.outline(squares, "border"));
      groupsDrawn = groups;
    }
    // A piece being undone still attacks: that is often why it goes.
    const pieces = moment.undone ? [...taken, moment.move] : taken;
    const attacked = new Set(pieces.flatMap((square) => rules.attacks[square]));
    const focus = isMove(moment) ? moment.move : -1;
    const culprits = moment.note.culprits ?? (moment.undone ? [] : marks);
    for (const square of squares) {
      const [row, column] = grid.place(square);
      const shown = taken.includes(square) || square === focus;
      grid.fill(square, shown ? FIGURES[rules.chess.pieces] : attacked.has(square) ? "×" : "", [
        (row + column) % 2 === 1 && "shaded",
        shown ? "piece" : "attacked",
        square === focus && moment.note.fate !== "stays" && moment.kind,
        (culprits.includes(square) || marks.includes(square)) && "culprit",
      ]);
    }
    grid.mark(moment.kind, focus, culprits);
    if (moment.undone) grid.marks.prepend(grid.outline(marks, "mark culprit", 5));
  };
}

/**
 * @param {Chess} chess
 * @returns {import("./story.js").Scene}
 */
export function chessScene(chess) {
  const [rules, words] = [new ChessRules(chess), WORDS.chess[chess.pieces]];
  return {
    title: say(words.title, { rows: chess.rows, columns: chess.columns }),
    key: `${WORDS.chess.key} ${rules.hasLines ? "" : WORDS.chess.keyOfGroups}`,
    name: (square) => say(words.move, { square: rules.name(square) }),
    label: (square) => rules.name(square),
    explain: (moment) => rules.explain(moment),
    blame: (impasse) => rules.blame(impasse),
    cut: (impasse) => rules.cut(impasse),
    say({ kind, top, note }, solutions) {
      if (note.goal) return counted(WORDS.chess.newGoal, note.goal);
      return kind === "reject" && !note.words ? rules.image(movesOf(top), solutions) : "";
    },
    mount: (board) => mountChess(rules, board),
  };
}
