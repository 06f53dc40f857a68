//! From a conflict to a clause that the formula implies.
//!
//! All the literals of the conflict are false. One that was forced to be can be replaced by its
//! *causes*, and the clause is still implied, and still false: this is *resolution*. Replacing the
//! latest first, there comes a moment when only one literal is of the current level: the *first
//! unique implication point*. That clause is learnt. At an earlier level it is a unit, so the
//! search goes back there, however many choices that undoes.

use super::clauses::Clauses;
use super::trail::{Reason, Trail};
use crate::sat::Literal;

/// A set of variables, each named by either of its literals, that is quick to empty.
pub struct Seen {
    marks: Vec<Mark>,
    members: Vec<Literal>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Absent,
    Present,
    /// Absent, and `shorten` knows that it does not follow from those present.
    Independent,
}

impl Seen {
    /// An empty set, for so many variables.
    pub fn new(variables: usize) -> Self {
        Self { marks: vec![Mark::Absent; variables], members: Vec::new() }
    }

    /// Adds the variable of `literal`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, literal: Literal) -> bool {
        let new = !self.contains(literal);
        if new {
            self.mark(literal, Mark::Present);
        }
        new
    }

    /// Whether it has the variable of `literal`.
    #[inline]
    pub fn contains(&self, literal: Literal) -> bool {
        self.marks[literal.variable()] == Mark::Present
    }

    #[inline]
    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.members.push(literal);
    }

    pub(crate) fn members(&self) -> &[Literal] {
        &self.members
    }

    pub(crate) fn clear(&mut self) {
        self.members.drain(..).for_each(|member| self.marks[member.variable()] = Mark::Absent);
    }
}

/// Takes some false literals into the clause that is being learnt, and returns how many of them
/// are new and of the current level.
///
/// Those of level 0 are false for good, and those in `seen` are taken already: both are skipped.
/// The others enter `seen`, and are pushed on `learnt` unless they are of the current level.
#[inline]
pub fn take_causes(
    causes: &[Literal],
    trail: &Trail,
    seen: &mut Seen,
    learnt: &mut Vec<Literal>,
) -> usize {
    // Exercise: mark each new literal; count those of this level, and push the others
    let mut of_this_level = 0;
    for &cause in causes {
        let level = trail.level_of(cause);
        if level > 0 && seen.insert(cause) {
            if level == trail.level() {
                of_this_level += 1;
            } else {
                learnt.push(cause);
            }
        }
    }
    of_this_level
}

/// The clause to learn from `conflict`, whose literals are all false, one or more of them at the
/// current level, which is not 0.
///
/// Its first literal is its only one of the current level, and the others come in any order.
/// `seen` comes empty, and leaves as [`take_causes`] fills it.
pub fn first_uip(
    conflict: &[Literal],
    trail: &Trail,
    clauses: &Clauses,
    seen: &mut Seen,
) -> Vec<Literal> {
    // Exercise: replace the latest literal by its causes, until one of this level is left
    let mut learnt = Vec::with_capacity(32);
    let mut of_this_level = take_causes(conflict, trail, seen, &mut learnt);
    for &latest in trail.literals().iter().rev() {
        if !seen.contains(latest) {
            continue;
        }
        if of_this_level == 1 {
            learnt.insert(0, !latest);
            break;
        }
        of_this_level -= 1;
        of_this_level +=
            take_causes(clauses.causes(trail.reason(latest)), trail, seen, &mut learnt);
    }
    learnt
}

/// The lowest level at which `learnt` is a unit: the highest among its literals after the first,
/// or 0 if there are none. A literal of that level is swapped into `learnt[1]`, to be watched: it
/// will be the first of them to be freed.
pub fn jump_level(learnt: &mut [Literal], trail: &Trail) -> usize {
    // Exercise: swap the literal of the highest level, the first apart, into learnt[1]
    let Some(highest) = (1..learnt.len()).max_by_key(|&place| trail.level_of(learnt[place])) else {
        return 0;
    };
    learnt.swap(1, highest);
    trail.level_of(learnt[1])
}

/// Removes from `learnt` each literal that is false only because others of its literals are.
/// `seen` is as [`first_uip`] left it.
pub(super) fn shorten(
    learnt: &mut Vec<Literal>,
    trail: &Trail,
    clauses: &Clauses,
    seen: &mut Seen,
) {
    let levels = learnt.iter().fold(0, |levels, &literal| levels | level_bit(literal, trail));
    let first = learnt[0];
    let mut search = Shortening { trail, clauses, seen, levels };
    learnt.retain(|&literal| literal == first || !search.follows(literal, 0));
}

/// A level as one of 64 bits. A set of these may hold a level by mistake, but never misses one.
#[inline]
fn level_bit(literal: Literal, trail: &Trail) -> u64 {
    1 << (trail.level_of(literal) % 64)
}

struct Shortening<'a> {
    trail: &'a Trail,
    clauses: &'a Clauses,
    seen: &'a mut Seen,
    /// The levels of the clause. What was forced at another goes back to a choice outside it.
    levels: u64,
}

impl Shortening<'_> {
    const DEEPEST: usize = 100;

    /// Whether each cause of `literal` is in the clause, or follows from it in turn.
    fn follows(&mut self, literal: Literal, depth: usize) -> bool {
        let (trail, reason) = (self.trail, self.trail.reason(literal));
        if *reason == Reason::Choice || depth > Self::DEEPEST {
            return false;
        }
        self.clauses.causes(reason).iter().all(|&cause| match self.seen.marks[cause.variable()] {
            Mark::Present => true,
            Mark::Independent => false,
            Mark::Absent if trail.level_of(cause) == 0 => true,
            Mark::Absent if self.levels & level_bit(cause, trail) == 0 => false,
            Mark::Absent => {
                let follows = self.follows(cause, depth + 1);
                self.seen.mark(cause, if follows { Mark::Present } else { Mark::Independent });
                follows
            }
        })
    }
}

/// How many levels the literals of `clause` have among them.
pub(super) fn glue(clause: &[Literal], trail: &Trail) -> u32 {
    let mut levels: Vec<usize> = clause.iter().map(|&literal| trail.level_of(literal)).collect();
    levels.sort_unstable();
    levels.dedup();
    levels.len() as u32
}
