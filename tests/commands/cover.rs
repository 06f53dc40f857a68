//! The `cover` binary, and the texts that it reads.

use crate::common::{Ran, Scratch, feed, run};
use backtracking::cover::text;
use backtracking::support::random::Random;

/// The example of Knuth's `dlx1`, which has one solution.
const KNUTH: &str =
    "| a comment\nA B C D E | F G\nC E F\nA D G\nB C F\n\n | another\nA D\nB G\nD E G\n";
const HANDOUT: [&str; 5] = ["01001", "10011", "01100", "10001", "00100"];

fn cover(arguments: &str) -> Ran {
    run("cover", &arguments.split_whitespace().collect::<Vec<_>>())
}

#[test]
fn bare_it_solves_the_handouts_matrix() {
    let ran = cover("");
    assert!(ran.out.contains("1 0 0 1 1   row 2\n0 1 1 0 0   row 3\n\nsolutions: 1\n"), "{ran:?}");
    assert_eq!(ran.code, 0);
}

#[test]
fn dlx_text_by_every_method() {
    let scratch = Scratch::new();
    let file = scratch.write("knuth.txt", KNUTH.replace('\n', "\r\n"));
    for method in ["matrix", "links-first", "links"] {
        let ran = run("cover", &[&file, "--method", method]);
        assert!(ran.out.starts_with("C E F\nA D\nB G\n\nsolutions: 1\ncalls: "), "{ran:?}");
        assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    }
    let unsolved = feed("cover", &["-", "--count"], "a b\na\n");
    assert_eq!((unsolved.code, unsolved.out.as_str()), (1, "solutions: 0\ncalls: 1\n"));
}

#[test]
fn a_matrix_in_any_spelling() {
    let spell = |start: &str, comma: &str, end: &str| {
        HANDOUT
            .map(|row| format!("{start}{}{end}", Vec::from_iter(row.matches(|_| true)).join(comma)))
            .concat()
    };
    for matrix in [
        spell("", "", "\n"),
        spell("  ", " ", " # a row\n\n"),
        spell("", "\t", "\r\n"),
        spell("", ";", ";\n"),
        spell("\"", "\",\"", "\"\n"),
        spell("[", ". ", ".]\n"),
        format!("sep=;\n{}", spell("", "E+00;", "E+00\n")),
        format!("m = [{}]", spell("[", ", ", "], ")),
        format!("{{\n{}}};", spell("{", ",", "},\n")),
        format!("c1,c2,c3,c4,c5\n{}", spell("", ",", "\n")),
        format!("c1 c2 c3 c4 c5\n{}", spell("", " ", "\n")),
    ] {
        let ran = feed("cover", &["-"], &matrix);
        let expected = "row 2 (c1 c4 c5)\nrow 3 (c2 c3)\n\nsolutions: 1\n";
        assert!(ran.out.starts_with(expected) && ran.err.is_empty(), "{matrix}\n{ran:?}");
    }
}

#[test]
fn doubts_are_told() {
    let both = "0 1\n1 0\n";
    let guessed = feed("cover", &["-"], both);
    assert!(guessed.err.contains("--format") && guessed.out.starts_with("row 1"), "{guessed:?}");
    let told = feed("cover", &["-", "--format", "dlx"], both);
    assert!(told.err.is_empty() && told.out.starts_with("1 0\n\n"), "{told:?}");
    let idle = feed("cover", &["-"], "a | x\na\nx\nx\n");
    assert!(idle.err.contains("line 3: this option has no primary item"), "{idle:?}");
    assert_eq!(idle.figure("solutions"), 1);
}

