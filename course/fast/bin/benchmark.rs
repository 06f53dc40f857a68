//! Climbs your ladder: `cargo run --release --bin benchmark`. It goes as far as your steps do.

use std::thread;
use std::time::Instant;

use backtracking::fast::ladder::{self, Attacks, Board};
use backtracking::puzzle::{Cell, Grid};
use backtracking::search::{Counter, Flow, OnSolution, STOP};

/// The search of chapter 1 makes 69,175,317 calls on this grid.
const SLOW: &[u8; 81] =
    b"000000000000003085001020000000507000004000100090000000500000073002010000000040009";
const SIDE: u32 = 14;

fn main() {
    let givens = std::array::from_fn(|i| std::array::from_fn(|j| SLOW[9 * i + j] - b'0'));
    let board = || Board::new(&givens).expect("no givens clash");
    let cells: Vec<Cell> = board().empty_cells().collect();
    let first = || OnSolution(|_: &Grid| STOP);
    println!("A grid made to be slow, to its first solution:");
    calls("bit masks", |counter| {
        ladder::fill_in_order(&mut board(), &cells, &mut (counter, first()))
    });
    calls("tightest cell", |counter| {
        ladder::fill_tightest_first(&mut board(), &mut (counter, first()))
    });
    calls("singles", |counter| ladder::fill_with_singles(&mut board(), &mut (counter, first())));

    println!("{SIDE} queens:");
    let cores = thread::available_parallelism().map_or(1, usize::from);
    timed("bit masks", "solutions", || (0..SIDE).map(solutions_after).sum());
    timed("symmetry", "solutions", || {
        let openings = ladder::mirror_openings(SIDE).into_iter();
        openings.map(|opening| opening.weight * solutions_after(opening.column)).sum()
    });
    timed("threads", "solutions", || {
        ladder::sum_on_threads(&ladder::mirror_openings(SIDE), cores, solutions_after)
    });
}

/// How many solutions have their first queen on `column`.
fn solutions_after(column: u32) -> u64 {
    let mut counter = Counter::default();
    let _ = ladder::queens_below(Attacks::none(SIDE).one_row_down(column), &mut counter);
    counter.solutions
}

fn calls(rung: &str, search: impl FnOnce(&mut Counter) -> Flow) {
    timed(rung, "calls", || {
        let mut counter = Counter::default();
        let _ = search(&mut counter);
        counter.calls
    });
}

fn timed(rung: &str, unit: &str, work: impl FnOnce() -> u64) {
    let start = Instant::now();
    let figure = work();
    println!("  {rung:14} {unit}: {figure:<9} {:.1?}", start.elapsed());
}
