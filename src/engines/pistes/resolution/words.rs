//! The sentences of a resolution, for a terminal or a page to lay out.

use std::fmt::Display;

use super::Ending;
use crate::pistes::rules::{Conjugates, Findings};
use crate::pistes::{
    Board, Candidate, Contradiction, Deduction, Entity, Hypothesis, Piste, Split, Status, Trace,
    Zone, follow,
};
use crate::puzzle::Cell;
use crate::support::language::tr;

/// `a`, `a and b`, or `a, b and c`.
fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, |others, last| tr!("{others} and {last}", others, last))
}

/// `a`, `a or b`, or `a, b or c`.
fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, |others, last| tr!("{others} or {last}", others, last))
}

fn listed(items: impl IntoIterator<Item = impl Display>, join: fn(&str, &str) -> String) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        None => tr!("nothing"),
        Some(last) if items.is_empty() => last,
        Some(last) => join(&items.join(", "), &last),
    }
}

fn zone_name(zone: Zone) -> String {
    match zone {
        Zone::Box(index) => tr!("box {number}", number = index + 1),
        Zone::Row(index) => tr!("row {number}", number = index + 1),
        Zone::Column(index) => tr!("column {number}", number = index + 1),
    }
}

fn entity_name(entity: Entity) -> String {
    match entity {
        Entity::Cell(_) => entity.to_string(),
        Entity::Digit(digit, zone) => tr!("{digit} in {zone}", digit, zone = zone_name(zone)),
    }
}

/// Why a trace is invalid.
pub fn contradiction(why: Contradiction) -> String {
    match why {
        Contradiction::Empty(cell @ Entity::Cell(_)) => tr!("no digit is left for {cell}", cell),
        Contradiction::Empty(digit) => {
            tr!("no place is left for {digit}", digit = entity_name(digit))
        }
        Contradiction::Clash(first, second) => tr!("{first} clashes with {second}", first, second),
    }
}

/// A piste's name: `P(4L2C5)`, `P'(2L7C9,3L8C1)`, or `P(4L2C5).P'(4L4C4)`.
pub fn name(piste: &Piste) -> String {
    let set =
        |set: &[Candidate]| set.iter().map(Candidate::to_string).collect::<Vec<_>>().join(",");
    let (placed, eliminated) = sorted(&piste.hypotheses);
    let mut parts: Vec<String> = placed.iter().map(|candidate| format!("P({candidate})")).collect();
    if !eliminated.is_empty() {
        parts.push(format!("P'({})", set(&eliminated)));
    }
    if let Some(Split::Set(members)) = piste.extension.as_ref().map(|extension| &extension.split) {
        parts.push(format!("P({})", set(members)));
    }
    parts.join(".")
}

/// The candidates that are placed, and those that are eliminated.
fn sorted(hypotheses: &[Hypothesis]) -> (Vec<Candidate>, Vec<Candidate>) {
    let (mut placed, mut eliminated) = (Vec::new(), Vec::new());
    for hypothesis in hypotheses {
        match *hypothesis {
            Hypothesis::Place(candidate) => placed.push(candidate),
            Hypothesis::Eliminate(candidate) => eliminated.push(candidate),
        }
    }
    (placed, eliminated)
}

/// A piste's name, and what it supposes: `P(4L2C5): suppose 4L2C5 placed.`
pub fn supposition(piste: &Piste) -> String {
    let name = name(piste);
    if let Some(Split::Set(members)) = piste.extension.as_ref().map(|extension| &extension.split) {
        let candidates = one_of(members);
        return tr!("{name}: suppose {candidates} placed.", name, candidates);
    }
    let (placed, eliminated) = sorted(&piste.hypotheses);
    let (these, others) = (all_of(&placed), all_of(&eliminated));
    match (&placed[..], &eliminated[..]) {
        (_, []) => tr!("{name}: suppose {candidates} placed.", name, candidates = these),
        ([], _) => tr!("{name}: suppose {others} eliminated.", name, others),
        _ => tr!("{name}: suppose {these} placed, and {others} eliminated.", name, these, others),
    }
}

/// Why one of a split's cases must be true.
pub fn split(split: &Split) -> String {
    match split {
        Split::Pair(pair) => {
            let [first, second] = pair.candidates;
            let left = entity_name(pair.entity);
            let why = match pair.entity {
                Entity::Cell(_) => tr!("the only two digits left for {left}", left),
                Entity::Digit(..) => tr!("the only two places left for {left}", left),
            };
            tr!("{first} and {second} are a pair: {why}.", first, second, why)
        }
        Split::Candidate(it) => {
            tr!("{it} is either placed or eliminated: its piste or its antipiste holds.", it)
        }
        Split::Entity(entity) => {
            tr!("One of the candidates left for {entity} is placed.", entity = entity_name(*entity))
        }
        Split::Set(_) => tr!("Follow each in turn, and drop those that are invalid."),
    }
}

