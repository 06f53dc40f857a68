//! Chapter 5: satisfiability, and any Sudoku through it.
