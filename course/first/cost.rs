//! Steps 0.8 to 0.11: what a search costs. The dice are given, so each walk has one right answer.

use backtracking::cost;

use crate::runner::{seeded, trial};

/// Whether two results differ only by rounding.
fn is_near(came: f64, expected: f64) -> bool {
    (came - expected).abs() <= 1e-12 * expected
}

/// The calls on each level of a tree, from its root.
fn levels(moves: &[usize]) -> Vec<f64> {
    let level = |depth: usize| moves[..depth].iter().map(|&count| count as f64).product();
    (0..=moves.len()).map(level).collect()
}

pub fn tree_size() {
    let check = |moves: &[usize]| {
        trial(format_args!("tree_size({moves:?})"), || {
            let (came, levels) = (cost::tree_size(moves), levels(moves));
            let (expected, sum) = (levels.iter().sum(), moves.iter().sum::<usize>() as f64);
            let seen = if came == expected - 1.0 {
                "that is one call too few: every level must count, from the first call on"
            } else if came == levels[moves.len()] {
                "that is as many as on the last level only: every level must count"
            } else if came == sum || came == sum + 1.0 {
                "that is what adding the moves would give: from level to level, they must multiply"
            } else {
                "the result must be the sum of the levels"
            };
            assert!(
                is_near(came, expected),
                "it returns {came}, but the levels have {levels:?} calls, which makes {expected}\n{seen}"
            );
        });
    };
    // On this one, no two of the mistakes above give the same number.
    check(&[3, 4]);
    for moves in [&[][..], &[2], &[2, 2, 2], &[3, 2, 1], &[3, 0, 5], &[8; 8], &[30; 30]] {
        check(moves);
    }
    let mut random = seeded(8);
    for depth in 1..=12 {
        check(&Vec::from_iter((0..depth).map(|_| 1 + random.below(9))));
    }
}

/// The safe columns of each row that these dice lead to, and the one that is taken.
fn path(n: usize, dice: &[usize]) -> Vec<(Vec<usize>, usize)> {
    let mut path: Vec<(Vec<usize>, usize)> = Vec::new();
    for die in dice {
        let mut safe = Vec::from_iter(0..n);
        for (up, (_, queen)) in (1..).zip(path.iter().rev()) {
            safe.retain(|column| ![0, up].contains(&column.abs_diff(*queen)));
        }
        let Some(&taken) = safe.get(die % safe.len().max(1)) else { break };
        path.push((safe, taken));
    }
    path
}

fn moves_of(n: usize, dice: &[usize]) -> Vec<usize> {
    path(n, dice).iter().map(|(safe, _)| safe.len()).collect()
}

fn check_walk(n: usize, dice: &[usize]) {
    trial(format_args!("random_walk({n}, {dice:?})"), || {
        let (came, expected) = (cost::random_walk(n, dice), moves_of(n, dice));
        // A last 0, for the row with no safe column, changes no estimate.
        if came.strip_suffix(&[0]).unwrap_or(&came) == expected {
            return;
        }
        let right = came.iter().zip(&expected).take_while(|(a, b)| a == b).count();
        let mut told = String::from("the walk that these dice give:\n");
        for (row, (safe, taken)) in path(n, dice).iter().enumerate().take(right + 1) {
            let die = dice[row];
            told += &format!(
                "row {row} has the safe columns {safe:?}, and the die shows {die}, which takes {taken}\n"
            );
        }
        let seen = if right == expected.len() {
            "then no column is safe\nthe list must end there: compare your queens, and where you stop, with this walk"
        } else if right == came.len() {
            "the list must have a number for that last row: compare your queens, and where you stop, with this walk"
        } else {
            "for that last row, the list must have the number of those safe columns"
        };
        assert_eq!(came, expected, "{told}{seen}");
    });
}

pub fn random_walk() {
    check_walk(1, &[0]);
    check_walk(2, &[0, 0]);
    check_walk(4, &[1, 0, 0, 0]);
    check_walk(4, &[0, 1, 0, 0]);
    check_walk(4, &[4, 6, 3, 5]);
    let mut random = seeded(9);
    for n in (5..=20).flat_map(|n| [n; 3]) {
        check_walk(n, &Vec::from_iter((0..n).map(|_| random.below(100))));
    }
}

pub fn estimate_calls() {
    let check = |n: usize, walks: &[Vec<usize>]| {
        trial(format_args!("estimate_calls({n}, {walks:?})"), || {
            let came = cost::estimate_calls(n, walks);
            let size = |dice: &Vec<usize>| levels(&moves_of(n, dice)).iter().sum();
            let sizes: Vec<f64> = walks.iter().map(size).collect();
            let total: f64 = sizes.iter().sum();
            let mean = total / sizes.len() as f64;
            let seen = if came == total {
                "that is their sum, which is still to be divided by their number"
            } else if sizes.contains(&came) {
                "that is the estimate of one walk only"
            } else if came == mean.floor() {
                "that is the mean rounded down, as a division of integers gives it"
            } else {
                "the estimate must be the mean of those of the walks"
            };
            assert!(
                is_near(came, mean),
                "it returns {came}, but the walks suggest {sizes:?} calls, whose mean is {mean}\n{seen}"
            );
        });
    };
    check(4, &[vec![0, 0, 0, 0], vec![1, 0, 0, 0]]);
    check(4, &[vec![0, 0, 0, 0]]);
    let mut random = seeded(10);
    for n in 5..=20 {
        let mut roll = || Vec::from_iter((0..n).map(|_| random.below(100)));
        check(n, &Vec::from_iter((0..3 + n % 3).map(|_| roll())));
    }
}

pub fn sizes_gained() {
    let check = |ratio: f64, speedup: f64, expected: u32| {
        trial(format_args!("sizes_gained({ratio:?}, {speedup:?})"), || {
            let came = cost::sizes_gained(ratio, speedup);
            let cost = |sizes: u32| ratio.powf(sizes.into());
            let seen = match came > expected {
                true => format!(
                    "{came} more would cost {} times as much\nthat is more than the speedup",
                    cost(came)
                ),
                false => format!(
                    "{expected} more would cost {} times as much\nthat is still within the speedup",
                    cost(expected)
                ),
            };
            assert_eq!(came, expected, "{seen}");
        });
    };
    check(2.0, 10.0, 3);
    check(2.0, 1.5, 0);
    check(2.0, 2.0, 1);
    check(6.0, 1000.0, 3);
    check(2.0, 1000.0, 9);
    let mut random = seeded(11);
    for sizes in 0..20 {
        // Half way between two powers, so that rounding decides nothing.
        let ratio = 1.5 + random.below(20) as f64 / 2.0;
        check(ratio, ratio.powf(f64::from(sizes) + 0.5), sizes);
    }
}
