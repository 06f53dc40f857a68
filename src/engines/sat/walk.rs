//! A random walk in search of a model.
//!
//! Where a formula has many variables and little to propagate, backtracking is slow to find even
//! one model: its early mistakes show only at the end. The walk instead gives every variable a
//! value at once. A *gap* is a clause that these values leave false. A *move* picks a gap and makes
//! one of its literals true. If that leaves no more gaps than before, it is made. If it leaves
//! more, it is a *step back*, which is made only now and then, to get out of a rut.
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

/// A step back of more gaps than this counts as one of so many.
const STEEPEST: usize = 31;

/// The heat that `Terrain` suggests is a guess. So the walk goes by *spells*, of so many tries for
/// each variable, in which a usual step back is made so many times more often than suggested.
/// The hot ones come last: on a large grid, one of them melts all that the walk has found.
const SPELL: u64 = 2000;
const WEATHER: [f64; 8] = [0.75, 0.75, 1.0, 0.5, 1.0, 1.4, 1.0, 2.0];

/// Moves are drawn several at a time, so that their trips to memory overlap: one for so many gaps,
/// lest most of them be for a gap that has closed meanwhile, and up to a whole batch.
const GAPS_A_MOVE: usize = 4;
const BATCH: usize = 32;

/// A literal with many rivals is given up, if it is hopeless, after each run of so many rows.
const ROWS_AT_ONCE: usize = 16;

/// A literal to make true, in order to close a gap.
#[derive(Clone, Copy)]
struct Move {
    gap: u32,
    literal: Literal,
    /// The greater it is, the smaller the step back that this move may be.
    bad_luck: u64,
}

/// The true literal of a row of rivals.
#[derive(Clone, Copy, PartialEq)]
struct Holder {
    variable: u32,
    /// Its burden when it came: about how many gaps evicting it would open.
    burden: u32,
}

const NOBODY: Holder = Holder { variable: u32::MAX, burden: 0 };

/// The true literals of a clause.
#[derive(Clone, Copy, Default)]
struct Support {
    count: u32,
    /// The exclusive or of their variables. When there is only one, this is that one.
    variables: u32,
}

