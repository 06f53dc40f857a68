//! The comparisons that tell why one call is wrong.

use super::super::supervisor::Ending;
use super::run::{DEEPEST, Run, TooLarge, Trace, difference, solutions};
use super::symptom::{Symptom, surplus, symptom, worth};
use super::{Answer, Call, Fault, Mistake, Move, Recursion};

/// Of a call's recursive calls, so many are shown.
const CALLS_SHOWN: usize = 4;
const QUESTIONS_SHOWN: usize = 12;

/// A call that is wrong.
pub struct Suspect<'a> {
    function: &'a dyn Recursion,
    pub call: Call,
    pub trace: Trace,
    result: Option<(Answer, Vec<Move>)>,
    symptom: Symptom,
    /// The symptom, as a sentence.
    headline: String,
}

/// A recursive call of a suspect, which is right.
pub struct Child {
    pub call: Call,
    pub answer: Answer,
    pub is_on_a_copy: bool,
}

impl Child {
    /// Whether it finds, in a copy, a solution that is not among those that `came`.
    fn is_wasted(&self, came: &[Vec<Move>]) -> bool {
        self.is_on_a_copy && self.is_dropped(came)
    }

    /// Whether it gives a solution that is not among those that `came`.
    fn is_dropped(&self, came: &[Vec<Move>]) -> bool {
        matches!(&self.answer, Answer::All(own) if surplus(own, came).is_some())
    }
}

/// The words for a `fault` of `call`, whose `answer` tells what it is asked for.
fn advice(
    function: &dyn Recursion,
    fault: Fault,
    call: &Call,
    answer: Option<&Answer>,
) -> &'static str {
    function.reword(fault, call).unwrap_or(match (fault, answer) {
        (Fault::NotUndone, _) => {
            "a move must be undone before the next one, and before the call returns"
        }
        (Fault::Lost, _) => "a call must keep the moves that came with it, and undo only its own",
        (Fault::GoalMissed, Some(Answer::Count(_))) => {
            "this is a complete solution, so the call must return 1"
        }
        (Fault::GoalMissed, Some(Answer::One(_))) => {
            "this is a complete solution, so the call must return true, and change nothing"
        }
        (Fault::GoalMissed, Some(Answer::Best(_))) => {
            "this is a complete solution, so the call must return what it is worth"
        }
        (Fault::GoalMissed, _) => {
            "this is a complete solution, so the call must give it once, and nothing else"
        }
        (Fault::Incomplete, _) => "it takes for a solution a state that is not complete",
        (Fault::Missing, _) => "a move that leads to a solution gets no recursive call",
        (Fault::SuccessIgnored, _) => {
            "when a recursive call returns true, its caller must return true at once"
        }
        (Fault::FailureIgnored, _) => "it returns true, although no recursive call did",
    })
}

/// What is wrong with `caller` making `call`, after the call `before`; and whether that is a
/// mistake even if `call` finds nothing.
pub fn objection(
    function: &dyn Recursion,
    caller: &Call,
    before: Option<&Call>,
    call: &Call,
) -> Option<(Mistake, bool)> {
    let (new, lost) = difference(&caller.moves, &call.moves);
    let old = before.map(|before| difference(&caller.moves, &before.moves).0).unwrap_or_default();
    let mistake = if call == caller {
        Mistake::new(
            "",
            "it calls itself with the very same arguments, which brings it no nearer to the end",
        )
    } else if let Some(&made) = lost.first() {
        let seen =
            format!("It was given the move {}, and does not pass it on.", function.show_move(made));
        Mistake { seen, advice: advice(function, Fault::Lost, caller, None), moves: lost }
    } else if !old.is_empty() && new.len() > old.len() && difference(&old, &new).1.is_empty() {
        let made = function.show_move(old[0]);
        let seen = format!("That still holds {made}, the move that was made for the call before.");
        Mistake { seen, advice: advice(function, Fault::NotUndone, caller, None), moves: old }
    } else {
        return Some((function.objection(caller, call)?, false));
    };
    Some((mistake, true))
}

