//! A user's own legend: a table from any symbols to the cells that they stand for.
//!
//! Other programs do not always write a symbol exactly as the user lists it. So a lookup also
//! accepts the variants that they produce: `12.0` for `12`, a tile number with Tiled's flip bits,
//! and an emoji with or without a variation selector.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::{Read, ReadError, Span, cited, is_blank};
use crate::level::{Cell, Legend};

/// The two characters that choose whether the character before them is drawn as text or as an
/// emoji. They are invisible, and keyboards and editors add and drop them without notice.
pub(super) const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
/// The largest length of a symbol, in bytes.
const MAX_SYMBOL_LEN: usize = 64;

/// Your own symbols for the cells of a map, such as the tile numbers of a level editor.
///
/// Parse it from pairs such as `12=#`, with spaces between the pairs. On the left of the `=` is
/// your symbol, and on the right is the symbol that level files use for the same cell. The pair
/// `=.` makes floor of a space or an empty cell. A symbol that is not listed keeps its usual
/// meaning.
///
/// ```
/// use talchul::{CustomLegend, Level, Settings};
///
/// let legend: CustomLegend = "-1=. 12=# 3=@ 4=>".parse()?;
/// let level = Level::from_map_with_legend("3,12\n-1,4\n", &legend, Settings::default())?;
/// assert_eq!(level.to_string(), "@#\n.>\n");
/// # Ok::<(), talchul::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CustomLegend {
    /// The cell of each symbol. The empty symbol stands for any blank.
    cells: BTreeMap<String, Cell>,
    /// The length in bytes of the longest symbol.
    longest: usize,
}

/// Reads pairs such as `12=#`, with spaces between them.
impl FromStr for CustomLegend {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::from_pairs(Span::whole(text)).map_err(|fault| fault.locate(text))
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl CustomLegend {
    /// Returns whether `c` is part of any symbol that the legend lists.
    pub fn uses(&self, c: char) -> bool {
        self.cells.keys().any(|symbol| symbol.contains(c))
    }
}

impl CustomLegend {
    fn from_pairs(text: Span<'_>) -> Read<Self> {
        let mut legend = Self::default();
        for word in text.text.split(char::is_whitespace) {
            // People often write a comma after each pair.
            let pair = word.trim_matches(is_blank).trim_end_matches(',');
            if pair.is_empty() {
                continue;
            }

            let at = text.part(pair);
            let Some((symbol, meaning)) = split_pair(pair) else {
                return Err(at.fault(
                    format!("{} is not a pair", cited(pair)),
                    "write pairs such as 12=# with spaces between them",
                ));
            };
            legend.add(symbol, meaning, at)?;
        }
        Ok(legend)
    }

    /// Lets the user's `symbol` stand for `meaning`, which must be a symbol of level files.
    ///
    /// An error points at `at`, the place where the pair is written.
    pub(crate) fn add(&mut self, symbol: &str, meaning: &str, at: Span<'_>) -> Read<()> {
        let Some(cell) = usual_cell(meaning) else {
            return Err(at.fault(
                format!(
                    "the legend turns {} into {}, which is not one of talchul's symbols",
                    cited(symbol),
                    cited(meaning)
                ),
                format!("your symbol comes first, and then one of {}", Legend::LEVEL),
            ));
        };
        if symbol.len() > MAX_SYMBOL_LEN {
            let message = format!("{} is too long for a symbol", cited(symbol));
            return Err(at.fault(message, "shorten it"));
        }

        self.longest = self.longest.max(symbol.len());
        let earlier_cell = self
            .cells
            .insert(symbol.trim_matches(is_blank).into(), cell);
        if earlier_cell.is_some_and(|earlier| earlier != cell) {
            let message = format!("the legend has {} twice", cited(symbol));
            return Err(at.fault(message, "remove one"));
        }
        Ok(())
    }

