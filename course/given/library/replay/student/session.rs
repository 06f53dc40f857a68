//! Running a student's search under the supervisor, and writing its page however it ends.

use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use super::follower::Follower;
use super::judge::{Judge, Rules};
use super::report::{Move, Report};
use super::request::{conclude, refuse, words_for_the_search};
use super::words::{self, Ending, Mistake};
use crate::replay::page::is_page;
use crate::replay::recorder::Replay;
use crate::replay::scene::Scene;
use crate::support::files;
use given::runner::supervisor::{self, Ending as Death};

/// Set in the process that runs the search. It holds the message of a blank that was met before.
const REPORTER: &str = "WORKBOOK_REPORTER";
const BLANK: &str = r"not yet implemented: ";
const MOST_CALLS: u64 = 250_000;
/// Deeper than any search on the largest board.
const DEEPEST: usize = 1100;

/// What hears the reports of a search, and passes them to the judge.
pub trait Listener {
    fn hear(&mut self, report: Report);
    fn follower(&mut self) -> &mut Follower;
    fn into_judge(self, has_returned: bool) -> Judge;
}

impl Listener for Follower {
    fn hear(&mut self, report: Report) {
        Follower::hear(self, report);
    }

    fn follower(&mut self) -> &mut Follower {
        self
    }

    fn into_judge(self, _: bool) -> Judge {
        self.judge
    }
}

pub fn judge(rules: impl Rules + 'static, scene: Scene<Move>) -> Judge {
    Judge::new(Box::new(rules), Replay::new(scene).unwrap_or_else(|cause| refuse(cause)))
}

/// The blank on which an earlier run of the search ended, if one did. Its function's name comes first.
pub fn blank_met() -> Option<String> {
    Some(env::var(REPORTER).ok()?.strip_prefix(BLANK)?.into())
}

/// Writes the page of `search` and ends the program.
pub fn replay<L: Listener>(
    page: &Path,
    listener: impl Fn() -> L,
    search: impl FnOnce() + Send,
) -> ! {
    if env::var_os(REPORTER).is_some() {
        supervisor::serve(search);
    }
    if fs::metadata(page).is_ok_and(|found| found.len() > 0) && !is_page(page) {
        refuse(words::is_no_replay(page.display()));
    }
    let mut heard = listener();
    let mut death = listen(&mut heard, "");
    if let Death::Panicked(message, _) = death.clone() {
        // The search may know a way round a function that is not written yet.
        if message.starts_with(BLANK) {
            heard = listener();
            death = listen(&mut heard, &message);
        }
    }
    let is_too_deep = heard.follower().depth() > DEEPEST;
    let mut judge = heard.into_judge(death == Death::Returned);
    match death {
        Death::NotStarted(_) => refuse(death.words()),
        Death::Returned => {}
        Death::Panicked(message, _) if message == words::undo_not_reported() => refuse(message),
        Death::Panicked(message, _) if message.starts_with(BLANK) => {
            refuse(words::still_blank(message[BLANK.len()..].split(':').next().unwrap_or("")))
        }
        Death::BrokenOff if is_too_deep => judge.end_on(Mistake::TooDeep(DEEPEST)),
        // A long search is not a wrong one.
        Death::BrokenOff | Death::TooLong(_) => {
            judge.end(Ending::CutShort(judge.replay.calls()), true);
        }
        _ => judge.end_on(Mistake::Mishap(death.words().replace('\n', ": "))),
    }
    let verdict = words::verdict(page.display(), judge.replay.has_fault(), judge.has_moved);
    match files::write(page, judge.replay.into_page().as_bytes()) {
        Ok(()) => conclude(verdict),
        Err(error) => refuse(format_args!("{}: {error}", page.display())),
    }
}

/// Runs the search past `listener`, and says how it ended.
fn listen(listener: &mut impl Listener, blank: &str) -> Death {
    let myself = env::current_exe().unwrap_or_else(|error| refuse(error));
    let mut hear = |word: &str, numbers: &[usize]| {
        Report::read(word, numbers).into_iter().for_each(|report| listener.hear(report));
        let follower = listener.follower();
        let is_enough = follower.judge.replay.calls() > MOST_CALLS || follower.depth() > DEEPEST;
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut command = Command::new(myself);
    command.args(words_for_the_search()).env(REPORTER, blank);
    supervisor::supervise(&mut command, &mut hear, &mut |_| {}).ending
}
