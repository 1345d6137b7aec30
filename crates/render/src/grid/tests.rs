//! Tests of the pictures of grid problems, in every output.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use talchul_core::base::budget::Meter;
use talchul_core::grid::{Case, Grid, Size, Solution};
use talchul_core::problem::GridProblem;
use talchul_report::document::Document;
use talchul_report::{Lang, Wording, to_json};

use super::GridPicture;
use super::tints::{NUMBER_SHADES, REGION_COLOURS, VALUE_SHADES, ink_on};
use crate::art::font::has_glyph;
use crate::art::{Colour, contrast};
use crate::{DrawError, Page, Picture};

const FORMATS: [Picture; 4] = [Picture::Svg, Picture::Png, Picture::Gif, Picture::Html];

fn problem(name: &str) -> &'static GridProblem {
    GridProblem::named(name).unwrap()
}

fn first_case(problem: &GridProblem, input: &str) -> Case {
    let read = problem.read_within(input, false, &mut Meter::unlimited());
    let (mut cases, _notes) = read.unwrap();
    cases.remove(0)
}

fn case_of(grid: Grid) -> Case {
    Case {
        grid,
        parameters: [].into(),
        listed: Vec::new(),
    }
}

fn solve(problem: &GridProblem, case: &Case) -> Solution {
    let question = problem.question.unwrap();
    question.solve(case, &mut Meter::unlimited()).unwrap()
}

fn solved_case(problem: &GridProblem, case: &Case) -> GridPicture {
    GridPicture::of(problem, case, Some(&solve(problem, case)), Lang::En)
}

fn solved(name: &str, input: &str) -> GridPicture {
    solved_case(problem(name), &first_case(problem(name), input))
}

/// A table of one row for each of `rows`, whose entries are separated by spaces.
fn table(heading: &str, rows: &[&str], wrong: &[usize]) -> GridPicture {
    let entries: Vec<String> = rows.join(" ").split(' ').map(String::from).collect();
    let size = Size::flat(rows.len(), entries.len() / rows.len());
    GridPicture::of_table(heading.into(), size, entries, wrong)
}

fn blank_table(size: Size) -> GridPicture {
    GridPicture::of_table(String::new(), size, Vec::new(), &[])
}

fn text_of(picture: &GridPicture) -> String {
    picture.document().to_plain_text()
}

fn file(format: Picture, picture: &GridPicture, title: &str) -> String {
    let bytes = format.draw_grids(std::slice::from_ref(picture), title, Lang::En);
    String::from_utf8(bytes.unwrap()).unwrap()
}

fn refusal(pictures: &[GridPicture]) -> String {
    match Picture::Png.draw_grids(pictures, "", Lang::En) {
        Err(DrawError::TooLarge(message)) => message,
        _ => panic!("the pictures were not refused"),
    }
}

#[test]
fn regions_that_touch_differ_in_colour_and_in_letter() {
    let problem = problem("colour-blind");
    let mut random = Pcg64::seed_from_u64(1);
    let case = case_of(Grid::from_fn(Size::flat(60, 60), |_| {
        random.random_range(0..3)
    }));
    let grid = &case.grid;
    let labels = solve(problem, &case).regions.labels(grid);
    let picture = solved_case(problem, &case);

    for cell in grid.cells() {
        let look = picture.cells[cell].region.unwrap();
        for next in grid.neighbours(cell).chain(grid.diagonal_neighbours(cell)) {
            let next_look = picture.cells[next].region.unwrap();
            let is_same_region = labels[cell] == labels[next];
            assert_eq!(look.colour == next_look.colour, is_same_region);
            assert_eq!(look.letter == next_look.letter, is_same_region);
        }
    }
}

#[test]
fn regions_are_letters_in_a_terminal() {
    assert_eq!(
        text_of(&solved("paintings", "2 4\n1 0 1 1\n0 1 0 1\n")),
        "a 0 b b\n0 c 0 b\nEach painting has its own colour.\nLetters stand for the colours.\n"
    );
}

#[test]
fn an_own_value_cannot_be_taken_for_a_computed_number() {
    // The last cell is floor that cannot be reached, and its `1` is no distance.
    let picture = solved("all-distances", "1 4\n2 1 0 1\n");
    assert!(text_of(&picture).starts_with("0(2) 1 (0) (1)\n"));

    let svg = picture.draw().svg;
    let ones: Vec<&str> = svg
        .lines()
        .filter(|line| line.ends_with(">1</text>"))
        .collect();
    let [distance, own] = ones[..] else {
        panic!("{svg}");
    };
    assert!(distance.contains("bold") && distance.contains("middle"));
    assert!(!own.contains("bold") && !own.contains("middle"));
}

