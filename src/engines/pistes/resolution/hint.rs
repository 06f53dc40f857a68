//! The next move only.

use super::plan::{Style, resolve_in};
use super::shorten::pruned;
use super::{Conclusion, Ending, Resolution, Stage};
use crate::engines::sudoku::solve_each;
use crate::pistes::{Board, Candidate, Hypothesis, Trace, follow};

/// The start of a resolution, as far as the first digit that it places: [`Ending::Next`].
///
/// It is the whole resolution if no digit is ever placed, or if the grid has no solution, since
/// no move is then worth making.
pub fn hint(puzzle: &[[u8; 9]; 9], budget: u64) -> Resolution {
    hint_in(Style::Smallest, puzzle, budget)
}

/// [`hint`], from a resolution in any style.
pub fn hint_in(style: Style, puzzle: &[[u8; 9]; 9], budget: u64) -> Resolution {
    let start = Board::new(puzzle);
    let solvable = solve_each(&[*puzzle], 1)[0].solutions > 0;
    let mut opening = follow(start);
    if let Some(next) = cut(&start, &mut opening).filter(|_| solvable) {
        return Resolution { start, opening, stages: Vec::new(), ending: Ending::Next(next) };
    }
    let mut resolution = resolve_in(style, puzzle, budget);
    let mut stages = resolution.stages.iter_mut().enumerate().filter(|_| solvable);
    if let Some((index, next)) = stages.find_map(|(index, stage)| Some((index, cut_stage(stage)?)))
    {
        resolution.stages.truncate(index + 1);
        resolution.ending = Ending::Next(next);
    }
    resolution
}

/// Cuts a stage after the first digit that it proves, if it proves one.
fn cut_stage(stage: &mut Stage) -> Option<Candidate> {
    let board = *stage.start();
    let (start, next, trace) = match &mut stage.conclusion {
        Conclusion::Crossing(findings, sequel) => {
            (findings.applied_to(&board), findings.validated.first().copied(), &mut **sequel)
        }
        Conclusion::Duality => {
            let piste = &mut stage.tree.conjugates.0[1];
            let next = match piste.hypotheses[..] {
                [Hypothesis::Place(candidate)] => Some(candidate),
                _ => None,
            };
            (board.supposing(&piste.hypotheses), next, &mut piste.trace)
        }
    };
    if next.is_some() {
        *trace = Trace { deductions: Vec::new(), board: start };
    }
    next.or_else(|| cut(&start, trace))
}

/// Cuts a trace down to what its first placement needs, if it has one.
fn cut(start: &Board, trace: &mut Trace) -> Option<Candidate> {
    let next = trace.placed().next()?;
    *trace = pruned(start, std::mem::take(&mut trace.deductions), |board| board.is_placed(next));
    Some(next)
}
