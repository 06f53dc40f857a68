//! The replays that play in the book.
//!
//! The Markdown names one by the command that makes it. That command is not run, since a text must
//! not be able to start programs or read files. Instead a few forms of command are known here, and
//! give the same recording by the same searches.

use backtracking::chess::{Board, Piece};
use backtracking::cover::{self, examples};
use backtracking::engines::chess::question::Question;
use backtracking::engines::{self, baseline};
use backtracking::pistes::rules::{Conjugates, cross};
use backtracking::pistes::{self, Candidate, Piste, follow};
use backtracking::puzzle::{Grid, Puzzle};
use backtracking::replay::{self, Manner, Replay, Scene, Teller};
use backtracking::sat::cdcl;
use backtracking::search::{Counter, Event, Flow, GO_ON, Observer, STOP};
use backtracking::support::language::translated;

const FORMS: &str = "a replay is one of these commands, then `--html FILE`: `queens N` (or rooks, \
                     bishops, kings, knights), `sudoku GRID --limit 1`, \
                     `cover --example trominoes N`, `sat`, `pistes GRID --cross CANDIDATE`";
/// A book holds only small searches. The eight queens are within both limits.
const MOST_SQUARES: usize = 64;
const MOST_CALLS: u64 = 2500;

const PIECES: [(&str, Piece); 5] = [
    ("rooks", Piece::Rook),
    ("queens", Piece::Queen),
    ("bishops", Piece::Bishop),
    ("kings", Piece::King),
    ("knights", Piece::Knight),
];

/// The recording in the page that `command` writes, or else why the book cannot have it.
pub fn record(command: &str) -> Result<String, String> {
    let words: Vec<&str> = command.split_whitespace().collect();
    let [words @ .., "--html", _] = &words[..] else { return Err(FORMS.into()) };
    match *words {
        ["sudoku", line, "--limit", "1"] => {
            let puzzle = Puzzle::sudoku(Grid::from(rows(line)?));
            puzzle.check_givens().map_err(|clash| clash.to_string())?;
            let search = |camera: &mut _| baseline::backtrack(&puzzle, camera).unwrap_or(GO_ON);
            film(replay::sudoku(&puzzle, translated("the grid")), 1, search)
        }
        ["cover", "--example", "trominoes", size] => {
            let board = board(size)?;
            let (rows, columns) = (board.rows(), board.columns());
            let problem = examples::trominoes(rows, columns).map_err(|why| why.to_string())?;
            let scene =
                replay::cover(&problem, &format!("trominoes {size}"), Some((rows, columns)));
            film(scene, u64::MAX, |camera| cover::search(&problem, camera))
        }
        ["sat"] => {
            let formula = engines::sat::example();
            let scene =
                replay::sat(&formula, translated("the example")).in_manner(Manner::Learning);
            film(scene, 1, |camera| cdcl(&formula, camera))
        }
        ["pistes", line, "--cross", candidate] => crossing(line, candidate),
        [name, size] => {
            let &(_, piece) = PIECES.iter().find(|(known, _)| *known == name).ok_or(FORMS)?;
            let board = board(size)?;
            let question = Question::new(piece, board, None);
            let scene = replay::chess(name, board.rows(), board.columns());
            let scene = scene.aiming(question.pieces, &question.groups);
            film(scene, u64::MAX, |camera| question.search(camera))
        }
        _ => Err(FORMS.into()),
    }
}

fn board(size: &str) -> Result<Board, String> {
    match size.parse::<Board>() {
        Ok(board) if board.area() <= MOST_SQUARES => Ok(board),
        Ok(_) => Err(format!("this replay is too long for a book: keep to {MOST_SQUARES} squares")),
        Err(why) => Err(why.to_string()),
    }
}

fn rows(line: &str) -> Result<[[u8; 9]; 9], String> {
    let digits = line.replace('.', "0").into_bytes();
    if digits.len() != 81 || !digits.iter().all(u8::is_ascii_digit) {
        return Err("a replay's grid is 81 digits, with 0 or a dot for an empty cell".into());
    }
    Ok(std::array::from_fn(|i| std::array::from_fn(|j| digits[9 * i + j] - b'0')))
}

fn crossing(line: &str, name: &str) -> Result<String, String> {
    let candidate = name.parse::<Candidate>().map_err(|why| why.to_string())?;
    let opening = follow(pistes::Board::new(&rows(line)?));
    if opening.is_invalid() || !opening.board.candidates().any(|other| other == candidate) {
        return Err(format!("{candidate} is no candidate once the basic techniques are done"));
    }
    let conjugates = Conjugates::of_set(&opening.board, &[candidate]);
    let trunk = Piste::new(&opening.board, Vec::new());
    let teller = Teller::new(translated("the grid"), &opening.board)?;
    Ok(teller.by_hand(&trunk, Some((&conjugates, &cross(&conjugates)))).into_recording())
}

/// Records a search until it has found so many `solutions`.
fn film<M: Copy>(
    scene: Scene<M>,
    solutions: u64,
    search: impl FnOnce(&mut Camera<M>) -> Flow,
) -> Result<String, String> {
    let mut camera = Camera { replay: Replay::new(scene)?, seen: Counter::default(), solutions };
    let _ = search(&mut camera);
    if camera.seen.calls > MOST_CALLS {
        return Err(format!("this replay is too long for a book: keep to {MOST_CALLS} calls"));
    }
    Ok(camera.replay.into_recording())
}

struct Camera<M> {
    replay: Replay<M>,
    seen: Counter,
    solutions: u64,
}

impl<M: Copy, S: ?Sized> Observer<M, S> for Camera<M> {
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        (&mut self.seen, &mut self.replay).see(event)?;
        if self.seen.calls > MOST_CALLS || self.seen.solutions >= self.solutions {
            STOP
        } else {
            GO_ON
        }
    }
}
