//! The inputs of chapter 8. Each answer is published, or known from the way its input is built.
//!
//! The inputs of a later step are easy with its idea and hopeless without, whatever the seed.

use super::Random;

pub type Maze = Vec<Vec<bool>>;
pub type Graph = Vec<Vec<usize>>;
pub type Takuzu = Vec<Vec<Option<bool>>>;
pub type Square = (usize, usize);

/// The paths across an open room, by its rows and then its columns, both from 1.
pub const ROOMS: [[u64; 4]; 4] = [[1, 1, 1, 1], [1, 2, 4, 8], [1, 4, 12, 38], [1, 8, 38, 184]];

/// Two rooms side by side, and their number of paths. A door joins them at the bottom, and the
/// second leads at its top to a corridor, which is the last of the `width` columns.
pub fn two_rooms(random: &mut Random, width: usize) -> (Maze, u64) {
    let rows = 2 + random.below(2);
    let [left, right] = [(); 2].map(|()| 2 + random.below(4 - rows));
    let end = left + 1 + right;
    let is_open = |row: usize, column: usize| match column {
        _ if column == left => row == rows - 1,
        _ if column >= end => row == 0 || column == width - 1,
        _ => true,
    };
    let maze = (0..rows).map(|row| (0..width).map(|column| is_open(row, column)).collect());
    (maze.collect(), ROOMS[rows - 1][left - 1] * ROOMS[rows - 1][right - 1])
}

/// Two rooms above a hall of 8 by 8. The hall has one door, so no path that enters it comes out.
pub fn maze_with_a_hall(random: &mut Random) -> (Maze, u64) {
    const HALL: usize = 8;
    let (mut maze, paths) = two_rooms(random, HALL + 2);
    let door = random.below(2);
    maze.push((0..HALL + 2).map(|column| column == door || column == HALL + 1).collect());
    maze.extend(vec![(0..HALL + 2).map(|column| column != HALL).collect(); HALL]);
    (if random.chance(50) { transposed(&maze) } else { maze }, paths)
}

fn transposed<T: Copy>(grid: &[Vec<T>]) -> Vec<Vec<T>> {
    (0..grid[0].len()).map(|column| grid.iter().map(|row| row[column]).collect()).collect()
}

/// Sixty numbers, and two targets: the sum of two of them, and one that lies between any sum of
/// two and any sum of three. They are too large for a table of all the sums.
pub fn sixty_numbers(random: &mut Random) -> (Vec<u64>, [(u64, bool); 2]) {
    const LEAST: u64 = 1_000_000_000_000;
    let numbers: Vec<u64> = (0..60).map(|_| LEAST + random.bits() % (LEAST / 5)).collect();
    let pair = numbers[20 + random.below(10)] + numbers[30 + random.below(10)];
    (numbers, [(pair, true), (LEAST * 5 / 2 + random.bits() % (LEAST / 5), false)])
}

/// The graph of these edges, once its vertices are numbered as `names` says.
pub fn graph(names: &[usize], edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    let mut neighbours = vec![Vec::new(); names.len()];
    for (a, b) in edges {
        neighbours[names[a]].push(names[b]);
        neighbours[names[b]].push(names[a]);
    }
    neighbours.iter_mut().for_each(|list| list.sort());
    neighbours
}

/// Three colours are enough here, `vertex % 3`. A search that never goes back misses them, even
/// if it takes the tightest vertex first and, among equals, the one with the most neighbours.
#[rustfmt::skip]
pub const TRAP_FOR_GREED: [(usize, usize); 15] = [
    (2, 3), (0, 4), (2, 4), (3, 4), (0, 5), (1, 5), (1, 6), (2, 6),
    (5, 6), (0, 7), (6, 7), (1, 8), (3, 8), (4, 8), (7, 8),
];

/// A ring of five, and `hubs` vertices that are joined to all the others. It needs `hubs + 3` colours.
pub fn wheel(random: &mut Random, hubs: usize) -> Graph {
    let ring = (0..5).map(|a| (a, (a + 1) % 5));
    let spokes = (5..5 + hubs).flat_map(|hub| (0..hub).map(move |other| (hub, other)));
    graph(&random.permutation(5 + hubs), ring.chain(spokes))
}

