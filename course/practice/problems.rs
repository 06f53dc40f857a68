//! What is a wrong answer to each problem of chapter 8, and how to make its input smaller.

use backtracking::practice;
use std::collections::BTreeSet;

use super::inputs::{Bag, Board, Graph, JUMPS, Maze, SMALL_BOARDS, Square, Takuzu, transposed};
use super::judging::{Problem, judge, require};

fn lists<T: Copy>(rows: &[Vec<T>], number: fn(T) -> u64) -> Vec<Vec<u64>> {
    rows.iter().map(|row| row.iter().map(|&cell| number(cell)).collect()).collect()
}

fn listed<T: std::fmt::Debug>(list: &T) -> String {
    format!("  {list:?}")
}

fn draw<T: Copy>(grid: &[Vec<T>], symbol: impl Fn(T) -> String) -> String {
    let line = |row: &Vec<T>| row.iter().map(|&cell| symbol(cell)).collect::<String>();
    grid.iter().map(|row| format!("  {}", line(row))).collect::<Vec<_>>().join("\n")
}

fn without<T: Clone>(list: &[T], index: usize) -> Vec<T> {
    [&list[..index], &list[index + 1..]].concat()
}

/// What `indices` become once the thing at `gone` is removed.
fn renumbered(indices: &[usize], gone: usize) -> Vec<usize> {
    let others = indices.iter().filter(|&&index| index != gone);
    others.map(|&index| index - usize::from(index > gone)).collect()
}

/// Each index must be that of one of `count` things, and come once.
fn check_indices(indices: &[usize], count: usize) -> Result<(), String> {
    for (rank, index) in indices.iter().enumerate() {
        let rule = if *index >= count {
            "that index is past the end: each must be below the length of the list"
        } else if indices[..rank].contains(index) {
            "that index comes twice: each must come only once"
        } else {
            continue;
        };
        return Err(format!("look at the index {index}\n{rule}"));
    }
    Ok(())
}

/// More paths than this would bury the rest of a failure.
const MOST_LISTED: usize = 12;

/// A maze, and its number of paths.
pub struct Paths(pub Maze, pub u64);

/// The paths of a maze that is small enough to list them. They all grow at once, a cell at a time.
fn paths_of(open: &Maze) -> Option<Vec<Vec<Square>>> {
    const MOST_CELLS: usize = 45;
    const MOST_WALKS: usize = 2500;
    let cells = (0..open.len()).flat_map(|row| (0..open[0].len()).map(move |column| (row, column)));
    let cells: Vec<Square> = cells.filter(|&(row, column)| open[row][column]).collect();
    let (mut paths, mut rank) = (Vec::from_iter(open[0][0].then(|| vec![(0_usize, 0_usize)])), 0);
    let goal = (open.len() - 1, open[0].len() - 1);
    while let Some(path) = paths.get(rank).cloned() {
        let (row, column) = path[path.len() - 1];
        let touches = |cell: &&Square| cell.0.abs_diff(row) + cell.1.abs_diff(column) == 1;
        let next = cells.iter().filter(touches).filter(|cell| !path.contains(cell));
        paths.extend(next.map(|&cell| [&path[..], &[cell]].concat()));
        rank += 1;
        if cells.len() > MOST_CELLS || rank > MOST_WALKS {
            return None;
        }
    }
    paths.retain(|path| path.last() == Some(&goal));
    Some(paths)
}

impl Problem for Paths {
    fn call(&self) -> String {
        let maze = draw(&self.0, |is_open| if is_open { "." } else { "#" }.into());
        format!("count_paths(open), where # is a wall:\n{maze}")
    }

    fn command(&self) -> (&'static str, Vec<Vec<u64>>) {
        ("paths", lists(&self.0, u64::from))
    }

    fn check(&self) -> Result<(), String> {
        let (came, paths) = (practice::count_paths(&self.0), self.1);
        if came == paths {
            return Ok(());
        }
        let mut told = format!("it returns {came}, and the number of paths is {paths}");
        let all = paths_of(&self.0).unwrap_or_default();
        let some = Vec::from_iter(all.iter().take(MOST_LISTED).map(listed)).join("\n");
        if paths == 0 {
            told += "\nno way through open cells, side by side, joins the top left cell to the bottom right";
        } else if all.len() > MOST_LISTED {
            told += &format!("\nhere are the shortest, as cells (row, column):\n{some}");
        } else if !all.is_empty() {
            told += &format!("\nhere is each path, as cells (row, column):\n{some}");
        }
        let fault =
            if came > paths { "the answer is too large" } else { "the answer is too small" };
        Err(format!("{told}\n{fault}"))
    }

