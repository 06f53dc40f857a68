//! The programming language that a course is in.

use crate::source::{self, Item};

/// Rust, or C for the handouts' own hand-ins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Code {
    Rust,
    C,
}

impl Code {
    /// Each, as `--code` and `course.txt` spell it.
    pub const ALL: [(&str, Self); 2] = [("rust", Self::Rust), ("c", Self::C)];

    /// That of the file of this `name`, if it is code.
    pub fn of(name: &str) -> Option<Self> {
        match &name.rsplit_once('.')?.1.to_lowercase()[..] {
            "rs" => Some(Self::Rust),
            "c" | "h" => Some(Self::C),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        if self == Self::C { "C" } else { "Rust" }
    }

    /// How the names of its files end.
    pub fn ending(self) -> &'static str {
        if self == Self::C { ".c" } else { ".rs" }
    }

    /// The items of a `text` in it.
    pub fn items(self, text: &str) -> Vec<Item> {
        if self == Self::C { source::c::items(text) } else { source::items(text) }
    }
}
