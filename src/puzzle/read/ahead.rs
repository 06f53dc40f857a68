//! The lines to come, each with its kind, read no further than a question needs.

use std::collections::VecDeque;
use std::io::Read;

use super::described::{self, Draft};
use super::line::{self, Kind, Rows};
use super::piece;
use crate::input::{Error, Line, Lines};
use crate::puzzle::MAX_SIDE;

#[doc(hidden)]
pub const LONGEST_LINE: usize = 1 << 20;

/// Two of the largest grids with a line between their rows. This bounds the memory.
const FARTHEST: usize = 4 * MAX_SIDE + 8;

/// How the sections that hold no puzzle begin, such as `[State]` in an `.sdk` file.
const ASIDES: [&str; 6] = ["[state", "[solution", "[pencil", "[candidates", "[colo", "[notes"];

pub(super) struct Ahead<R> {
    pub lines: Lines<R>,
    pub queue: Queue,
}

/// The lines that have been seen and not taken.
#[derive(Default)]
pub(super) struct Queue {
    pub kinds: VecDeque<(u64, Kind)>,
    /// The first lines where something looks like cells and is not used, until they are named.
    pub unused: Vec<u64>,
    pub ended: bool,
    /// The last line that was not empty, if it was three numbers: a `g` line may come next.
    sizes: Option<(u64, [u64; 3])>,
    /// Whether the lines are those of one of the [`ASIDES`].
    aside: bool,
}

impl<R: Read> Ahead<R> {
    /// The kind of the line this far ahead, borders left out.
    pub fn peek(&mut self, distance: usize) -> Option<&Kind> {
        let Self { lines, queue } = self;
        // The lines of a described puzzle are not for the queue.
        let closed = |queue: &Queue| matches!(queue.kinds.back(), Some((_, Kind::Described(_))));
        while !queue.ended && !closed(queue) && queue.kinds.len() <= distance.min(FARTHEST) {
            match lines.next_line() {
                Ok(Some(line)) => queue.take_in(line),
                Ok(None) => queue.ended = true,
                Err(error) => queue.fail(lines.survives(&error), error),
            }
        }
        queue.kinds.get(distance).map(|(_, kind)| kind)
    }

    /// How many lines of prose and empty lines come next, counted up to `most`.
    pub fn past_text(&mut self, most: usize) -> usize {
        let is_text = |kind: &Kind| matches!(kind, Kind::Prose(_) | Kind::Gap);
        (0..most).find(|&distance| !self.peek(distance).is_some_and(is_text)).unwrap_or(most)
    }

    /// The next line, if it is a [`line::common`] one and has already come.
    #[inline]
    pub fn pop_common(&mut self) -> Option<(u64, Rows)> {
        let Self { lines, queue } = self;
        if !queue.kinds.is_empty() || queue.aside || queue.ended || !lines.has_line() {
            return None;
        }
        match lines.next_line().transpose()? {
            Ok(line) => match line::common(line.text) {
                Some(rows) => return Some((line.number, rows)),
                None => queue.take_in(line),
            },
            Err(error) => queue.fail(lines.survives(&error), error),
        }
        None
    }
}

impl Queue {
    /// Adds a line that has just come from the source.
    pub fn take_in(&mut self, Line { number, text, .. }: Line<'_>) {
        let bare = piece::without_comment(text).trim();
        if let Some(draft) = Draft::open(self.sizes, number, bare) {
            let start = self.sizes.take().map_or(number, |(line, _)| line);
            return self.push(start, Kind::Described(draft));
        }
        if !bare.is_empty() {
            self.sizes = described::sizes(bare).map(|sizes| (number, sizes));
        }
        if bare.starts_with('[') && bare.bytes().skip(1).take(3).all(|b| b.is_ascii_alphabetic()) {
            self.aside = ASIDES.iter().any(|aside| bare.to_lowercase().starts_with(aside));
        }
        line::classify(number, text).into_iter().for_each(|kind| self.push(number, kind));
    }

    /// Adds what a line turns out to be.
    pub fn push(&mut self, number: u64, kind: Kind) {
        self.ended |= matches!(kind, Kind::Fatal(_));
        match kind {
            _ if self.aside && !self.ended => {}
            Kind::Unused => self.unused.extend((self.unused.len() < 10).then_some(number)),
            Kind::Gap if matches!(self.kinds.back(), Some((_, Kind::Gap))) => {}
            kind => self.kinds.push_back((number, kind)),
        }
    }

    fn fail(&mut self, more_follows: bool, error: Error) {
        match error.line.filter(|_| more_follows) {
            Some(line) => self.push(line, Kind::Whole(Err(error.cause))),
            None => self.push(0, Kind::Fatal(error)),
        }
    }
}
