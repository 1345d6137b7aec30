//! `talchul show`, as text and as files.

use std::fs;
use std::process::Command;

use serde_json::json;

const TITLE: &str = "</script><img src=x> & 탈출\u{1b}[2J";

struct Shown {
    code: i32,
    out: String,
    errors: String,
    file: Option<Vec<u8>>,
}

/// Shows `level`, into a file with this `extension` unless that is empty.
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
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Shown {
        code: output.status.code().unwrap(),
        out,
        errors,
        file: fs::read(picture).ok(),
    }
}

fn text_of(level: &str, extension: &str) -> String {
    String::from_utf8(show(level, extension, &[]).file.unwrap()).unwrap()
}

/// Decodes a GIF, and hands over its width and each picture as it would be on show.
fn decode(bytes: &[u8], mut each: impl FnMut(usize, &[[u8; 3]])) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 3]; width * usize::from(decoder.height())];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.delay >= 2, "browsers would slow this picture down");
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, pixel) in frame
            .buffer
            .chunks(4)
            .enumerate()
            .filter(|(_, pixel)| pixel[3] > 0)
        {
            screen[(top + index / across) * width + left + index % across] =
                [pixel[0], pixel[1], pixel[2]];
        }
        each(width, &screen);
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
}

const HERO: [u8; 3] = [0xf4, 0x62, 0x2b];
const WATER: [u8; 3] = [0x55, 0xb4, 0xee];

/// 50 x 50, with three long walls to walk round, doors, and a block in about `percent` of
/// the cells.
fn large_level(percent: u64) -> String {
    let mut seed = 1_u64;
    let mut cell = |row, col| {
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
    };
    (0..50)
        .map(|row| {
            (0..50)
                .map(|col| cell(row, col))
                .chain(['\n'])
                .collect::<String>()
        })
        .collect()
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
    assert_eq!((shown.code, shown.out), (0, frames.join("\n\n")));
}

#[test]
fn a_given_route_is_shown_up_to_the_move_that_fails() {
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
        assert_eq!(shown.code, 1);
        assert!(shown.out.ends_with(ending), "{}", shown.out);
    }
    let shown = show("@>", "", &["--route", "R X"]);
    assert_eq!((shown.code, shown.out.as_str()), (2, ""));
    assert!(shown.errors.contains("move 2"));
}

#[test]
fn a_level_with_no_escape_shows_how_far_the_hero_gets() {
    let shown = show("..@.A.>", "", &[]);
    assert_eq!(shown.code, 1);
    assert!(
        shown.out.contains("::::+ @@AA. >>\n\nThere is no escape."),
        "{}",
        shown.out
    );
    for extension in ["gif", "svg", "html"] {
        let shown = show("..@.A.>", extension, &[]);
        assert!(shown.code == 1 && shown.file.is_some());
    }
}

#[test]
fn in_a_gif_the_hero_glides_to_the_exit_as_the_water_spreads() {
    let (mut places, mut floods) = (Vec::new(), Vec::new());
    decode(
        &show("~.@....>", "gif", &[]).file.unwrap(),
        |width, pixels| {
            let columns = (0..pixels.len())
                .filter(|&i| pixels[i] == HERO)
                .map(|i| i % width);
            places.push(columns.min());
            floods.push(pixels.iter().filter(|&&pixel| pixel == WATER).count());
        },
    );
    assert_eq!(places.last(), Some(&None), "the hero has left");
    let mut places: Vec<_> = places.into_iter().flatten().collect();
    places.dedup();
    assert!(places.is_sorted() && places.len() > 3 * 5, "{places:?}");
    assert!(floods[floods.len() - 1] > 4 * floods[0], "{floods:?}");
}

#[test]
fn a_large_gif_leaves_no_trace_of_the_hero_behind() {
    let level = format!("@{}>\n{}", ".".repeat(48), "#".repeat(50));
    let mut areas = Vec::new();
    decode(&show(&level, "gif", &[]).file.unwrap(), |_, pixels| {
        areas.push(pixels.iter().filter(|&&pixel| pixel == HERO).count());
    });
    assert!(areas.len() > 49);
    areas.dedup();
    assert!(matches!(areas[..], [_, 0]), "{areas:?}");
}

#[test]
fn a_still_numbers_the_moves_and_shades_the_water_by_arrival() {
    let svg = text_of("~..@.>", "svg");
    assert!(svg.contains(">1</text>") && svg.contains("4: the move after which water arrives"));
    let board = svg.lines().filter(|line| line.contains("scale(64)"));
    let depths: Vec<_> = board
        .map(|line| &line.split_once("opacity=\"").unwrap().1[..3])
        .collect();
    assert_eq!(depths, [".62", ".48", ".34", ".20"]);
}

#[test]
fn a_title_stays_text_in_every_output() {
    let level = json!({ "title": TITLE, "map": "@>" }).to_string();
    let plain = r"</script><img src=x> & 탈출\u{1b}[2J";
    assert!(show(&level, "", &[]).out.starts_with(plain));
    for markup in [text_of(&level, "svg"), text_of(&level, "html")] {
        assert!(markup.contains(r"&lt;/script&gt;&lt;img src=x&gt; &amp; 탈출\u{1b}[2J"));
        assert!(!markup.contains("<img") && !markup.contains('\x1b'));
    }
    let gif = show(&level, "gif", &[]).file.unwrap();
    assert!(String::from_utf8_lossy(&gif).contains(plain));
    decode(&gif, |_, _| {});
}

