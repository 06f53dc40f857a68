//! An input of `place_pieces`, and its referee, for the steps and the replay.

use super::attacks::{At, Piece, attack, first_attack, number, numbered};
use super::chess::Square;
use super::runner::Referee;

/// The most positions that the referee looks at. No input of a step comes near it.
const MOST_POSITIONS: u32 = 100_000;

/// As a move, a square goes by its place in reading order.
#[derive(Clone)]
pub struct Case {
    pub piece: Piece,
    pub size: At,
    /// The pieces that are on the board from the start.
    pub given: Vec<At>,
    pub groups: Vec<Vec<At>>,
    pub wanted: usize,
}

impl Case {
    pub fn is_safe(&self, pieces: &[At], square: At) -> bool {
        pieces.iter().all(|&other| attack(self.piece, square, other).is_none())
    }

    /// Shows `visit` the `pieces`, and if it says so, each way to add more from `groups`. It skips
    /// those that leave no room for `least` more.
    pub fn extend(
        &self,
        pieces: &mut Vec<At>,
        groups: &[Vec<At>],
        least: usize,
        visit: &mut dyn FnMut(&[At]) -> bool,
    ) {
        if groups.len() < least || !visit(pieces) {
            return;
        }
        for (k, group) in groups.iter().enumerate().take(groups.len() + 1 - least) {
            for &square in group {
                if self.is_safe(pieces, square) {
                    pieces.push(square);
                    self.extend(pieces, &groups[k + 1..], least.saturating_sub(1), visit);
                    pieces.pop();
                }
            }
        }
    }

    fn squares(&self, numbers: &[usize]) -> Vec<At> {
        numbers.iter().map(|&made| numbered(self.size, made)).collect()
    }

    /// Why these `pieces` are no solution, if they are none.
    fn defect(&self, pieces: &[usize]) -> Option<&'static str> {
        let (pieces, wanted) = (self.squares(pieces), self.given.len() + self.wanted);
        let is_known =
            |square: &At| self.groups.iter().chain([&self.given]).any(|it| it.contains(square));
        Some(if !self.given.iter().all(|kept| pieces.contains(kept)) {
            "a piece that was on the board before the call is not in the solution"
        } else if pieces.len() > wanted {
            "the solution has too many pieces: it must add exactly `wanted` to those on the board before the call"
        } else if pieces.len() < wanted {
            "the solution has too few pieces: it must add exactly `wanted` to those on the board before the call"
        } else if let Some([a, b]) = first_attack(self.piece, &pieces) {
            if a == b {
                "two of its pieces are on one square"
            } else {
                "two of its pieces attack each other"
            }
        } else if !pieces.iter().all(is_known) {
            "a piece is on a square that is in none of `groups`"
        } else {
            return None;
        })
    }
}

impl Referee for Case {
    type Move = Square;
    type Solution = [Square];

    /// Only the replay's drawing needs them.
    const HEARS_MOVES: bool = false;

    fn number(&self, square: Square) -> usize {
        number(self.size, (square.column, square.row))
    }

    fn numbers(&self, pieces: &[Square], _: &[usize]) -> Vec<usize> {
        pieces.iter().map(|&piece| self.number(piece)).collect()
    }

    fn show(&self, pieces: &[usize]) -> String {
        let turned = self.squares(pieces).into_iter().map(|(column, row)| (row, column));
        format!("{:?}", Vec::from_iter(turned))
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        let (mut all, mut positions) = (Vec::new(), 0);
        self.extend(&mut self.given.clone(), &self.groups, self.wanted, &mut |pieces| {
            let done = pieces.len() == self.given.len() + self.wanted;
            all.extend(done.then(|| pieces.iter().map(|&at| number(self.size, at)).collect()));
            positions += 1;
            !done && positions < MOST_POSITIONS
        });
        all
    }

    fn is_solution(&self, pieces: &[usize]) -> bool {
        self.defect(pieces).is_none()
    }

    fn objection(&self, _: &[usize], _: &[usize], _: usize) -> Option<&'static str> {
        None
    }

    fn flaw(&self, pieces: &[usize]) -> &'static str {
        self.defect(pieces).unwrap_or_default()
    }

    fn omission(&self, missed: &[usize]) -> &'static str {
        let missed = self.squares(missed);
        match self.groups.first().is_some_and(|first| first.iter().any(|it| missed.contains(it))) {
            _ if self.wanted == 0 => self.unreported(),
            true => {
                "the solution that is missing adds a piece in the first group, and `wanted - 1` in the later groups"
            }
            false => {
                "the solution that is missing has no piece in the first group, which may stay empty"
            }
        }
    }

    fn unreported(&self) -> &'static str {
        match self.wanted {
            0 => "no piece is wanted: the position itself is a solution, to report",
            _ => {
                "no recursive call is reported, although a square is safe and enough groups are left"
            }
        }
    }

    fn leftover(&self) -> &'static str {
        "the position must end as it began, with one `take_back` after each `put`, and no other"
    }
}
