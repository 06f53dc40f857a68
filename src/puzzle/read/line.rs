//! What one line is, as far as can be told without its neighbours.

use super::described;
use super::mark::{self, Cells, Mark, SMALLEST_SIDE, is_bar, words};
use super::piece::{self, WIDEST_PACKED_ROW, is_long};
use crate::input::Error;
use crate::puzzle::MAX_SIDE;

/// A grid as the TP holds it: 0 is an empty cell.
pub(super) type Rows = [[u8; 9]; 9];

/// The part that a line plays.
pub(super) enum Kind {
    /// An empty line or a comment.
    Gap,
    /// A title, a table's header, or a line gone wrong: its first words.
    Prose(String),
    /// Something on the line looks like cells, and is not used.
    Unused,
    Row(Row),
    /// A grid on one line, or why it is none.
    Whole(Result<Vec<Mark>, String>),
    /// The start of a described puzzle.
    Described(Result<described::Draft, Error>),
    /// Nothing can be read from here on, for this reason.
    Fatal(Error),
}

/// A line that looks like a row of a grid.
#[derive(Clone)]
pub(super) struct Row {
    pub line: u64,
    /// How many lines ahead it was seen.
    pub distance: usize,
    pub marks: Vec<Mark>,
    /// Whether anything separates its cells.
    pub spaced: bool,
    /// Its text if it has vertical rules, between which a space may be a blank.
    pub ruled: Option<String>,
}

impl Row {
    /// Whether it is surely a row. `---|---|---` and `,,,,,,,,` may only be there to separate.
    pub fn is_solid(&self) -> bool {
        self.marks.iter().any(|mark| !matches!(mark, Mark::Blank(sign) if !".·".contains(*sign)))
    }
}

/// The commonest line by far, read without allocating: 81 digits or dots, perhaps after a number,
/// and perhaps before a rating or a solution. [`classify`] reads the same grid in it.
#[inline]
pub(super) fn common(text: &str) -> Option<Rows> {
    const LONGEST_ID: usize = 8;
    let id = text.bytes().take(LONGEST_ID).take_while(u8::is_ascii_digit).count();
    let has_id = id > 0 && matches!(text.as_bytes().get(id), Some(b' ' | b'\t' | b',' | b';'));
    let (cells, rest) =
        text.as_bytes()[if has_id { id + 1 } else { 0 }..].split_first_chunk::<81>()?;
    // No early exit, so that the compiler handles 16 cells at a time.
    let mut rows = [[0; 9]; 9];
    let mut sound = true;
    for (digit, &cell) in rows.as_flattened_mut().iter_mut().zip(cells) {
        sound &= cell.is_ascii_digit() | (cell == b'.');
        *digit = cell.saturating_sub(b'0');
    }
    let keeps = |(&given, &digit): (&u8, &u8)| (given <= b'0') | (given == digit);
    let is_full = |rest: &[u8]| rest.iter().fold(true, |all, b| all & matches!(b, b'1'..=b'9'));
    let solves = |rest| is_full(rest) & cells.iter().zip(rest).fold(true, |all, x| all & keeps(x));
    let alone = match rest {
        [] => true,
        [b' ' | b'\t' | b',' | b';', rest @ ..] => {
            let solution = rest.split_at_checked(81).filter(|(cells, _)| solves(cells));
            solution.map_or(rest.len() <= WIDEST_PACKED_ROW, |(_, rest)| matches!(rest, b"" | b","))
        }
        _ => false,
    };
    (sound && alone).then_some(rows)
}

/// The kinds of what a line holds: none for a border, and a line of JSON may hold many grids.
pub(super) fn classify(line: u64, text: &str) -> Vec<Kind> {
    let text = piece::undressed(text.strip_suffix(" several").unwrap_or(text));
    if text.trim().is_empty() && !text.contains("\t\t\t") {
        return vec![Kind::Gap];
    }
    among_code(line, &text).unwrap_or_else(|| match kind_of(line, &text) {
        Some(prose @ Kind::Prose(_)) if loose_cells(&text) >= 9 => vec![Kind::Unused, prose],
        kind => Vec::from_iter(kind),
    })
}

/// The grids of a line, or else its rows, where they stand among names, ids and ratings.
fn among_code(line: u64, text: &str) -> Option<Vec<Kind>> {
    let (mut grids, mut kinds, mut in_rows, mut loose) = (Vec::new(), Vec::new(), 0, 0);
    let pieces = piece::pieces(text);
    for &piece in &pieces {
        if grids.is_empty() && piece::names_a_solution(piece) {
            kinds.push(Kind::Prose("solution =".into()));
        }
        if is_long(piece) {
            grids.extend(long_word(piece));
            continue;
        }
        // The figures of `Sudoku [2022]`, `Seed: 1 2 3 4` and `"id": "1234567890"` are no row.
        let enclosed = piece.contains(['[', ']', '{', '}', '(', ')', '"']);
        let is_a_row = |row: &Row| match row.marks.len() {
            9 | 16 | 25 | 27 => true,
            count => count >= SMALLEST_SIDE && (row.spaced || piece.contains("[\"")),
        };
        let may_hold_cells = pieces.len() > 1 && (enclosed || piece.len() >= 64);
        match may_hold_cells.then(|| kind_of(line, piece)).flatten() {
            Some(Kind::Whole(Ok(marks))) if enclosed || marks.len() >= 64 => grids.push(marks),
            Some(Kind::Row(row)) if enclosed && is_a_row(&row) => {
                in_rows += row.marks.len();
                kinds.push(Kind::Row(row));
            }
            _ => loose = loose.max(loose_cells(piece)),
        }
    }
    if !grids.is_empty() {
        kinds.retain(|kind| !matches!(kind, Kind::Row(_)));
        loose = loose.max(in_rows);
    }
    // Fewer signs beside a grid are its id or its rating.
    kinds.extend((loose > WIDEST_PACKED_ROW).then_some(Kind::Unused));
    let found = in_rows + grids.len() > 0;
    kinds.extend(puzzles(grids, text.contains(['[', '{'])));
    found.then_some(kinds)
}

