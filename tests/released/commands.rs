//! The commands answer as those of release 1.0 did, in all that a release freezes. The answers are
//! in `tests/data/stored/1.0/commands.txt`, whose first lines say how to read it.

use std::fs;
use std::process::Command;

use crate::common::{Ran, Scratch, binary, data, finish};

const TRANSCRIPT: &str = include_str!("../data/stored/1.0/commands.txt");

/// A command, and what is held of its answer.
#[derive(Default)]
struct Case {
    command: &'static str,
    input: String,
    code: i32,
    lines: Vec<&'static str>,
    figures_out: Vec<&'static str>,
    figures_err: Vec<&'static str>,
    files: Vec<&'static str>,
    words: Vec<&'static str>,
}

fn cases() -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    for line in TRANSCRIPT.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
        if mark == "$" {
            cases.push(Case::default());
        }
        let case = cases.last_mut().unwrap();
        match mark {
            "$" => case.command = rest,
            "<" => case.input += &format!("{rest}\n"),
            "exit" => case.code = rest.parse().unwrap(),
            "|" => case.lines.push(rest),
            "=" => case.figures_out.push(rest),
            "!" => case.figures_err.push(rest),
            "file" => case.files.push(rest),
            "words" => case.words.extend(rest.split(' ')),
            _ => panic!("unknown mark in `{line}`"),
        }
    }
    cases
}

/// The name on a line of the form `name: value`.
fn figure_name(line: &str) -> Option<&str> {
    let (name, _) = line.split_once(':')?;
    name.chars().all(|letter| letter.is_ascii_lowercase() || letter == ' ').then_some(name)
}

/// Whether each name held has the values held, in order. Other figures may come too.
fn has_figures(output: &str, held: &[&str]) -> bool {
    held.iter().map(|figure| figure_name(figure)).all(|name| {
        let came: Vec<_> = output.lines().filter(|line| figure_name(line) == name).collect();
        let held: Vec<_> = held.iter().filter(|line| figure_name(line) == name).collect();
        let agree = |(came, held): (&str, &&str)| held.ends_with(": *") || came.trim_end() == *held;
        came.len() == held.len() && came.into_iter().zip(held).all(agree)
    })
}

/// A held line `...` stands for any lines.
fn fits(held: &[&str], came: &[&str]) -> bool {
    match held {
        [] => came.is_empty(),
        ["...", rest @ ..] => (0..=came.len()).any(|skipped| fits(rest, &came[skipped..])),
        [line, rest @ ..] => came.first() == Some(line) && fits(rest, &came[1..]),
    }
}

impl Case {
    /// Runs it with the crate's binaries as the only programs on the path.
    fn run(&self, folder: &Scratch) -> Ran {
        let words: Vec<&str> = (self.command.split('\'').enumerate())
            .flat_map(|(index, part)| match index % 2 {
                0 => part.split_whitespace().collect(),
                _ => vec![part],
            })
            .collect();
        let program = binary(words[0]);
        let mut command = Command::new(&program);
        command.args(&words[1..]).current_dir(&folder.0).env("PATH", program.parent().unwrap());
        finish(&mut command, self.input.as_bytes())
    }

    fn check(&self, folder: &Scratch) {
        let ran = self.run(folder);
        let context = format!("$ {}\n{}{}", self.command, ran.out, ran.err);
        assert_eq!(ran.code, self.code, "the exit code of {context}");

        let lines = ran.out.lines().filter(|line| figure_name(line).is_none());
        let lines: Vec<&str> = lines.map(str::trim_end).collect();
        assert!(fits(&self.lines, &lines), "not {:#?} in {context}", self.lines);
        for (output, held) in [(&ran.out, &self.figures_out), (&ran.err, &self.figures_err)] {
            assert!(has_figures(output, held), "not {held:#?} in {context}");
        }
        for file in &self.files {
            assert!(folder.0.join(file).exists(), "no {file} after {context}");
        }
        let in_word = |letter: char| letter.is_alphanumeric() || letter == '-';
        for word in &self.words {
            let mut came = ran.out.split(|letter| !in_word(letter));
            assert!(came.any(|came| came == *word), "no `{word}` in {context}");
        }
    }
}

/// Runs the cases of these programs in order, in a folder that holds the stored samples.
fn replay(programs: &[&str]) {
    let folder = Scratch::new();
    for sample in fs::read_dir(data("stored/1.0")).unwrap().map(Result::unwrap) {
        fs::copy(sample.path(), folder.0.join(sample.file_name())).unwrap();
    }
    let mut cases = cases();
    cases.retain(|case| programs.contains(&case.command.split(' ').next().unwrap()));
    assert!(!cases.is_empty());
    cases.iter().for_each(|case| case.check(&folder));
}

#[test]
fn sudoku_and_sat() {
    replay(&["sudoku", "sat"]);
}

#[test]
fn the_five_pieces() {
    replay(&["rooks", "queens", "bishops", "kings", "knights"]);
}

#[test]
fn cover() {
    replay(&["cover"]);
}

#[test]
fn pistes() {
    replay(&["pistes"]);
}

#[test]
fn benchmark() {
    replay(&["benchmark"]);
}

#[test]
fn workbook() {
    replay(&["workbook"]);
}
