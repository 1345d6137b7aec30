//! Writes a level in the many ways that people and programs do.
//!
//! This code does not use the editor, so its output can serve as the expected result of an edit.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use talchul_core::editing::Sketch;

/// The format of the file that holds the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Container {
    Toml,
    JsonLine,
    PrettyJson,
    /// The file is only a map, and has no fields.
    Bare,
}

/// How the rows of the map are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rows {
    /// Each row is a line of the file.
    Lines,
    /// The rows are one string, with the escape `\n` between them.
    OneString,
    ListOnOneLine,
    ListOnManyLines,
    /// Each row is a list, with a string for each cell.
    ListsOfCells,
}

/// How a TOML file writes its `meta` table.
#[derive(Clone, Copy, Debug)]
enum MetaForm {
    DottedKeys,
    InlineTable,
    UnderHeader,
}

impl MetaForm {
    fn random(rng: &mut Pcg64Mcg) -> Self {
        let forms = [Self::DottedKeys, Self::InlineTable, Self::UnderHeader];
        forms[rng.random_range(0..forms.len())]
    }
}

/// Pairs of a symbol of the author's own and the standard symbol that it means.
type SymbolPairs = &'static [(&'static str, char)];

/// Each legend (a mapping of symbols), with the text between two cells. The last legend has an
/// empty symbol, and is not used for lists of cells.
const LEGENDS: [(SymbolPairs, &str); 7] = [
    (&[], ""),
    (&[], " "),
    (&[("벽", '#'), (" ", '.'), ("나", '@'), ("문", '>')], ""),
    (&[("🧱", '#'), ("🟩", '.'), ("🙂", '@')], ""),
    (&[("12", '#'), ("-1", '.'), ("3", '@'), ("4", '>')], ","),
    (&[("12", '#'), ("0", '.'), ("3", '@'), ("40", '>')], " "),
    (&[("1", '#'), ("", '.'), ("S", '@'), ("E", '>')], ";"),
];

/// One author's way of writing level files.
#[derive(Clone, Debug)]
pub(super) struct Style {
    container: Container,
    rows: Rows,
    legend: SymbolPairs,
    /// The text between two cells of a row.
    gap: &'static str,
    quote: &'static str,
    indent: &'static str,
    line_break: &'static str,
    /// Whether a comma follows the last row of a list.
    has_last_comma: bool,
    meta_form: MetaForm,
    ends_with_line_break: bool,
}

impl Style {
    /// Chooses a random style whose choices fit together into a valid file.
    pub(super) fn random(rng: &mut Pcg64Mcg) -> Self {
        use Container::{Bare, JsonLine, PrettyJson, Toml};
        use Rows::{Lines, ListOnManyLines, ListOnOneLine, ListsOfCells, OneString};

        let container = *[Toml, Toml, Toml, JsonLine, PrettyJson, Bare]
            .choose(rng)
            .unwrap();
        let forms: &[Rows] = match container {
            Toml => &[
                Lines,
                Lines,
                OneString,
                ListOnOneLine,
                ListOnManyLines,
                ListsOfCells,
            ],
            JsonLine => &[OneString, ListOnOneLine, ListsOfCells],
            PrettyJson => &[OneString, ListOnOneLine, ListOnManyLines, ListsOfCells],
            Bare => &[Lines, Lines, ListOnOneLine, ListOnManyLines],
        };
        let rows = *forms.choose(rng).unwrap();
        let legends = if rows == ListsOfCells {
            &LEGENDS[..6]
        } else {
            &LEGENDS[..]
        };
        let &(legend, gap) = legends.choose(rng).unwrap();

        let is_json = container == JsonLine || container == PrettyJson;
        // JSON has no single quotes, and in TOML they would turn off the escape `\n`.
        let takes_single_quotes = !is_json && rows != OneString;
        Self {
            container,
            rows,
            legend,
            gap,
            quote: if takes_single_quotes && rng.random() {
                "'"
            } else {
                "\""
            },
            indent: ["", "  ", "    "].choose(rng).unwrap(),
            line_break: ["\n", "\r\n"].choose(rng).unwrap(),
            has_last_comma: !is_json && rng.random(),
            meta_form: MetaForm::random(rng),
            ends_with_line_break: rng.random(),
        }
    }

    pub(super) fn has_fields(&self) -> bool {
        self.container != Container::Bare
    }

    /// The legend that must be given beside the file. It is empty if the file can hold its own.
    pub(super) fn outer_legend(&self) -> String {
        if self.has_fields() {
            return String::new();
        }
        let pairs = self
            .legend
            .iter()
            .map(|(own, standard)| format!("{}={standard} ", own.trim()));
        pairs.collect::<Vec<_>>().concat()
    }

    /// Writes a file with the map, title, limit, motion and `tip_ko` of `level`. Around those
    /// fields it puts comments, odd spacing and other fields, all of which an edit must keep.
    pub(super) fn write(&self, level: &Sketch) -> String {
        let map = self.map(level);
        let mut text = match self.container {
            Container::Toml => self.toml(level, &map),
            Container::JsonLine => format!("{{{}}}", self.json_members(level, &map).join(",")),
            Container::PrettyJson => {
                format!("{{\n  {}\n}}", self.json_members(level, &map).join(",\n  "))
            }
            Container::Bare => map,
        };
        if self.ends_with_line_break {
            text.push('\n');
        }
        text.replace('\n', self.line_break)
    }