/// The puzzles among the grids of one line. Only an array may hold `several`.
fn puzzles(grids: Vec<Vec<Mark>>, several: bool) -> Vec<Kind> {
    let (mut puzzles, mut kinds) = (Vec::<Vec<Mark>>::new(), Vec::new());
    for grid in grids {
        let is_a_map = !puzzles.is_empty() && mark::regions(&grid).is_some();
        match puzzles.last_mut() {
            Some(last) if completes(&grid, last) => {}
            Some(last) if completes(last, &grid) => *last = grid,
            Some(_) if mark::filled(&grid) == grid.len() && !is_a_map => kinds.push(Kind::Unused),
            Some(_) if is_a_map || !several => return vec![Kind::Whole(Err(TWO_GRIDS.into()))],
            _ => puzzles.push(grid),
        }
    }
    kinds.extend(puzzles.into_iter().map(|marks| Kind::Whole(Ok(marks))));
    kinds
}

const TWO_GRIDS: &str = "two grids, and neither is the other's solution; write one puzzle a line";

/// The most signs in a row that could be cells, dates aside.
fn loose_cells(text: &str) -> usize {
    let is_plain = |word: &str| word.chars().all(|sign| Mark::of_sign(sign).is_plain());
    let (mut run, mut longest) = (0, 0);
    for word in words(text) {
        run = if is_plain(word) && !is_date(word) { run + word.chars().count() } else { 0 };
        longest = longest.max(run);
    }
    longest
}

/// The kind of a line, or of a piece of one, taken as a whole.
fn kind_of(line: u64, text: &str) -> Option<Kind> {
    let (trimmed, text) = (text.trim(), without_row_word(text));
    let cells = mark::cut(text);
    if is_border(trimmed, &cells.marks) {
        return None;
    }
    let (count, repeats) = (cells.marks.len(), mark::repeats(&cells.marks));
    let ruled = text.contains(is_bar) && text.len() <= 8 * MAX_SIDE;
    // A few digits far apart are a row whose blanks are spaces.
    let sparse = ruled || (count > 1 && trimmed.contains("  ")) || text.ends_with("  ");
    // `16 16 16` opens a described puzzle, but `530 170 200` and `000 000 000` are rows.
    let sizes = described::sizes(trimmed).filter(|[a, b, _]| a == b && !trimmed.starts_with('0'));
    let is_short = (sizes.is_some() && cells.packed) || (count < SMALLEST_SIDE && !sparse);
    if is_short || text.contains("\":") || is_prose(text, &cells) {
        return Some(Kind::Prose(trimmed.chars().take(80).collect()));
    }
    let spaced = !cells.packed || words(text).nth(1).is_some();
    let ruled = ruled.then(|| text.to_owned());
    let row = Row { line, distance: 0, marks: cells.marks, spaced, ruled };
    let too_wide = count > if cells.packed { WIDEST_PACKED_ROW } else { MAX_SIDE };
    let fills = mark::fill_a_grid(&row.marks);
    // A whole grid on one line would repeat its symbols. Each row to come would fail as this does.
    if too_wide && !cells.packed && repeats < 2 && row.is_solid() && !fills {
        let cause = format!("a row of {count} cells is over the limit of {MAX_SIDE}x{MAX_SIDE}");
        return Some(Kind::Fatal(Error::at(line, cause)));
    }
    // One repeat may be a clash in a row; more show the several rows of a grid.
    if too_wide || (repeats >= 2 && (count > WIDEST_PACKED_ROW || fills)) {
        return row.is_solid().then_some(Kind::Whole(Ok(row.marks)));
    }
    Some(Kind::Row(row))
}

/// The line without the word before a row's number: `Row` in `Row 1`, or `r` in `r1`.
fn without_row_word(text: &str) -> &str {
    let start = text.trim_start();
    let (word, rest) = start.split_at(start.find(|sign: char| !sign.is_alphabetic()).unwrap_or(0));
    let is_a_number =
        |next: &str| next.len() <= 2 && next.parse::<u8>().is_ok() && rest.starts_with(next);
    let is_short =
        matches!(word, "r" | "R" | "l" | "L") && words(rest).next().is_some_and(is_a_number);
    if is_short || ["row", "line", "ligne"].contains(&&*word.to_lowercase()) { rest } else { text }
}

