//! The five pieces, each with its rule and its best groups.

use std::cmp::min_by_key;

use super::{Board, Group, Position, Square, blocks, diagonals, knight_pairs, lines};
use super::{valide_cavalier, valide_fou, valide_roi};
use crate::tp::{ValidePiece, valide_reine, valide_tour};

/// A kind of chess piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece {
    /// Along rows and columns.
    Rook,
    /// Along rows, columns and diagonals.
    Queen,
    /// Along diagonals.
    Bishop,
    /// One square, any way.
    King,
    /// Two squares one way, then one across.
    Knight,
}

impl Piece {
    /// Its letter in a drawing.
    pub fn letter(self) -> char {
        match self {
            Self::Rook => 'R',
            Self::Queen => 'Q',
            Self::Bishop => 'B',
            Self::King => 'K',
            Self::Knight => 'N',
        }
    }

    /// Its rule.
    pub fn rule(self) -> ValidePiece {
        match self {
            Self::Rook => valide_tour,
            Self::Queen => valide_reine,
            Self::Bishop => valide_fou,
            Self::King => valide_roi,
            Self::Knight => valide_cavalier,
        }
    }

    /// Its groups on this board.
    pub fn groups(self, board: Board) -> Vec<Group> {
        match self {
            Self::Rook | Self::Queen => lines(board),
            Self::Bishop if board.rows() == board.columns() => diagonals(board),
            Self::Bishop => oblong_diagonals(board),
            Self::King => blocks(board),
            Self::Knight => Matching::new(board).fewest_groups(),
        }
    }
}

/// Bishops' groups on a board that is not square, where plain [`diagonals`] can leave the search
/// an exponential time to find out that one of them must stay empty.
///
/// Bishops on light squares never meet those on dark ones, so each colour takes the direction in
/// which it has fewer diagonals. Those that run out of crossing diagonals soonest come first: then
/// the first safe square is always a right choice.
fn oblong_diagonals(board: Board) -> Vec<Group> {
    let rising = |square: &Square| square.row + square.column;
    let falling = |square: &Square| board.rows() + square.column - square.row;
    let cut = |colour, along: &dyn Fn(&Square) -> usize, across: &dyn Fn(&Square) -> usize| {
        let mut squares: Group = board.squares().filter(|s| rising(s) % 2 == colour).collect();
        squares.sort_by_key(|square| (along(square), across(square)));
        let mut groups: Vec<Group> =
            squares.chunk_by(|a, b| along(a) == along(b)).map(Vec::from).collect();
        groups.sort_by_key(|group| group.last().map(across));
        groups
    };
    let fewer = |colour| {
        min_by_key(cut(colour, &rising, &falling), cut(colour, &falling, &rising), Vec::len)
    };
    [fewer(0), fewer(1)].concat()
}

/// Knights' pairs, improved until there are as many as can be. By König's theorem, the groups are
/// then exactly as many as the knights that fit.
struct Matching {
    board: Board,
    moves: Vec<Vec<Square>>,
    partner: Vec<Option<Square>>,
}

impl Matching {
    fn new(board: Board) -> Self {
        let mut position = Position::new(board, valide_cavalier);
        let moves_from = |from| {
            position.put(from);
            let reached =
                board.squares().filter(|&to| to != from && !position.is_safe(to)).collect();
            position.take_back();
            reached
        };
        let moves = board.squares().map(moves_from).collect();
        let mut matching = Self { board, moves, partner: vec![None; board.area()] };
        for group in knight_pairs(board) {
            if let [a, b] = group[..] {
                matching.join(a, b);
            }
        }
        matching
    }

    fn join(&mut self, a: Square, b: Square) {
        self.partner[self.board.index(a)] = Some(b);
        self.partner[self.board.index(b)] = Some(a);
    }

    /// Finds `square` a partner, if need be by taking another's and finding that one a new one.
    fn find_partner(&mut self, square: Square, tried: &mut [bool]) -> bool {
        for other in self.moves[self.board.index(square)].clone() {
            let index = self.board.index(other);
            let new = !std::mem::replace(&mut tried[index], true);
            if new && self.partner[index].is_none_or(|rival| self.find_partner(rival, tried)) {
                self.join(square, other);
                return true;
            }
        }
        false
    }

    fn fewest_groups(mut self) -> Vec<Group> {
        let board = self.board;
        for square in board.squares() {
            if self.partner[board.index(square)].is_none() {
                self.find_partner(square, &mut vec![false; board.area()]);
            }
        }
        let group = |square| match self.partner[board.index(square)] {
            Some(partner) => (square < partner).then(|| vec![square, partner]),
            None => Some(vec![square]),
        };
        board.squares().filter_map(group).collect()
    }
}