    /// With a row less, a column less, or one more wall.
    fn smaller(&self) -> Vec<Self> {
        let lower = |maze: &Maze| {
            Vec::from_iter((0..maze.len()).filter(|_| maze.len() > 1).map(|row| without(maze, row)))
        };
        let mut mazes = lower(&self.0);
        mazes.extend(lower(&transposed(&self.0)).iter().map(|maze| transposed(maze)));
        let width = self.0[0].len();
        for cell in (0..self.0.len() * width).filter(|cell| self.0[cell / width][cell % width]) {
            let mut maze = self.0.clone();
            maze[cell / width][cell % width] = false;
            mazes.push(maze);
        }
        let counted = |maze: Maze| paths_of(&maze).map(|paths| Self(maze, paths.len() as u64));
        mazes.into_iter().filter_map(counted).collect()
    }
}

pub struct Sum {
    pub numbers: Vec<u64>,
    pub target: u64,
    pub known: Option<Vec<usize>>,
}

impl Sum {
    /// The one whose target is the sum of the numbers at these `indices`.
    pub fn of(numbers: &[u64], indices: &[usize]) -> Self {
        let target = indices.iter().map(|&index| numbers[index]).sum();
        Self { numbers: numbers.to_vec(), target, known: Some(indices.to_vec()) }
    }

    pub fn without_solution(numbers: &[u64], target: u64) -> Self {
        Self { numbers: numbers.to_vec(), target, known: None }
    }
}

impl Problem for Sum {
    fn call(&self) -> String {
        format!("subset_sum({:?}, {})", self.numbers, self.target)
    }

    fn command(&self) -> (&'static str, Vec<Vec<u64>>) {
        ("subset_sum", vec![vec![self.target], self.numbers.clone()])
    }

    fn check(&self) -> Result<(), String> {
        let came = practice::subset_sum(&self.numbers, self.target);
        let sum_of = |indices: &Vec<usize>| {
            let numbers = Vec::from_iter(indices.iter().map(|&index| self.numbers[index]));
            let sum: u64 = numbers.iter().sum();
            let words = match numbers.is_empty() {
                true => "that is the empty list: it takes no number, so its sum is 0".into(),
                false => {
                    format!("the numbers at these indices are {numbers:?}, and add up to {sum}")
                }
            };
            (sum, words)
        };
        judge(
            came,
            self.known.as_ref(),
            listed,
            |known| sum_of(known).1,
            |indices| {
                check_indices(indices, self.numbers.len())?;
                let (sum, words) = sum_of(indices);
                require(sum == self.target, &format!("{words}\nthe sum must be the target"))
            },
        )
    }

    /// With a number less.
    fn smaller(&self) -> Vec<Self> {
        let lacking = |index: usize| match &self.known {
            Some(known) => Self::of(&without(&self.numbers, index), &renumbered(known, index)),
            None => Self::without_solution(&without(&self.numbers, index), self.target),
        };
        (0..self.numbers.len()).map(lacking).collect()
    }
}

pub struct Colouring {
    pub neighbours: Graph,
    pub colours: usize,
    pub known: Option<Vec<usize>>,
}

impl Colouring {
    /// Each edge once.
    fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        let ends = self.neighbours.iter().enumerate();
        ends.flat_map(|(a, list)| list.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b)
    }

    /// A part of a graph that has no colouring may have one. This looks for it among all the
    /// ways to paint, if they are few.
    fn solved(self) -> Self {
        const MOST_WAYS: usize = 5000;
        let (colours, count) = (self.colours, self.neighbours.len() as u32);
        let ways = colours.checked_pow(count).filter(|&ways| ways <= MOST_WAYS).unwrap_or(0);
        let paint = |way: usize| Vec::from_iter((0..count).map(|k| way / colours.pow(k) % colours));
        let is_right = |painted: &Vec<usize>| self.edges().all(|(a, b)| painted[a] != painted[b]);
        let known = self.known.clone().or_else(|| (0..ways).map(paint).find(is_right));
        Self { known, ..self }
    }
}

impl Problem for Colouring {
    fn call(&self) -> String {
        format!("colour({:?}, {})", self.neighbours, self.colours)
    }

    fn command(&self) -> (&'static str, Vec<Vec<u64>>) {
        (
            "colour",
            [vec![vec![self.colours as u64]], lists(&self.neighbours, |vertex| vertex as u64)]
                .concat(),
        )
    }

    fn check(&self) -> Result<(), String> {
        let Self { neighbours, colours, known } = self;
        let explain = |known: &Vec<usize>| match known.is_empty() {
            true => "that is the empty list: with no vertex, there is nothing to colour".into(),
            false => {
                "that is the colour of each vertex in turn, and no two neighbours share one".into()
            }
        };
        judge(practice::colour(neighbours, *colours), known.as_ref(), listed, explain, |painted| {
            let (length, count) = (painted.len(), neighbours.len());
            require(
                length == count,
                &format!(
                    "its length is {length}, and the number of vertices is {count}\nthere must be one colour for each vertex"
                ),
            )?;
            if let Some(vertex) = painted.iter().position(|own| own >= colours) {
                return Err(format!(
                    "look at the vertex {vertex}\nits colour must be below `colours`, since colours start at 0"
                ));
            }
            let Some((a, b)) = self.edges().find(|&(a, b)| painted[a] == painted[b]) else {
                return Ok(());
            };
            Err(format!(
                "look at the vertices {a} and {b}\nthey are neighbours, so they must not have the same colour"
            ))
        })
    }

