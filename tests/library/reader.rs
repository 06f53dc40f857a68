//! `puzzle::read`: every kind of spelling gives the same puzzle, and every fault is told.

use std::fs;

use crate::common::data;
use backtracking::puzzle::{Cell, Digit, Format, Grid, Puzzle, read};
use backtracking::support::random::Random;

const HANDOUT: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// Its first, fifth and last rows are empty, as are its first and last columns.
const SPARSE: &str =
    "000000000000195000098000060000060000000000000000020000060000280000419000000000000";

fn grid(digits: &str) -> Grid {
    Grid::from_digits(digits.bytes().map(|digit| (digit - b'0').into()).collect()).unwrap()
}

/// Each puzzle's givens, or its error.
fn all(text: &str) -> Vec<Result<Grid, String>> {
    let items = read(text.as_bytes());
    items.map(|item| Ok(item.map_err(|e| e.to_string())?.puzzle.givens().clone())).collect()
}

#[track_caller]
fn assert_reads(text: &str, expected: &Grid) {
    assert_eq!(all(text), [Ok(expected.clone())], "in\n{text}");
}

#[track_caller]
fn assert_fails(text: &str, words: &[&str]) {
    match &all(text)[..] {
        [Err(error)] => assert!(words.iter().all(|w| error.contains(w)), "{error}\nin\n{text}"),
        items => panic!("{items:?}\nin\n{text}"),
    }
}

/// The rows of a 9×9 grid, with the `#`s of `pattern` filled by its cells.
fn rows(digits: &str, pattern: &str, blank: &str) -> Vec<String> {
    let mut cells = digits.chars().map(|c| if c == '0' { blank.into() } else { c.to_string() });
    let mut fill = |sign: char| if sign == '#' { cells.next().unwrap() } else { sign.into() };
    (0..9).map(|_| pattern.chars().map(&mut fill).collect()).collect()
}

fn packed(digits: &str) -> Vec<String> {
    rows(digits, "#########", "0")
}

/// The rows, with `border` between the bands.
fn banded(rows: &[String], border: &str) -> String {
    rows.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(&format!("\n{border}\n"))
}

