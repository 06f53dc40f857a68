//! `workbook watch`: the step being worked on and the score, at each save.

mod in_c;
mod page;
mod terminal;
mod views;

use std::process::Command;
use std::time::Duration;

use crate::command::hint;
use crate::copy::{Checker, Outlook, Standing, StudentCopy};
use crate::course::Step;
use crate::layout::OWN_SETTINGS;
use crate::rustc::Failure;
use crate::text_files::Texts;
use backtracking::cli::{Args, Exit, Result};
use backtracking::support::language::tr;
use backtracking::support::process::POLL;
use terminal::Terminal;

/// The file of the replay, in the copy.
const REPLAY: &str = "replay.html";

pub fn watch(args: &Args) -> Result<Exit> {
    args.operands(1)?;
    if let Some((root, course)) = crate::c::copy::here() {
        return in_c::watch(&root, &course);
    }
    let copy = StudentCopy::open()?;
    let mut terminal = Terminal::open();
    loop {
        let course = copy.course()?;
        let (standing, terminal) = (Standing::new(&course, copy.files()), &mut terminal);
        let mut watch =
            Watch { copy: &copy, terminal, standing, view: View::Step, is_whole: false };
        if watch.follow()? == Event::Quit {
            return Ok(Exit::Done);
        }
    }
}

/// The files that `read` gives, if they differ from those `before`. Asking the system to tell of
/// saves would miss some, as on a network drive.
fn saved(read: impl Fn() -> Texts, before: &Texts) -> Option<Texts> {
    let mut now = read();
    // An editor empties a file before it writes it.
    if now != *before && now.values().any(String::is_empty) {
        std::thread::sleep(POLL);
        now = read();
    }
    (now != *before).then_some(now)
}

/// What breaks off the check in progress.
#[derive(Clone, Copy, PartialEq)]
enum Event {
    Saved,
    ChaptersAdded,
    ReplayWanted,
    Quit,
}

/// What the student has asked to see.
#[derive(PartialEq)]
enum View {
    Step,
    List,
    /// Hints, or what came of a replay.
    Paragraphs(Vec<String>),
}

struct Watch<'a> {
    copy: &'a StudentCopy,
    terminal: &'a mut Terminal,
    standing: Standing<'a>,
    view: View,
    /// Whether the student has asked for more than fits the screen.
    is_whole: bool,
}

impl<'a> Watch<'a> {
    /// Follows the student until they quit, or the copy has other chapters.
    fn follow(&mut self) -> Result<Event> {
        self.draw()?;
        let mut checker = Checker::new(&self.copy.root, self.standing.course)?;
        let mut event = None;
        loop {
            event = match event {
                None => self.work(&mut checker)?,
                Some(Event::ReplayWanted) => self.replay(&checker)?,
                Some(Event::Saved) => {
                    checker.forget();
                    None
                }
                Some(last) => return Ok(last),
            };
        }
    }

    /// Checks one step. If all are checked, gets ready for the next save, and waits a moment.
    fn work(&mut self, checker: &mut Checker) -> Result<Option<Event>> {
        let mut event = Ok(None);
        let Some(index) = self.standing.next_to_check() else {
            if let Some(step) = self.step_shown().filter(|_| self.standing.errors.is_empty()) {
                checker.prepare(step, &mut || self.is_interrupted(&mut event));
            }
            return event?.map_or_else(|| self.attend(POLL), |event| Ok(Some(event)));
        };
        let (step, to_do) = self.standing.to_check(index);
        match checker.check(step, to_do, &mut || self.is_interrupted(&mut event)) {
            Err(Failure::Interrupted) => return event,
            result => self.standing.checked(index, result)?,
        }
        self.draw()?;
        self.attend(Duration::ZERO)
    }

    /// Attends to the student while a program runs, and keeps in `event` the reason to end it.
    fn is_interrupted(&mut self, event: &mut Result<Option<Event>>) -> bool {
        *event = self.attend(Duration::ZERO);
        !matches!(event, Ok(None))
    }

    /// Waits so long for a key, and then looks for a save.
    fn attend(&mut self, patience: Duration) -> Result<Option<Event>> {
        if let Some(key) = self.terminal.key(patience) {
            let event = self.press(key)?;
            self.terminal.measure();
            return self.draw().map(|()| event);
        }
        let before = &self.standing.snapshot.files;
        let Some(now) = saved(|| self.copy.files(), before) else { return Ok(None) };
        if now[OWN_SETTINGS] != before[OWN_SETTINGS] {
            return Ok(Some(Event::ChaptersAdded));
        }
        self.standing.saved(now);
        (self.view, self.is_whole) = (View::Step, false);
        self.terminal.measure();
        self.draw().map(|()| Some(Event::Saved))
    }

