//! Counting models without visiting each one.
//!
//! Once some variables have values, the clauses that are not yet true may fall into *components*,
//! which share no free variable. Each is counted apart, and their counts are multiplied. The same
//! component comes back under many choices, so its count is remembered.
//!
//! The counter always holds a *witness*: a model that agrees with its choices. It follows the
//! witness first, and tries the other value of a variable only if the solver finds a witness for
//! that too. So no count is 0, and what the solver has learnt is sound in any component.

use super::order::heights;
use super::terrain::numbered;
use super::tuned::Tuned;
use crate::engines::counts::{BYTES, Counts};
use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal, Value};
use crate::search::Observer;

/// There is a memory for keys of each length: 1 word, 2, 4 and so on. Longer keys are not kept.
const KEY_LENGTHS: usize = 13;

/// How many ways there are to give values to the `shown` variables that extend to a model, if that
/// is at most `most`. The observer hears the searches but no solution, and must not stop them.
pub(super) fn count(
    formula: &Formula,
    shown: &[bool],
    most: u128,
    observer: &mut impl Observer<Literal, Assignment>,
) -> Option<u128> {
    let no_rivals = Table::default();
    let Some(mut tuned) = Tuned::solved(formula, &no_rivals, observer) else { return Some(0) };
    let witness: Vec<Literal> = tuned.solver.trail.assignment().literals().collect();
    // With some activity, a variable is in the chooser's heap, and is found without a scan.
    tuned.solver.chooser.reward(&witness);
    tuned.solver.undo_to(0);
    let is_open = |clause: &&[Literal]| !is_true(clause, tuned.solver.trail.assignment());
    let clauses: Vec<&[Literal]> = formula.clauses().filter(is_open).collect();
    let link = |(literal, number): (Literal, u32)| match *clauses[number as usize] {
        [a, b] => (literal.index(), Link::Pair(if a == literal { b } else { a })),
        _ => (literal.index(), Link::Clause(number)),
    };
    let mut counter = ModelCounter {
        links: Table::gather(2 * witness.len(), || numbered(clauses.iter().copied()).map(link)),
        heights: Vec::new(),
        labels: vec![0; witness.len()],
        clause_labels: vec![0; clauses.len()],
        last_label: 0,
        memories: (0..KEY_LENGTHS).map(|length| Counts::new(1 << length, BYTES / 8)).collect(),
        tuned,
        clauses,
        shown,
        witness,
    };
    let mut variables: Vec<usize> = (0..formula.variables()).collect();
    counter.check_witness(&variables, most)?;
    counter.heights = heights(variables.len(), &counter.clauses);
    counter.product(&mut variables, most)
}

fn is_true(clause: &[Literal], assignment: &Assignment) -> bool {
    clause.iter().any(|&literal| assignment.value(literal) == Value::True)
}

struct ModelCounter<'a, O> {
    tuned: Tuned<'a, O>,
    clauses: Vec<&'a [Literal]>,
    /// For each literal, its clauses.
    links: Table<Link>,
    shown: &'a [bool],
    heights: Vec<u32>,
    /// The true literal of each variable.
    witness: Vec<Literal>,
    /// For each variable and each clause, the latest component that met it. Labels only grow.
    labels: Vec<u64>,
    clause_labels: Vec<u64>,
    last_label: u64,
    memories: Vec<Counts>,
}

/// A clause, as one of its literals sees it.
#[derive(Clone, Copy)]
enum Link {
    /// The other literal of a clause of two.
    Pair(Literal),
    /// The number of a longer one.
    Clause(u32),
}

struct Component {
    size: usize,
    /// The variable to choose, unless none is shown.
    choice: Option<usize>,
    /// Its variables, and those of its clauses that have lost a literal. The others are known from
    /// the variables.
    key: Option<Vec<u64>>,
}

