//! Chapter 4. Each step starts with the smallest inputs, and ends with seeded ones.

use backtracking::cover::links::{Branching, Links};
use backtracking::cover::matrix::{self, Rest};
use backtracking::cover::rings::{Node, Rings};
use backtracking::cover::{Item, OptionId, queens, sudoku};
use backtracking::puzzle::{Cell, Placement};
use backtracking::search::STOP;

use crate::covers::{HANDOUT, check_branching, check_search, picture, planted, problem, show};
use crate::runner::{Chapter, Step, seeded, trying};

#[rustfmt::skip]
pub const CHAPTER: Chapter = Chapter { name: "cover", steps: &[
    Step { id: "4.1", function: "is_exact_cover", points: 3, needs: &[], check: is_exact_cover },
    Step { id: "4.2", function: "sudoku_items", points: 2, needs: &[], check: sudoku_items },
    Step { id: "4.3", function: "to_matrix", points: 2, needs: &[], check: to_matrix },
    Step { id: "4.4", function: "restrict", points: 4, needs: &[], check: restrict },
    Step { id: "4.5", function: "algorithm_x", points: 5, needs: &["restrict"], check: algorithm_x },
    Step { id: "4.6", function: "link_last", points: 3, needs: &[], check: link_last },
    Step { id: "4.7", function: "unlink", points: 2, needs: &[], check: unlink },
    Step { id: "4.8", function: "relink", points: 2, needs: &[], check: relink },
    Step { id: "4.9", function: "cover_item", points: 4, needs: &["link_last", "unlink"], check: cover_item },
    Step { id: "4.10", function: "uncover_item", points: 3, needs: &["link_last", "unlink", "relink", "cover_item"], check: uncover_item },
    Step { id: "4.11", function: "fewest_options", points: 2, needs: &["link_last"], check: fewest_options },
    Step { id: "4.12", function: "dance", points: 5, needs: &["link_last", "unlink", "relink", "cover_item", "uncover_item", "fewest_options"], check: dance },
    Step { id: "4.13", function: "queens_problem", points: 3, needs: &[], check: queens_problem },
]};

pub fn is_exact_cover() {
    let check = |spelling: &str, chosen: &[OptionId], expected: bool, mistake: &str| {
        trying(format_args!("is_exact_cover({chosen:?}), with{}", show(spelling)));
        assert_eq!(problem(spelling).is_exact_cover(chosen), expected, "{mistake}");
    };
    check("a: a", &[0], true, "the only item is held once");
    check("ab: a b ab", &[0, 1], true, "count the chosen options only");
    check("ab: a b", &[0], false, "a primary item that no chosen option holds is a failure");
    check("ab: a ab", &[0, 1], false, "a is held twice: count, since a flag cannot tell");
    check("ab: a a", &[0, 1], false, "judge each item on its own, not the total");
    check("a|x: a ax", &[0], true, "a secondary item may be left out");
    check("a|x: a ax", &[1], true, "a secondary item may be held once");
    check("ab|x: ax bx", &[0, 1], false, "a secondary item is held at most once");
    check("|x:", &[], true, "with no primary item, choosing nothing is a solution");
    check(HANDOUT, &[2, 1], true, "the order of the options does not matter");
    let mut random = seeded(41);
    for _ in 0..100 {
        let spelling = planted(&mut random);
        let mut chosen = random.permutation(3);
        check(&spelling, &chosen, true, "these options are a solution");
        check(&spelling, &chosen[1..], false, "some primary items are not held");
        chosen.push(random.below(problem(&spelling).options().len()));
        check(&spelling, &chosen, false, "the last option holds an item that is held already");
    }
}

pub fn sudoku_items() {
    let items = |side: usize, (row, column), digit: u16, groups: &[usize]| {
        let placement = Placement { cell: Cell::new(row, column), digit };
        trying(format_args!("sudoku_items({side}, {placement:?}, &{groups:?})"));
        let mut items = sudoku::sudoku_items(side, placement, groups);
        items.sort();
        items
    };
    assert_eq!(items(4, (0, 0), 1, &[]), [0], "the cell itself is an item");
    assert_eq!(items(4, (1, 2), 3, &[]), [6], "cells are numbered in reading order, from 0");
    assert_eq!(items(4, (0, 0), 1, &[0]), [0, 16], "the digit 1 is the first item of a group");
    assert_eq!(items(4, (0, 0), 3, &[2]), [0, 26], "each group has `side` items, after the cells");
    assert_eq!(items(9, (4, 7), 5, &[4, 16, 23]), [43, 121, 229, 292], "an item for each group");
    for side in [2, 6, 16] {
        // Each item in turn, as the contract lists them.
        let mut numbers = 0..;
        let cells = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
        for (cell, number) in cells.zip(&mut numbers) {
            assert_eq!(items(side, cell, 2, &[]), [number], "the side is not always 9");
        }
        let pairs = (0..5).flat_map(|group| (1..=side as u16).map(move |digit| (group, digit)));
        for ((group, digit), number) in pairs.zip(numbers) {
            assert_eq!(items(side, (0, 1), digit, &[group]), [1, number], "in group {group}");
        }
    }
}

