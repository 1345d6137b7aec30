//! Tests of `analyze`, and of the other questions that can be asked about a whole level.
//!
//! Most tests run on thousands of small random levels (`levels`), and compare each finding with a
//! brute-force search (`brute_force`). That search uses only `Game`, so it shares no code with the
//! analysis except the rules.

mod brute_force;
mod budgets;
mod ids;
mod levels;
mod obstacles;
mod routes;
mod scores;
mod survey;
