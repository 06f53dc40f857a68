//! The texts of a Rust file that people read, and putting their translations in their places.
//!
//! A *message* is a string literal. It is *marked* if it comes first in `tr!(…)` or
//! `translated(…)`. An unmarked one counts if it has a space and a word, unless it is a raw string
//! or a reason that only a programmer reads. A *comment* is one paragraph of comment lines. Of what
//! they show between fences, only the comments of an example and the words of a diagram count.

use std::ops::Range;

use crate::runner::mask::comments_and_literals;
use backtracking::support::language::{Catalogue, looked_up};

/// What opens the comment that gives an exercise its task. It is the same in every language.
const TASK: &str = "Exercise: ";

/// Which texts of a file are translated. Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Reach {
    /// In a tool, which looks them up as it runs.
    #[cfg_attr(not(test), allow(dead_code, reason = "only the tests list these"))]
    Marked,
    /// In a file that a copy has under `given`.
    Messages,
    /// In a file that a student reads.
    Comments,
}

/// A message or a comment.
pub struct Text {
    /// What it says: with no escapes, and no `//`.
    pub words: String,
    /// Where that is written.
    pub range: Range<usize>,
    /// For a comment, what each line but the first starts with.
    margin: Option<String>,
}

/// The texts of `source`, in order, its unit tests aside.
pub fn texts(source: &str, reach: Reach) -> Vec<Text> {
    let source = source.split("#[cfg(test)]\nmod ").next().unwrap_or(source);
    let (mut texts, mut fence) = (Vec::new(), None);
    for range in comments_and_literals(source).unwrap_or_default() {
        let (before, token) = (&source[..range.start], &source[range.clone()]);
        if token.starts_with('"') {
            let range = range.start + 1..range.end - 1;
            let words = unescaped(&source[range.clone()]);
            let follows = |starts: &[&str]| starts.iter().any(|it| before.trim_end().ends_with(it));
            let is_for_machines = before.ends_with(['r', '#'])
                || follows(&["reason ="])
                || (reach < Reach::Comments && follows(&["expect("]));
            let is_message = reach >= Reach::Messages && !is_for_machines && is_prose(&words);
            if is_message || follows(&[" tr!(", "(tr!(", "&tr!(", "[tr!(", "translated("]) {
                texts.push(Text { words, range, margin: None });
            }
        } else if reach == Reach::Comments && token.starts_with("//") {
            let line = without_slashes(token);
            if let Some(kind) = line.strip_prefix("```") {
                fence = fence.xor(Some(kind));
                continue;
            }
            let words = match fence {
                None => line,
                Some("text") if is_prose(line) => line.trim_start(),
                Some(_) => line.find("//").map_or("", |at| without_slashes(&line[at..])),
            };
            if !words.is_empty() && start_of_the_helpers(token).is_none() {
                add_comment_line(&mut texts, source, range.end - words.len()..range.end);
            }
        }
    }
    texts
}

/// Where `line` has the comment `// Solution only, from here on.` A typo in it would publish the
/// helpers below, so at the start of a line its first two words are enough, in any case.
pub fn start_of_the_helpers(line: &str) -> Option<usize> {
    let comment = line.strip_prefix("//").unwrap_or("").to_lowercase();
    let mut words = comment.split_whitespace().map(|word| word.trim_end_matches([',', '.', ':']));
    let is_loosely = (words.next(), words.next()) == (Some("solution"), Some("only"));
    is_loosely.then_some(0).or_else(|| line.find("// Solution only, from"))
}

/// What one line of a comment says.
fn without_slashes(comment: &str) -> &str {
    let words = comment.trim_start_matches(['/', '!']);
    words.strip_prefix(' ').unwrap_or(words)
}

/// Adds a line to the last of `texts` if it goes on with that paragraph, or else starts another.
fn add_comment_line(texts: &mut Vec<Text>, source: &str, mut line: Range<usize>) {
    let margin = source[..line.start].rsplit('\n').next().unwrap_or("");
    let mut margin = format!("\n{margin}");
    if source[line.clone()].starts_with(TASK) {
        // A task is one line: the next belongs to the answer.
        (line.start, margin) = (line.start + TASK.len(), " ".into());
    }
    let words = &source[line.clone()];
    match texts.last_mut() {
        Some(last) if last.margin.as_deref() == Some(&source[last.range.end..line.start]) => {
            last.words += &format!("\n{words}");
            last.range.end = line.end;
        }
        _ => {
            // After code, there is no room for a second line.
            let is_alone = margin.trim_start().starts_with("//");
            let margin = Some(if is_alone { margin } else { " ".into() });
            texts.push(Text { words: words.into(), range: line, margin });
        }
    }
}

/// Whether a message has a space, and a word that is neither in `{}` nor in backticks.
fn is_prose(message: &str) -> bool {
    let outside: Vec<&str> = message.split(['{', '}', '`']).step_by(2).collect();
    let is_word = |word: &str| {
        let word = word.trim_start_matches('(').trim_end_matches(['.', ',', ':', ';', '?', ')']);
        word.len() > 1
            && word.starts_with(|first: char| first.is_ascii_alphabetic())
            && word.chars().skip(1).all(|letter| letter.is_ascii_lowercase())
    };
    message.contains(' ') && outside.iter().flat_map(|part| part.split_whitespace()).any(is_word)
}

/// What a literal stands for. Escapes other than these few stay as they are written.
fn unescaped(literal: &str) -> String {
    let (mut words, mut rest) = (String::new(), literal);
    while let Some((plain, escaped)) = rest.split_once('\\') {
        words += plain;
        rest = escaped.get(1..).unwrap_or("");
        match escaped.chars().next() {
            Some('\n') => rest = rest.trim_start(),
            Some('n') => words.push('\n'),
            Some('"') => words.push('"'),
            other => words.extend(['\\'].into_iter().chain(other)),
        }
    }
    words + rest
}

/// `source` with each text that `catalogue` knows in its translation.
pub fn translate(source: &str, reach: Reach, catalogue: &Catalogue) -> String {
    let mut translated = source.to_owned();
    for Text { words, range, margin } in texts(source, reach).into_iter().rev() {
        let Some(new) = looked_up(catalogue, &words).filter(|new| *new != words) else { continue };
        let written = match margin {
            Some(margin) => new.replace('\n', &margin),
            None => new.replace('"', "\\\"").replace('\n', "\\n"),
        };
        translated.replace_range(range, &written);
    }
    translated
}
