//! How a search tells what it does.
//!
//! Every search here has one shape: *choose* a move, recurse, *undo* the move. It prints nothing
//! and keeps no solution. It reports [`Event`]s to an [`Observer`], which may count them, show
//! them, or stop the search.
//!
//! ```
//! use backtracking::search::{Counter, Flow, GO_ON, Observer};
//!
//! /// Every word of three letters over `a` and `b`.
//! fn words(word: &mut String, observer: &mut impl Observer<char, str>) -> Flow {
//!     observer.call()?;
//!     if word.len() == 3 {
//!         return observer.solution(word);
//!     }
//!     for letter in ['a', 'b'] {
//!         observer.choose(letter);
//!         word.push(letter);
//!         words(word, observer)?;
//!         word.pop();
//!         observer.undo(letter);
//!     }
//!     GO_ON
//! }
//!
//! let mut counter = Counter::default();
//! assert_eq!(words(&mut String::new(), &mut counter), GO_ON);
//! assert_eq!((counter.calls, counter.solutions), (15, 8));
//! ```

use std::fmt::Arguments;
use std::ops::ControlFlow;

/// Whether a search goes on. `?` hands a [`STOP`] up through every caller.
pub type Flow = ControlFlow<()>;

/// Keep searching. As a search's result: it saw everything.
pub const GO_ON: Flow = ControlFlow::Continue(());

/// End the search. As a search's result: it was cut short.
pub const STOP: Flow = ControlFlow::Break(());

/// One moment of a search whose moves are `M` and whose solutions are `S`.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a, M, S: ?Sized> {
    /// The recursive function is entered.
    Call,
    /// A move is made on trial.
    Choose(M),
    /// A move is made because the earlier ones force it.
    Deduce(M),
    /// A move is considered and not made, because it breaks a rule.
    Refuse(M),
    /// The latest move still standing, chosen or deduced, is taken back.
    Undo(M),
    /// The moves made lead nowhere, for this reason.
    DeadEnd(Arguments<'a>),
    /// The search has learnt that every solution makes one of these moves.
    Learn(&'a [M]),
    /// Anything else worth telling.
    Remark(Arguments<'a>),
    /// The moves made are a solution.
    Solution(&'a S),
}

// By hand, since deriving would ask that solutions be `Copy` too.
impl<M: Copy, S: ?Sized> Copy for Event<'_, M, S> {}
impl<M: Copy, S: ?Sized> Clone for Event<'_, M, S> {
    fn clone(&self) -> Self {
        *self
    }
}

/// What a search reports to. An observer writes [`see`](Self::see); a search calls the rest.
pub trait Observer<M, S: ?Sized> {
    /// Takes in one event. The answer counts only for a call and for a solution.
    fn see(&mut self, event: Event<'_, M, S>) -> Flow;

    /// Reports [`Event::Call`].
    fn call(&mut self) -> Flow {
        self.see(Event::Call)
    }

    /// Reports [`Event::Choose`].
    fn choose(&mut self, chosen: M) {
        let _ = self.see(Event::Choose(chosen));
    }

    /// Reports [`Event::Deduce`].
    fn deduce(&mut self, forced: M) {
        let _ = self.see(Event::Deduce(forced));
    }

    /// Reports [`Event::Refuse`].
    fn refuse(&mut self, refused: M) {
        let _ = self.see(Event::Refuse(refused));
    }

    /// Reports [`Event::Undo`].
    fn undo(&mut self, undone: M) {
        let _ = self.see(Event::Undo(undone));
    }

    /// Reports [`Event::DeadEnd`].
    fn dead_end(&mut self, reason: Arguments<'_>) {
        let _ = self.see(Event::DeadEnd(reason));
    }

    /// Reports [`Event::Learn`].
    fn learn(&mut self, moves: &[M]) {
        let _ = self.see(Event::Learn(moves));
    }

    /// Reports [`Event::Remark`].
    fn remark(&mut self, words: Arguments<'_>) {
        let _ = self.see(Event::Remark(words));
    }

    /// Reports [`Event::Solution`].
    fn solution(&mut self, solution: &S) -> Flow {
        self.see(Event::Solution(solution))
    }
}

/// Counts calls and solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counter {
    /// Entries into the recursive function, the first included.
    pub calls: u64,
    /// Solutions found.
    pub solutions: u64,
}

impl<M, S: ?Sized> Observer<M, S> for Counter {
    #[inline]
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        match event {
            Event::Call => self.calls += 1,
            Event::Solution(_) => self.solutions += 1,
            _ => {}
        }
        GO_ON
    }
}

/// Hands each solution to a closure, which says whether to go on.
#[derive(Clone, Copy, Debug)]
pub struct OnSolution<F>(pub F);

impl<M, S: ?Sized, F: FnMut(&S) -> Flow> Observer<M, S> for OnSolution<F> {
    #[inline]
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        match event {
            Event::Solution(solution) => (self.0)(solution),
            _ => GO_ON,
        }
    }
}

/// Two observers at once: both see everything, and either may stop the search.
impl<M: Copy, S: ?Sized, A: Observer<M, S>, B: Observer<M, S>> Observer<M, S> for (A, B) {
    #[inline]
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        let first = self.0.see(event);
        self.1.see(event)?;
        first
    }
}

/// An observer that may be absent.
impl<M, S: ?Sized, O: Observer<M, S>> Observer<M, S> for Option<O> {
    #[inline]
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        self.as_mut().map_or(GO_ON, |observer| observer.see(event))
    }
}

/// An observer on loan, to be read once the search is over.
impl<M, S: ?Sized, O: Observer<M, S> + ?Sized> Observer<M, S> for &mut O {
    #[inline]
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        (**self).see(event)
    }
}
