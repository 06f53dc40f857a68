//! The trees of chapter 0, as the probe hears them.

use std::cell::RefCell;
use std::fmt::Debug;
use std::rc::Rc;

use backtracking::{first, probe};

use super::tree::Tree;

/// These searches have no dead end: each call that makes no other is a solution.
fn draw(search: impl FnOnce()) -> String {
    let root = Rc::new(RefCell::new(Vec::<Tree<String>>::new()));
    let growing = Rc::clone(&root);
    let hear = move |depth: usize, state: &dyn Debug| {
        let mut siblings = &mut *growing.borrow_mut();
        for _ in 0..depth {
            let caller = siblings.last_mut().unwrap();
            caller.is_solution = false;
            siblings = &mut caller.children;
        }
        let label = format!("{state:?}").replace(['[', ']', '\'', ','], "");
        siblings.push(Tree { label, is_solution: true, children: Vec::new() });
    };
    probe::listen(hear, search);
    root.take()[0].draw_labels(52.0, String::clone)
}

pub fn all() -> Vec<(&'static str, String)> {
    vec![
        ("words.svg", draw(|| first::all_words(3, &mut vec![], &mut vec![]))),
        ("subsets.svg", draw(|| first::all_subsets(&[3, 5, 6], &mut vec![], &mut vec![]))),
        ("permutations.svg", draw(|| first::all_permutations(3, &mut vec![], &mut vec![]))),
    ]
}