/// A deduction and its reason. `board` is the one that it is made on.
pub fn deduction(deduction: &Deduction, board: &Board) -> String {
    // Within one zone, a digit is named without it.
    let short = |entities: &[Entity]| {
        all_of(entities.iter().map(|entity| match entity {
            Entity::Digit(digit, _) => digit.to_string(),
            cell => cell.to_string(),
        }))
    };
    let (kind, fact) = match deduction {
        Deduction::Single(last, cell @ Entity::Cell(_)) => {
            return tr!("{last}: the only digit left for {cell}", last, cell);
        }
        Deduction::Single(last, digit) => {
            return tr!(
                "{last}: the only place left for {digit}",
                last,
                digit = entity_name(*digit)
            );
        }
        Deduction::Alignment { base, cover } => {
            let within = match cover {
                Entity::Digit(_, zone) => zone_name(*zone),
                cell => cell.to_string(),
            };
            (tr!("alignment"), tr!("{base} must be in {within}", base = entity_name(*base), within))
        }
        Deduction::Subset { zone, base, cover } => {
            let (size, is_naked) = (base.len().clamp(2, 4), matches!(base[0], Entity::Cell(_)));
            let (zone, base, cover) = (zone_name(*zone), short(base), short(cover));
            let (kinds, fact) = if is_naked {
                let kinds = [tr!("naked pair"), tr!("naked triple"), tr!("naked quad")];
                (kinds, tr!("in {zone}, {base} can hold only {cover}", zone, base, cover))
            } else {
                let kinds = [tr!("hidden pair"), tr!("hidden triple"), tr!("hidden quad")];
                (kinds, tr!("in {zone}, {base} fit only in {cover}", zone, base, cover))
            };
            (kinds[size - 2].clone(), fact)
        }
    };
    let lost = all_of(deduction.eliminates(board));
    tr!("{kind}: {fact}, which eliminates {lost}", kind, fact, lost)
}

/// Each deduction of a trace from `start`: its sentence, and the board after it.
pub fn trace(start: &Board, trace: &Trace) -> Vec<(String, Board)> {
    let mut board = *start;
    let tell = |step: &Deduction| {
        let sentence = deduction(step, &board);
        step.apply(&mut board);
        (sentence, board)
    };
    trace.deductions.iter().map(tell).collect()
}

/// Whether a trace is followed only part of the way.
fn goes_on(trace: &Trace) -> bool {
    !follow(trace.board).deductions.is_empty()
}

/// How a trace ends.
pub fn status(trace: &Trace) -> String {
    match trace.status() {
        Status::Open if goes_on(trace) => tr!("It goes on, but this is enough to cross."),
        Status::Open => tr!("The basic techniques find nothing more."),
        Status::Solved => tr!("The grid is full."),
        Status::Invalid(why) => tr!("Contradiction: {why}.", why = contradiction(why)),
    }
}

/// When a piste leaves no candidate in a cell, or no place for a digit: why each one was lost.
pub fn emptied(piste: &Piste) -> Option<String> {
    let Status::Invalid(Contradiction::Empty(entity)) = piste.trace.status() else { return None };
    let placed = piste.placed();
    let fate = |lost: Candidate| match placed.iter().find(|&&candidate| candidate.sees(lost)) {
        Some(rival) => tr!("{lost} sees {rival}", lost, rival),
        None => tr!("{lost} is eliminated above", lost),
    };
    Some(format!("({}.)", all_of(piste.start.left(entity).into_iter().map(fate))))
}

/// What becomes of a piste once all of it is told, unless it merely stalls or fills the grid.
pub fn verdict(piste: &Piste) -> Option<String> {
    let name = name(piste);
    match (&piste.extension, piste.is_refuted()) {
        (None, false) => None,
        (None, true) => Some(tr!("{name} is invalid.", name)),
        (Some(_), true) => Some(tr!("{name} is invalid, since all its branches are.", name)),
        (Some(_), false) => Some(match piste.standing()[..] {
            [only] => {
                let branch = self::name(only);
                tr!("Only {branch} stands, so {name} is all of it.", branch, name)
            }
            _ => {
                let shared = all_of(piste.placed());
                tr!("{name} is what they share: {shared}.", name, shared)
            }
        }),
    }
}

