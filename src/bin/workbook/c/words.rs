//! What a step said, for a student of C and in their language.
//!
//! A Rust student's steps are translated as their copy is made. These are built into `workbook`,
//! in English. So each line that they say is found again among the lines of the catalogue.

use backtracking::support::language::Catalogue;

/// How `assert_eq!` starts its message.
const ASSERTION: &str = "assertion `left == right` failed: ";

/// `text` as `catalogue` has it, and with `suivant`'s `Option` as the two numbers that C sets.
pub fn reworded(text: &str, catalogue: &Catalogue) -> String {
    let line = |line: &str| match line.split_once(": ") {
        Some((side, "None")) => format!("{side}: (-1, -1)"),
        Some((side, cell)) if cell.starts_with("Some((") => {
            format!("{side}: {}", &cell[5..cell.len() - 1])
        }
        _ => {
            let (start, words) =
                line.split_at(if line.starts_with(ASSERTION) { ASSERTION.len() } else { 0 });
            let pairs =
                catalogue.iter().flat_map(|(english, other)| english.lines().zip(other.lines()));
            // A text that leaves less to its values is the surer match.
            let matches =
                pairs.filter_map(|(english, other)| Some((values_in(words, english)?, other)));
            let best = matches
                .min_by_key(|(values, _)| values.iter().map(|(_, it)| it.len()).sum::<usize>());
            let filled = best.map(|(values, other)| {
                values
                    .iter()
                    .fold(other.to_owned(), |text, (name, value)| text.replacen(name, value, 1))
            });
            start.to_owned() + filled.as_deref().unwrap_or(words)
        }
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// Each `{placeholder}` of `template`, with what `line` has in its place; `None` if they differ.
fn values_in<'a>(mut line: &'a str, mut template: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let mut values = Vec::new();
    // `{a}: {b}` would match almost any line.
    let has_words =
        template.split(['{', '}']).step_by(2).any(|it| it.matches(char::is_alphabetic).count() > 3);
    while let Some(open) = template.find('{').filter(|_| has_words) {
        let close = open + template[open..].find('}')? + 1;
        line = line.strip_prefix(&template[..open])?;
        let next = template[close..].split('{').next()?;
        let length = if next.is_empty() { line.len() } else { line.find(next)? };
        values.push((&template[open..close], &line[..length]));
        (line, template) = (&line[length..], &template[close..]);
    }
    (line == template && has_words).then_some(values)
}
