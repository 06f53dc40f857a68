//! The grid of candidates, with a mark and a colour for each piste.

use std::fmt::Write;

use backtracking::pistes::{Board, Candidate, Entity};
use backtracking::puzzle::Cell;
use backtracking::support::language::tr;

/// What is drawn over a board's candidates.
#[derive(Default)]
pub struct Marking {
    /// What the pistes `a` and `b` place.
    pub pistes: [Vec<Candidate>; 2],
    /// What is struck out.
    pub eliminated: Vec<Candidate>,
}

/// The sign that follows a digit, and the terminal's code for its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Style(&'static str, &'static str);

/// For the pistes `a` and `b`: blue and yellow, which most colour-blind readers tell apart.
pub const PISTES: [Style; 2] = [Style("a", "1;34"), Style("b", "1;33")];
const SHARED: Style = Style("*", "1;33;44");
const ELIMINATED: Style = Style("x", "9;31");
const PLACED: Style = Style("", "1");
const PLAIN: Style = Style("", "");

impl Style {
    /// The letter of a piste.
    pub fn sign(self) -> &'static str {
        self.0
    }

    fn meaning(self) -> String {
        match self {
            SHARED => tr!("in both"),
            ELIMINATED => tr!("eliminated"),
            _ => tr!("in ({letter})", letter = self.sign()),
        }
    }

    /// A text in its colour, if there is to be any.
    pub fn paint(self, text: &str, colour: bool) -> String {
        if colour && self != PLAIN { format!("\x1b[{}m{text}\x1b[0m", self.1) } else { text.into() }
    }
}

impl Marking {
    fn style(&self, board: &Board, candidate: Candidate) -> Style {
        match self.pistes.each_ref().map(|piste| piste.contains(&candidate)) {
            _ if self.eliminated.contains(&candidate) => ELIMINATED,
            [true, true] => SHARED,
            [true, false] => PISTES[0],
            [false, true] => PISTES[1],
            _ if board.is_placed(candidate) => PLACED,
            _ => PLAIN,
        }
    }
}

/// Each cell's candidates side by side, in columns as wide as they need, then a key to the marks.
pub fn picture(board: &Board, marking: &Marking, colour: bool) -> String {
    let cell = |row: usize, column: usize, colour: bool| -> String {
        let digit = |candidate: Candidate| {
            let style = marking.style(board, candidate);
            style.paint(&format!("{}{}", candidate.digit(), style.sign()), colour)
        };
        board.left(Entity::Cell(Cell::new(row, column))).into_iter().map(digit).collect()
    };
    let widths: [usize; 9] = std::array::from_fn(|column| {
        (0..9).map(|row| cell(row, column, false).len()).fold("C1".len(), usize::max)
    });
    // A line of nine texts, each with its width on the screen.
    let line = |label: &str, bar: char, text: &dyn Fn(usize) -> (String, usize)| {
        let mut line = format!("{label:2} {bar}");
        for (column, width) in widths.into_iter().enumerate() {
            let (text, length) = text(column);
            let _ = write!(line, " {text}{:1$}", "", width - length);
            if column % 3 == 2 {
                let _ = write!(line, " {bar}");
            }
        }
        format!("{}\n", line.trim_end())
    };
    let stacks = widths.chunks(3).map(|stack| "-".repeat(stack.iter().sum::<usize>() + 4) + "+");
    let border = format!("   +{}\n", stacks.collect::<String>());
    let mut text = line("", ' ', &|column| (format!("C{}", column + 1), 2));
    for row in 0..9 {
        text += if row % 3 == 0 { &border } else { "" };
        let both = |column| (cell(row, column, colour), cell(row, column, false).len());
        text += &line(&format!("L{}", row + 1), '|', &both);
    }
    text + &border + &key(board, marking, colour)
}

/// What the marks in use mean, each on a digit that bears it.
fn key(board: &Board, marking: &Marking, colour: bool) -> String {
    let entry = |style: Style| {
        let example = board.candidates().find(|&c| marking.style(board, c) == style)?;
        let marked = style.paint(&format!("{}{}", example.digit(), style.sign()), colour);
        Some(format!("{marked}: {}", style.meaning()))
    };
    let entries: Vec<String> =
        [PISTES[0], PISTES[1], SHARED, ELIMINATED].into_iter().filter_map(entry).collect();
    if entries.is_empty() { String::new() } else { format!("     {}\n", entries.join("   ")) }
}
