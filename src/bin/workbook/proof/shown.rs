//! What students can read of a solved file. Only its author knows whether that is too much.

use crate::course::{Chapter, Course};
use crate::layout::Layout;
use crate::source::{code_of, words};

/// The functions that a copy of `course` has already written, in the files of this chapter's
/// exercises: the given code, the exercises that `course.txt` gives, and their helpers.
pub fn functions_shown(course: &Course, chapter: &Chapter) -> Vec<String> {
    let copy = Layout::of_copy(course).texts();
    let mut names = Vec::new();
    for code in chapter.lessons().filter_map(|file| copy.get(&file.place)).map(|text| code_of(text))
    {
        let all: Vec<&str> = words(&code).map(|(_, word)| word).collect();
        names.extend(all.windows(2).filter(|pair| pair[0] == "fn").map(|pair| pair[1].to_owned()));
    }
    names.retain(|name| course.exercise(name).is_none() || course.gives(name));
    names
}

/// Each exercise of `chapter` whose blank keeps some lines of its body, with those lines: all that
/// is above its marker.
pub fn lines_shown(chapter: &Chapter) -> Vec<(&str, &str)> {
    let bodies = chapter.exercises().map(|it| (it.name(), &it.given[it.signature().body_at..]));
    bodies.filter(|(_, lines)| !lines.trim().is_empty()).collect()
}
