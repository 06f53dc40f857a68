//! Sudoku grids whose answers are known by construction, and how a failure shows them.

use crate::random::Random;

pub type Rows = [[u8; 9]; 9];
pub type At = (usize, usize);

pub const EMPTY: Rows = [[0; 9]; 9];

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
