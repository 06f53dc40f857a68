//! Which literal to try next.
//!
//! The variable is the most *active*. Each conflict adds to the activity of the variables that it
//! involves, and adds a little more than the last one did, so that old conflicts fade.
//!
//! The value is the one that it had in the *target*, the longest trail that met no conflict: the
//! search keeps coming back to its best attempt, and mends it.

use super::trail::Trail;
use crate::sat::{Literal, Value};

pub(crate) const DECAY: f32 = 0.96;
const NOWHERE: u32 = u32::MAX;

/// Makes every past conflict count `decay` times as much, and returns the `bump` for the next.
///
/// Only ratios matter, so it divides `bump` by `decay` and leaves `activity` alone. But if that
/// takes `bump` over 10³⁰, near the end of an `f32`, it then multiplies all of them by 10⁻³⁰.
pub fn fade(activity: &mut [f32], bump: f32, decay: f32) -> f32 {
    // Exercise: return bump / decay; if that is over 1e30, scale it and every activity by 1e-30
    let bump = bump / decay;
    if bump <= 1e30 {
        return bump;
    }
    activity.iter_mut().for_each(|value| *value *= 1e-30);
    bump * 1e-30
}

pub(crate) struct Chooser {
    activity: Vec<f32>,
    bump: f32,
    pub decay: f32,
    /// Variables with some activity, the free ones among them all here, as a binary heap: the
    /// one at place `p` is at least as active as those at `2p + 1` and `2p + 2`.
    heap: Vec<u32>,
    place: Vec<u32>,
    /// No variable before this one is both free and outside the heap.
    next_idle: usize,
    target: Vec<bool>,
    target_length: usize,
}

impl Chooser {
    pub fn new(variables: usize, first_value: bool) -> Self {
        Self {
            activity: vec![0.0; variables],
            bump: 1.0,
            decay: DECAY,
            heap: Vec::new(),
            place: vec![NOWHERE; variables],
            next_idle: 0,
            target: vec![first_value; variables],
            target_length: 0,
        }
    }

    /// The literal to try, unless no variable is free.
    pub fn next(&mut self, trail: &Trail) -> Option<Literal> {
        loop {
            let variable = self.pop().or_else(|| {
                self.next_idle += 1;
                (self.next_idle <= self.activity.len()).then(|| self.next_idle - 1)
            })?;
            let literal = Literal::new(variable, self.target[variable]);
            if trail.value(literal) == Value::Free {
                return Some(literal);
            }
        }
    }

    /// Takes note of a conflict, and of the literals that it involves.
    pub fn reward(&mut self, involved: &[Literal]) {
        for literal in involved {
            let variable = literal.variable();
            self.activity[variable] += self.bump;
            if self.place[variable] != NOWHERE {
                self.rise(variable as u32, self.place[variable] as usize);
            }
        }
        self.bump = fade(&mut self.activity, self.bump, self.decay);
    }

    /// How many conflicts `variable` has had a part in, the older ones counting for less.
    pub fn conflicts_of(&self, variable: usize) -> usize {
        (self.activity[variable] / self.bump) as usize
    }

    /// Takes these literals, which met no conflict, as the target if they are the most so far.
    pub fn aim_at(&mut self, literals: &[Literal]) {
        if literals.len() > self.target_length {
            self.target_length = literals.len();
            for literal in literals {
                self.target[literal.variable()] = literal.is_positive();
            }
        }
    }

    /// Lets a shorter trail become the target.
    pub fn lower_aim(&mut self) {
        self.target_length = 0;
    }

    /// Makes the variable of `literal` available again.
    #[inline]
    pub fn release(&mut self, literal: Literal) {
        let variable = literal.variable();
        if self.activity[variable] == 0.0 {
            self.next_idle = self.next_idle.min(variable);
        } else if self.place[variable] == NOWHERE {
            self.heap.push(variable as u32);
            self.rise(variable as u32, self.heap.len() - 1);
        }
    }

    fn pop(&mut self) -> Option<usize> {
        let top = *self.heap.first()? as usize;
        let last = self.heap.pop()?;
        if !self.heap.is_empty() {
            self.sink(last);
        }
        self.place[top] = NOWHERE;
        Some(top)
    }

    /// Puts `variable` at `place`, or above it if it is more active than those there.
    fn rise(&mut self, variable: u32, mut place: usize) {
        let activity = self.activity[variable as usize];
        while place > 0 && self.activity_at((place - 1) / 2) < activity {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    /// Puts `variable` at the top, or below it if it is less active than those there.
    fn sink(&mut self, variable: u32) {
        let (activity, mut place) = (self.activity[variable as usize], 0);
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= activity {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(variable, place);
    }

    #[inline]
    fn activity_at(&self, place: usize) -> f32 {
        self.activity[self.heap[place] as usize]
    }

    #[inline]
    fn put(&mut self, variable: u32, place: usize) {
        self.heap[place] = variable;
        self.place[variable as usize] = place as u32;
    }
}
