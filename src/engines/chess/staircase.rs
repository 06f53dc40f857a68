//! Rooks on a staircase, where each line crosses everything that a shorter line crosses.
//!
//! Take the lines shortest first. Wherever `k` earlier rooks stand, they attack exactly `k` squares
//! of the next line, so only their number matters. A rectangle is such a staircase for rooks. On
//! a square board, so are the diagonals of each colour for bishops.

use super::question::Question;
use crate::chess::{Group, Piece};
use crate::engines::tally::{Tally, TooMany};

/// `ways[k]` is the number of placements of `k` pieces, or `None` if it is too large to hold.
type Ways = Vec<Option<u128>>;

pub fn count(question: &Question) -> Result<Tally, TooMany> {
    let is_light = |group: &&Group| {
        question.piece == Piece::Bishop && (group[0].row + group[0].column) % 2 == 0
    };
    let (light, dark): (Vec<&Group>, Vec<&Group>) = question.groups.iter().partition(is_light);
    let (light, dark) = (ways(&light), ways(&dark));
    let mut solutions = Some(0);
    for (on_light, &light_ways) in light.iter().enumerate().take(question.pieces.saturating_add(1))
    {
        let dark_ways = dark.get(question.pieces - on_light).copied().unwrap_or(Some(0));
        solutions = add_product(solutions, light_ways, dark_ways);
    }
    // One step of the recurrence stands for a call.
    Ok(Tally { solutions: solutions.ok_or(TooMany)?, calls: question.groups.len() as u64 })
}

fn ways(lines: &[&Group]) -> Ways {
    let mut lengths: Vec<usize> = lines.iter().map(|line| line.len()).collect();
    lengths.sort_unstable();
    let mut ways = vec![Some(1)];
    for length in lengths {
        ways.push(Some(0));
        for earlier in (0..ways.len() - 1).rev() {
            let safe = length.saturating_sub(earlier) as u128;
            ways[earlier + 1] = add_product(ways[earlier + 1], ways[earlier], Some(safe));
        }
    }
    ways
}

/// `sum + a * b`. Zero times a number too large to hold is still zero.
fn add_product(sum: Option<u128>, a: Option<u128>, b: Option<u128>) -> Option<u128> {
    if a == Some(0) || b == Some(0) { sum } else { sum?.checked_add(a?.checked_mul(b?)?) }
}
