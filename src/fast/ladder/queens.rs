//! Counting N queens with bit masks, then with the board's symmetry, then on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::search::{Flow, GO_ON, Observer};

/// What the queens of the rows above attack in the row to fill. Bit `c` of a mask is column `c`.
///
/// ```text
///   column      0 1 2 3 4
///   row above   . . Q . .
///   this row    . x x x .    falling = 1 << 1, columns = 1 << 2, rising = 1 << 3
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Attacks {
    /// Every column of the board.
    all: u32,
    /// The cells attacked from straight above.
    columns: u32,
    /// Those attacked along a diagonal whose column goes up by one at each row.
    rising: u32,
    /// Those attacked along a diagonal whose column goes down by one at each row.
    falling: u32,
}

impl Attacks {
    /// The first row of an empty board.
    ///
    /// # Panics
    /// If `side` is 0 or over 32.
    pub fn none(side: u32) -> Self {
        assert!((1..=32).contains(&side), "a board's side is from 1 to 32");
        Self { all: u32::MAX >> (32 - side), columns: 0, rising: 0, falling: 0 }
    }

    /// Whether every column has its queen.
    pub fn is_full(self) -> bool {
        self.columns == self.all
    }

    /// The cells of this row that no queen attacks.
    pub fn safe(self) -> u32 {
        self.all & !(self.columns | self.rising | self.falling)
    }

    /// The attacks on the next row, once this row has a queen on `column`, which is safe.
    pub fn one_row_down(self, column: u32) -> Self {
        // Exercise: add the queen to the three masks, and slide the diagonals by one
        let queen = 1 << column;
        Self {
            all: self.all,
            columns: self.columns | queen,
            rising: (self.rising | queen) << 1,
            falling: (self.falling | queen) >> 1,
        }
    }
}

/// Rung 1 again. Reports every way to put a queen on each row that is left. A move is a column,
/// and is reported when it is chosen and when it is undone. A solution is reported as `&()`.
pub fn queens_below(attacks: Attacks, observer: &mut impl Observer<u32, ()>) -> Flow {
    observer.call()?;
    // Exercise: try a queen on each safe cell of this row, and recurse on the next row
    if attacks.is_full() {
        return observer.solution(&());
    }
    let mut safe = attacks.safe();
    while safe != 0 {
        let column = safe.trailing_zeros();
        safe &= safe - 1;
        observer.choose(column);
        // The call gets a copy, so `attacks` has nothing to undo.
        queens_below(attacks.one_row_down(column), observer)?;
        observer.undo(column);
    }
    GO_ON
}

/// A first move, which stands for its mirror image too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// Where the first row has its queen.
    pub column: u32,
    /// How many solutions of the whole board each solution with this opening stands for.
    pub weight: u64,
}

/// Rung 4. One opening for each column of the first row or for its mirror image, never for both.
pub fn mirror_openings(side: u32) -> Vec<Opening> {
    // Exercise: list the columns of one half of the first row, each with its weight
    // The middle column of an odd board is its own image.
    let weight = |column| if column == side - 1 - column { 1 } else { 2 };
    (0..side.div_ceil(2)).map(|column| Opening { column, weight: weight(column) }).collect()
}

/// Rung 5. The sum of `weight * count(column)` over the openings, each counted once, by `threads`
/// threads at the same time (at least one). A thread that is free takes the next opening.
pub fn sum_on_threads(
    openings: &[Opening],
    threads: usize,
    count: impl Fn(u32) -> u64 + Sync,
) -> u64 {
    // Exercise: let each thread take openings until none is left; add up their sums
    let next = AtomicUsize::new(0);
    let work = || {
        let mut sum = 0;
        while let Some(opening) = openings.get(next.fetch_add(1, Ordering::Relaxed)) {
            sum += opening.weight * count(opening.column);
        }
        sum
    };
    thread::scope(|scope| {
        // All start before any is waited for.
        let workers: Vec<_> = (0..threads.max(1)).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().expect("`count` panicked")).sum()
    })
}
