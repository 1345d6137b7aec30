//! A user's own symbols, and the cell that each stands for.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::{Read, ReadError, Span, cited, is_blank};
use crate::level::{Cell, Legend};

/// These only choose whether the character before them is drawn as text or as an emoji. Keyboards
/// and editors add and drop them unseen.
pub(super) const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
/// The most bytes of a symbol.
const LONGEST: usize = 64;

/// Your own symbols for a map, such as the numbers of an editor's tiles. A symbol that it does not
/// list keeps its usual meaning.
///
/// It is read from pairs such as `12=#`, with spaces between them. `=.` is for a space or an
/// empty cell.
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
    /// The empty symbol stands for any blank.
    cells: BTreeMap<String, Cell>,
    longest: usize,
}

impl FromStr for CustomLegend {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        const CURE: &str = "write pairs such as 12=# with spaces between them";
        let (whole, mut legend) = (Span::whole(text), Self::default());
        let pairs = text.split(char::is_whitespace);
        let pairs = pairs.map(|pair| pair.trim_matches(is_blank).trim_end_matches(','));
        let added = pairs.filter(|pair| !pair.is_empty()).try_for_each(|pair| {
            let is_one = |&(own, _): &(&str, _)| own == "=" || !own.contains('=');
            let at = whole.part(pair);
            let (own, ours) = (pair.rsplit_once('=').filter(is_one))
                .ok_or_else(|| at.fault(format!("{} is not a pair", cited(pair)), CURE))?;
            legend.add(own, ours, at)
        });
        added.map(|()| legend).map_err(|fault| fault.locate(text))
    }
}

impl CustomLegend {
    /// Lets `own` stand for talchul's symbol `ours`. `at` is where that is said.
    pub(crate) fn add(&mut self, own: &str, ours: &str, at: Span<'_>) -> Read<()> {
        let cell = ours
            .parse()
            .ok()
            .and_then(Cell::from_symbol)
            .ok_or_else(|| {
                let (own, ours) = (cited(own), cited(ours));
                at.fault(
                    format!(
                        "the legend turns {own} into {ours}, which is not one of talchul's symbols"
                    ),
                    format!("your symbol comes first, and then one of {}", Legend::LEVEL),
                )
            })?;
        if own.len() > LONGEST {
            return Err(at.fault(
                format!("{} is too long for a symbol", cited(own)),
                "shorten it",
            ));
        }
        self.longest = self.longest.max(own.len());
        match self.cells.insert(own.trim_matches(is_blank).into(), cell) {
            Some(other) if other != cell => {
                Err(at.fault(format!("the legend has {} twice", cited(own)), "remove one"))
            }
            _ => Ok(()),
        }
    }

    /// These pairs and those of `other`, which win where both list a symbol.
    pub(crate) fn overridden_by(mut self, other: &Self) -> Self {
        self.cells.extend(other.cells.clone());
        self.longest = self.longest.max(other.longest);
        self
    }

    /// Each symbol that it lists, with its cell. The empty one stands for any blank.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (&str, Cell)> {
        self.cells
            .iter()
            .map(|(symbol, &cell)| (symbol.as_str(), cell))
    }

    /// The cell of a symbol: the one that is listed for it, or else its usual one.
    pub(crate) fn cell(&self, symbol: &str) -> Option<Cell> {
        let symbol = symbol.trim_matches(is_blank);
        if let Some(cell) = self.listed(symbol) {
            return Some(cell);
        }
        if let Some(tile) = Self::unflipped(symbol) {
            return self.listed(&tile);
        }
        // Data frames write 12.0 for 12 in a column that has gaps, and NumPy writes 1.2e+01.
        if symbol.contains('.')
            && let Ok(number) = symbol.parse::<f64>()
        {
            return self.listed(&number.to_string());
        }
        match symbol.trim_matches(SELECTORS) {
            "" => self.blank(),
            usual => Cell::from_symbol(usual.parse().ok()?),
        }
    }

    /// Whether it lists `symbol`, which is not blank.
    pub(super) fn lists(&self, symbol: &str) -> bool {
        !symbol.is_empty() && self.listed(symbol).is_some()
    }

    fn listed(&self, symbol: &str) -> Option<Cell> {
        if let Some(&cell) = self.cells.get(symbol) {
            return Some(cell);
        }
        if symbol.is_ascii() {
            return None;
        }
        let is_shown = |c: &char| !SELECTORS.contains(c);
        let shown = symbol.chars().filter(is_shown);
        let mut others = self.symbols().filter(|(other, _)| !other.is_empty());
        let (_, cell) =
            others.find(|(other, _)| other.chars().filter(is_shown).eq(shown.clone()))?;
        Some(cell)
    }

    /// Whether `c` is part of a symbol that it lists.
    pub fn uses(&self, c: char) -> bool {
        self.cells.keys().any(|symbol| symbol.contains(c))
    }

    /// The cell of a space or an empty cell.
    pub(crate) fn blank(&self) -> Option<Cell> {
        self.cells.get("").copied()
    }

    /// The bytes of its longest symbol.
    pub(super) fn longest(&self) -> usize {
        self.longest
    }

    /// The number of a tile that is flipped or rotated, which Tiled marks in the top four of 32 bits.
    pub(super) fn unflipped(symbol: &str) -> Option<String> {
        let number = symbol
            .parse()
            .ok()
            .or_else(|| symbol.parse().ok().map(i32::cast_unsigned))?;
        if number >> 28 == 0 {
            None
        } else {
            Some((number & 0x0FFF_FFFF_u32).to_string())
        }
    }
}
