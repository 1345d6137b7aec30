//! The levels that come with talchul.

/// The levels that `talchul play` and the web app offer, each as the text of a level file.
///
/// The first twelve introduce keys, water, blocks and tilting, and then mix them. Each of the last
/// four teaches one more mechanic.
pub const BUILT_IN_LEVELS: [&str; 16] = [
    include_str!("../levels/01-first-key.toml"),
    include_str!("../levels/02-locksmith.toml"),
    include_str!("../levels/03-high-water.toml"),
    include_str!("../levels/04-any-way-out.toml"),
    include_str!("../levels/05-look-up.toml"),
    include_str!("../levels/06-hailstorm.toml"),
    include_str!("../levels/07-no-brakes.toml"),
    include_str!("../levels/08-stay-behind.toml"),
    include_str!("../levels/09-salvage.toml"),
    include_str!("../levels/10-twins.toml"),
    include_str!("../levels/11-cave-in.toml"),
    include_str!("../levels/12-all-at-once.toml"),
    include_str!("../levels/13-over-the-wall.toml"),
    include_str!("../levels/14-leap.toml"),
    include_str!("../levels/15-knight-errant.toml"),
    include_str!("../levels/16-full-stop.toml"),
];
