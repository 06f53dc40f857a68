//! Runs your chapter 6: `cargo run --bin pistes`, or `cargo run --bin pistes -- GRID` with 81 cells.

use backtracking::pistes::rules::{Conjugates, cross};
use backtracking::pistes::{Board, follow, search};
use backtracking::search::Counter;

/// One of Robert Mauriès's own examples.
const EXAMPLE: &str =
    ".32....4.9.61...8..8..26...2.....7....37..82.678.....9.6..5......9...578.25.74..1";

fn main() {
    let line = std::env::args().nth(1).unwrap_or(EXAMPLE.into()).replace('.', "0");
    if line.len() != 81 || !line.bytes().all(|cell| cell.is_ascii_digit()) {
        eprintln!("pistes: give a grid of 81 digits, with 0 or a dot for an empty cell");
        std::process::exit(2);
    }
    let puzzle =
        std::array::from_fn(|i| std::array::from_fn(|j| line.as_bytes()[9 * i + j] - b'0'));

    let opening = follow(Board::new(&puzzle));
    let placed: Vec<_> = opening.placed().collect();
    println!("basic techniques: {}, placing {placed:?}", opening.status());

    let pairs = if opening.is_invalid() { Vec::new() } else { opening.board.pairs() };
    for pair in pairs.into_iter().take(3) {
        println!("pair: {}", pair.entity);
        let conjugates = Conjugates::of_pair(&opening.board, pair);
        for piste in conjugates.pistes() {
            let (status, size) = (piste.trace.status(), piste.placed().len());
            println!("  {} is {status}, with {size} placed", piste.hypotheses[0]);
        }
        let findings = cross(&conjugates);
        let (validated, eliminated) = (findings.validated.len(), findings.eliminated.len());
        println!("  crossing them validates {validated} and eliminates {eliminated}");
    }

    let mut counter = Counter::default();
    let _ = search(&puzzle, &mut counter);
    println!("solutions: {}\ncalls: {}", counter.solutions, counter.calls);
}
