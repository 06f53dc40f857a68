//! What a student is told of a step, or of code that does not compile.

use crate::runner::supervisor::wire::{borrowed, unpack};
use crate::runner::{Finding, RECORD, Verdict};

/// What came of a step, in the parts that a small screen may show or leave out.
#[derive(Clone, Debug)]
pub struct Account {
    /// In a word.
    pub verdict: Verdict,
    /// The function to mend first, if the step is blocked.
    pub blocker: Option<String>,
    /// The input on which it failed, as the step draws it.
    pub input: String,
    /// Why it is not passed.
    pub reason: String,
    /// What the function printed on that input, under a line that says so.
    pub prints: String,
}

impl Account {
    /// One that has only a verdict and its reason.
    pub fn new(verdict: Verdict, reason: String) -> Self {
        Self { verdict, blocker: None, input: String::new(), reason, prints: String::new() }
    }

    /// From the `output` of a run of one step with `--records`.
    pub fn from_record(output: &str) -> Option<Self> {
        let finding = output.lines().find_map(|line| match borrowed(&unpack(line))[..] {
            [RECORD, _, finding] => Finding::from_line(finding),
            _ => None,
        })?;
        let blocker = if let Finding::Blocked(name) = &finding { Some(name.clone()) } else { None };
        let (input, prints) = (finding.input().into(), finding.prints());
        Some(Self { blocker, input, prints, ..Self::new(finding.verdict(), finding.reason()) })
    }

    /// From the `output` of a run of one step in a copy of format 1. Its runner has no records,
    /// but its words will never change.
    pub fn from_english(output: &str) -> Option<Self> {
        let (told, _) = output.rsplit_once("\nscore: ")?;
        let Some((_, next)) = told.split_once("\nNext: step ") else {
            return Some(Self::new(Verdict::Passed, String::new()));
        };
        let (heading, rest) = next.split_once('\n')?;
        let verdict = match heading.split_once("`: ")?.1 {
            "to do" => Verdict::ToDo,
            "wrong" => Verdict::Wrong,
            "too slow" => Verdict::TooSlow,
            "crashed" => Verdict::Crashed,
            _ => Verdict::Blocked,
        };
        let lines = rest.lines().filter_map(|line| line.strip_prefix("    "));
        let blocker = heading.rsplit(' ').next().filter(|_| verdict == Verdict::Blocked);
        let account = Self::new(verdict, lines.collect::<Vec<_>>().join("\n"));
        Some(Self { blocker: blocker.map(String::from), ..account })
    }
}

/// What the compiler said of code that it refuses.
#[derive(Clone, Debug)]
pub struct Breakage(pub String);

impl Breakage {
    /// Each error, with its lines of code and its advice.
    pub fn errors(&self) -> Vec<String> {
        let lines: Vec<&str> = self.0.lines().collect();
        let opens = |line: &str| line.starts_with("error") || line.starts_with("warning");
        let is_summary = |error: &str| {
            ["error: aborting", "error: could not"].iter().any(|end| error.starts_with(end))
        };
        let messages = lines.chunk_by(|_, next| !opens(next)).map(|lines| lines.join("\n"));
        let errors =
            messages.filter(|message| message.starts_with("error") && !is_summary(message));
        let errors: Vec<String> = errors.map(|error| error.trim_end().into()).collect();
        if errors.is_empty() { vec![self.0.trim_end().into()] } else { errors }
    }

    /// The first file and line of the student's that the first error points to.
    pub fn place(&self) -> Option<(String, usize)> {
        self.errors()[0].lines().find_map(|line| {
            let mut fields = line.trim_start().strip_prefix("--> ")?.split(':');
            let file = fields.next()?.replace('\\', "/");
            Some((file, fields.next()?.parse().ok()?)).filter(|(file, _)| file.starts_with("src/"))
        })
    }
}