impl<O: Observer<Literal, Assignment>> ModelCounter<'_, O> {
    /// Counts over the free ones among `variables`, which are whole components. It reorders them.
    fn product(&mut self, variables: &mut [usize], most: u128) -> Option<u128> {
        self.last_label += 1;
        let (first_label, mut components) = (self.last_label, Vec::new());
        for &variable in variables.iter() {
            if self.is_free(variable) && self.labels[variable] < first_label {
                components.push(self.component(variable, first_label));
            }
        }
        variables.sort_unstable_by_key(|&variable| self.labels[variable]);
        let (mut product, mut end) = (1_u128, variables.len());
        for component in components.iter().rev() {
            let own = &mut variables[end - component.size..end];
            end -= component.size;
            let count = self.remembered(component, own, most / product)?;
            product = product.checked_mul(count).filter(|&it| it <= most)?;
        }
        (product <= most).then_some(product)
    }

    fn remembered(&mut self, it: &Component, own: &mut [usize], most: u128) -> Option<u128> {
        let Some(choice) = it.choice else { return Some(1) };
        if it.size == 1 && self.is_free(choice) {
            return Some(2);
        }
        let Some(key) = &it.key else { return self.sum(choice, own, most) };
        let length = key.len().ilog2() as usize;
        if let Some(count) = self.memories[length].get(key) {
            return Some(count);
        }
        let count = self.sum(choice, own, most)?;
        if self.memories[length].keep(key, count).is_err() {
            self.memories[length] = Counts::new(key.len(), BYTES / 8);
        }
        Some(count)
    }

    /// Counts a component, by each value of its variable `choice`.
    fn sum(&mut self, choice: usize, variables: &mut [usize], most: u128) -> Option<u128> {
        if !self.is_free(choice) {
            // A clause that was learnt in another component has forced it.
            return self.product(variables, most);
        }
        let (literal, level) = (self.witness[choice], self.tuned.solver.trail.level());
        let _ = self.tuned.solver.choose(literal);
        assert!(self.tuned.solver.propagate().is_ok(), "the witness is a model");
        let mut count = self.product(variables, most)?;
        self.tuned.solver.undo_to(level);
        if self.find_witness(!literal, variables) {
            self.tuned.solver.undo_to(level + 1);
            self.check_witness(variables, most - count)?;
            count += self.product(variables, most - count)?;
        }
        self.tuned.solver.undo_to(level);
        Some(count)
    }

    /// Has the solver look for values of a component's `variables` in which `literal` is true.
    fn find_witness(&mut self, literal: Literal, variables: &[usize]) -> bool {
        self.last_label += 1;
        for &variable in variables {
            self.labels[variable] = self.last_label;
            self.tuned.solver.chooser.release(self.witness[variable]);
        }
        let in_scope = |it: Literal| self.labels[it.variable()] == self.last_label;
        let found = self.tuned.extend(Some(literal), &in_scope, None);
        for &variable in variables.iter().filter(|_| found) {
            if self.tuned.solver.trail.value(self.witness[variable]) == Value::False {
                self.witness[variable] = !self.witness[variable];
            }
        }
        found
    }

    /// Fails if the witness alone shows more than `most` models, which spares a deep search: each
    /// variable that it can do without doubles them.
    fn check_witness(&self, variables: &[usize], most: u128) -> Option<()> {
        let (enough, mut spare) = ((u128::BITS - most.leading_zeros()) as usize, Vec::new());
        for &variable in variables.iter().filter(|_| variables.len() >= enough) {
            let holds = |it: &Literal| {
                let other = it.variable();
                *it == self.witness[other] && other != variable && !spare.contains(&other)
            };
            let mut links = self.links.row(self.witness[variable].index()).iter();
            let holds_anyway = |link: &Link| match *link {
                Link::Pair(other) => holds(&other),
                Link::Clause(number) => self.clauses[number as usize].iter().any(holds),
            };
            if self.shown[variable] && self.is_free(variable) && links.all(holds_anyway) {
                spare.push(variable);
            }
            if spare.len() >= enough {
                return None;
            }
        }
        Some(())
    }

    /// Labels the component of `start`. What has `first_label` or more was met already, and a
    /// true clause gets that label, which no component has.
    fn component(&mut self, start: usize, first_label: u64) -> Component {
        self.last_label += 1;
        let (label, values) = (self.last_label, self.tuned.solver.trail.assignment());
        let (mut members, mut shortened, mut best) = (vec![start], Vec::new(), None);
        let (mut size, clause_numbers) = (0, self.labels.len());
        self.labels[start] = label;
        while let Some(&variable) = members.get(size) {
            size += 1;
            let mut join = |literal: Literal| {
                let is_free = values.value(literal) == Value::Free;
                if is_free & (self.labels[literal.variable()] != label) {
                    self.labels[literal.variable()] = label;
                    members.push(literal.variable());
                }
                is_free
            };
            let mut open_clauses = 0;
            for literal in [self.witness[variable], !self.witness[variable]] {
                for &link in self.links.row(literal.index()) {
                    let number = match link {
                        Link::Pair(other) => {
                            open_clauses += usize::from(join(other));
                            continue;
                        }
                        Link::Clause(number) => number as usize,
                    };
                    let (clause, met) = (self.clauses[number], &mut self.clause_labels[number]);
                    if *met < first_label {
                        *met = if is_true(clause, values) { first_label } else { label };
                        if *met == label && clause.iter().filter(|&&it| !join(it)).count() > 0 {
                            shortened.push(clause_numbers + number);
                        }
                    }
                    open_clauses += usize::from(*met == label);
                }
            }
            // Among the highest, the busiest, which is the likeliest to force others.
            let score = open_clauses + self.tuned.solver.chooser.conflicts_of(variable);
            let rank = (self.heights[variable], score, variable);
            best = best.max(self.shown[variable].then_some(rank));
        }
        members.append(&mut shortened);
        Component { size, choice: best.map(|(.., variable)| variable), key: key(members) }
    }

    fn is_free(&self, variable: usize) -> bool {
        self.tuned.solver.trail.value(self.witness[variable]) == Value::Free
    }
}

/// A set of numbers, two to a word, padded to the length of a memory's keys.
fn key(mut numbers: Vec<usize>) -> Option<Vec<u64>> {
    if numbers.len() > 1 << KEY_LENGTHS {
        return None;
    }
    numbers.sort_unstable();
    numbers.resize(numbers.len().next_power_of_two().max(2), u32::MAX as usize);
    Some(numbers.chunks(2).map(|pair| (pair[0] as u64) << u32::BITS | pair[1] as u64).collect())
}
