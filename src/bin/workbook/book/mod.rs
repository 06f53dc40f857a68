//! The book: a course as one web page that needs no network, and as one Markdown file.
//!
//! `sections` gathers the texts, and finds where a link between two of them leads. `html` writes
//! them out, with the help of `inline`, `colour` and `replays`. The style and script are in `web`.

mod colour;
mod html;
mod inline;
mod replays;
mod sections;

use crate::course::Course;
use crate::text_files::Texts;
use backtracking::replay;
use backtracking::support::error::Result;
use backtracking::support::json;
use html::{Heading, Written};
use sections::Sections;

/// A course's text, in the two forms that a student's copy has.
pub struct Book {
    /// `exercises.html`, which holds all that it shows.
    pub html: String,
    /// `exercises.md`. Its links lead to its own headings, and to `figures`.
    pub markdown: String,
    /// The SVG files that the Markdown shows, by their places in a copy.
    pub figures: Texts,
}

impl Book {
    /// The book of the chapters that `course` sets. An error names a file, a line and a cause.
    pub fn of(course: &Course) -> Result<Self> {
        let Written { html, markdown, headings, figures } = html::write(&Sections::of(course)?)?;
        // The first line is the title, which stands before the contents.
        let (heading, text) = html.split_once('\n').unwrap_or_default();
        let html = format!(
            include_str!("web/book.html"),
            language = course.language().code(),
            title = headings[0].html,
            style = concat!(
                include_str!("../../../replay/web/colours.css"),
                include_str!("web/book.css")
            ),
            heading = heading,
            contents = contents(&headings),
            text = text,
            player = json::string(&replay::player()),
            script = include_str!("web/book.js"),
        );
        Ok(Self { html, markdown: markdown.join("\n"), figures })
    }
}

/// A list of the chapters, each with a list of its steps.
fn contents(headings: &[Heading]) -> String {
    let link =
        |Heading { id, html, .. }: &Heading| format!("<a id=\"to:{id}\" href=\"#{id}\">{html}</a>");
    let listed: Vec<&Heading> =
        headings.iter().filter(|heading| matches!(heading.level, 2 | 3)).collect();
    let chapter = |part: &[&Heading]| {
        let steps: Vec<String> =
            part[1..].iter().map(|step| format!("<li>{}</li>", link(step))).collect();
        format!("<li>{}<ol>{}</ol></li>\n", link(part[0]), steps.concat())
    };
    let chapters: String = listed.chunk_by(|_, next| next.level == 3).map(chapter).collect();
    format!("<ol>\n{chapters}</ol>")
}
