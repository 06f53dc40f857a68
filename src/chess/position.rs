//! The pieces on a board, and which squares they leave safe.

use std::rc::Rc;
use std::sync::Arc;

use super::{Board, Square};
use crate::tp::{Couple, Liste, Maillon, ValidePiece};

/// A set of squares: a word a row, a bit a column.
type Squares = [u32; Board::MAX_SIDE];

/// A partial solution. It asks the piece's rule about every two squares once, at the start, and
/// from then on answers [`is_safe`](Self::is_safe) without looking at the pieces.
#[derive(Clone, Debug)]
pub struct Position {
    board: Board,
    /// For each square, the squares that a piece there leaves safe.
    spared: Arc<[Squares]>,
    pieces: Vec<Square>,
    /// The safe squares before the first piece, and after each.
    safe: Vec<Squares>,
}

impl Position {
    /// An empty board, for pieces that follow this rule.
    pub fn new(board: Board, valide_piece: ValidePiece) -> Self {
        let spared_by = |piece: Square| {
            let tete = Couple { i: piece.column, j: piece.row };
            let part = Liste::Cons(Rc::new(Maillon { tete, queue: Liste::Vide }));
            let mut spared = [0; Board::MAX_SIDE];
            for Square { row, column } in board.squares().filter(|&square| square != piece) {
                spared[row] |= u32::from(valide_piece(column, row, &part)) << column;
            }
            spared
        };
        let spared = board.squares().map(spared_by).collect();
        Self { board, spared, pieces: Vec::new(), safe: vec![[u32::MAX; Board::MAX_SIDE]] }
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The squares taken, the latest last.
    pub fn pieces(&self) -> &[Square] {
        &self.pieces
    }

    /// Whether `square` is neither taken nor attacked.
    #[inline]
    pub fn is_safe(&self, square: Square) -> bool {
        self.safe[self.pieces.len()][square.row] >> square.column & 1 == 1
    }

    /// Puts a piece on `square`.
    #[inline]
    pub fn put(&mut self, square: Square) {
        let (safe, spared) =
            (&self.safe[self.pieces.len()], &self.spared[self.board.index(square)]);
        self.safe.push(std::array::from_fn(|row| safe[row] & spared[row]));
        self.pieces.push(square);
    }

    /// Takes the latest piece off, if there is one.
    #[inline]
    pub fn take_back(&mut self) {
        self.pieces.pop();
        self.safe.truncate(self.pieces.len() + 1);
    }
}
