//! Steps 7.8 to 7.11: counting the queens.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use backtracking::fast::ladder::{self, Attacks, Opening};

use crate::audit::{Referee, audit};
use crate::runner::{TOO_MANY_CALLS, calls, seeded, trial};

pub fn one_row_down() {
    let check = |side: u32, queens: &[u32]| {
        trial(
            format_args!(
                "a board of side {side}, with queens on the columns {queens:?} from the top"
            ),
            || {
                let attacks =
                    queens.iter().fold(Attacks::none(side), |above, &c| above.one_row_down(c));
                let safe: Vec<u32> = (0..32).filter(|c| attacks.safe() >> c & 1 == 1).collect();
                for column in 0..32 {
                    let mut above = queens.iter().rev().zip(1..);
                    let attacker = above.find(|&(&c, up)| c == column || c.abs_diff(column) == up);
                    let rule = match attacker.map(|(&c, up)| (column.cmp(&c), up)) {
                        _ if column >= side => {
                            "that column is off the board, so `all` must not have it"
                        }
                        None => {
                            "no queen attacks that column, so `all` must have it, and the three other masks must not"
                        }
                        Some((Equal, _)) => {
                            "a queen stands in that column, so it belongs in `columns`"
                        }
                        Some((Greater, 1)) => {
                            "the last queen attacks it, so it belongs in `rising`"
                        }
                        Some((Less, 1)) => "the last queen attacks it, so it belongs in `falling`",
                        Some((Greater, _)) => {
                            "an earlier queen attacks it, so it belongs in `rising`"
                        }
                        Some((Less, _)) => {
                            "an earlier queen attacks it, so it belongs in `falling`"
                        }
                    };
                    let came = attacks.safe() >> column & 1 == 1;
                    assert!(
                        came == (column < side && attacker.is_none()),
                        "your masks leave the columns {safe:?} safe on the next row, and are wrong about column {column}\n{rule}"
                    );
                }
            },
        );
    };
    check(5, &[2]);
    check(8, &[3]);
    check(8, &[3, 5]);
    let mut random = seeded(8);
    for side in (1..=32).flat_map(|side| [side; 3]) {
        let mut board = Queens(side, Vec::new());
        loop {
            let safe = Vec::from_iter((0..side).filter(|&column| board.is_safe(&[], column)));
            let Some(&column) = safe.get(random.below(safe.len())) else { break };
            board.1.push(column);
            check(side as u32, &Vec::from_iter(board.1.iter().map(|&column| column as u32)));
        }
    }
}

/// An input of `queens_below`: a board's side, and the columns of the queens already on it. A move
/// goes by how many come before it, times `COLUMNS`, plus its column.
struct Queens(usize, Vec<usize>);

const COLUMNS: usize = 1 << 16;

impl Queens {
    /// Whether the next row may have a queen on `column`, after these moves.
    fn is_safe(&self, moves: &[usize], column: usize) -> bool {
        let row = self.1.len() + moves.len();
        for above in 0..row {
            let other = if above < self.1.len() {
                self.1[above]
            } else {
                moves[above - self.1.len()] % COLUMNS
            };
            if other == column || other.abs_diff(column) == row - above {
                return false;
            }
        }
        column < self.0
    }

    fn solutions_after(&self, moves: Vec<usize>) -> Vec<Vec<usize>> {
        if self.1.len() + moves.len() == self.0 {
            return vec![moves];
        }
        let safe = (0..self.0).filter(|&column| self.is_safe(&moves, column));
        let longer =
            safe.map(|column| [&moves[..], &[self.at_depth(column, moves.len())]].concat());
        longer.flat_map(|moves| self.solutions_after(moves)).collect()
    }
}

impl Referee for Queens {
    type Move = u32;
    type Solution = ();

    fn number(&self, column: u32) -> usize {
        (column as usize).min(COLUMNS - 1)
    }

    fn at_depth(&self, column: usize, depth: usize) -> usize {
        depth * COLUMNS + column
    }

    fn numbers(&self, (): &(), standing: &[usize]) -> Vec<usize> {
        standing.to_vec()
    }

    fn show(&self, moves: &[usize]) -> String {
        format!("{:?}", Vec::from_iter(moves.iter().map(|made| made % COLUMNS)))
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        self.solutions_after(Vec::new())
    }

    fn objection(&self, standing: &[usize], _: &[usize], made: usize) -> Option<&'static str> {
        match made % COLUMNS {
            column if self.is_safe(standing, column) => None,
            column if column >= self.0 => Some(
                "that column is off the board: a move must be a column's number, from 0 to the side minus 1",
            ),
            _ => Some(
                "that cell is attacked by a queen that is given, or by one of the moves that stand",
            ),
        }
    }

    fn flaw(&self, _: &[usize]) -> &'static str {
        "the queens given and the moves that stand leave a row empty: a solution must have a queen on each row"
    }

    fn leftover(&self) -> &'static str {
        "tell the observer of each queen's column, with `choose` and then `undo`"
    }
}

