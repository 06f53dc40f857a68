//! A student's files as a program that the steps can run.
//!
//! As for Rust, the compiler decides what is left out: the item of its first error goes, and the
//! build is tried again. A function keeps its head, so that its callers still compile. Each line
//! stays where it was, and the compiler knows each file by its number.

use std::collections::{BTreeMap, BTreeSet};

use backtracking::support::error::Result;
use backtracking::support::language::tr;
use backtracking::support::scratch::Scratch;

use super::compiler::{Compiler, Message};
use crate::answers::Source;
use crate::course::{Chapter, Course};
use crate::runner::supervisor::Place;
use crate::source::c::{Head, code_of};
use crate::source::{Item, ItemKind, line_at, words};
use crate::text_files::{Texts, write_all};

/// Each failed build leaves something out, so only a file of nonsense reaches this.
const MOST_BUILDS: usize = 60;
/// For a student who forgot one. They are tried once, before anything is left out.
const HEADERS: &str =
    "#include <assert.h>\n#include <stdbool.h>\n#include <stdio.h>\n#include <stdlib.h>\n";
/// Each list's type, and values that compile only if its fields are in the sheet's order.
const LINKS: [(&str, &str); 2] = [
    ("liste_intint", "1, 1, (liste_intint*)0"),
    ("liste_listes_intint", "(liste_intint*)0, (liste_listes_intint*)0"),
];

pub struct Program<'a> {
    pub folder: Scratch,
    files: Vec<&'a Source>,
    /// What went wrong with each item that is left out, by its file and its start.
    left_out: BTreeMap<(usize, usize), String>,
    /// Those of them of which even the head is left out.
    headless: BTreeSet<(usize, usize)>,
    /// What we add and does not compile, with its error: `switch-NAME`, `call-NAME`, `link-TYPE`.
    refused: BTreeMap<String, String>,
    /// Why there is no program at all.
    pub failure: Option<String>,
    pub warnings: Vec<String>,
}

impl<'a> Program<'a> {
    fn new(files: Vec<&'a Source>) -> Result<Self> {
        let (left_out, headless, refused, failure, warnings) = Default::default();
        Ok(Self { folder: Scratch::new()?, files, left_out, headless, refused, failure, warnings })
    }

    /// The project's own program, from its `files` as they are.
    pub fn of_project(files: Vec<&'a Source>, compiler: &Compiler) -> Result<Self> {
        let mut program = Self::new(files)?;
        let texts =
            program.files.iter().enumerate().map(|(k, it)| format!("#line 1 \"{k}\"\n{}", it.text));
        let names = program.write(texts.collect(), false)?;
        let messages = compiler.alone(program.folder.path(), &names)?;
        program.conclude(&messages);
        Ok(program)
    }

    /// The functions of `chapter` in these `files`, with the driver.
    pub fn of_functions(
        files: Vec<&'a Source>,
        chapter: &Chapter,
        course: &Course,
        compiler: &Compiler,
    ) -> Result<Self> {
        let (mut program, mut headers) = (Self::new(files)?, "");
        for (file, item) in program.items().filter(|(_, item)| !item.whole).collect::<Vec<_>>() {
            let (place, name) = (program.place_of(file, item), &item.name);
            let error =
                tr!("{place}: a bracket or a quote of `{name}` is not matched", place, name);
            program.left_out.insert((file, item.range.start), error);
        }
        let mut messages = Vec::new();
        for round in 0..MOST_BUILDS {
            let texts = (0..program.files.len())
                .map(|file| format!("{headers}{}", program.text(file, chapter, course)));
            let names = program.write(texts.collect(), true)?;
            messages = compiler.with_the_driver(program.folder.path(), &names)?;
            match messages.first().filter(|message| message.is_an_error()) {
                Some(_) if round == 0 => headers = HEADERS,
                Some(error) if program.leave_out(error) => {}
                _ => break,
            }
        }
        program.conclude(&messages);
        Ok(program)
    }

    /// Writes the files with these `texts`, and gives the names of those to compile: the `.c` files,
    /// but with `apart` not those that another includes.
    fn write(&self, texts: Vec<String>, apart: bool) -> Result<Vec<String>> {
        let names =
            self.files.iter().map(|file| format!("./work/{}", file.name.replace(".C", ".c")));
        let texts: Texts = names.zip(texts).collect();
        write_all(self.folder.path(), &texts)?;
        let is_included = |name: &str| {
            let end = format!("{}\"", name.rsplit('/').next().unwrap_or(name));
            self.files
                .iter()
                .flat_map(|it| it.text.lines())
                .any(|it| it.starts_with("#include") && it.contains(&end))
        };
        Ok(texts
            .into_keys()
            .filter(|name| name.ends_with(".c") && !(apart && is_included(name)))
            .collect())
    }

