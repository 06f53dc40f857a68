//! The board cut into numbered jobs: one for each band and each split.
//!
//! A *split* gives half of the columns that the band leaves free to the top, and the others to the
//! bottom. Turning the board over gives up to four splits that have as many solutions, so only the
//! smallest is counted, and its *weight* says for how many it stands.
//!
//! ```text
//!   T T b T b b    a split
//!   b b T b T T    left and right exchanged, which is also top and bottom exchanged: weight 2
//! ```
//!
//! An odd board has a middle row and a middle column, which exchanging rows with columns swaps.
//! That halves the work again: all eight symmetries are used.
//!
//! A job is worked out from its number, so 10¹⁸ of them take no room.

/// The most rows that a half may have.
pub const MAX_HEIGHT: usize = 12;

/// A prime. Multiplying by it shuffles the bands, so that any run of jobs is a fair sample.
const SHUFFLE: u128 = 0x9E37_79B9_7F4A_7C55;

/// How many rows each half gets.
pub fn best_height(side: usize) -> usize {
    match side {
        // Taller halves are no quicker, and their lists take several times the memory.
        ..=23 => (side / 2).min(10),
        // A band's queens thin the lists out, which leaves room for another row.
        24..=31 => 11,
        // A band of ten rows would have more jobs than a `u64` can number.
        _ => MAX_HEIGHT,
    }
}

/// Where the queens of one half may stand. Bit `c` of a mask is column `c`.
pub struct Room {
    /// The columns that the split gives it.
    pub columns: u32,
    /// For each row, from the board's edge inwards, the cells that the band rules out.
    pub forbidden: [u32; MAX_HEIGHT],
}

/// A band and a split, as the two halves see them.
pub struct Job {
    pub top: Room,
    pub bottom: Room,
    pub weight: u64,
}

/// Bit `i` says whether the `i`-th free column goes to the top.
#[derive(Clone, Copy)]
struct Split {
    to_top: u32,
    weight: u8,
}

/// All the jobs of a board.
pub struct Jobs {
    side: usize,
    height: usize,
    /// The ways to put a queen on each row of the band, those where two attack each other included.
    bands: u64,
    splits: Vec<Split>,
}

impl Jobs {
    pub fn new(side: usize, height: usize) -> Self {
        assert!(height <= MAX_HEIGHT.min(side / 2), "the halves must fit the board");
        let bands = (side as u64).pow((side - 2 * height) as u32);
        Self { side, height, bands, splits: splits(height as u32) }
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn len(&self) -> u64 {
        self.bands * self.splits.len() as u64
    }

    /// The job of this number, unless its band alone shows that it has nothing to count.
    pub fn get(&self, number: u64) -> Option<Job> {
        let splits = self.splits.len() as u64;
        let band = number / splits;
        // Each band starts one split later, or a share could meet the same splits in every band.
        let split = self.splits[((number + band) % splits) as usize];
        let queens = self.band(band)?;

        let (mut top, mut bottom) = (0, 0);
        let free = (0..self.side).filter(|column| !queens.contains(column));
        for (rank, column) in free.enumerate() {
            let half = if split.to_top >> rank & 1 == 1 { &mut top } else { &mut bottom };
            *half |= 1 << column;
        }
        let job = Job {
            top: self.room(top, queens.iter()),
            bottom: self.room(bottom, queens.iter().rev()),
            weight: split.weight.into(),
        };
        if self.side % 2 == 1 { self.without_transposes(job, &queens) } else { Some(job) }
    }

    /// Keeps the solutions whose middle column has its queen nearer to the centre than their middle
    /// row has, and counts them twice. The two distances differ, or the queens would attack each
    /// other, unless one queen stands on the centre.
    fn without_transposes(&self, mut job: Job, band: &[usize]) -> Option<Job> {
        let middle = self.side / 2;
        let distance = band[band.len() / 2].abs_diff(middle);
        if distance == 0 {
            return Some(job);
        }
        let in_band = band.iter().position(|&column| column == middle);
        if in_band.is_some_and(|row| row.abs_diff(band.len() / 2) >= distance) {
            return None;
        }
        for row in (0..self.height).filter(|row| middle - row >= distance) {
            job.top.forbidden[row] |= 1 << middle;
            job.bottom.forbidden[row] |= 1 << middle;
        }
        job.weight *= 2;
        Some(job)
    }

    /// The columns of a band's queens from the top down: the digits of its shuffled number.
    fn band(&self, number: u64) -> Option<Vec<usize>> {
        let mut digits = (u128::from(number) * SHUFFLE % u128::from(self.bands)) as u64;
        let mut queens: Vec<usize> = Vec::new();
        for row in 0..self.side - 2 * self.height {
            let column = (digits % self.side as u64) as usize;
            digits /= self.side as u64;
            let mut above = queens.iter().enumerate();
            if above.any(|(r, &c)| c == column || c.abs_diff(column) == row - r) {
                return None;
            }
            queens.push(column);
        }
        Some(queens)
    }

    /// The room left to a half by the band's queens, given from the nearest to the farthest.
    fn room<'a>(&self, columns: u32, queens: impl Iterator<Item = &'a usize>) -> Room {
        let mut forbidden = [0; MAX_HEIGHT];
        for (depth, column) in queens.enumerate() {
            let queen = 1_u64 << column;
            for (row, cells) in forbidden[..self.height].iter_mut().enumerate() {
                let distance = self.height - row + depth;
                *cells |= (queen << distance | queen >> distance) as u32;
            }
        }
        Room { columns, forbidden }
    }
}

/// One split of each family that the board's reflections exchange.
fn splits(height: u32) -> Vec<Split> {
    let all = (1_u32 << (2 * height)) - 1;
    let mirror = |mask: u32| mask.reverse_bits().checked_shr(32 - 2 * height).unwrap_or(0);
    let smallest_of_family = |to_top: u32| {
        let family = [to_top, mirror(to_top), all ^ to_top, all ^ mirror(to_top)];
        let repeats = family.iter().filter(|&&image| image == to_top).count() as u8;
        family.iter().all(|&image| to_top <= image).then(|| Split { to_top, weight: 4 / repeats })
    };
    (0..=all).filter(|mask| mask.count_ones() == height).filter_map(smallest_of_family).collect()
}
