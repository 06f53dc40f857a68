//! Making a square of a block of rows: setting aside borders, labels and margins, or saying why
//! the block is no grid.

use super::line::Row;
use super::mark::{Mark, SMALLEST_SIDE, filled, words};
use super::{alphabet, ruled};
use crate::input::Error;
use crate::puzzle::rules::box_shape;

/// The width that most of the rows have.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut widths = Vec::from_iter(rows.iter().map(|row| (row.is_solid(), row.marks.len())));
    widths.sort_unstable();
    let runs = widths.chunk_by(|a, b| a == b);
    runs.max_by_key(|run| (run[0].0, run.len())).map_or(0, |run| run[0].1)
}

/// How many are surely rows.
pub(super) fn solid(rows: &[Row]) -> usize {
    rows.iter().filter(|row| row.is_solid()).count()
}

/// All their marks, in reading order.
pub(super) fn marks_of(rows: &[Row]) -> Vec<Mark> {
    rows.iter().flat_map(|row| &row.marks).copied().collect()
}

/// The rows of the grid that `block` draws: as many as each has marks. `block` is not empty.
pub(super) fn square(block: &[Row]) -> Result<Vec<Row>, Error> {
    let read = |rows: &[Row]| without_labels(rows).map_or_else(|| fit(rows), Ok);
    let (header, body) = (&block[0], &block[1..]);
    let headed = (!body.is_empty() && numbers_columns(header)).then(|| read(body));
    match (read(block), headed) {
        (_, Some(Ok(headed))) if opens_with_a_header(block) => Ok(headed),
        (Ok(plain), Some(Ok(headed))) if plain.len() == headed.len() => {
            let cause = "this line could be a row or the columns' numbers; write empty rows with 0";
            Err(Error::at(header.line, cause))
        }
        // `123456789` above nine packed rows may be a tenth row, so a header needs room.
        (_, Some(Ok(headed))) if header.spaced => Ok(headed),
        (plain, _) => plain,
    }
}

/// Whether these marks number things: `1 2 3`, `0 1 2` or `A B C`, which may skip the I.
fn count_up(marks: &[Mark]) -> bool {
    let follows = |pair: &[Mark]| match (pair[0], pair[1]) {
        (Mark::Number(a), Mark::Number(b)) => b.checked_sub(a) == Some(1),
        (Mark::Letter(a), Mark::Letter(b)) => b as u32 == a as u32 + 1 || (a, b) == ('H', 'J'),
        _ => false,
    };
    matches!(marks, [Mark::Number(0 | 1) | Mark::Letter('A'), _, ..])
        && marks.windows(2).all(follows)
}

/// Whether a row could be the numbers of the columns, perhaps after a corner.
pub(super) fn numbers_columns(row: &Row) -> bool {
    count_up(&row.marks) || row.marks.get(1..).is_some_and(count_up)
}

/// Whether the first row counts up and can only be a header: it has letters over a 9×9 grid, or
/// one of its numbers comes again in its column.
pub(super) fn opens_with_a_header(rows: &[Row]) -> bool {
    let header = &rows[0].marks;
    let clashes = |row: &Row| row.marks.iter().zip(header).skip(1).any(|(a, b)| a == b);
    let lettered = header.len() == 9 && header[0] == Mark::Letter('A');
    count_up(header) && (lettered || rows[1..].iter().take(header.len()).any(clashes))
}

/// The square that is left without each row's first mark, if those are labels: numbers, or words.
fn without_labels(block: &[Row]) -> Option<Vec<Row>> {
    let solid = || block.iter().filter(|row| row.is_solid());
    let labels: Vec<Mark> = solid().map(|row| row.marks[0]).collect();
    let named = !labels.is_empty() && labels.iter().all(|mark| matches!(mark, Mark::Stray(_)));
    let has_room = |row: &Row| row.spaced && row.marks.len() != labels.len();
    if !(named || count_up(&labels)) || !solid().any(has_room) || ruled::by_place(block).is_some() {
        return None;
    }
    let after_label = |text: &String| Some(text.split_once(words(text).next()?)?.1.to_owned());
    let strip = |row: &Row| Row {
        marks: row.marks[1..].into(),
        ruled: row.ruled.as_ref().and_then(after_label),
        ..*row
    };
    fit(&Vec::from_iter(solid().map(strip))).ok()
}

