//! Nothing that a replay speaks of is out of sight, on a phone or at a desk.

use crate::common::data;
use crate::driver::Browser;
use crate::player::show;

pub fn check(browser: &mut Browser, language: &str) {
    let open = |browser: &mut Browser, command: &[&str]| {
        show(browser, &[command, &["--lang", language]].concat());
    };
    for (width, height) in [(360, 640), (1280, 720)] {
        browser.resize(width, height);
        open(browser, &["queens", "6"]);
        the_queens_have_rows_and_no_groups(browser, language);
        browser.press("End");
        browser.assert_in_view("#gallery svg, #gallery .note, #walk, #words");

        open(browser, &["sudoku", &data("variants/killer-9.txt"), "--method", "sat"]);
        the_longest_sentence_is_whole(browser);

        for size in ["4", "8"] {
            open(browser, &["cover", "--example", "queens", size]);
            the_columns_that_are_named_are_in_sight(browser);
        }
    }
    // Here the whole matrix only just fits.
    open(browser, &["cover", "--example", "queens", "4"]);
    browser.resize(900, 600);
    browser.assert_none(".scrolled", "e.scrollWidth > e.clientWidth");

    open(browser, &["pistes", crate::grids::B_215]);
    the_cells_in_which_two_solutions_differ_are_marked(browser);
}

fn the_queens_have_rows_and_no_groups(browser: &mut Browser, language: &str) {
    browser.press("d");
    let (ruler, square) = if language == "fr" { ("L1|", " L5C4") } else { ("r1|", " r5c4") };
    assert!(browser.texts(".ruler").starts_with(ruler) && browser.texts("#words").contains(square));
    assert!(!browser.texts("main").contains("group") && browser.texts(".group").is_empty());
}

fn the_longest_sentence_is_whole(browser: &mut Browser) {
    let top = "document.getElementById('play').getBoundingClientRect().top";
    let before = browser.eval(top);
    let length = browser.eval(
        "(scrub => {
            const go = step => (scrub.value = step, scrub.dispatchEvent(new Event('input')),
                                document.getElementById('words').textContent.length);
            const lengths = Array.from({length: 60}, (_, step) => go(step));
            return go(lengths.indexOf(Math.max(...lengths)));
        })(document.getElementById('scrub'))",
    );
    assert!(length.parse::<u32>().unwrap() > 200, "this no longer tries a long sentence");
    browser.assert_none("#words", "e.scrollHeight > e.clientHeight");
    assert_eq!(browser.eval(top), before, "the buttons have moved");
}

fn the_columns_that_are_named_are_in_sight(browser: &mut Browser) {
    for _ in 0..10 {
        browser.press("ArrowRight");
        let sentence = browser.texts("#words");
        let named = browser.eval(
            "[...document.querySelectorAll('thead th')].filter(e => {
                const words = document.getElementById('words').textContent.split(/[ ().]/);
                return e.textContent && words.includes(e.textContent) && (e.className += ' named');
            }).length",
        );
        let expected = if sentence.contains('(') { 4 } else { 1 };
        assert!(named.parse::<u32>().unwrap() >= expected, "{sentence}");
        browser.assert_in_view(".named, tr.focus th");
    }
}

fn the_cells_in_which_two_solutions_differ_are_marked(browser: &mut Browser) {
    let [first, second] = [(); 2].map(|()| {
        browser.press("n");
        browser.texts("#board .cell text")
    });
    let digits = first.split('|').zip(second.split('|')).take(81);
    let expected: Vec<String> = digits.map(|(a, b)| (a != b).to_string()).collect();
    let marked = browser.eval(
        "(fills => fills.map(fill => fills.filter(other => other == fill).length < 41))
         ([...document.querySelectorAll('#board .cell rect')].map(e => getComputedStyle(e).fill))",
    );
    assert_eq!(marked, expected.join(","));
    assert_eq!(browser.texts("#board .mark").len(), marked.matches("true").count());
}
