//! A board with its pencil marks, as the steps keep it: in plain numbers, with none of the
//! student's code.
//!
//! A candidate goes by its rank in `Candidate::all`, and an entity by its rank in `Entity::all`.

use std::fmt;

use backtracking::pistes::{Board, Candidate, Deduction, Entity, Zone};
use backtracking::puzzle::Cell;

use crate::grids::{At, EMPTY, Rows, cells, full, some_cells, to_line, without, zone, zones_of};
use crate::random::Random;
use crate::runner::trial;

/// A candidate. It shows as `5L2C6`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub usize);

impl Mark {
    pub fn new(digit: usize, (i, j): At) -> Self {
        Self(81 * i + 9 * j + digit - 1)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..729).map(Self)
    }

    pub fn of(candidate: Candidate) -> Self {
        Self::new(candidate.digit().into(), (candidate.cell().row, candidate.cell().column))
    }

    pub fn candidate(self) -> Candidate {
        let (row, column) = self.cell();
        Candidate::new(self.digit(), Cell { row, column })
    }

    pub fn digit(self) -> u8 {
        (self.0 % 9 + 1) as u8
    }

    pub fn cell(self) -> At {
        (self.0 / 81, self.0 / 9 % 9)
    }

    /// Its cell, then its digit in its row, its column and its box.
    pub fn entities(self) -> [usize; 4] {
        let ([row, column, block], first) = (zones_of(self.cell()), 81 + self.0 % 9);
        [self.0 / 9, first + 9 * row, first + 9 * column, first + 9 * block]
    }

    pub fn sees(self, other: Self) -> bool {
        let (mine, its) = (self.entities(), other.entities());
        self != other
            && (mine[0] == its[0] || mine[1] == its[1] || mine[2] == its[2] || mine[3] == its[3])
    }
}

impl fmt::Debug for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}L{}C{}", self.digit(), self.cell().0 + 1, self.cell().1 + 1)
    }
}

/// The candidates of a text such as `5L2C6 7L2C6`.
pub fn set(text: &str) -> Vec<Mark> {
    let read = |word: &str| {
        let number = |at: usize| usize::from(word.as_bytes()[at] - b'0');
        Mark::new(number(0), (number(2) - 1, number(4) - 1))
    };
    text.split_whitespace().map(read).collect()
}

/// The digits of a grid.
pub fn digits_of(grid: &Rows) -> Vec<Mark> {
    let filled = cells().filter(|&(i, j)| grid[i][j] != 0);
    filled.map(|(i, j)| Mark::new(grid[i][j].into(), (i, j))).collect()
}

pub const ENTITIES: usize = 324;

pub fn members(entity: usize) -> [Mark; 9] {
    match entity.checked_sub(81) {
        None => std::array::from_fn(|k| Mark(9 * entity + k)),
        Some(rank) => zone(rank / 9).map(|cell| Mark::new(rank % 9 + 1, cell)),
    }
}

pub fn number_of(entity: Entity) -> usize {
    match entity {
        Entity::Cell(cell) => 9 * cell.row + cell.column,
        Entity::Digit(digit, Zone::Row(n)) => 80 + 9 * n + usize::from(digit),
        Entity::Digit(digit, Zone::Column(n)) => 161 + 9 * n + usize::from(digit),
        Entity::Digit(digit, Zone::Box(n)) => 242 + 9 * n + usize::from(digit),
    }
}

