//! Why a puzzle has no solution, and whether its file may have meant another.

use backtracking::engines::method::{Method, Solver};
use backtracking::engines::tally::Trial;
use backtracking::puzzle::{Cell, Digit, Game, Grid, Puzzle};

/// What there is to add to "no solution": the givens that clash, and what was doubtful.
pub fn reasons(puzzle: &Puzzle) -> Vec<String> {
    let clash = puzzle.check_givens().err().map(|clash| clash.to_string());
    let is_plain = puzzle.game() == Game::Sudoku && puzzle.rules().is_empty();
    let doubts = [header, tall_boxes].into_iter().filter(|_| is_plain);
    clash.into_iter().chain(doubts.filter_map(|doubt| doubt(puzzle))).collect()
}

fn header(puzzle: &Puzzle) -> Option<String> {
    let side = puzzle.side();
    let counts_from =
        |first: Digit| puzzle.givens().digits()[..side].iter().copied().eq((first..).take(side));
    let doubt = "row 1 counts up: if it is a header that numbers the columns, a row is missing";
    (counts_from(1) || counts_from(0)).then(|| doubt.into())
}

/// Tall boxes are wide ones, once rows and columns are swapped.
fn tall_boxes(puzzle: &Puzzle) -> Option<String> {
    let (height, width) =
        puzzle.box_shape().filter(|&(height, width)| (2..width).contains(&height))?;
    let mut swapped = Grid::empty(puzzle.side());
    for cell in swapped.cells() {
        swapped[cell] = puzzle.givens()[Cell::new(cell.column, cell.row)];
    }
    // Nobody asked for this search, so it soon gives up.
    let (swapped, mut trial) = (Puzzle::sudoku(swapped), Trial::new(20_000, 1));
    swapped.check_givens().ok()?;
    let _ = Solver::from(Method::Auto).search_as_watched(&swapped, &mut trial).ok()?;
    (trial.counter.solutions > 0).then(|| {
        format!(
            "boxes are read as {width} wide and {height} high, but it has a solution with tall \
             boxes, {height} wide and {width} high: for those, write its columns as rows"
        )
    })
}
