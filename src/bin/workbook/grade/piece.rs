//! One item of a file that is being mended: the student's version, and ours to fall back on.

use crate::course::Exercise;
use crate::runner::supervisor::Place;
use crate::source::{self, Item, ItemKind, Signature, line_at};
use crate::workshop::is_listed;
use backtracking::support::language::tr;

/// The environment variable that lists the functions for which ours stand in.
pub const STAND_INS: &str = "WORKBOOK_STAND_INS";

/// A function, a type, one import…
#[derive(Clone)]
pub struct Piece<'a> {
    /// Its name, with its `impl` or module. Two pieces of one file with the same key are rivals.
    pub key: String,
    pub kind: ItemKind,
    /// The headings of the `impl` and of the `mod name { … }` around it.
    pub owner: Option<String>,
    pub module: Option<String>,
    /// The student's text, until it is left out.
    pub theirs: Option<String>,
    /// Where that text starts; `None` if the student has no such item.
    pub origin: Option<Place>,
    /// The given code of this key, or the blank.
    pub ours: Option<String>,
    /// The exercise that it answers.
    pub exercise: Option<&'a Exercise>,
    /// Whether our solution is to be put inside it, behind a switch.
    pub has_switch: bool,
    /// Why the student's text is left out.
    pub error: Option<String>,
}

/// A run of lines in a piece as it is built.
pub enum Part {
    /// The student's, or the blank; they start so many lines into that text.
    Text(String, usize),
    /// Our solution behind its switch.
    Switch(String),
}

impl Piece<'_> {
    /// The pieces of an `item` in `text`, the file called `name`. A `use` gives one for each path.
    pub fn all_of(item: &Item, text: &str, name: &str) -> Vec<Self> {
        let own = &text[item.range.clone()];
        let named_texts = if item.kind == ItemKind::Use && item.whole {
            let opening = &own[..source::code_of(own).find("use ").unwrap_or(0)];
            let import =
                |path: &String| (source::binding(path).into(), format!("{opening}use {path};"));
            source::imports(own).iter().map(import).collect()
        } else {
            vec![(item.name.clone(), own.to_owned())]
        };
        let place = Place { file: name.into(), line: line_at(text, item.range.start) };
        let around =
            [&item.module, &item.owner].map(|heading| heading.as_deref().unwrap_or("")).concat();
        let piece = |(name, text): (String, String)| Self {
            // A module may share its name with a function, as `sat::dpll` does.
            key: format!(
                "{around}{}{name}",
                if item.kind == ItemKind::Module { "mod " } else { "" }
            ),
            kind: item.kind,
            owner: item.owner.clone(),
            module: item.module.clone(),
            theirs: item.whole.then_some(text),
            origin: Some(place.clone()),
            ours: None,
            exercise: None,
            has_switch: false,
            error: (!item.whole).then(|| {
                tr!("{place}: a bracket or a quote of `{name}` is not matched", place, name)
            }),
        };
        named_texts.into_iter().map(piece).collect()
    }

    /// Whether the student's text is in use, and is not what we gave to the letter: one lost
    /// `;` is enough to break a build.
    pub fn is_their_work(&self) -> bool {
        self.theirs.is_some() && self.theirs != self.ours
    }

    /// Whether it is the student's answer to an exercise, with another signature than the given one.
    pub fn changes_signature(&self) -> bool {
        let both =
            self.theirs.as_deref().zip(self.exercise).filter(|_| self.kind == ItemKind::Function);
        both.is_some_and(|(text, exercise)| Signature::of(text).shape != exercise.signature().shape)
    }

    /// Leaves the student's text out, for an error so many lines into it.
    pub fn leave_out(&mut self, offset: usize, message: &str) {
        let Place { file, line } = self.origin.clone().unwrap_or_default();
        (self.theirs, self.error) = (None, Some(format!("{file}:{}: {message}", line + offset)));
    }

    /// What is built of it.
    pub fn parts(&self) -> Vec<Part> {
        let Some(text) = self.theirs.as_ref().or(self.ours.as_ref()) else { return Vec::new() };
        let is_function = self.theirs.is_none() || self.kind == ItemKind::Function;
        let Some(exercise) = self.exercise.filter(|_| is_function) else {
            return vec![Part::Text(text.clone(), 0)];
        };
        let signature = Signature::of(text);
        let (head, body) = text.split_at(signature.body_at);
        // A forgotten `pub` is no mistake in a search.
        let is_private = !source::code_of(head).contains("pub");
        let head_built = if is_private { head.replacen("fn ", "pub fn ", 1) } else { head.into() };
        let mut parts =
            vec![Part::Text(head_built, 0), Part::Text(body.into(), head.matches('\n').count())];
        if self.has_switch {
            parts.insert(1, Part::Switch(switch(exercise, &signature)));
        }
        parts
    }
}

/// The lines that open a function of this `signature`, so that one build serves with and without
/// our solution:
///
/// ```text
/// if …WORKBOOK_STAND_INS lists "valide"… { let (g, i, j) = (grille, x, y); return { …our body… }; }
/// ```
fn switch(exercise: &Exercise, signature: &Signature) -> String {
    let (name, ours) = (exercise.name(), exercise.signature());
    let our_names: String = ours.patterns.iter().map(|pattern| format!("{pattern}, ")).collect();
    let their_names: String = signature
        .patterns
        .iter()
        .map(|pattern| format!("{}, ", pattern.replace("mut ", "")))
        .collect();
    let (given_lines, answer) = (&exercise.given[ours.body_at..], exercise.whole_answer());
    let stands_in = is_listed(name, STAND_INS);
    format!(
        "if {stands_in} {{ let ({our_names}) = ({their_names}); return {{ {given_lines}\n{answer} }}; }}"
    )
}
