//! The checks of the hidden steps. No copy has this file; only marking runs it.

use backtracking::cryptarithm;

use crate::cryptarithm::{check_solvable, spell};
use crate::runner::{seeded, trial};

pub fn solve_or_refuse() {
    let (mut random, mut letters) = (seeded(3), Vec::from_iter('A'..='J'));
    for _ in 0..10 {
        random.shuffle(&mut letters);
        let number = 10 + random.below(40);
        let [half, whole] = [number, 2 * number].map(|number| spell(number, &letters));
        check_solvable(&half, &half, &whole);

        // x + y = x only if y is 0, and two different letters cannot both be 0.
        let zero = String::from_iter(&letters[..2]);
        trial(format_args!("solve({half:?}, {zero:?}, {half:?})"), || {
            assert_eq!(cryptarithm::solve(&half, &zero, &half), None, "this sum has no solution");
        });
    }
}
