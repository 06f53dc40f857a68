//! What the pages of some well-known searches say.

use std::collections::HashSet;

use backtracking::puzzle::Rule;

use crate::common::{Scratch, data, run};
use crate::grids::{A, B, B_215, NORVIG_NONE};
use crate::transcript::{Moment, Transcript};

#[test]
#[ignore = "needs node"]
fn a_backjump_does_not_blame_the_choices_that_it_jumps_over() {
    let scratch = Scratch::new();
    let file = scratch.write("f.cnf", "p cnf 5 4\n1 3 4 0 1 3 -4 0 2 5 0 -2 5 0\n");
    let (_, page) = Transcript::of(&["sat", &file]);
    let skipped = page.saying("Jump back to level 1: −2 played no part in the conflict.");
    assert_eq!(skipped.outcome, "aside");
    assert_eq!(page.saying("undoing −3: the clause (1 or 3 or −4) is false").outcome, "failed");
    assert!(page.all("solution").next().unwrap().moves.contains(&-2));
}

#[test]
#[ignore = "needs node"]
fn a_killer_shows_its_solution_once_and_reasons_in_cages_and_signs() {
    let killer = data("variants/killer-6.txt");
    let (_, page) = Transcript::of(&["sudoku", &killer]);
    let full: Vec<&Moment> = page.all("choose").filter(|moment| moment.moves.len() == 36).collect();
    assert_eq!((full.len(), page.all("solution").count()), (1, 1));
    // The first cage of two cells that the search fills is r1c5 and r1c6, which add up to 6.
    assert_eq!(page.saying("the cage at r1c5 could not add up to 6").marks, [4, 5]);
    Transcript::of(&["sudoku", &data("variants/comparison-9.txt")]).1.saying("could not hold");

    let (_, page) = Transcript::of(&["sudoku", &killer, "--method", "sat"]);
    assert!(!page.says("variable") && page.all("undo").all(|undo| undo.outcome != "failed"));
}

#[test]
#[ignore = "needs node"]
fn the_end_of_a_search_shows_the_solutions_that_it_found() {
    for (command, solutions) in [
        (&["queens", "6"][..], 4),
        (&["sudoku"], 1),
        (&["cover"], 1),
        (&["cover", "--example", "langford", "4"], 2),
        (&["queens", "3", "--pieces", "3"], 0),
    ] {
        assert_eq!(Transcript::of(command).1.end().shown, solutions, "{command:?}");
    }
}

#[test]
#[ignore = "needs node"]
fn an_image_of_a_solution_is_no_failure() {
    let (_, page) = Transcript::of(&["queens", "6", "--unique"]);
    assert_eq!((page.all("solution").count(), page.all("reject").count()), (1, 3));
    page.saying("This is a reflection of solution 1");
    page.saying("This is a rotation of solution 1");
    page.saying("it led only to images of other solutions");
}

#[test]
#[ignore = "needs node"]
fn a_chess_page_says_what_is_skipped_and_what_the_bound_cuts() {
    let (_, page) = Transcript::of(&["kings", "4", "--pieces", "3"]);
    // The second block of 2×2 starts at r1c3.
    assert_eq!(page.saying("this leaves group 1 empty").moves, [2]);
    // With a king in the first of four blocks, two more may skip one block, and no more.
    let cut = page.saying("The bound cuts the branch that would skip groups 2 to 3");
    assert_eq!(cut.moves, [0]);
}

/// The digits of a grid of candidates, with a dot for an open cell.
fn digits(moment: &Moment) -> String {
    moment.candidates.iter().map(|cell| cell.strip_suffix('!').unwrap_or(".")).collect()
}

#[test]
#[ignore = "needs node"]
fn a_resolution_ends_as_in_the_terminal() {
    for grid in [NORVIG_NONE, &A.replacen('.', "5", 1)] {
        let (ran, page) = Transcript::of(&["pistes", grid]);
        let contradiction = &page.0[page.0.len() - 2];
        let last = ran.out.lines().rfind(|line| line.contains("Contradiction")).unwrap();
        assert_eq!(contradiction.sentence, last.trim());
        assert!(page.end().sentence.contains("has no solution") && !page.end().marks.is_empty());
    }
    let (ran, page) = Transcript::of(&["pistes", B_215]);
    let two: Vec<String> = page.all("solution").map(digits).collect();
    let printed: String = ran
        .out
        .split("here are two")
        .nth(1)
        .unwrap_or(&ran.out)
        .chars()
        .filter(char::is_ascii_digit)
        .collect();
    assert!(two[0] != two[1] && printed.contains(&two.concat()), "{two:?}");
    assert_eq!((page.end().shown, page.end().solutions), (2, 215));
}

