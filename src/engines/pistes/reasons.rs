//! The lesson's search, with the reason of each dead end in the language that is spoken.

use super::resolution::words;
use crate::pistes::{self, Board, Candidate, contradiction, follow};
use crate::puzzle::{Grid, Placement};
use crate::search::{Event, Flow, Observer};
use crate::support::language::Later;

/// As [`pistes::explore`], whose reasons are in English: a lesson looks no translation up.
pub fn explore(start: Board, observer: &mut impl Observer<Placement, Grid>) -> Flow {
    pistes::explore(start, &mut Translator { start, choices: Vec::new(), observer })
}

struct Translator<O> {
    start: Board,
    choices: Vec<Placement>,
    observer: O,
}

impl<O: Observer<Placement, Grid>> Observer<Placement, Grid> for Translator<O> {
    fn see(&mut self, event: Event<'_, Placement, Grid>) -> Flow {
        // The choices are followed again, but only if the reason is shown.
        let reason = |choices: &[Placement]| {
            let board = choices.iter().fold(follow(self.start).board, |mut board, choice| {
                board.place(Candidate::new(choice.digit as u8, choice.cell));
                follow(board).board
            });
            contradiction(&board).map(words::contradiction).unwrap_or_default()
        };
        match event {
            Event::Choose(choice) => self.choices.push(choice),
            Event::Undo(undone) if self.choices.last() == Some(&undone) => _ = self.choices.pop(),
            Event::DeadEnd(_) => {
                let reason = Later(|| reason(&self.choices));
                return self.observer.see(Event::DeadEnd(format_args!("{reason}")));
            }
            _ => {}
        }
        self.observer.see(event)
    }
}
