//! Subsets, on the bits of a bitboard.
//!
//! A zone is read as a *table*: for each digit, nine bits for its places. The same few tables come
//! back in trace after trace, so each is worked out once and remembered.

use super::bits::{BitSet, COLUMN};
use crate::engines::bits::ones;

/// Nine bits for each digit, the lowest digit lowest.
type Table = u128;

/// The first of each nine bits. Multiplying by some of them copies a row of nine to each.
const FIRST_PLACES: Table = 0o001_001_001_001_001_001_001_001_001;

const FIRST_BOX: u32 = 0o007_007_007;

/// Tables lately seen, each with what subsets leave of it: nothing, if they find a contradiction.
pub struct Cache(Vec<[Table; 2]>);

impl Cache {
    const BITS: u32 = 14;

    pub fn new() -> Self {
        Self(vec![[0; 2]; 1 << Self::BITS])
    }

    fn reduced(&mut self, table: Table) -> Table {
        let folded = table as u64 ^ ((table >> 64) as u64).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let hash = folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Self::BITS);
        let slot = &mut self.0[hash as usize];
        if slot[0] != table {
            *slot = [table, reduce(table)];
        }
        slot[1]
    }
}

/// Applies the subsets of each zone that has changed since `before`. Says which digits lose a
/// place, and fails on a contradiction.
pub fn subsets(candidates: &mut BitSet, before: &BitSet, cache: &mut Cache) -> Option<u32> {
    let touched: [u32; 3] = std::array::from_fn(|band| {
        (0..9).fold(0, |cells, digit| cells | (candidates.0[digit][band] ^ before.0[digit][band]))
    });
    let (mut rows, mut boxes) = (0, 0);
    for (band, cells) in touched.into_iter().enumerate() {
        for k in 0..3 {
            rows |= u32::from(cells & (0o777 << (9 * k)) != 0) << (3 * band + k);
            boxes |= u32::from(cells & (FIRST_BOX << (3 * k)) != 0) << (3 * band + k);
        }
    }
    let any_band = touched[0] | touched[1] | touched[2];
    let columns = (any_band | (any_band >> 9) | (any_band >> 18)) & 0o777;
    let mut changed = 0;
    for n in ones(rows) {
        changed |= clear(candidates, cache, |p| in_row(p, n), |k| row_cell(n, k))?;
    }
    for n in ones(boxes) {
        changed |= clear(candidates, cache, |p| in_box(p, n), |k| box_cell(n, k))?;
    }
    for n in ones(columns) {
        changed |= clear(candidates, cache, |p| in_column(p, n), |k| column_cell(n, k))?;
    }
    Some(changed)
}

/// Applies the subsets of one zone. `read` gives a digit's nine bits there, and `cell` the band
/// and the bit that each of the nine stands for.
fn clear(
    candidates: &mut BitSet,
    cache: &mut Cache,
    read: impl Fn(&[u32; 3]) -> u32,
    cell: impl Fn(usize) -> (usize, usize),
) -> Option<u32> {
    let table = candidates.0.iter().rev().fold(0, |table, p| (table << 9) | Table::from(read(p)));
    let kept = cache.reduced(table);
    let (mut lost, mut changed) = (table ^ kept, 0);
    while lost != 0 && kept != 0 {
        let index = lost.trailing_zeros() as usize;
        let (digit, (band, bit)) = (index / 9, cell(index % 9));
        candidates.0[digit][band] &= !(1 << bit);
        changed |= 1 << digit;
        lost &= lost - 1;
    }
    (kept != 0).then_some(changed)
}

/// Those of a digit's places that are one of two in some zone.
pub fn paired(places: [u32; 3]) -> [u32; 3] {
    let mut paired = [0; 3];
    for n in 0..9 {
        let mut note = |zone: u32, cell: fn(usize, usize) -> (usize, usize)| {
            if zone.count_ones() == 2 {
                ones(zone).map(|k| cell(n, k)).for_each(|(band, bit)| paired[band] |= 1 << bit);
            }
        };
        note(in_row(&places, n), row_cell);
        note(in_box(&places, n), box_cell);
        note(in_column(&places, n), column_cell);
    }
    paired
}

fn in_row(places: &[u32; 3], n: usize) -> u32 {
    (places[n / 3] >> (n % 3 * 9)) & 0o777
}

fn row_cell(n: usize, k: usize) -> (usize, usize) {
    (n / 3, n % 3 * 9 + k)
}

fn in_box(places: &[u32; 3], n: usize) -> u32 {
    pack((places[n / 3] >> (n % 3 * 3)) & FIRST_BOX)
}

fn box_cell(n: usize, k: usize) -> (usize, usize) {
    (n / 3, k / 3 * 9 + n % 3 * 3 + k % 3)
}

/// The column's three triads are laid side by side, as a box.
fn in_column(places: &[u32; 3], n: usize) -> u32 {
    let triad = |band: usize| ((places[band] >> n) & COLUMN) << band;
    pack(triad(0) | triad(1) | triad(2))
}

fn column_cell(n: usize, k: usize) -> (usize, usize) {
    (k % 3, k / 3 * 9 + n)
}

/// The first box of a band, as nine bits.
fn pack(cells: u32) -> u32 {
    (cells | (cells >> 6) | (cells >> 12)) & 0o777
}

/// What subsets leave of a table.
///
/// Five digits in five cells leave four cells to four digits, so subsets of up to 4, naked and
/// hidden, are subsets of every size. By Hall's theorem, they then eliminate just the candidates
/// that no filling of the zone uses. Those are found from any one filling, as Régin does: a digit
/// can take another's cell if a chain of such moves leads back to its own.
fn reduce(table: Table) -> Table {
    let places: [u32; 9] = std::array::from_fn(|digit| (table >> (9 * digit)) as u32 & 0o777);
    let (mut holder, mut free) = ([0; 9], 0o777);
    if !(0..9).all(|digit| seat(digit, &places, &mut holder, &mut free, &mut 0)) {
        return 0;
    }
    // From each cell, the cells that a chain of moves can reach: Warshall's closure.
    let mut reach: Table = holder.iter().rev().fold(0, |t, &d| (t << 9) | Table::from(places[d]));
    let row = |reach: Table, cell: usize| (reach >> (9 * cell)) & 0o777;
    let those_reaching = |reach: Table, cell: usize| (reach >> cell) & FIRST_PLACES;
    for via in 0..9 {
        reach |= those_reaching(reach, via).wrapping_mul(row(reach, via));
    }
    // A move leads back if the cell that it takes reaches just as far as the cell that it leaves.
    let mut kept = table;
    for cell in 0..9 {
        let all = those_reaching(reach, cell);
        if reach & all.wrapping_mul(0o777) != all.wrapping_mul(row(reach, cell)) {
            for from in (0..9).filter(|&from| row(reach, from) != row(reach, cell)) {
                kept &= !(1 << (9 * holder[from] + cell));
            }
        }
    }
    kept
}

/// Gives `digit` a cell, moving others on if need be, but none out of a cell already `tried`.
fn seat(
    digit: usize,
    places: &[u32; 9],
    holder: &mut [usize; 9],
    free: &mut u32,
    tried: &mut u32,
) -> bool {
    if let Some(cell) = ones(places[digit] & *free).next() {
        *free ^= 1 << cell;
        holder[cell] = digit;
        return true;
    }
    while let Some(cell) = ones(places[digit] & !*tried).next() {
        *tried |= 1 << cell;
        if seat(holder[cell], places, holder, free, tried) {
            holder[cell] = digit;
            return true;
        }
    }
    false
}
