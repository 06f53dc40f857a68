//! Cutting Markdown into blocks: headings, paragraphs, lists, tables, code, figures and folds.
//!
//! It reads only what the course uses. Anything else is refused, since the book would otherwise
//! show something different from what a Markdown viewer shows.

use crate::course::manifest::Slip;

const FOLD_START: &str = "<details><summary>";
const FOLD_END: &str = "</details>";
const FOLD_FORM: &str = "a fold starts with a line `<details><summary>Hint 1</summary>`, and ends \
                         with a line `</details>`";

/// Some text, which may hold links, code and emphasis, and the line on which it starts.
#[derive(Debug)]
pub struct Prose {
    pub text: String,
    pub line: usize,
}

#[derive(Debug)]
pub enum Block {
    Heading {
        level: usize,
        title: Prose,
    },
    Paragraph(Prose),
    /// `first` is the number of the first item, if they are numbered.
    List {
        first: Option<u32>,
        items: Vec<Prose>,
    },
    /// The first row names the columns.
    Table(Vec<Vec<Prose>>),
    Code {
        language: String,
        code: Prose,
    },
    Figure {
        caption: Prose,
        file: String,
    },
    Fold {
        name: Prose,
        blocks: Vec<Block>,
    },
}

/// The blocks of `text`, whose first line has the number `first_line` in its file.
pub fn parse(text: &str, first_line: usize) -> Result<Vec<Block>, Slip> {
    let lines: Vec<Line> = text
        .lines()
        .zip(first_line..)
        .map(|(text, number)| Line(text.trim_end(), number))
        .collect();
    blocks(&lines)
}

/// A line's text, and its number.
#[derive(Clone, Copy)]
struct Line<'a>(&'a str, usize);

impl Line<'_> {
    fn prose(self, text: &str) -> Prose {
        Prose { text: text.into(), line: self.1 }
    }

    fn refuse<T>(self, cause: impl Into<String>) -> Result<T, Slip> {
        Err(Slip { line: self.1, cause: cause.into() })
    }
}

/// What a line is, from how it starts.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    Heading,
    Fence,
    Item,
    Row,
    Fold,
    Text,
}

fn kind(line: Line) -> Result<Kind, Slip> {
    let text = line.0.trim_start();
    let word = text.split(char::is_whitespace).next().unwrap_or("");
    let only = |signs: &str, text: &str| text.chars().all(|sign| signs.contains(sign));
    let kind = match word {
        "" => return Ok(Kind::Blank),
        _ if only("-=_* ", text) => return line.refuse("rules and underlines are not supported"),
        _ if only("#", word) => Kind::Heading,
        _ if word.starts_with("```") => Kind::Fence,
        _ if word == "-" || item_number(word).is_some() => Kind::Item,
        _ if word.starts_with('|') => Kind::Row,
        _ if word.starts_with("<details") || word.starts_with("</details") => Kind::Fold,
        "*" | "+" => return line.refuse("start each item of a list with `-`"),
        _ if word.starts_with('>') => return line.refuse("quotations with `>` are not supported"),
        _ if word.starts_with("~~~") => return line.refuse("put code between lines of ```"),
        _ => return Ok(Kind::Text),
    };
    if text.len() < line.0.len() {
        return line.refuse("start this line at the margin: a list can hold nothing but text");
    }
    Ok(kind)
}

fn item_number(word: &str) -> Option<u32> {
    word.strip_suffix('.')?.parse().ok().filter(|_| !word.starts_with('+'))
}

fn blocks(mut lines: &[Line]) -> Result<Vec<Block>, Slip> {
    let mut blocks = Vec::new();
    while let Some(&first) = lines.first() {
        let (block, length) = match kind(first)? {
            Kind::Blank => {
                lines = &lines[1..];
                continue;
            }
            Kind::Heading => (heading(first)?, 1),
            Kind::Fence => code(lines)?,
            Kind::Fold => fold(lines)?,
            Kind::Item => run(lines, &[Kind::Item, Kind::Text], list)?,
            Kind::Row => run(lines, &[Kind::Row], table)?,
            Kind::Text => run(lines, &[Kind::Text], paragraph)?,
        };
        blocks.push(block);
        lines = &lines[length..];
    }
    Ok(blocks)
}

