//! The texts that a book is made of, in order, and where the links between them lead.
//!
//! In the course's folder each chapter is a file, and a link names a file: `../rust.md#option`. In
//! the book there is one page, so the same link must become `#option`.

use std::collections::{BTreeMap, HashSet};

use crate::course::language;
use crate::course::manifest::{Slip, joined};
use crate::course::text::markdown::{self as blocks, Block};
use crate::course::{Course, Folder, text};
use backtracking::support::error::{Error, Result};

/// The page that opens and closes the course. All paths are from the course's folder.
const FRONT_DOOR: &str = "../exercises.md";
/// The pages that follow the chapters, if one of those links to them.
const APPENDICES: [&str; 2] = ["observers.md", "rust.md"];

/// A chapter, an appendix, or a part of the front door.
pub struct Section {
    folder: Folder,
    path: String,
    pub markdown: String,
    pub blocks: Vec<Block>,
    /// The id of the heading on each line that has one. No two in a book are the same.
    pub ids: BTreeMap<usize, String>,
}

impl Section {
    fn new(folder: &Folder, path: &str, line: usize, markdown: String) -> Result<Self> {
        let blocks = blocks::parse(&markdown, line).map_err(|slip| folder.slip(path, slip))?;
        Ok(Self {
            folder: folder.clone(),
            path: path.into(),
            markdown,
            blocks,
            ids: BTreeMap::new(),
        })
    }

    /// An error in its file.
    pub fn error(&self, slip: Slip) -> Error {
        self.folder.slip(&self.path, slip)
    }

    /// The path of a file that it names.
    pub fn path_to(&self, file: &str) -> String {
        let path = joined(&self.path, &format!("../{file}"));
        // The front door is beside the course's folder, and not in it.
        path.strip_prefix("../course/").unwrap_or(&path).into()
    }

    /// The line and the title of each heading, those in folds aside.
    fn headings(&self) -> impl Iterator<Item = (usize, &str)> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Heading { title, .. } => Some((title.line, &title.text[..])),
            _ => None,
        })
    }
}

/// The sections of one book.
pub struct Sections {
    sections: Vec<Section>,
    /// The files of the chapters that the course knows and does not set.
    left_out: Vec<String>,
}

impl Sections {
    pub fn of(course: &Course) -> Result<Self> {
        let ours = Folder::Embedded;
        let mut front_door = language::page(course.language(), FRONT_DOOR)?;
        if !course.hints {
            front_door = text::without_offers_of_help(&front_door);
        }
        let parts = text::parts(&front_door, "## ");
        let mut sections = vec![Section::new(&ours, FRONT_DOOR, 1, parts[0].into())?];
        for chapter in course.chapters() {
            let (path, line) = &chapter.text_origin;
            let markdown = text::with_points(&chapter.text, &chapter.steps);
            sections.push(Section::new(&chapter.folder, path, *line, markdown)?);
        }
        for path in APPENDICES {
            if sections.iter().any(|section| section.markdown.contains(path)) {
                sections.push(Section::new(
                    &ours,
                    path,
                    1,
                    language::page(course.language(), path)?,
                )?);
            }
        }
        let sources = parts[parts.len() - 1];
        let line = 1 + front_door.lines().count() - sources.lines().count();
        sections.push(Section::new(&ours, FRONT_DOOR, line, sources.into())?);
        give_ids(&mut sections);
        let unset = course.known.iter().filter(|chapter| !course.sets(chapter));
        Ok(Self {
            sections,
            left_out: unset.map(|chapter| chapter.text_origin.0.clone()).collect(),
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter()
    }

    /// The address in the book of a link of the section `from`, or `None` if it leads to a chapter
    /// that this book leaves out.
    pub fn address(
        &self,
        from: &Section,
        target: &str,
    ) -> std::result::Result<Option<String>, String> {
        if ["https://", "http://", "mailto:"].iter().any(|scheme| target.starts_with(scheme)) {
            return Ok(Some(target.into()));
        }
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let path = if file.is_empty() { from.path.clone() } else { from.path_to(file) };
        let id_in = |section: &Section| {
            let is_meant = |title| anchor.is_empty() || slug(text::without_points(title)) == anchor;
            let (line, _) = section.headings().find(|&(_, title)| is_meant(title))?;
            Some(format!("#{}", section.ids[&line]))
        };
        let page: Vec<&Section> = self.iter().filter(|section| section.path == path).collect();
        match page.iter().copied().find_map(id_in) {
            Some(address) => Ok(Some(address)),
            None if self.left_out.contains(&path) => Ok(None),
            None if page.is_empty() => Err(format!(
                "the link to `{target}` leads neither to a page of the course nor to https://…"
            )),
            None => Err(format!("the link to `{target}` leads to no heading of that page")),
        }
    }
}

/// Numbers the headings that have the same title, as GitHub and VS Code do in a Markdown file.
fn give_ids(sections: &mut [Section]) {
    let mut taken = HashSet::new();
    let mut new_id = |title: &str| {
        let (mut id, mut twins) = (slug(title), 0);
        while !taken.insert(id.clone()) {
            twins += 1;
            id = format!("{}-{twins}", slug(title));
        }
        id
    };
    for section in sections {
        section.ids = section.headings().map(|(line, title)| (line, new_id(title))).collect();
    }
}

/// What a link calls a heading: `struct-and-enum` for "Struct and `enum`".
fn slug(title: &str) -> String {
    let kept = title.chars().filter(|&sign| sign.is_alphanumeric() || " -_".contains(sign));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}
