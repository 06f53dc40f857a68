//! Keeping what a page can hold of a search of any length.
//!
//! The first steps are all kept. After them, a move waits until it leads to a solution, and is
//! forgotten if it is undone first. So what is kept is still a search, with gaps.

use std::fmt::Write;

use super::Scene;
use crate::search::{Event, Flow, GO_ON, Observer};
use crate::support::json;

const FIRST_STEPS: u64 = 50_000;
/// Sizes of the recording, in bytes: up to which every step is kept, up to which the ways to
/// solutions are, and what the setting may add. With the undoing of what is kept, under 5 MB.
const FIRST_BYTES: usize = 1_200_000;
const ALL_BYTES: usize = 2_000_000;
pub(super) const SETTING_BYTES: usize = 1_000_000;
/// About the most that a step without words takes.
const STEP_BYTES: usize = 40;

/// As `timeline.js` numbers them.
#[derive(Clone, Copy)]
enum Kind {
    Choose,
    Deduce,
    Refuse,
    Undo,
    DeadEnd,
    Learn,
    Remark,
    Solution,
}

#[derive(Clone, Copy)]
struct Step {
    kind: Kind,
    /// The move's number, or the solution's.
    number: i64,
    /// The calls and the steps that came before it.
    calls: u64,
    index: u64,
}

/// Records a search whose moves are `M`.
pub struct Replay<M> {
    scene: Scene<M>,
    /// The steps kept, as JSON, and how many they are.
    steps: String,
    kept: usize,
    /// The index of the step after the latest that is kept.
    next: u64,
    /// How many of the moves standing are kept, and the later ones, which wait.
    standing: usize,
    waiting: Vec<(M, Step)>,
    seen: u64,
    calls: u64,
    solutions: u64,
    fault: Option<usize>,
    ending: Option<String>,
    /// The words and the picture of the step being narrated.
    caption: Option<String>,
}

impl<M: Copy> Replay<M> {
    /// A recording that has not begun, unless the scene alone is too large for a page.
    pub fn new(scene: Scene<M>) -> Result<Self, String> {
        if scene.setting.len() > SETTING_BYTES {
            return Err(format!(
                "--html: this problem is over a page's limit of {SETTING_BYTES} bytes"
            ));
        }
        Ok(Self {
            scene,
            steps: String::new(),
            kept: 0,
            next: 0,
            standing: 0,
            waiting: Vec::new(),
            seen: 0,
            calls: 0,
            solutions: 0,
            fault: None,
            ending: None,
            caption: None,
        })
    }

    /// The web page.
    pub fn into_page(mut self) -> String {
        // A search that was stopped shows where.
        self.catch_up();
        let Self { steps, calls, solutions, .. } = &self;
        let fault = self.fault.map_or("null".into(), |index| index.to_string());
        let ending = self.ending.as_deref().map_or("null".into(), json::string);
        let left_out = self.seen - self.next;
        self.scene.page(&format!(
            "\"calls\":{calls},\"solutions\":{solutions},\"leftOut\":{left_out},\"fault\":{fault},\
             \"ending\":{ending},\"steps\":[{}]",
            steps.trim_end_matches(',')
        ))
    }

    /// Keeps a remark, however late it comes, with a `picture` in JSON for the scene to show.
    /// Returns its place, for [`Self::blame`].
    pub(super) fn insist(&mut self, words: &str, picture: &str) -> usize {
        self.catch_up();
        let step = self.step(Kind::Remark, 0);
        self.keep(step, &format!(",{},{picture}", json::string(words)));
        self.kept - 1
    }

    /// Sees an event that brings its own words and picture.
    pub(super) fn narrate(&mut self, event: Event<'_, M, ()>, words: &str, picture: &str) {
        let caption = format!(",{},{picture}", json::string(words));
        if matches!(event, Event::Solution(_)) {
            self.catch_up();
        }
        self.caption = (self.keeps_all() || matches!(event, Event::Solution(_))).then_some(caption);
        let _ = self.see(event);
        self.caption = None;
    }

