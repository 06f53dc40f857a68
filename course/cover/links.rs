//! The steps of the rings, and of dancing links on them.

use backtracking::cover::links::{Branching, Links};
use backtracking::cover::rings::{Node, Rings};
use backtracking::cover::{Item, OptionId};
use backtracking::search::{Event, Flow, Observer};

use super::BUDGET;
use crate::audit::audit;
use crate::choices::{Case, Search};
use crate::covers::{Cover, HANDOUT, cases};
use crate::runner::{calls, seeded, shrink, trial, trying};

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

/// Makes a `change` to the node `moved`, and compares every link. The first of the `mistakes` is for
/// a link of that node, and the second for a link of its neighbours that has to change.
fn check_links(
    input: String,
    [before, expected]: [Neighbours; 2],
    change: impl FnOnce(&mut Rings),
    moved: Node,
    [own, beside]: [&str; 2],
) {
    trial(input, || {
        let mut came = rings(before);
        change(&mut came);
        for node in std::iter::once(moved).chain(0..8) {
            let (links, was, due) =
                ((came.previous(node), came.next(node)), before[node], expected[node]);
            let is_unmade =
                (was.0 != due.0 && links.0 != due.0) || (was.1 != due.1 && links.1 != due.1);
            let mistake = match is_unmade {
                _ if node == moved => own,
                true => beside,
                false => "a link has changed that must stay as it was",
            };
            assert_eq!(links, due, "that is (previous, next) of node {node}\n{mistake}");
        }
    });
}

pub fn link_last() {
    for nodes in some_rings(2) {
        let (&node, before) = nodes.split_last().unwrap();
        let input = format!("link_last({}, {node}), on the ring {before:?}", nodes[0]);
        let own = "the new node must point back at the old last node, and on to the head";
        let beside =
            "the old last node must point on to the new one, and the head must point back at it";
        let change = |rings: &mut Rings| rings.link_last(nodes[0], node);
        check_links(input, [ring_of(before), ring_of(&nodes)], change, node, [own, beside]);
    }
}

pub fn unlink() {
    for nodes in some_rings(1) {
        let input = format!("unlink({}), on the ring {nodes:?}", nodes[0]);
        let mistakes = [
            "the node must keep its own links, to find its way back",
            "both neighbours must skip the node",
        ];
        let states = [ring_of(&nodes), ring_without_first(&nodes)];
        check_links(input, states, |rings| rings.unlink(nodes[0]), nodes[0], mistakes);
    }
}

