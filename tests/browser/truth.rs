//! On seeded problems of each scene, a page says nothing that a naive enumeration belies.

use backtracking::chess::{Board, Piece};
use backtracking::support::random::Random;

use crate::common::{Ran, Scratch};
use crate::grids::{self, Rows};
use crate::transcript::Transcript;

/// A solution, as the numbers that its page gives to its moves.
type Moves = Vec<i64>;

struct Case {
    command: Vec<String>,
    solutions: Vec<Moves>,
}

fn case(words: &[&str], solutions: &[Moves]) -> Case {
    Case { command: words.iter().map(|&word| word.into()).collect(), solutions: solutions.into() }
}

fn is_among(path: &[i64], solution: &[i64]) -> bool {
    path.iter().all(|made| solution.contains(made))
}

/// Checks each page against the solutions of its case, and gives those pages back.
/// `leads_to` says whether a path of moves is part of a solution.
fn check(cases: &[Case], leads_to: fn(&[i64], &[i64]) -> bool) -> Vec<(Ran, Transcript)> {
    let commands: Vec<Vec<String>> = cases.iter().map(|case| case.command.clone()).collect();
    let pages = Transcript::of_commands(&commands);
    let mut failures = 0;
    for (Case { command, solutions }, (ran, page)) in cases.iter().zip(&pages) {
        for undo in page.all("undo").filter(|undo| undo.outcome == "failed") {
            let belied = solutions.iter().find(|solution| leads_to(&undo.moves, solution));
            assert_eq!(belied, None, "{command:?}: {undo:?}");
            failures += 1;
        }
        let mut reached: Vec<&Moves> = page
            .all("solution")
            .chain(page.all("reject"))
            .map(|moment| {
                let is_it = |solution: &&Moves| {
                    solution.len() == moment.moves.len() && is_among(&moment.moves, solution)
                };
                solutions.iter().find(is_it).unwrap_or_else(|| panic!("{command:?}: {moment:?}"))
            })
            .collect();
        assert_eq!(reached.len(), solutions.len(), "{command:?}");
        reached.sort();
        reached.dedup();
        assert_eq!(reached.len(), solutions.len(), "{command:?}");
        let end = page.end();
        assert_eq!((end.calls, end.solutions), (ran.figure("calls"), ran.figure("solutions")));
        assert_eq!(end.shown as u128, end.solutions, "{command:?}");
        assert_eq!(end.sentence.contains("No solution"), solutions.is_empty(), "{command:?}");
    }
    assert!(failures > 20, "these problems are too easy to prove anything");
    pages
}

/// Each failure is explained, and if `marked`, shown on the board.
fn assert_explained(pages: &[(Ran, Transcript)], marked: bool) {
    for undo in
        pages.iter().flat_map(|(_, page)| page.all("undo")).filter(|undo| undo.outcome == "failed")
    {
        assert!(!undo.sentence.contains("no solution was found"), "{undo:?}");
        assert!(!marked || !undo.marks.is_empty(), "{undo:?}");
    }
}

/// The subsets of `0..count`, of which no two members clash, that are `complete`.
fn subsets(
    count: i64,
    clash: &dyn Fn(i64, i64) -> bool,
    complete: &dyn Fn(&[i64]) -> bool,
) -> Vec<Moves> {
    let mut all = vec![Vec::new()];
    for next in 0..count {
        let fitting = all.iter().filter(|subset| subset.iter().all(|&old| !clash(old, next)));
        let longer: Vec<Moves> = fitting.map(|subset| [&subset[..], &[next]].concat()).collect();
        all.extend(longer);
    }
    all.retain(|subset| complete(subset));
    all
}

