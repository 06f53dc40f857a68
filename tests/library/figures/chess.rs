//! Chapters 2 and 3: trees of boards, and a board cut into groups.

use backtracking::chess::{self, Board, Group, Position, Square};
use backtracking::tp::{ValidePiece, valide_reine};

use super::canvas::{Canvas, FAINT, INK, PAPER, Point, SHADE, TINTS};
use super::tree::Tree;

/// The centre of a square `cell` wide, on a square board whose centre is `(x, y)`.
fn centre(board: Board, (x, y): Point, cell: f64, square: Square) -> Point {
    let middle = (board.rows() - 1) as f64 / 2.0;
    (x + (square.column as f64 - middle) * cell, y + (square.row as f64 - middle) * cell)
}

fn tree(board: Board, rule: ValidePiece, groups: &[Group], wanted: usize) -> Tree<Vec<Square>> {
    let mut position = Position::new(board, rule);
    Tree::of(|sketcher| chess::place_pieces(&mut position, groups, wanted, sketcher))
}

/// Colours each group, and writes its letter on its squares.
fn paint_groups(canvas: &mut Canvas, groups: &[Group], cell: f64, at: impl Fn(Square) -> Point) {
    for ((group, letter), tint) in groups.iter().zip('a'..).zip(TINTS) {
        for &square in group {
            canvas.rectangle(at(square), (cell, cell), tint, FAINT);
            canvas.text(at(square), cell / 2.0, INK, letter);
        }
    }
}

fn in_reading_order(mut groups: Vec<Group>) -> Vec<Group> {
    groups.sort();
    groups
}

pub fn four_queens() -> String {
    let board = Board::new(4, 4).unwrap();
    tree(board, valide_reine, &chess::lines(board), 4).draw((64.0, 64.0), &|canvas, at, queens| {
        for square in board.squares() {
            let at = centre(board, at, 16.0, square);
            let fill = [PAPER, SHADE][(square.row + square.column) % 2];
            canvas.rectangle(at, (16.0, 16.0), fill, "none");
            if queens.contains(&square) {
                canvas.circle(at, 5.0, INK, INK);
            }
        }
        canvas.rectangle(at, (64.0, 64.0), "none", FAINT);
    })
}

pub fn groups() -> String {
    let (board, mut canvas) = (Board::new(4, 4).unwrap(), Canvas::default());
    let cuts = [chess::diagonals(board), chess::blocks(board), chess::knight_pairs(board)];
    for ((groups, piece), x) in cuts.into_iter().zip(['♗', '♔', '♘']).zip([90.0, 270.0, 450.0])
    {
        canvas.text((x, 28.0), 34.0, INK, piece);
        let at = |square| centre(board, (x, 124.0), 34.0, square);
        paint_groups(&mut canvas, &in_reading_order(groups), 34.0, at);
    }
    canvas.finish((540.0, 210.0))
}

/// Two bishops on 2×2.
pub fn bound() -> String {
    let board = Board::new(2, 2).unwrap();
    let groups = in_reading_order(chess::diagonals(board));
    tree(board, chess::valide_fou, &groups, 2).draw((60.0, 60.0), &|canvas, at, bishops| {
        paint_groups(canvas, &groups, 30.0, |square| centre(board, at, 30.0, square));
        for &bishop in bishops {
            canvas.circle(centre(board, at, 30.0, bishop), 10.0, INK, INK);
        }
    })
}
