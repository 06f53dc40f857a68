//! Cryptarithms: sums such as TO + GO = OUT, in which each letter hides a digit.

/// The letters chosen so far, each with its digit.
pub type Key = Vec<(char, u64)>;

/// The number that `word` spells, or `None` if one of its letters is not in `key`.
pub fn value(word: &str, key: &Key) -> Option<u64> {
    // Exercise: read the word as a number, with the digits of the key
    let mut number = 0;
    for letter in word.chars() {
        let (_, digit) = key.iter().find(|(known, _)| *known == letter)?;
        number = 10 * number + digit;
    }
    Some(number)
}

/// A key, with a different digit for each letter, that makes `left + right = total` true.
/// A word may start with 0.
pub fn solve(left: &str, right: &str, total: &str) -> Option<Key> {
    // Exercise: try each free digit for the next letter, recurse, undo
    let mut key = Key::new();
    extend([left, right, total], &mut key).then_some(key)
}

// Solution only, from here on.

/// Gives a digit to each letter that has none, and says whether the sum can be made true.
fn extend(words: [&str; 3], key: &mut Key) -> bool {
    let is_new = |letter: &char| key.iter().all(|(known, _)| known != letter);
    let Some(letter) = words.concat().chars().find(is_new) else {
        let [left, right, total] = words.map(|word| value(word, key).unwrap_or(0));
        return left + right == total;
    };
    for digit in 0..10 {
        if key.iter().all(|&(_, taken)| taken != digit) {
            key.push((letter, digit));
            if extend(words, key) {
                return true;
            }
            key.pop();
        }
    }
    false
}
