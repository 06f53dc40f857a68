//! The programs of chapter 8: each problem on a size, or on the input of a failing step.

use std::ops::RangeInclusive;

use given::support::random::Random;

use crate::practice;
use crate::replay::example::Example;
use crate::replay::programs::{Lists, Problem, run_example};

/// The `main` of each of them.
pub fn main(examples: &[Example]) {
    run_example(examples, |name| Named(name.into()));
}

/// A problem, by the name of its program. Its input is these lists:
///
/// | program | lists |
/// |---|---|
/// | `paths` | each row, with 1 for an open cell and 0 for a wall |
/// | `subset_sum` | the target; the numbers |
/// | `colour` | how many colours; the neighbours of each vertex |
/// | `tour` | the rows and the columns; the first square |
/// | `takuzu` | each row, with 2 for an empty cell |
/// | `knapsack` | the capacity; the weight and the value of each item |
struct Named(String);

/// The neighbours of each square of a board, for a queen.
fn queen_graph(side: usize) -> impl Iterator<Item = Vec<usize>> {
    let attacks = move |a: usize, b: usize| {
        let (down, across) = ((a / side).abs_diff(b / side), (a % side).abs_diff(b % side));
        a != b && (down == 0 || across == 0 || down == across)
    };
    (0..side * side).map(move |a| (0..side * side).filter(|&b| attacks(a, b)).collect())
}

impl Problem for Named {
    fn sizes(&self) -> RangeInclusive<usize> {
        1..=if matches!(&self.0[..], "subset_sum" | "knapsack") { 1000 } else { 20 }
    }

    fn of_size(&self, size: usize) -> Lists {
        // Each size has the numbers of the one before, and one more.
        let mut random = Random::new(8);
        let numbers: Lists =
            (0..size).map(|_| vec![1 + random.below(500), 1 + random.below(500)]).collect();
        let total: usize = numbers.iter().map(|pair| pair[0]).sum();
        match &self.0[..] {
            "paths" => vec![vec![1; size]; size],
            // No even numbers add up to an odd target, so the whole tree is searched.
            "subset_sum" => vec![vec![total | 1], numbers.iter().map(|pair| 2 * pair[0]).collect()],
            "colour" => [vec![size]].into_iter().chain(queen_graph(size)).collect(),
            "tour" => vec![vec![size, size], vec![0, 0]],
            "takuzu" => vec![vec![2; 2 * size]; 2 * size],
            _ => [vec![total / 2]].into_iter().chain(numbers).collect(),
        }
    }

    fn accepts(&self, input: &Lists) -> bool {
        let (first, rest) = (&input[0], &input[1..]);
        let is_grid = |most| {
            input.iter().all(|row| row.len() == first.len() && row.iter().all(|&cell| cell <= most))
        };
        let has_sum =
            rest.iter().flatten().try_fold(0_usize, |sum, &next| sum.checked_add(next)).is_some();
        let is_edge =
            |a: usize, b: usize| a != b && rest.get(b).is_some_and(|back| back.contains(&a));
        match (&self.0[..], &first[..], rest) {
            ("paths", [_, ..], _) => is_grid(1),
            ("subset_sum", [_], [_]) => has_sum,
            ("colour", [_], _) => {
                rest.iter().enumerate().all(|(a, around)| around.iter().all(|&b| is_edge(a, b)))
            }
            ("tour", &[rows @ 1..=100, columns @ 1..=100], [start]) => {
                matches!(start[..], [r, c] if r < rows && c < columns)
            }
            ("takuzu", ..) => is_grid(2) && input.len() == first.len() && input.len() % 2 == 0,
            ("knapsack", [_], _) => has_sum && rest.iter().all(|item| item.len() == 2),
            _ => false,
        }
    }

    fn solve(&self, input: &Lists) -> String {
        let (first, rest) = (&input[0], &input[1..]);
        let answer = |found: Option<&dyn std::fmt::Debug>| {
            found.map_or("no solution".into(), |it| format!(r"found: {it:?}"))
        };
        match &self.0[..] {
            "paths" => {
                let open = Vec::from_iter(
                    input.iter().map(|row| row.iter().map(|&cell| cell == 1).collect()),
                );
                format!(r"paths: {}", practice::count_paths(&open))
            }
            "subset_sum" => {
                let numbers = Vec::from_iter(rest[0].iter().map(|&number| number as u64));
                answer(practice::subset_sum(&numbers, first[0] as u64).as_ref().map(|it| it as _))
            }
            "colour" => answer(practice::colour(rest, first[0]).as_ref().map(|it| it as _)),
            "tour" => answer(
                practice::knights_tour(first[0], first[1], (rest[0][0], rest[0][1]))
                    .as_ref()
                    .map(|it| it as _),
            ),
            "takuzu" => {
                let grid =
                    Vec::from_iter(input.iter().map(|row| {
                        row.iter().map(|&cell| (cell < 2).then_some(cell == 1)).collect()
                    }));
                let line = |row: &Vec<bool>| {
                    String::from_iter(row.iter().map(|&it| if it { '1' } else { '0' }))
                };
                practice::takuzu(&grid)
                    .map_or(answer(None), |rows| Vec::from_iter(rows.iter().map(line)).join("\n"))
            }
            _ => {
                let items =
                    Vec::from_iter(rest.iter().map(|item| (item[0] as u64, item[1] as u64)));
                answer(Some(&practice::knapsack(&items, first[0] as u64)))
            }
        }
    }
}
