//! Each language has every text and every page, and nothing whose English has changed or gone.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::book::Book;
use crate::course::language::{place_of_page, texts_to_translate};
use crate::course::{Code, Course, File, Folder, Language};
use crate::source::texts::{Reach, texts, translate};
use crate::source::{squeezed, words};
use crate::zip::checksum;
use backtracking::cli::Flag;
use backtracking::support::language::{Catalogue, filled, texts_of_script};

#[path = "../../src/bin/pistes/help.rs"]
mod pistes;

/// How a translated page starts. The rest of that line is the checksum of its English.
const MADE_FROM: &str = "<!-- English: ";
/// The pages of the book that are no chapter's.
const SHARED_PAGES: [&str; 3] = ["observers.md", "rust.md", "own.md"];

fn whole_course() -> Course {
    Course::embedded().with_chapters("all").unwrap()
}

fn files(course: &Course) -> impl Iterator<Item = &File> {
    course.known.iter().flat_map(|chapter| &chapter.files).chain(&course.common)
}

/// The name and the text of each Rust file under `folder` that marks a text.
fn tools(folder: &Path) -> Vec<(String, String)> {
    let read = |path: &Path| match path.extension() {
        None => tools(path),
        Some(end) if end == "rs" => {
            vec![(path.display().to_string(), fs::read_to_string(path).unwrap())]
        }
        Some(_) => Vec::new(),
    };
    let mut all: Vec<_> =
        fs::read_dir(folder).unwrap().flat_map(|entry| read(&entry.unwrap().path())).collect();
    all.retain(|(_, text)| text.contains("support::language"));
    all
}

fn all_tools() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    [tools(&root.join("src")), tools(&root.join("course/given"))].concat()
}

/// Each English text, and a file that has it.
fn english() -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    let mut add = |words: &str, file: &str| found.insert(words.trim().into(), file.into());
    for file in files(&whole_course()) {
        for words in texts_to_translate(&file.place, &file.text) {
            add(&words, &file.origin);
        }
    }
    let template = crate::command::own::TEMPLATE;
    for words in texts_to_translate("src/bin/own.rs", &Folder::Embedded.read(template).unwrap()) {
        add(&words, template);
    }
    for file in Course::embedded_in(Code::C).known.iter().flat_map(|chapter| &chapter.files) {
        texts_to_translate(&file.place, &file.text)
            .iter()
            .for_each(|words| _ = add(words, &file.origin));
    }
    for text in texts(&Folder::Embedded.read("c/steps.rs").unwrap(), Reach::Messages) {
        add(&text.words, "c/steps.rs");
    }
    for (name, source) in all_tools() {
        for text in texts(&source, Reach::Marked) {
            add(&text.words, &name);
        }
    }
    let script = include_str!("../../src/replay/web/words.js");
    for range in texts_of_script(script) {
        add(&script[range], "src/replay/web/words.js");
    }
    for command in [crate::command::COMMAND, pistes::COMMAND] {
        let flags = command.flags.iter().chain(&Flag::BUILT_IN).map(|flag| flag.1);
        let examples = command.examples.iter().map(|example| example.1);
        for words in flags.chain(examples).chain([command.about]) {
            add(words, &format!("{} --help", command.name));
        }
    }
    found
}

/// The named ones in any order; the others in theirs, which is that of their values.
fn placeholders(text: &str) -> (BTreeSet<&str>, Vec<&str>) {
    let all = text.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
    let (named, others): (Vec<_>, _) =
        all.partition(|inside| inside.starts_with(char::is_alphabetic));
    (named.into_iter().collect(), others)
}

/// What is wrong with `catalogue`, each text as an entry would have it.
fn faults(english: &BTreeMap<String, String>, catalogue: &Catalogue) -> Vec<String> {
    let entry = |fault: &str, text: &str| format!("# {fault}\n< {}\n", text.replace('\n', "\n< "));
    let of_english = english.iter().filter_map(|(text, file)| match catalogue.get(text) {
        None => Some(entry(&format!("To translate, from {file}"), text) + ">\n"),
        Some(new) if placeholders(new) != placeholders(text) => {
            Some(entry("Its translation has other placeholders", text))
        }
        Some(_) => None,
    });
    let gone = catalogue.keys().filter(|text| !english.contains_key(*text));
    of_english.chain(gone.map(|text| entry("This English has changed or gone", text))).collect()
}

#[test]
fn every_text_is_translated() {
    let english = english();
    for language in Language::others() {
        let (code, faults) = (language.code(), faults(&english, language.catalogue()));
        assert!(faults.is_empty(), "in course/languages/{code}:\n\n{}", faults.join("\n"));
    }
}

