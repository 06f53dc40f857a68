//! The class's page: one file, which needs no network.
//!
//! It is the teacher's alone: it has every student's code, and the inputs of hidden steps.

mod class;
mod links;
mod students;

use super::likeness;
use super::marks::Marks;
use crate::course::Course;
use crate::html::escape;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str =
    concat!(include_str!("../../../../replay/web/colours.css"), include_str!("page.css"));

/// The page of a class that was marked on `course`.
pub fn page(marks: &Marks, course: &Course) -> String {
    let alike = likeness::find(marks, course);
    let sections = [
        class::spread(marks),
        class::mistakes(marks),
        class::alike(marks, &alike),
        students::all(marks, &alike),
    ];
    // The sections hold the students' text, so they go in last, where nothing reads them again.
    TEMPLATE.replacen("/* style */", STYLE, 1).replacen("<!-- sections -->", &sections.concat(), 1)
}

/// A message as HTML, with what it has between backquotes as code.
fn prose(message: &str) -> String {
    let (mut html, mut rest) = (String::new(), message);
    while let [before, code, after] = rest.splitn(3, '`').collect::<Vec<_>>()[..] {
        html += &format!("{}<code>{}</code>", escape(before), escape(code));
        rest = after;
    }
    html + &escape(rest)
}
