//! The search again, remembering what it has counted.
//!
//! How a position can be completed depends only on the squares still open and the pieces still
//! wanted, not on the pieces that closed the others. Millions of positions leave the same squares
//! open, so each such pair is counted once and kept in a table.

use super::question::{Listener, Question};
use super::symmetry::Symmetry;
use crate::chess::Square;
use crate::engines::bits::Set;
use crate::engines::counts::{self, Counts};
use crate::engines::tally::{Tally, TooMany};

/// The words of the largest board's squares.
const MOST_WORDS: usize = 16;
/// Progress is told once in so many calls.
const CALLS_A_REPORT: u64 = 1 << 16;

/// Counts the placements that `symmetry` leaves unchanged.
pub fn count(
    question: &Question,
    symmetry: Symmetry,
    listener: &Listener,
) -> Result<Tally, TooMany> {
    match question.board().area() {
        ..=64 => Memo::<1>::count(question, symmetry, listener),
        65..=256 => Memo::<4>::count(question, symmetry, listener),
        _ => Memo::<MOST_WORDS>::count(question, symmetry, listener),
    }
}

/// As a set of squares, numbered group after group.
impl<const WORDS: usize> Set<WORDS> {
    /// Its words, then the pieces `wanted`.
    fn key(self, wanted: usize) -> [u64; MOST_WORDS + 1] {
        let mut key = [wanted as u64; MOST_WORDS + 1];
        key[..WORDS].copy_from_slice(&self.0);
        key
    }

    fn first(self) -> Option<usize> {
        let k = self.0.iter().position(|&word| word != 0)?;
        Some(64 * k + self.0[k].trailing_zeros() as usize)
    }

    /// How many groups it meets, given the last square of each. Adding ones under a group's last
    /// bit carries into that bit exactly when the group has another bit set.
    fn groups_met(self, lasts: Self) -> usize {
        let (mut met, mut carry) = (0, 0);
        for (word, last) in self.0.into_iter().zip(lasts.0) {
            let sum = u128::from(word & !last) + u128::from(!last) + carry;
            met += ((sum as u64 | word) & last).count_ones() as usize;
            carry = sum >> 64;
        }
        met
    }
}

/// A square together with its images: an unchanged placement has a piece on all or on none.
struct Orbit<const WORDS: usize> {
    squares: Set<WORDS>,
    size: usize,
    /// What its pieces take or attack.
    closes: Set<WORDS>,
}

struct Memo<'a, const WORDS: usize> {
    orbits: Vec<Orbit<WORDS>>,
    lasts: Set<WORDS>,
    memory: Counts,
    is_full: bool,
    calls: u64,
    listener: &'a Listener<'a>,
}

impl<const WORDS: usize> Memo<'_, WORDS> {
    fn count(
        question: &Question,
        symmetry: Symmetry,
        listener: &Listener,
    ) -> Result<Tally, TooMany> {
        let squares = question.groups.concat();
        let those = |test: &dyn Fn(Square) -> bool| {
            Set::<WORDS>::of((0..squares.len()).filter(|&n| test(squares[n])))
        };
        let (mut orbits, mut open) = (Vec::new(), those(&|_| true));
        for &square in &squares {
            let (orbit, mut position) = (symmetry.orbit(square), question.empty.clone());
            let members = those(&|other| orbit.contains(&other));
            for &member in &orbit {
                if !position.is_safe(member) {
                    open = open.without(&members);
                }
                position.put(member);
            }
            let closes = those(&|other| !position.is_safe(other));
            orbits.push(Orbit { squares: members, size: orbit.len(), closes });
        }
        let lasts =
            those(&|square| question.groups.iter().any(|group| group.last() == Some(&square)));
        let memory = Counts::new(WORDS + 1, counts::BYTES);
        let mut memo = Memo { orbits, lasts, memory, is_full: false, calls: 0, listener };
        Ok(Tally { solutions: memo.ways(open, question.pieces)?, calls: memo.calls })
    }

    /// The first open square either takes a piece or stays empty.
    fn ways(&mut self, open: Set<WORDS>, wanted: usize) -> Result<u128, TooMany> {
        self.calls += 1;
        if self.calls % CALLS_A_REPORT == 0 {
            (self.listener.progress)(self.calls, 0);
        }
        let Some(first) =
            open.first().filter(|_| (1..=open.groups_met(self.lasts)).contains(&wanted))
        else {
            return Ok(u128::from(wanted == 0));
        };
        if let Some(known) = self.memory.get(&open.key(wanted)[..=WORDS]) {
            return Ok(known);
        }
        let Orbit { squares, size, closes } = self.orbits[first];
        let taken =
            if size <= wanted { self.ways(open.without(&closes), wanted - size)? } else { 0 };
        let ways = taken.checked_add(self.ways(open.without(&squares), wanted)?).ok_or(TooMany)?;
        if !self.is_full && self.memory.keep(&open.key(wanted)[..=WORDS], ways).is_err() {
            self.is_full = true;
            (self.listener.table_full)();
        }
        Ok(ways)
    }
}
