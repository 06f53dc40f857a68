//! A replay in a real browser.

use std::fs;

use backtracking::replay;
use backtracking::sat::{Assignment, Formula, Literal, cdcl};
use backtracking::search::{Event, Flow, GO_ON, Observer, STOP};
use backtracking::support::random::Random;
use backtracking::tp::{Grille, PROBLEME1};

use crate::common::{Ran, Scratch, data, run};
use crate::driver::Browser;

pub fn check(browser: &mut Browser) {
    browser.resize(1280, 800);
    a_sudoku_shows_the_searchs_board_however_one_gets_to_a_step(browser);
    queens_show_each_solution_and_the_sizes_of_folded_subtrees(browser);
    the_controls_do_what_they_say(browser);
    a_page_plays_in_a_sandboxed_frame(browser);
    the_tree_fits_a_projector_and_holds_still(browser);
    a_formula_shows_the_solvers_trail_and_what_it_learns(browser);
    a_matrix_shrinks_and_names_stay_text(browser);
    a_long_search_keeps_its_solution_and_says_what_it_left_out(browser);
    every_kind_of_page_counts_as_its_command_and_fits_a_phone(browser);
}

/// Arto Inkala's puzzle, on which the TP's search takes some 500,000 steps.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Runs a command with `--html`, and opens its page.
pub fn show(browser: &mut Browser, command: &[&str]) -> Ran {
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

fn a_sudoku_shows_the_searchs_board_however_one_gets_to_a_step(browser: &mut Browser) {
    let mut steps = vec![(cells(&PROBLEME1), "Nothing")];
    naive(&mut PROBLEME1.clone(), &mut steps);
    show(browser, &["sudoku", "--limit", "1"]);
    let mut visited = Vec::new();
    let mut check = |browser: &mut Browser| {
        let step = browser.step();
        assert_eq!(browser.texts("#board .cell text"), steps[step].0, "step {step}");
        assert!(browser.texts("#words").starts_with(steps[step].1), "step {step}");
        visited.push(step);
    };
    for key in ["ArrowRight"; 30].into_iter().chain(["ArrowLeft"; 5]) {
        browser.press(key);
        check(browser);
    }
    for along in [0.9, 0.2, 0.6] {
        browser.click("#scrub", along);
        check(browser);
    }
    browser.click(".node.failed", 0.5);
    check(browser);
    assert!(browser.texts("#words").starts_with("Try"));
    browser.click("#solution", 0.5);
    check(browser);
    assert_eq!((visited[29], visited[34], visited[39]), (30, 25, steps.len() - 1));
    assert!(visited[35] > visited[37] && visited[37] > visited[36]);
    assert_eq!(browser.figure("#calls"), 118);

    browser.press("Home");
    browser.click("#forward", 0.5);
    assert_eq!(
        browser.texts("#words"),
        "Refuse 1 at r1c2: r1c1 already holds 1, in the same row.|"
    );
    for key in ["+", "+", "+", "+"] {
        browser.press(key);
    }
    // It pauses on the solution, which the end follows.
    browser.click("#play", 0.5);
    browser.wait_until("document.getElementById('play').textContent == 'Play'");
    assert_eq!(browser.step(), steps.len() - 1);
}

fn queens_show_each_solution_and_the_sizes_of_folded_subtrees(browser: &mut Browser) {
    let ran = show(browser, &["queens", "6", "--all"]);
    for board in ran.out.split("\n\n").take(4) {
        browser.press("n");
        let expected: String = board
            .split_whitespace()
            .map(|square| if square == "Q" { "♛|" } else { "×|" })
            .collect();
        assert_eq!(browser.texts("#board .cell text"), expected);
    }
    browser.press("End");
    assert_eq!(browser.texts("#gallery .note"), "solution 1|solution 2|solution 3|solution 4|");
    browser.click("#gallery button:nth-child(3)", 0.5);
    assert_eq!(browser.texts("#words"), "Solved! This is solution 3.|");
    browser.press("End");
    browser.click(".node.solved:has(+ .node.solved)", 0.5);
    assert_eq!(browser.texts("#words"), "Solved! This is solution 1.|");

    show(browser, &["queens", "3", "--pieces", "3"]);
    browser.press("End");
    assert_eq!(browser.texts(".node").matches('|').count(), 6);
    browser.click("#fold", 0.5);
    assert_eq!(browser.texts(".node.failed .size"), "✗ 2 calls|✗ 1 call|✗ 2 calls|");
}

fn the_controls_do_what_they_say(browser: &mut Browser) {
    let scratch = Scratch::new();
    let page = scratch.path("page.html");
    run("queens", &["4", "--html", &page]);
    browser.open(&page);
    browser.click("#forward", 0.5);
    browser.press(" ");
    assert_eq!((browser.step(), browser.texts("#play")), (2, "Play|".into()));
    browser.click("#dead-end", 0.5);
    let words = browser.texts("#words");
    assert!(
        words.starts_with("Undo a queen on r2c3: every square of row 3 is attacked."),
        "{words}"
    );
    assert_eq!(browser.texts(".cell.culprit").matches('|').count(), 4);

    let step = browser.step();
    browser.wait_until(&format!("location.hash == '#step={step}'"));
    browser.open(&format!("{page}#step={step}"));
    assert_eq!(browser.texts("#words"), words);
}

/// The script of a frame that may not touch its address, or its parent, says what it shows.
fn a_page_plays_in_a_sandboxed_frame(browser: &mut Browser) {
    let scratch = Scratch::new();
    let page = scratch.path("page.html");
    run("queens", &["4", "--html", &page]);
    let spy = "<script type=module>addEventListener('error', e => parent.postMessage(e.message, '*'));
        document.getElementById('solution').click();
        setTimeout(() => parent.postMessage(document.getElementById('words').textContent, '*'), 400)</script>";
    let text = fs::read_to_string(page).unwrap();
    let inner = replay::page(replay::recording_of(&text).unwrap()) + spy;
    let inner = inner.replace('&', "&amp;").replace('"', "&quot;");
    let outer = format!(
        "<meta charset=utf-8><script>onmessage = e => document.title ||= e.data.length ? e.data : ''</script>
         <iframe sandbox=allow-scripts width=760 height=480 srcdoc=\"{inner}\"></iframe>"
    );
    browser.open(&scratch.write("outer.html", outer));
    browser.wait_until("document.title");
    assert_eq!(browser.eval("document.title"), "Solved! This is solution 1.");
}

fn the_tree_fits_a_projector_and_holds_still(browser: &mut Browser) {
    browser.resize(1024, 768);
    for (command, depth) in [(["queens", "8"], Some(9)), (["sudoku", "--stats"], None)] {
        show(browser, &command);
        for along in [0.2, 0.5, 0.8] {
            browser.click("#scrub", along);
            browser.assert_in_view(".node, #buttons");
            assert_eq!(browser.texts(".node.current").matches('|').count(), 1);
        }
        browser.press("n");
        match depth {
            Some(depth) => assert_eq!(browser.texts(".node.live").matches('|').count(), depth),
            None => assert!(browser.texts(".node.stub").contains("above")),
        }
        let node = ".node:nth-last-child(4)";
        let place = format!(
            "(r => [r.left + r.right, r.top + r.bottom].map(Math.round))
             (document.querySelector('{node} rect:last-of-type').getBoundingClientRect())"
        );
        let before = browser.eval(&place);
        browser.click(node, 0.5);
        assert_eq!(browser.eval(&place.replace(node, ".node.current")), before, "{command:?}");
    }
}

fn a_formula_shows_the_solvers_trail_and_what_it_learns(browser: &mut Browser) {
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

    let scratch = Scratch::new();
    show(browser, &["sat", &scratch.write("f.cnf", format!("p cnf 12 58\n{text}"))]);
    let (learnt_at, length) = notes.2.expect("this formula has a conflict");
    for (step, trail) in notes.1.iter().enumerate() {
        browser.press("ArrowRight");
        assert_eq!(&browser.texts(".literal"), trail);
        if step == learnt_at {
            assert!(browser.texts(".conflicts .clause").contains('✗'));
            assert_eq!(browser.texts(".learnt .clause span").matches('|').count(), length);
        }
    }
}

fn a_matrix_shrinks_and_names_stay_text(browser: &mut Browser) {
    let scratch = Scratch::new();
    let name = "</script><img/src=x/onerror=throw(1)>";
    let file = scratch.write("<b>&amp;.dlx", format!("{name} b c\n{name} b\nb c\nc\n"));
    show(browser, &["cover", &file]);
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

fn every_kind_of_page_counts_as_its_command_and_fits_a_phone(browser: &mut Browser) {
    browser.resize(360, 640);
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
        let ran = show(browser, &command);
        for along in [0.1, 0.5] {
            browser.click("#scrub", along);
            assert_eq!(
                browser.eval("document.documentElement.scrollWidth <= innerWidth"),
                "true",
                "{command:?}"
            );
            let moved = "#words, #board > svg, .literal.latest, tr.focus :is(.blamed, .forcing)";
            browser.assert_in_view(moved);
        }
        browser.press("End");
        assert_eq!(
            (browser.figure("#calls"), browser.figure("#solutions")),
            (ran.figure("calls"), ran.figure("solutions")),
            "{command:?}"
        );
    }
}

fn a_long_search_keeps_its_solution_and_says_what_it_left_out(browser: &mut Browser) {
    let ran = show(browser, &["sudoku", HARD, "--limit", "1"]);
    assert!(browser.texts("#left-out").contains("the way to each solution"));
    browser.press("n");
    assert_eq!(browser.texts("#board .cell text").replace('|', ""), ran.out.replace('\n', ""));
    assert_eq!(browser.figure("#calls"), ran.figure("calls"));
    assert!(browser.texts(".node.stub").contains("left out"));
}
