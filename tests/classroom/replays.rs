//! The page of a student's own search marks its first mistake, and no correct style.

use std::fs;

use backtracking::support::random::Random;
use backtracking::workbook::proof::Expected;

use crate::common::{Scratch, finish};
use crate::desk::{Desk, Variant, exercise, variants, write_switches};
use crate::transcript::{Moment, Transcript};

const SOLUTION: &str =
    "132598647956147283784326915291685734543719826678432159367851492419263578825974361";

/// A program that prints the grid that `resout` leaves.
const AFTER: &str = "fn main() {
    let mut grille = backtracking::replay::student::grille();
    backtracking::tp::resout(&mut grille);
    grille.as_flattened().iter().for_each(|digit| print!(\"{digit}\"));
}";

/// The grid at a moment of a page, where the move 12005 is a 5 in cell 12.
fn grid_at(moment: &Moment, givens: &str) -> String {
    let mut digits = givens.as_bytes().to_vec();
    moment.moves.iter().for_each(|made| digits[*made as usize / 1000] = b'0' + (made % 1000) as u8);
    String::from_utf8(digits).unwrap()
}

#[test]
#[ignore = "builds a copy, and needs node"]
fn a_replay_marks_the_first_broken_rule_and_nothing_else() {
    let extra = |function: &str, idea: &str, body: &str| Variant {
        function: function.into(),
        idea: idea.into(),
        body: body.into(),
    };
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku,queens,chess,cover");
    let is_here = |variant: &Variant| desk.root.join(&exercise(&variant.function).place).exists();
    let mut all: Vec<Variant> = variants(Expected::Right).into_iter().filter(is_here).collect();
    let correct = all.len();
    all.extend(variants(Expected::Wrong).into_iter().filter(is_here));
    all.extend([
        extra("suivant", "never ends", "loop { println!(\"again\") }"),
        extra("suivant", "overflows", "suivant(g, i, j)"),
        extra("aux", "stands still", "aux(g, i, j)"),
        extra("aux", "changes a given", "g[0][0] = 2; aux(g, 0, 1)"),
        extra("valide_reine", "forgets the diagonals", "valide_tour(x, y, part)"),
        extra("cover_item", "is blank too", &exercise("cover_item").todo()),
        extra("resout", "is blank", &exercise("resout").todo()),
    ]);
    write_switches(&desk, &all);
    fs::write(desk.root.join("src/bin/after.rs"), AFTER).unwrap();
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
        ("never ends", "sudoku", "does every loop end"),
        ("overflows", "sudoku", "stack overflow"),
        ("stands still", "sudoku", "never comes back"),
        ("changes a given", "sudoku", "it is a given"),
        ("forgets a diagonal", "bishops 4", "A clash is accepted"),
        ("never takes back", "kings 4", "was not undone"),
        ("leaves the item open", "cover", "A clash is accepted"),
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
            Some("dance" | "cover_item" | "uncover_item" | "queens_problem") => "cover 4",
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

    // Dominoes tile a board of 3×4 in 11 ways: by the links, or else on the matrix.
    for index in [usize::MAX, named("is blank too")] {
        assert!(page(index, "cover").contains("\"solutions\":11,\"fault\":null"));
    }

    let transcript = |index: usize, command: &str| {
        page(index, command);
        Transcript::of_pages(&[desk.root.join("replay.html").to_str().unwrap().into()]).remove(0)
    };
    let never = transcript(named("never undoes"), "sudoku");
    assert!(never.all("undo").all(|undo| !undo.sentence.starts_with("Undo")), "{:#?}", never.0);
    assert!(never.says("it stays on the board") && !never.says("without going on"));

    let diagonal = transcript(named("forgets the diagonals"), "queens");
    let first = diagonal.0.iter().find(|moment| moment.moves.len() == 8 && moment.kind != "choose");
    let first = first.unwrap();
    assert!(first.sentence.contains("breaks the rules") && first.marks == [0, 9], "{first:?}");
    assert_eq!((first.kind.as_str(), diagonal.end().solutions), ("reject", 92));

    // Whatever `aux` does, the page ends on the grid that it leaves.
    let mut random = Random::new(1);
    let mut compared = 0;
    for (index, variant) in all.iter().enumerate().filter(|(_, variant)| variant.function == "aux")
    {
        let mut givens = SOLUTION.as_bytes().to_vec();
        random.permutation(81)[..45].iter().for_each(|&cell| givens[cell] = b'0');
        let givens = String::from_utf8(givens).unwrap();
        let page = transcript(index, &format!("sudoku {givens}"));
        if page.end().sentence.starts_with("Your search returns")
            && variant.idea != "changes a given"
        {
            let mut after = desk.command(desk.root.join("target/debug/after"));
            let left = finish(after.arg(&givens).env("VARIANT", index.to_string()), b"").out;
            assert!(left.ends_with(&grid_at(page.end(), &givens)), "{}", variant.idea);
            compared += 1;
        }
    }
    assert!(compared > 10, "{compared}");

    fs::write(desk.root.join("replay.html"), "my own page").unwrap();
    desk.cargo(&["run", "--profile=test", "--bin", "sudoku", "--", "--html", "replay.html"])
        .assert_refused(&["is no replay"]);
    assert_eq!(desk.read("replay.html"), "my own page");
}
