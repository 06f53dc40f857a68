//! The tuned counter of queens.
