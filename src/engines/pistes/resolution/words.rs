//! The sentences of a resolution, in plain ASCII, for a terminal or a page to lay out.

use std::fmt::Display;

use super::Ending;
use crate::pistes::rules::{Conjugates, Findings};
use crate::pistes::{
    Board, Candidate, Contradiction, Deduction, Entity, Hypothesis, Piste, Split, Status, Trace,
};
use crate::puzzle::Cell;

/// `a`, `a and b`, or `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Display>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        None => "nothing".into(),
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} {last_word} {last}", items.join(", ")),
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

/// What a piste supposes: `suppose 4L2C5 placed`.
pub fn supposition(piste: &Piste) -> String {
    let (placed, eliminated) = sorted(&piste.hypotheses);
    let parts = [(placed, "placed"), (eliminated, "eliminated")].into_iter();
    let mut parts: Vec<String> = (parts.filter(|(set, _)| !set.is_empty()))
        .map(|(set, verb)| format!("{} {verb}", list(set, "and")))
        .collect();
    if let Some(Split::Set(members)) = piste.extension.as_ref().map(|extension| &extension.split) {
        parts.push(format!("{} placed", list(members, "or")));
    }
    format!("suppose {}", parts.join(", and "))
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
    let lost = || list(deduction.eliminates(board), "and");
    // Within one zone, a digit is named without it.
    let short = |entities: &[Entity]| {
        let name = |entity: &Entity| match entity {
            Entity::Digit(digit, _) => digit.to_string(),
            cell => cell.to_string(),
        };
        list(entities.iter().map(name), "and")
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
            format!("alignment: {base} must be in {within}, which eliminates {}", lost())
        }
        Deduction::Subset { zone, base, cover } => {
            let size = ["pair", "triple", "quad"][base.len().clamp(2, 4) - 2];
            let (kind, verb) = match base.first() {
                Some(Entity::Cell(_)) => ("naked", "can hold only"),
                _ => ("hidden", "fit only in"),
            };
            let (base, cover) = (short(base), short(cover));
            format!("{kind} {size}: in {zone}, {base} {verb} {cover}, which eliminates {}", lost())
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

/// How a trace ends.
pub fn status(trace: &Trace) -> String {
    match trace.status() {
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
    Some(format!("({}.)", list(piste.start.left(entity).into_iter().map(fate), "and")))
}

/// What becomes of a piste once all of it is told, unless it merely stalls or fills the grid.
pub fn verdict(piste: &Piste) -> Option<String> {
    let name = name(piste);
    match (&piste.extension, piste.is_refuted()) {
        (None, false) => None,
        (None, true) => Some(format!("{name} is invalid.")),
        (Some(_), true) => Some(format!("{name} is invalid, since all its branches are.")),
        (Some(_), false) => Some(match piste.standing()[..] {
            [only] => format!("Only {} stands, so {name} is all of it.", self::name(only)),
            _ => format!("{name} is what they share: {}.", list(piste.placed(), "and")),
        }),
    }
}

/// What follows for a piste whose conjugate is refuted.
pub fn duality(piste: &Piste) -> String {
    let fact = match sorted(&piste.hypotheses) {
        (placed, eliminated) if eliminated.is_empty() => format!("place {}", list(placed, "and")),
        (_, eliminated) => format!("eliminate {}", list(eliminated, "and")),
    };
    format!("So {} holds (duality): {fact}.", name(piste))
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

/// What crossing proves of two conjugates that both stand, a sentence for each finding.
pub fn crossing(conjugates: &Conjugates, findings: &Findings) -> Vec<String> {
    let placed = conjugates.pistes().each_ref().map(Piste::placed);
    let validated = findings.validated.iter().map(|c| format!("place {c}: it is in both"));
    // What a validated candidate sees goes without saying.
    let unsaid = |lost: &&Candidate| !findings.validated.iter().any(|&c| c.sees(**lost));
    let eliminated = findings.eliminated.iter().filter(unsaid).map(|&lost| {
        let seen = placed.iter().filter_map(|piste| piste.iter().find(|&&c| lost.sees(c)));
        let seen =
            seen.zip(["(a)", "(b)"]).map(|(candidate, letter)| format!("{candidate} of {letter}"));
        format!("eliminate {lost}: it sees {}", list(seen, "and"))
    });
    validated.chain(eliminated).collect()
}

/// What a resolution proves in the end.
pub fn ending(ending: &Ending) -> String {
    match ending {
        Ending::Solved => "Every digit was forced, so this is the only solution.".into(),
        Ending::NoSolution => "No hypothesis is left to blame, so the grid has no solution.".into(),
        Ending::Several(two) => {
            let cells = (0..81).map(|k| Cell::new(k / 9, k % 9));
            let differ = cells.filter(|c| two[0][c.row][c.column] != two[1][c.row][c.column]);
            format!(
                "All of that is true of every solution, and no pair proves more. The grid has \
                 several solutions: here are two, which first differ at {}.",
                list(differ.take(1).map(Entity::Cell), "and")
            )
        }
        Ending::Next(candidate) => format!("The next move is {candidate}."),
    }
}
