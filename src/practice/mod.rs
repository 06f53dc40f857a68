//! Chapter 8: six problems, each with a search of its own.
//!
//! ```
//! use backtracking::practice::count_paths;
//!
//! assert_eq!(count_paths(&vec![vec![true; 3]; 3]), 12);
//! ```

mod colour;
mod knapsack;
mod paths;
mod subset_sum;
mod takuzu;
mod tour;

pub use colour::colour;
pub use knapsack::knapsack;
pub use paths::count_paths;
pub use subset_sum::subset_sum;
pub use takuzu::takuzu;
pub use tour::knights_tour;
