//! The course as `exercises.md` tells it: chapters, steps, points and hints.

use super::contents;
use crate::input::quote;
use crate::support::error::{Error, Result};
use crate::support::spelling::nearest;

/// The TP, and the chapter that finishes what it starts.
const DEFAULT_CHAPTERS: usize = 3;

/// `exercises.md`, cut at its chapters.
pub struct Course {
    opening: String,
    /// In order.
    pub chapters: Vec<Chapter>,
    closing: String,
}

/// A section headed ``## Chapter 1: Sudoku (`sudoku`)``.
#[derive(Clone)]
pub struct Chapter {
    /// As `--chapters` spells it.
    pub name: String,
    text: String,
    /// In order.
    pub steps: Vec<Step>,
}

/// A section headed ``### 1.1 `suivant` (6 points)``.
#[derive(Clone)]
pub struct Step {
    /// `1.1`
    pub id: String,
    /// `suivant`
    pub function: String,
    /// What it is worth.
    pub points: u32,
    /// From a nudge to near the answer.
    pub hints: Vec<String>,
}

impl Course {
    /// The course that this binary was built with.
    pub fn embedded() -> Self {
        let text = contents::whole_text();
        let mut sections = text.split("\n## ");
        let opening = sections.next().unwrap_or("").into();
        let mut course = Self { opening, chapters: Vec::new(), closing: String::new() };
        for section in sections {
            match Chapter::read(section) {
                Some(chapter) => course.chapters.push(chapter),
                None => course.closing += &format!("\n## {section}"),
            }
        }
        course
    }

    /// The chapters that `--chapters` names, by name or number, in the course's order.
    pub(crate) fn select(&self, list: Option<&str>) -> Result<Vec<Chapter>> {
        let Some(list) = list else { return Ok(self.chapters[..DEFAULT_CHAPTERS].to_vec()) };
        let mut wanted = vec![list == "all"; self.chapters.len()];
        for word in list.split(',').map(str::trim).filter(|_| list != "all") {
            let mut numbered = (1..).zip(&self.chapters);
            let found = numbered
                .position(|(number, chapter)| chapter.name == word || word.parse() == Ok(number));
            let index = found.ok_or_else(|| {
                let names: Vec<&str> =
                    self.chapters.iter().map(|chapter| &chapter.name[..]).collect();
                Error::new(format_args!(
                    "no chapter is named {}; choose among {}, or all",
                    quote(word),
                    names.join(", ")
                ))
            })?;
            wanted[index] = true;
        }
        Ok(self
            .chapters
            .iter()
            .zip(wanted)
            .filter(|&(_, wanted)| wanted)
            .map(|(chapter, _)| chapter.clone())
            .collect())
    }

    /// The step of this id or function.
    pub(crate) fn step(&self, name: &str) -> Result<&Step> {
        let found = steps(&self.chapters).find(|step| step.id == name || step.function == name);
        found.ok_or_else(|| {
            let advice = match nearest(name, steps(&self.chapters).map(|step| &step.function[..])) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "give an id such as 1.1, or a function such as suivant".into(),
            };
            Error::new(format_args!("no step is named {}; {advice}", quote(name)))
        })
    }

    /// `exercises.md` with only these chapters.
    pub(super) fn text(&self, chapters: &[Chapter]) -> String {
        let sections = chapters.iter().map(|chapter| format!("\n## {}", chapter.text));
        format!("{}{}{}", self.opening, sections.collect::<String>(), self.closing)
    }
}

/// The steps of these chapters.
pub fn steps(chapters: &[Chapter]) -> impl Iterator<Item = &Step> {
    chapters.iter().flat_map(|chapter| &chapter.steps)
}

impl Chapter {
    fn read(section: &str) -> Option<Self> {
        let heading = section.strip_prefix("Chapter ")?.lines().next()?;
        let (_, name) = heading.strip_suffix("`)")?.rsplit_once("(`")?;
        let steps = section.split("\n### ").filter_map(Step::read).collect();
        Some(Self { name: name.into(), text: section.into(), steps })
    }
}

impl Step {
    fn read(section: &str) -> Option<Self> {
        let (id, rest) = section.lines().next()?.split_once(" `")?;
        let (function, rest) = rest.split_once("` (")?;
        let points = rest.split_once(" point")?.0.parse().ok()?;
        let hint = |fold: &str| {
            Some(fold.split_once("</summary>")?.1.split_once("</details>")?.0.trim().to_owned())
        };
        let hints = section.split("<summary>Hint ").skip(1).filter_map(hint).collect();
        Some(Self { id: id.into(), function: function.into(), points, hints })
    }
}