    /// Sets the number of solutions, where they were counted rather than told.
    pub(super) fn count_solutions(&mut self, solutions: u64) {
        self.solutions = solutions;
    }

    /// The calls so far.
    pub fn calls(&self) -> u64 {
        self.calls
    }

    /// Marks the step at this place as the first that breaks a rule.
    pub(super) fn blame(&mut self, place: usize) {
        self.fault.get_or_insert(place);
    }

    /// Whether it has heard of nothing but calls and solutions.
    pub(super) fn is_empty(&self) -> bool {
        self.seen == self.solutions
    }

    pub(super) fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    /// Says how the search ended.
    pub(super) fn end(&mut self, words: String) {
        self.ending = Some(words);
    }

    #[inline]
    pub(super) fn keeps_all(&self) -> bool {
        self.seen < FIRST_STEPS && self.steps.len() < FIRST_BYTES
    }

    #[inline]
    fn step(&mut self, kind: Kind, number: i64) -> Step {
        self.seen += 1;
        Step { kind, number, calls: self.calls, index: self.seen - 1 }
    }

    /// Writes `[kind, number, calls, steps left out before it, more…]`.
    fn keep(&mut self, Step { kind, number, calls, index }: Step, more: &str) {
        let more = self.caption.as_deref().unwrap_or(more);
        let _ =
            write!(self.steps, "[{},{number},{calls},{}{more}],", kind as u8, index - self.next);
        (self.kept, self.next) = (self.kept + 1, index + 1);
    }

    /// Keeps the moves that wait, if there is room, and says whether there was.
    fn catch_up(&mut self) -> bool {
        let room = self.steps.len() + STEP_BYTES * self.waiting.len() < ALL_BYTES;
        if room {
            self.standing += self.waiting.len();
            for (made, step) in std::mem::take(&mut self.waiting) {
                self.keep(Step { number: (self.scene.number)(made), ..step }, "");
            }
        }
        room
    }

    fn make(&mut self, kind: Kind, made: M) {
        let (early, step) = (self.keeps_all(), self.step(kind, 0));
        self.waiting.push((made, step));
        if early {
            self.catch_up();
        }
    }

    fn undo(&mut self, undone: M) {
        let step = self.step(Kind::Undo, 0);
        if self.waiting.pop().is_none() && self.standing > 0 {
            self.standing -= 1;
            self.keep(Step { number: (self.scene.number)(undone), ..step }, "");
        }
    }

    /// Keeps a step that changes nothing on the board.
    fn tell(&mut self, kind: Kind, number: i64, more: &str) {
        let step = self.step(kind, number);
        self.keep(step, more);
    }
}

impl<M: Copy, S: ?Sized> Observer<M, S> for Replay<M> {
    #[inline]
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        let words = |words: std::fmt::Arguments| format!(",{}", json::string(&words.to_string()));
        match event {
            Event::Call => self.calls += 1,
            Event::Choose(chosen) => self.make(Kind::Choose, chosen),
            Event::Deduce(forced) => self.make(Kind::Deduce, forced),
            Event::Undo(undone) => self.undo(undone),
            Event::Solution(_) => {
                self.solutions += 1;
                if self.catch_up() {
                    self.tell(Kind::Solution, self.solutions as i64, "");
                } else {
                    self.seen += 1;
                }
            }
            _ if !self.keeps_all() => self.seen += 1,
            Event::Refuse(refused) => self.tell(Kind::Refuse, (self.scene.number)(refused), ""),
            Event::DeadEnd(reason) => self.tell(Kind::DeadEnd, 0, &words(reason)),
            Event::Remark(remark) => self.tell(Kind::Remark, 0, &words(remark)),
            Event::Learn(moves) => {
                let numbers: Vec<i64> =
                    moves.iter().map(|&learnt| (self.scene.number)(learnt)).collect();
                self.tell(Kind::Learn, 0, &format!(",\"\",{{\"moves\":{numbers:?}}}"));
            }
        }
        GO_ON
    }
}
