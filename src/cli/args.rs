//! A command's flags, its help, and reading a command line against them.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::ops::RangeInclusive;

use super::{Error, Language, Result};
use crate::input::quote;
use crate::parallel;
use crate::support::language::{tr, translated};
use crate::support::spelling::nearest;

/// A binary, as its `--help` tells it.
pub struct Command {
    /// The binary's name.
    pub name: &'static str,
    /// What it does, in a few lines.
    pub about: &'static str,
    /// What follows its name, flags aside: `[FILE | GRID]`.
    pub operands: &'static str,
    /// Every flag but `--help` and `--version`.
    pub flags: &'static [Flag],
    /// Arguments, and what they do.
    pub examples: &'static [(&'static str, &'static str)],
}

/// A flag: its spelling, with its value's name if it takes one, and its help.
///
/// `--limit K` takes one value, `--place C...` may be repeated, and `--count` takes none.
#[derive(Clone, Copy)]
pub struct Flag(pub &'static str, pub &'static str);

impl Flag {
    /// Read by [`Args::limit`].
    pub const LIMIT: Self = Self("--limit K", "stop at K solutions");
    /// Read by [`Args::threads`].
    pub const THREADS: Self = Self("--threads T", "work on T threads (default: all cores)");
    /// Read by [`Watch`](super::Watch).
    pub const STEPS: Self = Self("--steps", "print each step of the search");
    /// Read by [`Watch`](super::Watch).
    pub const MAX_STEPS: Self =
        Self("--max-steps N", "print at most N lines of steps (default: 20000)");
    /// Read by [`Watch::showing`](super::Watch::showing).
    pub const HTML: Self = Self("--html OUT", "write a web page that replays the search");
    /// Read by [`Args::language`].
    pub const LANG: Self = Self("--lang L", "with --html: the page's language, en or fr");
    /// Read by [`Destination`](super::Destination).
    pub const FORCE: Self = Self("--force", "replace an output file that already exists");

    /// Those that every command has.
    pub const BUILT_IN: [Self; 2] =
        [Self("--help", "print this help"), Self("--version", "print the version")];

    /// Without its value: `--limit`.
    pub fn name(self) -> &'static str {
        self.0.split_once(' ').map_or(self.0, |(name, _)| name)
    }

    fn takes_value(self) -> bool {
        self.0.contains(' ')
    }

    fn repeats(self) -> bool {
        self.0.ends_with("...")
    }
}

impl Command {
    fn all_flags(&self) -> impl Iterator<Item = Flag> {
        self.flags.iter().copied().chain(Flag::BUILT_IN)
    }

    fn flag(&self, name: &str) -> Result<Flag> {
        self.all_flags().find(|flag| flag.name() == name).ok_or_else(|| {
            let advice = match nearest(name, self.all_flags().map(Flag::name)) {
                Some(near) => tr!("did you mean {near}?", near),
                None => tr!("--help lists them"),
            };
            Error::new(tr!("unknown flag {name}; {advice}", name = quote(name), advice))
        })
    }

    /// What `--help` prints.
    pub fn help(&self) -> String {
        let Self { name, about, operands, .. } = self;
        let mut help = format!("{}\n\n", translated(about));
        help += &tr!("Usage: {name} {operands} [FLAGS]\n\nFlags:\n", name, operands);
        let width = self.all_flags().map(|flag| flag.0.len()).max().unwrap_or(0);
        for Flag(spelling, effect) in self.all_flags() {
            let _ = writeln!(help, "  {spelling:width$}  {}", translated(effect));
        }
        help += &tr!("\nExamples:\n");
        for (arguments, effect) in self.examples {
            let effect = translated(effect);
            let _ = writeln!(help, "  {}\n      {effect}", format!("{name} {arguments}").trim());
        }
        help
    }
}

/// A command line, once read.
pub struct Args {
    operands: Vec<OsString>,
    flags: Vec<(&'static str, OsString)>,
}

impl Args {
    /// Reads these words, which follow the command's name.
    pub fn parse(command: &Command, mut words: impl Iterator<Item = OsString>) -> Result<Self> {
        let mut args = Self { operands: Vec::new(), flags: Vec::new() };
        while let Some(word) = words.next() {
            let text = match word.to_str() {
                Some("--") => break,
                Some("-h") => "--help",
                Some("-V") => "--version",
                Some(text) if looks_like_flag(text) => text,
                _ => {
                    args.operands.push(word);
                    continue;
                }
            };
            let (name, attached) = text.split_once('=').map_or((text, None), |(n, v)| (n, Some(v)));
            let flag = command.flag(name)?;
            let value = match (flag.takes_value(), attached) {
                (true, Some(value)) => Some(value.into()),
                (true, None) => {
                    words.next().filter(|next| !next.to_str().is_some_and(looks_like_flag))
                }
                (false, None) => Some(OsString::new()),
                (false, Some(_)) => return Err(Error::new(tr!("{name} takes no value", name))),
            };
            let value = value.ok_or_else(|| {
                Error::new(tr!("{name} needs a value: {usage}", name, usage = flag.0))
            })?;
            if flag.takes_value() && !flag.repeats() && args.has(name) {
                return Err(Error::new(tr!("{name} is given twice", name)));
            }
            args.flags.push((flag.name(), value));
        }
        args.operands.extend(words);
        Ok(args)
    }

