//! A random walk in search of a model.
//!
//! Where a formula has many variables and little to propagate, backtracking is slow to find even
//! one model: its early mistakes show only at the end. The walk instead gives every variable a
//! value at once. A *gap* is a clause that these values leave false. A *move* picks a gap and makes
//! one of its literals true. If that leaves no more gaps than before, it is made. If it leaves
//! more, it goes *uphill*, and is made only now and then, to leave a local minimum: the higher the
//! *temperature*, the more often.
//!
//! Many formulas say that at most one of some literals is true: a cell has one digit, and two
//! neighbours cannot both be red. Those are *rivals*, and the walk never lets two of them be true:
//! a move *evicts* the rivals that are in its way.
//!
//! This is the *focused Metropolis search* of Seitz, Alava and Orponen, with evictions added. It
//! proves nothing: if there is no model, it goes on for ever.

use super::terrain::Terrain;
use crate::sat::Literal;
use crate::support::random::Random;

/// An uphill move of more gaps than this counts as one of so many.
const STEEPEST: usize = 31;

/// The temperature that `Terrain` suggests is a guess. So the walk goes by *stages*, of so many
/// tries a variable, and each multiplies the odds of an uphill move by one of these factors.
/// The hot stages come last: on a large grid, one of them undoes all that the walk has found.
const STAGE: u64 = 2000;
const SCHEDULE: [f64; 8] = [0.75, 0.75, 1.0, 0.5, 1.0, 1.4, 1.0, 2.0];

/// After so many tries for each variable, there is probably no model.
const MOST_TRIES: u64 = 30_000;
/// To close the last gap may take so many times the tries that closed all the others.
const LAST_GAP: u64 = 60;

/// A literal with many rivals is given up, if it is hopeless, after each run of so many rows.
const ROWS_AT_ONCE: usize = 16;

/// The true literal of a row of rivals.
#[derive(Clone, Copy, PartialEq)]
struct Holder {
    variable: u32,
    /// Its break count when it came: about how many gaps evicting it would open.
    breaks: u32,
}

const NOBODY: Holder = Holder { variable: u32::MAX, breaks: 0 };

/// The true literals of a clause.
#[derive(Clone, Copy, Default)]
struct Support {
    count: u32,
    /// The exclusive or of their variables. When there is only one, this is that one.
    variables: u32,
}

/// The fewest gaps that a walk has had, and the tries that it took to get there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Record {
    pub gaps: u64,
    tries: u64,
}

pub(super) struct Walk {
    pub terrain: Terrain,
    values: Vec<bool>,
    supports: Vec<Support>,
    /// For each variable, its *break count*: how many clauses are true thanks to it alone.
    breaks: Vec<u32>,
    holders: Vec<Holder>,
    gaps: Vec<u32>,
    /// For each gap, its place in `gaps`.
    places: Vec<u32>,
    /// The odds of a move that adds so many gaps.
    odds: [u64; STEEPEST + 1],
    /// With so many gaps open, uphill moves are half as frequent as with none. So the walk is hot
    /// near a model, and cools down if it starts to lose what it has found.
    damping: u64,
    pub tries: u64,
    pub record: Record,
    random: Random,
}

impl Walk {
    /// A walk that starts with every rival false, and the other variables at random.
    pub fn new(terrain: Terrain) -> Self {
        let mut random = Random::new(0);
        let (variables, clauses) = (terrain.variables, terrain.clauses.rows().len());
        let first_value = |variable| {
            terrain.rival(variable).map_or_else(|| random.chance(50), |rival| !rival.is_positive())
        };
        let mut walk = Self {
            values: (0..variables).map(first_value).collect(),
            supports: vec![Support::default(); clauses],
            breaks: vec![0; variables],
            holders: vec![NOBODY; terrain.rows],
            gaps: (0..clauses as u32).collect(),
            places: (0..clauses as u32).collect(),
            odds: [0; STEEPEST + 1],
            damping: 1 + terrain.free.isqrt() as u64 / 3,
            tries: 0,
            record: Record { gaps: u64::MAX, tries: 0 },
            random,
            terrain,
        };
        (0..variables as u32).for_each(|variable| walk.credit(walk.literal(variable)));
        walk
    }

    /// Whether it has long failed to beat its record. The fewer the gaps, the longer that may take.
    pub fn has_stalled(&self) -> bool {
        let patience = self.record.tries * (2 + LAST_GAP / self.record.gaps.max(1));
        self.tries > patience.min(MOST_TRIES * self.terrain.free as u64)
    }

    /// Tries so many moves at most, and says whether the values are now a model.
    pub fn advance(&mut self, tries: u64) -> bool {
        let (end, stage) =
            (self.tries + tries, self.tries / STAGE / self.terrain.free.max(1) as u64);
        let temperature = self.terrain.temperature(SCHEDULE[stage as usize % SCHEDULE.len()]);
        let certain = (self.damping << u32::BITS) as f64;
        self.odds =
            std::array::from_fn(|more| (certain * (-(more as f64) / temperature).exp()) as u64);
        self.odds[0] = u64::MAX;
        while self.tries < end && !self.gaps.is_empty() {
            self.tries += 1;
            let Some(literal) = self.draw() else { continue };
            self.play(literal);
            self.record =
                self.record.min(Record { gaps: self.gaps.len() as u64, tries: self.tries });
        }
        self.gaps.is_empty()
    }

