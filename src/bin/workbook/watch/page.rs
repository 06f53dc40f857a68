//! Fitting what `watch` has to say on one screen.

use super::terminal::Size;
use backtracking::support::language::tr;

/// A part with fewer lines than this would say nothing.
const FEWEST_LINES: usize = 3;

/// One screen: a head and a foot that are always in view, and a body that is cut to fit.
#[derive(Default)]
pub struct Page {
    pub head: Vec<String>,
    /// Each part of it, with its rank: rank 0 is the last to be cut.
    pub body: Vec<(usize, String)>,
    pub foot: Vec<String>,
}

impl Page {
    /// Its text for a screen of this size, or with nothing cut if it is to be `whole`.
    pub fn fit(&self, size: Size, whole: bool) -> String {
        let lines_of = |text: &str| -> Vec<String> {
            text.lines().flat_map(|line| wrap(line, size.columns)).collect()
        };
        let (head, foot) = (lines_of(&self.head.join("\n")), lines_of(&self.foot.join("\n")));
        let mut parts: Vec<Vec<String>> =
            self.body.iter().map(|(_, text)| lines_of(text)).collect();
        // The cursor takes the last line.
        let mut room = size.lines.saturating_sub(head.len() + foot.len() + 1);
        let mut by_rank: Vec<usize> = (0..parts.len()).filter(|_| !whole).collect();
        by_rank.sort_by_key(|&index| self.body[index].0);
        for index in by_rank {
            shorten(&mut parts[index], room);
            room -= parts[index].len();
        }
        let gap = vec![String::new(); room.min(1)];
        [head, parts.concat(), gap, foot].concat().join("\n") + "\n"
    }
}

/// Cuts `lines` down to `room`. The first say what is meant and the last name the mistake, so the
/// middle goes.
fn shorten(lines: &mut Vec<String>, room: usize) {
    if lines.len() <= room {
        return;
    }
    let kept = if room < FEWEST_LINES { 0 } else { room - 1 };
    let (cut, last) = (lines.len() - kept, kept / 3);
    let notice = tr!("... {cut} more lines: press m to see them", cut);
    lines.splice(kept - last..lines.len() - last, [notice]);
    lines.truncate(room);
}

/// `line` in pieces of at most so many columns, cut at spaces where it can be.
fn wrap(line: &str, columns: usize) -> Vec<String> {
    let mut rest: Vec<char> = line.trim_end().replace('\t', "    ").chars().collect();
    // The codes of a colour take no room, and only the short line of the verdict has them.
    let columns = if rest.contains(&'\x1b') { usize::MAX } else { columns };
    let mut pieces = Vec::new();
    while rest.len() > columns {
        let space = rest[..=columns].iter().rposition(|&letter| letter == ' ');
        let space = space.filter(|&at| at > columns / 2);
        pieces.push(rest.drain(..space.unwrap_or(columns)).collect());
        rest.drain(..usize::from(space.is_some()));
    }
    pieces.push(rest.into_iter().collect());
    pieces
}
