//! Finding a chapter, a step and its hints in the course's Markdown.
//!
//! A chapter starts at a heading such as `## Chapter 1: Sudoku`, and a step at one such as
//! ``### 1.1 `suivant` ``. Its hints are *folds*: `<details>` elements.

pub mod markdown;

use super::manifest::Step;
use backtracking::support::language::tr;
use markdown::{Block, Element, blocks};

/// `page` cut before each heading that starts with `mark`, such as `"## "`.
pub fn parts<'a>(page: &'a str, mark: &str) -> Vec<&'a str> {
    let (mut cuts, mut at) = (vec![0], 0);
    for Block { element, text, .. } in blocks(page, 1) {
        cuts.extend((element == Element::Heading && text.starts_with(mark)).then_some(at));
        at += text.len();
    }
    cuts.push(page.len());
    cuts.windows(2).map(|cut| &page[cut[0]..cut[1]]).collect()
}

/// The number of the chapter that this `##` section is, if it is one. The word before the number
/// may be in any language.
pub fn chapter_number(section: &str) -> Option<u32> {
    let number = section.strip_prefix("## ")?.lines().next()?.split_whitespace().nth(1)?;
    number.trim_end_matches([':', '.']).parse().ok()
}

/// The section of chapter `number` in `page`, and the line on which it starts.
pub fn section(page: &str, number: u32) -> Option<(String, usize)> {
    let parts = parts(page, "## ");
    let index = parts.iter().position(|part| chapter_number(part) == Some(number))?;
    let lines_before: usize = parts[..index].iter().map(|part| part.lines().count()).sum();
    Some((parts[index].trim_end().to_owned() + "\n", lines_before + 1))
}

/// The id in the heading of this `###` section, if it starts with something like one.
pub fn step_id(section: &str) -> Option<&str> {
    let id = section.strip_prefix("### ")?.split_whitespace().next()?;
    let (chapter, rank) = id.split_once('.')?;
    (chapter.parse::<u32>().is_ok() && rank.parse::<u32>().is_ok()).then_some(id)
}

/// The section of each step. One with no heading shares that of its function's previous step.
pub fn of_steps<'a>(chapter: &'a str, steps: &[Step]) -> Vec<Option<&'a str>> {
    let sections = parts(chapter, "### ");
    let own = |step: &Step| sections.iter().copied().find(|part| step_id(part) == Some(&step.id));
    let section = |(index, step): (usize, &Step)| {
        steps[..=index].iter().rev().filter(|other| other.function == step.function).find_map(own)
    };
    steps.iter().enumerate().map(section).collect()
}

/// The texts of a section's hints: the folds whose name is a word and a number, as `Hint 1` is, but
/// for `Answer 1`.
pub fn hints(section: &str) -> Vec<String> {
    let hint = |(name, text): (&str, &str)| {
        let (word, number) = name.trim().split_once(' ')?;
        (word != "Answer" && number.parse::<u32>().is_ok()).then(|| text.trim().to_owned())
    };
    blocks(section, 1).iter().filter_map(Block::fold).filter_map(hint).collect()
}

/// `text` without its folds, or the blank lines after them.
pub fn without_folds(text: &str) -> String {
    let blocks = blocks(text, 1);
    let runs = blocks.chunk_by(|_, next| next.element == Element::Blank);
    runs.filter(|run| run[0].element != Element::Fold).flatten().map(|block| block.text).collect()
}

/// `page` without the lines that offer what a copy with no hints refuses.
pub fn without_offers_of_help(page: &str) -> String {
    let offers =
        |line: &str| line.contains("`workbook hint") || line.contains("`workbook solution");
    page.split_inclusive('\n').filter(|line| !offers(line)).collect()
}

/// A chapter's text, with what each step is worth in its heading.
pub fn with_points(chapter: &str, steps: &[Step]) -> String {
    let sections = of_steps(chapter, steps);
    let retitle = |section: &str| {
        let shown = steps.iter().zip(&sections).filter(|(step, _)| !step.hidden);
        let here: Vec<&Step> =
            shown.filter(|(_, own)| **own == Some(section)).map(|(step, _)| step).collect();
        let (heading, body) = section.split_once('\n').unwrap_or((section, ""));
        let heading = without_points(heading.trim_end());
        match here.iter().map(|step| step.points).sum() {
            _ if here.iter().any(|step| step.given) => {
                format!("{heading} ({})\n{body}", tr!("already written"))
            }
            0 => format!("{heading}\n{body}"),
            1 => format!("{heading} ({})\n{body}", tr!("1 point")),
            points => format!("{heading} ({})\n{body}", tr!("{points} points", points)),
        }
    };
    parts(chapter, "### ").into_iter().map(retitle).collect()
}

/// A heading less its closing `(6 points)`, if it has one.
pub fn without_points(heading: &str) -> &str {
    match heading.rsplit_once(" (") {
        Some((title, end)) if end.ends_with(" points)") || end.ends_with(" point)") => title,
        _ => heading,
    }
}
