//! Making a square of a block of rows: setting aside borders, labels and margins, or saying why
//! the block is no grid.

use super::line::Row;
use super::mark::Mark;
use super::{SMALLEST_SIDE, alphabet, ruled};
use crate::input::Error;
use crate::puzzle::rules::box_shape;

/// The width that most of the rows have.
pub(super) fn usual_width<'a>(rows: impl Iterator<Item = &'a Row>) -> usize {
    let mut widths: Vec<(bool, usize)> =
        rows.map(|row| (row.is_solid(), row.marks.len())).collect();
    widths.sort_unstable();
    let runs = widths.chunk_by(|a, b| a == b);
    runs.max_by_key(|run| (run[0].0, run.len())).map_or(0, |run| run[0].1)
}

/// The rows of the grid that `block` draws: as many as each has marks. `block` is not empty.
pub(super) fn square(block: &[Row]) -> Result<Vec<Row>, Error> {
    let (first, last) = (block[0].line, block[block.len() - 1].line);
    let marks: Vec<Mark> = block.iter().flat_map(|row| row.marks.iter().copied()).collect();
    if block.iter().filter(|row| row.is_solid()).count() <= 9 && usual_width(block.iter()) <= 9 {
        alphabet::refuse_pencil_marks(&marks).map_err(|cause| Error::at(first, cause))?;
    }
    let below_numbers = || ruled::by_place(&block[1..]).filter(|_| numbers_columns(&block[0]));
    let by_place =
        ruled::by_place(block).or_else(|| below_numbers().filter(|rows| !rows.is_empty()));
    let mut rows = by_place.unwrap_or_else(|| block.to_vec());
    drop_dotted_borders(&mut rows);
    drop_margins(&mut rows)?;
    drop_separators(&mut rows)?;
    drop_labels(&mut rows);
    let width = usual_width(rows.iter());
    if rows.len() == 3 && rows.iter().all(|row| row.marks.len() == 27) {
        return Ok(rows.iter().flat_map(thirds).collect());
    }
    if let Some(row) = rows.iter().find(|row| row.marks.len() != width) {
        let no_blank = width < 9 && !marks.iter().any(|mark| mark.seems_blank());
        let hint =
            if no_blank { "; a space is a blank only in its place between rules" } else { "" };
        let count = row.marks.len();
        let cause = format!("this row has {count} cells, and the others have {width}{hint}");
        return Err(Error::at(row.line, cause));
    }
    if rows.len() != width || width < SMALLEST_SIDE {
        let cause = match rows.len() {
            0 | 1 => format!("{width} cells, where a 9x9 grid has 81, or 9 rows of 9"),
            count if count == width => format!("a grid has at least {SMALLEST_SIDE} rows"),
            count => format!(
                "the grid from here to line {last} has {count} rows of {width} cells; it needs as \
                 many rows as columns"
            ),
        };
        return Err(Error::at(first, cause));
    }
    check_boxes(&rows[0], width)?;
    Ok(rows)
}

/// The three rows of a band that is written on one line.
fn thirds(band: &Row) -> impl Iterator<Item = Row> {
    band.marks.chunks(9).map(|marks| Row { marks: marks.to_vec(), ruled: None, ..*band })
}

/// Refuses boxes drawn taller than wide, which would be solved under other rules than meant.
fn check_boxes(row: &Row, side: usize) -> Result<(), Error> {
    let across = row.ruled.as_ref().map_or(1, |text| ruled::panes(text).len());
    let (height, width) = box_shape(side);
    if across == width && height != width && height > 1 {
        let cause = format!(
            "the boxes are drawn {height} wide, but a {side}x{side} grid has boxes {width} wide \
             and {height} high; write its columns as rows"
        );
        return Err(Error::at(row.line, cause));
    }
    Ok(())
}

/// Drops the lines of dots that are too long to be empty rows.
fn drop_dotted_borders(rows: &mut Vec<Row>) {
    let width = usual_width(rows.iter());
    let dotted = |row: &Row| row.marks.iter().all(|&mark| mark == Mark::Blank('.'));
    rows.retain(|row| row.spaced || row.marks.len() <= width || !dotted(row));
}

/// How many to drop at the start, when `excess` must go and there is one way only to take them
/// from the `before` spare ones at the start and the `after` at the end.
fn share_out(excess: usize, before: usize, after: usize) -> Option<usize> {
    let (least, most) = (excess.saturating_sub(after), excess.min(before));
    (least == most).then_some(least)
}

