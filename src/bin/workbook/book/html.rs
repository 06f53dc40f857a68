//! Writing one section of the book as HTML, and mending the links of its Markdown on the way.

use super::inline::{self, Link};
use super::sections::{Section, Sections};
use super::{colour, replays};
use crate::course::manifest::Slip;
use crate::course::text::markdown::{self, Block, Element, item_number};
use crate::course::{Course, text};
use crate::html::escape;
use backtracking::support::error;
use backtracking::support::language::tr;

const FOLD_FORM: &str = "a fold starts with a line `<details><summary>Hint 1</summary>`, and ends \
                         with a line `</details>`";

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
        let html = writer.blocks(whole, section.line).map_err(|slip| section.error(slip))?;
        Ok(Written { html, ..writer.written })
    }

    /// The HTML of `text`, which starts on this `line`.
    fn blocks(&mut self, text: &str, line: usize) -> Result<String, Slip> {
        let are_items = |a: &Block, b: &Block| [a.element, b.element] == [Element::Item; 2];
        markdown::blocks(text, line).chunk_by(are_items).map(|run| self.block(run)).collect()
    }

    /// The HTML of one block, or of all the items of a list.
    fn block(&mut self, run: &[Block]) -> Result<String, Slip> {
        let block = run[0];
        let html = match block.element {
            Element::Blank => return Ok(String::new()),
            Element::Unsupported(cause) => return Err(block.slip(cause)),
            Element::Heading => self.heading(block)?,
            Element::Paragraph => self.paragraph(block)?,
            Element::Item => self.list(run)?,
            Element::Table => self.table(block)?,
            Element::Code => listing(block.code()?).map_err(|cause| block.slip(cause))?,
            Element::Fold => {
                let (name, inside) = block.fold().ok_or_else(|| block.slip(FOLD_FORM))?;
                if !self.course.hints {
                    return Ok(String::new());
                }
                let name = self.element("summary", name, block.line)?;
                format!("<details>{name}\n{}</details>", self.blocks(inside, block.line)?)
            }
        };
        Ok(html + "\n")
    }

    /// Some prose, which starts on this `line`.
    fn prose(&mut self, prose: &str, line: usize) -> Result<String, Slip> {
        inline::render(prose, line, &mut |Link { text, target }| {
            let address = self.sections.address(self.section, target)?;
            let mended = address.as_ref().map_or(text.into(), |to| format!("[{text}]({to})"));
            let markdown = &mut self.written.markdown;
            *markdown = markdown.replace(&format!("[{text}]({target})"), &mended);
            Ok(address)
        })
    }

    fn element(&mut self, tag: &str, prose: &str, line: usize) -> Result<String, Slip> {
        Ok(format!("<{tag}>{}</{tag}>", self.prose(prose, line)?))
    }

    /// A chapter's or a step's heading ends with a link back to its entry in the contents.
    fn heading(&mut self, block: Block) -> Result<String, Slip> {
        let (mark, title) = block.mark_and_text();
        let level = mark.len();
        if level > 4 || title.is_empty() {
            return Err(block.slip("a heading is one to four `#`, then its title"));
        }
        let id = self.section.id_at(block.line);
        let id = id.ok_or_else(|| block.slip("a fold cannot hold a heading"))?;
        // The contents have no room for the points, nor for a link inside a link.
        let html = inline::render(text::without_points(title), block.line, &mut |_| Ok(None))?;
        self.written.headings.push(Heading { level, id: id.into(), html });
        let mut html = self.prose(title, block.line)?;
        if matches!(level, 2 | 3) {
            let label = tr!("Contents");
            html += &format!("<a class=\"up\" href=\"#to:{id}\" aria-label=\"{label}\"></a>");
        }
        Ok(format!("<h{level} id=\"{id}\">{html}</h{level}>"))
    }

    fn paragraph(&mut self, block: Block) -> Result<String, Slip> {
        let text = block.text.trim_end();
        if text.starts_with("    ") || text.starts_with('\t') {
            return Err(block.slip("indented code is not supported: put it between lines of ```"));
        }
        match text.strip_prefix("![").and_then(|rest| rest.strip_suffix(')')?.rsplit_once("](")) {
            Some((caption, file)) => self.figure(block, caption, file),
            None => self.element("p", text, block.line),
        }
    }

    fn list(&mut self, items: &[Block]) -> Result<String, Slip> {
        let item = |item: &Block| self.element("li", item.mark_and_text().1, item.line);
        let html: String = items.iter().map(item).collect::<Result<_, _>>()?;
        Ok(match item_number(items[0].mark_and_text().0) {
            Some(first) => format!("<ol start=\"{first}\">{html}</ol>"),
            None => format!("<ul>{html}</ul>"),
        })
    }

    fn table(&mut self, block: Block) -> Result<String, Slip> {
        let mut html = String::from("<table>");
        for (rank, cells) in block.rows()?.iter().enumerate().filter(|&(rank, _)| rank != 1) {
            let tag = if rank == 0 { "th" } else { "td" };
            let cells = cells.iter().map(|cell| self.element(tag, cell, block.line + rank));
            let row = format!("<tr>{}</tr>", cells.collect::<Result<String, _>>()?);
            html += &if rank == 0 { format!("<thead>{row}</thead>\n") } else { row + "\n" };
        }
        Ok(html + "</table>")
    }

    /// Only a chapter's own figures can be shown, so a text cannot pull in any other file. An SVG
    /// file may hold scripts and links, so it goes in as an image, where they do nothing.
    fn figure(&mut self, block: Block, caption: &str, file: &str) -> Result<String, Slip> {
        let path = self.section.path_to(file);
        let mut files = self.course.known.iter().flat_map(|chapter| &chapter.files);
        let Some(svg) = files.find(|known| known.origin == path && path.ends_with(".svg")) else {
            let cause = format!("`{file}` is not an SVG file in the folder `figures` of a chapter");
            return Err(block.slip(cause));
        };
        if !svg.text.contains("<svg") || !svg.text.contains("http://www.w3.org/2000/svg") {
            let cause = format!("`{file}` has no `<svg xmlns=\"http://www.w3.org/2000/svg\" …>`");
            return Err(block.slip(cause));
        }
        let markdown = &mut self.written.markdown;
        *markdown = markdown.replace(&format!("]({file})"), &format!("]({})", svg.place));
        self.written.figures.push((svg.place.clone(), svg.text.clone()));
        Ok(format!(
            "<figure><img src=\"data:image/svg+xml,{}\" alt=\"{}\" tabindex=\"0\">{}</figure>",
            svg.text.bytes().map(percent_encoded).collect::<String>(),
            escape(caption),
            self.element("figcaption", caption, block.line)?,
        ))
    }
}

fn percent_encoded(byte: u8) -> String {
    match byte {
        b'%' | b'#' | b'"' | b'&' | b'<' | b'>' | ..b' ' | 127.. => format!("%{byte:02X}"),
        _ => char::from(byte).into(),
    }
}

/// A block of code. If it is a replay's command, a frame follows, which the page's script fills.
fn listing((language, code): (&str, &str)) -> Result<String, String> {
    if language == "replay" {
        let recording = replays::record(code).map_err(|cause| cause.to_string())?;
        let (title, command) = (escape(code), inline::whole_words(code));
        return Ok(format!(
            "<figure class=\"replay\"><pre><code>{command}</code></pre>\
             <iframe hidden sandbox=\"allow-scripts\" title=\"{title}\"></iframe>\
             <script type=\"application/json\">{recording}</script></figure>"
        ));
    }
    let html = colour::render(language, code)?;
    let class = if language.is_empty() { "text" } else { language };
    Ok(format!("<pre class=\"{class}\"><code>{html}</code></pre>"))
}
