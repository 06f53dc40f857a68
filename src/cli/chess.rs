//! The command line of `rooks`, `queens`, `bishops`, `kings` and `knights`.

use std::io::Write;

use super::patience::{self, Patience};
use super::{Args, Command, Error, Exit, Flag, Out, Progress, Result, Watch, note};
use crate::chess::{Board, Piece, Square};
use crate::engines::chess::count::{self, Counting};
use crate::engines::chess::question::{Listener, Question};
use crate::engines::tally::Tally;
use crate::parallel::Share;
use crate::replay;
use crate::search::{Flow, GO_ON, OnSolution, STOP};

const FLAGS: &[Flag] = &[
    Flag("--pieces K", "placements of exactly K pieces (default: the most that fit)"),
    Flag("--all", "list the placements as they are found"),
    Flag("--limit K", "list at most K of them"),
    Flag("--unique", "count a placement's rotations and reflections as one"),
    Flag("--count", "the figures alone, by the fastest method"),
    Flag::THREADS,
    Flag("--part I/N", "only share I of N, from 1; the shares add up to the whole"),
    Flag::STEPS,
    Flag::MAX_STEPS,
    Flag::HTML,
    Flag::LANG,
    Flag::FORCE,
];

/// If the command line has any argument, does what it asks for this `piece`, and ends the program.
pub fn run_if_asked(piece: Piece) {
    let command = Command {
        name: name(piece),
        about: "Places pieces on a board so that none attacks another. Prints one placement, how many\n\
                pieces fit, in how many ways, and the calls of the search for that many pieces.\n\
                The board is 8x8 unless told, and 32x32 at most.",
        operands: "[N | ROWSxCOLUMNS]",
        flags: FLAGS,
        examples: &[
            ("", "the chapter's worked example"),
            ("4x6 --all --unique", "every placement on a board of 4 rows, up to symmetry"),
            ("--pieces 8 --count", "how many placements of 8 pieces there are"),
            ("4 --steps", "the search, step by step"),
            ("6 --html replay.html", "the same in a web page"),
        ],
    };
    super::run_if_asked(&command, |args| run(piece, args));
}

fn name(piece: Piece) -> &'static str {
    match piece {
        Piece::Rook => "rooks",
        Piece::Queen => "queens",
        Piece::Bishop => "bishops",
        Piece::King => "kings",
        Piece::Knight => "knights",
    }
}

fn run(piece: Piece, args: &Args) -> Result<Exit> {
    const WATCHED: [&str; 4] = ["--all", "--limit", "--steps", "--html"];
    args.excludes("--count", &WATCHED)?;
    args.excludes("--part", &WATCHED)?;
    args.requires("--force", "--html")?;
    let size = args.operands(1)?.first().map(|word| word.to_string_lossy().parse::<Board>());
    let board = size.unwrap_or(Ok(Board::STANDARD)).map_err(Error::new)?;
    let pieces =
        args.number("--pieces", 0..=u64::MAX)?.map(|count| count.try_into().unwrap_or(usize::MAX));
    let (share, threads, limit) = (read_share(args)?, args.threads()?, args.limit()?);

    let question = {
        let _progress = Progress::start("calls");
        Question { unique: args.has("--unique"), ..Question::new(piece, board, pieces) }
    };
    let (side, most) = (board.rows(), question.pieces);
    if piece == Piece::Queen && pieces.is_none() && side == board.columns() && most < side {
        note(format_args!(
            "queens: {side} queens do not fit on a {side}x{side} board; these are the placements of {most}, the most that do"
        ));
    }
    let Tally { solutions, calls } = if args.has("--count") {
        count(&question, share, threads)?
    } else if WATCHED.iter().any(|flag| args.has(flag)) {
        if args.has("--threads") && threads > 1 {
            note("a search that is listed or watched runs on one thread");
        }
        if limit == u64::MAX {
            warn_if_endless(&question, 1.0);
        }
        watch(&question, args)?
    } else {
        draw_and_visit(&question, share, threads)
    };
    writeln!(Out, "pieces: {}\nsolutions: {solutions}\ncalls: {calls}", question.pieces)?;
    // An empty share says nothing of the whole.
    Ok(if solutions == 0 && share == Share::WHOLE { Exit::Unsolved } else { Exit::Done })
}

/// Draws the first placement, and counts them by visiting each.
fn draw_and_visit(question: &Question, share: Share, threads: usize) -> Tally {
    warn_if_endless(question, threads as f64 * share.parts() as f64);
    let (progress, subject) = (Progress::start("subtrees"), || name(question.piece).to_owned());
    let advice = match Counting::best(question, share) {
        Counting::Enumeration => "--limit K stops at K placements",
        _ => "--count gives the figures without visiting each placement",
    };
    let mut draw_one = OnSolution(|pieces: &[Square]| {
        draw(question, pieces)?;
        STOP
    });
    Patience::new(&subject).advising(advice).beside(|| {
        let (starts, _) = question.jobs(share);
        let _ = starts.iter().try_for_each(|start| question.search_from(start, &mut draw_one));
        question.enumerate(share, threads, &|done, total| progress.set(done, total))
    })
}

fn draw(question: &Question, pieces: &[Square]) -> Flow {
    let board = question.board().draw(question.piece.letter(), pieces);
    if writeln!(Out, "{board}").is_ok() { GO_ON } else { STOP }
}

/// The search on one thread, in order, listing its placements or its steps.
fn watch(question: &Question, args: &Args) -> Result<Tally> {
    let (listing, mut first) = (args.has("--all") || args.has("--limit"), true);
    let printer = OnSolution(|pieces: &[Square]| {
        if std::mem::take(&mut first) || listing { draw(question, pieces) } else { GO_ON }
    });
    let board = question.board();
    let scene = || {
        replay::chess(name(question.piece), board.rows(), board.columns())
            .aiming(question.pieces, &question.groups)
    };
    let mut watch = Watch::new(args, &|square: Square| square.to_string())?.showing(args, scene)?;
    let flow = question.search(&mut (&mut watch, printer));
    let counter = watch.finish()?;
    if flow == STOP && counter.solutions == args.limit()? {
        note("stopped at --limit: there may be more solutions");
    }
    Ok(counter.into())
}

fn count(question: &Question, share: Share, threads: usize) -> Result<Tally> {
    let (method, workers) =
        (Counting::best(question, share), threads as f64 * share.parts() as f64);
    // Roughly how much faster than the plain search it is, if it walks the same tree.
    let speed_up = match method {
        Counting::Queens => Some(200.0),
        Counting::Masks => Some(10.0),
        Counting::Enumeration => Some(1.0),
        Counting::Staircase | Counting::Memo => None,
    };
    speed_up.inspect(|speed_up| warn_if_endless(question, workers * speed_up));
    let progress = Progress::start(if speed_up.is_some() { "subtrees" } else { "calls" });
    let listener = Listener {
        progress: &|done, total| progress.set(done, total),
        table_full: &|| {
            note("warning: too many positions to remember; this count may not end in a day")
        },
    };
    count::count(question, share, threads, &listener).map_err(Error::new)
}

fn warn_if_endless(question: &Question, speed_up: f64) {
    patience::warn_if_endless(name(question.piece), question.estimated_calls(), speed_up);
}

fn read_share(args: &Args) -> Result<Share> {
    let share = args.parsed("--part", "I/N with I from 1 to N, such as 2/10", |text| {
        let (part, parts) = text.split_once('/')?;
        Share::new(part.parse().ok()?, parts.parse().ok()?)
    })?;
    Ok(share.unwrap_or(Share::WHOLE))
}
