//! Writing grids and puzzles, in forms that [`read`](super::read()) takes back.

use std::fmt::{self, Write};

use super::rules::box_shape;
use super::{Cell, Digit, Game, Grid, Puzzle, Rule};

/// A way to write a grid. Over 9 symbols, its digits are numbers with spaces between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A row a line, with 0 for an empty cell.
    Plain,
    /// All on one line, with a dot for an empty cell.
    Line,
    /// With rules around the boxes, and a dot for an empty cell.
    Boxed,
}

impl Grid {
    /// The grid as text, its last line ended.
    ///
    /// ```
    /// use backtracking::puzzle::{Format, Grid};
    ///
    /// let grid = Grid::from_digits(vec![1, 0, 0, 1]).unwrap();
    /// assert_eq!(grid.written(Format::Plain), "10\n01\n");
    /// assert_eq!(grid.written(Format::Line), "1..1\n");
    /// ```
    pub fn written(&self, format: Format) -> String {
        written(self, format, Some(box_shape(self.side())))
    }
}

impl Puzzle {
    /// One of its grids as text. It differs from [`Grid::written`] in drawing no box in a jigsaw.
    pub fn written(&self, grid: &Grid, format: Format) -> String {
        written(grid, format, self.box_shape().map(|_| box_shape(grid.side())))
    }
}

/// Appends a 9×9 grid as [`Format::Line`] has it, its line not ended, without allocating.
#[inline]
#[doc(hidden)]
pub fn push_line(rows: &[[u8; 9]; 9], text: &mut Vec<u8>) {
    text.extend(
        rows.as_flattened().iter().map(|&digit| if digit == 0 { b'.' } else { b'0' + digit }),
    );
}

fn written(grid: &Grid, format: Format, boxes: Option<(usize, usize)>) -> String {
    let side = grid.side();
    let (cells_a_line, blank) = match format {
        Format::Plain => (side, '0'),
        Format::Line => (side * side, '.'),
        // Boxes one row high are only the rows again.
        Format::Boxed => return boxed(grid, boxes.filter(|b| b.0 > 1).unwrap_or((side, side))),
    };
    let mut text = String::new();
    for line in grid.digits().chunks(cells_a_line) {
        for (place, &digit) in line.iter().enumerate() {
            if side > 9 && place > 0 {
                text.push(' ');
            }
            push_digit(digit, blank, &mut text);
        }
        text.push('\n');
    }
    text
}

fn push_digit(digit: Digit, blank: char, text: &mut String) {
    match digit {
        0 => text.push(blank),
        1..=9 => text.push(char::from(b'0' + digit as u8)),
        _ => text.push_str(&digit.to_string()),
    }
}

fn boxed(grid: &Grid, (height, width): (usize, usize)) -> String {
    let side = grid.side();
    let figures = side.to_string().len();
    let rule = format!("+{}", "-".repeat(width * (figures + 1) + 1)).repeat(side / width) + "+\n";
    let mut text = rule.clone();
    for band in grid.digits().chunks(side * height) {
        for row in band.chunks(side) {
            for pane in row.chunks(width) {
                text.push_str("| ");
                for &digit in pane {
                    let shown = if digit == 0 { ".".into() } else { digit.to_string() };
                    let _ = write!(text, "{shown:>figures$} ");
                }
            }
            text.push_str("|\n");
        }
        text.push_str(&rule);
    }
    text
}

impl Game {
    pub(super) const ALL: [Self; 4] = [Self::Sudoku, Self::Killer, Self::Comparison, Self::Jigsaw];

    /// Its name on a `g` line.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sudoku => "sudoku",
            Self::Killer => "killer sudoku",
            Self::Comparison => "comparison sudoku",
            Self::Jigsaw => "jigsaw sudoku",
        }
    }
}

/// The puzzle described by its rules: the one form that holds every variant.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |cell: &Cell| format!("({},{})", cell.row + 1, cell.column + 1);
        let names = |cells: &[Cell]| cells.iter().map(name).collect::<Vec<_>>().join(" ");
        writeln!(f, "{0} {0} {0}\ng {1}", self.side(), self.game().name())?;
        for given in self.givens().placements() {
            writeln!(f, "s {} {} *", given.digit, name(&given.cell))?;
        }
        self.rules().iter().try_for_each(|rule| match rule {
            Rule::Distinct(cells) => writeln!(f, "u {} *", names(cells)),
            Rule::Sum(total, cells) => writeln!(f, "s {total} {} *", names(cells)),
            Rule::Order(left, relation, right) => {
                writeln!(f, "o {} {} {} *", name(left), relation.sign(), name(right))
            }
        })
    }
}
