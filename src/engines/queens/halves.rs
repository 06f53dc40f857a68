//! Listing every way to fill one half of the board.
//!
//! All that the next rows need to know of some queens is their *shadow*: the cells of the next row
//! that they attack along a diagonal. It fits a word. Even bits hold the diagonals that go left,
//! from the left edge; odd bits hold those that go right, from the right edge. So one shift by two
//! moves all of them down a row, and drops those that leave the board.
//!
//! ```text
//!   0 1 2 3 4     bit                           8  7  6  5  4  3  2  1  0
//!   . Q . . .     goes left, reaches column     4     3     2     1     0
//!   x . x . .     goes right, reaches column       1     2     3     4
//!                 the queen's shadow            0  0  0  1  0  0  0  0  1
//! ```
//!
//! The search goes breadth first. Placements on the same set of columns have the same choices for
//! the next row, so they share a list, and each choice is tried on the whole list, four shadows at
//! a time and with no branch to mispredict:
//!
//! ```text
//!   list{a,b,c} = list{b,c} that allow a  +  list{a,c} that allow b  +  list{a,b} that allow c
//! ```

use std::ops::Range;

use super::jobs::{MAX_HEIGHT, Room};
use super::lanes::{LANES, Lanes, Shadow, pad};

/// Lists halves, and keeps its memory from one to the next.
pub struct Halves {
    side: usize,
    /// For each row, the sets of as many columns as there are rows down to it. Bit `i` of a set is
    /// the half's `i`-th column.
    sets_by_row: Vec<Vec<usize>>,
    /// For each set, where its list lies in the buffer of its row.
    lists: Vec<Range<usize>>,
    /// The lists of the row before, end to end.
    above: Vec<Shadow>,
    /// The lists of the row being filled.
    below: Vec<Shadow>,
}

impl Halves {
    pub fn new(side: usize, height: usize) -> Self {
        let sets_of = |size| (0..1_usize << height).filter(move |set| set.count_ones() == size);
        Self {
            side,
            sets_by_row: (1..=height as u32).map(|size| sets_of(size).collect()).collect(),
            lists: vec![0..0; 1 << height],
            above: vec![0; LANES],
            below: vec![0; LANES],
        }
    }

    /// Replaces `shadows` by those that the halves in this room cast beyond the band.
    pub fn list(&mut self, lanes: impl Lanes, room: &Room, shadows: &mut Vec<Shadow>) {
        let columns = (0..self.side).filter(|column| room.columns >> column & 1 == 1);
        let mut queens = [0; MAX_HEIGHT];
        for (queen, column) in queens.iter_mut().zip(columns.clone()) {
            *queen = 1 << (2 * column) | 2 << (2 * (self.side - 1 - column));
        }

        // No row is filled yet: one placement, which casts no shadow.
        self.above[0] = 0;
        self.lists[0] = 0..pad(&mut self.above, 1);
        let height = self.sets_by_row.len();
        let mut length = 1;
        for row in 0..height {
            let is_safe = |column: usize| usize::from(room.forbidden[row] >> column & 1 == 0);
            let safe = columns.clone().enumerate().map(|(i, column)| is_safe(column) << i).sum();
            length = lanes.run(
                #[inline(always)]
                || self.fill_row(lanes, row, &queens, safe),
            );
            std::mem::swap(&mut self.above, &mut self.below);
        }

        let band = self.side - 2 * height;
        shadows.clear();
        shadows.extend(self.above[..length].iter().map(|shadow| shadow >> (2 * band)));
    }

    /// Makes the lists of `row`, whose queen stands on one of the `safe` columns. Returns where the
    /// last list ends.
    #[inline(always)]
    fn fill_row(
        &mut self,
        lanes: impl Lanes,
        row: usize,
        queens: &[Shadow; MAX_HEIGHT],
        safe: usize,
    ) -> usize {
        let (mut start, mut end) = (0, 0);
        for &set in &self.sets_by_row[row] {
            end = start;
            let mut choices = set & safe;
            while choices != 0 {
                let choice = choices.trailing_zeros() as usize;
                choices &= choices - 1;
                let queen = queens[choice];
                let before = &self.above[self.lists[set ^ 1 << choice].clone()];
                if self.below.len() < end + before.len() + LANES {
                    self.below.resize(end + before.len() + LANES, 0);
                }
                end += lanes.sift(before, queen, &mut self.below[end..], |s| (s | queen) >> 2);
            }
            self.lists[set] = start..pad(&mut self.below, end);
            start = self.lists[set].end;
        }
        end
    }
}

#[cfg(test)]
mod tests {
    use super::super::jobs::{Job, Jobs, best_height};
    use super::super::lanes::Plain;
    use super::*;

    /// The shadows of a room's halves, by plain backtracking and from their definition.
    fn backtrack(side: usize, room: &Room, queens: &mut Vec<usize>, shadows: &mut Vec<Shadow>) {
        let (row, height) = (queens.len(), best_height(side));
        if row == height {
            let cast = |(row, &column): (usize, &usize)| {
                let reach = |from: usize| from.checked_sub(side - height - row);
                let left = reach(column).map_or(0, |at| 1 << (2 * at));
                left | reach(side - 1 - column).map_or(0, |at| 2 << (2 * at))
            };
            return shadows.push(queens.iter().enumerate().map(cast).sum());
        }
        for column in (0..side).filter(|c| (room.columns & !room.forbidden[row]) >> c & 1 == 1) {
            let attacks = |(r, &c): (usize, &usize)| c == column || c.abs_diff(column) == row - r;
            if !queens.iter().enumerate().any(attacks) {
                queens.push(column);
                backtrack(side, room, queens, shadows);
                queens.pop();
            }
        }
    }

    #[test]
    #[ignore = "slow unless optimised"]
    fn the_halves_of_large_boards_are_those_of_backtracking() {
        for side in [21, 28, 31, 32] {
            let jobs = Jobs::new(side, best_height(side));
            let numbers = (1..1000).map(|step| jobs.len() / 1000 * step + step);
            let Job { top, .. } = numbers.filter_map(|number| jobs.get(number)).nth(3).unwrap();
            let (mut listed, mut expected) = (Vec::new(), Vec::new());
            Halves::new(side, jobs.height()).list(Plain, &top, &mut listed);
            backtrack(side, &top, &mut Vec::new(), &mut expected);
            listed.sort_unstable();
            expected.sort_unstable();
            assert!(!expected.is_empty() && listed == expected, "side {side}");
        }
    }
}
