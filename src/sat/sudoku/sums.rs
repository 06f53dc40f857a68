//! Sums as clauses, without listing the ways to make them.
//!
//! A sum is a row of *terms*, each of which takes exactly one of its values. It is encoded by its
//! *running totals*: a variable for "the first three terms add up to 12", and clauses that lead
//! from one total to the next. Unit propagation then sees early that a total is out of reach.
//! Where there would be too many totals, the terms are written in binary and go through the
//! circuit of an *adder*, which propagates less and is always small.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use crate::puzzle::{Cell, Digit, Game, Puzzle, Rule};
use crate::sat::at_most_one::define_any;
use crate::sat::{Formula, Literal};

/// The values that a term may take, each with the literal that says it does.
type Term = Vec<(u64, Literal)>;

/// How many steps from one running total to the next a puzzle's sums may have among them.
const MOST_STEPS: usize = 1_000_000;

/// What a sum needs of the encoding that it adds to.
pub(crate) trait Encoder {
    type TooLarge;
    fn formula(&mut self) -> &mut Formula;
    fn candidates(&self, cell: Cell) -> impl Iterator<Item = (Digit, Literal)>;
    fn at_most_one(&mut self, literals: &[Literal]);
    fn check_room(&self, more: usize) -> Result<(), Self::TooLarge>;
}

/// What a variable says of its cage.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "only a replay reads it")]
pub(crate) enum Meaning {
    /// Its first `cells` cells add up to `sum`.
    Cells { cells: usize, sum: u64 },
    /// It holds this digit.
    Digit(u64),
    /// It holds `count` of the digits up to `last`, and they add up to `sum`.
    Digits { last: u64, count: u64, sum: u64 },
}

#[derive(Default)]
pub(crate) struct Legend {
    /// The first variable of each cage's sum, and the cells that it adds up.
    pub cages: Vec<(usize, Vec<Cell>)>,
    /// What each variable of a sum says, in order. Those of an adder are left out.
    pub meanings: Vec<(usize, Meaning)>,
}

/// What the encoding of a cage needs to know of its puzzle.
pub(crate) struct Cages<'a> {
    puzzle: &'a Puzzle,
    /// The groups that hold every digit, by their first cell.
    zones: HashMap<Cell, Vec<&'a [Cell]>>,
    steps_each: usize,
    pub legend: RefCell<Legend>,
}

impl<'a> Cages<'a> {
    pub fn new(puzzle: &'a Puzzle, groups: &'a [Vec<Cell>]) -> Self {
        let mut zones: HashMap<Cell, Vec<&[Cell]>> = HashMap::new();
        for group in groups.iter().filter(|group| group.len() == puzzle.side()) {
            zones.entry(group[0]).or_default().push(group);
        }
        let is_cage = |rule: &&_| matches!(rule, Rule::Sum(_, cells) if cells.len() > 1);
        let steps_each = MOST_STEPS / puzzle.rules().iter().filter(is_cage).count().max(1);
        Self { puzzle, zones, steps_each, legend: RefCell::default() }
    }

    /// The digits of `cage` add up to `total`.
    pub fn encode<E: Encoder>(
        &self,
        total: u64,
        cage: &[Cell],
        encoding: &mut E,
    ) -> Result<(), E::TooLarge> {
        let (cage, known) = self.without_zones(cage);
        let reachable = |&rest: &u64| rest <= (cage.len() * self.puzzle.side()) as u64;
        let Some(total) = total.checked_sub(known).filter(reachable) else {
            encoding.formula().add([]);
            return Ok(());
        };
        self.legend.borrow_mut().cages.push((encoding.formula().variables(), cage.clone()));
        let by_cell =
            |&cell: &Cell| encoding.candidates(cell).map(|(d, l)| (d.into(), l)).collect();
        let mut terms: Vec<Term> = Vec::new();
        let mut size = 0;
        for term in cage.iter().map(by_cell) {
            size += Vec::len(&term);
            encoding.check_room(size)?;
            terms.push(term);
        }
        if let Some(totals) = running_totals(&terms, total, self.steps_each) {
            self.name(encoding.formula(), &totals, |cells, sum| Meaning::Cells { cells, sum });
            chain(&terms, &totals, encoding);
        } else {
            add_in_binary(&terms, total, encoding)?;
        }
        if cage.len() > 2 && self.must_differ(&cage) {
            self.choose_digits(total, &cage, encoding);
        }
        Ok(())
    }

