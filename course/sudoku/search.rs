//! `aux` and `resout`, as the steps and the replay know them.
//!
//! A state is every digit of the grid, the givens too. The move 12005 is a 5 in cell 12. A call of
//! `aux` has `[i, j]` for its other arguments, and one of `resout` has none.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::ptr;
use std::rc::Rc;

use super::runner::recursion::{
    Answer, Call, Ear, Fault, Heard, Mistake, Move, Question, Recursion, difference,
};
use super::tp;
use super::tp::sonde::{self, Auditeur, Signal};

type Rows = [[u8; 9]; 9];

const PER_CELL: Move = 1000;
/// Of the digits in which two grids differ, so many are shown.
const DIGITS_SHOWN: usize = 3;

/// The search, with the calls that it may make.
pub struct Filling(pub u64);

impl Filling {
    /// Many times the calls that any order of digits needs, on the steps' grids.
    pub const USUAL: Self = Self(100_000);
}

/// The call of `aux` from this `start`, or without one of `resout`.
pub fn call_on(g: &Rows, start: Option<(usize, usize)>) -> Call {
    Call { moves: moves_of(g), others: start.iter().map(|&(i, j)| vec![i, j]).collect() }
}

/// Where a call of `aux` starts.
pub fn start_of(call: &Call) -> Option<(usize, usize)> {
    call.others.first().map(|start| (start[0], start[1]))
}

fn moves_of(g: &Rows) -> Vec<Move> {
    let filled = g.as_flattened().iter().enumerate().filter(|(_, digit)| **digit != 0);
    filled.map(|(cell, &digit)| PER_CELL * cell + Move::from(digit)).collect()
}

pub fn grid_of(moves: &[Move]) -> Rows {
    let mut g = [[0; 9]; 9];
    moves.iter().for_each(|made| g.as_flattened_mut()[made / PER_CELL] = (made % PER_CELL) as u8);
    g
}

pub fn is_same_cell(one: Move, other: Move) -> bool {
    one / PER_CELL == other / PER_CELL
}

fn clash(one: Move, other: Move) -> bool {
    let (a, b) = (one / PER_CELL, other / PER_CELL);
    let same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
    one % PER_CELL == other % PER_CELL && a != b && (a / 9 == b / 9 || a % 9 == b % 9 || same_box)
}

/// The first two of `moves` that clash.
fn first_clash(moves: &[Move]) -> Option<[Move; 2]> {
    // For each digit, a bit for each row, column and box that holds it.
    let mut zones = [0_u32; 256];
    let second = *moves.iter().find(|&&made| {
        let (i, j, held) = (made / PER_CELL / 9, made / PER_CELL % 9, &mut zones[made % PER_CELL]);
        let own = 1 << i | 1 << (9 + j) | 1 << (18 + i / 3 * 3 + j / 3);
        std::mem::replace(held, *held | own) & own != 0
    })?;
    Some([*moves.iter().find(|&&first| clash(first, second))?, second])
}

/// The number of the first empty cell, in reading order; 81 if there is none.
fn first_hole(moves: &[Move]) -> usize {
    moves.iter().enumerate().take_while(|&(cell, made)| made / PER_CELL == cell).count()
}

struct Listener {
    ear: Ear,
    /// A call of `resout` and the address of its grid. It has no probe of its own, so it is told
    /// along with the first signal: a search that tells nothing must not seem to make no call.
    untold: Option<(Call, usize)>,
}

