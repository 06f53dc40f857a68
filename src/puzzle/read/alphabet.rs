//! Giving a square of marks its meaning: which are blanks, and which digit each symbol is.

use super::SMALLEST_SIDE;
use super::mark::Mark;
use crate::puzzle::{Cell, Digit, Grid, MAX_SIDE};

/// Why marks are no grid.
pub(super) struct Fault {
    /// The row at fault, from 0.
    pub row: usize,
    pub cause: String,
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self { row: 0, cause }
    }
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

/// The grid that these marks spell in reading order, and what a person should know of the reading.
pub(super) fn decode(marks: &[Mark]) -> Result<(Grid, Option<String>), Fault> {
    let side = side_of(marks)?;
    let (alphabet, remark) = Alphabet::of(marks, side)?;
    let mut grid = Grid::empty(side);
    for (cell, &mark) in grid.cells().zip(marks) {
        let fault = || Fault { row: cell.row, cause: alphabet.refusal(cell, mark) };
        grid[cell] = alphabet.digit(mark).ok_or_else(fault)?;
    }
    Ok((grid, remark))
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
    if side == 27 && marks.iter().all(candidate) && super::mark::repeats(marks) >= 81 {
        return Err(PENCIL_MARKS.into());
    }
    if side <= 9 {
        refuse_pencil_marks(marks)?;
    }
    Ok(side)
}

const PENCIL_MARKS: &str =
    "this is a grid of pencil marks, whose lone candidates look like givens; write the givens only";

/// Refuses a small grid in which several cells list digits upwards, as candidates are listed.
pub(super) fn refuse_pencil_marks(marks: &[Mark]) -> Result<(), String> {
    let lists_candidates = |mark: &&Mark| match **mark {
        Mark::Number(number @ 12..) => number.to_string().as_bytes().is_sorted_by(|a, b| a < b),
        _ => false,
    };
    match marks.iter().filter(lists_candidates).nth(2) {
        Some(_) => Err(PENCIL_MARKS.into()),
        None => Ok(()),
    }
}

impl Alphabet {
    fn of(marks: &[Mark], side: usize) -> Result<(Self, Option<String>), String> {
        let twice_in_a_row = |sought: Mark| {
            marks.chunks(side).any(|row| row.iter().filter(|&&mark| mark == sought).count() > 1)
        };
        let digits = marks.iter().any(|mark| matches!(mark, Mark::Number(1..)));
        let letters = marks.iter().any(|mark| matches!(mark, Mark::Letter('A'..='W' | 'Y'..)));
        let a = if digits || side <= 9 { 10 } else { 1 };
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
        match (other_blanks, twice_in_a_row(zero)) {
            (false, true) if letters => {
                Ok((alphabet, Some(format!("{either}: it is read as a blank"))))
            }
            (true, false) if side > 9 => {
                alphabet.from_zero = true;
                let remark =
                    format!("0 is a symbol: 0 to {before_last} are printed as 1 to {side}");
                Ok((alphabet, Some(remark)))
            }
            (true, false) => Err(format!("{either}; write all blanks alike, and digits from 1")),
            (true, true) | (false, false) if letters => {
                Err(format!("{either}; write blanks as dots, and only blanks"))
            }
            _ => Ok((alphabet, None)),
        }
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

    fn refusal(&self, cell: Cell, mark: Mark) -> String {
        let side = self.side;
        let held = match mark {
            Mark::Number(number) => number.to_string(),
            Mark::Blank(sign) | Mark::Letter(sign) | Mark::Stray(sign) => {
                crate::input::quote(&sign.to_string())
            }
        };
        format!(
            "{cell} holds {held}, which is neither a blank nor a symbol of a {side}x{side} grid"
        )
    }
}
