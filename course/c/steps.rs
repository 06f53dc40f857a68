//! The steps of the handouts in C. They ask no more than the handouts do.
//!
//! Where a function is that of the Rust course, so is its step: `tp` stands in for the student's
//! library, and hands each call to the driver.
#![allow(non_snake_case)]

use std::collections::BTreeSet;

use backtracking::fast::sudoku::solve_each;

use crate::attacks::{At, first_attack, piece};
use crate::boards::{check_rule, squares_of};
use crate::c::driver::{ask, restart, run_on};
use crate::grids::{
    EASY, Rows, cells, dead_end, from_line, full, puzzle, show, solutions, without,
};
use crate::runner::{printed, seeded, trial};
use crate::sudoku;

/// The check of the step of this `function`.
pub fn check_of(function: &str) -> Option<fn()> {
    Some(match function {
        "suivant" => sudoku::suivant,
        "estRemplie" => sudoku::estRemplie,
        "valide" => sudoku::valide,
        "resout" => resout,
        "afficheGrille" => sudoku::afficheGrille,
        "liste_intint_vide" => || on_a_list("liste_intint_vide", 0, |_| vec![vec![]]),
        "longueur_liste_intint" => || on_a_list("longueur_liste_intint", 20, |it| one(it.len())),
        "empiler_intint" => {
            || on_a_list("empiler_intint", 20, |it| vec![flat(&[&[NEW], it].concat())])
        }
        "free_liste_intint" => || on_a_list("free_liste_intint", 20, |_| one(0)),
        "liste_listes_intint_vide" => || on_lists("liste_listes_intint_vide", 0..1, |_| vec![]),
        "liste_listes_intint_singleton" => {
            || on_a_list("liste_listes_intint_singleton", 5, |it| vec![flat(it)])
        }
        "longueur_liste_listes_intint" => {
            || on_lists("longueur_liste_listes_intint", 0..20, |it| one(it.len()))
        }
        "free_liste_listes_intint" => || on_lists("free_liste_listes_intint", 0..20, |_| one(0)),
        "concatener_liste_intint" => concatener,
        "valide_tour" => || {
            check_rule(
                "valide_tour",
                |x, y, part| is_safe("valide_tour", (x, y), &squares_of(part)),
                piece("rooks"),
            )
        },
        "valide_reine" => || {
            check_rule(
                "valide_reine",
                |x, y, part| is_safe("valide_reine", (x, y), &squares_of(part)),
                piece("queens"),
            )
        },
        "resout_tours" => || search("resout_tours", "rooks", &[(1, 1), (0, 0)], 720),
        "resout_reines" => || search("resout_reines", "queens", &[], 92),
        "print_liste_intint" => print_liste,
        // The handout does not say what it is for no list at all.
        "max_longueur_liste_intint" => || {
            on_lists("max_longueur_liste_intint", 1..30, |it| {
                one(it.iter().map(Vec::len).max().unwrap_or(0))
            })
        },
        "one_solution" => || solves(grids(1..=1), false),
        "several_solutions" => || solves(grids(2..=20), false),
        "no_solution" => {
            || solves((0..4).map(|k| dead_end(&mut seeded(20 + k), 20)).collect(), false)
        }
        "hard_grid" => || solves(vec![hard_grid()], false),
        "format" => || solves([grids(1..=1), grids(2..=3)].concat(), true),
        _ => return None,
    })
}

/// The student's functions, as the steps of chapter 1 call them.
pub mod tp {
    pub use backtracking::tp::*;

    use crate::grids::{At, Rows};

    /// The two numbers that `function` gives for `g` and a cell, and the grid that it leaves.
    pub fn on_a_grid(function: &str, g: &Rows, (i, j): At) -> ([i64; 2], Rows) {
        let digits = g.as_flattened().iter().map(|&digit| digit.into());
        let rows = super::ask("grid", function, [i, j].into_iter().chain(digits));
        let digit = |i: usize, j: usize| u8::try_from(rows[1][9 * i + j]).unwrap_or(u8::MAX);
        ([rows[0][0], rows[0][1]], std::array::from_fn(|i| std::array::from_fn(|j| digit(i, j))))
    }

