//! Writing a level as TOML or JSON, so that it reads back the same.

use std::num::NonZeroU16;

use serde_json::{Value as Json, json};
use toml::Value as Toml;

use super::FORMAT;
use crate::level::{Cell, Level};

impl Level {
    /// The level as a TOML file, which reads back as this level, even if it is a problem's flood or
    /// a board that is decided before any move. A `null` in its [`meta`](Level::meta) is left out, as TOML has
    /// none.
    ///
    /// ```
    /// let level = "a.@A>".parse::<talchul::Level>()?.with_title("Side door");
    /// assert!(level.to_toml().contains("title = \"Side door\"\n"));
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    #[must_use]
    pub fn to_toml(&self) -> String {
        let mut lines = Vec::new();
        for (name, value) in self.plain_fields() {
            lines.extend(json_to_toml(value).map(|value| format!("{name} = {value}\n")));
        }
        lines.push(format!("map = \"\"\"\n{self}\"\"\"\n"));
        let meta = self.meta().and_then(|meta| serde_json::from_str(meta).ok());
        if let Some(meta) = meta.and_then(json_to_toml) {
            lines.push(format!(
                "\n{}",
                toml::Table::from_iter([("meta".into(), meta)])
            ));
        }
        lines.concat()
    }

    /// The level as a JSON object on one line, with no newline after it.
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
            .plain_fields()
            .map(|(name, value)| format!("\"{name}\":{value}"))
            .collect();
        fields.push(format!(
            "\"map\":[\"{}\"]",
            self.to_string().trim_end().replace('\n', "\",\"")
        ));
        fields.extend(self.meta().map(|meta| format!("\"meta\":{meta}")));
        format!("{{{}}}", fields.join(","))
    }

    /// The fields that both formats spell alike.
    fn plain_fields(&self) -> impl Iterator<Item = (&'static str, Json)> {
        let hidden = self
            .blocks()
            .filter(|&at| self.cell(at) != Some(Cell::Block));
        let hidden: Vec<_> = hidden.map(|at| [at.row() + 1, at.col() + 1]).collect();
        let fields = [
            ("format", json!(FORMAT)),
            ("title", json!(self.title())),
            ("motion", json!(self.settings.motion.name())),
            ("goal", json!(self.settings.goal.name())),
            ("limit", json!(self.settings.limit)),
            // Left out at 0, so that a release without them reads the file.
            ("climbs", json!(NonZeroU16::new(self.settings.climbs))),
            ("jumps", json!(NonZeroU16::new(self.settings.jumps))),
            ("blocks", json!((!hidden.is_empty()).then_some(hidden))),
            (
                "hero",
                json!(self.hidden_hero().map(|at| [at.row() + 1, at.col() + 1])),
            ),
            ("decided", json!(self.decided().map(|_| true))),
        ];
        fields.into_iter().filter(|(_, value)| !value.is_null())
    }
}

fn json_to_toml(json: Json) -> Option<Toml> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => flag.into(),
        Json::Number(number) => match number.as_i64() {
            Some(integer) => integer.into(),
            // Past TOML's integers, a float would lose the digits of a seed.
            None if number.is_u64() => number.to_string().into(),
            None => number.as_f64()?.into(),
        },
        Json::String(text) => text.into(),
        Json::Array(items) => Toml::Array(items.into_iter().filter_map(json_to_toml).collect()),
        Json::Object(fields) => Toml::Table(
            fields
                .into_iter()
                .filter_map(|(name, item)| Some((name, json_to_toml(item)?)))
                .collect(),
        ),
    })
}
