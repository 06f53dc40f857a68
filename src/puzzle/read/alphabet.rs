//! Giving a square of tokens its meaning: which are blanks, and which digit each symbol is.

use std::collections::BTreeSet;

use super::token::{SMALLEST_SIDE, Token, regions, repeats};
use crate::input::Error;
use crate::puzzle::{Digit, Grid, MAX_SIDE, Puzzle, check};
use crate::support::language::tr;

/// A puzzle that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line where it starts, from 1.
    pub line: u64,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What a person should be told of how it was read, or of what was passed over near it.
    pub remark: Option<String>,
}

/// The plain Sudoku that these tokens spell in reading order. `line_of` gives each row's line.
pub(super) fn decode(tokens: &[Token], line_of: impl Fn(usize) -> u64) -> Result<Entry, Error> {
    let at_the_top = |cause| Error::at(line_of(0), cause);
    let side = side_of(tokens).map_err(at_the_top)?;
    let (digits, remark) = digits_of(tokens, side).map_err(at_the_top)?;
    let mut grid = Grid::empty(side);
    for ((cell, token), digit) in grid.cells().zip(tokens).zip(digits) {
        if digit > side as u32 {
            let at = check::name(cell);
            let cause = tr!("{at} holds {token}, not one of {side} symbols", at, token, side);
            return Err(Error::at(line_of(cell.row), cause));
        }
        grid[cell] = digit as Digit;
    }
    Ok(Entry { line: line_of(0), puzzle: Puzzle::sudoku(grid), remark })
}

fn side_of(tokens: &[Token]) -> Result<usize, String> {
    let (count, side) = (tokens.len(), tokens.len().isqrt());
    if count > MAX_SIDE * MAX_SIDE {
        return Err(too_large());
    }
    if are_triples(tokens, side.max(1)) {
        return Err(tr!("these look like triples of a row, a column and a digit; write the grid"));
    }
    if side * side != count || side < SMALLEST_SIDE {
        let near = if count < 170 { 9 } else { (count + side).isqrt() };
        let all = near * near;
        return Err(tr!("{count} cells, where a {near}x{near} grid has {all}", count, near, all));
    }
    // Nine places a cell, each a candidate or a blank.
    let candidate = |token: &Token| token.seems_blank() || matches!(token, Token::Number(1..=9));
    let in_places = side == 27 && tokens.iter().all(candidate) && repeats(tokens) >= 81;
    if in_places || (side <= 9 && list_candidates(tokens)) {
        return Err(pencil_marks());
    }
    let alone = |_| Err(tr!("this is a map of a jigsaw's regions; put it right under its grid"));
    regions(tokens).map_or(Ok(side), alone)
}

/// Whether each three digits are a cell of their own and its given. As rows, they clash all over.
fn are_triples(tokens: &[Token], side: usize) -> bool {
    tokens.chunks(3).all(|it| matches!(it, [Token::Number(_), _, Token::Number(1..)]))
        && 3 * BTreeSet::from_iter(tokens.chunks(3).map(|it| &it[..2])).len() == tokens.len()
        && tokens.chunks(side).map(repeats).sum::<usize>() > side
}

pub(super) fn too_large() -> String {
    tr!("this grid is over the limit of {side}x{side}", side = MAX_SIDE)
}

pub(super) fn pencil_marks() -> String {
    tr!("these are pencil marks, whose lone candidates look like givens; write the givens only")
}

/// Whether several cells of a small grid list digits upwards, as candidates are listed.
pub(super) fn list_candidates(tokens: &[Token]) -> bool {
    let upwards = |number: u32| number.to_string().as_bytes().is_sorted_by(|a, b| a < b);
    tokens.iter().filter(|&&it| matches!(it, Token::Number(n @ 12..) if upwards(n))).count() > 2
}

/// Whether 81 tokens are one row of pencil marks: nine places a cell, each digit in its own place.
pub(super) fn place_candidates(tokens: &[Token]) -> bool {
    let is_a_cell = |cell: &[Token]| {
        let mut written = cell.iter().zip(1..).filter(|(token, _)| !token.seems_blank()).peekable();
        written.peek().is_some() && written.all(|(&token, digit)| token == Token::Number(digit))
    };
    tokens.len() == 81 && tokens.chunks(9).all(is_a_cell) && (1..72).contains(&repeats(tokens))
}

/// What each token is worth, 0 for a blank, and what a person should be told of that.
fn digits_of(tokens: &[Token], side: usize) -> Result<(Vec<u32>, Option<String>), String> {
    let twice_in_a_row = |sought: Token| {
        tokens.chunks(side).any(|row| row.iter().filter(|&&token| token == sought).count() > 1)
    };
    let (side, zero, x) = (side as u32, Token::Number(0), Token::Letter('X'));
    let letters = tokens.iter().any(|token| matches!(token, Token::Letter('A'..='W' | 'Y'..)));
    // What `A` is worth: 1 among letters alone, 10 after the digits.
    let a = if tokens.iter().any(|token| matches!(token, Token::Number(1..))) { 10 } else { 1 };
    let x_is_blank = !letters || side < a + 23 || twice_in_a_row(x);
    let value = |&token: &Token| match token {
        Token::Blank(_) => None,
        Token::Letter(_) if token == x && x_is_blank => None,
        Token::Letter(letter) => Some(letter as u32 - 'A' as u32 + a),
        Token::Number(number) => Some(number),
        Token::Stray(_) => Some(u32::MAX),
    };
    let name = |value: u32| match value.checked_sub(a).filter(|&rank| letters && rank < 26) {
        Some(rank) => char::from(b'A' + rank as u8).into(),
        None => value.to_string(),
    };
    let values = Vec::from_iter(tokens.iter().map(value));
    let digits = |more| values.iter().map(|it| it.map_or(0, |v| v.saturating_add(more))).collect();
    let (holds, last, lower) = (|value| values.contains(&Some(value)), name(side), name(side - 1));
    if a == 1 && letters {
        return Ok((digits(0), Some(tr!("A to {last} are printed as 1 to {side}", last, side))));
    }
    // 0 is no symbol beside the last one, and is not suspected without the last but one.
    if !holds(0) || holds(side) || !(letters || holds(side - 1)) {
        return Ok((digits(0), None));
    }
    let doubt = tr!("0 could be a blank in 1 to {last}, or a symbol of 0 to {lower}", last, lower);
    let shifted = tr!("0 is a symbol: 0 to {lower} are printed as 1 to {side}", lower, side);
    match (values.contains(&None), twice_in_a_row(zero)) {
        (false, true) if letters => Ok((digits(0), Some(tr!("{doubt}: read as a blank", doubt)))),
        (true, false) if side > 9 => Ok((digits(1), Some(shifted))),
        seen if seen != (true, false) && !letters => Ok((digits(0), None)),
        _ => Err(tr!("{doubt}; write blanks as dots, and only blanks", doubt)),
    }
}