impl<'a> Suspect<'a> {
    /// `call`, if this `run` of it is wrong.
    pub fn new(
        function: &'a dyn Recursion,
        call: Call,
        run: &Run,
    ) -> Result<Option<Self>, TooLarge> {
        let name = function.show(&call, &call);
        let found = match &run.result {
            Err(Ending::StackOverflow) => Some((
                Symptom::Halt(Ending::StackOverflow),
                format!("{name} does not return: its calls go {DEEPEST} deep."),
            )),
            Err(ending) => Some((Symptom::Halt(ending.clone()), String::new())),
            Ok((answer, left)) => symptom(function, &call, &name, answer, left)?,
        };
        let (trace, result) = (Trace::default(), run.result.clone().ok());
        Ok(found.map(|(symptom, headline)| Self {
            function,
            call,
            trace,
            result,
            symptom,
            headline,
        }))
    }

    /// The moves that it leaves, if it returns.
    pub fn left(&self) -> Option<Vec<Move>> {
        self.result.as_ref().map(|(_, left)| left.clone())
    }

    /// How it ends, if that says more than a comparison could.
    pub fn crash(&self) -> Option<Ending> {
        let Symptom::Halt(ending) = &self.symptom else { return None };
        Some(ending.clone()).filter(|ending| *ending != Ending::StackOverflow)
    }

    fn is_goal(&self) -> bool {
        self.is_legal() && self.function.is_goal(&self.call)
    }

    fn is_legal(&self) -> bool {
        self.function.objection(&self.call, &self.call).is_none()
    }

    /// The recursive calls that it should make.
    pub fn next(&self) -> Vec<Call> {
        if self.is_legal() && !self.is_goal() { self.function.next(&self.call) } else { Vec::new() }
    }

    fn fault(&self, fault: Fault) -> Mistake {
        let answer = self.result.as_ref().map(|(answer, _)| answer);
        Mistake::new("", advice(self.function, fault, &self.call, answer))
    }

    /// What is wrong with one of its questions to the rule.
    pub fn misuse(&self) -> Option<Mistake> {
        self.trace.questions.iter().find_map(|asked| self.function.misuse(&self.call, asked))
    }

    /// `mistake`, under the headline and these `lines`.
    fn told(&self, lines: String, mistake: Mistake) -> Mistake {
        let parts = [&self.headline, &lines, &mistake.seen].map(|part| part.trim_matches('\n'));
        let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        Mistake { seen: parts.join("\n"), ..mistake }
    }

    /// The mistake of making a `bad` recursive call, to which there is this `objection`.
    pub fn with_bad_call(&self, bad: &Call, mut objection: Mistake) -> Mistake {
        if self.is_goal() && bad.moves.len() > self.call.moves.len() {
            objection.advice =
                "a call that already has a complete solution must make no further move";
        }
        if let [made] = difference(&self.call.moves, &bad.moves).0[..] {
            objection.seen += &self.unasked(made).unwrap_or_default();
        }
        let lines = format!("It calls {}.", self.function.show(bad, &self.call));
        self.told(lines, self.misuse().unwrap_or(objection))
    }

    /// Its mistake, given that these `children` are right. They are `None` if they were not heard.
    pub fn mistake(&self, children: Option<&[Child]>) -> Result<Mistake, TooLarge> {
        let Some((answer, left)) = &self.result else {
            let advice = match self.crash() {
                None => "the recursion goes far deeper than this input needs",
                Some(_) if self.is_goal() => {
                    "This call already has a complete solution: no move is left to make."
                }
                Some(_) => "",
            };
            return Ok(self.told(String::new(), Mistake::new("", advice)));
        };
        let lines = match children {
            Some(children) => self.listing(children),
            None if self.next().is_empty() || self.misuse().is_some() => String::new(),
            None => "It is right on each call that should follow from this one.".into(),
        };
        let (gained, lost) = difference(&self.call.moves, left);
        let success =
            children.and_then(<[_]>::last).filter(|last| last.answer == Answer::One(true));
        let mistake = match (&self.symptom, success, children) {
            _ if !lost.is_empty() => Mistake { moves: lost, ..self.fault(Fault::Lost) },
            (Symptom::State, ..) if gained.is_empty() => Mistake::new("", REORDERED),
            (Symptom::State, ..) => Mistake { moves: gained, ..self.fault(Fault::NotUndone) },
            (_, Some(_), _) if *answer == Answer::One(false) => self.fault(Fault::SuccessIgnored),
            (_, Some(last), _) if last.is_on_a_copy => Mistake::new("", ON_A_COPY),
            (_, Some(_), _) => Mistake::new(
                "",
                "its recursive call left a solution, which is gone: nothing must change after a success",
            ),
            _ if self.is_goal() => self.misuse().unwrap_or(self.fault(Fault::GoalMissed)),
            (Symptom::Stray(moves), ..) => {
                let mut mistake = self.why_stray(answer, moves, children);
                let drops =
                    |came| children.unwrap_or_default().iter().any(|it| it.is_dropped(came));
                if matches!(answer, Answer::All(came) if drops(came)) {
                    mistake.seen += "\nIts own result lacks something that a recursive call gave.";
                }
                mistake
            }
            (.., Some(children)) => self.why_wrong(answer, children)?,
            (.., None) => Mistake::new("", WRONG_RESULT),
        };
        Ok(self.told(lines, mistake))
    }

