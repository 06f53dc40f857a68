//! The web pages. Most of these tests need node, Chromium or Firefox: `-- --ignored` runs them.

#[path = "../common/mod.rs"]
mod common;

#[path = "../library/pistes/grids.rs"]
#[allow(dead_code, reason = "the library's tests use the rest")]
mod grids;

mod chromium;
mod driver;
mod firefox;
mod transcript;

mod book;
mod player;
mod screens;
mod stories;
mod truth;

use std::fs;

use common::{Scratch, run};
use driver::Browser;

#[test]
#[ignore = "needs chromium"]
fn the_pages_work_in_chromium() {
    check_all(&mut Browser(Box::new(chromium::Chromium::start())));
}

#[test]
#[ignore = "needs firefox-esr"]
fn the_pages_work_in_firefox() {
    check_all(&mut Browser(Box::new(firefox::Firefox::start())));
}

/// A browser is slow to start, so each makes all the checks.
fn check_all(browser: &mut Browser) {
    for language in ["en", "fr"] {
        screens::check(browser, language);
        book::check(browser, language);
    }
    player::check(browser);
}

#[test]
fn a_page_replaces_an_earlier_page_and_nothing_else() {
    let scratch = Scratch::new();
    let page = scratch.path("page.html");
    for side in ["4", "5"] {
        assert_eq!(run("queens", &[side, "--html", &page]).code, 0);
        assert!(fs::read_to_string(&page).unwrap().contains(&format!("\"rows\":{side},")));
    }
    let notes = scratch.write("notes.html", "mine");
    run("queens", &["--html", &notes]).assert_refused(&["notes.html", "--force"]);
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
}
