//! The program of chapter 1: its grid, and the replay of a student's `resout`.

use std::rc::Rc;

use super::follower::{Board, follow};
use super::session::{self, YOUR_SEARCH, blank_met};
use super::typed;
use crate::puzzle::Puzzle;
use crate::replay::boards;
use crate::replay::judges::grid::{Filling, call_on, is_same_cell};
use crate::replay::request::{HTML, Request, refuse, settle};
use crate::tp::{Grille, PROBLEME1};

/// The grid of the command line, `[GRID | FILE] [--html OUT]`, or of standard input, or else
/// `PROBLEME1`.
/// With `--html`, this writes the replay of `resout` on it and ends the program.
pub fn grille() -> Grille {
    let request = Request::read(&["GRID | FILE"], &[HTML]);
    let grille = match typed::digits(request.operand()) {
        Ok(Some(digits)) => std::array::from_fn(|i| std::array::from_fn(|j| digits[9 * i + j])),
        Ok(None) => PROBLEME1,
        Err(cause) => refuse(cause),
    };
    settle(grille.as_flattened().iter().map(u8::to_string).collect());
    if let Some(page) = request.page() {
        let scene = || boards::sudoku(&Puzzle::sudoku(grille.into()), YOUR_SEARCH).of_student();
        session::replay(page, scene, || {
            // `aux` comes first in the course, and can be watched before `resout` is written.
            let start = blank_met().filter(|function| function == "resout").map(|_| (0, 0));
            let board = Board {
                drawn: usize::MAX,
                has_givens: true,
                is_same_place: is_same_cell,
                numbers: None,
            };
            follow(Rc::new(Filling::USUAL), &call_on(&grille, start), board);
        });
    }
    grille
}
