//! What the TP's library promises beyond its graded steps.

use backtracking::tp::*;

#[test]
fn the_example_takes_the_published_calls() {
    let mut grille = PROBLEME1;
    assert_eq!(compte_appels(|| resout(&mut grille)), (true, 118));
    let digits: String = grille.as_flattened().iter().map(u8::to_string).collect();
    assert_eq!(
        digits,
        "123789456456123789789456123231897564564231897897564231312978645645312978978645312"
    );
}

#[test]
fn the_queens_dead_ends_are_returned_as_in_the_sheet() {
    let (listes, appels) = compte_appels(|| resout_pieces(valide_reine, &vide()));
    let of_size = |size| listes.iter().filter(|liste| longueur(liste) == size).count();
    assert_eq!([4, 5, 6, 7, 8].map(of_size), [18, 150, 256, 220, 92]);
    assert_eq!((longueur(&listes), appels), (736, 2057));
}

#[test]
fn a_long_list_needs_no_deep_stack() {
    let small_stack = std::thread::Builder::new().stack_size(64 << 10);
    let length = small_stack.spawn(|| {
        let long = (0..500_000).fold(vide(), |liste, k| empiler(&liste, k));
        longueur(&concatener(&long, &long))
    });
    assert_eq!(length.unwrap().join().unwrap(), 1_000_000);
}

#[test]
fn dropping_a_list_spares_the_tail_that_another_shares() {
    let shared = empiler(&singleton(1), 2);
    let (left, right) = (empiler(&shared, 3), empiler(&shared, 4));
    drop((shared, left));
    assert_eq!(format!("{right:?}"), "[4, 2, 1]");
}
