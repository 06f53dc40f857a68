//! Your own asserts. Run them with `cargo test --test mine`. They are not marked.

use backtracking::tp::*;

/// Question 4. What about the end of a row? The last cell?
#[test]
fn question_4_suivant() {
    assert_eq!(suivant(&PROBLEME1, 0, 0), Some((0, 1)));
}

/// Question 7. Can you make it say no, because of a row? A column? A box?
#[test]
fn question_7_valide() {
    let mut g = PROBLEME1;
    g[0][1] = 2;
    assert!(valide(&g, 0, 1));
}
