//! Finding where a grid of several lines ends.

use std::io::Read;

use super::ahead::Ahead;
use super::block::{self, square, usual_width};
use super::line::{Kind, Row};
use super::mark::{Mark, cut, fill_a_grid};
use crate::input::{Error, quote};

/// What the rows ahead turn out to be.
pub(super) enum Found {
    /// A border or a caption.
    Nothing,
    /// A line of a list, which is a grid by itself or an error by itself.
    Line(Row),
    Grid(Result<Vec<Row>, Error>),
}

/// What the last puzzle was, which tells how to take an odd line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum After {
    Nothing,
    /// A puzzle of several lines.
    Grid,
    /// A puzzle on one line, in a list whose last sound line was 9×9 or not.
    Line {
        of_nine: bool,
    },
}

/// Rows that belong together.
#[derive(Default)]
struct Block {
    rows: Vec<Row>,
    /// How far ahead each of them is.
    distances: Vec<usize>,
    /// A line of prose among them.
    intruder: Option<Error>,
}

impl Block {
    fn end(&self) -> usize {
        self.distances.last().map_or(0, |last| last + 1)
    }

    fn solid(&self) -> usize {
        self.rows.iter().filter(|row| row.is_solid()).count()
    }

    fn width(&self) -> usize {
        usual_width(self.rows.iter())
    }
}

impl<R: Read> Ahead<R> {
    /// Takes the row ahead and those that go with it.
    pub fn gather(&mut self, after: After) -> Found {
        let (count, found) = self.interpret(after);
        self.skip(count);
        found
    }

    /// What lies ahead, and how many lines it takes.
    fn interpret(&mut self, after: After) -> (usize, Found) {
        let in_list = matches!(after, After::Line { .. });
        let Some(Kind::Row(first)) = self.peek(0) else { return (0, Found::Nothing) };
        let first = first.clone();
        let whole = first.is_solid() && fill_a_grid(&first.marks);
        if whole && in_list {
            return (1, Found::Line(first));
        }
        let block = self.block(0);
        let small = block.rows.iter().filter(|row| is_a_small_puzzle(row)).count();
        let error = match square(&block.rows) {
            Ok(rows) if small == rows.len() => {
                return (block.end(), Found::Grid(Err(one_or_many(&first))));
            }
            Ok(rows) => return (block.end(), Found::Grid(Ok(rows))),
            Err(error) => error,
        };
        if block.solid() == 0 {
            return (block.end(), Found::Nothing);
        }
        let list_follows = matches!(self.peek(block.end()), Some(Kind::Whole(_)));
        let few = block.solid() < 4 || 2 * small > block.rows.len();
        if few && (whole || small > 0 || in_list || list_follows) {
            return (1, if first.is_solid() { Found::Line(first) } else { Found::Nothing });
        }
        if let Some((count, rows)) = first_of_several(&block) {
            return (count, Found::Grid(Ok(rows)));
        }
        let footer = after == After::Grid
            && block.rows.len() == 1
            && !first.spaced
            && first.marks.len() <= 6;
        if footer || self.is_caption(&first) {
            return (1, Found::Nothing);
        }
        (block.end(), Found::Grid(Err(block.intruder.unwrap_or(error))))
    }

    /// Takes a grid written a cell a line, as an indented JSON array is, if one lies ahead.
    pub fn column_of_cells(&mut self) -> Option<(u64, Vec<Mark>)> {
        let mut marks = Vec::new();
        while let Some(Kind::Prose(text)) = self.peek(marks.len()) {
            match cut(text).marks[..] {
                [mark] if mark.is_plain() => marks.push(mark),
                _ => break,
            }
        }
        let line = (marks.len() >= 64).then(|| self.number(0))?;
        self.skip(marks.len());
        Some((line, marks))
    }

    /// The rows from `start` on. Empty lines part two grids, but also the bands of one: a block
    /// goes on after them if it lacks at least as many rows as come next.
    fn block(&mut self, start: usize) -> Block {
        let mut block = self.paragraph(start);
        while !block.rows.is_empty() && square(&block.rows).is_err() {
            let mut next = block.end();
            let mut intruder = None;
            if let Some(Kind::Prose(text)) = self.peek(next) {
                let cause = format!("{} is not a row of the grid around it", quote(text));
                intruder = Some(Error::at(self.number(next), cause));
                next += 1;
            }
            next += usize::from(matches!(self.peek(next), Some(Kind::Gap)));
            let more = self.paragraph(next);
            let width = usual_width(block.rows.iter().chain(&more.rows));
            let room = width + usize::from(block::numbers_columns(&block.rows[0]));
            // Where spaces are blanks, the marks do not tell the width.
            let ruled = block.rows.iter().chain(&more.rows).all(|row| row.ruled.is_some());
            let room = if ruled { room.max(9) } else { room };
            if more.rows.is_empty() || block.solid() + more.solid() > room {
                break;
            }
            block.rows.extend(more.rows);
            block.distances.extend(more.distances);
            block.intruder = block.intruder.or(intruder);
        }
        block
    }

    /// The rows that follow one another from `start`, until there are enough for two grids.
    fn paragraph(&mut self, start: usize) -> Block {
        let mut block = Block::default();
        let (mut solid, mut widest) = (0, 9);
        while let Some(Kind::Row(row)) = self.peek(start + block.rows.len()) {
            if row.is_solid() {
                solid += 1;
                widest = widest.max(row.marks.len()).max(if row.ruled.is_some() { 25 } else { 0 });
            }
            block.distances.push(start + block.rows.len());
            block.rows.push(row.clone());
            if solid > 2 * widest {
                break;
            }
        }
        block
    }

    /// Whether the line ahead is something like `2022` or `No 1234`, above a whole grid.
    fn is_caption(&mut self, first: &Row) -> bool {
        let start = 1 + usize::from(matches!(self.peek(1), Some(Kind::Gap)));
        let below = self.block(start);
        let unlike = first.marks.len().abs_diff(below.width()) >= 2
            || first.marks.first().is_some_and(|mark| !mark.is_plain());
        unlike && !below.rows.is_empty() && square(&below.rows).is_ok()
    }
}

/// Whether a row could be a whole puzzle, as 16 cells from 1 to 4 can.
fn is_a_small_puzzle(row: &Row) -> bool {
    fill_a_grid(&row.marks) && !row.marks.iter().all(|mark| mark.seems_blank())
}

fn one_or_many(first: &Row) -> Error {
    let (side, small) = (first.marks.len(), first.marks.len().isqrt());
    let cause = format!(
        "these lines could be one {side}x{side} grid or {side} puzzles of {small}x{small}; write \
         the one as `s` lines, or the others a row a line"
    );
    Error::at(first.line, cause)
}

/// The first of several grids that no empty line parts, and how many lines it takes.
fn first_of_several(block: &Block) -> Option<(usize, Vec<Row>)> {
    let side = block.width();
    let doubtful = |place: usize| block.rows.get(place).is_some_and(|row| !row.is_solid());
    // With fewer rows than two grids have, nothing tells which ones are too many.
    if side == 0 || block.rows.len() < 2 * side {
        return None;
    }
    (side..2 * side).find_map(|count| {
        // An empty row is trusted only in a grid that a separator closes.
        let solid = block.rows[..count].iter().filter(|row| row.is_solid()).count();
        let rows = square(&block.rows[..count])
            .ok()
            .filter(|rows| rows.len() == side && (solid >= side || doubtful(count)))?;
        Some((block.distances[count - usize::from(!doubtful(count))] + 1, rows))
    })
}
