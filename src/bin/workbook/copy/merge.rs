//! Bringing our lines into a file that the student may have changed too. Theirs all stay.

use crate::layout::UNLESS_LESSONS_ONLY;
use crate::source::{self, Item, ItemKind, edit_items};

/// `theirs`, a file that declares modules, with each led to its file as in `ours`.
pub fn modules(theirs: &str, ours: &str) -> String {
    let our_items = source::items(ours);
    edit_items(theirs, |item| {
        let twin = our_items.iter().find(|other| is_twin(item, other))?;
        let is_ours =
            |line: &&str| line.starts_with("#[path") || line.trim() == UNLESS_LESSONS_ONLY;
        let attributes = twin.text.split_inclusive('\n').filter(is_ours);
        let rest = item.text.split_inclusive('\n').filter(|line| !is_ours(line));
        (item.kind == ItemKind::Module).then(|| attributes.chain(rest).collect())
    })
}

/// `theirs`, the root of a library, with all the items of `ours`.
pub fn library_root(theirs: &str, ours: &str) -> String {
    let (our_items, mut merged) = (source::items(ours), modules(theirs, ours));
    for item in &our_items {
        let items = source::items(&merged);
        if !items.iter().any(|other| is_twin(item, other)) {
            let text = &item.text;
            // A new chapter joins the first modules, which are those with blanks.
            match items
                .iter()
                .find(|other| other.kind == ItemKind::Module && other.module.is_none())
            {
                Some(first) if item.kind == ItemKind::Module => {
                    let end = merged[first.range.end..].find('\n').map(|at| first.range.end + at);
                    merged.insert_str(end.unwrap_or(merged.len()), &format!("\n{text}"));
                }
                _ => merged = format!("{}\n\n{text}\n", merged.trim_end()),
            }
        }
    }
    merged
}

fn is_twin(one: &Item, other: &Item) -> bool {
    (one.kind, &one.name, &one.module) == (other.kind, &other.name, &other.module)
}

/// `theirs`, a `Cargo.toml`, with the tables and the keys of `ours` that it lacks, and our format.
pub fn manifest(theirs: &str, ours: &str) -> String {
    let mut merged = tables(theirs);
    for table in tables(ours) {
        let lines = table.into_iter().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let lines: Vec<&str> = lines.collect();
        let Some(own) = merged.iter_mut().find(|own| title(own) == title(&lines)) else {
            merged.push([&[""], &lines[..]].concat());
            continue;
        };
        for line in lines.into_iter().skip(1) {
            match own.iter().position(|other| key(other) == key(line)) {
                Some(index) if key(line) == "format" => own[index] = line,
                Some(_) => {}
                None => {
                    own.insert(own.iter().position(|line| is_heading(line)).unwrap_or(0) + 1, line)
                }
            }
        }
    }
    merged.concat().join("\n") + "\n"
}

/// The lines of a TOML file, cut before each heading.
fn tables(text: &str) -> Vec<Vec<&str>> {
    let lines: Vec<&str> = text.lines().collect();
    lines.chunk_by(|_, next| !is_heading(next)).map(<[_]>::to_vec).collect()
}

fn is_heading(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

/// What tells a table from the others: its heading and, for one of many such as `[[bin]]`, its name.
fn title(table: &[&str]) -> String {
    let plain = |line: &&str| line.split('#').next().unwrap_or("").replace([' ', '"', '\''], "");
    let heading = table.iter().find(|line| is_heading(line)).map(plain).unwrap_or_default();
    let name = table.iter().find(|line| heading.starts_with("[[") && key(line) == "name");
    heading + &name.map(plain).unwrap_or_default()
}

fn key(line: &str) -> &str {
    line.split(['=', '.']).next().unwrap_or("").trim()
}
