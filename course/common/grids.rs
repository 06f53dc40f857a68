//! Sudoku grids for the steps, a plain solver of the steps' own, and how a failure shows a grid.

use std::ops::RangeInclusive;

use crate::random::Random;

pub type Rows = [[u8; 9]; 9];
pub type At = (usize, usize);

pub const EMPTY: Rows = [[0; 9]; 9];

/// The TP's example. The steps keep their own, since a student may edit the given one.
pub const PROBLEME1: &str =
    "1.......6..6.2.7..78945.1.3...8.7..4....3.....9...42.131297..4..4..12.789.8......";

/// The 81 cells in reading order.
pub fn cells() -> impl DoubleEndedIterator<Item = At> {
    (0..9).flat_map(|i| (0..9).map(move |j| (i, j)))
}

/// The grid of 81 characters, where anything but a digit is an empty cell.
pub fn from_line(line: &str) -> Rows {
    let mut grid = EMPTY;
    for ((i, j), symbol) in cells().zip(line.chars()) {
        grid[i][j] = symbol.to_digit(10).unwrap_or(0) as u8;
    }
    grid
}

/// A grid as 81 digits.
pub fn to_line(grid: &Rows) -> String {
    grid.as_flattened().iter().map(u8::to_string).collect()
}

/// A full and correct grid: one known grid, with its digits, rows and columns shuffled.
pub fn full(random: &mut Random) -> Rows {
    let known = from_line(
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179",
    );
    let mut lines = || -> Vec<usize> {
        let bands = random.permutation(3).into_iter();
        bands
            .flat_map(|band| random.permutation(3).into_iter().map(move |k| 3 * band + k))
            .collect()
    };
    let (rows, columns) = (lines(), lines());
    let digits = random.permutation(9);
    let digit = |i: usize, j: usize| digits[usize::from(known[rows[i]][columns[j]]) - 1] as u8 + 1;
    std::array::from_fn(|i| std::array::from_fn(|j| digit(i, j)))
}

/// `grid` with these cells emptied.
pub fn without(mut grid: Rows, holes: impl IntoIterator<Item = At>) -> Rows {
    for (i, j) in holes {
        grid[i][j] = 0;
    }
    grid
}

/// `count` different cells, in reading order.
pub fn some_cells(random: &mut Random, count: usize) -> Vec<At> {
    let mut chosen: Vec<At> = cells().collect();
    random.shuffle(&mut chosen);
    chosen.truncate(count);
    chosen.sort();
    chosen
}

/// The numbers, from 0 to 26, of a cell's row, column and box.
pub fn zones_of((i, j): At) -> [usize; 3] {
    [i, 9 + j, 18 + i / 3 * 3 + j / 3]
}

/// The cells of the zone of this number.
pub fn zone(number: usize) -> [At; 9] {
    let n = number % 9;
    std::array::from_fn(|k| [(n, k), (k, n), (n / 3 * 3 + k / 3, n % 3 * 3 + k % 3)][number / 9])
}

/// For each zone, a bit for each digit that stands in it.
pub struct Used([u16; 27]);

impl Used {
    pub fn by(grid: &Rows) -> Self {
        let mut used = Self([0; 27]);
        for k in 0..81 {
            let [row, column, block] = zones_of((k / 9, k % 9));
            let bit = 1 << grid[k / 9][k % 9];
            used.0[row] |= bit;
            used.0[column] |= bit;
            used.0[block] |= bit;
        }
        used
    }

    /// A bit for each digit that none of the cell's zones holds.
    pub fn free(&self, cell: At) -> u16 {
        let [row, column, block] = zones_of(cell);
        0b11_1111_1110 & !(self.0[row] | self.0[column] | self.0[block])
    }

    /// Adds a digit that is free there, or removes one that stands there.
    fn toggle(&mut self, cell: At, digit: u8) {
        zones_of(cell).iter().for_each(|&zone| self.0[zone] ^= 1 << digit);
    }
}

/// Every solution of a grid in which no digits clash, unless a search of them all, in reading
/// order, makes more than so many `calls`. No order of the digits can then make more.
pub fn solutions(grid: &Rows, mut calls: usize) -> Option<Vec<Rows>> {
    fn fill(
        g: &mut Rows,
        used: &mut Used,
        holes: &[At],
        calls: &mut usize,
        all: &mut Vec<Rows>,
    ) -> Option<()> {
        *calls = calls.checked_sub(1)?;
        let Some((&(i, j), later)) = holes.split_first() else {
            all.push(*g);
            return Some(());
        };
        let free = used.free((i, j));
        for digit in 1..10 {
            if free >> digit & 1 == 1 {
                g[i][j] = digit;
                used.toggle((i, j), digit);
                fill(g, used, later, calls, all)?;
                used.toggle((i, j), digit);
            }
        }
        Some(())
    }
    let (holes, mut all) = (holes_of(grid), Vec::new());
    fill(&mut { *grid }, &mut Used::by(grid), &holes, &mut calls, &mut all)?;
    Some(all)
}

/// The empty cells, in reading order.
pub fn holes_of(grid: &Rows) -> Vec<At> {
    cells().filter(|&(i, j)| grid[i][j] == 0).collect()
}

/// The most calls that the search of a seeded puzzle takes, whatever the seed.
pub const EASY: usize = 600;

/// An [`EASY`] puzzle with so many holes, whose number of solutions is among those `wanted`.
pub fn puzzle(random: &mut Random, holes: usize, wanted: RangeInclusive<usize>) -> Rows {
    loop {
        let grid = without(full(random), some_cells(random, holes));
        if solutions(&grid, EASY).is_some_and(|all| wanted.contains(&all.len())) {
            return grid;
        }
    }
}

/// An [`EASY`] puzzle with no clash and no solution. A digit of the last row has moved along it,
/// out of a cell where all eight others are still ruled out by the column.
pub fn dead_end(random: &mut Random, more_holes: usize) -> Rows {
    loop {
        let (solved, from, to) = (full(random), 6 + random.below(3), random.below(6));
        let digit = solved[8][from];
        let twins = cells().filter(|&(i, j)| solved[i][j] == digit);
        let more = some_cells(random, more_holes).into_iter().filter(|&(_, j)| j != from);
        let mut grid = without(solved, twins.chain(more));
        grid[8][to] = digit;
        if solutions(&grid, EASY).is_some() {
            return grid;
        }
    }
}

/// A grid with its rows and columns numbered from 0, and the `marked` cells in brackets.
pub fn show(grid: &Rows, marked: &[At]) -> String {
    let mut text = String::from("    0  1  2   3  4  5   6  7  8\n");
    for (i, j) in cells() {
        if j == 0 {
            text += if i == 3 || i == 6 { "   ---------+---------+---------\n" } else { "" };
            text += &format!("{i}  ");
        }
        let symbol = if grid[i][j] == 0 { ".".into() } else { grid[i][j].to_string() };
        text +=
            &if marked.contains(&(i, j)) { format!("[{symbol}]") } else { format!(" {symbol} ") };
        text += ["", "", "|", "", "", "|", "", "", "\n"][j];
    }
    text
}