#[test]
#[ignore = "needs node"]
fn a_crossing_by_hand_concludes_as_in_the_terminal() {
    let (_, page) = Transcript::of(&["pistes", A, "--cross", "4L4C3"]);
    assert_eq!(page.saying("P'(4L4C3) fills the grid").outcome, "full");
    assert!(!page.says("P'(4L4C3) stays open"));

    for (grid, set) in [(B, "2L7C9"), (A, "4L4C3"), (A, "4L2C5"), (B, "2L7C9,3L8C1")] {
        let (ran, page) = Transcript::of(&["pistes", grid, "--cross", set]);
        for (line, is_placed) in [("validated:", true), ("eliminated:", false)] {
            let found = ran.out.lines().find_map(|text| text.strip_prefix(line)).unwrap();
            for candidate in found.split_whitespace() {
                let at = |k: usize| usize::from(candidate.as_bytes()[k] - b'1');
                let cell = &page.end().candidates[9 * at(2) + at(4)];
                assert_eq!(cell.contains(&candidate[..1]), is_placed, "{candidate}");
                assert!(
                    page.end().sentence.contains(candidate) && (!is_placed || cell.ends_with('!'))
                );
            }
        }
    }
}

#[test]
#[ignore = "needs node"]
fn a_crossing_gives_one_conclusion_a_step() {
    let (ran, page) = Transcript::of(&["pistes", A, "--crossings"]);
    let is_finding = |line: &&str| line.contains(": it sees ") || line.contains(": it is in both");
    let findings: Vec<&str> = ran.out.lines().filter(is_finding).collect();
    let steps: Vec<&Moment> =
        page.0.iter().filter(|moment| is_finding(&&moment.sentence[..])).collect();
    assert!(!findings.is_empty() && findings.len() == steps.len());
    for (finding, step) in findings.iter().zip(steps) {
        assert_eq!(step.sentence.to_lowercase(), format!("{}.", finding.trim().to_lowercase()));
        assert_eq!(step.marks.len(), if finding.contains("sees") { 3 } else { 1 });
    }
}

#[test]
#[ignore = "needs node"]
fn each_bare_page_shows_a_choice_and_a_dead_end_and_ends_as_a_finished_search() {
    let dpll = ["sat", "--method", "dpll"];
    for command in [&["cover"][..], &["cover", "--method", "matrix"], &["sat"], &dpll] {
        let (ran, page) = Transcript::of(command);
        assert!(page.all("undo").any(|choice| choice.outcome == "failed"), "{command:?}");
        assert!(page.end().sentence.starts_with("The search is over"), "{command:?}");
        let plain = run(command[0], &[&command[1..], &["--steps"]].concat());
        let mut answer = ran.out.lines().filter(|line| !line.starts_with("calls"));
        assert!(answer.all(|line| plain.out.contains(line)), "{ran:#?}");
    }
    Transcript::of(&dpll).1.saying("no more solutions were asked for");
    let scratch = Scratch::new();
    let no_model = scratch.write("f.cnf", "p cnf 2 3\n1 0 -1 2 0 -1 -2 0\n");
    Transcript::of(&["sat", &no_model]).1.saying("The search is over. No solution");
}

#[test]
#[ignore = "needs node"]
fn rooks_and_queens_need_no_word_of_chapter_3() {
    for command in [&["queens", "5"][..], &["queens", "5x4"], &["queens", "4", "--pieces", "3"]] {
        let (_, page) = Transcript::of(command);
        assert!(!page.says("group") && !page.says("bound"), "{command:?}");
        page.saying(if command[1] == "5x4" { "column " } else { "row " });
    }
    let (_, page) = Transcript::of(&["queens", "4", "--pieces", "3"]);
    assert_eq!(page.saying("Leaving rows 2 to 3 empty would leave no room for 2 more").moves, [0]);
}

