//! What users stored with each release still opens, whole. Never make the samples of
//! `tests/data/stored` again: a later format adds a folder beside the others.

mod release_1_0;
mod release_1_1;
mod release_1_2;
