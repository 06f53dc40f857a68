//! `course.txt`: what a teacher sets.
//!
//! ```text
//! chapters sudoku queens mine    # ours by name or number; one's own by the name of its folder
//! give 1.1 1.2                   # already written in the copy, and not marked
//! points 1.3 20
//! question report 10             # marked by hand
//! hints off
//! language fr
//! ```

use super::code::Code;
use super::manifest::{LineError, keyword_lines, points};
use backtracking::cli::Language;
use backtracking::support::spelling::nearest;

/// The name of the file.
pub const SETTINGS: &str = "course.txt";
const KEYWORDS: [&str; 7] = ["chapters", "give", "points", "question", "hints", "language", "code"];
/// How the settings start at the end of a lesson.
const IN_A_COMMENT: &str = "// course.txt: ";

/// What one line sets.
#[derive(Clone, Debug)]
pub enum Setting {
    /// These chapters are in the course.
    Chapters(Vec<String>),
    /// In a copy: of its chapters, these were added by the student.
    Added(Vec<String>),
    /// These steps are already written.
    Give(Vec<String>),
    /// This step is worth this much.
    Points(String, u32),
    /// The teacher marks this by hand, and it is worth this much.
    Question(String, u32),
    /// Whether students get the hints, the answers to questions, and our solutions.
    Hints(bool),
    /// What students write in.
    Code(Code),
    /// What students read is in this language.
    Language(Language),
}

/// The settings in `text`, each with its line.
pub fn parse(text: &str) -> Result<Vec<(usize, Setting)>, LineError> {
    let read = |(line, keyword, values): (usize, &str, Vec<&str>)| {
        Setting::read(keyword, &values)
            .map(|read| (line, read))
            .map_err(|cause| LineError { line, cause })
    };
    keyword_lines(text).map(read).collect()
}

/// The lines of `settings` as one comment, for the end of a lesson.
pub fn as_comment(settings: &str) -> String {
    format!("\n{IN_A_COMMENT}{}\n", settings.trim_end().replace('\n', "; "))
}

/// The settings in each such comment of `source`.
pub fn in_comments(source: &str) -> impl Iterator<Item = String> {
    let comments = source.lines().filter_map(|line| line.trim_start().strip_prefix(IN_A_COMMENT));
    comments.map(|comment| comment.replace("; ", "\n"))
}

/// The language that `text` sets, or else English.
pub fn language_set_in(text: &str) -> Language {
    let language = |(_, setting)| if let Setting::Language(it) = setting { Some(it) } else { None };
    parse(text).into_iter().flatten().rev().find_map(language).unwrap_or(Language::ENGLISH)
}

impl Setting {
    fn read(keyword: &str, values: &[&str]) -> Result<Self, String> {
        let all = || values.iter().map(|&value| value.into()).collect();
        match (keyword, values) {
            ("chapters", [_, ..]) => Ok(Self::Chapters(all())),
            ("chapters", _) => Err("name some, as in `chapters sudoku queens`".into()),
            ("added", _) => Ok(Self::Added(all())),
            ("give", [_, ..]) => Ok(Self::Give(all())),
            ("give", _) => Err("name some steps, as in `give 1.1 1.2`".into()),
            ("points", &[step, worth]) => Ok(Self::Points(step.into(), points(worth)?)),
            ("points", _) => Err("give one step and a whole number, as in `points 1.3 20`".into()),
            ("question", &[name, worth]) => Ok(Self::Question(name.into(), points(worth)?)),
            ("question", _) => {
                Err("give one word and a whole number, as in `question report 10`".into())
            }
            ("hints", ["on"]) => Ok(Self::Hints(true)),
            ("hints", ["off"]) => Ok(Self::Hints(false)),
            ("hints", _) => Err("write `hints on` or `hints off`".into()),
            ("code", _) => match Code::ALL.into_iter().find(|(name, _)| values == [*name]) {
                Some((_, code)) => Ok(Self::Code(code)),
                None => Err("write `code rust` or `code c`".into()),
            },
            ("language", [code]) => {
                Language::named(code).map(Self::Language).map_err(|error| error.to_string())
            }
            ("language", _) => Err("give one code, as in `language fr`".into()),
            _ => Err(match nearest(keyword, KEYWORDS) {
                Some(near) => format!("unknown keyword `{keyword}`; did you mean `{near}`?"),
                None => {
                    format!("unknown keyword `{keyword}`; choose among {}", KEYWORDS.join(", "))
                }
            }),
        }
    }

    /// As a line of the file.
    pub fn to_line(&self) -> String {
        match self {
            Self::Chapters(names) => format!("chapters {}\n", names.join(" ")),
            Self::Added(names) => format!("added {}\n", names.join(" ")),
            Self::Question(name, points) => format!("question {name} {points}\n"),
            Self::Code(code) => format!("code {}\n", code.name().to_lowercase()),
            Self::Give(steps) => format!("give {}\n", steps.join(" ")),
            Self::Points(step, points) => format!("points {step} {points}\n"),
            Self::Hints(on) => format!("hints {}\n", if *on { "on" } else { "off" }),
            Self::Language(language) => format!("language {}\n", language.code()),
        }
    }
}
