//! Chapter 2: lists, rooks and queens.

mod search;

use std::rc::Rc;

use backtracking::tp::{self, Couple, Liste};

use crate::attacks::{self, At, piece};
use crate::boards::{check_rule, couples, elements, less_one, list, show, squares_of};
use crate::random::Random;
use crate::runner::recursion::{Recursion, check_call};
use crate::runner::{self, printed, seeded, shrink, trial};
use search::Rows;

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
        trial(format_args!("couple({i}, {j})"), || {
            let came = tp::couple(i, j);
            assert_eq!(
                (came.i, came.j),
                (i, j),
                "those are its fields: `i` must be the first argument, and `j` the second"
            );
        });
    }
}

pub fn vide() {
    trial("vide()", || {
        assert!(matches!(tp::vide::<Couple>(), Liste::Vide), "the result must have no element");
    });
}

pub fn check_longueur(numbers: Vec<usize>) {
    shrink(
        numbers,
        |it| format!("longueur({it:?})"),
        |it| less_one(it),
        |numbers| {
            let mistake = match numbers.len() {
                0 => "the empty list must have length 0",
                _ => "it is right on the list without its first link, and each link must add 1",
            };
            assert_eq!(tp::longueur(&list(numbers.clone())), numbers.len(), "{mistake}");
        },
    );
}

pub fn longueur() {
    let mut random = seeded(2);
    (0..30).for_each(|count| check_longueur(numbers(&mut random, count)));
    trial("longueur of a list of two lists, of lengths 3 and 0", || {
        let listes = list([couples(&[(0, 0), (1, 2), (2, 4)]), couples(&[])]);
        assert_eq!(tp::longueur(&listes), 2, "each link must count for 1, whatever it holds");
    });
    trial("longueur of a list as long as the rooks' solutions", || {
        assert_eq!(
            tp::longueur(&list(0..40320)),
            40320,
            "the count must be right for a long list too"
        );
    });
}

/// Pushes the first of `numbers` onto the others.
pub fn check_empiler(numbers: &[usize]) {
    let (tete, rest) = (numbers[0], &numbers[1..]);
    trial(format_args!("empiler({rest:?}, {tete})"), || {
        let liste = list(rest.to_vec());
        let came = tp::empiler(&liste, tete);
        let mistake = match numbers_of(&came).first() == Some(&tete) {
            true => "the new element must be followed by the whole list, as it was",
            false => "the new element must be the head",
        };
        assert_eq!(numbers_of(&came), numbers, "{mistake}");
        if let (Liste::Cons(new), Liste::Cons(old)) = (&came, &liste) {
            let shared = matches!(&new.queue, Liste::Cons(queue) if Rc::ptr_eq(queue, old));
            assert!(shared, "the links were copied: `liste.clone()` shares them instead");
        }
    });
}

pub fn empiler() {
    let mut random = seeded(3);
    (1..=30).for_each(|count| check_empiler(&numbers(&mut random, count)));
}

pub fn singleton() {
    for element in numbers(&mut seeded(4), 10) {
        trial(format_args!("singleton({element})"), || {
            let came = numbers_of(&tp::singleton(element));
            assert_eq!(came, [element], "the result must have exactly one element");
        });
    }
    trial("singleton of the empty list", || {
        let came =
            Vec::from_iter(elements(&tp::singleton(couples(&[]))).into_iter().map(squares_of));
        assert_eq!(came, [[]], "the result must hold one list, which is empty");
    });
}

pub fn check_concatener(debut: Vec<usize>, fin: Vec<usize>) {
    trial(format_args!("concatener({debut:?}, {fin:?})"), || {
        let came = numbers_of(&tp::concatener(&list(debut.clone()), &list(fin.clone())));
        let mistake = if came.len() != debut.len() + fin.len() {
            "the result must hold each element of both lists, once"
        } else if came.iter().eq(fin.iter().chain(&debut)) {
            "`fin` comes out first, and `debut` should"
        } else if came.iter().eq(debut.iter().rev().chain(&fin)) {
            "`debut` comes out reversed: a list grows at the front, so its head must be pushed last"
        } else {
            "the elements of `debut` must come first, then those of `fin`, each in its order"
        };
        assert_eq!(came, [&debut[..], &fin[..]].concat(), "{mistake}");
    });
}

pub fn concatener() {
    let small: [[&[usize]; 2]; 5] =
        [[&[], &[]], [&[], &[1]], [&[1], &[]], [&[1], &[2]], [&[1, 2], &[3, 4]]];
    small.iter().for_each(|[debut, fin]| check_concatener(debut.to_vec(), fin.to_vec()));
    let mut random = seeded(5);
    (0..40)
        .for_each(|k| check_concatener(numbers(&mut random, k / 4), numbers(&mut random, k % 7)));
}

pub fn valide_tour() {
    check_rule("valide_tour", tp::valide_tour, piece("rooks"));
}

pub fn valide_reine() {
    check_rule("valide_reine", tp::valide_reine, piece("queens"));
}

/// Tries `resout_pieces` for `pieces`, from the squares of `start`, the oldest first. With `labels`,
/// the rule allows only the squares whose column and row have the same.
pub fn check_resout_pieces(pieces: &str, labels: Option<[usize; 8]>, start: &[At]) {
    let search = Rows { labels, ..Rows::of(piece(pieces)) };
    let all = (0..8).flat_map(|x| (0..8).map(move |y| (x, y)));
    let marked: Vec<At> = all.filter(|&at| labels.is_some() && search.is_open(at)).collect();
    check_call(&search, &search.call_on(start), |call| {
        let (name, part) = (search.show(call, call), search.show_moves(&call.moves, call));
        let rule = match labels {
            Some(_) => "The rule is that of rooks, and allows only the squares in brackets.",
            None if pieces == "rooks" => "The rule is that of rooks.",
            None => "The rule is that of queens.",
        };
        let board = show((8, 8), &search.squares(&call.moves), &marked);
        let replay = format!("cargo run --bin {pieces} -- --html replay.html");
        format!(
            "{name}, with part = {part}\n{rule}\n{board}to watch your search on the whole board: {replay}"
        )
    });
}