#[test]
fn fifty_by_fifty_with_200_moves_is_under_a_megabyte() {
    for percent in [20, 50] {
        for extension in ["gif", "svg", "html"] {
            let shown = show(&large_level(percent), extension, &[]);
            let moves: usize = shown.out.split(' ').nth(2).unwrap().parse().unwrap();
            let bytes = shown.file.unwrap().len();
            assert!(
                moves >= 200 && bytes < 1_000_000,
                "{extension}: {moves} moves, {bytes} bytes"
            );
        }
    }
}

#[test]
fn a_huge_map_is_a_still_or_a_refusal_that_names_the_cure() {
    let floor = format!("{}\n", ".".repeat(1000));
    let level = format!("@.>{}", &floor.repeat(1000)[3..]);
    for extension in ["gif", "html"] {
        let shown = show(&level, extension, &[]);
        assert!(shown.code == 2 && shown.file.is_none() && shown.errors.contains("-o FILE.svg"));
    }
    assert!(text_of(&level, "svg").len() < 100_000);
}

#[test]
fn an_unknown_kind_of_file_is_refused() {
    let shown = show("@>", "bmp", &[]);
    assert!(shown.code == 2 && shown.errors.contains(".gif, .png, .svg or .html"));
}

/// The number of pixels of each of `colours`.
fn count_in_png(bytes: &[u8], colours: [[u8; 3]; 2]) -> [usize; 2] {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    colours.map(|colour| pixels.chunks(3).filter(|pixel| **pixel == colour).count())
}

#[test]
fn a_png_has_the_route_unless_it_is_left_out() {
    let [told, untold] = [&[][..], &["--no-route"]]
        .map(|args| count_in_png(&show("~#@.....>", "png", args).file.unwrap(), [HERO, WATER]));
    assert!(
        told[0] > untold[0] + 300 && untold[0] > 500,
        "{told:?} {untold:?}"
    );
    assert!(
        told[1] == untold[1] && told[1] > 3000,
        "{told:?} {untold:?}"
    );
}

#[test]
fn with_no_route_no_format_tells_whether_or_how_it_is_won() {
    for extension in ["", "gif", "png", "svg", "html"] {
        for level in ["a.@A>", "@#>"] {
            let Shown {
                code, out, file, ..
            } = show(level, extension, &["--no-route"]);
            let all = out + &String::from_utf8_lossy(&file.unwrap_or_default());
            assert!(
                code == 0 && all.contains("The hero wins on reaching an exit."),
                "{extension}"
            );
            assert!(
                !all.contains("scape") && !all.contains("← left"),
                "{extension}"
            );
        }
    }
}

/// One corridor that winds over a square of an odd `side`, from the hero to the exit.
fn serpent(side: usize) -> String {
    let cell = |row, col| match row % 4 {
        _ if (row, col) == (0, 0) => '@',
        _ if (row, col) == (side - 1, side / 2) => '>',
        1 if col != side - 1 => '#',
        3 if col != 0 => '#',
        _ => '.',
    };
    let line = |row| {
        (0..side)
            .map(|col| cell(row, col))
            .chain(['\n'])
            .collect::<String>()
    };
    (0..side).map(line).collect()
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
        let shown = show(&serpent(side), extension, &[flag, value]);
        assert!(
            shown.code == 3 && shown.file.is_none(),
            "{extension} {flag}: {}",
            shown.errors
        );
        assert!(
            shown.errors.trim_end().ends_with(&format!("raise {flag}")),
            "{}",
            shown.errors
        );
    }
}

#[test]
fn a_search_for_the_reach_that_outgrows_the_budget_draws_what_it_found() {
    // The solver sees at once that the exit is sealed, but the keys make 2^20 sets to search.
    let keys: String = ('a'..='t').flat_map(|key| [key, '.']).collect();
    let level = format!(
        "{keys}#{}\n@{}#{}>",
        keys.to_uppercase(),
        ".".repeat(39),
        ".".repeat(39)
    );
    let shown = show(&level, "svg", &["--max-memory", "4MiB"]);
    assert!(
        shown.code == 1 && shown.out.contains("at least"),
        "{}{}",
        shown.out,
        shown.errors
    );
    assert!(shown.file.is_some());
}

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
    let svg = text_of(&climb_and_jump(), "svg");
    assert!(
        svg.contains(r#"x="157" y="29" width="6""#) && svg.contains(r#"x="285" y="93" width="6""#),
        "{svg}"
    );
    let ladder = svg.lines().find(|line| line.contains("#ffcf40")).unwrap();
    let id = ladder.split('"').nth(1).unwrap();
    assert!(svg.contains(&format!(r##"<use href="#{id}" x="64" y="0"/>"##)));
    assert!(svg.contains("Climbs left: 0 of 1") && svg.contains("Jumps left: 0 of 1"));
}

#[test]
fn in_a_gif_the_hero_rises_on_a_wall_and_swells_in_a_jump() {
    let heroes = |level: serde_json::Value| {
        let mut heroes = Vec::new();
        decode(
            &show(&level.to_string(), "gif", &[]).file.unwrap(),
            |width, pixels| {
                let rows: Vec<_> = (0..pixels.len())
                    .filter(|&i| pixels[i] == HERO)
                    .map(|i| i / width)
                    .collect();
                heroes.push((rows[0], rows.len()));
            },
        );
        heroes
    };
    let climb = heroes(json!({ "map": "@#>", "climbs": 1, "goal": "stop" }));
    assert!(
        climb.iter().any(|&(top, _)| top + 10 < climb[0].0),
        "{climb:?}"
    );
    assert_eq!(
        climb[climb.len() - 1].0,
        climb[0].0,
        "it steps down, and stays on the exit"
    );
    let jump = heroes(json!({ "map": ["@##", "##>"], "motion": "knight", "goal": "stop" }));
    assert!(
        jump.iter().any(|&(_, area)| area > 2 * jump[0].1),
        "{jump:?}"
    );
}
