//! The replay of a search of which only the calls are drawn. A call is a move, numbered by its depth.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use given::runner::recursion::{Call, Move, Recursion};

use super::follower::Verdict;
use super::pencil::Pencil;
use super::session;
use crate::probe::{self, Signal};
use crate::replay::example::shown;
use crate::replay::fields::Fields;
use crate::replay::recorder::Kind;
use crate::replay::scene::{Manner, Scene};

/// Writes the replay of `search`, which is called `name`, and ends the program. If it is a `known`
/// call of a function that a step describes, it is judged too.
pub fn replay_calls(
    page: &Path,
    name: &str,
    known: Option<(&(dyn Recursion + Sync), &Call)>,
    search: impl FnOnce() + Send,
) -> ! {
    let scene = || {
        Scene::new("calls", name, Fields::default(), |made| made as i64).in_manner(Manner::Calls)
    };
    session::replay(page, scene, || {
        let verdict =
            known.map_or_else(Verdict::default, |(function, call)| Verdict::of(function, call));
        let drawing = Rc::new(RefCell::new((Pencil::new(Move::MAX), verdict)));
        let (listener, mut open, mut rank) = (Rc::clone(&drawing), Vec::new(), 0);
        let hear = move |signal: Signal<'_>| {
            let (pencil, verdict) = &mut *listener.borrow_mut();
            if let Signal::Call(depth, state, _) = signal {
                pencil.step(
                    Kind::Choose,
                    Some(depth),
                    Fields::default().text("label", &shown(state)),
                );
                pencil.call();
                verdict.on_entry(rank, depth, pencil);
                open.push(rank);
                rank += 1;
            } else if let Signal::Return = signal {
                if open.pop().is_some_and(|rank| verdict.left_by(rank).is_some()) {
                    verdict.blame(pencil);
                }
                pencil.step(Kind::Undo, Some(open.len()), Fields::default());
            }
        };
        probe::overhear(hear, search);
        let (pencil, verdict) = &mut *drawing.borrow_mut();
        verdict.end("Your search returns.", true, pencil);
    })
}