pub fn to_matrix() {
    let mut random = seeded(43);
    let small = ["a: a", "ab: b", "ab: b ab", "a|x: ax", "ab:", HANDOUT].map(String::from);
    for spelling in small.into_iter().chain((0..30).map(|_| planted(&mut random))) {
        trying(format_args!("to_matrix(problem), with{}", show(&spelling)));
        let (came, expected) = (matrix::to_matrix(&problem(&spelling)), picture(&spelling));
        let mistake = if came.iter().map(Vec::len).eq(expected.iter().map(Vec::len)) {
            "a row is true in the columns of its own option's items, and nowhere else"
        } else {
            "a row for each option, and a column for each item, secondary or not"
        };
        assert_eq!(came, expected, "{mistake}");
    }
}

pub fn restrict() {
    let check = |spelling: &str, from: [&[usize]; 2], row, to: [&[usize]; 2], mistake: &str| {
        let rest =
            |[rows, columns]: [&[usize]; 2]| Rest { rows: rows.into(), columns: columns.into() };
        trying(format_args!("restrict(matrix, {:?}, {row}), with{}", rest(from), show(spelling)));
        assert_eq!(matrix::restrict(&picture(spelling), &rest(from), row), rest(to), "{mistake}");
    };
    let (two, five): (&[usize], &[usize]) = (&[0, 1], &[0, 1, 2, 3, 4]);
    check("a: a", [&[0], &[0]], 0, [&[], &[]], "the chosen row goes, and so does its column");
    check("ab: a b", [two, two], 0, [&[1], &[1]], "what the row does not touch stays");
    check("ab: ab b", [two, two], 0, [&[], &[]], "one column in common is enough to drop a row");
    check("ab: a ab", [two, two], 0, [&[], &[1]], "a column stays even if no row is left for it");
    let dropped = "start from `rest`: what it has lost stays lost, and numbers do not change";
    check("abc: a b c", [&[1, 2], &[1, 2]], 1, [&[2], &[2]], dropped);
    check(HANDOUT, [five, five], 1, [&[2, 4], &[1, 2]], "both lists go upwards");
    let mut random = seeded(44);
    for _ in 0..60 {
        // The chosen row is `abc`. The others are made to meet it, or made not to.
        let stays: Vec<bool> = (0..8).map(|row| row > 0 && random.chance(50)).collect();
        let mut spelling = String::from("axbycz: abc");
        for &stays in &stays[1..] {
            let shared = if stays { "" } else { ["a", "b", "c", "bc"][random.below(4)] };
            spelling += &format!(" {shared}{}", ["x", "y", "z", "xz"][random.below(4)]);
        }
        let rows: Vec<usize> = (0..8).filter(|&row| row == 0 || random.chance(80)).collect();
        let left: Vec<usize> = rows.iter().copied().filter(|&row| stays[row]).collect();
        let rule = "a row goes if it has a 1 in any column of the chosen row";
        check(&spelling, [&rows, &[0, 1, 2, 3, 4, 5]], 0, [&left, &[1, 3, 5]], rule);
    }
}

pub fn algorithm_x() {
    check_search("algorithm_x on the whole matrix", |spelling, witness| {
        let (problem, mut chosen) = (problem(spelling), Vec::new());
        let rest = Rest { rows: problem.options().collect(), columns: problem.items().collect() };
        let flow = matrix::algorithm_x(&problem, &picture(spelling), &rest, &mut chosen, witness);
        assert!(flow == STOP || chosen.is_empty(), "undo: `chosen` ends as {chosen:?}, not empty");
        flow
    });
}

/// Eight nodes, of which these are a ring in this order.
fn ring_of(nodes: &[Node]) -> Rings {
    let mut rings = Rings::new(8);
    for (&node, &next) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
        rings.set_next(node, next);
        rings.set_previous(next, node);
    }
    rings
}

/// The same, but `nodes[k]` has left: it alone remembers its neighbours.
fn ring_without(nodes: &[Node], k: usize) -> Rings {
    let (whole, mut rings) = (ring_of(nodes), ring_of(&[&nodes[..k], &nodes[k + 1..]].concat()));
    rings.set_previous(nodes[k], whole.previous(nodes[k]));
    rings.set_next(nodes[k], whole.next(nodes[k]));
    rings
}

