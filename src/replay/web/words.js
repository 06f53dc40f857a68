// All that a page says. Each entry is whole, and `{name}` stands for what goes in it.

export const WORDS = {
  language: "en",
  // Those of the cell r1c2.
  letters: { row: "r", column: "c" },

  // Around the board. `page.html` asks for these by name.
  page: {
    board: "Board",
    controls: "Controls",
    tree: "Search tree",
    step: "Step",
    calls: "calls",
    solutions: "solutions",
    first: "Start",
    back: "◂ Back",
    play: "Play",
    pause: "Pause",
    forward: "Step ▸",
    last: "End",
    deadEnd: "Next dead end",
    solution: "Next solution",
    mistake: "⚠ First mistake",
    speed: "Speed",
    wait: "Pause on a solution",
    fold: "Fold all but the current path",
    keys: "Keys: Space plays, ← → step, Home and End, D dead end, N solution, + and − speed.",
  },
  outOf: "of {total}",
  position: "step {step} of {last}",
  perSecond: "{steps} a second",
  isLong: "This search is long: the page leaves out {steps}, but the counters count them all.",
  keepsAll: "It keeps the first steps, and the way to each solution.",
  keepsWays: "It keeps the first steps, and the way to {kept} of its {solutions}.",
  numbered: "solution {number}",
  andMore: "and {count} more",

  // One, and any other number.
  calls: ["{count} call", "{count} calls"],
  steps: ["{count} step", "{count} steps"],
  solutions: ["{count} solution", "{count} solutions"],
  clauses: ["{count} clause", "{count} clauses"],
  levels: ["{count} level", "{count} levels"],
  or: "{first} or {rest}",

  tree: {
    key: "Click a node to see its board. ✗ failed, ★ solved, dashed: still to come.",
    keyOfCalls: "A node is a call. Click one to go to it. Dashed: still to come.",
    start: "start",
    forced: "+{count} forced",
    more: "{count} more",
    above: "above",
    below: "below",
    leftOut: "left out",
    open: "open",
    full: "full grid",
    aside: "↩ set aside",
    images: "≈ {count}",
    broken: "⚠ {count}",
  },

  // The steps of any search.
  start: "Nothing is chosen yet. Press Play, or go a step at a time.",
  gap: "({steps} left out.)",
  choose: "Try {move}.",
  chooseAnd: "Try {move}: {why}.",
  deduce: "Deduce {move}: {why}.",
  noChoice: "the moves before it leave no choice",
  noChoiceSupposed: "the rules, and all that is supposed so far, leave no choice",
  refuse: "Refuse {move}: {why}.",
  test: "Test {move}, and leave it.",
  deadEnd: "Dead end: {why}.",
  learn: "Learn that every solution has {moves}.",
  solved: "Solved! This is solution {number}.",
  undo: "Undo {move}: {why}.",
  left: "Give up {move}: {why}.",
  stays: "Give up {move}, but it is not undone: it stays on the board.",
  ledTo: "it led to {solutions}, in {calls}",
  ledNowhere: "no solution was found after it",
  ledToImages: "it led only to images of other solutions",
  ledToBroken: "all that it led to breaks the rules",
  jumpFrom: "Jump back to level {level}, undoing {move}: {why}.",
  jumpOver: "Jump back to level {level}: {move} played no part in the conflict.",
  setAside: "Set {move} aside. It is not proved wrong: the solver may come back to it.",
  mistake: "⚠ First mistake.",
  satisfied: "The search is over: no more solutions were asked for.",
  finished: "The search is over.",
  found: "{solutions} in {calls}.",
  foundNone: "No solution, after {calls}.",

  sudoku: {
    title: "Sudoku: {name}",
    key: "r1c2 is row 1, column 2. Bold digits are givens, upright ones are tried, slanted ones deduced. Red shows what is to blame.",
    keyOfRegions: "Each shaded region holds no digit twice.",
    move: "{digit} at {cell}",
    clash: {
      row: "{cell} already holds {digit}, in the same row",
      column: "{cell} already holds {digit}, in the same column",
      box: "{cell} already holds {digit}, in the same box",
      region: "{cell} already holds {digit}, in the same region",
      cage: "{cell} already holds {digit}, in the same cage",
    },
    hidden: {
      row: "no other cell of its row can take a {digit}",
      column: "no other cell of its column can take a {digit}",
      box: "no other cell of its box can take a {digit}",
      region: "no other cell of its region can take a {digit}",
      cage: "no other cell of its cage can take a {digit}",
    },
    sum: "the cage at {cell} could not add up to {total}",
    sign: "{sign} could not hold",
    naked: "every other digit would clash there",
    nakedOr: "with any other digit that does not clash, {why}",
    noDigit: "no digit fits {cell}",
    noDigitOr: "no digit fits {cell}, since with any that does not clash, {why}",
    allDigits: "every digit that fits {cell} has failed",
    noPlace: "no place is left for a {digit} from {first} to {last}",
    allPlaces: "every place for a {digit} from {first} to {last} has failed",
    fullGrid: "the grid is full, but {digit} does not fit {cell}, since {why}",
  },

  chess: {
    rooks: {
      title: "Peaceful rooks on {rows}×{columns}",
      move: "a rook on {square}",
      attacks: "the rook on {square} attacks it",
    },
    queens: {
      title: "Peaceful queens on {rows}×{columns}",
      move: "a queen on {square}",
      attacks: "the queen on {square} attacks it",
    },
    bishops: {
      title: "Peaceful bishops on {rows}×{columns}",
      move: "a bishop on {square}",
      attacks: "the bishop on {square} attacks it",
    },
    kings: {
      title: "Peaceful kings on {rows}×{columns}",
      move: "a king on {square}",
      attacks: "the king on {square} attacks it",
    },
    knights: {
      title: "Peaceful knights on {rows}×{columns}",
      move: "a knight on {square}",
      attacks: "the knight on {square} attacks it",
    },
    goal: [
      "Goal: {count} piece. On the board: {placed}.",
      "Goal: {count} pieces, none of which attacks another. On the board: {placed}.",
    ],
    newGoal: ["Look for a way to place {count} piece.", "Look for ways to place {count} pieces."],
    key: "r1c2 is row 1, column 2. × is an attacked square. Red shows what is to blame.",
    keyOfGroups: "The squares with one small number are a group, which holds one piece at most.",
    row: ["row {number}", "rows {first} to {number}"],
    column: ["column {number}", "columns {first} to {number}"],
    group: ["group {number}", "groups {first} to {number}"],
    skips: "this leaves {groups} empty",
    allAttacked: "every square of {groups} is attacked",
    allTried: "every safe square of {groups} has failed",
    bound:
      "The bound cuts the branch that would skip {groups}: it has too few groups for {wanted} more pieces.",
    noRoom: "Leaving {groups} empty would leave no room for {wanted} more pieces.",
    reflection: "This is a reflection of solution {number}, so it is not counted.",
    rotation: "This is a rotation of solution {number}, so it is not counted.",
    image: "This is a rotation or a reflection of another solution, so it is not counted.",
  },

  cover: {
    title: "Exact cover: {name}",
    keyOfTiles:
      "Each cell is an item, and each place of a tile an option. The latest tile has a frame, dashed if it is undone. Red shows the cell to blame.",
    keyOfMatrix:
      "A row is an option, and a column an item. Choosing a row removes its columns, and every row that has a 1 in one of them.",
    keyOfSecondary: "Slanted items are secondary.",
    piece: "the {letter} on {cells}",
    tile: "a tile on {cells}",
    tileLabel: "tile #{number}",
    option: "option {number} ({items})",
    optionLabel: "option {number}",
    chosen: "Chosen ({count}):",
    left: "Options left: {options}. Items left: {items}.",
    someShown: "Only some are shown.",
    holders: "left",
    onlyOption: "nothing else is left to cover {item}",
    noOption: "no option is left for {item}",
    allOptions: "every option for {item} has failed",
  },

  sat: {
    title: "SAT: {name}",
    key: "3 says that variable 3 is true, and −3 that it is false. Each level opens with a decision, in a heavy frame. In a clause, a true literal is underlined and a false one struck out; a small number is its level.",
    trail: "Trail",
    level: "level {level}",
    conflict: "In conflict:",
    learnt: "Learnt: {clauses}, the latest first",
    formula: "Formula: {clauses}",
    tightest: "Formula: {clauses}, some of the tightest first",
    unit: "nothing else can satisfy the clause ({clause})",
    learntUnit: "nothing else can satisfy the learnt clause ({clause})",
    isFalse: ["the clause {names} is false", "the clauses {names} are false"],
    someFalse: "a clause is false",
    bothFail: "both {first} and {second} have failed",
  },

  pistes: {
    title: "Technique des pistes: {name}",
    key: "4L2C5 is a 4 at row 2, column 5. Piste (a) is ringed in blue and (b) boxed in orange; a candidate of both has both frames. Struck out: eliminated. Faint: ruled out within the piste being followed.",
    start: "These are the candidates. Press Play, or go a step at a time.",
    not: "not {candidate}",
  },

  recursion: {
    title: "The calls of {name}",
    key: "The calls that have begun and not returned, the first at the top.",
    start: "The first call is about to begin. Press Play, or go a step at a time.",
    call: "A call begins, with {state}.",
    back: "The call with {state} returns. With those below it, it made {calls}.",
    total: "{calls} in all.",
  },
};

/**
 * One of `WORDS`, filled in.
 * @param {string} words
 * @param {Record<string, string | number>} values
 */
export function say(words, values) {
  return words.replace(/\{(\w+)\}/g, (_, name) => figure(values[name]));
}

/** @param {string | number} value */
export function figure(value) {
  return typeof value === "number" ? value.toLocaleString(WORDS.language) : value;
}

// In French, 0 is singular too.
const PLURALS = new Intl.PluralRules(WORDS.language);

/**
 * "1 call", "2,057 calls".
 * @param {string[]} forms
 * @param {number} count
 * @param {Record<string, string | number>} values
 */
export function counted([one, other], count, values = {}) {
  return say(PLURALS.select(count) === "one" ? one : other, { count, ...values });
}

/**
 * "1 or 3 or −4".
 * @param {string[]} names
 */
export function either(names) {
  return names.length ? names.reduceRight((rest, first) => say(WORDS.or, { first, rest })) : "";
}
