//! What the programs of chapters 0 and 8 name. A copy has each `main` only with its chapter.

pub use super::example::Example;

mod first;
pub use first::{first, main_knowing};

mod practice;
pub use practice::main;
