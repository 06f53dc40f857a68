//! Finding the functions that are the same in several submissions, or the same as ours.
//!
//! Two functions are the same if they have the same *outline*: their words and signs, without
//! comments, spacing or quoted texts, and with each name replaced by the order in which it first
//! comes. So `let n = n + k;` and `let total=total+step;` both become `let #0 = #0 + #1 ;`. A
//! function is taken with its helpers, since a whole search is often in one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::marks::Marks;
use crate::course::Course;
use crate::runner::mask::{code_of, tokens};
use crate::source::helpers::with_helpers;

/// A function counts once the student has written this many words and signs of it, which is some
/// ten lines. Below that, two people easily write the same.
const SHORTEST: usize = 70;

/// The words of Rust that start in lower case, and that nobody can rename.
const KEYWORDS: &str = "as break const continue else enum false fn for if impl in let loop match \
                        move mut ref return self static struct true use where while _";

/// Submissions that have the same functions.
pub struct Likeness<'a> {
    /// The indices of their sheets.
    pub sheets: Vec<usize>,
    /// Whether the functions are also our solutions.
    pub with_ours: bool,
    /// In the order of the steps.
    pub functions: Vec<&'a str>,
}

/// Those of a class: the most functions first, then the fewest submissions.
pub fn find<'a>(marks: &'a Marks, course: &Course) -> Vec<Likeness<'a>> {
    let mut shared: BTreeMap<(Vec<usize>, bool), Vec<&str>> = BTreeMap::new();
    for (index, step) in marks.steps.iter().enumerate() {
        let is_new = marks.steps[..index].iter().all(|earlier| earlier.function != step.function);
        let Some(exercise) = course.exercise(&step.function).filter(|_| is_new) else { continue };
        let helpers = &exercise.helpers.text;
        let ours = with_helpers(&exercise.solution(), helpers);
        let (ours, given) = (outline(&ours), outline(&exercise.given).len());
        let mut authors: BTreeMap<Vec<String>, Vec<usize>> = BTreeMap::new();
        for (index, sheet) in marks.sheets.iter().enumerate() {
            let theirs = sheet.mark(step).and_then(|mark| mark.code.as_deref()).map(outline);
            if let Some(theirs) = theirs.filter(|theirs| theirs.len() >= given + SHORTEST) {
                authors.entry(theirs).or_default().push(index);
            }
        }
        for (theirs, sheets) in authors {
            if sheets.len() > 1 || theirs == ours {
                shared.entry((sheets, theirs == ours)).or_default().push(&step.function);
            }
        }
    }
    let likeness = |((sheets, with_ours), functions)| Likeness { sheets, with_ours, functions };
    let mut found: Vec<Likeness> = shared.into_iter().map(likeness).collect();
    found.sort_by_key(|likeness| (Reverse(likeness.functions.len()), likeness.sheets.len()));
    found
}

fn outline(function: &str) -> Vec<String> {
    let code = code_of(function);
    let (mut outline, mut names) = (Vec::<String>::new(), BTreeMap::new());
    for token in tokens(&code).skip_while(|&token| token != "fn") {
        let last = |back: usize| outline.len().checked_sub(back).map_or("", |at| &outline[at][..]);
        let is_member = (last(1) == "." && last(2) != ".") || (last(1), last(2)) == (":", ":");
        // A formatter adds a comma before a closing bracket, or takes it away.
        if last(1) == "," && [")", "]", "}"].contains(&token) {
            outline.pop();
        }
        let is_name = token.starts_with(|first: char| first.is_lowercase() || first == '_')
            && !is_member
            && !KEYWORDS.split(' ').any(|keyword| keyword == token);
        let next = names.len();
        outline.push(match is_name {
            true => format!("#{}", names.entry(token).or_insert(next)),
            false => token.into(),
        });
    }
    outline
}
