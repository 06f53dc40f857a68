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
const SPELL: u64 = 2000;
const WEATHER: [f64; 8] = [1.0, 1.4, 1.0, 0.7, 1.0, 2.0, 1.0, 0.4];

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
    /// For each variable, how many clauses are true thanks to it alone. One more entry, which stays
    /// 0, is that of [`nobody`](Self::nobody).
    burdens: Vec<u32>,
    /// For each row of rivals, the variable of its true literal, or nobody.
    holders: Vec<u32>,
    gaps: Vec<u32>,
    /// For each gap, its place in `gaps`.
    places: Vec<u32>,
    /// For a step back of so many gaps, the most that a try's bad luck may be.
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
            burdens: vec![0; variables + 1],
            holders: vec![variables as u32; terrain.rows],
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
        let heat = self.terrain.heat(WEATHER[(self.age() / SPELL) as usize % WEATHER.len()]);
        let certain = (self.crowd << u32::BITS) as f64;
        self.odds = std::array::from_fn(|more| (certain * heat.powi(more as i32)) as u64);
        self.odds[0] = u64::MAX;
        self.tries += tries;
        for _ in 0..tries {
            if self.gaps.is_empty() {
                break;
            }
            let (gap, bits) = pick(&self.gaps, self.random.bits());
            let (literal, bits) = pick(self.terrain.clauses.row(gap as usize), bits);
            let bad_luck = (bits >> u32::BITS) * (self.crowd + self.gaps.len() as u64);
            if self.is_allowed(literal, bad_luck) {
                self.play(literal);
            }
        }
        self.gaps.is_empty()
    }

    /// The variable that holds the rows that have no true literal. No clause has it.
    #[inline]
    fn nobody(&self) -> u32 {
        self.values.len() as u32
    }

    /// The true literal of each variable.
    pub fn model(&self) -> Vec<Literal> {
        (0..self.values.len() as u32).map(|variable| self.literal(variable)).collect()
    }

    #[inline]
    fn literal(&self, variable: u32) -> Literal {
        Literal::new(variable as usize, self.values[variable as usize])
    }

    /// Whether to make `literal` true, by how many gaps that would open and close. The figures are
    /// estimates, which is all that a walk needs: `flip` keeps the exact account.
    #[inline]
    fn is_allowed(&self, literal: Literal, bad_luck: u64) -> bool {
        let (rows, clauses) = self.terrain.rows_and_clauses(literal);
        let holders = rows.iter().map(|&row| self.holders[row as usize]);
        let mut opened = self.burdens[literal.variable()];
        // A rival that is in the way twice, as in a row and a box, is evicted once.
        let (mut last, mut before) = (self.nobody(), self.nobody());
        for holder in holders.clone() {
            opened +=
                self.burdens[holder as usize] * u32::from((holder != last) & (holder != before));
            (last, before) = (holder, last);
        }
        let passes =
            |closed| bad_luck <= self.odds[(opened as usize).saturating_sub(closed).min(STEEPEST)];
        let would_close = |&&clause: &&u32| {
            let Support { count, variables } = self.supports[clause as usize];
            count == 0 || (count == 1 && holders.clone().any(|holder| holder == variables))
        };
        // It closes one clause at least, and all of its own at most: that settles most tries.
        passes(clauses.len()) && (passes(1) || passes(clauses.iter().filter(would_close).count()))
    }

    /// Evicts the rivals of `literal`, and makes it true.
    fn play(&mut self, literal: Literal) {
        for place in 0..self.terrain.rows_and_clauses(literal).0.len() {
            let holder = self.holders[self.terrain.rows_and_clauses(literal).0[place] as usize];
            if holder != self.nobody() {
                self.flip(!self.literal(holder));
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
        for &row in rows {
            self.holders[row as usize] = variable as u32;
        }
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
    }

    /// Takes note that `literal` is no longer true.
    #[inline]
    fn debit(&mut self, literal: Literal) {
        let variable = literal.variable();
        let (rows, clauses) = self.terrain.rows_and_clauses(literal);
        for &row in rows {
            self.holders[row as usize] = self.nobody();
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
