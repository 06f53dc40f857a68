//! The `benchmark` binary. The workbook's other binaries and Unix's small tools play the peers.

use crate::common::{Ran, Scratch, binary, run};

const HANDOUT: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
#[cfg(unix)]
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// One of our binaries as a peer.
fn peer(name: &str, arguments: &str) -> String {
    format!("'{}' {arguments}", binary(name).display())
}

fn race(kind: &str, input: &str, peer: &str, flags: &[&str]) -> Ran {
    run("benchmark", &[&[kind, input, "--runs", "1", "--peer", peer], flags].concat())
}

#[track_caller]
fn assert_both_answer(ran: &Ran, answer: &str) {
    assert_eq!(ran.code, 0, "{ran:#?}");
    assert_eq!(ran.out.lines().filter(|line| line.ends_with(answer)).count(), 2, "{ran:#?}");
}

/// The solutions and the calls on each row of this name.
fn rows<'a>(ran: &'a Ran, name: &str) -> Vec<(&'a str, u64)> {
    let rests = ran.out.lines().filter_map(|line| line.trim().strip_prefix(name));
    let figures = |rest: &'a str| {
        let words: Vec<&str> = rest.split_whitespace().rev().collect();
        (words[2], words[1].parse().unwrap())
    };
    rests.map(figures).collect()
}

#[test]
#[ignore = "takes several seconds"]
fn the_bare_ladder_goes_from_69_million_calls_to_one() {
    let ran = run("benchmark", &[]);
    assert_eq!(ran.code, 0, "{ran:#?}");
    assert_eq!(rows(&ran, "rung 1")[0], ("1", 69_175_317));
    assert_eq!(rows(&ran, "rung 3")[0], ("1", 1));
    let found: Vec<&str> = rows(&ran, "top rung").iter().map(|&(found, _)| found).collect();
    assert_eq!(found, ["1", "20", "365596"]);
    assert_eq!(rows(&ran, "rung 4"), rows(&ran, "rung 5"));
    assert_eq!(rows(&ran, "rung 4")[0].1 * 2 - 1, rows(&ran, "rung 1")[2].1);
}

#[test]
fn three_queens_have_no_solution_for_us_as_for_a_peer() {
    let ran = race("queens", "3", &peer("cover", "--example queens {} --count"), &[]);
    assert_both_answer(&ran, "solutions: 0");
}

#[test]
fn the_ladder_of_a_file_takes_grids_with_no_solution_one_and_many() {
    let scratch = Scratch::new();
    let (clash, empty) = (format!("11{}", ".".repeat(79)), ".".repeat(81));
    let file = scratch.write("three.txt", format!("{HANDOUT}\n{clash}\n{empty}\n"));
    let ran = run("benchmark", &[&file, "--at-least", "4", "--seconds", "100"]);
    assert_eq!(ran.code, 0, "{ran:#?}");
    let all = [rows(&ran, "chapter"), rows(&ran, "rung"), rows(&ran, "top")].concat();
    assert_eq!(all.iter().map(|&(solutions, _)| solutions).collect::<Vec<_>>(), ["4"; 8]);
    assert_eq!(rows(&ran, "chapter 1"), rows(&ran, "rung 1"));
}

#[test]
fn shuffling_changes_the_search_and_not_the_solutions() {
    let on = |seed| {
        let ran = run("benchmark", &[HANDOUT, "--at-least", "5", "--shuffle", seed]);
        let (solutions, calls) = rows(&ran, "rung 1")[0];
        assert_eq!(solutions, "5");
        calls
    };
    assert_eq!(on("1"), on("1"));
    assert_ne!(on("1"), on("2"));
}

#[test]
fn each_kind_of_work_is_raced() {
    let scratch = Scratch::new();
    let puzzles = scratch.write("two.txt", format!("{HANDOUT}\n11{}\n", ".".repeat(79)));
    let flags = ["--shuffle", "3", "--at-least", "9"];
    let dlx = peer("sudoku", "{} --method dlx");
    assert_both_answer(&race("sudoku", &puzzles, &dlx, &flags), "5 of 10 solved");
    assert_both_answer(&race("sudoku", HANDOUT, &peer("sudoku", "-"), &[]), "2 of 2 solved");
    assert_both_answer(&race("queens", "8", &peer("queens", ""), &[]), "solutions: 92");
    let cover = scratch.write("a b.dlx", "a b\na\nb\na b\n");
    assert_both_answer(&race("cover", &cover, &peer("cover", "-"), &[]), "solutions: 2");
    let formula = scratch.write("no.cnf", "p cnf 1 2\n1 0\n-1 0\n");
    let dpll = peer("sat", "{} --method dpll");
    assert_both_answer(&race("sat", &formula, &dpll, &[]), " unsatisfiable");
    let seeded = peer("sudoku", "--generate={} --seed 5");
    assert_both_answer(&race("generate", "3", &seeded, &[]), "3 of 3 with one solution");
}