    /// The true literal of each variable.
    pub fn model(&self) -> Vec<Literal> {
        (0..self.values.len() as u32).map(|variable| self.literal(variable)).collect()
    }

    #[inline]
    fn literal(&self, variable: u32) -> Literal {
        Literal::new(variable as usize, self.values[variable as usize])
    }

    /// Draws a literal of a gap, and keeps it by how many gaps it would open and close. These
    /// figures are estimates, which is all that a walk needs: `flip` keeps the exact account.
    #[inline]
    fn draw(&mut self) -> Option<Literal> {
        let (gap, bits) = pick(&self.gaps, self.random.bits());
        let (literal, bits) = pick(self.terrain.clauses.row(gap as usize), bits);
        let threshold = (bits >> u32::BITS) * (self.damping + self.gaps.len() as u64);
        let passes = |opened: u32, closed: usize| {
            threshold <= self.odds[(opened as usize).saturating_sub(closed).min(STEEPEST)]
        };
        let (rows, clauses) = self.terrain.rows_and_clauses(literal);
        let mut opened = self.breaks[literal.variable()];
        // Among rivals, nine moves in ten would fail even if they closed all their clauses.
        for rows in rows.chunks(ROWS_AT_ONCE) {
            opened += self.evictions(rows);
            passes(opened, clauses.len()).then_some(())?;
        }
        let would_close = |&&clause: &&u32| {
            let Support { count, variables } = self.supports[clause as usize];
            let evicts = |&row: &u32| self.holders[row as usize].variable == variables;
            count == 0 || (count == 1 && rows.iter().any(evicts))
        };
        (passes(opened, 1) || passes(opened, clauses.iter().filter(would_close).count()))
            .then_some(literal)
    }

    /// How many gaps it would open to evict the holders of these rows. One that is in the way
    /// twice in three rows, as in a line and a box, counts once.
    #[inline]
    fn evictions(&self, rows: &[u32]) -> u32 {
        let (mut opened, mut last, mut before) = (0, NOBODY.variable, NOBODY.variable);
        for &row in rows {
            let Holder { variable, breaks } = self.holders[row as usize];
            opened += breaks * u32::from((variable != last) & (variable != before));
            (last, before) = (variable, last);
        }
        opened
    }

    /// Evicts the rivals of `literal`, and makes it true.
    fn play(&mut self, literal: Literal) {
        for place in 0..self.terrain.rows_and_clauses(literal).0.len() {
            let holder = self.holders[self.terrain.rows_and_clauses(literal).0[place] as usize];
            if holder != NOBODY {
                self.flip(!self.literal(holder.variable));
            }
        }
        self.flip(literal);
    }

    /// Makes a false literal true.
    fn flip(&mut self, literal: Literal) {
        self.values[literal.variable()] = literal.is_positive();
        self.debit(!literal);
        self.credit(literal);
    }

    /// Takes note that `literal` is now true.
    #[inline]
    fn credit(&mut self, literal: Literal) {
        let variable = literal.variable();
        let (rows, clauses) = self.terrain.rows_and_clauses(literal);
        for &clause in clauses {
            let support = &mut self.supports[clause as usize];
            match support.count {
                0 => {
                    self.breaks[variable] += 1;
                    let place = self.places[clause as usize];
                    self.places[self.gaps[self.gaps.len() - 1] as usize] = place;
                    self.gaps.swap_remove(place as usize);
                }
                1 => self.breaks[support.variables as usize] -= 1,
                _ => {}
            }
            support.count += 1;
            support.variables ^= variable as u32;
        }
        let holder = Holder { variable: variable as u32, breaks: self.breaks[variable] };
        rows.iter().for_each(|&row| self.holders[row as usize] = holder);
    }

    /// Takes note that `literal` is no longer true.
    #[inline]
    fn debit(&mut self, literal: Literal) {
        let variable = literal.variable();
        let (rows, clauses) = self.terrain.rows_and_clauses(literal);
        for &row in rows {
            self.holders[row as usize] = NOBODY;
        }
        for &clause in clauses {
            let support = &mut self.supports[clause as usize];
            support.count -= 1;
            support.variables ^= variable as u32;
            match support.count {
                0 => {
                    self.breaks[variable] -= 1;
                    self.places[clause as usize] = self.gaps.len() as u32;
                    self.gaps.push(clause);
                }
                1 => self.breaks[support.variables as usize] += 1,
                _ => {}
            }
        }
    }
}

/// One of `items`, by these random `bits`, and the bits that are left for another draw.
#[inline]
fn pick<T: Copy>(items: &[T], bits: u64) -> (T, u64) {
    let product = u128::from(bits) * items.len() as u128;
    (items[(product >> 64) as usize], product as u64)
}
