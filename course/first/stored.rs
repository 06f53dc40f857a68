//! What the `src/bin/first.rs` of a copy made by release 1.1 names. That file is the student's, so
//! it must go on building. The steps' own description of each search now tells all this.

pub enum State {
    Moves,
    AllQueens(usize),
    FirstQueens(usize),
}

pub fn returned(_solutions: u64, _queens: &[usize]) {}
