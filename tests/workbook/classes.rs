//! Whose work is whose, and which version counts, over many classes. Nothing is built.

use backtracking::support::scratch;

use super::common::{Scratch, sized};
use crate::course::Course;
use crate::grade::class::Search;
use crate::grade::roster::Person;
use crate::grade::version::Versions;
use crate::reference::Reference;

#[path = "../classroom/wrapping.rs"]
#[allow(dead_code, reason = "the test of the command uses the rest")]
mod wrapping;

#[test]
fn each_student_gets_their_own_latest_work_or_a_held_row() {
    let course = Course::embedded().with_chapters("sudoku").unwrap();
    let (reference, mut marked) = (&Reference::new(&course), 0);
    for seed in 0..sized(40, 600) {
        let (class, folder) = (wrapping::class(&course, seed), Scratch::new());
        class.files.iter().for_each(|(name, bytes)| _ = folder.write(name, bytes));
        let people =
            class.students.iter().map(|it| Person { name: it.name.clone(), ..Person::default() });
        let search = Search {
            ours: Vec::new(),
            roster: &Vec::from_iter(people.filter(|_| class.has_roster)),
            roster_is_whole: class.has_roster,
            reference,
            scratch: scratch::Scratch::new().unwrap(),
            passed_over: Vec::new(),
        };
        let mut rows = search.read(&folder.0.join(class.path), false).unwrap().submissions;
        assert!(class.is_ambiguous || rows.len() == class.students.len(), "seed {seed}");
        rows.retain(|row| !(class.is_ambiguous && row.may_be_a_group));
        for row in rows {
            let versions = Versions::new(&row.files.as_ref().unwrap().sources, reference);
            let student = class.students.iter().find(|it| it.name == row.student);
            let student = student.unwrap_or_else(|| panic!("seed {seed}: who is {}?", row.student));
            assert!(row.doubt.is_none() && !row.may_be_a_group, "seed {seed}");
            let counted = versions.counted(None);
            assert_eq!(counted.is_err(), student.is_ambiguous, "seed {seed}: {}", row.student);
            let Ok(answers) = counted else { continue };
            let points = answers.iter().map(|it| course.step(it.function()).unwrap().points);
            assert_eq!(points.sum::<u32>(), student.score, "seed {seed}");
            assert!(answers.iter().all(|it| it.text().contains(&student.signature)), "seed {seed}");
            marked += 1;
        }
    }
    assert!(marked > 100);
}
