//! Counting each subproblem once.
//!
//! What is left to do depends only on the items still open, not on the options that covered the
//! others. Two dominoes side by side cover the same square as two on top of each other, so the
//! tilings of the rest of the board are counted once, and remembered.
//!
//! Sets are bits, as in `bits.rs`. Items are numbered so that neighbours are close (`order.rs`),
//! and options by their first item, so that the options of one item lie in a few words.

use super::order;
use crate::cover::Problem;
use crate::engines::bits::ones;
use crate::engines::counts::{self, Counts};
use crate::engines::tally::{Tally, TooMany};
use crate::support::error::{Error, Result};

/// The largest problem. Its sets then take some 130 MB at most, beside the memory of counts.
pub const MOST_ITEMS: usize = 4096;
/// The most options of such a problem.
pub const MOST_OPTIONS: usize = 65_536;

/// Progress is told once in so many calls.
const CALLS_A_REPORT: u64 = 1 << 16;

/// Whether [`count`] takes a problem of this size.
pub fn takes(problem: &Problem) -> bool {
    problem.items().len() <= MOST_ITEMS && problem.options().len() <= MOST_OPTIONS
}

/// Counts the solutions of `problem`, and tells `progress` of the calls so far.
pub fn count(problem: &Problem, progress: &dyn Fn(u64)) -> Result<Tally> {
    count_within(counts::BYTES, problem, progress)
}

/// [`count`] with a memory of so many `bytes`.
pub fn count_within(bytes: usize, problem: &Problem, progress: &dyn Fn(u64)) -> Result<Tally> {
    if !takes(problem) {
        return Err(Error::new(format_args!(
            "the problem is over memo's limit of {MOST_ITEMS} items and {MOST_OPTIONS} options; \
             --method fast has none"
        )));
    }
    let matrix = Matrix::new(problem);
    let (items, options) = (matrix.columns.len(), matrix.rows.len());
    let root = [set_of(items, 0..items), set_of(items, 0..0), set_of(options, 0..options)].concat();
    // Each call covers an item, and a call that branches needs room for its key.
    let mut stack = vec![0; (root.len() + matrix.primary.len()) * (items + 1)];
    stack[..root.len()].copy_from_slice(&root);
    let memory = Counts::new(matrix.primary.len(), bytes);
    let mut search = Search { matrix: &matrix, memory, calls: 1, progress };
    Ok(Tally { solutions: search.count(&mut stack)?, calls: search.calls })
}

/// The problem as sets of items and of options.
struct Matrix {
    primary: Vec<u64>,
    secondary: Vec<usize>,
    /// For each option, its items.
    rows: Vec<Vec<u16>>,
    columns: Vec<Column>,
    option_words: usize,
    /// Whether it has so many options for each item that a call is far dearer than a look-up.
    is_wide: bool,
}

/// What is known of an item.
struct Column {
    /// Its options are in these words, which are those of a whole set from this one on.
    first_word: usize,
    options: Vec<u64>,
    /// The items of those options.
    neighbours: Vec<u64>,
}

impl Matrix {
    fn new(problem: &Problem) -> Self {
        let (places, items) = (order::places(problem), problem.items().len());
        let options = problem.options().map(|option| problem.items_of(option));
        // No search chooses an option that has no primary item.
        let usable = options.filter(|row| row.iter().any(|&item| problem.is_primary(item)));
        let mut rows: Vec<Vec<u16>> =
            usable.map(|row| row.iter().map(|&item| places[item] as u16).collect()).collect();
        rows.sort_by_cached_key(|row| row.iter().min().copied());

        let mut columns: Vec<Column> = (0..items)
            .map(|_| Column { first_word: 0, options: Vec::new(), neighbours: set_of(items, 0..0) })
            .collect();
        for (option, row) in rows.iter().enumerate() {
            let held = set_of(items, row.iter().map(|&item| item.into()));
            row.iter().for_each(|&item| columns[usize::from(item)].add(option, &held));
        }
        let (primary, secondary): (Vec<_>, Vec<_>) =
            problem.items().partition(|&item| problem.is_primary(item));
        Self {
            primary: set_of(items, primary.into_iter().map(|item| places[item])),
            secondary: secondary.into_iter().map(|item| places[item]).collect(),
            option_words: rows.len().div_ceil(64),
            is_wide: rows.len() > 64 * items.max(64),
            rows,
            columns,
        }
    }

    /// The open primary item to branch on, and how many live options it has.
    ///
    /// The first open item keeps the edge smooth, and so the subproblems few. Another is taken
    /// only if it has far fewer options. Items that are not `touched` still have all of theirs.
    #[inline]
    fn choose(&self, open: &[u64], touched: &[u64], live: &[u64]) -> Option<(u32, usize)> {
        let first = members(open.iter().zip(&self.primary).map(|(a, b)| a & b)).next()?;
        let mut best = (self.columns[first].size(live), first);
        let mut to_beat = best.0 / 2 + 1;
        if best.0 > 1 {
            // In a wide matrix, most words soon have no live option, and are better skipped.
            let busy = || Vec::from_iter((0..live.len()).filter(|&word| live[word] != 0));
            let busy = self.is_wide.then(busy);
            for item in members((0..open.len()).map(|k| open[k] & touched[k] & self.primary[k])) {
                let column = &self.columns[item];
                let size =
                    busy.as_ref().map_or_else(|| column.size(live), |it| column.size_in(it, live));
                if size < to_beat {
                    (best, to_beat) = ((size, item), size);
                    if size <= 1 {
                        break;
                    }
                }
            }
        }
        Some(best)
    }
}

