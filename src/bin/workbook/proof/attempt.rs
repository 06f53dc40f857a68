//! Answers that a student might write, kept in a chapter's `wrong.txt` and `right.txt`.
//!
//! ```text
//! == estRemplie: forgets the first cell => never looks at (0, 0)
//! suivant(g, 0, 0).is_none()
//! ```
//!
//! The header names a function or one of its steps, the idea, and after `=>` any words that the
//! feedback must hold. The lines under it replace the blank.

use crate::course::manifest::{LineError, joined};
use crate::course::{Chapter, Step};
use backtracking::support::error::Result;

/// What the steps must say of an attempt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    /// Each one passes.
    Right,
    /// One at least catches it.
    Wrong,
    /// Each one says "to do".
    Blank,
}

/// A body for a blank, and what its steps must say of it.
#[derive(Clone, Debug)]
pub struct Attempt<'a> {
    /// The steps to run: all of one function, or one of them.
    pub steps: Vec<&'a Step>,
    /// What it does, in a few words.
    pub idea: String,
    /// Words that the feedback must hold.
    pub feedback: String,
    /// What replaces the `todo!`.
    pub body: String,
    pub expected: Expected,
    /// Its file and its line, for a message.
    pub origin: String,
}

impl<'a> Attempt<'a> {
    /// Those of a chapter's two files, either of which may be missing.
    pub fn all_in(chapter: &'a Chapter) -> Result<Vec<Self>> {
        let mut attempts: Vec<Self> = Vec::new();
        for (file, expected) in [("wrong.txt", Expected::Wrong), ("right.txt", Expected::Right)] {
            let (folder, path) = (&chapter.folder, joined(&chapter.name, file));
            let text = if folder.has(&path) { folder.read(&path)? } else { String::new() };
            let earlier = attempts.len();
            for (line, words) in (1..).zip(text.lines()) {
                let error = |cause| folder.error_at(&path, LineError { line, cause });
                if let Some(header) = words.strip_prefix("== ") {
                    let origin = format!("{}: line {line}", folder.name_of(&path));
                    attempts.push(Self::start(chapter, header, expected, origin).map_err(error)?);
                } else if let Some(attempt) = attempts[earlier..].last_mut() {
                    attempt.body.extend([words, "\n"]);
                } else if !words.trim().is_empty() && !words.starts_with('#') {
                    return Err(error(
                        "an answer starts with a line `== FUNCTION: its idea`".into(),
                    ));
                }
            }
        }
        Ok(attempts)
    }

    fn start(
        chapter: &'a Chapter,
        header: &str,
        expected: Expected,
        origin: String,
    ) -> std::result::Result<Self, String> {
        let (name, rest) = header.trim().split_once(": ").ok_or("write `== FUNCTION: its idea`")?;
        let name = name.trim_end();
        let (idea, feedback) = rest.split_once(" => ").unwrap_or((rest, ""));
        let steps: Vec<&Step> =
            chapter.steps.iter().filter(|step| step.id == name || step.function == name).collect();
        if steps.is_empty() {
            return Err(format!("this chapter has no step or function `{name}`"));
        }
        let (idea, feedback, body) = (idea.into(), feedback.into(), String::new());
        Ok(Self { steps, idea, feedback, body, expected, origin })
    }

    /// The function that it is for.
    pub fn function(&self) -> &'a str {
        &self.steps[0].function
    }
}
