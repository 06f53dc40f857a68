//! The lines to come, each with its kind, read no further than a question needs.

use std::collections::VecDeque;
use std::io::Read;

use super::line::{self, Kind};
use super::mark::{Mark, cut, fill_a_grid};
use super::{LONGEST_LINE, Rows, described};
use crate::input::{Error, Line, Lines};
use crate::puzzle::MAX_SIDE;

/// Two of the largest grids with a line between their rows. This bounds the memory.
const FARTHEST: usize = 4 * MAX_SIDE + 8;

pub(super) struct Ahead<R> {
    pub lines: Lines<R>,
    pub queue: Queue,
}

/// The lines that have been seen and not taken.
#[derive(Default)]
pub(super) struct Queue {
    kinds: VecDeque<(u64, Kind)>,
    /// Three numbers that are a header if a `g` line comes next, and their line.
    sizes: Option<(u64, [u64; 3])>,
    /// Whether the lines are those of a section that holds no puzzle, such as `[State]`.
    aside: bool,
    ended: bool,
}

impl<R: Read> Ahead<R> {
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source, LONGEST_LINE), queue: Queue::default() }
    }

    /// The kind of the line this far ahead, borders left out. Nothing is seen beyond a whole grid
    /// or a header.
    pub fn peek(&mut self, distance: usize) -> Option<&Kind> {
        while self.queue.needs_more(distance) {
            match self.lines.next_line() {
                Ok(Some(line)) => self.queue.take_in(line),
                Ok(None) => self.queue.ended = true,
                Err(error) => self.fail(error),
            }
        }
        self.queue.kinds.get(distance).map(|(_, kind)| kind)
    }

    /// The number of a line that has been seen.
    pub fn number(&self, distance: usize) -> u64 {
        self.queue.kinds[distance].0
    }

    pub fn pop(&mut self) -> Option<(u64, Kind)> {
        self.peek(0)?;
        self.queue.kinds.pop_front()
    }

    /// Passes lines that have been seen.
    pub fn skip(&mut self, count: usize) {
        self.queue.kinds.drain(..count);
    }

    /// Takes the rest of the text, if with `start` it makes just one 9×9 grid, and gives that grid.
    pub fn unwrap_grid(&mut self, start: &[Mark]) -> Option<Vec<Mark>> {
        if start.len() >= 81 || fill_a_grid(start) {
            return None;
        }
        let (mut marks, mut taken) = (start.to_vec(), Vec::new());
        while marks.len() < 81 && taken.len() < 2 {
            match self.peek(0) {
                Some(Kind::Row(row)) => marks.extend(&row.marks),
                Some(Kind::Whole(Ok(more))) => marks.extend(more),
                Some(Kind::Prose(text)) => marks.extend(cut(text).marks),
                _ => break,
            }
            taken.extend(self.pop());
        }
        let gap = usize::from(matches!(self.peek(0), Some(Kind::Gap)));
        if marks.len() == 81 && fill_a_grid(&marks) && self.peek(gap).is_none() {
            return Some(marks);
        }
        taken.into_iter().rev().for_each(|line| self.queue.kinds.push_front(line));
        None
    }

    /// The next line, if it is a [`line::common`] one and has already come.
    #[inline]
    pub fn pop_common(&mut self) -> Option<(u64, Rows)> {
        let queue = &mut self.queue;
        if !queue.kinds.is_empty() || queue.aside || queue.ended || !self.lines.has_line() {
            return None;
        }
        match self.lines.next_line() {
            Ok(Some(line)) => match line::common(line.text) {
                Some(rows) => return Some((line.number, rows)),
                None => queue.take_in(line),
            },
            Ok(None) => {}
            Err(error) => self.fail(error),
        }
        None
    }

    fn fail(&mut self, error: Error) {
        self.queue.sizes = None;
        match error.line.filter(|_| self.lines.survives(&error)) {
            Some(line) => self.queue.push(line, Kind::Whole(Err(error.cause))),
            None => self.queue.push(0, Kind::Fatal(error)),
        }
    }
}

impl Queue {
    fn needs_more(&self, distance: usize) -> bool {
        let closed = matches!(self.kinds.back(), Some((_, Kind::Whole(_) | Kind::Header(..))));
        // The kind of three numbers is not settled until the next line is seen.
        let unsettled = self.sizes.map_or(0, |(line, _)| {
            self.kinds.iter().rev().take_while(|(number, _)| *number >= line).count()
        });
        !self.ended && !closed && self.kinds.len() - unsettled <= distance.min(FARTHEST)
    }

    /// Adds a line that has just come from the source.
    pub fn take_in(&mut self, Line { number, text }: Line<'_>) {
        let bare = line::without_comment(text).trim();
        match self.sizes.take_if(|_| !bare.is_empty()) {
            Some((start, sizes)) if described::may_follow_sizes(bare) => {
                self.kinds.retain(|&(line, _)| line < start);
                self.push(start, Kind::Header(sizes, number, bare.into()));
            }
            _ => {
                self.sizes = self.sizes.or(described::sizes(bare).map(|sizes| (number, sizes)));
                self.push(number, line::classify(number, text));
            }
        }
    }

    fn push(&mut self, number: u64, kind: Kind) {
        match &kind {
            Kind::Fatal(_) => self.ended = true,
            Kind::Section(name) => {
                let asides = ["state", "solution", "pencil", "candidates", "colo", "notes"];
                self.aside = asides.iter().any(|aside| name.starts_with(aside));
            }
            Kind::Border => return,
            _ if self.aside => return,
            Kind::Gap if matches!(self.kinds.back(), Some((_, Kind::Gap))) => return,
            // A row of empty fields settles three numbers as any other line does.
            Kind::Row(row) if row.marks.iter().all(|&mark| mark == Mark::NOTHING) => {
                self.sizes = None
            }
            _ => {}
        }
        self.kinds.push_back((number, kind));
    }
}