    /// With a vertex less, or an edge less.
    fn smaller(&self) -> Vec<Self> {
        let lacking = |vertex: usize| Self {
            neighbours: without(&self.neighbours, vertex)
                .iter()
                .map(|list| renumbered(list, vertex))
                .collect(),
            colours: self.colours,
            known: self.known.as_ref().map(|known| without(known, vertex)),
        };
        let parted = |(a, b): (usize, usize)| {
            let mut neighbours = self.neighbours.clone();
            neighbours[a].retain(|&other| other != b);
            neighbours[b].retain(|&other| other != a);
            Self { neighbours, colours: self.colours, known: self.known.clone() }
        };
        // A large graph has too many edges to try them all.
        let edges = self.edges().filter(|_| self.neighbours.len() <= 10);
        let parts = (0..self.neighbours.len()).map(lacking).chain(edges.map(parted));
        parts.map(Self::solved).collect()
    }
}

pub struct Tour {
    pub size: (usize, usize),
    pub start: Square,
    pub known: Option<Vec<Square>>,
}

impl Tour {
    pub fn of((rows, columns, start, jumps): Board) -> Self {
        let mut known = vec![start];
        for (down, right) in jumps.bytes().map(|rank| JUMPS[usize::from(rank - b'0')]) {
            let (row, column) = known[known.len() - 1];
            known.push((row.wrapping_add_signed(down), column.wrapping_add_signed(right)));
        }
        Self { size: (rows, columns), start, known: Some(known) }
    }

    /// The same problem, with rows for columns.
    pub fn turned(self) -> Self {
        let turn = |(row, column): Square| (column, row);
        let known = self.known.map(|tour| tour.into_iter().map(turn).collect());
        Self { size: turn(self.size), start: turn(self.start), known }
    }
}

impl Problem for Tour {
    fn call(&self) -> String {
        format!("knights_tour({}, {}, {:?})", self.size.0, self.size.1, self.start)
    }

    fn command(&self) -> (&'static str, Vec<Vec<u64>>) {
        let Self { size, start, .. } = *self;
        ("tour", lists(&[vec![size.0, size.1], vec![start.0, start.1]], |number| number as u64))
    }

    fn check(&self) -> Result<(), String> {
        let Self { size: (rows, columns), start, .. } = *self;
        let explain = |tour: &Vec<Square>| {
            let gap = |from: usize, to: usize| to.wrapping_sub(from) as isize;
            let jumps =
                tour.windows(2).map(|two| (gap(two[0].0, two[1].0), gap(two[0].1, two[1].1)));
            let jumps = Vec::from_iter(BTreeSet::from_iter(jumps));
            match jumps.is_empty() {
                true => "on a board of one square, `start` alone is a tour".into(),
                false => {
                    format!("that tour needs these jumps, as (rows down, columns right): {jumps:?}")
                }
            }
        };
        let came = practice::knights_tour(rows, columns, start);
        judge(came, self.known.as_ref(), listed, explain, |tour| {
            require(tour.first() == Some(&start), "a tour must begin with `start`")?;
            for (time, &square) in tour.iter().enumerate().skip(1) {
                let from = tour[time - 1];
                let rule = if square.0 >= rows || square.1 >= columns {
                    "that is off the board: a square must be (row, column), both from 0"
                } else if tour[..time].contains(&square) {
                    "that square comes twice"
                } else if from.0.abs_diff(square.0) * from.1.abs_diff(square.1) != 2 {
                    "that is no knight's move"
                } else {
                    continue;
                };
                return Err(format!("that list goes from {from:?} to {square:?}\n{rule}"));
            }
            let mut squares = (0..rows * columns).map(|rank| (rank / columns, rank % columns));
            let Some(square) = squares.find(|square| !tour.contains(square)) else { return Ok(()) };
            Err(format!("that list lacks {square:?}\na tour must visit every square"))
        })
    }

    /// A part of a tour is no tour, so these are other boards.
    fn smaller(&self) -> Vec<Self> {
        let is_smaller = |board: &Board| board.0 * board.1 < self.size.0 * self.size.1;
        SMALL_BOARDS.into_iter().filter(is_smaller).map(Self::of).collect()
    }
}

pub struct Grid {
    pub givens: Takuzu,
    pub known: Option<Vec<Vec<bool>>>,
}

