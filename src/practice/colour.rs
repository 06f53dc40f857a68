//! Colouring a graph.

use crate::probe;

/// A colour below `colours` for each vertex, different from its neighbours'. `neighbours[v]` lists
/// those of the vertex `v`. An edge is listed at both its ends, and never joins a vertex to itself.
pub fn colour(neighbours: &[Vec<usize>], colours: usize) -> Option<Vec<usize>> {
    // Exercise: give each vertex a colour that none of its neighbours has
    let mut painted = vec![None; neighbours.len()];
    let done = paint(neighbours, colours, 0, &mut painted);
    done.then(|| painted.into_iter().flatten().collect())
}

// Solution only, from here on.

/// Whether the vertices that have no colour yet can all be given one. If so, they keep it.
/// So far, the colours `0..used` have served.
fn paint(
    neighbours: &[Vec<usize>],
    colours: usize,
    used: usize,
    painted: &mut [Option<usize>],
) -> bool {
    let _call = probe::call(&painted);
    // The colours that have not served are all alike: if one of them fails, so do the others.
    let worth_trying = colours.min(used + 1);
    let tightest = (0..painted.len())
        .filter(|&vertex| painted[vertex].is_none())
        .map(|vertex| (vertex, colours_left(&neighbours[vertex], worth_trying, painted)))
        .min_by_key(|(_, left)| left.len());
    let Some((vertex, left)) = tightest else {
        return true; // Every vertex has a colour.
    };
    for colour in left {
        painted[vertex] = Some(colour);
        if paint(neighbours, colours, used.max(colour + 1), painted) {
            return true;
        }
        painted[vertex] = None;
    }
    false
}

/// The colours below `bound` that no vertex of `around` has.
fn colours_left(around: &[usize], bound: usize, painted: &[Option<usize>]) -> Vec<usize> {
    (0..bound)
        .filter(|&colour| around.iter().all(|&other| painted[other] != Some(colour)))
        .collect()
}

// What the ideas bought, on the graph of `practice colour`: 743,062 calls with neither,
// 29,302 with one new colour only, and 1,715 with the tightest vertex first as well.
