//! A student's `dance`, or else their `algorithm_x`, which tell their own moves.

use super::follower::{Follower, Quest};
use super::judge::Rules;
use super::report::{Move, Report, Reporter};
use super::request::{Request, refuse};
use super::session::{self, blank_met};
use super::words::{self, Mistake};
use crate::cover::links::{Branching, Links};
use crate::cover::matrix::{self, Rest};
use crate::cover::queens::queens_problem;
use crate::cover::{Kind, Problem};
use crate::replay::matrices;

const MOST_QUEENS: usize = 16;
/// The board that dominoes tile in a replay, in 11 ways.
const FLOOR: (usize, usize) = (3, 4);

/// The number of queens of the command line, `[N] [--html OUT]`, or else 8.
///
/// With `--html`, this writes the replay of a search and ends the program. The search is for that
/// many queens, or without a number for the tilings of a small board by dominoes.
pub fn queens_to_cover() -> usize {
    let request = Request::read("N");
    let queens = request.operand.map(|word| match word.parse() {
        Ok(count @ 1..=MOST_QUEENS) => count,
        _ => refuse(words::no_number_of_queens(&word, MOST_QUEENS)),
    });
    if let Some(page) = &request.page {
        let problem =
            queens.map_or_else(dominoes, |n| queens_problem(n).unwrap_or_else(|e| refuse(e)));
        let follower = || {
            let tiling = queens.is_none().then_some(FLOOR);
            let scene = matrices::cover(&problem, words::YOUR_SEARCH, tiling).of_student();
            Follower::new(session::judge(problem.clone(), scene), Quest::All)
        };
        session::replay(page, follower, || search(&problem));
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
    let mut reporter = Reporter { number: |option| option, solutions: 0 };
    // The matrix comes first in the chapter, and can be watched before the links are written.
    let left = if blank_met().is_some() {
        let whole = Rest { rows: problem.options().collect(), columns: problem.items().collect() };
        let (matrix, mut chosen) = (matrix::to_matrix(problem), Vec::new());
        let _ = matrix::algorithm_x(problem, &matrix, &whole, &mut chosen, &mut reporter);
        chosen
    } else {
        let mut links = Links::new(problem);
        let _ = links.dance(Branching::Fewest, &mut reporter);
        links.chosen
    };
    Report::Left(left).send();
}

impl Rules for Problem {
    fn name(&self, made: Move) -> String {
        words::option(made.saturating_add(1))
    }

    fn clash(&self, first: Move, second: Move) -> bool {
        let items = |option| if self.is_drawn(option) { self.items_of(option) } else { &[] };
        items(first).iter().any(|item| items(second).contains(item))
    }

    fn is_complete(&self, moves: &[Move]) -> bool {
        let drawn = moves.iter().filter(|&&made| self.is_drawn(made));
        let covered: Vec<_> = drawn.flat_map(|&made| self.items_of(made)).collect();
        self.items().all(|item| !self.is_primary(item) || covered.contains(&&item))
    }

    fn stray(&self, made: Move) -> Option<Mistake> {
        (!self.options().contains(&made)).then_some(Mistake::NoSuchOption(made))
    }
}
