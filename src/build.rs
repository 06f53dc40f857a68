//! The build script. It reads the manifests in `course/`, and writes three tables from them:
//!
//! - `embedded.rs`, the course's files, so that an installed `workbook` needs no checkout;
//! - `catalogues.rs`, the translations of what the programs say;
//! - `steps.rs`, the steps, which `cargo test` runs on the worked solutions.
//!
//! It also sets `cfg(unoptimised)`, by which a slow build knows to advise `--release`, and
//! `cfg(avx512)` if the compiler has those instructions.

#[allow(dead_code, reason = "`workbook` uses the rest")]
#[path = "bin/workbook/course/manifest.rs"]
mod manifest;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs, io};

use manifest::{Manifest, chapter_to_rust, joined};

fn main() -> io::Result<()> {
    let root = env::current_dir()?.join("course");
    let mut files = BTreeSet::from(["../exercises.md".to_owned()]);
    list(&root, "", &mut files)?;

    let (mut chapters, mut modules) = (BTreeMap::new(), BTreeMap::new());
    for path in files.clone() {
        let Some((name, "chapter.txt" | "files.txt")) = path.split_once('/') else { continue };
        let manifest = Manifest::parse(&fs::read_to_string(root.join(&path))?)
            .unwrap_or_else(|error| panic!("course/{path}, line {}: {}", error.line, error.cause));
        for file in &manifest.files {
            let origin = joined(name, &file.origin);
            if root.join(&origin).is_dir() {
                println!("cargo::rerun-if-changed=course/{origin}");
                list(&root, &origin, &mut files)?;
                continue;
            }
            let module =
                file.place.strip_prefix("given/steps/").and_then(|rs| rs.strip_suffix(".rs"));
            if let Some(module) = module.filter(|module| !module.contains('/')) {
                modules.insert(module.to_owned(), origin.clone());
            }
            files.insert(origin);
        }
        if !manifest.steps.is_empty() {
            modules.insert(name.to_owned(), format!("{name}/steps.rs"));
            chapters.insert(manifest.number, chapter_to_rust(name, manifest.steps.iter(), 0));
        }
    }

    let full = |path: &str| format!("{}/{path}", root.display());
    let entry = |path: &String| format!("    ({path:?}, include_str!({:?})),\n", full(path));
    let embedded = format!("&[\n{}]\n", files.iter().map(entry).collect::<String>());
    let catalogue = |path: &String| {
        let (code, name) = path.strip_prefix("languages/")?.split_once('/')?;
        let text = format!("include_str!({:?})", full(path));
        name.ends_with(".txt").then(|| format!("    [{code:?}, {name:?}, {text}],\n"))
    };
    let catalogues = format!("&[\n{}]\n", files.iter().filter_map(catalogue).collect::<String>());
    let module =
        |(name, path): (&String, &String)| format!("#[path = {:?}]\nmod {name};\n", full(path));
    let steps = format!(
        "{}\nconst CHAPTERS: &[runner::Chapter] = &[\n{}];\n",
        modules.iter().map(module).collect::<String>(),
        chapters.into_values().collect::<String>(),
    );
    println!("cargo::rerun-if-changed=course");
    println!("cargo::rustc-check-cfg=cfg(unoptimised, avx512)");
    let is_x86 = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|name| name == "x86_64");
    if is_x86 && rust_release().is_some_and(|minor| minor >= 89) {
        println!("cargo::rustc-cfg=avx512");
    }
    if env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    let out = env::var_os("OUT_DIR").expect("Cargo sets this");
    fs::write(Path::new(&out).join("embedded.rs"), embedded)?;
    fs::write(Path::new(&out).join("catalogues.rs"), catalogues)?;
    fs::write(Path::new(&out).join("steps.rs"), steps)
}

/// The 85 of `rustc 1.85.0`. A preview of a release may lack what it will have.
fn rust_release() -> Option<u32> {
    let output = std::process::Command::new(env::var_os("RUSTC")?).arg("-V").output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    Some(version.split('.').nth(1)?.parse::<u32>().ok()? - u32::from(version.contains("nightly")))
}

/// Adds the files under `folder` of `root`, but for what editors and systems leave there.
fn list(root: &Path, folder: &str, files: &mut BTreeSet<String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = joined(folder, &name);
        if root.join(&path).is_dir() {
            list(root, &path, files)?;
        } else if !name.starts_with('.') && fs::read_to_string(root.join(&path)).is_ok() {
            files.insert(path);
        }
    }
    Ok(())
}
