//! `--interactive`: asking for a grid row by row. Questions go to standard error.

use std::io::{self, Write};

use backtracking::cli::{Error, Result, note};
use backtracking::input::Lines;
use backtracking::puzzle::{Format, Grid, Puzzle, read_rows};

type Row = [u8; 9];

/// The puzzle that is typed. A bad row is asked for again, and the good ones are kept.
pub(super) fn ask() -> Result<Puzzle> {
    note("Type 9 rows of 9 cells, with 0 or . for an empty one. `back` takes a row back.");
    let mut lines = Lines::new(io::stdin(), 1 << 20);
    let mut rows: Vec<Row> = Vec::new();
    while rows.len() < 9 {
        let _ = write!(io::stderr(), "row {}: ", rows.len() + 1);
        let line = lines.next_line().map_err(|error| unfinished(&rows, &error.cause))?;
        let text = line.ok_or_else(|| unfinished(&rows, "it has ended"))?.text;
        if text.trim().eq_ignore_ascii_case("back") {
            rows.pop();
            continue;
        }
        match extended(&rows, text) {
            Ok(more) => rows = more,
            Err(cause) => note(format_args!("{cause}; try again")),
        }
    }
    Ok(Puzzle::sudoku(grid_of(&rows)))
}

/// The rows so far, then those of this line, if they are sound and clash with nothing.
fn extended(rows: &[Row], text: &str) -> std::result::Result<Vec<Row>, String> {
    let rows = [rows, &read_rows(text, rows.len())?].concat();
    Puzzle::sudoku(grid_of(&rows)).check_givens().map_err(|clash| clash.to_string())?;
    Ok(rows)
}

fn grid_of(rows: &[Row]) -> Grid {
    std::array::from_fn(|row| rows.get(row).copied().unwrap_or_default()).into()
}

/// An error that shows the rows typed so far, in a form that can be pasted back.
fn unfinished(rows: &[Row], cause: &str) -> Error {
    note("");
    let typed = grid_of(rows).written(Format::Line);
    let kept = if rows.is_empty() { "" } else { "; so far: " };
    let (count, typed) = (rows.len(), &typed[..9 * rows.len()]);
    Error::new(format_args!("standard input, after {count} of 9 rows: {cause}{kept}{typed}"))
}
