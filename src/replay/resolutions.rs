//! A resolution by pistes, told step by step on the grid of candidates.
//!
//! A resolution is complete before it is shown, so there are no events to observe. Each of its
//! sentences becomes a step of the replay, with the candidates as they then stand.

use super::fields::Fields;
use super::recorder::{Kind, Replay};
use super::scene::{Manner, Scene};
use crate::engines::pistes::resolution::words;
use crate::pistes::rules::{Conjugates, Findings};
use crate::pistes::{
    Board, Candidate, Conclusion, Contradiction, Ending, Entity, Hypothesis, Piste, Resolution,
    Split, Stage, Status, Trace,
};
use crate::puzzle::Cell;
use crate::support::language::tr;

/// Tells a resolution, a crossing or a piste to a page. Each piste followed is a call.
pub struct Teller {
    replay: Replay<Hypothesis>,
    /// The candidates on which the two pistes are drawn.
    base: Board,
    /// What the pistes (a) and (b) have placed so far, and which of them is being followed.
    placed: [Vec<Candidate>; 2],
    following: Option<usize>,
    /// What is left under the hypotheses being followed.
    current: Board,
    struck: Vec<Candidate>,
}

impl Teller {
    /// A page that opens on the candidates of `start`, for a grid that is called `name`.
    pub fn new(name: &str, start: &Board) -> Result<Self, String> {
        let number = |hypothesis| {
            let sign = if let Hypothesis::Place(_) = hypothesis { 1 } else { -1 };
            let candidate = candidate_of(hypothesis);
            let Cell { row, column } = candidate.cell();
            sign * (100 * i64::from(candidate.digit()) + (10 * row + column + 11) as i64)
        };
        let setting = Fields::default().text("marks", &marks(start, |_| ""));
        let scene = Scene::new("pistes", name, setting, number).in_manner(Manner::Argument);
        let mut replay = Replay::new(scene)?;
        replay.count_call();
        Ok(Self {
            replay,
            base: *start,
            placed: Default::default(),
            following: None,
            current: *start,
            struck: Vec::new(),
        })
    }

    /// The whole of a resolution, of a grid that has at least so many `solutions`.
    pub fn resolution(mut self, resolution: &Resolution, solutions: u64) -> Replay<Hypothesis> {
        self.trace(&resolution.start, &resolution.opening);
        resolution.stages.iter().for_each(|stage| self.stage(stage));
        let last = resolution.last_trace();
        let mut shown = Vec::new();
        match &resolution.ending {
            Ending::Solved => self.tell(Kind::Solution, None, &words::status(last), &[]),
            Ending::Several(two) => {
                let first = tr!(
                    "Here is one solution. The next differs from it in the cells that are marked."
                );
                for (solution, sentence) in
                    two.iter().zip([first, tr!("Here is another solution.")])
                {
                    self.start_from(&Board::new(solution));
                    self.tell(Kind::Solution, None, &sentence, &words::differences(two));
                }
            }
            Ending::NoSolution => shown = contradicted(last),
            Ending::Next(candidate) => shown.push(candidate.cell()),
        }
        self.replay.count_solutions(solutions);
        self.replay.end(self.picture(&words::ending(&resolution.ending), &shown));
        self.replay
    }

    /// Someone's own hypotheses, if any, and then a crossing, if any.
    pub fn by_hand(
        mut self,
        trunk: &Piste,
        crossed: Option<(&Conjugates, &Findings)>,
    ) -> Replay<Hypothesis> {
        let mut conclusions = Vec::new();
        if let Some(&first) = trunk.hypotheses.first() {
            self.follow(0, first, trunk);
            conclusions.push(words::fate(trunk));
        }
        if let Some((conjugates, findings)) = crossed {
            self.start_from(&trunk.trace.board);
            self.crossing(conjugates, findings);
            conclusions = words::conclusions(trunk, conjugates, findings);
        }
        self.replay.end(self.picture(&conclusions.join(" "), &[]).json("result", true));
        self.replay
    }

