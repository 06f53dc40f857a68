//! Recording a search of any length, in a page of bounded size.
//!
//! The first 50,000 steps are all kept. After them, a move is kept only if a solution is found
//! before it is undone. So what is kept still reads as a search, with gaps.

use std::fmt::Write;

use super::fields::Fields;
use super::page::page;
use super::scene::{Manner, Scene};
use crate::search::{Event, Flow, GO_ON, Observer};
use crate::support::language::translation;

const FIRST_STEPS: u64 = 50_000;
/// Sizes of the recording, in bytes. Below the first, every step is kept; below the second, the
/// moves that lead to a solution; below the third, those that lead to a mistake or to the end.
/// The problem itself may add the fourth. So a page stays under 5 MB.
const FIRST_BYTES: usize = 1_200_000;
const SOLUTION_BYTES: usize = 2_000_000;
const LAST_BYTES: usize = 2_600_000;
pub(super) const SETTING_BYTES: usize = 1_000_000;
/// About the most that a step without a note takes.
const STEP_BYTES: usize = 40;

/// As `timeline.js` numbers them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Choose,
    Deduce,
    Refuse,
    Undo,
    DeadEnd,
    Learn,
    Remark,
    Solution,
    /// An answer that does not count: the image of a solution, or one that breaks the rules.
    Reject,
    End,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    calls: u64,
    solutions: u64,
    rejects: u64,
    steps: u64,
}

struct Step<M> {
    kind: Kind,
    made: Option<M>,
    /// What else the page is to show, as `timeline.js` describes it.
    note: Fields,
    /// The counts once it is taken.
    counts: Counts,
}

/// Records a search whose moves are `M`.
pub struct Replay<M> {
    scene: Scene<M>,
    /// The steps kept, as JSON; how many they are; and the counts at the latest.
    steps: String,
    kept: usize,
    written: Counts,
    /// How many of the moves standing are kept, and the later ones, which wait.
    standing: usize,
    waiting: Vec<Step<M>>,
    counts: Counts,
    fault: Option<Fields>,
    ending: Fields,
}

impl<M: Copy> Replay<M> {
    /// A recording that has not begun, unless the scene alone is too large for a page.
    pub fn new(scene: Scene<M>) -> Result<Self, String> {
        if scene.setting.bytes() > SETTING_BYTES {
            return Err(format!(
                "--html: this problem is over a page's limit of {SETTING_BYTES} bytes"
            ));
        }
        Ok(Self {
            scene,
            steps: String::new(),
            kept: 0,
            written: Counts::default(),
            standing: 0,
            waiting: Vec::new(),
            counts: Counts::default(),
            fault: None,
            ending: Fields::default(),
        })
    }

    /// The web page.
    pub fn into_page(self) -> String {
        page(&self.into_recording())
    }

    /// The recording as JSON, without the player.
    pub fn into_recording(mut self) -> String {
        // A search that was stopped shows where.
        self.catch_up(LAST_BYTES);
        let note = std::mem::take(&mut self.ending);
        self.record(Kind::End, None, note);
        let Scene { script, name, manner, setting, .. } = &self.scene;
        let recording = Fields::default()
            .text("scene", script)
            .text("name", name)
            .text("manner", &format!("{manner:?}").to_lowercase())
            .json("setting", setting)
            .json("calls", self.counts.calls)
            .json("solutions", self.counts.solutions)
            .json("fault", self.fault.map_or("null".into(), |fault| fault.to_string()))
            .json("steps", format_args!("[{}]", self.steps.trim_end_matches(',')));
        recording.to_string()
    }

    /// The calls so far.
    pub fn calls(&self) -> u64 {
        self.counts.calls
    }

    pub(super) fn count_call(&mut self) {
        self.counts.calls += 1;
    }

    /// Raises the number of solutions, where they were counted rather than told.
    pub(super) fn count_solutions(&mut self, solutions: u64) {
        self.counts.solutions = self.counts.solutions.max(solutions);
    }

    /// Takes a step, and keeps it if it is worth its room.
    #[inline]
    pub(super) fn record(&mut self, kind: Kind, made: Option<M>, note: Fields) {
        let is_early = self.keeps_all();
        self.counts.steps += 1;
        self.counts.solutions += u64::from(kind == Kind::Solution);
        self.counts.rejects += u64::from(kind == Kind::Reject);
        let step = Step { kind, made, note, counts: self.counts };
        let is_kept = match kind {
            Kind::Choose | Kind::Deduce => {
                self.waiting.push(step);
                if is_early {
                    self.catch_up(SOLUTION_BYTES);
                }
                return;
            }
            Kind::Undo => self.waiting.pop().is_none() && self.standing > 0,
            Kind::Solution => self.catch_up(SOLUTION_BYTES),
            Kind::Reject => (is_early || self.counts.rejects == 1) && self.catch_up(SOLUTION_BYTES),
            Kind::Refuse | Kind::DeadEnd | Kind::Learn | Kind::Remark => is_early,
            Kind::End => true,
        };
        if is_kept {
            self.standing -= usize::from(kind == Kind::Undo);
            self.keep(step);
        }
    }

