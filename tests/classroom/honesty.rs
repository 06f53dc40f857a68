//! Honest code loses nothing in marking, and wrong or borrowed code earns nothing.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::attempt::Expected;
use crate::course::Exercise;
use backtracking::support::random::Random;

use crate::common::{Ran, Scratch, data, files_under, finish, run};
use crate::desk::{COURSE, Desk, exercise, variants};

fn grade(path: &str, chapters: &str, flags: &[&str]) -> Ran {
    run("workbook", &[&["grade", path, "--chapters", chapters], flags].concat())
}

fn copy_files(from: &Path, to: &Path) {
    for file in files_under(from) {
        let target = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::copy(&file, target).unwrap();
    }
}

fn unpack(archive: &str, into: &Path) {
    fs::create_dir_all(into).unwrap();
    let archive = data(&format!("stored/{archive}"));
    assert_eq!(finish(Command::new("tar").args(["xzf", &archive]).current_dir(into), b"").code, 0);
}

/// The points of a function's step in a report, or `None` if it is not there.
fn earned(report: &str, function: &str) -> Option<u32> {
    let line = report
        .lines()
        .find(|line| !line.starts_with(' ') && line.split_whitespace().nth(1) == Some(function))?;
    line.rsplit(' ').next()?.split('/').next()?.parse().ok()
}

/// The samples are model-written. Each is laid over the blanks of release 1.0.
#[test]
#[ignore = "builds submissions"]
fn each_sample_gets_its_fair_mark() {
    let expected = fs::read_to_string(data("submissions/EXPECTED.txt")).unwrap();
    let rows: Vec<Vec<&str>> =
        expected.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 10);
    let scratch = Scratch::new();
    for row in &rows {
        let folder = scratch.0.join(row[1]).join(row[0]);
        unpack("1.0/blank-src.tar.gz", &folder);
        copy_files(Path::new(&data(&format!("submissions/{}", row[0]))), &folder);
    }
    for chapters in ["1", "3", "4", "1,2,3"] {
        let csv = grade(&scratch.path(chapters), chapters, &["--csv", "-"]).out;
        for row in rows.iter().filter(|row| row[1] == chapters) {
            let line =
                csv.lines().find(|line| line.starts_with(&format!("{},{},", row[0], row[2])));
            assert!(line.is_some(), "{row:?} in {csv}");
        }
    }
}

#[test]
#[ignore = "builds a submission"]
fn a_solved_copy_of_release_1_0_needs_no_remark_but_of_a_chapter_left_out() {
    let scratch = Scratch::new();
    unpack("1.0/solved-copy.tar.gz", &scratch.0);
    let ran = grade(&scratch.path("copy"), "1,2,3,5,6,7", &["--csv", "-", "--seed", "99"]);
    assert!(
        ran.out.ends_with(",also answers chapters that are not being marked: cover\n"),
        "{ran:#?}"
    );
    assert!(
        ran.code == 0 && ran.err.contains("warning: chapter cover is answered in 1 of 1"),
        "{ran:#?}"
    );
}

#[test]
#[ignore = "builds submissions"]
fn ours_stand_in_only_where_a_step_needs_them() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    // `aux` needs `suivant` and `valide`, which are blank. `estRemplie` has no call for `resout`.
    desk.write("aux", &exercise("aux").answer);
    desk.write("estRemplie", "let mut h = *g; resout(&mut h); !g.concat().contains(&0)");
    let report = grade(&scratch.path("copy"), "sudoku", &[]).out;
    assert_eq!(
        ["aux", "estRemplie"].map(|name| earned(&report, name)),
        [Some(12), Some(0)],
        "{report}"
    );
    assert!(report.contains("it stands on `resout`"), "{report}");

    // With a wrong `valide` on top of the classic slip, ours must replace the one and not the other.
    let slip = fs::read_to_string(data("submissions/inclusive-suivant/src/tp/sudoku.rs")).unwrap();
    let file = scratch.write("both.rs", slip.replace("(haut + k / 3, gauche + k % 3)", "(i, j)"));
    assert_eq!(grade(&file, "sudoku", &[]).out.lines().last(), Some("score: 26/40"));
}