    /// A cage less the whole zones that it covers, and what those add up to. No search could find
    /// that out in time.
    fn without_zones(&self, cage: &[Cell]) -> (Vec<Cell>, u64) {
        let mut times: BTreeMap<Cell, usize> = BTreeMap::new();
        cage.iter().for_each(|&cell| *times.entry(cell).or_default() += 1);
        let mut zones: Vec<&[Cell]> =
            times.keys().filter_map(|cell| self.zones.get(cell)).flatten().copied().collect();
        // Zones of one kind do not overlap, so they go together: rows, boxes, then columns.
        zones.sort_by_key(|zone| zone[zone.len() - 1].row.abs_diff(zone[0].row));
        let mut known = 0;
        for zone in zones {
            if zone.iter().all(|cell| times.get(cell).is_some_and(|&times| times > 0)) {
                zone.iter().for_each(|&cell| {
                    _ = times.entry(cell).and_modify(|n| *n = n.saturating_sub(1))
                });
                known += (self.puzzle.side() * (self.puzzle.side() + 1) / 2) as u64;
            }
        }
        (times.into_iter().flat_map(|(cell, times)| vec![cell; times]).collect(), known)
    }

    /// Whether the rules keep the digits of `cage`, which is sorted and not empty, all different.
    fn must_differ(&self, cage: &[Cell]) -> bool {
        let (side, first) = (self.puzzle.side(), cage[0]);
        let fits = |(height, width): (usize, usize)| {
            let zone = |cell: &Cell| (cell.row / height, cell.column / width);
            cage.iter().all(|cell| zone(cell) == zone(&first))
        };
        let mut shapes = [(1, side), (side, 1)].into_iter().chain(self.puzzle.box_shape());
        let in_one_zone = shapes.any(fits) && cage.windows(2).all(|pair| pair[0] != pair[1]);
        in_one_zone || self.puzzle.game() == Game::Killer
    }

    /// Says the sum a second time, as a killer's player does: which digits does the cage use?
    /// Three cells that add up to 7 use 1, 2 and 4, whichever goes where.
    fn choose_digits(&self, total: u64, cage: &[Cell], encoding: &mut impl Encoder) {
        // A digit used counts for itself plus `unit`, so one sum checks the total and the count.
        let unit = (self.puzzle.side() * self.puzzle.side() + 1) as u64;
        let mut places: BTreeMap<u64, Vec<Literal>> = BTreeMap::new();
        for (digit, literal) in cage.iter().flat_map(|&cell| encoding.candidates(cell)) {
            places.entry(digit.into()).or_default().push(literal);
        }
        let mut terms = Vec::new();
        for (&digit, literals) in &places {
            let used = define_any(encoding.formula(), literals);
            self.legend.borrow_mut().meanings.push((used.variable(), Meaning::Digit(digit)));
            terms.push(vec![(0, !used), (unit + digit, used)]);
        }
        let total = unit * cage.len() as u64 + total;
        if let Some(totals) = running_totals(&terms, total, self.steps_each) {
            let last: Vec<u64> = [0].into_iter().chain(places.into_keys()).collect();
            self.name(encoding.formula(), &totals, |terms, sum| Meaning::Digits {
                last: last[terms],
                count: sum / unit,
                sum: sum % unit,
            });
            chain(&terms, &totals, encoding);
        }
    }

    /// Notes what the variables will mean that `chain` is about to give to these totals.
    fn name(
        &self,
        formula: &Formula,
        totals: &[BTreeSet<u64>],
        of: impl Fn(usize, u64) -> Meaning,
    ) {
        let sums = (0..).zip(totals).flat_map(|(k, sums)| sums.iter().map(move |&sum| (k, sum)));
        let meanings = sums.map(|(terms, sum)| of(terms, sum));
        self.legend.borrow_mut().meanings.extend((formula.variables()..).zip(meanings));
    }
}

