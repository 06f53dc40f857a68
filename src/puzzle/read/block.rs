//! Making a square of a block of rows: setting aside borders, labels and margins, or saying why
//! the block is no grid.

use std::ops::Range;

use super::alphabet::{self, decode};
use super::line::Row;
use super::ruled;
use super::token::{SMALLEST_SIDE, Token, USUAL_SIDES, filled, words};
use crate::input::Error;
use crate::puzzle::rules::box_shape;
use crate::support::language::tr;

/// The width that most of the rows have.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths = Vec::from_iter(rows.iter().map(|row| (row.is_solid, row.tokens.len())));
    widths.sort_unstable();
    let runs = widths.chunk_by(|a, b| a == b);
    runs.max_by_key(|run| (run[0].0, run.len())).map_or(0, |run| run[0].1)
}

/// How many are surely rows.
pub(super) fn solid(rows: &[Row]) -> usize {
    rows.iter().filter(|row| row.is_solid).count()
}

/// All their tokens, in reading order.
pub(super) fn tokens_of(rows: &[Row]) -> Vec<Token> {
    rows.iter().flat_map(|row| &row.tokens).copied().collect()
}

/// The rows of the grid that `block` draws: as many as each has tokens. `block` is not empty.
pub(super) fn square(block: &[Row]) -> Result<Vec<Row>, Error> {
    let read = |rows: &[Row]| without_labels(rows).map_or_else(|| fit(rows), Ok);
    let (top, body) = (&block[0], &block[1..]);
    let below = match body {
        [_, ..] if numbers_columns(top) => read(body).ok(),
        [_, ..] if opens_with_a_caption(block) && !opens_with_a_caption(body) => square(body).ok(),
        _ => None,
    };
    match (read(block), below) {
        (_, Some(below)) if opens_with_a_header(block) => Ok(below),
        (Ok(all), Some(below)) if all.len() == below.len() => {
            let cause = tr!("this could be a row or the columns' numbers; write empty rows with 0");
            Err(Error::at(top.context.line, cause))
        }
        // `123456789` above nine packed rows may be a tenth row, so a header needs room.
        (_, Some(below)) if top.spaced && numbers_columns(top) => Ok(below),
        (Err(_), Some(below)) if !numbers_columns(top) => Ok(below),
        (all, _) => all,
    }
}

fn is_a_grid(rows: &[Row]) -> bool {
    !rows.is_empty() && square(rows).is_ok_and(|grid| !opens_with_a_header(&grid))
}

/// Whether the rows lack none, even if what they hold is in doubt.
pub(super) fn is_complete(rows: &[Row]) -> bool {
    let is_headed = numbers_columns(&rows[0]) && is_a_grid(&rows[1..]);
    is_headed || solid(rows) > room(rows) || is_a_grid(rows)
}

/// How many rows each grid takes, and how many up to the next, if these are several grids drawn
/// alike that no empty line parts. Unless they are `all`, the last may be cut short.
pub(super) fn period(rows: &[Row], all: bool) -> Option<(usize, usize)> {
    let counts = SMALLEST_SIDE..=rows.len() / 2;
    counts.flat_map(|count| [(count, count + 1), (count, count)]).find(|&(height, period)| {
        let fits = |(grid, after)| solid(after) == 0 && is_a_grid(grid);
        let mut grids = rows.chunks(period).filter(|rows| all || rows.len() == period);
        grids.all(|rows| rows.split_at_checked(height).is_some_and(fits))
    })
}

/// How many solid rows the grid of these rows may have.
pub(super) fn room(rows: &[Row]) -> usize {
    let least = if are_ruled(&rows[usize::from(rows.len() > 1)..]) { 9 } else { 0 };
    let caption = usize::from(opens_with_a_caption(rows));
    let header = usize::from(rows.get(caption).is_some_and(numbers_columns));
    usual_width(rows).max(least) + caption + header
}

/// Between rules a space may be a blank, so the tokens do not tell the width.
fn are_ruled(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.ruled.is_some())
}

/// Whether the first row is rather a figure, such as `2022`.
pub(super) fn opens_with_a_caption(rows: &[Row]) -> bool {
    let is_unlike = rows[0].tokens.len().abs_diff(usual_width(&rows[1..])) > 1;
    (is_unlike || are_ruled(&rows[1..])) && rows[0].is_solid && rows[0].ruled.is_none()
}

