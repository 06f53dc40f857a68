//! `puzzle::read` on what mail and forums do to a grid, and on grids over the limit.

use backtracking::puzzle::{Format, read};

const GRID: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// Each puzzle on one line, or its error.
fn all(text: &str) -> Vec<String> {
    let items = read(text.as_bytes()).map(|item| match item {
        Ok(entry) => entry.puzzle.givens().written(Format::Line).trim().into(),
        Err(error) => error.to_string(),
    });
    items.collect()
}

/// The grid a row a line, each after `label`, whose `#` is the row's number.
fn labelled(label: &str) -> String {
    let label = |row: usize| label.replace('#', &(row + 1).to_string());
    (0..9).map(|row| format!("{}{}\n", label(row), &GRID[9 * row..][..9])).collect()
}

#[test]
fn quotes_and_short_labels_are_passed_over() {
    for label in ["> ", ">", "> > ", " >> ", "r#: ", "R# ", "L#) ", "> r#: "] {
        assert_eq!(all(&labelled(label)), [GRID], "{label}");
    }
    assert_ne!(all(&labelled("r#: ").replace("r2", "r7")), [GRID]);
}

#[test]
fn a_wrapped_line_is_joined_only_at_the_start_of_the_text() {
    for width in [40, 41, 50, 64, 72, 76, 80] {
        let lines = GRID.as_bytes().chunks(width).map(|line| String::from_utf8_lossy(line) + "\n");
        let wrapped: String = lines.collect();
        assert_eq!(all(&format!("{wrapped}\n")), [GRID], "{width}");
        let items = all(&format!("{GRID}\n{wrapped}"));
        assert_eq!(items.iter().filter(|item| *item == GRID).count(), 1, "{items:?}");
        assert_eq!(items.len(), 1 + wrapped.lines().count(), "{items:?}");
    }
}

#[test]
fn the_letter_o_for_a_blank_is_named() {
    for text in [labelled("").replace('.', "O"), GRID.replace('.', "o")] {
        let items = all(&text);
        assert!(items.len() == 1 && items[0].contains("r1c3 holds `O`"), "{items:?}");
    }
}

#[test]
fn a_grid_over_the_limit_is_refused_once() {
    for side in [401, 420, 441] {
        let row: String =
            (1..=side).map(|digit| format!("{digit} ")).chain(["\n".into()]).collect();
        let refusal = "line 1: this grid is over the limit of 400x400";
        assert_eq!(all(&row.repeat(side)), [refusal]);
    }
}
