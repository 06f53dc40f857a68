//! Chapter 2: lists, rooks and queens.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use backtracking::tp::{self, Couple, Liste, ValidePiece};

use crate::boards::{
    At, COLUMN, FALLING, Move, RISING, ROW, attack, check_rule, couples, list, show,
};
use crate::meter::metered;
use crate::random::Random;
use crate::runner::{Budget, Chapter, Step, printed, seeded, trying};

#[rustfmt::skip]
pub const CHAPTER: Chapter = Chapter { name: "queens", steps: &[
    Step { id: "2.1", function: "couple", points: 1, needs: &[], check: couple },
    Step { id: "2.2", function: "vide", points: 1, needs: &[], check: vide },
    Step { id: "2.3", function: "longueur", points: 3, needs: &[], check: longueur },
    Step { id: "2.4", function: "empiler", points: 3, needs: &[], check: empiler },
    Step { id: "2.5", function: "singleton", points: 2, needs: &["vide", "empiler"], check: singleton },
    Step { id: "2.6", function: "concatener", points: 5, needs: &["empiler"], check: concatener },
    Step { id: "2.7", function: "valide_tour", points: 4, needs: &[], check: valide_tour },
    Step { id: "2.8", function: "valide_reine", points: 4, needs: &[], check: valide_reine },
    Step { id: "2.9", function: "resout_pieces", points: 10, needs: SEARCH_NEEDS, check: resout_pieces },
    Step { id: "2.10", function: "print_liste", points: 2, needs: &[], check: print_liste },
    Step { id: "2.11", function: "max_longueur", points: 3, needs: &["longueur"], check: max_longueur },
    Step { id: "2.12", function: "maximales", points: 2, needs: &["max_longueur", "longueur", "empiler", "vide"], check: maximales },
]};

const SEARCH_NEEDS: &[&str] = &[
    "couple",
    "vide",
    "longueur",
    "empiler",
    "singleton",
    "concatener",
    "valide_tour",
    "valide_reine",
];

const ROOK: &[Move] = &[ROW, COLUMN];
const QUEEN: &[Move] = &[ROW, COLUMN, FALLING, RISING];

fn numbers(random: &mut Random, count: usize) -> Vec<usize> {
    (0..count).map(|_| random.below(10)).collect()
}

fn squares(random: &mut Random, count: usize) -> Vec<At> {
    (0..count).map(|_| (random.below(8), random.below(8))).collect()
}

fn squares_of(liste: &Liste<Couple>) -> Vec<At> {
    liste.iter().map(|couple| (couple.i, couple.j)).collect()
}

pub fn couple() {
    for (i, j) in [(1, 2)].into_iter().chain(squares(&mut seeded(1), 20)) {
        trying(format_args!("couple({i}, {j})"));
        assert_eq!(tp::couple(i, j), Couple { i, j }, "i comes first, then j");
    }
}

pub fn vide() {
    trying("vide()");
    assert_eq!(tp::vide::<Couple>(), Liste::Vide, "it has no element");
}

pub fn longueur() {
    let mut random = seeded(2);
    for count in 0..30 {
        let liste = list(numbers(&mut random, count));
        trying(format_args!("longueur({liste:?})"));
        assert_eq!(
            tp::longueur(&liste),
            count,
            "the empty list has length 0, and each link adds 1"
        );
    }
    let listes = list([couples(&[(0, 0), (1, 2), (2, 4)]), couples(&[])]);
    trying("longueur of a list of two lists, of lengths 3 and 0");
    assert_eq!(tp::longueur(&listes), 2, "count the lists, not what they hold");
    trying("longueur of a list as long as the rooks' solutions");
    assert_eq!(tp::longueur(&list(0..40320)), 40320);
}

pub fn empiler() {
    let mut random = seeded(3);
    for count in 0..30 {
        let elements = numbers(&mut random, count + 1);
        let (tete, liste) = (elements[0], list(elements[1..].to_vec()));
        trying(format_args!("empiler({liste:?}, {tete})"));
        let came = tp::empiler(&liste, tete);
        assert_eq!(
            came,
            list(elements),
            "the new element is the head, and the whole list follows it"
        );
        if let (Liste::Cons(new), Liste::Cons(old)) = (&came, &liste) {
            let shared = matches!(&new.queue, Liste::Cons(queue) if Rc::ptr_eq(queue, old));
            assert!(shared, "the links were copied: `liste.clone()` shares them instead");
        }
    }
}

