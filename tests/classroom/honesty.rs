//! Honest code loses nothing in marking, and wrong or borrowed code earns nothing.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use backtracking::support::random::Random;
use backtracking::workbook::course::Exercise;
use backtracking::workbook::layout::module_path;
use backtracking::workbook::proof::Expected;
use backtracking::workbook::source::{self, Kind};

use crate::common::{Ran, Scratch, data, files_under, finish, run};
use crate::desk::{COURSE, Desk, exercise, variants};

fn grade(path: &str, chapters: &str, flags: &[&str]) -> Ran {
    run("workbook", &[&["grade", path, "--chapters", chapters], flags].concat())
}

fn copy_files(from: &Path, to: &Path) {
    for file in files_under(from) {
        let target = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::copy(&file, target).unwrap();
    }
}

fn unpack(archive: &str, into: &Path) {
    fs::create_dir_all(into).unwrap();
    let archive = data(&format!("stored/{archive}"));
    assert_eq!(finish(Command::new("tar").args(["xzf", &archive]).current_dir(into), b"").code, 0);
}

/// The points of a function's step in a report, or `None` if it is not there.
fn earned(report: &str, function: &str) -> Option<u32> {
    let line = report
        .lines()
        .find(|line| !line.starts_with(' ') && line.split_whitespace().nth(1) == Some(function))?;
    line.rsplit(' ').next()?.split('/').next()?.parse().ok()
}

/// The samples are model-written. Each is laid over the blanks of release 1.0.
#[test]
#[ignore = "builds submissions"]
fn each_sample_gets_its_fair_mark() {
    let expected = fs::read_to_string(data("submissions/EXPECTED.txt")).unwrap();
    let rows: Vec<Vec<&str>> =
        expected.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 10);
    let scratch = Scratch::new();
    for row in &rows {
        let folder = scratch.0.join(row[1]).join(row[0]);
        unpack("1.0/blank-src.tar.gz", &folder);
        copy_files(Path::new(&data(&format!("submissions/{}", row[0]))), &folder);
    }
    for chapters in ["1", "3", "4", "1,2,3"] {
        let csv = grade(&scratch.path(chapters), chapters, &["--csv", "-"]).out;
        for row in rows.iter().filter(|row| row[1] == chapters) {
            let line =
                csv.lines().find(|line| line.starts_with(&format!("{},{},", row[0], row[2])));
            let line = line.unwrap_or_else(|| panic!("{row:?} in {csv}"));
            let edits_given_code = ["clone-bound", "derive-added"].contains(&row[0]);
            assert_eq!(line.contains("given code was changed"), edits_given_code, "{line}");
        }
    }
}

/// At a release, store a copy with every chapter beside these, and add what this test then prints.
#[test]
fn the_given_code_of_a_release_is_known_by_its_fingerprints() {
    for archive in ["1.0/solved-copy.tar.gz", "1.1/copy.tar.gz"] {
        let scratch = Scratch::new();
        unpack(archive, &scratch.0);
        let known = include_str!("../../src/workbook/grade/released.txt");
        let mut unknown = BTreeSet::new();
        for file in COURSE.common.iter().chain(COURSE.chapters().flat_map(|it| &it.files)) {
            let Some(path) = module_path(&file.place).filter(|path| !path.contains("replay"))
            else {
                continue;
            };
            let read = |place: &str| fs::read_to_string(scratch.0.join("copy").join(place));
            let text = read(&path).or_else(|_| read(&file.place)).unwrap_or_default();
            let given = source::items(&text)
                .into_iter()
                .filter(|item| matches!(item.kind, Kind::Function | Kind::Other));
            unknown.extend(given.map(|item| source::fingerprint(&text[item.range])));
        }
        assert!(unknown.len() > 300);
        unknown.retain(|fingerprint| !known.contains(fingerprint));
        assert!(unknown.is_empty(), "unknown in {archive}: {}", Vec::from_iter(unknown).join(" "));
    }
}
