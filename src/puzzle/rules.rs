//! A puzzle: its game, its givens, and the rules that it adds.

use super::{Cell, Digit, Grid};

/// A family of puzzles. In all of them a digit stands once in each row and each column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Game {
    /// Once in each box too.
    Sudoku,
    /// Boxes, and the cells of a [`Rule::Sum`] all differ.
    Killer,
    /// Boxes, and usually many a [`Rule::Order`].
    Comparison,
    /// No boxes: its regions are its [`Rule::Distinct`]s.
    Jigsaw,
}

/// How one cell's digit compares with another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `=`
    Equal,
    /// `>=`
    AtLeast,
    /// `>`
    Greater,
}

impl Relation {
    /// All five.
    pub const ALL: [Self; 5] =
        [Self::Less, Self::AtMost, Self::Equal, Self::AtLeast, Self::Greater];

    /// Its sign, as a puzzle file spells it.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }

    /// Whether `left` stands in this relation to `right`.
    pub fn holds(self, left: Digit, right: Digit) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

/// A rule beyond rows, columns and boxes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// No digit stands twice in these cells.
    Distinct(Vec<Cell>),
    /// The first cell's digit stands in this relation to the second's.
    Order(Cell, Relation, Cell),
    /// The digits of these cells, a *cage*, add up to this total.
    Sum(u64, Vec<Cell>),
}

impl Rule {
    /// The cells that it speaks of.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Distinct(cells) | Self::Sum(_, cells) => cells.clone(),
            Self::Order(left, _, right) => vec![*left, *right],
        }
    }
}

/// A grid to complete, and the rules to complete it by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    game: Game,
    givens: Grid,
    rules: Vec<Rule>,
}

impl Puzzle {
    /// An ordinary Sudoku of any size.
    pub fn sudoku(givens: Grid) -> Self {
        Self::new(Game::Sudoku, givens, Vec::new())
    }

    /// A puzzle of any game.
    ///
    /// # Panics
    /// If a rule names a cell off the grid.
    pub fn new(game: Game, givens: Grid, rules: Vec<Rule>) -> Self {
        let on_grid = |cell: Cell| cell.row.max(cell.column) < givens.side();
        assert!(
            rules.iter().flat_map(Rule::cells).all(on_grid),
            "a rule names a cell off the grid"
        );
        Self { game, givens, rules }
    }

    /// Its family.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The digits known at the start.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// What it asks beyond rows, columns and boxes.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// How many rows, columns and symbols it has.
    pub fn side(&self) -> usize {
        self.givens.side()
    }

    /// A box's height and width: as square as can be, and wider than tall. A jigsaw has none.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        (self.game != Game::Jigsaw).then(|| box_shape(self.side()))
    }

    /// Its givens as the TP holds them, if it is an ordinary 9×9 Sudoku.
    pub fn to_rows(&self) -> Option<[[u8; 9]; 9]> {
        let ordinary = self.game != Game::Jigsaw && self.rules.is_empty();
        self.givens.to_rows().filter(|_| ordinary)
    }

    /// Every group of cells that must all differ: rows, columns, boxes, then those of the rules.
    pub fn groups(&self) -> Vec<Vec<Cell>> {
        let side = self.side();
        let mut groups: Vec<Vec<Cell>> = Vec::new();
        groups.extend((0..side).map(|row| (0..side).map(|k| Cell::new(row, k)).collect()));
        groups.extend((0..side).map(|column| (0..side).map(|k| Cell::new(k, column)).collect()));
        if let Some((height, width)) = self.box_shape() {
            for number in 0..side {
                let (top, left) = (number / height * height, number % height * width);
                groups.push(
                    (0..side).map(|k| Cell::new(top + k / width, left + k % width)).collect(),
                );
            }
        }
        for rule in &self.rules {
            match rule {
                Rule::Distinct(cells) => groups.push(cells.clone()),
                Rule::Sum(_, cells) if self.game == Game::Killer => groups.push(cells.clone()),
                _ => {}
            }
        }
        groups
    }
}

/// The height and width of the boxes in a grid of this side.
pub(super) fn box_shape(side: usize) -> (usize, usize) {
    let height = (1..=side.isqrt()).rfind(|height| side % height == 0).unwrap_or(1);
    (height, side / height)
}
