//! Random files of puzzles, as people and programs lay them out.

use backtracking::support::random::Random;

const PUZZLE: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// A text, and the puzzles that its author wrote in it, each as 81 digits.
pub struct Sample {
    pub text: String,
    pub puzzles: Vec<String>,
}

/// The file of this seed: one to three puzzles in the same layout.
pub fn sample(seed: u64) -> Sample {
    let mut random = Random::new(seed);
    let grids = related(&mut random);
    let (style, write) = (random.bits(), [drawn, drawn, coded, listed][random.below(4)]);
    let texts: Vec<_> = grids.iter().map(|grid| write(grid, &mut Random::new(style))).collect();
    let between = pick(&mut random, &["\n", "\n\n", "\n\n", "\n# next\n", "\n\nGrid 02\n"]);
    // Nobody parts the bands of a grid by an empty line, and not the grids themselves.
    let between = if between == "\n" && texts[0].contains("\n\n") { "\n\n" } else { between };
    let text = [
        pick(&mut random, &TITLES),
        &texts.join(between),
        pick(&mut random, &["", "\n", "\n", "\n\n", "\n\nRated 7.1 on 2021-05-12\n", "\n```\n"]),
    ];
    let quote = pick(&mut random, &["", "", "", "", "", "> ", "    "]);
    let text = text.concat().lines().map(|line| format!("{quote}{line}\n")).collect();
    Sample { text, puzzles: grids.into_iter().map(|grid| grid.puzzle).collect() }
}

const TITLES: [&str; 16] = [
    "",
    "",
    "",
    "",
    "Sudoku n° 12 du 3 mai 2022\n\n",
    "2022\n",
    "No. 1234\n",
    "Level 3/5\n=========\n",
    "12.05.2021\n",
    "9 9\n",
    "9 3 3\n",
    "Sudoku (2022)\n",
    "```\n",
    "// 30 givens\n",
    "puzzle,solution\n",
    "id: 123456789012\n\n",
];

#[derive(Clone)]
struct Pair {
    puzzle: String,
    solution: String,
}

fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices[random.below(choices.len())]
}

/// The handout's puzzle, renamed and thinned. Empty rows and columns, and a first row of 1 to 9, are
/// what readers get wrong, so they are common.
fn grid(random: &mut Random) -> Pair {
    let mut names: Vec<char> = "123456789".chars().collect();
    (1..9).for_each(|k| names.swap(k, random.below(k + 1)));
    let counts_up = random.chance(10);
    if counts_up {
        names = "123456789".chars().collect();
    }
    let rename = |digit: char| names[SOLUTION.find(digit).unwrap()];
    let solution: String = SOLUTION.chars().map(rename).collect();
    let (row, other_row, column) = (random.below(18), random.below(40), random.below(30));
    let keeps = |cell: usize| {
        let emptied = [row, other_row].contains(&(cell / 9)) || cell % 9 == column;
        (counts_up && cell < 9) || (&PUZZLE[cell..=cell] != "0" && !emptied)
    };
    let given = |(cell, digit)| if keeps(cell) { digit } else { '0' };
    Pair { puzzle: solution.chars().enumerate().map(given).collect(), solution }
}

/// One to four puzzles. Most have the givens of the one before, or more of them, or fewer, or a
/// wrong one: a reader must not take them for one another's solutions.
fn related(random: &mut Random) -> Vec<Pair> {
    let mut grids = vec![grid(random)];
    for _ in 0..[0, 1, 2, 3][random.below(4)] {
        let Pair { puzzle, solution } = grids[grids.len() - 1].clone();
        let (kind, slip) = (random.below(6), 9 + random.below(72));
        let cell = |(place, (given, digit))| match kind {
            0 if random.chance(20) => digit,
            1 if random.chance(20) => '0',
            2 if place == slip => char::from(b'1' + random.below(9) as u8),
            _ => given,
        };
        let puzzle = puzzle.chars().zip(solution.chars()).enumerate().map(cell).collect();
        grids.push(if kind > 3 { grid(random) } else { Pair { puzzle, solution } });
    }
    grids
}

/// Nine rows: each `#` of `pattern` is a cell, written as `digit` says or as `blank`.
fn rows(digits: &str, pattern: &str, digit: &str, blank: &str) -> Vec<String> {
    let spell =
        |cell: char| if cell == '0' { blank.into() } else { digit.replace('#', &cell.to_string()) };
    let mut cells = digits.chars().map(spell);
    let mut fill = |sign: char| if sign == '#' { cells.next().unwrap() } else { sign.into() };
    (0..digits.len() / 9).map(|_| pattern.chars().map(&mut fill).collect()).collect()
}

