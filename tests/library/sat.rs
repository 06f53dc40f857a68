//! The two solvers, held to truth tables; DIMACS; and the `sat` command.

use crate::common::{Scratch, data, feed, finish, run, sized};
use backtracking::sat::at_most_one::at_most_one;
use backtracking::sat::{Assignment, Formula, Literal, cdcl, dimacs, dpll};
use backtracking::search::{Counter, Event, Flow, GO_ON, Observer};
use backtracking::support::random::Random;

/// Clauses of any length, where a variable may stand twice, with either sign.
fn any_formula(variables: usize, random: &mut Random) -> Formula {
    let mut formula = Formula::new(variables);
    for _ in 0..random.below(5 * variables) {
        let length = if random.chance(85) { 3 } else { random.below(600).div_ceil(100) };
        formula.add((0..length).map(|_| Literal::new(random.below(variables), random.chance(50))));
    }
    formula
}

/// The lines of the truth table where the formula holds. Bit `v` is variable `v`.
fn truth_table(formula: &Formula) -> Vec<u64> {
    let holds = |line: u64, l: &Literal| (line >> l.variable() & 1 == 1) == l.is_positive();
    let is_model = |&line: &u64| formula.clauses().all(|c| c.iter().any(|l| holds(line, l)));
    (0..1 << formula.variables()).filter(is_model).collect()
}

/// Rebuilds the trail from the events alone, as the replay does, and checks each against it.
#[derive(Default)]
struct Auditor {
    trail: Vec<Literal>,
    models: Vec<u64>,
    learnt: Vec<Vec<Literal>>,
    remarks: usize,
}

impl Observer<Literal, Assignment> for Auditor {
    fn see(&mut self, event: Event<'_, Literal, Assignment>) -> Flow {
        match event {
            Event::Choose(literal) | Event::Deduce(literal) => {
                assert!(self.trail.iter().all(|other| other.variable() != literal.variable()));
                self.trail.push(literal);
            }
            Event::Undo(literal) => assert_eq!(self.trail.pop(), Some(literal)),
            Event::DeadEnd(reason) => {
                let reason = reason.to_string();
                let numbers = reason.split(['(', ' ', ')']).filter_map(|word| word.parse().ok());
                assert!(numbers.map(Literal::from_number).all(|l| self.trail.contains(&!l)));
            }
            Event::Learn(clause) => {
                assert!(clause.iter().all(|&literal| self.trail.contains(&!literal)));
                self.learnt.push(clause.to_vec());
            }
            Event::Remark(_) => self.remarks += 1,
            Event::Solution(model) => {
                assert_eq!(self.trail.len(), model.variables());
                let true_ones = model.literals().filter(|literal| literal.is_positive());
                self.models.push(true_ones.map(|literal| 1 << literal.variable()).sum());
            }
            _ => {}
        }
        GO_ON
    }
}

#[test]
fn both_solvers_report_exactly_the_lines_of_the_truth_table() {
    let mut random = Random::new(1);
    let (mut unsatisfiable, mut learnt) = (0, 0);
    for round in 0..sized(120, 2400) {
        let formula = any_formula(1 + round % 12, &mut random);
        let expected = truth_table(&formula);
        unsatisfiable += usize::from(expected.is_empty());
        for solver in [dpll, cdcl] {
            let mut auditor = Auditor::default();
            assert_eq!(solver(&formula, &mut auditor), GO_ON);
            auditor.models.sort_unstable();
            assert_eq!(auditor.models, expected, "{formula:?}");
            assert_eq!(auditor.trail, []);
            for clause in auditor.learnt {
                let mut more = formula.clone();
                more.add(clause);
                assert_eq!(truth_table(&more), expected, "a learnt clause must be implied");
                learnt += 1;
            }
        }
    }
    assert!(unsatisfiable > sized(5, 100) && learnt > sized(20, 1000), "{unsatisfiable}, {learnt}");
}

#[test]
fn long_clauses_lose_no_model_as_their_watches_go_round() {
    let mut random = Random::new(2);
    for _ in 0..sized(20, 400) {
        // Each of 200 variables copies one of eight, so those alone make the truth table.
        let (mut long, mut short) = (Formula::new(208), Formula::new(8));
        let copied: Vec<Literal> =
            (0..200).map(|_| Literal::new(random.below(8), random.chance(50))).collect();
        for (copy, &original) in (8..).map(|v| Literal::new(v, true)).zip(&copied) {
            long.add([copy, !original]);
            long.add([!copy, original]);
        }
        for _ in 0..random.below(120) {
            let mut clause: Vec<Literal> =
                (0..8).map(|v| Literal::new(v, random.chance(50))).collect();
            clause.remove(random.below(8));
            long.add(
                (0..200)
                    .filter(|&k| clause.contains(&copied[k]))
                    .map(|k| Literal::new(8 + k, true)),
            );
            short.add(clause.into_iter().filter(|literal| copied.contains(literal)));
        }
        let mut counter = Counter::default();
        assert_eq!(cdcl(&long, &mut counter), GO_ON);
        assert_eq!(counter.solutions as usize, truth_table(&short).len());
    }
}

