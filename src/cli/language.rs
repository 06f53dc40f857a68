//! The languages that the programs speak. Each but English is a folder of `course/languages`, with
//! *catalogues* such as this one:
//!
//! ```text
//! < Step {id} is passed.
//! > L'étape {id} est réussie.
//! ```

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::LazyLock;

use super::{Error, Result};
use crate::input::quote;
use crate::support::language::{self, Catalogue};

/// Each catalogue's language, file name and text, in order. The build script lists them.
static CATALOGUES: &[[&str; 3]] = include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

/// A language that the course has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Language(&'static str);

impl Language {
    /// That of the sources.
    pub const ENGLISH: Self = Self("en");

    /// All but English.
    pub fn others() -> impl Iterator<Item = Self> {
        CATALOGUES.chunk_by(|one, next| one[0] == next[0]).map(|files| Self(files[0][0]))
    }

    /// The language of this code, such as `fr`.
    pub fn named(code: &str) -> Result<Self> {
        let all = || [Self::ENGLISH].into_iter().chain(Self::others());
        all().find(|language| language.0 == code).ok_or_else(|| {
            let (code, known) = (quote(code), all().map(Self::code).collect::<Vec<_>>().join(", "));
            Error::new(format_args!("no language is named {code}; choose among {known}"))
        })
    }

    /// That of `--lang`, found before the other `words` are read, to say what is wrong with them.
    pub fn among(words: &[OsString]) -> Option<Self> {
        let words = words.iter().flat_map(|word| word.to_str().unwrap_or("").split('='));
        Self::named(words.skip_while(|&word| word != "--lang").nth(1)?).ok()
    }

    /// As `--lang` spells it.
    pub fn code(self) -> &'static str {
        self.0
    }

    /// Makes it the language of what this process says.
    pub fn speak(self) {
        language::speak(self.catalogue());
    }

    /// All its catalogues, as one.
    pub fn catalogue(self) -> &'static Catalogue {
        static NONE: Catalogue = Catalogue::new();
        static ALL: LazyLock<BTreeMap<&str, Catalogue>> = LazyLock::new(|| {
            let mut all = BTreeMap::new();
            for &[code, name, text] in CATALOGUES {
                if let Err((line, cause)) = add_entries(all.entry(code).or_default(), text) {
                    panic!("course/languages/{code}/{name}: line {line}: {cause}");
                }
            }
            all
        });
        if self == Self::ENGLISH { &NONE } else { &ALL[self.0] }
    }
}

/// Reads one catalogue. An empty line ends an entry, and a line that starts with `#` is a remark.
fn add_entries(
    catalogue: &mut Catalogue,
    text: &str,
) -> std::result::Result<(), (usize, &'static str)> {
    let (mut english, mut translation) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(text.lines().chain([""])) {
        let refuse = |cause| Err((line, cause));
        let words = text.get(2..).unwrap_or("");
        match text.split(' ').next().unwrap_or("") {
            "#" => {}
            "<" if translation.is_empty() => english.push(words),
            ">" if !english.is_empty() => translation.push(words),
            "" if text.is_empty() && english.is_empty() => {}
            "" if text.is_empty() && !translation.is_empty() => {
                if catalogue.insert(english.join("\n"), translation.join("\n")).is_some() {
                    return refuse("the text above is translated twice");
                }
                (english, translation) = (Vec::new(), Vec::new());
            }
            _ => {
                return refuse(
                    "an entry is lines `< English`, lines `> translation`, an empty line",
                );
            }
        }
    }
    Ok(())
}