#[test]
fn every_sample_holds_the_handouts_puzzle() {
    let samples: Vec<_> = fs::read_dir(data("formats")).unwrap().collect();
    assert!(samples.len() >= 19);
    for sample in samples {
        let path = sample.unwrap().path();
        let puzzles: Vec<_> =
            read(fs::File::open(&path).unwrap()).map(|entry| entry.unwrap().puzzle).collect();
        assert_eq!(puzzles, [Puzzle::sudoku(grid(HANDOUT))], "{path:?}");
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn any_blank_goes_with_any_separator_and_any_border() {
    let patterns = [
        "#########",
        "### ### ###",
        "###|###|###",
        "# # # # # # # # #",
        "  # # #  # # #  # # #  ",
        "| # # # | # # # | # # # |",
        "║ # │ # │ # ║ # │ # │ # ║ # │ # │ # ║",
        "#,#,#,#,#,#,#,#,#",
        "#; #; #; #; #; #; #; #; #;",
        "#\t#\t#\t#\t#\t#\t#\t#\t#",
        "[#, #, #, #, #, #, #, #, #], // a row",
        "[|#;#;#;#;#;#;#;#;#|];",
        ": # # # : # # # : # # # :",
        "# & # & # & # & # & # & # & # & # \\\\",
        "[\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\"],",
        "\"#########\",",
    ];
    for digits in [HANDOUT, SPARSE] {
        for pattern in patterns {
            let delimited = pattern.matches([',', ';', '\t', '&']).count() >= 8;
            let mut blanks = vec!["0", ".", "·", "_", "-", "x", "X", "*", "?"];
            blanks.extend((!pattern.contains("##")).then_some(["-1", "None"]).iter().flatten());
            blanks.extend((delimited && !pattern.ends_with("#;")).then_some(""));
            for blank in blanks {
                let rows = rows(digits, pattern, blank);
                assert_reads(&rows.join("\n"), &grid(digits));
                assert_reads(&rows.join("\n\n"), &grid(digits));
                for border in [
                    "",
                    "------+-------+------",
                    "---------",
                    "═══╬═══╬═══",
                    "...................",
                    "# band",
                ] {
                    assert_reads(&banded(&rows, border), &grid(digits));
                }
            }
        }
    }
}

#[test]
fn a_space_is_a_blank_between_rules() {
    let patterns = [
        "| # # # | # # # | # # # |",
        "    | # # # | # # # | # # # |",
        " # # # | # # # | # # #",
        "# # # | # # # | # # #",
        "|###|###|###|",
        "###|###|###",
        "|# # #|# # #|# # #|",
        "| #  #  # | #  #  # | #  #  # |",
        "| # | # | # || # | # | # || # | # | # |",
        "|#|#|#|#|#|#|#|#|#|",
    ];
    for digits in [HANDOUT, SPARSE, &"0".repeat(81)] {
        for pattern in patterns {
            let rows = rows(digits, pattern, " ");
            let trimmed: Vec<String> = rows.iter().map(|row| row.trim_end().into()).collect();
            assert_reads(&banded(&rows, "----+----"), &grid(digits));
            assert_reads(&banded(&trimmed, "-------|-------"), &grid(digits));
        }
    }
    let mut shifted = rows(HANDOUT, "| # # # | # # # | # # # |", " ");
    shifted[1] = "|  6    | 1 9 5 |       |".into();
    assert_fails(&shifted.join("\n"), &["line 2"]);
}

#[test]
fn one_line_takes_any_spelling_and_any_company() {
    let nested = rows(HANDOUT, "[#,#,#,#,#,#,#,#,#]", "0").join(", ");
    let lines = [
        format!("grid = [{nested}]"),
        format!("{{\"board\": [{nested}], \"level\": 3}}"),
        format!("int[][] b = new int[][] {{{}}};", nested.replace('[', "{").replace(']', "}")),
        nested.replace('[', "[\n").replace(',', ",\n").replace(']', "\n]"),
        packed(HANDOUT).join("/"),
        packed(HANDOUT).join(" "),
        rows(HANDOUT, "# # # # # # # # #", ".").join(" "),
        rows(HANDOUT, "#,#,#,#,#,#,#,#,#", "").join(","),
        HANDOUT.replace('0', "-"),
        format!("17,\"{HANDOUT}\",\"{SOLUTION}\",30,2.5"),
        format!("{SOLUTION};{HANDOUT}"),
        format!("Puzzle: {HANDOUT}\nSolution: {SOLUTION}"),
        format!("da39a3ee5e6b4b0d3255bfef95601890afd80709\t{HANDOUT} # easy"),
        format!("{}\n{}\n{}", &HANDOUT[..27], &HANDOUT[27..54], &HANDOUT[54..]),
    ];
    for line in lines {
        assert_reads(&line, &grid(HANDOUT));
    }
}

#[test]
fn titles_labels_and_solutions_are_passed_over() {
    let body = packed(HANDOUT).join("\n");
    let titles = ["2022", "No. 1234", "12.05.2021", "SUDOKU PUZZLE", "Level 3/5\n=========", "9"];
    for title in titles.into_iter().chain([
        "2021-05-12 10:30",
        "12/05/2021",
        "*** 12 ***",
        "(c) 2022",
        "9 9 9",
        "Sudoku\n---------",
        "https://example.org/9x9",
    ]) {
        assert_reads(&format!("{title}\n{body}\n"), &grid(HANDOUT));
        assert_reads(
            &format!("{title}\n\n{body}\n\nRated 7.1 on 2021-05-12\n\n{title}"),
            &grid(HANDOUT),
        );
    }
    assert_reads(&format!("{body}\n\nSolution:\n{}", packed(SOLUTION).join("\n")), &grid(HANDOUT));
    let labelled = |labels: &str, pattern| {
        let rows = labels.chars().zip(rows(HANDOUT, pattern, "0"));
        rows.map(|(label, row)| format!("{label}{row}\n")).collect::<String>()
    };
    let lettered = labelled("ABCDEFGHJ", " | # # # | # # # | # # #");
    assert_reads(&format!("    1 2 3   4 5 6   7 8 9\n{lettered}"), &grid(HANDOUT));
    let indexed = labelled("012345678", ",#,#,#,#,#,#,#,#,#");
    assert_reads(&format!(",0,1,2,3,4,5,6,7,8\n{indexed}"), &grid(HANDOUT));
    let numbered = packed(HANDOUT).into_iter().zip(1..).map(|(row, n)| format!("Row {n}: {row}\n"));
    assert_reads(&numbered.collect::<String>(), &grid(HANDOUT));
    let table = rows(HANDOUT, "|#|#|#|#|#|#|#|#|#|", " ").join("\n");
    assert_reads(&format!("|1|2|3|4|5|6|7|8|9|\n{}|\n{table}", "|---".repeat(9)), &grid(HANDOUT));
    let inset = rows(HANDOUT, ",#,#,#,#,#,#,#,#,#", "").join("\n");
    assert_reads(&format!("Sudoku,,,,,,,,,\n,,,,,,,,,\n{inset}"), &grid(HANDOUT));
    assert_reads(
        &rows(HANDOUT, "#.0 #.0 #.0 #.0 #.0 #.0 #.0 #.0 #.0", "0").join("\n"),
        &grid(HANDOUT),
    );
}

#[test]
fn a_misshapen_grid_is_one_error_with_its_place_and_cause() {
    let with = |row: usize, text: &str| {
        let mut rows = packed(HANDOUT);
        rows[row] = text.into();
        rows.join("\n")
    };
    assert_fails(&with(0, "53007000"), &["line 1", "8 cells"]);
    assert_fails(&with(0, "53007"), &["line 1", "5 cells"]);
    assert_fails(&with(8, "0000800790"), &["line 9", "10 cells"]);
    assert_fails(&with(3, "80006o003"), &["line 4", "r4c6", "`O`"]);
    assert_fails(&with(3, "8 0 0 0 10 0 0 0 3"), &["line 4", "r4c5", "10"]);
    assert_fails(&with(3, "and so on"), &["line 4", "no row"]);
    assert_fails(&with(3, ""), &["8 rows"]);
    assert_fails(&with(0, "123456780\n530070000"), &["10 rows"]);
    assert_fails(&HANDOUT[..80], &["line 1", "80 cells"]);
    assert_fails(&format!("{HANDOUT}0"), &["82 cells"]);
    assert_fails(&format!("{},{SOLUTION}", &HANDOUT[1..]), &["80 cells"]);
    assert_fails(&format!("{HANDOUT} {}", HANDOUT.replace('5', "1")), &["two grids"]);
    assert_fails(&packed(HANDOUT).join("\n").replace('0', " "), &["a space is a blank only"]);
    assert_fails("", &["empty"]);
    assert_fails("Dear diary,\nnothing today.", &["line 1", "no puzzle"]);
    assert_fails("PK\x03\x04\0\0", &["binary"]);
    assert_fails(&"1".repeat(2 << 20), &["limit"]);
    assert_fails(&"1 ".repeat(401 * 401), &["limit"]);
    assert_fails(&"12|..|..\n".repeat(6), &["boxes", "2 wide, not 3"]);
    // Borders of dashes do not stand in for missing rows of dots.
    let short = banded(&rows(HANDOUT, "###|###|###", ".")[..7], "---|---|---");
    assert_fails(&short, &["7 rows"]);
}

#[test]
fn pencil_marks_are_refused_as_such() {
    let marked = rows(HANDOUT, "| #  #  # | #  #  # | #  #  # |", "1248");
    assert_fails(&banded(&marked, "+-----+-----+"), &["pencil marks"]);
    assert_fails(&marked.join(" "), &["pencil marks"]);
    assert_fails(&"12.4...8.".repeat(81), &["pencil marks"]);
}

#[test]
fn where_two_readings_are_possible_the_error_names_both() {
    let sheet = rows(SPARSE, "#,#,#,#,#,#,#,#,#", "").join("\n");
    assert_fails(&format!("{sheet}\n,,,,,,,,"), &["empty row", "separator"]);
    assert_fails(
        &sheet.lines().map(|row| format!("{row},\n")).collect::<String>(),
        &["empty cells or a margin"],
    );
    assert_fails(&"1.....2..3.....4\n".repeat(16), &["one grid, or 16 small ones"]);
    assert_eq!(all(&"1.....2..3.....4\n".repeat(17)), vec![Ok(grid("1000002003000004")); 17]);
    assert_fails(&spelt(&pattern(16), "0123456789ABCDEF", '.'), &["0 could be a blank", "0 to F"]);
}

#[test]
fn a_bad_puzzle_keeps_its_place_among_the_others() {
    let is_read = |text: &str| all(text).iter().map(Result::is_ok).collect::<Vec<_>>();
    let bad_lines = [
        &SPARSE[..64],
        &"0".repeat(16),
        &HANDOUT[..80],
        &HANDOUT[..30],
        &HANDOUT[..9],
        "12",
        "oops",
        "1\x002",
        &"1".repeat((1 << 20) + 1),
        "@@@",
        "1 2 3",
    ];
    for bad in bad_lines {
        let list = format!("puzzle\n{HANDOUT}\n{bad}\n{bad}\n\n{SPARSE}\npuzzle\n{HANDOUT}\n{bad}");
        assert_eq!(is_read(&list), [true, false, false, true, true, false], "{bad}");
        assert!(all(&list)[2].as_ref().unwrap_err().starts_with("line 4: "), "{bad}");
    }
    let (good, short) = (packed(HANDOUT), &packed(HANDOUT)[..8]);
    for between in ["\n\n", "\nGrid 02\n", "\n# next\n"] {
        let grids = [good.join("\n"), short.join("\n"), banded(&good, ""), good.join("\n")];
        assert_eq!(is_read(&grids.join(between)), [true, false, true, true], "{between:?}");
    }
    for (pattern, blank, between) in [
        ("#########", "0", "\n"),
        ("#,#,#,#,#,#,#,#,#", "", "\n,,,,,,,,\n"),
        ("| # # # | # # # | # # # |", " ", "\n\n"),
    ] {
        let grids = [HANDOUT, SPARSE, HANDOUT].repeat(4);
        let texts: Vec<_> = grids.iter().map(|g| rows(g, pattern, blank).join("\n")).collect();
        let expected: Vec<_> = grids.iter().map(|digits| Ok(grid(digits))).collect();
        assert_eq!(all(&texts.join(between)), expected, "{pattern}");
    }
}

/// A full grid of this side.
fn pattern(side: usize) -> Grid {
    let (height, width) = Puzzle::sudoku(Grid::empty(side)).box_shape().unwrap();
    let digit = |cell: Cell| (cell.row % height * width + cell.row / height + cell.column) % side;
    Grid::from_digits(Grid::empty(side).cells().map(|c| digit(c) as Digit + 1).collect()).unwrap()
}

fn thinned(mut grid: Grid, percent_kept: usize, random: &mut Random) -> Grid {
    grid.cells().filter(|_| !random.chance(percent_kept)).for_each(|cell| grid[cell] = 0);
    grid
}

fn spelt(grid: &Grid, alphabet: &str, blank: char) -> String {
    let sign = |&digit: &Digit| match digit {
        0 => blank,
        _ => alphabet.as_bytes()[usize::from(digit) - 1].into(),
    };
    let row = |row: &[Digit]| row.iter().map(sign).chain(['\n']).collect::<String>();
    grid.digits().chunks(grid.side()).map(row).collect()
}

#[test]
fn larger_grids_are_read_in_their_usual_alphabets() {
    let mut random = Random::new(1);
    for (alphabet, blanks) in [
        ("123456789ABC", ".0x"),
        ("0123456789ABCDEF", ".-x"),
        ("0123456789abcdef", "._"),
        ("123456789ABCDEFG", ".0*"),
        ("ABCDEFGHIJKLMNOP", ".0-"),
        ("123456789ABCDEFGHIJKLMNOP", ".0x"),
        ("ABCDEFGHIJKLMNOPQRSTUVWXY", ".0"),
    ] {
        for blank in blanks.chars() {
            for percent in [20, 50, 95] {
                let grid = thinned(pattern(alphabet.len()), percent, &mut random);
                let text = spelt(&grid, alphabet, blank);
                assert_reads(&format!("Giant no 3\n{text}"), &grid);
                assert_reads(&text.replace('\n', ""), &grid);
                assert_reads(&text.chars().flat_map(|sign| [sign, ' ']).collect::<String>(), &grid);
            }
        }
    }
}

#[test]
fn a_zero_that_could_be_a_symbol_is_remarked_on() {
    let remark = |text: &str| read(text.as_bytes()).next().unwrap().unwrap().remark;
    let grid = thinned(pattern(16), 50, &mut Random::new(2));
    assert!(remark(&spelt(&grid, "0123456789ABCDEF", '.')).unwrap().contains("0 is a symbol"));
    assert!(remark(&spelt(&grid, "0123456789ABCDEF", '0')).unwrap().contains("read as a blank"));
    assert_eq!(remark(&spelt(&grid, "123456789ABCDEFG", '0')), None);
}

#[test]
#[ignore = "slow unless optimised"]
fn what_we_write_is_read_back_at_any_size() {
    let mut random = Random::new(3);
    for side in (4..=17).chain([25, 27, 36, 49, 64, 81, 100, 144]) {
        for percent in [0, 45, 100] {
            let grid = thinned(pattern(side), percent, &mut random);
            for format in [Format::Plain, Format::Line, Format::Boxed] {
                let text = grid.written(format);
                assert_reads(&text, &grid);
                if side <= 36 && percent > 0 {
                    assert_eq!(
                        all(&format!("{text}\n{text}")),
                        [Ok(grid.clone()), Ok(grid.clone())]
                    );
                }
            }
        }
    }
}