pub fn entity_of(number: usize) -> Entity {
    let (major, minor) = (number / 9 % 9, number % 9);
    match number / 81 {
        0 => Entity::Cell(Cell { row: major, column: minor }),
        kind => {
            Entity::Digit(minor as u8 + 1, [Zone::Row, Zone::Column, Zone::Box][kind - 1](major))
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Marks {
    pub rows: Rows,
    possible: [bool; 729],
    /// For each entity, how many candidates it has left.
    pub counts: [u8; ENTITIES],
}

impl Marks {
    pub const EMPTY: Self = Self { rows: EMPTY, possible: [true; 729], counts: [9; ENTITIES] };

    /// With these givens placed.
    pub fn new(puzzle: &Rows) -> Self {
        let mut marks = Self::EMPTY;
        digits_of(puzzle).into_iter().for_each(|given| marks.place(given));
        marks
    }

    pub fn of(board: &Board) -> Self {
        let mut marks = Self { rows: board.rows(), ..Self::EMPTY };
        Mark::all()
            .filter(|mark| !board.has(mark.candidate()))
            .for_each(|mark| marks.eliminate(mark));
        marks
    }

    pub fn board(&self) -> Board {
        let mut board = Board::EMPTY;
        Mark::all()
            .filter(|&mark| !self.has(mark))
            .for_each(|mark| board.eliminate(mark.candidate()));
        digits_of(&self.rows).into_iter().for_each(|mark| board.write(mark.candidate()));
        board
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.possible[mark.0]
    }

    pub fn is_placed(&self, mark: Mark) -> bool {
        self.rows[mark.cell().0][mark.cell().1] == mark.digit()
    }

    pub fn left(&self, entity: usize) -> Vec<Mark> {
        members(entity).into_iter().filter(|&mark| self.has(mark)).collect()
    }

    pub fn eliminate(&mut self, mark: Mark) {
        if std::mem::replace(&mut self.possible[mark.0], false) {
            mark.entities().iter().for_each(|&entity| self.counts[entity] -= 1);
        }
    }

    pub fn write(&mut self, mark: Mark) {
        self.rows[mark.cell().0][mark.cell().1] = mark.digit();
    }

    pub fn place(&mut self, mark: Mark) {
        self.write(mark);
        for rival in mark.entities().map(members).as_flattened() {
            if rival.0 != mark.0 {
                self.eliminate(*rival);
            }
        }
    }

    /// A single that is not yet placed, and its entity.
    pub fn single(&self) -> Option<(Mark, usize)> {
        let is_open = |entity: usize| self.counts[entity] == 1;
        let open = cells().filter(|&(i, j)| self.rows[i][j] == 0);
        let marks = open.flat_map(|(i, j)| self.left(9 * i + j));
        marks
            .into_iter()
            .find_map(|mark| Some((mark, mark.entities().into_iter().find(|&e| is_open(e))?)))
    }

    /// An alignment that eliminates something: its base, and its cover.
    pub fn alignment(&self) -> Option<(usize, usize)> {
        (81..ENTITIES).filter(|&base| (2..=3).contains(&self.counts[base])).find_map(|base| {
            let mut covers = self.left(base)[0].entities().into_iter();
            Some((base, covers.find(|&cover| self.lost_by(&[base], &[cover]).is_ok())?))
        })
    }

    /// What the entities of `cover` lose, since they hold all that is left of as many in `base`.
    fn lost_by(&self, base: &[usize], cover: &[usize]) -> Result<Vec<Mark>, &'static str> {
        let left = |side: &[usize]| side.iter().flat_map(|&e| self.left(e)).collect::<Vec<Mark>>();
        let (held, mut lost) = (left(base), left(cover));
        if !held.iter().all(|mark| lost.contains(mark)) {
            return Err(match lost.iter().all(|mark| held.contains(mark)) {
                true => {
                    "all that is left of `cover` lies in `base`, and it must be the other way round"
                }
                false => "some candidate of `base` lies outside `cover`",
            });
        }
        lost.retain(|mark| !held.contains(mark));
        let useless =
            "`cover` has nothing to lose: a deduction of this kind must eliminate a candidate";
        if lost.is_empty() { Err(useless) } else { Ok(lost) }
    }

    /// Carries out a deduction, unless it is a mistake.
    pub fn apply(&mut self, deduction: &Deduction) -> Result<(), &'static str> {
        let numbers = |side: &[Entity]| side.iter().copied().map(number_of).collect::<Vec<usize>>();
        let lost = match *deduction {
            Deduction::Single(candidate, entity) => {
                let mark = Mark::of(candidate);
                if self.left(number_of(entity)) != [mark] {
                    return Err(
                        "that candidate must be all that is left of that entity, and it is not",
                    );
                } else if self.is_placed(mark) {
                    return Err(
                        "that candidate is placed already, so it must not be given as a single",
                    );
                }
                self.place(mark);
                return Ok(());
            }
            Deduction::Alignment { base, cover } => {
                self.lost_by(&numbers(&[base]), &numbers(&[cover]))?
            }
            Deduction::Subset { ref base, ref cover, .. } => {
                self.lost_by(&numbers(base), &numbers(cover))?
            }
            #[allow(unreachable_patterns, reason = "the type may grow")]
            _ => return Err("that is no basic technique"),
        };
        lost.into_iter().for_each(|mark| self.eliminate(mark));
        Ok(())
    }
}

/// It shows as its grid, and what is struck out besides.
impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = Self::new(&self.rows);
        let struck: Vec<Mark> =
            Mark::all().filter(|&mark| plain.has(mark) && !self.has(mark)).collect();
        write!(
            f,
            "the grid {}\nwith these candidates struck out too: {struck:?}",
            to_line(&self.rows)
        )
    }
}

// The places in `Mark::entities`.
pub const CELL: usize = 0;
pub const ROW: usize = 1;
pub const COLUMN: usize = 2;
pub const BOX: usize = 3;

pub fn one(text: &str) -> Mark {
    set(text)[0]
}

pub fn candidates(marks: &[Mark]) -> Vec<Candidate> {
    marks.iter().map(|mark| mark.candidate()).collect()
}

pub fn marks_of(candidates: &[Candidate]) -> Vec<Mark> {
    candidates.iter().copied().map(Mark::of).collect()
}

/// Tries `check` on the empty board, where each set is all that is left of one entity: that of its
/// first candidate at this place in `Mark::entities`.
pub fn on_narrowed(call: &str, narrowing: &[(usize, Vec<Mark>)], check: impl FnOnce(Marks)) {
    let (mut marks, mut told) =
        (Marks::EMPTY, format!("{call}, from a board where every candidate is possible"));
    for (place, kept) in narrowing {
        let entity = kept[0].entities()[*place];
        let lost = members(entity).into_iter().filter(|member| !kept.contains(member));
        lost.for_each(|member| marks.eliminate(member));
        told += &format!(",\nexcept that {} has only {kept:?} left", entity_of(entity));
    }
    trial(told, || check(marks));
}

/// Tries `check` on `marks`, which are the input of `call`.
pub fn on_board(call: &str, marks: Marks, check: impl FnOnce(Marks)) {
    trial(format!("{call}, on {marks}"), || check(marks));
}

/// So many members of any entity, as `on_narrowed` takes them: from one entity in every `stride`,
/// and from the last.
pub fn narrowings(count: usize, stride: usize, random: &mut Random) -> Vec<(usize, Vec<Mark>)> {
    let entities = (random.below(stride)..ENTITIES).step_by(stride).chain([0, ENTITIES - 1]);
    let narrow = |entity: usize| {
        let mut kept = members(entity);
        random.shuffle(&mut kept);
        (entity / 81, kept[..count].to_vec())
    };
    entities.map(narrow).collect()
}

/// A puzzle that has one solution or more.
pub fn thinned(holes: usize, random: &mut Random) -> Marks {
    Marks::new(&without(full(random), some_cells(random, holes)))
}