/// Whether these tokens number things: `1 2 3`, `0 1 2` or `A B C`, which may skip the I.
fn count_up(tokens: &[Token]) -> bool {
    let follows = |pair: &[Token]| match (pair[0], pair[1]) {
        (Token::Number(a), Token::Number(b)) => b.checked_sub(a) == Some(1),
        (Token::Letter(a), Token::Letter(b)) => b as u32 == a as u32 + 1 || (a, b) == ('H', 'J'),
        _ => false,
    };
    matches!(tokens, [Token::Number(0 | 1) | Token::Letter('A'), _, ..])
        && tokens.windows(2).all(follows)
}

/// Whether a row could be the numbers of the columns, perhaps after a corner.
pub(super) fn numbers_columns(row: &Row) -> bool {
    count_up(&row.tokens) || row.tokens.get(1..).is_some_and(count_up)
}

/// Whether the first row counts up and can only be a header: it has letters over a 9×9 grid, or
/// one of its numbers comes again in its column.
fn opens_with_a_header(rows: &[Row]) -> bool {
    let header = &rows[0].tokens;
    let clashes = |row: &Row| row.tokens.iter().zip(header).skip(1).any(|(a, b)| a == b);
    let lettered = header.len() == 9 && header[0] == Token::Letter('A');
    count_up(header) && (lettered || rows[1..].iter().take(header.len()).any(clashes))
}

/// The square that is left without each row's first token, if those are labels: numbers, or words.
fn without_labels(block: &[Row]) -> Option<Vec<Row>> {
    let solid = || block.iter().filter(|row| row.is_solid);
    let labels: Vec<Token> = solid().map(|row| row.tokens[0]).collect();
    let named = !labels.is_empty() && labels.iter().all(|token| matches!(token, Token::Stray(_)));
    let has_room = |row: &Row| row.spaced && row.tokens.len() != labels.len();
    if !(named || count_up(&labels)) || !solid().any(has_room) || ruled::by_place(block).is_some() {
        return None;
    }
    let after_label = |text: &String| Some(text.split_once(words(text).next()?)?.1.to_owned());
    let strip = |row: &Row| Row {
        tokens: row.tokens[1..].into(),
        ruled: row.ruled.as_ref().and_then(after_label),
        ..*row
    };
    fit(&Vec::from_iter(solid().map(strip))).ok()
}

/// The 81 cells of a table's row, without the id before them and the ratings after. An id of one
/// digit is told from a cell by the `rank` of its row, or else by the clashes that it would make.
pub(super) fn without_id(row: &Row, rank: u64) -> &[Token] {
    let fields = &row.tokens[..];
    let is_a_cell = |token: &Token| token.is_plain() && !matches!(token, Token::Number(10..));
    let start = fields.iter().position(is_a_cell).unwrap_or(0);
    let cells = &fields[start..fields.iter().rposition(is_a_cell).map_or(start, |last| last + 1)];
    let is_sound = |cells| decode(cells, |_| 0).is_ok_and(|it| it.puzzle.check_givens().is_ok());
    let is_a_rank = |id| matches!(id, Token::Number(id) if (rank..=rank + 1).contains(&id.into()));
    match cells.len() {
        _ if !row.spaced || fields.len() >= 100 => fields,
        81 => cells,
        82 if is_sound(&cells[..81]) && !is_a_rank(cells[0]) => fields,
        82 if is_sound(&cells[1..]) => &cells[1..],
        _ => fields,
    }
}

