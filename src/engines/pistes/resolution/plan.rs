//! Choosing a resolution.
//!
//! The search for the level gives a tree, and so a size to keep to. Of the forks that keep to it,
//! a person likes best a real pair, then no extension, then a short trace. The tree in hand is
//! followed wherever nothing better can be afforded.
//!
//! A player cares less for the size, and crosses two open pistes whenever that proves something.

use super::colours::best_crossing;
use super::shorten::short_trace;
use super::{Conclusion, Ending, Resolution, ResolutionTree, Stage};
use crate::engines::pistes::level::{Prover, Tree};
use crate::engines::sudoku;
use crate::pistes::rules::{Conjugates, cross};
use crate::pistes::{Board, Candidate, Extension, Hypothesis, Pair, Piste, Split, Status};
use crate::puzzle::Grid;
use crate::search::{GO_ON, OnSolution, STOP};

/// The largest tree for which other forks are weighed. Beyond it, each costs too long a search.
const LARGEST_WEIGHED: u32 = 4;

/// The traces that each prover may spend on weighing forks.
const WEIGHING_BUDGET: u64 = 2_000_000;

/// What a resolution aims at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The least size.
    Smallest,
    /// It crosses two open pistes wherever that advances, and refutes a piste only elsewhere.
    Crossings,
}

/// A resolution of any 9×9 grid, where 0 is an empty cell.
///
/// With one solution, its size is at most the [`level`](crate::pistes::level()) that the same
/// budget finds, or that level's upper bound. Crossing can make it less.
pub fn resolve(puzzle: &[[u8; 9]; 9], budget: u64) -> Resolution {
    resolve_in(Style::Smallest, puzzle, budget)
}

/// A resolution of any grid, in this style.
pub fn resolve_in(style: Style, puzzle: &[[u8; 9]; 9], budget: u64) -> Resolution {
    let preferred = |board: &Board| (style == Style::Crossings).then(|| best_crossing(board))?;
    let start = Board::new(puzzle);
    let opening = short_trace(&start);
    let mut resolution = Resolution { start, opening, stages: Vec::new(), ending: Ending::Solved };
    let mut prover = Prover::new(budget, false);
    let mut solutions = Vec::new();
    let mut keep_two = OnSolution(|grid: &Grid| {
        solutions.extend(grid.to_rows());
        if solutions.len() < 2 { GO_ON } else { STOP }
    });
    let _ = sudoku::search(puzzle, &mut keep_two);
    if let [first, second] = solutions[..] {
        let mut next = |board| preferred(&board).or_else(|| any_progress(&mut prover, &board));
        while let Some(stage) = next(resolution.last_trace().board) {
            resolution.stages.push(stage);
        }
        return Resolution { ending: Ending::Several(Box::new([first, second])), ..resolution };
    }
    let bitboard = prover.start(&start);
    let (_, mut tree) = prover.bounds(bitboard.as_ref());
    prover.budget = WEIGHING_BUDGET;
    let provers = [Prover::new(WEIGHING_BUDGET, true), prover];
    let mut planner = Planner { provers, solution: solutions.first().map(Board::new) };
    loop {
        let trace = resolution.last_trace();
        match trace.status() {
            Status::Solved => return resolution,
            Status::Invalid(_) => return Resolution { ending: Ending::NoSolution, ..resolution },
            Status::Open => {
                // A tree that closes a board still does once a crossing has narrowed it.
                let (stage, rest) = match preferred(&trace.board) {
                    Some(crossing) => (crossing, tree),
                    None => planner.stage(&trace.board, &tree),
                };
                resolution.stages.push(stage);
                tree = rest;
            }
        }
    }
}

/// Two hypotheses of which one is true, in the order in which they are to be followed.
#[derive(Clone)]
struct Fork {
    split: Split,
    sides: [Hypothesis; 2],
}

/// A fork, and a tree that closes each side.
type Choice = (Fork, [Tree; 2]);

/// Which forks a tree may use, as an index of [`Planner::provers`].
#[derive(Clone, Copy)]
enum Forks {
    Pairs,
    Any,
}

struct Planner {
    provers: [Prover; 2],
    solution: Option<Board>,
}

