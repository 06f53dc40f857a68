//! Refusing a grid that the system has no memory for, before any is spent.

use crate::puzzle::Puzzle;
use crate::support::error::{Error, Result};
use crate::support::memory::check_room;

/// What a formula and its solver, or dancing links, take for each digit that a cell may hold. An
/// empty 81×81 grid, of 531,441 candidates, takes from 90 to 130 MB.
const BYTES_A_CANDIDATE: usize = 200;

/// A smaller grid needs under 10 MB.
const SMALLEST_TO_CHECK: usize = 36;

/// Fails, in words, unless there is room to search `puzzle`.
pub fn check(puzzle: &Puzzle, is_presolved: bool) -> Result<()> {
    let side = puzzle.side();
    if side < SMALLEST_TO_CHECK {
        return Ok(());
    }
    let candidates = if is_presolved { candidates(puzzle) } else { side.pow(3) };
    check_room(&format!("this {side}x{side} grid"), candidates * BYTES_A_CANDIDATE)
        .map_err(Error::new)
}

/// How many digits the empty cells may hold, all told, by the givens of their groups.
fn candidates(puzzle: &Puzzle) -> usize {
    let (side, givens) = (puzzle.side(), puzzle.givens());
    let words = side / 64 + 1;
    let mut taken = vec![0_u64; side * side * words];
    for group in puzzle.groups() {
        let mut digits = vec![0_u64; words];
        for digit in group.iter().map(|&cell| usize::from(givens[cell])).filter(|&digit| digit > 0)
        {
            digits[digit / 64] |= 1 << (digit % 64);
        }
        for cell in group {
            let own = &mut taken[(cell.row * side + cell.column) * words..];
            own.iter_mut().zip(&digits).for_each(|(word, more)| *word |= more);
        }
    }
    let empty = taken.chunks(words).zip(givens.digits()).filter(|(_, given)| **given == 0);
    empty
        .map(|(own, _)| side - own.iter().map(|word| word.count_ones() as usize).sum::<usize>())
        .sum()
}