#[test]
fn a_bad_text_is_refused_with_its_line() {
    for (text, words) in [
        ("a b\na\n| note\nb c\n", ["line 4", "unknown item `c`"]),
        ("\na b | a\n", ["line 2", "`a` is named twice"]),
        ("a b\nb a b\n", ["line 2", "`b` is named twice"]),
        ("a | b | c\n", ["line 1", "a second `|`"]),
        ("a | x\na x:red\n", ["line 2", "colour"]),
        ("2:3|a b\n", ["line 1", "multiplicity"]),
        ("0 1 1\n1 0\n", ["line 2", "length is 2, and the first line's is 3"]),
        ("011\n120\n", ["line 2", "column 2 of the matrix holds `2`"]),
        ("0 2 1 0\n1 0 0 1\n", ["line 1", "column 2 of the matrix holds `2`"]),
        ("0,1,1\n1,,0\n", ["line 2", "holds nothing"]),
        ("#N/A,1,0\n1,0,1\n", ["line 1", "holds `#N/A`"]),
        ("0 1 2\n0 2\n1 5\n", ["line 3", "unknown item `5`"]),
        ("| only a comment\n", ["standard input", "no problem here"]),
        ("a\n\0", ["line 2", "binary"]),
    ] {
        feed("cover", &["-"], text).assert_refused(&words);
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn no_bytes_make_the_reader_panic() {
    let pieces = [
        "0", "1", "0 ", "1 ", "a ", "b ", "é", "|", ":", ",", ";", "[", "]", "#", ".", "\"", "\n",
        "\n",
    ];
    let mut random = Random::new(1);
    let mut solved = 0;
    for _ in 0..10_000 {
        let text: String =
            (0..random.below(14)).map(|_| pieces[random.below(pieces.len())]).collect();
        let cut = text.len().saturating_sub(random.below(2));
        match text::read(&text.as_bytes()[..cut], None) {
            Ok(reading) => solved += reading.problem.options().len().min(1),
            Err(error) => assert!(error.line.is_none_or(|line| line <= 14), "{text:?}: {error}"),
        }
    }
    assert!(solved > 100, "too few texts had an option: {solved}");
}

#[test]
#[ignore = "slow unless optimised"]
fn each_example_survives_its_own_text() {
    for (example, count) in [
        ("partitions", 52),
        ("shopping", 1),
        ("trominoes", 162),
        ("pentominoes 3x20", 8),
        ("queens", 92),
        ("langford", 52),
    ] {
        let direct = cover(&format!("--example {example} --count --threads 2"));
        assert_eq!(direct.figure("solutions"), count);
        let text = cover(&format!("--example {example} --emit")).out;
        assert_eq!(feed("cover", &["-", "--count", "--method", "links"], text).out, direct.out);
    }
}

#[test]
fn solutions_are_drawn() {
    let tilings = "\
+-------+---+
|       |   |
|   +---+   |
|   |       |
+---+-------+
";
    assert!(cover("--example trominoes 2x3").out.contains(tilings));
    let pentominoes = cover("--example pentominoes 3x20 --limit 1").out;
    assert!("FILNPTUVWXYZ".chars().all(|piece| pentominoes.matches(piece).count() == 5));
    assert!(cover("--example queens 4").out.contains(". Q . .\n. . . Q\nQ . . .\n. . Q .\n"));
    assert!(cover("--example langford 3").out.contains("2 3 1 2 1 3\n"));
    let shopping = "Alice potatoes market\nBob onions grocer\nDave carrots supermarket\n";
    assert!(cover("--example shopping").out.starts_with(shopping));
}

#[test]
fn each_idea_shows_in_the_calls() {
    let calls =
        |method| cover(&format!("--example queens --count --method {method}")).figure("calls");
    // Row by row, it is the TP's search.
    assert_eq!((calls("matrix"), calls("links-first")), (2057, 2057));
    assert!(calls("links") < 2057 && calls("fast") == calls("links"));
}

#[test]
fn steps_name_the_options_and_the_dead_ends() {
    let ran = feed("cover", &["-", "--steps", "--count"], "a b c\na b\na c\nb c\n");
    assert!(
        ran.out.starts_with("  0 try a b\n  1  dead end: no option is left for c\n  0 undo a b\n")
    );
    assert_eq!(cover("--example partitions 12 --count --limit 3").figure("solutions"), 3);
}

#[test]
#[ignore = "slow unless optimised"]
fn a_solution_200_000_options_deep() {
    let items = Vec::from_iter((0..200_000).map(|item| format!("i{item}")));
    // Every item has two options, so none ends the hunt for the fewest early.
    let text = [items.join(" "), items.join("\n"), items.join("\n")].join("\n");
    let ran = feed("cover", &["-", "--limit", "1"], text);
    assert_eq!((ran.figure("calls"), ran.out.lines().count()), (200_001, 200_003));
    // Only the last open item is forced, each time.
    let chain = items.windows(2).map(|pair| pair.join(" ")).collect::<Vec<_>>().join("\n");
    let text = format!("{}\n{chain}\ni0 i1\n", items.join(" "));
    assert_eq!(feed("cover", &["-", "--count"], text).figure("solutions"), 2);
}

#[test]
fn bad_usage_and_limits_are_named() {
    for (arguments, word) in [
        ("--count", "give a file"),
        ("absent.dlx", "absent.dlx: no such file"),
        ("--example queen", "queens"),
        ("--example queens 0", "from 1"),
        ("--example shopping 3", "no size"),
        ("--example trominoes 6x", "ROWSxCOLUMNS"),
        ("--example pentominoes 5x5", "60 cells"),
        ("--example partitions 64", "limit of 12000000 entries"),
        ("--example trominoes 2000x2000", "limit of 2000000 items"),
        ("--example queens 200 --method matrix", "plain matrix's limit"),
        ("--example queens --method fast", "--count"),
        ("--example queens --emit --count", "does not go with"),
    ] {
        cover(arguments).assert_refused(&[word]);
    }
}