/// Each pigeon in exactly one hole, and no two together.
fn pigeons(pigeons: usize, holes: usize) -> Formula {
    let mut formula = Formula::new(pigeons * holes);
    let sits = |pigeon: usize, hole: usize| Literal::new(pigeon * holes + hole, true);
    for pigeon in 0..pigeons {
        let choices: Vec<Literal> = (0..holes).map(|hole| sits(pigeon, hole)).collect();
        at_most_one(&mut formula, &choices);
        formula.add(choices);
    }
    for hole in 0..holes {
        at_most_one(&mut formula, &(0..pigeons).map(|p| sits(p, hole)).collect::<Vec<_>>());
    }
    formula
}

#[test]
#[ignore = "slow unless optimised"]
fn restarts_and_forgetting_lose_no_model_and_invent_none() {
    let mut auditor = Auditor::default();
    assert_eq!(cdcl(&pigeons(9, 8), &mut auditor), GO_ON);
    assert!(auditor.models.is_empty() && auditor.remarks > 5 && auditor.learnt.len() > 4000);

    // Thousands of conflicts between the models: the count is DPLL's, which forgets nothing.
    let mut random = Random::new(6);
    let mut formula = Formula::new(170);
    for _ in 0..724 {
        let variables = random.permutation(170);
        formula.add(variables[..3].iter().map(|&v| Literal::new(v, random.chance(50))));
    }
    let (mut plain, mut learning) = (Counter::default(), Counter::default());
    assert_eq!((dpll(&formula, &mut plain), cdcl(&formula, &mut learning)), (GO_ON, GO_ON));
    assert_eq!(learning.solutions, plain.solutions);
    assert!(plain.solutions > 0);
}

#[test]
fn the_commanders_of_a_long_at_most_one_add_no_model() {
    for holes in [17, 64, 70] {
        let mut counter = Counter::default();
        let formula = pigeons(2, holes);
        assert_eq!(cdcl(&formula, &mut counter), GO_ON);
        assert_eq!(counter.solutions as usize, holes * (holes - 1));
        assert!(formula.clauses().len() < 12 * holes);
    }
}