    /// Merges two legends. If both list a symbol, `other` decides its meaning.
    pub(crate) fn overridden_by(mut self, other: &Self) -> Self {
        self.cells.extend(other.cells.clone());
        self.longest = self.longest.max(other.longest);
        self
    }

    /// Returns each listed symbol with its cell. The empty symbol stands for any blank.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (&str, Cell)> {
        self.cells
            .iter()
            .map(|(symbol, &cell)| (symbol.as_str(), cell))
    }

    /// Returns the cell that `symbol` stands for: the one in the legend, or else its usual one.
    pub(crate) fn cell(&self, symbol: &str) -> Option<Cell> {
        let symbol = symbol.trim_matches(is_blank);
        if let Some(cell) = self.listed_cell(symbol) {
            return Some(cell);
        }
        if let Some(tile) = Self::unflipped_tile(symbol) {
            return self.listed_cell(&tile);
        }

        // Data frames write 12.0 for 12 in a column that has gaps, and NumPy writes 1.2e+01.
        if symbol.contains('.')
            && let Ok(number) = symbol.parse::<f64>()
        {
            return self.listed_cell(&number.to_string());
        }

        match symbol.trim_matches(VARIATION_SELECTORS) {
            "" => self.blank(),
            symbol => usual_cell(symbol),
        }
    }

    /// Returns whether the legend lists `symbol`. The empty symbol never counts as listed.
    pub(super) fn lists(&self, symbol: &str) -> bool {
        !symbol.is_empty() && self.listed_cell(symbol).is_some()
    }

    /// Looks `symbol` up in the legend, and ignores variation selectors on both sides.
    fn listed_cell(&self, symbol: &str) -> Option<Cell> {
        if let Some(&cell) = self.cells.get(symbol) {
            return Some(cell);
        }
        if symbol.is_ascii() {
            return None;
        }

        for (listed, cell) in self.symbols() {
            if !listed.is_empty() && without_selectors(listed).eq(without_selectors(symbol)) {
                return Some(cell);
            }
        }
        None
    }

    /// Returns the cell that a space or an empty cell stands for, if the legend lists one.
    pub(crate) fn blank(&self) -> Option<Cell> {
        self.cells.get("").copied()
    }

    /// Returns the length in bytes of the longest listed symbol.
    pub(super) fn max_symbol_len(&self) -> usize {
        self.longest
    }

    /// Returns the plain number of a tile that is flipped or rotated, and `None` for anything else.
    ///
    /// The editor Tiled marks such a tile in the top four bits of its 32-bit number, which it may
    /// write as signed or unsigned. So `2147483660` and `-2147483636` are both tile `12`, flipped.
    pub(super) fn unflipped_tile(symbol: &str) -> Option<String> {
        const FLIP_BITS: u32 = 0xF000_0000;

        let number = match symbol.parse::<u32>() {
            Ok(number) => number,
            Err(_) => symbol.parse::<i32>().ok()?.cast_unsigned(),
        };
        if number & FLIP_BITS == 0 {
            return None;
        }
        Some((number & !FLIP_BITS).to_string())
    }
}

/// Splits a pair such as `12=#` into the user's symbol and its meaning.
///
/// The symbol may be `=` itself, as in `==#`. Any other symbol with an `=` in it is refused,
/// because `1=#,2=.` is two pairs that lack a space.
fn split_pair(pair: &str) -> Option<(&str, &str)> {
    let (symbol, meaning) = pair.rsplit_once('=')?;
    if symbol.contains('=') && symbol != "=" {
        return None;
    }
    Some((symbol, meaning))
}

/// Returns the cell that `symbol` stands for in level files.
fn usual_cell(symbol: &str) -> Option<Cell> {
    let only_char: char = symbol.parse().ok()?;
    Cell::from_symbol(only_char)
}

fn without_selectors(symbol: &str) -> impl Iterator<Item = char> {
    symbol.chars().filter(|c| !VARIATION_SELECTORS.contains(c))
}
