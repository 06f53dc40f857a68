//! Runs your `colour`: `cargo run --bin colour -- [SIZE] [--tree] [--html OUT]`.

use backtracking::practice::colour;
use backtracking::replay::calls::{self, Example};

pub const EXAMPLE: Example = Example { name: "colour", our_calls: 1715, run };

pub const SIDE: usize = 6;
/// One too few, and then just enough.
pub const COLOURS: [usize; 2] = [6, 7];

/// A vertex for each square of a chessboard. Its neighbours are where a queen could go from it.
pub fn queen_graph() -> Vec<Vec<usize>> {
    let attacks = |a: usize, b: usize| {
        let (down, across) = ((a / SIDE).abs_diff(b / SIDE), (a % SIDE).abs_diff(b % SIDE));
        a != b && (down == 0 || across == 0 || down == across)
    };
    (0..SIDE * SIDE).map(|a| (0..SIDE * SIDE).filter(|&b| attacks(a, b)).collect()).collect()
}

fn run() -> String {
    let draw = |row: &[usize]| row.iter().map(|colour| format!("{colour:2}")).collect::<String>();
    let attempt = |colours| {
        let drawing = match colour(&queen_graph(), colours) {
            Some(painted) => painted.chunks(SIDE).map(draw).collect::<Vec<_>>().join("\n"),
            None => "no solution".into(),
        };
        format!("colours: {colours}\n{drawing}\n")
    };
    COLOURS.map(attempt).concat()
}

fn main() {
    calls::main(&[EXAMPLE]);
}
