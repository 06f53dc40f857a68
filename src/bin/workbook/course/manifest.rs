//! A chapter's manifest, `chapter.txt`: its steps, and its files with their places in a copy.
//!
//! ```text
//! number 1
//! file   sudoku.rs src/tp/sudoku.rs       # where it is, from this folder; where a copy has it
//! step   1.1 suivant 6                    # id, function, points
//! step   1.2 estRemplie 4 needs suivant
//! ```
//!
//! `docs/authoring.md` lists all the keywords. The build script reads manifests with this file
//! too, so it imports nothing.

/// A mistake on a line of a file. Lines count from 1.
#[derive(Debug)]
pub struct LineError {
    pub line: usize,
    pub cause: String,
}

/// What a `chapter.txt` says.
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    /// The first part of its steps' ids. A manifest with no steps needs none.
    pub number: Option<u32>,
    /// The Markdown file that holds its text, if that is not `text.md`.
    pub text: Option<String>,
    /// The chapters whose code it cannot be built without.
    pub uses: Vec<String>,
    /// Whether `grade --chapters all` leaves it out when nobody hands it in.
    pub optional: bool,
    pub files: Vec<FileLine>,
    pub steps: Vec<Step>,
}

/// A line `file ORIGIN PLACE`, whose origin may be a whole folder.
#[derive(Clone, Debug)]
pub struct FileLine {
    /// Where it is, from the manifest's folder.
    pub origin: String,
    /// Where a copy has it.
    pub place: String,
    /// Of a folder: the files and folders directly in it that a copy does not get.
    pub except: Vec<String>,
    /// Its line in the manifest.
    pub line: usize,
}

/// One check of one function, and what it is worth.
#[derive(Clone, Debug, Default)]
pub struct Step {
    /// `1.1`
    pub id: String,
    /// The function that the student writes: `suivant`.
    pub function: String,
    pub points: u32,
    /// The other functions that it may call. Marking lends ours for these, and for no others.
    pub needs: Vec<String>,
    /// The function of `steps.rs`, or of `hidden.rs`, that does the checking.
    pub check: String,
    /// Whether only marking has it.
    pub hidden: bool,
    /// Whether the course gives its function already written, and so does not mark it.
    pub given: bool,
    /// From a nudge to near the answer. They come from the chapter's text.
    pub hints: Vec<String>,
    /// Its line in the manifest.
    pub line: usize,
}

/// The most that a step may be worth, which keeps every sum small.
pub const MOST_POINTS: u32 = 1000;

/// The lines of `text` that say something: each one's number, keyword and values.
pub fn keyword_lines(text: &str) -> impl Iterator<Item = (usize, &str, Vec<&str>)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let said = line.split('#').next().unwrap_or("");
        let mut words = said.split([' ', '\t', ',', '\u{a0}']).filter(|word| !word.is_empty());
        Some((number, words.next()?, words.collect()))
    })
}

/// A step's points, as `word` spells them.
pub fn points(word: &str) -> Result<u32, String> {
    let points = word.parse().ok().filter(|&points| points <= MOST_POINTS);
    points.ok_or_else(|| format!("points are a whole number from 0 to {MOST_POINTS}, not `{word}`"))
}

