//! The replay in a real browser. These tests need Chromium: `cargo test -- --ignored` runs them.

#[path = "../common/mod.rs"]
mod common;

mod chromium;

use std::fs;

use backtracking::sat::{Formula, Literal, cdcl};
use backtracking::search::{Event, Flow, GO_ON, Observer, STOP};
use backtracking::tp::{Grille, PROBLEME1};
use backtracking::{sat::Assignment, support::random::Random};
use chromium::Browser;
use common::{Ran, Scratch, data, run};

const HARD: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

/// Runs a command with `--html`, and opens its page.
fn show(browser: &mut Browser, command: &[&str]) -> Ran {
    let scratch = Scratch::new();
    let page = scratch.path("replay.html");
    let ran = run(command[0], &[&command[1..], &["--html", &page]].concat());
    assert!(fs::metadata(&page).unwrap_or_else(|_| panic!("{ran:#?}")).len() < 5_000_000);
    browser.open(&page);
    ran
}

fn cells(grid: &Grille) -> String {
    grid.as_flattened()
        .iter()
        .map(|&digit| if digit == 0 { "|".into() } else { format!("{digit}|") })
        .collect()
}

/// The TP's search written again, noting the board and the first word of each step.
fn naive(grid: &mut Grille, steps: &mut Vec<(String, &str)>) -> bool {
    let Some((i, j)) = (0..81).map(|k| (k / 9, k % 9)).find(|&(i, j)| grid[i][j] == 0) else {
        steps.push((cells(grid), "Solved"));
        return true;
    };
    for digit in 1..=9 {
        let clashes = (0..9).any(|k| {
            [grid[i][k], grid[k][j], grid[i / 3 * 3 + k / 3][j / 3 * 3 + k % 3]].contains(&digit)
        });
        grid[i][j] = digit;
        steps.push((cells(grid), if clashes { "Refuse" } else { "Try" }));
        if !clashes {
            if naive(grid, steps) {
                return true;
            }
            steps.push((cells(grid), "Undo"));
        }
        grid[i][j] = 0;
    }
    false
}

#[test]
#[ignore = "needs chromium"]
fn a_sudoku_shows_the_searchs_board_however_one_gets_to_a_step() {
    let mut steps = vec![(cells(&PROBLEME1), "Nothing")];
    naive(&mut PROBLEME1.clone(), &mut steps);
    let mut browser = Browser::start();
    show(&mut browser, &["sudoku", "--limit", "1"]);
    let mut visited = Vec::new();
    let mut check = |browser: &mut Browser| {
        let step = browser.step();
        assert_eq!(browser.texts(".cell text"), steps[step].0, "step {step}");
        assert!(browser.texts("#words").starts_with(steps[step].1), "step {step}");
        visited.push(step);
    };
    for key in ["ArrowRight"; 30].into_iter().chain(["ArrowLeft"; 5]) {
        browser.press(key);
        check(&mut browser);
    }
    for along in [0.9, 0.2, 0.6] {
        browser.click("#scrub", along);
        check(&mut browser);
    }
    browser.click(".node.failed", 0.5);
    check(&mut browser);
    assert!(browser.texts("#words").starts_with("Try"));
    browser.click("#solution", 0.5);
    check(&mut browser);
    assert_eq!((visited[29], visited[34], visited[39]), (30, 25, steps.len() - 1));
    assert!(visited[35] > visited[37] && visited[37] > visited[36]);
    assert_eq!(browser.figure("#calls"), 118);

    browser.press("Home");
    browser.click("#forward", 0.5);
    assert_eq!(
        browser.texts("#words"),
        "Refuse 1 at r1c2: r1c1 already holds 1, in the same row.|"
    );
    for key in ["+", "+", "+", "+", " "] {
        browser.press(key);
    }
    browser.eval("new Promise(done => setInterval(() => document.getElementById('play').textContent == 'Play' && done(), 20))");
    assert_eq!(browser.step(), steps.len());
}

#[test]
#[ignore = "needs chromium"]
fn queens_show_each_solution_and_the_sizes_of_folded_subtrees() {
    let mut browser = Browser::start();
    let ran = show(&mut browser, &["queens", "6", "--all"]);
    for board in ran.out.split("\n\n").take(4) {
        browser.press("n");
        let expected: String = board
            .split_whitespace()
            .map(|square| if square == "Q" { "♛|" } else { "×|" })
            .collect();
        assert_eq!(browser.texts(".cell text"), expected);
    }
    show(&mut browser, &["queens", "3", "--pieces", "3"]);
    browser.press("End");
    assert_eq!(browser.texts(".node.failed .size"), "✗ 2 calls|✗ 1 call|✗ 2 calls|");
    browser.click("#fold", 0.5);
    assert_eq!(browser.texts(".node").matches('|').count(), 6);
}

