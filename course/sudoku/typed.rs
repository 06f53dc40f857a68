//! A 9x9 grid as someone types it from a newspaper, for the `sudoku` of a student's copy.
//!
//! ```text
//! Sunday's grid            a line with a word in it is a title
//! 5 3 . | . 7 . | . . .    0 . _ - * ? and x are empty cells; spaces, bars and commas are nothing
//! ------+-------+------    a line of dashes is nothing either
//! | 8     |   6   |     3 |    between bars, a space can be an empty cell
//! ```
//!
//! The library's own reader knows far more spellings, but is larger than a whole copy's lessons.

use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::channel;
use std::time::Duration;
use std::{fs, thread};

use crate::support::input::Lines;

const EMPTY: &str = "0._-*?xX·";
const SEPARATORS: &str = "|!:+,;/[]{}()\"'│║┃\u{feff}";
/// In bytes. No more of a file is read.
const LONGEST: u64 = 1 << 16;
/// An editor's console is an input that stays open and silent, so the wait for a pipe must end.
const PATIENCE: Duration = Duration::from_secs(1);

/// The 81 digits of the grid that `operand` is or names, or that standard input has. `None` if
/// there is neither.
pub fn digits(operand: Option<&str>) -> Result<Option<Vec<u8>>, String> {
    let is_a_grid = |word: &str| word.chars().filter(|&sign| cell(sign).is_some()).count() > 40;
    let (source, text) = match operand {
        None => match piped() {
            Some(text) => ("standard input", text),
            None => return Ok(None),
        },
        Some("-") => ("standard input", text_of(io::stdin())),
        Some(word) if is_a_grid(word) && !Path::new(word).exists() => ("the grid", Ok(word.into())),
        Some(path) if !Path::new(path).exists() => {
            return Err(format!("{path}: there is no such file"));
        }
        Some(path) => (path, fs::File::open(path).and_then(text_of)),
    };
    let read = text.map_err(|error| error.to_string()).and_then(|text| read(&text));
    read.map(Some).map_err(|cause| format!("{source}: {cause}"))
}

/// What a file or a pipe gives on standard input, if one is there and gives something.
fn piped() -> Option<io::Result<String>> {
    if io::stdin().is_terminal() {
        return None;
    }
    let (sender, first) = channel();
    thread::spawn(move || {
        sender.send(io::BufRead::fill_buf(&mut io::stdin().lock()).map(<[u8]>::len))
    });
    match first.recv_timeout(PATIENCE) {
        Ok(Ok(0)) => None,
        Ok(_) => Some(text_of(io::stdin())),
        Err(_) => {
            eprintln!(
                "No grid came on standard input, so this is PROBLEME1. To wait for one, give - as the grid."
            );
            None
        }
    }
}

fn text_of(source: impl Read) -> io::Result<String> {
    let (mut lines, mut text) = (Lines::new(source.take(LONGEST), LONGEST as usize), String::new());
    while let Some(line) = lines.next_line().map_err(io::Error::other)? {
        text.extend([line.text, "\n"]);
    }
    Ok(text)
}

fn cell(sign: char) -> Option<u8> {
    sign.to_digit(10).map(|digit| digit as u8).or(EMPTY.contains(sign).then_some(0))
}

fn read(text: &str) -> Result<Vec<u8>, String> {
    let mut digits = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or("");
        if !is_title(line) && !is_rule(line) {
            digits.extend(row(line).map_err(|cause| format!("line {number}: {cause}"))?);
        }
    }
    match digits.len() {
        81 => Ok(digits),
        count => Err(format!(
            "this has {count} cells, and one grid has 81; write 0 or . for an empty cell"
        )),
    }
}

fn is_title(line: &str) -> bool {
    let mut words = line.split(|sign: char| !sign.is_alphabetic() || EMPTY.contains(sign));
    words.any(|word| word.chars().count() > 2)
}

fn is_rule(line: &str) -> bool {
    !line.contains(|sign: char| sign.is_ascii_digit())
        && ["--", "==", "─", "═", "━"].iter().any(|dashes| line.contains(dashes))
}

/// The cells of a line, which holds whole rows.
fn row(line: &str) -> Result<Vec<u8>, String> {
    let signs = line.chars().filter(|&sign| !sign.is_whitespace() && !SEPARATORS.contains(sign));
    let cells =
        signs.map(|sign| cell(sign).ok_or(format!("{sign:?} is no digit, nor an empty cell")));
    let cells: Vec<u8> = cells.collect::<Result<_, _>>()?;
    match (cells.len(), by_places(line)) {
        (0..9, Some(row)) => Ok(row),
        (count, _) if count % 9 == 0 => Ok(cells),
        (count, _) => {
            Err(format!("it has {count} cells, and a row has 9; write 0 or . for an empty cell"))
        }
    }
}

/// A row whose empty cells are left blank: in nine fields, or in three boxes between bars.
fn by_places(line: &str) -> Option<Vec<u8>> {
    let line = &line.replace('"', "");
    let inside = line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let fields: Vec<&str> = inside.unwrap_or(line).split(['|', ',', ';', '\t']).collect();
    let mut signs = Vec::new();
    for field in &fields {
        match (
            fields.len(),
            &field.trim().chars().collect::<Vec<_>>()[..],
            &field.chars().collect::<Vec<_>>()[..],
        ) {
            (9, [], _) => signs.push(' '),
            (9, &[sign], _) => signs.push(sign),
            (3, _, &[a, b, c] | &[' ', a, ' ', b, ' ', c, ' ']) => signs.extend([a, b, c]),
            _ => return None,
        }
    }
    signs.into_iter().map(|sign| if sign == ' ' { Some(0) } else { cell(sign) }).collect()
}
