//! `backtracking::pistes`, as released.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use backtracking::pistes::rules::{Conjugates, Findings};
use backtracking::pistes::{
    self, Board, Candidate, Conclusion, Contradiction, Deduction, Ending, Entity, Extension,
    Hypothesis, Level, NoLevel, Opposed, Pair, ParseCandidateError, Piste, Resolution,
    ResolutionTree, Split, Stage, Status, Trace, Zone,
};
use backtracking::puzzle::{Cell, Grid, Placement};
use backtracking::search::Flow;

use super::{Spy, yields};

#[test]
fn constants() {
    const _: u64 = pistes::DEFAULT_BUDGET;
    const _: () = assert!(pistes::DEFAULT_BUDGET >= 10_000_000);
}

#[test]
fn functions() {
    let _: fn(&Board, Entity, &[Candidate]) -> Piste = pistes::rules::by_complement;
    let _: fn(&Board, &[Candidate]) -> Option<Findings> = pistes::rules::invalid_piste;
    let _: fn(&Board, Candidate) -> Option<Findings> = pistes::rules::invalid_antipiste;
    let _: fn(&Conjugates) -> Option<Findings> = pistes::rules::duality;
    let _: fn(&Board, &[Candidate], &[Candidate]) -> Vec<Candidate> = pistes::rules::elimination;
    let _: fn(&[Candidate], &[Candidate]) -> Vec<Candidate> = pistes::rules::validation;
    let _: fn(&Conjugates) -> Findings = pistes::rules::cross;
    let _: fn(&Piste, &Conjugates) -> Option<Vec<Candidate>> = pistes::rules::inclusion;
    let _: fn(&Conjugates, &Conjugates) -> Option<Findings> = pistes::rules::double_opposition;
    let _: fn(&Conjugates, &Conjugates) -> Option<Conjugates> =
        pistes::rules::conjugates_of_opposed;
    let _: fn(&Board, &Findings) -> Option<Trace> = pistes::rules::uniqueness;
    let _: fn(&Board) -> Option<Deduction> = pistes::find_alignment;
    let _: fn(&Board) -> Option<Deduction> = pistes::find_single;
    let _: fn(&Board) -> Option<Deduction> = pistes::find_subset;
    let _: fn(&Board) -> Option<Contradiction> = pistes::contradiction;
    let _: fn(Board) -> Trace = pistes::follow;
    let _: fn(&[[u8; 9]; 9], &mut Spy<Placement, Grid>) -> Flow = pistes::search;
    let _: fn(&[[u8; 9]; 9], u64) -> Result<Level, NoLevel> = pistes::level;
    let _: fn(&[[u8; 9]; 9], u64) -> Resolution = pistes::hint;
    let _: fn(&[[u8; 9]; 9], u64) -> Resolution = pistes::resolve;
}

