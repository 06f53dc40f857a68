//! The functions that a student writes, and a source file as a student gets it.

use super::contents::{self, File};
use super::source::{self, Item, Kind};

/// From this comment to the end of its function is the answer.
pub(super) const MARKER: &str = "// Exercise: ";

/// A function to write, in its worked form.
pub struct Exercise {
    /// The file that it is in.
    pub file: &'static File,
    pub(super) item: Item,
    /// Its signature and its given lines.
    pub given: String,
    /// What to write.
    task: String,
    /// The rest of its body, without the closing brace.
    pub answer: String,
}

impl Exercise {
    /// All those of `file`, in order.
    pub fn all_in(file: &'static File) -> Vec<Self> {
        let text = file.text();
        let read = |item: Item| {
            let (given, marked) = text[item.range.clone()].split_once(MARKER)?;
            let (task, answer) = marked.split_once('\n')?;
            let answer = answer.strip_suffix('}')?.into();
            Some(Self { file, given: given.into(), task: task.into(), answer, item })
        };
        source::items(&text)
            .into_iter()
            .filter(|item| item.kind == Kind::Function)
            .filter_map(read)
            .collect()
    }

    /// Those of every chapter.
    pub fn all() -> Vec<Self> {
        contents::sources().flat_map(Self::all_in).collect()
    }

    /// The function's name.
    pub fn name(&self) -> &str {
        &self.item.name
    }

    /// The `todo!` that stands for the answer. The runner reads the name in it.
    pub fn todo(&self) -> String {
        let message =
            format!("{}: {}", self.name(), self.task).replace('{', "{{").replace('}', "}}");
        format!("todo!(\"{}\")", message.replace('\\', "\\\\").replace('"', "\\\""))
    }

    /// The whole function, as a student gets it.
    pub fn blank(&self) -> String {
        let closing_indent = self.answer.rsplit('\n').next().unwrap_or("");
        format!("{}{}\n{closing_indent}}}", self.given, self.todo())
    }

    /// The whole function, as we wrote it.
    pub fn solution(&self) -> String {
        format!("{}{}}}", self.given.trim_end_matches(' '), self.answer)
    }
}

/// The text of `file` among only these `files`: each exercise is what `rewrite` makes of it, and
/// what speaks of other files is gone, as are the unit tests.
pub(super) fn derive(
    file: &'static File,
    files: &[&File],
    mut rewrite: impl FnMut(&Exercise) -> String,
) -> String {
    let (text, exercises) = (file.text(), Exercise::all_in(file));
    let items = source::items(&text);
    let folder = file
        .path
        .strip_suffix("mod.rs")
        .map_or_else(|| file.path.replace(".rs", "/"), String::from);
    let is_absent = |name: &str| {
        let places = [format!("{folder}{name}.rs"), format!("{folder}{name}/mod.rs")];
        items.iter().any(|item| item.kind == Kind::Module && item.name == name)
            && !files.iter().any(|file| places.iter().any(|place| place == file.path))
    };
    let (mut derived, mut done) = (String::new(), 0);
    for item in &items {
        let (before, body) = (&text[done..item.range.start], &text[item.range.clone()]);
        done = item.range.end;
        let left_out = matches!(item.kind, Kind::Module | Kind::Use) && is_absent(&item.name);
        // A lesson's `mod.rs` gives public names to some engines, which no copy has.
        let names_an_engine = item.kind == Kind::Use && body.contains("crate::engines::");
        if left_out || names_an_engine || body.starts_with("#[cfg(test)]") {
            derived += without_closing_comment(before).strip_suffix('\n').unwrap_or("");
            continue;
        }
        derived += before;
        match exercises.iter().find(|exercise| exercise.item.range == item.range) {
            Some(exercise) => derived += &rewrite(exercise),
            None => derived += body,
        }
    }
    derived += &text[done..];
    format!("{}\n", derived.trim_end().replace("\n\n\n", "\n\n"))
}

/// The text before an item, less the comment that introduces the item.
fn without_closing_comment(before: &str) -> &str {
    let is_comment = |line: &&str| line.trim_start().starts_with("//") && !line.starts_with("//!");
    let comment: usize =
        before.split_inclusive('\n').rev().take_while(is_comment).map(str::len).sum();
    &before[..before.len() - comment]
}
