//! The builds by which a Rust project earns its marks.
//!
//! 1. The student's files are built whole and as they are, with our steps. What passes is earned.
//! 2. For the steps left, or if that does not build, a `mended` build leaves out what does not
//!    compile, and our functions stand in for failed ones. This can only add points.
//! 3. *Secrets* come last, in a build of their own: the hidden steps, and a teacher's solutions as
//!    stand-ins. Of that build a student learns the verdicts only.

use std::collections::BTreeSet;

use backtracking::support::error::{Error, Result};
use backtracking::support::language::tr;

use super::marking::{Build, Marking};
use super::mended::Mended;
use super::piece::STAND_INS;
use super::project::Project;
use super::sheet::Mark;
use crate::course::{Chapter, Step};
use crate::layout::{self, Audience};
use crate::runner::supervisor::{Ending, Outcome, Place};
use crate::runner::{Finding, Verdict};
use crate::text_files::Texts;
use crate::workshop::{Built, Sources, Workshop};

/// A mark for each step of the course.
pub fn mark(project: &Project, workshop: &Workshop) -> Result<Vec<Mark>> {
    let (course, mut marking) = (project.reference.course, Marking::new(project));
    let written = course.steps().filter(|step| !project.is_blank(&step.function));
    let (hidden, visible): (Vec<&Step>, Vec<&Step>) = written.partition(|step| step.hidden);
    if visible.is_empty() {
        return Ok(marking.finish());
    }
    // The second build has the same steps as the first, so that the compiler's cache serves it.
    let files = files_of(&visible, &marking);
    let library = &project.needed_by(&files, project.texts());
    let steps = workshop.build(Sources {
        library,
        steps: &files,
        binaries: &Texts::new(),
        has_secrets: false,
    })?;
    let builds = steps.is_ok();
    let as_it_is = RustBuild { project, steps, mended: None };
    // A step on top of an endless function would only wait for its limit too, so its turn comes
    // after the mended build's.
    let mut postponed = Vec::new();
    for &step in visible.iter().filter(|_| builds) {
        if marking.marks_of_needs(step).any(|mark| mark.finding.verdict() == Verdict::TooSlow) {
            postponed.push(step);
        } else {
            marking.try_as_it_is(step, &as_it_is)?;
        }
    }

    let mut mended = Mended::new(project, builds);
    let could_gain = |step: &&Step| {
        !marking.is_passed(step) && (!builds || !marking.failed_needs(step).is_empty())
    };
    let left: Vec<&Step> = visible.iter().copied().filter(could_gain).collect();
    follow_through(&left, files, &mut marking, &mut mended, workshop)?;
    postponed.retain(|step| !marking.is_passed(step));
    postponed.into_iter().try_for_each(|step| marking.try_as_it_is(step, &as_it_is))?;

    marking.has_secrets = true;
    let could_gain = |step: &&Step| {
        !marking.is_passed(step)
            && marking.failed_needs(step).iter().any(|it| marking.is_secret(it))
    };
    let left: Vec<&Step> =
        hidden.into_iter().chain(visible.into_iter().filter(could_gain)).collect();
    let hushed = |_| Error::new(tr!("the build of the hidden steps failed"));
    let files = files_of(&left, &marking);
    follow_through(&left, files, &mut marking, &mut mended, workshop).map_err(hushed)?;
    Ok(marking.finish())
}

/// The files of the chapters that `steps` are in.
fn files_of(steps: &[&Step], marking: &Marking) -> Texts {
    let has_one = |chapter: &&Chapter| {
        chapter.steps.iter().any(|own| steps.iter().any(|step| step.id == own.id))
    };
    let audience = if marking.has_secrets { Audience::Teacher } else { Audience::Student(None) };
    layout::steps(marking.project.reference.course.chapters().filter(has_one), audience)
}

/// Tries the steps that are `left`, which these `files` have, on a mended build.
fn follow_through<'a>(
    left: &[&'a Step],
    files: Texts,
    marking: &mut Marking<'a>,
    mended: &mut Mended<'a>,
    workshop: &Workshop,
) -> Result<()> {
    if left.is_empty() {
        return Ok(());
    }
    mended.lend(&BTreeSet::from_iter(left.iter().flat_map(|step| marking.failed_needs(step))));
    let steps = mended.build(workshop, files, marking.has_secrets)?;
    match &steps {
        Err(_) if mended.builds && !marking.has_secrets => Ok(()),
        Err(errors) if !marking.has_secrets => {
            let message = &errors[0].message;
            Err(Error::new(tr!("it does not build, even without its answers: {message}", message)))
        }
        _ => marking
            .try_on(left, &RustBuild { project: marking.project, steps, mended: Some(mended) }),
    }
}

struct RustBuild<'a> {
    project: &'a Project<'a>,
    steps: Built<'a>,
    /// `None` for the project as it is.
    mended: Option<&'a Mended<'a>>,
}

impl Build for RustBuild<'_> {
    fn errors_of(&self, step: &Step) -> Option<String> {
        let own = self.mended?.errors_of(&step.function, self.project.reference.place_of(step));
        own.or_else(|| Some(self.steps.as_ref().err()?[0].message.clone()))
    }

    fn can_lend(&self, function: &str) -> bool {
        self.mended.is_some_and(|mended| mended.can_lend(function))
    }

    fn run(&self, step: &Step, stand_ins: &[&str]) -> Result<(Finding, Vec<String>)> {
        let steps = self.steps.as_ref().map_err(|errors| Error::new(&errors[0].message))?;
        let (mut finding, called) = steps.run(&step.id, (STAND_INS, &stand_ins.join(" ")))?;
        // A panic is told at its line in the student's own file, under the name that they gave it.
        if let Finding::Ran(Outcome { ending: Ending::Panicked(_, place), .. }) = &mut finding {
            let own = self
                .project
                .files
                .get(&place.file)
                .map(|file| Place { file: file.name.clone(), line: place.line });
            *place = self.mended.and_then(|it| it.origin(place)).or(own).unwrap_or(place.clone());
        }
        Ok((finding, called))
    }
}