/// A ring where each vertex is joined to the next two, numbered at random. Three colours must
/// take turns along it, so they are enough only if `length` is a multiple of 3.
pub fn braid(random: &mut Random, length: usize) -> Graph {
    let edges = (0..length).flat_map(|a| [(a, (a + 1) % length), (a, (a + 2) % length)]);
    graph(&random.permutation(length), edges)
}

/// Rows, columns and starts that have a tour. From these, "the fewest exits first" needs under
/// 5000 calls, in whichever of the 40320 orders of the eight jumps it settles its ties.
pub const LARGE_BOARDS: [(usize, usize, Square); 17] = [
    (8, 8, (0, 2)),
    (8, 8, (1, 1)),
    (8, 8, (0, 1)),
    (8, 8, (0, 0)),
    (8, 9, (0, 2)),
    (8, 9, (0, 4)),
    (8, 9, (1, 4)),
    (8, 10, (1, 0)),
    (8, 10, (2, 0)),
    (8, 10, (1, 1)),
    (8, 10, (1, 4)),
    (9, 9, (2, 2)),
    (9, 9, (2, 4)),
    (9, 9, (3, 3)),
    (9, 10, (2, 0)),
    (10, 10, (1, 1)),
    (10, 10, (2, 2)),
];

/// A Takuzu from its rows, with spaces between them, and a dot for an empty cell.
pub fn takuzu(rows: &str) -> Takuzu {
    let read = |cell: char| (cell != '.').then_some(cell == '1');
    rows.split_whitespace().map(|row| row.chars().map(read).collect()).collect()
}

/// One of the 16 puzzles that mirrors and an exchange of 0 and 1 make of `grid`. Each bit of
/// `which` asks for one change. They all have as many solutions.
pub fn image(grid: &Takuzu, which: usize) -> Takuzu {
    let asks = |bit: usize| which >> bit & 1 == 1;
    let mut grid = if asks(3) { transposed(grid) } else { grid.clone() };
    if asks(2) {
        grid.reverse();
    }
    if asks(1) {
        grid.iter_mut().for_each(|row| row.reverse());
    }
    grid.iter_mut().flatten().flatten().for_each(|value| *value ^= asks(0));
    grid
}

/// Each has 40 empty cells, and one solution.
pub const MANY_HOLES: [&str; 2] = [
    "1.00.0.. ..00.... .....11. .0...011 .1..1... ....1.11 .1.1.1.1 .01..1..",
    "1.00.0.. 1.0.10.. .0...11. 0...00.. .1...... .0....11 ...1..0. .0.1..00",
];

/// Forced moves alone solve this one.
pub const ALL_FORCED: &str = "..01...... 1..1...0.. .0...0..11 001....10. .1.1.0.... \
                              .0..1.1.01 00...101.. 1...1.1..0 .0...1...0 ..011.1...";

/// A grid that is empty but for its last corner, where a few forced moves lead to three alike.
pub fn doomed_corner(side: usize) -> Takuzu {
    let corner = takuzu("...01 .1... 11... ..0.. ...1.");
    let margin = side - corner.len();
    let mut grid = vec![vec![None; side]; margin];
    grid.extend(corner.into_iter().map(|row| [vec![None; margin], row].concat()));
    grid
}

/// A knapsack problem, with the value of its best load.
pub struct Bag {
    pub items: Vec<(u64, u64)>,
    pub capacity: u64,
    pub best: u64,
}

/// Items that weigh from `unit` to twice that. A `rich` one is worth about 5 times its weight, a
/// `fair` one 3 times, and a `poor` one less. All the rich and half the fair fill the bag
/// exactly, so no load is worth more.
pub fn bag(random: &mut Random, unit: u64, [rich, fair, poor]: [usize; 3]) -> Bag {
    let mut bag = Bag { items: Vec::new(), capacity: 0, best: 0 };
    for rank in 0..rich + fair + poor {
        let weight = unit + random.bits() % unit;
        let value = match rank {
            _ if rank < rich => 5 * weight + random.bits() % weight / 50,
            _ if rank < rich + fair => 3 * weight,
            _ => 3 * weight / 2 + random.bits() % weight,
        };
        if rank < rich + fair / 2 {
            bag.capacity += weight;
            bag.best += value;
        }
        bag.items.push((weight, value));
    }
    random.shuffle(&mut bag.items);
    bag
}

/// Its weights are too large for a table of all the capacities.
pub fn large_bag(random: &mut Random) -> Bag {
    bag(random, 100_000_000, [46, 4, 32])
}
