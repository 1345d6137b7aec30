//! The manual lists every mistake that the judge can name.

#[test]
fn every_known_mistake_is_in_the_manual() {
    let manual = include_str!("../../../docs/causes.md");
    for id in talchul_judge::mistake_ids() {
        assert!(manual.contains(&format!("`{id}`")), "{id}");
    }
}
