//! Parting the cells of a line from the program, the JSON or the TeX around them.

use super::mark::{Mark, words};

/// Digits and letters spell 35 symbols, so more packed cells than that are no row.
pub(super) const WIDEST_PACKED_ROW: usize = 35;

/// Whether a text is one word, and too long for a row.
pub(super) fn is_long(text: &str) -> bool {
    text.chars().nth(WIDEST_PACKED_ROW).is_some() && words(text).next() == Some(text)
}

/// The line up to its comment, if it has one.
pub(super) fn without_comment(text: &str) -> &str {
    if text.trim_start().starts_with(['#', '%']) {
        return "";
    }
    let start = [" #", "\t#", "//", "/*", "(* "].iter().filter_map(|sign| text.find(sign)).min();
    // An address holds `//` too.
    &text[..start.filter(|&start| !text[..start].ends_with(':')).unwrap_or(text.len())]
}

/// The line without what only dresses its cells: the `>` of a reply, `Some`, `/* 1 */`, `\hline`.
pub(super) fn undressed(mut text: &str) -> String {
    while let Some(rest) = text.trim_start().strip_prefix('>') {
        text = rest.strip_prefix(' ').unwrap_or(rest);
    }
    let comment = text.trim_start().strip_prefix("/*").and_then(|rest| rest.split_once("*/"));
    let text = comment.map_or(text, |(_, rest)| rest);
    // In TeX's `sudoku` package, a dot follows the last of a row's ten rules.
    let is_of_package = |row: &&str| row.ends_with('|') && row.matches('|').count() == 10;
    let text = text.trim_end().strip_suffix('.').filter(is_of_package).unwrap_or(text);
    let mut commands = without_comment(text).split('\\');
    let mut plain = commands.next().unwrap_or("").to_owned();
    for command in commands {
        // The argument of `\textbf` is a cell, but those of `\begin` and `\cline` are not.
        let draws = command.starts_with("begin{") || command.contains("line{");
        let rest = command.rsplit_once('}').filter(|_| draws).map_or(command, |(_, rest)| rest);
        plain.extend([" ", rest.trim_start_matches(|sign: char| sign.is_ascii_lowercase())]);
    }
    // Word processors join three dots into one sign.
    let dresses = [("…", "..."), ("Some ", ""), ("Some(", "("), ("Just ", "")];
    let worn = dresses.iter().filter(|(dress, _)| text.contains(dress));
    worn.fold(plain, |plain, (dress, bare)| plain.replace(dress, bare))
}

/// The line cut so that no array or long word shares its piece with anything else: the pieces of
/// `g = array([[1, 2], [3, 4]], dtype=int)` include `[[1, 2], [3, 4]]`. Nothing is left out.
pub(super) fn pieces(text: &str) -> Vec<&str> {
    // A colon may also be a rule between boxes.
    let ends_a_name = |at: usize| {
        let name = text[..at].bytes().rev().take_while(|b| b.is_ascii_lowercase() && *b != b'x');
        let quoted = text[..at].ends_with('"');
        name.count() >= 3 || quoted || text[at + 1..].trim_start().starts_with(['[', '{', '"'])
    };
    let joints = text.char_indices().filter(|&(at, sign)| match sign {
        ':' => ends_a_name(at),
        _ => matches!(sign, '[' | '{' | '(' | ']' | '}' | ')' | '='),
    });
    let is_code = |word: &str| word.len() > 2 && !Mark::of_word(word).is_plain();
    let (mut cuts, mut start, mut before) = (vec![0, text.len()], 0, ' ');
    for (at, sign) in joints.chain([(text.len(), ' ')]) {
        let between = &text[start..at];
        let is_innermost = !"]})".contains(before) && !"[{(".contains(sign);
        if !is_innermost && words(between).any(is_code) {
            cuts.extend([start, at]);
        }
        let doubled = sign == before && words(between).next().is_none() && !between.contains(',');
        match sign {
            '=' | ':' => cuts.extend([between.rfind(',').map_or(at, |key| start + key), at + 1]),
            '[' | '{' | '(' if doubled => cuts.push(start - 1),
            ']' | '}' | ')' if doubled || words(between).nth(80).is_some() => cuts.push(at + 1),
            _ => {}
        }
        (start, before) = (at + 1, sign);
    }
    let long = words(text).flat_map(|word| word.split(['=', '#'])).filter(|word| is_long(word));
    for word in long.chain(text.split('"').skip(1).step_by(2).filter(|field| field.len() > 80)) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        cuts.extend([start, start + word.len()]);
    }
    cuts.sort_unstable();
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).filter(|piece| !piece.is_empty()).collect()
}

/// Whether the last word before the last `=` or `:` is `solution`.
pub(super) fn names_a_solution(label: &str) -> bool {
    let label = label.rsplit_once(['=', ':']).map_or(label, |(name, _)| name);
    let last = label.rsplit(|sign: char| !sign.is_alphabetic()).find(|word| !word.is_empty());
    last.is_some_and(|word| word.eq_ignore_ascii_case("solution"))
}