pub fn relink() {
    for nodes in some_rings(1) {
        let input = format!("relink({}), once it has left the ring {nodes:?}", nodes[0]);
        let mistakes = [
            "the node's own links were right already, and must not change",
            "both neighbours must point at the node again",
        ];
        let states = [ring_without_first(&nodes), ring_of(&nodes)];
        check_links(input, states, |rings| rings.relink(nodes[0]), nodes[0], mistakes);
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

/// The mistakes of a function that leaves the wrong items open, the wrong nodes in a column, or a
/// wrong size.
type Mistakes = [&'static str; 3];

const SIZES: &str = "a size must be the number of nodes in its column, without the head";
const UNLINK: Mistakes = [
    "`open` must be a ring of the primary items that are not covered, in order",
    "each other column must lose its nodes in the rows of the covered column, and keep the rest as a ring",
    SIZES,
];
const RELINK: Mistakes = [
    "`open` must be as it was before that item was covered",
    "each column must be as it was before that item was covered",
    SIZES,
];
const RESTORE: Mistakes = [
    "`open` ends changed: the links must end as they began, with each cover undone once, in the reverse order",
    "a column ends changed: the links must end as they began, with each cover undone once, in the reverse order",
    "a size ends changed: the links must end as they began, with each cover undone once, in the reverse order",
];

/// How `links` differ from those of `cover` once the `covered` items are, if they do.
fn difference(
    links: &Links,
    cover: &Cover,
    covered: &[Item],
    [in_open, in_column, in_size]: Mistakes,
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
    let options = cover.options.iter().enumerate();
    let option_of = Vec::from_iter(options.flat_map(|(option, row)| vec![option; row.len()]));
    for (item, nodes) in columns.iter().enumerate() {
        let own = "a covered item's own column must stay as it was just before its cover";
        let mistake = if covered.contains(&item) { own } else { in_column };
        if let Some(sides) = differs(ring(&links.columns, item), nodes) {
            let options = Vec::from_iter(nodes.iter().map(|node| option_of[node - cover.items()]));
            return Some(format!(
                "{sides}\nthose are the nodes of column {item}; the expected ones are in the options {options:?}\n{mistake}"
            ));
        }
        let (size, expected) = (links.sizes[item], nodes.len());
        if size as usize != expected {
            return Some(format!("sizes[{item}] is {size}, and should be {expected}\n{in_size}"));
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
    calls("link_last");
    for (cover, items) in covers() {
        let describe = |items: &[Item]| format!("cover_item on {items:?} in turn, with{cover}");
        trial(format_args!("Links::new, before {items:?} are covered, with{cover}"), || {
            let problem = cover.problem();
            let mut links = Links::new(&problem);
            for k in 1..=items.len() {
                trying(describe(&items[..k]));
                links.cover_item(items[k - 1]);
                difference(&links, &cover, &items[..k], UNLINK).inspect(|how| panic!("{how}"));
            }
        });
    }
}

pub fn uncover_item() {
    ["link_last", "cover_item"].into_iter().for_each(calls);
    for (cover, items) in covers() {
        let describe = |covered: &[Item]| {
            let item = covered[covered.len() - 1];
            format!("uncover_item({item}), with {covered:?} covered, and{cover}")
        };
        trial(format_args!("Links::new, before {items:?} are covered, with{cover}"), || {
            let problem = cover.problem();
            let mut links = Links::new(&problem);
            // With no option and no primary item, covering changes nothing. So that case needs no
            // other function, and a blank here is told as this step's own.
            items.iter().filter(|_| cover.primary > 0).for_each(|&item| links.cover_item(item));
            // Or doing nothing would undo a `cover_item` that does nothing.
            difference(&links, &cover, &items, UNLINK).inspect(|how| panic!("{how}"));
            for (k, &item) in items.iter().enumerate().rev() {
                trying(describe(&items[..=k]));
                links.uncover_item(item);
                difference(&links, &cover, &items[..k], RELINK).inspect(|how| panic!("{how}"));
            }
        });
    }
}

/// Tries `fewest_options` on `links`, whose `open` holds these items.
fn check_fewest(links: &Links, open: &[Item]) {
    let (came, sizes) = (links.fewest_options(), &links.sizes);
    let expected = open.iter().copied().min_by_key(|&item| sizes[item]);
    let mistake = match (came, expected) {
        (Some(item), Some(best)) if open.contains(&item) => match sizes[best] {
            least if least == sizes[item] => {
                "several items tie: the answer must be the first of them in `open`"
            }
            0 => "an item with no option is the best of all: it ends the branch",
            _ => "another open item has fewer options",
        },
        (None, Some(best)) if sizes[best] == 0 => {
            "an item with no option is still open, and the best of all"
        }
        (None, _) => "an item is open, so there is an answer",
        _ => {
            "that is no open item: the answer must be an item of the ring `open`, not its root, or None if it has none"
        }
    };
    assert_eq!(came, expected, "{mistake}");
}

pub fn fewest_options() {
    calls("link_last");
    for cover in
        [":", "a: a", "ab: a ab", "ab: b ab", "abc: ab ac", "ab: a", "a|x: a a"].map(Cover::new)
    {
        trial(format_args!("fewest_options(), with{cover}"), || {
            check_fewest(&Links::new(&cover.problem()), &Vec::from_iter(0..cover.primary));
        });
    }
    let (mut random, problem) = (seeded(51), Cover::new("abcdefgh:").problem());
    for nodes in some_rings(1).flat_map(|nodes| vec![nodes; 4]) {
        // The ring is made by hand, and the sizes too: none is under the best one's.
        let (mut sizes, best) = (vec![0; 8], random.below(nodes.len()));
        let least = [0, 1, 5, 70_000][random.below(4)];
        for (k, &item) in nodes.iter().enumerate() {
            sizes[item] = least + u32::from(k < best) + u32::from(k != best && random.chance(50));
        }
        trial(format!("fewest_options(), with open {nodes:?} and sizes {sizes:?}"), || {
            let mut links = Links::new(&problem);
            (links.open, links.sizes) = (Rings::new(9), sizes);
            nodes.iter().for_each(|&item| links.open.link_last(8, item));
            check_fewest(&links, &nodes);
        });
    }
}

/// An observer for the moves that come before the search under trial.
struct Deaf;

impl Observer<OptionId, [OptionId]> for Deaf {
    fn see(&mut self, _: Event<'_, OptionId, [OptionId]>) -> Flow {
        Flow::Continue(())
    }
}

/// Runs `dance` on the links of `cover`, in which the options of `case` are selected.
fn check_dance(cover: &Cover, case: &Case, branching: Branching) {
    audit(case, BUDGET, |observer| {
        let problem = cover.problem();
        let (mut links, mut covered) = (Links::new(&problem), Vec::new());
        for &option in &case.chosen {
            let earlier: usize = cover.options[..option].iter().map(Vec::len).sum();
            covered.extend(&cover.options[option]);
            links.cover_item(cover.options[option][0]);
            links.select(cover.items() + earlier, &mut Deaf);
        }
        let flow = links.dance(branching, observer);
        let is_undone = links.chosen == case.chosen;
        if flow.is_continue() && is_undone && !observer.is_stopped() {
            difference(&links, cover, &covered, RESTORE).inspect(|how| panic!("{how}"));
        }
        (flow, is_undone)
    });
}

pub fn dance() {
    ["link_last", "cover_item"].into_iter().for_each(calls);
    for (branching, search) in
        [(Branching::First, Search::DanceFirst), (Branching::Fewest, Search::DanceFewest)]
    {
        for (cover, case) in cases(search) {
            let describe = |Case { chosen, .. }: &Case| {
                format!("dance({branching:?}), with {chosen:?} selected already, and{cover}")
            };
            shrink(case, describe, Case::next, |case| check_dance(&cover, case, branching));
        }
    }
}
