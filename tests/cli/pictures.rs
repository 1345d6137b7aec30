//! These tests check `talchul show`, both as text frames and as GIF, PNG, SVG and HTML files.
//!
//! A still is a picture that does not move: an SVG or a PNG.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::exit;

/// A title that would do harm if it were written unescaped into markup or to a terminal.
const TITLE: &str = "</script><img src=x> & 탈출\u{1b}[2J";

/// The result of running `show`.
struct Shown {
    code: i32,
    out: String,
    errors: String,
    /// The picture, if one was written.
    file: Option<Vec<u8>>,
}

/// Runs `show` on `level`. It writes a file with this `extension`, or prints text frames if
/// `extension` is empty.
fn show(level: &str, extension: &str, args: &[&str]) -> Shown {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("그림 1").with_extension(extension);
    fs::write(folder.path().join("level"), level).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_talchul"));
    command
        .current_dir(&folder)
        .env_remove("CLICOLOR_FORCE")
        .args(["show", "level"])
        .args(args);
    if !extension.is_empty() {
        command.arg("-o").arg(&picture);
    }

    let output = command.output().unwrap();

    Shown {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
        file: fs::read(picture).ok(),
    }
}

/// Returns the text of the SVG or HTML file for `level`.
fn markup_of(level: &str, extension: &str) -> String {
    String::from_utf8(show(level, extension, &[]).file.unwrap()).unwrap()
}

/// Decodes a GIF. After each frame, it calls `each` with the width and the pixels of the whole
/// picture, as a viewer would display it.
fn for_each_gif_frame(bytes: &[u8], mut each: impl FnMut(usize, &[[u8; 3]])) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 3]; width * usize::from(decoder.height())];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.delay >= 2, "browsers would slow this picture down");

        let left = usize::from(frame.left);
        let top = usize::from(frame.top);
        let frame_width = usize::from(frame.width);
        for (index, pixel) in frame.buffer.chunks(4).enumerate() {
            let is_transparent = pixel[3] == 0;
            if !is_transparent {
                let y = top + index / frame_width;
                let x = left + index % frame_width;
                screen[y * width + x] = [pixel[0], pixel[1], pixel[2]];
            }
        }
        each(width, &screen);
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
}

/// The colour of the hero.
const HERO: [u8; 3] = [0xf4, 0x62, 0x2b];
/// The colour of the water.
const WATER: [u8; 3] = [0x55, 0xb4, 0xee];

/// Returns the indices of the pixels that have the hero's colour.
fn hero_pixels(pixels: &[[u8; 3]]) -> Vec<usize> {
    (0..pixels.len())
        .filter(|&index| pixels[index] == HERO)
        .collect()
}

/// Writes a square map whose symbols are given by `cell`, from the row and the column.
fn square_map(side: usize, mut cell: impl FnMut(usize, usize) -> char) -> String {
    let mut map = String::new();
    for row in 0..side {
        for col in 0..side {
            map.push(cell(row, col));
        }
        map.push('\n');
    }
    map
}

/// Makes a 50 x 50 level with three long walls to walk around, two doors, and a block in about
/// `percent` percent of the cells.
fn large_level(percent: u64) -> String {
    let mut seed = 1_u64;
    square_map(50, |row, col| {
        // This is a linear congruential generator, whose high bits are the random ones.
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        match (row, col) {
            (0, 0) => '@',
            (5, 1) => 'a',
            (12, 49) | (42, 25) => 'A',
            (24, 0) | (36, 49) => '.',
            (49, 49) => '~',
            (49, 0) => '>',
            (49, 1) | (48, 1..) | (12 | 24 | 36, _) => '#',
            (..48, 3..) if (seed >> 33) % 100 < percent => '*',
            _ => '.',
        }
    })
}

#[test]
fn without_a_terminal_the_frames_come_one_after_another() {
    let shown = show("~.@aA>", "", &[]);
    let frames = [
        "Start\n~~. @@a=AA>>",
        "Move 1 of 3: R   Keys: a\n~~~~+ @@[]>>",
        "Move 2 of 3: R   Keys: a\n~~~~~~+ @@>>",
        "Move 3 of 3: R   Keys: a\n~~~~~~+ []>>",
        "Escaped in 3 moves.\n",
    ];
    assert_eq!(shown.code, 0);
    assert_eq!(shown.out, frames.join("\n\n"));
}

