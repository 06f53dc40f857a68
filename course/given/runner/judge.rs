//! The judge of a search that tells its moves to an observer. Steps and replays both use it.
//!
//! A chapter describes one input as a [`Referee`], which knows the rules and finds the solutions by
//! its own means. The [`Judge`] follows the search move by move, and objects to the first report
//! that is wrong. The moves that *stand* are those reported and not undone.

use std::collections::{BTreeMap, BTreeSet};

use super::recursion::{Mistake, Move};

/// One input of a search. A move goes by a number of the referee's own, so that no verdict
/// depends on how the student's types compare.
pub trait Referee {
    /// A move, in the student's types.
    type Move;
    /// A solution, in the student's types.
    type Solution: ?Sized;

    /// Whether the search must report its moves, or only its calls and its solutions.
    const HEARS_MOVES: bool = true;

    /// The number of a move.
    fn number(&self, made: Self::Move) -> Move;

    /// For a move that means something else at each depth, its number after so many others.
    fn at_depth(&self, number: Move, _depth: usize) -> Move {
        number
    }

    /// The moves that make `solution`, which is reported while these moves stand.
    fn numbers(&self, solution: &Self::Solution, standing: &[Move]) -> Vec<Move>;

    /// Some moves, for a student to read.
    fn show(&self, moves: &[Move]) -> String;

    /// Every solution, as its moves; or, if they are too many, some.
    fn solutions(&self) -> Vec<Vec<Move>>;

    /// Whether these moves are a solution that [`solutions`](Self::solutions) may have left out.
    fn is_solution(&self, _moves: &[Move]) -> bool {
        false
    }

    /// The mistake of making this move now, if it is one. Those `tried` were made from the same
    /// position, and undone.
    fn objection(&self, standing: &[Move], tried: &[Move], made: Move) -> Option<&'static str>;

    /// The mistake of reporting these moves, which are no solution.
    fn flaw(&self, moves: &[Move]) -> &'static str;

    /// The mistake of missing this solution, if the search's moves do not tell a better one.
    fn omission(&self, _missed: &[Move]) -> &'static str {
        "a solution is never reached"
    }

    /// The mistake of making every move of a solution, and not reporting it; or, if moves are not
    /// heard, of missing a solution without any recursive call.
    fn unreported(&self) -> &'static str {
        "it reaches that solution and does not report it: call `observer.solution` when no move is left to make"
    }

    /// The mistake of leaving the input changed.
    fn leftover(&self) -> &'static str;
}

/// The advice for a search that makes a move and does not report it.
pub const REPORT: &str = "tell the observer of each move, with `choose` or `deduce`";
/// So many calls in a row with no move between them are a mistake.
const MOST_IDLE_CALLS: u64 = 100;

/// Follows one run of a search.
pub struct Judge<'a, R> {
    referee: &'a R,
    /// The referee's solutions. The moves of each are in order.
    solutions: &'a BTreeSet<Vec<Move>>,
    /// Those reported, each with the moves that stood then.
    found: BTreeMap<Vec<Move>, Vec<Move>>,
    standing: Vec<Move>,
    /// For each number of moves standing, the moves already tried from there.
    tried: Vec<Vec<Move>>,
    /// Every move made, with how many stood before it.
    history: Vec<(usize, Move)>,
    calls_since_a_move: u64,
    /// Whether a call was made while a move stood.
    recursed: bool,
    /// Whether a move was made on trial, and not forced.
    chose: bool,
}

/// The solutions of `referee`, as a [`Judge`] takes them.
pub fn solutions_of(referee: &impl Referee) -> BTreeSet<Vec<Move>> {
    referee.solutions().into_iter().map(sorted).collect()
}

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort();
    moves
}

impl<'a, R: Referee> Judge<'a, R> {
    /// One that has heard nothing yet.
    pub fn new(referee: &'a R, solutions: &'a BTreeSet<Vec<Move>>) -> Self {
        let (found, standing, history, calls_since_a_move, recursed, chose) = Default::default();
        let tried = vec![Vec::new()];
        Self {
            referee,
            solutions,
            found,
            standing,
            tried,
            history,
            calls_since_a_move,
            recursed,
            chose,
        }
    }

    /// How many solutions were reported.
    pub fn found(&self) -> usize {
        self.found.len()
    }

    /// Whether any move was reported.
    pub fn has_moved(&self) -> bool {
        !self.history.is_empty()
    }

    /// The recursive function is entered.
    pub fn call(&mut self) -> Result<(), Mistake> {
        self.calls_since_a_move += 1;
        self.recursed |= !self.standing.is_empty();
        let idle =
            "it calls itself again and again, and reports no move: report one before each call";
        let is_idle = R::HEARS_MOVES && self.calls_since_a_move >= MOST_IDLE_CALLS;
        if is_idle { Err(Mistake::new("", idle)) } else { Ok(()) }
    }

