//! The searches of chapter 8 without their ideas. Each is a tree: a state is the list of its moves.

use super::Random;
use super::inputs::{Graph, Maze, Square, Takuzu};
use crate::common::sized;

/// The moves that may follow some others.
pub type Moves<'a, M> = Box<dyn Fn(&[M]) -> Vec<M> + 'a>;

/// The calls made from `state` on, up to the first goal, and whether there is one.
pub fn calls<M>(
    state: &mut Vec<M>,
    moves: &Moves<M>,
    is_goal: &dyn Fn(&[M]) -> bool,
) -> (u64, bool) {
    let (mut total, mut found) = (1, is_goal(state));
    for next in moves(state) {
        if !found {
            state.push(next);
            let below = calls(state, moves, is_goal);
            (total, found) = (total + below.0, below.1);
            state.pop();
        }
    }
    (total, found)
}

/// Knuth's estimate of the calls in the whole tree below `start`: go down at random, and suppose
/// that each call has as many children as the one met at its depth. It is right on average, and
/// most often too low.
pub fn estimate<M: Copy>(start: &[M], moves: &Moves<M>) -> f64 {
    let descents = sized(200, 2000);
    let (mut random, mut total) = (Random::new(0), 0.0);
    for _ in 0..descents {
        let (mut state, mut width) = (start.to_vec(), 1.0);
        while let choices @ [_, ..] = &moves(&state)[..] {
            width *= choices.len() as f64;
            total += width;
            state.push(choices[random.below(choices.len())]);
        }
    }
    total / f64::from(descents)
}

/// The squares that `steps` lead to from `from`, on a board of this size.
pub fn around(from: Square, steps: &[(isize, isize)], size: Square) -> Vec<Square> {
    let land = |&(down, right): &(isize, isize)| {
        Some((from.0.checked_add_signed(down)?, from.1.checked_add_signed(right)?))
    };
    steps.iter().filter_map(land).filter(|to| to.0 < size.0 && to.1 < size.1).collect()
}

/// Walks that stop only at the goal.
pub fn paths(open: &Maze) -> Moves<'_, Square> {
    let size = (open.len(), open[0].len());
    Box::new(move |path| {
        let last = path[path.len() - 1];
        let mut next = around(last, &[(1, 0), (0, 1), (-1, 0), (0, -1)], size);
        next.retain(|to| {
            open[to.0][to.1] && !path.contains(to) && last != (size.0 - 1, size.1 - 1)
        });
        next
    })
}

/// A move is the number taken, or 0. `keeps` sees the sum taken and the sum that is left to decide.
pub fn sums<'a>(numbers: &'a [u64], keeps: impl Fn(u64, u64) -> bool + 'a) -> Moves<'a, u64> {
    Box::new(move |taken| {
        let Some((&next, left)) = numbers[taken.len()..].split_first() else { return Vec::new() };
        let (sum, left): (u64, u64) = (taken.iter().sum(), left.iter().sum());
        [next, 0].into_iter().filter(|added| keeps(sum + added, left)).collect()
    })
}

/// The vertices in order, with every colour or with `one_new` only.
pub fn colours(graph: &Graph, colours: usize, one_new: bool) -> Moves<'_, usize> {
    Box::new(move |given| {
        let Some(neighbours) = graph.get(given.len()) else { return Vec::new() };
        let new = given.iter().max().map_or(0, |last| last + 1);
        let is_free =
            |colour: &usize| neighbours.iter().all(|&other| given.get(other) != Some(colour));
        (0..colours).filter(|&colour| !one_new || colour <= new).filter(is_free).collect()
    })
}

/// The jumps in one order, whatever their exits.
pub fn tours(size: Square, jumps: [(isize, isize); 8]) -> Moves<'static, Square> {
    Box::new(move |tour| {
        let mut next = around(tour[tour.len() - 1], &jumps, size);
        next.retain(|square| !tour.contains(square));
        next
    })
}

/// The empty cells in reading order, with a check at each.
pub fn cells(givens: &Takuzu) -> Moves<'_, bool> {
    let side = givens.len();
    Box::new(move |values| {
        let (mut grid, mut values) = (givens.concat(), values.iter().copied());
        grid.iter_mut().filter(|cell| cell.is_none()).for_each(|cell| *cell = values.next());
        let Some(hole) = grid.iter().position(Option::is_none) else { return Vec::new() };
        let fits = |&value: &bool| {
            grid[hole] = Some(value);
            [(hole / side, side, 1), (hole % side, 1, side)].into_iter().all(
                |(own, across, along)| {
                    let line =
                        |rank| Vec::from_iter((0..side).map(|k| grid[rank * across + k * along]));
                    let cells = line(own);
                    !cells.windows(3).any(|three| three == [Some(value); 3])
                        && cells.iter().filter(|&&cell| cell == Some(value)).count() <= side / 2
                        && (cells.contains(&None)
                            || (0..side).all(|k| k == own || line(k) != cells))
                },
            )
        };
        [false, true].into_iter().filter(fits).collect()
    })
}

/// A move is the item taken, or (0, 0). `keeps` sees the value, the room and the items left.
pub fn loads<'a>(
    items: &'a [(u64, u64)],
    capacity: u64,
    keeps: impl Fn(u64, u64, &[(u64, u64)]) -> bool + 'a,
) -> Moves<'a, (u64, u64)> {
    Box::new(move |taken| {
        let (weight, value) =
            taken.iter().fold((0, 0), |sum, item| (sum.0 + item.0, sum.1 + item.1));
        let (room, left) = (capacity - weight, &items[taken.len()..]);
        if left.is_empty() || !keeps(value, room, left) {
            return Vec::new();
        }
        [left[0], (0, 0)].into_iter().filter(|item| item.0 <= room).collect()
    })
}
