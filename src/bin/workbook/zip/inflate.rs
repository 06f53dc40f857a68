//! Undoing DEFLATE (RFC 1951), the compression of nearly every zip file.
//!
//! The data is a series of blocks. A compressed block is a series of symbols, each written in a
//! Huffman code: a byte, or "copy so many bytes from so far back", or the end of the block.

use std::io::{self, BufRead, Write};

use super::format::damaged;

/// How far back a copy can reach.
const WINDOW: usize = 1 << 15;
const END_OF_BLOCK: usize = 256;
const LONGEST_COPY: usize = 285;

/// Writes what `input` stands for, in bounded memory. It stops at the first error of `output`.
pub fn inflate(input: impl BufRead, output: &mut impl Write) -> io::Result<()> {
    let mut inflater =
        Inflater { bits: Bits { input, held: 0, count: 0 }, recent: Vec::new(), output };
    loop {
        let is_last = inflater.bits.take(1)? == 1;
        match inflater.bits.take(2)? {
            0 => inflater.stored_block()?,
            1 => inflater.coded_block(&fixed_codes()?)?,
            2 => {
                dynamic_codes(&mut inflater.bits).and_then(|codes| inflater.coded_block(&codes))?
            }
            _ => return Err(damaged("a block is of no known kind")),
        }
        if is_last {
            return inflater.output.write_all(&inflater.recent);
        }
    }
}

/// The input, from the lowest bit of each byte up.
struct Bits<R> {
    input: R,
    held: u32,
    count: usize,
}

impl<R: BufRead> Bits<R> {
    /// The next `count` bits, at most 16, with zeros past the end.
    fn peek(&mut self, count: usize) -> io::Result<usize> {
        while self.count < count {
            let Some(&byte) = self.input.fill_buf()?.first() else { break };
            self.input.consume(1);
            self.held |= u32::from(byte) << self.count;
            self.count += 8;
        }
        Ok(self.held as usize & ((1 << count) - 1))
    }

    fn take(&mut self, count: usize) -> io::Result<usize> {
        let bits = self.peek(count)?;
        self.count = self.count.checked_sub(count).ok_or_else(|| damaged("its data ends early"))?;
        self.held >>= count;
        Ok(bits)
    }
}

/// A Huffman code, as a table: the next `longest` bits give a symbol and its length in bits.
struct Huffman {
    longest: usize,
    table: Vec<(u16, u8)>,
}

impl Huffman {
    /// The code in which each symbol has this length; 0 for one that is not used. Words are given
    /// out in rising order, to the shortest first.
    fn new(lengths: &[u8]) -> io::Result<Self> {
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let (mut table, mut word) = (vec![(0, 0); 1 << longest], 0u32);
        for length in 1..=longest {
            word <<= 1;
            for symbol in (0..lengths.len()).filter(|&symbol| lengths[symbol] == length) {
                if word >> length != 0 {
                    return Err(damaged("a code has too many words"));
                }
                // A word comes highest bit first, and any bits may follow it.
                let first = (word.reverse_bits() >> (32 - length)) as usize;
                for place in table[first..].iter_mut().step_by(1 << length) {
                    *place = (symbol as u16, length);
                }
                word += 1;
            }
        }
        Ok(Self { longest: longest.into(), table })
    }

    fn read(&self, bits: &mut Bits<impl BufRead>) -> io::Result<usize> {
        match self.table[bits.peek(self.longest)?] {
            (_, 0) => Err(damaged("a word is in no code")),
            (symbol, length) => bits.take(length.into()).map(|_| symbol.into()),
        }
    }
}

/// The two codes of a block.
struct Codes {
    symbols: Huffman,
    distances: Huffman,
}

/// The codes that the format defines, for blocks too short to carry their own.
fn fixed_codes() -> io::Result<Codes> {
    let lengths = [&[8; 144][..], &[9; 112], &[7; 24], &[8; 8]].concat();
    Ok(Codes { symbols: Huffman::new(&lengths)?, distances: Huffman::new(&[5; 30])? })
}

/// The codes at the start of a block. Their lengths are themselves written in a third code.
fn dynamic_codes(bits: &mut Bits<impl BufRead>) -> io::Result<Codes> {
    const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
    let (symbols, distances, listed) = (257 + bits.take(5)?, 1 + bits.take(5)?, 4 + bits.take(4)?);
    let mut third = [0; ORDER.len()];
    for &symbol in &ORDER[..listed] {
        third[symbol] = bits.take(3)? as u8;
    }
    let (third, mut lengths) = (Huffman::new(&third)?, Vec::new());
    while lengths.len() < symbols + distances {
        let (length, times) = match (third.read(bits)?, lengths.last()) {
            (16, None) => return Err(damaged("a length repeats nothing")),
            (16, Some(&last)) => (last, 3 + bits.take(2)?),
            (17, _) => (0, 3 + bits.take(3)?),
            (18, _) => (0, 11 + bits.take(7)?),
            (length, _) => (length as u8, 1),
        };
        lengths.resize(lengths.len() + times, length);
    }
    let (symbols, distances) = lengths[..symbols + distances].split_at(symbols);
    Ok(Codes { symbols: Huffman::new(symbols)?, distances: Huffman::new(distances)? })
}

struct Inflater<'a, R, W> {
    bits: Bits<R>,
    /// The output that is not written yet: at least the last `WINDOW` bytes.
    recent: Vec<u8>,
    output: &'a mut W,
}

impl<R: BufRead, W: Write> Inflater<'_, R, W> {
    fn stored_block(&mut self) -> io::Result<()> {
        self.bits.take(self.bits.count % 8)?;
        let length = self.bits.take(16)?;
        if self.bits.take(16)? != length ^ 0xFFFF {
            return Err(damaged("a block has two lengths"));
        }
        for _ in 0..length {
            self.recent.push(self.bits.take(8)? as u8);
        }
        self.write_the_oldest()
    }

    fn coded_block(&mut self, codes: &Codes) -> io::Result<()> {
        loop {
            let length = match codes.symbols.read(&mut self.bits)? {
                END_OF_BLOCK => return Ok(()),
                byte @ ..END_OF_BLOCK => {
                    self.recent.push(byte as u8);
                    0
                }
                symbol @ ..LONGEST_COPY => 3 + self.number(symbol - END_OF_BLOCK - 1, 4)?,
                LONGEST_COPY => 258,
                _ => return Err(damaged("a copy has no length")),
            };
            if length > 0 {
                let symbol = codes.distances.read(&mut self.bits)?;
                let distance = 1 + self.number(symbol, 2)?;
                if distance > self.recent.len().min(WINDOW) {
                    return Err(damaged("a copy starts before the data"));
                }
                // A byte at a time, since a copy may run into what it has just written.
                for _ in 0..length {
                    self.recent.push(self.recent[self.recent.len() - distance]);
                }
            }
            self.write_the_oldest()?;
        }
    }

    /// The number that a symbol and its extra bits stand for. Symbols go by groups: those of the
    /// first two have no extra bit, and each later group has one more than the one before.
    fn number(&mut self, symbol: usize, group: usize) -> io::Result<usize> {
        let Some(extra) = (symbol / group).checked_sub(1) else { return Ok(symbol) };
        Ok(((group + symbol % group) << extra) + self.bits.take(extra)?)
    }

    fn write_the_oldest(&mut self) -> io::Result<()> {
        if self.recent.len() < 4 * WINDOW {
            return Ok(());
        }
        let old = self.recent.len() - WINDOW;
        self.output.write_all(self.recent.drain(..old).as_slice())
    }
}