#[test]
#[ignore = "needs minisat and qqwing"]
fn real_peers_are_understood() {
    let scratch = Scratch::new();
    let formula = scratch.write("yes.cnf", "p cnf 2 2\n1 2 0\n-1 0\n");
    assert_both_answer(&race("sat", &formula, "minisat {}", &[]), " satisfiable");
    let puzzles = scratch.write("two.txt", format!("{HANDOUT}\n531{}\n", &HANDOUT[3..]));
    assert_both_answer(
        &race("sudoku", &puzzles, "qqwing --solve --one-line", &[]),
        "1 of 2 solved",
    );
    let generate = "qqwing --generate {} --one-line";
    assert_both_answer(&race("generate", "3", generate, &[]), "3 of 3 with one solution");
}

#[test]
fn a_different_answer_fails_the_race() {
    let ran = race("queens", "8", &peer("queens", "{} --unique"), &[]);
    assert_eq!(ran.code, 1, "{ran:#?}");
    assert!(ran.out.contains("solutions: 12") && ran.err.contains("the answers differ"));
}

#[test]
#[cfg(unix)]
fn counts_are_read_in_each_peers_words() {
    let said = ["Altogether 92 solutions, 105+97 mems", "N = 8 solutions: 92", "Result: 92", "92"];
    for words in said {
        let ran = race("queens", "8", &format!("printf '{words}\\nsize %s, 3 s' {{}}"), &[]);
        assert_both_answer(&ran, "solutions: 92");
    }
}

#[test]
#[cfg(unix)]
fn an_answer_stands_whatever_the_exit_code() {
    assert_both_answer(&race("queens", "8", "sh -c 'echo 92; exit 11'", &[]), "solutions: 92");
}

#[test]
#[cfg(unix)]
fn grids_are_checked() {
    let says =
        |line: &str| race("sudoku", HANDOUT, &format!("printf '{line}\\n{line}%.0s' {{}}"), &[]);
    assert_both_answer(&says(SOLUTION), "2 of 2 solved");
    let ran = says(&SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2"));
    assert!(ran.code == 1 && ran.out.contains("a wrong grid for puzzle 1"), "{ran:#?}");
    let ran = race("generate", "1", &format!("echo {} {{}}", ".".repeat(81)), &[]);
    assert!(ran.code == 1 && ran.out.contains("0 of 1 with one solution"), "{ran:#?}");
}

#[test]
#[cfg(unix)]
fn no_shell_reads_a_command() {
    let ran = race("queens", "8", "echo $((90+2)) | cat", &[]);
    ran.assert_refused(&["`echo` gave no answer", "$((90+2)) | cat 8"]);
}

#[test]
#[cfg(unix)]
#[ignore = "slow unless optimised"]
fn a_slow_peer_is_stopped_and_a_failed_one_reported() {
    let ran = race("queens", "8", "sleep 100", &["--seconds", "1"]);
    let row = ran.out.lines().find(|line| line.contains("sleep")).unwrap();
    assert!(ran.code == 0 && row.contains(">1000") && row.ends_with("stopped"), "{ran:#?}");
    race("queens", "8", &peer("queens", "--nonsense"), &[]).assert_refused(&["failed", "nonsense"]);
}

#[test]
fn bad_usage_is_refused() {
    let scratch = Scratch::new();
    let small = scratch.write("small.txt", "1234\n3412\n2143\n4320\n");
    let cases: [(&[&str], &str); 13] = [
        (&["queen", "8"], "did you mean queens?"),
        (&["--peer", "minisat"], "--peer needs a kind"),
        (&["queens"], "a file or a number"),
        (&["queens", "33"], "from 1 to 32"),
        (&["queens", "8", "--shuffle", "1"], "--shuffle has no meaning"),
        (&["queens", "8", "--peer", " "], "empty"),
        (&["queens", "8", "--peer", "a 'b"], "not closed"),
        (&["queens", "8", "--peer", "./no-such-counter"], "not found"),
        (&["sat", "missing.cnf"], "missing.cnf: no such file"),
        (&["cover", "-"], "plain file"),
        (&["sudoku", &small], "9x9"),
        (&["missing.txt"], "missing.txt: no such file"),
        (&["--at-least", "1000001"], "to 1000000"),
    ];
    for (arguments, words) in cases {
        run("benchmark", arguments).assert_refused(&[words]);
    }
}
