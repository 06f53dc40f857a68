//! How the process that runs a student's search draws on the page, which the other process holds.
//!
//! The moves that *stand* are those chosen and not undone. A right search holds just those on its
//! board. A wrong one may hold others, or have lost some: each step notes them, so that the page
//! always shows the board as it is.

use given::runner::recursion::Move;
use given::runner::supervisor::{Ending, conclude, report};

use crate::replay::fields::Fields;
use crate::replay::recorder::{Kind, Replay};

/// The calls after which a recording stops.
pub const MOST_CALLS: u64 = 250_000;

/// The kinds of step that a page can show. A *stroke* is one message to the page: the number of
/// such a kind, or `CALL`, `BLAME` or `CHECKED`.
const KINDS: [Kind; 7] = [
    Kind::Choose,
    Kind::Deduce,
    Kind::Refuse,
    Kind::Undo,
    Kind::Remark,
    Kind::Solution,
    Kind::Reject,
];
const CALL: usize = 100;
const BLAME: usize = 101;
const CHECKED: usize = 102;

pub struct Pencil {
    /// The page can show the moves below this number.
    drawn: Move,
    /// What the board holds that does not stand, and what stands or is given that it lacks.
    pub extra: Vec<Move>,
    pub lost: Vec<Move>,
    calls: u64,
    pub most_calls: u64,
    pub has_blamed: bool,
}

fn send(stroke: usize, made: Option<Move>, note: Fields) {
    report(&note.to_string(), [stroke].into_iter().chain(made));
}

/// Takes one `made` out of `moves`, and says whether there was one.
pub fn remove(moves: &mut Vec<Move>, made: Move) -> bool {
    moves.iter().rposition(|&other| other == made).map(|place| moves.remove(place)).is_some()
}

/// The words of a step's failure as a paragraph, its advice first.
pub fn paragraph(words: &str) -> String {
    let (seen, advice) = words.rsplit_once('\n').unwrap_or(("", words));
    format!("{advice}. {}", seen.replace('\n', " ")).trim_end().into()
}

impl Pencil {
    pub fn new(drawn: Move) -> Self {
        Self {
            drawn,
            extra: Vec::new(),
            lost: Vec::new(),
            calls: 0,
            most_calls: MOST_CALLS,
            has_blamed: false,
        }
    }

    pub fn call(&mut self) {
        self.calls += 1;
        if self.calls > self.most_calls {
            conclude(Ending::BrokenOff);
        }
        send(CALL, None, Fields::default());
    }

    /// Draws a step, unless its move is off the board.
    pub fn step(&self, kind: Kind, made: Option<Move>, note: Fields) {
        if made.is_none_or(|made| made < self.drawn) {
            send(kind as usize, made, self.with_board(note));
        }
    }

    /// Marks the first mistake here, unless there was an earlier one.
    pub fn blame(&mut self, words: &str, culprits: &[Move]) {
        if !std::mem::replace(&mut self.has_blamed, true) {
            send(BLAME, None, self.with_board(self.accusation(words, culprits)));
        }
    }

    pub fn accusation(&self, words: &str, culprits: &[Move]) -> Fields {
        self.with_moves(Fields::words(paragraph(words)), "culprits", culprits)
    }

    /// Ends on the board as it is, if that is the `result`, or else on the solutions found.
    pub fn end(&self, words: &str, result: bool, is_checked: bool) {
        self.step(Kind::End, None, Fields::words(words).json("result", result));
        if is_checked {
            send(CHECKED, None, Fields::default());
        }
    }

    fn with_board(&self, note: Fields) -> Fields {
        self.with_moves(self.with_moves(note, "extra", &self.extra), "lost", &self.lost)
    }

    fn with_moves(&self, note: Fields, name: &str, moves: &[Move]) -> Fields {
        let drawn: Vec<&Move> = moves.iter().filter(|&&made| made < self.drawn).collect();
        if drawn.is_empty() { note } else { note.list(name, &drawn) }
    }
}

/// The page, as far as it is drawn.
pub struct Sheet {
    pub replay: Replay<Move>,
    pub has_moves: bool,
    pub has_mistake: bool,
    /// Whether the whole search was held to the rules.
    pub is_checked: bool,
}

impl Sheet {
    /// Takes in one stroke of a pencil.
    pub fn draw(&mut self, note: &str, numbers: &[usize]) {
        let Some(&stroke) = numbers.first().filter(|_| note.starts_with('{')) else { return };
        let (note, made) = (Fields::from(note), numbers.get(1).copied());
        self.has_moves |= made.is_some();
        match (stroke, KINDS.into_iter().find(|&kind| kind as usize == stroke)) {
            (_, Some(kind)) => self.replay.record(kind, made, note),
            (CALL, _) => self.replay.count_call(),
            (BLAME, _) => self.blame(note),
            (CHECKED, _) => self.is_checked = true,
            _ => self.replay.end(note),
        }
    }

    pub fn blame(&mut self, note: Fields) {
        if !std::mem::replace(&mut self.has_mistake, true) {
            self.replay.blame(note);
        }
    }
}
