//! Mauriès's rules, under his numbers.
//!
//! Each is sound on any grid, with one solution, several or none: it eliminates no candidate of a
//! solution, and places only what all solutions share. The pistes given to a rule start from one
//! board. Rules 8-6 and 10-1 are [`Piste::is_refuted`].

use super::board::{Board, Pair};
use super::candidate::{Candidate, Entity};
use super::piste::Piste;
use super::trace::{Status, Trace, follow};

/// Two pistes of which one at least holds in every solution \[4-1\].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conjugates(pub(crate) [Piste; 2]);

/// What a rule proves of every solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// It has all of these.
    pub validated: Vec<Candidate>,
    /// It has none of these.
    pub eliminated: Vec<Candidate>,
}

impl Conjugates {
    /// The pistes of a pair of the board.
    pub fn of_pair(board: &Board, pair: Pair) -> Self {
        Self(pair.candidates.map(|candidate| Piste::of(board, candidate)))
    }

    /// Theorem 4-1. P(E) and P′(E) are conjugate.
    pub fn of_set(board: &Board, set: &[Candidate]) -> Self {
        Self([Piste::of_set(board, set), Piste::anti(board, set)])
    }

    /// Theorem 4-2. If P′(E1 ∪ E2) is invalid, P(E1) and P(E2) are conjugate.
    pub fn of_two_sets(board: &Board, sets: [&[Candidate]; 2]) -> Option<Self> {
        let neither = Piste::anti(board, &sets.concat());
        neither.is_refuted().then(|| Self(sets.map(|set| Piste::of_set(board, set))))
    }

    /// The two.
    pub fn pistes(&self) -> &[Piste; 2] {
        &self.0
    }

    /// The same two, the other way round.
    pub fn swapped(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// Rules 8-7 to 8-9. The extensions of two conjugates are conjugate, so [`duality`],
    /// [`elimination`] and [`validation`] hold for them. Each is extended by its entity, if any.
    pub fn extended(mut self, entities: [Option<Entity>; 2]) -> Self {
        for (piste, entity) in self.0.iter_mut().zip(entities) {
            entity.into_iter().for_each(|entity| piste.extend(entity));
        }
        self
    }
}

impl Findings {
    fn validating(validated: Vec<Candidate>) -> Self {
        Self { validated, eliminated: Vec::new() }
    }

    /// Whether nothing is proved.
    pub fn is_empty(&self) -> bool {
        self.validated.is_empty() && self.eliminated.is_empty()
    }

    /// The board once they are written in.
    pub fn applied_to(&self, board: &Board) -> Board {
        let mut board = *board;
        self.validated.iter().for_each(|&candidate| board.place(candidate));
        self.eliminated.iter().for_each(|&candidate| board.eliminate(candidate));
        board
    }
}

/// Theorem 2-1. For an entity cut in two, P(E1) = P′(E2). This is P(`part`) found the second way,
/// whose trace may differ. `part` is some of the entity's candidates.
pub fn by_complement(board: &Board, entity: Entity, part: &[Candidate]) -> Piste {
    let mut rest = board.left(entity);
    rest.retain(|candidate| !part.contains(candidate));
    Piste::anti(board, &rest)
}

/// Rules 3-5 and 3-6. If P(E) is invalid, eliminate E.
pub fn invalid_piste(board: &Board, set: &[Candidate]) -> Option<Findings> {
    let refuted = Piste::of_set(board, set).is_refuted();
    refuted.then(|| Findings { validated: Vec::new(), eliminated: set.to_vec() })
}

/// Rule 3-7. If P′(A) is invalid, place A.
pub fn invalid_antipiste(board: &Board, candidate: Candidate) -> Option<Findings> {
    Piste::anti(board, &[candidate]).is_refuted().then(|| Findings::validating(vec![candidate]))
}

/// Rule 4-2. Of two conjugates, if one is invalid, place all of the other, and eliminate all that
/// it eliminates.
pub fn duality(conjugates: &Conjugates) -> Option<Findings> {
    let [first, second] = conjugates.pistes();
    let (_, other) = [(first, second), (second, first)].into_iter().find(|p| p.0.is_refuted())?;
    let allowed = other.allowed();
    let eliminated = other.start.candidates().filter(|c| !allowed.contains(c)).collect();
    Some(Findings { validated: other.placed(), eliminated })
}

/// Rule 4-3. The [`Board::candidates`] that see a candidate of `first` and a candidate of
/// `second`, in order. Those are what two conjugates place.
pub fn elimination(board: &Board, first: &[Candidate], second: &[Candidate]) -> Vec<Candidate> {
    // Exercise: list the board's candidates that see both pistes
    let sees = |candidate: Candidate, piste: &[Candidate]| piste.iter().any(|&c| candidate.sees(c));
    board.candidates().filter(|&c| sees(c, first) && sees(c, second)).collect()
}

/// Rule 4-4. The candidates that two conjugates both place, in the order of `first`.
pub fn validation(first: &[Candidate], second: &[Candidate]) -> Vec<Candidate> {
    // Exercise: list the candidates that are in both pistes
    first.iter().copied().filter(|candidate| second.contains(candidate)).collect()
}

/// *Crossing* two conjugates: [`duality`] if one is invalid, and otherwise [`validation`] and
/// [`elimination`].
pub fn cross(conjugates: &Conjugates) -> Findings {
    duality(conjugates).unwrap_or_else(|| {
        let [first, second] = conjugates.pistes().each_ref().map(Piste::placed);
        Findings {
            validated: validation(&first, &second),
            eliminated: elimination(&conjugates.0[0].start, &first, &second),
        }
    })
}

/// Theorem 6-1. If Q is opposed to P1, the first of two conjugates, it contains the second.
/// These are the candidates that Q gains: they are placed wherever Q holds.
pub fn inclusion(q: &Piste, Conjugates([p1, p2]): &Conjugates) -> Option<Vec<Candidate>> {
    q.opposed(p1).map(|_| p2.placed())
}

/// Rule 6-1-1. If the two conjugates of `q` are both opposed to the first of `p`, place its second.
pub fn double_opposition(q: &Conjugates, p: &Conjugates) -> Option<Findings> {
    let [q1, q2] = q.pistes();
    inclusion(q1, p).and(inclusion(q2, p)).map(Findings::validating)
}

/// Rule 6-1-2. If the firsts of `p` and of `q` are opposed, their seconds are conjugate.
pub fn conjugates_of_opposed(p: &Conjugates, q: &Conjugates) -> Option<Conjugates> {
    let ([p1, p2], [q1, q2]) = (p.pistes(), q.pistes());
    p1.opposed(q1).map(|_| Conjugates([p2.clone(), q2.clone()]))
}

/// Rule 11-1. If what these rules find lets the basic techniques fill the board, that is its only
/// solution, and this trace ends the proof.
pub fn uniqueness(board: &Board, findings: &Findings) -> Option<Trace> {
    Some(follow(findings.applied_to(board))).filter(|trace| trace.status() == Status::Solved)
}
