//! A submission's second build: what does not compile is left out, and our solutions can stand in.
//!
//! The compiler decides. Each error points at a piece of a file, that piece falls back on ours (a
//! blank, or the given code), and the build is tried again.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::piece::Piece;
use super::project::Project;
use crate::course::HIDDEN;
use crate::layout::LIBRARY_ROOT;
use crate::runner::supervisor::Place;
use crate::rustc::Diagnostic;
use crate::source::{self, ItemKind, Signature, line_at};
use crate::text_files::Texts;
use crate::workshop::{Built, Sources, Workshop};
use backtracking::support::error::{Error, Result};
use backtracking::support::language::tr;

/// Each failed build leaves something out, so only a file of nonsense reaches this.
const MOST_BUILDS: usize = 60;
const HELPER_ERRORS_SHOWN: usize = 3;

pub struct Mended<'a> {
    project: &'a Project<'a>,
    /// Whether the project builds as it is. If so, only the files that get a stand-in are touched.
    pub builds: bool,
    drafts: Vec<Draft<'a>>,
}

impl<'a> Mended<'a> {
    pub fn new(project: &'a Project<'a>, builds: bool) -> Self {
        let mut mended = Self { project, builds, drafts: Vec::new() };
        if !builds {
            project.files.keys().for_each(|path| mended.open(path));
            mended.open(LIBRARY_ROOT);
        }
        mended
    }

    fn open(&mut self, path: &str) {
        if self.drafts.iter().all(|draft| draft.path != path) {
            self.drafts.push(Draft::new(self.project, path, !self.builds));
        }
    }

    /// Puts a switch in each of these functions, and in no other.
    pub fn lend(&mut self, lent: &BTreeSet<&str>) {
        let project = self.project;
        for function in lent {
            let answer = project.answer(function);
            let holders =
                project.files.iter().filter(|(_, file)| answer.is_some_and(|it| it.is_in(file)));
            let home = project.reference.course.exercise(function).map(|exercise| &exercise.place);
            holders.map(|(path, _)| path).chain(home).for_each(|path| self.open(path));
        }
        for piece in self.pieces() {
            piece.has_switch = piece.exercise.is_some_and(|it| lent.contains(it.name()));
        }
    }