    fn listing(&self, children: &[Child]) -> String {
        let line = |Child { call, answer, .. }: &Child| {
            let call = self.function.show(call, &self.call);
            match answer {
                Answer::All(all) => match all.len() {
                    0 => format!("{call} gave no solution"),
                    1 => format!("{call} gave its one solution"),
                    count => format!("{call} gave its {count} solutions"),
                },
                Answer::Count(result) | Answer::Best(result) => format!("{call} returned {result}"),
                Answer::One(result) => format!("{call} returned {result}"),
            }
        };
        let shown = children.iter().take(CALLS_SHOWN).map(|child| format!("\n  {}", line(child)));
        let more = if children.len() > CALLS_SHOWN { "\n  ..." } else { "" };
        let (count, list) = (children.len(), shown.collect::<String>() + more);
        match children {
            _ if !self.function.is_recursive(&self.call) => list.replacen('\n', "", 1),
            [] => "It made no recursive call.".into(),
            [one] => {
                format!("It made one recursive call, which gave the right result: {}.", line(one))
            }
            _ => format!("It made {count} recursive calls, which gave the right results:{list}"),
        }
    }

    /// Why it gives these `moves`, which are no solution of it.
    fn why_stray(&self, answer: &Answer, moves: &[Move], children: Option<&[Child]>) -> Mistake {
        let alone = Call { moves: moves.into(), others: Vec::new() };
        let has_children = children.is_some_and(|children| !children.is_empty());
        let is_one = matches!(answer, Answer::One(_));
        match self.function.objection(&self.call, &alone) {
            _ if is_one && has_children => self.fault(Fault::FailureIgnored),
            Some(objection) => objection,
            None if is_one || difference(&self.call.moves, moves) == Default::default() => {
                let unasked =
                    |next: &Call| self.unasked(*difference(moves, &next.moves).0.first()?);
                let seen = self.next().iter().find_map(unasked).unwrap_or_default();
                self.misuse().unwrap_or(Mistake { seen, ..self.fault(Fault::Incomplete) })
            }
            None => Mistake::new("", "it gives something that is not a solution"),
        }
    }

    /// Compares its solutions with those below its `children`.
    fn why_wrong(&self, answer: &Answer, children: &[Child]) -> Result<Mistake, TooLarge> {
        let (mut all, mut below) = (solutions(self.function, &self.call, answer)?, Vec::new());
        for child in children {
            below.extend(solutions(self.function, &child.call, answer)?);
        }
        below.sort();
        let greatest = |solutions: &[Vec<Move>]| solutions.iter().map(|one| worth(one)).max();
        let best = greatest(&all);
        let (missed, is_covered) = match answer {
            // Only the best load counts, and only if the results were put together rightly.
            &Answer::Best(came) => {
                all.retain(|one| Some(worth(one)) == best);
                let is_short = greatest(&below) < best;
                (all.first().filter(|_| is_short && greatest(&below) == Some(came)), !is_short)
            }
            // A call may give a solution by itself.
            Answer::All(came) => {
                let is_lost = |one| [came, &below].iter().all(|it| it.binary_search(one).is_err());
                (all.iter().find(|&one| is_lost(one)), below == all)
            }
            _ => (surplus(&all, &below), true),
        };
        let is_a_number = matches!(answer, Answer::Count(1..) | Answer::Best(_));
        Ok(match (missed, surplus(&below, &all), answer) {
            _ if children.is_empty() && is_a_number && !self.next().is_empty() => Mistake::new(
                "",
                "it answers with no recursive call, although a choice is still to be made",
            ),
            (_, Some(twice), Answer::All(_) | Answer::Count(_)) => {
                let twice = self.function.show_moves(twice, &self.call);
                let advice = "two recursive calls lead to the same solution, which only one of them should reach";
                Mistake::new(format!("More than one of them leads to {twice}."), advice)
            }
            (Some(missed), ..) => {
                self.misuse().map_or_else(|| self.why_missed(answer, missed, children), Ok)?
            }
            _ if children.is_empty() && is_covered => {
                Mistake::new("", "no move can be made here, so this call has no solution")
            }
            (.., Answer::All(came)) if children.iter().any(|child| child.is_wasted(came)) => {
                Mistake::new("", ON_A_COPY)
            }
            (.., Answer::All(came))
                if is_covered && surplus(&below, came).is_none() && came.len() > below.len() =>
            {
                Mistake::new(
                    "That makes all its solutions already, and this call adds to them.",
                    EACH_ONCE,
                )
            }
            _ => why_misused(answer, if is_covered { children } else { &[] }),
        })
    }