/// Whether `word` can name a Rust function or module.
pub fn is_identifier(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

impl Manifest {
    /// Reads the text of a `chapter.txt`.
    pub fn parse(text: &str) -> Result<Self, LineError> {
        let mut manifest = Self::default();
        for (line, keyword, values) in keyword_lines(text) {
            manifest
                .read_line(line, keyword, &values)
                .map_err(|cause| LineError { line, cause })?;
        }
        for Step { id, line, .. } in &manifest.steps {
            let rank = |number| id.strip_prefix(&format!("{number}."))?.parse::<u32>().ok();
            let cause = match manifest.number {
                Some(n) if rank(n).is_some() => continue,
                Some(n) => format!("an id of chapter {n} is like {n}.1, not `{id}`"),
                None => "the chapter needs a line such as `number 9`".into(),
            };
            return Err(LineError { line: *line, cause });
        }
        Ok(manifest)
    }

    fn read_line(&mut self, line: usize, keyword: &str, values: &[&str]) -> Result<(), String> {
        match (keyword, values) {
            ("number", [word]) if self.number.is_none() => {
                self.number = Some(word.parse().or(Err(format!("`{word}` is not a whole number")))?)
            }
            ("text", &[path]) if self.text.is_none() => self.text = Some(path.into()),
            ("uses", [_, ..]) => self.uses.extend(values.iter().map(|&name| name.into())),
            ("optional", []) => self.optional = true,
            ("file", &[origin, place] | &[origin, place, "except", _, ..]) => {
                let is_plain = |part: &str| {
                    let allowed = |letter: char| letter.is_alphanumeric() || "._-".contains(letter);
                    !part.trim_matches('.').is_empty() && part.chars().all(allowed)
                };
                if !place.split('/').all(is_plain) {
                    return Err(format!("`{place}` is no place inside a copy, as src/mine.rs is"));
                }
                let (origin, place) = (origin.into(), place.into());
                let except = values.iter().skip(3).map(|&name| name.into()).collect();
                self.files.push(FileLine { origin, place, except, line });
            }
            ("step", [id, function, worth, rest @ ..]) => {
                if self.steps.iter().any(|step| step.id == *id) {
                    return Err(format!("there is already a step {id}"));
                }
                let mut step = Step::read(function, rest)?;
                (step.id, step.points, step.line) = (id.to_string(), points(worth)?, line);
                self.steps.push(step);
            }
            ("number" | "text", _) => {
                return Err(format!("`{keyword}` comes once, with one value"));
            }
            ("uses", _) => return Err("write: uses CHAPTER".into()),
            ("optional", _) => return Err("`optional` takes no value".into()),
            ("file", _) => return Err("write: file ORIGIN PLACE".into()),
            ("step", _) => return Err("write: step ID FUNCTION POINTS".into()),
            _ => {
                return Err(format!(
                    "unknown keyword `{keyword}`; choose among number, file, step, text, uses and optional"
                ));
            }
        }
        Ok(())
    }
}

impl Step {
    /// `words` are what follows the points.
    fn read(function: &str, words: &[&str]) -> Result<Self, String> {
        let mut step =
            Self { function: function.into(), check: function.into(), ..Self::default() };
        let (mut words, mut in_needs) = (words.iter(), false);
        while let Some(&word) = words.next() {
            match word {
                "hidden" => step.hidden = true,
                "check" => step.check = words.next().ok_or("write: check NAME")?.to_string(),
                "needs" => in_needs = true,
                _ if in_needs => step.needs.push(word.into()),
                _ => {
                    return Err(format!(
                        "after the points come hidden, check or needs, not `{word}`"
                    ));
                }
            }
        }
        let misnamed = [&step.function, &step.check].into_iter().find(|name| !is_identifier(name));
        match misnamed {
            Some(name) => Err(format!("`{name}` cannot be the name of a function")),
            None => Ok(step),
        }
    }

    /// The file of its chapter that has its check.
    pub fn file(&self) -> &'static str {
        if self.hidden { "hidden.rs" } else { "steps.rs" }
    }

    /// Whether the teacher marks it by hand.
    pub fn is_a_question(&self) -> bool {
        self.check.is_empty()
    }

    /// The Rust for its line in the runner's table, if its chapter is named `chapter`.
    pub fn to_rust(&self, chapter: &str) -> String {
        let Self { id, function, points, needs, check, .. } = self;
        let module = if self.hidden { format!("{chapter}_hidden") } else { chapter.into() };
        format!(
            "runner::Step {{ id: {id:?}, function: {function:?}, points: {points}, \
             needs: &{needs:?}, check: {module}::{check} }}"
        )
    }
}

/// The Rust for a chapter in the runner's table.
pub fn chapter_to_rust<'a>(
    name: &str,
    steps: impl Iterator<Item = &'a Step>,
    hidden_points: u32,
) -> String {
    let steps: String = steps.map(|step| format!("        {},\n", step.to_rust(name))).collect();
    format!(
        "    runner::Chapter {{ name: {name:?}, hidden_points: {hidden_points}, steps: &[\n{steps}    ] }},\n"
    )
}

/// `path`, taken from `folder`, with each `..` worked out: `a/b` and `../c` give `a/c`.
pub fn joined(folder: &str, path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
