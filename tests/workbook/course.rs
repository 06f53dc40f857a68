//! The course's texts, markers and manifests tell one story.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use super::common::files_under;
use crate::course::{Course, MARKER, text};
use crate::proof;

static COURSE: LazyLock<Course> = LazyLock::new(|| Course::embedded().with_those(|_| true));

#[test]
fn the_manifests_name_every_marked_file_and_every_file_of_steps() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = COURSE.chapters().flat_map(|chapter| &chapter.files).chain(&COURSE.common);
    let named: Vec<_> =
        files.map(|file| root.join("course").join(&file.origin).canonicalize().unwrap()).collect();
    for path in [files_under(&root.join("src")), files_under(&root.join("course"))].concat() {
        let text = fs::read_to_string(&path).unwrap();
        let is_marked = text.lines().any(|line| line.trim().starts_with(MARKER));
        let is_code = path.starts_with(root.join("course"))
            && path.extension().is_some_and(|end| end == "rs");
        if (is_marked || is_code)
            && !["course/starter", "course/c", "course/common/try.rs"]
                .iter()
                .any(|it| path.starts_with(root.join(it)))
        {
            assert!(named.contains(&path.canonicalize().unwrap()), "{}", path.display());
        }
    }
}

#[test]
fn the_text_has_each_step_with_its_signature_example_check_and_hints() {
    for chapter in COURSE.chapters() {
        assert_eq!(
            Vec::from_iter(proof::compare_text(chapter).iter().map(ToString::to_string)),
            [""; 0]
        );
        for (index, step) in chapter.steps.iter().enumerate() {
            let section = text::of_steps(&chapter.text, &chapter.steps)[index].unwrap();
            assert!((1..=3).contains(&step.hints.len()), "{}", step.id);
            assert!(section.contains("Check: `cargo test "), "{}", step.id);
            let is_first = COURSE.step(&step.function).unwrap().id == step.id;
            assert!(section.contains("Example") || !is_first, "{}", step.id);
        }
    }
}
