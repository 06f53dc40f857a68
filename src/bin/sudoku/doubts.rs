//! Why a puzzle has no solution, and whether its file may have meant another.

use backtracking::engines::method::{Method, Solver};
use backtracking::puzzle::{Cell, Digit, Game, Grid, Puzzle};
use backtracking::search::{Counter, Event, Flow, GO_ON, Observer, STOP};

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
    let (swapped, mut glance) = (Puzzle::sudoku(swapped), Glance(Counter::default()));
    swapped.check_givens().ok()?;
    let _ = Solver::from(Method::Auto).search_as_watched(&swapped, &mut glance).ok()?;
    (glance.0.solutions > 0).then(|| {
        format!(
            "boxes are read as {width} wide and {height} high, but it has a solution with tall \
             boxes, {height} wide and {width} high: for those, write its columns as rows"
        )
    })
}

/// Looks for one solution, and soon gives up: nobody asked for this search.
struct Glance(Counter);

impl<M, S: ?Sized> Observer<M, S> for Glance {
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        const MOST_CALLS: u64 = 20_000;
        self.0.see(event)?;
        if self.0.solutions > 0 || self.0.calls > MOST_CALLS { STOP } else { GO_ON }
    }
}
