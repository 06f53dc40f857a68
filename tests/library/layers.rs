//! Imports go one way, as `docs/architecture.md` draws them.
//!
//! A file *imports* another when it names something that is defined there, by whatever path. To
//! pass a name on, with `pub use`, is not to import it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the top down. A file may import those of its own layer and of the layers below.
const LAYERS: [&[&str]; 6] =
    [&["cli"], &["replay"], ENGINES, LESSONS, &["puzzle", "search", "probe"], &["support"]];
const ENGINES: &[&str] = &["engines"];
const LESSONS: &[&str] =
    &["first", "cost", "tp", "chess", "cover", "sat", "pistes", "fast", "practice"];

/// The library's files by module, such as `sat::cdcl::trail`. The root's is the empty name.
struct Library(BTreeMap<String, Source>);

struct Source {
    /// Its text, without comments or unit tests.
    code: String,
    /// Each path of its `use` items, and whether that item passes the name on.
    uses: Vec<(String, bool)>,
    /// The paths in the rest of its code.
    paths: Vec<String>,
    /// The names of its functions, types and constants.
    defined: BTreeSet<String>,
}

impl Source {
    fn new(text: &str) -> Self {
        let text = text.split("#[cfg(test)]\nmod tests").next().unwrap();
        let lines = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
        let (mut uses, mut rest, mut item) = (Vec::new(), String::new(), String::new());
        for line in lines.clone() {
            let starts_item = line.starts_with("use ")
                || line.split_once(' ').is_some_and(|(first, after)| {
                    first.starts_with("pub") && after.starts_with("use ")
                });
            if item.is_empty() && !starts_item {
                rest.extend([line, "\n"]);
                continue;
            }
            item += line;
            if let Some(whole) = item.strip_suffix(';') {
                let (visibility, tree) = whole.split_once("use ").unwrap();
                uses.extend(leaves(tree).into_iter().map(|path| (path, !visibility.is_empty())));
                item.clear();
            }
        }
        let words = rest.split(|sign: char| !sign.is_alphanumeric() && sign != '_' && sign != ':');
        let paths = words.filter(|word| word.contains("::")).map(String::from).collect();
        let words: Vec<&str> = rest.split([' ', '\n', '(', '<', ':', ';']).collect();
        let keywords = ["fn", "struct", "enum", "trait", "type", "const", "static"];
        let definitions = words.windows(2).filter(|pair| keywords.contains(&pair[0]));
        let defined = definitions.map(|pair| pair[1].into()).collect();
        Self { code: lines.collect::<Vec<_>>().join("\n"), uses, paths, defined }
    }
}

/// The paths of a `use` tree: `a::{self, b as c}` gives `a` and `a::b`.
fn leaves(tree: &str) -> Vec<String> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), Vec::new(), String::new());
    for sign in tree.chars().chain([',']) {
        match sign {
            '{' => prefixes.push(path.clone()),
            ',' | '}' => {
                let leaf = path.split(" as ").next().unwrap().replace(' ', "");
                paths.push(leaf.trim_end_matches("::self").to_string());
                if sign == '}' {
                    prefixes.pop();
                }
                path = prefixes.last().cloned().unwrap_or_default();
            }
            _ => path.push(sign),
        }
    }
    paths.retain(|path| !path.is_empty() && !path.ends_with("::"));
    paths
}