#[test]
fn a_given_route_is_shown_up_to_the_move_that_fails() {
    // Each row has a route, and the last frame and message that it leads to.
    for (route, ending) in [
        (
            "RRR",
            "~~@@!!>>\n\nMove 2 cannot be made: the door at row 1, column 4 needs key a.\n",
        ),
        (
            "LRR",
            "!!+ . AA>>\n\nMove 1 loses: it goes into the water at row 1, column 1.\n",
        ),
        (
            "R",
            "~~@@AA>>\n\nThe route ends after 1 move, short of the goal.\n",
        ),
    ] {
        let shown = show("~@.A>", "", &["--route", route]);
        assert_eq!(shown.code, exit::NEGATIVE);
        assert!(shown.out.ends_with(ending), "{}", shown.out);
    }

    let shown = show("@>", "", &["--route", "R X"]);
    assert_eq!(shown.code, exit::ERROR);
    assert_eq!(shown.out.as_str(), "");
    assert!(shown.errors.contains("move 2"));
}

#[test]
fn a_level_with_no_escape_shows_how_far_the_hero_gets() {
    let shown = show("..@.A.>", "", &[]);
    assert_eq!(shown.code, exit::NEGATIVE);
    assert!(
        shown.out.contains("::::+ @@AA. >>\n\nThere is no escape."),
        "{}",
        shown.out
    );

    for extension in ["gif", "svg", "html"] {
        let shown = show("..@.A.>", extension, &[]);
        assert_eq!(shown.code, exit::NEGATIVE);
        assert!(shown.file.is_some());
    }
}

#[test]
fn in_a_gif_the_hero_glides_to_the_exit_as_the_water_spreads() {
    let gif = show("~.@....>", "gif", &[]).file.unwrap();
    let mut left_edges = Vec::new();
    let mut water_areas = Vec::new();
    for_each_gif_frame(&gif, |width, pixels| {
        let columns = hero_pixels(pixels).into_iter().map(|index| index % width);
        left_edges.push(columns.min());
        water_areas.push(pixels.iter().filter(|&&pixel| pixel == WATER).count());
    });
    assert_eq!(left_edges.last(), Some(&None), "the hero has left");

    // The hero only goes right, and is seen in more than three places for each of its five moves.
    let mut places: Vec<_> = left_edges.into_iter().flatten().collect();
    places.dedup();
    assert!(places.is_sorted(), "{places:?}");
    assert!(places.len() > 3 * 5, "{places:?}");

    let last_area = water_areas[water_areas.len() - 1];
    assert!(last_area > 4 * water_areas[0], "{water_areas:?}");
}

/// A frame repaints only what has changed, so a missed cell would leave a copy of the hero behind.
#[test]
fn a_large_gif_leaves_no_trace_of_the_hero_behind() {
    let level = format!("@{}>\n{}", ".".repeat(48), "#".repeat(50));
    let mut areas = Vec::new();
    for_each_gif_frame(&show(&level, "gif", &[]).file.unwrap(), |_, pixels| {
        areas.push(pixels.iter().filter(|&&pixel| pixel == HERO).count());
    });
    assert!(areas.len() > 49);

    // The hero's area stays the same until the hero leaves.
    areas.dedup();
    assert!(matches!(areas[..], [_, 0]), "{areas:?}");
}

#[test]
fn a_still_numbers_the_moves_and_shades_the_water_by_arrival() {
    let svg = markup_of("~..@.>", "svg");
    assert!(svg.contains(">1</text>"));
    assert!(svg.contains("4: the move after which water arrives"));

    let mut opacities = Vec::new();
    for line in svg.lines().filter(|line| line.contains("scale(64)")) {
        let (_, opacity) = line.split_once("opacity=\"").unwrap();
        opacities.push(&opacity[..3]);
    }
    assert_eq!(opacities, [".62", ".48", ".34", ".20"]);
}

#[test]
fn a_title_stays_text_in_every_output() {
    let level = json!({ "title": TITLE, "map": "@>" }).to_string();
    let plain = r"</script><img src=x> & 탈출\u{1b}[2J";
    assert!(show(&level, "", &[]).out.starts_with(plain));

    for markup in [markup_of(&level, "svg"), markup_of(&level, "html")] {
        assert!(markup.contains(r"&lt;/script&gt;&lt;img src=x&gt; &amp; 탈출\u{1b}[2J"));
        assert!(!markup.contains("<img"));
        assert!(!markup.contains('\x1b'));
    }

    let gif = show(&level, "gif", &[]).file.unwrap();
    assert!(String::from_utf8_lossy(&gif).contains(plain));
    for_each_gif_frame(&gif, |_, _| {});
}

