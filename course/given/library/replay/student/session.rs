//! Running a student's search under the supervisor, and writing its page however it ends.

use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use given::runner::recursion::Move;
use given::runner::supervisor::{self, Ending};

use super::pencil::Sheet;
use crate::replay::fields::Fields;
use crate::replay::page::is_page;
use crate::replay::recorder::Replay;
use crate::replay::request::{conclude, refuse, words_for_the_search};
use crate::replay::scene::Scene;
use crate::support::files;

/// What a page calls the problem.
pub const YOUR_SEARCH: &str = "your search";
/// Set in the process that runs the search. It holds the function whose blank was met before.
const BLANK_MET: &str = "WORKBOOK_REPORTER";
/// Set there too if the search is only to be drawn, since it died while it was being judged.
const UNJUDGED: &str = "WORKBOOK_UNJUDGED";

/// The function on whose blank an earlier run of the search ended, if one did.
pub fn blank_met() -> Option<String> {
    env::var(BLANK_MET).ok().filter(|function| !function.is_empty())
}

/// Whether this run is to judge the search before it draws it.
pub fn is_judged() -> bool {
    env::var_os(UNJUDGED).is_none()
}

fn blank_of(ending: &Ending) -> Option<&str> {
    ending.blank()?.split(':').next()
}

/// Writes the page of `search`, which draws on this `scene`, and ends the program.
pub fn replay(page: &Path, scene: impl Fn() -> Scene<Move>, search: impl FnOnce() + Send) -> ! {
    if env::var_os(BLANK_MET).is_some() {
        supervisor::serve(search);
    }
    let name = page.display();
    if fs::metadata(page).is_ok_and(|found| found.len() > 0) && !is_page(page) {
        refuse(format_args!("{name}: this file exists, and is no replay; choose another name"));
    }
    let mut command = Command::new(env::current_exe().unwrap_or_else(|error| refuse(error)));
    command.args(words_for_the_search()).env(BLANK_MET, "");
    let (mut sheet, mut ending) = draw(&mut command, scene());
    if let Some(function) = blank_of(&ending) {
        // The search may know a way round a function that is not written yet.
        (sheet, ending) = draw(command.env(BLANK_MET, function), scene());
    }
    if sheet.replay.calls() == 0 && ending != Ending::Returned && ending.blank().is_none() {
        (sheet, ending) = draw(command.env(UNJUDGED, "1"), scene());
    }
    finish(&mut sheet, &ending);
    let verdict = match sheet {
        Sheet { has_mistake: true, .. } => "It marks the first mistake.",
        Sheet { has_moves: false, .. } => "It is empty: your search reported no move.",
        Sheet { is_checked: true, .. } => "No rule is broken in it.",
        _ => "It shows what your search does; whether that is right was not checked.",
    };
    match files::write(page, sheet.replay.into_page().as_bytes()) {
        Ok(()) => conclude(format_args!("Open {name} in a browser. {verdict}")),
        Err(error) => refuse(format_args!("{name}: {error}")),
    }
}

/// Runs the search, and gives what it drew and how it ended.
fn draw(command: &mut Command, scene: Scene<Move>) -> (Sheet, Ending) {
    let replay = Replay::new(scene).unwrap_or_else(|cause| refuse(cause));
    let mut sheet = Sheet { replay, has_moves: false, has_mistake: false, is_checked: false };
    let mut hear = |note: &str, numbers: &[usize]| {
        sheet.draw(note, numbers);
        ControlFlow::Continue(())
    };
    let ending = supervisor::supervise(command, &mut hear, &mut |_| {}).ending;
    (sheet, ending)
}

/// Says on the page why a search did not return; or ends the program, if there is to be no page.
fn finish(sheet: &mut Sheet, ending: &Ending) {
    let words = match (ending, blank_of(ending)) {
        (Ending::Returned, _) => return,
        (_, Some(function)) => {
            refuse(format_args!("There is nothing to replay yet: `{function}` is still to write."))
        }
        (Ending::NotStarted(_) | Ending::Wrong(_), _) => refuse(ending.words()),
        // A long search is not a wrong one.
        (Ending::BrokenOff | Ending::TooLong(_), _) => {
            let calls = sheet.replay.calls();
            format!("The recording stops after {calls} calls; the search goes on.")
        }
        _ => {
            let cause = ending.words().replace('\n', ": ");
            let words = format!("Your search does not return: {cause}");
            sheet.blame(Fields::words(&words));
            words
        }
    };
    sheet.replay.end(Fields::words(words).json("result", true));
}
