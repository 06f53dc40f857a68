//! `backtracking::tp`, as released.

use std::convert::identity;
use std::fmt::Debug;
use std::hash::Hash;
use std::rc::Rc;

use backtracking::tp::{self, Couple, Grille, Liste, Maillon, ValidePiece};

use super::{OnlyClone, Opaque, yields};

#[test]
fn aliases() {
    let _: fn(Grille) -> [[u8; 9]; 9] = identity;
    let _: fn(ValidePiece) -> fn(usize, usize, &Liste<Couple>) -> bool = identity;
}

#[test]
fn constants() {
    const _: Grille = tp::PROBLEME1;
}

#[test]
fn functions() {
    let _: fn(&Grille, usize, usize) -> Option<(usize, usize)> = tp::suivant;
    let _: fn(&Grille) -> bool = tp::estRemplie;
    let _: fn(&Grille, usize, usize) -> bool = tp::valide;
    let _: fn(&mut Grille, usize, usize) -> bool = tp::aux;
    let _: fn(&mut Grille) -> bool = tp::resout;
    let _: fn(&Grille) = tp::afficheGrille;
    let _: fn(usize, usize) -> Couple = tp::couple;
    let _: fn() -> Liste<Opaque> = tp::vide;
    let _: fn(&Liste<Opaque>) -> usize = tp::longueur;
    let _: fn(&Liste<Opaque>, Opaque) -> Liste<Opaque> = tp::empiler;
    let _: fn(Opaque) -> Liste<Opaque> = tp::singleton;
    let _: fn(&Liste<OnlyClone>, &Liste<OnlyClone>) -> Liste<OnlyClone> = tp::concatener;
    let _: fn(usize, usize, &Liste<Couple>) -> bool = tp::valide_tour;
    let _: fn(usize, usize, &Liste<Couple>) -> bool = tp::valide_reine;
    let _: fn(ValidePiece, &Liste<Couple>) -> Liste<Liste<Couple>> = tp::resout_pieces;
    let _: fn(&Liste<Couple>) = tp::print_liste;
    let _: fn(&Liste<Liste<Couple>>) -> usize = tp::max_longueur;
    let _: fn(&Liste<Liste<Couple>>) -> Liste<Liste<Couple>> = tp::maximales;
    let _: fn(Box<dyn FnOnce() -> Opaque>) -> (Opaque, u64) = tp::compte_appels;
}

#[test]
fn couple() {
    let _ = |i: usize, j: usize| Couple { i, j };
    implements!(Couple: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Send, Sync);
}

#[test]
fn liste() {
    let _: Liste<Opaque> = Liste::Vide;
    let _: fn(Rc<Maillon<Opaque>>) -> Liste<Opaque> = Liste::Cons;
    let _ = |it: Liste<Opaque>| match it {
        Liste::Vide | Liste::Cons(..) => {}
    };
    let _ = |it: &Liste<Opaque>| yields::<&Opaque>(Liste::iter(it));
    implements!(Liste<Opaque>: Clone);
    implements!(Liste<f64>: PartialEq, Debug);
}

#[test]
fn maillon() {
    let _ = |tete: Opaque, queue: Liste<Opaque>| Maillon { tete, queue };
}
