//! The sentences of a resolution, in plain ASCII, for a terminal or a page to lay out.

use std::fmt::Display;

use super::Ending;
use crate::pistes::rules::{Conjugates, Findings};
use crate::pistes::{
    Board, Candidate, Contradiction, Deduction, Entity, Hypothesis, Piste, Split, Status, Trace,
    follow,
};
use crate::puzzle::Cell;

/// What a page says once the findings of two conjugates are in the grid.
pub const WRITTEN_IN: &str = "Write all that into the grid, and rub the two pistes out.";

/// `a`, `a and b`, or `a, b and c`.
fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, |others, last| format!("{others} and {last}"))
}

/// `a`, `a or b`, or `a, b or c`.
fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, |others, last| format!("{others} or {last}"))
}

fn listed(items: impl IntoIterator<Item = impl Display>, join: fn(&str, &str) -> String) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        None => "nothing".into(),
        Some(last) if items.is_empty() => last,
        Some(last) => join(&items.join(", "), &last),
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
        return format!("{name}: suppose {candidates} placed.");
    }
    let (placed, eliminated) = sorted(&piste.hypotheses);
    let (candidates, others) = (all_of(&placed), all_of(&eliminated));
    match (placed.is_empty(), eliminated.is_empty()) {
        (_, true) => format!("{name}: suppose {candidates} placed."),
        (true, _) => format!("{name}: suppose {others} eliminated."),
        _ => format!("{name}: suppose {candidates} placed, and {others} eliminated."),
    }
}

/// Why one of a split's cases must be true.
pub fn split(split: &Split) -> String {
    match split {
        Split::Pair(pair) => {
            let [first, second] = pair.candidates;
            match pair.entity {
                cell @ Entity::Cell(_) => {
                    format!("{first} and {second} are a pair: the only two digits left for {cell}.")
                }
                digit => {
                    format!(
                        "{first} and {second} are a pair: the only two places left for {digit}."
                    )
                }
            }
        }
        Split::Candidate(candidate) => {
            format!("{candidate} is either placed or eliminated: its piste or its antipiste holds.")
        }
        Split::Entity(entity) => format!("One of the candidates left for {entity} is placed."),
        Split::Set(_) => "Follow each in turn, and drop those that are invalid.".into(),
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
    match deduction {
        Deduction::Single(last, cell @ Entity::Cell(_)) => {
            format!("{last}: the only digit left for {cell}")
        }
        Deduction::Single(last, digit) => format!("{last}: the only place left for {digit}"),
        Deduction::Alignment { base, cover } => {
            let within = match cover {
                Entity::Digit(_, zone) => zone.to_string(),
                cell => cell.to_string(),
            };
            let lost = all_of(deduction.eliminates(board));
            format!("alignment: {base} must be in {within}, which eliminates {lost}")
        }
        Deduction::Subset { zone, base, cover } => {
            let is_naked = matches!(base.first(), Some(Entity::Cell(_)));
            let kinds = match is_naked {
                true => ["naked pair", "naked triple", "naked quad"],
                false => ["hidden pair", "hidden triple", "hidden quad"],
            };
            let (kind, lost) =
                (kinds[base.len().clamp(2, 4) - 2], all_of(deduction.eliminates(board)));
            let (base, cover) = (short(base), short(cover));
            match is_naked {
                true => format!(
                    "{kind}: in {zone}, {base} can hold only {cover}, which eliminates {lost}"
                ),
                false => format!(
                    "{kind}: in {zone}, {base} fit only in {cover}, which eliminates {lost}"
                ),
            }
        }
    }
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
        Status::Open if goes_on(trace) => "It goes on, but this is enough to cross.".into(),
        Status::Open => "The basic techniques find nothing more.".into(),
        Status::Solved => "The grid is full.".into(),
        Status::Invalid(why) => format!("Contradiction: {why}."),
    }
}

/// If a piste's trace empties an entity, what became of each candidate that it had at the start.
pub fn emptied(piste: &Piste) -> Option<String> {
    let Status::Invalid(Contradiction::Empty(entity)) = piste.trace.status() else { return None };
    let placed = piste.placed();
    let fate = |lost: Candidate| match placed.iter().find(|&&candidate| candidate.sees(lost)) {
        Some(rival) => format!("{lost} sees {rival}"),
        None => format!("{lost} is eliminated above"),
    };
    Some(format!("({}.)", all_of(piste.start.left(entity).into_iter().map(fate))))
}

/// What becomes of a piste once all of it is told, unless it merely stalls or fills the grid.
pub fn verdict(piste: &Piste) -> Option<String> {
    let name = name(piste);
    match (&piste.extension, piste.is_refuted()) {
        (None, false) => None,
        (None, true) => Some(format!("{name} is invalid.")),
        (Some(_), true) => Some(format!("{name} is invalid, since all its branches are.")),
        (Some(_), false) => Some(match piste.standing()[..] {
            [only] => {
                let branch = self::name(only);
                format!("Only {branch} stands, so {name} is all of it.")
            }
            _ => {
                let shared = all_of(piste.placed());
                format!("{name} is what they share: {shared}.")
            }
        }),
    }
}

/// What becomes of any piste once all of it is told.
pub fn fate(piste: &Piste) -> String {
    let name = name(piste);
    verdict(piste).unwrap_or_else(|| match piste.trace.status() {
        Status::Solved => format!("{name} fills the grid: that is a solution."),
        _ if goes_on(&piste.trace) => format!("{name} goes on, but this is enough to cross."),
        _ => format!("{name} stays open: the basic techniques find nothing more."),
    })
}

