//! The two searches that the others are measured against, for any size and any variant.
//!
//! Both fill the empty cells in reading order, with the digits upwards. [`brute`] looks at the
//! rules once the grid is full. [`backtrack`] looks at them after each digit: it is the TP's
//! search, call for call, carried on past its first solution.
//!
//! ```
//! use backtracking::engines::baseline::backtrack;
//! use backtracking::puzzle::Puzzle;
//! use backtracking::search::{Counter, OnSolution, STOP};
//! use backtracking::tp::PROBLEME1;
//!
//! let mut counter = Counter::default();
//! let first_only = OnSolution(|_: &_| STOP);
//! let _ = backtrack(&Puzzle::sudoku(PROBLEME1.into()), &mut (&mut counter, first_only))?;
//! assert_eq!(counter.calls, 118);
//! # Ok::<(), backtracking::support::error::Error>(())
//! ```

use std::fmt;

use crate::puzzle::{Cell, Digit, Grid, Placement, Puzzle, Rule};
use crate::search::{Flow, GO_ON, Observer};
use crate::support::error::{Error, Result};

/// A bit a digit: bit 0 stands for 1.
type Digits = u64;

/// What brute force has to try. It shows as a sentence.
#[derive(Clone, Copy)]
pub struct Effort {
    symbols: usize,
    empty_cells: usize,
}

impl Effort {
    /// A round figure for one core, rather than a measure: the same grid gets the same verdict.
    const FILLINGS_A_SECOND: f64 = 4e7;
    const DAY: f64 = 86_400.0;

    /// The effort that this puzzle asks.
    pub fn of(puzzle: &Puzzle) -> Self {
        let empty_cells = puzzle.givens().digits().iter().filter(|&&digit| digit == 0).count();
        Self { symbols: puzzle.side(), empty_cells }
    }

    /// Whether it is long enough to be announced, and short enough to be started.
    pub fn is_long(self) -> bool {
        (1.0..=Self::DAY).contains(&self.seconds())
    }

    fn seconds(self) -> f64 {
        10f64.powf(self.log_seconds())
    }

    /// The seconds themselves may be too many for an `f64`.
    fn log_seconds(self) -> f64 {
        self.empty_cells as f64 * (self.symbols as f64).log10() - Self::FILLINGS_A_SECOND.log10()
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const YEAR: f64 = 365.25 * Effort::DAY;
        let (symbols, cells, seconds) = (self.symbols, self.empty_cells, self.seconds());
        write!(f, "brute force has {symbols}^{cells} fillings to try, and would take about ")?;
        if seconds > 1e6 * YEAR {
            return write!(f, "10^{:.0} years", self.log_seconds() - YEAR.log10());
        }
        let units = [(YEAR, "years"), (Self::DAY, "days"), (3600.0, "hours"), (60.0, "minutes")];
        let fitting = units.into_iter().find(|&(length, _)| seconds >= 2.0 * length);
        let (length, unit) = fitting.unwrap_or((1.0, "seconds"));
        write!(f, "{:.0} {unit}", (seconds / length).ceil())
    }
}

/// Reports every solution, by trying every filling of the empty cells.
pub fn brute(puzzle: &Puzzle, observer: &mut impl Observer<Placement, Grid>) -> Result<Flow> {
    let effort = Effort::of(puzzle);
    if effort.seconds() > Effort::DAY {
        return Err(Error::new(format_args!("{effort}, which is over the limit of a day")));
    }
    let Some((mut state, holes)) = State::of(puzzle)? else { return Ok(GO_ON) };
    Ok(fill_blindly(&mut state, &holes, 0, observer))
}

fn fill_blindly(
    state: &mut State,
    holes: &[Hole],
    filled: usize,
    observer: &mut impl Observer<Placement, Grid>,
) -> Flow {
    observer.call()?;
    let Some(&Hole { cell, .. }) = holes.get(filled) else {
        if state.accepts_all(holes) {
            return observer.solution(&state.grid);
        }
        observer.dead_end(format_args!("the full grid breaks a rule"));
        return GO_ON;
    };
    for digit in 1..=state.grid.side() as Digit {
        observer.choose(Placement { cell, digit });
        state.grid[cell] = digit; // Choose,
        fill_blindly(state, holes, filled + 1, observer)?; // recurse with nothing tried,
        state.grid[cell] = 0; // and undo.
        observer.undo(Placement { cell, digit });
    }
    GO_ON
}

/// Reports every solution, by the TP's search.
pub fn backtrack(puzzle: &Puzzle, observer: &mut impl Observer<Placement, Grid>) -> Result<Flow> {
    let Some((mut state, holes)) = State::of(puzzle)? else { return Ok(GO_ON) };
    Ok(fill(&mut state, &holes, observer))
}

