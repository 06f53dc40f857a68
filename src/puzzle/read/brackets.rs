//! Reading what has brackets by its structure, whatever its line breaks.
//!
//! In `{"id": 7, "grid": [[5, 3, 0, 0], [6, 0, 0, 1]]}`, each innermost list of cells is a row, the
//! rows of one *list* make a grid, and the rest is code.

use super::code;
use super::line::{self, Content, Context, LONGEST_LINE};
use super::token::{USUAL_SIDES, cut, is_long, words};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// Cuts a text into lines, and into the lists between its brackets.
#[derive(Default)]
pub(super) struct Splitter {
    /// The sign that will close each open bracket, and its number.
    open: Vec<(char, u64)>,
    count: u64,
    /// The text from the last bracket on, while it may turn out to be a list of cells.
    pending: String,
    context: Context,
    pub contents: Vec<Content>,
}

impl Splitter {
    /// Whether the last line ended inside brackets.
    pub fn is_inside(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn take_line(&mut self, line: u64, text: &str) {
        // A list of bare puzzles goes on after a line such as `oops :(`.
        if line::common(text).is_some() {
            self.flush();
            self.open.clear();
        }
        // Other brackets are mere punctuation, as in `[5 3 0] [0 7 0] [0 0 0]` or `(row 1)`.
        let mut lists = text.split(OPENING).skip(1).flat_map(|it| cells(it.split(CLOSING).next()?));
        let has_both = |signs: &&str| signs.chars().all(|sign| text.contains(sign));
        let has_fields = ["\":", "{:", "(\"", "('"].iter().any(has_both);
        let opens = text.matches(OPENING).count() > text.matches(CLOSING).count();
        let is_nested = self.is_inside() || opens || has_fields || lists.next().is_some();
        self.context.is_code = is_nested || text.contains(['=', '[', '{', '<']);
        self.context.record += u64::from(!self.is_inside());
        self.context.line = if self.pending.is_empty() { line } else { self.context.line };
        if !is_nested {
            return self.contents.extend(code::classify(text, true, self.context));
        }
        text.chars().chain(['\n']).for_each(|sign| self.take_sign(sign));
        let may_go_on = self.pending.starts_with(OPENING) && self.pending.len() < LONGEST_LINE;
        if !may_go_on || words(text).any(is_long) {
            self.flush();
        }
    }

    fn take_sign(&mut self, sign: char) {
        // A stray `)`, as in a name, closes no list that has opened since its `(`.
        let closes = |&depth: &usize| sign != ')' || depth + 1 == self.open.len();
        if let Some(depth) = self.open.iter().rposition(|open| open.0 == sign).filter(closes) {
            self.open.truncate(depth);
            if let Some(text) = self.pending.strip_prefix(OPENING).and_then(cells) {
                // In `[Row([5, 3]), Row([6, 0])]`, the rows' list is not the nearest bracket.
                let list = self.open.iter().rfind(|open| open.0 == sign).map_or(0, |open| open.1);
                let context = Context { list, ..self.context };
                self.contents.extend(line::content_of(&text, true, context));
                self.context.line += std::mem::take(&mut self.pending).matches('\n').count() as u64;
            } else {
                self.pending.push(sign);
                self.flush();
                self.context.record += u64::from(sign == '}');
            }
        } else if let Some(pair) = OPENING.iter().position(|&opening| opening == sign) {
            self.pending.push(sign);
            self.flush();
            self.count += 1;
            self.open.drain(..self.open.len() / 64); // Some never close: forget the oldest.
            self.open.push((CLOSING[pair], self.count));
        }
        self.pending.push(sign);
    }

    /// Adds what is no line, after all that came before.
    pub fn interrupt(&mut self, content: Content) {
        self.flush();
        self.contents.push(content);
    }

    /// Reads the pending text as lines. What is next to a bracket is code, and no row.
    fn flush(&mut self) {
        for text in std::mem::take(&mut self.pending).split_inclusive('\n') {
            let may_be_a_row = !text.contains(OPENING) && !text.contains(CLOSING);
            let line = text.trim_end_matches('\n');
            self.contents.extend(code::classify(line, may_be_a_row, self.context));
            self.context.line += u64::from(text.ends_with('\n'));
        }
    }
}

/// What is between two brackets, on one line, if it is a row or a grid. `[2022]` is neither.
fn cells(inside: &str) -> Option<String> {
    // Rust prints `Some(5)` on three lines, with a comma after the 5.
    let text = Vec::from_iter(inside.split_whitespace()).join(" ").replace(", )", "");
    let text = text.trim_matches(['|', ' ']);
    let is_usual = |count| USUAL_SIDES.contains(&count) || count == 81;
    // A last comma ends the list, unless a row needs it for its last empty cell.
    let ended = text.strip_suffix([',', ';']).filter(|_| !is_usual(cut(text).0.len()));
    let text = ended.unwrap_or(text);
    let holds_a_grid = |field: &str| field.len() > 80 && field.contains('"');
    let is_a_list = match line::content_of(text, true, Context::default())? {
        Content::Row(row) => row.spaced || is_usual(row.tokens.len()),
        Content::Grid(_) if text.contains([',', ';']) => !text.split([',', ';']).any(holds_a_grid),
        // Or else it is a drawing, whose borders are known only a line at a time.
        Content::Grid(grid) => grid.tokens.len() == 81 || !inside.contains('\n'),
        _ => false,
    };
    (is_a_list && !words(text).any(is_long)).then(|| text.into())
}
