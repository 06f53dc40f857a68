//! Chapter 4. Each step starts with the smallest inputs, and ends with seeded ones.

use backtracking::cover::links::{Branching, Links};
use backtracking::cover::matrix::{self, Rest};
use backtracking::cover::rings::{Node, Rings};
use backtracking::cover::{Item, OptionId, queens, sudoku};
use backtracking::puzzle::{Cell, Placement};
use backtracking::search::{Event, Flow, Observer};

use crate::audit::audit;
use crate::covers::{Case, Cover, HANDOUT, Search};
use crate::runner::{seeded, trying};

pub fn is_exact_cover() {
    let judge = |cover: &Cover, chosen: &[OptionId], expected: bool, mistake: &str| {
        trying(format_args!("is_exact_cover({chosen:?}), with{cover}"));
        assert_eq!(cover.problem().is_exact_cover(chosen), expected, "{mistake}");
    };
    let check = |spelling, chosen: &[OptionId], expected, mistake| {
        judge(&Cover::new(spelling), chosen, expected, mistake);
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
        let cover = Cover::planted(&mut random);
        let mut chosen = random.permutation(3);
        judge(&cover, &chosen, true, "these options are a solution");
        judge(&cover, &chosen[1..], false, "some primary items are not held");
        chosen.push(random.below(cover.options.len()));
        judge(&cover, &chosen, false, "the last option holds an item that is held already");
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
    for side in [2, 6, 7 + seeded(42).below(10)] {
        // Each item in turn, as the contract lists them.
        let mut numbers = 0..;
        let cells = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
        for (cell, number) in cells.zip(&mut numbers) {
            assert_eq!(items(side, cell, 2, &[]), [number], "the side is not always 9");
        }
        let pairs = (0..5).flat_map(|group| (1..=side as u16).map(move |digit| (group, digit)));
        for ((group, digit), number) in pairs.zip(numbers) {
            assert_eq!(
                items(side, (0, 1), digit, &[group]),
                [1, number],
                "each group has `side` items"
            );
        }
    }
}

pub fn to_matrix() {
    let mut random = seeded(43);
    let small = ["a: a", "ab: b", "ab: b ab", "a|x: ax", "ab:", HANDOUT].map(Cover::new);
    for cover in small.into_iter().chain((0..30).map(|_| Cover::planted(&mut random))) {
        trying(format_args!("to_matrix(problem), with{cover}"));
        let (came, expected) = (matrix::to_matrix(&cover.problem()), cover.matrix());
        let mistake = if came.iter().map(Vec::len).eq(expected.iter().map(Vec::len)) {
            "a row is true in the columns of its own option's items, and nowhere else"
        } else {
            "a row for each option, and a column for each item, secondary or not"
        };
        assert_eq!(came, expected, "{mistake}");
    }
}

pub fn restrict() {
    let judge =
        |cover: &Cover, [rows, columns]: [&[usize]; 2], row, to: [&[usize]; 2], mistake: &str| {
            let rest = Rest { rows: rows.into(), columns: columns.into() };
            trying(format_args!("restrict(matrix, {rest:?}, {row}), with{cover}"));
            let came = matrix::restrict(&cover.matrix(), &rest, row);
            assert_eq!(
                [&came.rows[..], &came.columns],
                to,
                "those are the rows, then the columns\n{mistake}"
            );
        };
    let check = |spelling, from: [&[usize]; 2], row, to: [&[usize]; 2], mistake| {
        judge(&Cover::new(spelling), from, row, to, mistake);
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
    for round in 0..60 {
        // Every other time, one of the first three rows is chosen already.
        let (cover, earlier) = (Cover::planted(&mut random), vec![random.below(3); round % 2]);
        let mut rows: Vec<OptionId> = (0..cover.options.len()).collect();
        rows.retain(|&row| earlier.iter().all(|&other| !cover.meet(row, other)));
        let row = rows[random.below(rows.len())];
        let left: Vec<OptionId> =
            rows.iter().copied().filter(|&other| !cover.meet(row, other)).collect();
        let columns = [cover.left_by(&earlier), cover.left_by(&[earlier, vec![row]].concat())];
        let rule = "a row goes if it has a 1 in any column of the chosen row";
        judge(&cover, [&rows, &columns[0]], row, [&left, &columns[1]], rule);
    }
}

/// No search of these problems comes near it.
const BUDGET: (u64, &str) = (1_000_000, "does each call branch on one item of what is left?");

pub fn algorithm_x() {
    for case in Case::all(Search::AlgorithmX) {
        let Case { cover, chosen, rows, .. } = &case;
        let rest = Rest { rows: rows.clone(), columns: cover.left_by(chosen) };
        trying(format_args!("algorithm_x, with {rest:?}, chosen = {chosen:?}, and{cover}"));
        audit(&case, BUDGET, |observer| {
            let mut after = chosen.clone();
            let flow =
                matrix::algorithm_x(&cover.problem(), &cover.matrix(), &rest, &mut after, observer);
            (flow, after == *chosen)
        });
    }
}

/// The node before and the node after each of eight nodes.
type Neighbours = [(Node, Node); 8];

/// These nodes are a ring in this order, and the others are alone.
fn ring_of(nodes: &[Node]) -> Neighbours {
    let mut links = std::array::from_fn(|node| (node, node));
    for (&node, &next) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
        links[node].1 = next;
        links[next].0 = node;
    }
    links
}

/// The same, but the first node has left: it alone remembers its neighbours.
fn ring_without_first(nodes: &[Node]) -> Neighbours {
    let mut links = ring_of(&nodes[1..]);
    links[nodes[0]] = ring_of(nodes)[nodes[0]];
    links
}

fn rings(links: Neighbours) -> Rings {
    let mut rings = Rings::new(8);
    for (node, (previous, next)) in links.into_iter().enumerate() {
        rings.set_previous(node, previous);
        rings.set_next(node, next);
    }
    rings
}

/// Rings of `least` to 8 nodes, the shortest first.
fn some_rings(least: usize) -> impl Iterator<Item = Vec<Node>> {
    let mut random = seeded(46);
    (4 * least..36).map(move |k| random.permutation(8)[..k / 4].to_vec())
}

/// Compares every link; `own` is the mistake if one of `moved` is wrong, and `other` if not.
fn check_links(came: &Rings, expected: Neighbours, moved: Node, own: &str, other: &str) {
    for node in std::iter::once(moved).chain(0..8) {
        let mistake = if node == moved { own } else { other };
        let links = (came.previous(node), came.next(node));
        assert_eq!(links, expected[node], "that is (previous, next) of node {node}\n{mistake}");
    }
}

pub fn link_last() {
    for nodes in some_rings(2) {
        let (&node, before) = nodes.split_last().unwrap();
        trying(format_args!("link_last({}, {node}), on the ring {before:?}", nodes[0]));
        let mut rings = rings(ring_of(before));
        rings.link_last(nodes[0], node);
        let own = "the new node comes after the last one, and before the head";
        check_links(&rings, ring_of(&nodes), node, own, "four links change, two of them back");
    }
}

pub fn unlink() {
    for nodes in some_rings(1) {
        trying(format_args!("unlink({}), on the ring {nodes:?}", nodes[0]));
        let mut rings = rings(ring_of(&nodes));
        rings.unlink(nodes[0]);
        let own = "the node keeps its own links, to find its way back";
        let other = "both neighbours must skip the node";
        check_links(&rings, ring_without_first(&nodes), nodes[0], own, other);
    }
}

pub fn relink() {
    for nodes in some_rings(1) {
        trying(format_args!("relink({}), once it has left the ring {nodes:?}", nodes[0]));
        let mut rings = rings(ring_without_first(&nodes));
        rings.relink(nodes[0]);
        let own = "the node's own links were right already";
        let other = "both neighbours must point at the node again";
        check_links(&rings, ring_of(&nodes), nodes[0], own, other);
    }
}

/// The other nodes of the ring of `head`, unless its links disagree.
fn ring(rings: &Rings, head: Node) -> Option<Vec<Node>> {
    let (mut nodes, mut node) = (Vec::new(), head);
    while nodes.len() < 100 && rings.previous(rings.next(node)) == node {
        node = rings.next(node);
        if node == head {
            return Some(nodes);
        }
        nodes.push(node);
    }
    None
}

/// The mistakes of a function that leaves the wrong items open, or the wrong nodes in a column.
type Mistakes = [&'static str; 2];

const UNLINK: Mistakes =
    ["unlink the item from `open`", "unlink every other node of every row of the column"];
const RELINK: Mistakes = [
    "relink the item in `open`",
    "relink every other node of every row of the column, the last row first",
];

/// How `links` differ from those of `cover` once the `covered` items are, if they do.
fn difference(
    links: &Links,
    cover: &Cover,
    covered: &[Item],
    [in_open, in_column]: Mistakes,
) -> Option<String> {
    let differs = |came: Option<Vec<Node>>, expected: &[Node]| match came {
        Some(came) if came == expected => None,
        Some(came) => Some(format!("expected: {expected:?}\ngot:      {came:?}")),
        None => Some(format!("expected: {expected:?}\ngot:      a broken ring")),
    };
    let open: Vec<Item> = (0..cover.primary).filter(|item| !covered.contains(item)).collect();
    if let Some(sides) = differs(ring(&links.open, cover.items()), &open) {
        return Some(format!("{sides}\nthose are the items of `open`\n{in_open}"));
    }
    // The heads come first, then a node for each item of each option.
    let entries = cover.options.iter().flat_map(|row| row.iter().map(move |&item| (item, row)));
    let mut columns = vec![Vec::new(); cover.items()];
    for (node, (item, row)) in (cover.items()..).zip(entries) {
        // A covered column is frozen: later covers leave it alone.
        let mut earlier = covered.iter().take_while(|&&other| other != item);
        columns[item].extend(earlier.all(|other| !row.contains(other)).then_some(node));
    }
    for (item, nodes) in columns.iter().enumerate() {
        let own = "a covered item's own column stays whole";
        let mistake = if covered.contains(&item) { own } else { in_column };
        if let Some(sides) = differs(ring(&links.columns, item), nodes) {
            return Some(format!("{sides}\nthose are the nodes of column {item}\n{mistake}"));
        }
        let (size, expected) = (links.sizes[item], nodes.len());
        if size as usize != expected {
            let count = "the size follows each node that leaves or rejoins that column";
            return Some(format!("sizes[{item}] is {size}, and should be {expected}\n{count}"));
        }
    }
    None
}

/// Problems, each with items to cover in turn.
fn covers() -> Vec<(Cover, Vec<Item>)> {
    let mut random = seeded(49);
    let small = ["|x:", "a:", "ab: ab", "ab: ab b ab", "a|x: xa", "abc: bac", HANDOUT];
    let small = small.map(|spelling| (Cover::new(spelling), vec![0]));
    let seeded =
        (0..48).map(|k| (Cover::planted(&mut random), random.permutation(10)[..=k / 8].into()));
    small.into_iter().chain(seeded).collect()
}

pub fn cover_item() {
    for (cover, items) in covers() {
        let problem = cover.problem();
        let mut links = Links::new(&problem);
        for k in 1..=items.len() {
            trying(format_args!("cover_item on {:?} in turn, with{cover}", &items[..k]));
            links.cover_item(items[k - 1]);
            difference(&links, &cover, &items[..k], UNLINK).inspect(|how| panic!("{how}"));
        }
    }
}

pub fn uncover_item() {
    for (cover, items) in covers() {
        let problem = cover.problem();
        let mut links = Links::new(&problem);
        // With no option and no primary item, covering changes nothing. So that case needs no
        // other function, and a blank here is told as this step's own.
        items.iter().filter(|_| cover.primary > 0).for_each(|&item| links.cover_item(item));
        for (k, &item) in items.iter().enumerate().rev() {
            let covered = &items[..=k];
            trying(format_args!("uncover_item({item}), with {covered:?} covered, and{cover}"));
            // Or doing nothing would undo a `cover_item` that does nothing.
            difference(&links, &cover, covered, UNLINK).inspect(|how| panic!("{how}"));
            links.uncover_item(item);
            difference(&links, &cover, &items[..k], RELINK).inspect(|how| panic!("{how}"));
        }
    }
}

pub fn fewest_options() {
    let check = |spelling: &str, expected: Option<Item>, mistake: &str| {
        let cover = Cover::new(spelling);
        trying(format_args!("fewest_options(), with{cover}"));
        assert_eq!(Links::new(&cover.problem()).fewest_options(), expected, "{mistake}");
    };
    check(":", None, "the root is no item");
    check("a: a", Some(0), "the only open item is the best");
    check("ab: a ab", Some(1), "return the item with the least size, not the first or its size");
    check("abc: ab ac", Some(1), "when several tie, keep the first");
    check("ab: a", Some(1), "an item with no option is the best of all: it ends the branch");
    check("a|x: a a", Some(0), "look only at the ring `open`, where no secondary item is");
    let (mut random, problem) = (seeded(51), Cover::new("abcdefgh:").problem());
    for nodes in some_rings(1).flat_map(|nodes| vec![nodes; 4]) {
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

/// An observer for the moves that come before the search under trial.
struct Deaf;

impl Observer<OptionId, [OptionId]> for Deaf {
    fn see(&mut self, _: Event<'_, OptionId, [OptionId]>) -> Flow {
        Flow::Continue(())
    }
}

pub fn dance() {
    for (branching, search) in
        [(Branching::First, Search::DanceFirst), (Branching::Fewest, Search::DanceFewest)]
    {
        for case in Case::all(search) {
            let Case { cover, chosen, .. } = &case;
            trying(format_args!(
                "dance({branching:?}), with {chosen:?} selected already, and{cover}"
            ));
            audit(&case, BUDGET, |observer| {
                let problem = cover.problem();
                let (mut links, mut covered) = (Links::new(&problem), Vec::new());
                for &option in chosen {
                    let earlier: usize = cover.options[..option].iter().map(Vec::len).sum();
                    covered.extend(&cover.options[option]);
                    links.cover_item(cover.options[option][0]);
                    links.select(cover.items() + earlier, &mut Deaf);
                }
                let flow = links.dance(branching, observer);
                (
                    flow,
                    links.chosen == *chosen
                        && difference(&links, cover, &covered, RELINK).is_none(),
                )
            });
        }
    }
}

pub fn queens_problem() {
    for n in (1..=8).chain([9 + seeded(413).below(5)]) {
        trying(format_args!("queens_problem({n})"));
        let problem = queens::queens_problem(n).expect("so few queens are within the limits");
        assert_eq!(problem.options().len(), n * n, "there is an option for each square");
        let square = |option: OptionId| (option / n, option % n);
        for (a, b) in problem.options().flat_map(|b| (0..b).map(move |a| (a, b))) {
            let ((i, j), (x, y)) = (square(a), square(b));
            let attack = i == x || j == y || i.abs_diff(x) == j.abs_diff(y);
            let meet = problem.items_of(a).iter().any(|item| problem.items_of(b).contains(item));
            let rule = "two options share an item exactly when their queens attack each other";
            assert_eq!(
                meet, attack,
                "do the squares ({i}, {j}) and ({x}, {y}) share an item?\n{rule}"
            );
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
                "a primary item has the squares {line:?}\na solution may leave them empty: that item is secondary"
            );
        }
        let all = (0..n).all(|k| primary.contains(&row(k)))
            || (0..n).all(|k| primary.contains(&column(k)));
        assert!(all, "each row must have its queen: that item is primary");
    }
}