impl Planner {
    /// The next stage, and a tree for the board that it leaves. Together they are no larger than
    /// `tree`, which closes `board`.
    fn stage(&mut self, board: &Board, tree: &Tree) -> (Stage, Tree) {
        let size = tree.size();
        if let 3..=LARGEST_WEIGHED = size {
            // One crossing may do the work of two forks.
            let kinds = [Forks::Pairs, Forks::Any];
            if let Some(found) = kinds.iter().find_map(|&k| self.crossing(board, k, size - 2)) {
                return found;
            }
        }
        let (fork, [first, second]) = self.choose(board, tree);
        if first.size() > 0 && size <= LARGEST_WEIGHED {
            if let Some(found) = self.crossing(board, Forks::Pairs, size - 1) {
                return found;
            }
        }
        let pistes = [self.refute(board, fork.sides[0], &first), piste(board, fork.sides[1])];
        let tree = ResolutionTree { split: fork.split, conjugates: Conjugates(pistes) };
        (Stage { tree, conclusion: Conclusion::Duality }, second)
    }

    /// The piste of a false hypothesis, extended until every tip is invalid, as `tree` can do.
    fn refute(&mut self, board: &Board, hypothesis: Hypothesis, tree: &Tree) -> Piste {
        let mut piste = piste(board, hypothesis);
        if !piste.trace.is_invalid() {
            let end = piste.trace.board;
            let (Fork { split, sides }, trees) = self.choose(&end, tree);
            let branches = sides.iter().zip(&trees).map(|(&h, tree)| self.refute(&end, h, tree));
            piste.extension = Some(Extension { split, branches: branches.collect() });
        }
        piste
    }

    /// The best fork that does as well as `tree`. Its first side does not hold the solution.
    fn choose(&mut self, board: &Board, tree: &Tree) -> Choice {
        let (fork, trees) = first_fork(board, tree);
        let size = 1 + trees[0].size() + trees[1].size();
        if size <= LARGEST_WEIGHED {
            let pairs = self.in_order(board, pair_forks(board));
            let found = (self.first_to_fit(board, &pairs, Forks::Pairs, size))
                .or_else(|| self.first_to_fit(board, &pairs, Forks::Any, size))
                .or_else(|| {
                    let all = board.candidates().map(candidate_fork).collect();
                    let all = self.in_order(board, all);
                    self.first_to_fit(board, &all, Forks::Any, size)
                });
            if let Some(choice) = found {
                return choice;
            }
        }
        let [first, second] = trees;
        let holds = fork.sides.map(|side| self.holds_solution(board, side));
        if holds[0] || (!holds[1] && first.size() > second.size()) {
            return (fork.reversed(), [second, first]);
        }
        (fork, [first, second])
    }

    fn holds_solution(&self, board: &Board, side: Hypothesis) -> bool {
        let board = board.supposing(&[side]);
        let kept = |solution: Board| Candidate::all().all(|c| !solution.has(c) || board.has(c));
        self.solution.is_some_and(kept)
    }

    /// Each fork either way round that has a false first side, the quickest contradictions first.
    fn in_order(&mut self, board: &Board, forks: Vec<Fork>) -> Vec<Fork> {
        let mut forks: Vec<Fork> = forks.into_iter().flat_map(|f| [f.reversed(), f]).collect();
        forks.retain(|fork| !self.holds_solution(board, fork.sides[0]));
        forks.sort_by_cached_key(|fork| {
            let [first, second] = fork.sides.map(|side| board.supposing(&[side]));
            let closed = self.tree(&first, Forks::Any, 0).is_some();
            let both = closed && self.tree(&second, Forks::Any, 0).is_some();
            let length = |side: &Board| short_trace(side).deductions.len();
            match (closed, both) {
                (false, _) => usize::MAX,
                (true, false) => length(&first),
                (true, true) => length(&first) + length(&second),
            }
        });
        forks
    }

    /// The first fork that makes a tree of at most `size`, with the fewest on its first side.
    fn first_to_fit(
        &mut self,
        board: &Board,
        forks: &[Fork],
        kind: Forks,
        size: u32,
    ) -> Option<Choice> {
        (0..size).find_map(|share| {
            forks.iter().find_map(|fork| {
                let [first, second] = fork.sides.map(|side| board.supposing(&[side]));
                let rest = size - 1 - share;
                // The smaller search first, since it is the quicker to fail.
                if rest < share {
                    self.tree(&second, kind, rest)?;
                }
                let trees = [self.tree(&first, kind, share)?, self.tree(&second, kind, rest)?];
                Some((fork.clone(), trees))
            })
        })
    }

