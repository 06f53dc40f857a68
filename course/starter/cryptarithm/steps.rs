//! The checks. Students get this file, so it holds no solver: each input is made from its answer.
//!
//! Each input is a `trial`, so that a failure can show it. Small inputs come first. A message ends
//! with what is known to be wrong: it follows from the answer that came, never from the input alone.

use backtracking::cryptarithm::{self, Key};

use crate::runner::{seeded, trial};

/// `number` with a letter for each digit: `letters[d]` hides the digit d.
pub fn spell(number: usize, letters: &[char]) -> String {
    number.to_string().bytes().map(|digit| letters[usize::from(digit - b'0')]).collect()
}

pub fn value() {
    let check = |word: &str, key: Key, expected: Option<u64>| {
        trial(format_args!("value({word:?}, key), with key = {key:?}"), || {
            let came = cryptarithm::value(word, &key);
            let backwards = |number: u64| String::from_iter(number.to_string().chars().rev());
            let mistake = match (came, expected) {
                (_, None) => "a letter with no digit must give None",
                (None, _) => "every letter has its digit here, so the result must be a number",
                (Some(came), Some(right)) if backwards(came) == right.to_string() => {
                    "the digits come out backwards: the first letter must weigh the most"
                }
                _ => "the result must be the number that the letters' digits spell",
            };
            assert_eq!(came, expected, "{mistake}");
        });
    };
    check("A", vec![('A', 7)], Some(7));
    check("TO", vec![('O', 1), ('T', 2)], Some(21));
    check("GO", vec![('O', 1)], None);

    // `seeded` gives the same inputs at each run, and others with `workbook grade --seed`.
    let (mut random, mut letters) = (seeded(1), Vec::from_iter('A'..='J'));
    for _ in 0..100 {
        random.shuffle(&mut letters);
        let (number, key) = (random.below(100_000), letters.iter().copied().zip(0..).collect());
        check(&spell(number, &letters), key, Some(number as u64));
    }
}

pub fn solve() {
    check_solvable("TO", "GO", "OUT");
    let (mut random, mut letters) = (seeded(2), Vec::from_iter('A'..='J'));
    for _ in 0..20 {
        random.shuffle(&mut letters);
        let (left, right) = (random.below(100), random.below(10));
        let [left, right, total] =
            [left, right, left + right].map(|number| spell(number, &letters));
        check_solvable(&left, &right, &total);
    }
}

/// Any key that makes the sum true passes.
pub fn check_solvable(left: &str, right: &str, total: &str) {
    trial(format_args!("solve({left:?}, {right:?}, {total:?})"), || {
        let key = cryptarithm::solve(left, right, total);
        check_key(&key.expect("it returns None\nthis sum has a solution"), [left, right, total]);
    });
}

fn check_key(key: &Key, [left, right, total]: [&str; 3]) {
    let is_once = |digit: u64| key.iter().filter(|entry| entry.1 == digit).count() == 1;
    let all_differ = key.iter().all(|&(_, digit)| digit < 10 && is_once(digit));
    assert!(
        all_differ,
        "it returns {key:?}\neach letter must be there once, with a digit of its own from 0 to 9"
    );

    // Not with the student's `value`: a check relies on nothing that a student can change.
    let digit =
        |letter| key.iter().find(|entry| entry.0 == letter).map(|entry| entry.1.to_string());
    let read =
        |word: &str| word.chars().map(digit).collect::<Option<String>>()?.parse::<u64>().ok();
    let sum = read(left).zip(read(right)).map(|(left, right)| left + right);
    assert!(
        sum.is_some() && sum == read(total),
        "it returns {key:?}\nthis key does not make the sum true"
    );
}
