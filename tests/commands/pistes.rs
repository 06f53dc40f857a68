//! The `pistes` binary, as its users run it.

use crate::common::{Ran, Scratch, data, feed, run};
use crate::grids::*;

fn pistes(args: &[&str]) -> Ran {
    run("pistes", args)
}

#[track_caller]
fn assert_ends(ran: &Ran, code: i32, end: &str) {
    assert!(ran.code == code && ran.out.ends_with(end), "{}{}", ran.out, ran.err);
}

#[test]
#[ignore = "slow unless optimised"]
fn a_resolution_is_plain_text_that_ends_with_its_figures() {
    let (bare, a, b) = (pistes(&[]), pistes(&[A]), pistes(&[B]));
    assert_eq!(bare.out, a.out);
    for ran in [a, b] {
        assert_ends(&ran, 0, "size: 2\nsolutions: 1\n");
        assert!(ran.out.is_ascii() && !ran.out.contains('\x1b') && ran.err.is_empty());
        for words in ["are a pair: the only two", "Contradiction: no ", "(duality)", "a: in (a)"] {
            assert!(ran.out.contains(words), "no `{words}` in {}", ran.out);
        }
    }
}

#[test]
fn several_solutions_or_none_are_told() {
    assert_ends(&pistes(&[B_215]), 0, "\nsolutions: 215\n");
    assert_ends(&pistes(&[&".".repeat(81), "--limit", "50"]), 0, "solutions: 50\n");
    assert_ends(&pistes(&[NORVIG_NONE]), 1, "\nsolutions: 0\n");
    assert_ends(&pistes(&[NORVIG_NONE, "--hint"]), 1, "\nsolutions: 0\n");
    let clash = pistes(&[&format!("11{}", ".".repeat(79))]);
    assert_ends(&clash, 1, "size: 0\nsolutions: 0\n");
    assert!(clash.out.contains("1L1C1 clashes with 1L1C2"));
    assert_ends(&pistes(&[&line(&solutions(&rows(A))[0])]), 0, "size: 0\nsolutions: 1\n");
}