pub fn singleton() {
    for element in numbers(&mut seeded(4), 10) {
        trying(format_args!("singleton({element})"));
        assert_eq!(tp::singleton(element), list([element]), "it has exactly one element");
    }
    trying("singleton of the empty list");
    assert_eq!(
        tp::singleton(couples(&[])),
        list([couples(&[])]),
        "it holds one list, which is empty"
    );
}

pub fn concatener() {
    let mut random = seeded(5);
    let small = [
        (vec![], vec![]),
        (vec![], vec![1]),
        (vec![1], vec![]),
        (vec![1], vec![2]),
        (vec![1, 2], vec![3, 4]),
    ];
    let seeded: Vec<_> =
        (0..40).map(|k| (numbers(&mut random, k / 4), numbers(&mut random, k % 7))).collect();
    for (debut, fin) in small.into_iter().chain(seeded) {
        trying(format_args!("concatener({debut:?}, {fin:?})"));
        let expected = list([&debut[..], &fin[..]].concat());
        let came = tp::concatener(&list(debut.clone()), &list(fin.clone()));
        let mistake = if came.iter().count() != expected.iter().count() {
            "each element of both lists is kept, once"
        } else if came.iter().eq(fin.iter().chain(&debut)) {
            "`debut` comes first"
        } else {
            "the order has changed: `empiler` adds in front, so the head must be pushed last"
        };
        assert_eq!(came, expected, "{mistake}");
    }
}

pub fn valide_tour() {
    check_rule("valide_tour", tp::valide_tour, ROOK);
}

pub fn valide_reine() {
    check_rule("valide_reine", tp::valide_reine, QUEEN);
}

thread_local! {
    /// A label for each of the numbers 0 to 7.
    static LABELS: Cell<[usize; 8]> = const { Cell::new([0; 8]) };
}

/// A rook that may stand only where its column and its row have one label. Among the `n` rows
/// of a label, such rooks stand in n! ways.
fn fenced_rook(x: usize, y: usize, part: &Liste<Couple>) -> bool {
    let labels = LABELS.get();
    labels.get(x) == labels.get(y) && tp::valide_tour(x, y, part)
}

pub fn resout_pieces() {
    let mut random = seeded(6);
    let mut fences = vec![[0, 1, 2, 3, 4, 5, 6, 7], [0, 0, 2, 3, 4, 5, 6, 7]];
    fences.extend((0..10).map(|_| std::array::from_fn(|_| random.below(4))));
    for labels in fences {
        LABELS.set(labels);
        let all = (0..8).flat_map(|x| (0..8).map(move |y| (x, y)));
        let allowed: Vec<At> = all.filter(|&(x, y)| labels[x] == labels[y]).collect();
        let ways = (0..8).map(|x| labels[..=x].iter().filter(|&&label| label == labels[x]).count());
        trying(format_args!(
            "resout_pieces(rule, vide()), for a rook's rule that allows only these squares:\n{}{}",
            show((8, 8), &[], &allowed),
            watch("rooks"),
        ));
        check_search(fenced_rook, &[], ROOK, ways.product());
    }
    LABELS.set([0; 8]);
    trying(format_args!("resout_pieces(valide_reine, vide())\n{}", watch("queens")));
    check_search(tp::valide_reine, &[], QUEEN, 92);
    trying("resout_pieces(valide_reine, part), with part = [(0, 0)]");
    check_search(tp::valide_reine, &[(0, 0)], QUEEN, 4);
    // Not all 8! of them: with a debug print in the rule, that would take too long.
    trying(format_args!(
        "resout_pieces(valide_tour, part), with part = [(1, 1), (0, 0)]\n{}",
        watch("rooks")
    ));
    check_search(tp::valide_tour, &[(1, 1), (0, 0)], ROOK, 720);
}

fn watch(binary: &str) -> String {
    format!("to watch your search: cargo run --bin {binary} -- --html replay.html")
}

