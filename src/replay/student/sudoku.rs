//! Judging a student's `resout` from the grids that `aux` and `valide` are called on.
//!
//! Only rules are judged, never the order: any cell and any digit may come first.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use super::{Judge, Request, refuse, report};
use crate::puzzle::{Cell, Digit, Placement, Puzzle};
use crate::replay::{self, Replay};
use crate::search::{Event, Observer};
use crate::tp::sonde::{self, Auditeur, Signal};
use crate::tp::{self, Grille, PROBLEME1};

/// The 81 digits of a grid.
type Digits = Vec<usize>;

/// The grid of the command line, `[GRID] [--html OUT]`, or else `PROBLEME1`.
/// With `--html`, this writes the replay of `resout` on it and ends the program.
pub fn grille() -> Grille {
    let request = Request::read("GRID");
    let grille = request.operand.as_deref().map_or(PROBLEME1, read_grille);
    request.replay(|| SudokuJudge::new(grille), || search(grille));
    grille
}

fn read_grille(text: &str) -> Grille {
    let digit = |symbol: char| symbol.to_digit(10).or((symbol == '.').then_some(0));
    match text.chars().map(digit).collect::<Option<Vec<u32>>>() {
        Some(digits) if digits.len() == 81 => {
            std::array::from_fn(|i| std::array::from_fn(|j| digits[9 * i + j] as u8))
        }
        _ => refuse(format_args!(
            "{text:?} is no grid: give 81 digits, with 0 or . for an empty cell"
        )),
    }
}

fn digits(grille: &Grille) -> impl Iterator<Item = usize> {
    grille.as_flattened().iter().map(|&digit| digit.into())
}

fn search(mut grille: Grille) {
    struct Reporter;
    impl Auditeur for Reporter {
        fn entend(&mut self, signal: Signal<'_>) -> ControlFlow<()> {
            match signal {
                Signal::Aux(g, ..) => report("call", digits(g)),
                Signal::Valide(g, i, j) => report("test", digits(g).chain([i, j])),
                Signal::Retour => report("return", []),
                Signal::ResoutPieces(_) => {}
            }
            ControlFlow::Continue(())
        }
    }
    let solved = sonde::ecoute(Rc::new(RefCell::new(Reporter)), || {
        panic::catch_unwind(AssertUnwindSafe(|| tp::resout(&mut grille))).unwrap_or_else(|cause| {
            // `aux` comes first in the course, and can be watched before `resout` is written.
            let message = cause
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(cause.downcast_ref::<&str>().copied());
            if !message.is_some_and(|message| message.starts_with("not yet implemented: resout")) {
                panic::resume_unwind(cause);
            }
            tp::aux(&mut grille, 0, 0)
        })
    });
    report("end", digits(&grille).chain([usize::from(solved == Some(true))]));
}

/// A call of `aux` that has not returned.
struct Frame {
    /// The grid that it was given, and the moves that its caller made to get there.
    entry: Digits,
    moves: Vec<Placement>,
    /// The cells that it asked `valide` about, and the moves that it recursed on.
    tested: Vec<usize>,
    followed: Vec<Placement>,
}

struct SudokuJudge {
    replay: Replay<Placement>,
    groups: Vec<Vec<Cell>>,
    /// The first stands for `resout`, and holds the givens.
    frames: Vec<Frame>,
    /// The latest grid seen, and the depth at which each of its digits was written.
    grid: Digits,
    depths: Vec<usize>,
    /// The latest move tested. It was refused, unless a call now follows it.
    on_trial: Option<Placement>,
    solution: Option<Digits>,
    /// The first time that a call gave up too soon: a mistake only if no solution comes.
    suspect: Option<usize>,
}

fn placement(index: usize, digit: usize) -> Placement {
    Placement { cell: Cell::new(index / 9, index % 9), digit: digit as Digit }
}

/// A cell as the student's code knows it, beside the page's name for it.
fn name(index: usize) -> String {
    format!("r{}c{} (g[{}][{}])", index / 9 + 1, index % 9 + 1, index / 9, index % 9)
}

