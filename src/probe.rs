//! Counts and watches the calls of a search. All of this is given, and may be skipped.

use std::cell::{Cell, RefCell};
use std::fmt::Debug;

/// What the probe hears.
pub enum Signal<'a> {
    /// A call begins: its depth from 0, its state, and any other arguments that it shows.
    Call(usize, &'a dyn Debug, &'a [&'a dyn Debug]),
    /// The rule is asked, in this state, about this move.
    Question(&'a dyn Debug, &'a dyn Debug),
    /// The latest call tells its result, and whether it has reached a solution itself.
    Result(&'a dyn Debug, bool),
    /// The latest call returns.
    Return,
}

type Listener = Box<dyn FnMut(Signal<'_>)>;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static CALLS: Cell<u64> = const { Cell::new(0) };
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

fn emit(signal: Signal<'_>) {
    LISTENER.with_borrow_mut(|listener| listener.as_mut().map(|hear| hear(signal)));
}

/// A call in progress. It ends when this value is dropped.
pub struct Call(usize);

/// A recursive function opens with `let _call = probe::call(&state);`.
pub fn call(state: &dyn Debug) -> Call {
    call_with(state, &[])
}

/// The same, with the function's `others` arguments, so that a step can make the call again.
pub fn call_with(state: &dyn Debug, others: &[&dyn Debug]) -> Call {
    let call = Call(DEPTH.replace(DEPTH.get() + 1));
    CALLS.set(CALLS.get() + 1);
    emit(Signal::Call(call.0, state, others));
    call
}

/// A rule opens with this line, so that a step can tell which moves a search has thought of.
pub fn ask(state: &dyn Debug, about: &dyn Debug) {
    emit(Signal::Question(state, about));
}

impl Call {
    /// Gives `result` back, and shows it in the tree: end with `call.returns(count)`.
    pub fn returns<T: Debug>(&self, result: T) -> T {
        emit(Signal::Result(&result, false));
        result
    }

    /// The same, for a call that is at the goal: `return call.solution(1);`.
    pub fn solution<T: Debug>(&self, result: T) -> T {
        emit(Signal::Result(&result, true));
        result
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        DEPTH.set(self.0);
        if !std::thread::panicking() {
            emit(Signal::Return);
        }
    }
}

/// The result of `search` and its number of calls. `hear` is told of each signal.
pub fn overhear<T>(hear: impl FnMut(Signal<'_>) + 'static, search: impl FnOnce() -> T) -> (T, u64) {
    /// Puts the earlier listener back, even after a panic.
    struct Earlier(Option<Listener>);
    impl Drop for Earlier {
        fn drop(&mut self) {
            LISTENER.set(self.0.take());
        }
    }
    let (_earlier, calls) = (Earlier(LISTENER.replace(Some(Box::new(hear)))), CALLS.get());
    (search(), CALLS.get() - calls)
}

/// The same, but `hear` is told only the depth and the state of each call.
pub fn listen<T>(
    mut hear: impl FnMut(usize, &dyn Debug) + 'static,
    search: impl FnOnce() -> T,
) -> (T, u64) {
    let hear = move |signal: Signal<'_>| {
        if let Signal::Call(depth, state, _) = signal {
            hear(depth, state);
        }
    };
    overhear(hear, search)
}