    pub fn suivant(g: &Rows, i: usize, j: usize) -> Option<At> {
        let ([x, y], _) = on_a_grid("suivant", g, (i, j));
        assert!(
            x != -99 && y != -99,
            "it leaves `*x` or `*y` as it was: set both, to -1 if there is no cell"
        );
        assert!(
            (x, y) == (-1, -1) || x.min(y) >= 0,
            "it sets ({x}, {y})\nthat is neither a cell nor (-1, -1)"
        );
        (x >= 0).then_some((x as usize, y as usize))
    }

    pub fn estRemplie(g: &Rows) -> bool {
        on_a_grid("estRemplie", g, (0, 0)).0[0] != 0
    }

    pub fn valide(g: &Rows, i: usize, j: usize) -> bool {
        on_a_grid("valide", g, (i, j)).0[0] != 0
    }

    pub fn afficheGrille(g: &Rows) {
        on_a_grid("afficheGrille", g, (0, 0));
    }
}

/// The handout calls it once, on a grid that has one solution. So each grid gets a new process.
fn resout() {
    let mut random = seeded(5);
    let solved = full(&mut random);
    let mut grids = [[(8, 8)], [(0, 0)]].map(|hole| without(solved, hole)).to_vec();
    grids.extend(sudoku::searches(&mut random));
    for g in grids {
        let Some(&[solution]) = solutions(&g, usize::MAX).as_deref() else { continue };
        trial(format_args!("resout(g), with g =\n{}", show(&g, &[])), || {
            restart();
            let left = tp::on_a_grid("resout", &g, (0, 0)).1;
            let wrong: Vec<At> = cells().filter(|&(i, j)| left[i][j] != solution[i][j]).collect();
            let seen = match wrong[..] {
                _ if wrong.iter().any(|&(i, j)| g[i][j] != 0) => {
                    "it changes a digit that was given"
                }
                _ if left == g => "when it returns, the grid is as it was before the call",
                _ if wrong.iter().any(|&(i, j)| left[i][j] == 0) => {
                    "when it returns, some cells are empty"
                }
                _ => "the grid is full, but it is not the solution",
            };
            assert!(wrong.is_empty(), "it leaves g =\n{}{seen}", show(&left, &wrong));
        });
    }
}

/// What the driver answers: a row for a number or for a list, and one for each list of a list.
type Answer = Vec<Vec<i64>>;

/// The couple that `empiler_intint` is given.
const NEW: At = (6, 7);

fn one(number: usize) -> Answer {
    vec![vec![number as i64]]
}

fn flat(list: &[At]) -> Vec<i64> {
    list.iter().flat_map(|&(i, j)| [i as i64, j as i64]).collect()
}

fn sent(list: &[At]) -> Vec<usize> {
    [list.len()].into_iter().chain(list.iter().flat_map(|&(i, j)| [i, j])).collect()
}

fn all_sent(lists: &[Vec<At>]) -> Vec<usize> {
    [lists.len()].into_iter().chain(lists.iter().flat_map(|list| sent(list))).collect()
}

fn couples(row: &[i64]) -> Vec<(i64, i64)> {
    row.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect()
}

fn some_list(length: usize, stream: usize) -> Vec<At> {
    let mut random = seeded(100 + stream as u64);
    (0..length).map(|_| (random.below(8), random.below(8))).collect()
}

fn some_lists(count: usize, stream: usize) -> Vec<Vec<At>> {
    let mut random = seeded(200 + stream as u64);
    (0..count).map(|k| some_list(random.below(3 + count / 2), stream + k)).collect()
}

