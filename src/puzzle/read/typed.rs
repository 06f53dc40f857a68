//! Rows of a 9×9 grid as they are typed, with no other line to compare them with.

use super::alphabet;
use super::line::{self, Kind};
use super::mark::{self, Mark};

/// The rows on a line that comes after `done` rows: one as a rule, none on a border or an empty
/// line, several if they are pasted together.
#[doc(hidden)]
pub fn read_rows(text: &str, done: usize) -> Result<Vec<[u8; 9]>, String> {
    let marks = match &line::classify(0, text)[..] {
        [] | [Kind::Gap] => return Ok(Vec::new()),
        [Kind::Row(row)] if !row.is_solid() && row.ruled.is_some() => return Ok(Vec::new()),
        [Kind::Row(row)] => row.marks.clone(),
        [Kind::Whole(marks)] => marks.clone()?,
        _ => mark::cut(text).marks,
    };
    let count = marks.len() / 9;
    if count == 0 || marks.len() % 9 != 0 || done + count > 9 {
        return Err(format!("that is {} cells, and a row has 9", marks.len()));
    }
    // In its place in a grid, a bad cell gets its true name.
    let mut all = vec![Mark::Number(0); 81];
    let written = all[9 * done..].iter_mut().zip(marks).filter(|(_, mark)| !mark.seems_blank());
    written.for_each(|(place, mark)| *place = mark);
    let entry = alphabet::decode(&all, |_| 0).map_err(|error| error.cause)?;
    Ok(entry.puzzle.to_rows().unwrap_or_default()[done..done + count].to_vec())
}
