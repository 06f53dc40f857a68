//! Grids with vertical rules, where a cell's place tells its column and a space may be a blank.

use super::line::Row;
use super::mark::{Mark, is_bar};
use crate::puzzle::rules::box_shape;

/// The rows read by place, if they are a ruled grid that has no other blank than the space.
pub(super) fn by_place(rows: &[Row]) -> Option<Vec<Row>> {
    let rows: Vec<&Row> =
        rows.iter().filter(|row| row.is_solid() || row.marks.is_empty()).collect();
    let side = rows.len();
    let spells_a_blank = |row: &&Row| row.marks.iter().any(|mark| mark.seems_blank());
    if rows.iter().any(spells_a_blank) || rows.iter().all(|row| row.marks.len() == side) {
        return None;
    }
    let read = |row: &Row| {
        let marks = marks_by_place(row.ruled.as_ref()?, side)?;
        Some(Row { line: row.line, marks, spaced: true, ruled: None })
    };
    rows.into_iter().map(read).collect()
}

/// What stands between a line's rules: its boxes, or its cells if each has rules of its own.
pub(super) fn panes(text: &str) -> Vec<&str> {
    let panes: Vec<&str> = text.split(is_bar).collect();
    let framed = panes[0].trim().is_empty() && panes[panes.len() - 1].trim().is_empty();
    if framed && panes.len() > 2 { panes[1..panes.len() - 1].to_vec() } else { panes }
}

fn marks_by_place(text: &str, side: usize) -> Option<Vec<Mark>> {
    let across = box_shape(side).0;
    let unframed: Vec<&str> = text.split(is_bar).collect();
    let framed = panes(text);
    // A double rule makes a pane of no width.
    let doubled: Vec<&str> = framed.iter().copied().filter(|pane| !pane.is_empty()).collect();
    let fits = |panes: &Vec<&str>| panes.len() == side || panes.len() == across;
    let panes = [framed, unframed, doubled].into_iter().find(fits)?;
    if panes.len() == side {
        return Some(panes.iter().map(|pane| Mark::of_word(pane.trim())).collect());
    }
    // Without a frame, the first pane lines up on its right and the last on its left.
    let width = panes[(panes.len() - 1) / 2].chars().count();
    let mut marks = Vec::new();
    for (number, pane) in panes.iter().enumerate() {
        let mut signs: Vec<char> = pane.chars().collect();
        if number == 0 {
            signs.splice(0..0, vec![' '; width.saturating_sub(signs.len())]);
        } else if number == panes.len() - 1 && signs.len() < width {
            signs.resize(width, ' ');
        }
        let count = side / across;
        // `|5 3 4|` is `| 5 3 4 |` without its padding.
        let padding = vec![' '; usize::from((width + 1) % count == 0)];
        let padded = [&padding[..], &signs, &padding].concat();
        marks.extend(slots(&padded, width + 2 * padding.len(), count)?);
    }
    Some(marks)
}

/// A pane cut into `count` even slots, unless something straddles two or stands outside them.
fn slots(signs: &[char], width: usize, count: usize) -> Option<Vec<Mark>> {
    let pitch = Some(width / count).filter(|&pitch| pitch > 0)?;
    let start = signs.len().checked_sub(width)?;
    // Extra length is the indent of a first pane, or else it must be trailing space.
    let indented = signs[..start].iter().all(|sign| sign.is_whitespace());
    let trailing = signs[width..].iter().all(|sign| sign.is_whitespace());
    let signs = match (indented, trailing) {
        _ if start == 0 => signs,
        (true, false) => &signs[start..],
        (false, true) => &signs[..width],
        _ if signs.iter().all(|sign| sign.is_whitespace()) => &signs[..width],
        _ => return None,
    };
    let mut marks = vec![Mark::NOTHING; count];
    let margin = (width - pitch * count) / 2;
    let mut place = 0;
    for word in signs.chunk_by(|a, b| pitch > 1 && !a.is_whitespace() && !b.is_whitespace()) {
        place += word.len();
        if word[0].is_whitespace() {
            continue;
        }
        // With a pitch of 2, a digit in the gap between two places belongs to neither.
        let end =
            (place - 1).checked_sub(margin).filter(|end| pitch != 2 || end % 2 == width % 2)?;
        let slot = marks.get_mut(end / pitch).filter(|slot| **slot == Mark::NOTHING)?;
        *slot = Mark::of_word(&word.iter().collect::<String>());
    }
    Some(marks)
}
