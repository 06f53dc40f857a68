//! The clauses that the solver watches: the formula's, then the learnt ones.
//!
//! Learnt clauses slow propagation down, so the less useful half is forgotten from time to time.
//! A clause's *glue* is how many levels its literals had when it was learnt. With little glue, it
//! takes few choices to make it a unit again.

use std::slice;

pub use super::ClauseId;
use super::trail::Reason;
use crate::sat::Literal;

/// Clauses end to end, so that reading one is a single trip to memory.
#[derive(Clone, Debug, Default)]
pub struct Clauses {
    /// For each clause, a header of plain numbers in the guise of literals, then its literals.
    words: Vec<Literal>,
    learnt: Vec<ClauseId>,
}

// An id is the place of a clause's length. These fields lie so many words before it, and only a
// learnt clause has the last two.
const CURSOR: usize = 1;
const LAST_USE: usize = 2;
const GLUE: usize = 3;

impl Clauses {
    /// A store with room for just these, since growing by doubling could waste as much again.
    pub(super) fn with_room_for<'a>(clauses: impl Iterator<Item = &'a [Literal]>) -> Self {
        let words = Vec::with_capacity(clauses.map(|clause| CURSOR + 1 + clause.len()).sum());
        Self { words, learnt: Vec::new() }
    }

    /// Stores a clause for good. All of these come before the first that is learnt.
    pub fn add(&mut self, clause: &[Literal]) -> ClauseId {
        self.words.push(Literal(2));
        let id = ClauseId(self.words.len().try_into().expect("fewer than 2^32 literals"));
        self.words.push(Literal(clause.len() as u32));
        self.words.extend(clause);
        id
    }

    /// The literals of a clause.
    #[inline]
    pub fn get(&self, id: ClauseId) -> &[Literal] {
        let start = id.0 as usize + 1;
        &self.words[start..start + self.words[start - 1].index()]
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: ClauseId) -> &mut [Literal] {
        let start = id.0 as usize + 1;
        let length = self.words[start - 1].index();
        &mut self.words[start..start + length]
    }

    /// Brings to the third place of a clause a later literal that is `wanted`, if there is one. The
    /// search goes round from where it last stopped, since those that it passed were not.
    pub(super) fn bring_forward(&mut self, id: ClauseId, wanted: impl Fn(Literal) -> bool) {
        let (cursor, clause) = (self.field(id, CURSOR) as usize, self.get_mut(id));
        if let Some(place) = (cursor..clause.len()).chain(2..cursor).find(|&k| wanted(clause[k])) {
            clause.swap(2, place);
            self.words[id.0 as usize - CURSOR] = Literal(place as u32);
        }
    }

    /// The false literals that left no choice: the clause of a reason, less the literal forced.
    #[inline]
    pub fn causes<'a>(&'a self, reason: &'a Reason) -> &'a [Literal] {
        match reason {
            Reason::Choice => &[],
            Reason::Pair(other) => slice::from_ref(other),
            Reason::Clause(id) => &self.get(*id)[1..],
        }
    }

    /// Stores a clause that may be forgotten. `now` is the number of conflicts so far.
    pub(super) fn add_learnt(&mut self, clause: &[Literal], glue: u32, now: u32) -> ClauseId {
        let needed = GLUE + 1 + clause.len();
        if self.words.capacity() - self.words.len() < needed {
            // Only the learnt part doubles.
            self.words.reserve_exact(needed + self.learnt_size());
        }
        self.words.extend([Literal(glue), Literal(now)]);
        let id = self.add(clause);
        self.learnt.push(id);
        id
    }

    fn field(&self, id: ClauseId, field: usize) -> u32 {
        self.words[id.0 as usize - field].0
    }

    /// Notes that a clause has had a part in a conflict.
    #[inline]
    pub(super) fn touch(&mut self, id: ClauseId, now: u32) {
        if self.learnt.first().is_some_and(|&first| id >= first) {
            self.words[id.0 as usize - LAST_USE] = Literal(now);
        }
    }

    pub(super) fn learnt(&self) -> &[ClauseId] {
        &self.learnt
    }

    /// How many words the learnt clauses take.
    pub(super) fn learnt_size(&self) -> usize {
        self.learnt.first().map_or(0, |first| self.words.len() - first.0 as usize)
    }

    /// How little a learnt clause is worth. Its glue counts for most, and its last use for the rest.
    fn staleness(&self, id: ClauseId, now: u32) -> u64 {
        let idle = u64::from(now.wrapping_sub(self.field(id, LAST_USE)));
        u64::from(self.field(id, GLUE)).saturating_pow(3).saturating_mul(idle + 1000)
    }

    /// Forgets the staler half of the learnt clauses, but none whose staleness is below `spared`.
    /// The others move, and get new ids.
    pub(super) fn forget_half(&mut self, now: u32, spared: u64) {
        let Some(&first) = self.learnt.first() else { return };
        let mut kept = std::mem::take(&mut self.learnt);
        kept.sort_by_cached_key(|&id| self.staleness(id, now));
        let fresh = kept.partition_point(|&id| self.staleness(id, now) < spared);
        kept.truncate(fresh.max(kept.len() / 2));
        kept.sort_unstable();
        let mut end = first.0 as usize - GLUE;
        for id in kept {
            let words = id.0 as usize - GLUE..id.0 as usize + 1 + self.get(id).len();
            self.learnt.push(ClauseId((end + GLUE) as u32));
            self.words.copy_within(words.clone(), end);
            end += words.len();
        }
        self.words.truncate(end);
    }
}