/// A grid as a person draws it or a spreadsheet saves it.
fn drawn(grid: &Pair, style: &mut Random) -> String {
    let (pattern, after_label, nothing) = [
        ("#########", ": ", "."),
        ("### ### ###", "  ", "."),
        ("###|###|###", " |", " "),
        ("# # # # # # # # #", "  ", "."),
        (" # # # | # # # | # # #", " ", " "),
        ("| # # # | # # # | # # # |", " ", " "),
        ("| # | # | # | # | # | # | # | # | # |", " ", " "),
        ("║ # │ # │ # ║ # │ # │ # ║ # │ # │ # ║", " ", " "),
        ("#,#,#,#,#,#,#,#,#", ",", ""),
        ("#;#;#;#;#;#;#;#;#", ";", ""),
        ("#\t#\t#\t#\t#\t#\t#\t#\t#", "\t", ""),
        ("# & # & # & # & # & # & # & # & # \\\\ \\hline", " & ", " "),
    ][style.below(12)];
    let blank = pick(style, &["0", ".", "-", "_", "x", "*", nothing, nothing]);
    let labels = pick(style, &["", "", "", "", "123456789", "ABCDEFGHI", "012345678"]);
    let has_header = style.chance(30);
    let border =
        pick(style, &["", "", "", "\n", "---------\n", "------+-------+------\n", "═══╬═══\n"]);
    let frame = if style.chance(30) { border } else { "" };
    let draw = |digits: &str| {
        let mut text = String::new();
        if has_header {
            let corner = if labels.is_empty() { String::new() } else { format!(" {after_label}") };
            text += &format!("{corner}{}\n", rows("123456789", pattern, "#", "")[0]);
        }
        for (number, row) in rows(digits, pattern, "#", blank).iter().enumerate() {
            text += [frame, "", "", border, "", "", border, "", ""][number];
            text.extend(labels.get(number..=number).map(|label| format!("{label}{after_label}")));
            text += &format!("{row}\n");
        }
        (text + frame).trim_end_matches('\n').to_owned()
    };
    match style.chance(15) {
        true => format!("{}\n\nSolution:\n{}", draw(&grid.puzzle), draw(&grid.solution)),
        false => draw(&grid.puzzle),
    }
}

/// A grid in a program or in JSON, perhaps with its solution.
fn coded(grid: &Pair, style: &mut Random) -> String {
    let (row, digit, blank, array) = [
        ("[#,#,#,#,#,#,#,#,#]", "#", "0", "\"@\": [%],"),
        ("[#,#,#,#,#,#,#,#,#]", "\"#\"", "\".\"", "{\"id\": 17, \"@\": [%], \"level\": \"hard\"}"),
        ("#,#,#,#,#,#,#,#,#", "#", "null", "\"@\": [%]"),
        ("[\n#,\n#,\n#,\n#,\n#,\n#,\n#,\n#,\n#\n]", "#", "0", "\"@\": [%],"),
        ("\"#########\"", "#", ".", "@ = [%]"),
        ("[#, #, #, #, #, #, #, #, #]", "#", "0", "@ = np.array([%], dtype=int)"),
        ("(#, #, #, #, #, #, #, #, #)", "#", "None", "@ = (%)"),
        ("{#, #, #, #, #, #, #, #, #}", "#", "0", "int @[9][9] = {%};"),
        ("new int[] {#,#,#,#,#,#,#,#,#}", "#", "0", "int[][] @ = {%};"),
        ("vec![#, #, #, #, #, #, #, #, #]", "Some(#)", "None", "let @ = vec![%];"),
        ("[|#;#;#;#;#;#;#;#;#|]", "Some #", "None", "let @ = [|%|]"),
        ("[#, #, #, #, #, #, #, #, #]", "Just #", "Nothing", "@ = [%]"),
        ("[#,#,#,#,#,#,#,#,#]", "#", "_", "@(1, [%])."),
        ("#, #, #, #, #, #, #, #, #", "#", "_", "@ = array2d(1..9, 1..9, [%]);"),
    ][style.below(14)];
    let comma = if row.contains(';') { ";" } else { "," };
    let between = pick(style, &[",", ", ", ",\n", ",\n  "]).replace(',', comma);
    let between =
        if row.starts_with('[') && style.chance(15) { format!("\n{comma}") } else { between };
    let inside = if between.contains('\n') && style.chance(50) { "\n%\n" } else { "%" };
    let write = |name, digits| {
        let rows = rows(digits, row, digit, blank).join(&between);
        array.replace('@', name).replace('%', inside).replace('%', &rows)
    };
    let (puzzle, solution) = (write("board", &grid.puzzle), write("solution", &grid.solution));
    match style.below(6) {
        0 => format!("{puzzle}\n{solution}"),
        1 => format!("{solution}\n{puzzle}"),
        2 if !puzzle.contains('\n') => format!("{puzzle} {solution}"),
        _ => puzzle,
    }
}

