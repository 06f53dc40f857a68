//! What one line is, as far as can be told without its neighbours.

use super::mark::{self, Cells, Mark, is_bar, words};
use super::{Rows, SMALLEST_SIDE, described};
use crate::input::{Error, quote};
use crate::puzzle::MAX_SIDE;

/// Digits and letters spell 35 symbols, so more packed cells than that are no row.
const WIDEST_PACKED_ROW: usize = 35;

/// The part that a line plays.
pub(super) enum Kind {
    /// An empty line or a comment.
    Gap,
    /// A horizontal rule, or the brackets around an array.
    Border,
    /// A title, a table's header, or a line gone wrong: its first words.
    Prose(String),
    /// A heading in square brackets, in lower case.
    Section(String),
    Row(Row),
    /// A grid on one line, or why it is none.
    Whole(Result<Vec<Mark>, String>),
    /// The three numbers that open a described puzzle, then the number and text of its next line.
    Header([u64; 3], u64, String),
    /// Nothing can be read from here on, for this reason.
    Fatal(Error),
}

/// A line that looks like a row of a grid.
#[derive(Clone)]
pub(super) struct Row {
    pub line: u64,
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

/// The commonest line by far, read without allocating: 81 digits or dots, and perhaps a rating or
/// a solution. [`classify`] reads the same grid in it.
#[inline]
pub(super) fn common(text: &str) -> Option<Rows> {
    let (cells, rest) = text.as_bytes().split_first_chunk::<81>()?;
    // No early exit, so that the compiler handles 16 cells at a time.
    let mut rows = [[0; 9]; 9];
    let mut sound = true;
    for (digit, &cell) in rows.as_flattened_mut().iter_mut().zip(cells) {
        sound &= cell.is_ascii_digit() | (cell == b'.');
        *digit = cell.saturating_sub(b'0');
    }
    let is_full = |cells: &[u8]| cells.iter().fold(true, |all, b| all & matches!(b, b'1'..=b'9'));
    let alone = match rest {
        [] => true,
        [b' ' | b'\t' | b',' | b';', rest @ ..] => {
            let solution = rest.split_at_checked(81).filter(|(cells, _)| is_full(cells));
            solution.map_or(rest.len() <= WIDEST_PACKED_ROW, |(_, rest)| matches!(rest, b"" | b","))
        }
        _ => false,
    };
    (sound && alone).then_some(rows)
}

pub(super) fn classify(line: u64, text: &str) -> Kind {
    // Word processors join three dots into one sign.
    let text = &text.replace('…', "...");
    let text = without_comment(unquoted(text));
    let trimmed = text.trim();
    if trimmed.is_empty() && !text.contains("\t\t\t") {
        return Kind::Gap;
    }
    if let Some(error) = described::orphan(line, trimmed) {
        return Kind::Fatal(error);
    }
    let name = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    if let Some(name) = name.filter(|name| is_a_name(name)) {
        return Kind::Section(name.to_lowercase());
    }
    if let Some(grid) = grid_among_words(trimmed) {
        let labelled = trimmed.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("solution"));
        return if labelled { Kind::Gap } else { Kind::Whole(grid) };
    }
    let prose = || Kind::Prose(trimmed.chars().take(80).collect());
    let cells_text = without_declaration(text.strip_suffix(" several").unwrap_or(text));
    let cells = mark::cut(cells_text);
    let ruled = cells_text.contains(is_bar) && text.len() <= 8 * MAX_SIDE;
    if is_border(trimmed, &cells.marks) {
        return Kind::Border;
    }
    // A few digits far apart are a row whose blanks are spaces.
    let sparse = ruled || (cells.marks.len() > 1 && text.contains("  ")) || text.ends_with("  ");
    if is_prose(cells_text, &cells) || (cells.marks.len() < SMALLEST_SIDE && !sparse) {
        return prose();
    }
    let spaced = !cells.packed || words(cells_text).nth(1).is_some();
    let row = Row { line, marks: cells.marks, spaced, ruled: ruled.then(|| text.to_owned()) };
    let (count, repeats) = (row.marks.len(), mark::repeats(&row.marks));
    let too_wide = count > if cells.packed { WIDEST_PACKED_ROW } else { MAX_SIDE };
    // A whole grid on one line would repeat its symbols. Each row to come would fail as this does.
    if too_wide && !cells.packed && repeats < 2 && row.is_solid() && !mark::fill_a_grid(&row.marks)
    {
        let cause = format!("a row of {count} cells is over the limit of {MAX_SIDE}x{MAX_SIDE}");
        return Kind::Fatal(Error::at(line, cause));
    }
    // One repeat may be a clash in a row; more show the several rows of a grid.
    let several_rows = repeats >= 2 && (count > WIDEST_PACKED_ROW || mark::fill_a_grid(&row.marks));
    match (too_wide || several_rows, row.is_solid()) {
        (true, true) => Kind::Whole(Ok(row.marks)),
        (true, false) => Kind::Border,
        (false, _) => Kind::Row(row),
    }
}

