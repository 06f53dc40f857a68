//! `workbook book`, and the book of a copy.

use std::fs;

use backtracking::replay::recording_of;

use crate::common::{Scratch, run};

/// The text between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

#[test]
fn each_replay_is_the_one_that_its_command_writes() {
    const GRID: &str =
        "1.......8.4..8312.83.1..........57.15..3..2.6...6..4534.....61..587.........2.8..";
    let scratch = Scratch::new();
    let (course, text) = (scratch.path("course"), scratch.path("course/cryptarithm/text.md"));
    run("workbook", &["course", &course]);
    let forms = ["rooks 3x4", "kings 4 --limit=2", "knights 3", "cover 2x3 --example trominoes"];
    let forms = forms.map(String::from).into_iter().chain([format!("pistes --cross 9r4c5 {GRID}")]);
    let more: String =
        forms.map(|it| format!("\n```replay\n{it} --html replay.html\n```\n")).collect();
    fs::write(&text, fs::read_to_string(&text).unwrap() + &more).unwrap();

    let (book, page) = (scratch.path("book.html"), scratch.path("replay.html"));
    run("workbook", &["book", &book, "--course", &course, "--chapters", "all"]);
    let book = fs::read_to_string(book).unwrap();
    let replays = between(&book, "<figure class=\"replay\">", "</figure>");
    assert!(replays.len() >= 11);
    // Only a copy has the program `first`.
    for replay in replays.iter().filter(|replay| !replay.contains("<code>first ")) {
        let command = between(replay, "title=\"", " replay.html\"")[0];
        let words: Vec<&str> = command.split(' ').chain([&page[..]]).collect();
        run(words[0], &words[1..]);
        let own = fs::read_to_string(&page).unwrap();
        assert_eq!(recording_of(&own), Some(between(replay, "json\">", "<")[0]), "{command}");
    }
}

#[test]
fn a_copy_has_the_same_book_and_the_figures_that_its_markdown_shows() {
    let scratch = Scratch::new();
    // Chapter 7 shows a figure of chapter 2.
    run("workbook", &["new", &scratch.path("copy"), "--chapters", "cover,fast"]);
    run("workbook", &["book", &scratch.path("book.html"), "--chapters", "cover,fast"]);
    let read = |name: &str| fs::read_to_string(scratch.path(name)).expect(name);
    assert!(read("copy/exercises.html") == read("book.html"));
    let markdown = read("copy/exercises.md");
    let mut files = between(&markdown, "](", ")");
    files.retain(|target| !target.starts_with('#'));
    assert!(files.contains(&"given/figures/queens/four-queens.svg"));
    for file in files {
        assert!(read(&format!("copy/{file}")).starts_with("<svg"));
    }
}

#[test]
fn it_replaces_a_file_only_when_forced_and_can_leave_the_hints_out() {
    let scratch = Scratch::new();
    let book = scratch.path("book.html");
    let has_folds = || fs::read_to_string(&book).unwrap().contains("<details>");
    run("workbook", &["book", &book]);
    assert!(run("workbook", &["book", &book, "--no-hints"]).err.contains("--force"));
    assert!(has_folds());
    run("workbook", &["book", &book, "--no-hints", "--force"]);
    assert!(!has_folds());
}

#[test]
#[ignore = "builds a chapter"]
fn a_teachers_figure_reaches_the_copy_and_check_reports_unsupported_markdown() {
    let scratch = Scratch::new();
    let (course, text) = (scratch.path("course"), scratch.path("course/cryptarithm/text.md"));
    run("workbook", &["course", &course]);
    let svg = "<svg xmlns=\"http://www.w3.org/2000/svg\"><circle r=\"7\"/></svg>";
    fs::create_dir(scratch.path("course/cryptarithm/figures")).unwrap();
    fs::write(scratch.path("course/cryptarithm/figures/dot.svg"), svg).unwrap();
    let good = fs::read_to_string(&text).unwrap() + "\n![A dot.](figures/dot.svg)\n\n";
    fs::write(&text, &good).unwrap();
    run("workbook", &["new", &scratch.path("copy"), "--course", &course]);
    let book = fs::read_to_string(scratch.path("copy/exercises.html")).unwrap();
    assert!(book.contains("%3Ccircle r=%227%22/%3E"));

    // The copy keeps the figure with its course too, since adding a chapter makes the book again.
    let kept = scratch.path("copy/given/course/cryptarithm/figures/dot.svg");
    assert_eq!(fs::read_to_string(kept).unwrap().trim_end(), svg);

    fs::write(&text, format!("{good}> A quotation.\n")).unwrap();
    let (checked, line) = (run("workbook", &["check", &course]), good.lines().count() + 1);
    assert!(checked.out.contains(&format!("text.md: line {line}: quotations")), "{checked:#?}");
    assert_eq!(checked.code, 1);
}
