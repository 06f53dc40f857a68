//! The inside of a paragraph as HTML: `code`, **bold**, *italics* and links. All else is text.

use crate::course::manifest::LineError;
use crate::html::escape;

/// Given the two parts of `[text](target)`: the link's address, or `None` to keep its text alone,
/// or else what is wrong with it.
pub type Resolver<'a> = dyn FnMut(&str, &str) -> Result<Option<String>, String> + 'a;

/// The HTML of `text`, which starts on this `line` of its file.
pub fn render(text: &str, line: usize, resolve: &mut Resolver) -> Result<String, LineError> {
    let mut scanner = Scanner { html: String::new(), open: Vec::new(), resolve };
    let mut at = 0;
    let error =
        |at: usize, cause| LineError { line: line + text[..at].matches('\n').count(), cause };
    while at < text.len() {
        at += scanner.piece(text, at).map_err(|cause| error(at, cause))?;
    }
    match scanner.open.pop() {
        Some((_, at)) => Err(error(at, "this `*` is never closed; for a star, write \\*".into())),
        None => Ok(scanner.html),
    }
}

/// Code as HTML. A browser may break a line after any `-`, and so a word such as `--test` is marked.
pub fn whole_words(code: &str) -> String {
    let word = |word: &str| match word.contains('-') {
        true => format!("<span class=\"word\">{}</span>", escape(word)),
        false => escape(word),
    };
    code.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

struct Scanner<'a, 'b> {
    html: String,
    /// The emphases under way, each with its tag and the place where it starts.
    open: Vec<(&'static str, usize)>,
    resolve: &'a mut Resolver<'b>,
}

impl Scanner<'_, '_> {
    /// Writes the piece of `text` that starts at `at`, and returns its length.
    fn piece(&mut self, text: &str, at: usize) -> Result<usize, String> {
        let (before, rest) = (text[..at].chars().next_back().unwrap_or(' '), &text[at..]);
        let mut signs = rest.chars();
        let (sign, after) = (signs.next().unwrap_or(' '), signs.next().unwrap_or(' '));
        let refusal = match sign {
            '`' => return self.code(rest),
            '*' => return Ok(self.emphasis(before, rest, at)),
            '[' => return self.link(rest),
            '\\' if after.is_ascii_punctuation() => return Ok(1 + self.plain(&rest[1..2])),
            '<' if after.is_ascii_alphabetic() || "/!?".contains(after) => {
                "HTML is not supported, but for folds; put code such as Vec<u8> between backquotes"
            }
            '!' if after == '[' => "a figure must be alone in its paragraph",
            '~' if after == '~' => "struck text is not supported",
            '_' if !before.is_alphanumeric() && after.is_alphanumeric() => {
                "write italics between `*`, and put a name that starts with `_` between backquotes"
            }
            '&' if is_entity(rest) => "write the character itself, and not its HTML name",
            _ => {
                let next = rest.match_indices(['`', '*', '[', '\\', '<', '!', '~', '_', '&']);
                let end = next.map(|(end, _)| end).find(|&end| end > 0);
                return Ok(self.plain(&rest[..end.unwrap_or(rest.len())]));
            }
        };
        Err(refusal.into())
    }

    fn plain(&mut self, text: &str) -> usize {
        self.html += &escape(text);
        text.len()
    }

    fn code(&mut self, rest: &str) -> Result<usize, String> {
        let (quotes, inside) = rest.split_at(rest.len() - rest.trim_start_matches('`').len());
        let (code, _) = inside.split_once(quotes).ok_or("this backquote is never closed")?;
        let line = code.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        self.html += &format!("<code>{}</code>", whole_words(&line));
        Ok(code.len() + 2 * quotes.len())
    }

    /// Stars close an emphasis when they follow a word, and open one when a word follows them.
    fn emphasis(&mut self, before: char, rest: &str, at: usize) -> usize {
        let latest = self.open.last().map(|&(tag, _)| tag);
        let is_bold = rest.starts_with("**") && !(latest == Some("em") && rest.starts_with("***"));
        let (tag, length) = if is_bold { ("strong", 2) } else { ("em", 1) };
        if latest == Some(tag) && !before.is_whitespace() {
            self.open.pop();
            self.html += &format!("</{tag}>");
        } else if rest[length..].starts_with(|next: char| !next.is_whitespace()) {
            self.open.push((tag, at));
            self.html += &format!("<{tag}>");
        } else {
            self.plain(&rest[..length]);
        }
        length
    }

    fn link(&mut self, rest: &str) -> Result<usize, String> {
        // A link's text holds no bracket, so `[1, 2]` before a link stays text.
        let end = rest[1..].find(['[', ']']).map_or(rest.len(), |end| end + 1);
        let (text, after) = (&rest[1..end], &rest[end..]);
        let Some(after) = after.strip_prefix("](") else {
            if text.starts_with('^') || after.starts_with("]: http") {
                return Err(
                    "footnotes and named links are not supported: write [text](target)".into()
                );
            }
            return Ok(self.plain("["));
        };
        let (target, _) = after.split_once(')').ok_or("this link is never closed by `)`")?;
        let label = render(text, 0, self.resolve).map_err(|error| error.cause)?;
        self.html += &match (self.resolve)(text, target)? {
            Some(address) => format!("<a href=\"{}\">{label}</a>", escape(&address)),
            None => label,
        };
        Ok("[]()".len() + text.len() + target.len())
    }
}

/// Whether `rest` starts with something like `&nbsp;`.
fn is_entity(rest: &str) -> bool {
    let after =
        rest[1..].trim_start_matches(|sign: char| sign.is_ascii_alphanumeric() || sign == '#');
    after.starts_with(';') && after.len() + 1 < rest.len()
}
