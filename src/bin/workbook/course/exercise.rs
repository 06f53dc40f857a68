//! A function that the student writes, cut out of the file that holds its worked solution.
//!
//! ```text
//! pub fn valide(g: &Grille, i: usize, j: usize) -> bool {     ┐ given
//!     let _appel = sonde::valide(g, i, j);                    ┘
//!     // Exercise: say whether g[i][j] is alone                 the task
//!     …                                                         the answer
//! }
//! ```

use super::code::Code;
use crate::source::helpers::{Needed, needed_by};
use crate::source::{self, Item, ItemKind, Signature, squeezed};

/// From this comment to the end of its function is the answer.
pub const MARKER: &str = "// Exercise: ";

/// `text` cut at its line `// Solution only, from here on.`: what a copy has, and the answers'
/// helpers, which it has not.
pub fn split_off_helpers(text: &str) -> (&str, &str) {
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        if let Some(column) = source::texts::start_of_the_helpers(line) {
            return (&text[..at + column], &text[at + line.len()..]);
        }
        at += line.len();
    }
    (text, "")
}

/// A function to write, in its worked form.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// The file that it is in, from the root of a copy.
    pub place: String,
    /// Where it is in that file.
    pub item: Item,
    /// Its signature and its given lines.
    pub given: String,
    /// What to write.
    pub task: String,
    /// The rest of its body, without the closing brace.
    pub answer: String,
    /// The helpers of its file's answers, if its own uses any.
    pub helpers: Needed,
}

impl Exercise {
    /// All those in `text`, the file that a copy has at `place`.
    pub fn all_in(place: &str, text: &str) -> Vec<Self> {
        let Some(code) = Code::of(place).filter(|_| text.contains(MARKER)) else {
            return Vec::new();
        };
        let (text, helpers) = split_off_helpers(text);
        let helpers = helpers.split("#[cfg(test)]").next().unwrap_or("").trim();
        let read = |item: Item| {
            let (given, marked) = item.text.split_once(MARKER)?;
            let (task, answer) = marked.split_once('\n')?;
            Some(Self {
                place: place.into(),
                given: given.into(),
                task: task.into(),
                answer: answer.strip_suffix('}')?.into(),
                helpers: needed_by(answer, helpers),
                item,
            })
        };
        let functions = code.items(text).into_iter().filter(|item| item.kind == ItemKind::Function);
        functions.filter_map(read).collect()
    }

    pub fn name(&self) -> &str {
        &self.item.name
    }

    fn is_in_c(&self) -> bool {
        Code::of(&self.place) == Some(Code::C)
    }

    pub fn signature(&self) -> Signature {
        Signature::of(&self.given)
    }

    /// The `todo!` that stands for the answer. The runner reads the name in it.
    pub fn todo(&self) -> String {
        let message =
            format!("{}: {}", self.name(), self.task).replace('{', "{{").replace('}', "}}");
        let (open, close) = if self.is_in_c() { ("assert(0 && ", ");") } else { ("todo!(", ")") };
        format!("{open}\"{}\"{close}", message.replace('\\', "\\\\").replace('"', "\\\""))
    }

    /// The spaces before its closing brace.
    pub fn indent(&self) -> &str {
        self.answer.rsplit('\n').next().unwrap_or("")
    }

    /// The whole function, as a student gets it. A line such as `let _ = (&i, &j);` keeps the
    /// compiler from warning of its parameters, and leaves that warning on for the student's code.
    pub fn blank(&self) -> String {
        if self.is_in_c() {
            let names = source::c::Head::of(&self.given).arguments();
            let mention = format!("(void){};\n    ", names.replace(", ", ", (void)"));
            let mention = if names.is_empty() { "" } else { &mention };
            return format!("{}{mention}{}\n}}", self.given, self.todo());
        }
        let Signature { patterns, body_at, .. } = self.signature();
        let given_lines = source::code_of(&self.given[body_at..]);
        let is_unused = |name: &&str| source::words(&given_lines).all(|(_, word)| word != *name);
        let names = patterns.iter().map(|pattern| pattern.trim_start_matches("mut "));
        let unused: Vec<&str> = names.filter(is_unused).collect();
        let indent = self.indent();
        let mention = match &unused[..] {
            [] => String::new(),
            [name] => format!("let _ = &{name};\n{indent}    "),
            names => format!("let _ = (&{});\n{indent}    ", names.join(", &")),
        };
        format!("{}{mention}{}\n{indent}}}", self.given, self.todo())
    }

    /// Whether `function` is the blank, in any layout and language, and of any release: those
    /// differ in their `let _` and in their line for the probe.
    pub fn is_blank(&self, function: &str) -> bool {
        let is_kept = |part: &String| !part.starts_with("let_=") && !part.contains("probe::");
        let kept = |text: &str| -> String {
            source::code_of(text).split([';', '{']).map(squeezed).filter(is_kept).collect()
        };
        kept(function) == kept(&self.blank())
    }

    /// The whole function, as we wrote it. It may call the [`helpers`](Self::helpers).
    pub fn solution(&self) -> String {
        format!("{}{}}}", self.given.trim_end_matches(' '), self.answer)
    }

    /// The answer with the helpers inside it, so that it compiles in place of the `todo!`.
    pub fn whole_answer(&self) -> String {
        let helpers =
            self.helpers.text.lines().map(|line| format!("    {line}").trim_end().to_owned());
        let helpers: String = helpers.map(|line| line + "\n").collect();
        format!("{helpers}{}{}", if helpers.is_empty() { "" } else { "\n" }, self.answer)
    }

    /// The whole function, as a student gets it if the course gives it already written.
    pub fn as_given(&self) -> String {
        format!("{}{}}}", self.given.trim_end_matches(' '), self.whole_answer())
    }

    /// Whether the answer is known here. A copy does not hold a teacher's.
    pub fn has_answer(&self) -> bool {
        self.answer.trim() != self.todo()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_names_its_unused_parameters_and_is_known_in_any_release() {
        let head = "pub fn f(a: u8, mut b: u8, c: u8) -> u8 {\n";
        let solution = format!(
            "{head}    let _call = probe::call(&a);\n    // Exercise: add\n    a + b + c\n}}"
        );
        let exercise = Exercise::all_in("src/f.rs", &solution).remove(0);
        let body =
            "    let _call = probe::call(&a);\n    let _ = (&b, &c);\n    todo!(\"f: add\")\n}";
        assert_eq!(exercise.blank(), format!("{head}{body}"));
        for (body, is_blank) in [
            (body, true),
            ("todo!(\n\"f: ajoutez\"\n) }", true),
            ("let _call = probe::call(&b); todo!(\"f: add\") }", true),
            ("let _call = probe::call(&a); b += 1; todo!(\"f: add\") }", false),
            ("let _ = (&b, &c); a }", false),
        ] {
            assert_eq!(exercise.is_blank(&format!("{head}{body}")), is_blank, "{body}");
        }
    }
}
