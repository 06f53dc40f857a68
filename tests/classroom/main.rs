//! The classroom, tried as students and teachers use it. Most of these tests build a copy, which
//! takes a while: `cargo test -- --ignored` runs them.

#[path = "../common/mod.rs"]
mod common;
#[path = "../browser/transcript.rs"]
mod transcript;

#[path = "../../course/given/runner"]
#[allow(dead_code, reason = "the tool uses the rest")]
mod runner {
    pub mod mask;
}

// To play a student, these tests read the exercises and their answers as the tool does.
#[path = "../../src/bin/workbook"]
#[allow(dead_code, unused_imports, reason = "the tool uses the rest")]
mod tool {
    #[path = "proof/attempt.rs"]
    pub mod attempt;
    pub mod course;
    pub mod source;
    pub mod text_files;
    pub mod zip;
}
use backtracking::support;
use tool::{attempt, course, source, text_files, zip};

mod adjustments;
mod authoring;
mod c;
mod classes;
mod confinement;
mod copies;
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
mod typed;
mod watch;
mod windows;
mod wrapping;
