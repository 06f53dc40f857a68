//! Cutting Markdown into blocks: headings, paragraphs, items, tables, code and folds.
//!
//! Cutting never fails and loses no byte, so the steps and hints of any text can be found. What
//! the book could not show as a Markdown viewer does is cut out as an unsupported block.

use crate::course::manifest::LineError;

const FOLD_END: &str = "</details>";

/// What a block is. Its first line tells.
#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    Blank,
    Heading,
    Paragraph,
    /// One item of a list.
    Item,
    Table,
    Code,
    /// A `<details>` element: a hint, or the answer to a question.
    Fold,
    /// It holds what to tell the author.
    Unsupported(&'static str),
}

/// Some whole lines of a text.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub element: Element,
    pub text: &'a str,
    /// The number of its first line in its file.
    pub line: usize,
}

/// The blocks of `text`, whose first line has the number `first_line`.
pub fn blocks(mut text: &str, first_line: usize) -> Vec<Block<'_>> {
    let lines: Vec<_> = text.split_inclusive('\n').map(|line| (element_of(line), line)).collect();
    let (mut blocks, mut done) = (Vec::new(), 0);
    while let Some(&(element, _)) = lines.get(done) {
        let own = &lines[done..][..line_count(&lines[done..])];
        let (start, rest) = text.split_at(own.iter().map(|(_, line)| line.len()).sum());
        blocks.push(Block { element, text: start, line: first_line + done });
        (text, done) = (rest, done + own.len());
    }
    blocks
}

/// How many of these lines make the first block.
fn line_count(lines: &[(Element, &str)]) -> usize {
    let (first, later) = (lines[0].0, || lines[1..].iter().map(|&(element, _)| element));
    let until = |end| 1 + later().take_while(|&element| element != end).count();
    let run = |same| 1 + later().take_while(|&element| element == same).count();
    match first {
        Element::Paragraph | Element::Item => run(Element::Paragraph),
        Element::Table => run(Element::Table),
        Element::Code => lines.len().min(until(Element::Code) + 1),
        Element::Fold => {
            let closes = |(_, line): &(_, &str)| line.trim_end().ends_with(FOLD_END);
            1 + lines[..until(Element::Fold)].iter().position(closes).unwrap_or(0)
        }
        _ => 1,
    }
}

fn element_of(line: &str) -> Element {
    use Element::Unsupported;
    let text = line.trim();
    let word = text.split(char::is_whitespace).next().unwrap_or("");
    let element = match word {
        "" => return Element::Blank,
        _ if word.starts_with("<details") => return Element::Fold,
        _ if text.chars().all(|sign| "-=_* ".contains(sign)) => {
            return Unsupported("rules and underlines are not supported");
        }
        _ if word.chars().all(|sign| sign == '#') => Element::Heading,
        _ if word.starts_with("```") => Element::Code,
        _ if word == "-" || item_number(word).is_some() => Element::Item,
        _ if word.starts_with('|') => Element::Table,
        "*" | "+" => return Unsupported("start each item of a list with `-`"),
        _ if word.starts_with('>') => return Unsupported("quotations with `>` are not supported"),
        _ if word.starts_with("~~~") => return Unsupported("put code between lines of ```"),
        _ => return Element::Paragraph,
    };
    let indented = Unsupported("start this line at the margin: a list can hold nothing but text");
    if line.starts_with(word) { element } else { indented }
}

/// The 3 of `3.`, which opens an item of a numbered list.
pub fn item_number(mark: &str) -> Option<u32> {
    mark.strip_suffix('.')?.parse().ok().filter(|_| !mark.starts_with('+'))
}

impl<'a> Block<'a> {
    /// An error on its first line.
    pub fn error(&self, cause: impl Into<String>) -> LineError {
        LineError { line: self.line, cause: cause.into() }
    }

    /// The mark that opens a heading or an item, such as `##` or `3.`, and the text after it.
    pub fn mark_and_text(&self) -> (&'a str, &'a str) {
        let (mark, text) = self.text.split_once(char::is_whitespace).unwrap_or((self.text, ""));
        (mark, text.trim())
    }

    /// The name and the inside of a fold, if it is one and is well formed.
    pub fn fold(&self) -> Option<(&'a str, &'a str)> {
        let inside = self.text.trim().strip_prefix("<details>")?.strip_suffix(FOLD_END)?;
        inside.trim_start().strip_prefix("<summary>")?.split_once("</summary>")
    }

    /// The language and the lines of a block of code.
    pub fn code(&self) -> Result<(&'a str, &'a str), LineError> {
        let (fence, rest) = self.text.trim_end().split_once('\n').unwrap_or_default();
        match rest.rsplit_once('\n').unwrap_or(("", rest)) {
            (code, "```") => Ok((fence[3..].trim(), code)),
            (_, last) if last.starts_with("```") => {
                Err(self.error("this code is not closed before the next code starts"))
            }
            _ => Err(self.error("this code is never closed by a line of ```")),
        }
    }

    /// The cells of each line of a table. The second line is the dashes under the columns' names.
    pub fn rows(&self) -> Result<Vec<Vec<String>>, LineError> {
        let rows: Vec<Vec<String>> = self.text.lines().map(cells).collect();
        let is_dashes = |cell: &String| cell.trim_matches(':').chars().all(|sign| sign == '-');
        if !rows.get(1).is_some_and(|row| row.iter().all(is_dashes)) {
            return Err(self.error("the second line of a table must be like `|---|---|`"));
        }
        let width = rows[0].len();
        let Some(odd) = rows.iter().position(|row| row.len() != width) else { return Ok(rows) };
        let count = rows[odd].len();
        let cause = format!(
            "this row has {count} cells, and the first has {width}; inside a cell, write | as \\|"
        );
        Err(LineError { line: self.line + odd, cause })
    }
}

fn cells(line: &str) -> Vec<String> {
    // No line holds a line break, so one can stand for the bars that belong to a cell.
    let row = line.trim_end()[1..].replace("\\|", "\n");
    let row = row.strip_suffix('|').unwrap_or(&row);
    row.split('|').map(|cell| cell.replace('\n', "|").trim().into()).collect()
}
