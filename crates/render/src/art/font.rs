//! A small stroke font, so that a picture made of pixels needs no font file.
//!
//! Each character is a few pen strokes on a grid, from (0, 0) at the top left to (4, 6) at the
//! bottom right.

use crate::animation::Point;

/// The distance from one character to the next, in steps of the grid.
pub(crate) const PITCH: i32 = 6;

/// The centre of the grid.
const CENTRE: Point = Point::new(2, 3);

/// The strokes of `symbol`. Each is a list of points, in steps of the grid from its centre.
pub(super) fn strokes(symbol: char) -> impl Iterator<Item = impl Iterator<Item = Point>> {
    encoded_strokes(symbol)
        .split_terminator('|')
        .map(|stroke| stroke.split(' ').map(parse_point))
}

/// Whether the font can draw `symbol`.
pub(crate) fn has_glyph(symbol: char) -> bool {
    symbol == ' ' || !encoded_strokes(symbol).is_empty()
}

/// How many steps of the grid `symbol` is lowered in a line of text. The strokes keep every letter
/// inside the grid, so that it is centred when it stands alone on a key.
pub(crate) fn descent(symbol: char) -> i32 {
    match symbol {
        'g' => 2,
        'p' | 'q' | 'y' => 1,
        _ => 0,
    }
}

/// Reads a point of a stroke, which is written as two digits.
fn parse_point(digits: &str) -> Point {
    let digit = |index: usize| i32::from(digits.as_bytes()[index] - b'0');
    Point::new(digit(0) - CENTRE.x, digit(1) - CENTRE.y)
}

/// The strokes of `symbol`, separated by `|`. A stroke is a list of points, and a point is a digit
/// for x followed by a digit for y. A character that the font lacks is blank.
fn encoded_strokes(symbol: char) -> &'static str {
    match symbol {
        'A' => "06 02 10 30 42 46|04 44",
        'B' => "03 33 44 45 36 06 00 30 41 42 33",
        'C' => "41 30 10 01 05 16 36 45",
        'D' => "00 20 42 44 26 06 00",
        'E' => "40 00 06 46|03 33",
        'F' => "40 00 06|03 33",
        'G' => "41 30 10 01 05 16 36 45 43 23",
        'H' => "00 06|40 46|03 43",
        'I' => "10 30|20 26|16 36",
        'J' => "20 40 45 36 16 05",
        'K' => "00 06|40 13 46|03 13",
        'L' => "00 06 46",
        'M' => "06 00 23 40 46",
        'N' => "06 00 46 40",
        'O' | '0' => "10 30 41 45 36 16 05 01 10",
        'P' => "06 00 30 41 42 33 03",
        'Q' => "10 30 41 44 26 16 05 01 10|24 46",
        'R' => "06 00 30 41 42 33 03|23 46",
        'S' => "41 30 10 01 02 13 33 44 45 36 16 05",
        'T' => "00 40|20 26",
        'U' => "00 05 16 36 45 40",
        'V' => "00 26 40",
        'W' => "00 06 23 46 40",
        'X' => "00 46|40 06",
        'Y' => "00 23 40|23 26",
        'Z' => "00 40 06 46",
        'a' => "12 32 43 46|44 14 05 16 36 45",
        'b' => "00 06 36 45 43 32 02",
        'c' => "42 12 03 05 16 46",
        'd' => "40 46 16 05 03 12 42",
        'e' => "04 44 43 32 12 03 05 16 36",
        'f' => "40 20 11 16|02 32",
        'g' => "44 14 03 01 10 40 45 36 16",
        'h' => "00 06|02 32 43 46",
        'i' => "20 20|12 22 26|16 36",
        'j' => "30 30|22 32 35 26 16 05",
        'k' => "00 06|42 14 46|04 14",
        'l' => "10 20 25 36",
        'm' => "06 02 32 43 46|22 26",
        'n' => "06 02 32 43 46",
        'o' => "12 32 43 45 36 16 05 03 12",
        'p' => "06 01 31 42 43 34 04",
        'q' => "46 41 11 02 03 14 44",
        'r' => "12 16|13 22 42",
        's' => "42 12 03 14 34 45 36 06",
        't' => "10 15 26 46|02 32",
        'u' => "02 05 16 46 42",
        'v' => "02 26 42",
        'w' => "02 16 24 36 42",
        'x' => "02 46|42 06",
        'y' => "01 24|41 16",
        'z' => "02 42 06 46",
        '1' => "11 20 26|16 36",
        '2' => "01 10 30 41 42 06 46",
        '3' => "01 10 30 41 42 33 23|33 44 45 36 16 05",
        '4' => "36 30 04 44",
        '5' => "40 00 02 32 43 45 36 16 05",
        '6' => "30 10 01 05 16 36 45 44 33 03",
        '7' => "00 40 16",
        '8' => "13 02 01 10 30 41 42 33 13 04 05 16 36 45 44 33",
        '9' => "16 36 45 41 30 10 01 02 13 43",
        '/' => "30 16",
        ',' => "25 16",
        '.' => "26 26",
        ':' => "22 22|25 25",
        '\'' | '`' => "20 21",
        '(' => "30 12 14 36",
        ')' => "10 32 34 16",
        '?' => "01 10 30 41 42 23 24|26 26",
        '!' => "20 24|26 26",
        '#' => "10 16|30 36|02 42|04 44",
        '*' => "21 25|02 44|42 04",
        '+' => "21 25|03 43",
        '=' => "02 42|04 44",
        '@' => "44 24 22 42|44 41 30 10 01 05 16 36",
        '~' => "03 12 34 43",
        '-' => "13 33",
        '–' => "03 43",
        '…' => "06 06|26 26|46 46",
        _ => "",
    }
}
