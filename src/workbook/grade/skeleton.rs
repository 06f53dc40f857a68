//! The library that is marked: our files, with a student's functions set beside ours.
//!
//! Each of our exercises gets a first line that hands the call to the student's function, unless
//! the runner says that ours stands in. So one build serves for follow-through:
//!
//! ```text
//! pub fn valide(g: &Grille, i: usize, j: usize) -> bool {
//!     if !STANDS_IN { return valide__student(g, i, j); }
//!     …our answer…
//! }
//! fn valide__student(g: &Grille, i: usize, j: usize) -> bool { …theirs… }
//! ```
//!
//! The student's helpers and imports come along. What we gave them is ours again.

use std::ops::Range;
use std::path::Path;

use super::answers::{Answer, likeness};
use super::submissions::Source;
use crate::support::error::Result;
use crate::workbook::contents::{self, File};
use crate::workbook::copy::library_root;
use crate::workbook::exercise::{Exercise, derive};
use crate::workbook::runner::{Mark, STAND_INS, Verdict};
use crate::workbook::source::{self, Item, Kind, line_at};
use crate::workbook::write_file;

const SUFFIX: &str = "__student";
const LIBRARY_ROOT: &str = "src/lib.rs";

/// Something of the student's, in one of our files.
struct Piece {
    file: &'static str,
    /// The function's name, if it is an answer rather than a helper.
    answer_to: Option<String>,
    text: String,
    /// The student's file, and the line on which the piece starts there.
    origin: (String, usize),
    /// Its lines in our file as last written.
    lines: Range<usize>,
    /// The line that calls it, which is at fault if the student changed the signature.
    call_line: usize,
    /// Why it is left out.
    error: Option<String>,
}

pub struct Skeleton {
    files: Vec<&'static File>,
    marked: Vec<String>,
    pieces: Vec<Piece>,
}

impl Skeleton {
    /// The library of these `files`, in which the functions that are not `marked` are ours.
    pub fn new(
        files: &[&'static File],
        marked: &[&str],
        sources: &[Source],
        answers: &[Answer],
    ) -> Self {
        let files: Vec<&File> = files.iter().copied().filter(|file| file.is_library()).collect();
        let mut skeleton = Self {
            files: files.clone(),
            marked: marked.iter().map(|&name| name.into()).collect(),
            pieces: Vec::new(),
        };
        for (path, ours) in files
            .iter()
            .map(|file| (file.path, file.text()))
            .chain([(LIBRARY_ROOT, library_root(&files))])
        {
            let here = || answers.iter().filter(|answer| answer.exercise.file.path == path);
            let mut taken = names_in(&ours);
            for source in sources {
                if here().any(|answer| answer.source.name == source.name)
                    || likeness(&source.name, path) >= 2
                    || path.strip_prefix("src/") == Some(&source.name)
                {
                    skeleton.add_helpers(path, source, sources, answers, &mut taken);
                }
            }
            for Answer { exercise, source, item } in
                here().filter(|answer| marked.contains(&answer.exercise.name()))
            {
                let mut text = source.text[item.range.clone()].to_owned();
                text.insert_str(item.name_at - item.range.start + item.name.len(), SUFFIX);
                skeleton.add(path, source, item, text, Some(exercise.name().into()));
            }
        }
        // Helpers first: any start of the list can then be built by itself.
        skeleton.pieces.sort_by_key(|piece| piece.answer_to.is_some());
        skeleton
    }

    /// Adds the items of `source` whose names are not `taken` yet.
    fn add_helpers(
        &mut self,
        file: &'static str,
        source: &Source,
        all: &[Source],
        answers: &[Answer],
        taken: &mut Vec<String>,
    ) {
        for item in &source.items {
            let text = &source.text[item.range.clone()];
            let graded = answers
                .iter()
                .find(|answer| answer.exercise.name() == item.name && item.owner.is_none());
            let named_texts = match (item.kind, graded) {
                (Kind::Use, _) => {
                    let visibility = if text.starts_with("pub") { "pub " } else { "" };
                    source::imports(text)
                        .iter()
                        .map(|path| (binding(path), format!("{visibility}use {path};")))
                        .collect()
                }
                (Kind::Module, _) => Vec::from_iter(
                    own_module(source, item, all).map(|text| (item.name.clone(), text)),
                ),
                // It has gone to the file that it belongs in.
                (Kind::Function, Some(answer)) => {
                    let module = answer.exercise.file.path.split('/').nth(1).unwrap_or("");
                    vec![(item.name.clone(), format!("use crate::{module}::{};", item.name))]
                }
                _ => vec![(key(item), text.into())],
            };
            for (name, text) in named_texts {
                if !taken.contains(&name) && name != "main" && !text.starts_with("#[cfg(test)]") {
                    taken.push(name);
                    self.add(file, source, item, text, None);
                }
            }
        }
    }

    fn add(
        &mut self,
        file: &'static str,
        source: &Source,
        item: &Item,
        text: String,
        answer_to: Option<String>,
    ) {
        let origin = (source.name.clone(), line_at(&source.text, item.range.start));
        let error = (!item.whole).then(|| {
            format!(
                "{}:{}: a bracket or a quote of `{}` is not matched",
                origin.0, origin.1, item.name
            )
        });
        let text = match &item.owner {
            Some(owner) => format!("{owner} {{ {text} }}"),
            None => text,
        };
        self.pieces.push(Piece { file, answer_to, text, origin, lines: 0..0, call_line: 0, error });
    }

    /// Writes the library as it now stands.
    pub fn write(&mut self, folder: &Path) -> Result<()> {
        let ours = |&file: &&'static File| {
            (file.path, derive(file, &self.files, |exercise| self.switch(exercise)))
        };
        let texts: Vec<(&str, String)> = self.files.iter().map(ours).collect();
        for (path, mut text) in texts.into_iter().chain([(LIBRARY_ROOT, library_root(&self.files))])
        {
            let mut line = line_at(&text, text.len());
            for piece in
                self.pieces.iter_mut().filter(|piece| piece.file == path && piece.error.is_none())
            {
                let call =
                    piece.answer_to.as_ref().and_then(|name| text.find(&format!("/* {name} */")));
                piece.call_line = call.map_or(0, |at| line_at(&text, at));
                piece.lines = line..line + line_at(&piece.text, piece.text.len());
                line = piece.lines.end;
                text.extend([&piece.text, "\n"]);
            }
            write_file(&folder.join(path), &text)?;
        }
        Ok(())
    }