/// Drops a spreadsheet's empty columns from around a grid of 9, 16 or 25.
fn drop_margins(rows: &mut [Row]) -> Result<(), Error> {
    let width = usual_width(rows.iter());
    let solid = rows.iter().filter(|row| row.is_solid()).count();
    let Some(side) = [9, 16, 25].into_iter().find(|&side| solid <= side) else { return Ok(()) };
    let too_large = |mark: &Mark| matches!(*mark, Mark::Number(number) if number as usize > side);
    if width <= side || rows.len() < side || rows.iter().any(|row| row.marks.iter().any(too_large))
    {
        return Ok(());
    }
    let is_empty = |column: &usize| {
        rows.iter().all(|row| row.marks.get(*column).is_none_or(|&mark| mark == Mark::NOTHING))
    };
    let before = (0..width).take_while(is_empty).count();
    let after = (0..width).rev().take_while(is_empty).count();
    let Some(start) = share_out(width - side, before, after) else {
        let either = rows.len() == side && before + after > width - side;
        let cause = "the first column could be empty cells or a margin; write empty cells as 0";
        return if either { Err(Error::at(rows[0].line, cause)) } else { Ok(()) };
    };
    for row in rows.iter_mut().filter(|row| row.marks.len() == width) {
        row.marks = row.marks[start..start + side].to_vec();
    }
    Ok(())
}

/// Of the lines like `---------`, keeps those that are empty rows.
fn drop_separators(rows: &mut Vec<Row>) -> Result<(), Error> {
    let side = usual_width(rows.iter());
    let solid: Vec<Row> = rows.iter().filter(|row| row.is_solid()).cloned().collect();
    let spelt = |blank| solid.is_empty() || solid.iter().any(|row| row.marks.contains(&blank));
    let lacking = solid.len() < side;
    rows.retain(|row| {
        row.is_solid() || (lacking && row.marks.len() == side && spelt(row.marks[0]))
    });
    if lacking && rows.len() > side {
        *rows = choose_rows(rows, side).ok_or_else(|| {
            let line = rows.iter().find(|row| !row.is_solid()).map_or(0, |row| row.line);
            let cause = "this line could be an empty row or a separator; write empty rows with 0";
            Error::at(line, cause)
        })?;
    }
    Ok(())
}

/// The `side` rows of too many, if the others can only be borders of bands or an outer margin.
fn choose_rows(rows: &[Row], side: usize) -> Option<Vec<Row>> {
    let (height, bands) = box_shape(side);
    for framed in [false, true] {
        let is_border = |place: usize| (place + usize::from(!framed)) % (height + 1) == 0;
        let (borders, kept): (Vec<_>, Vec<_>) =
            rows.iter().enumerate().partition(|&(place, _)| is_border(place));
        let expected = if framed { bands + 1 } else { bands - 1 };
        let drawn = borders.len() == expected && !borders.iter().any(|(_, row)| row.is_solid());
        if drawn && kept.len() == side {
            return Some(kept.into_iter().map(|(_, row)| row.clone()).collect());
        }
    }
    let before = rows.iter().take_while(|row| !row.is_solid()).count();
    let after = rows.iter().rev().take_while(|row| !row.is_solid()).count();
    let start = share_out(rows.len() - side, before, after)?;
    Some(rows[start..start + side].to_vec())
}

/// Whether these marks number things: `1 2 3`, `0 1 2` or `A B C`, which may skip the I.
pub(super) fn count_up(marks: &[Mark]) -> bool {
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

/// Drops the numbers of the columns and the labels of the rows, where the grid is whole without.
fn drop_labels(rows: &mut Vec<Row>) {
    let labelled = |rows: &[Row]| {
        let labels: Vec<Mark> = rows.iter().filter_map(|row| row.marks.first().copied()).collect();
        let named = labels.iter().all(|label| matches!(label, Mark::Stray(_)));
        rows.iter().all(|row| row.marks.len() == rows.len() + 1) && (named || count_up(&labels))
    };
    if let [header, body @ ..] = &rows[..] {
        let whole = body.iter().all(|row| row.marks.len() == body.len());
        // `123456789` above nine packed rows is more likely a tenth row, so labels need room.
        if numbers_columns(header) && header.spaced && (whole || labelled(body)) {
            rows.remove(0);
        }
    }
    if labelled(rows) && rows.iter().all(|row| row.spaced) {
        for row in rows {
            row.marks.remove(0);
            row.ruled = None;
        }
    }
}
