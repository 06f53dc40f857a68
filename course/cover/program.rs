//! The program of chapter 4, and the replay of a student's `dance`, or else of their `algorithm_x`.

use super::observer::draw;
use super::pencil::Pencil;
use super::session::{self, YOUR_SEARCH, blank_met};
use crate::cover::links::{Branching, Links};
use crate::cover::matrix::{self, Rest};
use crate::cover::queens::queens_problem;
use crate::cover::{Kind, Problem};
use crate::replay::judges::choices::{Case, Search};
use crate::replay::matrices;
use crate::replay::request::{HTML, Request, refuse};

const MOST_QUEENS: usize = 16;
/// The board that dominoes tile in a replay, in 11 ways.
const FLOOR: (usize, usize) = (3, 4);

/// The number of queens of the command line, `[N] [--html OUT]`, or else 8.
///
/// With `--html`, this writes the replay of a search and ends the program. The search is for that
/// many queens, or without a number for the tilings of a small board by dominoes.
pub fn queens_to_cover() -> usize {
    let request = Request::read(&["N"], &[HTML]);
    let queens = request.operand().map(|word| match word.parse() {
        Ok(count @ 1..=MOST_QUEENS) => count,
        _ => refuse(format_args!("{word:?} is not a number of queens from 1 to {MOST_QUEENS}")),
    });
    if let Some(page) = request.page() {
        let problem =
            queens.map_or_else(dominoes, |n| queens_problem(n).unwrap_or_else(|e| refuse(e)));
        let tiling = queens.is_none().then_some(FLOOR);
        let scene = || matrices::cover(&problem, YOUR_SEARCH, tiling).of_student();
        session::replay(page, scene, || search(&problem));
    }
    queens.unwrap_or(8)
}

fn dominoes() -> Problem {
    let ((rows, columns), mut problem) = (FLOOR, Problem::new());
    for cell in 0..rows * columns {
        let name = format!("r{}c{}", cell / columns + 1, cell % columns + 1);
        problem.add_item(name, Kind::Primary).expect("the board is small");
    }
    for cell in 0..rows * columns {
        let right = Some(cell + 1).filter(|next| next % columns != 0);
        let below = Some(cell + columns).filter(|&next| next < rows * columns);
        for other in right.into_iter().chain(below) {
            problem.add_option(&[cell, other]).expect("the board is small");
        }
    }
    problem
}

fn search(problem: &Problem) {
    let options = problem.options().map(|option| problem.items_of(option).into()).collect();
    let primary = problem.items().filter(|&item| problem.is_primary(item)).collect();
    // The matrix comes first in the chapter, and can be watched before the links are written.
    let search = if blank_met().is_some() { Search::AlgorithmX } else { Search::DanceFewest };
    let case =
        Case { search, options, primary, chosen: Vec::new(), rows: problem.options().collect() };
    let (mut pencil, mut left, mut is_restored) = (Pencil::new(case.rows.len()), Vec::new(), true);
    draw(&case, &mut pencil, None, |observer| {
        if search == Search::AlgorithmX {
            let whole = Rest { rows: case.rows.clone(), columns: problem.items().collect() };
            let _ = matrix::algorithm_x(
                problem,
                &matrix::to_matrix(problem),
                &whole,
                &mut left,
                observer,
            );
        } else {
            let mut links = Links::new(problem);
            let _ = links.dance(Branching::Fewest, observer);
            (is_restored, left) = (links == Links::new(problem), links.chosen);
        }
        left.clone()
    });
    if !is_restored {
        pencil
            .blame("the links end changed: every cover must be undone, in the reverse order", &[]);
    }
    pencil.end("Your search returns.", !left.is_empty(), true);
}
