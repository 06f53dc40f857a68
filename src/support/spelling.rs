//! Guessing what a mistyped name was meant to be.

/// The name most like `typed`, unless none is close.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let scored = names.into_iter().map(|name| (distance(&typed, &name.to_lowercase()), name));
    let (edits, name) = scored.min_by_key(|&(edits, _)| edits)?;
    (edits <= name.len().div_ceil(3)).then_some(name)
}

/// The fewest letters to insert, delete or replace to turn `from` into `to`.
fn distance(from: &str, to: &str) -> usize {
    let mut above: Vec<usize> = (0..=to.chars().count()).collect();
    for a in from.chars() {
        let mut row = vec![above[0] + 1];
        for (k, b) in to.chars().enumerate() {
            row.push((above[k] + usize::from(a != b)).min(above[k + 1] + 1).min(row[k] + 1));
        }
        above = row;
    }
    above[above.len() - 1]
}
