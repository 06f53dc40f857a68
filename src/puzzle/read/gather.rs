//! Finding where a grid of several lines ends.

use std::io::Read;

use super::ahead::Ahead;
use super::block::{marks_of, numbers_columns, opens_with_a_header, solid, square, usual_width};
use super::line::{Kind, Row};
use super::mark::{Mark, cut, fill_a_grid, filled, regions, repeats};
use super::ruled::by_place;
use crate::input::{Error, quote};
use crate::puzzle::Rule;

/// What the last puzzle was, which tells how to take an odd line.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum After {
    #[default]
    Nothing,
    /// A puzzle of several lines.
    Grid,
    /// A puzzle on one line, in a list.
    Line,
}

impl<R: Read> Ahead<R> {
    /// Takes the grid whose first row is next. If there is none, that row was a border or a caption
    /// and is gone, or it was a line of a list and is now a [`Kind::Whole`].
    pub fn gather(&mut self, after: After) -> Option<Result<Vec<Row>, Error>> {
        let Some(Kind::Row(first)) = self.peek(0) else { return None };
        let (first, whole) = (&first.clone(), first.is_solid() && fill_a_grid(&first.marks));
        let as_a_line = || Kind::Whole(Ok(first.marks.clone()));
        if whole && after == After::Line {
            self.queue.kinds[0].1 = as_a_line();
            return None;
        }
        let rows = self.block(0);
        let could_be_whole = |row: &&Row| fill_a_grid(&row.marks) && filled(&row.marks) > 0;
        let small = rows.iter().filter(could_be_whole).count();
        let error = match square(&rows) {
            Ok(grid) if small != grid.len() => return self.take(&rows, Some(Ok(grid))),
            Ok(_) => return self.take(&rows, Some(Err(one_or_many(first)))),
            Err(_) if solid(&rows) == 0 => return self.take(&rows, None),
            Err(error) => error,
        };
        let in_list = after == After::Line || matches!(self.peek(end(&rows)), Some(Kind::Whole(_)));
        if (solid(&rows) < 4 || 2 * small > rows.len()) && (whole || small > 0 || in_list) {
            self.queue.kinds[0].1 = if first.is_solid() { as_a_line() } else { Kind::Gap };
            return None;
        }
        if let Some((taken, grid)) = first_of_several(&rows) {
            return self.take(taken, Some(Ok(grid)));
        }
        let is_a_figure = rows.len() == 1 && !first.spaced && first.marks.len() <= 6;
        if (is_a_figure && after == After::Grid) || self.is_a_caption(first) {
            if first.marks.len() >= 9 && first.is_solid() {
                self.queue.push(first.line, Kind::Unused);
            }
            return self.take(&rows[..1], None);
        }
        let intruder = self.queue.kinds.range(..end(&rows)).find_map(|(line, kind)| {
            let Kind::Prose(text) = kind else { return None };
            Some(Error::at(*line, format!("{} is not a row of the grid around it", quote(text))))
        });
        self.take(&rows, ());
        // What is left of a long block would make grids of its own, out of step.
        while matches!(self.peek(0), Some(Kind::Row(_))) {
            self.queue.kinds.pop_front();
        }
        Some(Err(intruder.unwrap_or(error)))
    }

    fn take<T>(&mut self, rows: &[Row], outcome: T) -> T {
        self.queue.kinds.drain(..end(rows));
        outcome
    }

    /// Takes the map of a jigsaw's regions, if one comes after at most `reach` lines of text.
    pub fn map_of_regions(&mut self, side: usize, reach: usize) -> Option<Vec<Rule>> {
        let start = self.past_text(reach);
        self.peek(start).filter(|kind| matches!(kind, Kind::Row(r) if repeats(&r.marks) > 0))?;
        let rows = self.block(start);
        let alone = square(&rows).ok().map(|grid| (&rows[..], grid));
        let (taken, grid) = alone.or_else(|| first_of_several(&rows))?;
        let rules = regions(&marks_of(&grid)).filter(|_| grid.len() == side)?;
        self.take(taken, Some(rules))
    }

    /// Takes a grid written a cell a line, as indented JSON has it, if one lies ahead.
    pub fn column_of_cells(&mut self) -> Option<(u64, Vec<Mark>)> {
        let mut marks = Vec::new();
        while let Some(Kind::Prose(text)) = self.peek(marks.len()) {
            match cut(text).marks[..] {
                [mark] if mark.is_plain() => marks.push(mark),
                _ => break,
            }
        }
        let line = (marks.len() >= 16).then(|| self.queue.kinds[0].0)?;
        self.queue.kinds.drain(..marks.len());
        Some((line, marks))
    }

