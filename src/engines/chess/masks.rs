//! Any number of queens on any board: the plain search, call for call, on chapter 7's bit masks.
//!
//! The last queen is never placed: her safe squares are counted a row at a time.

use super::question::Question;
use crate::chess::Square;
use crate::search::Counter;

/// The figures of the search below these first queens.
pub fn count(question: &Question, start: &[Square]) -> Counter {
    let (rows, mut counter) = (&question.groups, Counter { calls: 1, solutions: 0 });
    let (mut attacks, mut next) = ([0; 3], 0);
    // The groups are the rows here, even where the search takes the board's columns.
    for (row, squares) in rows.iter().enumerate() {
        if let Some(column) = squares.iter().position(|square| start.contains(square)) {
            attacks = down(down(attacks, row - next).map(|mask| mask | 1 << column), 1);
            next = row + 1;
        }
    }
    match question.pieces - start.len() {
        0 => counter.solutions = 1,
        wanted => place((1 << rows[0].len()) - 1, attacks, rows.len() - next, wanted, &mut counter),
    }
    counter
}

/// What the columns and the two sorts of diagonal attack, so many `rows` further down.
fn down([columns, left, right]: [u64; 3], rows: usize) -> [u64; 3] {
    [columns, left >> rows, right << rows]
}

/// Places the next of the `wanted` queens in each of the `rows` that leaves room for the others.
fn place(width: u64, attacks: [u64; 3], rows: usize, wanted: usize, counter: &mut Counter) {
    for skipped in 0..(rows + 1).saturating_sub(wanted) {
        let attacks = down(attacks, skipped);
        let mut safe = width & !(attacks[0] | attacks[1] | attacks[2]);
        counter.calls += u64::from(safe.count_ones());
        if wanted == 1 {
            counter.solutions += u64::from(safe.count_ones());
            continue;
        }
        while safe != 0 {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            let below = down(attacks.map(|mask| mask | queen), 1);
            place(width, below, rows - skipped - 1, wanted - 1, counter);
        }
    }
}