#[test]
#[ignore = "needs node"]
fn a_french_page_has_no_english() {
    // Seven pigeons in six holes take a solver through many conflicts, and a restart.
    let hole = |pigeon: i32, hole: i32| 6 * pigeon + hole;
    let mut clauses = String::new();
    for pigeon in 0..7 {
        clauses += &(1..=6).map(|k| format!("{} ", hole(pigeon, k))).collect::<String>();
        let pairs = (0..pigeon).flat_map(|other| (1..=6).map(move |k| (other, k)));
        clauses += "0\n";
        clauses.extend(
            pairs.map(|(other, k)| format!("-{} -{} 0\n", hole(pigeon, k), hole(other, k))),
        );
    }
    let scratch = Scratch::new();
    let pigeons = scratch.write("f.cnf", format!("p cnf 42 133\n{clauses}"));
    for command in [
        &["sat", &pigeons][..],
        &["sudoku", B, "--method", "dlx"],
        &["sudoku", &data("variants/killer-6.txt")],
        &["cover", "--example", "trominoes", "3x4"],
        &["queens", "5", "--unique"],
        &["knights", "3x4"],
        &["pistes"],
    ] {
        let (_, page) = Transcript::of(&[command, &["--lang", "fr"]].concat());
        for Moment { sentence, .. } in &page.0 {
            let is_english = |word: &str| {
                ["the", "is", "at", "or", "and", "no", "for", "after", "r1c1", "r2c3"]
                    .contains(&word)
            };
            assert!(!sentence.split([' ', '.']).any(is_english), "{command:?}: {sentence}");
        }
        assert!(command[0] != "sat" || page.says("Redémarrage, après "));
    }
}

/// Whether the solution of a 9×9 killer bears out a literal, as a replay words it.
fn is_true_of(solution: &[usize], cages: &[Vec<usize>], literal: &str) -> bool {
    if let Some(positive) = literal.strip_prefix("not ") {
        return !is_true_of(solution, cages, positive);
    }
    let (fact, anchor) = literal.rsplit_once(" r").unwrap();
    let numbers = |text: &str| -> Vec<usize> {
        text.split(|sign: char| !sign.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
    };
    let cell = |place: &[usize]| 9 * (place[0] - 1) + place[1] - 1;
    let anchor = cell(&numbers(anchor));
    let cage = cages.iter().find(|cage| cage.contains(&anchor)).unwrap();
    let digits = cage.iter().map(|&cell| solution[cell]);
    match numbers(fact)[..] {
        [digit] if fact.ends_with(" at") => solution[anchor] == digit,
        [digit] => digits.clone().any(|other| other == digit),
        [count, 1, last, sum] if fact.starts_with('(') => {
            let low: Vec<usize> = digits.filter(|&digit| digit <= last).collect();
            (low.len(), low.iter().sum()) == (count, sum)
        }
        [ref places @ .., sum] => {
            assert!(places.chunks(2).all(|place| cage.contains(&cell(place))), "{literal}");
            let total: usize = places.chunks(2).map(|place| solution[cell(place)]).sum();
            (total == sum) == fact.contains('=')
        }
        [] => panic!("{literal}"),
    }
}

#[test]
#[ignore = "needs node"]
fn what_a_solver_learns_of_a_killer_names_each_sum_and_is_true_of_its_solution() {
    let file = data("variants/killer-needs-distinct-cages.txt");
    let text = std::fs::read_to_string(&file).unwrap();
    let puzzle = backtracking::puzzle::read(text.as_bytes()).next().unwrap().unwrap().puzzle;
    let cells = |rule: &Rule| rule.cells().iter().map(|it| 9 * it.row + it.column).collect();
    let sums = puzzle.rules().iter().filter(|rule| matches!(rule, Rule::Sum(..)));
    let cages: Vec<Vec<usize>> = sums.map(cells).collect();
    let (ran, page) = Transcript::of(&["sudoku", &file, "--method", "sat", "--limit", "1"]);
    let solution: Vec<usize> =
        ran.out.chars().filter_map(|it| Some(it.to_digit(10)? as usize)).collect();
    for moment in &page.0 {
        let Some(clause) = moment.sentence.strip_prefix("Learn ") else { continue };
        let literals: Vec<&str> = clause.trim_end_matches('.').split(" or ").collect();
        assert_eq!(HashSet::<&&str>::from_iter(&literals).len(), literals.len(), "{clause}");
        assert!(literals.iter().any(|it| is_true_of(&solution, &cages, it)), "{clause}");
    }
    for kind in [" + r", " of the digits "] {
        page.saying(kind);
    }
}
