//! How chess pieces attack, for the steps and the replays of chapters 0, 2 and 3.

/// A column and a row; or the size of a board, in that order.
pub type At = (usize, usize);

/// One way in which a piece attacks: a step, how many times it may be repeated, and how two squares
/// then lie. The opposite step goes without saying.
pub struct Line(pub (isize, isize), pub isize, pub &'static str);

/// All the ways in which a piece attacks.
pub type Piece = &'static [Line];

const ROW: Line = Line((1, 0), 31, "they are in the same row");
const COLUMN: Line = Line((0, 1), 31, "they are in the same column");
const FALLING: Line = Line((1, 1), 31, "they are on a diagonal that falls to the right");
const RISING: Line = Line((1, -1), 31, "they are on a diagonal that rises to the right");

/// The piece whose program has this `name`.
pub fn piece(name: &str) -> Piece {
    match name {
        "rooks" => &[ROW, COLUMN],
        "bishops" => &[FALLING, RISING],
        "queens" => &[ROW, COLUMN, FALLING, RISING],
        "kings" => &[
            Line((1, 0), 1, "they are side by side"),
            Line((0, 1), 1, "one is just above the other"),
            Line((1, 1), 1, "they touch by a corner"),
            Line((1, -1), 1, "they touch by a corner"),
        ],
        _ => &[
            Line((2, 1), 1, "they are two columns and one row apart"),
            Line((2, -1), 1, "they are two columns and one row apart"),
            Line((1, 2), 1, "they are one column and two rows apart"),
            Line((1, -2), 1, "they are one column and two rows apart"),
        ],
    }
}

/// Why a piece on `from` attacks `to`, if it does.
pub fn attack(piece: Piece, from: At, to: At) -> Option<&'static str> {
    let (x, y) = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
    if (x, y) == (0, 0) {
        return Some("that square is already taken");
    }
    for &Line((dx, dy), range, why) in piece {
        let times = if dx == 0 { y / dy } else { x / dx };
        if times.abs() <= range && times * dx == x && times * dy == y {
            return Some(why);
        }
    }
    None
}

/// The first two of these `squares` on which pieces attack each other.
pub fn first_attack(piece: Piece, squares: &[At]) -> Option<[At; 2]> {
    squares.iter().enumerate().find_map(|(k, &b)| {
        Some([*squares[..k].iter().find(|&&a| attack(piece, a, b).is_some())?, b])
    })
}

/// A square off the board is numbered after the others, as if on a board so wide.
const WIDE: usize = 1000;

/// The number of a square as a move: its place in reading order.
pub fn number((columns, rows): At, (x, y): At) -> usize {
    if x < columns && y < rows {
        return y * columns + x;
    }
    rows * columns + WIDE * y.min(WIDE - 1) + x.min(WIDE - 1)
}

/// The square of this number.
pub fn numbered((columns, rows): At, number: usize) -> At {
    match number.checked_sub(rows * columns) {
        None => (number % columns, number / columns),
        Some(beyond) => (beyond % WIDE, beyond / WIDE),
    }
}
