//! The class's page. Its sheets are made up, so that 400 students need no build.

use std::time::Duration;

use crate::course::Course;
use crate::grade::unmarked::Unmarked;
use crate::grade::{self, Marks, Sheet, sheet::Mark};
use crate::runner::Finding;
use crate::runner::supervisor::{Ending, Outcome, Place};

use super::chromium::Chromium;
use super::common::Scratch;
use super::driver::Browser;
use super::firefox::Firefox;

const MARKUP: &str = "</pre></details><img src=x onerror=\"document.title='run'\"><b>&amp;";

fn ran(ending: Ending, input: &str) -> Finding {
    Finding::Ran(Outcome { ending, input: input.into(), output: String::new() })
}

fn panicked(file: &str, message: &str, input: &str) -> Finding {
    ran(Ending::Panicked(message.into(), Place { file: file.into(), line: 1 }), input)
}

/// A sheet on which every step is passed, by a function that nobody else has.
fn sheet(course: &Course, number: usize) -> Sheet {
    let mark = |id: &str, function: &str| Mark {
        id: id.into(),
        finding: ran(Ending::Returned, ""),
        code: Some(course.exercise(function).unwrap().solution().replacen(
            '{',
            &format!("{{ {number};"),
            1,
        )),
        stand_ins: Vec::new(),
        lines: Vec::new(),
        disclosure: grade::sheet::Disclosure::Whole,
    };
    Sheet {
        student: format!("Student {number:03}"),
        marks: Ok(course.steps().map(|step| mark(&step.id, &step.function)).collect()),
        remarks: Vec::new(),
        time: Duration::ZERO,
    }
}

fn mark<'a>(sheet: &'a mut Sheet, id: &str) -> &'a mut Mark {
    sheet.marks.iter_mut().flatten().find(|mark| mark.id == id).unwrap()
}

fn show(course: &Course, sheets: Vec<Sheet>, out_of: Option<f64>) -> Browser {
    show_in(Browser(Box::new(Chromium::start())), course, sheets, out_of)
}

fn show_in(
    mut browser: Browser,
    course: &Course,
    sheets: Vec<Sheet>,
    out_of: Option<f64>,
) -> Browser {
    let steps = course.steps().collect();
    let marks = Marks { steps, sheets, adjustments: Default::default(), out_of };
    let scratch = Scratch::new();
    browser.resize(1200, 800);
    browser.open(&scratch.write("class.html", grade::page(&marks, course)));
    browser
}

fn is_on_screen(browser: &mut Browser, selector: &str) -> bool {
    let test =
        "e.checkVisibility() && (y => y >= 0 && y < innerHeight)(e.getBoundingClientRect().y)";
    browser.eval(&format!("(e => {test})(document.querySelector({selector:?}))")) == "true"
}

#[test]
#[ignore = "needs chromium"]
fn a_class_of_400_shows_its_spread_and_leads_from_a_mistake_to_the_code() {
    let course = Course::embedded().with_chapters("sudoku,queens,chess").unwrap();
    let mut sheets: Vec<Sheet> = (0..400).map(|number| sheet(&course, number)).collect();
    // Of 120 points, 100 students lose the 8 of `valide`, and 100 others the 12 of `aux`.
    for (number, sheet) in sheets.iter_mut().enumerate().skip(200) {
        let (step, input) = ("given/steps/sudoku.rs", format!("the input of {number}"));
        let bounds = format!("index out of bounds: the index is {number}");
        let (id, finding) = match number {
            ..297 => {
                ("1.3", panicked(step, &format!("got {number}\nthe box is forgotten"), &input))
            }
            297..300 => ("1.3", panicked("src/tp/sudoku.rs", &bounds, &input)),
            _ => ("1.4", Finding::Blank),
        };
        mark(sheet, id).finding = finding;
    }
    let mut browser = show(&course, sheets, None);

    // The variance is (2 × 5² + 3² + 7²) / 4 = 27.
    assert_eq!(browser.texts("dd"), "400|115|116|5.2|108|120|");
    assert_eq!(browser.texts(".histogram b"), "0|".repeat(9) + "400|");
    assert_eq!(browser.texts(".step summary code"), "valide|aux|");
    assert_eq!(browser.texts(".step th"), "97|3|100|");
    assert!(
        browser
            .texts(".step th + td")
            .starts_with("wrong: the box is forgotten|crashed: an index is too large")
    );
    assert_eq!(browser.texts("#alike tr"), "");

    let theirs = ".student:nth-of-type(299) article:nth-of-type(3)";
    assert!(!is_on_screen(&mut browser, theirs));
    browser.click(".step tr:nth-child(2) a:nth-child(2)", 0.5);
    assert!(is_on_screen(&mut browser, theirs));
    assert!(is_on_screen(&mut browser, ".student:nth-of-type(299) bdi"));
    assert!(browser.texts(&format!("{theirs} .why")).starts_with("the input of 298\n"));
    assert!(browser.texts(&format!("{theirs} .code")).contains("{ 298;"));

    browser.click("#by-score", 0.5);
    let top =
        "[...document.querySelectorAll('.student')].sort((a, b) => a.offsetTop - b.offsetTop)";
    assert_eq!(browser.eval(&format!("{top}[0].querySelector('bdi').textContent")), "Student 300");
    browser.resize(360, 640);
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), "true");
}

