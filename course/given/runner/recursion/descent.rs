//! Going down from a wrong call to the one at fault.

use std::collections::BTreeSet;

use super::super::supervisor::{Ending, trying};
use super::super::tools::{REMEMBERS, TOO_MANY_CALLS};
use super::compare::{Child, Suspect, objection};
use super::run::{MOST_KEPT, Run, TooLarge};
use super::{Answer, Call, Mistake, Move, Recursion};

/// The levels of a tree that hold a call and its own recursive calls.
const OWN_CALLS: usize = 2;

/// What is wrong with a search.
pub struct Diagnosis {
    /// What was seen at the call at fault.
    pub mistake: Mistake,
    /// How the step ends, if that is not as a plain wrong answer.
    pub ending: Option<Ending>,
    /// The call at which the mistake shows, by the number of calls that began before it.
    pub rank: u64,
    /// The moves that this call leaves, if the mistake shows as it returns and not as it begins.
    pub left: Option<Vec<Move>>,
}

impl Diagnosis {
    /// Its words, unless all that is known is that the search crashes or takes long.
    pub fn words(&self) -> Option<String> {
        match &self.ending {
            Some(Ending::Wrong(words)) => Some(words.clone()),
            _ => (!self.mistake.seen.is_empty()).then(|| self.mistake.words()),
        }
    }
}

/// What is wrong with this `call` of `function`, if anything. The input under trial is then the
/// call at fault, as `describe` shows it.
pub fn diagnose(
    function: &dyn Recursion,
    call: &Call,
    describe: &dyn Fn(&Call) -> String,
) -> Result<Option<Diagnosis>, TooLarge> {
    let first = Run::of(function, call, 0, function.budget());
    if let Err(Ending::OverBudget(budget, _)) = first.result {
        return Ok(Some(waste(function, call, budget)));
    }
    let Some(mut suspect) = Suspect::new(function, call.clone(), &first)? else { return Ok(None) };
    let descent = Descent { function, describe };
    let run = descent.run(call);
    if run.result != first.result {
        let seen = "A second run on the same input ends otherwise than the first.";
        let mistake = Mistake::new(seen, REMEMBERS);
        return Ok(Some(Diagnosis { mistake, ending: None, rank: 0, left: suspect.left() }));
    }
    suspect.trace = run.trace;
    descent.down_from(suspect, 0, true).map(Some)
}

struct Descent<'a> {
    function: &'a dyn Recursion,
    describe: &'a dyn Fn(&Call) -> String,
}

impl<'a> Descent<'a> {
    fn run(&self, call: &Call) -> Run {
        trying((self.describe)(call));
        Run::of(self.function, call, OWN_CALLS, self.function.budget())
    }

    /// The `call` of this `run` as a suspect, if it is wrong.
    fn suspect(&self, call: &Call, run: &mut Run) -> Result<Option<Suspect<'a>>, TooLarge> {
        let mut suspect = Suspect::new(self.function, call.clone(), run)?;
        suspect.iter_mut().for_each(|suspect| suspect.trace = std::mem::take(&mut run.trace));
        Ok(suspect)
    }

    /// If `suspect` `is_made` by the student's search, it has this `rank` there. If not, it follows
    /// from the call that has.
    fn down_from(&self, suspect: Suspect, rank: u64, is_made: bool) -> Result<Diagnosis, TooLarge> {
        let (function, call, trace) = (self.function, &suspect.call, &suspect.trace);
        let mut children = trace.is_whole().then(Vec::<Child>::new);
        for entry in trace.entries.iter().skip(1) {
            let (Some(right), Some(child)) = (&mut children, &entry.call) else { break };
            let (mut run, below) = (self.run(child), rank + if is_made { entry.rank } else { 0 });
            let is_as_heard = run.trace.entries.first().is_some_and(|it| it.calls == entry.calls);
            match objection(function, call, right.last().map(|before| &before.call), child) {
                // A search may check a move on entry, in the call that gets it.
                Some((_, false)) if is_as_heard && run.is_empty() => {}
                Some((mistake, _)) => {
                    let mistake = suspect.with_bad_call(child, mistake);
                    return Ok(Diagnosis {
                        rank: below,
                        left: None,
                        ..self.blame(&suspect, mistake)
                    });
                }
                None if !is_as_heard => {
                    children = None;
                    break;
                }
                None => {
                    if let Some(wrong) = self.suspect(child, &mut run)? {
                        return self.down_from(wrong, below, is_made);
                    }
                }
            }
            let Ok((answer, _)) = run.result else { break };
            let is_last = answer == Answer::One(true);
            let is_on_a_copy = entry.address != trace.entries[0].address;
            right.push(Child { call: child.clone(), answer, is_on_a_copy });
            if is_last {
                break;
            }
        }
        if children.as_ref().is_none_or(Vec::is_empty) && suspect.misuse().is_none() {
            for child in suspect.next() {
                if let Some(wrong) = self.suspect(&child, &mut self.run(&child))? {
                    let left = suspect.left();
                    return Ok(Diagnosis { left, ..self.down_from(wrong, rank, false)? });
                }
            }
        }
        let mistake = suspect.mistake(children.as_deref())?;
        Ok(Diagnosis { rank, ..self.blame(&suspect, mistake) })
    }

    /// Runs the call at fault once more, so that the prints shown are its own.
    fn blame(&self, suspect: &Suspect, mistake: Mistake) -> Diagnosis {
        let ending = suspect.crash();
        let input = (self.describe)(&suspect.call);
        trying(if ending.is_some() { format!("{input}\n{}", mistake.words()) } else { input });
        Run::of(self.function, &suspect.call, 0, self.function.budget());
        Diagnosis { mistake, ending, rank: 0, left: suspect.left() }
    }
}

/// Why `call` takes more than its `budget`, if its first calls tell: one goes on from a bad move,
/// or is made twice. To run each again would take too long.
fn waste(function: &dyn Recursion, call: &Call, budget: u64) -> Diagnosis {
    let trace = Run::of(function, call, usize::MAX, budget.min(MOST_KEPT as u64)).trace;
    let (mut path, mut met) = (Vec::new(), BTreeSet::new());
    let found = trace.entries.iter().filter(|_| trace.is_whole()).find_map(|entry| {
        let made = entry.call.as_ref()?;
        path.truncate(entry.depth);
        let caller = path.last().copied().filter(|_| entry.calls != Some(1));
        path.push(made);
        let again = "the same call is made more than once";
        let repeated = (!met.insert(made)).then(|| Mistake::new("", again));
        let mut mistake =
            caller.and_then(|caller| function.objection(caller, made)).or(repeated)?;
        let made = function.show(made, call);
        mistake.seen = format!("One of them is {made}.\n{}", mistake.seen);
        Some((mistake, entry.rank))
    });
    let (mistake, rank) = found.unwrap_or((Mistake::new("", TOO_MANY_CALLS), 0));
    let ending = Some(Ending::OverBudget(budget, mistake.words()));
    Diagnosis { mistake, ending, rank, left: None }
}