    fn stage(&mut self, stage: &Stage) {
        let [first, second] = stage.tree.conjugates.pistes();
        self.start_from(stage.start());
        self.split(&stage.tree.split);
        match &stage.conclusion {
            Conclusion::Duality => {
                self.piste(0, first);
                // What is proved is no longer a hypothesis: it goes into the grid.
                self.start_from(&second.start.supposing(&second.hypotheses));
                let cells = [candidate_of(lead(second)).cell()];
                self.tell(Kind::Deduce, Some(lead(second)), &words::duality(second), &cells);
            }
            Conclusion::Crossing(findings, _) => self.crossing(&stage.tree.conjugates, findings),
        }
        self.trace(&self.base.clone(), stage.sequel());
    }

    fn split(&mut self, split: &Split) {
        let candidates = match split {
            Split::Pair(pair) => pair.candidates.to_vec(),
            Split::Candidate(candidate) => vec![*candidate],
            Split::Entity(entity) => self.current.left(*entity),
            Split::Set(members) => members.clone(),
        };
        let cells: Vec<Cell> = candidates.into_iter().map(Candidate::cell).collect();
        self.tell(Kind::Remark, None, &words::split(split), &cells);
    }

    /// Follows both pistes, draws one conclusion a step, and writes them all into the grid.
    fn crossing(&mut self, conjugates: &Conjugates, findings: &Findings) {
        let pistes = conjugates.pistes();
        pistes.iter().enumerate().for_each(|(letter, piste)| self.piste(letter, piste));
        let outcome = words::outcome(conjugates, findings);
        let standing = pistes.iter().filter(|piste| !piste.is_refuted()).count();
        self.tell(if standing == 0 { Kind::DeadEnd } else { Kind::Remark }, None, &outcome, &[]);
        if standing == 2 {
            for (sentence, concerned) in words::crossing(conjugates, findings) {
                self.struck.extend(concerned.first().filter(|c| findings.eliminated.contains(c)));
                let cells: Vec<Cell> = concerned.into_iter().map(Candidate::cell).collect();
                self.tell(Kind::Remark, None, &sentence, &cells);
            }
        }
        if standing > 0 && !findings.is_empty() {
            self.start_from(&findings.applied_to(&pistes[0].start));
            let cells: Vec<Cell> = findings.validated.iter().map(|c| c.cell()).collect();
            let sentence = tr!("Write all that into the grid, and rub the two pistes out.");
            self.tell(Kind::Remark, None, &sentence, &cells);
        }
    }

    /// Follows a piste in the colour of `letter`, and comes back.
    fn piste(&mut self, letter: usize, piste: &Piste) {
        let (known, before, outer) = (self.placed[letter].len(), self.current, self.following);
        self.follow(letter, lead(piste), piste);
        self.placed[letter].truncate(known);
        // A branch leaves nothing of its own. A whole piste stays, to be crossed or struck out.
        if outer.is_none() && !piste.is_refuted() {
            self.placed[letter] = piste.placed();
        }
        (self.current, self.following) = (before, outer);
        let mut note = self.picture(&words::fate(piste), &[]);
        if !piste.is_refuted() {
            let is_full = piste.trace.status() == Status::Solved;
            note = note.text("fate", if is_full { "full" } else { "open" });
        }
        self.replay.record(Kind::Undo, Some(lead(piste)), note);
    }

    fn follow(&mut self, letter: usize, lead: Hypothesis, piste: &Piste) {
        let start = piste.start.supposing(&piste.hypotheses);
        (self.following, self.current) = (Some(letter), start);
        self.placed[letter]
            .extend(Candidate::all().filter(|&c| start.is_placed(c) && !piste.start.is_placed(c)));
        let sentence = format!("({}) {}", ["a", "b"][letter], words::supposition(piste));
        let cells: Vec<Cell> = piste.hypotheses.iter().map(|&h| candidate_of(h).cell()).collect();
        self.tell(Kind::Choose, Some(lead), &sentence, &cells);
        self.replay.count_call();
        self.deductions(&start, &piste.trace);
        if piste.trace.is_invalid() {
            let why = [words::status(&piste.trace)].into_iter().chain(words::emptied(piste));
            let why = why.collect::<Vec<_>>().join(" ");
            self.tell(Kind::DeadEnd, None, &why, &contradicted(&piste.trace));
        }
        if let Some(extension) = &piste.extension {
            self.split(&extension.split);
            extension.branches.iter().for_each(|branch| self.piste(letter, branch));
        }
    }

