//! The steps catch every small slip in a worked solution.
//!
//! A *mutant* is a solution with one slip: an operator changed, a number off by one, a statement
//! deleted. Its step must fail it, unless the chapter's `harmless.txt` says why the slip is no
//! mistake. Under a heading `== function: reason`, that file lists the mutants' changed lines.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::course::Exercise;

use crate::common::Scratch;
use crate::desk::{Desk, Variant, dictated_chapters, write_switches};

/// Each is put for the other.
const SWAPS: &[(&str, &str)] = &[
    (" == ", " != "),
    (" < ", " <= "),
    (" > ", " >= "),
    (" + ", " - "),
    (" += ", " -= "),
    (" * ", " / "),
    (" && ", " || "),
    (" & ", " | "),
    (" << ", " >> "),
    ("true", "false"),
    ("GO_ON", "STOP"),
    ("break", "continue"),
    (".all(", ".any("),
    (".min", ".max"),
    (".is_none(", ".is_some("),
    ("next(", "previous("),
    ("unlink(", "relink("),
    ("Primary", "Secondary"),
    ("Value::True", "Value::False"),
];

/// The second is put for the first.
const CHANGES: &[(&str, &str)] = &[
    (" < ", " > "),
    (" > ", " < "),
    (" <= ", " > "),
    (" % ", " / "),
    (" / ", " % "),
    (" | ", " ^ "),
    (" |= ", " = "),
    (" |= ", " ^= "),
    (" += ", " = "),
    (" *= ", " /= "),
    ("..=", ".."),
    ("Value::Free", "Value::True"),
    (".rev()", ""),
    (")?;", ");"),
    (".div_ceil(", ".div_euclid("),
    (".abs_diff(", ".saturating_sub("),
];

fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Each way to make one slip in a line of code.
fn slips(line: &str) -> BTreeSet<String> {
    let mut slips = BTreeSet::new();
    let mut put = |at: usize, length: usize, instead: &str| {
        let is_in_a_string = line[..at].matches('"').count() % 2 == 1;
        if !is_in_a_string {
            slips.insert(format!("{}{instead}{}", &line[..at], &line[at + length..]));
        }
    };
    let both_ways = SWAPS.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    for (old, new) in both_ways.chain(CHANGES.iter().copied()) {
        // After a bracket or a comma, `||` opens a closure.
        let places = line.match_indices(old).filter(|&(at, _)| !line[..at].ends_with(['=', ',']));
        places.for_each(|(at, _)| put(at, old.len(), new));
    }
    let word_at = |at: usize| line[at..].split(|letter| !is_in_a_word(letter)).next().unwrap_or("");
    for (at, letter) in line.char_indices().filter(|&(at, _)| !line[..at].ends_with(is_in_a_word)) {
        let (word, after) = (word_at(at), &line[at + word_at(at).len()..]);
        if letter == '!' && !line[at..].starts_with("!=") {
            put(at, 1, "");
        }
        if let Ok(number) = word.parse::<u32>() {
            put(at, word.len(), &(number + 1).to_string());
            number.checked_sub(1).inspect(|less| put(at, word.len(), &less.to_string()));
        }
        if let Some(next) = after.strip_prefix(", ").map(|rest| word_at(line.len() - rest.len())) {
            let is_whole = |rest: &str| rest.starts_with([',', ')']);
            if !word.is_empty()
                && line[..at].ends_with(['(', ' '])
                && is_whole(&after[2 + next.len()..])
            {
                put(at, word.len() + 2 + next.len(), &format!("{next}, {word}"));
            }
        }
        if after.starts_with("..") && !word.is_empty() && after[2..].starts_with(is_in_a_word) {
            put(at + word.len(), 2, "..=");
        }
    }
    slips.remove(line);
    slips
}

/// Whether a line is a whole statement that declares nothing.
fn can_be_deleted(line: &str, previous: &str) -> bool {
    let is_whole = line.matches(['(', '{']).count() == line.matches([')', '}']).count();
    line.ends_with(';')
        && is_whole
        && !line.starts_with("let ")
        && (previous.is_empty() || previous.ends_with([';', '{', '}']))
}

/// An endless loop would cost its step's whole time. So each turn of a `while` or a `loop` is
/// counted, and a mutant ends once it has made far more turns than any solution.
const TURN: &str = "
fn turn() {
    static TURNS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    assert!(TURNS.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 1_000_000);
}
";

fn with_turns_counted(line: &str) -> String {
    let is_a_loop = ["while ", "loop "].iter().any(|word| line.starts_with(word));
    if is_a_loop && line.ends_with('{') { format!("{line} crate::turn();") } else { line.into() }
}

