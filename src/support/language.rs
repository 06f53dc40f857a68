//! The language that this process speaks. It is English until [`speak`] is called.
//!
//! A student's copy never calls it: there the texts were translated in the source, when the copy
//! was made, and [`tr!`] only fills them in.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::RwLock;

/// Each English text, without the white space around it, and its translation.
pub type Catalogue = BTreeMap<String, String>;

static ENGLISH: Catalogue = Catalogue::new();
static SPOKEN: RwLock<&Catalogue> = RwLock::new(&ENGLISH);

/// As `format!`, in the language that is spoken. Each placeholder is a plain name, and is listed:
/// `tr!("Hint {number} of {all}", number, all = hints.len())`.
#[doc(hidden)]
#[macro_export]
macro_rules! tr {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($text:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::support::language::filled(
            &$crate::support::language::translation($text),
            &[$((stringify!($name), &$crate::tr!(@value $name $($value)?))),*],
        )
    };
}
pub use crate::tr;

/// From now on, texts are looked up in `catalogue`.
pub fn speak(catalogue: &'static Catalogue) {
    *SPOKEN.write().unwrap_or_else(|poisoned| poisoned.into_inner()) = catalogue;
}

fn spoken() -> &'static Catalogue {
    *SPOKEN.read().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// `english` in the language that is spoken. A text that the catalogue lacks stays as it is.
pub fn translated(english: &'static str) -> &'static str {
    spoken().get(english).map_or(english, String::as_str)
}

/// As [`translated`], for a text that may have white space around it.
pub fn translation(english: &str) -> String {
    looked_up(spoken(), english).unwrap_or_else(|| english.into())
}

/// What `catalogue` has for `english`, with the same white space around it.
pub fn looked_up(catalogue: &Catalogue, english: &str) -> Option<String> {
    let words = english.trim();
    Some(english.replacen(words, catalogue.get(words)?, 1))
}

/// `text` with each `{name}` replaced by its value. A value is not searched for more.
pub fn filled(text: &str, values: &[(&str, &dyn Display)]) -> String {
    let fill = |piece: &str| {
        let (name, rest) = piece.split_once('}')?;
        let (_, value) = values.iter().find(|(known, _)| *known == name)?;
        Some(format!("{value}{rest}"))
    };
    let mut pieces = text.split('{');
    let start = pieces.next().unwrap_or("").to_owned();
    pieces.fold(start, |done, piece| done + &fill(piece).unwrap_or_else(|| format!("{{{piece}")))
}

/// A text that is made only if it is shown. A search says many things to which nobody listens.
pub struct Later<F>(pub F);

impl<F: Fn() -> String> Display for Later<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0())
    }
}

/// Where the texts of a `script` are: in the double quotes of the table that it opens with.
pub fn texts_of_script(script: &str) -> Vec<Range<usize>> {
    let table = script.split("\n};").next().unwrap_or("");
    let quotes: Vec<usize> = table.match_indices('"').map(|(at, _)| at).collect();
    quotes.chunks_exact(2).map(|pair| pair[0] + 1..pair[1]).collect()
}

/// `file` with each of these `texts`, which are in order, as `catalogue` has it.
pub fn replaced(catalogue: &Catalogue, file: &str, texts: Vec<Range<usize>>) -> String {
    let mut file = file.to_owned();
    for range in texts.into_iter().rev() {
        if let Some(text) = catalogue.get(&file[range.clone()]) {
            file.replace_range(range, &text.replace('"', "\\\""));
        }
    }
    file
}

/// `script` in the language that is spoken.
pub fn translated_script(script: &str) -> String {
    replaced(spoken(), script, texts_of_script(script))
}