/// Whether `later` is a solution, or a state on the way from `earlier` to one.
fn completes(later: &[Mark], earlier: &[Mark]) -> bool {
    let keeps = |(later, earlier): (&Mark, &Mark)| earlier.seems_blank() || later == earlier;
    later.len() == earlier.len() && later.iter().zip(earlier).all(keeps)
}

/// The marks of a word that is too long for a row, unless it is a hash or a rule.
fn long_word(word: &str) -> Option<Vec<Mark>> {
    // HoDoKu writes `+` before each digit that the player has placed.
    let signs = word.chars().filter(|&sign| sign != '+').take(MAX_SIDE * MAX_SIDE + 1);
    let marks: Vec<Mark> = signs.map(Mark::of_sign).collect();
    let plain = marks.iter().filter(|mark| mark.is_plain()).count();
    let lettered = marks.len() >= 100 && !marks.iter().any(|mark| matches!(mark, Mark::Stray(_)));
    // With an unknown sign for a blank, it is still a grid: the error will name the sign.
    let misspelt = marks.len() == 81 && plain >= 17;
    let is_a_rule = !word.contains(char::is_alphanumeric)
        && word.contains(['-', '_', '*', '–', '—', '+'])
        && marks != [Mark::of_word(word); 81];
    ((10 * plain >= 9 * marks.len() || lettered || misspelt) && !is_a_rule).then_some(marks)
}

/// A line drawn with signs alone, unless they are all one blank: that may be an empty row.
fn is_border(text: &str, marks: &[Mark]) -> bool {
    let draws = |&mark: &Mark| match mark {
        Mark::Stray(sign) => "+=~^¯".contains(sign) || ('\u{2500}'..='\u{259f}').contains(&sign),
        _ => matches!(mark, Mark::Blank(_)),
    };
    let mut signs = marks.iter().filter(|&&mark| mark != Mark::NOTHING);
    let empty_row = match signs.next() {
        Some(first) => matches!(first, Mark::Blank(_)) && signs.all(|mark| mark == first),
        None => !marks.is_empty() || (text.contains(is_bar) && !text.contains(['[', ']'])),
    };
    !text.contains(char::is_alphanumeric) && marks.iter().all(draws) && !empty_row
}

/// Whether a line is words rather than cells. A row with a slip or two is still a row.
fn is_prose(text: &str, Cells { marks, packed }: &Cells) -> bool {
    let in_alphabet = |letter: char| letter as usize - ('A' as usize) < marks.len();
    let width = |word: &str| word.chars().count();
    let first_width = words(text).next().map(width);
    let even = words(text).all(|word| Some(width(word)) == first_width);
    let cased = |case: fn(char) -> bool| text.chars().any(|sign| case(sign) && sign != 'x');
    let one_case = !(cased(char::is_lowercase) && cased(char::is_uppercase));
    let lettered = marks.len() >= 9 && (!packed || (even && one_case));
    let is_foreign = |mark: &&Mark| match **mark {
        // Digits with the letter O for 0 are cells, so that the error can name it.
        Mark::Letter('O') if text.contains(char::is_numeric) => marks.len() < 9,
        Mark::Letter(letter) if lettered && in_alphabet(letter) => false,
        mark => !mark.is_plain(),
    };
    // In `| C | 1 |   |`, the letter is the row's label.
    let labelled = first_width == Some(1) && text.matches(is_bar).nth(1).is_some();
    let foreign = marks.iter().skip(labelled.into()).filter(is_foreign).count();
    let written = marks.iter().filter(|&&mark| mark != Mark::NOTHING).count();
    let opens_with_a_word = match marks[..] {
        [a, b, c, ..] if *packed => [a, b, c].iter().all(|mark| is_foreign(&mark)),
        [Mark::Stray(sign), ..] => sign.is_alphabetic() && written < 9,
        _ => false,
    };
    let uneven = *packed && !even;
    // A title may be made of figures: `--- 12 ---`, `7.1/1.2/1.2` or `2021-05-12 10:30`.
    let (first, last) = (text.split_whitespace().next(), text.split_whitespace().next_back());
    let framed = uneven && first == last && text.trim().starts_with(['-', '*', '_']);
    let rated = (1..=2).contains(&text.matches('/').count());
    3 * foreign > written
        || opens_with_a_word
        || (uneven && foreign > 0 && written < 9)
        || (written < 20 && (framed || rated || words(text).next().is_some_and(is_date)))
}

/// `2021-05-12` or `12.05.2021`.
fn is_date(word: &str) -> bool {
    let mut parts: Vec<&str> = word.splitn(4, ['-', '.']).collect();
    parts.rotate_left(usize::from(word.find(['-', '.']) == Some(4)));
    let within = |part: &str, least, most| part.parse().is_ok_and(|n: u16| least <= n && n <= most);
    let is_a_day = |part: &str| part.len() == 2 && within(part, 0, 31);
    matches!(parts[..], [a, b, year] if is_a_day(a) && is_a_day(b) && within(year, 1900, 2099))
}