impl Auditeur for Listener {
    fn entend(&mut self, signal: Signal<'_>) -> ControlFlow<()> {
        let (ear, address) = (&self.ear, |g: &Rows| Some(ptr::from_ref(g).addr()));
        if let Some((call, address)) = self.untold.take() {
            ear(Heard::Call(Some(address), &|| Some(call.clone())));
        }
        match signal {
            Signal::Aux(g, i, j) => {
                ear(Heard::Call(address(g), &|| Some(call_on(g, Some((i, j))))))
            }
            Signal::Valide(g, i @ 0..9, j @ 0..9) => ear(Heard::Question(address(g), &|| {
                let made = PER_CELL * (9 * i + j) + Move::from(g[i][j]);
                Question { moves: moves_of(g), made, answer: None }
            })),
            Signal::Retour => ear(Heard::Return),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}

impl Recursion for Filling {
    fn run(&self, call: &Call, ear: Ear) -> (Answer, Vec<Move>) {
        let (mut g, start) = (grid_of(&call.moves), start_of(call));
        let untold = start.is_none().then(|| (call.clone(), ptr::from_ref(&g).addr()));
        let listener = Rc::new(RefCell::new(Listener { ear: ear.clone(), untold }));
        let found = sonde::ecoute(listener.clone(), || match start {
            Some((i, j)) => tp::aux(&mut g, i, j),
            None => tp::resout(&mut g),
        });
        if start.is_none() && listener.borrow().untold.is_none() {
            ear(Heard::Return);
        }
        (Answer::One(found == Some(true)), moves_of(&g))
    }

    fn is_goal(&self, call: &Call) -> bool {
        call.moves.len() == 81
    }

    fn next(&self, call: &Call) -> Vec<Call> {
        let cell = first_hole(&call.moves);
        let others: Vec<_> = call.others.iter().map(|_| vec![cell / 9, cell % 9]).collect();
        let mut is_free = [true; 256];
        for &given in &call.moves {
            is_free[given % PER_CELL] &= !clash(given, PER_CELL * cell + given % PER_CELL);
        }
        let (before, after) = call.moves.split_at(cell);
        let with = |digit: Move| [before, &[PER_CELL * cell + digit], after].concat();
        let digits = (1..=9).filter(|&digit| is_free[digit]);
        digits.map(|digit| Call { moves: with(digit), others: others.clone() }).collect()
    }

    fn objection(&self, caller: &Call, call: &Call) -> Option<Mistake> {
        if let Some(&made) = call.moves.iter().find(|&made| made % PER_CELL > 9) {
            let advice = "a cell holds a number over 9: the digits are `1..=9`";
            return Some(Mistake { seen: String::new(), advice, moves: vec![made] });
        } else if let Some(two) = first_clash(&call.moves) {
            let advice = match two.iter().all(|made| caller.moves.contains(made)) {
                true => "two givens clash: `resout` must refuse such a grid before any search",
                false => "it keeps a digit that clashes with another",
            };
            let [first, second] = two.map(|made| self.show_move(made));
            let seen = format!("There, {first} clashes with {second}.");
            return Some(Mistake { seen, advice, moves: two.into() });
        }
        let (start, hole) = (start_of(call)?, first_hole(&call.moves));
        let (i, j) = (hole / 9, hole % 9);
        let advice = "a call of `aux` starts after a cell that is still empty";
        (hole < 81 && (i, j) < start)
            .then(|| Mistake::new(format!("There, g[{i}][{j}] is empty."), advice))
    }

    fn show(&self, call: &Call, caller: &Call) -> String {
        let name = start_of(call).map_or("resout(g)".into(), |(i, j)| format!("aux(g, {i}, {j})"));
        match call.moves == caller.moves {
            true => name,
            false => format!("{name} with {}", self.show_moves(&call.moves, caller)),
        }
    }

    fn show_moves(&self, moves: &[Move], call: &Call) -> String {
        let (mut changed, lost) = difference(&call.moves, moves);
        let is_emptied = |old: &&Move| !moves.iter().any(|&new| is_same_cell(new, **old));
        changed.extend(lost.iter().filter(is_emptied).map(|old| old - old % PER_CELL));
        let names = changed.iter().take(DIGITS_SHOWN).map(|&made| self.show_move(made));
        let more = (changed.len() > DIGITS_SHOWN).then(|| "...".into());
        match changed.len() {
            0 => "g as it was".into(),
            _ => Vec::from_iter(names.chain(more)).join(", "),
        }
    }

    fn show_move(&self, made: Move) -> String {
        format!("g[{}][{}] = {}", made / PER_CELL / 9, made / PER_CELL % 9, made % PER_CELL)
    }

    fn is_recursive(&self, call: &Call) -> bool {
        start_of(call).is_some()
    }

    fn misuse(&self, call: &Call, question: &Question) -> Option<Mistake> {
        let is_overwritten = |&old: &Move| is_same_cell(old, question.made) && old != question.made;
        let advice = match (question.made % PER_CELL, self.is_recursive(call)) {
            (0, true) => {
                "`valide` is asked about an empty cell: it judges the digit from 1 to 9 that is written there"
            }
            // To ask about an empty cell is not what lets a clash through.
            (0, false) if first_clash(&call.moves).is_some() => return None,
            (0, false) => {
                "`valide` is asked about an empty cell, and should be asked only about the givens"
            }
            _ if call.moves.iter().any(is_overwritten) => {
                "it tries a digit in a cell that was already full: write only in empty cells"
            }
            _ => return None,
        };
        Some(Mistake::new(
            format!("It asks `valide` about {}.", self.show_move(question.made)),
            advice,
        ))
    }

    fn reword(&self, fault: Fault, call: &Call) -> Option<&'static str> {
        Some(match (fault, self.is_recursive(call)) {
            (Fault::NotUndone, _) => {
                "a digit that it tried is still there: whether it was refused or led nowhere, its cell must go back to 0"
            }
            (Fault::Lost, _) => {
                "a digit that was there before the call is erased or changed, and must stay as it was"
            }
            (Fault::GoalMissed, _) => {
                "a full grid in which nothing clashes is solved already, so the call must return true"
            }
            (Fault::Incomplete, _) => "it returns true while a cell is still empty",
            (Fault::Missing, false) => "this grid has a solution, and no call of `aux` leads to it",
            (Fault::SuccessIgnored, false) => "`aux` returns true, and `resout` does not",
            (Fault::FailureIgnored, false) => "`aux` returns false, and `resout` returns true",
            _ => return None,
        })
    }

    fn budget(&self) -> u64 {
        self.0
    }
}