/// Dead ends may be among the results or not, and the order is free.
fn check_search(rule: ValidePiece, start: &[At], moves: &[Move], expected: usize) {
    let budget =
        Budget::new(50_000, "put each piece on the next row only, and only where the rule allows");
    let results = metered(budget, || tp::resout_pieces(rule, &couples(start)));
    let mut complete = BTreeSet::new();
    for (number, result) in results.iter().enumerate() {
        let mut pieces = squares_of(result);
        pieces.sort();
        let fault = |marked: &[At], why: &str| {
            format!("one result is {pieces:?}\n{}{why}", show((8, 8), &pieces, marked))
        };
        assert!(
            pieces.iter().all(|&(x, y)| x < 8 && y < 8),
            "{}",
            fault(&[], "a piece is off the board")
        );
        assert!(
            start.iter().all(|kept| pieces.contains(kept)),
            "{}",
            fault(start, "a piece of `part` is lost")
        );
        let fenced = pieces.iter().copied().find(|&(x, y)| LABELS.get()[x] != LABELS.get()[y]);
        let ask = "this square is not allowed: ask the rule that you are given, `valide_piece`";
        assert!(fenced.is_none(), "{}", fault(fenced.as_slice(), ask));
        // The first thousand are enough to find a mistake of this kind.
        for (k, &a) in pieces.iter().enumerate().filter(|_| number < 1000) {
            for &b in &pieces[..k] {
                let why = attack(moves, a, b);
                assert!(
                    why.is_none(),
                    "{}",
                    fault(&[a, b], &format!("two pieces attack each other: {}", why.unwrap_or("")))
                );
            }
        }
        if pieces.len() == 8 {
            assert!(complete.insert(pieces.clone()), "{}", fault(&[], "it comes twice"));
        }
    }
    let mistake = match complete.len() {
        0 if results == Liste::Vide => {
            "no list is returned: when nothing can be added, the result is [part]"
        }
        0 => "no result has 8 pieces: is each column from 0 to 7 tried, on the row longueur(part)?",
        // Rooks meet no dead end.
        _ if moves == ROOK && results.iter().count() > complete.len() => {
            "some lists stop short: push the square that you asked the rule about, column first"
        }
        _ => "keep the results of every column, not only of the first or the last",
    };
    assert_eq!(complete.len(), expected, "that is the number of solutions of 8 pieces; {mistake}");
}

/// Any layout passes, as long as the numbers come in order.
pub fn print_liste() {
    let mut random = seeded(7);
    let small = [vec![(1, 2)], vec![(1, 2), (3, 4)], vec![]];
    for pieces in small.into_iter().chain((3..9).map(|count| squares(&mut random, count))) {
        trying(format_args!("print_liste({pieces:?})"));
        let text = printed(|| tp::print_liste(&couples(&pieces)));
        let came: Vec<usize> = text
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect();
        let expected: Vec<usize> = pieces.iter().flat_map(|&(i, j)| [i, j]).collect();
        let start: String = text.chars().take(200).collect();
        assert_eq!(
            came, expected,
            "the numbers printed are i then j of each couple, head first. It prints {start:?}"
        );
    }
}

/// Lists of lists in which the greatest length is known, the smallest first.
fn lists_of_lists() -> Vec<(Vec<Vec<At>>, usize)> {
    let mut random = seeded(8);
    let mut lengths = vec![
        (vec![], 0),
        (vec![2], 2),
        (vec![3, 1], 3),
        (vec![1, 3], 3),
        (vec![2, 1, 2], 2),
        (vec![0], 0),
    ];
    for round in 0..40 {
        let greatest = 1 + random.below(10);
        let mut some: Vec<usize> =
            (0..round / 5).map(|_| random.below(greatest + 1)).chain([greatest]).collect();
        random.shuffle(&mut some);
        lengths.push((some, greatest));
    }
    let mut fill = |lengths: Vec<usize>| {
        lengths.into_iter().map(|count| squares(&mut random, count)).collect()
    };
    lengths.into_iter().map(|(lengths, greatest)| (fill(lengths), greatest)).collect()
}

pub fn max_longueur() {
    for (lists, greatest) in lists_of_lists() {
        trying(format_args!("max_longueur({lists:?})"));
        let came = tp::max_longueur(&list(lists.iter().map(|pieces| couples(pieces))));
        assert_eq!(
            came, greatest,
            "the longest list may be anywhere; with no list, the answer is 0"
        );
    }
    trying(
        "max_longueur of 100 lists, each longer than the last\n(a recursion must call itself once, and keep the result)",
    );
    assert_eq!(tp::max_longueur(&list((1..=100).map(|count| couples(&vec![(0, 0); count])))), 100);
}

pub fn maximales() {
    for (lists, greatest) in lists_of_lists() {
        trying(format_args!("maximales({lists:?})"));
        let kept = tp::maximales(&list(lists.iter().map(|pieces| couples(pieces))));
        let mut came: Vec<Vec<At>> = kept.iter().map(squares_of).collect();
        let mut expected = lists;
        expected.retain(|pieces| pieces.len() == greatest);
        came.sort();
        expected.sort();
        assert_eq!(came, expected, "keep every list of the greatest length, and no other");
    }
}
