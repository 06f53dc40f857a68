//! Writing the sections of the book as HTML, and mending the links of their Markdown on the way.

use super::inline;
use super::sections::{Section, Sections};
use super::{colour, replays};
use crate::course::manifest::LineError;
use crate::course::text;
use crate::course::text::markdown::{self, Block, Element, item_number};
use crate::html::escape;
use crate::text_files::Texts;
use backtracking::support::error::Error;
use backtracking::support::language::tr;

const FOLD_FORM: &str = "a fold starts with a line `<details><summary>Hint 1</summary>`, and ends \
                         with a line `</details>`";

/// An entry of the contents.
pub struct Heading {
    pub level: usize,
    pub id: String,
    pub html: String,
}

/// The sections written so far.
#[derive(Default)]
pub struct Written {
    pub html: String,
    /// That of each section.
    pub markdown: Vec<String>,
    pub headings: Vec<Heading>,
    /// By their places in a copy.
    pub figures: Texts,
}

/// Writes all the `sections`.
pub fn write(sections @ Sections { course, all }: &Sections) -> Result<Written, Error> {
    let mut written = Written::default();
    for section @ Section { folder, path, markdown: whole, line, .. } in all {
        let markdown = if course.hints { whole.clone() } else { text::without_folds(whole) };
        let mut writer = Writer { sections, section, markdown, written: &mut written };
        let html = writer.blocks(whole, *line).map_err(|error| folder.error_at(path, error))?;
        writer.written.markdown.push(writer.markdown.trim_end().to_owned() + "\n");
        written.html += &html;
    }
    Ok(written)
}

struct Writer<'a> {
    sections: &'a Sections<'a>,
    section: &'a Section,
    /// That of the section, with the links met so far mended.
    markdown: String,
    written: &'a mut Written,
}

impl Writer<'_> {
    /// The HTML of `text`, which starts on this `line`.
    fn blocks(&mut self, text: &str, line: usize) -> Result<String, LineError> {
        let are_items = |a: &Block, b: &Block| [a.element, b.element] == [Element::Item; 2];
        markdown::blocks(text, line).chunk_by(are_items).map(|run| self.block(run)).collect()
    }

    /// The HTML of one block, or of all the items of a list.
    fn block(&mut self, run: &[Block]) -> Result<String, LineError> {
        let block = run[0];
        let html = match block.element {
            Element::Blank => return Ok(String::new()),
            Element::Unsupported(cause) => return Err(block.error(cause)),
            Element::Heading => self.heading(block)?,
            Element::Paragraph => self.paragraph(block)?,
            Element::Item => self.list(run)?,
            Element::Table => self.table(block)?,
            Element::Code => listing(block.code()?).map_err(|cause| block.error(cause))?,
            Element::Fold => {
                let (name, inside) = block.fold().ok_or_else(|| block.error(FOLD_FORM))?;
                if !self.sections.course.hints {
                    return Ok(String::new());
                }
                let name = self.element("summary", name, block.line)?;
                format!("<details>{name}\n{}</details>", self.blocks(inside, block.line)?)
            }
        };
        Ok(html + "\n")
    }

    /// Some prose, which starts on this `line`.
    fn prose(&mut self, prose: &str, line: usize) -> Result<String, LineError> {
        inline::render(prose, line, &mut |text, target| {
            let address = self.sections.address(self.section, target)?;
            let mended = address.as_ref().map_or(text.into(), |to| format!("[{text}]({to})"));
            self.markdown = self.markdown.replace(&format!("[{text}]({target})"), &mended);
            Ok(address)
        })
    }

    fn element(&mut self, tag: &str, prose: &str, line: usize) -> Result<String, LineError> {
        Ok(format!("<{tag}>{}</{tag}>", self.prose(prose, line)?))
    }

    /// A chapter's or a step's heading ends with a link back to its entry in the contents.
    fn heading(&mut self, block: Block) -> Result<String, LineError> {
        let (mark, title) = block.mark_and_text();
        let level = mark.len();
        if level > 4 || title.is_empty() {
            return Err(block.error("a heading is one to four `#`, then its title"));
        }
        let id = self.section.id_at(block.line);
        let id = id.ok_or_else(|| block.error("a fold cannot hold a heading"))?;
        // The contents have no room for the points, nor for a link inside a link.
        let html = inline::render(text::without_points(title), block.line, &mut |_, _| Ok(None))?;
        self.written.headings.push(Heading { level, id: id.into(), html });
        let mut html = self.prose(title, block.line)?;
        if matches!(level, 2 | 3) {
            let label = tr!("Contents");
            html += &format!("<a class=\"up\" href=\"#to:{id}\" aria-label=\"{label}\"></a>");
        }
        Ok(format!("<h{level} id=\"{id}\">{html}</h{level}>"))
    }

    fn paragraph(&mut self, block: Block) -> Result<String, LineError> {
        let text = block.text.trim_end();
        if text.starts_with("    ") || text.starts_with('\t') {
            return Err(block.error("indented code is not supported: put it between lines of ```"));
        }
        match text.strip_prefix("![").and_then(|rest| rest.strip_suffix(')')?.rsplit_once("](")) {
            Some((caption, file)) => self.figure(block, caption, file),
            None => self.element("p", text, block.line),
        }
    }

    fn list(&mut self, items: &[Block]) -> Result<String, LineError> {
        let item = |item: &Block| self.element("li", item.mark_and_text().1, item.line);
        let html: String = items.iter().map(item).collect::<Result<_, _>>()?;
        Ok(match item_number(items[0].mark_and_text().0) {
            Some(first) => format!("<ol start=\"{first}\">{html}</ol>"),
            None => format!("<ul>{html}</ul>"),
        })
    }

    fn table(&mut self, block: Block) -> Result<String, LineError> {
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
    fn figure(&mut self, block: Block, caption: &str, file: &str) -> Result<String, LineError> {
        let path = self.section.path_to(file);
        let mut files = self.sections.course.known.iter().flat_map(|chapter| &chapter.files);
        let Some(svg) = files.find(|known| known.origin == path && path.ends_with(".svg")) else {
            let cause = format!("`{file}` is not an SVG file in the folder `figures` of a chapter");
            return Err(block.error(cause));
        };
        if !svg.text.contains("<svg") || !svg.text.contains("http://www.w3.org/2000/svg") {
            let cause = format!("`{file}` has no `<svg xmlns=\"http://www.w3.org/2000/svg\" …>`");
            return Err(block.error(cause));
        }
        self.markdown = self.markdown.replace(&format!("]({file})"), &format!("]({})", svg.place));
        self.written.figures.insert(svg.place.clone(), svg.text.clone());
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
