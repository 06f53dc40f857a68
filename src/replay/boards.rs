//! The scenes of a Sudoku and of a chess board.

use super::Scene;
use super::page::short_name;
use crate::puzzle::{Cell, Game, Placement, Puzzle, Rule};
use crate::support::json;

/// The scene of a puzzle that is called `name`.
pub fn sudoku(puzzle: &Puzzle, name: &str) -> Scene<Placement> {
    let side = puzzle.side();
    let index = move |cell: &Cell| cell.row * side + cell.column;
    let (mut regions, mut cages, mut signs) = (Vec::new(), Vec::new(), Vec::new());
    for rule in puzzle.rules() {
        let cells: Vec<usize> = rule.cells().iter().map(index).collect();
        match rule {
            Rule::Distinct(_) => regions.push(cells),
            Rule::Sum(total, _) => cages.push(format!("{{\"total\":{total},\"cells\":{cells:?}}}")),
            Rule::Order(_, relation, _) => {
                signs.push(format!(
                    "{{\"sign\":{},\"cells\":{cells:?}}}",
                    json::string(relation.sign())
                ));
            }
        }
    }
    let setting = format!(
        "{{\"side\":{side},\"givens\":{:?},\"box\":{},\"regions\":{regions:?},\"cages\":[{}],\"killer\":{},\"signs\":[{}]}}",
        puzzle.givens().digits(),
        puzzle.box_shape().map_or("null".into(), |(height, width)| format!("[{height},{width}]")),
        cages.join(","),
        puzzle.game() == Game::Killer,
        signs.join(","),
    );
    Scene {
        title: format!("Sudoku: {}", short_name(name)),
        scripts: &[include_str!("web/grid.js"), include_str!("web/sudoku.js")],
        setting,
        number: Box::new(move |Placement { cell, digit }| {
            (index(&cell) * side + usize::from(digit) - 1) as i64
        }),
    }
}

/// The scene of a board for `pieces`, as their binary is named.
pub fn chess(pieces: &str, rows: usize, columns: usize) -> Scene<Cell> {
    let (name, moves) = (json::string(pieces), moves(pieces));
    Scene {
        title: format!("Peaceful {pieces} on {rows}×{columns}"),
        scripts: &[include_str!("web/grid.js"), include_str!("web/chess.js")],
        setting: format!(
            "{{\"pieces\":{name},\"rows\":{rows},\"columns\":{columns},\"moves\":{moves:?}}}"
        ),
        number: Box::new(move |square| (square.row * columns + square.column) as i64),
    }
}

/// How pieces move: a step down and across, or its opposite, and how often it may be repeated.
pub(super) fn moves(pieces: &str) -> &'static [[isize; 3]] {
    const LINES: [[isize; 3]; 4] = [[0, 1, 31], [1, 0, 31], [1, 1, 31], [1, -1, 31]];
    match pieces {
        "rooks" => &LINES[..2],
        "bishops" => &LINES[2..],
        "queens" => &LINES,
        "kings" => &[[0, 1, 1], [1, 0, 1], [1, 1, 1], [1, -1, 1]],
        _ => &[[1, 2, 1], [1, -2, 1], [2, 1, 1], [2, -1, 1]],
    }
}