/// The line without the `>` signs that quote it in a reply.
fn unquoted(mut text: &str) -> &str {
    while let Some(rest) = text.trim_start().strip_prefix('>') {
        text = rest.strip_prefix(' ').unwrap_or(rest);
    }
    text
}

/// The line up to its comment, if it has one.
pub(super) fn without_comment(text: &str) -> &str {
    if text.trim_start().starts_with(['#', '%']) {
        return "";
    }
    let start =
        [" #", "\t#", "//", "/*", "(* "].iter().filter_map(|opener| text.find(opener)).min();
    // An address holds `//` too.
    &text[..start.filter(|&start| !text[..start].ends_with(':')).unwrap_or(text.len())]
}

/// The line without what introduces its cells: `Row`, the `r` of `r1`, `int grid[9][9] =` or `"grid":`.
fn without_declaration(text: &str) -> &str {
    for (opener, closer) in [("[[", "]]"), ("{{", "}}")] {
        let nested = text.rsplit_once(opener).map(|(_, cells)| cells);
        if let Some(cells) = nested.filter(|cells| !cells.contains('=')) {
            // With its last bracket, which tells a last empty cell from a separator.
            return cells.find(closer).map_or(cells, |end| &cells[..=end]);
        }
    }
    let labels = ["Row ", "row ", "Line ", "line ", "Ligne ", "ligne "];
    let text = labels.iter().find_map(|label| text.strip_prefix(label)).unwrap_or(text);
    let numbered = |rest: &&str| {
        let number = words(rest).next().filter(|word| rest.starts_with(word) && word.len() <= 2);
        number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let text =
        text.trim_start().strip_prefix(['r', 'R', 'l', 'L']).filter(numbered).unwrap_or(text);
    let value = text.rsplit_once(['=', ':']).map(|(_, value)| value.trim_start());
    value.filter(|value| value.contains(['[', '{']) || value.starts_with('"')).unwrap_or(text)
}

fn is_a_name(text: &str) -> bool {
    (3..40).contains(&text.len())
        && text.bytes().take(3).all(|byte| byte.is_ascii_alphabetic() && !b"xX".contains(&byte))
        && !text.contains(',')
}

/// The grid that is one long word of its line, whatever ids, ratings or solution stand beside it.
fn grid_among_words(text: &str) -> Option<Result<Vec<Mark>, String>> {
    let mut grids = words(text).flat_map(|word| word.split(['=', '#'])).filter_map(long_word);
    let mut puzzle = grids.next()?;
    for other in grids {
        if puzzle.len().isqrt().pow(2) != puzzle.len() || completes(&other, &puzzle) {
            continue;
        }
        if !completes(&puzzle, &other) {
            let (first, second) = (puzzle.len(), other.len());
            return Some(Err(format!(
                "two grids, of {first} and {second} cells, and neither is the other's solution; \
                 write one puzzle a line"
            )));
        }
        puzzle = other;
    }
    Some(Ok(puzzle))
}

/// Whether `later` is a solution, or a state on the way from `earlier` to one.
fn completes(later: &[Mark], earlier: &[Mark]) -> bool {
    let full = !later.iter().any(|mark| mark.seems_blank());
    let keeps = |(later, earlier): (&Mark, &Mark)| earlier.seems_blank() || later == earlier;
    later.len() == earlier.len() && (full || later.iter().zip(earlier).all(keeps))
}

/// The marks of a word that is too long for a row, unless it is a hash or a rule.
fn long_word(word: &str) -> Option<Vec<Mark>> {
    word.chars().nth(WIDEST_PACKED_ROW)?;
    let marks: Vec<Mark> = word.chars().map(Mark::of_sign).take(MAX_SIDE * MAX_SIDE + 1).collect();
    let plain = marks.iter().filter(|mark| mark.is_plain()).count();
    let lettered = marks.len() >= 100 && !marks.iter().any(|mark| matches!(mark, Mark::Stray(_)));
    let rule = !word.contains(char::is_alphanumeric)
        && word.contains(['-', '_', '*', '–', '—'])
        && (marks.len() != 81 || marks.iter().any(|&mark| mark != marks[0]));
    ((10 * plain >= 9 * marks.len() || lettered) && !rule).then_some(marks)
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
    // Digits with the letter O for 0 are cells, so that the error can name it.
    let others = || marks.iter().filter(|&&mark| mark != Mark::Letter('O'));
    let slipped = marks.len() >= 9 && others().count() < marks.len();
    if slipped && others().next().is_some() && others().all(|mark| matches!(mark, Mark::Number(_)))
    {
        return false;
    }
    let in_alphabet = |mark: &Mark| match *mark {
        Mark::Letter(letter) => letter as usize - ('A' as usize) < marks.len(),
        mark => mark.is_plain(),
    };
    let width = |word: &str| word.chars().count();
    let first_width = words(text).next().map(width);
    let even = words(text).all(|word| Some(width(word)) == first_width);
    let cased = |case: fn(char) -> bool| text.chars().any(|sign| case(sign) && sign != 'x');
    let one_case = !(cased(char::is_lowercase) && cased(char::is_uppercase));
    let lettered = marks.len() > 9 && (!packed || (even && one_case));
    let is_foreign = |mark: &&Mark| !(mark.is_plain() || (lettered && in_alphabet(mark)));
    let foreign = marks.iter().filter(is_foreign).count();
    let written = marks.iter().filter(|&&mark| mark != Mark::NOTHING).count();
    let opens_with_a_word = match marks[..] {
        [a, b, c, ..] if *packed => [a, b, c].iter().all(|mark| is_foreign(&mark)),
        [Mark::Stray(sign), ..] => sign.is_alphabetic() && written < 9,
        _ => false,
    };
    let uneven = *packed && !even;
    3 * foreign > written
        || opens_with_a_word
        || (uneven && foreign > 0 && written < 9)
        || (written < 20 && is_a_caption(text.trim(), uneven))
}

/// A title made of figures: `2021-05-12 10:30`, `7.1/1.2/1.2` or `--- 12 ---`.
fn is_a_caption(text: &str, uneven: bool) -> bool {
    let (first, last) = (text.split(' ').next().unwrap_or(""), text.rsplit(' ').next());
    let framed = uneven && Some(first) == last && first.starts_with(['-', '*', '_']);
    let slashes = text.matches('/').count();
    framed || (1..=2).contains(&slashes) || words(text).next().is_some_and(is_date)
}

/// `2021-05-12` or `12.05.2021`.
fn is_date(word: &str) -> bool {
    let parts: Vec<&str> = word.splitn(4, ['-', '.']).collect();
    let [year, month, day] = match parts[..] {
        [year, month, day] if year.len() == 4 => [year, month, day],
        [day, month, year] => [year, month, day],
        _ => return false,
    };
    let within = |part: &str, most| part.len() == 2 && part.parse().is_ok_and(|n: u8| n <= most);
    within(day, 31)
        && within(month, 31)
        && year.parse().is_ok_and(|y: u16| (1900..2100).contains(&y))
}

/// Why a line of prose cannot stand where it does.
pub(super) fn no_puzzle(text: &str) -> String {
    format!("{} is not a puzzle; if it is a comment, start it with #", quote(text))
}