#[test]
#[ignore = "needs chromium"]
fn a_formula_shows_the_solvers_trail_and_what_it_learns() {
    /// The trail at each step that the page has, and the first clause learnt with its step.
    #[derive(Default)]
    struct Notes(Vec<(Literal, bool)>, Vec<String>, Option<(usize, usize)>);
    impl Observer<Literal, Assignment> for Notes {
        fn see(&mut self, event: Event<'_, Literal, Assignment>) -> Flow {
            match event {
                Event::Call => return GO_ON,
                Event::Choose(literal) => self.0.push((literal, true)),
                Event::Deduce(literal) => self.0.push((literal, false)),
                Event::Undo(_) if !self.0.pop().unwrap().1 => return GO_ON,
                Event::Learn(clause) => self.2 = self.2.or(Some((self.1.len(), clause.len()))),
                _ => {}
            }
            self.1.push(
                self.0.iter().map(|(literal, _)| format!("{literal}|").replace('-', "−")).collect(),
            );
            if matches!(event, Event::Solution(_)) { STOP } else { GO_ON }
        }
    }
    let mut random = Random::new(1);
    let mut clause = || {
        random.permutation(12)[..3]
            .iter()
            .map(|&v| (v as i32 + 1) * [1, -1][random.below(2)])
            .collect()
    };
    let clauses: Vec<Vec<i32>> = (0..58).map(|_| clause()).collect();
    let mut notes = Notes::default();
    let _ = cdcl(
        &Formula::from_numbers(&clauses.iter().map(Vec::as_slice).collect::<Vec<_>>()),
        &mut notes,
    );
    let text: String = clauses.iter().map(|c| format!("{} {} {} 0\n", c[0], c[1], c[2])).collect();

    let (mut browser, scratch) = (Browser::start(), Scratch::new());
    show(&mut browser, &["sat", &scratch.write("f.cnf", format!("p cnf 12 58\n{text}"))]);
    let (learnt_at, length) = notes.2.expect("this formula has a conflict");
    for (step, trail) in notes.1.iter().enumerate() {
        browser.press("ArrowRight");
        assert_eq!(&browser.texts(".literal"), trail);
        if step == learnt_at {
            assert_eq!(browser.texts(".learnt .clause span").matches('|').count(), length);
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_matrix_shrinks_and_names_stay_text() {
    let (mut browser, scratch) = (Browser::start(), Scratch::new());
    let name = "</script><img/src=x/onerror=throw(1)>";
    let file = scratch.write("<b>&amp;.dlx", format!("{name} b c\n{name} b\nb c\nc\n"));
    show(&mut browser, &["cover", &file]);
    assert!(
        browser.texts("h1").contains("<b>&amp;.dlx") && browser.texts("th span").starts_with(name)
    );
    assert_eq!(browser.texts("img, h1 b"), "");
    browser.press("ArrowRight");
    assert!(browser.texts("#words").ends_with(&format!("nothing else is left to cover {name}.|")));
    assert_eq!(
        (browser.texts("tr.chosen th"), browser.texts("tr.gone th"), browser.texts("tr.left th")),
        ("✓ 1|".into(), "2|".into(), "3|".into())
    );
}

#[test]
#[ignore = "needs chromium"]
fn every_kind_of_page_counts_as_its_command_and_fits_a_phone() {
    let mut browser = Browser::start();
    browser.resize(360, 740);
    let variants = ["killer-6", "jigsaw-7", "comparison-9", "sudoku-16"]
        .map(|name| data(&format!("variants/{name}.txt")));
    let mut commands: Vec<Vec<&str>> =
        variants.iter().map(|file| vec!["sudoku", file, "--stats"]).collect();
    commands.extend(
        ["dlx", "sat", "pistes"].map(|method| vec!["sudoku", "--stats", "--method", method]),
    );
    commands.extend([
        vec!["rooks", "5"],
        vec!["bishops"],
        vec!["kings"],
        vec!["knights", "5x6"],
        vec!["sat", "--count", "--stats"],
    ]);
    commands.extend(
        ["trominoes", "shopping", "langford"].map(|example| vec!["cover", "--example", example]),
    );
    commands.push(vec!["pistes"]);
    for command in commands {
        let ran = show(&mut browser, &command);
        for along in [0.1, 0.5] {
            browser.click("#scrub", along);
            assert_eq!(
                browser.eval("document.documentElement.scrollWidth <= innerWidth"),
                "true",
                "{command:?}"
            );
        }
        browser.press("End");
        assert_eq!(
            (browser.figure("#calls"), browser.figure("#solutions")),
            (ran.figure("calls"), ran.figure("solutions")),
            "{command:?}"
        );
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_long_search_keeps_its_solution_and_says_what_it_left_out() {
    let mut browser = Browser::start();
    let ran = show(&mut browser, &["sudoku", HARD, "--limit", "1"]);
    assert!(browser.texts("#left-out").contains("the way to its 1 solution"));
    browser.press("n");
    assert_eq!(browser.texts(".cell text").replace('|', ""), ran.out.replace('\n', ""));
    assert_eq!(browser.figure("#calls"), 69_175_317);
    assert!(browser.texts(".node").matches('|').count() < 1000);
}

#[test]
fn a_page_replaces_an_earlier_page_and_nothing_else() {
    let scratch = Scratch::new();
    let page = scratch.path("page.html");
    for side in ["4", "5"] {
        assert_eq!(run("queens", &[side, "--html", &page]).code, 0);
        assert!(fs::read_to_string(&page).unwrap().contains(&format!("queens on {side}×{side}")));
    }
    let notes = scratch.write("notes.html", "mine");
    run("queens", &["--html", &notes]).assert_refused(&["notes.html", "--force"]);
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
}