/// The mutants of a solution. The `idea` of each is its changed line, and its body is on one line.
fn mutants(exercise: &Exercise) -> Vec<Variant> {
    let code = exercise.answer.lines().map(|line| line.split("//").next().unwrap_or("").trim());
    let lines: Vec<&str> = code.filter(|line| !line.is_empty()).collect();
    let mut mutants = Vec::new();
    for (number, &line) in lines.iter().enumerate() {
        let mut changes: Vec<(String, String)> =
            slips(line).into_iter().map(|slip| (slip.clone(), slip)).collect();
        if can_be_deleted(line, lines[..number].last().unwrap_or(&"")) {
            changes.push((format!("// {line}"), String::new()));
        }
        for (idea, instead) in changes {
            let all = [&lines[..number], &[&instead[..]], &lines[number + 1..]].concat();
            let body = all.into_iter().map(with_turns_counted).collect::<Vec<_>>().join(" ");
            mutants.push(Variant { function: exercise.name().into(), idea, body });
        }
    }
    mutants
}

fn exercises() -> impl Iterator<Item = &'static Exercise> {
    dictated_chapters().flat_map(|chapter| chapter.exercises())
}

/// What the chapters list as harmless, each as `function: line`.
fn harmless() -> BTreeSet<String> {
    let mut listed = BTreeSet::new();
    for chapter in dictated_chapters() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("course").join(&chapter.name);
        let text = fs::read_to_string(folder.join("harmless.txt")).unwrap_or_default();
        let mut function = "";
        for line in text.lines() {
            match line.strip_prefix("== ") {
                Some(heading) => function = heading.split_once(": ").expect("give a reason").0,
                None => _ = listed.insert(format!("{function}: {line}")),
            }
        }
    }
    listed
}

/// Builds the steps with every mutant that compiles, drops the others, and gives the executable.
fn build(desk: &Desk, mutants: &mut Vec<Variant>) -> PathBuf {
    let places = exercises().map(|exercise| &exercise.place[..]);
    let places: BTreeSet<&str> = places.chain(["src/lib.rs"]).collect();
    let blanks: Vec<(&str, String)> =
        places.into_iter().map(|place| (place, desk.read(place))).collect();
    // One error may hide another, so this takes a few rounds.
    loop {
        blanks.iter().for_each(|(place, text)| desk.edit(place, |_| text.clone()));
        write_switches(desk, mutants);
        desk.edit("src/lib.rs", |text| {
            format!("#![allow(warnings, arithmetic_overflow, unconditional_panic)]\n{text}{TURN}")
        });
        let errors = match desk.build_steps() {
            Ok(steps) => return steps,
            Err(errors) => errors,
        };
        let line_at_fault = |complaint: &str| {
            let mut fields = complaint.split_once(": error")?.0.split(':');
            let (file, line) = (fields.next()?, fields.next()?.parse::<usize>().ok()?);
            Some(desk.read(file).lines().nth(line - 1)?.to_owned())
        };
        let (broken, before): (BTreeSet<String>, _) =
            (errors.lines().filter_map(line_at_fault).collect(), mutants.len());
        mutants.retain(|mutant| !broken.contains(&mutant.body));
        assert!(mutants.len() < before, "{errors}");
    }
}

#[test]
fn a_line_has_the_slips_that_it_should() {
    let expected = [
        "!f(a, b) && g(a < 1)",
        "!f(a, b) || g(a < 0)",
        "!f(a, b) || g(a < 2)",
        "!f(a, b) || g(a <= 1)",
        "!f(a, b) || g(a > 1)",
        "!f(b, a) || g(a < 1)",
        "f(a, b) || g(a < 1)",
    ];
    assert_eq!(Vec::from_iter(slips("!f(a, b) || g(a < 1)")), expected);
    assert_eq!(slips("print!(\"{a} + 1\");"), BTreeSet::new());
}

#[test]
#[ignore = "builds a copy"]
fn every_mutant_is_caught_or_is_known_to_be_harmless() {
    let scratch = Scratch::new();
    let desk = Desk::of_dictated_chapters(&scratch);
    let mut all: Vec<Variant> = exercises().flat_map(mutants).collect();
    let steps = build(&desk, &mut all);
    assert!(all.len() > 500, "only {} mutants compile", all.len());

    let passed = all.iter().zip(desk.try_each(&steps, &all, None)).filter(|&(_, passed)| passed);
    let survivors: BTreeSet<String> =
        passed.map(|(mutant, _)| format!("{}: {}", mutant.function, mutant.idea)).collect();
    println!("mutants: {}\nharmless: {}", all.len(), survivors.len());
    let listed = harmless();
    let unlisted: Vec<&String> = survivors.difference(&listed).collect();
    let stale: Vec<&String> = listed.difference(&survivors).collect();
    assert!(
        unlisted.is_empty() && stale.is_empty(),
        "these pass their steps: {unlisted:#?}\nthese are listed as harmless, but are caught or gone: {stale:#?}"
    );
}