impl SudokuJudge {
    fn new(grille: Grille) -> Self {
        let (puzzle, grid) = (Puzzle::sudoku(grille.into()), digits(&grille).collect::<Digits>());
        Self {
            replay: Replay::new(replay::sudoku(&puzzle, "your search"))
                .unwrap_or_else(|cause| refuse(cause)),
            groups: puzzle.groups(),
            frames: vec![Frame {
                entry: grid.clone(),
                moves: Vec::new(),
                tested: Vec::new(),
                followed: Vec::new(),
            }],
            grid,
            depths: vec![0; 81],
            on_trial: None,
            solution: None,
            suspect: None,
        }
    }

    fn tell(&mut self, event: Event<'_, Placement, ()>) {
        let _ = self.replay.see(event);
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the first frame never returns")
    }

    fn accuse(&mut self, words: &str, cells: &[usize]) {
        self.fault(words, &format!("{{\"board\":{:?},\"cells\":{cells:?}}}", self.grid));
    }

    /// Two cells of one group that hold one digit, of which one at least is `concerned`.
    fn clash(&self, grid: &[usize], concerned: impl Fn(usize) -> bool) -> Option<[usize; 2]> {
        self.groups.iter().find_map(|group| {
            let mut holder = [None; 256];
            let mut filled =
                group.iter().map(|cell| 9 * cell.row + cell.column).filter(|&k| grid[k] != 0);
            filled.find_map(|k| {
                Some([holder[grid[k]].replace(k)?, k])
                    .filter(|pair| pair.iter().any(|&k| concerned(k)))
            })
        })
    }

    fn is_solved(&self) -> bool {
        self.grid.iter().all(|digit| (1..=9).contains(digit))
            && self.clash(&self.grid, |_| true).is_none()
    }

    /// Takes in the grid as the current call has it, and gives the moves that this call made.
    fn look_at(&mut self, grid: &[usize], tested: Option<usize>) -> Vec<Placement> {
        let (depth, entry) = (self.frames.len(), self.frame().entry.clone());
        let before = std::mem::replace(&mut self.grid, grid.into());
        let mut moves = Vec::new();
        for k in (0..81).filter(|&k| grid[k] != entry[k]) {
            let digit = grid[k];
            if entry[k] != 0 {
                let whose = if self.frames[0].entry[k] != 0 {
                    "a given"
                } else {
                    "chosen by a call that has not returned"
                };
                self.accuse(
                    &format!("The {} at {} has changed, but it is {whose}.", entry[k], name(k)),
                    &[k],
                );
            } else if digit > 9 {
                self.accuse(
                    &format!("{digit} is written at {}: digits go from 1 to 9.", name(k)),
                    &[k],
                );
            } else if before[k] == digit && self.depths[k] > depth && tested != Some(k) {
                self.accuse(&format!("The {digit} at {} was not undone: the call that wrote it has given up, and left it there.", name(k)), &[k]);
            } else {
                self.depths[k] = depth;
                moves.push(placement(k, digit));
            }
        }
        moves
    }

    fn close_trial(&mut self, accepted: &[Placement]) {
        if let Some(refused) = self.on_trial.take().filter(|tried| !accepted.contains(tried)) {
            self.tell(Event::Refuse(refused));
        }
    }

    fn test(&mut self, grid: &[usize], cell: usize) {
        self.close_trial(&[]);
        let moves = self.look_at(grid, Some(cell));
        self.frame().tested.push(cell);
        self.on_trial = moves.iter().copied().find(|&made| made == placement(cell, grid[cell]));
    }

    fn accept(&mut self, moves: &[Placement]) {
        self.close_trial(moves);
        moves.iter().for_each(|&chosen| self.tell(Event::Choose(chosen)));
        self.frame().followed.extend(moves);
    }

    fn solve(&mut self) {
        self.solution = Some(self.grid.clone());
        self.tell(Event::Solution(&()));
    }

    fn call(&mut self, grid: &[usize]) {
        let moves = self.look_at(grid, None);
        self.accept(&moves);
        self.tell(Event::Call);
        let is_new = |k: usize| moves.contains(&placement(k, grid[k]));
        if let Some([a, b]) = self.clash(grid, is_new) {
            self.accuse(
                &format!(
                    "A clash is accepted: {} and {} both hold {}, and the search goes on.",
                    name(a),
                    name(b),
                    grid[a]
                ),
                &[a, b],
            );
        }
        self.frames.push(Frame {
            entry: grid.into(),
            moves,
            tested: Vec::new(),
            followed: Vec::new(),
        });
        if self.is_solved() {
            self.solve();
        }
    }

