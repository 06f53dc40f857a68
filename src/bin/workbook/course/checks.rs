//! The mistakes in a teacher's course that show without building it.

use super::chapter::{Chapter, MANIFEST};
use super::exercise::{Exercise, MARKER};
use super::folder::Folder;
use super::manifest::{LineError, Step, joined};
use super::whole::Course;
use crate::source::line_at;
use backtracking::support::error::Error;

impl Course {
    /// Checks that each chapter read from disk agrees with itself and with the others.
    pub(super) fn check_own_chapters(&self) -> Result<(), Error> {
        for chapter in self.known.iter().filter(|chapter| chapter.folder != Folder::Embedded) {
            for step in &chapter.steps {
                check_files(chapter, step).map_err(|cause| chapter.error(step, cause))?;
            }
            check_markers(chapter)?;
            let manifest = joined(&chapter.name, MANIFEST);
            self.check_manifest(chapter).map_err(|cause| chapter.folder.error(&manifest, cause))?;
            for step in &chapter.steps {
                let checked = self.check_names(chapter, step).and(self.check_as_set(chapter, step));
                checked.map_err(|cause| chapter.error(step, cause))?;
            }
        }
        Ok(())
    }

    fn others(&self, chapter: &Chapter) -> impl Iterator<Item = &Chapter> {
        self.known.iter().filter(|other| other.name != chapter.name)
    }

    fn check_manifest(&self, chapter: &Chapter) -> Result<(), String> {
        if let Some(twin) = self.others(chapter).find(|other| other.number == chapter.number) {
            return Err(format!(
                "chapter {} is `{}`; choose another number",
                twin.number, twin.name
            ));
        }
        if let Some(name) = chapter.uses.iter().find(|name| self.chapter(name).is_none()) {
            return Err(format!("it uses `{name}`, and no chapter has that name"));
        }
        for file in &chapter.files {
            let mut taken = self.others(chapter).flat_map(|other| &other.files).chain(&self.common);
            if taken.any(|other| other.place == file.place && other.text != file.text) {
                return Err(format!("another file has the place {}", file.place));
            }
        }
        Ok(())
    }

    fn check_names(&self, chapter: &Chapter, step: &Step) -> Result<(), String> {
        let function = &step.function;
        let has_it = |other: &&Chapter| !other.steps_of(function).is_empty();
        if let Some(Chapter { name, .. }) = self.others(chapter).find(has_it) {
            return Err(format!("chapter `{name}` has a function `{function}` too; rename yours"));
        }
        let earlier = self.all_steps().take_while(|other| other.id != step.id);
        let earlier: Vec<&String> = earlier.map(|other| &other.function).collect();
        match step.needs.iter().find(|need| *need == function || !earlier.contains(need)) {
            Some(need) => Err(format!("it needs `{need}`, which is not another, earlier function")),
            None => Ok(()),
        }
    }

    /// Checks that a student can do `step` with what `course.txt` sets, and gets no more than that.
    fn check_as_set(&self, chapter: &Chapter, step: &Step) -> Result<(), String> {
        let is_set = |function: &str| self.chapters().any(|it| !it.steps_of(function).is_empty());
        if let Some(need) = step.needs.iter().find(|need| self.sets(chapter) && !is_set(need)) {
            return Err(format!(
                "it needs `{need}`, which a copy would leave blank: list its chapter in course.txt, \
                 and `give` it if it is not to be marked"
            ));
        }
        let Some(own) = self.exercise(&step.function).filter(|_| step.given) else { return Ok(()) };
        let shares_helpers =
            |it: &&Exercise| it.place == own.place && it.helpers.first_used.is_some();
        let other = chapter.exercises().filter(shares_helpers).find(|it| !self.gives(it.name()));
        match own.helpers.first_used.as_ref().zip(other) {
            Some((helper, other)) => Err(format!(
                "course.txt gives `{}`, which uses `{helper}`, so students would also get the helpers of `{}`: \
                 move `{helper}` above the line `// Solution only`",
                own.name(),
                other.name()
            )),
            None => Ok(()),
        }
    }
}

/// Checks that `step` has its check and its blank. A function with no marker would reach the
/// students with its answer.
fn check_files(chapter: &Chapter, step: &Step) -> Result<(), String> {
    let (function, checks) = (&step.function, step.file());
    if !chapter.folder.has(&joined(&chapter.name, checks)) {
        Err(format!("its check belongs in {checks}, which is missing"))
    } else if chapter.steps_of(function).iter().all(|other| other.hidden) {
        Err(format!("`{function}` also needs a step that is not hidden, even of 0 points"))
    } else if chapter.exercises().all(|exercise| exercise.name() != function) {
        Err(format!(
            "no file of the chapter has a function `{function}` with a line `{MARKER}…` in it"
        ))
    } else {
        Ok(())
    }
}

/// Checks that each function with a marker has a step.
fn check_markers(chapter: &Chapter) -> Result<(), Error> {
    for file in &chapter.files {
        if let Some(lone) =
            file.exercises().iter().find(|it| chapter.steps_of(it.name()).is_empty())
        {
            let line = line_at(&file.text, lone.item.name_at);
            let cause = format!("`{}` has no step in {MANIFEST}", lone.name());
            return Err(chapter.folder.error_at(&file.origin, LineError { line, cause }));
        }
    }
    Ok(())
}
