//! Whether the result of one call is wrong, and in what way.

use super::super::supervisor::Ending;
use super::run::{TooLarge, difference, solutions};
use super::{Answer, Call, Move, Recursion};

/// How a call is wrong.
pub enum Symptom {
    /// It does not return.
    Halt(Ending),
    /// It gives these moves, which are none of its solutions.
    Stray(Vec<Move>),
    /// Its answer is otherwise wrong.
    Answer,
    /// Its answer is right, and its moves are not as they were.
    State,
}

/// How `call`, which shows as `name`, is wrong if it gives this `answer` and leaves these moves.
pub fn symptom(
    function: &dyn Recursion,
    call: &Call,
    name: &str,
    answer: &Answer,
    left: &[Move],
) -> Result<Option<(Symptom, String)>, TooLarge> {
    let show = |moves: &[Move]| function.show_moves(moves, call);
    if *answer == Answer::One(true) {
        let end = Call { moves: left.into(), others: Vec::new() };
        let is_legal =
            difference(&call.moves, left).1.is_empty() && function.objection(call, &end).is_none();
        let is_solved = is_legal && function.is_goal(&Call { others: call.others.clone(), ..end });
        let words =
            || format!("{name} returned true, and left {}, which is no solution.", show(left));
        return Ok((!is_solved).then(|| (Symptom::Stray(left.into()), words())));
    }
    // The moves of such a solution were sorted.
    let given = |moves: &[Move]| match function.is_ordered() || moves.len() < 2 {
        true => show(moves),
        false => format!("{} (in some order)", show(moves)),
    };
    let all = solutions(function, call, answer)?;
    let differs = |came: String, right: String| {
        (came != right).then(|| {
            (Symptom::Answer, format!("{name} returned {came}, and should return {right}."))
        })
    };
    let wrong = match answer {
        Answer::Count(came) => differs(came.to_string(), all.len().to_string()),
        Answer::Best(came) => differs(
            came.to_string(),
            all.iter().map(|one| worth(one)).max().unwrap_or(0).to_string(),
        ),
        Answer::One(came) => differs(came.to_string(), (!all.is_empty()).to_string()),
        Answer::All(came) => match (surplus(came, &all), surplus(&all, came)) {
            (Some(twice), _) if all.contains(twice) => {
                Some((Symptom::Answer, format!("{name} gave {} more than once.", given(twice))))
            }
            (Some(stray), _) => Some((
                Symptom::Stray(stray.clone()),
                format!("{name} gave {}, which is not one of its solutions.", given(stray)),
            )),
            (_, Some(missed)) => {
                let (found, all, missed) = (came.len(), all.len(), show(missed));
                Some((
                    Symptom::Answer,
                    format!("{name} gave {found} of {all}: it misses the solution {missed}."),
                ))
            }
            _ => None,
        },
    };
    let changed = || format!("{name} left {}, and should leave {}.", show(left), show(&call.moves));
    Ok(wrong.or_else(|| (left != call.moves).then(|| (Symptom::State, changed()))))
}

/// The first of the sorted `solutions` that comes more often there than among the sorted `others`.
pub fn surplus<'a>(solutions: &'a [Vec<Move>], others: &[Vec<Move>]) -> Option<&'a Vec<Move>> {
    let mut others = others.iter().peekable();
    solutions.iter().find(|&one| {
        while others.next_if(|&other| other < one).is_some() {}
        others.next_if_eq(&one).is_none()
    })
}

pub fn worth(moves: &[Move]) -> u64 {
    moves.iter().map(|&made| made as u64).sum()
}
