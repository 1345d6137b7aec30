//! Problems that count, measure or repaint regions. The brute force is label propagation.

use super::brute_force::{Region, one_colour_regions, regions_of, regions_where};
use super::dice::Dice;
use super::grid::{Grid, Place, Shape, joined, lines};
use super::harness::{Example, compare};

fn ascending_sizes(regions: &[Region]) -> Vec<usize> {
    let mut sizes: Vec<usize> = regions.iter().map(Vec::len).collect();
    sizes.sort_unstable();
    sizes
}

fn largest_size(regions: &[Region]) -> usize {
    regions.iter().map(Vec::len).max().unwrap_or(0)
}

#[test]
fn problem_1926_counts_pictures_and_measures_the_largest() {
    let coverage = compare("1926", |dice| {
        let shape = dice.rectangle(1..=9);
        let paper = dice.grid(shape, &[0, 1]);
        let input = format!("{} {}\n{}", shape.rows, shape.cols, paper.spaced());

        let pictures = regions_of(&paper, 1);
        Example::valid(input, lines(&[pictures.len(), largest_size(&pictures)]))
    });
    coverage.assert_some_printed("0");
}

#[test]
fn problem_2667_lists_the_sizes_of_estates() {
    let coverage = compare("2667", |dice| {
        let shape = dice.square(5..=10);
        let town = dice.grid(shape, &[0, 1]);
        let input = format!("{}\n{}", shape.rows, town.packed());

        let sizes = ascending_sizes(&regions_of(&town, 1));
        Example::valid(input, format!("{}\n{}", sizes.len(), lines(&sizes)))
    });
    coverage.assert_some_printed("0");
}

/// One case of 1012. Now and then it lists a cabbage twice.
fn cabbage_field(dice: &mut Dice) -> Example {
    let shape = dice.rectangle(1..=8);
    let count = dice.number(1..=shape.rows * shape.cols);
    let mut cabbages = dice.different_places(shape, count);
    let has_repeat = dice.one_in(20);
    if has_repeat {
        cabbages.push(dice.one_of(&cabbages));
    }

    let mut input_lines = vec![format!("{} {} {}", shape.cols, shape.rows, cabbages.len())];
    for at in &cabbages {
        input_lines.push(format!("{} {}", at.col, at.row));
    }
    let input = lines(&input_lines);
    if has_repeat {
        return Example::invalid(input);
    }

    let has_cabbage = Grid::from_fn(shape, |at| cabbages.contains(&at));
    let patches = regions_of(&has_cabbage, true);
    Example::valid(input, format!("{}\n", patches.len()))
}

#[test]
fn problem_1012_counts_patches_of_listed_cabbages() {
    let coverage = compare("1012", |dice| {
        let count = dice.number(1..=3);
        let cases = (0..count).map(|_| cabbage_field(dice)).collect();
        Example::of_cases(&format!("{count}\n"), cases, "")
    });
    coverage.assert_some_broke_a_promise();
}

/// One case of 4963.
fn sea_chart(dice: &mut Dice) -> Example {
    let shape = dice.rectangle(1..=8);
    let chart = dice.grid(shape, &[0, 0, 1]);
    let input = format!("{} {}\n{}", shape.cols, shape.rows, chart.spaced());

    let mut islands = one_colour_regions(&chart, Place::shares_a_side_or_corner_with);
    islands.retain(|region| chart[region[0]] == 1);
    Example::valid(input, format!("{}\n", islands.len()))
}

#[test]
fn problem_4963_joins_islands_at_their_corners() {
    let coverage = compare("4963", |dice| {
        let count = dice.number(1..=3);
        let cases = (0..count).map(|_| sea_chart(dice)).collect();
        Example::of_cases("", cases, "0 0\n")
    });
    coverage.assert_some_printed("0");
}

#[test]
fn problem_10026_counts_regions_with_and_without_green() {
    compare("10026", |dice| {
        let shape = dice.square(1..=8);
        let picture = dice.grid(shape, &['R', 'G', 'B']);
        let input = format!("{}\n{}", shape.rows, picture.packed());

        let is_blue = picture.map(|colour| colour == 'B');
        let in_three_colours = one_colour_regions(&picture, Place::shares_a_side_with).len();
        let in_two_colours = one_colour_regions(&is_blue, Place::shares_a_side_with).len();
        Example::valid(input, format!("{in_three_colours} {in_two_colours}\n"))
    });
}

