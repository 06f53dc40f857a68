//! The tree of a search: a node for each call, and under it the calls that it makes.

use std::fmt::Display;

use backtracking::search::{Event, Flow, GO_ON, Observer};

use super::canvas::{Canvas, FAINT, GREEN, INK, PAPER, Point};

/// The space around a tree, and between two of its levels.
const MARGIN: f64 = 14.0;
const DROP: f64 = 28.0;

/// A call. One that has no child and is no solution is drawn as a dead end.
pub struct Tree<L> {
    pub label: L,
    pub is_solution: bool,
    pub children: Vec<Tree<L>>,
}

/// The observer that grows a tree. A call's label is the list of the moves that stand in it.
pub struct Sketcher<M> {
    /// The calls under way, the first one first.
    path: Vec<Tree<Vec<M>>>,
    /// For each move that stands, whether it was chosen rather than deduced.
    chosen: Vec<bool>,
}

impl<M: Copy, S: ?Sized> Observer<M, S> for Sketcher<M> {
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        let current = self.path.last_mut().unwrap();
        match event {
            Event::Choose(chosen) => {
                let label = [&current.label[..], &[chosen]].concat();
                self.path.push(Tree { label, is_solution: false, children: Vec::new() });
                self.chosen.push(true);
            }
            Event::Deduce(forced) => {
                current.label.push(forced);
                self.chosen.push(false);
            }
            Event::Undo(_) if self.chosen.pop() == Some(true) => {
                let finished = self.path.pop().unwrap();
                self.path.last_mut().unwrap().children.push(finished);
            }
            Event::Solution(_) => current.is_solution = true,
            _ => {}
        }
        GO_ON
    }
}

impl<M> Tree<Vec<M>> {
    /// The tree of a search that runs to its end.
    pub fn of(search: impl FnOnce(&mut Sketcher<M>) -> Flow) -> Self {
        let root = Tree { label: Vec::new(), is_solution: false, children: Vec::new() };
        let mut sketcher = Sketcher { path: vec![root], chosen: Vec::new() };
        assert_eq!(search(&mut sketcher), GO_ON);
        sketcher.path.remove(0)
    }
}

impl<L> Tree<L> {
    /// The figure, with a box `width` wide for each call, which holds the text that `name` gives.
    pub fn draw_labels<T: Display>(&self, width: f64, name: impl Fn(&L) -> T) -> String {
        self.draw((width, 26.0), &|canvas, centre, label| {
            canvas.rectangle(centre, (width, 26.0), PAPER, INK);
            canvas.text(centre, 14.0, INK, name(label));
        })
    }

    /// The figure, where `paint` draws each call in a space of this `size`, around a centre.
    pub fn draw(&self, size: Point, paint: &dyn Fn(&mut Canvas, Point, &L)) -> String {
        let mut layout = Layout { canvas: Canvas::default(), size, paint, end: (MARGIN, 0.0) };
        layout.place(self, MARGIN + size.1 / 2.0);
        layout.canvas.finish((layout.end.0, layout.end.1 + MARGIN))
    }
}

/// Leaves stand side by side, and any other node above the middle of its children.
struct Layout<'a, L> {
    canvas: Canvas,
    size: Point,
    paint: &'a dyn Fn(&mut Canvas, Point, &L),
    /// How far right and down the drawing has come.
    end: Point,
}

impl<L> Layout<'_, L> {
    /// Draws `tree` with its root at the height `y`, and returns the root's `x`.
    fn place(&mut self, tree: &Tree<L>, y: f64) -> f64 {
        let (width, height) = self.size;
        let bottom = y + height / 2.0;
        let below: Vec<f64> =
            tree.children.iter().map(|child| self.place(child, y + height + DROP)).collect();
        let x = match below[..] {
            [] => {
                self.end = (self.end.0 + width + MARGIN, self.end.1.max(bottom + 20.0));
                self.end.0 - MARGIN - width / 2.0
            }
            _ => (below[0] + below[below.len() - 1]) / 2.0,
        };
        for &child in &below {
            self.canvas.line(&[(x, bottom), (child, bottom + DROP)], FAINT);
        }
        (self.paint)(&mut self.canvas, (x, y), &tree.label);
        if tree.is_solution {
            self.canvas.text((x, bottom + 12.0), 18.0, GREEN, '★');
        } else if below.is_empty() {
            self.canvas.cross((x, bottom + 13.0), 5.0);
        }
        x
    }
}