#[test]
fn conjugates() {
    let _: fn(&Board, Pair) -> Conjugates = Conjugates::of_pair;
    let _: fn(&Board, &[Candidate]) -> Conjugates = Conjugates::of_set;
    let _: fn(&Board, [&[Candidate]; 2]) -> Option<Conjugates> = Conjugates::of_two_sets;
    let _: fn(&Conjugates) -> &[Piste; 2] = Conjugates::pistes;
    let _: fn(Conjugates) -> Conjugates = Conjugates::swapped;
    let _: fn(Conjugates, [Option<Entity>; 2]) -> Conjugates = Conjugates::extended;
    implements!(Conjugates: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn findings() {
    let _ =
        |validated: Vec<Candidate>, eliminated: Vec<Candidate>| Findings { validated, eliminated };
    let _: fn(&Findings) -> bool = Findings::is_empty;
    let _: fn(&Findings, &Board) -> Board = Findings::applied_to;
    implements!(Findings: Clone, Debug, Default, PartialEq, Eq, Send, Sync);
}

#[test]
fn deduction() {
    let _: fn(Candidate, Entity) -> Deduction = Deduction::Single;
    let _ = |base: Entity, cover: Entity| Deduction::Alignment { base, cover };
    let _ =
        |zone: Zone, base: Vec<Entity>, cover: Vec<Entity>| Deduction::Subset { zone, base, cover };
    let _: fn(&Deduction, &Board) -> Vec<Candidate> = Deduction::eliminates;
    let _: fn(&Deduction, &mut Board) = Deduction::apply;
    implements!(Deduction: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn board() {
    const _: Board = Board::EMPTY;
    let _: fn(&[[u8; 9]; 9]) -> Board = Board::new;
    let _: fn(&Board) -> [[u8; 9]; 9] = Board::rows;
    let _: fn(&Board) -> bool = Board::is_full;
    let _: fn(&Board, Candidate) -> bool = Board::has;
    let _: fn(&Board, Candidate) -> bool = Board::is_placed;
    let _ = |it: &Board| yields::<Candidate>(Board::candidates(it));
    let _: fn(&Board, Entity) -> Vec<Candidate> = Board::left;
    let _: fn(&mut Board, Candidate) = Board::eliminate;
    let _: fn(&mut Board, Candidate) = Board::write;
    let _: fn(&mut Board, Candidate) = Board::place;
    let _: fn(&Board) -> Vec<Pair> = Board::pairs;
    let _: fn(Board, &[Hypothesis]) -> Board = Board::supposing;
    implements!(Board: Clone, Copy, Debug, PartialEq, Eq, Hash, Send, Sync);
}

#[test]
fn pair() {
    let _ = |entity: Entity, candidates: [Candidate; 2]| Pair { entity, candidates };
    implements!(Pair: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Send, Sync);
}

#[test]
fn candidate() {
    let _: fn(u8, Cell) -> Candidate = Candidate::new;
    yields::<Candidate>(Candidate::all());
    let _: fn(Candidate) -> u8 = Candidate::digit;
    let _: fn(Candidate) -> Cell = Candidate::cell;
    let _: fn(Candidate) -> [Zone; 3] = Candidate::zones;
    let _: fn(Candidate) -> [Entity; 4] = Candidate::entities;
    let _: fn(Candidate, Candidate) -> bool = Candidate::sees;
    implements!(Candidate: Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Debug);
    implements!(Candidate: FromStr<Err = ParseCandidateError>, Send, Sync);
}

#[test]
fn entity() {
    let _: fn(Cell) -> Entity = Entity::Cell;
    let _: fn(u8, Zone) -> Entity = Entity::Digit;
    let _ = |it: Entity| match it {
        Entity::Cell(..) | Entity::Digit(..) => {}
    };
    yields::<Entity>(Entity::all());
    let _: fn(Entity) -> [Candidate; 9] = Entity::members;
    implements!(Entity: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Send);
    implements!(Entity: Sync);
}

#[test]
fn parse_candidate_error() {
    implements!(ParseCandidateError: Clone, Copy, Debug, PartialEq, Eq, Display, Error, Send, Sync);
}

#[test]
fn zone() {
    let _: fn(usize) -> Zone = Zone::Box;
    let _: fn(usize) -> Zone = Zone::Row;
    let _: fn(usize) -> Zone = Zone::Column;
    let _ = |it: Zone| match it {
        Zone::Box(..) | Zone::Row(..) | Zone::Column(..) => {}
    };
    yields::<Zone>(Zone::all());
    let _: fn(Zone) -> [Cell; 9] = Zone::cells;
    implements!(Zone: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Send);
    implements!(Zone: Sync);
}

#[test]
fn contradiction() {
    let _: fn(Entity) -> Contradiction = Contradiction::Empty;
    let _: fn(Candidate, Candidate) -> Contradiction = Contradiction::Clash;
    implements!(Contradiction: Clone, Copy, Debug, PartialEq, Eq, Display, Send, Sync);
}

#[test]
fn status() {
    let _: Status = Status::Open;
    let _: Status = Status::Solved;
    let _: fn(Contradiction) -> Status = Status::Invalid;
    let _ = |it: Status| match it {
        Status::Open | Status::Solved | Status::Invalid(..) => {}
    };
    implements!(Status: Clone, Copy, Debug, PartialEq, Eq, Display, Send, Sync);
}

#[test]
fn trace() {
    let _ = |deductions: Vec<Deduction>, board: Board| Trace { deductions, board };
    let _: fn(&Trace) -> Status = Trace::status;
    let _: fn(&Trace) -> bool = Trace::is_invalid;
    let _ = |it: &Trace| yields::<Candidate>(Trace::placed(it));
    implements!(Trace: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn extension() {
    let _ = |split: Split, branches: Vec<Piste>| Extension { split, branches };
    implements!(Extension: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn hypothesis() {
    let _: fn(Candidate) -> Hypothesis = Hypothesis::Place;
    let _: fn(Candidate) -> Hypothesis = Hypothesis::Eliminate;
    let _ = |it: Hypothesis| match it {
        Hypothesis::Place(..) | Hypothesis::Eliminate(..) => {}
    };
    implements!(Hypothesis: Clone, Copy, Debug, PartialEq, Eq, Display, Send, Sync);
}

#[test]
fn opposed() {
    let _: fn(Candidate, Candidate) -> Opposed = Opposed;
    implements!(Opposed: Clone, Copy, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn piste() {
    let _ =
        |start: Board, hypotheses: Vec<Hypothesis>, trace: Trace, extension: Option<Extension>| {
            Piste { start, hypotheses, trace, extension }
        };
    let _: fn(&Board, Vec<Hypothesis>) -> Piste = Piste::new;
    let _: fn(&Board, Candidate) -> Piste = Piste::of;
    let _: fn(&Board, &[Candidate]) -> Piste = Piste::anti;
    let _: fn(&Board, &[Candidate]) -> Piste = Piste::of_set;
    let _: fn(&Piste, Hypothesis) -> Piste = Piste::then;
    let _: fn(&mut Piste, Entity) = Piste::extend;
    let _: fn(&Piste) -> bool = Piste::is_refuted;
    let _: fn(&Piste) -> Vec<Candidate> = Piste::placed;
    let _: fn(&Piste, &Piste) -> Option<Opposed> = Piste::opposed;
    let _: fn(&Piste) -> u32 = Piste::size;
    implements!(Piste: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn split() {
    let _: fn(Pair) -> Split = Split::Pair;
    let _: fn(Candidate) -> Split = Split::Candidate;
    let _: fn(Entity) -> Split = Split::Entity;
    let _: fn(Vec<Candidate>) -> Split = Split::Set;
    implements!(Split: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn level() {
    let _: fn(u32) -> Level = Level::Exact;
    let _: fn(u32, u32) -> Level = Level::Between;
    let _ = |it: Level| match it {
        Level::Exact(..) | Level::Between(..) => {}
    };
    implements!(Level: Clone, Copy, Debug, PartialEq, Eq, Display, Send, Sync);
}

#[test]
fn no_level() {
    let _: NoLevel = NoLevel::NoSolution;
    let _: NoLevel = NoLevel::SeveralSolutions;
    implements!(NoLevel: Clone, Copy, Debug, PartialEq, Eq, Display, Error, Send, Sync);
}

#[test]
fn conclusion() {
    let _: Conclusion = Conclusion::Duality;
    let _: fn(Findings, Box<Trace>) -> Conclusion = Conclusion::Crossing;
    implements!(Conclusion: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn ending() {
    let _: Ending = Ending::Solved;
    let _: Ending = Ending::NoSolution;
    let _: fn(Box<[[[u8; 9]; 9]; 2]>) -> Ending = Ending::Several;
    let _: fn(Candidate) -> Ending = Ending::Next;
    implements!(Ending: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn resolution() {
    let _: fn(Resolution) -> Board = |it| it.start;
    let _: fn(Resolution) -> Trace = |it| it.opening;
    let _: fn(Resolution) -> Vec<Stage> = |it| it.stages;
    let _: fn(Resolution) -> Ending = |it| it.ending;
    let _: fn(&Resolution) -> u32 = Resolution::size;
    let _: fn(&Resolution) -> &Trace = Resolution::last_trace;
    implements!(Resolution: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn resolution_tree() {
    let _: fn(ResolutionTree) -> Split = |it| it.split;
    let _: fn(ResolutionTree) -> Conjugates = |it| it.conjugates;
    implements!(ResolutionTree: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn stage() {
    let _: fn(Stage) -> ResolutionTree = |it| it.tree;
    let _: fn(Stage) -> Conclusion = |it| it.conclusion;
    let _: fn(&Stage) -> &Board = Stage::start;
    let _: fn(&Stage) -> &Trace = Stage::sequel;
    implements!(Stage: Clone, Debug, PartialEq, Eq, Send, Sync);
}