impl Column {
    /// Adds an option, which comes after all its others, and holds these items.
    fn add(&mut self, option: usize, items: &[u64]) {
        if self.options.is_empty() {
            self.first_word = option / 64;
        }
        self.options.resize(option / 64 - self.first_word + 1, 0);
        self.options[option / 64 - self.first_word] |= 1 << (option % 64);
        self.neighbours.iter_mut().zip(items).for_each(|(word, more)| *word |= more);
    }

    /// The words of its live options, from `first_word` on.
    #[inline]
    fn live(&self, live: &[u64]) -> impl Iterator<Item = u64> {
        self.options.iter().zip(&live[self.first_word..]).map(|(own, live)| own & live)
    }

    #[inline]
    fn size(&self, live: &[u64]) -> u32 {
        self.live(live).map(u64::count_ones).sum()
    }

    /// Its size, if these are the only `words` that have a live option.
    fn size_in(&self, words: &[usize], live: &[u64]) -> u32 {
        let own = |word: usize| self.options.get(word.wrapping_sub(self.first_word)).unwrap_or(&0);
        words.iter().map(|&word| (own(word) & live[word]).count_ones()).sum()
    }
}

struct Search<'a> {
    matrix: &'a Matrix,
    memory: Counts,
    calls: u64,
    progress: &'a dyn Fn(u64),
}

impl Search<'_> {
    /// Counts the subproblem at the start of `stack`, which is three sets: the items still open,
    /// those that are *touched*, or next to a covered one, and the options still live.
    fn count(&mut self, stack: &mut [u64]) -> Result<u128> {
        let (matrix, words) = (self.matrix, self.matrix.primary.len());
        let (state, stack) = stack.split_at_mut(2 * words + matrix.option_words);
        let (key, stack) = stack.split_at_mut(words);
        let (open, touched, live) =
            (&state[..words], &state[words..2 * words], &state[2 * words..]);
        let Some((size, item)) = matrix.choose(open, touched, live) else { return Ok(1) };

        // A dead end, and as a rule a forced move, is quicker to find again than to remember.
        let is_kept = size > 1 || (size == 1 && matrix.is_wide);
        if is_kept {
            key.copy_from_slice(open);
            // A secondary item that no live option holds no longer matters.
            for &idle in matrix.secondary.iter().filter(|&&s| matrix.columns[s].size(live) == 0) {
                remove(key, idle);
            }
            if let Some(known) = self.memory.get(key) {
                return Ok(known);
            }
        }
        let (mut count, column) = (0_u128, &matrix.columns[item]);
        for option in members(column.live(live)).map(|option| option + 64 * column.first_word) {
            let more = self.after(option, state, stack)?;
            count = count.checked_add(more).ok_or_else(|| Error::new(TooMany))?;
        }
        if is_kept && self.memory.keep(key, count).is_err() {
            return Err(Error::new(format_args!(
                "the subproblems are over the limit of {} MB, or of this machine's memory; \
                 --method fast remembers none",
                counts::BYTES >> 20
            )));
        }
        Ok(count)
    }

    /// Counts what is left of `state` once `option` is chosen.
    #[inline]
    fn after(&mut self, option: usize, state: &[u64], stack: &mut [u64]) -> Result<u128> {
        self.calls += 1;
        if self.calls % CALLS_A_REPORT == 0 {
            (self.progress)(self.calls);
        }
        let (items, words) = (&self.matrix.rows[option], self.matrix.primary.len());
        // Looking first saves working out which options are still live.
        if self.matrix.is_wide {
            stack[..words].copy_from_slice(&state[..words]);
            items.iter().for_each(|&item| remove(stack, item.into()));
            let is_solved = stack.iter().zip(&self.matrix.primary).all(|(a, b)| a & b == 0);
            if let Some(known) = self.memory.get(&stack[..words]).or(is_solved.then_some(1)) {
                return Ok(known);
            }
        }
        // Choose, in a copy: there will be nothing to undo.
        stack[..state.len()].copy_from_slice(state);
        items.iter().for_each(|&item| self.cover(item.into(), stack));
        self.count(stack)
    }

    #[inline]
    fn cover(&self, item: usize, state: &mut [u64]) {
        let Column { first_word, options, neighbours } = &self.matrix.columns[item];
        let (open, rest) = state.split_at_mut(neighbours.len());
        let (touched, live) = rest.split_at_mut(neighbours.len());
        remove(open, item);
        touched.iter_mut().zip(neighbours).for_each(|(word, more)| *word |= more);
        live[*first_word..].iter_mut().zip(options).for_each(|(word, dead)| *word &= !dead);
    }
}

/// The set of these `members`, which are all under `bound`.
fn set_of(bound: usize, members: impl Iterator<Item = usize>) -> Vec<u64> {
    let mut words = vec![0; bound.div_ceil(64)];
    members.for_each(|member| words[member / 64] |= 1 << (member % 64));
    words
}

#[inline]
fn remove(set: &mut [u64], member: usize) {
    set[member / 64] &= !(1 << (member % 64));
}

/// The members of the set that has these words, upwards.
#[inline]
fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(place, word)| ones(word).map(move |bit| 64 * place + bit))
}
