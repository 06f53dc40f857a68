//! Exercise 2, first half: lists that never change, and so can share their tails.
//!
//! We need lists of couples, and lists of such lists. `T` stands for the type of the elements, so
//! each function serves for both.

use std::rc::Rc;

/// A square of the chessboard: column `i` and row `j`, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Couple {
    /// The column.
    pub i: usize,
    /// The row.
    pub j: usize,
}

/// A list of `T`. Cloning one copies a pointer, not its links.
pub enum Liste<T> {
    /// The empty list.
    Vide,
    /// A first link. `Rc` counts the lists that share it, and frees it with the last.
    Cons(Rc<Maillon<T>>),
}

/// A link of a list.
pub struct Maillon<T> {
    /// The first element.
    pub tete: T,
    /// The list of the others.
    pub queue: Liste<T>,
}

/// The couple `(i, j)`.
pub fn couple(i: usize, j: usize) -> Couple {
    // Exercise: build the Couple of i and j
    Couple { i, j }
}

/// Questions 1 and 6. The empty list.
pub fn vide<T>() -> Liste<T> {
    // Exercise: return the empty list
    Liste::Vide
}

/// Questions 2 and 8. How many elements `liste` has.
pub fn longueur<T>(liste: &Liste<T>) -> usize {
    // Exercise: count the links of the list
    // A loop: `1 + longueur(queue)` would need a deep stack for the rooks' 40320 solutions.
    let (mut compte, mut reste) = (0, liste);
    while let Liste::Cons(maillon) = reste {
        compte += 1;
        reste = &maillon.queue;
    }
    compte
}

/// Question 3. The list of `tete` followed by `liste`, whose links it shares.
pub fn empiler<T>(liste: &Liste<T>, tete: T) -> Liste<T> {
    // Exercise: make one new link, of tete in front of liste
    Liste::Cons(Rc::new(Maillon { tete, queue: liste.clone() }))
}

/// Question 7. The list of one element.
pub fn singleton<T>(element: T) -> Liste<T> {
    // Exercise: return the list that holds just this element
    empiler(&vide(), element)
}

/// Question 10. The elements of `debut`, then those of `fin`.
pub fn concatener<T: Clone>(debut: &Liste<T>, fin: &Liste<T>) -> Liste<T> {
    // Exercise: return the elements of debut, then those of fin, in order
    // `fin` is shared as it is; `debut` is pushed onto it, last element first.
    let elements: Vec<&T> = debut.iter().collect();
    let mut liste = fin.clone();
    for element in elements.into_iter().rev() {
        liste = empiler(&liste, element.clone());
    }
    liste
}

impl<T> Liste<T> {
    /// The elements, head first: `for element in liste.iter()`.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        let mut reste = self;
        std::iter::from_fn(move || {
            let Liste::Cons(maillon) = reste else { return None };
            reste = &maillon.queue;
            Some(&maillon.tete)
        })
    }
}

impl<T> Clone for Liste<T> {
    fn clone(&self) -> Self {
        match self {
            Liste::Vide => Liste::Vide,
            Liste::Cons(maillon) => Liste::Cons(Rc::clone(maillon)),
        }
    }
}

impl<T: PartialEq> PartialEq for Liste<T> {
    fn eq(&self, autre: &Self) -> bool {
        self.iter().eq(autre.iter())
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Liste<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// Questions 4 and 9. Rust frees a list by itself, but by a recursion that a long list would
/// overflow. This frees the links in a loop, up to the first that another list still uses.
impl<T> Drop for Maillon<T> {
    fn drop(&mut self) {
        let mut reste = std::mem::replace(&mut self.queue, Liste::Vide);
        while let Liste::Cons(partage) = reste {
            let Some(mut maillon) = Rc::into_inner(partage) else { break };
            reste = std::mem::replace(&mut maillon.queue, Liste::Vide);
        }
    }
}