pub(super) struct Walk {
    terrain: Terrain,
    values: Vec<bool>,
    supports: Vec<Support>,
    /// For each variable, how many clauses are true thanks to it alone.
    burdens: Vec<u32>,
    holders: Vec<Holder>,
    gaps: Vec<u32>,
    /// For each gap, its place in `gaps`.
    places: Vec<u32>,
    /// For a step back of so many gaps, the most that a move's bad luck may be.
    odds: [u64; STEEPEST + 1],
    /// With so many gaps open, steps back are half as frequent as with none. This keeps the walk
    /// bold near a model, and stops it from melting away what it has found.
    crowd: u64,
    tries: u64,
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
            burdens: vec![0; variables],
            holders: vec![NOBODY; terrain.rows],
            gaps: (0..clauses as u32).collect(),
            places: (0..clauses as u32).collect(),
            odds: [0; STEEPEST + 1],
            crowd: 1 + terrain.free.isqrt() as u64 / 3,
            tries: 0,
            random,
            terrain,
        };
        (0..variables as u32).for_each(|variable| walk.credit(walk.literal(variable)));
        walk
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// How many moves it has tried, for each free variable.
    pub fn age(&self) -> u64 {
        self.tries / self.terrain.free.max(1) as u64
    }

    /// Tries so many moves at most, and says whether the values are now a model.
    pub fn advance(&mut self, tries: u64) -> bool {
        let (end, length) = (self.tries + tries, SPELL * self.terrain.free.max(1) as u64);
        while self.tries < end && !self.gaps.is_empty() {
            let spell = self.tries / length;
            let weather = WEATHER[spell as usize % WEATHER.len()];
            self.walk_until(end.min((spell + 1) * length), self.terrain.heat(weather));
        }
        self.gaps.is_empty()
    }

    /// Walks at this `heat` until it has a model, or has made so many tries in all.
    fn walk_until(&mut self, end: u64, heat: f64) {
        let certain = (self.crowd << u32::BITS) as f64;
        self.odds = std::array::from_fn(|more| (certain * heat.powi(more as i32)) as u64);
        self.odds[0] = u64::MAX;
        let mut moves = [Move { gap: 0, literal: Literal::new(0, true), bad_luck: 0 }; BATCH];
        while self.tries < end && !self.gaps.is_empty() {
            let moves = &mut moves[..self.gaps.len().div_ceil(GAPS_A_MOVE).min(BATCH)];
            self.tries += moves.len() as u64;
            moves.fill_with(|| self.draw());
            let hopeful = self.keep_hopeful(moves);
            for &tried in &moves[..hopeful] {
                if self.is_allowed(tried) {
                    self.play(tried.literal);
                }
            }
        }
    }

    /// The true literal of each variable.
    pub fn model(&self) -> Vec<Literal> {
        (0..self.values.len() as u32).map(|variable| self.literal(variable)).collect()
    }

    #[inline]
    fn literal(&self, variable: u32) -> Literal {
        Literal::new(variable as usize, self.values[variable as usize])
    }

    #[inline]
    fn draw(&mut self) -> Move {
        let (gap, bits) = pick(&self.gaps, self.random.bits());
        let (literal, bits) = pick(self.terrain.clauses.row(gap as usize), bits);
        Move { gap, literal, bad_luck: (bits >> u32::BITS) * (self.crowd + self.gaps.len() as u64) }
    }

    /// Brings to the front the moves that would pass if they closed every clause of their literal,
    /// and says how many they are. Among rivals, that is about one in ten.
    #[inline]
    fn keep_hopeful(&self, moves: &mut [Move]) -> usize {
        let mut kept = 0;
        for place in 0..moves.len() {
            let (rows, clauses) = self.terrain.rows_and_clauses(moves[place].literal);
            let (mut opened, mut passes) = (0, true);
            for rows in rows.chunks(ROWS_AT_ONCE) {
                opened += self.evictions(rows);
                passes = self.passes(moves[place], opened, clauses.len());
                if rows.len() < ROWS_AT_ONCE || !passes {
                    break;
                }
            }
            moves[kept] = moves[place];
            kept += usize::from(passes);
        }
        kept
    }

    /// Whether to make a move, by how many gaps it would open and close. These figures are
    /// estimates, which is all that a walk needs: `flip` keeps the exact account.
    #[inline]
    fn is_allowed(&self, tried: Move) -> bool {
        if self.supports[tried.gap as usize].count > 0 {
            return false;
        }
        let (rows, clauses) = self.terrain.rows_and_clauses(tried.literal);
        let opened = self.burdens[tried.literal.variable()] + self.evictions(rows);
        let would_close = |&&clause: &&u32| {
            let Support { count, variables } = self.supports[clause as usize];
            let evicts = |&row: &u32| self.holders[row as usize].variable == variables;
            count == 0 || (count == 1 && rows.iter().any(evicts))
        };
        self.passes(tried, opened, 1)
            || self.passes(tried, opened, clauses.iter().filter(would_close).count())
    }

    /// How many gaps it would open to evict the holders of these rows. One that is in the way
    /// twice in three rows, as in a line and a box, counts once.
    #[inline]
    fn evictions(&self, rows: &[u32]) -> u32 {
        let (mut opened, mut last, mut before) = (0, NOBODY.variable, NOBODY.variable);
        for &row in rows {
            let Holder { variable, burden } = self.holders[row as usize];
            opened += burden * u32::from((variable != last) & (variable != before));
            (last, before) = (variable, last);
        }
        opened
    }

    #[inline]
    fn passes(&self, tried: Move, opened: u32, closed: usize) -> bool {
        tried.bad_luck <= self.odds[(opened as usize).saturating_sub(closed).min(STEEPEST)]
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
                    self.burdens[variable] += 1;
                    let place = self.places[clause as usize];
                    self.places[self.gaps[self.gaps.len() - 1] as usize] = place;
                    self.gaps.swap_remove(place as usize);
                }
                1 => self.burdens[support.variables as usize] -= 1,
                _ => {}
            }
            support.count += 1;
            support.variables ^= variable as u32;
        }
        let holder = Holder { variable: variable as u32, burden: self.burdens[variable] };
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
                    self.burdens[variable] -= 1;
                    self.places[clause as usize] = self.gaps.len() as u32;
                    self.gaps.push(clause);
                }
                1 => self.burdens[support.variables as usize] += 1,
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
