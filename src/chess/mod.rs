//! Chapter 3: any piece, on any board.
//!
//! The TP puts one piece on each row, which is wrong for bishops, kings and knights. What made
//! rows right for queens is that a row holds one queen at most. Call *group* any set of squares
//! that all attack one another, and cut the board into groups:
//!
//! ```text
//!   bishops: diagonals     kings: 2x2 blocks     knights: pairs
//!       a b c d                a a b b              a b c d
//!       b c d e                a a b b              c d a b
//!       c d e f                c c d d              e f g h
//!       d e f g                c c d d              g h e f
//! ```
//!
//! With fewer groups left than pieces to place, the search can turn back. That is the *bound*.
//!
//! ```
//! use backtracking::chess::{self, Board, Position};
//! use backtracking::search::Counter;
//!
//! let groups = chess::diagonals(Board::STANDARD);
//! let mut position = Position::new(Board::STANDARD, chess::valide_fou);
//! let pieces = chess::most(&position, &groups);
//! let mut counter = Counter::default();
//! let _ = chess::place_pieces(&mut position, &groups, pieces, &mut counter);
//! assert_eq!((pieces, counter.solutions), (14, 256));
//! ```

// The chapter, in the order of its steps.
mod rules;
pub use rules::{valide_cavalier, valide_fou, valide_roi};

mod groups;
pub use groups::{Group, blocks, diagonals, knight_pairs, lines};

mod search;
pub use search::{most, place_pieces};

// What it stands on.
mod board;
mod census;
mod position;
pub use board::{Board, ParseBoardError, Square};
#[doc(hidden)]
pub use census::Census;
pub use position::Position;

// Each piece's rule and groups, by its name.
mod piece;
pub use piece::Piece;
