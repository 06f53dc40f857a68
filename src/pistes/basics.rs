//! The basic techniques (*TB*): singles, alignments and subsets.
//!
//! Each finder returns one deduction that changes the board, and leaves the board alone. They
//! expect a board with no empty entity.

use super::board::Board;
use super::candidate::{Candidate, Entity, Zone};

/// One use of a basic technique.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deduction {
    /// The candidate is the last of the entity, so it is placed. The single is *naked* if the
    /// entity is a cell, and *hidden* if not.
    Single(Candidate, Entity),
    /// All that is left of `base` lies in `cover`, so the rest of `cover` is eliminated.
    Alignment {
        /// A digit in a zone.
        base: Entity,
        /// The same digit, in a zone that crosses the first.
        cover: Entity,
    },
    /// The same with 2 to 4 entities on each side, all in one zone. The subset is *naked* if so
    /// many cells have only so many digits, and *hidden* if the digits have only so many cells.
    Subset {
        /// Where.
        zone: Zone,
        /// Cells of the zone, or digits in it.
        base: Vec<Entity>,
        /// As many of the other kind, which hold all that is left of `base`.
        cover: Vec<Entity>,
    },
}

impl Deduction {
    /// The entities that it reasons from, and those that it clears.
    pub(crate) fn sides(&self) -> (Vec<Entity>, Vec<Entity>) {
        match self {
            Self::Single(candidate, entity) => (vec![*entity], candidate.entities().into()),
            Self::Alignment { base, cover } => (vec![*base], vec![*cover]),
            Self::Subset { base, cover, .. } => (base.clone(), cover.clone()),
        }
    }

    /// The candidates of `board` that it eliminates, in order.
    pub fn eliminates(&self, board: &Board) -> Vec<Candidate> {
        let (base, cover) = self.sides();
        let mut lost: Vec<Candidate> = cover.iter().flat_map(|&e| board.left(e)).collect();
        lost.retain(|candidate| !candidate.entities().iter().any(|entity| base.contains(entity)));
        lost.sort();
        lost.dedup();
        lost
    }

    /// Carries it out.
    pub fn apply(&self, board: &mut Board) {
        match *self {
            Self::Single(candidate, _) => board.place(candidate),
            _ => self.eliminates(board).into_iter().for_each(|lost| board.eliminate(lost)),
        }
    }
}

/// A [`Deduction::Single`] whose candidate is not yet placed, if there is one. Any will do.
pub fn find_single(board: &Board) -> Option<Deduction> {
    // Exercise: find an entity whose only candidate is not yet placed
    Entity::all().find_map(|entity| match board.left(entity)[..] {
        [last] if !board.is_placed(last) => Some(Deduction::Single(last, entity)),
        _ => None,
    })
}

/// A [`Deduction::Alignment`] that eliminates something, if there is one. Any will do.
/// The board has no single left to place.
pub fn find_alignment(board: &Board) -> Option<Deduction> {
    // Exercise: find a digit whose places in a zone all lie in another, which has more
    for zone in Zone::all() {
        for digit in 1..=9 {
            let base = Entity::Digit(digit, zone);
            let places = board.left(base);
            let [first, _, ..] = places[..] else { continue };
            // A zone that holds them all holds the first.
            for other in first.zones() {
                let cover = Entity::Digit(digit, other);
                let aligned = places.iter().all(|place| place.zones().contains(&other));
                if aligned && board.left(cover).len() > places.len() {
                    return Some(Deduction::Alignment { base, cover });
                }
            }
        }
    }
    None
}

/// A [`Deduction::Subset`] that eliminates something, if there is one: one of the smallest.
pub fn find_subset(board: &Board) -> Option<Deduction> {
    let tables: Vec<Table> = Zone::all().flat_map(|zone| Table::both(board, zone)).collect();
    (2..=4).find_map(|size| tables.iter().find_map(|table| table.subset(size, 0, 0, 0)))
}

/// A zone as a table of cells against digits, or of digits against cells.
struct Table {
    zone: Zone,
    lines: [Entity; 9],
    columns: [Entity; 9],
    /// For each line, a bit for each column with which it shares a candidate.
    marks: [u16; 9],
}

impl Table {
    fn both(board: &Board, zone: Zone) -> [Self; 2] {
        let (mut by_cell, mut by_digit) = ([0; 9], [0; 9]);
        let cells = zone.cells().map(Entity::Cell);
        for (k, cell) in cells.into_iter().enumerate() {
            for (d, candidate) in cell.members().into_iter().enumerate() {
                by_cell[k] |= u16::from(board.has(candidate)) << d;
                by_digit[d] |= u16::from(board.has(candidate)) << k;
            }
        }
        let digits = std::array::from_fn(|d| Entity::Digit(d as u8 + 1, zone));
        [
            Self { zone, lines: cells, columns: digits, marks: by_cell },
            Self { zone, lines: digits, columns: cells, marks: by_digit },
        ]
    }

    /// Adds lines from `next` on to the `chosen` ones, which reach the columns `reached`, until
    /// `size` lines reach `size` columns.
    fn subset(&self, size: u32, next: usize, chosen: u16, reached: u16) -> Option<Deduction> {
        if reached.count_ones() > size {
            return None;
        }
        if chosen.count_ones() < size {
            let mut open = (next..9).filter(|&k| self.marks[k].count_ones() > 1);
            return open.find_map(|k| {
                self.subset(size, k + 1, chosen | (1 << k), reached | self.marks[k])
            });
        }
        let pick = |entities: [Entity; 9], bits: u16| {
            (0..9).filter(|k| bits & (1 << k) != 0).map(|k| entities[k]).collect()
        };
        let useful = (0..9).any(|k| chosen & (1 << k) == 0 && self.marks[k] & reached != 0);
        useful.then(|| Deduction::Subset {
            zone: self.zone,
            base: pick(self.lines, chosen),
            cover: pick(self.columns, reached),
        })
    }
}
