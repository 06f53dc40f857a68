//! A resolution by pistes, told step by step on the grid of candidates.
//!
//! It is no search to observe, but an argument already made. Each of its sentences becomes a step,
//! with the whole picture that goes with it.

use super::page::short_name;
use super::{Replay, Scene};
use crate::engines::pistes::resolution::words;
use crate::pistes::rules::{Conjugates, Findings};
use crate::pistes::{
    Board, Candidate, Conclusion, Contradiction, Ending, Entity, Hypothesis, Piste, Resolution,
    Stage, Status, Trace,
};
use crate::puzzle::Cell;
use crate::search::{Event, Observer};

type Told<'a> = Event<'a, Hypothesis, ()>;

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
            let (sign, candidate): (i64, Candidate) = match hypothesis {
                Hypothesis::Place(candidate) => (1, candidate),
                Hypothesis::Eliminate(candidate) => (-1, candidate),
            };
            let Cell { row, column } = candidate.cell();
            sign * (100 * i64::from(candidate.digit()) + (10 * row + column + 11) as i64)
        };
        let scene = Scene {
            title: format!("Technique des pistes: {}", short_name(name)),
            scripts: &[include_str!("web/grid.js"), include_str!("web/pistes.js")],
            setting: format!("{{\"marks\":\"{}\"}}", marks(start, |_| "")),
            number: Box::new(number),
        };
        let mut replay = Replay::new(scene)?;
        let _ = replay.see(Told::Call);
        Ok(Self {
            replay,
            base: *start,
            placed: Default::default(),
            following: None,
            current: *start,
            struck: Vec::new(),
        })
    }

    /// The whole of a resolution, of a grid that has so many `solutions`.
    pub fn resolution(mut self, resolution: &Resolution, solutions: u64) -> Replay<Hypothesis> {
        self.trace(&resolution.start, &resolution.opening);
        resolution.stages.iter().for_each(|stage| self.stage(stage));
        self.start_from(&resolution.last_trace().board);
        if resolution.ending == Ending::Solved {
            self.tell(Told::Solution(&()), "The grid is full.", None);
        }
        self.replay.end(words::ending(&resolution.ending));
        self.replay.count_solutions(solutions);
        self.replay
    }

    /// Someone's own hypotheses, if any, and then a crossing, if any.
    pub fn by_hand(
        mut self,
        piste: &Piste,
        crossed: Option<(&Conjugates, &Findings)>,
    ) -> Replay<Hypothesis> {
        if let Some(&first) = piste.hypotheses.first() {
            self.follow(0, first, piste);
        }
        if let Some((conjugates, findings)) = crossed {
            self.start_from(&piste.trace.board);
            self.crossing(conjugates, findings);
        }
        self.replay.end("That is all that follows from these hypotheses.".into());
        self.replay
    }

    fn stage(&mut self, stage: &Stage) {
        let [first, second] = stage.tree.conjugates.pistes();
        self.start_from(stage.start());
        self.remark(&words::split(&stage.tree.split), None);
        match &stage.conclusion {
            Conclusion::Duality => {
                self.piste(0, first);
                // What is proved is no longer a hypothesis: it goes into the grid.
                self.start_from(&second.start.supposing(&second.hypotheses));
                self.tell(Told::Deduce(lead(second)), &words::duality(second), None);
            }
            Conclusion::Crossing(findings, _) => {
                self.crossing(&stage.tree.conjugates, findings);
                self.start_from(&findings.applied_to(stage.start()));
            }
        }
        self.trace(&self.base.clone(), stage.sequel());
    }

    fn crossing(&mut self, conjugates: &Conjugates, findings: &Findings) {
        conjugates
            .pistes()
            .iter()
            .enumerate()
            .for_each(|(letter, piste)| self.piste(letter, piste));
        let both_stand = !conjugates.pistes().iter().any(Piste::is_refuted);
        let mut sentence = words::outcome(conjugates, findings);
        if both_stand {
            self.struck.clone_from(&findings.eliminated);
            sentence += &format!(" {}", words::crossing(conjugates, findings).join("; "));
        }
        self.remark(sentence.trim_end(), None);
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
        let verdict =
            words::verdict(piste).unwrap_or_else(|| format!("{} stays open.", words::name(piste)));
        let picture = format!("{{{},\"stalled\":{}}}", self.picture(None), !piste.is_refuted());
        self.replay.narrate(Told::Undo(lead(piste)), &verdict, &picture);
    }

    fn follow(&mut self, letter: usize, lead: Hypothesis, piste: &Piste) {
        let start = piste.start.supposing(&piste.hypotheses);
        (self.following, self.current) = (Some(letter), start);
        self.placed[letter]
            .extend(Candidate::all().filter(|&c| start.is_placed(c) && !piste.start.is_placed(c)));
        let sentence = format!(
            "({}) {}: {}.",
            ["a", "b"][letter],
            words::name(piste),
            words::supposition(piste)
        );
        self.tell(Told::Choose(lead), &sentence, None);
        let _ = self.replay.see(Told::Call);
        self.trace(&start, &piste.trace);
        if let Some(why) = words::emptied(piste) {
            self.remark(&format!("{} {why}", words::status(&piste.trace)), None);
        }
        if let Some(extension) = &piste.extension {
            self.remark(&words::split(&extension.split), None);
            extension.branches.iter().for_each(|branch| self.piste(letter, branch));
        }
    }

    /// Each deduction, into the piste being followed or else into the grid itself.
    fn trace(&mut self, start: &Board, trace: &Trace) {
        for (sentence, board) in words::trace(start, trace) {
            let new = Candidate::all().find(|&c| board.is_placed(c) && !self.current.is_placed(c));
            match self.following {
                Some(letter) => self.placed[letter].extend(new),
                None if new.is_some() => self.base = board,
                None => self.struck = self.base.candidates().filter(|&c| !board.has(c)).collect(),
            }
            self.current = board;
            self.remark(&sentence, new.map(Candidate::cell));
            if self.following.is_none() {
                self.start_from(&board);
            }
        }
        if let Status::Invalid(why @ Contradiction::Clash(..)) = trace.status() {
            self.remark(&format!("Contradiction: {why}."), None);
        }
    }

    fn start_from(&mut self, board: &Board) {
        (self.base, self.current, self.following) = (*board, *board, None);
        (self.placed, self.struck) = Default::default();
    }

    fn remark(&mut self, sentence: &str, cell: Option<Cell>) {
        self.tell(Told::Remark(format_args!("")), sentence, cell);
    }

    fn tell(&mut self, event: Told<'_>, sentence: &str, cell: Option<Cell>) {
        self.replay.narrate(event, sentence, &format!("{{{}}}", self.picture(cell)));
    }

    /// The fields of a picture: the marks, and the cell to look at.
    fn picture(&self, cell: Option<Cell>) -> String {
        let sign =
            |candidate| match self.placed.each_ref().map(|placed| placed.contains(&candidate)) {
                _ if self.struck.contains(&candidate) => "x",
                [true, true] => "*",
                [true, false] => "a",
                [false, true] => "b",
                _ if !self.current.has(candidate) => "?",
                _ => "",
            };
        let cells = Vec::from_iter(cell.map(|cell| 9 * cell.row + cell.column));
        format!("\"marks\":\"{}\",\"cells\":{cells:?}", marks(&self.base, sign))
    }
}

/// The hypothesis that stands for a piste in the tree. That of a set is its first branch's.
fn lead(piste: &Piste) -> Hypothesis {
    let branch = piste.extension.iter().flat_map(|extension| &extension.branches).next();
    piste.hypotheses.last().copied().or(branch.map(lead)).expect("a piste supposes something")
}

/// Each cell's candidates, each followed by its sign, or by `!` if it is placed.
fn marks(board: &Board, sign: impl Fn(Candidate) -> &'static str) -> String {
    let mark = |candidate: Candidate| {
        format!(
            "{}{}",
            candidate.digit(),
            if board.is_placed(candidate) { "!" } else { sign(candidate) }
        )
    };
    let cell = |k: usize| {
        board.left(Entity::Cell(Cell::new(k / 9, k % 9))).into_iter().map(mark).collect()
    };
    (0..81).map(cell).collect::<Vec<String>>().join(" ")
}
