//! The tuned Sudoku solver.
