//! The tuned Sudoku solver, on every path, against a naive search and against the TP's.

use backtracking::engines::processor::Instructions;
use backtracking::fast::sudoku::{search, solve_each, solve_each_telling};
use backtracking::puzzle::{Grid, Puzzle};
use backtracking::search::{Counter, GO_ON, OnSolution, STOP};
use backtracking::support::random::Random;
use backtracking::tp;

use crate::common::sized;

type Rows = [[u8; 9]; 9];

const HANDOUT: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
const HANDOUT_SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// The grid that starts with `text`, and is empty from there on.
fn grid(text: &str) -> Rows {
    let mut rows = [[0; 9]; 9];
    for (cell, symbol) in rows.as_flattened_mut().iter_mut().zip(text.bytes()) {
        *cell = symbol.saturating_sub(b'0');
    }
    rows
}

/// Whether no other cell of its row, column or box holds `digit`.
fn fits(rows: &Rows, row: usize, column: usize, digit: u8) -> bool {
    let peers = |k| [(row, k), (k, column), (row / 3 * 3 + k / 3, column / 3 * 3 + k % 3)];
    (0..9).flat_map(peers).all(|(i, j)| (i, j) == (row, column) || rows[i][j] != digit)
}

/// Every solution, sorted: each digit is tried in each empty cell, in reading order.
fn oracle(puzzle: &Rows) -> Vec<Rows> {
    fn fill(rows: &mut Rows, solutions: &mut Vec<Rows>) {
        let Some(at) = rows.as_flattened().iter().position(|&digit| digit == 0) else {
            return solutions.push(*rows);
        };
        for digit in 1..=9 {
            if fits(rows, at / 9, at % 9, digit) {
                rows[at / 9][at % 9] = digit;
                fill(rows, solutions);
                rows[at / 9][at % 9] = 0;
            }
        }
    }
    let mut solutions = Vec::new();
    let mut givens = puzzle.as_flattened().iter().enumerate().filter(|&(_, &digit)| digit != 0);
    if givens.all(|(at, &digit)| fits(puzzle, at / 9, at % 9, digit)) {
        fill(&mut puzzle.clone(), &mut solutions);
    }
    solutions
}

/// The same puzzle with its bands, stacks, rows, columns and digits in another order.
fn shuffled(rows: &Rows, random: &mut Random) -> Rows {
    let mut lines = || -> Vec<usize> {
        let chutes = random.permutation(3).into_iter();
        chutes.flat_map(|at| random.permutation(3).into_iter().map(move |k| 3 * at + k)).collect()
    };
    let (down, across) = (lines(), lines());
    let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    random.shuffle(&mut digits[1..]);
    std::array::from_fn(|i| std::array::from_fn(|j| digits[usize::from(rows[down[i]][across[j]])]))
}

/// Grids of 30 to 81 givens. A third have one given changed, which may clash or only mislead.
fn mixed_puzzles(count: usize, seed: u64) -> Vec<Rows> {
    let mut random = Random::new(seed);
    let puzzle = |_| {
        let mut rows = shuffled(&grid(HANDOUT_SOLVED), &mut random);
        let blanks = if random.chance(75) { 44 + random.below(8) } else { random.below(44) };
        for at in &random.permutation(81)[..blanks] {
            rows[at / 9][at % 9] = 0;
        }
        if random.chance(33) {
            let (row, column, any) = (random.below(9), random.below(9), random.chance(30));
            let mut digits = random.permutation(9).into_iter().map(|digit| digit as u8 + 1);
            let digit = digits.find(|&digit| any || fits(&rows, row, column, digit));
            rows[row][column] = digit.unwrap_or(0);
        }
        rows
    };
    (0..count).map(puzzle).collect()
}

/// The first solutions that `search` reports, and its calls.
fn streamed(puzzle: &Rows, limit: usize) -> (Vec<Rows>, u64) {
    let (mut solutions, mut counter) = (Vec::new(), Counter::default());
    let keep = OnSolution(|solution: &Grid| {
        solutions.push(solution.to_rows().unwrap());
        if solutions.len() < limit { GO_ON } else { STOP }
    });
    let flow = search(puzzle, &mut (&mut counter, keep));
    assert_eq!(flow == STOP, solutions.len() == limit);
    (solutions, counter.calls)
}

/// The first solutions of a puzzle, once they are checked and every path has agreed.
fn solutions(puzzle: &Rows, limit: usize) -> Vec<Rows> {
    let (solutions, calls) = streamed(puzzle, limit);
    for &solution in &solutions {
        assert_eq!(Puzzle::sudoku((*puzzle).into()).check(&solution.into()), Ok(()));
    }
    for instructions in Instructions::all() {
        let answer = solve_each_telling(instructions, &[*puzzle], limit as u64, &mut |_, _| {})[0];
        assert_eq!(answer.solutions, solutions.len() as u64);
        assert_eq!(answer.first.as_ref(), solutions.first());
        // With more solutions than this the lanes share the tree, and meet it in another order.
        if solutions.len() < 64 {
            assert_eq!(answer.calls, calls);
        }
    }
    solutions
}

#[test]
fn every_path_finds_the_solutions_of_the_naive_search_and_of_the_tp() {
    let mut kinds = [0; 3];
    for puzzle in mixed_puzzles(sized(12, 600), 1) {
        let mut found = solutions(&puzzle, usize::MAX);
        found.sort_unstable();
        assert_eq!(found, oracle(&puzzle), "{puzzle:?}");
        let mut filled = puzzle;
        assert_eq!(tp::resout(&mut filled).then_some(&filled), found.first());
        kinds[found.len().min(2)] += 1;
    }
    assert!(kinds.iter().all(|&count| count > sized(0, 50)), "none, one, many: {kinds:?}");
}