    /// A move is made: by choice, or because it is forced.
    pub fn make(&mut self, made: R::Move, is_chosen: bool) -> Result<(), Mistake> {
        if !R::HEARS_MOVES {
            return Ok(());
        }
        let made = self.referee.at_depth(self.referee.number(made), self.standing.len());
        let tried = &mut self.tried[self.standing.len()];
        let again = "it tries the same move twice from one position";
        let repeated = tried.contains(&made).then_some(again);
        if let Some(advice) = repeated.or(self.referee.objection(&self.standing, tried, made)) {
            let (standing, next) = (self.referee.show(&self.standing), self.referee.show(&[made]));
            let seen = format!("the moves standing: {standing}\nthe next move: {next}");
            return Err(Mistake { seen, advice, moves: vec![made] });
        }
        tried.push(made);
        self.tried.push(Vec::new());
        self.history.push((self.standing.len(), made));
        self.standing.push(made);
        self.calls_since_a_move = 0;
        self.chose |= is_chosen;
        Ok(())
    }

    /// A move is taken back.
    pub fn undo(&mut self, undone: R::Move) -> Result<(), Mistake> {
        let depth = self.standing.len().saturating_sub(1);
        let made = self.referee.at_depth(self.referee.number(undone), depth);
        if !R::HEARS_MOVES || self.standing.last() == Some(&made) {
            self.standing.pop();
            self.tried.truncate(depth + 1);
            return Ok(());
        }
        let advice = match self.standing.contains(&made) {
            true => "undo every move, the latest first",
            false => "that move is not reported with `deduce` or `choose`, or is undone twice",
        };
        let [standing, undone] =
            [&self.standing[..], &[made]].map(|moves| self.referee.show(moves));
        let seen = format!("the moves standing: {standing}\nit undoes: {undone}");
        Err(Mistake { seen, advice, moves: vec![made] })
    }

    /// A solution is reported.
    pub fn solution(&mut self, solution: &R::Solution) -> Result<(), Mistake> {
        let moves = sorted(self.referee.numbers(solution, &self.standing));
        let mut ways = String::new();
        let advice = if R::HEARS_MOVES && moves != sorted(self.standing.clone()) {
            let was_made = |stray| self.history.iter().any(|(_, made)| made == stray);
            match moves.iter().find(|made| !self.standing.contains(made)) {
                Some(stray) if !was_made(stray) => REPORT,
                None if moves.len() < self.standing.len() => {
                    "a move that it reported, and has not undone, is not in the solution"
                }
                _ => self.referee.leftover(),
            }
        } else if !self.solutions.contains(&moves) && !self.referee.is_solution(&moves) {
            self.referee.flaw(&moves)
        } else {
            let Some(first) = self.found.insert(moves.clone(), self.standing.clone()) else {
                return Ok(());
            };
            if R::HEARS_MOVES {
                let [first, now] = [&first, &self.standing].map(|way| self.referee.show(way));
                ways = format!("\nfirst by the moves {first}\nthen by the moves {now}");
            }
            "it comes twice: no two branches of a call may lead to the same solution"
        };
        let seen = format!("it reports this solution: {}", self.referee.show(&moves)) + &ways;
        Err(Mistake { seen, advice, moves })
    }

    /// The search returns without being told to stop. Its input `is_restored` or not.
    pub fn end(&self, is_restored: bool) -> Result<(), Mistake> {
        let show = |moves: &[Move]| self.referee.show(moves);
        if !self.standing.is_empty() {
            let advice = match is_restored {
                true => "tell the observer of each move taken back, with `undo`",
                false => "it returns without undoing: take back each move, after a solution too",
            };
            let seen = format!("the moves standing: {}", show(&self.standing));
            return Err(Mistake { seen, advice, moves: self.standing.clone() });
        } else if !is_restored {
            return Err(Mistake::new("", self.referee.leftover()));
        }
        let Some(missed) = self.solutions.iter().find(|&one| !self.found.contains_key(one)) else {
            return Ok(());
        };
        let mut seen = format!(
            "solutions reported: {}\none that is missing, as moves still to make: {}",
            self.found(),
            show(missed)
        );
        if R::HEARS_MOVES {
            seen += &format!("\nthe first moves that it tries: {}", show(&self.tried[0]));
        }
        Err(Mistake { seen, advice: self.why_missed(missed), moves: missed.clone() })
    }

    fn why_missed(&self, missed: &[Move]) -> &'static str {
        // How many moves of the missed solution stood, with no other, after each move.
        let (mut on_the_way, mut nearest) = (0, 0);
        for &(before, made) in &self.history {
            if before <= on_the_way {
                on_the_way = before + usize::from(missed.contains(&made));
                nearest = nearest.max(on_the_way);
            }
        }
        let only_descends = self.history.iter().enumerate().all(|(k, &(before, _))| k == before);
        if !self.recursed && self.chose {
            "it makes a move, and no call follows: recurse after each move that you choose"
        } else if nearest == missed.len() || (!R::HEARS_MOVES && self.calls_since_a_move == 1) {
            self.referee.unreported()
        } else if only_descends && self.history.len() > nearest {
            "no call tries a second move, and one is needed to find every solution"
        } else {
            self.referee.omission(missed)
        }
    }
}
