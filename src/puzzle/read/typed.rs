//! Rows of a 9×9 grid as they are typed, with no other line to compare them with.

use super::line::{self, Content, Context};
use super::token::{self, Token};
use super::{alphabet, code};

/// The rows on a line that comes after `done` rows: one as a rule, none on a border or an empty
/// line, several if they are pasted together.
pub fn read_rows(text: &str, done: usize) -> Result<Vec<[u8; 9]>, String> {
    let text = code::undressed(text).replace("],", "] ").replace("},", "} ");
    let cells = match line::content_of(&text, false, Context::default()) {
        Some(Content::Row(row)) if !row.is_solid && row.ruled.is_some() => Vec::new(),
        Some(Content::Row(row) | Content::Grid(row)) => row.tokens,
        Some(Content::Prose(..)) => token::cut(&text).0,
        _ => Vec::new(),
    };
    if cells.len() % 9 != 0 || 9 * done + cells.len() > 81 {
        return Err(format!("that is {} cells, and a row has 9", cells.len()));
    }
    // In its place in a grid, a bad cell gets its true name.
    let mut all = [Token::Number(0); 81];
    let written = all[9 * done..].iter_mut().zip(&cells).filter(|(_, cell)| !cell.seems_blank());
    written.for_each(|(place, cell)| *place = *cell);
    let entry = alphabet::decode(&all, |_| 0).map_err(|error| error.cause)?;
    Ok(entry.puzzle.to_rows().unwrap_or_default()[done..][..cells.len() / 9].to_vec())
}
