//! Imports go one way, as `docs/architecture.md` draws them.

use std::fs;
use std::path::Path;

/// From the top down. A module may name those of its own layer and of the layers below.
const LAYERS: [&[&str]; 4] = [
    &["cli"],
    &["workbook", "replay"],
    &["tp", "chess", "cover", "sat", "pistes", "ladder", "engines"],
    &["puzzle", "search", "input", "parallel", "support"],
];

fn layer(module: &str) -> usize {
    LAYERS
        .iter()
        .position(|layer| layer.contains(&module))
        .unwrap_or_else(|| panic!("{module} is in no layer"))
}

/// Each file of the library: its top module, its path, and its code without comments or unit tests.
fn library() -> Vec<(String, String, String)> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    for path in crate::common::files_under(&source) {
        let name = path.strip_prefix(&source).unwrap().to_str().unwrap().replace('\\', "/");
        if name.ends_with(".rs") && name != "lib.rs" && !name.contains("bin/") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
            let code =
                lines.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n");
            files.push((name.split(['/', '.']).next().unwrap().into(), name, code));
        }
    }
    assert!(files.len() > 50);
    files
}

/// The modules that `crate::a::b` and `crate::{a::b, c}` name.
fn named_modules(code: &str) -> Vec<&str> {
    fn first_word(path: &str) -> &str {
        path.trim_start().split(|c: char| !c.is_alphanumeric()).next().unwrap()
    }
    let mut modules = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.strip_prefix('{').and_then(|list| list.split_once("};")) {
            Some((list, _)) => modules.extend(list.split(',').map(first_word)),
            None => modules.push(first_word(path)),
        }
    }
    modules.retain(|name| LAYERS.concat().contains(name));
    modules
}

#[test]
fn no_module_names_a_higher_one() {
    for (module, file, code) in library() {
        for named in named_modules(&code) {
            assert!(layer(named) >= layer(&module), "{file} imports {named}");
        }
        // `super` must not be a way round: it may not climb to the crate's root.
        let depth = file.trim_end_matches("/mod.rs").matches('/').count();
        assert!(!code.contains(&"super::".repeat(depth + 1)), "{file}");
    }
}

#[test]
fn the_tp_imports_nothing_and_no_solver_reads_or_prints() {
    for (module, file, code) in library() {
        assert!(module != "tp" || !code.contains("crate::"), "{file}");
        if layer(&module) == 2 && module != "tp" && !file.ends_with("outside.rs") {
            assert!(
                ["println!", "print!", "fs::", "File::", "stdin", "stdout"]
                    .iter()
                    .all(|word| !code.contains(word)),
                "{file}"
            );
        }
        assert!(module == "engines" || !code.contains("allow(unsafe_code"), "{file}");
    }
}
