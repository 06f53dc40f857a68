//! The steps, as `cargo test` builds them. Before a test Cargo builds every program of `src/bin`,
//! and an error in one would stop the steps. Before an example it builds none.

include!("steps/main.rs");
