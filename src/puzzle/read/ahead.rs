//! The lines to come, each with its kind, read no further than a question needs.

use std::collections::VecDeque;
use std::io::Read;

use super::line::{self, Kind};
use super::{LONGEST_LINE, Rows};
use crate::input::Lines;
use crate::puzzle::MAX_SIDE;

/// Two of the largest grids with a line between their rows. This bounds the memory.
const FARTHEST: usize = 4 * MAX_SIDE + 8;

pub(super) struct Ahead<R> {
    pub lines: Lines<R>,
    queue: VecDeque<(u64, Kind)>,
    /// Whether the lines are those of a section that holds no puzzle, such as `[State]`.
    aside: bool,
    ended: bool,
}

impl<R: Read> Ahead<R> {
    pub fn new(source: R) -> Self {
        let lines = Lines::new(source, LONGEST_LINE);
        Self { lines, queue: VecDeque::new(), aside: false, ended: false }
    }

    /// The kind of the line this far ahead, borders left out. Nothing is seen beyond a whole grid
    /// or a header.
    pub fn peek(&mut self, distance: usize) -> Option<&Kind> {
        while self.queue.len() <= distance.min(FARTHEST) && !self.ended {
            if let Some((_, Kind::Whole(_) | Kind::Header(_))) = self.queue.back() {
                break;
            }
            match self.lines.next_line() {
                Ok(Some(line)) => {
                    let (number, kind) = (line.number, line::classify(line.number, line.text));
                    self.push(number, kind);
                }
                Ok(None) => self.ended = true,
                Err(error) => self.push(0, Kind::Fatal(error)),
            }
        }
        self.queue.get(distance).map(|(_, kind)| kind)
    }

    /// The number of a line that has been seen.
    pub fn number(&self, distance: usize) -> u64 {
        self.queue[distance].0
    }

    pub fn pop(&mut self) -> Option<(u64, Kind)> {
        self.peek(0)?;
        self.queue.pop_front()
    }

    /// Passes lines that have been seen.
    pub fn skip(&mut self, count: usize) {
        self.queue.drain(..count);
    }

    /// Puts back a line that was taken straight from `lines`.
    pub fn push(&mut self, number: u64, kind: Kind) {
        match &kind {
            Kind::Fatal(_) => self.ended = true,
            Kind::Section(name) => {
                let asides = ["state", "solution", "pencil", "candidates", "colo", "notes"];
                self.aside = asides.iter().any(|aside| name.starts_with(aside));
            }
            Kind::Border => return,
            _ if self.aside => return,
            Kind::Gap if matches!(self.queue.back(), Some((_, Kind::Gap))) => return,
            _ => {}
        }
        self.queue.push_back((number, kind));
    }

    /// The next line, if it is a [`line::common`] one and has already come.
    #[inline]
    pub fn pop_common(&mut self) -> Option<(u64, Rows)> {
        if !self.queue.is_empty() || self.aside || self.ended || !self.lines.has_line() {
            return None;
        }
        let (number, kind) = match self.lines.next_line() {
            Ok(Some(line)) => match line::common(line.text) {
                Some(rows) => return Some((line.number, rows)),
                None => (line.number, line::classify(line.number, line.text)),
            },
            Ok(None) => return None,
            Err(error) => (0, Kind::Fatal(error)),
        };
        self.push(number, kind);
        None
    }
}
