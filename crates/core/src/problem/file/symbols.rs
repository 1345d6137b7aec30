//! The table `[symbols]` of a problem file, and its conversion into a [`Legend`].

use serde::Deserialize;

use crate::level::{Cell, Legend, Letter};
use crate::problem::consistency::{Checked, Conflict, refuse, require};

/// The most characters in one symbol.
const LONGEST_SYMBOL: usize = 4;

/// The characters that a symbol cannot have, apart from white space. The readers need them to
/// recognize lists, code fences and level files.
const RESERVED: &str = r#","'`[]{=\"#;

/// The table `[symbols]`. A board can contain only the kinds of cell that have a symbol.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct SymbolsTable {
    floor: Option<String>,
    wall: Option<String>,
    hero: Option<String>,
    decoy: Option<String>,
    exit: Option<String>,
    water: Option<String>,
    block: Option<String>,
    /// One character for each key.
    keys: String,
    /// One character for each door, in the order of the keys that open them.
    doors: String,
}

/// One symbol of the table.
struct SymbolEntry {
    /// The field of `[symbols]` that has it.
    field: &'static str,
    symbol: String,
    cell: Cell,
}

impl SymbolsTable {
    pub(super) fn into_legend(self) -> Result<Legend, Conflict> {
        let key_count = self.keys.chars().count();
        require!(
            key_count <= Letter::COUNT,
            "symbols.keys",
            "too many keys; there may be 26"
        );
        require!(
            self.doors.chars().count() <= key_count,
            "symbols.doors",
            "a door has no key; write a character for each in `keys`, in the order of the doors"
        );

        // If the keys are `a`, `b` and so on, and the doors are their capitals, the legend stores
        // only how many there are. Messages then show them as a range, such as `a-f`.
        let is_alphabet = self.keys.chars().eq(('a'..='z').take(key_count))
            && self.doors == self.keys.to_uppercase();
        let alphabet_len = if is_alphabet { key_count } else { 0 };

        let mut entries = self.into_entries();
        check_entries(&entries)?;
        if is_alphabet {
            entries.retain(|entry| !matches!(entry.cell, Cell::Key(_) | Cell::Door(_)));
        }

        let symbols = entries
            .into_iter()
            .map(|entry| (entry.symbol.into(), entry.cell));
        Ok(Legend::new(symbols.collect(), alphabet_len))
    }

    /// Lists every symbol, in the order in which statements and messages show them.
    fn into_entries(self) -> Vec<SymbolEntry> {
        let floor = self.floor.unwrap_or_else(|| ".".into());
        let mut entries = Vec::new();
        let mut add = |field, symbol, cell| {
            entries.push(SymbolEntry {
                field,
                symbol,
                cell,
            });
        };

        add("floor", floor, Cell::Floor);
        for (field, symbol, cell) in [
            ("hero", self.hero, Cell::Hero),
            ("decoy", self.decoy, Cell::Decoy),
            ("exit", self.exit, Cell::Exit),
            ("water", self.water, Cell::Water),
            ("block", self.block, Cell::Block),
            ("wall", self.wall, Cell::Wall),
        ] {
            if let Some(symbol) = symbol {
                add(field, symbol, cell);
            }
        }
        for (index, key) in self.keys.chars().enumerate() {
            add("keys", key.into(), Cell::Key(Letter::from_index(index)));
        }
        for (index, door) in self.doors.chars().enumerate() {
            add("doors", door.into(), Cell::Door(Letter::from_index(index)));
        }
        entries
    }
}

/// Checks that every symbol is well formed, and that no two are the same.
fn check_entries(entries: &[SymbolEntry]) -> Checked {
    for (index, SymbolEntry { field, symbol, .. }) in entries.iter().enumerate() {
        check_symbol(&format!("symbols.{field}"), symbol)?;

        let earlier = &entries[..index];
        if let Some(duplicate) = earlier.iter().find(|other| other.symbol == *symbol) {
            refuse!(
                "symbols.{field}",
                "`{symbol}` is also in `{}`; choose another",
                duplicate.field
            );
        }
    }
    Ok(())
}

/// Checks that `symbol`, which is written in `field`, is well formed.
pub(in crate::problem) fn check_symbol(field: &str, symbol: &str) -> Checked {
    let is_reserved = |c: char| c.is_whitespace() || RESERVED.contains(c);
    require!(
        (1..=LONGEST_SYMBOL).contains(&symbol.chars().count()) && !symbol.contains(is_reserved),
        "{field}",
        "{symbol:?} cannot be a symbol; use no space, comma, quote, bracket, `=` or `\\`, and at most {LONGEST_SYMBOL} characters"
    );
    Ok(())
}
