//! The `talchul` program.

fn main() {}