#[test]
fn dimacs_reads_back_what_it_writes_and_every_layout() {
    let mut random = Random::new(3);
    for variables in 1..60 {
        let (formula, mut text) = (any_formula(variables, &mut random), Vec::new());
        dimacs::write(&formula, &mut text).unwrap();
        assert_eq!(dimacs::read(&text[..]), Ok(formula));
    }
    let expected = Formula::from_numbers(&[&[1, -2], &[], &[2, 3]]);
    for text in [
        "p cnf 3 3\n1 -2 0 0 2 3 0",
        "c one\n\np\tcnf  3 3\r\n1\r\nc two\r\n-2\t0\r\n0\r\n+2 3 3\r\n0\r\n",
        "\u{feff}p cnf 3 3\n1 -2 0\n0\n2 3 0\n%\n0\n",
    ] {
        assert_eq!(dimacs::read(text.as_bytes()).as_ref(), Ok(&expected), "{text:?}");
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_line_and_cause() {
    for (text, message) in [
        ("", "no header"),
        ("1 2 0\n", "line 1: expected the header"),
        ("p wcnf 2 1 9\n", "line 1: expected the header"),
        ("p cnf -2 1\n", "line 1: `-2` is not a number of variables"),
        ("p cnf 10000001 1\n", "over the limit of 10000000"),
        ("p cnf 1 99999999999999999999999\n", "over the limit of 50000000"),
        ("p cnf 2 1\n1 3 0\n", "line 2: literal 3 is past the header's 2 variables"),
        ("p cnf 2 1\n1 -2147483648 0\n", "line 2: literal -2147483648 is past"),
        ("p cnf 2 1\n1 x 0\n", "line 2: `x` is not a literal"),
        ("p cnf 2 1\n1 2\n\n", "line 2: the last clause does not end with 0"),
        ("p cnf 2 2\n1 2 0\n", "the header says 2 clauses, but there are 1"),
        ("p cnf 2 1\n1 0\n2 0\n", "line 3: more clauses than the header's 1"),
        ("p cnf 2 1\n1 0\n%\n0\n-1 0\n", "line 5: `-1 0` comes after the `%`"),
        ("p cnf 2 2\n1 0\n%\n0\n", "the header says 2 clauses, but there are 1"),
        ("p cnf 2 1\n1 0\np cnf 2 1\n", "line 3: a second header"),
    ] {
        let ran = feed("sat", &["-"], text);
        ran.assert_refused(&["standard input: ", message]);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn the_command_answers_as_the_competition_asks() {
    for method in ["dpll", "cdcl", "fast"] {
        let ran = run("sat", &[&data("sat/satlib-style.cnf"), "--method", method]);
        assert_eq!((ran.code, &*ran.out), (10, "s SATISFIABLE\nv 1 2 3 0\n"));
        let answer = |text, flags: &[&str]| {
            let ran = feed("sat", &[&["-", "--method", method], flags].concat(), text);
            (ran.code, ran.out)
        };
        assert_eq!(answer("p cnf 1 2\n1 0 -1 0\n", &[]), (20, "s UNSATISFIABLE\n".into()));
        assert_eq!(answer("p cnf 0 1\n0\n", &[]), (20, "s UNSATISFIABLE\n".into()));
        assert_eq!(answer("p cnf 0 0\n", &[]), (10, "s SATISFIABLE\nv 0\n".into()));
        assert_eq!(answer("p cnf 4 1\n1 2 0\n", &["--count"]), (10, "solutions: 12\n".into()));
        assert_eq!(answer("p cnf 99 0\n", &["--count", "--limit=5"]).1, "solutions: 5\n");

        let (_, long) = answer("p cnf 500 0\n", &[]);
        assert!(long.lines().skip(1).all(|line| line.starts_with("v ") && line.len() <= 80));
        let numbers = long.split_whitespace().filter_map(|word| word.parse::<i32>().ok());
        assert!(numbers.map(i32::abs).eq((1..=500).chain([0])));
    }
    feed("sat", &["-", "--method", "dpll"], "p cnf 60000 0\n").assert_refused(&["dpll's limit"]);
    run("sat", &["--limit", "2"]).assert_refused(&["--limit goes with --count"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow unless optimised"]
fn a_formula_that_memory_cannot_hold_is_refused() {
    let mut capped = std::process::Command::new("/bin/sh");
    capped.args(["-c", "ulimit -v 400000; exec \"$0\" -"]).arg(crate::common::binary("sat"));
    finish(&mut capped, b"p cnf 10000000 0\n").assert_refused(&["limit of memory"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow unless optimised"]
fn watches_that_all_move_together_leave_no_memory_behind() {
    let clause: String = (1..=40).map(|literal| format!("{literal} ")).collect();
    let formula = format!("p cnf 40 70000\n{}", format!("{clause}0\n").repeat(70_000));
    let mut capped = std::process::Command::new("/bin/sh");
    capped.args(["-c", "ulimit -v 60000; exec \"$0\" -"]).arg(crate::common::binary("sat"));
    let ran = finish(&mut capped, formula.as_bytes());
    assert_eq!(ran.code, 10, "{ran:?}");
}

#[test]
fn the_example_shows_a_jump_over_a_choice() {
    let bare = run("sat", &[]);
    assert!(bare.code == 0 && bare.out.contains("s SATISFIABLE"), "{bare:?}");
    let steps = run("sat", &["--steps", "--stats"]);
    let lines: Vec<&str> =
        steps.out.lines().filter_map(|line| Some(line.get(3..)?.trim())).collect();
    assert!(lines.windows(3).any(|three| three == ["learn -4 or 1", "undo -3", "undo -2"]));
    assert_eq!(steps.figure("conflicts"), 2);
}

#[test]
#[ignore = "builds a student's files"]
fn the_files_that_a_student_of_release_1_0_edited_still_fit_among_ours() {
    let (scratch, archive) = (Scratch::new(), data("stored/1.0/solved-copy.tar.gz"));
    let names = "assignment dpll at_most_one cdcl/trail cdcl/watch cdcl/learn cdcl/choose \
                 cdcl/restart sudoku/encode";
    let files = names.split(' ').map(|name| format!("copy/src/sat/{name}.rs"));
    let mut tar = std::process::Command::new("tar");
    assert_eq!(
        finish(tar.args(["xzf", &archive]).args(files).current_dir(&scratch.0), b"").code,
        0
    );
    let marks = run("workbook", &["grade", &scratch.path(""), "--chapters", "5", "--csv", "-"]);
    assert!(marks.out.contains(",45,45,") && marks.out.trim_end().ends_with(','), "{marks:?}");
}
