//! The handout's three examples, and two of Knuth's.
//!
//! In a tiling, the first items are the board's cells in reading order.

use super::{Item, Kind, MAX_ENTRIES, MAX_ITEMS, Problem, Refusal};
use crate::puzzle::Cell;

/// The ways to split `1..=n` into groups: each set that is not empty is an option.
pub fn partitions(n: usize) -> Result<Problem, Refusal> {
    if n >= 32 || (n as u64) << n > 2 * MAX_ENTRIES as u64 {
        return Err(Refusal::TooManyEntries);
    }
    let mut problem = Problem::new();
    add_primary(&mut problem, 1..=n)?;
    for set in 1..1_usize << n {
        problem.add_option(&(0..n).filter(|k| set >> k & 1 == 1).collect::<Vec<_>>())?;
    }
    Ok(problem)
}

/// Who bought what, and where. The five clues are no items: they rule options out.
pub fn shopping() -> Result<Problem, Refusal> {
    let mut problem = Problem::new();
    let people = add_primary(&mut problem, ["Alice", "Bob", "Dave"])?;
    let goods = add_primary(&mut problem, ["carrots", "potatoes", "onions"])?;
    let shops = add_primary(&mut problem, ["supermarket", "market", "grocer"])?;
    for triple in 0..27 {
        let option = [people[triple / 9], goods[triple / 3 % 3], shops[triple % 3]];
        let [who, what, shop] = option.map(|item| problem.name(item));
        let clues = [
            (who, shop) != ("Alice", "supermarket"),
            (what, shop) != ("carrots", "grocer"),
            what != "potatoes" || shop == "market",
            shop != "grocer" || who == "Bob" || who == "Dave",
            (who, what) != ("Dave", "onions"),
        ];
        if clues.iter().all(|&holds| holds) {
            problem.add_option(&option)?;
        }
    }
    Ok(problem)
}

/// Langford's rows: each of `1..=n` twice, with `k` other numbers between the two `k`s.
pub fn langford(n: usize) -> Result<Problem, Refusal> {
    let mut problem = Problem::new();
    let numbers = add_primary(&mut problem, 1..=n)?;
    let slots = add_primary(&mut problem, (1..=2 * n).map(|slot| format!("s{slot}")))?;
    for (k, number) in (1..).zip(numbers) {
        for (&first, &second) in slots.iter().zip(&slots[k + 1..]) {
            problem.add_option(&[number, first, second])?;
        }
    }
    Ok(problem)
}

/// The tilings of a board by as many L-shaped tiles of three cells as it takes.
pub fn trominoes(rows: usize, columns: usize) -> Result<Problem, Refusal> {
    let mut problem = board(rows, columns, |_| false)?;
    for cells in positions("##/#", rows, columns) {
        problem.add_option(&cells)?;
    }
    Ok(problem)
}

const PENTOMINOES: [(char, &str); 12] = [
    ('F', ".##/##/.#"),
    ('I', "#####"),
    ('L', "####/#"),
    ('N', "###/..##"),
    ('P', "###/##"),
    ('T', "###/.#/.#"),
    ('U', "#.#/###"),
    ('V', "###/#/#"),
    ('W', "#/##/.##"),
    ('X', ".#/###/.#"),
    ('Y', "####/.#"),
    ('Z', "##/.#/.##"),
];

/// The tilings of a board by the twelve pentominoes, each once. An 8×8 board has four cells too
/// many, so it loses those of its centre.
pub fn pentominoes(rows: usize, columns: usize) -> Result<Problem, Refusal> {
    let centre = |cell: Cell| matches!((cell.row, cell.column), (3..=4, 3..=4));
    let mut problem = board(rows, columns, |cell| (rows, columns) == (8, 8) && centre(cell))?;
    for (letter, picture) in PENTOMINOES {
        let piece = problem.add_item(letter, Kind::Primary)?;
        for cells in positions(picture, rows, columns) {
            if cells.iter().all(|&cell| problem.is_primary(cell)) {
                problem.add_option(&[&[piece], &cells[..]].concat())?;
            }
        }
    }
    Ok(problem)
}

fn add_primary(
    problem: &mut Problem,
    names: impl IntoIterator<Item: std::fmt::Display>,
) -> Result<Vec<Item>, Refusal> {
    names.into_iter().map(|name| problem.add_item(name, Kind::Primary)).collect()
}

/// An item for each cell. A hole need not be covered, so it is secondary.
fn board(rows: usize, columns: usize, is_hole: impl Fn(Cell) -> bool) -> Result<Problem, Refusal> {
    if rows.saturating_mul(columns) > MAX_ITEMS {
        return Err(Refusal::TooManyItems);
    }
    let mut problem = Problem::new();
    for cell in (0..rows * columns).map(|k| Cell::new(k / columns, k % columns)) {
        problem.add_item(cell, if is_hole(cell) { Kind::Secondary } else { Kind::Primary })?;
    }
    Ok(problem)
}

/// The cells under a tile, for each way to lay it on the board.
fn positions(picture: &str, rows: usize, columns: usize) -> impl Iterator<Item = Vec<Item>> {
    orientations(picture).into_iter().flat_map(move |tile| {
        (0..rows * columns).filter_map(move |corner| {
            let under = |cell: &Cell| {
                let (row, column) = (corner / columns + cell.row, corner % columns + cell.column);
                (row < rows && column < columns).then_some(row * columns + column)
            };
            tile.iter().map(under).collect()
        })
    })
}

/// The different shapes that a tile takes when it is turned or flipped. In its picture, `#` is a
/// cell and `/` ends a row.
fn orientations(picture: &str) -> Vec<Vec<Cell>> {
    let mut tile = Vec::new();
    for (row, line) in picture.split('/').enumerate() {
        tile.extend(line.match_indices('#').map(|(column, _)| Cell::new(row, column)));
    }
    let mut shapes = Vec::new();
    // Two reflections make a quarter turn, so eight of them in turn go through every orientation.
    for reflection in 0..8 {
        let bottom = tile.iter().map(|cell| cell.row).max().unwrap_or(0);
        for cell in &mut tile {
            *cell = match reflection % 2 {
                0 => Cell::new(cell.column, cell.row),
                _ => Cell::new(bottom - cell.row, cell.column),
            };
        }
        tile.sort();
        shapes.push(tile.clone());
    }
    shapes.sort();
    shapes.dedup();
    shapes
}
