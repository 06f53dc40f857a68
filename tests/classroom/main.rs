//! The classroom, tried as students and teachers use it. Most of these tests build a copy, which
//! takes a while: `cargo test -- --ignored` runs them.

#[path = "../common/mod.rs"]
mod common;
#[path = "../browser/transcript.rs"]
mod transcript;

mod adjustments;
mod authoring;
mod course;
mod desk;
mod fairness;
mod growth;
mod honesty;
mod languages;
mod losses;
mod marking;
mod moodle;
mod mutations;
mod platforms;
mod proofs;
mod replays;
mod stored;
mod student;
mod watch;
mod windows;
