//! The course's figures are what the searches draw today.
//!
//! `REDRAW=1 cargo test --test library figures` writes them again. They hold numbers and symbols
//! but no words, so that they serve the course in any language.

mod canvas;
mod tree;

mod chess;
mod cover;
mod first;
mod growth;
mod pistes;
mod sat;

use std::path::Path;
use std::{env, fs};

/// Compares the files of `course/CHAPTER/figures` with `figures`, each a name and an SVG.
fn compare(chapter: &str, figures: &[(&str, String)]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("course").join(chapter).join("figures");
    for (name, drawn) in figures {
        let path = folder.join(name);
        if env::var_os("REDRAW").is_some() {
            fs::create_dir_all(&folder).unwrap();
            fs::write(&path, drawn).unwrap();
        }
        let stored = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        assert!(stored == *drawn, "{} is out of date: run with REDRAW=1", path.display());
    }
    let stored = fs::read_dir(&folder).unwrap().count();
    assert_eq!(stored, figures.len(), "{} has a figure that nothing draws", folder.display());
}

#[test]
fn those_of_the_chess_pieces_are_up_to_date() {
    compare("queens", &[("four-queens.svg", chess::four_queens())]);
    compare("chess", &[("groups.svg", chess::groups()), ("bound.svg", chess::bound())]);
}

#[test]
fn those_of_exact_cover_are_up_to_date() {
    compare("cover", &cover::all());
}

#[test]
fn those_of_sat_are_up_to_date() {
    compare("sat", &sat::all());
}

#[test]
fn those_of_the_pistes_are_up_to_date() {
    compare("pistes", &pistes::all());
}

#[test]
fn those_of_the_first_searches_are_up_to_date() {
    compare("first", &[first::all(), vec![("growth.svg", growth::draw())]].concat());
}