#[test]
fn problem_2583_measures_what_rectangles_leave_uncovered() {
    let coverage = compare("2583", |dice| {
        let shape = dice.rectangle(1..=9);
        let count = dice.number(1..=7);
        let mut input_lines = vec![format!("{} {} {count}", shape.rows, shape.cols)];
        let mut is_covered = Grid::filled(shape, false);

        for _ in 0..count {
            let x1 = dice.number(0..=shape.cols - 1);
            let y1 = dice.number(0..=shape.rows - 1);
            let x2 = dice.number(x1 + 1..=shape.cols);
            let y2 = dice.number(y1 + 1..=shape.rows);
            input_lines.push(format!("{x1} {y1} {x2} {y2}"));
            for at in shape.places() {
                if (x1..x2).contains(&at.col) && (y1..y2).contains(&at.row) {
                    is_covered[at] = true;
                }
            }
        }
        let input = lines(&input_lines);

        let sizes = ascending_sizes(&regions_of(&is_covered, false));
        if sizes.is_empty() {
            return Example::invalid(input);
        }
        Example::valid(input, format!("{}\n{}\n", sizes.len(), joined(&sizes, " ")))
    });
    coverage.assert_some_broke_a_promise();
}

#[test]
fn problem_21736_counts_the_people_within_reach() {
    let coverage = compare("21736", |dice| {
        let shape = dice.rectangle(1..=8);
        let mut campus = dice.grid(shape, &['O', 'X', 'P']);
        dice.put_usually_one(&mut campus, 'I');
        let input = format!("{} {}\n{}", shape.rows, shape.cols, campus.packed());
        let [start] = campus.places_of('I')[..] else {
            return Example::invalid(input);
        };

        let areas = regions_where(&campus, |cell| cell != 'X');
        let own_area = areas.iter().find(|area| area.contains(&start)).unwrap();
        let people = own_area.iter().filter(|&&at| campus[at] == 'P').count();
        match people {
            0 => Example::valid(input, "TT\n".to_owned()),
            _ => Example::valid(input, format!("{people}\n")),
        }
    });
    coverage.assert_some_broke_a_promise();
    coverage.assert_some_printed("TT");
}

#[test]
fn cses_1192_counts_rooms() {
    let coverage = compare("cses-1192", |dice| {
        let shape = dice.rectangle(1..=9);
        let plan = dice.grid(shape, &['.', '#']);
        let input = format!("{} {}\n{}", shape.rows, shape.cols, plan.packed());

        let rooms = regions_of(&plan, '.');
        Example::valid(input, format!("{}\n", rooms.len()))
    });
    coverage.assert_some_printed("0");
}

#[test]
fn lc_200_counts_islands() {
    let coverage = compare("lc-200", |dice| {
        let land = r#""1""#;
        let water = r#""0""#;
        let shape = dice.rectangle(1..=9);
        let chart = dice.grid(shape, &[land, water]);

        let islands = regions_of(&chart, land);
        Example::valid(chart.json(), format!("{}\n", islands.len()))
    });
    coverage.assert_some_printed("0");
}

#[test]
fn lc_695_measures_the_largest_island() {
    let coverage = compare("lc-695", |dice| {
        let shape = dice.rectangle(1..=9);
        let chart = dice.grid(shape, &[0, 1]);

        let islands = regions_of(&chart, 1);
        Example::valid(chart.json(), format!("{}\n", largest_size(&islands)))
    });
    coverage.assert_some_printed("0");
}

#[test]
fn lc_733_repaints_one_region() {
    compare("lc-733", |dice| {
        // The new colour comes from the image's own palette, so it is often the start's colour.
        let palette = [0, 65_535, dice.number(1..=65_534)];
        let colour = dice.one_of(&palette);
        let shape = dice.rectangle(1..=8);
        let mut image = dice.grid(shape, &palette);
        let start = dice.place(shape);
        let input = image.json() + &lines(&[start.row, start.col, colour]);

        let regions = regions_of(&image, image[start]);
        let repainted = regions
            .iter()
            .find(|region| region.contains(&start))
            .unwrap();
        for &at in repainted {
            image[at] = colour;
        }
        Example::valid(input, image.json())
    });
}

/// A map of 154540, on which `X` is sea and a digit is the food on a cell of land.
fn food_map(dice: &mut Dice, shape: Shape) -> Grid<char> {
    let digits: Vec<char> = ('1'..='9').collect();
    let is_land = dice.grid(shape, &[true, false]);
    Grid::from_fn(shape, |at| {
        if is_land[at] {
            dice.one_of(&digits)
        } else {
            'X'
        }
    })
}

#[test]
fn pg_154540_sums_the_food_on_each_island() {
    let coverage = compare("pg-154540", |dice| {
        let shape = dice.rectangle(3..=9);
        let map = food_map(dice, shape);
        let input = format!("[\"{}\"]\n", map.row_texts("").join("\",\""));

        let mut sums: Vec<u32> = Vec::new();
        for island in regions_where(&map, |cell| cell != 'X') {
            let food = island.iter().map(|&at| map[at].to_digit(10).unwrap());
            sums.push(food.sum());
        }
        if sums.is_empty() {
            return Example::valid(input, "[-1]\n".to_owned());
        }
        sums.sort_unstable();
        Example::valid(input, format!("[{}]\n", joined(&sums, ",")))
    });
    coverage.assert_some_printed("[-1]");
}
