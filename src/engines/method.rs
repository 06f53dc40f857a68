//! From a method and a puzzle to a search: the one place that knows every chapter's solver.

use std::ffi::OsString;

use super::pistes::reasons;
use super::sat::{grid, outside};
use super::tally::Trial;
use super::{baseline, sudoku};
use crate::puzzle::{Grid, Placement, Puzzle, Rule};
use crate::sat::sudoku::Presolve;
use crate::search::{Event, Flow, GO_ON, Observer};
use crate::support::error::{Error, Result};
use crate::{cover, pistes};

/// A way to solve a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The best of the others for each puzzle.
    Auto,
    /// Every filling of the empty cells.
    Brute,
    /// The TP's search.
    Backtrack,
    /// Dancing links.
    Dlx,
    /// A SAT solver.
    Sat,
    /// The technique des pistes.
    Pistes,
    /// The tuned solver.
    Fast,
}

impl Method {
    /// Each, and its name on the command line.
    pub const NAMED: [(&'static str, Self); 7] = [
        ("auto", Self::Auto),
        ("brute", Self::Brute),
        ("backtrack", Self::Backtrack),
        ("dlx", Self::Dlx),
        ("sat", Self::Sat),
        ("pistes", Self::Pistes),
        ("fast", Self::Fast),
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, method)| *method == self).map_or("", |(name, _)| name)
    }
}

/// A method and its settings.
#[derive(Clone, Debug)]
pub struct Solver {
    /// The method asked for.
    pub method: Method,
    /// Whether the SAT method first rules out what the givens settle.
    pub presolve: Presolve,
    /// The program that stands in for our SAT solver.
    pub outside: Option<OsString>,
    /// Whether someone follows the steps, so that `auto` should pick a method that tells them.
    pub watched: bool,
}

impl From<Method> for Solver {
    fn from(method: Method) -> Self {
        Self { method, presolve: Presolve::Yes, outside: None, watched: false }
    }
}

impl Solver {
    /// Whether plain 9×9 puzzles go to the tuned solver.
    pub fn is_fast(&self) -> bool {
        self.method == Method::Fast || (self.method == Method::Auto && !self.watched)
    }

    /// Whether one plain 9×9 puzzle can be counted with no observer.
    pub fn counts_in_lanes(&self) -> bool {
        self.is_fast() && !self.watched
    }

    /// The method that this puzzle gets: never `Auto`.
    pub fn method_for(&self, puzzle: &Puzzle) -> Method {
        let plain = puzzle.to_rows().is_some();
        let a_cover = || puzzle.rules().iter().all(|rule| matches!(rule, Rule::Distinct(_)));
        match self.method {
            Method::Auto if plain && self.watched => Method::Backtrack,
            Method::Auto if plain => Method::Fast,
            // Presolving would leave few steps to show.
            Method::Auto if self.watched && puzzle.side() <= 16 && a_cover() => Method::Dlx,
            // Its reasons are the puzzle's own sums and signs, where a SAT solver has clauses.
            Method::Auto if self.watched && backtracks_quickly(puzzle) => Method::Backtrack,
            Method::Auto => Method::Sat,
            method => method,
        }
    }

    /// [`search`](Self::search), with the steps left out unless someone follows them. The solvers
    /// are then compiled without them, which makes the TP's search several times quicker.
    pub fn search_as_watched(
        &self,
        puzzle: &Puzzle,
        observer: &mut dyn Observer<Placement, Grid>,
    ) -> Result<Flow> {
        match self.watched {
            true => {
                self.search(puzzle, &mut WholeGrids { grid: puzzle.givens().clone(), observer })
            }
            false => self.search(puzzle, &mut WithoutSteps(observer)),
        }
    }

    /// Reports every solution of `puzzle`, unless the method cannot take it.
    pub fn search(
        &self,
        puzzle: &Puzzle,
        observer: &mut impl Observer<Placement, Grid>,
    ) -> Result<Flow> {
        let method = self.method_for(puzzle);
        let refused = |cause: &dyn std::fmt::Display| {
            Error::new(format_args!("--method {}: {cause}; try --method auto", method.name()))
        };
        let rows = || puzzle.to_rows().ok_or_else(|| refused(&"it takes plain 9x9 Sudokus only"));
        match method {
            Method::Brute => baseline::brute(puzzle, observer).map_err(|why| refused(&why)),
            Method::Backtrack => baseline::backtrack(puzzle, observer).map_err(|why| refused(&why)),
            Method::Dlx => cover::sudoku::search(puzzle, observer).map_err(|why| refused(&why)),
            Method::Pistes => Ok(reasons::explore(pistes::Board::new(&rows()?), observer)),
            Method::Fast => Ok(sudoku::search(&rows()?, observer)),
            Method::Sat | Method::Auto => match &self.outside {
                Some(program) => outside::search(program, puzzle, self.presolve, observer),
                None => grid::search(puzzle, self.presolve, observer).map_err(Error::new),
            },
        }
    }
}

/// Whether the TP's search soon ends, or finds a second solution.
fn backtracks_quickly(puzzle: &Puzzle) -> bool {
    const MOST_CALLS: u64 = 200_000;
    let mut trial = Trial::new(MOST_CALLS, 2);
    puzzle.side() <= 9
        && baseline::backtrack(puzzle, &mut trial).is_ok()
        && trial.counter.calls <= MOST_CALLS
}

/// Passes every event on. The digits of a solution that a solver has not told come as deductions.
struct WholeGrids<'a> {
    grid: Grid,
    observer: &'a mut dyn Observer<Placement, Grid>,
}

impl Observer<Placement, Grid> for WholeGrids<'_> {
    fn see(&mut self, event: Event<'_, Placement, Grid>) -> Flow {
        match event {
            Event::Choose(made) | Event::Deduce(made) => self.grid[made.cell] = made.digit,
            Event::Undo(made) => self.grid[made.cell] = 0,
            Event::Solution(solution) if *solution != self.grid => {
                let untold: Vec<Placement> =
                    solution.placements().filter(|made| self.grid[made.cell] == 0).collect();
                untold.iter().for_each(|&made| self.observer.deduce(made));
                self.observer.solution(solution)?;
                untold.iter().rev().for_each(|&made| self.observer.undo(made));
                return GO_ON;
            }
            _ => {}
        }
        self.observer.see(event)
    }
}

/// Passes on the calls and the solutions only.
struct WithoutSteps<'a>(&'a mut dyn Observer<Placement, Grid>);

impl Observer<Placement, Grid> for WithoutSteps<'_> {
    #[inline(always)]
    fn see(&mut self, event: Event<'_, Placement, Grid>) -> Flow {
        match event {
            Event::Call => self.0.call(),
            Event::Solution(solution) => self.0.solution(solution),
            _ => GO_ON,
        }
    }
}
