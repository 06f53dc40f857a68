//! Replays a resolution, step by step, from the rules of Sudoku alone.
//!
//! It reads the library's data, and trusts none of its reasoning: it keeps its own pencil marks,
//! and has its own idea of what an entity holds and of who sees whom.

use std::collections::BTreeSet;

use backtracking::pistes::{
    Board, Candidate, Conclusion, Contradiction, Deduction, Ending, Entity, Hypothesis, Piste,
    Resolution, Split, Status, Trace, Zone,
};
use backtracking::puzzle::Puzzle;

use super::grids::Rows;

/// Row, column, digit.
type Mark = (usize, usize, u8);
type Marks = BTreeSet<Mark>;
type Checked<T = ()> = Result<T, String>;

macro_rules! ensure {
    ($condition:expr, $($words:tt)*) => {
        if !$condition {
            return Err(format!($($words)*));
        }
    };
}

fn mark(candidate: Candidate) -> Mark {
    (candidate.cell().row, candidate.cell().column, candidate.digit())
}

fn sees(a @ (i, j, d): Mark, b @ (x, y, e): Mark) -> bool {
    let near = i == x || j == y || (i / 3, j / 3) == (x / 3, y / 3);
    a != b && ((i, j) == (x, y) || (d == e && near))
}

fn holds(entity: Entity, (i, j, d): Mark) -> bool {
    match entity {
        Entity::Cell(cell) => (cell.row, cell.column) == (i, j),
        Entity::Digit(digit, Zone::Row(n)) => (digit, n) == (d, i),
        Entity::Digit(digit, Zone::Column(n)) => (digit, n) == (d, j),
        Entity::Digit(digit, Zone::Box(n)) => (digit, n) == (d, i / 3 * 3 + j / 3),
    }
}

#[derive(Clone)]
struct Sheet {
    possible: Marks,
    placed: Marks,
}

impl Sheet {
    fn place(&mut self, chosen: Mark) {
        self.possible.retain(|&other| !sees(chosen, other));
        self.placed.insert(chosen);
    }

    fn left(&self, entities: &[Entity]) -> Marks {
        let inside = |&mark: &Mark| entities.iter().any(|&entity| holds(entity, mark));
        self.possible.iter().copied().filter(inside).collect()
    }

    fn is_shown_by(&self, board: &Board) -> Checked {
        let shown: Marks = Candidate::all().filter(|&c| board.has(c)).map(mark).collect();
        let placed: Marks = Candidate::all().filter(|&c| board.is_placed(c)).map(mark).collect();
        ensure!(shown == self.possible && placed == self.placed, "a board is not as deduced");
        Ok(())
    }

    fn deduce(&mut self, deduction: &Deduction) -> Checked {
        let (base, cover) = match deduction.clone() {
            Deduction::Single(last, entity) => {
                ensure!(self.left(&[entity]) == [mark(last)].into(), "{last} is no single");
                ensure!(!self.placed.contains(&mark(last)), "{last} is placed twice");
                self.place(mark(last));
                return Ok(());
            }
            Deduction::Alignment { base, cover } => (vec![base], vec![cover]),
            Deduction::Subset { base, cover, .. } => (base, cover),
            other => panic!("the checker does not know {other:?}"),
        };
        // A solution takes one candidate from each base, all different. They fill every cover.
        let (inside, covered) = (self.left(&base), self.left(&cover));
        let apart = base.iter().map(|&entity| self.left(&[entity]).len()).sum::<usize>();
        ensure!(base.len() == cover.len() && base.len() <= 4, "{deduction:?} is lopsided");
        ensure!(apart == inside.len() && inside.is_subset(&covered), "{deduction:?} is unfounded");
        ensure!(inside != covered, "{deduction:?} eliminates nothing");
        self.possible.retain(|mark| inside.contains(mark) || !covered.contains(mark));
        Ok(())
    }

    /// Follows a trace, and says whether it ends in a contradiction.
    fn follow(&mut self, trace: &Trace) -> Checked<bool> {
        trace.deductions.iter().try_for_each(|deduction| self.deduce(deduction))?;
        self.is_shown_by(&trace.board)?;
        let true_end = match trace.status() {
            Status::Open => self.placed.len() < 81,
            Status::Solved => self.placed.len() == 81 && self.placed == self.possible,
            Status::Invalid(Contradiction::Empty(entity)) => self.left(&[entity]).is_empty(),
            Status::Invalid(Contradiction::Clash(a, b)) => {
                sees(mark(a), mark(b)) && self.placed.is_superset(&[mark(a), mark(b)].into())
            }
            Status::Invalid(other) => panic!("the checker does not know {other:?}"),
        };
        ensure!(true_end, "a trace does not end in {:?}", trace.status());
        Ok(trace.is_invalid())
    }

