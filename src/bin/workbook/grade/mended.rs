//! A submission's second build: what does not compile is left out, and our solutions can stand in.
//!
//! The compiler decides. Each error points at a piece of a file, that piece falls back on ours (a
//! blank, or the given code), and the build is tried again.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::piece::Piece;
use super::project::Project;
use crate::layout::LIBRARY_ROOT;
use crate::runner::supervisor::Place;
use crate::source;
use crate::text_files::Texts;
use crate::workshop::{Built, Complaint, Workshop};
use backtracking::support::error::{Error, Result};
use backtracking::support::language::tr;

/// Each failed build leaves something out, so only a file of nonsense reaches this.
const MOST_BUILDS: usize = 60;
const HELPER_ERRORS_SHOWN: usize = 3;

pub struct Mended<'a> {
    /// The files that are not mended.
    others: Texts,
    drafts: Vec<Draft<'a>>,
}

impl<'a> Mended<'a> {
    /// `project`, with a switch in each of the functions to be `lent`. If it `builds` as it is,
    /// only their files are touched.
    pub fn new(project: &Project<'a>, lent: &BTreeSet<&str>, builds: bool) -> Self {
        let course = project.reference.course;
        let homes = lent.iter().filter_map(|function| Some(&course.exercise(function)?.place[..]));
        let holds_lent = |path: &&String| {
            let mut here = project
                .answers
                .iter()
                .filter(|answer| std::ptr::eq(answer.source, project.files[*path]));
            here.any(|answer| lent.contains(answer.exercise.name()))
        };
        let theirs = project.files.keys().filter(|path| !builds || holds_lent(path));
        let root = (!builds).then_some(LIBRARY_ROOT);
        let paths: BTreeSet<&str> = homes.chain(theirs.map(String::as_str)).chain(root).collect();
        let mut drafts: Vec<Draft> =
            paths.into_iter().map(|path| Draft::new(project, path, !builds)).collect();
        for piece in drafts.iter_mut().flat_map(|draft| &mut draft.pieces) {
            piece.has_switch =
                piece.exercise.is_some_and(|exercise| lent.contains(exercise.name()));
        }
        Self { others: project.texts(), drafts }
    }

    /// Builds it with `steps`. The errors are those that nothing could be left out for.
    pub fn build(&mut self, workshop: &Workshop, steps: &Texts) -> Result<Built> {
        for _ in 0..MOST_BUILDS {
            let complaints = match self.try_build(workshop, steps)? {
                Err(complaints) => complaints,
                built => return Ok(built),
            };
            let mended = self.leave_out_culprits(&complaints)
                || self.leave_out_signatures(&complaints, steps)
                || self.leave_out_by_halves(&complaints[0], workshop, steps)?;
            if !mended {
                return Ok(Err(complaints));
            }
        }
        Err(Error::new(format_args!("it still does not build after {MOST_BUILDS} tries")))
    }

    fn try_build(&mut self, workshop: &Workshop, steps: &Texts) -> Result<Built> {
        let mut library = self.others.clone();
        library.extend(self.drafts.iter_mut().map(|draft| (draft.path.clone(), draft.text())));
        workshop.build(&library, steps)
    }

    /// Leaves out each piece that is pointed at; false if there is none to blame.
    fn leave_out_culprits(&mut self, complaints: &[Complaint]) -> bool {
        // A mistake of syntax, which has no error code, makes the compiler accuse others too.
        let is_syntax =
            |complaint: &Complaint| complaint.sort() == "error" && complaint.place.line > 0;
        let only_syntax = complaints.iter().any(is_syntax);
        let mut blamed = BTreeSet::new();
        for Complaint { place, message } in
            complaints.iter().filter(|one| is_syntax(one) || !only_syntax)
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
    fn leave_out_signatures(&mut self, complaints: &[Complaint], steps: &Texts) -> bool {
        let with_its_line = |Complaint { place, message }: &Complaint| {
            let line = steps
                .get(&place.file)
                .and_then(|text| text.lines().nth(place.line.saturating_sub(1)));
            format!("{message} {}\n", line.unwrap_or(""))
        };
        let said: String = complaints.iter().map(with_its_line).collect();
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
        complaint: &Complaint,
        workshop: &Workshop,
        steps: &Texts,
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
            let complaints = self.try_build(workshop, steps)?.err().unwrap_or_default();
            for (&(_, file, index), text) in aside.iter().zip(texts) {
                self.drafts[file].pieces[index].theirs = text;
            }
            // Without some helpers, others may fail for that reason alone.
            let has_all_helpers = aside.iter().all(|&(is_answer, ..)| is_answer);
            Ok(complaints.iter().any(|other| has_all_helpers || other.sort() == complaint.sort()))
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
        self.drafts[file].pieces[index].leave_out(0, &complaint.message);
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
