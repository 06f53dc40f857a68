//! Chapter 2: lists, rooks and queens.

use std::cell::Cell;
use std::rc::Rc;

use backtracking::tp::sonde::Signal;
use backtracking::tp::{self, Couple, Liste, ValidePiece};

use crate::boards::{
    At, COLUMN, FALLING, Move, RISING, ROW, attack, check_rule, couples, elements, is_safe, list,
    show, squares_of,
};
use crate::meter::{Notes, metered};
use crate::random::Random;
use crate::runner::{Budget, printed, seeded, trying};

const ROOK: &[Move] = &[ROW, COLUMN];
const QUEEN: &[Move] = &[ROW, COLUMN, FALLING, RISING];

fn numbers(random: &mut Random, count: usize) -> Vec<usize> {
    (0..count).map(|_| random.below(10)).collect()
}

fn squares(random: &mut Random, count: usize) -> Vec<At> {
    (0..count).map(|_| (random.below(8), random.below(8))).collect()
}

fn numbers_of(liste: &Liste<usize>) -> Vec<usize> {
    elements(liste).into_iter().copied().collect()
}

pub fn couple() {
    for (i, j) in [(1, 2)].into_iter().chain(squares(&mut seeded(1), 20)) {
        trying(format_args!("couple({i}, {j})"));
        let came = tp::couple(i, j);
        assert_eq!((came.i, came.j), (i, j), "i comes first, then j");
    }
}

pub fn vide() {
    trying("vide()");
    assert!(matches!(tp::vide::<Couple>(), Liste::Vide), "the empty list has no element");
}

pub fn longueur() {
    let mut random = seeded(2);
    for count in 0..30 {
        let liste = numbers(&mut random, count);
        trying(format_args!("longueur({liste:?})"));
        assert_eq!(
            tp::longueur(&list(liste)),
            count,
            "the empty list has length 0, and each link adds 1"
        );
    }
    let listes = list([couples(&[(0, 0), (1, 2), (2, 4)]), couples(&[])]);
    trying("longueur of a list of two lists, of lengths 3 and 0");
    assert_eq!(tp::longueur(&listes), 2, "count the lists, not what they hold");
    trying("longueur of a list as long as the rooks' solutions");
    assert_eq!(tp::longueur(&list(0..40320)), 40320, "a list may have any length");
}

