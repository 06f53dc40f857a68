//! One file of a project, as a list of pieces that can be left out one by one.

use std::ops::Range;

use super::piece::{Part, Piece};
use super::project::Project;
use crate::answers::Source;
use crate::layout::{LIBRARY_ROOT, top_module};
use crate::source::{self, ItemKind};

/// Some lines of a draft's text, and where they come from.
struct Span {
    lines: Range<usize>,
    /// The index of their piece.
    piece: usize,
    /// How many lines into its text they start; `None` for its switch.
    offset: Option<usize>,
}

pub struct Draft<'a> {
    /// Its module path.
    pub path: String,
    pub pieces: Vec<Piece<'a>>,
    /// Of the text last made.
    spans: Vec<Span>,
}

impl<'a> Draft<'a> {
    /// The file at `path`: the student's, or else ours. With `complete`, it also gets what it lacks:
    /// answers that were handed in apart, and then the given code and the blanks.
    pub fn new(project: &Project<'a>, path: &str, complete: bool) -> Self {
        let mut draft = Self { path: path.into(), pieces: Vec::new(), spans: Vec::new() };
        let own = project.files.get(path);
        if let Some(source) = own {
            draft.pieces = draft.pieces_of(project, source);
        }
        if complete {
            draft.keep_the_versions_that_count(project);
        }
        let apart =
            project.answers.iter().filter(|answer| complete && answer.exercise.place == path);
        for answer in apart.filter(|answer| answer.is_written) {
            let is_its = |piece: &Piece| {
                piece.exercise.is_some_and(|other| other.name() == answer.exercise.name())
            };
            let is_best = project
                .answer(answer.exercise.name())
                .is_some_and(|best| std::ptr::eq(best, answer));
            if is_best && own.is_none_or(|&own| !std::ptr::eq(own, answer.source)) {
                // It replaces the blank, and brings its helpers.
                draft.pieces.retain(|piece| !is_its(piece) || piece.kind != ItemKind::Function);
                for piece in draft.pieces_of(project, answer.source) {
                    if draft.pieces.iter().all(|other| other.key != piece.key) {
                        draft.pieces.push(piece);
                    }
                }
            }
        }
        draft.add_ours(project, complete || own.is_none());
        draft
    }

    /// Of a function that was pasted twice, keeps the version that counts.
    fn keep_the_versions_that_count(&mut self, project: &Project) {
        let counts = |piece: &&Piece| {
            let answer = piece.exercise.and_then(|exercise| project.answer(exercise.name()));
            answer.is_some_and(|answer| piece.origin == Some(answer.place()))
        };
        let kept: Vec<Piece> = self.pieces.iter().filter(counts).cloned().collect();
        self.pieces
            .retain(|it| kept.iter().all(|one| one.key != it.key || one.origin == it.origin));
    }

    /// The pieces of `source`, as this file needs them.
    fn pieces_of(&self, project: &Project<'a>, source: &Source) -> Vec<Piece<'a>> {
        let reference = project.reference;
        // One file may hold the work of several. It then stands at each of their places, and keeps
        // only an import of what belongs at another.
        let other_places = project.files.iter().filter(|(path, file)| {
            std::ptr::eq(**file, source)
                && **path != self.path
                && reference.texts.contains_key(*path)
        });
        let other_places: Vec<&String> = other_places.map(|(path, _)| path).collect();
        let mut pieces = Vec::new();
        for item in &source.items {
            let belongs_at =
                |path: &str| reference.items(path).iter().any(|ours| ours.name == item.name);
            let home = other_places.iter().find(|path| belongs_at(path) && !belongs_at(&self.path));
            for mut piece in Piece::all_of(item, &source.text, &source.name) {
                match home.filter(|_| item.kind != ItemKind::Use) {
                    None => piece.exercise = reference.answered_by(item, &self.path),
                    Some(_) if item.owner.is_some() || item.name.contains(' ') => continue,
                    Some(home) => {
                        let chapter = top_module(home);
                        piece.theirs = Some(format!("use crate::{chapter}::{};", item.name));
                        piece.kind = ItemKind::Use;
                    }
                }
                piece.ours = piece.exercise.map(|exercise| exercise.blank());
                pieces.push(piece);
            }
        }
        pieces
    }

    /// Gives each piece our version of it, and with `missing_too` adds those that only we have.
    fn add_ours(&mut self, project: &Project<'a>, missing_too: bool) {
        let reference = project.reference;
        let text = match reference.texts.get(&self.path) {
            None if self.path == LIBRARY_ROOT => project.library_root(),
            text => text.cloned().unwrap_or_default(),
        };
        for item in source::items(&text) {
            let exercise = reference.answered_by(&item, &self.path);
            for ours in Piece::all_of(&item, &text, &self.path) {
                let answers_it = |piece: &Piece| {
                    exercise
                        .zip(piece.exercise)
                        .is_some_and(|(one, other)| one.name() == other.name())
                };
                let is_there = self.pieces.iter().any(answers_it);
                match self.pieces.iter_mut().find(|piece| piece.key == ours.key) {
                    Some(piece) => (piece.ours, piece.exercise) = (ours.theirs, exercise),
                    None if missing_too && !is_there => {
                        let text = ours.theirs.clone();
                        self.pieces.push(Piece {
                            theirs: None,
                            origin: None,
                            ours: text,
                            exercise,
                            ..ours
                        });
                    }
                    None => {}
                }
            }
        }
    }

    /// The file as it now stands.
    pub fn text(&mut self) -> String {
        let (mut text, mut line, mut module) = (String::new(), 1, &None);
        self.spans.clear();
        for (index, piece) in self.pieces.iter().enumerate() {
            if piece.module != *module {
                text += if module.is_some() { "} " } else { "" };
                text.extend(piece.module.iter().map(|heading| format!("{heading} {{ ")));
                module = &piece.module;
            }
            text.extend(piece.owner.iter().map(|heading| format!("{heading} {{ ")));
            for part in piece.parts() {
                let (lines, offset) = match part {
                    Part::Text(lines, offset) => (lines, Some(offset)),
                    Part::Switch(lines) => (lines, None),
                };
                let next = line + 1 + lines.matches('\n').count();
                self.spans.push(Span { lines: line..next, piece: index, offset });
                text.extend([&lines, "\n"]);
                line = next;
            }
            text += if piece.owner.is_some() { "} " } else { "" };
        }
        text + if module.is_some() { "}\n" } else { "\n" }
    }

    /// The piece on this `line` of the text last made, and how many lines into it that is; `None`
    /// for a line of its switch.
    pub fn piece_at(&self, line: usize) -> Option<(usize, Option<usize>)> {
        let span = self.spans.iter().find(|span| span.lines.contains(&line))?;
        Some((span.piece, span.offset.map(|offset| offset + line - span.lines.start)))
    }
}
