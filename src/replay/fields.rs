//! The fields of a JSON object, written one after the other.

use std::fmt::{self, Debug, Display, Write};

use crate::support::json;

/// A JSON object under construction. `Display` writes it, with its braces.
#[derive(Clone, Default)]
pub struct Fields(String);

impl Fields {
    /// The one field of a step that brings its own sentence.
    pub fn words(words: impl Display) -> Self {
        Self::default().text("words", &words.to_string())
    }

    /// Adds a value that is JSON already.
    pub fn json(mut self, name: &str, value: impl Display) -> Self {
        let comma = if self.is_empty() { "" } else { "," };
        let _ = write!(self.0, "{comma}\"{name}\":{value}");
        self
    }

    pub fn text(self, name: &str, text: &str) -> Self {
        self.json(name, json::string(text))
    }

    /// Adds a list of numbers, or of such lists, which Rust and JSON write alike.
    pub fn list(self, name: &str, numbers: &[impl Debug]) -> Self {
        self.json(name, format!("{numbers:?}").replace(' ', ""))
    }

    /// Adds a list of values that are JSON already.
    pub fn all(self, name: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
        self.json(name, format_args!("[{}]", values.join(",")))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }
}

impl Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.0)
    }
}

/// The fields of an object that shows so.
impl From<&str> for Fields {
    fn from(object: &str) -> Self {
        Self(object.get(1..object.len().saturating_sub(1)).unwrap_or("").into())
    }
}
