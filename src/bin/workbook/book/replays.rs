//! The replays that play in the book.
//!
//! The Markdown names one by the command that makes it. That command is not run, since a text must
//! not be able to start programs or read files. Its words go through the commands' own readers of
//! flags, boards and grids, and then to the same search.

use std::error::Error;
use std::sync::mpsc;

use backtracking::chess::{Board, Piece};
use backtracking::cli::{Args, Command, Flag};
use backtracking::engines::{self, baseline, chess::question::Question};
use backtracking::pistes::rules::{Conjugates, cross};
use backtracking::pistes::{self, Candidate, Piste, follow};
use backtracking::replay::{self, Manner, Replay, Scene, Teller};
use backtracking::search::{Counter, Event, Flow, GO_ON, Observer, STOP};
use backtracking::support::language::translated;
use backtracking::{cover, first, probe, puzzle, sat};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FORMS: &str = "a replay is one of these commands, then `--html FILE`: `first all_words`, \
                     `queens N` (or rooks, bishops, kings, knights), `sudoku GRID --limit 1`, \
                     `cover --example trominoes N`, `sat`, `pistes GRID --cross CANDIDATE`";
const FLAGS: &[Flag] = &[Flag::HTML, Flag::LIMIT, Flag("--example E", ""), Flag("--cross C", "")];
const ANY: Command = Command { name: "", about: "", operands: "", flags: FLAGS, examples: &[] };
/// A book holds only small searches. The eight queens are within both limits.
const MOST_SQUARES: usize = 64;
const MOST_CALLS: u64 = 2500;

/// The recording in the page that `command` writes, or else why the book cannot have it.
pub fn record(command: &str) -> Result<String> {
    let mut words = command.split_whitespace();
    let program = words.next().ok_or(FORMS)?;
    let args = Args::parse(&ANY, words.map(Into::into)).ok().filter(|args| args.has("--html"));
    let args = args.ok_or(FORMS)?;
    let operand = args.operands(1).or(Err(FORMS))?.first().and_then(|word| word.to_str());
    let limit = args.limit().map_err(|error| error.to_string())?;
    match (program, operand, args.text("--example").as_deref(), args.text("--cross")) {
        ("first", Some("all_words"), None, None) if limit == u64::MAX => Ok(all_words()),
        ("sudoku", Some(grid), None, None) => {
            let puzzle = read(grid)?;
            puzzle.check_givens()?;
            let search = |observer: &mut _| baseline::backtrack(&puzzle, observer).unwrap_or(GO_ON);
            recording(replay::sudoku(&puzzle, translated("the grid")), limit, search)
        }
        ("cover", Some(size), Some("trominoes"), None) => {
            let (rows, columns) = board(size).map(|board| (board.rows(), board.columns()))?;
            let problem = cover::examples::trominoes(rows, columns)?;
            let scene =
                replay::cover(&problem, &format!("trominoes {size}"), Some((rows, columns)));
            recording(scene, limit, |observer| cover::search(&problem, observer))
        }
        ("sat", None, None, None) if limit == u64::MAX => {
            let formula = engines::sat::example();
            let scene = replay::sat(&formula, translated("the example"));
            recording(scene.in_manner(Manner::Learning), 1, |observer| {
                sat::cdcl(&formula, observer)
            })
        }
        ("pistes", Some(grid), None, Some(name)) if limit == u64::MAX => {
            crossing(grid, name.parse()?)
        }
        (_, Some(size), None, None) => {
            let pieces = [Piece::Rook, Piece::Queen, Piece::Bishop, Piece::King, Piece::Knight];
            let is_named = |piece: &Piece| format!("{piece:?}s").to_lowercase() == program;
            let (piece, board) = (pieces.into_iter().find(is_named).ok_or(FORMS)?, board(size)?);
            let question = Question::new(piece, board, None);
            let scene = replay::chess(program, board.rows(), board.columns());
            let scene = scene.aiming(question.pieces, &question.groups);
            recording(scene, limit, |observer| question.search(observer))
        }
        _ => Err(FORMS.into()),
    }
}

fn board(size: &str) -> Result<Board> {
    let refusal = format!("this replay is too long for a book: keep to {MOST_SQUARES} squares");
    Ok(Some(size.parse::<Board>()?).filter(|board| board.area() <= MOST_SQUARES).ok_or(refusal)?)
}

fn read(grid: &str) -> Result<puzzle::Puzzle> {
    let first = puzzle::read(grid.as_bytes()).next().and_then(|entry| entry.ok());
    let classic = first.map(|entry| entry.puzzle).filter(|puzzle| puzzle.side() == 9);
    Ok(classic.ok_or("a replay's grid is 81 digits, with 0 or a dot for an empty cell")?)
}

/// The calls of chapter 0's first search.
fn all_words() -> String {
    let (tell, calls) = mpsc::channel();
    let search = || first::all_words(3, &mut Vec::new(), &mut Vec::new());
    probe::listen(move |depth, word| _ = tell.send((depth, format!("{word:?}"))), search);
    Replay::of_calls("all_words", calls.try_iter()).into_recording()
}

fn crossing(grid: &str, candidate: Candidate) -> Result<String> {
    let opening = follow(pistes::Board::new(&read(grid)?.to_rows().ok_or(FORMS)?));
    if opening.is_invalid() || !opening.board.candidates().any(|other| other == candidate) {
        Err(format!("{candidate} is no candidate once the basic techniques are done"))?;
    }
    let conjugates = Conjugates::of_set(&opening.board, &[candidate]);
    let trunk = Piste::new(&opening.board, Vec::new());
    let teller = Teller::new(translated("the grid"), &opening.board)?;
    Ok(teller.by_hand(&trunk, Some((&conjugates, &cross(&conjugates)))).into_recording())
}

/// Records a search until it has found `limit` solutions.
fn recording<M: Copy>(
    scene: Scene<M>,
    limit: u64,
    search: impl FnOnce(&mut (Replay<M>, Budget)) -> Flow,
) -> Result<String> {
    let mut observer = (Replay::new(scene)?, Budget { seen: Counter::default(), limit });
    let _ = search(&mut observer);
    if observer.1.seen.calls > MOST_CALLS {
        Err(format!("this replay is too long for a book: keep to {MOST_CALLS} calls"))?;
    }
    Ok(observer.0.into_recording())
}

/// Stops a search at `limit` solutions, or past `MOST_CALLS`.
struct Budget {
    seen: Counter,
    limit: u64,
}

impl<M, S: ?Sized> Observer<M, S> for Budget {
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        self.seen.see(event)?;
        if self.seen.calls > MOST_CALLS || self.seen.solutions >= self.limit { STOP } else { GO_ON }
    }
}