/// Holds what `function` gave to what was `expected`, and says what those are.
fn compare(function: &str, came: Answer, expected: Answer) {
    let lists = |answer: &Answer| Vec::from_iter(answer.iter().map(|row| couples(row)));
    if function.starts_with("free") {
        assert!(came == expected, "links that are not freed: {}\nit leaks memory", came[0][0]);
    } else if function.contains("longueur") {
        assert_eq!(came[0][0], expected[0][0], "the length is not right");
    } else if ["liste_intint_vide", "empiler_intint"].contains(&function) {
        assert_eq!(couples(&came[0]), couples(&expected[0]), "the list is not right");
    } else {
        assert_eq!(lists(&came), lists(&expected), "the lists are not right");
    }
}

/// Tries `function` on lists of up to so many couples, the shortest first.
fn on_a_list(function: &str, longest: usize, expected: fn(&[At]) -> Answer) {
    for list in (0..=longest).map(|length| some_list(length, length)) {
        let arguments = match function {
            "liste_intint_vide" => String::new(),
            "empiler_intint" => format!("{list:?}, {}, {}", NEW.0, NEW.1),
            _ => format!("{list:?}"),
        };
        trial(format_args!("{function}({arguments})"), || {
            let came = ask("list", function, [NEW.0, NEW.1].into_iter().chain(sent(&list)));
            compare(function, came, expected(&list));
        });
    }
}

fn on_lists(function: &str, counts: std::ops::Range<usize>, expected: fn(&[Vec<At>]) -> Answer) {
    for lists in counts.map(|count| some_lists(count, count)) {
        let arguments =
            if function.ends_with("vide") { String::new() } else { format!("{lists:?}") };
        trial(format_args!("{function}({arguments})"), || {
            compare(function, ask("lists", function, all_sent(&lists)), expected(&lists));
        });
    }
}

fn concatener() {
    let function = "concatener_liste_intint";
    for round in 0..16 {
        let (first, second) = (some_lists(round / 4, round), some_lists(round % 4, 50 + round));
        trial(format_args!("{function}({first:?}, {second:?})"), || {
            let came = ask("lists", function, [all_sent(&first), all_sent(&second)].concat());
            compare(function, came, first.iter().chain(&second).map(|list| flat(list)).collect());
        });
    }
}

fn is_safe(function: &str, (x, y): At, part: &[At]) -> bool {
    ask("list", function, [x, y].into_iter().chain(sent(part)))[0][0] != 0
}

/// From `part`, which reads the same if rows are taken for columns, so many placements of 8 pieces
/// follow. The handout's search also returns its dead ends, so shorter lists are let by.
fn search(function: &str, pieces: &str, part: &[At], count: usize) {
    trial(format_args!("{function}({part:?})"), || {
        let mut complete = BTreeSet::new();
        for row in ask("list", function, [0, 0].into_iter().chain(sent(part))) {
            let list = couples(&row);
            let is_inside = row.iter().all(|coordinate| (0..8).contains(coordinate));
            assert!(is_inside, "it returns {list:?}\na piece is off the board");
            let squares = BTreeSet::from_iter(list.iter().map(|&(i, j)| (i as usize, j as usize)));
            let attack = first_attack(piece(pieces), &Vec::from_iter(squares.iter().copied()));
            assert!(
                attack.is_none() && squares.len() == list.len(),
                "it returns {list:?}\ntwo of its pieces attack each other"
            );
            assert!(
                part.iter().all(|at| squares.contains(at)),
                "it returns {list:?}\na piece of `part` is not in it"
            );
            assert!(
                squares.len() < 8 || complete.insert(squares),
                "it returns {list:?}\nthe same placement is there twice"
            );
        }
        assert_eq!(
            complete.len(),
            count,
            "the number of its lists that have 8 pieces is not right"
        );
    });
}

/// What the step of a printer says when only a person can judge what it printed.
pub const A_DRAWING: &str = "it prints what may be a board, which is for the teacher to judge";

