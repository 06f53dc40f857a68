//! Brute force, and the TP's search carried on past its first solution.
