//! The five chess binaries, against published figures and a naive enumeration.

use std::collections::BTreeSet;

use crate::common::run;

const PIECES: [&str; 5] = ["rooks", "queens", "bishops", "kings", "knights"];

type Square = (usize, usize);
type Placement = Vec<Square>;

fn attacks(piece: &str, a: Square, b: Square) -> bool {
    let (down, across) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    match piece {
        "rooks" => down == 0 || across == 0,
        "queens" => down == 0 || across == 0 || down == across,
        "bishops" => down == across,
        "kings" => down.max(across) == 1,
        _ => down * down + across * across == 5,
    }
}

/// Every peaceful set of squares, found without a bound: each square doubles the list.
fn naive(piece: &str, rows: usize, columns: usize) -> Vec<Placement> {
    let mut all = vec![Placement::new()];
    for square in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        for k in 0..all.len() {
            if all[k].iter().all(|&other| !attacks(piece, square, other)) {
                all.push([&all[k][..], &[square]].concat());
            }
        }
    }
    all
}

/// A placement with all its images, found by flipping and turning until nothing is new.
fn class(placement: &Placement, rows: usize, columns: usize) -> BTreeSet<Placement> {
    let mut class = BTreeSet::from([placement.clone()]);
    for _ in 0..4 {
        for known in class.clone() {
            let mut add = |image: &dyn Fn(&Square) -> Square| {
                class.insert(Vec::from_iter(known.iter().map(image).collect::<BTreeSet<_>>()));
            };
            add(&|&(row, column)| (rows - 1 - row, column));
            add(&|&(row, column)| (row, columns - 1 - column));
            if rows == columns {
                add(&|&(row, column)| (column, row));
            }
        }
    }
    class
}

/// The boards that a command drew.
fn drawn(out: &str) -> Vec<Placement> {
    let squares = |board: &str| {
        let mut pieces = Placement::new();
        for (row, line) in board.lines().enumerate() {
            let symbols = line.split(' ').enumerate();
            pieces.extend(
                symbols.filter(|&(_, symbol)| symbol != ".").map(|(column, _)| (row, column)),
            );
        }
        pieces
    };
    out.split("\n\n").filter(|part| !part.contains(':')).map(squares).collect()
}

