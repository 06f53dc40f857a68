//! The languages of our course. Each but English is a folder of `course/languages`, with
//! translated *pages* under `pages`, and *catalogues* such as this one:
//!
//! ```text
//! < Step {id} is passed.
//! > L'étape {id} est réussie.
//! ```

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::folder::Folder;
use super::manifest::{Slip, joined};
use crate::input::quote;
use crate::support::error::{Error, Result};
use crate::support::language::{self, Catalogue};
use crate::workbook::source::texts::{self, Reach};

const LANGUAGES: &str = "languages";
/// How a translated page starts. The rest of that line is the checksum of its English.
pub const MADE_FROM: &str = "<!-- English: ";
/// How the place of a script with texts ends.
const SCRIPT: &str = "/words.js";

/// A language that the course has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Language(&'static str);

impl Language {
    /// That of the sources.
    pub const ENGLISH: Self = Self("en");

    /// All but English.
    pub fn others() -> impl Iterator<Item = Self> {
        static CODES: LazyLock<Vec<String>> =
            LazyLock::new(|| Folder::Embedded.names_in(LANGUAGES));
        CODES.iter().map(|code| Self(code))
    }

    /// The language of this code, such as `fr`.
    pub fn named(code: &str) -> Result<Self> {
        let all = || [Self::ENGLISH].into_iter().chain(Self::others());
        all().find(|language| language.0 == code).ok_or_else(|| {
            let (code, known) = (quote(code), all().map(Self::code).collect::<Vec<_>>().join(", "));
            Error::new(format_args!("no language is named {code}; choose among {known}"))
        })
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
            let read = |one: Language| one.read_catalogues().unwrap_or_else(|why| panic!("{why}"));
            Language::others().map(|language| (language.0, read(language))).collect()
        });
        if self == Self::ENGLISH { &NONE } else { &ALL[self.0] }
    }

    fn read_catalogues(self) -> Result<Catalogue> {
        let (ours, folder) = (Folder::Embedded, joined(LANGUAGES, self.0));
        let mut catalogue = Catalogue::new();
        for name in ours.names_in(&folder).iter().filter(|name| name.ends_with(".txt")) {
            let path = joined(&folder, name);
            add_entries(&mut catalogue, &ours.read(&path)?)
                .map_err(|slip| ours.slip(&path, slip))?;
        }
        Ok(catalogue)
    }

    /// Where the translation of our page at `path` would be. Both are from the course's folder.
    pub fn place_of_page(self, path: &str) -> String {
        format!("{LANGUAGES}/{}/pages/{}", self.0, joined("course", path))
    }

    /// Our page at `path`, in English if it has no translation.
    pub fn page(self, path: &str) -> Result<String> {
        match Folder::Embedded.read(&self.place_of_page(path)) {
            Ok(page) => Ok(page.split_once('\n').unwrap_or_default().1.trim_start().into()),
            Err(_) => Folder::Embedded.read(path),
        }
    }

    /// Our file at `path`, as a copy in this language has it at `place`.
    pub fn file(self, path: &str, place: &str) -> Result<String> {
        if path.ends_with(".md") {
            return self.page(path);
        }
        let english = Folder::Embedded.read(path)?;
        Ok(match reach(place) {
            Some(reach) => texts::translate(&english, reach, self.catalogue()),
            None => language::replaced(self.catalogue(), &english, plain_texts(place, &english)),
        })
    }
}

/// Which texts are translated in the Rust file that a copy has at `place`.
fn reach(place: &str) -> Option<Reach> {
    let reach = if place.starts_with("given/") { Reach::Messages } else { Reach::Comments };
    place.ends_with(".rs").then_some(reach)
}

/// Where the texts are in a file that is neither Rust nor Markdown.
fn plain_texts(place: &str, english: &str) -> Vec<Range<usize>> {
    let comment = |(at, mark): (usize, &str)| {
        let start = at + mark.len();
        start..english[start..].find('\n').map_or(english.len(), |length| start + length)
    };
    match place {
        "Cargo.toml" => english.match_indices("\n# ").map(comment).collect(),
        _ if place.ends_with(SCRIPT) => language::texts_of_script(english),
        _ => Vec::new(),
    }
}

/// The texts to translate in a file that a copy has at `place`.
pub fn texts_to_translate(place: &str, english: &str) -> Vec<String> {
    match reach(place) {
        Some(reach) => texts::texts(english, reach).into_iter().map(|text| text.words).collect(),
        None => plain_texts(place, english).into_iter().map(|at| english[at].into()).collect(),
    }
}

/// Reads one catalogue. An empty line ends an entry, and a line that starts with `#` is a remark.
fn add_entries(catalogue: &mut Catalogue, text: &str) -> std::result::Result<(), Slip> {
    let (mut english, mut translation) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(text.lines().chain([""])) {
        let slip = |cause: &str| Err(Slip { line, cause: cause.into() });
        let words = text.get(2..).unwrap_or("");
        match text.split(' ').next().unwrap_or("") {
            "#" => {}
            "<" if translation.is_empty() => english.push(words),
            ">" if !english.is_empty() => translation.push(words),
            "" if text.is_empty() && english.is_empty() => {}
            "" if text.is_empty() && !translation.is_empty() => {
                if catalogue.insert(english.join("\n"), translation.join("\n")).is_some() {
                    return slip("the text above is translated twice");
                }
                (english, translation) = (Vec::new(), Vec::new());
            }
            _ => {
                return slip("an entry is lines `< English`, lines `> translation`, an empty line");
            }
        }
    }
    Ok(())
}