    /// The call that would have led to the `missed` solution, and what the rule was asked instead.
    fn why_missed(
        &self,
        answer: &Answer,
        missed: &Vec<Move>,
        children: &[Child],
    ) -> Result<Mistake, TooLarge> {
        let (function, mut mistake) = (self.function, self.fault(Fault::Missing));
        for wanted in self.next().into_iter().filter(|_| function.is_recursive(&self.call)) {
            if solutions(function, &wanted, answer)?.contains(missed) {
                let name = function.show(&wanted, &self.call);
                mistake.seen = format!("It never calls {name}, which leads to a solution.");
                mistake.moves = difference(&self.call.moves, &wanted.moves).0;
                break;
            }
        }
        match mistake.moves.first().map(|&made| (made, self.unasked(made))) {
            Some((_, Some(asked))) => {
                mistake.seen += &asked;
                mistake.advice =
                    "a move leads to a solution, and this call never asks the rule about it";
            }
            Some((made, None)) if !self.trace.questions.is_empty() => {
                let name = function.show_move(made);
                mistake.seen += &format!("\nIt does ask the rule about {name}, which is allowed.");
            }
            _ => {}
        }
        // An illegal call that finds nothing was let by, and may stand in the place of the right one.
        let illegal = |child| {
            Some((function.show(child, &self.call), function.objection(&self.call, child)?.advice))
        };
        if let Some((name, rule)) = children.iter().find_map(|child| illegal(&child.call)) {
            mistake.seen += &format!("\nThe call {name} is not legal: {rule}.");
        }
        Ok(mistake)
    }

    /// What it asks the rule about, if it asks about other moves and never about the one `made`.
    fn unasked(&self, made: Move) -> Option<String> {
        let mut asked: Vec<Move> = self.trace.questions.iter().map(|it| it.made).collect();
        asked.dedup();
        if asked.is_empty() || asked.contains(&made) {
            return None;
        }
        let names = asked.iter().take(QUESTIONS_SHOWN).map(|&other| self.function.show_move(other));
        let more = (asked.len() > QUESTIONS_SHOWN).then(|| "...".into());
        let (name, names) =
            (self.function.show_move(made), Vec::from_iter(names.chain(more)).join(", "));
        Some(format!("\nIt asks the rule about {names}, and never about {name}."))
    }
}

/// For a call whose `children` lead to all that it needs. There are none if that is not so.
fn why_misused(answer: &Answer, children: &[Child]) -> Mistake {
    let seen = match children {
        [] => "",
        [_] => "So the mistake is in what this call does with that result.",
        _ => "So the mistake is in what this call does with those results.",
    };
    let rule = match answer {
        Answer::All(_) => EACH_ONCE,
        Answer::Count(_) => "a call must return the sum of what its recursive calls return",
        Answer::Best(_) => {
            "a call must return the best of all the ways to go on: no more, and no less"
        }
        Answer::One(_) => WRONG_RESULT,
    };
    Mistake::new(seen, rule)
}

const EACH_ONCE: &str =
    "a call must give each of its solutions once, whichever recursive call finds it";
const ON_A_COPY: &str = "a solution was met, but in a copy: it never reaches this call's own data";
const REORDERED: &str = "a call must leave the moves that came with it in their order";
const WRONG_RESULT: &str = "its result is wrong on this input";