pub fn resout_pieces() {
    let mut random = seeded(6);
    check_resout_pieces("rooks", Some([0, 1, 2, 3, 4, 5, 6, 7]), &[]);
    check_resout_pieces("rooks", Some([0, 0, 2, 3, 4, 5, 6, 7]), &[]);
    for mut labels in
        [[0, 0, 1, 1, 2, 2, 3, 3], [0, 0, 0, 1, 1, 1, 2, 2], [0, 0, 0, 0, 1, 1, 2, 3]].repeat(3)
    {
        random.shuffle(&mut labels);
        check_resout_pieces("rooks", Some(labels), &[]);
    }
    check_resout_pieces("queens", None, &[(0, 0)]);
    check_resout_pieces("queens", None, &[]);
    // Not all 8! of them: with a debug print in the search, that would take too long.
    check_resout_pieces("rooks", None, &[(0, 0), (1, 1)]);
}

/// Any layout passes, as long as the numbers come in order.
pub fn check_print_liste(pieces: Vec<At>) {
    trial(format_args!("print_liste({pieces:?})"), || {
        let text = printed(|| tp::print_liste(&couples(&pieces)));
        let words = text.split(|letter: char| !letter.is_ascii_digit());
        let came: Vec<usize> = words.filter_map(|digits| digits.parse().ok()).collect();
        let expected: Vec<usize> = pieces.iter().flat_map(|&(i, j)| [i, j]).collect();
        let start: String = text.chars().take(200).collect();
        let rule = "the numbers printed must be i then j of each couple, head first, and no other";
        assert_eq!(came, expected, "those are the numbers in what it prints: {start:?}\n{rule}");
    });
}

pub fn print_liste() {
    let mut random = seeded(7);
    [vec![(1, 2)], vec![(1, 2), (3, 4)], vec![]].into_iter().for_each(check_print_liste);
    (3..9).for_each(|count| check_print_liste(squares(&mut random, count)));
}

/// Lists of lists, the smallest first.
pub fn lists_of_lists() -> Vec<Vec<Vec<At>>> {
    let mut random = seeded(8);
    let mut lengths = vec![vec![], vec![2], vec![3, 1], vec![1, 3], vec![2, 1, 2], vec![0]];
    for round in 0..40 {
        let greatest = 1 + random.below(10);
        let mut some: Vec<usize> =
            (0..round / 5).map(|_| random.below(greatest + 1)).chain([greatest]).collect();
        random.shuffle(&mut some);
        lengths.push(some);
    }
    let fill = |lengths: Vec<usize>| {
        lengths.into_iter().map(|count| squares(&mut random, count)).collect()
    };
    lengths.into_iter().map(fill).chain([vec![vec![(1, 2)]; 2]]).collect()
}

fn greatest_length(lists: &[Vec<At>]) -> usize {
    lists.iter().map(Vec::len).max().unwrap_or(0)
}

pub fn check_max_longueur(lists: Vec<Vec<At>>) {
    shrink(
        lists,
        |it| format!("max_longueur({it:?})"),
        |it| less_one(it),
        |lists| {
            let mistake = match lists.len() {
                0 => "with no list, the answer must be 0",
                1 => "with one list, the answer must be the number of its couples",
                _ => {
                    "it is right with any one of these lists left out: the answer must be the greatest of their lengths"
                }
            };
            let came = tp::max_longueur(&list(lists.iter().map(|pieces| couples(pieces))));
            assert_eq!(came, greatest_length(lists), "{mistake}");
        },
    );
}

pub fn max_longueur() {
    lists_of_lists().into_iter().for_each(check_max_longueur);
    trial("max_longueur of 100 lists, each longer than the last", || {
        let listes = list((1..=100).map(|count| couples(&vec![(0, 0); count])));
        assert_eq!(
            tp::max_longueur(&listes),
            100,
            "the answer must be right for many long lists too"
        );
    });
}

pub fn check_maximales(lists: Vec<Vec<At>>) {
    shrink(
        lists,
        |it| format!("maximales({it:?})"),
        |it| less_one(it),
        |lists| {
            let kept = tp::maximales(&list(lists.iter().map(|pieces| couples(pieces))));
            let came: Vec<Vec<At>> = elements(&kept).into_iter().map(squares_of).collect();
            let mut expected = lists.clone();
            expected.retain(|pieces| pieces.len() == greatest_length(lists));
            let count = |all: &[Vec<At>], one| all.iter().filter(|&other| other == one).count();
            if lists.iter().chain(&came).all(|one| count(&came, one) == count(&expected, one)) {
                return;
            }
            let mistake = match came.iter().find(|pieces| !expected.contains(pieces)) {
                Some(other) if lists.contains(other) => {
                    "it keeps a list that is not among the longest"
                }
                Some(_) => "it returns a list that it was not given",
                None if came.len() < expected.len() => "it drops a list of the greatest length",
                None => "it keeps a list more often than it was given",
            };
            assert_eq!(came, expected, "the lists may come in any order\n{mistake}");
        },
    );
}

pub fn maximales() {
    lists_of_lists().into_iter().for_each(check_maximales);
}
