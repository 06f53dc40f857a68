//! Traces for people: the nearest deductions first, and none that serves no purpose.

use crate::pistes::{Board, Deduction, Entity, Trace, find_alignment, find_subset};

/// A trace that ends as that of [`follow`](crate::pistes::follow) does: on the same board, or in
/// a contradiction, though maybe another.
pub fn short_trace(start: &Board) -> Trace {
    let Trace { deductions, board: end } = breadth_first(*start);
    if end.has_empty_entity() {
        return pruned(start, deductions, Board::has_empty_entity);
    }
    pruned(start, deductions, |board| *board == end)
}

/// Places all the singles in sight before those that they bring, which keeps chains short.
pub fn breadth_first(mut board: Board) -> Trace {
    // As the eye goes: the cells, then a digit at a time, in its boxes before its lines.
    let mut entities: Vec<Entity> = Entity::all().collect();
    entities.sort();
    let mut deductions = Vec::new();
    loop {
        let single = |entity: Entity| {
            let mut left = entity.members().into_iter().filter(|&member| board.has(member));
            let last = left.next().filter(|&last| !board.is_placed(last))?;
            left.next().is_none().then_some(Deduction::Single(last, entity))
        };
        let mut wave: Vec<Deduction> = entities.iter().copied().filter_map(single).collect();
        if wave.is_empty() {
            wave.extend(find_alignment(&board).or_else(|| find_subset(&board)));
        }
        if wave.is_empty() {
            return Trace { deductions, board };
        }
        for deduction in wave {
            if matches!(deduction, Deduction::Single(last, _) if board.is_placed(last)) {
                continue;
            }
            if board.has_empty_entity() {
                return Trace { deductions, board };
            }
            deduction.apply(&mut board);
            deductions.push(deduction);
        }
    }
}

/// Drops each deduction, from the last, without which the others still reach the `goal`.
pub fn pruned(start: &Board, all: Vec<Deduction>, goal: impl Fn(&Board) -> bool) -> Trace {
    let mut boards = vec![*start];
    for deduction in &all {
        let mut board = boards[boards.len() - 1];
        deduction.apply(&mut board);
        boards.push(board);
    }
    let mut kept = Trace { deductions: Vec::new(), board: boards[all.len()] };
    for (deduction, before) in all.into_iter().zip(boards).rev() {
        match replayed(before, &kept.deductions).filter(&goal) {
            Some(end) => kept.board = end,
            None => kept.deductions.insert(0, deduction),
        }
    }
    kept
}

/// The board after these deductions, if each is justified when its turn comes.
fn replayed(mut board: Board, deductions: &[Deduction]) -> Option<Board> {
    for deduction in deductions {
        let justified = match deduction {
            Deduction::Single(last, entity) => board.left(*entity) == [*last],
            _ => {
                let (base, cover) = deduction.sides();
                let mut left = base.iter().flat_map(|&entity| board.left(entity));
                left.all(|candidate| candidate.entities().iter().any(|e| cover.contains(e)))
            }
        };
        justified.then(|| deduction.apply(&mut board))?;
    }
    Some(board)
}