    /// Follows two pistes that must cover every case. Gives the end of each, unless all its tips
    /// are invalid, and counts the forks.
    fn fork(&self, split: &Split, pistes: &[Piste], forks: &mut u32) -> Checked<Vec<Option<Self>>> {
        let cases = match *split {
            Split::Pair(pair) => {
                let both = Marks::from(pair.candidates.map(mark));
                ensure!(both.len() == 2 && self.left(&[pair.entity]) == both, "no {pair:?}");
                pair.candidates.map(Hypothesis::Place)
            }
            Split::Candidate(one) => [Hypothesis::Place(one), Hypothesis::Eliminate(one)],
            _ => return Err(format!("a resolution does not fork on {split:?}")),
        };
        let followed = |case| pistes.iter().any(|piste| piste.hypotheses == [case]);
        ensure!(pistes.len() == 2 && cases.into_iter().all(followed), "a case is left out");
        *forks += 1;
        pistes.iter().map(|piste| self.piste(piste, forks)).collect()
    }

    fn piste(&self, piste: &Piste, forks: &mut u32) -> Checked<Option<Self>> {
        self.is_shown_by(&piste.start)?;
        let mut sheet = self.clone();
        match piste.hypotheses[0] {
            Hypothesis::Place(candidate) => sheet.place(mark(candidate)),
            Hypothesis::Eliminate(candidate) => _ = sheet.possible.remove(&mark(candidate)),
        }
        let invalid = sheet.follow(&piste.trace)?;
        let Some(extension) = &piste.extension else { return Ok((!invalid).then_some(sheet)) };
        let ends = sheet.fork(&extension.split, &extension.branches, forks)?;
        ensure!(!invalid && ends.iter().all(Option::is_none), "an extension proves nothing");
        Ok(None)
    }
}

/// Whether every step of a resolution is justified, and its ending and its size are true.
pub fn check(puzzle: &Rows, resolution: &Resolution) -> Checked {
    let all = (0..729).map(|k| (k / 81, k / 9 % 9, (k % 9) as u8 + 1));
    let mut sheet = Sheet { possible: all.clone().collect(), placed: Marks::new() };
    all.filter(|&(i, j, d)| puzzle[i][j] == d).for_each(|given| sheet.place(given));
    sheet.is_shown_by(&resolution.start)?;
    let (mut invalid, mut forks) = (sheet.follow(&resolution.opening)?, 0);
    for stage in &resolution.stages {
        ensure!(!invalid, "a stage comes after the end");
        let ends = sheet.fork(&stage.tree.split, stage.tree.conjugates.pistes(), &mut forks)?;
        match (&stage.conclusion, &ends[..]) {
            (Conclusion::Duality, [None, None]) => invalid = true,
            (Conclusion::Duality, [None, Some(other)]) => sheet = other.clone(),
            (Conclusion::Crossing(findings, sequel), [Some(a), Some(b)]) => {
                for lost in findings.eliminated.iter().copied().map(mark) {
                    let seen = |end: &Sheet| end.placed.iter().any(|&placed| sees(placed, lost));
                    ensure!(seen(a) && seen(b), "{lost:?} does not see both");
                    sheet.possible.remove(&lost);
                }
                for won in findings.validated.iter().copied().map(mark) {
                    ensure!(a.placed.contains(&won) && b.placed.contains(&won), "not shared");
                    sheet.place(won);
                }
                invalid = sheet.follow(sequel)?;
            }
            _ => return Err("a conclusion does not follow from its pistes".into()),
        }
    }
    ensure!(forks == resolution.size(), "its size is {forks}");
    let solves = |rows: Rows| Puzzle::sudoku((*puzzle).into()).check(&rows.into()).is_ok();
    let true_ending = match &resolution.ending {
        Ending::Solved => sheet.placed.len() == 81 && solves(resolution.last_trace().board.rows()),
        Ending::Several(two) => two[0] != two[1] && solves(two[0]) && solves(two[1]),
        Ending::Next(next) => sheet.placed.contains(&mark(*next)),
        ending => *ending == Ending::NoSolution && invalid,
    };
    ensure!(true_ending, "it does not end in {:?}", resolution.ending);
    Ok(())
}
