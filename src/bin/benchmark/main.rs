//! Chapter 7: what each rung of the ladder gains, and how the top one compares with other programs.
//!
//! | module | measures |
//! |---|---|
//! | `ladder` | every method of the course on the same puzzles, in this process |
//! | `race` | one of our programs against its *peers*, other programs that do the same work |
//! | `study` | the largest Sudoku that each SAT solver completes in time |

mod answers;
mod ladder;
mod options;
mod program;
mod puzzles;
mod race;
mod study;
mod ways;

use std::path::Path;
use std::process::ExitCode;

use backtracking::cli::{self, Args, Command, Error, Exit, Flag, Result};
use backtracking::support::memory::Refusing;
use backtracking::support::spelling::nearest;
use options::Task;

#[global_allocator]
static ALLOCATOR: Refusing = Refusing("benchmark");

const COMMAND: Command = Command {
    name: "benchmark",
    about: "Compares the workbook's methods with one another, or its programs with others.\n\n\
            With no KIND it prints the ladder: the calls and the time of each method on the same\n\
            puzzles, which are those of the FILEs or are generated.\n\n\
            With a KIND it runs our program and each peer in turn, as whole processes, on each\n\
            input: `sudoku FILE...`, `queens N...`, `cover FILE...`, `sat FILE...` or\n\
            `generate N...`. In a peer's command {} stands for the input; without it a file comes\n\
            on standard input, and a number as the last argument. Quotes keep a word together,\n\
            and no shell is used. A ratio is the peer's figure divided by ours.\n\n\
            With --study it finds the largest Sudoku that each SAT solver completes in 30 s,\n\
            by share of givens, with and without presolving. That takes about ten minutes.\n\n\
            Exit code: 0 if all answers agree, 1 if not, 2 for bad input or a program that fails.",
    operands: "[KIND] [FILE... | N...]",
    flags: &[
        Flag("--peer COMMAND...", "a program to run beside ours; may be repeated"),
        Flag("--runs R", "keep the best of R runs of each program (default: 3)"),
        Flag("--threads T", "threads for our program (default: 1) or the threads rung (all cores)"),
        Flag("--seconds S", "stop a program or a method after S s (default: 600; 20; the TP, 2)"),
        Flag("--shuffle SEED", "shuffle each Sudoku's rows, columns and digits"),
        Flag("--at-least N", "repeat a file of Sudokus until it has N or more"),
        Flag("--study", "the largest Sudoku solved through SAT; takes --seconds and --shuffle"),
        Flag("--givens P,P", "the study's percentages of givens (default: 0,45,80)"),
        Flag("--solver NAME...", "a solver to study: ours, or a program (default: all found)"),
        Flag("--largest N", "stop the study at grids of N symbols"),
    ],
    examples: &[
        ("", "the ladder"),
        ("puzzles.txt --seconds 10", "the ladder on these puzzles"),
        (
            "sudoku hard.txt --shuffle 1 --at-least 5000 --peer 'qqwing --solve --one-line'",
            "a race",
        ),
        ("queens 14 16 --peer './my-counter {}'", "your own counter against ours"),
        ("cover pentominoes.dlx --peer dlx1 --peer ssxcc", "Knuth's programs"),
        ("sat formula.cnf --peer 'minisat {}'", "a SAT solver"),
        ("generate 500 --peer 'qqwing --generate {} --one-line'", "making 500 puzzles"),
        ("--study --seconds 2 --givens 45", "a short study of the SAT solvers' limits"),
    ],
};

fn main() -> ExitCode {
    cli::main(&COMMAND, run)
}

fn run(args: &Args) -> Result<Exit> {
    study::FLAGS.iter().try_for_each(|flag| args.requires(flag, "--study"))?;
    if args.has("--study") {
        return study::run(args);
    }
    let operands = args.operands(usize::MAX)?;
    let first = operands.first().map(|word| word.to_string_lossy()).unwrap_or_default();
    if let Some(&(_, kind)) = Task::NAMED.iter().find(|(name, _)| *name == first) {
        return race::run(args, kind, &operands[1..]);
    }
    let meant = nearest(&first, Task::NAMED.iter().map(|&(name, _)| name));
    match meant.filter(|_| operands.first().is_some_and(|word| !Path::new(word).exists())) {
        Some(kind) => Err(Error::new(format_args!("{first}: no such file; did you mean {kind}?"))),
        None => ladder::run(args, operands),
    }
}
