//! The insides of `workbook`. These are its unit tests: `cargo test --bin workbook` runs them.

#[path = "../common/mod.rs"]
mod common;

#[path = "../browser/chromium.rs"]
mod chromium;
#[path = "../browser/driver.rs"]
#[allow(dead_code, reason = "the tests of the replays use the rest")]
mod driver;
#[path = "../browser/firefox.rs"]
mod firefox;

mod book;
mod class;
mod classes;
mod course;
mod languages;
mod zip;
