//! The places in the page that links lead to. No student's name is part of an address.

use crate::grade::marks::Marks;
use crate::grade::names::plain;
use crate::html::escape;

/// The `id` of a student's step. A link to it opens that student's fold.
pub fn step_id(sheet: usize, step: &str) -> String {
    format!("student-{sheet}-step-{}", escape(step))
}

/// The `id` of a set of submissions that are alike.
pub fn likeness_id(index: usize) -> String {
    format!("alike-{index}")
}

/// These sheets, in the alphabetical order of their students' names.
pub fn by_name(marks: &Marks, sheets: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut sheets: Vec<usize> = sheets.into_iter().collect();
    sheets.sort_by_cached_key(|&sheet| plain(&marks.sheets[sheet].student));
    sheets
}

/// These students' names, each a link to their `step`. A long list starts folded.
pub fn students(marks: &Marks, sheets: &[usize], step: &str) -> String {
    const SHOWN: usize = 6;
    let link = |&sheet: &usize| {
        let name = escape(&marks.sheets[sheet].student);
        format!("<a href=\"#{}\"><bdi>{name}</bdi></a>", step_id(sheet, step))
    };
    let links = by_name(marks, sheets.to_vec()).iter().map(link).collect::<Vec<_>>().join(", ");
    match sheets.len() {
        ..=SHOWN => links,
        count => format!("<details><summary>{count} students</summary>{links}</details>"),
    }
}
