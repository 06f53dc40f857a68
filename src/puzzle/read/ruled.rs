//! Grids with vertical rules, where a cell's place tells its column and a space may be a blank.

use super::line::Row;
use super::token::{Token, is_bar};
use crate::puzzle::rules::box_shape;

/// The rows read by place, if they are a ruled grid that has no other blank than the space.
pub(super) fn by_place(rows: &[Row]) -> Option<Vec<Row>> {
    let rows = Vec::from_iter(rows.iter().filter(|row| row.is_solid || row.tokens.is_empty()));
    let side = rows.len();
    let spells_a_blank = |row: &&Row| row.tokens.iter().any(|token| token.seems_blank());
    if rows.iter().any(spells_a_blank) || rows.iter().all(|row| row.tokens.len() == side) {
        return None;
    }
    let read = |row: &Row| {
        Some(Row { tokens: cells_by_place(row.ruled.as_ref()?, side)?, ruled: None, ..*row })
    };
    rows.into_iter().map(read).collect()
}

/// What stands between a line's rules: its boxes, or its cells if each has rules of its own.
pub(super) fn panes(text: &str) -> Vec<&str> {
    let panes: Vec<&str> = text.split(is_bar).collect();
    let framed = panes[0].trim().is_empty() && panes[panes.len() - 1].trim().is_empty();
    if framed && panes.len() > 2 { panes[1..panes.len() - 1].to_vec() } else { panes }
}

fn cells_by_place(text: &str, side: usize) -> Option<Vec<Token>> {
    let across = box_shape(side).0;
    // A double rule makes a pane of no width.
    let doubled = panes(text).into_iter().filter(|pane| !pane.is_empty()).collect();
    let are_cells = |panes: &[&str]| !panes.iter().any(|pane| pane.trim().contains(' '));
    let fits = |all: &Vec<&str>| all.len() == across || (all.len() == side && are_cells(all));
    let panes = [panes(text), text.split(is_bar).collect(), doubled].into_iter().find(fits)?;
    if panes.len() == side {
        return Some(panes.iter().map(|pane| Token::of_word(pane.trim())).collect());
    }
    let (count, width) = (side / across, panes[(across - 1) / 2].chars().count());
    let mut tokens = vec![Token::NOTHING; side];
    for (number, (pane, slots)) in panes.iter().zip(tokens.chunks_mut(count)).enumerate() {
        let signs: Vec<char> = pane.chars().collect();
        // Without a frame, the first pane lines up on its right and the last on its left.
        if signs.len() < width && number > 0 && number < across - 1 {
            return None;
        }
        let (mut end, indent) = if number == 0 { (width, signs.len()) } else { (0, 0) };
        let joined = |a: &char, b: &char| width >= 2 * count - 1 && *a != ' ' && *b != ' ';
        for word in signs.chunk_by(joined) {
            end += word.len();
            if !word[0].is_whitespace() {
                let slot = slots.get_mut(slot_at(end.checked_sub(indent + 1)?, width, count)?);
                let free = slot.filter(|slot| **slot == Token::NOTHING)?;
                *free = Token::of_word(&String::from_iter(word));
            }
        }
    }
    Some(tokens)
}

/// Which of the `count` cells of a pane is at this place. With a single space between cells, a
/// digit in that space belongs to neither.
fn slot_at(place: usize, width: usize, count: usize) -> Option<usize> {
    let is_even = width == count || width + 1 >= 2 * count;
    let in_a_gap = width.abs_diff(2 * count) <= 1 && place % 2 != usize::from(width > 2 * count);
    ((2 * place + 1) * count).checked_div(2 * width).filter(|_| is_even && !in_a_gap)
}