#[test]
fn hypotheses_are_followed() {
    let open = "status: open\ntrace: 4L2C5 5L2C2 5L5C1\n";
    assert_ends(&pistes(&[A, "--place", "4L2C5"]), 0, open);
    assert_ends(&pistes(&[A, "--place=4r2c5", "--place", "4l2c5"]), 0, open);
    assert_ends(&pistes(&[A, "--eliminate", "4L3C4"]), 0, open);
    for (args, status) in [
        (&[A, "--place", "4L2C5", "--place", "4L6C4"][..], "solved"),
        (&[A, "--place", "4L2C5,4L4C4"], "invalid"),
        (&[A, "--place", "4L2C5", "--place", "4L3C4"], "invalid"),
        (&[A, "--place", "4L2C5", "--eliminate", "4L2C5"], "invalid"),
        (&[B, "--eliminate", "2L7C9,3L8C1", "--eliminate", "9L8C1"], "invalid"),
    ] {
        let ran = pistes(args);
        assert!(ran.code == 0 && ran.out.contains(&format!("\nstatus: {status}\n")), "{ran:?}");
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn crossing_and_hints_agree_with_the_solution() {
    for (grid, flags, name) in [
        (A, &["--cross", "4L3C4"][..], "validated:"),
        (A, &["--cross", "4L3C4"], "eliminated:"),
        (A, &["--eliminate", "4L3C4", "--cross", "4L4C4"], "validated:"),
        (B, &["--cross", "2L7C9,3L8C1"], "eliminated:"),
        (B, &["--cross", "2L7C9,3L8C1,9L8C1"], "validated:"),
        (A, &["--hint"], "hint:"),
        (B, &["--hint"], "hint:"),
    ] {
        let (ran, solution) = (pistes(&[&[grid], flags].concat()), solutions(&rows(grid))[0]);
        let found = set(ran.out.lines().find_map(|line| line.strip_prefix(name)).unwrap());
        assert!(!found.is_empty() && !ran.out.contains("size:"));
        for candidate in found {
            let right = solution[candidate.cell().row][candidate.cell().column];
            assert_eq!(right == candidate.digit(), name != "eliminated:", "{candidate}");
        }
    }
}

#[test]
fn a_crossing_that_refutes_a_hypothesis_does_not_blame_the_grid() {
    let ran = pistes(&[A, "--place", "4L4C3", "--cross", "4L6C4"]);
    assert_ends(&ran, 0, "So P(4L4C3) is invalid.\n");
    let mut spoilt = rows(A);
    spoilt[3][2] = 4;
    assert_ends(&pistes(&[&line(&spoilt), "--cross", "4L6C4"]), 1, "solutions: 0\n");
}

#[test]
fn a_hypothesis_must_be_a_candidate() {
    for (flag, value, why) in [
        ("--place", "3L1C2", "already in the grid"),
        ("--eliminate", "3L1C1", "sees 3L1C2"),
        ("--cross", "4L2C5,2L7C4", "the basic techniques eliminate it"),
        ("--place", "4L0C5", "5L2C6 or 5r2c6"),
        ("--cross", "4L2C5,", "5L2C6 or 5r2c6"),
    ] {
        let ran = pistes(&[A, flag, value]);
        ran.assert_refused(&[flag, why]);
        assert_eq!(ran.out, "");
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn levels_come_a_line_a_puzzle() {
    let expected: String = rated().iter().map(|(_, level)| format!("level: {level}\n")).collect();
    for threads in ["1", "3"] {
        assert_eq!(pistes(&[&data("levels.txt"), "--level", "--threads", threads]).out, expected);
    }
    let mixed = format!("{A}\n{B_215}\n{}\n{NORVIG_NONE}\n", &A[1..]);
    let ran = feed("pistes", &["-", "--level"], mixed);
    assert_eq!(
        ran.out,
        "level: 2\nno level: several solutions\nunreadable\nno level: no solution\n"
    );
    ran.assert_refused(&["line 3"]);
    assert_ends(&pistes(&[NORVIG_NONE, "--level"]), 1, "no level: no solution\n");
    let cut_short = [INKALA, "--level", "--budget", "20000"];
    assert!(pistes(&cut_short).out.contains(".."));
    assert_eq!(pistes(&cut_short).out, pistes(&cut_short).out);
}

#[test]
#[ignore = "slow unless optimised"]
fn steps_come_before_the_account() {
    let ran = pistes(&[A, "--steps"]);
    assert!(["try ", "deduce ", "dead end: no ", "undo "].iter().all(|w| ran.out.contains(w)));
    assert!(ran.figure("calls") >= 5 && ran.out.ends_with(&pistes(&[A]).out));
}

#[test]
fn what_it_cannot_do_is_refused() {
    let scratch = Scratch::new();
    let small = scratch.write("small.txt", "1...\n..2.\n.3..\n...4\n");
    pistes(&[&small]).assert_refused(&["small.txt", "9x9"]);
    pistes(&[&data("levels.txt")]).assert_refused(&["several puzzles", "--level"]);
    pistes(&[&A[1..]]).assert_refused(&["80"]);
    pistes(&[A, "--hint", "--level"]).assert_refused(&["--hint", "--level"]);
    pistes(&[A, "--place", "4L2C5", "--budget", "9"]).assert_refused(&["--budget"]);
}

#[test]
fn a_candidate_without_its_flag_is_not_taken_for_a_file() {
    pistes(&["--place", "4L2C5", "4L6C4"]).assert_refused(&["4L6C4", "repeat the flag", "commas"]);
    pistes(&[A, "--eliminate", "4L2C5", "4r6c4"]).assert_refused(&["repeat the flag"]);
}

#[test]
#[ignore = "slow unless optimised"]
fn a_hint_says_when_there_are_several_solutions() {
    assert!(pistes(&[B_215, "--hint"]).err.contains("several solutions"));
    assert_eq!(pistes(&[A, "--hint"]).err, "");
}

#[test]
#[ignore = "slow unless optimised"]
fn dead_ends_and_errors_are_told_in_the_language_asked_for() {
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let steps = |language| {
        let flags = ["--steps", "--place", "1L1C2", "--lang", language];
        run("pistes", &[&[hard], &flags[..]].concat()).out
    };
    let count = |text: &str, reasons: [&str; 3]| reasons.map(|it| text.matches(it).count());
    let english = count(&steps("en"), ["no digit is left", "no place is left", "clashes with"]);
    let french = count(&steps("fr"), ["plus de chiffre", "aucune place", "en conflit avec"]);
    assert!(english == french && english.iter().sum::<usize>() > 0, "{english:?} {french:?}");
    run("pistes", &[&hard[1..], "--lang", "fr"]).assert_refused(&["80 cases"]);
    run("pistes", &["--stpes", "--lang=fr"]).assert_refused(&["inconnue", "--steps"]);
}
