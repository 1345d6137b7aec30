//! Writes a level as TOML or JSON, in such a way that reading it back gives the same level.

use std::num::NonZeroU16;

use serde_json::{Value as Json, json};
use toml::Value as Toml;

use super::FORMAT_VERSION;
use crate::level::{Cell, Level, Pos};

impl Level {
    /// Writes the level as a TOML level file.
    ///
    /// Parsing the result gives this level again. That holds even for the unusual levels that a
    /// [`Problem`](crate::Problem) can have, such as a flood or a board that is won before the
    /// first move. The one exception is a `null` in [`meta`](Level::meta), which is left out
    /// because TOML has no such value.
    ///
    /// ```
    /// let level = "a.@A>".parse::<talchul::Level>()?.with_title("Side door");
    /// assert!(level.to_toml().contains("title = \"Side door\"\n"));
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    #[must_use]
    pub fn to_toml(&self) -> String {
        let mut parts = Vec::new();
        for (name, value) in self.simple_fields() {
            if let Some(value) = json_to_toml(value) {
                parts.push(format!("{name} = {value}\n"));
            }
        }
        parts.push(format!("map = \"\"\"\n{self}\"\"\"\n"));

        // `[meta]` must come last, because all the lines below it belong to it.
        if let Some(meta) = self.meta()
            && let Ok(meta) = serde_json::from_str(meta)
            && let Some(meta) = json_to_toml(meta)
        {
            let table = toml::Table::from_iter([("meta".into(), meta)]);
            parts.push(format!("\n{table}"));
        }
        parts.concat()
    }

    /// Writes the level as a JSON object on one line, with no newline at the end.
    ///
    /// Parsing the result gives this level again. To store many levels in one file, write one such
    /// line for each. That format is called JSON Lines.
    ///
    /// ```
    /// let level: talchul::Level = "@.\n#>".parse()?;
    /// assert_eq!(
    ///     level.to_json(),
    ///     r##"{"format":1,"motion":"walk","goal":"exit","map":["@.","#>"]}"##
    /// );
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    #[must_use]
    pub fn to_json(&self) -> String {
        let mut fields: Vec<_> = self
            .simple_fields()
            .map(|(name, value)| format!(r#""{name}":{value}"#))
            .collect();

        // No symbol needs an escape in JSON, so each line break can simply become `","`.
        let rows = self.to_string().trim_end().replace('\n', r#"",""#);
        fields.push(format!(r#""map":["{rows}"]"#));

        if let Some(meta) = self.meta() {
            fields.push(format!(r#""meta":{meta}"#));
        }
        format!("{{{}}}", fields.join(","))
    }

    /// Returns the fields to write other than `map` and `meta`, which each format lays out in its
    /// own way. A field that the level does not need is left out.
    fn simple_fields(&self) -> impl Iterator<Item = (&'static str, Json)> {
        let hidden_blocks: Vec<_> = self
            .blocks()
            .filter(|&pos| self.cell(pos) != Some(Cell::Block))
            .map(counted_from_one)
            .collect();
        let blocks = if hidden_blocks.is_empty() {
            Json::Null
        } else {
            json!(hidden_blocks)
        };
        let decided = if self.decided().is_some() {
            Json::Bool(true)
        } else {
            Json::Null
        };

        let fields = [
            ("format", json!(FORMAT_VERSION)),
            ("title", json!(self.title())),
            ("motion", json!(self.settings.motion.name())),
            ("goal", json!(self.settings.goal.name())),
            ("limit", json!(self.settings.limit)),
            // These two are left out if they are 0, so that a release that has no climbs or jumps
            // can read the file.
            ("climbs", json!(NonZeroU16::new(self.settings.climbs))),
            ("jumps", json!(NonZeroU16::new(self.settings.jumps))),
            ("blocks", blocks),
            ("hero", json!(self.hidden_hero().map(counted_from_one))),
            ("decided", decided),
        ];
        fields.into_iter().filter(|(_, value)| !value.is_null())
    }
}

/// Returns the row and the column of `pos` as level files write them.
fn counted_from_one(pos: Pos) -> [usize; 2] {
    [pos.row() + 1, pos.col() + 1]
}

/// Converts a JSON value to TOML. It returns `None` for `null`, and drops any `null` inside a
/// value.
fn json_to_toml(json: Json) -> Option<Toml> {
    let value = match json {
        Json::Null => return None,
        Json::Bool(flag) => Toml::Boolean(flag),
        Json::Number(number) => match number.as_i64() {
            Some(integer) => Toml::Integer(integer),
            // A seed may be too large for TOML's integers, and a float would lose some of its
            // digits.
            None if number.is_u64() => Toml::String(number.to_string()),
            None => Toml::Float(number.as_f64()?),
        },
        Json::String(text) => Toml::String(text),
        Json::Array(items) => Toml::Array(items.into_iter().filter_map(json_to_toml).collect()),
        Json::Object(fields) => {
            let mut table = toml::Table::new();
            for (name, item) in fields {
                if let Some(item) = json_to_toml(item) {
                    table.insert(name, item);
                }
            }
            Toml::Table(table)
        }
    };
    Some(value)
}
