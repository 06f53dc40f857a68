//! Making puzzles that have one solution and no clue to spare.
