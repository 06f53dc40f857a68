//! The `sudoku` binary on files of many puzzles.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::common::{binary, data, feed};
use backtracking::support::random::Random;

const HANDOUT: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// The same grid with its digits renamed: `names[0]` stands for 1.
fn renamed(cells: &str, names: &[usize]) -> String {
    let name = |digit: usize| if digit == 0 { 0 } else { names[digit - 1] + 1 };
    cells.bytes().map(|cell| name(usize::from(cell - b'0')).to_string()).collect()
}

#[test]
fn each_puzzle_gets_its_line_by_every_method() {
    let two = format!("{}0420426850790{}", &SOLUTION[..32], &SOLUTION[45..]);
    let (clash, dead_end) = (HANDOUT.replacen('0', "5", 1), HANDOUT.replacen('0', "1", 1));
    let sound = format!("{HANDOUT}\n{two}\n");
    let unsolved = format!("{sound}{clash}\n{dead_end}\n");
    let bad = format!("{unsolved}{}\n{HANDOUT}\n", &HANDOUT[1..]);
    for method in ["auto", "backtrack", "dlx", "sat", "pistes", "fast"] {
        let sudoku = |flags: &[&str], text| {
            feed("sudoku", &[&["-", "--method", method], flags].concat(), text)
        };
        let ran = sudoku(&[], &bad);
        let lines: Vec<&str> = ran.out.lines().collect();
        assert_eq!((lines[0], &lines[1][81..]), (SOLUTION, " several"), "{method}");
        assert_eq!(lines[2..], ["no solution", "no solution", "unreadable", SOLUTION], "{method}");
        ran.assert_refused(&["line 3: no solution: r1c1 and r1c3", "line 5: 80 cells"]);
        let counted = sudoku(&["--count", "--stats"], &unsolved);
        assert_eq!((counted.code, &*counted.out), (1, "1\n2\n0\n0\n"), "{method}");
        assert_eq!((counted.figure("puzzles"), counted.figure("solutions")), (4, 3), "{method}");
        let unproved = sudoku(&["--limit", "1"], &sound);
        assert_eq!((unproved.code, unproved.out.len()), (0, 2 * 82), "{method}");
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn answers_stay_in_step_whatever_the_spelling_and_the_threads() {
    let mut random = Random::new(1);
    let (mut list, mut expected) = (String::from("quizzes,solutions\n"), String::new());
    for number in 0..12_000 {
        let names = random.permutation(9);
        let (grid, solution) = (renamed(HANDOUT, &names), renamed(SOLUTION, &names));
        let (line, answer) = match random.below(100) {
            0 if number > 0 => (grid[1..].into(), "unreadable"),
            1 => (format!("# a comment\n{number} {grid}"), &*solution),
            2 => (format!("{grid},{solution}"), &*solution),
            3 => (grid.replace('0', "-") + " 7.2", &*solution),
            4 => ("1.3.3..2.14.4.21".into(), "1234341221434321"),
            _ => (grid.replace('0', "."), &*solution),
        };
        list += &format!("{line}\r\n");
        expected += &format!("{answer}\n");
    }
    for threads in ["1", "2", "7"] {
        let ran = feed("sudoku", &["-", "--threads", threads], &list);
        assert!(ran.code == 2 && ran.out == expected, "on {threads} threads");
    }
}

#[test]
fn other_formats_part_the_answers_by_empty_lines() {
    let ran = feed(
        "sudoku",
        &["-", "--format", "plain"],
        "1.3.3..2.14.4.21\n11.33..2.14.4.21\n".repeat(2),
    );
    assert_eq!(ran.out, ["1234\n3412\n2143\n4321\n\nno solution\n"; 2].join("\n"));
}

#[test]
fn variants_follow_one_another_in_a_file() {
    let text = |name| std::fs::read_to_string(data(&format!("variants/{name}"))).unwrap();
    let both = text("killer-6.txt") + &text("jigsaw-7.txt");
    let line = |name| text(name).replace('\n', "") + "\n";
    assert_eq!(
        feed("sudoku", &["-"], &both).out,
        line("killer-6.solution") + &line("jigsaw-7.solution")
    );
    feed("sudoku", &["-", "--method", "fast"], &both).assert_refused(&["line 1", "plain 9x9"]);
    feed("sudoku", &["-", "--steps"], &both).assert_refused(&["--steps takes one puzzle"]);
}

/// If an answer waited for more input, this would never end.
#[test]
#[ignore = "slow unless optimised"]
fn a_slow_pipe_gets_its_answers_as_they_come() {
    let rows: String = (0..9).map(|row| format!("{}\n", &HANDOUT[9 * row..][..9])).collect();
    for (method, puzzle) in [("auto", HANDOUT), ("dlx", HANDOUT), ("auto", &rows)] {
        let mut command = Command::new(binary("sudoku"));
        command.args(["-", "--method", method, "--threads", "3"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        // It takes two puzzles to tell a file of many.
        for count in [2, 1] {
            input.write_all(format!("{puzzle}\n").repeat(count).as_bytes()).unwrap();
            (0..count).for_each(|_| assert_eq!(answers.next().unwrap().unwrap(), SOLUTION));
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "pipes 40 MB of puzzles"]
fn memory_does_not_grow_with_the_file() {
    const COUNT: usize = 500_000;
    let mut command = Command::new(binary("sudoku"));
    command.args(["-", "--threads", "8"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let answers = std::thread::scope(|scope| {
        scope.spawn(|| input.write_all(format!("{HANDOUT}\n").repeat(COUNT).as_bytes()).unwrap());
        BufReader::new(output)
            .lines()
            .take(COUNT)
            .filter(|line| line.as_ref().unwrap() == SOLUTION)
            .count()
    });
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop(input);
    child.wait().unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kilobytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    assert!(answers == COUNT && kilobytes < 20_000, "{answers} answers in {kilobytes} kB");
}
