//! Giving a square of marks its meaning: which are blanks, and which digit each symbol is.

use super::mark::{Mark, SMALLEST_SIDE, regions, repeats};
use crate::input::Error;
use crate::puzzle::{Digit, Grid, MAX_SIDE, Puzzle};

/// A puzzle that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line where it starts, from 1.
    pub line: u64,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What a person should be told of how it was read, or of what was passed over near it.
    pub remark: Option<String>,
}

/// How a grid spells its digits.
struct Alphabet {
    side: usize,
    /// What `A` is worth: 1 among letters alone, 10 after the digits.
    a: u32,
    x_is_blank: bool,
    /// Whether `0` is the first symbol rather than a blank.
    from_zero: bool,
}

/// The plain Sudoku that these marks spell in reading order. `line_of` gives each row's line.
pub(super) fn decode(marks: &[Mark], line_of: impl Fn(usize) -> u64) -> Result<Entry, Error> {
    let at_the_top = |cause| Error::at(line_of(0), cause);
    let side = side_of(marks).map_err(at_the_top)?;
    let (alphabet, remark) = Alphabet::of(marks, side).map_err(at_the_top)?;
    let mut grid = Grid::empty(side);
    for (cell, &mark) in grid.cells().zip(marks) {
        let Some(digit) = alphabet.digit(mark) else {
            let sort = format!("neither a blank nor a symbol of a {side}x{side} grid");
            let cause = format!("{cell} holds {}, which is {sort}", mark.shown());
            return Err(Error::at(line_of(cell.row), cause));
        };
        grid[cell] = digit;
    }
    Ok(Entry { line: line_of(0), puzzle: Puzzle::sudoku(grid), remark })
}

fn side_of(marks: &[Mark]) -> Result<usize, String> {
    let (count, side) = (marks.len(), marks.len().isqrt());
    if count > MAX_SIDE * MAX_SIDE {
        return Err(format!("more cells than the limit of {MAX_SIDE}x{MAX_SIDE}"));
    }
    if side * side != count || side < SMALLEST_SIDE {
        let usual = [9, 16, 25].into_iter().min_by_key(|side| count.abs_diff(side * side));
        let near = usual.filter(|_| count < 700).unwrap_or(side);
        return Err(format!("{count} cells, where a {near}x{near} grid has {}", near * near));
    }
    // Nine places a cell, each a candidate or a blank.
    let candidate = |mark: &Mark| mark.seems_blank() || matches!(mark, Mark::Number(1..=9));
    let in_places = side == 27 && marks.iter().all(candidate) && repeats(marks) >= 81;
    if in_places || (side <= 9 && list_candidates(marks)) {
        return Err(PENCIL_MARKS.into());
    }
    let alone = "this is a map of a jigsaw's regions; put it right under its grid";
    regions(marks).map_or(Ok(side), |_| Err(alone.into()))
}

pub(super) const PENCIL_MARKS: &str =
    "this is a grid of pencil marks, whose lone candidates look like givens; write the givens only";

/// Whether several cells of a small grid list digits upwards, as candidates are listed.
pub(super) fn list_candidates(marks: &[Mark]) -> bool {
    let upwards = |number: u32| number.to_string().as_bytes().is_sorted_by(|a, b| a < b);
    marks.iter().filter(|mark| matches!(**mark, Mark::Number(n @ 12..) if upwards(n))).count() > 2
}

/// Whether 81 marks are one row of pencil marks: nine places a cell, each digit in its own place.
pub(super) fn place_candidates(marks: &[Mark]) -> bool {
    let is_a_cell = |cell: &[Mark]| {
        let mut written = cell.iter().zip(1..).filter(|(mark, _)| !mark.seems_blank()).peekable();
        written.peek().is_some() && written.all(|(&mark, digit)| mark == Mark::Number(digit))
    };
    marks.len() == 81 && marks.chunks(9).all(is_a_cell) && (1..72).contains(&repeats(marks))
}

impl Alphabet {
    fn of(marks: &[Mark], side: usize) -> Result<(Self, Option<String>), String> {
        let twice_in_a_row = |sought: Mark| {
            marks.chunks(side).any(|row| row.iter().filter(|&&mark| mark == sought).count() > 1)
        };
        let digits = marks.iter().any(|mark| matches!(mark, Mark::Number(1..)));
        let letters = marks.iter().any(|mark| matches!(mark, Mark::Letter('A'..='W' | 'Y'..)));
        let a = if digits { 10 } else { 1 };
        let x = Mark::Letter('X');
        let x_is_blank = !letters || (side as u32) < a + 23 || twice_in_a_row(x);
        let mut alphabet = Self { side, a, x_is_blank, from_zero: false };

        let zero = Mark::Number(0);
        let holds = |digit| marks.iter().any(|&mark| alphabet.digit(mark) == Some(digit as Digit));
        let other_blanks =
            marks.iter().any(|&mark| mark != zero && alphabet.digit(mark) == Some(0));
        let (last, before_last) = (alphabet.name(side, letters), alphabet.name(side - 1, letters));
        if a == 1 && letters {
            return Ok((alphabet, Some(format!("A to {last} are printed as 1 to {side}"))));
        }
        // 0 is no symbol beside the last one, and is not suspected without the last but one.
        if !marks.contains(&zero) || holds(side) || !(letters || holds(side - 1)) {
            return Ok((alphabet, None));
        }
        let either =
            format!("0 could be a blank among 1 to {last}, or a symbol of 0 to {before_last}");
        let remark = match (other_blanks, twice_in_a_row(zero)) {
            (false, true) if letters => format!("{either}: it is read as a blank"),
            (true, false) if side > 9 => {
                alphabet.from_zero = true;
                format!("0 is a symbol: 0 to {before_last} are printed as 1 to {side}")
            }
            (true, false) => Err(format!("{either}; write all blanks alike, and digits from 1"))?,
            _ if letters => Err(format!("{either}; write blanks as dots, and only blanks"))?,
            _ => return Ok((alphabet, None)),
        };
        Ok((alphabet, Some(remark)))
    }

    /// The mark's digit, or 0 for a blank.
    fn digit(&self, mark: Mark) -> Option<Digit> {
        let value = match mark {
            Mark::Blank(_) => return Some(0),
            Mark::Letter('X') if self.x_is_blank => return Some(0),
            Mark::Number(number) => number,
            Mark::Letter(letter) => letter as u32 - 'A' as u32 + self.a,
            Mark::Stray(_) => return None,
        };
        let digit = value.saturating_add(self.from_zero.into());
        (digit as usize <= self.side).then_some(digit as Digit)
    }

    /// How a value is spelt, in a grid with letters or without.
    fn name(&self, value: usize, letters: bool) -> String {
        match (value as u32).checked_sub(self.a).filter(|&rank| letters && rank < 26) {
            Some(rank) => char::from(b'A' + rank as u8).into(),
            None => value.to_string(),
        }
    }
}
