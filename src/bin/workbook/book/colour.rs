//! Code as HTML, with its comments, keywords, types, numbers and strings marked for colour.

use super::inline::whole_words;
use crate::html::escape;
use crate::source::string_length;

/// What a language's words look like.
struct Syntax {
    name: &'static str,
    /// What opens a comment, and what closes it.
    comment: (&'static str, &'static str),
    keywords: &'static str,
}

const SYNTAXES: [Syntax; 4] = [
    Syntax {
        name: "rust",
        comment: ("//", "\n"),
        keywords: "as break const continue else enum false fn for if impl in let loop match mod move \
                   mut pub return self static struct trait true type use where while",
    },
    Syntax {
        name: "c",
        comment: ("//", "\n"),
        keywords: "bool break char const continue else false for if int return struct true typedef \
                   void while",
    },
    Syntax {
        name: "ocaml",
        comment: ("(*", "*)"),
        keywords: "begin do done else end false for fun function if in let match of rec then to true \
                   type while with",
    },
    Syntax {
        name: "python",
        comment: ("#", "\n"),
        keywords: "and break continue def elif else for if in is lambda not or return while yield",
    },
];

/// The HTML of `code`, or else why its language is refused.
pub fn render(language: &str, code: &str) -> Result<String, String> {
    match (language, SYNTAXES.iter().find(|syntax| syntax.name == language)) {
        (_, Some(syntax)) => Ok(syntax.render(code)),
        ("" | "text", _) => Ok(escape(code)),
        ("console", _) => {
            let line = |line: &str| match line.starts_with("$ ") {
                true => format!("<b>{}</b>", whole_words(line)),
                false => escape(line),
            };
            Ok(code.lines().map(line).collect::<Vec<_>>().join("\n"))
        }
        _ => Err(format!(
            "code cannot be in `{language}`; choose among rust, c, ocaml, python, text, console and replay"
        )),
    }
}

impl Syntax {
    fn render(&self, mut code: &str) -> String {
        let mut html = String::new();
        while let Some(first) = code.chars().next() {
            let (class, length) = self.token(first, code);
            let token = escape(&code[..length]);
            html +=
                &class.map(|it| format!("<span class=\"{it}\">{token}</span>")).unwrap_or(token);
            code = &code[length..];
        }
        html
    }

    /// The class and the length of the token at the start of `code`.
    fn token(&self, first: char, code: &str) -> (Option<&'static str>, usize) {
        let (open, close) = self.comment;
        let in_word = |sign: char| sign.is_alphanumeric() || sign == '_';
        let word = code.split(|sign| !in_word(sign)).next().unwrap_or("");
        let comment_length = || code.find(close).map_or(code.len(), |at| at + close.len());
        let class = match first {
            _ if code.starts_with(open) => return (Some("comment"), comment_length()),
            '-' if code.starts_with("->") => return (Some("word"), 2),
            '"' => return (Some("literal"), string_length(code, "").unwrap_or(code.len())),
            '\'' if code.as_bytes().get(2) == Some(&b'\'') => return (Some("literal"), 3),
            '0'..='9' => Some("literal"),
            'A'..='Z' => Some("type"),
            _ => self.keywords.split(' ').any(|keyword| keyword == word).then_some("keyword"),
        };
        (class, word.len().max(first.len_utf8()))
    }
}
