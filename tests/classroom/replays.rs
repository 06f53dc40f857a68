//! The page of a student's own search marks its first mistake, and no correct style.

use std::fs;

use backtracking::workbook::proof::Expected;

use crate::common::{Scratch, finish};
use crate::desk::{Desk, Variant, exercise, variants, write_switches};

#[test]
#[ignore = "builds a copy"]
fn a_replay_marks_the_first_broken_rule_and_nothing_else() {
    let extra = |function: &str, idea: &str, body: &str| Variant {
        function: function.into(),
        idea: idea.into(),
        body: body.into(),
    };
    let mut all = variants(Expected::Right);
    let correct = all.len();
    all.extend(variants(Expected::Wrong));
    all.extend([
        extra("suivant", "never ends", "loop { println!(\"again\") }"),
        extra("suivant", "overflows", "suivant(g, i, j)"),
        extra("aux", "stands still", "aux(g, i, j)"),
        extra("aux", "changes a given", "g[0][0] = 2; aux(g, 0, 1)"),
        extra("resout", "is blank", &exercise("resout").todo()),
    ]);
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku,queens,chess");
    all.retain(|variant| desk.root.join(&exercise(&variant.function).place).exists());
    write_switches(&desk, &all);
    let built = desk.cargo(&["build", "--profile=test"]);
    assert_eq!(built.code, 0, "{}", built.err);

    let page = |index: usize, command: &str| {
        let mut words = command.split(' ');
        let mut binary = desk.command(desk.root.join("target/debug").join(words.next().unwrap()));
        let ran = finish(
            binary.args(words).args(["--html", "replay.html"]).env("VARIANT", index.to_string()),
            b"",
        );
        assert_eq!(ran.code, 0, "{ran:#?}");
        desk.read("replay.html")
    };
    let named = |idea: &str| all.iter().rposition(|variant| variant.idea == idea).expect(idea);
    for (idea, command, words) in [
        ("never undoes", "sudoku", "was not undone"),
        ("forgets the box", "sudoku", "A clash is accepted"),
        ("stops at 8", "sudoku", "without going on from 9"),
        ("goes on after a solution, as with a plain return", "sudoku", "goes on and erases it"),
        (
            "trusts the givens",
            "sudoku 113789456456123789789456123231897564564231897897564231312978645645312978978645310",
            "clash",
        ),
        ("runs off the grid", "sudoku", "index out of bounds"),
        ("never ends", "sudoku", "a loop never ends"),
        ("overflows", "sudoku", "The stack overflows"),
        ("stands still", "sudoku", "never comes back"),
        ("changes a given", "sudoku", "it is a given"),
        ("forgets a diagonal", "bishops 4", "A clash is accepted"),
        ("never takes back", "kings 4", "was not undone"),
        ("subtracts below zero", "queens", "subtract with overflow"),
        ("keeps the last column's results", "queens", "reached 92 solutions, but returns"),
    ] {
        let text = page(named(idea), command);
        assert!(!text.contains("\"fault\":null") && text.contains(words), "{idea}");
    }
    for index in (0..correct).chain([named("is blank"), usize::MAX]) {
        let command = match all.get(index).map(|variant| &variant.function[..]) {
            Some("resout_pieces" | "longueur" | "concatener") => "queens",
            Some("place_pieces" | "diagonals") => "bishops 4",
            _ => "sudoku",
        };
        let text = page(index, command);
        assert!(
            text.contains("\"fault\":null") && !text.contains("\"solutions\":0"),
            "{:?}",
            all.get(index).map(|variant| &variant.idea)
        );
    }
    assert!(page(usize::MAX, "sudoku").contains("\"calls\":118,\"solutions\":1,"));
    assert!(page(usize::MAX, "queens").contains("\"calls\":2057,\"solutions\":92,"));

    fs::write(desk.root.join("replay.html"), "my own page").unwrap();
    desk.cargo(&["run", "--profile=test", "--bin", "sudoku", "--", "--html", "replay.html"])
        .assert_refused(&["is no replay"]);
    assert_eq!(desk.read("replay.html"), "my own page");
}