/// Rings of `least` to 8 nodes, the shortest first.
fn some_rings(least: usize) -> impl Iterator<Item = Vec<Node>> {
    let mut random = seeded(46);
    (4 * least..36).map(move |k| random.permutation(8)[..k / 4].to_vec())
}

/// Compares every link; `own` is the mistake if one of `moved` is wrong, and `other` if not.
fn check_links(came: &Rings, expected: &Rings, moved: Node, own: &str, other: &str) {
    for node in std::iter::once(moved).chain(0..8) {
        let links = |rings: &Rings| (rings.previous(node), rings.next(node));
        let mistake = if node == moved { own } else { other };
        assert_eq!(links(came), links(expected), "for (previous, next) of node {node}: {mistake}");
    }
}

pub fn link_last() {
    for nodes in some_rings(2) {
        let (&node, before) = nodes.split_last().unwrap();
        trying(format_args!("link_last({}, {node}), on the ring {before:?}", nodes[0]));
        let mut rings = ring_of(before);
        rings.link_last(nodes[0], node);
        let own = "the new node comes after the last one, and before the head";
        check_links(&rings, &ring_of(&nodes), node, own, "four links change, two of them back");
    }
}

pub fn unlink() {
    for nodes in some_rings(1) {
        trying(format_args!("unlink({}), on the ring {nodes:?}", nodes[0]));
        let mut rings = ring_of(&nodes);
        rings.unlink(nodes[0]);
        let own = "the node keeps its own links, to find its way back";
        let other = "both neighbours must skip the node";
        check_links(&rings, &ring_without(&nodes, 0), nodes[0], own, other);
    }
}

pub fn relink() {
    for nodes in some_rings(1) {
        trying(format_args!("relink({}), once it has left the ring {nodes:?}", nodes[0]));
        let mut rings = ring_without(&nodes, 0);
        rings.relink(nodes[0]);
        let own = "the node's own links were right already";
        let other = "both neighbours must point at the node again";
        check_links(&rings, &ring_of(&nodes), nodes[0], own, other);
    }
}

/// Checks that `links` are what covering the `covered` items makes of `whole`.
fn check_covered(links: &Links, whole: &Links, covered: &[Item], verb: &str) {
    let ring = |rings: &Rings, head: Node| {
        let nodes: Vec<Node> = rings.after(head).take(100).collect();
        let linked_back = nodes.iter().chain([&head]).all(|&k| rings.previous(rings.next(k)) == k);
        assert!(linked_back && nodes.len() < 100, "the ring of {head} is broken: {verb} in pairs");
        nodes
    };
    let root = whole.root();
    let open: Vec<Item> = whole.open.after(root).filter(|item| !covered.contains(item)).collect();
    assert_eq!(ring(&links.open, root), open, "for the items of `open`: {verb} the item there");
    for item in 0..root {
        // A covered column is frozen: later covers leave it alone.
        let (earlier, mistake) = match covered.iter().position(|&other| other == item) {
            Some(k) => (&covered[..k], "a covered item's own column stays whole".into()),
            None => (covered, format!("{verb} every other node of every row of the column")),
        };
        let stays = |&node: &Node| whole.others(node).all(|k| !earlier.contains(&whole.item_of(k)));
        let nodes: Vec<Node> = whole.columns.after(item).filter(stays).collect();
        assert_eq!(ring(&links.columns, item), nodes, "for the nodes of column {item}: {mistake}");
        let count = "the size follows each node that leaves or rejoins that column";
        assert_eq!(links.sizes[item] as usize, nodes.len(), "for sizes[{item}]: {count}");
    }
}

/// Problems, each with items to cover in turn.
fn covers() -> Vec<(String, Vec<Item>)> {
    let mut random = seeded(49);
    let small = ["a:", "ab: ab", "ab: ab b ab", "a|x: xa", "abc: bac", HANDOUT];
    let small = small.map(|spelling| (spelling.into(), vec![0]));
    let seeded = (0..60).map(|k| (planted(&mut random), random.permutation(10)[..=k / 10].into()));
    small.into_iter().chain(seeded).collect()
}

pub fn cover_item() {
    trying(format_args!("cover_item(0), with{}", show("|x:")));
    Links::new(&problem("|x:")).cover_item(0);
    for (spelling, items) in covers() {
        let problem = problem(&spelling);
        let (whole, mut links) = (Links::new(&problem), Links::new(&problem));
        for k in 1..=items.len() {
            trying(format_args!(
                "cover_item on {:?} in turn, with{}",
                &items[..k],
                show(&spelling)
            ));
            links.cover_item(items[k - 1]);
            check_covered(&links, &whole, &items[..k], "unlink");
        }
    }
}

