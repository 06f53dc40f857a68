//! Counts and watches the calls of a search. All of this is given, and may be skipped.

use std::cell::{Cell, RefCell};
use std::fmt::Debug;

/// Hears the depth of each call, from 0, and its state.
type Listener = Box<dyn FnMut(usize, &dyn Debug)>;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static CALLS: Cell<u64> = const { Cell::new(0) };
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

/// A call in progress. It ends when this value is dropped.
pub struct Call(usize);

/// A recursive function opens with `let _call = probe::call(&state);`.
pub fn call(state: &dyn Debug) -> Call {
    let depth = DEPTH.replace(DEPTH.get() + 1);
    CALLS.set(CALLS.get() + 1);
    LISTENER.with_borrow_mut(|listener| listener.as_mut().map(|hear| hear(depth, state)));
    Call(depth)
}

impl Drop for Call {
    fn drop(&mut self) {
        DEPTH.set(self.0);
    }
}

/// The result of `search` and its number of calls, each of which `hear` is told of.
pub fn listen<T>(
    hear: impl FnMut(usize, &dyn Debug) + 'static,
    search: impl FnOnce() -> T,
) -> (T, u64) {
    let (earlier, calls) = (LISTENER.replace(Some(Box::new(hear))), CALLS.get());
    let result = search();
    LISTENER.set(earlier);
    (result, CALLS.get() - calls)
}
