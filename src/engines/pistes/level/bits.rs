//! Sets of candidates, as bits. A *band* is three rows: 27 cells, a bit each in reading order.

use crate::engines::bits::ones;
use crate::pistes::Candidate;
use crate::puzzle::Cell;

/// The first column of a band. Multiplying by it copies a row into all three.
pub const COLUMN: u32 = 0o001_001_001;

/// A set of candidates: for each digit, its places in each band.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitSet(pub [[u32; 3]; 9]);

/// A candidate, as its place in [`BitSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bit {
    pub digit: u8,
    pub band: u8,
    pub bit: u8,
}

impl BitSet {
    pub fn has(&self, candidate: Bit) -> bool {
        self.0[usize::from(candidate.digit)][usize::from(candidate.band)] & (1 << candidate.bit)
            != 0
    }

    pub fn len(&self) -> u32 {
        self.0.as_flattened().iter().map(|band| band.count_ones()).sum()
    }

    /// The set whose word for each digit and band is `word(digit, band)`.
    pub fn from_fn(word: impl Fn(usize, usize) -> u32) -> Self {
        Self(std::array::from_fn(|digit| std::array::from_fn(|band| word(digit, band))))
    }

    pub fn iter(self) -> impl Iterator<Item = Bit> {
        (0..27).flat_map(move |word| {
            let (digit, band) = (word / 3, word % 3);
            let places = self.0[usize::from(digit)][usize::from(band)];
            ones(places).map(move |bit| Bit { digit, band, bit: bit as u8 })
        })
    }
}

impl From<Candidate> for Bit {
    fn from(candidate: Candidate) -> Self {
        let Cell { row, column } = candidate.cell();
        let (band, bit) = ((row / 3) as u8, (row % 3 * 9 + column) as u8);
        Self { digit: candidate.digit() - 1, band, bit }
    }
}

impl From<Bit> for Candidate {
    fn from(Bit { digit, band, bit }: Bit) -> Self {
        Self::new(digit + 1, Cell::new((band * 3 + bit / 9).into(), (bit % 9).into()))
    }
}