/// The handout gives no layout: the couples may come in either order, and be counted from 1.
fn print_liste() {
    for list in [vec![(1, 2)], vec![(1, 2), (3, 4)], some_list(8, 1)] {
        trial(format_args!("print_liste_intint({list:?})"), || {
            let text = printed(|| {
                _ = ask("list", "print_liste_intint", [0, 0].into_iter().chain(sent(&list)))
            });
            let words = text.split(|letter: char| !letter.is_ascii_digit());
            let numbers: Vec<usize> = words.filter_map(|digits| digits.parse().ok()).collect();
            let shows = |(list, first): (&Vec<At>, usize)| {
                let mut pairs = numbers.windows(2);
                list.iter().all(|&(i, j)| pairs.any(|pair| pair == [first + i, first + j]))
            };
            let backwards = list.iter().rev().copied().collect();
            let is_shown =
                [(&list, 0), (&backwards, 0), (&list, 1), (&backwards, 1)].into_iter().any(shows);
            assert!(is_shown || text.lines().count() < 8 || list.len() > 1, "{A_DRAWING}");
            assert!(
                is_shown,
                "it prints {text:?}\neach couple must be there, i then j, in the list's order or its reverse"
            );
        });
    }
}

/// A few grids for the project's program, each with so many solutions.
fn grids(wanted: std::ops::RangeInclusive<usize>) -> Vec<Rows> {
    let mut random = seeded(10 + *wanted.end() as u64);
    [30, 36, 42, 45].map(|holes| puzzle(&mut random, holes, wanted.clone())).to_vec()
}

/// In reading order its tree has over a billion calls, whatever its digits are called. Yet at each
/// moment some cell has only one digit left.
fn hard_grid() -> Rows {
    let grid = "000000003000003000000000070800000000205800004004901030900030082000060007061008090";
    let names = seeded(30).permutation(9);
    from_line(grid).map(|row| {
        row.map(|digit| if digit == 0 { 0 } else { 1 + names[usize::from(digit) - 1] as u8 })
    })
}

fn in_the_format(grid: &Rows) -> String {
    grid.iter().map(|row| String::from_iter(row.iter().map(u8::to_string)) + "\n").collect()
}

/// Runs the project's program on these grids. Its solutions count in any layout that has a row or a
/// grid a line, so that a slip in the format costs only the step that is `strict`.
fn solves(grids: Vec<Rows>, strict: bool) {
    for grid in grids {
        let by_the_engine = || Vec::from_iter(solve_each(&[grid], 1)[0].first);
        let expected = solutions(&grid, EASY).unwrap_or_else(by_the_engine);
        let (given, expected) =
            (in_the_format(&grid), Vec::from_iter(expected.iter().map(in_the_format)));
        trial(format_args!("./sudoku FILE, with this FILE:\n{given}"), || {
            let text = run_on(&given);
            let digits =
                text.lines().map(|line| line.replace(|sign: char| !sign.is_ascii_digit(), ""));
            let digits: String = digits.filter(|digits| [9, 81].contains(&digits.len())).collect();
            let mut came: Vec<String> = digits
                .as_bytes()
                .chunks(81)
                .map(|it| in_the_format(&from_line(&String::from_utf8_lossy(it))))
                .collect();
            // To print the grid before its solutions is a slip of format too.
            came.retain(|it| *it != given);
            let start = String::from_iter(text.chars().take(400));
            if let Some(wrong) = came.iter().find(|it| !expected.contains(it)) {
                panic!("the digits that it prints read as:\n{wrong}that is not a solution");
            } else if let Some(missing) = expected.iter().find(|it| !came.contains(it)) {
                panic!(
                    "what it prints starts with {start:?}. This is not found in it:\n{missing}a solution is missing, or is not printed a row a line"
                );
            }
            assert!(came.len() == expected.len(), "it prints a solution more than once");
            let rule = "a slip in the format: print only the solutions, each as 9 lines of 9 digits, with one empty line between two";
            assert!(
                !strict || text.trim_end() == came.join("\n").trim_end(),
                "it prints {start:?}\n{rule}"
            );
        });
    }
}
