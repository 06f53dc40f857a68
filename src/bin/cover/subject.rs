//! The problem that a command line names, with all that it takes to show it.

use backtracking::cli::example::note_unread_input;
use backtracking::cli::{Args, Error, Result, Source, note};
use backtracking::cover::text::{self, Format};
use backtracking::cover::{MAX_ITEMS, OptionId, Problem, examples, queens::queens_problem};
use backtracking::input::quote;
use backtracking::replay::{self, Scene};
use backtracking::support::language::translated;

use super::drawing;

/// The matrix of the handout.
pub const HANDOUT: &str = "\
0 1 0 0 1
1 0 0 1 1
0 1 1 0 0
1 0 0 0 1
0 0 1 0 0
";

/// A problem, and what it is about.
pub struct Subject {
    /// Its items with their names, and its options.
    pub problem: Problem,
    /// How its solutions are shown.
    look: Look,
}

/// How a solution is shown.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// An option a line.
    Options,
    /// An option a line, with its number in the matrix.
    Rows,
    /// Tiles on a board, whose cells in reading order are the first items.
    Tiling { rows: usize, columns: usize },
    /// Queens on a board, whose squares in reading order are the options.
    Queens { side: usize },
    /// A row of `2 * pairs` numbers.
    Langford { pairs: usize },
}

#[derive(Clone, Copy, PartialEq)]
enum Example {
    Partitions,
    Shopping,
    Trominoes,
    Pentominoes,
    Queens,
    Langford,
}

/// Each example's name, and its size unless one is given.
const EXAMPLES: [(&str, (Example, &str)); 6] = [
    ("partitions", (Example::Partitions, "5")),
    ("shopping", (Example::Shopping, "")),
    ("trominoes", (Example::Trominoes, "6x6")),
    ("pentominoes", (Example::Pentominoes, "6x10")),
    ("queens", (Example::Queens, "8")),
    ("langford", (Example::Langford, "7")),
];

impl Subject {
    /// The file or the example that the command line names.
    pub fn of(args: &Args) -> Result<Self> {
        args.excludes("--example", &["--format"])?;
        match (args.choice("--example", &EXAMPLES)?, args.operands(1)?.first()) {
            (Some((example, usual)), None) => Self::example(example, usual),
            (Some((Example::Shopping, _)), Some(_)) => Err(Error::new("shopping takes no size")),
            (Some((example, _)), Some(size)) => Self::example(example, &size.to_string_lossy()),
            (None, Some(file)) => Self::read(args, &Source::new(file)),
            (None, None) if args.has("--html") || args.has("--steps") => {
                note_unread_input();
                // The handout's matrix leaves no choice. This row adds a dead end, and no solution.
                let decoy = if args.has("--html") { "0 0 1 1 0\n" } else { "" };
                let matrix = format!("{HANDOUT}{decoy}");
                let reading = text::read(matrix.as_bytes(), None).map_err(Error::new)?;
                Ok(Self { problem: reading.problem, look: Look::Rows })
            }
            (None, None) => Err(Error::new("give a file, - or --example NAME; see --help")),
        }
    }

    fn read(args: &Args, source: &Source) -> Result<Self> {
        let format =
            args.choice("--format", &[("dlx", Format::Dlx), ("matrix", Format::Matrix)])?;
        let reading = text::read(source.open()?, format).map_err(|error| source.error(error))?;
        for warning in &reading.warnings {
            note(format_args!("cover: warning: {}", source.error(warning)));
        }
        let look = if reading.format == Format::Matrix { Look::Rows } else { Look::Options };
        Ok(Self { problem: reading.problem, look })
    }

    fn example(example: Example, size: &str) -> Result<Self> {
        let (problem, look) = match example {
            Example::Partitions => (examples::partitions(number(size)?), Look::Options),
            Example::Shopping => (examples::shopping(), Look::Options),
            Example::Trominoes => {
                let (rows, columns) = board(size)?;
                (examples::trominoes(rows, columns), Look::Tiling { rows, columns })
            }
            Example::Pentominoes => {
                let (rows, columns) = board(size)?;
                if rows.checked_mul(columns) != Some(60) && (rows, columns) != (8, 8) {
                    return Err(Error::new(
                        "the twelve pentominoes fill 60 cells: try 6x10, 5x12, 4x15 or 3x20, \
                         or 8x8, which loses its centre",
                    ));
                }
                (examples::pentominoes(rows, columns), Look::Tiling { rows, columns })
            }
            Example::Queens => {
                let side = number(size)?;
                (queens_problem(side), Look::Queens { side })
            }
            Example::Langford => {
                let pairs = number(size)?;
                (examples::langford(pairs), Look::Langford { pairs })
            }
        };
        let refused = |refusal| Error::new(format_args!("the size {size} is {refusal}"));
        Ok(Self { problem: problem.map_err(refused)?, look })
    }

    /// Its scene in a replay, which is named as the command line names it.
    pub fn scene(&self, args: &Args) -> Scene<OptionId> {
        let operand = args.operands(1).ok().and_then(<[_]>::first).map(|it| it.to_string_lossy());
        let words = args.text("--example").into_iter().chain(operand.map(String::from));
        let name = words.reduce(|example, size| format!("{example} {size}"));
        let tiling = match self.look {
            Look::Tiling { rows, columns } => Some((rows, columns)),
            _ => None,
        };
        replay::cover(&self.problem, name.as_deref().unwrap_or(translated("the example")), tiling)
    }

    /// An option as a line of text: the names of its items.
    pub fn option_name(&self, option: OptionId) -> String {
        let items = self.problem.items_of(option).iter();
        let names = items.map(|&item| self.problem.name(item)).collect::<Vec<_>>().join(" ");
        if self.look == Look::Rows { format!("row {} ({names})", option + 1) } else { names }
    }

    /// A solution as lines of text.
    pub fn show(&self, options: &[OptionId]) -> String {
        match self.look {
            Look::Options | Look::Rows => {
                let mut sorted = options.to_vec();
                sorted.sort_unstable();
                sorted.iter().map(|&option| self.option_name(option) + "\n").collect()
            }
            Look::Tiling { rows, columns } => {
                drawing::tiling(&self.problem, rows, columns, options)
            }
            Look::Queens { side } => drawing::queens(side, options),
            Look::Langford { pairs } => drawing::langford(&self.problem, pairs, options),
        }
    }
}

fn number(size: &str) -> Result<usize> {
    size.parse().ok().filter(|number| (1..=MAX_ITEMS).contains(number)).ok_or_else(|| {
        Error::new(format_args!("a size is a number from 1 to {MAX_ITEMS}, not {}", quote(size)))
    })
}

/// `6x10`, or `6` for a square.
fn board(size: &str) -> Result<(usize, usize)> {
    let (rows, columns) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
    number(rows).and_then(|rows| Ok((rows, number(columns)?))).map_err(|_| {
        let wanted = format!("ROWSxCOLUMNS, each from 1 to {MAX_ITEMS}");
        Error::new(format_args!("a board's size is {wanted}, not {}", quote(size)))
    })
}