    /// Writes the whole TOML file. `map` is the value of its field `map`.
    fn toml(&self, level: &Sketch, map: &str) -> String {
        let quote = self.quote;
        let tip = format!(
            "tip_ko = {quote}{}{quote}",
            level.meta["tip_ko"].as_str().unwrap()
        );
        let meta_fields = [
            "zeta = 1.0",
            &tip,
            "made = 2024-05-01",
            "id = 76561198012345679",
            "a = 0x1_F",
        ];
        let mut lines = vec![
            "# Don't move the \"exit\".".to_owned(),
            format!("title={quote}{}{quote}   # for now", level.title),
            format!("\tlimit = {} # was 10", level.limit),
            format!("map = {map} # the map"),
            format!("\"motion\"  =  {quote}{}{quote}", level.motion),
        ];
        match self.meta_form {
            MetaForm::DottedKeys => lines.extend(meta_fields.map(|pair| format!("meta.{pair}"))),
            MetaForm::InlineTable => lines.push(format!("meta = {{ {} }}", meta_fields.join(", "))),
            MetaForm::UnderHeader => lines.push(format!(
                "\n[meta]\n# who to ask\n{}",
                meta_fields.join("\n")
            )),
        }
        if !self.legend.is_empty() {
            lines.push("\n[legend] # ours".into());
        }
        lines.extend(
            self.legend
                .iter()
                .map(|(own, standard)| format!("\"{own}\" = '{standard}'")),
        );
        lines.join("\n")
    }

    /// The members of the JSON object, each as `"name":value`.
    fn json_members(&self, level: &Sketch, map: &str) -> Vec<String> {
        let tip = &level.meta["tip_ko"];
        let mut members = vec![
            format!(r#""meta": {{"z":1.0,"tip_ko":{tip},"n":null,"id":123456789012345678901}}"#),
            format!(r#""title":"{}""#, level.title),
            format!(r#""map" : {map}"#),
            format!(r#""limit":{}"#, level.limit),
            format!(r#""motion":"{}""#, level.motion),
            r#""jumps":null"#.into(),
            r#""route":["R","D"]"#.into(),
        ];
        if !self.legend.is_empty() {
            let pairs = self
                .legend
                .iter()
                .map(|(own, standard)| format!(r#""{own}":"{standard}""#));
            members.push(format!(
                r#""legend":{{{}}}"#,
                pairs.collect::<Vec<_>>().join(",")
            ));
        }
        members
    }

    /// The author's symbol for a standard symbol.
    fn own_symbol(&self, standard: char) -> String {
        match self
            .legend
            .iter()
            .find(|&&(_, meaning)| meaning == standard)
        {
            Some(&(own, _)) => own.to_owned(),
            None => standard.to_string(),
        }
    }

    /// Writes one row in the author's symbols, with its quotes or brackets if it has any.
    fn row(&self, row: &str) -> String {
        let quote = self.quote;
        let symbols = row.chars().map(|standard| self.own_symbol(standard));
        if self.rows == Rows::ListsOfCells {
            let cells: Vec<_> = symbols
                .map(|symbol| format!("{quote}{symbol}{quote}"))
                .collect();
            return format!("[{}]", cells.join(", "));
        }
        let line = symbols.collect::<Vec<_>>().join(self.gap);
        match self.rows {
            Rows::Lines | Rows::OneString => line,
            _ => format!("{quote}{line}{quote}"),
        }
    }

    /// Writes the value of the field `map`, which is also the whole text of a bare map.
    fn map(&self, level: &Sketch) -> String {
        let rows: Vec<_> = level.map.iter().map(|row| self.row(row)).collect();
        let last_comma = if self.has_last_comma { "," } else { "" };
        match self.rows {
            Rows::Lines => {
                // Where a space is a cell, indentation would be cells too.
                let has_blanks = self.legend.iter().any(|(own, _)| own.trim().is_empty());
                let indent = if has_blanks { "" } else { self.indent };
                let lines = format!("{indent}{}", rows.join(&format!("\n{indent}")));
                let quotes = self.quote.repeat(3);
                if self.has_fields() {
                    format!("{quotes}\n{lines}\n{quotes}")
                } else {
                    lines
                }
            }
            Rows::OneString => format!("\"{}\"", rows.join(r"\n")),
            Rows::ListOnOneLine | Rows::ListsOfCells => {
                format!("[{}{last_comma}]", rows.join(", "))
            }
            Rows::ListOnManyLines => {
                let new_line = format!("\n {}", self.indent);
                let comment = if self.container == Container::Toml {
                    " # top"
                } else {
                    ""
                };
                let (first, others) = rows.split_first().unwrap();
                let items = if others.is_empty() {
                    format!("{first}{last_comma}{comment}")
                } else {
                    let others = others.join(&format!(",{new_line}"));
                    format!("{first},{comment}{new_line}{others}{last_comma}")
                };
                format!("[{new_line}{items}\n]")
            }
        }
    }
}
