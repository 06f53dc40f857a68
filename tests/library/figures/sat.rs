//! Chapter 5: a tree of DPLL, and the implication graph of the example's first conflict.

use backtracking::engines::sat::example;
use backtracking::sat::{Assignment, Formula, Literal, cdcl, dpll};
use backtracking::search::{Event, Flow, GO_ON, Observer, STOP};

use super::canvas::{BLUE, Canvas, INK, PAPER, Point, RED, TINTS};
use super::tree::Tree;

pub fn all() -> Vec<(&'static str, String)> {
    let tree = Tree::of(|sketcher| dpll(&Formula::from_numbers(&[&[1, 2]]), sketcher));
    let tree = tree.draw_labels(72.0, |literals| format!("{literals:?}"));
    vec![("tree.svg", tree), ("implications.svg", implications())]
}

/// What a solver has done when it first learns.
#[derive(Default)]
struct FirstConflict {
    /// The true literals in order, each with whether it was chosen.
    trail: Vec<(Literal, bool)>,
    learnt: Vec<Literal>,
}

impl Observer<Literal, Assignment> for FirstConflict {
    fn see(&mut self, event: Event<'_, Literal, Assignment>) -> Flow {
        match event {
            _ if !self.learnt.is_empty() => return STOP,
            Event::Choose(literal) => self.trail.push((literal, true)),
            Event::Deduce(literal) => self.trail.push((literal, false)),
            Event::Learn(clause) => self.learnt = clause.to_vec(),
            _ => {}
        }
        GO_ON
    }
}

fn implications() -> String {
    // A choice on each line at the left, then what the last one forces.
    const PLACES: [Point; 6] = [
        (50.0, 40.0),
        (50.0, 110.0),
        (50.0, 180.0),
        (180.0, 180.0),
        (310.0, 140.0),
        (310.0, 220.0),
    ];
    const CONFLICT: Point = (450.0, 140.0);
    let (formula, mut seen) = (example(), FirstConflict::default());
    let _ = cdcl(&formula, &mut seen);
    let trail: Vec<Literal> = seen.trail.iter().map(|&(literal, _)| literal).collect();
    assert_eq!(trail.len(), PLACES.len());

    let mut canvas = Canvas::default();
    // An arrow comes from the negation of each false literal of the clause that forces, or fails.
    let mut point_at = |to: Point, forced: Option<Literal>, earlier: &[Literal], colour| {
        let cause = |literal: &Literal| earlier.iter().position(|&other| other == !*literal);
        let fits = |literal: &Literal| cause(literal).is_some() || Some(*literal) == forced;
        let clause = formula.clauses().find(|clause| clause.iter().all(fits)).unwrap();
        for from in clause.iter().filter_map(cause) {
            canvas.arrow(PLACES[from], to, 23.0, colour);
        }
    };
    for (k, &(literal, _)) in seen.trail.iter().enumerate().filter(|(_, (_, chosen))| !chosen) {
        point_at(PLACES[k], Some(literal), &trail[..k], BLUE);
    }
    point_at(CONFLICT, None, &trail, RED);
    canvas.cross(CONFLICT, 11.0);
    for (&(literal, chosen), at) in seen.trail.iter().zip(PLACES) {
        let fill = if seen.learnt.contains(&!literal) { TINTS[1] } else { PAPER };
        if chosen {
            canvas.rectangle(at, (36.0, 36.0), fill, INK);
        } else {
            canvas.circle(at, 18.0, fill, INK);
        }
        canvas.text(at, 16.0, INK, literal);
    }
    canvas.finish((490.0, 256.0))
}