pub fn empiler() {
    let mut random = seeded(3);
    for count in 0..30 {
        let elements = numbers(&mut random, count + 1);
        let (tete, liste) = (elements[0], list(elements[1..].to_vec()));
        trying(format_args!("empiler({:?}, {tete})", &elements[1..]));
        let came = tp::empiler(&liste, tete);
        assert_eq!(
            numbers_of(&came),
            elements,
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
        assert_eq!(numbers_of(&tp::singleton(element)), [element], "it has exactly one element");
    }
    trying("singleton of the empty list");
    let came: Vec<_> = elements(&tp::singleton(couples(&[]))).into_iter().map(squares_of).collect();
    assert_eq!(came, [[]], "it holds one list, which is empty");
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
        let expected = [&debut[..], &fin[..]].concat();
        let came = numbers_of(&tp::concatener(&list(debut.clone()), &list(fin.clone())));
        let mistake = if came.len() != expected.len() {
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
    labels.get(x) == labels.get(y) && is_safe(ROOK, (x, y), part)
}

pub fn resout_pieces() {
    let mut random = seeded(6);
    let mut fences = vec![[0, 1, 2, 3, 4, 5, 6, 7], [0, 0, 2, 3, 4, 5, 6, 7]];
    for mut labels in
        [[0, 0, 1, 1, 2, 2, 3, 3], [0, 0, 0, 1, 1, 1, 2, 2], [0, 0, 0, 0, 1, 1, 2, 3]].repeat(3)
    {
        random.shuffle(&mut labels);
        fences.push(labels);
    }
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
    let queen: ValidePiece = |x, y, part| is_safe(QUEEN, (x, y), part);
    trying(format_args!("resout_pieces(valide_reine, vide())\n{}", watch("queens")));
    check_search(queen, &[], QUEEN, 92);
    trying("resout_pieces(valide_reine, part), with part = [(0, 0)]");
    check_search(queen, &[(0, 0)], QUEEN, 4);
    // Not all 8! of them: with a debug print in the search, that would take too long.
    trying(format_args!(
        "resout_pieces(valide_tour, part), with part = [(1, 1), (0, 0)]\n{}",
        watch("rooks")
    ));
    check_search(fenced_rook, &[(1, 1), (0, 0)], ROOK, 720);
}

fn watch(binary: &str) -> String {
    format!("to watch your search: cargo run --bin {binary} -- --html replay.html")
}

/// What the probe heard of a search.
#[derive(Default)]
struct Heard {
    /// For each call in progress, how many recursive calls it has made.
    calls: Vec<usize>,
    /// The most recursive calls that any one call made.
    widest: usize,
    /// How many calls had eight pieces.
    complete: usize,
    /// A bit for each column in which a piece was put.
    columns: u8,
}

impl Notes for Heard {
    fn note(&mut self, signal: Signal<'_>) {
        let Signal::ResoutPieces(part) = signal else {
            if let Signal::Retour = signal {
                self.widest = self.widest.max(self.calls.pop().unwrap_or(0));
            }
            return;
        };
        let pieces = elements(part);
        self.complete += usize::from(pieces.len() == 8);
        self.columns |= pieces.first().map_or(0, |latest| 1 << (latest.i % 8));
        self.calls.last_mut().into_iter().for_each(|made| *made += 1);
        self.calls.push(0);
        let stuck = "it calls itself for ever: give the recursive call the list with the new piece";
        assert!(self.calls.len() < 100 || pieces.len() > 8, "{stuck}");
        let unasked = "it puts more than 8 pieces: recurse only where `valide_piece` agrees";
        assert!(self.calls.len() < 100, "{unasked}");
    }
}

/// Dead ends may be among the results or not, and the order is free.
fn check_search(rule: ValidePiece, start: &[At], moves: &[Move], expected: usize) {
    let budget =
        Budget::new(50_000, "put each piece on the next row only, and only where the rule allows");
    let (results, heard): (_, Heard) = metered(budget, || tp::resout_pieces(rule, &couples(start)));
    let results = elements(&results);
    let mut complete = Vec::new();
    for result in &results {
        let mut pieces = squares_of(result);
        pieces.sort();
        if let Some((marked, mistake)) = flaw(&pieces, start, moves) {
            panic!("one result is {pieces:?}\n{}{mistake}", show((8, 8), &pieces, &marked));
        }
        complete.extend((pieces.len() == 8).then_some(pieces));
    }
    complete.sort();
    if let Some(twins) = complete.windows(2).find(|two| two[0] == two[1]) {
        let mistake = "that result comes twice: gather what each recursive call returns, once";
        panic!("one result is {:?}\n{}{mistake}", twins[0], show((8, 8), &twins[0], &[]));
    }
    let mistake = if heard.complete >= expected && results.is_empty() {
        "it reaches 8 pieces, and returns no list: when nothing can be added, the result is [part]"
    } else if heard.complete >= expected {
        "it reaches every solution, and loses some: keep the results of every column"
    } else if heard.widest == 1 && heard.complete == 1 {
        "no call tries a second column: do not return at the first that works, gather them all"
    } else if heard.widest == 0 {
        "it never calls itself: try each column from 0 to 7, on the row longueur(part)"
    } else if heard.columns != u8::MAX {
        "a column never gets a piece: try each from 0 to 7, on the row longueur(part)"
    } else {
        "some solutions are never reached: push the square that you asked the rule about, column first"
    };
    assert_eq!(complete.len(), expected, "that is the number of results with 8 pieces\n{mistake}");
}

/// What is wrong with one result, and the squares that show it.
fn flaw(pieces: &[At], start: &[At], moves: &[Move]) -> Option<(Vec<At>, &'static str)> {
    let labels = LABELS.get();
    if pieces.iter().any(|&(x, y)| x > 7 || y > 7) {
        return Some((vec![], "a piece is off the board"));
    } else if !start.iter().all(|kept| pieces.contains(kept)) {
        return Some((start.to_vec(), "a piece of `part` is lost"));
    } else if let Some(&fenced) = pieces.iter().find(|&&(x, y)| labels[x] != labels[y]) {
        let ask = "this square is not allowed: ask the rule that you are given, `valide_piece`";
        return Some((vec![fenced], ask));
    }
    for (k, &a) in pieces.iter().enumerate() {
        if let Some(&b) = pieces[..k].iter().find(|&&b| attack(moves, a, b).is_some()) {
            return Some((
                vec![a, b],
                "these two attack each other: ask `valide_piece` about `part`",
            ));
        }
    }
    None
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
            "it prints {start:?}\nthe numbers printed are i then j of each couple, head first"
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
    let listes = list((1..=100).map(|count| couples(&vec![(0, 0); count])));
    assert_eq!(tp::max_longueur(&listes), 100, "the lists may have any length");
}

pub fn maximales() {
    for (lists, greatest) in lists_of_lists() {
        trying(format_args!("maximales({lists:?})"));
        let kept = tp::maximales(&list(lists.iter().map(|pieces| couples(pieces))));
        let mut came: Vec<Vec<At>> = elements(&kept).into_iter().map(squares_of).collect();
        let mut expected = lists;
        expected.retain(|pieces| pieces.len() == greatest);
        came.sort();
        expected.sort();
        assert_eq!(came, expected, "keep every list of the greatest length, and no other");
    }
}
