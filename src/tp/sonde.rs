//! Question 12: counting and watching the calls. All of this is given, and may be skipped.
//!
//! `aux`, `valide` and `resout_pieces` open with `let _appel = sonde::…;`. That line tells the
//! probe of the call, and dropping `_appel` tells it of the return. When nobody listens, nothing
//! happens.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use super::{Couple, Liste};

type Grille = [[u8; 9]; 9];

/// The result of `recherche`, and how many times it entered `aux` or `resout_pieces`.
pub fn compte_appels<T>(recherche: impl FnOnce() -> T) -> (T, u64) {
    let avant = APPELS.get();
    let resultat = recherche();
    (resultat, APPELS.get() - avant)
}

/// What the probe hears.
pub enum Signal<'a> {
    Aux(&'a Grille, usize, usize),
    Valide(&'a Grille, usize, usize),
    ResoutPieces(&'a Liste<Couple>),
    /// The latest `aux` or `resout_pieces` returns.
    Retour,
}

/// Hears each signal, and may break the search off.
pub trait Auditeur {
    fn entend(&mut self, signal: Signal<'_>) -> ControlFlow<()>;
}

thread_local! {
    static APPELS: Cell<u64> = const { Cell::new(0) };
    static AUDITEUR: RefCell<Option<Rc<RefCell<dyn Auditeur>>>> = const { RefCell::new(None) };
}

/// Runs `recherche` while `auditeur` listens. `None` if it broke the search off.
pub fn ecoute<T>(auditeur: Rc<RefCell<dyn Auditeur>>, recherche: impl FnOnce() -> T) -> Option<T> {
    let precedent = AUDITEUR.replace(Some(auditeur));
    let resultat = panic::catch_unwind(AssertUnwindSafe(recherche));
    AUDITEUR.set(precedent);
    match resultat {
        Ok(resultat) => Some(resultat),
        Err(cause) if cause.is::<Arret>() => None,
        Err(cause) => panic::resume_unwind(cause),
    }
}

/// The TP's functions cannot be told to stop, so this unwinds through them like a silent panic.
struct Arret;

fn emet(signal: Signal<'_>) {
    let suite =
        AUDITEUR.with_borrow(|auditeur| Some(auditeur.as_ref()?.borrow_mut().entend(signal)));
    if suite == Some(ControlFlow::Break(())) {
        panic::resume_unwind(Box::new(Arret));
    }
}

/// A call in progress.
pub struct Appel {
    recursif: bool,
}

impl Drop for Appel {
    fn drop(&mut self) {
        if self.recursif && !std::thread::panicking() {
            emet(Signal::Retour);
        }
    }
}

fn appel(signal: Signal<'_>) -> Appel {
    let recursif = !matches!(signal, Signal::Valide(..));
    APPELS.set(APPELS.get() + u64::from(recursif));
    emet(signal);
    Appel { recursif }
}

pub fn aux(g: &Grille, i: usize, j: usize) -> Appel {
    appel(Signal::Aux(g, i, j))
}

pub fn valide(g: &Grille, i: usize, j: usize) -> Appel {
    appel(Signal::Valide(g, i, j))
}

pub fn resout_pieces(part: &Liste<Couple>) -> Appel {
    appel(Signal::ResoutPieces(part))
}