#[test]
fn each_kind_of_fault_is_found() {
    let pairs = |pairs: &[(&str, &str)]| pairs.iter().map(|&(a, b)| (a.into(), b.into())).collect();
    let english = pairs(&[("new", "a.rs"), ("{a} or {b}", "a.rs"), ("{} of {:?}", "a.rs")]);
    let catalogue =
        pairs(&[("old", "vieux"), ("{a} or {b}", "{b} {a}"), ("{} of {:?}", "{:?} {}")]);
    let expected = [
        "# To translate, from a.rs\n< new\n>\n",
        "# Its translation has other placeholders\n< {} of {:?}\n",
        "# This English has changed or gone\n< old\n",
    ];
    assert_eq!(faults(&english, &catalogue), expected);
}

#[test]
fn every_page_is_translated_from_the_english_of_today() {
    let course = Course::embedded();
    let mut pages = BTreeSet::from(SHARED_PAGES);
    pages.insert("c/README.md");
    pages.extend(course.known.iter().map(|chapter| &chapter.text_origin.0[..]));
    pages.extend(files(&course).map(|file| &file.origin[..]).filter(|path| path.ends_with(".md")));
    for language in Language::others() {
        let fault = |page: &&str| {
            let sum = checksum(0, Folder::Embedded.read(page).unwrap().as_bytes());
            let (line, place) =
                (format!("{MADE_FROM}{sum:08x} -->"), place_of_page(language, page));
            let is_fresh = Folder::Embedded.read(&place).is_ok_and(|text| text.starts_with(&line));
            (!is_fresh)
                .then(|| format!("bring course/{place} up to date, and start it with {line}"))
        };
        let faults: Vec<String> = pages.iter().filter_map(fault).collect();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        let there = Folder::embedded_under(&format!("languages/{}/pages/", language.code()));
        assert_eq!(there.len(), pages.len(), "a page has no English: {:?}", there.keys());
    }
}

/// So either copy is marked alike.
#[test]
fn a_translation_changes_no_code_and_no_step() {
    let english = whole_course();
    for language in Language::others() {
        let other = english.clone().in_language(language).unwrap();
        for (ours, theirs) in files(&english).zip(files(&other)) {
            if ours.place.ends_with(".rs") {
                assert_eq!(squeezed(&ours.text), squeezed(&theirs.text), "{}", ours.place);
            }
        }
        assert_eq!(english.exercises().count(), other.exercises().count());
        for (ours, theirs) in english.exercises().zip(other.exercises()) {
            assert_ne!(ours.task, theirs.task);
        }
        for (ours, theirs) in english.steps().zip(other.steps()) {
            assert_eq!(ours.hints.len(), theirs.hints.len(), "the hints of step {}", ours.id);
        }
        let book = Book::of(&other).unwrap_or_else(|error| panic!("{error}"));
        assert!(book.html.contains(&format!("<html lang=\"{}\">", language.code())));
    }
}

/// `tr!` cannot see the names in its text, so the compiler does not check this.
#[test]
fn each_placeholder_of_a_tool_has_its_value() {
    for (name, source) in all_tools() {
        for text in texts(&source, Reach::Marked) {
            let values = source[text.range.end..].split([';', '{']).next().unwrap();
            let (named, others) = placeholders(&text.words);
            let is_listed = |name: &&str| words(values).any(|(_, word)| word == *name);
            assert!(others.is_empty() && named.iter().all(is_listed), "{name}: {}", text.words);
        }
    }
}

#[test]
fn messages_and_comments_are_replaced_where_they_stand() {
    let english = r#"
    /// Two
    /// lines.
    fn f() {
        // Exercise: say no
        // Two
        assert!(g("no", r"say no"), "say \
                                     no\n"); // Two
    }"#;
    let french = r#"
    /// Trois
    /// belles
    /// lignes.
    fn f() {
        // Exercise: dites "non"
        // Deux
        assert!(g("no", r"say no"), "dites \"non\"\n"); // Deux
    }"#;
    let entries = [
        ("Two\nlines.", "Trois\nbelles\nlignes."),
        ("Two", "Deux"),
        ("say no", "dites \"non\""),
        ("no", "non"),
    ];
    let catalogue = entries.map(|(english, french)| (english.into(), french.into())).into();
    assert_eq!(translate(english, Reach::Comments, &catalogue), french);
}

#[test]
fn between_fences_only_comments_and_the_words_of_a_diagram_are_texts() {
    let source = "//! ```\n//! // an example\n//! let two = one + one; // and its end\n//! ```\n\
                  //! ```text\n//!   1 -> 2\n//!   ^ the first\n//! ```\n//! After.\n";
    let words: Vec<String> =
        texts(source, Reach::Comments).into_iter().map(|text| text.words).collect();
    assert_eq!(words, ["an example", "and its end", "^ the first", "After."]);
}

#[test]
fn a_value_is_never_taken_for_a_placeholder() {
    assert_eq!(filled("{b}, {a} {c} {", &[("a", &"{b}"), ("b", &2)]), "2, {b} {c} {");
}
