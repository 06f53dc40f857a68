//! What a page says at each of its moments, worked out by its own script under node.
#![allow(dead_code, reason = "each test target uses its own part of this")]

use std::process::Command;

use crate::common::{Ran, Scratch, finish, run};

#[derive(Debug)]
pub struct Moment {
    pub kind: String,
    /// For an undo, what the tree then says of its node: `failed`, `solved`, `aside`…
    pub outcome: String,
    /// The moves on the board, by their numbers. At an undo, the last is the one undone.
    pub moves: Vec<i64>,
    /// The cells or the items that are marked.
    pub marks: Vec<i64>,
    pub calls: u128,
    pub solutions: u128,
    /// How many solutions are shown in place of the board.
    pub shown: usize,
    /// The 81 cells of a grid of candidates.
    pub candidates: Vec<String>,
    pub sentence: String,
}

pub struct Transcript(pub Vec<Moment>);

impl Transcript {
    /// Those of these pages, in order.
    pub fn of_pages(paths: &[String]) -> Vec<Self> {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/transcript.js");
        let ran = finish(Command::new("node").arg(script).args(paths), b"");
        assert_eq!(ran.code, 0, "{}", ran.err);
        let pages = ran.out.split_terminator("\n\n");
        let all: Vec<Self> = pages.map(|page| Self(page.lines().map(moment).collect())).collect();
        assert_eq!(all.len(), paths.len());
        all
    }

    /// Runs each command with `--html`. Gives what it printed, and what its page says.
    pub fn of_commands(commands: &[Vec<String>]) -> Vec<(Ran, Self)> {
        let scratch = Scratch::new();
        let pages: Vec<String> =
            (0..commands.len()).map(|k| scratch.path(&format!("{k}.html"))).collect();
        let runs = commands.iter().zip(&pages).map(|(command, page)| {
            let arguments = command[1..].iter().map(String::as_str).chain(["--html", page]);
            let ran = run(&command[0], &arguments.collect::<Vec<_>>());
            assert_ne!(ran.code, 2, "{command:?}: {}", ran.err);
            ran
        });
        let runs: Vec<Ran> = runs.collect();
        runs.into_iter().zip(Self::of_pages(&pages)).collect()
    }

    pub fn of(command: &[&str]) -> (Ran, Self) {
        Self::of_commands(&[command.iter().map(|&word| word.into()).collect()]).remove(0)
    }

    pub fn all(&self, kind: &str) -> impl Iterator<Item = &Moment> {
        self.0.iter().filter(move |moment| moment.kind == kind)
    }

    pub fn end(&self) -> &Moment {
        self.0.last().unwrap()
    }

    /// The first moment whose sentence holds these words.
    #[track_caller]
    pub fn saying(&self, words: &str) -> &Moment {
        let found = self.0.iter().find(|moment| moment.sentence.contains(words));
        let first: Vec<&String> = self.0.iter().take(300).map(|moment| &moment.sentence).collect();
        found.unwrap_or_else(|| panic!("no {words:?} in {first:#?}"))
    }

    pub fn says(&self, words: &str) -> bool {
        self.0.iter().any(|moment| moment.sentence.contains(words))
    }
}

fn moment(line: &str) -> Moment {
    let [kind, outcome, moves, marks, counts, candidates, sentence] =
        line.split('\t').collect::<Vec<_>>()[..]
    else {
        panic!("{line}")
    };
    let numbers =
        |text: &str| text.split_whitespace().map(|n| n.parse().unwrap()).collect::<Vec<i64>>();
    assert!(!["undefined", "NaN", "{"].iter().any(|slip| sentence.contains(slip)), "{sentence}");
    let counts = numbers(counts);
    Moment {
        kind: kind.into(),
        outcome: outcome.into(),
        moves: numbers(moves),
        marks: numbers(marks),
        calls: counts[0] as u128,
        solutions: counts[1] as u128,
        shown: counts[2] as usize,
        candidates: candidates.split(' ').map(String::from).collect(),
        sentence: sentence.into(),
    }
}
