//! `--generate`: new puzzles, the same for a seed on any number of threads.

use std::io::Write;
use std::time::Instant;

use super::in_order::in_order;
use super::request::{Request, note_time};
use backtracking::cli::{Error, Exit, Out, Progress, Result, note};
use backtracking::engines::generate::{HIGHEST_LEVEL, Recipe, puzzles};
use backtracking::puzzle::{Format, Grid};

pub(super) fn run(request: &Request) -> Result<Exit> {
    let (args, start) = (request.args, Instant::now());
    let count = args.number("--generate", 0..=u64::MAX)?.unwrap_or(0);
    let mut recipe = Recipe::default();
    recipe.seed = args.number("--seed", 0..=u64::MAX)?.unwrap_or(0);
    recipe.symmetric = args.has("--symmetric");
    recipe.level = args.number("--level", 0..=HIGHEST_LEVEL.into())?.map(|level| level as u32);
    let format = request.format.unwrap_or(Format::Line);
    let together = recipe.batch();
    let batches = (0..count).step_by(together);
    let make = |first: u64, _: &mut dyn FnMut(_)| -> Vec<_> {
        puzzles(&recipe, first..first.saturating_add(together as u64).min(count)).collect()
    };
    let (progress, mut made) = (Progress::start("puzzles"), 0);
    in_order(batches, request.threads, make, |batch| {
        for rows in batch {
            let grid = Grid::from(rows.map_err(Error::new)?);
            let gap = if made > 0 && format != Format::Line { "\n" } else { "" };
            write!(Out, "{gap}{}", grid.written(format))?;
            made += 1;
            progress.set(made, count);
        }
        Ok(())
    })?;
    if args.has("--stats") {
        note(format_args!("puzzles: {made}"));
        note_time(start);
    }
    Ok(Exit::Done)
}
