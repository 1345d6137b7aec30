//! An exact solver for grid escape puzzles.