#[test]
fn fifty_by_fifty_with_200_moves_is_under_a_megabyte() {
    for percent in [20, 50] {
        for extension in ["gif", "svg", "html"] {
            let shown = show(&large_level(percent), extension, &[]);
            let moves: usize = shown.out.split(' ').nth(2).unwrap().parse().unwrap();
            let bytes = shown.file.unwrap().len();
            assert!(moves >= 200, "{extension}: {moves} moves, {bytes} bytes");
            assert!(
                bytes < 1_000_000,
                "{extension}: {moves} moves, {bytes} bytes"
            );
        }
    }
}

#[test]
fn a_huge_map_is_a_still_or_a_refusal_with_a_suggestion() {
    let floor = format!("{}\n", ".".repeat(1000));
    // `@.>` replaces the first three cells of a map of 1000 x 1000.
    let level = format!("@.>{}", &floor.repeat(1000)[3..]);
    for extension in ["gif", "html"] {
        let shown = show(&level, extension, &[]);
        assert_eq!(shown.code, exit::ERROR);
        assert!(shown.file.is_none());
        assert!(shown.errors.contains("-o FILE.svg"));
    }
    assert!(markup_of(&level, "svg").len() < 100_000);
}

#[test]
fn an_unknown_kind_of_file_is_refused() {
    let shown = show("@>", "bmp", &[]);
    assert_eq!(shown.code, exit::ERROR);
    assert!(shown.errors.contains(".gif, .png, .svg or .html"));
}

/// The numbers of pixels in the hero's colour and in the water's. The route has the hero's colour.
#[derive(Debug)]
struct PixelCounts {
    hero: usize,
    water: usize,
}

fn count_in_png(bytes: &[u8]) -> PixelCounts {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();

    let count = |colour: [u8; 3]| pixels.chunks(3).filter(|pixel| **pixel == colour).count();
    PixelCounts {
        hero: count(HERO),
        water: count(WATER),
    }
}

#[test]
fn a_png_has_the_route_unless_it_is_left_out() {
    let count = |args: &[&str]| count_in_png(&show("~#@.....>", "png", args).file.unwrap());
    let with_route = count(&[]);
    let without_route = count(&["--no-route"]);

    let counts = format!("{with_route:?} {without_route:?}");
    assert!(with_route.hero > without_route.hero + 300, "{counts}");
    assert!(without_route.hero > 500, "{counts}");
    assert_eq!(with_route.water, without_route.water, "{counts}");
    assert!(with_route.water > 3000, "{counts}");
}

#[test]
fn with_no_route_no_format_reveals_whether_or_how_it_is_won() {
    for extension in ["", "gif", "png", "svg", "html"] {
        for level in ["a.@A>", "@#>"] {
            let Shown {
                code, out, file, ..
            } = show(level, extension, &["--no-route"]);
            let all = out + &String::from_utf8_lossy(&file.unwrap_or_default());
            assert_eq!(code, 0, "{extension}");
            assert!(
                all.contains("The hero wins on reaching an exit."),
                "{extension}"
            );
            // This matches both "Escaped" and "no escape".
            assert!(!all.contains("scape"), "{extension}");
            assert!(!all.contains("← left"), "{extension}");
        }
    }
}

/// Makes one corridor that winds over a square from the hero to the exit. `side` must be odd.
fn serpentine(side: usize) -> String {
    square_map(side, |row, col| match row % 4 {
        _ if (row, col) == (0, 0) => '@',
        _ if (row, col) == (side - 1, side / 2) => '>',
        1 if col != side - 1 => '#',
        3 if col != 0 => '#',
        _ => '.',
    })
}

#[test]
fn drawing_gives_up_at_either_budget_and_writes_nothing() {
    for (side, extension, flag, value) in [
        (1001, "svg", "--max-memory", "16MiB"),
        (1001, "svg", "--timeout", "0.000001"),
        (99, "html", "--max-memory", "2MiB"),
        (99, "html", "--timeout", "0.000001"),
        (71, "gif", "--max-memory", "3MiB"),
        (71, "gif", "--timeout", "0.000001"),
        (71, "", "--timeout", "0.000001"),
    ] {
        let shown = show(&serpentine(side), extension, &[flag, value]);
        assert_eq!(
            shown.code,
            exit::GAVE_UP,
            "{extension} {flag}: {}",
            shown.errors
        );
        assert!(shown.file.is_none(), "{extension} {flag}: {}", shown.errors);
        assert!(
            shown.errors.trim_end().ends_with(&format!("raise {flag}")),
            "{}",
            shown.errors
        );
    }
}