fn fill(state: &mut State, holes: &[Hole], observer: &mut impl Observer<Placement, Grid>) -> Flow {
    observer.call()?;
    let [hole, later @ ..] = holes else { return observer.solution(&state.grid) };
    let cell = hole.cell;
    // The TP's `valide`, for all the digits at once.
    let mut valid = state.valid_digits(hole);
    let mut untold = 1;
    while valid != 0 {
        let digit = valid.trailing_zeros() as Digit + 1;
        valid &= valid - 1;
        (untold..digit).for_each(|digit| observer.refuse(Placement { cell, digit }));
        untold = digit + 1;

        observer.choose(Placement { cell, digit });
        state.grid[cell] = digit;
        state.toggle(hole, digit); // Choose,
        fill(state, later, observer)?; // recurse,
        state.toggle(hole, digit); // and undo.
        observer.undo(Placement { cell, digit });
    }
    state.grid[cell] = 0;
    let side = state.grid.side() as Digit;
    (untold..side + 1).for_each(|digit| observer.refuse(Placement { cell, digit }));
    GO_ON
}

/// An empty cell, and what its digit must agree with.
struct Hole<'a> {
    cell: Cell,
    /// The numbers of its groups.
    groups: Vec<usize>,
    /// The sums and orders of which it is the last cell to be filled.
    rules: Vec<&'a Rule>,
}

/// A grid, and the digits that each of its groups holds.
struct State {
    grid: Grid,
    used: Vec<Digits>,
}

impl State {
    /// The state of the givens and its holes in reading order, unless the givens break a rule.
    fn of(puzzle: &Puzzle) -> Result<Option<(Self, Vec<Hole<'_>>)>> {
        let (grid, groups) = (puzzle.givens().clone(), puzzle.groups());
        if grid.side() > Digits::BITS as usize {
            return Err(Error::new(format!("this method has a limit of {} symbols", Digits::BITS)));
        }
        let empty = grid.cells().filter(|&cell| grid[cell] == 0);
        let mut holes: Vec<Hole> =
            empty.map(|cell| Hole { cell, groups: Vec::new(), rules: Vec::new() }).collect();
        let find = |holes: &[Hole], cell| holes.binary_search_by_key(&cell, |hole| hole.cell).ok();
        let mut used = vec![0; groups.len()];
        for (group, cells) in groups.iter().enumerate() {
            for &cell in cells {
                match find(&holes, cell) {
                    Some(hole) if holes[hole].groups.last() == Some(&group) => return Ok(None),
                    Some(hole) => holes[hole].groups.push(group),
                    None if used[group] & bit(grid[cell]) != 0 => return Ok(None),
                    None => used[group] |= bit(grid[cell]),
                }
            }
        }
        for rule in puzzle.rules().iter().filter(|rule| !matches!(rule, Rule::Distinct(_))) {
            match rule.cells().into_iter().filter_map(|cell| find(&holes, cell)).max() {
                Some(last) => holes[last].rules.push(rule),
                None if obeys(&grid, rule) => {}
                None => return Ok(None),
            }
        }
        Ok(Some((Self { grid, used }, holes)))
    }

    /// Adds a digit to the hole's groups, or takes it back.
    fn toggle(&mut self, hole: &Hole, digit: Digit) {
        hole.groups.iter().for_each(|&group| self.used[group] ^= bit(digit));
    }

    fn taken(&self, hole: &Hole) -> Digits {
        hole.groups.iter().fold(0, |taken, &group| taken | self.used[group])
    }

    /// The digits that may go in a hole, once the holes before it are filled.
    fn valid_digits(&mut self, hole: &Hole) -> Digits {
        let side = self.grid.side();
        let mut valid = !self.taken(hole) & (Digits::MAX >> (Digits::BITS as usize - side));
        for rule in &hole.rules {
            for digit in 1..=side as Digit {
                self.grid[hole.cell] = digit;
                valid &= if obeys(&self.grid, rule) { Digits::MAX } else { !bit(digit) };
            }
        }
        valid
    }

    /// Whether the digits written in these holes, and not yet in their groups, obey every rule.
    fn accepts_all(&mut self, holes: &[Hole]) -> bool {
        let [hole, later @ ..] = holes else { return true };
        let digit = self.grid[hole.cell];
        if self.taken(hole) & bit(digit) != 0 || !hole.rules.iter().all(|r| obeys(&self.grid, r)) {
            return false;
        }
        self.toggle(hole, digit);
        let accepted = self.accepts_all(later);
        self.toggle(hole, digit);
        accepted
    }
}

fn bit(digit: Digit) -> Digits {
    1 << (digit - 1)
}

/// Whether a sum or an order holds, its cells being filled.
fn obeys(grid: &Grid, rule: &Rule) -> bool {
    match rule {
        Rule::Order(left, relation, right) => relation.holds(grid[*left], grid[*right]),
        Rule::Sum(total, cells) => *total == cells.iter().map(|&c| u64::from(grid[c])).sum(),
        Rule::Distinct(_) => true,
    }
}
