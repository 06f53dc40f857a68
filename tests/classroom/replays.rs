//! The page of a student's own search marks its first mistake, and no correct style.

use std::fs;

use crate::attempt::Expected;
use backtracking::replay::recording_of;
use backtracking::support::random::Random;

use crate::common::{Ran, Scratch, finish};
use crate::desk::{Desk, Variant, exercise, variants, write_switches};
use crate::transcript::{Moment, Transcript};

const SOLUTION: &str =
    "132598647956147283784326915291685734543719826678432159367851492419263578825974361";

/// A program that prints the grid that `resout` leaves.
const AFTER: &str = "fn main() {
    let mut grille = backtracking::replay::student::grille();
    backtracking::tp::resout(&mut grille);
    grille.as_flattened().iter().for_each(|digit| print!(\"{digit}\"));
}";

/// The grid at a moment of a page, where the move 12005 is a 5 in cell 12.
fn grid_at(moment: &Moment, givens: &str) -> String {
    let mut digits = givens.as_bytes().to_vec();
    moment.moves.iter().for_each(|made| digits[*made as usize / 1000] = b'0' + (made % 1000) as u8);
    String::from_utf8(digits).unwrap()
}

/// A copy in which any one right or wrong answer can be switched on.
struct Student {
    desk: Desk,
    /// The right ones come first.
    variants: Vec<Variant>,
    right: usize,
}

/// The index that switches none on, and so runs the worked solutions.
const OURS: usize = usize::MAX;

impl Student {
    fn new(scratch: &Scratch) -> Self {
        let desk = Desk::new(scratch, "copy", "first,sudoku,queens,chess,cover,practice");
        let is_used = |variant: &Variant| {
            let place = &exercise(&variant.function).place;
            desk.root.join(place).exists() && !place.contains("practice")
        };
        let mut all: Vec<Variant> = variants(Expected::Right).into_iter().filter(is_used).collect();
        let right = all.len();
        all.extend(variants(Expected::Wrong).into_iter().filter(is_used));
        let others = [
            ("suivant", "never ends", "loop { println!(\"again\") }"),
            ("suivant", "overflows", "suivant(g, i, j)"),
            ("aux", "stands still", "aux(g, i, j)"),
            ("aux", "changes a given", "g[0][0] = 2; aux(g, 0, 1)"),
            (
                "aux",
                "gives up and keeps its digit",
                "if j == 0 { g[0][1] = 2; aux(g, 0, 1); } false",
            ),
            ("valide_reine", "forgets the diagonals", "valide_tour(x, y, part)"),
            ("cover_item", "is blank too", &exercise("cover_item").todo()),
            ("valide_fou", "is not written", &exercise("valide_fou").todo()),
            (
                "place_pieces",
                "reports no undo",
                &exercise("place_pieces").answer.replace("observer.undo(square);", ""),
            ),
            (
                "aux",
                "keeps its last digit, and says no",
                "if let Some((x, y)) = suivant(g, i, j) { g[x][y] = 1; valide(g, x, y); } false",
            ),
            ("resout", "is blank", &exercise("resout").todo()),
        ];
        all.extend(others.map(|(function, idea, body)| Variant {
            function: function.into(),
            idea: idea.into(),
            body: body.into(),
        }));
        write_switches(&desk, &all);
        fs::write(desk.root.join("src/bin/after.rs"), AFTER).unwrap();
        let built = desk.cargo(&["build", "--profile=test"]);
        assert_eq!(built.code, 0, "{}", built.err);
        Self { desk, variants: all, right }
    }

    /// The index of `function: idea`, or of the last variant that has this idea.
    fn named(&self, name: &str) -> usize {
        let is_it = |v: &Variant| v.idea == name || format!("{}: {}", v.function, v.idea) == name;
        self.variants.iter().rposition(is_it).expect(name)
    }

    fn run(&self, index: usize, command: &str) -> Ran {
        let mut words = command.split(' ');
        let program = self.desk.root.join("target/debug").join(words.next().unwrap());
        finish(self.desk.command(program).args(words).env("VARIANT", index.to_string()), b"")
    }

    fn recording(&self, index: usize, command: &str) -> String {
        let ran = self.run(index, &format!("{command} --html replay.html"));
        assert_eq!(ran.code, 0, "{ran:#?}");
        recording_of(&self.desk.read("replay.html")).unwrap().into()
    }

    fn transcript(&self, index: usize, command: &str) -> Transcript {
        self.recording(index, command);
        let page = self.desk.root.join("replay.html");
        Transcript::of_pages(&[page.to_str().unwrap().into()]).remove(0)
    }
}

/// One test makes all these checks, since building the copy takes longer than they do.
#[test]
#[ignore = "builds a copy, and needs node"]
fn a_replay_shows_what_a_students_code_does() {
    let scratch = Scratch::new();
    let student = Student::new(&scratch);
    past_a_mistake_the_page_still_tells_the_truth(&student);
    the_last_board_is_the_one_returned(&student);
    for (idea, words) in
        [("is not written", "`valide_fou` is still"), ("reports no undo", "`observer.undo`")]
    {
        student.run(student.named(idea), "bishops 3 --html none.html").assert_refused(&[words]);
    }
    the_calls_of_any_recursion_are_drawn(&student);
    a_program_takes_a_size_or_the_input_of_a_failing_step(&student);
    only_what_was_seen_is_told(&student);
    the_first_broken_rule_is_marked(&student);
    no_right_style_is_accused(&student);

    fs::write(student.desk.root.join("replay.html"), "my own page").unwrap();
    student.run(OURS, "sudoku --html replay.html").assert_refused(&["is no replay"]);
    assert_eq!(student.desk.read("replay.html"), "my own page");
}

fn the_first_broken_rule_is_marked(student: &Student) {
    for (idea, command, words) in [
        ("all_words: never pops", "first all_words", "still holds 'a'"),
        ("pops too late", "first all_subsets", "more than once"),
        ("pops what it did not push", "first all_permutations", "must keep what it held"),
        ("count_queens: has no rule", "first count_queens", "a column that is not safe"),
        ("drops what the calls return", "first count_queens", "(4, [1, 3, 0]) returned 0"),
        ("a static keeps its value between inputs", "first count_queens", "remembers"),
        ("undoes its solution", "first find_queens", "nothing must change after a success"),
        ("never undoes", "sudoku", "must go back to 0"),
        ("forgets the box", "sudoku", "a digit that clashes"),
        ("stops at 8", "sudoku", "never asks the rule about it"),
        ("goes on after a solution, as with a plain return", "sudoku", "return true at once"),
        ("where no digit fits, it goes on to the next empty cell", "sudoku", "is still empty"),
        (
            "trusts the givens",
            "sudoku 113789456456123789789456123231897564564231897897564231312978645645312978978645310",
            "two givens clash",
        ),
        ("runs off the grid", "sudoku", "index out of bounds"),
        ("never ends", "sudoku", "no answer after"),
        ("overflows", "sudoku", "stack overflow"),
        ("stands still", "sudoku", "the very same arguments"),
        ("changes a given", "sudoku", "is erased or changed"),
        ("valide_fou: forgets a diagonal", "bishops 4", "your rule for this piece is wrong"),
        ("never takes back", "kings 4", "`take_back`"),
        ("never skips a group", "bishops 4", "the first group"),
        ("leaves the item open", "cover", "reported again"),
        ("subtracts below zero", "queens", "subtract with overflow"),
        ("keeps the last column's results", "queens", "what this call does with those results"),
    ] {
        let recording = student.recording(student.named(idea), command);
        let (_, fault) = recording.split_once("\"fault\":").unwrap();
        let (fault, _) = fault.split_once("\"steps\":").unwrap();
        assert!(fault.contains(words), "{idea}: {fault}");
    }
}

fn no_right_style_is_accused(student: &Student) {
    for index in (0..student.right).chain([student.named("is blank")]) {
        let Variant { function, idea, .. } = &student.variants[index];
        let command = match &function[..] {
            "aux" | "resout" | "valide" | "suivant" => "sudoku",
            "resout_pieces" | "valide_reine" | "longueur" | "concatener" => "queens",
            "place_pieces" | "diagonals" => "bishops 4",
            "dance" | "cover_item" | "uncover_item" | "queens_problem" => "cover 4",
            _ if exercise(function).place.contains("first") && function != "is_safe" => {
                &format!("first {function}")
            }
            _ => continue,
        };
        let recording = student.recording(index, command);
        assert!(recording.contains("\"fault\":null"), "{function}: {idea}");
        let is_tree = recording.contains("\"scene\":\"calls\"");
        assert!(is_tree || !recording.contains("\"solutions\":0"), "{function}: {idea}");
    }
    // Dominoes tile a board of 3×4 in 11 ways: by the links, or else on the matrix.
    for (index, command, figures) in [
        (OURS, "sudoku", "\"calls\":118,\"solutions\":1"),
        (OURS, "queens", "\"calls\":2057,\"solutions\":92"),
        (OURS, "first count_queens", "\"calls\":17,\"solutions\":2"),
        (OURS, "cover", "\"solutions\":11"),
        (student.named("is blank too"), "cover", "\"solutions\":11"),
    ] {
        let recording = student.recording(index, command);
        assert!(recording.contains(&format!("{figures},\"fault\":null")), "{command}");
    }
}

fn past_a_mistake_the_page_still_tells_the_truth(student: &Student) {
    let never = student.transcript(student.named("aux: never undoes"), "sudoku");
    assert!(never.all("undo").count() > 10 && !never.says("never calls"));
    for undo in never.all("undo") {
        assert!(undo.sentence.starts_with("Give up"), "{undo:?}");
    }
    assert!(never.end().sentence.starts_with("Your search returns true"));
    let stays = student.transcript(student.named("gives up and keeps its digit"), "sudoku");
    assert!(stays.says("it stays on the board") && stays.end().moves == [1002]);

    let diagonal = student.transcript(student.named("forgets the diagonals"), "queens");
    let is_answer = |moment: &&Moment| moment.moves.len() == 8 && moment.kind != "choose";
    let first = diagonal.0.iter().find(is_answer).unwrap();
    assert!(first.sentence.contains("breaks the rules") && first.marks == [0, 9], "{first:?}");
    assert_eq!((first.kind.as_str(), diagonal.end().solutions), ("reject", 92));
}

fn the_last_board_is_the_one_returned(student: &Student) {
    let (mut random, mut compared) = (Random::new(1), 0);
    for (index, Variant { function, idea, .. }) in student.variants.iter().enumerate() {
        if function != "aux" {
            continue;
        }
        let mut givens = SOLUTION.as_bytes().to_vec();
        random.permutation(81)[..45].iter().for_each(|&cell| givens[cell] = b'0');
        let givens = String::from_utf8(givens).unwrap();
        let page = student.transcript(index, &format!("sudoku {givens}"));
        if page.end().sentence.starts_with("Your search returns") {
            let left = student.run(index, &format!("after {givens}")).out;
            assert!(left.ends_with(&grid_at(page.end(), &givens)), "{idea}");
            compared += 1;
        }
    }
    assert!(compared > 10, "{compared}");
    // The first way to place four queens, a row at a time, in columns 1, 3, 0 and 2.
    assert_eq!(student.transcript(OURS, "first find_queens").end().moves, [1, 7, 8, 14]);
}

fn the_calls_of_any_recursion_are_drawn(student: &Student) {
    for function in
        ["all_words", "all_subsets", "all_permutations", "count_queens", "find_queens", "best_load"]
    {
        let ran = student.run(OURS, &format!("first {function}"));
        assert_eq!(ran.figure("calls"), ran.figure("our calls"), "{function}");
    }
    for command in ["first all_subsets", "subset_sum"] {
        let printed = student.run(OURS, &format!("{command} --tree"));
        let page = student.transcript(OURS, command);
        let calls = printed.figure("calls");
        assert_eq!((page.all("choose").count() as u128, page.end().calls), (calls, calls));
        assert!(page.all("undo").all(|undo| undo.outcome == "returned") && !page.says("mistake"));
        for (line, call) in printed.out.lines().zip(page.all("choose")).take(20) {
            let state = line.trim_start_matches("|  ").split(" -> ").next().unwrap();
            assert_eq!(call.sentence, format!("A call begins, with {state}."));
            assert_eq!(call.moves.len(), 1 + line.matches('|').count());
        }
    }
}

fn only_what_was_seen_is_told(student: &Student) {
    for idea in ["tests on a copy, never undoes", "on copies, with no call on the last digit"] {
        let page = student.transcript(student.named(idea), "sudoku");
        assert!(page.all("undo").count() > 10, "{idea}");
        assert!(page.all("undo").all(|undo| undo.sentence.starts_with("Give up")), "{idea}");
    }
    let kept = student.transcript(student.named("keeps its last digit, and says no"), "sudoku");
    assert!(kept.all("refuse").count() == 0 && kept.end().moves == [1001]);
    let verdict = |command: &str| student.run(OURS, &format!("{command} --html replay.html")).out;
    assert!(verdict("first count_queens").contains("No rule is broken"));
    assert!(verdict("paths").contains("was not checked"));
}

fn a_program_takes_a_size_or_the_input_of_a_failing_step(student: &Student) {
    // The figures are published: the queens' solutions and calls, and the paths across a square.
    let six = student.run(OURS, "first count_queens 6");
    assert_eq!((six.figure("solutions"), six.figure("calls")), (4, 153));
    assert_eq!(student.run(OURS, "paths 4").figure("paths"), 184);
    assert_eq!(student.run(OURS, "paths --input 1,1,1/1,1,1").figure("paths"), 4);
    assert_eq!(student.run(OURS, "first best_load --input 5,6/10/3").figure("weight"), 9);
    for (command, words) in [
        ("first count_queens 33", "from 0 to 32"),
        ("first count_queens --input 4/0,0", "is no input"),
        ("tour --input 3,3/3,0", "is no input"),
        ("paths --growth 5..4", "no range"),
    ] {
        student.run(OURS, command).assert_refused(&[words]);
    }

    let tree = student.run(OURS, "first count_queens --tree").out;
    let count = |words: &str| tree.matches(words).count();
    assert!(tree.starts_with("[] -> 2\n|  [0] -> 0\n"), "{tree}");
    assert_eq!((count("-> 1  a solution"), count("-> 0  dead end")), (2, 4));
    let endless = student.run(student.named("no pop"), "first all_words --tree");
    assert!(endless.out.lines().count() <= 22 && endless.err.contains("without coming back"));

    // Eleven queens take 166,926 calls.
    let growth = student.run(OURS, "first count_queens --growth 4..8").out;
    let rows: Vec<Vec<&str>> = growth.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[5], ["8", "2057", "3.73"]);
    let foreseen: u32 = rows[8][1].trim_start_matches('~').parse().unwrap();
    assert!(rows[8][0] == "11" && (110_000..250_000).contains(&foreseen), "{growth}");
}