/// The block that `read` makes of the first lines, as long as they are of these `kinds`, and how
/// many lines that is.
fn run(
    lines: &[Line],
    kinds: &[Kind],
    read: fn(&[Line]) -> Result<Block, Slip>,
) -> Result<(Block, usize), Slip> {
    let mut length = 0;
    while length < lines.len() && kinds.contains(&kind(lines[length])?) {
        length += 1;
    }
    Ok((read(&lines[..length])?, length))
}

fn joined(lines: &[Line]) -> String {
    lines.iter().map(|line| line.0).collect::<Vec<_>>().join("\n")
}

fn heading(line: Line) -> Result<Block, Slip> {
    let title = line.0.trim_start_matches('#');
    let level = line.0.len() - title.len();
    if level > 4 || title.is_empty() {
        return line.refuse("a heading is one to four `#`, then its title");
    }
    Ok(Block::Heading { level, title: line.prose(title.trim_start()) })
}

fn code(lines: &[Line]) -> Result<(Block, usize), Slip> {
    let Some(end) = lines.iter().skip(1).position(|line| line.0.starts_with("```")) else {
        return lines[0].refuse("this code is never closed by a line of ```");
    };
    if lines[end + 1].0 != "```" {
        return lines[0].refuse("this code is not closed before the next code starts");
    }
    let (language, code) = (lines[0].0[3..].trim().into(), joined(&lines[1..=end]));
    Ok((Block::Code { language, code: lines[0].prose(&code) }, end + 2))
}

fn fold(lines: &[Line]) -> Result<(Block, usize), Slip> {
    let name = lines[0].0.strip_prefix(FOLD_START).and_then(|rest| rest.strip_suffix("</summary>"));
    let is_tag = |line: &Line| line.0.starts_with("<details") || line.0.starts_with(FOLD_END);
    match (name, lines.iter().skip(1).position(is_tag)) {
        (Some(name), Some(end)) if lines[end + 1].0 == FOLD_END => {
            let (name, blocks) = (lines[0].prose(name), blocks(&lines[1..=end])?);
            Ok((Block::Fold { name, blocks }, end + 2))
        }
        _ => lines[0].refuse(FOLD_FORM),
    }
}

fn list(lines: &[Line]) -> Result<Block, Slip> {
    let mut items: Vec<Prose> = Vec::new();
    for &line in lines {
        match (kind(line)?, items.last_mut()) {
            (Kind::Text, Some(item)) => item.text += &format!("\n{}", line.0),
            _ => {
                items.push(line.prose(line.0.split_once(char::is_whitespace).unwrap_or_default().1))
            }
        }
    }
    let first = lines[0].0.split_whitespace().next().and_then(item_number);
    Ok(Block::List { first, items })
}

fn table(lines: &[Line]) -> Result<Block, Slip> {
    let mut rows: Vec<Vec<Prose>> = lines.iter().copied().map(cells).collect();
    let is_dashes = |cell: &Prose| cell.text.trim_matches(':').chars().all(|sign| sign == '-');
    if !rows.get(1).is_some_and(|row| row.iter().all(is_dashes)) {
        return lines[0].refuse("the second line of a table must be like `|---|---|`");
    }
    let width = rows[0].len();
    if let Some((row, line)) = rows.iter().zip(lines).find(|(row, _)| row.len() != width) {
        let count = row.len();
        return line.refuse(format!(
            "this row has {count} cells, and the first has {width}; inside a cell, write | as \\|"
        ));
    }
    rows.remove(1);
    Ok(Block::Table(rows))
}

fn cells(line: Line) -> Vec<Prose> {
    // No line holds a line break, so one can stand for the bars that belong to a cell.
    let row = line.0[1..].replace("\\|", "\n");
    let row = row.strip_suffix('|').unwrap_or(&row);
    row.split('|').map(|cell| line.prose(cell.replace('\n', "|").trim())).collect()
}

fn paragraph(lines: &[Line]) -> Result<Block, Slip> {
    let (first, text) = (lines[0], joined(lines));
    if text.starts_with("    ") || text.starts_with('\t') {
        return first.refuse("indented code is not supported: put it between lines of ```");
    }
    let figure = text.strip_prefix("![").and_then(|rest| rest.strip_suffix(')')?.rsplit_once("]("));
    Ok(match figure {
        Some((caption, file)) => Block::Figure { caption: first.prose(caption), file: file.into() },
        None => Block::Paragraph(first.prose(&text)),
    })
}