/// The square that rows without labels make.
fn fit(block: &[Row]) -> Result<Vec<Row>, Error> {
    let (first, last) = (block[0].line, block[block.len() - 1].line);
    let (marks, width) = (marks_of(block), usual_width(block));
    if solid(block) <= 9 && width <= 9 && alphabet::list_candidates(&marks) {
        return Err(Error::at(first, alphabet::PENCIL_MARKS));
    }
    let mut rows = ruled::by_place(block).unwrap_or_else(|| block.to_vec());
    // A line of dots that is too long for an empty row is a border.
    let dotted = |row: &Row| row.marks.iter().all(|&mark| mark == Mark::Blank('.'));
    rows.retain(|row| row.spaced || row.marks.len() <= width || !dotted(row));
    drop_margins(&mut rows)?;
    let rows = without_separators(rows)?;
    let width = usual_width(&rows);
    if rows.len() == 3 && rows.iter().all(|band| band.marks.len() == 27) {
        let row = |k: usize| Row {
            marks: rows[k / 3].marks[k % 3 * 9..][..9].into(),
            ruled: None,
            ..rows[k / 3]
        };
        return Ok((0..9).map(row).collect());
    }
    if let Some(row) = rows.iter().find(|row| row.marks.len() != width) {
        let count = row.marks.len();
        let mut cause = format!("this row has {count} cells, and the others have {width}");
        if width < 9 && filled(&marks) == marks.len() {
            cause += "; a space is a blank only in its place between rules";
        }
        return Err(Error::at(row.line, cause));
    }
    let (high, wide) = box_shape(width);
    let across = |row: &Row| row.ruled.as_ref().map_or(1, |text| ruled::panes(text).len());
    let cause = match rows.len() {
        0 | 1 => format!("{width} cells, where a 9x9 grid has 81, or 9 rows of 9"),
        count if count != width => format!(
            "the grid from here to line {last} has {count} rows of {width} cells; it needs as \
             many rows as columns"
        ),
        ..SMALLEST_SIDE => format!("a grid has at least {SMALLEST_SIDE} rows"),
        // Tall boxes would be solved under other rules than were meant.
        _ if across(&rows[0]) == wide && high != wide && high > 1 => format!(
            "the boxes are drawn {high} wide, but a {width}x{width} grid has boxes {wide} wide \
             and {high} high; write its columns as rows"
        ),
        _ => return Ok(rows),
    };
    Err(Error::at(first, cause))
}

/// Where `side` of `count` things start, if only `spare` ones at the two ends may go. It is `Err`
/// with whether there are several ways, rather than none.
fn trim(count: usize, side: usize, spare: impl Fn(&usize) -> bool) -> Result<usize, bool> {
    let before = (0..count).take_while(&spare).count();
    let after = (0..count).rev().take_while(&spare).count();
    let (least, most) = ((count - side).saturating_sub(after), (count - side).min(before));
    if least == most { Ok(least) } else { Err(least < most) }
}

/// Drops a spreadsheet's empty columns from around a grid of 9, 16 or 25.
fn drop_margins(rows: &mut [Row]) -> Result<(), Error> {
    let width = usual_width(rows);
    let side = [9, 16, 25].into_iter().find(|&side| solid(rows) <= side).unwrap_or(width);
    let too_large = |mark: &Mark| matches!(*mark, Mark::Number(number) if number as usize > side);
    if width <= side || rows.len() < side || marks_of(rows).iter().any(too_large) {
        return Ok(());
    }
    let holds = |row: &Row, k: usize| row.marks.get(k).is_some_and(|&mark| mark != Mark::NOTHING);
    match trim(width, side, |&column| !rows.iter().any(|row| holds(row, column))) {
        Ok(start) => {
            for row in rows.iter_mut().filter(|row| row.marks.len() == width) {
                row.marks = row.marks[start..start + side].to_vec();
            }
        }
        Err(true) if rows.len() == side => {
            let cause = "the first column could be empty cells or a margin; write empty cells as 0";
            return Err(Error::at(rows[0].line, cause));
        }
        Err(_) => {}
    }
    Ok(())
}

/// Of the lines like `---------`, keeps those that are empty rows.
fn without_separators(mut rows: Vec<Row>) -> Result<Vec<Row>, Error> {
    let (side, sure) = (usual_width(&rows), solid(&rows));
    let written = marks_of(&Vec::from_iter(rows.iter().filter(|row| row.is_solid()).cloned()));
    let is_spelt = |row: &Row| sure == 0 || written.contains(&row.marks[0]);
    rows.retain(|row| row.is_solid() || (sure < side && row.marks.len() == side && is_spelt(row)));
    // Among too many, an empty row is spaced as the others are.
    let spaced = (rows.len() > side).then(|| rows.iter().any(|row| row.is_solid() && row.spaced));
    rows.retain(|row| row.is_solid() || row.spaced || spaced != Some(true));
    if sure >= side || rows.len() <= side {
        return Ok(rows);
    }
    // Those too many are the borders of all the bands, framed or not, or else an outer margin.
    let (height, bands) = box_shape(side);
    let unframed = usize::from(rows.len() < side + bands);
    let (mut kept, mut places) = (rows.clone(), unframed..);
    kept.retain(|row| places.next().is_some_and(|k| k % (height + 1) > 0) || row.is_solid());
    if kept.len() == side && rows.len().abs_diff(side + bands) == 1 {
        return Ok(kept);
    }
    let line = rows.iter().find(|row| !row.is_solid()).map_or(0, |row| row.line);
    let cause = "this line could be an empty row or a separator; write empty rows with 0";
    let start = trim(rows.len(), side, |&place| !rows[place].is_solid());
    start.map(|start| rows[start..start + side].to_vec()).map_err(|_| Error::at(line, cause))
}
