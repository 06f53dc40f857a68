//! Cutting C text into its items, even when it does not compile, and reading a function's head.

use super::{Item, ItemKind, words};

/// Words that start a statement, and so never the head of a function.
const STATEMENTS: [&str; 7] = ["if", "else", "for", "while", "do", "switch", "return"];

/// `text` with each byte of a comment or a literal replaced by a space, but for line endings.
pub fn code_of(text: &str) -> String {
    let mut code = String::new();
    while let Some(next) = text[code.len()..].chars().next() {
        let rest = &text[code.len()..];
        let line = rest.find('\n').unwrap_or(rest.len());
        let hidden = match next {
            '/' if rest.starts_with("//") => line,
            '/' if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |at| at + 4),
            '"' | '\'' => {
                let plain = rest[1..line].replace("\\\\", "  ").replace(&format!("\\{next}"), "  ");
                plain.find(next).map_or(line, |at| at + 2)
            }
            _ => 0,
        };
        code.extend(rest[..hidden].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        code.extend((hidden == 0).then_some(next));
    }
    code
}

/// Whether this `line` starts the definition of a function, as `bool valide(int g[9][9], …` does.
fn is_a_head(line: &str) -> bool {
    let before = line.split_once('(').map_or("", |cut| cut.0);
    let first_is_a_type =
        words(before).next().is_some_and(|(at, word)| at == 0 && !STATEMENTS.contains(&word));
    first_is_a_type
        && words(before).count() > 1
        && !before.contains('=')
        && !line.trim_end().ends_with(';')
}

/// The functions, the declarations and the `#` lines of `text`, in order. A function that lacks a
/// brace ends where the next one starts.
pub fn items(text: &str) -> Vec<Item> {
    let (code, mut items) = (code_of(text), Vec::new());
    let (mut start, mut depth, mut skipped) = (None::<usize>, 0, 0);
    let mut close = |range: std::ops::Range<usize>, whole| {
        let head = code[range.clone()].split('{').next().filter(|head| head.len() < range.len());
        let name = head
            .filter(|it| it.trim_end().ends_with(')'))
            .and_then(|it| words(it.split('(').next()?).last());
        let kind = if name.is_some() { ItemKind::Function } else { ItemKind::Other };
        let (at, name) = name.unwrap_or_default();
        items.push(Item {
            kind,
            name: name.into(),
            name_at: range.start + at,
            owner: None,
            module: None,
            text: text[range.clone()].into(),
            range,
            whole,
        });
    };
    for (at, sign) in code.char_indices().filter(|(_, sign)| !sign.is_whitespace()) {
        let line = || code[at..].lines().next().unwrap_or("");
        if at < skipped {
            continue;
        } else if sign == '#' && start.is_none() {
            let mut ends = code[at..].match_indices('\n').map(|(length, _)| at + length);
            skipped = ends.find(|&end| !code[..end].ends_with('\\')).unwrap_or(code.len());
            close(at..skipped, true);
            continue;
        } else if let Some(from) =
            start.filter(|_| depth > 0 && code[..at].ends_with('\n') && is_a_head(line()))
        {
            close(from..code[..at].trim_end().len(), false);
            (start, depth) = (None, 0);
        }
        let from = *start.get_or_insert(at);
        depth += i32::from(sign == '{') - i32::from(sign == '}');
        let is_a_function =
            || code[from..at].split('{').next().is_some_and(|it| it.trim_end().ends_with(')'));
        if depth < 0 || (depth == 0 && (sign == ';' || (sign == '}' && is_a_function()))) {
            close(from..at + 1, true);
            (start, depth) = (None, 0);
        }
    }
    start.into_iter().for_each(|from| close(from..code.trim_end().len(), false));
    items
}

/// What comes before a function's body.
pub struct Head {
    /// Its type, without `static` or `inline`.
    pub result: String,
    /// As they are written: `int g[9][9]`.
    pub parameters: Vec<String>,
}

impl Head {
    /// That of the function whose text this is.
    pub fn of(function: &str) -> Self {
        let code = code_of(function);
        let head = code.split('{').next().unwrap_or("").trim_end();
        let (before, list) = head.split_once('(').unwrap_or((head, ""));
        let name_at = words(before).last().map_or(0, |(at, _)| at);
        let mut depth = 0;
        let parts = list.strip_suffix(')').unwrap_or(list).split(|sign| {
            depth += i32::from(sign == '(') - i32::from(sign == ')');
            sign == ',' && depth == 0
        });
        let parameters = parts
            .map(str::trim)
            .filter(|it| !["", "void"].contains(it))
            .map(String::from)
            .collect();
        let result = before[..name_at].replace("static ", "").replace("inline ", "").trim().into();
        Self { result, parameters }
    }

    /// The names of the parameters, as the arguments of a call.
    pub fn arguments(&self) -> String {
        let names = self.parameters.iter().filter_map(|it| words(it.split('[').next()?).last());
        Vec::from_iter(names.map(|(_, name)| name)).join(", ")
    }

    /// A declaration of a function of this `name`, which needs no type or header of the student's.
    pub fn declared(&self, name: &str) -> String {
        let parameters =
            if self.parameters.is_empty() { "void".into() } else { self.parameters.join(", ") };
        let plain = |text: &str| {
            text.replace("liste_listes_intint*", "void*")
                .replace("liste_intint*", "void*")
                .replace("bool", "_Bool")
        };
        format!("{} {name}({})", plain(&self.result), plain(&parameters))
    }

    /// The statements that hand the work over to `call`, in a function with this head.
    pub fn handing_to(&self, call: &str) -> String {
        if self.result == "void" { format!("{call}; return;") } else { format!("return {call};") }
    }
}
