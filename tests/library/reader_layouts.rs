//! `puzzle::read` accounts for everything: what looks like cells is used, known, or named.

use backtracking::puzzle::{Entry, Game, read};

use crate::common::{data, sized};
use crate::layouts::{nested, sample};

const GRID: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn digits(entry: &Entry) -> String {
    entry.puzzle.givens().digits().iter().map(u16::to_string).collect()
}

/// Each puzzle as digits, or its error.
fn all(text: &str) -> Vec<Result<String, String>> {
    let show = |item: Result<Entry, _>| item.map(|entry| digits(&entry));
    read(text.as_bytes()).map(|item| show(item).map_err(|error| format!("{error}"))).collect()
}

fn in_rows(digits: &str) -> String {
    (0..9).map(|row| format!("{}\n", &digits[9 * row..][..9])).collect()
}

#[test]
fn any_mix_of_layouts_is_read_rightly_or_refused() {
    let (seeds, mut read_whole) = (sized(300, 10_000), 0);
    for seed in 0..seeds {
        let sample = sample(seed as u64);
        let items = all(&sample.text);
        let puzzles: Vec<String> = items.iter().flatten().cloned().collect();
        let mut written = sample.puzzles.iter();
        let in_order = puzzles.iter().all(|puzzle| written.any(|other| other == puzzle));
        let is_refused = puzzles.len() < items.len();
        assert!(
            in_order && (is_refused || puzzles == sample.puzzles),
            "seed {seed}: {items:?} in\n{}",
            sample.text
        );
        read_whole += usize::from(!is_refused);
    }
    // Refusing everything would pass the above.
    assert!(10 * read_whole >= 8 * seeds, "{read_whole} of {seeds}");
}

#[test]
fn an_array_gives_each_of_its_puzzles_whatever_its_line_breaks() {
    for seed in 0..sized(300, 10_000) {
        let sample = nested(seed as u64);
        let expected = Vec::from_iter(sample.puzzles.into_iter().map(Ok));
        assert_eq!(all(&sample.text), expected, "seed {seed}, in\n{}", sample.text);
    }
}

