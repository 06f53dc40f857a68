//! Chapter 0: the calls of three searches for n queens, each with a stricter rule than the last.

use backtracking::cost::{estimate_calls, tree_size};
use backtracking::support::random::Random;
use backtracking::{first, probe};

use super::canvas::{BLUE, Canvas, FAINT, GREEN, INK, ORANGE, Point};

/// The top of the figure is 10 to this power.
const TOP: f64 = 13.0;
/// A search that needs more calls is not run, and only foreseen.
const MOST_RUN: f64 = 200_000.0;

fn place(n: f64, calls: f64) -> Point {
    (46.0 + 14.5 * n, 274.0 - 19.5 * calls.log10())
}

fn calls_of(search: impl FnOnce()) -> f64 {
    probe::listen(|_, _| {}, search).1 as f64
}

fn with_no_rule(n: usize, rows: usize) {
    let _call = probe::call(&rows);
    (0..n).filter(|_| rows < n).for_each(|_| with_no_rule(n, rows + 1));
}

fn knuths_estimate(n: usize) -> f64 {
    let mut random = Random::new(0);
    let mut roll = || Vec::from_iter((0..n).map(|_| random.below(1_000_000)));
    estimate_calls(n, &Vec::from_iter((0..300).map(|_| roll())))
}

/// A line for what is `foreseen`, and a dot for each size that `run` is asked to count.
fn curve(
    canvas: &mut Canvas,
    colour: &str,
    label: &str,
    foreseen: fn(usize) -> f64,
    run: fn(usize),
) {
    let mut line = Vec::new();
    for n in 1..=20 {
        let calls = foreseen(n);
        if calls.log10() > TOP {
            break;
        }
        line.push(place(n as f64, calls));
        if calls <= MOST_RUN {
            let counted = calls_of(|| run(n));
            assert!((calls / counted - 1.0).abs() < 0.2, "{label} at {n}: {calls} for {counted}");
            canvas.circle(place(n as f64, counted), 2.5, colour, colour);
        }
    }
    canvas.line(&line, colour);
    let (x, y) = line[line.len() - 1];
    canvas.text((x - 14.0, y - 4.0), 15.0, colour, label);
}

pub fn draw() -> String {
    let mut canvas = Canvas::default();
    canvas.line(&[place(0.0, 10_f64.powf(TOP)), place(0.0, 1.0), place(20.5, 1.0)], INK);
    for (power, label) in [(0, "1"), (3, "10³"), (6, "10⁶"), (9, "10⁹"), (12, "10¹²")] {
        canvas.text((24.0, place(0.0, 10_f64.powi(power)).1), 13.0, INK, label);
    }
    for n in [4, 8, 12, 16, 20] {
        canvas.text((place(n.into(), 1.0).0, 288.0), 13.0, INK, n);
    }
    for (calls, label) in [(1e7, "1 s"), (1e10, "× 1000")] {
        canvas.dashes(&[place(0.0, calls), place(20.5, calls)], FAINT);
        canvas.text((74.0, place(0.0, calls).1 - 10.0), 13.0, INK, label);
    }
    curve(&mut canvas, ORANGE, "nⁿ", |n| tree_size(&vec![n; n]), |n| with_no_rule(n, 0));
    let permutations = |n| first::all_permutations(n, &mut vec![], &mut vec![]);
    curve(&mut canvas, GREEN, "n!", |n| tree_size(&Vec::from_iter((1..=n).rev())), permutations);
    curve(&mut canvas, BLUE, "♛", knuths_estimate, |n| _ = first::count_queens(n, &mut vec![]));
    canvas.finish((360.0, 304.0))
}

/// What the text says of its figures, from trees counted by hand and from a search's own calls.
#[test]
fn a_tree_has_the_size_that_its_moves_give_and_walks_find_it_on_average() {
    assert_eq!(tree_size(&[8; 8]), 19_173_961.0);
    assert_eq!(tree_size(&[8, 7, 6, 5, 4, 3, 2, 1]), 109_601.0);
    // A row of 4 queens has 4, 2 or 1 safe columns, so these dice are fair, and the mean is exact.
    let every_roll =
        Vec::from_iter((0..256).map(|k: usize| vec![k % 4, k / 4 % 4, k / 16 % 4, k / 64]));
    assert_eq!(estimate_calls(4, &every_roll), 17.0);
}