/// A grid on one line, among other fields.
fn listed(grid: &Pair, style: &mut Random) -> String {
    let row =
        pick(style, &["#########", "#########", "#########", "######### ", "# # # # # # # # # "]);
    let puzzle = rows(&grid.puzzle, row, "#", pick(style, &["0", ".", "-", "x"])).concat();
    let lines = [
        "@",
        "@ ED=7.1/1.2/1.2",
        "00015097c6c3 @  7.2",
        "17,\"@\",\"%\",30,2.5",
        "%;@",
        "Puzzle: @\nSolution: %",
        ":0000:x:@:314 916::",
        "https://example.org/play?grid=@&level=3",
        "<game data=\"@\" />",
        "{\"puzzle\": \"@\", \"solution\": \"%\"}",
        "{\n  \"id\": 12345,\n  \"puzzle\": \"@\",\n  \"solution\": \"%\",\n  \"remarks\": \"checked\",\n  \"at\": \"1700000000\"\n},",
    ];
    pick(style, &lines).replace('@', puzzle.trim_end()).replace('%', &grid.solution)
}

/// The file of this seed: puzzles in one array, in any documented spelling, with line breaks
/// wherever a printer of JSON or of code puts them.
pub fn nested(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let mut grids = related(random);
    if random.chance(15) {
        grids.insert(0, Pair { puzzle: "0".repeat(81), solution: SOLUTION.into() });
    }
    let digit =
        pick(random, &["#", "#.0", "\"#\"", "'#'", "Some #", "Some(#)", "Some(~#,~)", "Just #"]);
    let blanks = [
        "0", "-1", "None", "null", "Nothing", "_", "\"\"", "\".\"", "\"-\"", "'x'", "'?'", "\"*\"",
    ];
    let (blank, shape) = (pick(random, &blanks), random.below(4));
    let (open, close) =
        [("[", "]"), ("[", "]"), ("{", "}"), ("(", ")"), ("[|", "|]")][random.below(5)];
    let (comma, last) = if open == "[|" { (";", "") } else { (",", pick(random, &["", "", ","])) };
    // The lists from this depth on are each on one line.
    let (flat_from, indent) = (random.below(5), pick(random, &["", "  ", "    ", "\t"]));
    let space = pick(random, &["", " "]);
    let gap = |depth: usize| {
        if depth < flat_from { format!("\n{}", indent.repeat(depth + 1)) } else { space.into() }
    };
    let join = |items: Vec<String>, depth| {
        format!("{0}{1}{last}{0}", gap(depth), items.join(&format!("{comma}{}", gap(depth))))
    };
    let list = |items, depth| format!("{open}{}{close}", join(items, depth));
    let cells = |digits: &str| {
        let digit = if open == "(" || open == "[|" {
            digit.replace("~#,~", "#")
        } else {
            digit.replace('~', "\n")
        };
        let spell = |cell: char| {
            if cell == '0' { blank.into() } else { digit.replace('#', &cell.to_string()) }
        };
        Vec::from_iter(digits.chars().map(spell))
    };
    let write = |digits: &str| {
        let rows = (0..9).map(|row| &digits[9 * row..][..9]);
        match shape {
            0 => format!("\"{digits}\""),
            1 => list(rows.map(|row| format!("\"{row}\"")).collect(), 2),
            2 => list(cells(digits), 2),
            _ => list(rows.map(|row| list(cells(row), 3)).collect(), 2),
        }
    };
    let record = random.below(5);
    let item = |Pair { puzzle, solution }: &Pair| {
        let (puzzle, solution) = (write(puzzle), write(solution));
        let fields = match record {
            0 | 1 => return puzzle,
            2 => vec![
                "\"name\": \"No #1 (easy\"".into(),
                format!("\"grid\": {puzzle}"),
                "\"tags\": [1, 2, 3, 4]".into(),
            ],
            3 => vec![format!("\"solution\": {solution}"), format!("\"puzzle\": {puzzle}")],
            _ => {
                vec![format!("puzzle: {puzzle}"), "id: 17".into(), format!("solution: {solution}")]
            }
        };
        format!("{{{}}}", join(fields, 1))
    };
    let array = list(grids.iter().map(item).collect(), 0);
    let text = pick(random, &["@", "@\n", "let grids = @;\n", "{\"size\": [9, 9], \"all\": @}"])
        .replace('@', &array);
    Sample { text, puzzles: grids.into_iter().map(|grid| grid.puzzle).collect() }
}
