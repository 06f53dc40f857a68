//! The digits that each cell may still hold.

use crate::puzzle::{Cell, Digit};

/// A set of digits for each cell, a bit a digit.
pub(super) struct Candidates {
    side: usize,
    words_a_cell: usize,
    words: Vec<u64>,
}

impl Candidates {
    /// Every digit in every cell.
    pub fn all(side: usize) -> Self {
        let mut cell = vec![0; side / 64 + 1];
        (1..=side).for_each(|digit| cell[digit / 64] |= 1 << (digit % 64));
        Self { side, words_a_cell: cell.len(), words: cell.repeat(side * side) }
    }

    fn start(&self, cell: Cell) -> usize {
        (cell.row * self.side + cell.column) * self.words_a_cell
    }

    fn words(&self, cell: Cell) -> &[u64] {
        &self.words[self.start(cell)..][..self.words_a_cell]
    }

    /// The candidates of a cell, upwards.
    pub fn of(&self, cell: Cell) -> impl Iterator<Item = Digit> {
        self.words(cell).iter().enumerate().flat_map(|(index, &word)| {
            let nonzero = |word: u64| (word != 0).then_some(word);
            let rests =
                std::iter::successors(nonzero(word), move |rest| nonzero(rest & (rest - 1)));
            rests.map(move |rest| 64 * index as Digit + rest.trailing_zeros() as Digit)
        })
    }

    pub fn count(&self, cell: Cell) -> usize {
        self.words(cell).iter().map(|word| word.count_ones() as usize).sum()
    }

    /// How many there are in the whole grid.
    pub fn total(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Removes the candidates of a cell that fail a test, and says whether there were any.
    pub fn retain(&mut self, cell: Cell, keep: impl Fn(Digit) -> bool) -> bool {
        let start = self.start(cell);
        let mut changed = false;
        for (index, word) in self.words[start..][..self.words_a_cell].iter_mut().enumerate() {
            let mut rest = *word;
            while rest != 0 {
                let bit = rest.trailing_zeros();
                rest &= rest - 1;
                if !keep(64 * index as Digit + bit as Digit) {
                    *word &= !(1 << bit);
                    changed = true;
                }
            }
        }
        changed
    }
}