    fn answer(&self, function: &str) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.answer_to.as_deref() == Some(function))
    }

    /// Our function, with the line that hands the call over.
    fn switch(&self, exercise: &Exercise) -> String {
        let (name, solution) = (exercise.name(), exercise.solution());
        if !self.marked.iter().any(|marked| marked == name) {
            return solution;
        }
        let open = source::code_of(&solution).find('{').map_or(0, |at| at + 1);
        let (signature, body) = solution.split_at(open);
        let theirs = match self.answer(name) {
            Some(Piece { error: None, .. }) => {
                let owner = if exercise.item.owner.is_some() { "Self::" } else { "" };
                format!(
                    "/* {name} */ return {owner}{name}{SUFFIX}({})",
                    parameters(signature).join(", ")
                )
            }
            _ => exercise.todo(),
        };
        let asked = format!(
            "std::env::var({STAND_INS:?}).is_ok_and(|all| all.split(' ').any(|one| one == {name:?}))"
        );
        format!(
            "{signature}\nstatic STANDS_IN: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {asked});\n\
             if !*STANDS_IN {{ {theirs}; }}{body}"
        )
    }

    /// Leaves out each piece that `rustc`'s `errors` point at; false if they point at none.
    pub fn leave_out(&mut self, errors: &str) -> bool {
        let mut found = false;
        for (place, message) in errors.lines().filter_map(|line| line.split_once(": error")) {
            let (file, line) = place_of(place);
            if let Some(piece) = self.pieces.iter_mut().find(|piece| piece.holds(&file, line)) {
                let cause = if line == piece.call_line {
                    "its signature is not the given one: error"
                } else {
                    "error"
                };
                piece.error =
                    Some(format!("{}: {cause}{}", piece.place(line), message.replace(SUFFIX, "")));
                found = true;
            }
        }
        found
    }

    /// For an `error` that points at nothing: finds by halves the first piece with which the build
    /// `fails` in that way, and leaves it out. False if no piece is to blame.
    pub fn leave_out_by_halves(
        &mut self,
        error: &str,
        fails: impl Fn(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let (mut innocent, mut guilty) = (0, self.pieces.len());
        while guilty - innocent > 1 {
            let half = (innocent + guilty) / 2;
            let set_aside = self.pieces.split_off(half);
            if fails(self)? {
                guilty = half
            } else {
                innocent = half
            }
            self.pieces.extend(set_aside);
        }
        let Some(piece) = self.pieces.get_mut(innocent).filter(|piece| piece.error.is_none())
        else {
            return Ok(false);
        };
        piece.error = Some(format!("{}: {error}", piece.place(0)));
        Ok(true)
    }

    /// What is left out, in short.
    pub fn remarks(&self) -> Vec<String> {
        let broken = self.pieces.iter().filter(|piece| piece.error.is_some());
        let names: Vec<&str> = broken.filter_map(|piece| piece.answer_to.as_deref()).collect();
        Vec::from_iter(
            (!names.is_empty()).then(|| format!("does not compile: {}", names.join(", "))),
        )
    }

    /// A step's mark in the terms of the student's own files.
    pub fn explain(&self, function: &str, mut mark: Mark) -> Mark {
        if let Some(Piece { error: Some(error), file, .. }) = self.answer(function) {
            let helpers =
                self.pieces.iter().filter(|piece| piece.file == *file && piece.answer_to.is_none());
            let others = helpers
                .filter_map(|piece| piece.error.as_ref())
                .take(3)
                .map(|error| format!("\nalso left out: {error}"));
            mark.verdict = Verdict::Wrong;
            mark.explanation =
                format!("it does not compile\n{error}{}", others.collect::<String>());
        } else if mark.verdict == Verdict::ToDo {
            mark.explanation.clear();
        } else {
            let relocate = |text: &str| {
                let (file, line) = place_of(text);
                self.pieces
                    .iter()
                    .find(|piece| piece.holds(&file, line) && file == piece.file)
                    .map_or(text.into(), |piece| piece.place(line))
            };
            mark.explanation =
                mark.explanation.lines().map(relocate).collect::<Vec<String>>().join("\n");
        }
        mark
    }
}

