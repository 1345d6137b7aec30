//! Tests of drawing a level through `talchul_render`, as a frontend other than the command line
//! does.

use talchul::{Level, Move};
use talchul_render::{Animation, DrawError, Picture};

#[test]
fn a_route_and_a_level_with_no_escape_are_drawn_in_every_format() {
    let open: Level = "@.>".parse().unwrap();
    let locked: Level = "@.A>".parse().unwrap();

    // Columns: a file's extension, and how a picture in that format begins.
    let formats = [
        ("gif", "GIF89a"),
        ("SVG", "<svg "),
        ("htm", "<!doctype html>"),
    ];
    for (extension, start) in formats {
        let picture = Picture::from_extension(extension).unwrap();
        let escape = Animation::of(&open, &[Move::Right; 2]);
        let no_escape = Animation::of_unsolvable(&locked);

        for (animation, summary) in [
            (escape, "Escaped in 2 moves."),
            (no_escape, "There is no escape."),
        ] {
            assert!(animation.summary().starts_with(summary));

            let bytes = picture.draw(animation).unwrap();
            assert!(bytes.starts_with(start.as_bytes()));
            if picture != Picture::Gif {
                let text = String::from_utf8(bytes).unwrap();
                assert!(text.contains(summary), "{text}");
                assert!(!text.contains('\0'), "{text}");
            }
        }
    }
}

/// Other frontends show this message too, so it must not mention a flag of the command line.
#[test]
fn a_refusal_names_the_limit_and_no_flag() {
    let level: Level = format!("@{}>", ".".repeat(400)).parse().unwrap();
    assert!(Picture::Svg.holds(&level, 0));
    assert!(!Picture::Gif.holds(&level, 0));

    let message = "the map is 1 x 402, and a GIF shows up to about 100 x 100";
    assert_eq!(
        Picture::Gif.draw(Animation::of(&level, &[])),
        Err(DrawError::TooLarge(message.into()))
    );
}
