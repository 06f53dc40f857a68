//! The program of chapter 0: each search on a size, or on the input of a failing step.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;

use given::runner::recursion::{Answer, Call, Recursion};
use given::runner::supervisor::{Ending, attempt, conclude};

use crate::probe::{self, Signal};
use crate::replay::example::{Example, Line};
use crate::replay::judges::attacks::number;
use crate::replay::judges::searches::Search;
use crate::replay::programs::{Lists, Problem, Run, run_example};
use crate::replay::student::follower::{Board, follow};
use crate::replay::student::tree::replay_calls;
use crate::replay::student::{State, pieces, session};

/// Of what a search adds to `found`, so many are printed.
const FOUND_SHOWN: usize = 8;
const LARGEST_BOARD: usize = 32;

/// The `main` of `src/bin/first.rs`.
pub fn first(examples: &[Example]) {
    use Search::*;
    run_example(examples, |name| {
        let others = [Subsets, Permutations, CountQueens, FindQueens, BestLoad];
        others.into_iter().find(|search| search.name() == name).unwrap_or(Words)
    });
}

/// The same, as a copy made by release 1.1 calls it.
pub fn main_knowing(examples: &[Example], _: fn(&str) -> State) {
    first(examples);
}

impl Search {
    /// The call that these lists stand for, if they have the right shape.
    fn call_of(self, lists: &[Vec<usize>]) -> Option<Call> {
        let (first, second, moves) = match (self, lists) {
            (Self::BestLoad, [items, limit, load]) if limit.len() == 1 => {
                (items, limit.clone(), load)
            }
            (Self::BestLoad, _) => return None,
            (_, [first, moves]) if self == Self::Subsets || first.len() == 1 => {
                (first, vec![], moves)
            }
            _ => return None,
        };
        Some(Call { moves: moves.clone(), others: vec![first.clone(), second] })
    }

    /// The call of this `input`, or that of the example as a copy has it at first.
    fn call(self, input: Option<&Lists>) -> Call {
        let example = match self {
            Self::Subsets => vec![vec![3, 5, 6], vec![]],
            Self::BestLoad => vec![vec![3, 5, 6], vec![10], vec![]],
            Self::Words | Self::Permutations => self.of_size(3),
            Self::CountQueens | Self::FindQueens => self.of_size(4),
        };
        self.call_of(input.unwrap_or(&example)).unwrap_or_default()
    }

    /// The first call that `run` makes, if the probe hears it whole. The student may have changed
    /// the example.
    fn first_call(self, run: Run) -> Option<Call> {
        let (heard, usual) = (Rc::new(RefCell::new(None)), self.call(None));
        let kept = Rc::clone(&heard);
        let hear = move |signal: Signal<'_>| {
            if let Signal::Call(_, state, others) = signal {
                let others = Vec::from_iter(others.iter().map(|other| format!("{other:?}")));
                kept.replace(self.heard(&format!("{state:?}"), &others, &usual));
                conclude(Ending::BrokenOff);
            }
        };
        let _ = attempt(|| probe::overhear(hear, run));
        heard.take()
    }
}

impl Problem for Search {
    /// What is gathered must fit the memory.
    fn sizes(&self) -> RangeInclusive<usize> {
        0..=match self {
            Self::Words | Self::Subsets => 22,
            Self::Permutations => 10,
            Self::CountQueens | Self::FindQueens => LARGEST_BOARD,
            Self::BestLoad => 60,
        }
    }

    fn of_size(&self, size: usize) -> Lists {
        match self {
            Self::Subsets => vec![(1..=size).collect(), vec![]],
            Self::BestLoad => vec![(1..=size).collect(), vec![size * (size + 1) / 4], vec![]],
            _ => vec![vec![size], vec![]],
        }
    }

    fn accepts(&self, input: &Lists) -> bool {
        let is_small = input.iter().flatten().all(|&number| number <= 1_000_000);
        self.call_of(input).filter(|_| is_small).is_some_and(|call| {
            let size = if self.has_items() { call.others[0].len() } else { call.others[0][0] };
            self.sizes().contains(&size) && self.objection(&call, &call).is_none()
        })
    }

    fn solve(&self, input: &Lists) -> String {
        let call = self.call(Some(input));
        match self.make(&call) {
            (Answer::All(all), _) => {
                let first = all.iter().take(FOUND_SHOWN).map(|one| self.show_moves(one, &call));
                let first =
                    Vec::from_iter(first.chain((all.len() > FOUND_SHOWN).then(|| "...".into())));
                format!(r"found: [{}]", first.join(", "))
                    + "\n"
                    + &format!(r"solutions: {}", all.len())
            }
            (Answer::Count(count), _) => format!(r"solutions: {count}"),
            (Answer::One(true), queens) => format!(r"found: {queens:?}"),
            (Answer::One(false), _) => "no solution".into(),
            (Answer::Best(weight), _) => format!(r"weight: {weight}"),
        }
    }

    /// The probe hears no result, so the call is made again. It must take as many calls as it did.
    fn complete(&self, line: &mut Line, input: Option<&Lists>) {
        let Some((call, calls)) =
            self.heard(&line.state, &line.others, &self.call(input)).zip(line.calls)
        else {
            return;
        };
        let mut left = calls;
        let hear = move |_, _: &dyn std::fmt::Debug| {
            left = left.checked_sub(1).unwrap_or_else(|| conclude(Ending::BrokenOff))
        };
        let again = attempt(|| probe::listen(hear, || self.make(&call)));
        let Some(((answer, _), _)) = again.ok().filter(|(_, again)| *again == calls) else {
            return;
        };
        (line.result, line.is_solution) = match answer {
            Answer::All(all) => (
                Some(all.len().to_string()),
                all.contains(&call.moves) && (calls == 1 || !self.has_items()),
            ),
            Answer::Count(count) => (Some(count.to_string()), calls == 1 && count > 0),
            Answer::One(found) => (Some(found.to_string()), calls == 1 && found),
            Answer::Best(weight) => (Some(weight.to_string()), self.is_goal(&call)),
        };
    }

    fn replay(&self, page: &Path, name: &str, input: Option<&Lists>, run: Run) -> ! {
        let call = input
            .map_or_else(|| self.first_call(run), |_| None)
            .unwrap_or_else(|| self.call(input));
        let side = call.others[0].first().copied().unwrap_or(0);
        if !matches!(self, Self::CountQueens | Self::FindQueens)
            || !(1..=LARGEST_BOARD).contains(&side)
        {
            replay_calls(page, name, Some((self, &call)), || _ = self.make(&call));
        }
        session::replay(
            page,
            || pieces::scene("queens", side),
            || {
                let squares = move |queens: &[usize]| {
                    queens.iter().zip(0..).map(|(&x, y)| number((side, side), (x, y))).collect()
                };
                follow(
                    Rc::new(*self),
                    &call,
                    Board { numbers: Some(Box::new(squares)), ..pieces::board(side) },
                );
            },
        )
    }
}
