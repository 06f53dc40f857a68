//! The observer of the binaries: it counts, shows progress, prints `--steps` and records `--html`.

use std::fmt::Display;
use std::io::Write;

use super::{Args, Destination, Error, Out, Progress, Result, note};
use crate::replay::{Replay, Scene};
use crate::search::{Counter, Event, Flow, GO_ON, Observer, STOP};
use crate::support::language::{tr, translated};

/// Watches a search whose moves are `M`, and stops it at `--limit`.
///
/// Pair it with an [`OnSolution`](crate::search::OnSolution) that prints the solutions.
pub struct Watch<'a, M> {
    counter: Counter,
    limit: u64,
    progress: Progress,
    steps: Option<Steps<'a, M>>,
    page: Option<(Replay<M>, Destination)>,
}

impl<'a, M: Copy> Watch<'a, M> {
    /// A watch as `--limit`, `--steps` and `--max-steps` ask, which calls each move by its `name`.
    pub fn new(args: &Args, name: &'a dyn Fn(M) -> String) -> Result<Self> {
        let lines_left = args.number("--max-steps", 1..=u64::MAX)?.unwrap_or(20_000);
        let steps = Steps { name, lines_left, chosen: Vec::new(), depth: 0, run: None };
        Ok(Self {
            counter: Counter::default(),
            limit: args.limit()?,
            progress: Progress::start("calls"),
            steps: args.has("--steps").then_some(steps),
            page: None,
        })
    }

    /// The same watch, which stops at this many solutions whatever `--limit` says.
    pub fn up_to(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// The same watch, which also records the search in this `scene` if `--html` asks for it.
    pub fn showing(mut self, args: &Args, scene: impl FnOnce() -> Scene<M>) -> Result<Self> {
        if let Some(destination) = Destination::of_page(args)? {
            self.page = Some((Replay::new(scene()).map_err(Error::new)?, destination));
        }
        Ok(self)
    }

    /// Ends the watch, and gives its figures.
    pub fn finish(mut self) -> Result<Counter> {
        if let Some(steps) = &mut self.steps {
            steps.end_run();
        }
        if let Some((replay, destination)) = self.page {
            destination.write(|file| file.write_all(replay.into_page().as_bytes()))?;
        }
        Ok(self.counter)
    }
}

impl<M: Copy, S: ?Sized> Observer<M, S> for Watch<'_, M> {
    #[inline]
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        self.counter.see(event)?;
        if let Some(steps) = self.steps.as_mut().filter(|steps| steps.lines_left > 0) {
            steps.tell(event);
        }
        if let Some((replay, _)) = &mut self.page {
            replay.see(event)?;
        }
        match event {
            Event::Call => self.progress.set(self.counter.calls, 0),
            Event::Solution(_) if self.counter.solutions >= self.limit => return STOP,
            _ => {}
        }
        GO_ON
    }
}

/// Prints a search a line a step, indented by depth.
struct Steps<'a, M> {
    name: &'a dyn Fn(M) -> String,
    lines_left: u64,
    /// For each move standing, whether it was chosen rather than deduced.
    chosen: Vec<bool>,
    depth: usize,
    /// Refusals or deductions in a row share a line: their verb, and the line so far.
    run: Option<(&'static str, String)>,
}

impl<M: Copy> Steps<'_, M> {
    const WIDEST_INDENT: usize = 24;
    const WIDEST_RUN: usize = 56;

    #[inline(never)]
    fn tell<S: ?Sized>(&mut self, event: Event<'_, M, S>) {
        let name = self.name;
        match event {
            Event::Call => {}
            Event::Choose(chosen) => {
                self.line(tr!("try {chosen}", chosen = name(chosen)));
                self.chosen.push(true);
                self.depth += 1;
            }
            Event::Deduce(forced) => {
                self.add_to_run(translated("deduce"), name(forced));
                self.chosen.push(false);
            }
            Event::Refuse(refused) => self.add_to_run(translated("refuse"), name(refused)),
            // Deductions fall with the choice that led to them, and need no line.
            Event::Undo(undone) => {
                if self.chosen.pop() == Some(true) {
                    self.end_run();
                    self.depth -= 1;
                    self.line(tr!("undo {undone}", undone = name(undone)));
                }
            }
            Event::DeadEnd(reason) => self.line(tr!("dead end: {reason}", reason)),
            Event::Learn(moves) => {
                let names = moves.iter().copied().map(name);
                let clause = names.reduce(|first, rest| tr!("{first} or {rest}", first, rest));
                self.line(tr!("learn {clause}", clause = clause.unwrap_or_default()));
            }
            Event::Remark(words) => self.line(words),
            Event::Solution(_) => self.line(translated("solution")),
        }
    }

    fn add_to_run(&mut self, verb: &'static str, name: String) {
        match &mut self.run {
            Some((same, line)) if *same == verb && line.len() < Self::WIDEST_RUN => {
                *line += &format!(", {name}");
            }
            _ => {
                self.end_run();
                self.run = Some((verb, name));
            }
        }
    }

    fn end_run(&mut self) {
        if let Some((verb, names)) = self.run.take() {
            self.line(format_args!("{verb} {names}"));
        }
    }

    fn line(&mut self, words: impl Display) {
        self.end_run();
        if self.lines_left == 0 {
            return;
        }
        let (depth, indent) = (self.depth, self.depth.min(Self::WIDEST_INDENT));
        // An output that fails is reported when the command ends.
        let _ = writeln!(Out, "{depth:3} {:indent$}{words}", "");
        self.lines_left -= 1;
        if self.lines_left == 0 {
            note(tr!("later steps are not shown; --max-steps N shows N lines"));
        }
    }
}
