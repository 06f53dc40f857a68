//! Chapter 6: two pistes on a grid with its pencil marks.

use backtracking::pistes::rules::elimination;
use backtracking::pistes::{Board, Candidate, Piste, follow};

use super::canvas::{BLUE, Canvas, FAINT, INK, ORANGE, Point, TINTS};

const EXAMPLE: &str =
    ".32....4.9.61...8..8..26...2.....7....37..82.678.....9.6..5......9...578.25.74..1";
const SECOND_EXAMPLE: &str =
    "1.......8.4..8312.83.1..........57.15..3..2.6...6..4534.....61..587.........2.8..";
const CELL: f64 = 54.0;
const CORNER: f64 = 36.0;

pub fn all() -> Vec<(&'static str, String)> {
    let (example, second) = (opening(EXAMPLE), opening(SECOND_EXAMPLE));
    let [circles, squares] = pistes(&second, ["4L4C5", "9L4C5"]);
    let eliminated = elimination(&second, &circles, &squares);
    vec![
        ("candidates.svg", grid(&example, &Default::default(), &[])),
        ("pair.svg", grid(&example, &pistes(&example, ["4L2C5", "4L3C4"]), &[])),
        ("crossing.svg", grid(&second, &[circles, squares], &eliminated)),
    ]
}

/// A puzzle, once the basic techniques have stalled.
fn opening(line: &str) -> Board {
    let digit = |index: usize| line[index..=index].parse().unwrap_or(0);
    follow(Board::new(&std::array::from_fn(|i| std::array::from_fn(|j| digit(9 * i + j))))).board
}

fn pistes(board: &Board, pair: [&str; 2]) -> [Vec<Candidate>; 2] {
    pair.map(|name| Piste::of(board, name.parse().unwrap()).placed())
}

/// The middle of row or column number `line`.
fn middle(line: usize) -> f64 {
    CORNER + CELL * (line as f64 + 0.5)
}

/// A pencil mark stands in its cell as its digit does on a telephone.
fn mark(candidate: Candidate) -> Point {
    let (cell, place) = (candidate.cell(), candidate.digit() - 1);
    let offset = |third: u8| (f64::from(third) - 1.0) * 16.5;
    (middle(cell.column) + offset(place % 3), middle(cell.row) + offset(place / 3))
}

/// The first piste is in circles and the second in squares, so that grey print tells them apart.
fn grid(board: &Board, [first, second]: &[Vec<Candidate>; 2], eliminated: &[Candidate]) -> String {
    let (mut canvas, end) = (Canvas::default(), CORNER + 9.0 * CELL);
    for line in 0..9 {
        canvas.text((middle(line), 20.0), 14.0, INK, format_args!("C{}", line + 1));
        canvas.text((18.0, middle(line)), 14.0, INK, format_args!("L{}", line + 1));
    }
    for (step, colour) in [(1, TINTS[7]), (3, INK)] {
        for at in (0..=9).step_by(step).map(|line| CORNER + CELL * f64::from(line)) {
            canvas.line(&[(at, CORNER), (at, end)], colour);
            canvas.line(&[(CORNER, at), (end, at)], colour);
        }
    }
    for given in Candidate::all().filter(|&candidate| board.is_placed(candidate)) {
        let cell = given.cell();
        canvas.text((middle(cell.column), middle(cell.row)), 28.0, FAINT, given.digit());
    }
    for candidate in board.candidates() {
        if second.contains(&candidate) {
            canvas.rectangle(mark(candidate), (16.0, 16.0), TINTS[1], ORANGE);
        }
        if first.contains(&candidate) {
            canvas.circle(mark(candidate), 8.0, TINTS[0], BLUE);
        }
        canvas.text(mark(candidate), 14.0, INK, candidate.digit());
        if eliminated.contains(&candidate) {
            canvas.cross(mark(candidate), 7.0);
        }
    }
    canvas.finish((end + 14.0, end + 14.0))
}
