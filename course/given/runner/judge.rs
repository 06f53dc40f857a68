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
        "a solution is missing: the search must report every one"
    }

    /// The mistake of making every move of a solution, and not reporting it; or, if moves are not
    /// heard, of missing a solution without any recursive call.
    fn unreported(&self) -> &'static str {
        "the moves reported make a solution, and none is reported after them"
    }

    /// The mistake of leaving the input changed.
    fn leftover(&self) -> &'static str;
}

/// So many calls in a row with no move between them are a mistake.
const MOST_IDLE_CALLS: u64 = 100;
const UNHEARD: &str = "a move of the solution was not reported with `choose` or `deduce`";
const LEFT_OUT: &str = "a move that it reported, with no `undo` since, is not in the solution";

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
        let idle = "many calls in a row come with no move reported: one must be, before each recursive call";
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
        let again = "it reports the same move twice, with the same moves standing";
        let repeated = tried.contains(&made).then_some(again);
        if let Some(advice) = repeated.or(self.referee.objection(&self.standing, tried, made)) {
            let show = |moves: &[Move]| self.referee.show(moves);
            let mut seen = format!("the moves standing: {}", show(&self.standing));
            if !tried.is_empty() {
                seen += &format!("\ntried from there already, and undone: {}", show(tried));
            }
            seen += &format!("\nthe next move: {}", show(&[made]));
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
            true => "a later move still stands: the latest must be undone first",
            false => "`undo` must name the latest `choose` or `deduce` that still stands",
        };
        let (standing, undone) = (self.referee.show(&self.standing), self.referee.show(&[made]));
        let seen = format!("the moves standing: {standing}\nit reports the undo of: {undone}");
        Err(Mistake { seen, advice, moves: vec![made] })
    }

    /// A solution is reported.
    pub fn solution(&mut self, solution: &R::Solution) -> Result<(), Mistake> {
        let show = |moves: &[Move]| self.referee.show(moves);
        let reported = self.referee.numbers(solution, &self.standing);
        let (moves, mut more) = (sorted(reported.clone()), String::new());
        let advice = if R::HEARS_MOVES && moves != sorted(self.standing.clone()) {
            more = format!("\nthe moves standing: {}", show(&self.standing));
            let was_made = |stray| self.history.iter().any(|(_, made)| made == stray);
            match moves.iter().find(|made| !self.standing.contains(made)) {
                Some(stray) if !was_made(stray) => UNHEARD,
                None if moves.len() < self.standing.len() => LEFT_OUT,
                _ => self.referee.leftover(),
            }
        } else if !self.solutions.contains(&moves) && !self.referee.is_solution(&moves) {
            self.referee.flaw(&moves)
        } else {
            let Some(first) = self.found.insert(moves.clone(), self.standing.clone()) else {
                return Ok(());
            };
            if R::HEARS_MOVES {
                let (first, now) = (show(&first), show(&self.standing));
                more = format!("\nfirst by the moves {first}\nthen by the moves {now}");
            }
            "that solution comes twice: each must be reported only once"
        };
        let seen = format!("it reports a solution with these moves: {}", show(&reported)) + &more;
        Err(Mistake { seen, advice, moves })
    }

    /// The search returns without being told to stop. Its input `is_restored` or not.
    pub fn end(&self, is_restored: bool) -> Result<(), Mistake> {
        let show = |moves: &[Move]| self.referee.show(moves);
        if !self.standing.is_empty() {
            let advice = match is_restored {
                true => "it returns with moves standing: each must be reported with `undo` first",
                false => {
                    "it returns with its input changed: each move, chosen or forced, must be taken back first"
                }
            };
            let seen = format!("the moves standing: {}", show(&self.standing));
            return Err(Mistake { seen, advice, moves: self.standing.clone() });
        } else if !is_restored {
            return Err(Mistake::new("", self.referee.leftover()));
        }
        let Some(missed) = self.solutions.iter().find(|&one| !self.found.contains_key(one)) else {
            return Ok(());
        };
        let way = if missed.is_empty() { "no move is needed".into() } else { show(missed) };
        let mut seen = format!("solutions reported: {}", self.found());
        seen += &format!("\nthe moves of one that is missing: {way}");
        if R::HEARS_MOVES {
            seen += &format!("\neach first move that it reports: {}", show(&self.tried[0]));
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
            "no call is reported while a move stands: one must come between `choose` and `undo`"
        } else if nearest == missed.len() || (!R::HEARS_MOVES && self.calls_since_a_move == 1) {
            self.referee.unreported()
        } else if only_descends && self.history.len() > nearest {
            "it reports no move after its first `undo`, and a missing solution needs other moves"
        } else {
            self.referee.omission(missed)
        }
    }
}