/// What becomes of any piste once all of it is told.
pub fn fate(piste: &Piste) -> String {
    let name = name(piste);
    verdict(piste).unwrap_or_else(|| match piste.trace.status() {
        Status::Solved => tr!("{name} fills the grid: that is a solution.", name),
        _ if goes_on(&piste.trace) => tr!("{name} goes on, but this is enough to cross.", name),
        _ => tr!("{name} stays open: the basic techniques find nothing more.", name),
    })
}

/// What follows for a piste whose conjugate is refuted.
pub fn duality(piste: &Piste) -> String {
    let (name, (placed, eliminated)) = (name(piste), sorted(&piste.hypotheses));
    let candidates = all_of(if eliminated.is_empty() { &placed } else { &eliminated });
    match eliminated.is_empty() {
        true => tr!("So {name} holds (duality): place {candidates}.", name, candidates),
        false => tr!("So {name} holds (duality): eliminate {candidates}.", name, candidates),
    }
}

/// What is to be made of two conjugates, once both are told.
pub fn outcome(conjugates: &Conjugates, findings: &Findings) -> String {
    let holds = |letter: &str| tr!("So {letter} holds (duality): place all of it.", letter);
    match conjugates.pistes().each_ref().map(Piste::is_refuted) {
        [true, true] => tr!("One of the two had to hold, so no solution is left."),
        [true, false] => holds("(b)"),
        [false, true] => holds("(a)"),
        _ if findings.is_empty() => tr!("No candidate is in both, and none sees both."),
        _ => tr!("One of the two holds, so cross them:"),
    }
}

/// What crossing proves of two conjugates that both stand. Each finding has its sentence, and its
/// candidate followed by those that it sees.
pub fn crossing(conjugates: &Conjugates, findings: &Findings) -> Vec<(String, Vec<Candidate>)> {
    let placed = conjugates.pistes().each_ref().map(Piste::placed);
    let validated =
        findings.validated.iter().map(|&won| (tr!("place {won}: it is in both", won), vec![won]));
    // What a validated candidate sees goes without saying.
    let unsaid = |lost: &&Candidate| !findings.validated.iter().any(|&c| c.sees(**lost));
    let eliminated = findings.eliminated.iter().filter(unsaid).filter_map(|&lost| {
        let [a, b] = placed.each_ref().map(|piste| piste.iter().copied().find(|&c| lost.sees(c)));
        let (a, b) = (a?, b?);
        let sentence = tr!("eliminate {lost}: it sees {a} of (a) and {b} of (b)", lost, a, b);
        Some((sentence, vec![lost, a, b]))
    });
    validated.chain(eliminated).collect()
}

/// That a crossing from the end of `trunk` rests on its hypotheses, if it has any.
pub fn proviso(trunk: &Piste) -> Option<String> {
    let name = name(trunk);
    (!trunk.hypotheses.is_empty()).then(|| tr!("The rest is true wherever {name} holds.", name))
}

/// What follows when both pistes from the end of `trunk` are invalid.
pub fn nothing_left(trunk: &Piste) -> String {
    let name = name(trunk);
    match trunk.hypotheses.is_empty() {
        true => tr!("So the grid has no solution."),
        false => tr!("So {name} is invalid.", name),
    }
}

/// All that two conjugates from the end of `trunk` prove.
pub fn conclusions(trunk: &Piste, conjugates: &Conjugates, findings: &Findings) -> Vec<String> {
    if conjugates.pistes().iter().all(Piste::is_refuted) {
        return vec![nothing_left(trunk)];
    }
    let (validated, eliminated) = (all_of(&findings.validated), all_of(&findings.eliminated));
    let proved = tr!("Validated: {validated}. Eliminated: {eliminated}.", validated, eliminated);
    proviso(trunk).into_iter().chain([proved]).collect()
}

/// The cells in which two solutions differ.
pub fn differences(two: &[[[u8; 9]; 9]; 2]) -> Vec<Cell> {
    let cells = (0..81).map(|k| Cell::new(k / 9, k % 9));
    cells.filter(|c| two[0][c.row][c.column] != two[1][c.row][c.column]).collect()
}

/// What a resolution proves in the end.
pub fn ending(ending: &Ending) -> String {
    match ending {
        Ending::Solved => tr!("Every digit was forced, so this is the only solution."),
        Ending::NoSolution => tr!("No hypothesis is left to blame, so the grid has no solution."),
        Ending::Several(two) => {
            let cell = all_of(differences(two).into_iter().take(1).map(Entity::Cell));
            tr!(
                "All of that is true of every solution, and no pair proves more. The grid has \
                 several solutions: here are two, which first differ at {cell}.",
                cell
            )
        }
        Ending::Next(candidate) => tr!("The next move is {candidate}.", candidate),
    }
}