    fn conclude(&mut self, messages: &[Message]) {
        let told =
            |Message { place, text }: &Message| Some(format!("{}: {text}", self.own(place)?));
        let is_a_warning = |it: &&Message| !it.is_an_error() && self.is_in_use(&it.place);
        let warnings = messages.iter().filter(is_a_warning).filter_map(told).collect();
        let error = messages.first().filter(|it| it.is_an_error());
        (self.failure, self.warnings) =
            (error.map(|it| told(it).unwrap_or(it.text.clone())), warnings);
    }

    /// Whether the code at `place` is built as the student wrote it.
    fn is_in_use(&self, place: &Place) -> bool {
        self.item_at(place)
            .is_some_and(|(file, item)| !self.left_out.contains_key(&(file, item.range.start)))
    }

    fn items(&self) -> impl Iterator<Item = (usize, &'a Item)> + use<'a> {
        self.files
            .clone()
            .into_iter()
            .enumerate()
            .flat_map(|(k, file)| file.items.iter().map(move |item| (k, item)))
    }

    fn place_of(&self, file: usize, item: &Item) -> Place {
        Place {
            file: self.files[file].name.clone(),
            line: line_at(&self.files[file].text, item.range.start),
        }
    }

    /// A place that the compiler or the program names, if it is in a file of the student's.
    pub fn own(&self, Place { file, line }: &Place) -> Option<Place> {
        let file = self.files.get(file.rsplit('/').next()?.parse::<usize>().ok()?)?;
        Some(Place { file: file.name.clone(), line: *line })
    }

    fn item_at(&self, place: &Place) -> Option<(usize, &'a Item)> {
        let before = |&(file, item): &(usize, &Item)| {
            place.file == file.to_string() && self.place_of(file, item).line <= place.line
        };
        self.items().filter(before).last()
    }

    /// The definition of `function`, if its head at least is built.
    fn definition(&self, function: &str) -> Option<(usize, &'a Item)> {
        let is_it = |(file, item): &(usize, &Item)| {
            item.name == function && !self.headless.contains(&(*file, item.range.start))
        };
        self.items().find(is_it)
    }

    /// Where `function` starts.
    pub fn start_of(&self, function: &str) -> Option<Place> {
        self.definition(function).map(|(file, item)| self.place_of(file, item))
    }

    /// Leaves out some more of what `error` points at; false if nothing is left to.
    fn leave_out(&mut self, error: &Message) -> bool {
        if error.place.file.contains('-') {
            return self.refused.insert(error.place.file.clone(), error.text.clone()).is_none();
        }
        let Some((file, item)) = self.item_at(&error.place) else { return false };
        let (key, place) = ((file, item.range.start), self.own(&error.place).unwrap_or_default());
        let is_new = !self.left_out.contains_key(&key);
        self.left_out.entry(key).or_insert(format!("{place}: {}", error.text));
        (is_new && item.kind == ItemKind::Function) || self.headless.insert(key)
    }

    /// Why the step of `function` cannot be run, if it cannot.
    pub fn errors_of(&self, function: &str) -> Option<String> {
        let own = self
            .items()
            .filter(|(_, item)| item.name == function)
            .find_map(|(file, item)| self.left_out.get(&(file, item.range.start)));
        let signature = self
            .refused
            .get(&format!("call-{function}"))
            .map(|_| tr!("its signature is not the given one"));
        // A type or a header that is left out is often the cause, so it comes first.
        let causes =
            self.items().filter(|(_, item)| own.is_some() && item.kind != ItemKind::Function);
        let causes =
            causes.filter_map(|(file, item)| self.left_out.get(&(file, item.range.start))).take(1);
        let errors = causes.chain(own).cloned().chain(signature).chain(self.failure.clone());
        Some(errors.collect::<Vec<_>>().join("\n")).filter(|errors| !errors.is_empty())
    }

    /// The error of the function whose stub says `FILE:START` when it is called.
    pub fn error_at(&self, stub: &str) -> Option<&String> {
        let (file, start) = stub.split_once(':')?;
        self.left_out.get(&(file.parse().ok()?, start.parse().ok()?))
    }

    /// Whether a step can call `function`.
    pub fn has(&self, function: &str) -> bool {
        self.call_of(function).is_some()
    }

    /// The file from which a step calls `function`, and the call, if `part` is its argument. The
    /// handout's one search for all pieces serves too, if it takes their rule as a parameter.
    fn call_of(&self, function: &str) -> Option<(usize, Option<String>)> {
        if let Some((file, _)) = self.definition(function) {
            return Some((file, None));
        }
        let rule = format!("valide_{}", function.strip_prefix("resout_")?.strip_suffix('s')?);
        let (file, item) = self.definition("resout_pieces")?;
        let Head { parameters, .. } = Head::of(&item.text);
        let is_a_list =
            |parameter: &String| parameter.contains("liste_intint") && !parameter.contains('(');
        let is_a_number =
            |parameter: &String| parameter.starts_with("int ") || parameter.starts_with("char");
        let arguments = parameters.iter().map(|it| if is_a_list(it) { "part" } else { &rule });
        let call = format!("resout_pieces({})", arguments.collect::<Vec<_>>().join(", "));
        let is_usable = parameters.len() == 2
            && !parameters.iter().any(is_a_number)
            && !self.refused.contains_key(&format!("call-{function}"));
        is_usable.then_some((file, Some(call)))
    }

    /// Whether the student has `function`, but so that a step cannot call it.
    pub fn has_another_signature(&self, function: &str) -> bool {
        self.refused.contains_key(&format!("call-{function}"))
    }

    /// Whether a list has not the sheet's fields, so that the driver would misread it.
    pub fn has_other_links(&self) -> bool {
        self.refused.keys().any(|added| added.starts_with("link-"))
            && self.left_out.keys().all(|key| !self.headless.contains(key))
    }

    pub fn can_lend(&self, function: &str) -> bool {
        !self.refused.contains_key(&format!("switch-{function}"))
    }

    /// The text of a file as it is built: the stand-ins for what no file defines, the student's
    /// items, and then the functions by which the driver calls them, even if they are `static`.
    fn text(&self, file: usize, chapter: &Chapter, course: &Course) -> String {
        let Source { text, items, .. } = self.files[file];
        let needed =
            BTreeSet::from_iter(chapter.steps.iter().flat_map(|step| course.needs_of(step)));
        let (mut before, mut after) = (
            String::from(
                "int workbook_lends(const char*);\nvoid workbook_stop(const char*, const char*);\n",
            ),
            String::new(),
        );
        for exercise in chapter.exercises() {
            let (name, head) = (exercise.name(), Head::of(&exercise.given));
            let declares = |(_, item): (usize, &Item)| {
                item.kind == ItemKind::Other
                    && words(&code_of(&item.text)).any(|(_, it)| it == name)
            };
            match self.call_of(name) {
                None if needed.contains(name) => {
                    before += &format!("#define {name} lent_{name}\n");
                    before
                        .extend((!self.items().any(declares)).then(|| head.declared(name) + ";\n"));
                }
                Some((home, call))
                    if home == file && !self.refused.contains_key(&format!("call-{name}")) =>
                {
                    let call = call.unwrap_or(format!("{name}({})", head.arguments()));
                    let (theirs, work) =
                        (head.declared(&format!("theirs_{name}")), head.handing_to(&call));
                    after += &format!("#line 1 \"call-{name}\"\n{theirs} {{ {work} }}\n");
                }
                _ => {}
            }
        }
        let forbid = |warning| format!("#pragma GCC diagnostic error \"-W{warning}\"\n");
        after += &forbid("incompatible-pointer-types");
        for (link, values) in LINKS {
            let takes_it = |item: &Item| {
                course.exercise(&item.name).is_some_and(|it| it.given.contains(link))
                    && words(&code_of(&item.text)).any(|(_, word)| word == link)
            };
            if items.iter().any(takes_it) && !self.refused.contains_key(&format!("link-{link}")) {
                after +=
                    &format!("#line 1 \"link-{link}\"\nstatic {link} a_{link} = {{{values}}};\n");
            }
        }
        let (mut built, mut done) = (format!("{before}#line 1 \"{file}\"\n"), 0);
        for item in items {
            let (whole, key) = (&text[item.range.clone()], (file, item.range.start));
            let (head, body) = whole.split_at(code_of(whole).find('{').map_or(0, |at| at + 1));
            built += &text[done..item.range.start];
            done = item.range.end;
            let resume = |at: usize| format!("\n#line {} \"{file}\"\n", line_at(text, at));
            if self.headless.contains(&key) {
                built += &resume(done);
                continue;
            }
            built += head;
            if let Some(exercise) = course
                .exercise(&item.name)
                .filter(|it| needed.contains(it.name()) && self.can_lend(it.name()))
            {
                let (name, theirs) = (&item.name, Head::of(whole));
                let lent = Head::of(&exercise.given).declared(&format!("lent_{name}"));
                let work = theirs.handing_to(&format!("lent_{name}({})", theirs.arguments()));
                built += &format!(
                    "\n#line 1 \"switch-{name}\"\n{lent}; if (workbook_lends({name:?})) {{ {work} }}"
                );
                built += &resume(item.range.start + head.len());
            }
            built += &match self.left_out.contains_key(&key) {
                true => format!(
                    "workbook_stop(\"unbuilt\", \"{file}:{}\"); for (;;) {{}} }}{}",
                    key.1,
                    resume(done)
                ),
                false => body.into(),
            };
        }
        // A call that puts a number for a pointer has not the student's order of parameters.
        format!("{built}{}\n{}{after}", &text[done..], forbid("int-conversion"))
    }
}
