//! `--html` and `--steps`: the two ways to watch.

use std::io::Write;

use backtracking::cli::{Args, Destination, Error, Out, Result, Watch, note};
use backtracking::engines::pistes::reasons::explore;
use backtracking::pistes::{Board, Candidate, Hypothesis};
use backtracking::puzzle::Placement;
use backtracking::replay::{Replay, Teller};

/// What `--html` asks for.
pub struct Page {
    pub destination: Destination,
    pub name: String,
}

impl Page {
    /// Writes the `story` that starts from this board.
    pub fn write(
        self,
        start: &Board,
        story: impl FnOnce(Teller) -> Replay<Hypothesis>,
    ) -> Result<()> {
        let replay = story(Teller::new(&self.name, start).map_err(Error::new)?);
        note(format_args!("calls: {}", replay.calls()));
        self.destination.write(|file| file.write_all(replay.into_page().as_bytes()))
    }
}

/// With `--steps`, prints the search from a board. Without `--limit`, a second solution ends it.
pub fn show_steps(args: &Args, board: Board) -> Result<()> {
    if !args.has("--steps") {
        return Ok(());
    }
    let name = |Placement { cell, digit }| Candidate::new(digit as u8, cell).to_string();
    let limit = args.number("--limit", 1..=u64::MAX)?.unwrap_or(2);
    let mut watch = Watch::new(args, &name)?.up_to(limit);
    let _ = explore(board, &mut watch);
    let calls = watch.finish()?.calls;
    Ok(writeln!(Out, "calls: {calls}\n")?)
}