#[test]
#[ignore = "needs node"]
fn chess_pages_tell_the_truth() {
    let (mut random, mut cases) = (Random::new(1), Vec::new());
    let pieces = [
        ("rooks", Piece::Rook),
        ("queens", Piece::Queen),
        ("bishops", Piece::Bishop),
        ("kings", Piece::King),
        ("knights", Piece::Knight),
    ];
    for (name, piece) in pieces.repeat(4) {
        let (rows, columns) = (3 + random.below(2), 3 + random.below(2));
        let groups = piece.groups(Board::new(rows, columns).unwrap());
        let wanted = groups.len() - random.below(2);
        let clash = |a: i64, b: i64| {
            let width = columns as i64;
            let (down, across) = ((a / width - b / width).abs(), (a % width - b % width).abs());
            match piece {
                Piece::Rook => down * across == 0,
                Piece::Bishop => down == across,
                Piece::Queen => down * across == 0 || down == across,
                Piece::King => down.max(across) == 1,
                _ => down * across == 2,
            }
        };
        let mut solutions = subsets((rows * columns) as i64, &clash, &|set| set.len() == wanted);
        let group_of = |&square: &i64| {
            groups
                .iter()
                .position(|g| g.iter().any(|s| (s.row * columns + s.column) as i64 == square))
        };
        solutions.iter_mut().for_each(|solution| solution.sort_by_key(group_of));
        let command =
            [name, &format!("{rows}x{columns}"), "--pieces", &wanted.to_string(), "--unique"];
        cases.push(case(&command[..4 + random.below(2)], &solutions));
    }
    // A path leaves empty the groups that it skips, so it must be the start of a solution.
    assert_explained(&check(&cases, |path, solution| solution.starts_with(path)), true);
}

#[test]
#[ignore = "needs node"]
fn cover_pages_tell_the_truth() {
    let (mut random, scratch, mut cases) = (Random::new(2), Scratch::new(), Vec::new());
    for number in 0..15 {
        // The last of the eight items is secondary.
        let options: Vec<Vec<usize>> =
            (0..16).map(|_| random.permutation(8)[..2 + random.below(2)].into()).collect();
        let line =
            |items: &Vec<usize>| items.iter().map(|k| format!("i{k} ")).collect::<String>() + "\n";
        let text =
            format!("i0 i1 i2 i3 i4 i5 i6 | i7\n{}", options.iter().map(line).collect::<String>());
        let holds = |option: i64, item: &usize| options[option as usize].contains(item);
        let clash = |a, b| (0..8).any(|item| holds(a, &item) && holds(b, &item));
        let covers =
            |set: &[i64]| (0..7).all(|item| set.iter().any(|&option| holds(option, &item)));
        let (file, solutions) =
            (scratch.write(&format!("{number}.dlx"), text), subsets(16, &clash, &covers));
        let methods = ["matrix", "links-first", "links"];
        cases.extend(methods.map(|method| case(&["cover", &file, "--method", method], &solutions)));
    }
    assert_explained(&check(&cases, is_among), true);
}

#[test]
#[ignore = "needs node"]
fn formula_pages_tell_the_truth() {
    let (mut random, scratch, mut cases) = (Random::new(3), Scratch::new(), Vec::new());
    for number in 0..30 {
        let mut clause = || -> Moves {
            let variables = random.permutation(10);
            variables[..3].iter().map(|&v| (v as i64 + 1) * [1, -1][random.below(2)]).collect()
        };
        let clauses: Vec<Moves> = (0..25 + number).map(|_| clause()).collect();
        let lines: String =
            clauses.iter().map(|c| format!("{} {} {} 0\n", c[0], c[1], c[2])).collect();
        let file =
            scratch.write(&format!("{number}.cnf"), format!("p cnf 10 {}\n{lines}", clauses.len()));
        let assignment =
            |bits: i64| (1..=10).map(|v| if bits >> (v - 1) & 1 == 1 { v } else { -v }).collect();
        let is_model =
            |model: &Moves| clauses.iter().all(|c| c.iter().any(|literal| model.contains(literal)));
        let models: Vec<Moves> = (0..1 << 10).map(assignment).filter(is_model).collect();
        let methods = ["dpll", "cdcl"];
        cases.extend(
            methods.map(|method| case(&["sat", &file, "--count", "--method", method], &models)),
        );
    }
    assert_explained(&check(&cases, is_among), false);
}