    fn press(&mut self, key: char) -> Result<Option<Event>> {
        self.is_whole = key == 'm' && !self.is_whole;
        match (key, self.step_shown()) {
            ('q', _) => return Ok(Some(Event::Quit)),
            ('r', Some(_)) => return Ok(Some(Event::ReplayWanted)),
            ('h', Some(step)) => {
                let hints = hint::one_more(self.copy, self.standing.course, step);
                let hints = hints.unwrap_or_else(|error| vec![error.to_string()]);
                self.view =
                    View::Paragraphs(hints.iter().map(|hint| views::unwrapped(hint)).collect());
            }
            ('l', _) if self.view != View::List => self.view = View::List,
            ('n' | 's', _) => {
                self.standing.skip();
                self.view = View::Step;
            }
            ('m', _) => {}
            _ => self.view = View::Step,
        }
        Ok(None)
    }

    /// Runs the binary that replays the search of the step shown, and tells what it says.
    fn replay(&mut self, checker: &Checker) -> Result<Option<Event>> {
        let Some(binary) = self.step_shown().and_then(|step| self.binary_for(step)) else {
            self.view = View::Paragraphs(vec![tr!("This chapter has no replay.")]);
            return self.draw().map(|()| None);
        };
        let line = format!("run --quiet --profile test --bin {binary} --html {REPLAY}");
        let heading =
            tr!("Your replay, by `cargo run --bin {binary} --html {REPLAY}`:", binary, REPLAY);
        self.view = View::Paragraphs(vec![heading.clone(), tr!("Recording your search...")]);
        self.draw()?;
        let mut event = Ok(None);
        let mut cargo = Command::new("cargo");
        match checker.run(cargo.args(line.split(' ')), &mut || self.is_interrupted(&mut event)) {
            Ok(output) => self.view = View::Paragraphs(vec![heading, output]),
            Err(Failure::Machine(error)) => self.view = View::Paragraphs(vec![error.to_string()]),
            Err(_) => {}
        }
        self.draw().and(event)
    }

    /// A binary that makes replays for `step`, with the start of its arguments. The best is in the
    /// command that the step's failure shows. Next comes one of its chapter that calls its function,
    /// and then the one that has the chapter's name.
    fn binary_for(&self, step: &Step) -> Option<String> {
        let row = self.standing.rows.iter().find(|row| row.step.id == step.id)?;
        let shown = row.finding.as_ref().and_then(|it| it.input().split_once(views::RUN));
        let command = shown.and_then(|(_, rest)| rest.lines().next()).unwrap_or("");
        if let Some((start, _)) = command.split_once(" --html ").or(command.split_once(" --tree")) {
            return Some(start.into());
        }
        let chapter = self.standing.course.chapter_of(step)?;
        let binaries = chapter.files.iter().filter_map(|file| {
            let name = file.place.strip_prefix("src/bin/")?.strip_suffix(".rs")?;
            let text = self.standing.snapshot.files.get(&file.place)?;
            text.contains("--html").then_some((name, text))
        });
        let function = &step.function;
        let (name, text) =
            binaries.max_by_key(|(name, text)| (text.contains(function), *name == chapter.name))?;
        let has_an_example = text.contains(&format!("name: {function:?}"));
        Some(if has_an_example { format!("{name} -- {function}") } else { format!("{name} --") })
    }

    /// The step that the screen is about.
    fn step_shown(&self) -> Option<&'a Step> {
        let index = match self.standing.outlook() {
            Outlook::WorkOn(index) => Some(index),
            _ => self.standing.focus,
        };
        self.standing.culprit().or(index.map(|index| self.standing.rows[index].step))
    }

    fn draw(&mut self) -> Result<()> {
        let (standing, size) = (&self.standing, self.terminal.size);
        let mut page = match &self.view {
            View::Step if standing.errors.is_empty() => views::step(standing),
            View::Step => views::broken(standing),
            View::List => views::list(standing, size, self.is_whole),
            View::Paragraphs(paragraphs) => views::paragraphs(paragraphs),
        };
        page.foot = views::foot(standing, self.terminal.needs_enter(), self.view != View::Step);
        self.terminal.show(page.fit(size, self.is_whole))
    }
}
