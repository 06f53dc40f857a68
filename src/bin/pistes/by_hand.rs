//! `--place`, `--eliminate` and `--cross`: following the user's own hypotheses.

use std::io::Write;

use super::replays::{Page, show_steps};
use super::terminal;
use backtracking::cli::{Args, Error, Exit, Out, Result};
use backtracking::engines::pistes::resolution::words;
use backtracking::input::quote;
use backtracking::pistes::rules::{Conjugates, Findings, cross};
use backtracking::pistes::{Board, Candidate, Hypothesis, Piste, Status, Trace, follow, resolve};
use backtracking::support::language::tr;

/// Follows the hypotheses, if any, then crosses from where they lead, if asked.
pub fn run(args: &Args, puzzle: &[[u8; 9]; 9], page: Option<Page>) -> Result<Exit> {
    let givens = Board::new(puzzle);
    let opening = follow(givens);
    let [placed, eliminated, crossed] =
        ["--place", "--eliminate", "--cross"].map(|flag| candidates(args, flag));
    let (placed, eliminated, crossed) = (placed?, eliminated?, crossed?);
    if let Status::Invalid(why) = opening.status() {
        if let Some(page) = page {
            page.write(&givens, |teller| teller.resolution(&resolve(puzzle, 1), 0))?;
        }
        let why = words::contradiction(why);
        terminal::say(0, &tr!("The grid has no solution, before any hypothesis: {why}.", why))?;
        writeln!(Out, "status: invalid\ntrace:")?;
        return Ok(Exit::Unsolved);
    }
    for (flag, set) in [("--place", &placed), ("--eliminate", &eliminated), ("--cross", &crossed)] {
        check(flag, set, &givens, &opening)?;
    }
    let hypotheses = placed.into_iter().map(Hypothesis::Place);
    let hypotheses = hypotheses.chain(eliminated.into_iter().map(Hypothesis::Eliminate)).collect();
    let piste = Piste::new(&opening.board, hypotheses);
    let start = opening.board.supposing(&piste.hypotheses);
    if let (Status::Invalid(why), true) = (piste.trace.status(), args.has("--cross")) {
        let why = words::contradiction(why);
        return Err(Error::new(tr!("--cross: the other hypotheses are invalid: {why}", why)));
    }
    check("--cross", &crossed, &start, &piste.trace)?;

    let conjugates =
        (!crossed.is_empty()).then(|| Conjugates::of_set(&piste.trace.board, &crossed));
    let findings = conjugates.as_ref().map(cross);
    let crossing = conjugates.as_ref().zip(findings.as_ref());
    if let Some(page) = page {
        page.write(&opening.board, |teller| teller.by_hand(&piste, crossing))?;
    }
    show_steps(args, start)?;
    terminal::say(0, &tr!("The candidates, after the basic techniques:"))?;
    if !piste.hypotheses.is_empty() {
        terminal::lone_piste(&piste)?;
        writeln!(Out, "\nstatus: {}", piste.trace.status())?;
        print_set("trace", &piste.placed())?;
    }
    let Some((conjugates, findings)) = crossing else { return Ok(Exit::Done) };
    print_crossing(&piste, conjugates, findings)
}

/// Prints the crossing of a set's piste and antipiste, from the end of the `trunk`.
fn print_crossing(trunk: &Piste, conjugates: &Conjugates, findings: &Findings) -> Result<Exit> {
    if let Some(proviso) = words::proviso(trunk) {
        writeln!(Out)?;
        terminal::say(0, &proviso)?;
    }
    terminal::crossing(conjugates, findings)?;
    writeln!(Out)?;
    if conjugates.pistes().iter().all(Piste::is_refuted) {
        if trunk.hypotheses.is_empty() {
            writeln!(Out, "solutions: 0")?;
            return Ok(Exit::Unsolved);
        }
        terminal::say(0, &words::nothing_left(trunk))?;
        return Ok(Exit::Done);
    }
    print_set("validated", &findings.validated)?;
    print_set("eliminated", &findings.eliminated)?;
    Ok(Exit::Done)
}

fn print_set(name: &str, set: &[Candidate]) -> Result<()> {
    let members: String = set.iter().map(|candidate| format!(" {candidate}")).collect();
    Ok(writeln!(Out, "{name}:{members}")?)
}

/// The candidates of each use of a flag, with commas or spaces between them, once each.
fn candidates(args: &Args, flag: &str) -> Result<Vec<Candidate>> {
    let mut set = Vec::new();
    for value in args.values(flag) {
        let value = value.to_string_lossy();
        for word in value.split(',').flat_map(|part| part.trim().split(' ')) {
            let why =
                tr!("a candidate is a digit, a row and a column, each from 1 to 9: 5L2C6 or 5r2c6");
            let refuse = |_| Error::new(format_args!("{flag} {}: {why}", quote(word)));
            let candidate = word.parse().map_err(refuse)?;
            if !set.contains(&candidate) {
                set.push(candidate);
            }
        }
    }
    Ok(set)
}

/// Refuses what is no candidate at the end of a trace, and says what settled it.
fn check(flag: &str, set: &[Candidate], start: &Board, trace: &Trace) -> Result<()> {
    let settled = |board: &Board, candidate| board.is_placed(candidate) || !board.has(candidate);
    let Some(&stray) = set.iter().find(|&&c| settled(&trace.board, c)) else { return Ok(()) };
    let rival = Candidate::all().find(|&other| start.is_placed(other) && other.sees(stray));
    let step = words::trace(start, trace).into_iter().find(|(_, board)| settled(board, stray));
    let why = match (rival, step) {
        _ if start.is_placed(stray) => tr!("it is already in the grid"),
        (Some(rival), _) => tr!("it sees {rival}, which is already in the grid", rival),
        (None, Some((reason, board))) if start.has(stray) => match board.is_placed(stray) {
            true => tr!("the basic techniques place it ({reason})", reason),
            false => tr!("the basic techniques eliminate it ({reason})", reason),
        },
        _ => tr!("it is already eliminated"),
    };
    Err(Error::new(tr!("{flag}: {stray} is not a candidate: {why}", flag, stray, why)))
}