/// Seeded puzzles with one solution, several and none.
fn puzzles(seed: u64, count: u64) -> Vec<Rows> {
    let mut random = Random::new(seed);
    let all =
        grids::minimal(seed, count).into_iter().flat_map(|p| grids::three_kinds(&p, &mut random));
    all.filter(|puzzle| grids::solutions(puzzle).len() < 60).collect()
}

#[test]
#[ignore = "needs node"]
fn sudoku_pages_tell_the_truth() {
    let mut random = Random::new(4);
    let moves = |puzzle: &Rows| -> Vec<Moves> {
        let holes = || (0..81).filter(|&k| puzzle[k / 9][k % 9] == 0);
        let numbered = |grid: &Rows| {
            holes().map(|k| 1000 * k as i64 + i64::from(grid[k / 9][k % 9])).collect()
        };
        grids::solutions(puzzle).iter().map(numbered).collect()
    };
    let by = |method: &str, all: &[Rows]| -> Vec<Case> {
        let one = |p: &Rows| case(&["sudoku", &grids::line(p), "--method", method], &moves(p));
        all.iter().map(one).collect()
    };
    let hard = puzzles(4, 6);
    assert_explained(&check(&by("dlx", &hard), is_among), true);
    let others: Vec<Case> = ["sat", "pistes", "fast"].iter().flat_map(|m| by(m, &hard)).collect();
    check(&others, is_among);
    // With more givens, the plain search is short enough to be kept whole.
    let ease = |puzzle: &Rows| {
        let (mut easier, solution) = (*puzzle, *grids::solutions(puzzle).first()?);
        random.permutation(81)[..16]
            .iter()
            .for_each(|&k| easier[k / 9][k % 9] = solution[k / 9][k % 9]);
        Some(easier)
    };
    let easy: Vec<Rows> = hard.iter().filter_map(ease).take(5).collect();
    assert_explained(&check(&by("backtrack", &easy), is_among), true);
}

#[test]
#[ignore = "needs node"]
fn pistes_pages_tell_the_truth() {
    let mut random = Random::new(5);
    let hard = grids::rated().into_iter().filter(|&(_, level)| (1..=2).contains(&level));
    let all: Vec<Rows> = hard.flat_map(|(p, _)| grids::three_kinds(&p, &mut random)).collect();
    let both = |p: &Rows| {
        [vec![], vec!["--crossings".into()]]
            .map(|flag| [vec!["pistes".into(), grids::line(p)], flag].concat())
    };
    let pages = Transcript::of_commands(&all.iter().flat_map(both).collect::<Vec<_>>());
    let mut failures = 0;
    for (puzzle, (ran, page)) in all.iter().flat_map(|puzzle| [puzzle; 2]).zip(pages) {
        let solutions = grids::solutions(puzzle);
        // 425 supposes a 4 at row 2, column 5, and -425 supposes that there is none.
        let meets = |grid: &Rows, made: &i64| {
            let [digit, row, column] = [100, 10, 1].map(|unit| (made.abs() / unit % 10) as usize);
            (usize::from(grid[row - 1][column - 1]) == digit) == (*made > 0)
        };
        for undo in page.all("undo").filter(|undo| undo.outcome == "failed") {
            assert!(!solutions.iter().any(|grid| undo.moves.iter().all(|made| meets(grid, made))));
            failures += 1;
        }
        let printed = ran.out.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(printed.contains(&page.end().sentence), "{}", page.end().sentence);
        assert_eq!(page.end().solutions, solutions.len() as u128);
        assert_eq!(page.end().shown, solutions.len().min(2));
    }
    assert!(failures > 5);
}
