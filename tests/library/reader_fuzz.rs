//! No bytes make `puzzle::read` panic or hang, and damage to a grid is never read in silence.

use std::fs;

use crate::common::data;
use backtracking::puzzle::{Format, read};
use backtracking::support::random::Random;

/// The samples, and their grids in our own formats.
fn samples() -> Vec<Vec<u8>> {
    let folders = ["formats", "variants"].map(|folder| fs::read_dir(data(folder)).unwrap());
    let mut paths: Vec<_> =
        folders.into_iter().flatten().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let mut samples: Vec<Vec<u8>> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
    for entry in samples.clone().iter().flat_map(|sample| read(&sample[..])) {
        let grid = entry.unwrap().puzzle.givens().clone();
        samples.push(grid.written(Format::Boxed).replace('.', " ").into());
        samples.push(grid.written(Format::Line).into());
    }
    samples
}

fn damage(bytes: &mut Vec<u8>, samples: &[Vec<u8>], random: &mut Random) {
    let pieces = "\n,\n\n,\r,\t, ,|,||,-,---------,.,0,9,10,x,A,G,[,],{,=,:,#,*,(,),é,…,│,\",;,\
                  99999999999999999999,[State]\n,Solution\n,9 9 9\n,|   |   |   |\n,;;;;;;;;\n";
    let pieces: Vec<&str> = pieces.split(',').chain([",", ",,,,,,,,\n"]).collect();
    let start = random.below(bytes.len() + 1);
    let longest = [1, 3, 30, 300][random.below(4)];
    let span = start..bytes.len().min(start + random.below(longest + 1));
    let other = &samples[random.below(samples.len())];
    let new = match random.below(6) {
        0 => vec![random.bits() as u8],
        1 => Vec::new(),
        2 => bytes[span.clone()].repeat(random.below(20)),
        3 => other[random.below(other.len())..].to_vec(),
        _ => pieces[random.below(pieces.len())].repeat(1 + random.below(longest)).into(),
    };
    bytes.splice(span, new);
}

fn fuzz(seeds: std::ops::Range<u64>) {
    let samples = samples();
    for seed in seeds {
        let mut random = Random::new(seed);
        let mut bytes = samples[random.below(samples.len())].clone();
        (0..=random.below(6)).for_each(|_| damage(&mut bytes, &samples, &mut random));
        // Each item takes a line or 16 bytes, so a reader that went round in circles would show.
        let lines =
            1 + bytes.len() / 16 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
        let items: Vec<_> = read(&bytes[..]).take(lines + 2).collect();
        assert!((1..=lines + 1).contains(&items.len()), "seed {seed}");
        for item in items {
            match item {
                Ok(entry) => {
                    let (side, givens) = (entry.puzzle.side(), entry.puzzle.givens().digits());
                    assert!(givens.iter().all(|&digit| usize::from(digit) <= side), "seed {seed}");
                }
                Err(error) => assert!(!error.cause.contains(char::is_control), "seed {seed}"),
            }
        }
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn damaged_samples_give_puzzles_or_errors() {
    fuzz(0..3000);
}

#[test]
#[ignore = "the same, on many more seeds"]
fn many_more_damaged_samples_give_puzzles_or_errors() {
    fuzz(3000..30_000);
}

/// Whichever line is lost or doubled, the result is the same puzzle or holds an error.
#[test]
fn a_lost_or_doubled_line_never_gives_another_puzzle() {
    for file in fs::read_dir(data("formats")).unwrap() {
        let Ok(text) = fs::read_to_string(file.unwrap().path()) else { continue };
        let original = read(text.as_bytes()).next().unwrap().unwrap().puzzle;
        let lines: Vec<&str> = text.lines().collect();
        for place in (0..lines.len()).filter(|&place| lines[place] != "[State]") {
            for copies in [0, 2] {
                let damaged =
                    [&lines[..place], &[lines[place]].repeat(copies), &lines[place + 1..]];
                let damaged = damaged.concat().join("\n");
                let mut puzzles = read(damaged.as_bytes()).flatten();
                assert!(puzzles.all(|entry| entry.puzzle == original), "in\n{damaged}");
            }
        }
    }
}
