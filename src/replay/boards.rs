//! The scenes of a Sudoku and of a chess board.

use super::fields::Fields;
use super::scene::Scene;
use crate::puzzle::{Cell, Game, Placement, Puzzle, Rule};

/// A move of a Sudoku is the number 12005 for a 5 in cell 12.
pub(super) const PER_CELL: usize = 1000;

/// The scene of a puzzle that is called `name`.
pub fn sudoku(puzzle: &Puzzle, name: &str) -> Scene<Placement> {
    let side = puzzle.side();
    let index = move |cell: &Cell| cell.row * side + cell.column;
    let (mut regions, mut cages, mut signs) = (Vec::new(), Vec::new(), Vec::new());
    for rule in puzzle.rules() {
        let cells: Vec<usize> = rule.cells().iter().map(index).collect();
        let fields = Fields::default().list("cells", &cells);
        match rule {
            Rule::Distinct(_) => regions.push(cells),
            Rule::Sum(total, _) => cages.push(fields.json("total", total)),
            Rule::Order(_, relation, _) => signs.push(fields.text("sign", relation.sign())),
        }
    }
    let shape = puzzle.box_shape().map(|(height, width)| format!("[{height},{width}]"));
    let setting = Fields::default()
        .json("side", side)
        .list("givens", puzzle.givens().digits())
        .json("box", shape.as_deref().unwrap_or("null"))
        .list("regions", &regions)
        .all("cages", cages)
        .json("killer", puzzle.game() == Game::Killer)
        .all("signs", signs);
    let number = move |Placement { cell, digit }| PER_CELL * index(&cell) + usize::from(digit);
    Scene::new("sudoku", name, setting, move |placement| number(placement) as i64)
}

/// The scene of a board for `pieces`, as their binary is named.
pub fn chess(pieces: &str, rows: usize, columns: usize) -> Scene<Cell> {
    let setting = Fields::default()
        .text("pieces", pieces)
        .json("rows", rows)
        .json("columns", columns)
        .list("moves", moves(pieces));
    let number = move |square: Cell| (square.row * columns + square.column) as i64;
    Scene::new("chess", pieces, setting, number)
}

impl Scene<Cell> {
    /// The same board, on which `place_pieces` is to put so many pieces in these groups.
    pub fn aiming(self, goal: usize, groups: &[Vec<Cell>]) -> Self {
        let numbers = |group: &Vec<Cell>| group.iter().copied().map(&self.number).collect();
        let groups: Vec<Vec<i64>> = groups.iter().map(numbers).collect();
        let setting = self.setting.json("goal", goal).list("groups", &groups);
        Self { setting, remarks_are_images: true, ..self }
    }
}

/// How pieces move: a step down and across, or its opposite, and how often it may be repeated.
fn moves(pieces: &str) -> &'static [[isize; 3]] {
    const LINES: [[isize; 3]; 4] = [[0, 1, 31], [1, 0, 31], [1, 1, 31], [1, -1, 31]];
    match pieces {
        "rooks" => &LINES[..2],
        "bishops" => &LINES[2..],
        "queens" => &LINES,
        "kings" => &[[0, 1, 1], [1, 0, 1], [1, 1, 1], [1, -1, 1]],
        _ => &[[1, 2, 1], [1, -2, 1], [2, 1, 1], [2, -1, 1]],
    }
}