#[test]
#[ignore = "slow unless optimised"]
fn every_piece_agrees_with_a_naive_enumeration() {
    for piece in PIECES {
        for (rows, columns) in
            [(1, 1), (1, 6), (5, 1), (2, 2), (2, 5), (3, 3), (3, 4), (4, 4), (6, 3), (4, 6), (5, 5)]
        {
            let (all, board) = (naive(piece, rows, columns), format!("{rows}x{columns}"));
            let most = all.iter().map(Vec::len).max().unwrap();
            for size in [None, Some((rows * 7 + columns) % (most + 2))] {
                let text = size.map(|size| format!("--pieces={size}"));
                let ask = |flags: &[&str]| {
                    run(piece, &[&[&board[..]], flags, text.as_deref().as_slice()].concat())
                };
                let size = size.unwrap_or(most);
                let mut expected: Vec<Placement> =
                    all.iter().filter(|p| p.len() == size).cloned().collect();
                expected.sort();
                let classes: BTreeSet<_> =
                    expected.iter().map(|p| class(p, rows, columns)).collect();
                let case = format!("{size} {piece} on {board}");

                let listing = ask(&["--all"]);
                let mut listed = drawn(&listing.out);
                listed.sort();
                assert_eq!(listed, expected, "{case}");
                assert_eq!(listing.figure("pieces"), size as u128, "{case}");
                assert_eq!(listing.code, i32::from(expected.is_empty()), "{case}");
                let plain = ask(&[]);
                assert_eq!(plain.figure("calls"), listing.figure("calls"), "{case}");
                for counted in [plain, listing, ask(&["--count"])] {
                    assert_eq!(counted.figure("solutions"), expected.len() as u128, "{case}");
                }
                let unique = drawn(&ask(&["--all", "--unique"]).out);
                assert_eq!(unique.len(), classes.len(), "{case}");
                assert_eq!(
                    classes,
                    unique.iter().map(|p| class(p, rows, columns)).collect(),
                    "{case}"
                );
                assert_eq!(
                    ask(&["--count", "--unique"]).figure("solutions"),
                    classes.len() as u128,
                    "{case}"
                );
            }
        }
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn the_usual_board_gives_the_published_figures() {
    for (piece, most, all, unique, of_eight) in [
        ("rooks", 8, 40320, 5282, 40320),
        ("queens", 8, 92, 12, 92),
        ("bishops", 14, 256, 36, 22522960),
        ("kings", 16, 281571, 35312, 119138166),
        ("knights", 32, 2, 1, 379978716),
    ] {
        let bare = run(piece, &[]);
        assert_eq!((bare.code, bare.figure("pieces"), bare.figure("solutions")), (0, most, all));
        assert_eq!(bare.out, run(piece, &["8"]).out, "the example and the general search agree");
        assert_eq!(run(piece, &["--count"]).figure("solutions"), all);
        assert_eq!(run(piece, &["--count", "--unique"]).figure("solutions"), unique);
        assert_eq!(run(piece, &["--count", "--pieces", "8"]).figure("solutions"), of_eight);
    }
    assert_eq!(run("queens", &[]).figure("calls"), 2057);
    assert_eq!(run("rooks", &[]).figure("calls"), 109601);
}

#[test]
fn other_boards_give_the_published_figures() {
    for (piece, side, most, all) in
        [("kings", "6", 9, 3600), ("kings", "10", 25, 32572756), ("knights", "9", 41, 1)]
    {
        let counted = run(piece, &[side, "--count"]);
        assert_eq!((counted.figure("pieces"), counted.figure("solutions")), (most, all));
    }
    assert_eq!(
        run("bishops", &["10", "--count", "--pieces", "10"]).figure("solutions"),
        15915225216
    );
    assert_eq!(run("bishops", &["32", "--count"]).figure("solutions"), 1 << 32);
    assert_eq!(run("rooks", &["32", "--count"]).figure("solutions"), (1..=32).product());
}

#[test]
#[ignore = "slow unless optimised"]
fn shares_add_up_and_threads_change_nothing() {
    for (piece, board) in
        [("queens", "9"), ("queens", "7x9"), ("kings", "6"), ("bishops", "5x8"), ("knights", "4")]
    {
        for flags in [&[][..], &["--count"], &["--unique"], &["--unique", "--count"]] {
            let ask = |more: &str| run(piece, &[&[board, more], flags].concat());
            let whole = ask("--threads=1");
            assert_eq!(whole.out, ask("--threads=3").out);
            let shares = (1..=3).map(|part| ask(&format!("--part={part}/3")).figure("solutions"));
            assert_eq!(
                shares.sum::<u128>(),
                whole.figure("solutions"),
                "{piece} {board} {flags:?}"
            );
        }
    }
}

#[test]
fn steps_tell_the_search_that_is_counted() {
    let ran = run("queens", &["4", "--steps"]);
    let lines = |verb: &str| ran.out.lines().filter(|line| line.contains(verb)).count() as u128;
    assert_eq!((lines(" try "), lines(" undo "), lines(" solution")), (16, 16, 2));
    assert_eq!(ran.figure("calls"), 17);
}

#[test]
fn a_limit_ends_a_hopeless_listing() {
    let ran = run("kings", &["32", "--all", "--limit", "2"]);
    assert_eq!(drawn(&ran.out).iter().map(Vec::len).collect::<Vec<_>>(), [256, 256]);
    assert!(ran.err.contains("stopped at --limit"));
}

#[test]
fn a_hopeless_search_warns_and_a_closed_pipe_ends_it_quietly() {
    use std::process::{Command, Stdio};
    let mut rooks = Command::new(crate::common::binary("rooks"));
    let mut child =
        rooks.args(["30", "--all"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    let err = String::from_utf8(ended.stderr).unwrap();
    assert!(
        ended.status.success() && err.lines().count() == 1 && err.contains("not end in a day"),
        "{err}"
    );
}

#[test]
fn bad_usage_is_refused_by_name() {
    run("queens", &["33"]).assert_refused(&["33", "limit of 32"]);
    run("queens", &["0x4"]).assert_refused(&["from 1"]);
    run("queens", &["99999999999999999999999"]).assert_refused(&["limit of 32"]);
    run("queens", &["eight"]).assert_refused(&["eight", "is no board"]);
    run("queens", &["8", "8"]).assert_refused(&["one argument too many"]);
    run("queens", &["--uniqe"]).assert_refused(&["did you mean --unique?"]);
    run("queens", &["--pieces"]).assert_refused(&["--pieces needs a value"]);
    run("queens", &["--pieces", "-1"]).assert_refused(&["whole number", "`-1`"]);
    run("queens", &["--part", "4/3"]).assert_refused(&["I from 1 to N"]);
    run("queens", &["--count", "--all"]).assert_refused(&["--count does not go with --all"]);
    run("rooks", &["32", "--count", "--pieces", "27"]).assert_refused(&["128 bits"]);
}

#[test]
#[ignore = "waits for several seconds"]
fn long_work_advises_release_once_and_only_if_unoptimised() {
    use std::process::{Command, Stdio};

    let mut command = Command::new(crate::common::binary("queens"));
    command.args(["24", "--count", "--threads", "1"]).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(4));
    child.kill().unwrap();
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(said.matches(crate::common::ADVICE).count(), crate::common::sized(1, 0), "{said}");
}

#[test]
fn a_wide_board_is_counted_as_quickly_as_a_tall_one() {
    for piece in ["kings", "knights"] {
        let [wide, tall] = ["8x32", "32x8"].map(|board| run(piece, &[board, "--count"]));
        assert_eq!(wide.figure("solutions"), tall.figure("solutions"));
        assert!(wide.figure("calls") < 20_000);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow unless optimised"]
fn a_count_goes_on_when_memory_has_no_more_room() {
    let count = ["12", "--count", "--pieces", "9"];
    let mut capped = std::process::Command::new("/bin/sh");
    capped.args(["-c", "ulimit -v 30000; exec timeout 3 \"$0\" \"$@\""]);
    let ran = crate::common::finish(capped.arg(crate::common::binary("knights")).args(count), b"");
    // It ends, or `timeout` ends it: it does not abort.
    assert!([0, 124].contains(&ran.code) && ran.err.contains("too many positions"), "{ran:?}");
}

#[test]
fn queens_on_bit_masks_have_the_figures_of_the_plain_search() {
    for (board, pieces) in
        [("7", "4"), ("3x32", "3"), ("32x3", "2"), ("9x6", "6"), ("5", "0"), ("4x6", "5")]
    {
        let ask = |more: &[&str]| run("queens", &[&[board, "--pieces", pieces], more].concat());
        let figures = |ran: crate::common::Ran| (ran.figure("solutions"), ran.figure("calls"));
        assert_eq!(figures(ask(&["--count"])), figures(ask(&[])), "{pieces} on {board}");
    }
}

/// Which share holds a placement is an engine's choice.
#[test]
fn shares_add_up_to_the_whole() {
    for piece in ["rooks", "queens", "bishops", "kings", "knights"] {
        let count =
            |flags: &[&str]| run(piece, &[&["6", "--count"], flags].concat()).figure("solutions");
        let shares = ["1/3", "2/3", "3/3"].map(|share| count(&["--part", share]));
        assert_eq!(shares.iter().sum::<u128>(), count(&[]), "{piece}");
    }
}