pub fn uncover_item() {
    trying(format_args!("uncover_item(0), with{}", show("|x:")));
    Links::new(&problem("|x:")).uncover_item(0);
    for (spelling, items) in covers() {
        let problem = problem(&spelling);
        let (whole, mut links) = (Links::new(&problem), Links::new(&problem));
        items.iter().for_each(|&item| links.cover_item(item));
        for (k, &item) in items.iter().enumerate().rev() {
            let covered = &items[..=k];
            trying(format_args!(
                "uncover_item({item}), with {covered:?} covered, and{}",
                show(&spelling)
            ));
            links.uncover_item(item);
            check_covered(&links, &whole, &items[..k], "relink");
        }
    }
}

pub fn fewest_options() {
    let check = |spelling: &str, expected: Option<Item>, mistake: &str| {
        trying(format_args!("fewest_options(), with{}", show(spelling)));
        assert_eq!(Links::new(&problem(spelling)).fewest_options(), expected, "{mistake}");
    };
    check(":", None, "the root is no item");
    check("a: a", Some(0), "the only open item is the best");
    check("ab: a ab", Some(1), "return the item with the least size, not the first or its size");
    check("abc: ab ac", Some(1), "when several tie, keep the first");
    check("ab: a", Some(1), "an item with no option is the best of all: it ends the branch");
    check("a|x: a a", Some(0), "look only at the ring `open`, where no secondary item is");
    let (mut random, problem) = (seeded(51), problem("abcdefgh:"));
    for nodes in some_rings(1) {
        // The ring is made by hand, and the sizes too: none is under the best one's.
        let (mut links, best) = (Links::new(&problem), random.below(nodes.len()));
        links.open = Rings::new(9);
        nodes.iter().for_each(|&item| links.open.link_last(8, item));
        let least = [0, 1, 5, 70_000][random.below(4)];
        for (k, &item) in nodes.iter().enumerate() {
            links.sizes[item] =
                least + u32::from(k < best) + u32::from(k != best && random.chance(50));
        }
        trying(format_args!("fewest_options(), with open {nodes:?} and sizes {:?}", links.sizes));
        assert_eq!(links.fewest_options(), Some(nodes[best]), "the first of the least in `open`");
    }
}

pub fn dance() {
    for branching in [Branching::First, Branching::Fewest] {
        check_search(&format!("dance({branching:?})"), |spelling, witness| {
            let problem = problem(spelling);
            let mut links = Links::new(&problem);
            let flow = links.dance(branching, witness);
            let undo = "the links end changed: each cover needs its uncover, at a dead end too";
            assert!(flow == STOP || links == Links::new(&problem), "{undo}");
            flow
        });
    }
    check_branching("abc: a a a b b c", Branching::First, &[0, 3, 5]);
    check_branching("abc: a a a b b c", Branching::Fewest, &[5, 3, 0]);
}

pub fn queens_problem() {
    for n in 1..=9 {
        trying(format_args!("queens_problem({n})"));
        let problem = queens::queens_problem(n).expect("so few queens are within the limits");
        assert_eq!(problem.options().len(), n * n, "there is an option for each square");
        let square = |option: OptionId| (option / n, option % n);
        for (a, b) in problem.options().flat_map(|b| (0..b).map(move |a| (a, b))) {
            let ((i, j), (x, y)) = (square(a), square(b));
            let attack = i == x || j == y || i.abs_diff(x) == j.abs_diff(y);
            let meet = problem.items_of(a).iter().any(|item| problem.items_of(b).contains(item));
            let rule = "two options share an item exactly when their queens attack each other";
            let came = if meet { "an item" } else { "no item" };
            assert!(meet == attack, "the squares ({i}, {j}) and ({x}, {y}) share {came}: {rule}");
        }
        let squares = |item| {
            problem
                .options()
                .filter(|&k| problem.items_of(k).contains(&item))
                .map(square)
                .collect::<Vec<_>>()
        };
        let primary: Vec<_> =
            problem.items().filter(|&k| problem.is_primary(k)).map(squares).collect();
        let row = |i| (0..n).map(|j| (i, j)).collect::<Vec<_>>();
        let column = |j| (0..n).map(|i| (i, j)).collect::<Vec<_>>();
        for line in &primary {
            assert!(!line.is_empty(), "a primary item is in no option, so nothing can cover it");
            let needed = (0..n).any(|k| *line == row(k) || *line == column(k));
            assert!(
                needed,
                "a solution may leave the squares {line:?} empty: that item is secondary"
            );
        }
        let all = (0..n).all(|k| primary.contains(&row(k)))
            || (0..n).all(|k| primary.contains(&column(k)));
        assert!(all, "each row must have its queen: that item is primary");
    }
}