/// The square that rows without labels make.
fn fit(block: &[Row]) -> Result<Vec<Row>, Error> {
    let (first, tokens, width) = (block[0].context.line, tokens_of(block), usual_width(block));
    if solid(block) <= 9 && width <= 9 && alphabet::list_candidates(&tokens) {
        return Err(Error::at(first, alphabet::pencil_marks()));
    }
    let mut rows = ruled::by_place(block).unwrap_or_else(|| block.to_vec());
    // A line of dots that is too long for an empty row is a border.
    let dotted = |row: &Row| row.tokens.iter().all(|&token| token == Token::Blank('.'));
    rows.retain(|row| row.spaced || row.tokens.len() <= width || !dotted(row));
    let rows = without_separators(without_margins(rows)?)?;
    let (height, width) = (rows.len(), usual_width(&rows));
    // A band a line, or one line that a mail has wrapped.
    if (2..=3).contains(&height) && tokens_of(&rows).len() == 81 {
        let row = |cells: &[Token]| Row { tokens: cells.into(), ruled: None, ..rows[0] };
        return Ok(tokens_of(&rows).chunks(9).map(row).collect());
    }
    let (high, wide) = box_shape(width);
    let across = |row: &Row| row.ruled.as_ref().map_or(1, |text| ruled::panes(text).len());
    let odd = rows.iter().find(|row| row.tokens.len() != width);
    let cause = match odd.map(|row| row.tokens.len()) {
        Some(_) if width < 9 && filled(&tokens) == tokens.len() => {
            tr!("these rows differ in length; a space is a blank only in its place between rules")
        }
        Some(count) => tr!("this row has {count} cells, and the others {width}", count, width),
        None if height != width || width < SMALLEST_SIDE => {
            tr!("{height} rows of {width} cells are no grid", height, width)
        }
        // Tall boxes would be solved under other rules than were meant.
        None if across(&rows[0]) == wide && high != wide && high > 1 => {
            tr!("the boxes are drawn {high} wide, not {wide}; write columns as rows", high, wide)
        }
        None => return Ok(rows),
    };
    Err(Error::at(odd.map_or(first, |row| row.context.line), cause))
}

/// Where `side` of `count` things may start, if only `spare` ones at the two ends may go.
fn starts(count: usize, side: usize, spare: impl Fn(&usize) -> bool) -> Range<usize> {
    let before = (0..count).take_while(&spare).count();
    let after = (0..count).rev().take_while(&spare).count();
    (count - side).saturating_sub(after)..(count - side).min(before) + 1
}

/// Drops a spreadsheet's empty columns from around a grid of 9, 16 or 25.
fn without_margins(mut rows: Vec<Row>) -> Result<Vec<Row>, Error> {
    let width = usual_width(&rows);
    let side = USUAL_SIDES.into_iter().find(|&side| solid(&rows) <= side).unwrap_or(width);
    let is_over = |token: &Token| matches!(*token, Token::Number(n) if n as usize > side);
    if width <= side || rows.len() < side || tokens_of(&rows).iter().any(is_over) {
        return Ok(rows);
    }
    let holds = |row: &Row, k: usize| row.tokens.get(k).is_some_and(|&it| it != Token::NOTHING);
    let starts = starts(width, side, |&column| !rows.iter().any(|row| holds(row, column)));
    if starts.len() > 1 && rows.len() == side {
        let cause = tr!("the first column could be empty cells or a margin; write blanks as 0");
        return Err(Error::at(rows[0].context.line, cause));
    }
    for row in rows.iter_mut().filter(|row| row.tokens.len() == width && starts.len() == 1) {
        row.tokens = row.tokens[starts.start..][..side].to_vec();
    }
    Ok(rows)
}

/// Of the lines like `---------`, keeps those that are empty rows.
fn without_separators(mut rows: Vec<Row>) -> Result<Vec<Row>, Error> {
    let side = usual_width(&rows);
    let sure = Vec::from_iter(rows.iter().filter(|row| row.is_solid).cloned());
    // An empty row is spelt as the other blanks are.
    let is_spelt = |row: &Row| sure.iter().any(|other| other.tokens.contains(&row.tokens[0]));
    let fits = |row: &Row| row.tokens.len() == side && (sure.is_empty() || is_spelt(row));
    rows.retain(|row| row.is_solid || (sure.len() < side && fits(row)));
    // Among too many, it is also spaced as the other rows are.
    let needs_spaces = rows.len() > side && sure.iter().any(|row| row.spaced);
    rows.retain(|row| row.is_solid || row.spaced || !needs_spaces);
    let doubtful = rows.iter().find(|row| !row.is_solid).map(|row| row.context.line);
    let Some(line) = doubtful.filter(|_| rows.len() > side) else { return Ok(rows) };
    // Those too many are the borders of all the bands, framed or not, or else an outer margin.
    let (height, bands) = box_shape(side);
    let unframed = usize::from(rows.len() < side + bands);
    let (mut kept, mut places) = (rows.clone(), unframed..);
    kept.retain(|row| places.next().is_some_and(|k| k % (height + 1) > 0) || row.is_solid);
    if kept.len() == side && rows.len().abs_diff(side + bands) == 1 {
        return Ok(kept);
    }
    let cause = tr!("this line could be an empty row or a separator; write empty rows with 0");
    let starts = starts(rows.len(), side, |&place| !rows[place].is_solid);
    (starts.len() == 1).then(|| rows[starts.start..][..side].into()).ok_or(Error::at(line, cause))
}