#[test]
#[ignore = "needs chromium"]
fn what_students_wrote_stays_text_and_the_unmarked_are_not_in_the_mean() {
    let course = Course::embedded().with_chapters("sudoku").unwrap();
    let mut sheets: Vec<Sheet> = (0..4).map(|number| sheet(&course, number)).collect();
    (sheets[0].student, sheets[0].remarks) = (MARKUP.into(), vec![MARKUP.into()]);
    mark(&mut sheets[0], "1.3").code = Some(MARKUP.into());
    mark(&mut sheets[0], "1.3").finding = panicked("given/steps/sudoku.rs", MARKUP, MARKUP);
    sheets[2].marks = Err(Unmarked::Theirs(MARKUP.into()));
    sheets[3].marks = Err(Unmarked::Ours("the disk is full".into()));
    let mut browser = show(&course, sheets, Some(20.0));

    assert_eq!(browser.eval("document.title + document.images.length"), "The class0");
    for place in [".step a", ".step th + td", ".student bdi", "summary .note", ".why", ".code"] {
        assert!(browser.texts(place).contains(MARKUP), "{place}");
    }
    assert_eq!(browser.texts(".student summary b"), "16|20|0|-|");
    assert_eq!(browser.texts("dd"), "2|2|18|18|2|16|20|");
    assert_eq!(browser.texts(".histogram b"), "0|".repeat(8) + "1|1|");
}

#[test]
#[ignore = "needs chromium"]
fn longer_functions_are_the_same_whatever_their_names_and_comments() {
    const VALIDE: &str = "pub fn valide(g: &Grille, i: usize, j: usize) -> bool {
        let mut count = 0;
        for x in 0..9 { for y in 0..9 {
            let near = x == i || y == j || (x / 3 == i / 3 && y / 3 == j / 3);
            if near && g[x][y] == g[i][j] { count += 1; }
        } }
        count.max(1) == 1 && (0..9).contains(&i)
    }";
    let course = Course::embedded().with_chapters("sudoku").unwrap();
    let ours = |function: &str| course.exercise(function).unwrap().solution();
    let disguised = |code: &str| {
        let code = code.replace("count", "max").replace("near", "près").replace("chiffre", "d");
        format!(
            "/// Mine.\n{}",
            code.replace(';', "; // Then:\n\t").replace("(1)", "(/* \" */ 1,)")
        )
    };
    let mut sheets: Vec<Sheet> = (0..6).map(|number| sheet(&course, number)).collect();
    for (number, id, code) in [
        (0, "1.3", VALIDE.into()),
        (1, "1.3", disguised(VALIDE)),
        (2, "1.3", VALIDE.replace("g[x][y]", "g[y][x]")),
        (3, "1.3", VALIDE.replace(".max", ".min")),
        (4, "1.4", disguised(&ours("aux"))),
        // These are too short to tell anything.
        (4, "1.2", ours("estRemplie")),
        (5, "1.2", ours("estRemplie")),
        (4, "1.5", ours("resout")),
        (5, "1.5", ours("resout")),
    ] {
        mark(&mut sheets[number], id).code = Some(code);
    }
    let mut browser = show(&course, sheets, None);
    assert_eq!(
        browser.texts("#alike td").replace('\n', ""),
        "aux|Student 004 and the worked solution|valide|Student 000, Student 001|"
    );
    assert_eq!(browser.texts(".student summary b"), "40|".repeat(6));
    assert_eq!(browser.texts("article a").matches("The same as").count(), 3);
}

#[test]
#[ignore = "needs chromium and firefox-esr"]
fn the_page_reads_in_order_by_keyboard_on_a_phone_and_on_paper() {
    let course = Course::embedded().with_chapters("sudoku").unwrap();
    let mut sheets: Vec<Sheet> = (0..3).map(|number| sheet(&course, number)).collect();
    for (sheet, name) in sheets.iter_mut().zip(["Student Z", "Student É", "student a"]) {
        sheet.student = name.into();
    }
    sheets[0].remarks = vec!["`suivant` is here twice".into()];
    let wrong = mark(&mut sheets[0], "1.3");
    wrong.finding = panicked("given/steps/sudoku.rs", "`valide` forgets the box", "a grid");
    wrong.code = Some(format!("fn valide() {{\n    {}true\n}}", "true && ".repeat(40)));
    wrong.lines = vec![41, 42, 43];
    for browser in [Browser(Box::new(Chromium::start())), Browser(Box::new(Firefox::start()))] {
        let mut browser = show_in(browser, &course, sheets.clone(), None);
        browser.resize(360, 640);
        assert_eq!(browser.texts(".student bdi"), "student a|Student É|Student Z|");
        assert!(!browser.texts(".note, td, .why").contains('`'));
        assert_eq!(browser.texts(".note code, td code, .why code"), "valide|suivant|valide|");

        browser.click("#by-score", 0.5);
        let names = [(); 3].map(|()| {
            browser.press("Tab");
            browser.texts(":focus bdi")
        });
        assert_eq!(names.concat(), "Student Z|student a|Student É|");
        browser.assert_none(
            ".student + .student",
            "e.offsetTop <= e.previousElementSibling.offsetTop",
        );

        browser.click(".student summary", 0.1);
        browser.assert_none("html, [open] pre", "e.scrollWidth > e.clientWidth");
        assert_eq!(browser.texts(".code [data-line='41']"), "fn valide() {\n|");
        let is_unnumbered = "!/43|attr/.test(getComputedStyle(e, '::before').content)";
        browser.assert_none("[data-line='43']", is_unnumbered);
        browser.print();
        browser.assert_none("html, [open] pre", "e.scrollWidth > e.clientWidth");
        browser.assert_none("i", "getComputedStyle(e).printColorAdjust != 'exact'");
    }
}
