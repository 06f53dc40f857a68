//! Cutting a board into groups. Each square is in one group, and no group is empty. The fewer
//! the groups, the sooner the search turns back.

use super::{Board, Square};

/// Squares that all attack one another, and so hold one piece at most.
pub type Group = Vec<Square>;

/// For rooks and queens: the rows, or the columns if there are fewer of those.
pub fn lines(board: Board) -> Vec<Group> {
    let by_row = board.rows() <= board.columns();
    let mut groups = vec![Group::new(); board.rows().min(board.columns())];
    for square in board.squares() {
        groups[if by_row { square.row } else { square.column }].push(square);
    }
    groups
}

/// For bishops: the diagonals of one direction, in any order.
pub fn diagonals(board: Board) -> Vec<Group> {
    // Exercise: return one group for each diagonal that rises to the right
    let mut groups = vec![Group::new(); board.rows() + board.columns() - 1];
    for square in board.squares() {
        groups[square.row + square.column].push(square);
    }
    // The fewest choices first: a mistake then shows early, where it costs little.
    groups.sort_by_key(Group::len);
    groups
}

/// For kings: blocks of 2×2 squares, cut short where the board ends, in any order.
pub fn blocks(board: Board) -> Vec<Group> {
    // Exercise: return one group for each 2x2 block of the board
    let across = board.columns().div_ceil(2);
    let mut groups = vec![Group::new(); across * board.rows().div_ceil(2)];
    for square in board.squares() {
        groups[square.row / 2 * across + square.column / 2].push(square);
    }
    groups
}

/// For knights: pairs of squares a move apart, and lone squares, no two of which could be paired.
pub fn knight_pairs(board: Board) -> Vec<Group> {
    // Exercise: pair each square with a free one a knight's move away, if there is one
    let mut free: Vec<Square> = board.squares().collect();
    let mut groups = Vec::new();
    while !free.is_empty() {
        let square = free.remove(0);
        let a_move_away = |other: &Square| {
            square.row.abs_diff(other.row) * square.column.abs_diff(other.column) == 2
        };
        groups.push(match free.iter().position(a_move_away) {
            Some(partner) => vec![square, free.remove(partner)],
            None => vec![square],
        });
    }
    groups
}