#[test]
#[ignore = "builds submissions"]
fn a_seed_changes_the_inputs_and_a_waiting_function_is_too_slow() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    desk.write("estRemplie", "false");
    let report = |flags: &[&str]| grade(&scratch.path("copy"), "sudoku", flags).out;
    let [usual, again, other] = [report(&[]), report(&[]), report(&["--seed", "7"])];
    assert!(usual == again && usual != other && other.contains("wrong"), "{usual}{other}");

    // Three seconds on the clock are no fault, as under load. Waiting for ever is one.
    let nap = "static NAP: std::sync::Once = std::sync::Once::new();
        NAP.call_once(|| std::thread::sleep(std::time::Duration::from_secs(3)));";
    desk.write("suivant", &format!("{nap}\n{}", exercise("suivant").answer));
    desk.write(
        "valide",
        "(0..30_000_000).for_each(|k| _ = std::hint::black_box(k)); loop { std::thread::park() }",
    );
    let report = report(&[]);
    assert!(
        earned(&report, "suivant") == Some(6) && report.contains("it waits for ever"),
        "{report}"
    );
}

#[test]
#[ignore = "builds submissions"]
fn loose_files_are_marked_however_they_share_out_the_functions() {
    let scratch = Scratch::new();
    let solved = Desk::new(&scratch, "solved", "sudoku,queens");
    let [sudoku, liste, pieces] = ["sudoku", "liste", "pieces"]
        .map(|name| solved.solve_the_rest().read(&format!("src/tp/{name}.rs")));
    let all = [&sudoku[..], &liste, &pieces].concat().replace("//!", "//");
    scratch
        .write("class/one file.rs", all.replace("use super::liste::*;\nuse super::sonde;\n", ""));
    for name in ["suivant", "estRemplie", "longueur"] {
        scratch.write(
            &format!("class/a file each/{name}.rs"),
            exercise(name).solution().replace("pub fn", "fn"),
        );
    }
    Desk::new(&scratch, "class/beside/tp", "sudoku,queens");
    scratch.write("class/beside/sudoku (1).rs", &sudoku);
    let again = exercise("suivant").solution().replace("..81", "..80");
    scratch.write("class/twice/SUDOKU.RS", format!("{sudoku}\n{again}"));
    scratch.write("class/typo.rs", sudoku.replace("pub fn valide", "pub fun valide"));
    let csv = grade(&scratch.path("class"), "1,2", &["--csv", "-"]).out;
    assert!(
        csv.contains("two versions, SUDOKU.RS:") && csv.contains("`valide` is named in"),
        "{csv}"
    );
    for start in ["\na file each,13,", "\nbeside,40,", "\none file,80,", "\ntwice,,", "\ntypo,32,"]
    {
        assert!(csv.contains(start), "{start} in {csv}");
    }
    let second = csv.split("and SUDOKU.RS:").nth(1).unwrap().split(':').next().unwrap();
    let adjust =
        scratch.write("adjust.csv", format!("student,version\ntwice,SUDOKU.RS:{second}\n"));
    let report = grade(&scratch.path("class/twice"), "1", &["--adjust", &adjust]).out;
    assert!(report.ends_with("score: 34/40\n"), "{report}");
}

/// A way to write `function`, whose whole text this is, that changes nothing of what it does.
fn rewritten(function: &Exercise, text: &str, random: &mut Random) -> String {
    let name = function.name();
    let (head, body) = text.split_at(function.signature().body_at);
    let starting_with = |lines: &str| format!("{head}\n{lines}\n{body}");
    let in_an_impl = function.item.owner.as_ref();
    match (random.below(10), in_an_impl) {
        (0, None) => format!(
            "fn _before_{name}() {{}}\npub use of_{name}::{name};\nmod of_{name} {{\nuse super::*;\n{text}\n}}"
        ),
        (1, None) => format!(
            "fn _before_{name}() {{}}\nmacro_rules! write_{name} {{ ($name:ident) => {{ {} }}; }}\nwrite_{name}!({name});",
            text.replacen(&format!("fn {name}"), "fn $name", 1)
        ),
        (2, None) => format!(
            "{}\nthread_local! {{\n    static CALLS_{name}: std::cell::Cell<u64> = const {{ std::cell::Cell::new(0) }};\n}}",
            starting_with(&format!("CALLS_{name}.set(CALLS_{name}.get() + 1);"))
        ),
        (3, None) => format!(
            "{}\nstruct Of{name};\nimpl Of{name} {{ const fn {name}() -> u8 {{ 1 }} }}",
            starting_with(&format!("assert_eq!(Of{name}::{name}(), 1);"))
        ),
        (0..=3, Some(heading)) => format!("fn _before_{name}() {{}}\n}}\n{heading} {{\n{text}"),
        (4, _) => text.lines().map(str::trim).collect::<Vec<_>>().join("\n"),
        (5, _) => starting_with(
            "let _ = (r#\"}\npub fn \"#, '{', b'}'); /* { /* } */\npub fn ghost() { */",
        ),
        (6, _) => format!("#[inline]\n#[allow(unused)]\n{}", starting_with("fn luby() {}")),
        (7, _) => text.replacen("pub fn", "pub\nfn", 1),
        _ => text.into(),
    }
}