    /// Builds it with `steps`. The errors are those that nothing could be left out for.
    pub fn build<'w>(
        &mut self,
        workshop: &'w Workshop,
        mut steps: Texts,
        has_secrets: bool,
    ) -> Result<Built<'w>> {
        let (project, binaries) = (self.project, &Texts::new());
        for _ in 0..MOST_BUILDS {
            let build = |library: Texts| {
                let library = &project.needed_by(&steps, library);
                workshop.build(Sources { library, steps: &steps, binaries, has_secrets })
            };
            let errors = match build(self.library())? {
                Err(errors) => errors,
                built => return Ok(built),
            };
            if let Some(fewer) = without_hidden_checks(&steps, &errors) {
                steps = fewer;
            } else if !(self.leave_out_culprits(&errors)
                || self.leave_out_signatures(&errors, &steps)
                || self.leave_out_by_halves(&errors[0], &|library| Ok(build(library)?.err()))?)
            {
                return Ok(Err(errors));
            }
        }
        Err(Error::new(format_args!("it still does not build after {MOST_BUILDS} tries")))
    }

    fn library(&mut self) -> Texts {
        let mut library = self.project.texts();
        library.extend(self.drafts.iter_mut().map(|draft| (draft.path.clone(), draft.text())));
        library
    }

    /// Leaves out each piece that is pointed at; false if there is none to blame.
    fn leave_out_culprits(&mut self, errors: &[Diagnostic]) -> bool {
        // A mistake of syntax, which has no error code, makes the compiler accuse others too.
        let is_syntax = |error: &Diagnostic| error.code().is_none() && error.place.line > 0;
        let only_syntax = errors.iter().any(is_syntax);
        let mut blamed = BTreeSet::new();
        for Diagnostic { place, message, .. } in
            errors.iter().filter(|one| is_syntax(one) || !only_syntax)
        {
            let Some(draft) = self.drafts.iter_mut().find(|draft| draft.path == place.file) else {
                continue;
            };
            let Some((index, offset)) = draft.piece_at(place.line) else { continue };
            if blamed.contains(&(&place.file, index)) {
                continue;
            }
            let piece = &mut draft.pieces[index];
            match offset {
                None => piece.has_switch = false,
                Some(offset) if piece.is_their_work() => piece.leave_out(offset, message),
                // We added it, and the student has it in some other way.
                Some(_) if piece.origin.is_none() => piece.ours = None,
                // The given code is right, so the cause is elsewhere.
                Some(_) => continue,
            }
            blamed.insert((&place.file, index));
        }
        !blamed.is_empty()
    }

    /// Leaves out the functions that are named in the errors, if their signatures were changed.
    fn leave_out_signatures(&mut self, errors: &[Diagnostic], steps: &Texts) -> bool {
        let with_its_line = |Diagnostic { place, message, .. }: &Diagnostic| {
            let line = steps
                .get(&place.file)
                .and_then(|text| text.lines().nth(place.line.saturating_sub(1)));
            format!("{message} {}\n", line.unwrap_or(""))
        };
        let said: String = errors.iter().map(with_its_line).collect();
        let is_named = |piece: &Piece| {
            source::words(&said)
                .any(|(_, word)| piece.exercise.is_some_and(|exercise| exercise.name() == word))
        };
        let mut found = false;
        for piece in self.pieces().filter(|piece| piece.changes_signature() && is_named(piece)) {
            piece.leave_out(0, &tr!("its signature is not the given one"));
            found = true;
        }
        found
    }

    /// For an error that points at nothing of the student's: finds by halves the first piece with
    /// which the build fails in that way, and leaves it out. False if it fails without them all.
    fn leave_out_by_halves(
        &mut self,
        error: &Diagnostic,
        errors_with: &dyn Fn(Texts) -> Result<Option<Vec<Diagnostic>>>,
    ) -> Result<bool> {
        let mut suspects = Vec::new();
        for (file, draft) in self.drafts.iter().enumerate() {
            let theirs = draft.pieces.iter().enumerate().filter(|(_, piece)| piece.is_their_work());
            suspects.extend(theirs.map(|(index, piece)| (piece.exercise.is_some(), file, index)));
        }
        // Helpers come before answers, so that any start of the list can be built by itself.
        suspects.sort_unstable();
        let mut fails_with = |kept: usize| -> Result<bool> {
            let aside = &suspects[kept..];
            let texts: Vec<_> = aside
                .iter()
                .map(|&(_, file, index)| self.drafts[file].pieces[index].theirs.take())
                .collect();
            let errors = errors_with(self.library())?.unwrap_or_default();
            for (&(_, file, index), text) in aside.iter().zip(texts) {
                self.drafts[file].pieces[index].theirs = text;
            }
            // Without some helpers, others may fail for that reason alone.
            let has_all_helpers = aside.iter().all(|&(is_answer, ..)| is_answer);
            Ok(errors.iter().any(|other| has_all_helpers || other.code() == error.code()))
        };
        let (mut innocent, mut guilty) = (0, suspects.len());
        while guilty - innocent > 1 {
            let half = (innocent + guilty) / 2;
            if fails_with(half)? { guilty = half } else { innocent = half }
        }
        if innocent == 0 && (suspects.is_empty() || fails_with(0)?) {
            return Ok(false);
        }
        let (_, file, index) = suspects[innocent];
        self.drafts[file].pieces[index].leave_out(0, &error.message);
        Ok(true)
    }

    fn pieces(&mut self) -> impl Iterator<Item = &mut Piece<'a>> {
        self.drafts.iter_mut().flat_map(|draft| &mut draft.pieces)
    }

    /// Whether ours can stand in for `function`. It cannot if it does not compile there, as when
    /// it calls given code that the student has changed.
    pub fn can_lend(&self, function: &str) -> bool {
        let mut pieces = self.drafts.iter().flat_map(|draft| &draft.pieces);
        pieces
            .any(|piece| piece.has_switch && piece.exercise.is_some_and(|it| it.name() == function))
    }

    /// Why the student's `function`, in the file at `path`, is left out, if it is.
    pub fn errors_of(&self, function: &str, path: &str) -> Option<String> {
        let pieces = &self.drafts.iter().find(|draft| draft.path == path)?.pieces;
        let mut versions =
            pieces.iter().filter(|piece| piece.exercise.is_some_and(|one| one.name() == function));
        let own = versions.find_map(|piece| piece.error.clone())?;
        let helpers = pieces.iter().filter(|piece| piece.exercise.is_none());
        let errors = helpers.filter_map(|piece| piece.error.as_ref()).take(HELPER_ERRORS_SHOWN);
        // A helper that is left out is often the cause, so it comes first.
        Some(errors.map(|error| format!("{error}\n")).collect::<String>() + &own)
    }

    /// A line of the mended library, as a line of the student's own files.
    pub fn origin(&self, place: &Place) -> Option<Place> {
        let draft = self.drafts.iter().find(|draft| draft.path == place.file)?;
        let (index, offset) = draft.piece_at(place.line)?;
        let Place { file, line } = draft.pieces[index].origin.clone()?;
        Some(Place { file, line: line + offset.unwrap_or(0) })
    }
}

/// `steps`, in which each check of a hidden step that has one of these `errors` only fails; `None`
/// if none has. A student could not try those checks, so one that does not compile with their
/// function costs its own step, and no other.
fn without_hidden_checks(steps: &Texts, errors: &[Diagnostic]) -> Option<Texts> {
    let Diagnostic { place, message, .. } =
        errors.iter().find(|it| it.place.file.ends_with(HIDDEN))?;
    let mut text = steps.get(&place.file)?.clone();
    let item = source::items(&text)
        .into_iter()
        .rfind(|it| line_at(&text, it.range.start) <= place.line)?;
    let whole = &text[item.range.clone()];
    let stub =
        format!("{} panic!(\"{{}}\", {message:?}) }}", &whole[..Signature::of(whole).body_at]);
    // If the error is in its very signature, it goes, and then so do those that call it.
    let is_a_stub = whole.contains(" panic!(\"{}\", \"error");
    let is_mendable = item.kind == ItemKind::Function && !is_a_stub;
    text.replace_range(item.range, if is_mendable { &stub } else { "" });
    Some(steps.clone().into_iter().chain([(place.file.clone(), text)]).collect())
}
