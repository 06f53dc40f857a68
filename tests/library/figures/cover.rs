//! Chapter 4: the running example's tree, a node that leaves its ring, and the links of a cover.

use backtracking::cover::links::Links;
use backtracking::cover::rings::{Node, Rings};
use backtracking::cover::{Kind, Problem, matrix};

use super::canvas::{BLUE, Canvas, FAINT, INK, ORANGE, PAPER, Point, TINTS};
use super::tree::Tree;

const ITEMS: [&str; 5] = ["a", "b", "c", "d", "e"];
const OPTIONS: [&[usize]; 5] = [&[1, 4], &[0, 3, 4], &[1, 2], &[0, 4], &[2]];

pub fn all() -> Vec<(&'static str, String)> {
    let mut problem = Problem::new();
    for name in ITEMS {
        problem.add_item(name, Kind::Primary).unwrap();
    }
    for items in OPTIONS {
        problem.add_option(items).unwrap();
    }
    let tree = Tree::of(|sketcher| matrix::search(&problem, sketcher));
    let links = Links::new(&problem);
    let mut covered = links.clone();
    covered.cover_item(0);
    vec![
        ("tree.svg", tree.draw_labels(72.0, |chosen| format!("{chosen:?}"))),
        ("unlink.svg", before_and_after_unlink()),
        ("links.svg", draw_links(&links)),
        ("cover.svg", draw_links(&covered)),
    ]
}

/// The ring 0, 5, 2, and the same once 5 has left it.
fn before_and_after_unlink() -> String {
    let (mut rings, mut canvas) = (Rings::new(6), Canvas::default());
    rings.link_last(0, 5);
    rings.link_last(0, 2);
    paint_ring(&mut canvas, &rings, 40.0);
    rings.unlink(5);
    paint_ring(&mut canvas, &rings, 360.0);
    canvas.text((280.0, 68.0), 14.0, INK, "unlink(5)");
    canvas.arrow((240.0, 86.0), (320.0, 86.0), 0.0, INK);
    canvas.finish((560.0, 170.0))
}

fn paint_ring(canvas: &mut Canvas, rings: &Rings, left: f64) {
    let nodes = [(0, (left, 132.0)), (5, (left + 80.0, 36.0)), (2, (left + 160.0, 132.0))];
    let place = |node| nodes.iter().find(|(other, _)| *other == node).unwrap().1;
    for (node, from) in nodes {
        for (to, colour, aside) in
            [(rings.next(node), BLUE, 0.022), (rings.previous(node), ORANGE, 0.08)]
        {
            // Up to four arrows join two nodes, and each has its own lane.
            let to = place(to);
            let (dx, dy) = ((to.1 - from.1) * aside, (from.0 - to.0) * aside);
            canvas.arrow((from.0 + dx, from.1 + dy), (to.0 + dx, to.1 + dy), 19.0, colour);
        }
        canvas.circle(from, 17.0, PAPER, INK);
        canvas.text(from, 16.0, INK, node);
    }
}

/// Where each node stands: the heads in a line, then the 1s as they are in the matrix.
fn places() -> Vec<Point> {
    let x = |item: usize| 92.0 + 54.0 * item as f64;
    let mut places: Vec<Point> = (0..ITEMS.len()).map(|item| (x(item), 56.0)).collect();
    for (option, items) in OPTIONS.iter().enumerate() {
        places.extend(items.iter().map(|&item| (x(item), 108.0 + 44.0 * option as f64)));
    }
    places
}

/// Draws what each ring holds, without the link that closes it. What has left its ring is faint.
fn draw_links(links: &Links) -> String {
    let (mut canvas, places, root) = (Canvas::default(), places(), (34.0, 56.0));
    let open: Vec<Node> = links.open.after(links.root()).collect();
    let mut linked = open.clone();
    for node in ITEMS.len()..places.len() {
        for other in links.others(node).take(1).filter(|&other| other > node) {
            canvas.dashes(&[places[node], places[other]], FAINT);
        }
    }
    let mut ring = vec![root];
    for (item, &(x, y)) in places[..ITEMS.len()].iter().enumerate() {
        if open.contains(&item) {
            ring.push((x, y));
        } else {
            ring.extend([(x - 26.0, y), (x - 18.0, y - 23.0), (x + 18.0, y - 23.0), (x + 26.0, y)]);
        }
    }
    canvas.line(&ring, ORANGE);
    for item in 0..ITEMS.len() {
        let column: Vec<Node> = links.columns.after(item).collect();
        let ring: Vec<Point> = [item].iter().chain(&column).map(|&node| places[node]).collect();
        canvas.line(&ring, BLUE);
        canvas.text((places[item].0, 16.0), 13.0, INK, links.sizes[item]);
        linked.extend(column);
    }
    canvas.circle(root, 7.0, ORANGE, ORANGE);
    for (node, &at) in places.iter().enumerate() {
        let (fill, ink) = if linked.contains(&node) { (TINTS[0], INK) } else { (PAPER, FAINT) };
        if let Some(name) = ITEMS.get(node) {
            canvas.rectangle(at, (26.0, 26.0), PAPER, ink);
            canvas.text(at, 15.0, ink, name);
        } else {
            canvas.circle(at, 12.0, fill, ink);
            canvas.text(at, 12.0, ink, node);
        }
    }
    canvas.finish((350.0, 320.0))
}
