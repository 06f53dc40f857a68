//! `backtracking::search`, as released.

use std::convert::identity;
use std::fmt::{Arguments, Debug};
use std::ops::ControlFlow;

use backtracking::search::{self, Counter, Event, Flow, Observer, OnSolution};

use super::{Opaque, Spy};

#[test]
fn aliases() {
    let _: fn(Flow) -> ControlFlow<()> = identity;
}

#[test]
fn constants() {
    const _: Flow = search::GO_ON;
    const _: Flow = search::STOP;
    assert!(search::GO_ON.is_continue() && search::STOP.is_break());
}

#[test]
fn counter() {
    let _: fn(Counter) -> u64 = |it| it.calls;
    let _: fn(Counter) -> u64 = |it| it.solutions;
    implements!(Counter: Clone, Copy, Debug, Default, PartialEq, Eq, Send, Sync);
    implements!(Counter: Observer<Opaque, [Opaque]>);
}

#[test]
fn event() {
    type Seen<'a> = Event<'a, Opaque, str>;
    let _: Seen = Event::Call;
    let _: fn(Opaque) -> Seen<'static> = Event::Choose;
    let _: fn(Opaque) -> Seen<'static> = Event::Deduce;
    let _: fn(Opaque) -> Seen<'static> = Event::Refuse;
    let _: fn(Opaque) -> Seen<'static> = Event::Undo;
    let _: for<'a> fn(Arguments<'a>) -> Seen<'a> = |it| Event::DeadEnd(it);
    let _: for<'a> fn(&'a [Opaque]) -> Seen<'a> = |it| Event::Learn(it);
    let _: for<'a> fn(Arguments<'a>) -> Seen<'a> = |it| Event::Remark(it);
    let _: for<'a> fn(&'a str) -> Seen<'a> = |it| Event::Solution(it);
    implements!(Event<'static, u8, str>: Clone, Copy, Debug);
}

#[test]
fn observer() {
    type Any = Spy<Opaque, str>;
    let _: fn(&mut Any, Event<Opaque, str>) -> Flow = Observer::see;
    let _: fn(&mut Any) -> Flow = Observer::call;
    let _: fn(&mut Any, Opaque) = Observer::choose;
    let _: fn(&mut Any, Opaque) = Observer::deduce;
    let _: fn(&mut Any, Opaque) = Observer::refuse;
    let _: fn(&mut Any, Opaque) = Observer::undo;
    let _: fn(&mut Any, Arguments) = Observer::dead_end;
    let _: fn(&mut Any, &[Opaque]) = Observer::learn;
    let _: fn(&mut Any, Arguments) = Observer::remark;
    let _: fn(&mut Any, &str) -> Flow = Observer::solution;
    implements!(Option<Any>: Observer<Opaque, str>);
    implements!(&mut dyn Observer<Opaque, str>: Observer<Opaque, str>);
    implements!((Spy<u8, str>, Counter): Observer<u8, str>);
}

#[test]
fn on_solution() {
    let _: fn(Opaque) -> OnSolution<Opaque> = OnSolution;
    implements!(OnSolution<fn(&str) -> Flow>: Clone, Copy, Debug, Send, Sync);
    implements!(OnSolution<Box<dyn FnMut(&str) -> Flow>>: Observer<Opaque, str>);
}
