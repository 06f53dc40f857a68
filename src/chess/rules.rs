//! The rules of the three pieces that the TP leaves out, in the form of its `valide_reine`.

use crate::tp::{Couple, Liste};

/// Whether a bishop at column `x` and row `y` shares no diagonal with those of `part`.
pub fn valide_fou(x: usize, y: usize, part: &Liste<Couple>) -> bool {
    // Exercise: say whether no bishop of part is on a diagonal through (x, y)
    part.iter().all(|fou| fou.i.abs_diff(x) != fou.j.abs_diff(y))
}

/// Whether a king at `(x, y)` is neither on nor next to one of `part`, not even by a corner.
pub fn valide_roi(x: usize, y: usize, part: &Liste<Couple>) -> bool {
    // Exercise: say whether no king of part is on or next to (x, y)
    part.iter().all(|roi| roi.i.abs_diff(x) > 1 || roi.j.abs_diff(y) > 1)
}

/// Whether a knight at `(x, y)` is neither on one of `part` nor a move away from one.
pub fn valide_cavalier(x: usize, y: usize, part: &Liste<Couple>) -> bool {
    // Exercise: say whether no knight of part is on (x, y) or a move away
    part.iter().all(|cavalier| {
        let gap = (cavalier.i.abs_diff(x), cavalier.j.abs_diff(y));
        !matches!(gap, (0, 0) | (1, 2) | (2, 1))
    })
}