#[test]
fn a_search_for_the_reach_that_outgrows_the_budget_draws_what_it_found() {
    // The solver sees at once that the exit is sealed. But finding every cell that the hero can
    // reach means searching 2^20 sets of keys.
    let keys: String = ('a'..='t').flat_map(|key| [key, '.']).collect();
    let doors = keys.to_uppercase();
    let floor = ".".repeat(39);
    let level = format!("{keys}#{doors}\n@{floor}#{floor}>");

    let shown = show(&level, "svg", &["--max-memory", "4MiB"]);
    assert_eq!(shown.code, exit::NEGATIVE, "{}{}", shown.out, shown.errors);
    assert!(
        shown.out.contains("at least"),
        "{}{}",
        shown.out,
        shown.errors
    );
    assert!(shown.file.is_some());
}

/// Returns a level that takes one climb and one jump.
fn climb_and_jump() -> String {
    json!({ "map": ["@#.###", "####.>"], "climbs": 1, "jumps": 1 }).to_string()
}

#[test]
fn frames_show_climbs_and_jumps_and_how_many_are_left() {
    let frames = [
        "Start   Climbs left: 1   Jumps left: 1\n@@##. ######\n########. >>",
        "Move 1 of 4: R   Climbs left: 0   Jumps left: 1\n+ @#. ######\n########. >>",
        "Move 2 of 4: R   Climbs left: 0   Jumps left: 1\n+ +#@@######\n########. >>",
        "Move 3 of 4: R2D   Climbs left: 0   Jumps left: 0\n+ +#^ ######\n########@@>>",
    ];
    let out = show(&climb_and_jump(), "", &[]).out;
    assert!(out.starts_with(&frames.join("\n\n")), "{out}");

    let out = show(&json!({ "map": ".@##>", "climbs": 1 }).to_string(), "", &[]).out;
    assert!(out.contains("::@@:###>>"), "{out}");
}

#[test]
fn under_goal_stop_the_exit_is_floor() {
    for (map, motion, route, frame) in [
        ("@.>", "walk", "RR", "+ + @@\n\nEscaped"),
        ("@>.", "tilt", "R", "+ >>@@\n\nThe route ends"),
        ("@.>~", "walk", "W", "@@. >~~~\n\nThe route ends"),
    ] {
        let level = json!({ "map": map, "motion": motion, "goal": "stop" }).to_string();
        let out = show(&level, "", &["--route", route]).out;
        assert!(out.contains(frame), "{out}");
    }
}

#[test]
fn a_still_has_a_ladder_for_a_climb_and_an_arc_for_a_jump() {
    let svg = markup_of(&climb_and_jump(), "svg");
    assert!(svg.contains(r#"x="157" y="29" width="6""#), "{svg}");
    assert!(svg.contains(r#"x="285" y="93" width="6""#), "{svg}");

    // The ladder is found by its colour. It is defined once, and used on the wall that is climbed.
    let ladder = svg.lines().find(|line| line.contains("#ffcf40")).unwrap();
    let id = ladder.split('"').nth(1).unwrap();
    assert!(svg.contains(&format!(r##"<use href="#{id}" x="64" y="0"/>"##)));
    assert!(svg.contains("Climbs left: 0 of 1"));
    assert!(svg.contains("Jumps left: 0 of 1"));
}

/// The place and the size of the hero in one frame of a GIF, in pixels.
#[derive(Debug)]
struct HeroShape {
    top: usize,
    area: usize,
}

fn hero_in_each_frame(level: &serde_json::Value) -> Vec<HeroShape> {
    let gif = show(&level.to_string(), "gif", &[]).file.unwrap();
    let mut shapes = Vec::new();
    for_each_gif_frame(&gif, |width, pixels| {
        let hero = hero_pixels(pixels);
        shapes.push(HeroShape {
            top: hero[0] / width,
            area: hero.len(),
        });
    });
    shapes
}

#[test]
fn in_a_gif_the_hero_rises_on_a_wall_and_swells_in_a_jump() {
    let climb = hero_in_each_frame(&json!({ "map": "@#>", "climbs": 1, "goal": "stop" }));
    let start = &climb[0];
    let end = &climb[climb.len() - 1];
    assert!(
        climb.iter().any(|hero| hero.top + 10 < start.top),
        "{climb:?}"
    );
    assert_eq!(end.top, start.top, "it steps down, and stays on the exit");

    let knight = json!({ "map": ["@##", "##>"], "motion": "knight", "goal": "stop" });
    let jump = hero_in_each_frame(&knight);
    assert!(
        jump.iter().any(|hero| hero.area > 2 * jump[0].area),
        "{jump:?}"
    );
}
