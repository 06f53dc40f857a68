//! A search of your own: `cargo run --bin NAME -- [SIZE] [--tree] [--html OUT] [--growth A..B]`.
//! As it comes, it counts the ways to split a text into words. Put your own problem in its place.

use backtracking::probe;
use backtracking::replay::{Random, explore};

const DICTIONARY: [&str; 4] = ["a", "an", "na", "nan"];

/// State: the `words` so far, and the `rest` of the text.
fn search(words: &mut Vec<&str>, rest: &str) -> u64 {
    let call = probe::call(&(&words, rest));
    // Goal: nothing is left.
    if rest.is_empty() {
        return call.solution(1);
    }
    let mut count = 0;
    // Moves: any word may come next.
    for word in DICTIONARY {
        // Rule: the text must go on with it.
        if rest.starts_with(word) {
            words.push(word);
            count += search(words, &rest[word.len()..]);
            words.pop(); // Undo.
        }
    }
    call.returns(count)
}

/// Slow, but too plain to be wrong: a bit of `cuts` says whether to cut after each letter.
fn brute_force(text: &str) -> u64 {
    let splits_well = |cuts: &u32| {
        let cut = |(k, letter)| format!("{letter}{}", if (cuts >> k) & 1 == 1 { " " } else { "" });
        let spaced: String = text.chars().enumerate().map(cut).collect();
        spaced.split_whitespace().all(|word| DICTIONARY.contains(&word))
    };
    (0..1 << text.len().saturating_sub(1)).filter(splits_well).count() as u64
}

fn main() {
    explore(6, |size| {
        let text: String = "an".chars().cycle().take(size).collect();
        format!("splits: {}", search(&mut Vec::new(), &text))
    });

    // Small inputs, the smallest first: so the first on which the two differ is easy to read.
    let mut random = Random::new(1);
    for size in (0..=8).flat_map(|size| [size; 50]) {
        let text: String = (0..size).map(|_| ['a', 'n'][random.below(2)]).collect();
        assert_eq!(
            search(&mut Vec::new(), &text),
            brute_force(&text),
            "they differ on {text:?}: left is the search, right the brute force"
        );
    }
}
