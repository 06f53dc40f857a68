//! The grid with its pencil marks.

use super::candidate::{Candidate, Entity, cells};

const ALL_DIGITS: u16 = 0b11_1111_1110;

/// A 9×9 grid as a player keeps it: the digits placed, and the candidates still possible.
///
/// A placed digit stays a candidate, the only one of its four entities. So a board is
/// contradictory exactly when some entity is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// For each cell, bit `d` is set while the digit `d` is possible there.
    marks: [[u16; 9]; 9],
    /// The digit placed in each cell, or 0.
    rows: [[u8; 9]; 9],
}

/// An entity with two candidates left: every solution has one or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    /// Why it is a pair.
    pub entity: Entity,
    /// The two, in order.
    pub candidates: [Candidate; 2],
}

impl Board {
    /// Nothing is placed, and all 729 candidates are possible.
    pub const EMPTY: Self = Self { marks: [[ALL_DIGITS; 9]; 9], rows: [[0; 9]; 9] };

    /// The board with these givens placed; 0 is an empty cell. A number over 9 leaves its cell
    /// without a candidate.
    pub fn new(puzzle: &[[u8; 9]; 9]) -> Self {
        let mut board = Self::EMPTY;
        for cell in cells() {
            match puzzle[cell.row][cell.column] {
                0 => {}
                digit @ 1..=9 => board.place(Candidate::new(digit, cell)),
                _ => board.marks[cell.row][cell.column] = 0,
            }
        }
        board
    }

    /// The digits placed; 0 is an open cell.
    pub fn rows(&self) -> [[u8; 9]; 9] {
        self.rows
    }

    /// Whether every cell has a digit placed.
    pub fn is_full(&self) -> bool {
        !self.rows.as_flattened().contains(&0)
    }

    /// Whether some entity has no candidate left.
    pub(crate) fn has_empty_entity(&self) -> bool {
        let mut zones = [[0; 9]; 3];
        for (i, row) in self.marks.iter().enumerate() {
            for (j, &digits) in row.iter().enumerate() {
                zones[0][i] |= digits;
                zones[1][j] |= digits;
                zones[2][i / 3 * 3 + j / 3] |= digits;
            }
        }
        self.marks.as_flattened().contains(&0) || zones != [[ALL_DIGITS; 9]; 3]
    }

    /// Whether a candidate is still possible. A placed one is.
    pub fn has(&self, candidate: Candidate) -> bool {
        let cell = candidate.cell();
        self.marks[cell.row][cell.column] & (1 << candidate.digit()) != 0
    }

    /// Whether a candidate is written in its cell.
    pub fn is_placed(&self, candidate: Candidate) -> bool {
        let cell = candidate.cell();
        self.rows[cell.row][cell.column] == candidate.digit()
    }

    /// The candidates that are possible and not yet placed, in order.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        Candidate::all().filter(|&candidate| self.has(candidate) && !self.is_placed(candidate))
    }

    /// What is left of an entity, in order: its members that the board [`has`](Self::has).
    pub fn left(&self, entity: Entity) -> Vec<Candidate> {
        let mut left = Vec::with_capacity(9);
        left.extend(entity.members().into_iter().filter(|&member| self.has(member)));
        left
    }

    /// Strikes a candidate out.
    pub fn eliminate(&mut self, candidate: Candidate) {
        let cell = candidate.cell();
        self.marks[cell.row][cell.column] &= !(1 << candidate.digit());
    }

    /// Writes a candidate in its cell, and strikes nothing out.
    pub fn write(&mut self, candidate: Candidate) {
        let cell = candidate.cell();
        self.rows[cell.row][cell.column] = candidate.digit();
    }

    /// Writes a candidate in its cell, and eliminates every candidate that sees it. It does so
    /// even if the candidate was struck out, which then stays so: its cell is left empty.
    pub fn place(&mut self, candidate: Candidate) {
        // Exercise: write the candidate, and eliminate all that see it
        self.write(candidate);
        for entity in candidate.entities() {
            for rival in entity.members() {
                if rival != candidate {
                    self.eliminate(rival);
                }
            }
        }
    }

    /// A pair for each entity with exactly two candidates left, in the order of [`Entity::all`].
    /// Two candidates that are alone in a row and in a box make two pairs.
    pub fn pairs(&self) -> Vec<Pair> {
        // Exercise: list the entities that have two candidates left
        let pair = |entity| match self.left(entity)[..] {
            [first, second] => Some(Pair { entity, candidates: [first, second] }),
            _ => None,
        };
        Entity::all().filter_map(pair).collect()
    }
}
