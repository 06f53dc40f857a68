//! The texts that a book is made of, in order, and where the links between them lead.
//!
//! In the course's folder each chapter is a file, and a link names a file: `../rust.md#option`. In
//! the book there is one page, so the same link must become `#option`.

use std::collections::HashSet;

use crate::course::manifest::joined;
use crate::course::text::markdown::{Block, Element, blocks};
use crate::course::{Chapter, Course, Folder, language, text};
use backtracking::support::error;

/// Its first and last parts open and close the book. All paths are from the course's folder.
const MAIN_PAGE: &str = "../exercises.md";
/// The pages that follow the chapters, if one of those links to them.
const APPENDICES: [&str; 3] = ["observers.md", "rust.md", "own.md"];

/// A chapter, an appendix, or a part of the main page.
pub struct Section {
    pub folder: Folder,
    pub path: String,
    pub markdown: String,
    /// The line of its file on which it starts.
    pub line: usize,
    /// One for each heading, those in folds aside.
    anchors: Vec<Anchor>,
}

/// A heading that a link can lead to.
struct Anchor {
    line: usize,
    /// What a link in the course's files calls it.
    slug: String,
    /// What the book calls it. No two are the same.
    id: String,
}

impl Section {
    fn new(folder: &Folder, path: &str, line: usize, markdown: String) -> Self {
        let anchor = |heading: Block| {
            let (line, (_, title)) = (heading.line, heading.mark_and_text());
            Anchor { line, slug: slug(text::without_points(title)), id: slug(title) }
        };
        let blocks = blocks(&markdown, line).into_iter();
        let anchors = blocks.filter(|it| it.element == Element::Heading).map(anchor).collect();
        Self { folder: folder.clone(), path: path.into(), markdown, line, anchors }
    }

    /// The path of a file that it names.
    pub fn path_to(&self, file: &str) -> String {
        let path = joined(&self.path, &format!("../{file}"));
        // The main page is beside the course's folder, and not in it.
        path.strip_prefix("../course/").unwrap_or(&path).into()
    }

    /// The id of the heading on this line.
    pub fn id_at(&self, line: usize) -> Option<&str> {
        self.anchors.iter().find(|anchor| anchor.line == line).map(|anchor| &anchor.id[..])
    }
}

/// The sections of one book.
pub struct Sections<'a> {
    pub course: &'a Course,
    pub all: Vec<Section>,
}

impl<'a> Sections<'a> {
    pub fn of(course: &'a Course) -> error::Result<Self> {
        let ours = Folder::Embedded;
        let mut main_page = language::page(course.language(), MAIN_PAGE)?;
        if !course.hints {
            main_page = text::without_offers_of_help(&main_page);
        }
        let parts = text::parts(&main_page, "## ");
        let mut sections = vec![Section::new(&ours, MAIN_PAGE, 1, parts[0].into())];
        for chapter in course.chapters() {
            let (path, line) = &chapter.text_origin;
            let markdown = text::with_points(&chapter.text, &chapter.steps);
            sections.push(Section::new(&chapter.folder, path, *line, markdown));
        }
        for path in APPENDICES {
            if sections.iter().any(|section| section.markdown.contains(path)) {
                let page = language::page(course.language(), path)?;
                sections.push(Section::new(&ours, path, 1, page));
            }
        }
        let sources = parts[parts.len() - 1];
        let line = 1 + main_page.lines().count() - sources.lines().count();
        sections.push(Section::new(&ours, MAIN_PAGE, line, sources.into()));
        number_twins(&mut sections);
        Ok(Self { course, all: sections })
    }

    /// The address in the book of a link of the section `from`, or `None` if it leads to a chapter
    /// that this book leaves out.
    pub fn address(&self, from: &Section, target: &str) -> Result<Option<String>, String> {
        if ["https://", "http://", "mailto:"].iter().any(|scheme| target.starts_with(scheme)) {
            return Ok(Some(target.into()));
        }
        let (file, slug) = target.split_once('#').unwrap_or((target, ""));
        let path = if file.is_empty() { from.path.clone() } else { from.path_to(file) };
        let page = || self.all.iter().filter(|section| section.path == path);
        let mut anchors = page().flat_map(|section| &section.anchors);
        let is_left_out = |it: &Chapter| it.text_origin.0 == path && !self.course.sets(it);
        match anchors.find(|anchor| slug.is_empty() || anchor.slug == slug) {
            Some(anchor) => Ok(Some(format!("#{}", anchor.id))),
            None if self.course.known.iter().any(is_left_out) => Ok(None),
            None if page().count() == 0 => Err(format!(
                "the link to `{target}` leads neither to a page of the course nor to https://…"
            )),
            None => Err(format!("the link to `{target}` leads to no heading of that page")),
        }
    }
}

/// Numbers the headings that have the same title, as GitHub and VS Code do in a Markdown file.
fn number_twins(sections: &mut [Section]) {
    let mut taken = HashSet::new();
    for Anchor { id, .. } in sections.iter_mut().flat_map(|section| &mut section.anchors) {
        let (plain, mut twins) = (id.clone(), 0);
        while !taken.insert(id.clone()) {
            twins += 1;
            *id = format!("{plain}-{twins}");
        }
    }
}

/// What a link calls a heading: `struct-and-enum` for "Struct and `enum`".
fn slug(title: &str) -> String {
    let kept = title.chars().filter(|&sign| sign.is_alphanumeric() || " -_".contains(sign));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}
