//! Pictures as a front end without the command line draws them.

use talchul::{Level, Move};
use talchul_render::{Animation, DrawError, Picture};

#[test]
fn a_route_and_a_level_with_no_escape_are_drawn_in_every_format() {
    let [open, shut]: [Level; 2] = ["@.>", "@.A>"].map(|map| map.parse().unwrap());
    for (extension, start) in [
        ("gif", "GIF89a"),
        ("SVG", "<svg "),
        ("htm", "<!doctype html>"),
    ] {
        let picture = Picture::from_extension(extension).unwrap();
        for (animation, summary) in [
            (
                Animation::of(&open, &[Move::Right; 2]),
                "Escaped in 2 moves.",
            ),
            (Animation::of_unsolvable(&shut), "There is no escape."),
        ] {
            assert!(animation.summary().starts_with(summary));
            let bytes = picture.draw(animation).unwrap();
            assert!(bytes.starts_with(start.as_bytes()));
            if picture != Picture::Gif {
                let text = String::from_utf8(bytes).unwrap();
                assert!(text.contains(summary) && !text.contains('\0'), "{text}");
            }
        }
    }
}

#[test]
fn a_refusal_names_the_limit_and_no_flag() {
    let level: Level = format!("@{}>", ".".repeat(400)).parse().unwrap();
    assert!(Picture::Svg.holds(&level, 0) && !Picture::Gif.holds(&level, 0));
    let excess = "the map is 1 x 402, and a GIF shows up to about 100 x 100";
    assert_eq!(
        Picture::Gif.draw(Animation::of(&level, &[])),
        Err(DrawError::TooLarge(excess.into()))
    );
}
