//! The files of a copy at one moment, and the student's functions in them.

use std::collections::BTreeMap;

use crate::answers::{Answer, Modules, Source};
use crate::reference::Reference;
use crate::runner::Finding;
use crate::runner::supervisor::{Ending, Outcome, Place};
use crate::text_files::Texts;

pub struct Snapshot {
    pub files: Texts,
    /// The functions to write that the steps call, by name.
    pub functions: BTreeMap<String, Function>,
}

/// A function to write, as the student now has it.
pub struct Function {
    pub text: String,
    start: Place,
    /// Whether its brackets and quotes match.
    is_whole: bool,
    /// If it is still the blank: what its steps would find, so that they need not be built.
    pub to_do: Option<Finding>,
}

impl Snapshot {
    pub fn new(files: Texts, reference: &Reference) -> Self {
        let sources = Source::all(&files);
        let answers = Modules::of("", &sources, reference).answers(reference).into_iter();
        let functions = answers.map(|(name, versions)| (name.into(), Function::of(&versions[0])));
        Self { files, functions: functions.collect() }
    }

    /// The name of the function to write that is to blame for a compiler's error at this place.
    pub fn culprit(&self, Place { file, line }: &Place) -> Option<&String> {
        let here = || self.functions.iter().filter(|(_, function)| function.start.file == *file);
        let holds_it = |Function { start, text, .. }: &Function| {
            (start.line..start.line + text.lines().count()).contains(line)
        };
        // For a missing brace, the compiler points to the end of the file.
        let unclosed = here().find(|(_, function)| !function.is_whole);
        Some(unclosed.or_else(|| here().find(|(_, function)| holds_it(function)))?.0)
    }
}

impl Function {
    fn of(answer: &Answer) -> Self {
        let (text, start) = (answer.text(), answer.place());
        let to_do = (!answer.is_written).then(|| {
            let above = text.split("todo!").next().unwrap_or("").matches('\n').count();
            let (name, task) = (answer.function(), &answer.exercise.task);
            let place = Place { line: start.line + above, ..start.clone() };
            let ending = Ending::Panicked(format!("not yet implemented: {name}: {task}"), place);
            Finding::Ran(Outcome { ending, input: String::new(), output: String::new() })
        });
        Self { text: text.into(), start, is_whole: answer.item.whole, to_do }
    }
}
