//! The inputs of chapter 8. Each that can be solved comes with a solution, to show to a search that
//! finds none.
//!
//! The inputs of a later step are easy with its idea and hopeless without, whatever the seed.

use super::Random;

pub type Maze = Vec<Vec<bool>>;
pub type Graph = Vec<Vec<usize>>;
pub type Takuzu = Vec<Vec<Option<bool>>>;
pub type Square = (usize, usize);
/// Rows, columns, a start, and a tour from there, as the rank in `JUMPS` of each jump.
pub type Board = (usize, usize, Square, &'static str);

pub const JUMPS: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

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

/// Two rooms above a square hall of this side, up to 8. The hall has one door, so no path that
/// enters it comes out.
pub fn maze_with_a_hall(random: &mut Random, side: usize) -> (Maze, u64) {
    const WIDTH: usize = 10;
    let (mut maze, paths) = two_rooms(random, WIDTH);
    let door = random.below(2);
    maze.push((0..WIDTH).map(|column| column == door || column == WIDTH - 1).collect());
    maze.extend(vec![
        (0..WIDTH).map(|column| column < side || column == WIDTH - 1).collect();
        side
    ]);
    (if random.chance(50) { transposed(&maze) } else { maze }, paths)
}

pub fn transposed<T: Copy>(grid: &[Vec<T>]) -> Vec<Vec<T>> {
    (0..grid[0].len()).map(|column| grid.iter().map(|row| row[column]).collect()).collect()
}

/// Sixty numbers, the indices of two of them, and a target that lies between any sum of two and any
/// sum of three. They are too large for a table of all the sums.
pub fn sixty_numbers(random: &mut Random) -> (Vec<u64>, [usize; 2], u64) {
    const LEAST: u64 = 1_000_000_000_000;
    let numbers: Vec<u64> = (0..60).map(|_| LEAST + random.bits() % (LEAST / 5)).collect();
    let pair = [20 + random.below(10), 30 + random.below(10)];
    (numbers, pair, LEAST * 5 / 2 + random.bits() % (LEAST / 5))
}

/// The graph of these edges and the `colours` of its vertices, once those are numbered as `names`
/// says.
pub fn graph(
    names: &[usize],
    edges: impl IntoIterator<Item = (usize, usize)>,
    colours: impl Fn(usize) -> usize,
) -> (Graph, Vec<usize>) {
    let (mut neighbours, mut painted) = (vec![Vec::new(); names.len()], vec![0; names.len()]);
    for (a, b) in edges {
        neighbours[names[a]].push(names[b]);
        neighbours[names[b]].push(names[a]);
    }
    neighbours.iter_mut().for_each(|list| list.sort());
    (0..names.len()).for_each(|vertex| painted[names[vertex]] = colours(vertex));
    (neighbours, painted)
}

/// Three colours are enough here, `vertex % 3`. A search that never goes back misses them, even
/// if it takes the tightest vertex first and, among equals, the one with the most neighbours.
#[rustfmt::skip]
pub const TRAP_FOR_GREED: [(usize, usize); 15] = [
    (2, 3), (0, 4), (2, 4), (3, 4), (0, 5), (1, 5), (1, 6), (2, 6),
    (5, 6), (0, 7), (6, 7), (1, 8), (3, 8), (4, 8), (7, 8),
];

/// A ring of five, and `hubs` vertices that are joined to all the others. It needs `hubs + 3` colours.
pub fn wheel(random: &mut Random, hubs: usize) -> (Graph, Vec<usize>) {
    let ring = (0..5).map(|a| (a, (a + 1) % 5));
    let spokes = (5..5 + hubs).flat_map(|hub| (0..hub).map(move |other| (hub, other)));
    graph(&random.permutation(5 + hubs), ring.chain(spokes), |vertex| {
        if vertex < 4 { vertex % 2 } else { vertex - 2 }
    })
}

/// A ring where each vertex is joined to the next two, numbered at random. Three colours must
/// take turns along it, so they are enough only if `length` is a multiple of 3.
pub fn braid(random: &mut Random, length: usize) -> (Graph, Vec<usize>) {
    let edges = (0..length).flat_map(|a| [(a, (a + 1) % length), (a, (a + 2) % length)]);
    graph(&random.permutation(length), edges, |vertex| vertex % 3)
}

/// The 16 tours of 3 by 4 start on its short sides. On the last board, a knight that always takes
/// the fewest exits is stuck, however it settles its ties.
pub const SMALL_BOARDS: [Board; 8] = [
    (3, 4, (0, 0), "54154145145"),
    (3, 4, (0, 3), "45045054054"),
    (3, 4, (1, 0), "37236054054"),
    (3, 4, (1, 3), "26327145145"),
    (3, 4, (2, 0), "32732714504"),
    (3, 4, (2, 3), "23623605415"),
    (3, 7, (1, 1), "35404506327336327145"),
    (3, 8, (0, 3), "45045337236054054227326"),
];

/// From these starts, "the fewest exits first" needs under 5000 calls, in whichever of the 40320
/// orders of the eight jumps it settles its ties.
#[rustfmt::skip]
pub const LARGE_BOARDS: [Board; 17] = [
    (8, 8, (0, 2), "476735301045142463063276711157232477327724154241314537621264156"),
    (8, 8, (1, 1), "353605676242101540535444750601037623337456023567206263156015473"),
    (8, 8, (0, 1), "632714767353010441465603135405767240303364626506353126050576027"),
    (8, 8, (0, 0), "535767236242101535417674240103665721213636712726631150364637146"),
    (8, 9, (0, 2), "47673531014242767504506350201535745623722031564653222065150417650173067"),
    (8, 9, (0, 4), "42714767353101450424562763517302400676533710124504753044755002740475037"),
    (8, 9, (1, 4), "24767353101424276750450635020153572176740012641735772027215473275120156"),
    (8, 10, (1, 0), "3535767236242410136067651403135360562771230427712677150227603241275660356350265"),
    (8, 10, (2, 0), "1535360567624241013572447517240300535376741720150265544000477451235124572357245"),
    (8, 10, (1, 1), "3535676242410306765140313536764154240601036053663323574441326712350376047603572"),
    (8, 10, (1, 4), "2476735350102717674051202427675045350624101353567604103364406504017735600174067"),
    (9, 9, (2, 2), "06767353101242476750450635020135372367212440536633540462336367510457223272357245"),
    (9, 9, (2, 4), "04676506327353101242450675041053536745624201713235721762236453772206511467173027"),
    (9, 9, (3, 3), "02714767535101042463067671453532364202763011357223562053674026532630675502174067"),
    (9, 10, (2, 0), "15353605676424210135724410535376760542420103766632710175473136724027305003750476203544155"),
    (10, 10, (1, 1), "353567672362424101037142767651403113572172362650042671453505567424060113663536302454145364036723374"),
    (10, 10, (2, 2), "067675353010142440535374126412476547353501012673222467145663506211154154630545376220354530444535047"),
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

/// Each has 40 empty cells, and the one solution that follows it.
pub const MANY_HOLES: [[&str; 2]; 2] = [
    [
        "1.00.0.. ..00.... .....11. .0...011 .1..1... ....1.11 .1.1.1.1 .01..1..",
        "11001010 11001001 00110110 00110011 11001100 00101011 01010101 10110100",
    ],
    [
        "1.00.0.. 1.0.10.. .0...11. 0...00.. .1...... .0....11 ...1..0. .0.1..00",
        "11001010 11001001 00110110 00110011 11001100 00101011 01010101 10110100",
    ],
];

/// Forced moves alone lead from this grid to its solution.
pub const ALL_FORCED: [&str; 2] = [
    "..01...... 1..1...0.. .0...0..11 001....10. .1.1.0.... \
     .0..1.1.01 00...101.. 1...1.1..0 .0...1...0 ..011.1...",
    "1101010100 1101010010 0010101011 0010110101 1101001010 \
     0010101101 0011010101 1100101010 1010010110 0101101001",
];

/// A grid that is empty but for its last corner, where a few forced moves lead to three alike.
pub fn doomed_corner(side: usize) -> Takuzu {
    let corner = takuzu("...01 .1... 11... ..0.. ...1.");
    let margin = side - corner.len();
    let mut grid = vec![vec![None; side]; margin];
    grid.extend(corner.into_iter().map(|row| [vec![None; margin], row].concat()));
    grid
}

/// A knapsack problem, with the indices of a load that the answer must match in value.
pub struct Bag {
    pub items: Vec<(u64, u64)>,
    pub capacity: u64,
    pub known: Vec<usize>,
}

/// Items that weigh from `unit` to twice that. A `rich` one is worth about 5 times its weight, a
/// `fair` one 3 times, and a `poor` one less. All the rich and half the fair fill the bag
/// exactly, so no load is worth more.
pub fn bag(random: &mut Random, unit: u64, [rich, fair, poor]: [usize; 3]) -> Bag {
    let mut items = Vec::new();
    for rank in 0..rich + fair + poor {
        let weight = unit + random.bits() % unit;
        let value = match rank {
            _ if rank < rich => 5 * weight + random.bits() % weight / 50,
            _ if rank < rich + fair => 3 * weight,
            _ => 3 * weight / 2 + random.bits() % weight,
        };
        items.push(((weight, value), rank < rich + fair / 2));
    }
    random.shuffle(&mut items);
    let known: Vec<usize> = (0..items.len()).filter(|&index| items[index].1).collect();
    let items: Vec<(u64, u64)> = items.into_iter().map(|(item, _)| item).collect();
    Bag { capacity: known.iter().map(|&index| items[index].0).sum(), items, known }
}

/// Its weights are too large for a table of all the capacities.
pub fn large_bag(random: &mut Random) -> Bag {
    bag(random, 100_000_000, [46, 4, 32])
}