    /// Joins all the lines left, if they are one 9×9 grid that a mail has wrapped.
    pub fn join_wrapped(&mut self) -> bool {
        let (mut marks, mut count) = (Vec::new(), 0);
        while count < 3 && marks.len() < 81 && !fill_a_grid(&marks) {
            match self.peek(count) {
                Some(Kind::Whole(Ok(more))) => marks.extend(more),
                Some(Kind::Row(row)) if count > 0 => marks.extend(&row.marks),
                Some(Kind::Prose(text)) if count > 0 => marks.extend(cut(text).marks),
                _ => break,
            }
            count += 1;
        }
        let whole = count > 1 && marks.len() == 81 && fill_a_grid(&marks);
        let joined = whole && self.past_gap(count).1.is_none();
        if joined {
            self.queue.kinds.drain(1..count);
            self.queue.kinds[0].1 = Kind::Whole(Ok(marks));
        }
        joined
    }

    /// The line this far ahead, or the next if it is empty, and its distance.
    fn past_gap(&mut self, distance: usize) -> (usize, Option<&Kind>) {
        let distance = distance + usize::from(matches!(self.peek(distance), Some(Kind::Gap)));
        (distance, self.peek(distance))
    }

    /// The rows from `start` on. Empty lines part two grids, but also the bands of one: a block
    /// goes on after them if it lacks at least as many rows as come next.
    fn block(&mut self, start: usize) -> Vec<Row> {
        let mut rows = self.paragraph(start);
        while !rows.is_empty() && !square(&rows).is_ok_and(|grid| !opens_with_a_header(&grid)) {
            let intruder = matches!(self.peek(end(&rows)), Some(Kind::Prose(_)));
            let next = self.past_gap(end(&rows) + usize::from(intruder)).0;
            let known = rows.len();
            rows.extend(self.paragraph(next));
            // Where spaces are blanks, the marks do not tell the width.
            let least = if rows.iter().all(|row| row.ruled.is_some()) { 9 } else { 0 };
            let room = usual_width(&rows).max(least) + usize::from(numbers_columns(&rows[0]));
            if rows.len() == known || solid(&rows) > room {
                rows.truncate(known);
                break;
            }
        }
        rows
    }

    /// The rows that follow one another from `start`, until there are enough for two grids.
    fn paragraph(&mut self, start: usize) -> Vec<Row> {
        let (mut rows, mut solid, mut widest) = (Vec::new(), 0, 9);
        while let Some(Kind::Row(row)) = self.peek(start + rows.len()) {
            if row.is_solid() {
                solid += 1;
                widest = widest.max(row.marks.len()).max(if row.ruled.is_some() { 25 } else { 0 });
            }
            rows.push(Row { distance: start + rows.len(), ..row.clone() });
            if solid > 2 * widest {
                break;
            }
        }
        rows
    }

    /// Whether the line ahead is something like `2022` or `No 1234`, above a whole grid.
    fn is_a_caption(&mut self, first: &Row) -> bool {
        let start = self.past_gap(1).0;
        let below = self.block(start);
        let is_worded = first.marks.first().is_some_and(|mark| !mark.is_plain());
        let unlike = |grid: Vec<Row>| is_worded || first.marks.len().abs_diff(grid.len()) >= 2;
        // Where spaces are blanks, a ruled line may be a row whatever its length.
        let is_ruled = !is_worded && first.ruled.is_some() && by_place(&below).is_some();
        !below.is_empty() && !is_ruled && square(&below).is_ok_and(unlike)
    }
}

/// How many lines ahead these rows end.
fn end(rows: &[Row]) -> usize {
    rows.last().map_or(0, |last| last.distance + 1)
}

fn one_or_many(first: &Row) -> Error {
    let (side, small) = (first.marks.len(), first.marks.len().isqrt());
    let cause = format!(
        "these lines could be one {side}x{side} grid or {side} puzzles of {small}x{small}; write \
         the one as `s` lines, or the others a row a line"
    );
    Error::at(first.line, cause)
}

/// The first of several grids that no empty line parts, after the rows that it takes.
fn first_of_several(rows: &[Row]) -> Option<(&[Row], Vec<Row>)> {
    // Empty rows just where the bands of a 9×9 grid end are rather their borders.
    let is_a_border = |&k: &usize| rows.get(k).is_some_and(|row| !row.is_solid());
    let again = (4..rows.len().min(18)).find(|&k| rows[k].marks == rows[0].marks);
    let counts = match (usual_width(rows), again) {
        (_, Some(next_header)) if numbers_columns(&rows[0]) => next_header..next_header + 1,
        (9, _) if [0, 4, 8, 12].iter().all(is_a_border) => 13..18,
        (9, _) if [3, 7].iter().all(is_a_border) => 11..18,
        // One column may be labels.
        (width, _) => width.max(2) - 1..2 * width,
    };
    let grid_of = |count| Some((count, square(&rows[..count]).ok()?));
    let counts = counts.take_while(|&count| count < rows.len());
    let (count, grid) = counts.filter_map(grid_of).find(|(_, grid)| !opens_with_a_header(grid))?;
    // An empty row is trusted only in a grid that a separator closes. With fewer rows than two
    // grids have, nothing tells which ones are too many.
    let closed = !rows[count].is_solid();
    let trusted = rows.len() >= 2 * grid.len() && (closed || solid(&rows[..count]) >= grid.len());
    trusted.then(|| (&rows[..count + usize::from(closed)], grid))
}
