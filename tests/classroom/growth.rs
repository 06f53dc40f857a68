//! A copy gains chapters, takes in the files of release 1.0, and is handed in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{Scratch, files_under, finish, run};
use crate::desk::{COURSE, Desk, exercise, verdict};

/// The files of a copy, but for its backups and its builds.
fn contents(desk: &Desk) -> BTreeMap<PathBuf, String> {
    let read = |path: PathBuf| {
        let place = path.strip_prefix(&desk.root).unwrap().to_owned();
        let is_kept = !place.starts_with(".workbook") && !place.starts_with("target");
        is_kept.then(|| (place, fs::read_to_string(path).unwrap()))
    };
    files_under(&desk.root).into_iter().filter_map(read).collect()
}

#[track_caller]
fn add(desk: &Desk, words: &[&str]) {
    let ran = desk.workbook(&[&["add"], words].concat());
    assert_eq!(ran.code, 0, "{ran:#?}");
}

#[test]
fn a_copy_that_grew_is_like_one_that_was_made_whole() {
    let scratch = Scratch::new();
    let (grown, whole) =
        (Desk::new(&scratch, "grown", "chess"), Desk::new(&scratch, "whole", "1,2,3,4"));
    add(&grown, &["queens"]);
    add(&grown, &["4", "sudoku"]);
    // Only the order of the modules and of the binaries may differ, and what was set at first.
    let sorted = |(place, text): (PathBuf, String)| {
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        lines.retain(|line| !line.starts_with("// course.txt: ") && !line.starts_with("added "));
        lines.sort();
        (place, lines)
    };
    let (grown, whole) = (contents(&grown), contents(&whole));
    assert_eq!(Vec::from_iter(grown.keys()), Vec::from_iter(whole.keys()));
    for (one, other) in grown.into_iter().zip(whole) {
        assert_eq!(sorted(one), sorted(other));
    }
}

#[test]
fn add_keeps_the_students_work_and_finishes_what_was_cut_short() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    desk.write("suivant", "None // mine");
    desk.edit("src/tp/sudoku.rs", |text| text.replace('\n', "\r\n"));
    desk.edit("given/library/tp/liste.rs", |text| text + "// begun early\n");
    desk.edit("src/lib.rs", |text| text + "\n// My own.\npub mod outils;\n");
    desk.edit("Cargo.toml", |text| text.replace("opt-level = 1", "opt-level = 3 # faster"));
    desk.edit("exercises.md", |text| text + "My notes.\n");
    let work = desk.read("src/tp/sudoku.rs");

    // A folder in the place of the last file but one stops it near its end.
    let manifest = desk.read("Cargo.toml");
    fs::create_dir_all(desk.root.join("given/steps/cover.rs")).unwrap();
    desk.workbook(&["add", "queens,cover"]).assert_refused(&["cover.rs"]);
    assert!(desk.root.join("src/cover/mod.rs").exists() && desk.read("Cargo.toml") == manifest);
    fs::remove_dir(desk.root.join("given/steps/cover.rs")).unwrap();
    add(&desk, &["queens,cover"]);

    assert_eq!(desk.read("src/tp/sudoku.rs"), work);
    assert!(desk.read("src/tp/liste.rs").ends_with("// begun early\n"));
    assert!(desk.read("src/lib.rs").ends_with("\n// My own.\npub mod outils;\n"));
    assert!(desk.read("Cargo.toml").contains("opt-level = 3 # faster"));
    let backups = files_under(&desk.root.join(".workbook/backups"));
    assert!(backups.iter().any(|path| fs::read_to_string(path).unwrap().ends_with("My notes.\n")));

    let before = contents(&desk);
    assert!(desk.workbook(&["add", "cover"]).out.contains("already here"));
    desk.workbook(&["add", "covr"]).assert_refused(&["no chapter is named `covr`"]);
    desk.workbook(&["add"]).assert_refused(&["CHAPTERS is missing", "5 sat"]);
    scratch.write("copy/src/sat.rs", "// mine");
    desk.workbook(&["add", "sat"]).assert_refused(&["sat.rs", "rename your file"]);
    fs::remove_file(desk.root.join("src/sat.rs")).unwrap();
    assert!(contents(&desk) == before);
}

