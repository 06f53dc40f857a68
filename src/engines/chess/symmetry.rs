//! The rotations and reflections of a board.

use crate::chess::{Board, Square};

/// A way to turn a board onto itself. Three choices give all eight of a square's.
#[derive(Clone, Copy)]
pub struct Symmetry {
    board: Board,
    flip_rows: bool,
    flip_columns: bool,
    transpose: bool,
}

impl Symmetry {
    /// Those of this board, the identity first: eight if it is square, else four.
    pub fn all(board: Board) -> impl Iterator<Item = Self> {
        let count = if board.rows() == board.columns() { 8 } else { 4 };
        (0..count).map(move |bits| Self {
            board,
            flip_rows: bits & 1 != 0,
            flip_columns: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// Where it sends `square`.
    pub fn image(self, Square { row, column }: Square) -> Square {
        let row = if self.flip_rows { self.board.rows() - 1 - row } else { row };
        let column = if self.flip_columns { self.board.columns() - 1 - column } else { column };
        if self.transpose { Square::new(column, row) } else { Square::new(row, column) }
    }

    /// The squares that `square` visits as the symmetry is repeated, itself first.
    pub fn orbit(self, square: Square) -> Vec<Square> {
        let next = |&last: &Square| Some(self.image(last)).filter(|&image| image != square);
        std::iter::successors(Some(square), next).collect()
    }
}

/// Whether `pieces` is the one placement that stands for all its images: the least of them.
pub fn is_least_image(board: Board, pieces: &[Square]) -> bool {
    let picture = |symmetry: Symmetry| {
        let mut rows = [0u32; Board::MAX_SIDE];
        for image in pieces.iter().map(|&square| symmetry.image(square)) {
            rows[image.row] |= 1 << image.column;
        }
        rows
    };
    let mut pictures = Symmetry::all(board).map(picture);
    let own = pictures.next();
    pictures.all(|other| own <= Some(other))
}