impl Library {
    fn read() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut files = BTreeMap::new();
        for path in crate::common::files_under(&root) {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            if let Some(name) = name
                .strip_suffix(".rs")
                .filter(|name| !name.starts_with("bin/") && *name != "build")
            {
                let module = if name == "lib" { "" } else { name.trim_end_matches("/mod") };
                let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
                files.insert(module.replace('/', "::"), Source::new(&text));
            }
        }
        assert!(files.len() > 50);
        Self(files)
    }

    /// The module that defines what `path` names, when it is written in `module`.
    fn home(&self, module: &str, path: &str) -> Option<String> {
        let mut here = module.to_string();
        for name in path.split("::") {
            let child = format!("{here}::{name}").trim_start_matches(':').to_string();
            here = match name {
                "crate" => String::new(),
                "super" => here.rsplit_once("::").map_or("", |(parent, _)| parent).into(),
                _ if self.0.contains_key(&child) => child,
                _ if self.0[&here].defined.contains(name) => return Some(here),
                _ => self.brought_into(&here, name)?,
            };
        }
        Some(here)
    }

    /// Where a name comes from that a `use` brings into `module`.
    fn brought_into(&self, module: &str, name: &str) -> Option<String> {
        let paths =
            self.0[module].uses.iter().filter(|(path, _)| top(path) != name || path.ends_with('*'));
        paths.filter_map(|(path, passed_on)| Some((path.rsplit_once("::")?, passed_on))).find_map(
            |((start, last), &passed_on)| match last {
                "*" if passed_on => {
                    let all = &self.0[&self.home(module, start)?];
                    let mut passed_on = all.uses.iter().filter(|(_, passed_on)| *passed_on);
                    let end = format!("::{name}");
                    (all.defined.contains(name) || passed_on.any(|(path, _)| path.ends_with(&end)))
                        .then(|| self.home(module, &format!("{start}::{name}")))?
                }
                _ if last == name => self.home(module, &format!("{start}::{name}")),
                _ => None,
            },
        )
    }

    /// Each pair of a module and one that it imports.
    fn imports(&self) -> BTreeSet<(String, String)> {
        let mut pairs = BTreeSet::new();
        for (module, source) in &self.0 {
            let used = source.uses.iter().filter(|(_, passed_on)| !passed_on).map(|(path, _)| path);
            let homes = used.chain(&source.paths).filter_map(|path| self.home(module, path));
            let others = homes.filter(|home| home != module && !home.is_empty());
            pairs.extend(others.map(|home| (module.clone(), home)));
        }
        pairs
    }
}

fn top(module: &str) -> &str {
    module.split("::").next().unwrap()
}

fn layer(module: &str) -> usize {
    let found = LAYERS.iter().position(|layer| layer.contains(&top(module)));
    found.unwrap_or_else(|| panic!("{module} is in no layer"))
}

#[test]
fn a_name_is_traced_to_the_file_that_defines_it() {
    let library = Library::read();
    for (module, path, home) in [
        ("cli", "crate::sat::Literal", "sat::formula"),
        ("cli", "crate::input::quote", "support::input"),
        ("cli", "crate::pistes::DEFAULT_BUDGET", "engines::pistes::level"),
        ("chess::search", "super::Position", "chess::position"),
    ] {
        assert_eq!(library.home(module, path).as_deref(), Some(home));
    }
    assert!(library.imports().contains(&("chess::search".into(), "search".into())));
}

#[test]
fn imports_go_down_the_layers_and_no_two_files_import_each_other() {
    let imports = Library::read().imports();
    let mut faults = Vec::new();
    for (module, imported) in imports.iter().filter(|(module, _)| !module.is_empty()) {
        if layer(imported) < layer(module) || (top(module) == "tp" && top(imported) != "tp") {
            faults.push(format!("{module} imports {imported}"));
        }
        if module < imported && imports.contains(&(imported.clone(), module.clone())) {
            faults.push(format!("{module} and {imported} import each other"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_a_lessons_tuned_file_names_an_engine_and_it_defines_nothing() {
    for (module, source) in Library::read().0 {
        if module.ends_with("::tuned") && LESSONS.contains(&top(&module)) {
            assert!(source.defined.is_empty(), "{module}");
        } else if LESSONS.contains(&top(&module)) {
            assert!(!source.code.contains("engines::"), "{module}");
        }
    }
}

#[test]
fn no_solver_reads_or_prints() {
    // The TP prints its grids, as the handout asks, and an outside solver is fed through a file.
    let is_exempt =
        |module: &str| ["tp::sudoku", "tp::pieces", "engines::sat::outside"].contains(&module);
    for (module, source) in Library::read().0 {
        if [ENGINES, LESSONS].concat().contains(&top(&module)) && !is_exempt(&module) {
            for word in ["println!", "print!", "fs::", "File::", "stdin", "stdout"] {
                assert!(!source.code.contains(word), "{module} has {word}");
            }
        }
    }
}

/// The manifest denies unsafe code, so it can only be where an attribute allows it again.
#[test]
fn only_engines_and_calls_to_the_system_are_unsafe() {
    for (module, source) in Library::read().0 {
        let may =
            top(&module) == "engines" || ["support::system", "support::memory"].contains(&&*module);
        assert!(may || !source.code.contains("allow(unsafe_code"), "{module}");
    }
}