    /// A trace of the grid itself, and its contradiction if it has one.
    fn trace(&mut self, start: &Board, trace: &Trace) {
        self.deductions(start, trace);
        if trace.is_invalid() {
            self.tell(Kind::DeadEnd, None, &words::status(trace), &contradicted(trace));
        }
    }

    /// Each deduction, into the piste being followed or else into the grid itself.
    fn deductions(&mut self, start: &Board, trace: &Trace) {
        for (sentence, board) in words::trace(start, trace) {
            let new = Candidate::all().find(|&c| board.is_placed(c) && !self.current.is_placed(c));
            match self.following {
                Some(letter) => self.placed[letter].extend(new),
                None if new.is_some() => self.base = board,
                None => self.struck = self.base.candidates().filter(|&c| !board.has(c)).collect(),
            }
            self.current = board;
            self.tell(Kind::Remark, None, &sentence, new.map(Candidate::cell).as_slice());
            if self.following.is_none() {
                self.start_from(&board);
            }
        }
    }

    fn start_from(&mut self, board: &Board) {
        (self.base, self.current, self.following) = (*board, *board, None);
        (self.placed, self.struck) = Default::default();
    }

    fn tell(&mut self, kind: Kind, made: Option<Hypothesis>, sentence: &str, cells: &[Cell]) {
        self.replay.record(kind, made, self.picture(sentence, cells));
    }

    /// The note of a step: its sentence, the marks, and the cells to look at.
    fn picture(&self, sentence: &str, cells: &[Cell]) -> Fields {
        let sign =
            |candidate| match self.placed.each_ref().map(|placed| placed.contains(&candidate)) {
                _ if self.struck.contains(&candidate) => "x",
                [true, true] => "*",
                [true, false] => "a",
                [false, true] => "b",
                _ if !self.current.has(candidate) => "?",
                _ => "",
            };
        let cells: Vec<usize> = cells.iter().map(|cell| 9 * cell.row + cell.column).collect();
        Fields::words(sentence).text("marks", &marks(&self.base, sign)).list("cells", &cells)
    }
}

/// The cells of a trace's contradiction.
fn contradicted(trace: &Trace) -> Vec<Cell> {
    let candidates = match trace.status() {
        Status::Invalid(Contradiction::Empty(entity)) => entity.members().to_vec(),
        Status::Invalid(Contradiction::Clash(first, second)) => vec![first, second],
        Status::Open | Status::Solved => Vec::new(),
    };
    candidates.into_iter().map(Candidate::cell).collect()
}

fn candidate_of(hypothesis: Hypothesis) -> Candidate {
    let (Hypothesis::Place(candidate) | Hypothesis::Eliminate(candidate)) = hypothesis;
    candidate
}

/// The hypothesis that stands for a piste in the tree. That of a set is its first branch's.
fn lead(piste: &Piste) -> Hypothesis {
    let branch = piste.extension.iter().flat_map(|extension| &extension.branches).next();
    piste.hypotheses.last().copied().or(branch.map(lead)).expect("a piste supposes something")
}

/// Each cell's candidates, each followed by its sign; or its digit, followed by `!`.
fn marks(board: &Board, sign: impl Fn(Candidate) -> &'static str) -> String {
    let rows = board.rows();
    let mark = |candidate: Candidate| format!("{}{}", candidate.digit(), sign(candidate));
    let cell = |k: usize| match rows[k / 9][k % 9] {
        0 => board.left(Entity::Cell(Cell::new(k / 9, k % 9))).into_iter().map(mark).collect(),
        digit => format!("{digit}!"),
    };
    (0..81).map(cell).collect::<Vec<String>>().join(" ")
}
