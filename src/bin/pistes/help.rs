//! The flags of `pistes`, and its help.

use backtracking::cli::{Command, Flag};

/// Its flags and its help.
pub const COMMAND: Command = Command {
    name: "pistes",
    about: "Explains a 9x9 Sudoku by Robert Mauries's technique des pistes, so that you can follow\n\
            with a pencil.\n\n\
            5L2C6, or 5r2c6, is the candidate 5 at row 2, column 6. Its piste, P(5L2C6), is what\n\
            would be placed if it were; its antipiste, P'(5L2C6), if it were eliminated. Both start\n\
            from the grid after the basic techniques: singles, alignments and subsets. With no\n\
            puzzle it takes one of the author's; `-` is standard input.\n\n\
            Exit code: 0 if done, 1 if a puzzle has no solution, 2 for bad input.",
    operands: "[FILE | GRID]",
    flags: &[
        Flag("--level", "print the fewest forks that solve it, or proved bounds; a line a puzzle"),
        Flag("--budget N", "follow at most N traces a puzzle (default: 10000000, 10 to 15 s)"),
        Flag("--place C...", "suppose this candidate placed, and follow the trace"),
        Flag("--eliminate C...", "suppose this candidate eliminated, and follow the trace"),
        Flag("--cross C,C", "cross the piste and the antipiste of a candidate or a set"),
        Flag("--crossings", "cross two open pistes wherever that advances, as a player does"),
        Flag("--hint", "explain the next move only"),
        Flag("--limit K", "count at most K solutions (default: 100000)"),
        Flag("--threads T", "with --level: work on T threads (default: all cores)"),
        Flag("--steps", "first print each step of a plain search by pistes"),
        Flag::MAX_STEPS,
        Flag("--html OUT", "write a web page that tells the same, step by step"),
        Flag("--lang L", "explain in this language, en or fr (default: en)"),
        Flag::FORCE,
    ],
    examples: &[
        ("", "the resolution of the author's example"),
        ("--crossings", "the same, with two colours wherever they prove something"),
        ("grid.txt --hint", "one move, and why"),
        ("--place 4L2C5 --place 4L6C4", "where two hypotheses lead, on the example"),
        ("grid.txt --cross 2L7C9,3L8C1", "what a set's piste and antipiste prove together"),
        ("puzzles.txt --level", "how hard each puzzle is"),
    ],
};
