//! The order in which to choose variables, so that a formula soon falls into parts.
//!
//! The formula is a graph, with a node for each variable and for each clause of three or more.
//! *Eliminating* a node removes it, joins its neighbours to one another, and puts them at a greater
//! *height* than its own. Choosing the highest variables first then cuts the graph where it is
//! thin: a chain is cut in its middle, and each half in its own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::sat::Literal;

/// A node with more neighbours is never eliminated: the graph is thick there.
const MOST_NEIGHBOURS: usize = 20;

/// The height of each variable. Those of the graph's thick core all have the greatest.
pub(super) fn heights(variables: usize, clauses: &[&[Literal]]) -> Vec<u32> {
    let mut graph: Vec<Vec<u32>> = vec![Vec::new(); variables];
    for clause in clauses {
        let node = if clause.len() == 2 { clause[0].variable() } else { graph.len() };
        graph.resize(graph.len().max(node + 1), Vec::new());
        for variable in clause.iter().map(|it| it.variable()).filter(|&it| it != node) {
            graph[variable].push(node as u32);
            graph[node].push(variable as u32);
        }
    }
    let (mut heights, mut is_gone) = (vec![0; graph.len()], vec![false; graph.len()]);
    // Few neighbours keep the cuts thin, and a low height keeps the parts even.
    let mut queue: BinaryHeap<_> =
        graph.iter().zip(0..).map(|(around, node)| Reverse((around.len() as u32, node))).collect();
    while let Some(Reverse((cost, node))) = queue.pop() {
        let mut around = std::mem::take(&mut graph[node as usize]);
        around.retain(|&other| other != node && !is_gone[other as usize]);
        around.sort_unstable();
        around.dedup();
        let height = heights[node as usize];
        if around.len() > MOST_NEIGHBOURS {
            continue;
        } else if around.len() as u32 + height > cost {
            queue.push(Reverse((around.len() as u32 + height, node)));
            graph[node as usize] = around;
        } else {
            is_gone[node as usize] = true;
            for other in around.iter().map(|&other| other as usize) {
                heights[other] = heights[other].max(height + 1);
                graph[other].extend(&around);
            }
        }
    }
    (0..variables).map(|node| if is_gone[node] { heights[node] } else { u32::MAX }).collect()
}
