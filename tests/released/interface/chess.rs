//! `backtracking::chess`, as released.

use std::convert::identity;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use backtracking::chess::{self, Board, Group, ParseBoardError, Piece, Position, Square};
use backtracking::puzzle::Cell;
use backtracking::search::Flow;
use backtracking::tp::{Couple, Liste, ValidePiece};

use super::{Spy, yields};

#[test]
fn aliases() {
    let _: fn(Group) -> Vec<Square> = identity;
    let _: fn(Square) -> Cell = identity;
}

#[test]
fn functions() {
    let _: fn(usize, usize, &Liste<Couple>) -> bool = chess::valide_cavalier;
    let _: fn(usize, usize, &Liste<Couple>) -> bool = chess::valide_fou;
    let _: fn(usize, usize, &Liste<Couple>) -> bool = chess::valide_roi;
    let _: fn(Board) -> Vec<Group> = chess::blocks;
    let _: fn(Board) -> Vec<Group> = chess::diagonals;
    let _: fn(Board) -> Vec<Group> = chess::knight_pairs;
    let _: fn(Board) -> Vec<Group> = chess::lines;
    let _: fn(&Position, &[Group]) -> usize = chess::most;
    let _: fn(&mut Position, &[Group], usize, &mut Spy<Square, [Square]>) -> Flow =
        chess::place_pieces;
}

#[test]
fn board() {
    const _: Board = Board::STANDARD;
    const _: usize = Board::MAX_SIDE;
    const _: () = assert!(Board::MAX_SIDE >= 32);
    let _: fn(usize, usize) -> Option<Board> = Board::new;
    let _: fn(Board) -> usize = Board::rows;
    let _: fn(Board) -> usize = Board::columns;
    let _: fn(Board) -> usize = Board::area;
    let _ = |it: Board| yields::<Square>(Board::squares(it));
    let _: fn(Board, Square) -> usize = Board::index;
    let _: fn(Board, char, &[Square]) -> String = Board::draw;
    implements!(Board: Clone, Copy, Debug, PartialEq, Eq, FromStr<Err = ParseBoardError>, Send);
    implements!(Board: Sync);
}

#[test]
fn parse_board_error() {
    implements!(ParseBoardError: Clone, Debug, PartialEq, Eq, Display, Error, Send, Sync);
}

#[test]
fn position() {
    let _: fn(Board, ValidePiece) -> Position = Position::new;
    let _: fn(&Position) -> Board = Position::board;
    let _: fn(&Position) -> &[Square] = Position::pieces;
    let _: fn(&Position, Square) -> bool = Position::is_safe;
    let _: fn(&mut Position, Square) = Position::put;
    let _: fn(&mut Position) = Position::take_back;
    implements!(Position: Clone, Debug, Send, Sync);
}

#[test]
fn piece() {
    let _: Piece = Piece::Rook;
    let _: Piece = Piece::Queen;
    let _: Piece = Piece::Bishop;
    let _: Piece = Piece::King;
    let _: Piece = Piece::Knight;
    let _: fn(Piece) -> char = Piece::letter;
    let _: fn(Piece) -> ValidePiece = Piece::rule;
    let _: fn(Piece, Board) -> Vec<Group> = Piece::groups;
    implements!(Piece: Clone, Copy, Debug, PartialEq, Eq, Send, Sync);
}