#[test]
fn walls_are_solid_whichever_symbol_they_have() {
    let tints_of = |name, values: [i32; 2]| {
        let case = case_of(Grid::new(Size::flat(1, 2), values.to_vec()));
        let picture = GridPicture::of(problem(name), &case, None, Lang::En);
        assert_eq!(picture.caption, "");
        [picture.cells[0].tint, picture.cells[1].tint]
    };
    for name in ["all-distances", "campus", "dungeon", "rooms"] {
        assert_eq!(tints_of(name, [0, 1]), [Colour::SOLID, Colour::FLOOR]);
    }
    for name in ["laboratory", "race-track", "graph-paper"] {
        assert_eq!(tints_of(name, [0, 1]), [Colour::FLOOR, Colour::SOLID]);
    }
    assert_eq!(tints_of("shark", [0, 1]), [Colour::FLOOR, Colour::GREY_1]);
}

/// WCAG 2 asks for a contrast of 4.5 between text and its background.
#[test]
fn text_is_readable_on_every_fill_in_both_themes() {
    let others = [Colour::SOLID, Colour::MISTAKE, Colour::ALARM];
    for &fill in REGION_COLOURS.iter().chain(&VALUE_SHADES).chain(&others) {
        let ink = ink_on(fill);
        assert!(contrast(ink.light, fill.light) >= 4.5, "{fill}");
        assert!(contrast(ink.dark, fill.dark) >= 4.5, "{fill}");
    }
}

#[test]
fn floors_are_side_by_side_and_wrap() {
    let picture = solved("dungeon", "2 1 2\nS.\n\n#E\n\n0 0 0\n");
    assert!(
        text_of(&picture).starts_with("Floor 1      |  Floor 2\n0(S)  1      |  #    [2(E)]\n")
    );

    let many = blank_table(Size {
        floors: 12,
        rows: 1,
        cols: 2,
    });
    let text = text_of(&many);
    assert!(
        text.contains("Floor 8\n") && text.contains("\n\nFloor 9"),
        "{text}"
    );
    assert!(many.fits_terminal());
}

