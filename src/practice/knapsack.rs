//! The most valuable load that a bag can carry.

use crate::probe;

/// The indices of the most valuable load, each at most once, in any order. An item is
/// (weight, value). All the weights fit a `u64` together, and so do all the values.
pub fn knapsack(items: &[(u64, u64)], capacity: u64) -> Vec<usize> {
    // Exercise: find the most valuable load that is not too heavy
    let mut best = Load::default();
    pack(&by_value_for_weight(items), capacity, &mut Load::default(), &mut best);
    best.indices
}

// Solution only, from here on.

struct Item {
    index: usize,
    weight: u64,
    value: u64,
}

#[derive(Clone, Debug, Default)]
struct Load {
    indices: Vec<usize>,
    value: u64,
}

/// Tries to beat `best` by adding to `load` some of `items`, of weight `room` at most.
fn pack(items: &[Item], room: u64, load: &mut Load, best: &mut Load) {
    let _call = probe::call(load);
    if load.value > best.value {
        *best = load.clone();
    }
    let Some((item, others)) = items.split_first() else { return };
    if load.value + bound(items, room) <= best.value {
        return;
    }
    // Taking comes first: it finds a good load early, and a good load prunes more.
    if item.weight <= room {
        load.indices.push(item.index);
        load.value += item.value;
        pack(others, room - item.weight, load, best);
        load.value -= item.value;
        load.indices.pop();
    }
    pack(others, room, load, best);
}

/// The most that `room` could hold if items could be cut. Whole items never do better.
fn bound(items: &[Item], mut room: u64) -> u64 {
    let mut value = 0;
    for item in items {
        if item.weight > room {
            let slice = product(item.value, room) / u128::from(item.weight);
            return value + slice as u64;
        }
        room -= item.weight;
        value += item.value;
    }
    value
}

/// The items that are worth something, the most value for its weight first.
fn by_value_for_weight(items: &[(u64, u64)]) -> Vec<Item> {
    let mut sorted = Vec::new();
    for (index, &(weight, value)) in items.iter().enumerate() {
        if value > 0 {
            sorted.push(Item { index, weight, value });
        }
    }
    // Two fractions compare as their cross products do, and nothing is rounded.
    sorted.sort_by(|a, b| product(b.value, a.weight).cmp(&product(a.value, b.weight)));
    sorted
}

fn product(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

// What the idea bought, on the items of `practice knapsack`: 4,372 calls without `bound`,
// and 33 with it.
