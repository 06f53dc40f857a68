//! Everything that `cargo doc` showed in release 1.0, by its path and with its type. The compiler
//! does the checking: a line that no longer builds is a user's program that no longer builds.
//!
//! A struct literal or a `match` holds a type that is not `non_exhaustive` to its fields or its
//! variants. A limit may rise, and never fall.
#![allow(clippy::type_complexity, reason = "signatures are spelt out in full")]

use std::marker::PhantomData;

use backtracking::search::{Event, Flow, GO_ON, Observer};

/// Builds only if the type has each of the traits.
macro_rules! implements {
    ($type:ty: $($bound:path),+) => {{
        fn check<T: $($bound +)+>() {}
        check::<$type>();
    }};
}

mod chess;
mod cover;
mod fast;
mod generate;
mod input;
mod parallel;
mod pistes;
mod puzzle;
mod sat;
mod search;
mod tp;

/// Stands for a type parameter that has no bound.
struct Opaque;

/// Stands for one whose only bound is `Clone`.
#[derive(Clone)]
struct OnlyClone;

/// A user's observer: it has the one required method, and no other trait.
struct Spy<M, S: ?Sized>(PhantomData<(M, *const S)>);

impl<M, S: ?Sized> Observer<M, S> for Spy<M, S> {
    fn see(&mut self, _: Event<'_, M, S>) -> Flow {
        GO_ON
    }
}

fn yields<T>(_: impl Iterator<Item = T>) {}

/// For an iterator that borrows nothing from the arguments.
fn yields_owned<T>(_: impl Iterator<Item = T> + 'static) {}

fn yields_exactly<T>(_: impl ExactSizeIterator<Item = T> + Clone) {}