fn digit(value: bool) -> String {
    u8::from(value).to_string()
}

/// The three rules, for the rows of a full grid or for its columns. `name` says which is meant.
fn check_lines(lines: &[Vec<bool>], name: fn(usize) -> String) -> Result<(), String> {
    for (rank, line) in lines.iter().enumerate() {
        let rule = if line.windows(3).any(|three| three == [three[0]; 3]) {
            "that line has three alike side by side"
        } else if 2 * line.iter().filter(|&&value| value).count() != line.len() {
            "that line has more of one value than of the other"
        } else if let Some(twin) = lines[..rank].iter().position(|other| other == line) {
            return Err(format!("{}\n{}\nthose two lines are the same", name(twin), name(rank)));
        } else {
            continue;
        };
        return Err(format!("{}\n{rule}", name(rank)));
    }
    Ok(())
}

impl Problem for Grid {
    fn call(&self) -> String {
        let givens = draw(&self.givens, |cell| cell.map_or(".".into(), digit));
        format!("takuzu(grid), where 0 is false and 1 is true:\n{givens}")
    }

    fn command(&self) -> (&'static str, Vec<Vec<u64>>) {
        ("takuzu", lists(&self.givens, |cell| cell.map_or(2, u64::from)))
    }

    fn check(&self) -> Result<(), String> {
        let (came, side) = (practice::takuzu(&self.givens), self.givens.len());
        judge(
            came,
            self.known.as_ref(),
            |full| draw(full, digit),
            |_| "that grid keeps the givens, and obeys the three rules".into(),
            |full| {
                let is_square = full.len() == side && full.iter().all(|row| row.len() == side);
                require(is_square, "the answer must have the size of the grid")?;
                let mut cells = self.givens.iter().flatten().zip(full.iter().flatten());
                if let Some(cell) = cells.position(|(&given, &value)| given == Some(!value)) {
                    let (row, column) = (cell / side, cell % side);
                    return Err(format!(
                        "look at row {row}, column {column}, counting from 0\na given must keep its value"
                    ));
                }
                check_lines(full, |row| format!("look at row {row}, counting from 0"))?;
                check_lines(&transposed(full), |column| {
                    format!("look at column {column}, counting from 0")
                })
            },
        )
    }

    /// With an empty cell less.
    fn smaller(&self) -> Vec<Self> {
        let (Some(known), side) = (&self.known, self.givens.len()) else { return Vec::new() };
        let cells = (0..side * side).map(|cell| (cell / side, cell % side));
        let filled = |(row, column): Square| {
            let mut givens = self.givens.clone();
            givens[row][column] = Some(known[row][column]);
            Self { givens, known: self.known.clone() }
        };
        cells.filter(|&(row, column)| self.givens[row][column].is_none()).map(filled).collect()
    }
}

impl Bag {
    fn weight_and_value(&self, load: &[usize]) -> (u64, u64) {
        let items = load.iter().map(|&index| self.items[index]);
        items.fold((0, 0), |sums, (weight, value)| (sums.0 + weight, sums.1 + value))
    }
}

impl Problem for Bag {
    fn call(&self) -> String {
        format!("knapsack({:?}, {})", self.items, self.capacity)
    }

    fn command(&self) -> (&'static str, Vec<Vec<u64>>) {
        let items = self.items.iter().map(|&(weight, value)| vec![weight, value]);
        ("knapsack", [vec![self.capacity]].into_iter().chain(items).collect())
    }

    fn check(&self) -> Result<(), String> {
        let came = practice::knapsack(&self.items, self.capacity);
        let explain = |load: &Vec<usize>| {
            let items = Vec::from_iter(load.iter().map(|&index| self.items[index]));
            let (weight, value) = self.weight_and_value(load);
            format!("the items at these indices are {items:?}: weight {weight}, value {value}")
        };
        judge(Some(came), Some(&self.known), listed, explain, |load| {
            check_indices(load, self.items.len())?;
            let ((weight, value), own) = (self.weight_and_value(load), explain(load));
            require(
                weight <= self.capacity,
                &format!("{own}\nthat load weighs more than the capacity"),
            )?;
            let (better, its) = (listed(&self.known), explain(&self.known));
            require(
                value >= self.weight_and_value(&self.known).1,
                &format!(
                    "{own}\nbut this load fits too:\n{better}\n{its}\nanother load is worth more"
                ),
            )
        })
    }

    /// With an item less, and without its room too if the known load has it.
    fn smaller(&self) -> Vec<Self> {
        let lacking = |index: usize| {
            let room = if self.known.contains(&index) { self.items[index].0 } else { 0 };
            let (items, known) = (without(&self.items, index), renumbered(&self.known, index));
            Self { items, capacity: self.capacity - room, known }
        };
        (0..self.items.len()).map(lacking).collect()
    }
}