#[test]
fn a_teachers_chapter_is_added_and_outlives_the_next_addition() {
    let scratch = Scratch::new();
    let course = scratch.path("course");
    assert_eq!(run("workbook", &["course", &course]).code, 0);
    let whole = Desk { root: scratch.path("whole").into() };
    let chapters = "sudoku,cover,cryptarithm";
    run("workbook", &["new", &scratch.path("whole"), "--course", &course, "--chapters", chapters]);
    let desk = Desk::new(&scratch, "copy", "sudoku");
    desk.workbook(&["add", "cryptarithm"]).assert_refused(&["no chapter is named"]);
    add(&desk, &["cryptarithm", "--course", &course]);
    add(&desk, &["cover"]);
    for file in
        ["given/steps/main.rs", "given/steps/cryptarithm.rs", "src/cryptarithm.rs", "exercises.md"]
    {
        let [grown, whole] = [&desk, &whole]
            .map(|it| it.read(file).split("// course.txt: ").next().map(String::from));
        assert_eq!(grown, whole, "{file}");
    }
    assert!(contents(&desk).values().all(|text| !text.contains("solve_or_refuse")));
    let other = scratch.write("other/course.txt", "chapters sudoku\n").replace("course.txt", "");
    desk.workbook(&["add", "sat", "--course", &other]).assert_refused(&["`cryptarithm`"]);
}

#[test]
fn pack_leaves_out_what_is_made_again_and_replaces_nothing() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    for file in ["target/debug/built", ".git/config", "old.zip", "réponses.txt", "src/outils.rs"] {
        scratch.write(&format!("copy/{file}"), "mine");
    }
    desk.workbook(&["pack", "old.zip"]).assert_refused(&["this file exists"]);
    desk.workbook(&["pack", "src/lib.rs", "--force"]).assert_refused(&["must end with .zip"]);
    assert_eq!(desk.workbook(&["pack", "work.zip"]).code, 0);
    let archive = fs::read(desk.root.join("work.zip")).unwrap();
    let archive = String::from_utf8_lossy(&archive);
    assert!(
        ["réponses.txt", "src/outils.rs", "Cargo.toml"].iter().all(|name| archive.contains(name))
    );
    assert!(!["debug/built", ".git/config", "old.zip"].iter().any(|name| archive.contains(name)));
    scratch.write("copy/film.mp4", vec![0; 17 << 20]);
    desk.workbook(&["pack", "big.zip"]).assert_refused(&["16 MB", "film.mp4"]);
}

#[test]
#[ignore = "builds a copy"]
fn a_copy_of_format_1_grows_with_its_work_and_is_handed_in() {
    let scratch = Scratch::new();
    let desk = Desk::stored(&scratch, "copy.tar.gz");
    let is_work =
        |place: &Path| COURSE.exercises().any(|exercise| Path::new(&exercise.place) == place);
    let before = contents(&desk);
    let marks = |path: &str| {
        let marks = desk.workbook(&["grade", path, "--chapters", "1,4", "--csv", "-"]).out;
        marks.lines().nth(1).unwrap().split(',').skip(1).take(21).collect::<Vec<_>>().join(",")
    };
    assert_eq!(desk.workbook(&["pack", "../before.zip"]).code, 0);
    add(&desk, &["all"]);
    let after = contents(&desk);
    assert!(before.iter().all(|(place, text)| !is_work(place) || after[place] == *text));
    assert!(
        !desk.root.join("src/replay").exists() && desk.read("Cargo.toml").contains("format = 3")
    );

    let tested = desk.cargo(&["test", "sudoku"]);
    assert!(!tested.err.contains("warning"), "{}", tested.err);
    assert_eq!([verdict(&tested, "suivant"), verdict(&tested, "valide")], ["passed", "wrong"]);
    assert_eq!(desk.workbook(&["pack", "../after.zip"]).code, 0);
    let (before, after) = (marks("../before.zip"), marks("../after.zip"));
    assert!(before == after && after.contains(",80,6,0,0,12,"), "{before}\n{after}");
}