#[test]
fn only_a_label_or_its_own_puzzle_makes_a_full_grid_a_solution() {
    let spelt =
        |text: &str| text.replace('P', GRID).replace('S', SOLUTION).replace('E', &"0".repeat(81));
    for (text, expected) in [
        (r#"["P", "S"]"#, "P"),
        (r#"[["S", "P"], ["S", "P"]]"#, "PP"),
        ("{\n\"a\": \"P\",\n\"b\": \"S\"\n}", "P"),
        (r#"[{"grid": "P"}, {"grid": "S"}]"#, "PS"),
        (r#"["E", "S", "S"]"#, "ESS"),
        (r#"{"solution": null, "grid": "S"}"#, "S"),
        (r#"{"grid": "S", "solution": "S"}"#, "S"),
        ("{\"solution\": \"S\"}\n{\"solution\": \"S\"}", "SS"),
        ("P\nS", "PS"),
    ] {
        let expected = Vec::from_iter(expected.chars().map(|name| Ok(spelt(&name.to_string()))));
        assert_eq!(all(&spelt(text)), expected, "{text}");
    }
}

#[test]
fn a_string_or_a_column_may_be_a_whole_grid() {
    let column = GRID.chars().flat_map(|digit| [digit, '\n']).collect::<String>();
    for (text, grid) in [
        (format!("[{0:?}, {0:?}]", in_rows(GRID)), GRID),
        (format!("grids = [\"\"\"\n{0}\"\"\",\n\"\"\"\n{0}\"\"\"]", in_rows(GRID)), GRID),
        (format!("{column}\n{column}"), GRID),
        (format!("2022\n{}", in_rows(GRID).repeat(2)), GRID),
        ("[{\"p\": \"1.3.3..2.14.4.21\"}, \"1.3.3..2.14.4.21\"]".into(), "1030300201404021"),
    ] {
        assert_eq!(all(&text), vec![Ok(grid.into()); 2], "{text}");
    }
    assert_eq!(all(&in_rows(GRID).repeat(40)), vec![Ok(GRID.into()); 40]);
}

#[test]
fn a_table_has_an_id_then_a_cell_a_field() {
    let fields = GRID.chars().flat_map(|digit| [',', digit]).collect::<String>();
    let names: String = (1..=81).map(|column| format!(",c{column}")).collect();
    let numbers: String = (0..81).map(|column| format!(",{column}")).collect();
    for header in [String::new(), format!("id{names}\n"), format!("{numbers}\n")] {
        for ids in [["0", "1"], ["1", "2"], ["7", "9"], ["17", "2031"], ["easy", "p12"]] {
            let text = format!("{header}{}{fields}\n{}{fields},7.2\n", ids[0], ids[1]);
            assert_eq!(all(&text), vec![Ok(GRID.into()); 2], "{text}");
        }
    }
    let one_more = all(&format!("{},0", &fields[1..]));
    assert!(matches!(&one_more[..], [Err(error)] if error.contains("82 cells")), "{one_more:?}");
}

#[test]
fn triples_of_row_column_and_digit_are_no_grid() {
    let givens = GRID.char_indices().filter(|&(_, digit)| digit != '0');
    for (form, first) in
        [("rcd ", 1), ("rcd ", 0), ("r,c,d,", 1), ("(r, c, d), ", 1), ("r c d ", 0)]
    {
        let triple = |(place, digit): (usize, char)| {
            let [row, column] = [place / 9, place % 9].map(|index| (index + first).to_string());
            form.replace('r', &row).replace('c', &column).replace('d', &digit.to_string())
        };
        for count in [20, 27, 30] {
            let text: String = givens.clone().take(count).map(triple).collect();
            let items = all(text.trim_end_matches([',', ' ']));
            assert!(
                matches!(&items[..], [Err(error)] if error.contains("triples")),
                "{items:?} in {text}"
            );
        }
    }
}

#[test]
fn the_header_of_a_large_variant_gets_no_remark() {
    let mut reader = read("100 100 100\ng sudoku\n".as_bytes());
    assert_eq!(reader.next().unwrap().unwrap().remark, None);
    assert_eq!((reader.next(), reader.passed_over()), (None, None));
}

#[test]
fn cells_that_are_passed_over_are_named() {
    let (body, other) =
        (in_rows(GRID), SOLUTION.replace('5', "_").replace('3', "5").replace('_', "3"));
    for (text, line) in [
        (format!("the first row was 5 3 0 0 7 0 0 0 1 at first\n{body}"), 1),
        (format!("{}\n\n{body}", &GRID[..30]), 1),
        (format!("{body}\nand then came the row 1 2 3 . . . 4 5 6 too"), 11),
        (format!("{GRID},{other}"), 1),
        (format!("{{\"grid\": \"{GRID}\", \"more\": [1,2,3,0,0,0,0,0,0]}}"), 1),
    ] {
        let mut reader = read(text.as_bytes());
        let entry = reader.next().unwrap().unwrap();
        assert!(digits(&entry) == GRID && reader.next().is_none(), "{text}");
        let remark = entry.remark.or(reader.passed_over()).unwrap_or_default();
        assert!(remark.ends_with(&format!("passed over on line {line}")), "{remark} in\n{text}");
    }
    let titled = format!("Sudoku 12, of 2021-05-12 10:30:59\n{body}\nRated 7.1 by 200\n");
    let mut reader = read(titled.as_bytes());
    assert_eq!(reader.next().unwrap().unwrap().remark, None);
    assert_eq!((reader.next(), reader.passed_over()), (None, None));
}

#[test]
fn a_solution_never_stands_in_for_a_puzzle_that_cannot_be_read() {
    for puzzle in [GRID.replace('0', "o"), GRID.replace('0', "@"), GRID[1..].into()] {
        for text in [
            format!("{puzzle},{SOLUTION}"),
            format!("{{\"a\": \"{puzzle}\", \"b\": \"{SOLUTION}\"}}"),
        ] {
            assert!(matches!(all(&text)[..], [Err(_)]), "{text}");
        }
    }
    // Alone, or in a list under that title, a solution is what there is to check.
    assert_eq!(all(&format!("{{\"solution\": \"{SOLUTION}\"}}")), [Ok(SOLUTION.into())]);
    assert_eq!(all(&format!("solution\n{SOLUTION}\n{SOLUTION}")), vec![Ok(SOLUTION.into()); 2]);
}

#[test]
fn a_map_of_regions_makes_a_jigsaw_or_is_named() {
    let sample = std::fs::read_to_string(data("misread/jigsaw-two-layers.txt")).unwrap();
    let lines: Vec<&str> = sample.lines().collect();
    let (givens, map) = (lines[1..10].join("\n"), lines[10..].join("\n"));
    let jigsaw = read(sample.as_bytes()).next().unwrap().unwrap().puzzle;
    assert_eq!((jigsaw.game(), jigsaw.rules().len()), (Game::Jigsaw, 9));
    let letter = |sign: char| sign.to_digit(10).map_or(sign, |k| char::from(b'@' + k as u8));
    let lettered: String = map.chars().filter(|&sign| sign != ' ').map(letter).collect();
    for between in ["\n", "\n\n", "\n\nRegions:\n"] {
        for map in [&map, &lettered] {
            let text = format!("{givens}{between}{map}\n\n").repeat(3);
            let puzzles: Vec<_> =
                read(text.as_bytes()).map(|entry| entry.unwrap().puzzle).collect();
            assert_eq!(puzzles, vec![jigsaw.clone(); 3], "{text}");
        }
    }
    assert!(
        all(&format!("{map}\n\n{givens}"))[0].as_ref().unwrap_err().contains("map of a jigsaw")
    );
    let line = |rows: &str| rows.replace([' ', '\n'], "").replace('-', ".");
    let text = format!("{} {}", line(&givens), line(&map));
    assert_eq!(Vec::from_iter(read(text.as_bytes()).map(|entry| entry.unwrap().puzzle)), [jigsaw]);
}

#[test]
fn a_header_is_told_from_a_first_row_or_both_are_named() {
    let dashed = |digits: &str| in_rows(digits).replace('0', "-");
    let last_row_empty = format!("{}000000000", &GRID[..72]);
    // The 5 under the 5 shows that the header is no row.
    let clashing = last_row_empty.replace("800060003", "800050003");
    assert_eq!(all(&format!("123456789\n{}", dashed(&clashing))), [Ok(clashing)]);
    let calm = format!("{}{}", "000000001".repeat(8), "0".repeat(9));
    let error = all(&format!("123456789\n{}", dashed(&calm))).remove(0).unwrap_err();
    assert!(error.contains("a row or the columns' numbers"), "{error}");
}
