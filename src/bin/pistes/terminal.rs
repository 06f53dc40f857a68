//! Laying out a resolution, a piste or a crossing for the terminal.

use std::io::{Result, Write};

use super::picture::{Marking, PISTES, picture};
use backtracking::cli::{Out, colour};
use backtracking::engines::pistes::resolution::words;
use backtracking::pistes::rules::{Conjugates, Findings};
use backtracking::pistes::{
    Board, Candidate, Conclusion, Ending, Hypothesis, Piste, Resolution, Stage, Status, Trace,
};
use backtracking::puzzle::{Format, Grid};
use backtracking::support::language::tr;

const WIDTH: usize = 80;

/// Deeper extensions are indented no further.
const DEEPEST: usize = 10;

/// Prints a sentence at a depth, folded to the width.
pub fn say(depth: usize, sentence: &str) -> Result<()> {
    let mut line = "  ".repeat(depth.min(DEEPEST));
    let indent = line.len();
    for (index, word) in sentence.split(' ').enumerate() {
        if index > 0 && line.chars().count() + 1 + word.chars().count() > WIDTH {
            writeln!(Out, "{line}")?;
            line = " ".repeat(if depth == 0 { 0 } else { indent + 4 });
        } else if index > 0 {
            line.push(' ');
        }
        line += word;
    }
    writeln!(Out, "{line}")
}

fn draw(board: &Board, marking: &Marking) -> Result<()> {
    writeln!(Out, "\n{}", picture(board, marking, colour()))
}

fn grid(rows: [[u8; 9]; 9]) -> Result<()> {
    writeln!(Out, "{}", Grid::from(rows).written(Format::Boxed))
}

/// A whole resolution, or the part of one that is a hint.
pub fn resolution(resolution: &Resolution) -> Result<()> {
    let Resolution { start, opening, stages, ending, .. } = resolution;
    // A hint's last trace is cut short, so it has no end to tell.
    let whole = |last: bool| !(last && matches!(ending, Ending::Next(_)));
    if whole(true) {
        grid(start.rows())?;
    }
    say(0, &tr!("Basic techniques, from the givens:"))?;
    trace(1, start, opening, whole(stages.is_empty()))?;
    for (number, next) in (1..).zip(stages) {
        stage(number, next, whole(number == stages.len()))?;
    }
    writeln!(Out)?;
    if *ending == Ending::Solved {
        grid(resolution.last_trace().board.rows())?;
    }
    say(0, &words::ending(ending))?;
    if let Ending::Several(two) = ending {
        writeln!(Out)?;
        two.iter().try_for_each(|&solution| grid(solution))?;
    }
    Ok(())
}

fn stage(number: usize, stage: &Stage, whole: bool) -> Result<()> {
    let (board, conjugates) = (stage.start(), &stage.tree.conjugates);
    let [first, second] = conjugates.pistes();
    writeln!(Out)?;
    say(0, &tr!("Stage {number}. {why}", number, why = words::split(&stage.tree.split)))?;
    match &stage.conclusion {
        Conclusion::Duality => {
            let mut marking = marking(conjugates.pistes());
            if second.trace.status() == Status::Solved {
                // A mark in every cell would hide the first piste.
                marking.pistes[1].truncate(1);
            }
            draw(board, &marking)?;
            piste(1, Some(0), first)?;
            lettered(1, Some(1), &words::duality(second))?;
            trace(2, &board.supposing(&second.hypotheses), &second.trace, whole)?;
            words::emptied(second).iter().try_for_each(|why| say(3, why))
        }
        Conclusion::Crossing(findings, sequel) => {
            crossing(conjugates, findings)?;
            if !sequel.deductions.is_empty() {
                say(1, &tr!("Basic techniques, from there:"))?;
            }
            trace(2, &findings.applied_to(board), sequel, whole)
        }
        _ => unreachable!("a stage ends in a duality or a crossing"),
    }
}

/// Two conjugates, and what crossing them proves.
pub fn crossing(conjugates: &Conjugates, findings: &Findings) -> Result<()> {
    let pistes = conjugates.pistes();
    let refuted = pistes.each_ref().map(Piste::is_refuted);
    let mut marking = marking(pistes);
    if refuted == [false; 2] {
        marking.eliminated.clone_from(&findings.eliminated);
    }
    draw(&pistes[0].start, &marking)?;
    (0..2).try_for_each(|k| piste(1, Some(k), &pistes[k]))?;
    say(1, &words::outcome(conjugates, findings))?;
    let reasons = words::crossing(conjugates, findings);
    reasons.iter().filter(|_| refuted == [false; 2]).try_for_each(|(reason, _)| say(2, reason))
}

/// One piste by itself, under its picture.
pub fn lone_piste(lone: &Piste) -> Result<()> {
    let supposed = |&c: &Candidate| lone.hypotheses.contains(&Hypothesis::Eliminate(c));
    let eliminated = lone.start.candidates().filter(supposed).collect();
    draw(&lone.start, &Marking { pistes: [lone.placed(), Vec::new()], eliminated })?;
    piste(1, Some(0), lone)
}

fn marking(pistes: &[Piste; 2]) -> Marking {
    Marking { pistes: pistes.each_ref().map(Piste::placed), eliminated: Vec::new() }
}

/// A piste and all its branches. `letter` says which it is in the last picture, if it is there.
fn piste(depth: usize, letter: Option<usize>, told: &Piste) -> Result<()> {
    lettered(depth, letter, &words::supposition(told))?;
    if !told.hypotheses.is_empty() {
        trace(depth + 1, &told.start.supposing(&told.hypotheses), &told.trace, true)?;
        words::emptied(told).iter().try_for_each(|why| say(depth + 2, why))?;
    }
    if let Some(extension) = &told.extension {
        let two = <&[Piste; 2]>::try_from(&extension.branches[..]).ok();
        let drawn = two.filter(|_| !told.hypotheses.is_empty());
        if let Some(branches) = drawn {
            let (name, why) = (words::name(told), words::split(&extension.split));
            say(depth + 1, &tr!("Extend {name}. {why}", name, why))?;
            draw(&told.trace.board, &marking(branches))?;
        } else {
            say(depth + 1, &words::split(&extension.split))?;
        }
        for (k, branch) in extension.branches.iter().enumerate() {
            piste(depth + 1, drawn.map(|_| k), branch)?;
        }
    }
    words::verdict(told).map_or(Ok(()), |verdict| say(depth + 1, &verdict))
}

/// A sentence that opens with a piste's letter, in its colour.
fn lettered(depth: usize, letter: Option<usize>, sentence: &str) -> Result<()> {
    let label = letter.map(|k| PISTES[k].paint(&format!("({})", PISTES[k].sign()), colour()) + " ");
    say(depth, &(label.unwrap_or_default() + sentence))
}

/// A deduction a line, and how they end if the trace is `whole`.
pub fn trace(depth: usize, start: &Board, trace: &Trace, whole: bool) -> Result<()> {
    words::trace(start, trace).iter().try_for_each(|(sentence, _)| say(depth, sentence))?;
    if whole { say(depth, &words::status(trace)) } else { Ok(()) }
}