    fn leave(&mut self) {
        // Some styles do not recurse on the last digit.
        if self.on_trial.is_some() && self.is_solved() {
            let moves = self.look_at(&self.grid.clone(), None);
            self.accept(&moves);
            return self.solve();
        }
        self.close_trial(&[]);
        let Some(frame) = self.frames.split_off(1.max(self.frames.len() - 1)).pop() else { return };
        if self.suspect.is_none() && self.replay.keeps_all() {
            self.suspect = self.missed_digit(&frame).map(|(cell, digit)| {
                let words = format!("This call returns without going on from {digit} at {}, which clashes with nothing.", name(cell));
                self.replay.insist(&words, &format!("{{\"cells\":[{cell}]}}"))
            });
        }
        frame.moves.iter().rev().for_each(|&undone| self.tell(Event::Undo(undone)));
    }

    /// A digit that fits the one cell that a call worked on, and that it never recursed on.
    fn missed_digit(&self, frame: &Frame) -> Option<(usize, usize)> {
        let cell = *frame.tested.first().filter(|&&cell| {
            frame.entry[cell] == 0 && frame.tested.iter().all(|&other| other == cell)
        })?;
        let mut grid = frame.entry.clone();
        let missed = (1..=9).find(|&digit| {
            grid[cell] = digit;
            !frame.followed.contains(&placement(cell, digit))
                && self.clash(&grid, |k| k == cell).is_none()
        });
        missed.map(|digit| (cell, digit))
    }

    fn end(&mut self, grid: &[usize], returned: bool) {
        self.close_trial(&[]);
        self.grid = grid.into();
        let changed: Vec<usize> = (0..81).filter(|&k| grid[k] != self.frames[0].entry[k]).collect();
        let holes: Vec<usize> = (0..81).filter(|&k| grid[k] == 0).collect();
        if let Some(&k) = changed.iter().find(|&&k| self.frames[0].entry[k] != 0) {
            self.accuse(&format!("The given at {} has changed.", name(k)), &[k]);
        }
        match (returned, self.clash(grid, |_| true)) {
            (true, Some([a, b])) => self.accuse(
                &format!("It returns true, but {} and {} clash.", name(a), name(b)),
                &[a, b],
            ),
            (true, None) if !holes.is_empty() => {
                self.accuse("It returns true, but cells are empty.", &holes)
            }
            (false, _) if self.solution.is_some() => {
                self.accuse("It reached a solution, but returns false.", &[])
            }
            (false, _) if !changed.is_empty() => {
                self.accuse("It returns false, but these digits were not undone.", &changed)
            }
            (false, _) => self.suspect.into_iter().for_each(|place| self.replay.blame(place)),
            (true, None) => {}
        }
        self.replay.end(format!("Your search returns {returned}."));
    }
}

impl Judge for SudokuJudge {
    type Move = Placement;

    fn hear(&mut self, word: &str, numbers: &[usize]) {
        let (grid, rest) = numbers.split_at(numbers.len().min(81));
        match (word, rest, &self.solution) {
            ("end", &[returned], _) => self.end(grid, returned == 1),
            // Once the grid is solved, all that is left to do is to return.
            ("call" | "test", _, Some(solution)) => {
                if solution != grid {
                    self.grid = grid.into();
                    self.accuse("The grid was solved, but the search goes on and erases it: return as soon as a call succeeds.", &[]);
                }
                (word == "call").then(|| self.tell(Event::Call));
            }
            (_, _, Some(_)) => {}
            ("test", &[i, j], _) if i < 9 && j < 9 => self.test(grid, 9 * i + j),
            ("call", ..) => self.call(grid),
            ("return", ..) => self.leave(),
            _ => {}
        }
    }

    fn depth(&self) -> usize {
        self.frames.len()
    }

    fn picture(&self) -> String {
        format!("{{\"board\":{:?}}}", self.grid)
    }

    fn replay(&mut self) -> &mut Replay<Placement> {
        &mut self.replay
    }

    fn into_replay(self) -> Replay<Placement> {
        self.replay
    }
}
