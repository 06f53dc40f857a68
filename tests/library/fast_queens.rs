//! The tuned counter of queens, held to the published counts (OEIS A000170).

use std::panic::catch_unwind;
use std::sync::Mutex;

use backtracking::engines::processor::Instructions;
use backtracking::fast::queens::{Count, MAX_SIDE, count, count_with};
use backtracking::parallel::Share;

use crate::common::sized;

/// From the 1×1 board on.
const PUBLISHED: [u128; 18] = [
    1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
    666090624,
];

fn quiet(_: u64, _: u64) {}

fn shares(side: usize, parts: u64) -> Vec<Count> {
    (1..=parts).map(|part| count(side, Share::new(part, parts).unwrap(), 1, &quiet)).collect()
}

#[test]
fn every_path_gives_the_published_counts() {
    for instructions in Instructions::all() {
        for side in 1..=sized(12, 15) {
            let found = count_with(instructions, side, side / 2, Share::WHOLE, 2, &quiet);
            assert_eq!(found.solutions, PUBLISHED[side - 1], "{side} with {instructions:?}");
        }
    }
}

#[test]
fn a_band_of_several_rows_gives_the_same_counts() {
    for instructions in Instructions::all() {
        for side in 1..=sized(8, 11_usize) {
            for height in side.saturating_sub(4) / 2..=side / 2 {
                let found = count_with(instructions, side, height, Share::WHOLE, 1, &quiet);
                assert_eq!(found.solutions, PUBLISHED[side - 1], "{side}, halves of {height}");
            }
        }
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn lists_long_enough_for_the_sieve_give_the_published_count() {
    assert_eq!(count(16, Share::WHOLE, 2, &quiet).solutions, PUBLISHED[15]);
}

#[test]
#[ignore = "takes several seconds"]
fn larger_boards_give_the_published_counts() {
    for side in [17, 18] {
        assert_eq!(count(side, Share::WHOLE, 2, &quiet).solutions, PUBLISHED[side - 1]);
    }
    let plain = count_with(Instructions::PLAIN, 17, 8, Share::WHOLE, 2, &quiet);
    assert_eq!(plain.solutions, PUBLISHED[16]);
}

#[test]
fn shares_add_up_to_the_whole() {
    for side in [1, 4, 9, 12] {
        let whole = count(side, Share::WHOLE, 1, &quiet);
        for parts in [2, 3, 7, 64, 300] {
            let shares = shares(side, parts);
            assert_eq!(shares.iter().map(|share| share.solutions).sum::<u128>(), whole.solutions);
            assert_eq!(shares.iter().map(|share| share.calls).sum::<u64>(), whole.calls);
        }
    }
    let last = Share::new(u64::MAX, u64::MAX).unwrap();
    assert_eq!(count(12, last, 2, &quiet), Count::default());
}

#[test]
#[ignore = "slow unless optimised"]
fn shares_are_even() {
    for (side, parts) in [(13, 2), (13, 13), (14, 4), (14, 7), (14, 16), (15, 30)] {
        let calls: Vec<u64> = shares(side, parts).iter().map(|share| share.calls).collect();
        let (least, most) = (calls.iter().min().unwrap(), calls.iter().max().unwrap());
        assert!(most * 10 <= least * 11, "{side} in {parts}: {calls:?}");
    }
}

#[test]
fn the_figures_do_not_depend_on_the_threads() {
    let share = Share::new(2, 3).unwrap();
    let alone = count(13, share, 1, &quiet);
    for threads in [0, 2, 5] {
        assert_eq!(count(13, share, threads, &quiet), alone);
    }
}

#[test]
fn progress_counts_each_job_once() {
    let told = Mutex::new(Vec::new());
    count(11, Share::new(2, 3).unwrap(), 2, &|done, all| told.lock().unwrap().push((done, all)));
    let mut told = told.into_inner().unwrap();
    told.sort_unstable();
    let all = told.len() as u64;
    assert!(all > 100);
    assert_eq!(told, (1..=all).map(|done| (done, all)).collect::<Vec<_>>());
}

#[test]
#[ignore = "slow unless optimised"]
fn a_thin_share_of_the_largest_board_is_the_same_on_every_path() {
    let share = Share::new(12_345, (1 << 51) + 1).unwrap();
    let on = |instructions| count_with(instructions, MAX_SIDE, 12, share, 1, &quiet);
    let best = count(MAX_SIDE, share, 2, &quiet);
    assert!(best.solutions > 0);
    assert!(Instructions::all().into_iter().all(|instructions| on(instructions) == best));
}

#[test]
fn a_side_out_of_range_is_refused() {
    for side in [0, MAX_SIDE + 1] {
        assert!(catch_unwind(|| count(side, Share::WHOLE, 1, &quiet)).is_err());
    }
}