/// For each number of terms from none to all, the running totals that lie on a way from 0 to
/// `total`. It gives up after so many steps.
fn running_totals(terms: &[Term], total: u64, mut steps: usize) -> Option<Vec<BTreeSet<u64>>> {
    let values = |term: &Term| term.iter().map(|&(value, _)| value).collect::<Vec<_>>();
    let mut still_possible: u64 = terms.iter().filter_map(|term| values(term).pop()).sum();
    let mut totals = vec![BTreeSet::from([0])];
    for (index, values) in terms.iter().map(values).enumerate() {
        steps = steps.checked_sub(totals[index].len() * values.len())?;
        still_possible -= values.last().unwrap_or(&0);
        let sums = totals[index].iter().flat_map(|sum| values.iter().map(move |value| sum + value));
        totals.push(sums.filter(|&sum| sum <= total && sum + still_possible >= total).collect());
    }
    totals[terms.len()].retain(|&sum| sum == total);
    for (index, term) in terms.iter().enumerate().rev() {
        let (before, after) = totals.split_at_mut(index + 1);
        before[index].retain(|sum| term.iter().any(|(value, _)| after[0].contains(&(sum + value))));
    }
    Some(totals)
}

/// Gives each running total a variable, and ties each to the next through the term between them.
fn chain(terms: &[Term], totals: &[BTreeSet<u64>], encoding: &mut impl Encoder) {
    let mut layers: Vec<BTreeMap<u64, Literal>> = Vec::new();
    for sums in totals {
        let literals: Vec<Literal> = sums.iter().map(|_| encoding.formula().fresh()).collect();
        encoding.at_most_one(&literals);
        encoding.formula().add(literals.iter().copied());
        layers.push(sums.iter().copied().zip(literals).collect());
    }
    let formula = encoding.formula();
    for (term, pair) in terms.iter().zip(layers.windows(2)) {
        link(formula, &pair[0], term, &pair[1], u64::checked_add);
        link(formula, &pair[1], term, &pair[0], u64::checked_sub);
    }
}

/// A total of `from` and a value of `term` lead, by `step`, to a total of `to`.
fn link(
    formula: &mut Formula,
    from: &BTreeMap<u64, Literal>,
    term: &Term,
    to: &BTreeMap<u64, Literal>,
    step: fn(u64, u64) -> Option<u64>,
) {
    let next = |sum: u64, value: u64| to.get(&step(sum, value)?).copied();
    for (&sum, &here) in from {
        for &(value, taken) in term {
            formula.add([!here, !taken].into_iter().chain(next(sum, value)));
        }
        // A total needs one of those that it may lead to,
        formula.add(term.iter().filter_map(|&(value, _)| next(sum, value)).chain([!here]));
    }
    // and so does a value.
    for &(value, taken) in term {
        formula.add(from.keys().filter_map(|&sum| next(sum, value)).chain([!taken]));
    }
}

/// Adds the terms as on paper, a column of bits at a time, and compares with `total`.
fn add_in_binary<E: Encoder>(
    terms: &[Term],
    total: u64,
    encoding: &mut E,
) -> Result<(), E::TooLarge> {
    let mut column = VecDeque::new();
    for bit in 0..u64::BITS {
        for term in terms {
            let ones = term.iter().filter(|(value, _)| value >> bit & 1 == 1);
            let ones: Vec<Literal> = ones.map(|&(_, literal)| literal).collect();
            if !ones.is_empty() {
                column.push_back(define_any(encoding.formula(), &ones));
                encoding.check_room(0)?;
            }
        }
        let mut carries = VecDeque::new();
        while column.len() > 1 {
            let inputs: Vec<Literal> = column.drain(..column.len().min(3)).collect();
            column.push_back(define_gate(encoding.formula(), &inputs, |ones| ones % 2 == 1));
            carries.push_back(define_gate(encoding.formula(), &inputs, |ones| ones >= 2));
            encoding.check_room(0)?;
        }
        match (column.pop_front(), total >> bit & 1 == 1) {
            (last, true) => encoding.formula().add(last),
            (Some(last), false) => encoding.formula().add([!last]),
            (None, false) => {}
        }
        column = carries;
    }
    Ok(())
}

/// A new variable whose value is `output` of how many `inputs` are true: a clause for each line
/// of its truth table.
fn define_gate(formula: &mut Formula, inputs: &[Literal], output: fn(u32) -> bool) -> Literal {
    let gate = formula.fresh();
    for line in 0..1_u32 << inputs.len() {
        let differs =
            |(k, &input): (usize, &Literal)| if line >> k & 1 == 1 { !input } else { input };
        let result = if output(line.count_ones()) { gate } else { !gate };
        formula.add(inputs.iter().enumerate().map(differs).chain([result]));
    }
    gate
}
