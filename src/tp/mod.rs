//! Chapters 1 and 2: the TP, a French lab sheet on Sudoku and the eight queens.
//!
//! Its French names are kept:
//!
//! | French | English | French | English |
//! |---|---|---|---|
//! | *grille* | grid | *liste*, *maillon* | list, link |
//! | *suivant* | next | *tête*, *queue* | head, tail |
//! | *est remplie* | is full | *vide* | empty |
//! | *résout* | solves | *empiler* | to push |
//! | *affiche* | prints | *longueur* | length |
//! | *sonde*, *appel* | probe, call | *tour*, *reine* | rook, queen |
//!
//! ```
//! use backtracking::tp::{PROBLEME1, estRemplie, resout};
//!
//! let mut grille = PROBLEME1;
//! assert!(resout(&mut grille) && estRemplie(&grille));
//! assert_eq!(grille[0], [1, 2, 3, 7, 8, 9, 4, 5, 6]);
//! ```
#![allow(non_snake_case)]

// Exercise 1.
mod sudoku;
pub use sudoku::*;

// Exercise 2.
mod liste;
mod pieces;
pub use liste::*;
pub use pieces::*;

// The last question of exercise 1: counting and watching the calls.
#[doc(hidden)]
pub mod sonde;
pub use sonde::compte_appels;
