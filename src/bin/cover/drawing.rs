//! The examples' solutions as pictures, in plain ASCII.

use backtracking::cover::{OptionId, Problem};

/// A board with a wall between any two cells that different tiles cover. The first items are the
/// cells, in reading order. A later one is a piece, whose name is written on its tile.
pub fn tiling(problem: &Problem, rows: usize, columns: usize, tiles: &[OptionId]) -> String {
    let is_a_cell = |item: &&usize| **item < rows * columns;
    let piece = |tile| problem.items_of(tile).iter().find(|item| !is_a_cell(item));
    // A margin all round, under no tile, gives the board its outer wall.
    let mut under = vec![vec![None; columns + 2]; rows + 2];
    for &tile in tiles {
        for cell in problem.items_of(tile).iter().filter(is_a_cell) {
            under[cell / columns + 1][cell % columns + 1] = Some(tile);
        }
    }
    let mut picture = String::new();
    for pair in under.windows(2) {
        let (mut walls, mut cells) = (String::new(), String::new());
        for k in 1..=columns + 1 {
            let (corner, above, left, here) =
                (pair[0][k - 1], pair[0][k], pair[1][k - 1], pair[1][k]);
            walls.push(match (corner != left || above != here, corner != above || left != here) {
                (true, true) => '+',
                (true, false) => '-',
                (false, true) => '|',
                (false, false) => ' ',
            });
            walls += if above == here { "   " } else { "---" };
            cells += if left == here { "  " } else { "| " };
            cells += here.and_then(piece).map_or(" ", |&piece| problem.name(piece));
            cells.push(' ');
        }
        for line in [walls.trim_end(), cells.trim_end()].iter().filter(|line| !line.is_empty()) {
            picture.extend([line, "\n"]);
        }
    }
    picture
}

/// A board with a `Q` on each of these squares.
pub fn queens(side: usize, squares: &[OptionId]) -> String {
    let mut board = vec!["."; side * side];
    squares.iter().for_each(|&square| board[square] = "Q");
    board.chunks(side).map(|row| row.join(" ") + "\n").collect()
}

/// The row of numbers. An option is a number, then its two slots, whose items follow the numbers'.
pub fn langford(problem: &Problem, pairs: usize, options: &[OptionId]) -> String {
    let mut row = vec![""; 2 * pairs];
    for items in options.iter().map(|&option| problem.items_of(option)) {
        items[1..].iter().for_each(|slot| row[slot - pairs] = problem.name(items[0]));
    }
    row.join(" ") + "\n"
}
