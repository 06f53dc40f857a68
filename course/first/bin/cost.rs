//! Runs your estimate of the calls for N queens: `cargo run --bin cost -- [N]`.

use backtracking::cost::{estimate_calls, random_walk, tree_size};
use given::support::random::Random;

fn main() {
    let size = std::env::args().nth(1).unwrap_or("8".into());
    let Ok(n @ 1..=100) = size.parse::<usize>() else {
        eprintln!("cost: give a number of queens, from 1 to 100");
        std::process::exit(2);
    };
    let mut random = Random::new(0);
    let mut roll = || (0..n).map(|_| random.below(1_000_000)).collect();
    let walks: Vec<Vec<usize>> = (0..10_000).map(|_| roll()).collect();
    for dice in &walks[..3] {
        let moves = random_walk(n, dice);
        println!("{moves:?} -> {:.0}", tree_size(&moves));
    }
    for count in [10, 100, 1000, 10_000] {
        println!("{count} walks: {:.0}", estimate_calls(n, &walks[..count]));
    }
}
