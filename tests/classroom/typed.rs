//! The grid that a copy's `sudoku` reads.

#[path = "../../course/sudoku/typed.rs"]
mod reader;

use std::fs;

use reader::digits;

/// The grid of every sample.
const GRID: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";

#[test]
fn a_sample_is_read_rightly_or_refused() {
    let right: Vec<u8> = GRID.bytes().map(|digit| digit - b'0').collect();
    let mut refused = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/formats")).unwrap() {
        let entry = entry.unwrap();
        match digits(entry.path().to_str()) {
            Ok(found) => assert_eq!(found.as_ref(), Some(&right), "{entry:?}"),
            Err(_) => refused.push(entry.file_name().into_string().unwrap()),
        }
    }
    let typed = ["forum", "handout", "titled", "spaces-for", "spreadsheet", "notepad", "simple"];
    assert!(
        !refused.iter().any(|name| typed.iter().any(|start| name.starts_with(start))),
        "{refused:?}"
    );
}

#[test]
fn a_slip_is_refused_with_its_line() {
    let rows: Vec<&str> = (0..9).map(|row| &GRID[9 * row..][..9]).collect();
    let slip = |from, to| digits(Some(&rows.join("\n").replacen(from, to, 1))).unwrap_err();
    assert!(slip("600195000", "60019500").starts_with("the grid: line 2: it has 8 cells"));
    assert!(slip("098", "O98").starts_with("the grid: line 3: 'O'"));
    assert!(slip("000080079", "").contains("72 cells"));
}