impl Piece {
    fn holds(&self, file: &str, line: usize) -> bool {
        self.error.is_none()
            && file.ends_with(self.file)
            && line > 0
            && (self.lines.contains(&line) || self.call_line == line)
    }

    /// A line of our file, as `file:line` in the student's.
    fn place(&self, line: usize) -> String {
        format!("{}:{}", self.origin.0, self.origin.1 + line.saturating_sub(self.lines.start))
    }
}

/// The file and the line of `src/tp/sudoku.rs:12:5`.
fn place_of(text: &str) -> (String, usize) {
    let (file, rest) = text.split_once(".rs:").unwrap_or_default();
    (
        format!("{}.rs", file.replace('\\', "/")),
        rest.split(':').next().and_then(|line| line.parse().ok()).unwrap_or(0),
    )
}

/// What two items of one file must not share.
fn key(item: &Item) -> String {
    format!("{}{}", item.owner.as_deref().unwrap_or(""), item.name)
}

/// The name that an import brings in. A `*` brings in none of its own, so its path stands for it.
fn binding(path: &str) -> String {
    path.rsplit([':', ' ']).next().filter(|&name| name != "*").unwrap_or(path).into()
}

fn names_in(text: &str) -> Vec<String> {
    let names = |item: &Item| match item.kind {
        Kind::Use => {
            source::imports(&text[item.range.clone()]).iter().map(|path| binding(path)).collect()
        }
        _ => vec![key(item)],
    };
    source::items(text).iter().flat_map(names).collect()
}

/// `mod name;` with its file's text in its place, if the student added that file.
fn own_module(parent: &Source, item: &Item, sources: &[Source]) -> Option<String> {
    let beside =
        parent.name.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
    let folders = [beside, parent.name.replace(".rs", "/")];
    let mut places = folders
        .iter()
        .flat_map(|folder| [".rs", "/mod.rs"].map(|end| format!("{folder}{}{end}", item.name)));
    let file = places.find_map(|place| sources.iter().find(|source| source.name == place))?;
    let given = contents::sources()
        .chain(contents::COMFORTS)
        .any(|ours| likeness(&file.name, ours.path) >= 2);
    (!given).then(|| format!("pub mod {} {{ {} }}", item.name, file.text))
}

/// The names of the parameters in a signature.
fn parameters(signature: &str) -> Vec<String> {
    let (mut names, mut current, mut depth, mut inside) = (Vec::new(), String::new(), 0, false);
    let after_name = source::code_of(signature)
        .split_once("fn ")
        .map_or(String::new(), |(_, rest)| rest.replace("->", ""));
    for letter in after_name.chars() {
        match letter {
            '(' if depth == 0 && !inside => inside = true,
            ',' | ')' if depth == 0 && inside => {
                let pattern = current.split(':').next().unwrap_or("");
                names.extend(
                    pattern
                        .rsplit([' ', '&', '\n'])
                        .next()
                        .filter(|name| !name.is_empty())
                        .map(String::from),
                );
                current.clear();
                if letter == ')' {
                    break;
                }
            }
            '(' | '<' | '[' => depth += 1,
            ')' | '>' | ']' => depth -= 1,
            _ if inside => current.push(letter),
            _ => {}
        }
    }
    names
}
