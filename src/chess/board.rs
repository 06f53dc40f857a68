//! A rectangular board and its squares.

/// A square: a row and a column, both from 0.
pub type Square = crate::puzzle::Cell;

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    columns: usize,
}

impl Board {
    /// The usual 8×8 board.
    pub const STANDARD: Self = Self { rows: 8, columns: 8 };

    /// The most rows or columns that a board may have.
    pub const MAX_SIDE: usize = 32;

    /// The board of this size, if both sides are from 1 to [`Self::MAX_SIDE`].
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let sides = 1..=Self::MAX_SIDE;
        (sides.contains(&rows) && sides.contains(&columns)).then_some(Self { rows, columns })
    }

    /// Its height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// Its width.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// How many squares it has.
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// Its squares in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.area()).map(move |index| Square::new(index / self.columns, index % self.columns))
    }

    /// A square's place in reading order, from 0.
    pub fn index(self, square: Square) -> usize {
        square.row * self.columns + square.column
    }

    /// The board as text, a line a row, with `letter` for each of `pieces` and dots elsewhere.
    pub fn draw(self, letter: char, pieces: &[Square]) -> String {
        let mut symbols = vec!['.'; self.area()];
        for &square in pieces {
            symbols[self.index(square)] = letter;
        }
        let after = |square: Square| if square.column + 1 == self.columns { '\n' } else { ' ' };
        self.squares().zip(symbols).flat_map(|(square, symbol)| [symbol, after(square)]).collect()
    }
}

/// Why a text is no board's size. It shows as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseBoardError(String);

impl std::fmt::Display for ParseBoardError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (text, most) = (&self.0, Board::MAX_SIDE);
        write!(
            f,
            "{text:?} is no board: give N or ROWSxCOLUMNS, each from 1 to the limit of {most}"
        )
    }
}

impl std::error::Error for ParseBoardError {}

/// Reads `8` or `4x6`.
impl std::str::FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let sides = rows.parse().ok().zip(columns.parse().ok());
        let board = sides.and_then(|(rows, columns)| Self::new(rows, columns));
        board.ok_or_else(|| ParseBoardError(text.into()))
    }
}