#[test]
fn only_the_first_wrong_entry_is_marked_strongly() {
    let picture = table("Yours", &["0 7", "9 10"], &[1, 2]);
    assert_eq!(text_of(&picture), "Yours\n0 [7]\n9 10\n");

    let svg = picture.draw().svg;
    let tiles_of = |colour: Colour| svg.matches(&format!(r#"fill="{colour}"/>"#)).count();
    assert_eq!(tiles_of(Colour::ALARM), 1);
    assert_eq!(tiles_of(Colour::MISTAKE), 1);
    assert_eq!(tiles_of(Colour::FLOOR), 2);
}

#[test]
fn two_tables_share_their_columns() {
    let expected = table("정답", &["0 1", "1 2"], &[]);
    let yours = table("Yours", &["0 -1", "1 2"], &[1]);
    assert_eq!(
        GridPicture::side_by_side(&expected, &yours).to_plain_text(),
        "정답    |  Yours\n0   1   |  0 [-1]\n1   2   |  1   2\n"
    );
}

#[test]
fn wide_tables_go_one_under_the_other() {
    let row = ["1"; 30].join(" ");
    let document = GridPicture::side_by_side(&table("A", &[&row], &[]), &table("B", &[&row], &[]));
    assert_eq!(document.to_plain_text(), format!("A\n{row}\n\nB\n{row}\n"));
}

#[test]
fn a_users_text_is_escaped_in_every_output() {
    let mut picture = table("<b>\"\x1b[2J", &["<i>& \x1b\r"], &[]);
    picture.caption = "<u>\0".into();

    let text = picture.document().to_ansi();
    assert!(!text.contains("\x1b[2J") && !text.contains(['\r', '\0']));
    assert!(text.contains(r"<i>& \u{1b}\r"));

    let svg_file = file(Picture::Svg, &picture, "<s>");
    let page = file(Picture::Html, &picture, "<s>");
    for markup in [picture.draw().svg, svg_file, page] {
        for raw in ["<b>", "<i>", "<u>", "<s>", "\x1b", "\0"] {
            assert!(!markup.contains(raw), "{raw:?}");
        }
        assert!(markup.contains("&lt;i&gt;&amp;") && markup.contains("&lt;b&gt;&quot;"));
    }
}

#[test]
fn odd_tables_are_drawn() {
    let long = table("", &[&"9".repeat(10_000)], &[5]);
    assert_eq!(text_of(&long), "99999999...\n");

    let empty = blank_table(Size::flat(0, 0));
    for format in FORMATS {
        let pictures = [long.clone(), empty.clone(), blank_table(Size::flat(3, 0))];
        format.draw_grids(&pictures, "", Lang::En).unwrap();
        format.draw_grids(&[], "", Lang::En).unwrap();
    }
    assert_eq!(text_of(&empty), "");
}

#[test]
fn a_drawing_suits_a_page_with_a_strict_policy() {
    let drawing = solved("cave", "2\n4 7\n0 5\n0\n").draw();
    for forbidden in ["style", " id=", "href"] {
        assert!(!drawing.svg.contains(forbidden), "{forbidden}");
    }
    assert!(
        drawing
            .svg
            .contains(r#"role="img" aria-label="Grid (2 x 2). The numbers"#)
    );
    assert!(to_json(&drawing).ends_with(r#"each cell.","is_failed":false}"#));
}

#[test]
fn a_page_without_panels_has_no_player() {
    let mut failed = table("Yours", &["1"], &[0]);
    failed.is_failed = true;
    let page = Page {
        title: "Wrong answer",
        notes: Document::new(),
        panels: Vec::new(),
        grids: vec![table("Expected", &["0"], &[]), failed],
        listings: Document::new(),
        words: Wording::english(None),
    };
    let html = page.draw().unwrap();
    assert!(html.contains(r#"class="grid""#) && html.contains(r#"class="grid failed""#));
    for part in ["<script", "<button", "<ul", r#"class="help""#] {
        assert!(!html.contains(part), "{part}");
    }
}

#[test]
fn a_large_grid_shows_its_numbers_as_shades() {
    let grid = Grid::from_fn(Size::flat(500, 500), |place| {
        (place.row + place.col > 0).into()
    });
    let picture = solved_case(problem("nearest-zero"), &case_of(grid));
    assert!(FORMATS.iter().all(|&format| picture.fits(format)));
    assert!(!picture.fits_terminal());

    // The only text is at the two ends of the scale.
    let svg = picture.draw().svg;
    assert_eq!(svg.matches("<text").count(), 2);
    assert!(svg.contains(">998</text>"));
    for shade in NUMBER_SHADES {
        assert_eq!(svg.matches(&shade.to_string()).count(), 2);
    }
}

#[test]
fn too_much_is_refused_with_the_limit() {
    let large = blank_table(Size::flat(501, 500));
    assert!(FORMATS.iter().all(|&format| !large.fits(format)));
    assert_eq!(text_of(&large), "The grid is too large to draw.\n");
    assert_eq!(large.draw().svg, "");
    assert_eq!(
        refusal(&[large]),
        "the grid is 501 x 500, and a PNG shows up to 500 x 500, or 250000 cells"
    );

    let copies = |count, rows, cols| vec![blank_table(Size::flat(rows, cols)); count];
    assert!(refusal(&copies(1, 1, 2001)).ends_with("up to 2000 cells on a side"));
    assert!(refusal(&copies(51, 1, 1)).ends_with("51 grids, and a PNG shows up to 50"));
    assert!(refusal(&copies(2, 400, 400)).ends_with("up to 250000"));
    assert!(refusal(&copies(8, 2000, 1)).ends_with("up to 30000"));
}

#[test]
fn a_terminal_holds_one_screen() {
    let fits = |rows, cols| {
        let row = vec!["1"; cols].join(" ");
        table("", &vec![row.as_str(); rows], &[]).fits_terminal()
    };
    assert!(fits(40, 50));
    assert!(!fits(41, 50));
    assert!(!fits(40, 51));
}

#[test]
fn a_gif_has_one_frame_with_the_pixels_of_the_png() {
    let pictures = [solved("paintings", "2 2\n1 0\n0 1\n")];
    let draw = |format: Picture| format.draw_grids(&pictures, "제목", Lang::Ko).unwrap();

    let decoder = png::Decoder::new(std::io::Cursor::new(draw(Picture::Png)));
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();

    let gif_file = draw(Picture::Gif);
    let mut frames = gif::DecodeOptions::new().read_info(&gif_file[..]).unwrap();
    assert!(frames.read_next_frame().unwrap().unwrap().buffer == pixels);
    assert!(frames.read_next_frame().unwrap().is_none());
}

#[test]
fn every_example_fits_a_terminal_and_the_stroke_font() {
    for problem in GridProblem::all() {
        let case = first_case(problem, problem.example.as_deref().unwrap());
        let picture = solved_case(problem, &case);
        assert!(picture.fits_terminal(), "{problem}");

        let own_texts = picture.cells.iter().map(|cell| &cell.own);
        for text in own_texts.chain([&picture.caption]) {
            assert!(
                !text.is_empty() && text.chars().all(has_glyph),
                "{problem}: {text}"
            );
        }
    }
}