    /// Marks the present moment, however late it comes, as the first mistake of a student's search.
    pub fn blame(&mut self, note: Fields) {
        self.catch_up(LAST_BYTES);
        self.fault = Some(Fields::default().json("after", self.kept).json("note", note));
    }

    /// Sets the note of the last step.
    pub(super) fn end(&mut self, note: Fields) {
        self.ending = note;
    }

    #[inline]
    fn keeps_all(&self) -> bool {
        self.counts.steps < FIRST_STEPS && self.steps.len() < FIRST_BYTES
    }

    /// Writes `[kind, move, calls, solutions, rejects, steps left out, note]`, in which each count
    /// is that since the last step kept.
    fn keep(&mut self, Step { kind, made, note, counts }: Step<M>) {
        let before = std::mem::replace(&mut self.written, counts);
        let _ = write!(
            self.steps,
            "[{},{},{},{},{},{}",
            kind as u8,
            made.map_or(0, &self.scene.number),
            counts.calls - before.calls,
            counts.solutions - before.solutions,
            counts.rejects - before.rejects,
            counts.steps - before.steps - 1,
        );
        let _ = if note.is_empty() {
            write!(self.steps, "],")
        } else {
            write!(self.steps, ",{note}],")
        };
        self.kept += 1;
    }

    /// Keeps the moves that wait, if the recording then stays under `limit`, and says whether so.
    fn catch_up(&mut self, limit: usize) -> bool {
        let needed = self.waiting.iter().map(|step| STEP_BYTES + step.note.bytes());
        let has_room = self.steps.len() < limit && self.steps.len() + needed.sum::<usize>() < limit;
        if has_room {
            self.standing += self.waiting.len();
            std::mem::take(&mut self.waiting).into_iter().for_each(|step| self.keep(step));
        }
        has_room
    }
}

impl Replay<()> {
    /// The replay of a recursion, from the depth and the state of each of its calls.
    pub fn of_calls(name: &str, calls: impl Iterator<Item = (usize, String)>) -> Self {
        let scene = Scene::new("calls", name, Fields::default(), |()| 0).in_manner(Manner::Calls);
        let (mut replay, mut standing) = (Self::new(scene).expect("it has no setting"), 0);
        for (depth, state) in calls {
            (depth..standing).for_each(|_| replay.record(Kind::Undo, None, Fields::default()));
            replay.count_call();
            replay.record(Kind::Choose, None, Fields::default().text("label", &state));
            standing = depth + 1;
        }
        (0..standing).for_each(|_| replay.record(Kind::Undo, None, Fields::default()));
        replay
    }
}

impl<M: Copy, S: ?Sized> Observer<M, S> for Replay<M> {
    #[inline]
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        let plain = Fields::default();
        match event {
            Event::Call => self.count_call(),
            Event::Choose(chosen) => self.record(Kind::Choose, Some(chosen), plain),
            Event::Deduce(forced) => self.record(Kind::Deduce, Some(forced), plain),
            Event::Undo(undone) => self.record(Kind::Undo, Some(undone), plain),
            Event::Solution(_) => self.record(Kind::Solution, None, plain),
            Event::Remark(_) if self.scene.remarks_are_images => {
                self.record(Kind::Reject, None, plain);
            }
            _ if !self.keeps_all() => self.counts.steps += 1,
            Event::Refuse(refused) => self.record(Kind::Refuse, Some(refused), plain),
            Event::DeadEnd(reason) => self.record(Kind::DeadEnd, None, Fields::words(reason)),
            Event::Remark(remark) => self.record(Kind::Remark, None, in_spoken_language(remark)),
            Event::Learn(moves) => {
                let clause: Vec<i64> = moves.iter().copied().map(&self.scene.number).collect();
                self.record(Kind::Learn, None, plain.list("clause", &clause));
            }
        }
        GO_ON
    }
}

/// A lesson remarks in English. The catalogues have its sentence, with `{}` for its one number.
fn in_spoken_language(remark: impl ToString) -> Fields {
    let english = remark.to_string();
    let number: String = english.matches(char::is_numeric).collect();
    let key = english.replacen(&number, "{}", usize::from(!number.is_empty()));
    Fields::words(translation(&key).replacen("{}", &number, 1))
}
