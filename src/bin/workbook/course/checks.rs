//! The slips in a teacher's course that show without building it.

use super::chapter::{Chapter, MANIFEST};
use super::manifest::{Step, joined};
use super::whole::Course;
use backtracking::support::error::Result;

impl Course {
    /// Checks that each chapter read from disk agrees with itself and with the others.
    pub(super) fn check_own_chapters(&self) -> Result<()> {
        for chapter in self.own_chapters() {
            chapter.check_steps()?;
            let error = |cause| Err(chapter.folder.error(&joined(&chapter.name, MANIFEST), cause));
            let others = || self.known.iter().filter(|other| other.name != chapter.name);
            if let Some(twin) = others().find(|other| other.number == chapter.number) {
                return error(format!(
                    "chapter {} is `{}`; choose another number",
                    twin.number, twin.name
                ));
            }
            if let Some(name) = chapter.uses.iter().find(|name| self.chapter(name).is_none()) {
                return error(format!("it uses `{name}`, and no chapter has that name"));
            }
            for file in &chapter.files {
                let mut taken = others().flat_map(|other| &other.files).chain(&self.common);
                if taken.any(|other| other.place == file.place && other.text != file.text) {
                    return error(format!("another file has the place {}", file.place));
                }
            }
            for step in &chapter.steps {
                let checked =
                    self.check_step(chapter, step).and_then(|()| self.check_as_set(chapter, step));
                checked.map_err(|cause| chapter.slip(step, cause))?;
            }
        }
        Ok(())
    }

    fn check_step(&self, chapter: &Chapter, step: &Step) -> std::result::Result<(), String> {
        let function = &step.function;
        let has_it = |other: &&Chapter| other.steps.iter().any(|step| step.function == *function);
        if let Some(other) =
            self.known.iter().filter(has_it).find(|other| other.name != chapter.name)
        {
            return Err(format!(
                "chapter `{}` has a function `{function}` too; rename yours",
                other.name
            ));
        }
        let earlier = self.all_steps().take_while(|other| other.id != step.id);
        let earlier: Vec<&String> = earlier.map(|other| &other.function).collect();
        match step.needs.iter().find(|need| *need == function || !earlier.contains(need)) {
            Some(need) => Err(format!("it needs `{need}`, which is not another, earlier function")),
            None => Ok(()),
        }
    }

    /// Checks that a student can do `step` with what `course.txt` sets, and gets no more than that.
    fn check_as_set(&self, chapter: &Chapter, step: &Step) -> std::result::Result<(), String> {
        let is_set = |function: &str| {
            self.chapters().flat_map(|chapter| &chapter.steps).any(|step| step.function == function)
        };
        if let Some(need) = step.needs.iter().find(|need| self.sets(chapter) && !is_set(need)) {
            return Err(format!(
                "it needs `{need}`, which a copy would leave blank: list its chapter in course.txt, \
                 and `give` it if it is not to be marked"
            ));
        }
        let Some(own) = self.exercise(&step.function).filter(|_| step.given) else { return Ok(()) };
        let mut others = chapter.exercises().filter(|other| {
            other.place == own.place
                && other.helpers.first_used.is_some()
                && !self.gives(other.name())
        });
        match own.helpers.first_used.as_ref().zip(others.next()) {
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