    /// The language of `--lang`, if it is given.
    pub fn language(&self) -> Result<Option<Language>> {
        self.text("--lang").map(|code| Language::named(&code)).transpose()
    }

    /// Whether there is no argument at all.
    pub fn is_bare(&self) -> bool {
        self.operands.is_empty() && self.flags.is_empty()
    }

    /// The arguments that are not flags, of which there may be `most`.
    pub fn operands(&self, most: usize) -> Result<&[OsString]> {
        match self.operands.get(most) {
            None => Ok(&self.operands),
            Some(extra) => {
                let extra = quote(&extra.to_string_lossy());
                Err(Error::new(tr!("one argument too many: {extra}; see --help", extra)))
            }
        }
    }

    /// Whether a flag is there.
    pub fn has(&self, flag: &str) -> bool {
        self.value(flag).is_some()
    }

    /// A flag's value as it came, which a path needs.
    pub fn value(&self, flag: &str) -> Option<&OsStr> {
        self.values(flag).next()
    }

    /// Each value of a flag that may be repeated.
    pub fn values(&self, flag: &str) -> impl Iterator<Item = &OsStr> + use<'_> {
        let matching = self.flags.iter().filter(|(name, _)| *name == flag);
        matching.map(|(_, value)| value.as_os_str()).collect::<Vec<_>>().into_iter()
    }

    /// A flag's value as text.
    pub fn text(&self, flag: &str) -> Option<String> {
        self.value(flag).map(|value| value.to_string_lossy().into_owned())
    }

    /// A flag's value as `read` makes it out. Where that fails, the error says what is `wanted`.
    pub fn parsed<T>(
        &self,
        flag: &str,
        wanted: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(text) = self.text(flag) else { return Ok(None) };
        let refusal = tr!("{flag} takes {wanted}, not {text}", flag, wanted, text = quote(&text));
        read(&text).map(Some).ok_or(Error::new(refusal))
    }

    /// A flag's value as a whole number in `range`.
    pub fn number(&self, flag: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        let wanted = match (range.start(), *range.end()) {
            (least, u64::MAX) => tr!("a whole number from {least} up", least),
            (least, most) => tr!("a whole number from {least} to {most}", least, most),
        };
        self.parsed(flag, &wanted, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    /// A flag's value as one of a few named things.
    pub fn choice<T: Copy>(&self, flag: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let names = Vec::from_iter(choices.iter().map(|&(name, _)| name)).join(", ");
        let find = |text: &str| Some(choices.iter().find(|(name, _)| *name == text)?.1);
        self.parsed(flag, &tr!("one of {names}", names), find)
    }

    /// Refuses `flag` beside any of `others`, so that no flag is ignored in silence.
    pub fn excludes(&self, flag: &str, others: &[&str]) -> Result<()> {
        match others.iter().find(|other| self.has(flag) && self.has(other)) {
            Some(other) => Err(Error::new(tr!("{flag} does not go with {other}", flag, other))),
            None => Ok(()),
        }
    }

    /// Refuses `flag` without `other`.
    pub fn requires(&self, flag: &str, other: &str) -> Result<()> {
        if self.has(flag) && !self.has(other) {
            return Err(Error::new(tr!("{flag} goes with {other}", flag, other)));
        }
        Ok(())
    }

    /// The value of `--limit`, or a number that no search reaches.
    pub fn limit(&self) -> Result<u64> {
        Ok(self.number("--limit", 1..=u64::MAX)?.unwrap_or(u64::MAX))
    }

    /// The value of `--threads`, or the number of cores.
    pub fn threads(&self) -> Result<usize> {
        Ok(self.number("--threads", 1..=1024)?.map_or_else(parallel::cores, |count| count as usize))
    }
}

/// A dash or two, then a letter. A grid with dashes for blanks, such as `--3-2`, is no flag.
fn looks_like_flag(word: &str) -> bool {
    let name = word.strip_prefix("--").or(word.strip_prefix('-'));
    name.is_some_and(|name| name.starts_with(|first: char| first.is_ascii_lowercase()))
}
