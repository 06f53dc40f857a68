//! Unit propagation that does not read the whole formula.
//!
//! A clause with two literals that are not false is neither a unit nor a conflict. So each clause
//! *watches* two, its first two, and sleeps until one of them turns false. Going back on the trail
//! makes no literal false, so there is nothing to undo here.
//!
//! Two kinds of constraint need no watch at all. In a clause of two, one literal false forces the
//! other. Among *rivals*, of which at most one may be true, one true makes the others false.

use super::clauses::{ClauseId, Clauses};
use super::trail::{Reason, Trail};
use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal, Value};

/// A list of more watches than this gives back the room that it no longer needs.
const LONG_LIST: usize = 1 << 12;

/// The false literals of a clause pile up at its start, where [`rewatch`] would read them again and
/// again. In a clause longer than this, it is handed one that is not false.
const LONG_CLAUSE: usize = 64;

/// What became of a clause, one of whose watched literals turned false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Woken {
    /// Its other watched literal is true.
    Satisfied,
    /// It now watches another literal, which is not false.
    Moved,
    /// Its other watched literal is free, and all the rest are false.
    Unit,
    /// All its literals are false.
    Conflict,
}

/// Wakes a clause whose watched literal `clause[1]` is false. If `clause[0]` is true, it is
/// satisfied. If not, the first later literal that is not false is swapped with `clause[1]`.
/// If there is none, `clause[0]` tells a unit from a conflict. Nothing else moves.
#[inline]
pub fn rewatch(clause: &mut [Literal], assignment: &Assignment) -> Woken {
    // Exercise: unless clause[0] is true, swap a literal that is not false into clause[1]
    let other = assignment.value(clause[0]);
    if other == Value::True {
        return Woken::Satisfied;
    }
    for place in 2..clause.len() {
        if assignment.value(clause[place]) != Value::False {
            clause.swap(1, place);
            return Woken::Moved;
        }
    }
    if other == Value::Free { Woken::Unit } else { Woken::Conflict }
}

/// A clause all of whose literals are false.
#[derive(Clone, Copy)]
pub(crate) enum Conflict {
    Pair([Literal; 2]),
    Clause(ClauseId),
}

impl Conflict {
    pub fn literals<'a>(&'a self, clauses: &'a Clauses) -> &'a [Literal] {
        match self {
            Self::Pair(pair) => pair,
            Self::Clause(id) => clauses.get(*id),
        }
    }
}

#[derive(Clone, Copy)]
struct Watch {
    clause: ClauseId,
    /// Another literal of the clause. While it is true, the clause need not even be read.
    blocker: Literal,
}

/// For each literal, what to look at when it gets a value.
pub(super) struct Watches<'a> {
    /// The literals that share a clause of two with it.
    partners: Table<Literal>,
    /// The rows of `rivals` that it is in.
    rivalries: Table<u32>,
    rivals: &'a Table<Literal>,
    /// Which of `lists` has the clauses that watch it. In a large Sudoku most literals never have
    /// any, and share list 0, which stays empty.
    list_of: Vec<u32>,
    lists: Vec<Vec<Watch>>,
}

impl<'a> Watches<'a> {
    /// Takes in the rivals and the clauses of two. Longer clauses come by [`Self::watch`].
    pub fn new(formula: &Formula, rivals: &'a Table<Literal>) -> Self {
        let literals = 2 * formula.variables();
        let partners = Table::gather(literals, || {
            let pairs = formula.clauses().filter(|clause| clause.len() == 2);
            pairs.flat_map(|pair| [(pair[0].index(), pair[1]), (pair[1].index(), pair[0])])
        });
        let rivalries = Table::gather(literals, || {
            let rows = rivals.rows().zip(0..);
            rows.flat_map(|(row, number)| row.iter().map(move |rival| (rival.index(), number)))
        });
        Self { partners, rivalries, rivals, list_of: vec![0; literals], lists: vec![Vec::new()] }
    }

    /// Makes a clause watch its first two literals.
    pub fn watch(&mut self, id: ClauseId, clause: &[Literal]) {
        self.add(clause[0], Watch { clause: id, blocker: clause[1] });
        self.add(clause[1], Watch { clause: id, blocker: clause[0] });
    }

    /// Drops the watches of this clause and of all later ones.
    pub fn unwatch_from(&mut self, first: ClauseId) {
        for list in &mut self.lists {
            list.retain(|watch| watch.clause < first);
            // Or each list would stay as large as it has ever been.
            list.shrink_to(2 * list.len() + 4);
        }
    }

    #[inline]
    fn add(&mut self, literal: Literal, watch: Watch) {
        let list = &mut self.list_of[literal.index()];
        if *list == 0 {
            *list = self.lists.len() as u32;
            self.lists.push(Vec::new());
        }
        self.lists[*list as usize].push(watch);
    }

    /// Pushes on the trail what follows at once from `literal` being true.
    #[inline]
    pub fn follow(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        clauses: &mut Clauses,
    ) -> Result<(), Conflict> {
        for &partner in self.partners.row((!literal).index()) {
            force_pair(partner, !literal, trail)?;
        }
        for &row in self.rivalries.row(literal.index()) {
            for &rival in self.rivals.row(row as usize).iter().filter(|&&rival| rival != literal) {
                force_pair(!rival, !literal, trail)?;
            }
        }
        self.wake(!literal, trail, clauses)
    }

    /// Wakes the clauses that watch a literal that has just turned false.
    #[inline]
    fn wake(
        &mut self,
        fallen: Literal,
        trail: &mut Trail,
        clauses: &mut Clauses,
    ) -> Result<(), Conflict> {
        let slot = self.list_of[fallen.index()] as usize;
        let mut list = std::mem::take(&mut self.lists[slot]);
        let mut outcome = Ok(());
        let mut place = 0;
        while let Some(watch) = list.get_mut(place) {
            place += 1;
            if trail.value(watch.blocker) == Value::True {
                continue;
            }
            let mut clause = clauses.get_mut(watch.clause);
            // One of the first two is `fallen`: this finds the other with no test to mispredict.
            watch.blocker = Literal(clause[0].0 ^ clause[1].0 ^ fallen.0);
            (clause[0], clause[1]) = (watch.blocker, fallen);
            if clause.len() > LONG_CLAUSE && trail.value(clause[0]) != Value::True {
                clauses.bring_forward(watch.clause, |other| trail.value(other) != Value::False);
                clause = clauses.get_mut(watch.clause);
            }
            match rewatch(clause, trail.assignment()) {
                Woken::Satisfied => {}
                Woken::Moved => {
                    place -= 1;
                    self.add(clause[1], list.swap_remove(place));
                }
                Woken::Unit => trail.push(clause[0], Reason::Clause(watch.clause)),
                Woken::Conflict => {
                    outcome = Err(Conflict::Clause(watch.clause));
                    break;
                }
            }
        }
        // Or a crowd of watches would leave its room behind at each literal that it passes through.
        if list.capacity() > LONG_LIST && list.capacity() > 3 * list.len() {
            list.shrink_to_fit();
        }
        self.lists[slot] = list;
        outcome
    }
}

/// Makes `forced` true, since it shares a clause of two with a literal that is false.
#[inline]
fn force_pair(forced: Literal, fallen: Literal, trail: &mut Trail) -> Result<(), Conflict> {
    match trail.value(forced) {
        Value::True => {}
        Value::Free => trail.push(forced, Reason::Pair(fallen)),
        Value::False => return Err(Conflict::Pair([fallen, forced])),
    }
    Ok(())
}
