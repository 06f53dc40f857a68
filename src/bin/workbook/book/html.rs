//! Writing one section of the book as HTML, and mending the links of its Markdown on the way.

use super::inline::{self, Link};
use super::sections::{Section, Sections};
use super::{colour, replays, svg};
use crate::course::manifest::Slip;
use crate::course::text::markdown::{Block, Prose};
use crate::course::{Course, text};
use crate::html::escape;
use backtracking::support::error;

/// An entry of the contents.
pub struct Heading {
    pub level: usize,
    pub id: String,
    pub html: String,
}

/// What a section adds to the book.
#[derive(Default)]
pub struct Written {
    pub html: String,
    pub markdown: String,
    pub headings: Vec<Heading>,
    /// For each figure, its place in a copy and its text.
    pub figures: Vec<(String, String)>,
}

pub struct Writer<'a> {
    course: &'a Course,
    sections: &'a Sections,
    section: &'a Section,
    written: Written,
}

impl<'a> Writer<'a> {
    pub fn write(
        course: &'a Course,
        sections: &'a Sections,
        section: &'a Section,
    ) -> error::Result<Written> {
        let whole = &section.markdown;
        let markdown = if course.hints { whole.clone() } else { text::without_folds(whole) };
        let written = Written { markdown, ..Written::default() };
        let mut writer = Self { course, sections, section, written };
        let html = writer.blocks(&section.blocks).map_err(|slip| section.error(slip))?;
        Ok(Written { html, ..writer.written })
    }

    fn blocks(&mut self, blocks: &[Block]) -> Result<String, Slip> {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(&mut self, block: &Block) -> Result<String, Slip> {
        let html = match block {
            Block::Heading { level, title } => self.heading(*level, title)?,
            Block::Paragraph(prose) => format!("<p>{}</p>", self.prose(prose)?),
            Block::List { first: None, items } => format!("<ul>{}</ul>", self.each("li", items)?),
            Block::List { first: Some(first), items } => {
                format!("<ol start=\"{first}\">{}</ol>", self.each("li", items)?)
            }
            Block::Table(rows) => self.table(rows)?,
            Block::Code { language, code } => {
                listing(language, &code.text).map_err(|cause| Slip { line: code.line, cause })?
            }
            Block::Figure { caption, file } => self.figure(caption, file)?,
            Block::Fold { .. } if !self.course.hints => return Ok(String::new()),
            Block::Fold { name, blocks } => {
                let (name, inside) = (self.prose(name)?, self.blocks(blocks)?);
                format!("<details><summary>{name}</summary>\n{inside}</details>")
            }
        };
        Ok(html + "\n")
    }

    fn prose(&mut self, prose: &Prose) -> Result<String, Slip> {
        inline::render(prose, &mut |Link { text, target }| {
            let address = self.sections.address(self.section, target)?;
            let mended = address.as_ref().map_or(text.into(), |to| format!("[{text}]({to})"));
            let markdown = &mut self.written.markdown;
            *markdown = markdown.replace(&format!("[{text}]({target})"), &mended);
            Ok(address)
        })
    }

    /// Each of `items` in an element named `tag`.
    fn each(&mut self, tag: &str, items: &[Prose]) -> Result<String, Slip> {
        items.iter().map(|item| Ok(format!("<{tag}>{}</{tag}>", self.prose(item)?))).collect()
    }

    fn heading(&mut self, level: usize, title: &Prose) -> Result<String, Slip> {
        let Some(id) = self.section.ids.get(&title.line) else {
            return Err(Slip { line: title.line, cause: "a fold cannot hold a heading".into() });
        };
        // The contents have no room for the points, nor for a link inside a link.
        let short = Prose { text: text::without_points(&title.text).into(), line: title.line };
        let html = inline::render(&short, &mut |_| Ok(None))?;
        self.written.headings.push(Heading { level, id: id.clone(), html });
        Ok(format!("<h{level} id=\"{id}\">{}</h{level}>", self.prose(title)?))
    }

    fn table(&mut self, rows: &[Vec<Prose>]) -> Result<String, Slip> {
        let head = self.each("th", &rows[0])?;
        let row = |row: &Vec<Prose>| Ok(format!("<tr>{}</tr>\n", self.each("td", row)?));
        let body = rows[1..].iter().map(row).collect::<Result<String, Slip>>()?;
        Ok(format!(
            "<div class=\"table\"><table><thead><tr>{head}</tr></thead>\n{body}</table></div>"
        ))
    }

    /// Only a chapter's own figures can be shown, so a text cannot pull in any other file.
    fn figure(&mut self, caption: &Prose, file: &str) -> Result<String, Slip> {
        let slip = |cause| Slip { line: caption.line, cause };
        let path = self.section.path_to(file);
        let mut files = self.course.known.iter().flat_map(|chapter| &chapter.files);
        let figure = files
            .find(|known| known.origin == path && path.ends_with(".svg"))
            .ok_or_else(|| {
                slip(format!("`{file}` is not an SVG file in the folder `figures` of a chapter"))
            })?;
        let picture = svg::render(&figure.text, &caption.text)
            .map_err(|cause| slip(format!("`{file}` is no figure: {cause}")))?;
        let markdown = &mut self.written.markdown;
        *markdown = markdown.replace(&format!("]({file})"), &format!("]({})", figure.place));
        self.written.figures.push((figure.place.clone(), figure.text.clone()));
        Ok(format!("<figure>{picture}<figcaption>{}</figcaption></figure>", self.prose(caption)?))
    }
}

/// A block of code. If it is a replay's command, a frame follows, which the page's script fills.
fn listing(language: &str, code: &str) -> Result<String, String> {
    if language == "replay" {
        let (recording, command) = (replays::record(code)?, escape(code));
        return Ok(format!(
            "<figure class=\"replay\"><pre><code>{command}</code></pre>\
             <iframe hidden sandbox=\"allow-scripts\" title=\"{command}\"></iframe>\
             <script type=\"application/json\">{recording}</script></figure>"
        ));
    }
    let html = colour::render(language, code)?;
    let class = if language.is_empty() { "text" } else { language };
    Ok(format!("<pre class=\"{class}\"><code>{html}</code></pre>"))
}