/// What follows for a piste whose conjugate is refuted.
pub fn duality(piste: &Piste) -> String {
    let (name, (placed, eliminated)) = (name(piste), sorted(&piste.hypotheses));
    let candidates = all_of(if eliminated.is_empty() { &placed } else { &eliminated });
    match eliminated.is_empty() {
        true => format!("So {name} holds (duality): place {candidates}."),
        false => format!("So {name} holds (duality): eliminate {candidates}."),
    }
}

/// What is to be made of two conjugates, once both are told.
pub fn outcome(conjugates: &Conjugates, findings: &Findings) -> String {
    let holds = |letter| format!("So {letter} holds (duality): place all of it.");
    match conjugates.pistes().each_ref().map(Piste::is_refuted) {
        [true, true] => "One of the two had to hold, so no solution is left.".into(),
        [true, false] => holds("(b)"),
        [false, true] => holds("(a)"),
        _ if findings.is_empty() => "No candidate is in both, and none sees both.".into(),
        _ => "One of the two holds, so cross them:".into(),
    }
}

/// What crossing proves of two conjugates that both stand. Each finding has its sentence, and its
/// candidate followed by those that it sees.
pub fn crossing(conjugates: &Conjugates, findings: &Findings) -> Vec<(String, Vec<Candidate>)> {
    let placed = conjugates.pistes().each_ref().map(Piste::placed);
    let validated =
        findings.validated.iter().map(|&won| (format!("place {won}: it is in both"), vec![won]));
    // What a validated candidate sees goes without saying.
    let unsaid = |lost: &&Candidate| !findings.validated.iter().any(|&c| c.sees(**lost));
    let eliminated = findings.eliminated.iter().filter(unsaid).filter_map(|&lost| {
        let [a, b] = placed.each_ref().map(|piste| piste.iter().copied().find(|&c| lost.sees(c)));
        let (a, b) = (a?, b?);
        Some((format!("eliminate {lost}: it sees {a} of (a) and {b} of (b)"), vec![lost, a, b]))
    });
    validated.chain(eliminated).collect()
}

/// That a crossing from the end of `trunk` rests on its hypotheses, if it has any.
pub fn proviso(trunk: &Piste) -> Option<String> {
    let name = name(trunk);
    (!trunk.hypotheses.is_empty()).then(|| format!("The rest is true wherever {name} holds."))
}

/// What follows when both pistes from the end of `trunk` are invalid.
pub fn nothing_left(trunk: &Piste) -> String {
    let name = name(trunk);
    match trunk.hypotheses.is_empty() {
        true => "So the grid has no solution.".into(),
        false => format!("So {name} is invalid."),
    }
}

/// All that two conjugates from the end of `trunk` prove.
pub fn conclusions(trunk: &Piste, conjugates: &Conjugates, findings: &Findings) -> Vec<String> {
    if conjugates.pistes().iter().all(Piste::is_refuted) {
        return vec![nothing_left(trunk)];
    }
    let (validated, eliminated) = (all_of(&findings.validated), all_of(&findings.eliminated));
    let proved = format!("Validated: {validated}. Eliminated: {eliminated}.");
    proviso(trunk).into_iter().chain([proved]).collect()
}

/// The first or the second of the two solutions that end a resolution.
pub fn one_of_two(index: usize) -> String {
    match index {
        0 => "Here is one solution. The next differs from it in the cells that are marked.".into(),
        _ => "Here is another solution.".into(),
    }
}

/// The cells in which two solutions differ.
pub fn differences(two: &[[[u8; 9]; 9]; 2]) -> Vec<Cell> {
    let cells = (0..81).map(|k| Cell::new(k / 9, k % 9));
    cells.filter(|c| two[0][c.row][c.column] != two[1][c.row][c.column]).collect()
}

/// What a resolution proves in the end.
pub fn ending(ending: &Ending) -> String {
    match ending {
        Ending::Solved => "Every digit was forced, so this is the only solution.".into(),
        Ending::NoSolution => "No hypothesis is left to blame, so the grid has no solution.".into(),
        Ending::Several(two) => {
            let cell = all_of(differences(two).into_iter().take(1).map(Entity::Cell));
            format!(
                "All of that is true of every solution, and no pair proves more. The grid has \
                 several solutions: here are two, which first differ at {cell}."
            )
        }
        Ending::Next(candidate) => format!("The next move is {candidate}."),
    }
}

/// The line that opens the basic techniques: at the start, and after a crossing.
pub const FROM_THE_GIVENS: &str = "Basic techniques, from the givens:";
pub const FROM_THERE: &str = "Basic techniques, from there:";
pub const CANDIDATES: &str = "The candidates, after the basic techniques:";

/// The line that opens a stage.
pub fn stage(number: usize, split: &Split) -> String {
    let why = self::split(split);
    format!("Stage {number}. {why}")
}

/// The line that opens an extension.
pub fn extension(piste: &Piste, split: &Split) -> String {
    let (name, why) = (name(piste), self::split(split));
    format!("Extend {name}. {why}")
}

/// Why no hypothesis is worth following.
pub fn hopeless(why: Contradiction) -> String {
    format!("The grid has no solution, before any hypothesis: {why}.")
}