#[test]
#[ignore = "slow unless optimised"]
fn an_answer_depends_neither_on_its_neighbours_nor_on_the_instructions() {
    let mut random = Random::new(2);
    let mut puzzles = mixed_puzzles(300, 3);
    puzzles.extend((0..20).map(|_| shuffled(&grid(INKALA), &mut random)));
    for limit in [1, 2, 5, 70, u64::MAX] {
        random.shuffle(&mut puzzles);
        let alone: Vec<_> = puzzles.iter().map(|&rows| solve_each(&[rows], limit)[0]).collect();
        for instructions in Instructions::all() {
            for count in [0, 1, 7, 8, 9, 15, 16, 17, puzzles.len()] {
                let together =
                    solve_each_telling(instructions, &puzzles[..count], limit, &mut |_, _| {});
                assert_eq!(together, alone[..count]);
            }
        }
    }
}

#[test]
fn a_limit_of_zero_searches_nothing() {
    let answer = solve_each(&[grid("")], 0)[0];
    assert_eq!((answer.solutions, answer.first, answer.calls), (0, None, 0));
}

#[test]
#[ignore = "slow unless optimised"]
fn any_two_clashing_givens_are_refused_at_the_first_call() {
    for (first, second) in (0..81).flat_map(|first| (0..first).map(move |second| (first, second))) {
        let mut rows = grid("");
        let digit = 1 + (first + second) as u8 % 9;
        rows[first / 9][first % 9] = digit;
        if !fits(&rows, second / 9, second % 9, digit) {
            rows[second / 9][second % 9] = digit;
            assert_eq!(streamed(&rows, 1), (vec![], 1));
            assert!(solutions(&rows, 1).is_empty());
        }
    }
}

#[test]
fn a_full_grid_is_its_own_solution_unless_a_cell_is_wrong() {
    let full = grid(HANDOUT_SOLVED);
    assert_eq!(solutions(&full, 2), [full]);
    for at in 0..81 {
        let mut rows = full;
        rows[at / 9][at % 9] = 0;
        assert_eq!(solutions(&rows, 2), [full]);
        rows[at / 9][at % 9] = full[at / 9][at % 9] % 9 + 1;
        assert!(solutions(&rows, 2).is_empty());
    }
}

#[test]
fn a_value_over_nine_has_no_solution() {
    for value in 10..=u8::MAX {
        let mut rows = grid("");
        rows.as_flattened_mut()[usize::from(value) % 81] = value;
        assert!(solutions(&rows, 2).is_empty());
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn grids_with_few_givens_have_several_solutions_at_once() {
    let norvig = ".....6....59.....82....8....45........3........6..3.54...325..6";
    let mut random = Random::new(4);
    for text in ["", "5", norvig] {
        let copies: Vec<_> = (0..100).map(|_| shuffled(&grid(text), &mut random)).collect();
        for rows in copies.iter().chain([&grid(text)]) {
            let found = solutions(rows, 2);
            assert_ne!(found[0], found[1]);
            assert!(streamed(rows, 2).1 < 1000);
        }
    }
}

#[test]
fn norvigs_impossible_grid_is_refuted_at_once_however_it_is_turned() {
    let norvig = grid(".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4");
    let mut random = Random::new(5);
    for rows in (0..100).map(|_| shuffled(&norvig, &mut random)).chain([norvig]) {
        assert!(solutions(&rows, 1).is_empty());
        assert!(streamed(&rows, 1).1 < 1000);
    }
}

#[test]
fn famous_puzzles_have_one_solution() {
    let against_the_tp =
        "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    assert_eq!(solutions(&grid(HANDOUT), 2), [grid(HANDOUT_SOLVED)]);
    assert_eq!(solutions(&grid(INKALA), 2).len(), 1);
    assert_eq!(solutions(&grid(against_the_tp), 2).len(), 1);
}

#[test]
#[ignore = "slow unless optimised"]
fn mauries_grid_less_one_given_has_his_215_solutions() {
    let text = "1.......8.4..8312.83.1..........57.15.....2.6...6..4534.....61..587.........2.8..";
    for limit in [63, 64, 65, 100, 214, 215, 216, usize::MAX] {
        assert_eq!(solutions(&grid(text), limit).len(), limit.min(215));
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn the_lanes_share_a_large_count_without_loss() {
    let puzzle = grid(&HANDOUT_SOLVED[..54]);
    let mut looser = puzzle;
    looser[5] = [0; 9];
    looser[4][3..].fill(0);
    for rows in [puzzle, looser] {
        let mut found = solutions(&rows, usize::MAX);
        found.sort_unstable();
        assert!(found.len() > 64);
        assert_eq!(found, oracle(&rows));
    }
}

/// Guessing by the keys alone takes from 10,000 to a million calls on each of these. The counts of
/// solutions are tdoku's.
#[test]
#[ignore = "slow unless optimised"]
fn a_contradiction_in_a_corner_of_a_sparse_grid_is_soon_found() {
    let mut random = Random::new(6);
    let texts = [
        ".........1..............19...1.....5.........2...1......6.7.3...3....4...........",
        ".....3...........11.......2.....................159....73.81...........5.8..37...",
        "....63....53............8.....6..7.2.1...9......27..6........84...19.............",
        "....8.6...64..........3.......24.....5............6....81....9...7.6.....9....81.",
    ];
    for (text, expected) in texts.into_iter().zip([2, 0, 0, 0]) {
        for rows in (0..5).map(|_| shuffled(&grid(text), &mut random)).chain([grid(text)]) {
            assert_eq!(solutions(&rows, 2).len(), expected);
            assert!(solve_each(&[rows], 2)[0].calls < 8000, "{rows:?}");
        }
    }
}
