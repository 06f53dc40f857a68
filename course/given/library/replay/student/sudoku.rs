//! A student's `resout`, seen through the grids that `aux` and `valide` are called on.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::follower::{Follower, Quest};
use super::judge::Rules;
use super::report::{Change, Move, Report};
use super::request::{Request, refuse, settle};
use super::session::{self, blank_met};
use super::typed;
use super::words::{self, Mistake};
use crate::puzzle::Puzzle;
use crate::replay::boards::{self, PER_CELL};
use crate::tp::sonde::{self, Auditeur, Signal};
use crate::tp::{self, Grille, PROBLEME1};

/// The calls that the judge may spend on finding a solution of its own.
const MOST_OWN_CALLS: u32 = 20_000;

/// The grid of the command line, `[GRID | FILE] [--html OUT]`, or of standard input, or else
/// `PROBLEME1`.
/// With `--html`, this writes the replay of `resout` on it and ends the program.
pub fn grille() -> Grille {
    let request = Request::read("GRID | FILE");
    let grille = match typed::digits(request.operand.as_deref()) {
        Ok(Some(digits)) => std::array::from_fn(|i| std::array::from_fn(|j| digits[9 * i + j])),
        Ok(None) => PROBLEME1,
        Err(cause) => refuse(cause),
    };
    settle(grille.as_flattened().iter().map(u8::to_string).collect());
    if let Some(page) = &request.page {
        session::replay(page, || follower(&grille), || search(grille));
    }
    grille
}

fn move_at(cell: usize, digit: u8) -> Move {
    PER_CELL * cell + usize::from(digit)
}

/// Sends the probe's signals, each with what has changed in the grid that it saw last.
struct Reporter(Grille);

impl Reporter {
    fn change(&mut self, grille: &Grille) -> Change {
        let mut change = Change::default();
        for i in (0..9).filter(|&i| self.0[i] != grille[i]) {
            for j in (0..9).filter(|&j| self.0[i][j] != grille[i][j]) {
                let filled = |digit: u8| (digit != 0).then(|| move_at(9 * i + j, digit));
                change.taken.extend(filled(self.0[i][j]));
                change.put.extend(filled(grille[i][j]));
            }
        }
        self.0 = *grille;
        change
    }
}

impl Auditeur for Reporter {
    fn entend(&mut self, signal: Signal<'_>) -> ControlFlow<()> {
        match signal {
            Signal::Aux(g, ..) => Report::Enter(self.change(g)).send(),
            Signal::Valide(g, i, j) if i < 9 && j < 9 => {
                Report::Test(move_at(9 * i + j, g[i][j]), self.change(g)).send();
            }
            Signal::Retour => Report::Return.send(),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}

fn search(mut grille: Grille) {
    // `aux` comes first in the course, and can be watched before `resout` is written.
    let start = match blank_met().is_some_and(|blank| blank.starts_with("resout")) {
        true => |grille: &mut Grille| tp::aux(grille, 0, 0),
        false => tp::resout,
    };
    let reporter = Rc::new(RefCell::new(Reporter(grille)));
    let found = sonde::ecoute(reporter.clone(), || start(&mut grille));
    Report::Answer(found == Some(true), reporter.borrow_mut().change(&grille)).send();
}

fn follower(grille: &Grille) -> Follower {
    let digits = grille.as_flattened().iter().enumerate().filter(|(_, digit)| **digit != 0);
    let rules = SudokuRules(digits.map(|(cell, &digit)| move_at(cell, digit)).collect());
    let quest = Quest::First(rules.solution());
    let scene = boards::sudoku(&Puzzle::sudoku((*grille).into()), words::YOUR_SEARCH);
    Follower::new(session::judge(rules, scene.of_student()), quest)
        .with_places(|first, second| first / PER_CELL == second / PER_CELL)
}

/// It holds the givens.
struct SudokuRules(Vec<Move>);

impl SudokuRules {
    /// A solution, if one is quickly found.
    fn solution(&self) -> Option<Vec<Move>> {
        let mut open: Vec<Vec<Move>> =
            (0..81).map(|cell| (1..=9).map(|digit| move_at(cell, digit)).collect()).collect();
        for &given in &self.0 {
            open = self.after(&open, given);
        }
        self.complete(&open, &mut MOST_OWN_CALLS.clone())
    }

    /// The moves left for each cell, once `made` is made.
    fn after(&self, open: &[Vec<Move>], made: Move) -> Vec<Vec<Move>> {
        let fits = |other: &Move| *other == made || !self.clash(*other, made);
        open.iter().map(|moves| moves.iter().copied().filter(fits).collect()).collect()
    }

    fn complete(&self, open: &[Vec<Move>], calls_left: &mut u32) -> Option<Vec<Move>> {
        *calls_left = calls_left.checked_sub(1)?;
        let Some(tightest) = (0..open.len()).min_by_key(|&place| open[place].len()) else {
            return Some(Vec::new());
        };
        open[tightest].iter().find_map(|&made| {
            let mut rest = self.after(open, made);
            rest.swap_remove(tightest);
            let mut moves = self.complete(&rest, calls_left)?;
            moves.push(made);
            Some(moves)
        })
    }
}

impl Rules for SudokuRules {
    fn name(&self, made: Move) -> String {
        words::digit(made % PER_CELL, made / PER_CELL / 9, made / PER_CELL % 9)
    }

    fn clash(&self, first: Move, second: Move) -> bool {
        let (a, b) = (first / PER_CELL, second / PER_CELL);
        let same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        a == b
            || (first % PER_CELL == second % PER_CELL
                && (a / 9 == b / 9 || a % 9 == b % 9 || same_box))
    }

    fn is_complete(&self, moves: &[Move]) -> bool {
        moves.len() == 81
    }

    fn stray(&self, made: Move) -> Option<Mistake> {
        (made % PER_CELL > 9).then(|| Mistake::NotADigit(self.name(made)))
    }

    fn is_drawn(&self, _: Move) -> bool {
        true
    }

    fn givens(&self) -> &[Move] {
        &self.0
    }
}