pub fn queens_below() {
    let check = |case: Queens| {
        let Queens(side, given) = &case;
        trial(
            format_args!(
                "queens_below, on a board of side {side}, with queens on the columns {given:?} from the top"
            ),
            || {
                if !given.is_empty() {
                    calls("one_row_down");
                }
                let attacks = given
                    .iter()
                    .fold(Attacks::none(*side as u32), |above, &c| above.one_row_down(c as u32));
                let budget = (100_000, TOO_MANY_CALLS);
                audit(&case, budget, |observer| (ladder::queens_below(attacks, observer), true));
            },
        );
    };
    (1..=7).for_each(|side| check(Queens(side, Vec::new())));
    // On a side of 6k or 6k + 4, the odd columns and then the even ones are a solution. A search
    // that only calls another, on the whole board, fails once its first rows are given.
    let mut random = seeded(79);
    for side in [10, 12, 16, 18, 22, 24, 28, 30] {
        let mut given: Vec<usize> = (1..side).step_by(2).chain((0..side).step_by(2)).collect();
        if random.chance(50) {
            given.iter_mut().for_each(|column| *column = side - 1 - *column);
        }
        given.truncate(side - 5 - random.below(4));
        check(Queens(side, given));
    }
}

pub fn mirror_openings() {
    for side in [2, 4, 3, 1].into_iter().chain(5..=32) {
        trial(format_args!("mirror_openings({side})"), || {
            let came = ladder::mirror_openings(side);
            assert!(
                came.iter().all(|opening| opening.column < side),
                "it gives {came:?}\na column is off the board"
            );
            for (column, image) in (0..side).map(|column| (column, side - 1 - column)) {
                let pair = came.iter().filter(|opening| [column, image].contains(&opening.column));
                let weights: Vec<u64> = pair.map(|opening| opening.weight).collect();
                if column == image {
                    assert_eq!(
                        weights,
                        [1],
                        "those are the weights of the openings on the middle column\nit is its own image, so it must have one opening, of weight 1"
                    );
                } else {
                    assert_eq!(
                        weights,
                        [2],
                        "those are the weights of the openings on the columns {column} and {image}\na column and its image must share one opening, of weight 2"
                    );
                }
            }
        });
    }
}

/// Each column has a decimal place of its own, so the sum's digits are the weights.
fn check_sum(openings: &[Opening], threads: usize) {
    trial(format_args!("{threads} threads, count(column) = 10^column, and {openings:?}"), || {
        let counted = Mutex::new(Vec::new());
        let came = ladder::sum_on_threads(openings, threads, |column| {
            counted.lock().unwrap().push(column);
            10_u64.pow(column)
        });
        let mut counted = counted.into_inner().unwrap();
        counted.sort();
        let rule = if threads == 0 && counted.is_empty() {
            "nothing is counted: even when `threads` is 0, one thread must do the work"
        } else if !counted.iter().copied().eq(0..openings.len() as u32) {
            "each opening's column must be counted once"
        } else if came == counted.iter().map(|&column| 10_u64.pow(column)).sum() {
            "the result equals the sum of the counts, without their weights"
        } else {
            "each opening is counted once, but the result is not the sum of their `weight * count(column)`"
        };
        let sum = openings.iter().fold(0, |sum, opening| 10 * sum + opening.weight);
        assert_eq!(
            came, sum,
            "it calls `count` on these columns, sorted here: {counted:?}\n{rule}"
        );
    });
}

pub fn sum_on_threads() {
    let openings = |count: u32| -> Vec<Opening> {
        (0..count)
            .map(|k| Opening { column: count - 1 - k, weight: 1 + u64::from(k % 2) })
            .collect()
    };
    for count in [1, 0, 2, 7] {
        [1, 2, 3, 8, 0].into_iter().for_each(|threads| check_sum(&openings(count), threads));
    }
    let mut random = seeded(711);
    for _ in 0..10 {
        let (mut openings, threads) = (openings(random.below(17) as u32), 1 + random.below(4));
        openings.iter_mut().for_each(|opening| opening.weight = random.below(10) as u64);
        check_sum(&openings, threads);
    }
    trial(
        "2 threads and 6 openings, of which the first to be counted lasts until the others are done",
        || check_sharing(&openings(6)),
    );
}

/// The threads must work at the same time, and take the openings as they come free.
fn check_sharing(openings: &[Opening]) {
    let (counted, changed) = (Mutex::new(Vec::new()), Condvar::new());
    let mut done_meanwhile = Mutex::new(0);
    let is_first = AtomicBool::new(true);
    ladder::sum_on_threads(openings, 2, |_| {
        let mut counted = counted.lock().unwrap();
        if is_first.swap(false, Relaxed) {
            let patience = Duration::from_millis(1500);
            counted = changed.wait_timeout_while(counted, patience, |all| all.len() < 5).unwrap().0;
            *done_meanwhile.lock().unwrap() = counted.len();
        }
        counted.push(thread::current().id());
        changed.notify_all();
        0
    });
    let others = *done_meanwhile.get_mut().unwrap();
    assert!(
        others > 0,
        "while the slow opening is counted, no other is: two threads must count at the same time"
    );
    assert!(
        others == 5,
        "some openings wait until the slow one ends: the other thread must take them all meanwhile"
    );
    let threads: HashSet<_> = counted.into_inner().unwrap().into_iter().collect();
    // Whether one thread too many gets any work is luck, which must not decide a verdict.
    assert!(threads.len() <= 3, "more threads count than `threads` asks for");
}
