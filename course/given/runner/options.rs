//! What `cargo test` passes on: filters, and the flags of Rust's usual test harness.

use super::plan::{Chapter, Step};

/// The usual harness's flags whose value must not be taken for a filter.
const WITH_VALUE: [&str; 5] = ["--test-threads", "--color", "--logfile", "--shuffle-seed", "-Z"];

#[derive(Default)]
pub struct Options {
    pub filters: Vec<String>,
    skips: Vec<String>,
    pub exact: bool,
    only_ignored: bool,
    pub list: bool,
    pub help: bool,
    /// Let the functions' prints through.
    pub nocapture: bool,
    /// Print only what is not passed.
    pub quiet: bool,
    /// Stop at the first step that is not passed.
    pub fail_fast: bool,
    /// Print a record for each step, for another program, and no words.
    pub records: bool,
    /// Print the usual harness's events, for an editor.
    pub json: bool,
    /// Open a debugger on the first step that fails.
    pub debug: bool,
    /// Run that step in this very process, which a debugger is already watching.
    pub in_process: bool,
}

impl Options {
    pub fn parse(words: &[String]) -> Self {
        let mut options = Self::default();
        let mut words = words.iter();
        while let Some(word) = words.next() {
            match word.as_str() {
                "--exact" => options.exact = true,
                "--ignored" => options.only_ignored = true,
                "--list" => options.list = true,
                "--help" | "-h" => options.help = true,
                "--nocapture" | "--no-capture" | "--show-output" => options.nocapture = true,
                "--quiet" | "-q" => options.quiet = true,
                "--fail-fast" => options.fail_fast = true,
                "--records" => options.records = true,
                "--format" => options.json = words.next().is_some_and(|format| format == "json"),
                "--format=json" => options.json = true,
                "--debug" => options.debug = true,
                "--in-process" => options.in_process = true,
                "--skip" => options.skips.extend(words.next().cloned()),
                flag if WITH_VALUE.contains(&flag) => drop(words.next()),
                flag if flag.starts_with('-') => {
                    options.skips.extend(flag.strip_prefix("--skip=").map(String::from));
                }
                filter => options.filters.push(filter.into()),
            }
        }
        options
    }

    /// The steps to run, in order.
    pub fn select<'a>(&self, chapters: &'a [Chapter]) -> Vec<&'a Step> {
        let all_that_match = |filters: &[String]| -> Vec<&str> {
            filters
                .iter()
                .flat_map(|filter| self.matching(chapters, filter))
                .map(|step| step.id)
                .collect()
        };
        let (wanted, skipped) = (all_that_match(&self.filters), all_that_match(&self.skips));
        let steps = chapters.iter().flat_map(|chapter| chapter.steps);
        steps
            .filter(|step| self.filters.is_empty() || wanted.contains(&step.id))
            .filter(|step| !skipped.contains(&step.id) && !self.only_ignored)
            .collect()
    }

    /// A filter is a chapter, an id or a function. Only if it is none of these is it a piece of
    /// a function's name: so `valide` is one step, and `valide_` is five.
    pub fn matching<'a>(&self, chapters: &'a [Chapter], filter: &str) -> Vec<&'a Step> {
        let mut found = Vec::new();
        for chapter in chapters {
            found.extend(chapter.steps.iter().filter(|step| {
                let number = step.id.split_once('.').map_or("", |(number, _)| number);
                [chapter.name, number, step.id, step.function].contains(&filter)
            }));
        }
        if found.is_empty() && !self.exact {
            let steps = chapters.iter().flat_map(|chapter| chapter.steps);
            let piece = filter.to_lowercase();
            found.extend(steps.filter(|step| step.function.to_lowercase().contains(&piece)));
        }
        found
    }
}