#[test]
#[ignore = "builds a copy"]
fn any_lesson_file_of_format_1_builds_in_a_new_copy() {
    let scratch = Scratch::new();
    let (old, new) =
        (Desk::stored(&scratch, "solved-copy.tar.gz"), Desk::new(&scratch, "new", "1,2,3,4,5,6,7"));
    let mut lessons = contents(&old);
    lessons.retain(|place, _| {
        place.starts_with("src") && !place.ends_with("src/lib.rs") && new.root.join(place).exists()
    });
    assert!(lessons.keys().any(|place| *place == Path::new(&exercise("dance").place)));
    let has_a_blank = |place: &Path| COURSE.exercises().any(|it| Path::new(&it.place) == place);
    for (place, text) in lessons.iter().filter(|(place, _)| has_a_blank(place)) {
        let (path, ours) = (new.root.join(place), new.read(place.to_str().unwrap()));
        if ours != *text {
            fs::write(&path, text).unwrap();
            let mut rustc = new.command("rustc");
            rustc.args([
                "--edition=2024",
                "--crate-type=lib",
                "--emit=metadata",
                "-Cincremental=target/alone",
            ]);
            let built = finish(rustc.args(["--cfg=lessons_only", "-Awarnings", "src/lib.rs"]), b"");
            assert_eq!(built.code, 0, "{}: {}", place.display(), built.err);
            fs::write(&path, ours).unwrap();
        }
    }
    lessons.iter().for_each(|(place, text)| fs::write(new.root.join(place), text).unwrap());
    let tested = new.cargo(&["test"]);
    assert!(tested.out.ends_with("score: 285/285\n"), "{tested:#?}");
}

#[test]
fn a_packed_copy_is_small_and_gets_its_tools_back() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "0,1,2,3");
    desk.solve_the_rest().edit("README.md", |text| text + "My notes.\n");
    assert_eq!(desk.workbook(&["pack", "../work.zip"]).code, 0);
    let files = crate::moodle::unzipped(&scratch.path("work.zip"));
    let bytes: usize = files.iter().map(|(_, text)| text.len()).sum();
    assert!(files.len() <= 30 && bytes <= 100_000, "{} files, {bytes} bytes", files.len());
    files.iter().for_each(|(name, text)| _ = scratch.write(&format!("unpacked/{name}"), text));
    let unpacked = Desk { root: scratch.path("unpacked").into() };
    add(&unpacked, &[]);
    assert!(contents(&unpacked) == contents(&desk));

    fs::remove_file(desk.root.join("given/course/course.txt")).unwrap();
    desk.workbook(&["hint", "1.1"]).assert_refused(&["course.txt", "missing"]);
}

#[test]
fn reset_finds_a_function_that_was_moved_and_leaves_its_namesakes() {
    let scratch = Scratch::new();
    let (desk, suivant) = (Desk::new(&scratch, "copy", "sudoku"), exercise("suivant"));
    let work = format!("use super::*;\n{}\n", suivant.solution());
    desk.edit("src/tp/sudoku.rs", |text| {
        text.replace(&suivant.blank(), "pub use super::cases::suivant;")
    });
    desk.edit("src/tp/mod.rs", |text| text + "mod cases;\nmod essai;\n");
    for name in ["cases", "essai", "unused"] {
        scratch.write(&format!("copy/src/tp/{name}.rs"), &work);
    }
    let lesson = desk.read("src/tp/sudoku.rs");
    assert!(desk.workbook(&["reset", "suivant"]).out.contains("blank again in src/tp/cases.rs"));
    assert!(desk.read("src/tp/cases.rs").contains(&suivant.blank()));
    assert_eq!([desk.read("src/tp/sudoku.rs"), desk.read("src/tp/essai.rs")], [lesson, work]);
    assert!(desk.workbook(&["reset", "suivant"]).out.contains("still blank"));
}
