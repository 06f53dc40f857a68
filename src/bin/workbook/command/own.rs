//! `workbook try`: a search of the student's own.

use super::argument::argument;
use super::say;
use crate::copy::StudentCopy;
use crate::course::language;
use crate::course::manifest::is_identifier;
use crate::layout::untested;
use crate::text_files::{read_source, rewrite, write_file};
use backtracking::cli::{Args, Error, Exit, Result};
use backtracking::input::quote;
use backtracking::support::language::tr;

/// The program that it starts from, in the course's folder.
pub const TEMPLATE: &str = "common/try.rs";
/// Cargo keeps these names for its own folders, and a copy has the others.
const RESERVED: [&str; 7] =
    ["build", "deps", "examples", "incremental", "backtracking", "given", "main"];

pub fn start(args: &Args) -> Result<Exit> {
    let (name, copy) = (argument(args, "NAME")?.to_string_lossy(), StudentCopy::open()?);
    let name = name.strip_suffix(".rs").unwrap_or(&name);
    if !is_identifier(&name.replace('-', "_")) || RESERVED.contains(&name) {
        return Err(Error::new(tr!(
            "{name} cannot name a program: choose a word of your own, of letters, digits and _",
            name = quote(name)
        )));
    }
    let (place, manifest) = (format!("src/bin/{name}.rs"), copy.root.join("Cargo.toml"));
    let (path, text) = (copy.root.join(&place), read_source(&manifest)?);
    let mut tables =
        text.split("[[bin]]").skip(1).map(|rest| rest.split("\n[").next().unwrap_or(""));
    let is_listed = tables.any(|table| table.contains(&format!("name = {name:?}")));
    let course = copy.course()?;
    let mut ours = course.known.iter().flat_map(|chapter| &chapter.files);
    if path.exists() || path.with_extension("").exists() || ours.any(|file| file.place == place) {
        return Err(Error::new(tr!(
            "{place} is taken, by you or by a chapter; choose another name",
            place
        )));
    }
    let program = language::file(copy.language(), TEMPLATE, &place)?;
    write_file(&path, program.replace(r"--bin NAME", &format!(r"--bin {name}")))?;
    if !is_listed {
        // Cargo would otherwise build it as a test, and an error in it would stop the steps.
        rewrite(&manifest, &format!("{}\n{}", text.trim_end(), untested("bin", name)))?;
    }
    say(tr!(
        "Your program is {place}. It works already: cargo run --bin {name} -- --tree",
        place,
        name
    ))
}