    /// The shortest crossing of a pair after which a tree of at most `size` closes the board.
    fn crossing(&mut self, board: &Board, kind: Forks, size: u32) -> Option<(Stage, Tree)> {
        let mut stages: Vec<Stage> =
            pair_forks(board).iter().filter_map(|f| crossed(board, f)).collect();
        stages.sort_by_key(length);
        stages.into_iter().find_map(|stage| {
            let rest = self.tree(&stage.sequel().board, kind, size)?;
            Some((stage, rest))
        })
    }

    /// A smallest tree for `board`, if one of at most `most` forks is found within the budget.
    fn tree(&mut self, board: &Board, kind: Forks, most: u32) -> Option<Tree> {
        let prover = &mut self.provers[kind as usize];
        let bitboard = prover.start(board);
        (0..=most).find_map(|size| prover.within(bitboard.as_ref(), size).ok()?)
    }
}

impl Fork {
    fn reversed(&self) -> Self {
        Self { split: self.split.clone(), sides: [self.sides[1], self.sides[0]] }
    }
}

fn candidate_fork(candidate: Candidate) -> Fork {
    let sides = [Hypothesis::Place(candidate), Hypothesis::Eliminate(candidate)];
    Fork { split: Split::Candidate(candidate), sides }
}

/// A fork for each pair, but one only for two pairs of the same candidates.
fn pair_forks(board: &Board) -> Vec<Fork> {
    let mut pairs = board.pairs();
    pairs.sort_by_key(|pair| (pair.candidates, pair.entity));
    pairs.dedup_by_key(|pair| pair.candidates);
    let fork = |pair: Pair| Fork {
        split: Split::Pair(pair),
        sides: pair.candidates.map(Hypothesis::Place),
    };
    pairs.into_iter().map(fork).collect()
}

/// The first fork of `tree` that an open board has not settled already; as a pair, if it is one.
fn first_fork(board: &Board, tree: &Tree) -> Choice {
    let Tree::Fork(bit, _, trees) = tree else { unreachable!("the tree closes the board") };
    let candidate = Candidate::from(*bit);
    if board.is_placed(candidate) || !board.has(candidate) {
        return first_fork(board, &trees[usize::from(!board.has(candidate))]);
    }
    // To eliminate one candidate of a pair is to place the other.
    let mut pairs = pair_forks(board).into_iter().flat_map(|fork| [fork.reversed(), fork]);
    let pair = pairs.find(|fork| fork.sides[0] == Hypothesis::Place(candidate));
    (pair.unwrap_or(candidate_fork(candidate)), (**trees).clone())
}

fn piste(board: &Board, hypothesis: Hypothesis) -> Piste {
    let trace = short_trace(&board.supposing(&[hypothesis]));
    Piste { start: *board, hypotheses: vec![hypothesis], trace, extension: None }
}

/// The stage that crosses a fork's pistes, if neither is invalid and they prove something.
fn crossed(board: &Board, fork: &Fork) -> Option<Stage> {
    let conjugates = Conjugates(fork.sides.map(|side| piste(board, side)));
    if conjugates.pistes().iter().any(Piste::is_refuted) {
        return None;
    }
    let findings = Some(cross(&conjugates)).filter(|findings| !findings.is_empty())?;
    let sequel = Box::new(short_trace(&findings.applied_to(board)));
    let tree = ResolutionTree { split: fork.split.clone(), conjugates };
    Some(Stage { tree, conclusion: Conclusion::Crossing(findings, sequel) })
}

/// How many deductions a stage's two pistes take.
fn length(stage: &Stage) -> usize {
    stage.tree.conjugates.pistes().iter().map(|piste| piste.trace.deductions.len()).sum()
}

/// No tree closes a grid with several solutions, but a pair may still prove something of them all.
fn any_progress(prover: &mut Prover, board: &Board) -> Option<Stage> {
    let forks = pair_forks(board);
    let refuted = |fork: Fork| {
        let first = Some(piste(board, fork.sides[0])).filter(Piste::is_refuted)?;
        let conjugates = Conjugates([first, piste(board, fork.sides[1])]);
        let tree = ResolutionTree { split: fork.split, conjugates };
        Some(Stage { tree, conclusion: Conclusion::Duality })
    };
    let both_ways = forks.iter().flat_map(|fork| [fork.clone(), fork.reversed()]);
    let gain = |stage: &Stage| stage.sequel().board.candidates().count();
    let closes = |fork: &Fork| prover.start(&board.supposing(&fork.sides[..1])).is_none();
    let by_duality = both_ways.filter(closes).filter_map(refuted).min_by_key(gain);
    by_duality.or_else(|| forks.iter().filter_map(|fork| crossed(board, fork)).min_by_key(gain))
}
