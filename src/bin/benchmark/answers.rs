//! From what a program printed to its answer, in words that are the same for all who agree.
//!
//! Programs word their results as they like, so lines that say nothing known are passed over.
//! Each reader gives `None` if no line is left.

use crate::puzzles::{first_wrong, from_word};
use backtracking::engines::sudoku::solve_each;
use backtracking::tp::Grille;

/// A line a puzzle, in order: a grid, which is checked, or words that deny a solution.
pub fn solutions(text: &str, puzzles: &[Grille]) -> Option<String> {
    let denies = |line: &str| {
        let line = line.to_lowercase();
        ["no solution", "impossible", "not possible"].iter().any(|words| line.contains(words))
    };
    let claim = |line: &str| match grid_on(line) {
        None => denies(line).then_some(None),
        grid => Some(grid),
    };
    // Ours explains each missing solution again on standard error, after the lines that count.
    let claims: Vec<Option<Grille>> = text.lines().filter_map(claim).take(puzzles.len()).collect();
    if let Some(index) = first_wrong(puzzles, &claims) {
        return Some(format!("a wrong grid for puzzle {}", index + 1));
    }
    let solved = claims.iter().flatten().count();
    (!claims.is_empty()).then(|| format!("{solved} of {} solved", claims.len()))
}

/// A line a new puzzle, each of which must have one solution.
pub fn puzzles(text: &str) -> Option<String> {
    let made: Vec<Grille> = text.lines().filter_map(grid_on).collect();
    let proper = solve_each(&made, 2).iter().filter(|answer| answer.solutions == 1).count();
    (!made.is_empty()).then(|| format!("{proper} of {} with one solution", made.len()))
}

/// The number beside the last `solutions` or `result`, or else the last that has a line to itself.
pub fn count(text: &str) -> Option<String> {
    let labelled = |line: &str| {
        // A long count of ours tells how far it is, which is no answer.
        let line = Some(line.to_lowercase()).filter(|line| !line.contains("so far"))?;
        let (before, after) = line.split_once("solution").or(line.split_once("result"))?;
        let number = |word: Option<&str>| word?.trim_end_matches([',', '.']).parse::<u128>().ok();
        // "solutions: 92" has it after; "Altogether 92 solutions, 105 mems" has it before.
        match after.trim_start_matches(['s', ' ']).strip_prefix([':', '=']) {
            Some(after) => number(after.split_whitespace().next()),
            None => number(before.split_whitespace().next_back()),
        }
    };
    let alone = || text.lines().rev().find_map(|line| line.trim().parse().ok());
    text.lines().rev().find_map(labelled).or_else(alone).map(|count| format!("solutions: {count}"))
}

/// The SAT competition's line, or MiniSat's.
pub fn verdict(text: &str) -> Option<String> {
    let mut words = text.lines().map(|line| line.trim().trim_start_matches("s "));
    words.find(|word| matches!(*word, "SATISFIABLE" | "UNSATISFIABLE")).map(str::to_lowercase)
}

/// The last grid of a line, since a puzzle may come before its solution.
fn grid_on(line: &str) -> Option<Grille> {
    line.rsplit([' ', '\t', ',', ':']).find_map(from_word)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_count_under_way_is_no_answer() {
        let text = "solutions: 9356\ncover: this is taking long, with 2022 solutions so far\n";
        assert_eq!(super::count(text).as_deref(), Some("solutions: 9356"));
    }
}