/// Rewrites a solved copy in valid ways, breaks some of its functions, and marks it.
fn one_round(seed: u64, desk: &Desk, blanks: &[(&str, String)], chapters: &str) {
    let (mut random, wrong) = (Random::new(seed), variants(Expected::Wrong));
    blanks.iter().for_each(|(place, text)| desk.edit(place, |_| text.clone()));
    let mut intact = Vec::new();
    let functions = COURSE
        .exercises()
        .filter(|function| blanks.iter().any(|(place, _)| *place == function.place));
    for function in functions {
        let mistakes =
            Vec::from_iter(wrong.iter().filter(|variant| variant.function == function.name()));
        let body = match random.below(10) {
            0 => function.todo(),
            1 => mistakes[random.below(mistakes.len())].body.clone(),
            _ => function.answer.clone(),
        };
        let text = format!("{}{body}\n}}", function.given);
        let written = rewritten(function, &text, &mut random);
        intact.extend((body == function.answer).then_some((function.name(), written == text)));
        desk.edit(&function.place, |file| file.replace(&function.blank(), &written));
    }
    let home = desk.cargo(&["test", "--test", "steps"]);
    assert!(home.out.contains("score: "), "seed {seed}: {}", home.err);
    let root = desk.root.to_str().unwrap();
    let report = grade(root, chapters, &[]).out;
    for line in home.out.lines().filter(|line| line.ends_with("  passed")) {
        let function = line.split_whitespace().nth(1).unwrap();
        assert!(
            earned(&report, function) > Some(0),
            "seed {seed}: {function} passes at home\n{report}"
        );
    }

    // A missing brace costs its own function, and no other.
    let plain = Vec::from_iter(intact.iter().filter(|(_, is_plain)| *is_plain));
    let Some(&&(victim, _)) = plain.get(random.below(plain.len())) else { return };
    let Exercise { place, given, .. } = exercise(victim);
    desk.edit(place, |file| file.replacen(given, &format!("{given}if true {{\n"), 1));
    let broken = grade(root, chapters, &[]).out;
    assert_eq!(earned(&broken, victim), Some(0), "seed {seed}\n{broken}");
    for (function, _) in
        plain.into_iter().filter(|(name, _)| *name != victim && earned(&report, name) > Some(0))
    {
        assert!(
            earned(&broken, function) > Some(0),
            "seed {seed}: {victim} costs {function}\n{broken}"
        );
    }
}

#[test]
#[ignore = "builds many submissions"]
fn a_step_that_passes_at_home_earns_its_points_however_the_code_is_written() {
    // CI runs a few rounds. `ROUNDS=100` runs more.
    let rounds = std::env::var("ROUNDS").map_or(6, |rounds| rounds.parse().unwrap());
    let scratch = Scratch::new();
    for (first, chapters) in [(0, "1,2"), (1, "3"), (2, "4")] {
        let desk = Desk::new(&scratch, chapters, chapters);
        let places = COURSE.exercises().map(|function| &function.place[..]);
        let mut places: Vec<&str> = places.filter(|place| desk.root.join(place).exists()).collect();
        places.dedup();
        let blanks: Vec<(&str, String)> =
            places.into_iter().map(|place| (place, desk.read(place))).collect();
        (first..rounds).step_by(3).for_each(|seed| one_round(seed, &desk, &blanks, chapters));
    }
}
