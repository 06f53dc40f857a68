//! Crossing as a player does, with two colours.
//!
//! A player takes a pair, gives each candidate a colour, and marks a few steps of each piste. If
//! neither has ended by then, what the two colours share is placed, and what sees both is struck
//! out. Nobody need know which of the two is right.

use std::collections::BTreeMap;

use super::shorten::{breadth_first, pruned, short_trace};
use super::{Conclusion, ResolutionTree, Stage};
use crate::pistes::rules::{Conjugates, Findings, cross};
use crate::pistes::{Board, Candidate, Hypothesis, Pair, Piste, Split, Status, follow};

/// How far a piste is marked, in deductions, unless it stalls and can be marked whole.
const FEW_STEPS: usize = 12;

/// Of the crossings of two open pistes, the one that leaves the fewest candidates.
pub fn best_crossing(board: &Board) -> Option<Stage> {
    let mut pairs = board.pairs();
    pairs.sort_by_key(|pair| (pair.candidates, pair.entity));
    pairs.dedup_by_key(|pair| pair.candidates);
    let mut known = BTreeMap::new();
    let weighed = |pair: Pair| {
        let mut piste = |start| known.entry(start).or_insert_with(|| marked(board, start)).clone();
        let conjugates = Conjugates([piste(pair.candidates[0])?, piste(pair.candidates[1])?]);
        let findings = Some(cross(&conjugates)).filter(|findings| !findings.is_empty())?;
        let left = follow(findings.applied_to(board)).board.candidates().count();
        Some(((left, findings.validated.len()), pair, conjugates, findings))
    };
    let (_, pair, whole, findings) =
        pairs.into_iter().filter_map(weighed).min_by_key(|one| one.0)?;
    let conjugates = Conjugates(whole.0.map(|piste| needed_part(piste, &findings)));
    let findings = cross(&conjugates);
    let sequel = Box::new(short_trace(&findings.applied_to(board)));
    let tree = ResolutionTree { split: Split::Pair(pair), conjugates };
    Some(Stage { tree, conclusion: Conclusion::Crossing(findings, sequel) })
}

/// The piste of `candidate` as far as a player marks it, if it is still open there.
fn marked(board: &Board, candidate: Candidate) -> Option<Piste> {
    let hypotheses = vec![Hypothesis::Place(candidate)];
    let start = board.supposing(&hypotheses);
    let mut trace = breadth_first(start);
    if trace.status() != Status::Open {
        trace.deductions.truncate(FEW_STEPS);
        trace.board = start;
        trace.deductions.iter().for_each(|deduction| deduction.apply(&mut trace.board));
    }
    let is_open = trace.status() == Status::Open;
    is_open.then_some(Piste { start: *board, hypotheses, trace, extension: None })
}

/// The same piste, with only the deductions that these findings rest on.
fn needed_part(piste: Piste, findings: &Findings) -> Piste {
    let proves_them = |end: &Board| {
        let is_seen = |lost: &Candidate| Candidate::all().any(|c| end.is_placed(c) && lost.sees(c));
        findings.validated.iter().all(|&won| end.is_placed(won))
            && findings.eliminated.iter().all(is_seen)
    };
    let start = piste.start.supposing(&piste.hypotheses);
    let trace = pruned(&start, piste.trace.deductions, proves_them);
    Piste { trace, ..piste }
}
