//! A problem's file: its fields, and errors that name the line and the cure.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::consistency::{Conflict, require};
use super::{Definition, Field, Function, Input, Output, Place, Problem, Promises};
use crate::base::lang::Lang;
use crate::level::text::choice::suggest;
use crate::level::text::toml::{parse, place, with_plain_blanks};
use crate::level::text::{Fault, Read, Span, is_control};
use crate::level::{Cell, Goal, Legend, Letter, Motion, ReadError, Settings};

/// The newest format of problem files.
const FORMAT: u64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u64,
    name: String,
    #[serde(default)]
    aliases: Vec<String>,
    #[serde(default)]
    titles: Vec<String>,
    #[serde(default)]
    summary: Text,
    example: Option<String>,
    #[serde(default)]
    symbols: Symbols,
    #[serde(default)]
    words: BTreeMap<Noun, Text>,
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    input: Input,
    function: Option<Function>,
    #[serde(default)]
    promises: Promises,
    #[serde(default)]
    output: Output,
    limits: Option<Limits>,
}

/// Some words in either language of the reports, or both.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { en = "fire", ko = "불" }"#
)]
pub struct Text {
    pub en: Option<String>,
    pub ko: Option<String>,
}

impl Text {
    /// In `lang`, or else in the other language.
    pub fn get(&self, lang: Lang) -> Option<&str> {
        let (en, ko) = (self.en.as_deref(), self.ko.as_deref());
        if lang == Lang::Ko {
            ko.or(en)
        } else {
            en.or(ko)
        }
    }
}

/// What a problem may have a word of its own for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Noun {
    Floor,
    Wall,
    Hero,
    Decoy,
    Exit,
    Key,
    Door,
    Water,
    Block,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct Symbols {
    floor: Option<String>,
    wall: Option<String>,
    hero: Option<String>,
    decoy: Option<String>,
    exit: Option<String>,
    water: Option<String>,
    block: Option<String>,
    /// A character for each.
    keys: String,
    doors: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct Rules {
    #[serde(with = "MotionName")]
    motion: Motion,
    #[serde(with = "GoalName")]
    goal: Goal,
    limit: Option<u32>,
    climbs: u16,
    jumps: u16,
    start: Place,
    exit: Place,
    walled_ends: bool,
    distinct_keys: bool,
}

// Mirrors, since to implement `Deserialize` would make serde a part of the library's API.
#[derive(Deserialize)]
#[serde(remote = "Motion", rename_all = "lowercase")]
enum MotionName {
    Walk,
    King,
    Tilt,
    Knight,
}

#[derive(Deserialize)]
#[serde(remote = "Goal", rename_all = "lowercase")]
enum GoalName {
    Exit,
    Edge,
    Keys,
    Stop,
    Flood,
}

/// What the judge gives a C++ program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Limits {
    #[serde(rename = "seconds", deserialize_with = "seconds")]
    pub time: Duration,
    pub megabytes: u16,
    /// Whether the statement has none, so that these are a guess.
    #[serde(default)]
    pub assumed: bool,
    /// Whether slower languages get no more time.
    #[serde(default)]
    pub same_time: bool,
}

fn seconds<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    match f64::deserialize(from)? {
        seconds @ 0.001..=3600.0 => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(serde::de::Error::custom(
            "no judge gives such a time; write 0.001 to 3600",
        )),
    }
}

impl Problem {
    /// Reads a problem file.
    ///
    /// ```
    /// let file = r#"
    /// format = 1
    /// name = "hedges"
    /// symbols = { hero = "S", exit = "G", wall = "H" }
    /// rules = { climbs = 1 }
    /// "#;
    /// let hedges = talchul::Problem::from_toml(file)?;
    /// let levels = hedges.read("1 3\nSHG\n")?;
    /// assert_eq!(hedges.output(&levels, &mut talchul::Solver::new())?, "2\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a problem file.
    pub fn from_toml(text: &str) -> Result<Self, ReadError> {
        Self::parse(text, None)
    }

    /// Reads the text of a problem file, which a command line may have named by a `path`.
    pub fn parse(source: &str, path: Option<String>) -> Result<Self, ReadError> {
        let plain = with_plain_blanks(Span::whole(source));
        let text = Span::whole(plain.as_deref().unwrap_or(source));
        Self::from_span(text, path).map_err(|fault| fault.locate(source))
    }

    fn from_span(text: Span<'_>, path: Option<String>) -> Read<Self> {
        let table = parse(text)?;
        check_format(text, table.get_ref())?;
        table
            .get_ref()
            .values()
            .try_for_each(|value| check_strings(text, value))?;
        let file = File::deserialize(Deserializer::from(table)).map_err(|error| {
            explain(
                place(text, error.span().unwrap_or_default()),
                error.message(),
            )
        })?;
        file.into_problem(text.text, path)
            .map_err(|Conflict { path, text: said }| {
                parse(text).map_or_else(
                    |fault| fault,
                    |it| explain(find(text, it.get_ref(), &path), &said),
                )
            })
    }

    /// Reads the example, whose errors are told at the place of its field.
    pub fn check_example(&self) -> Result<(), ReadError> {
        let breach = |text: &String| {
            self.read_strict(&(text.trim_end().replace('\r', "") + "\n"))
                .err()
        };
        let Some(error) = self.example.as_ref().and_then(breach) else {
            return Ok(());
        };
        let text = Span::whole(&self.source);
        let at = parse(text).map_or(text, |table| find(text, table.get_ref(), "example"));
        let message = format!(
            "in line {} of the example, {}",
            error.line(),
            error.message()
        );
        Err(at
            .fault(message, format!("{}; or remove the example", error.cure()))
            .locate(text.text))
    }
}

/// This comes first, as a newer file may have fields that are unknown here.
fn check_format(text: Span<'_>, table: &DeTable<'_>) -> Read<()> {
    let at = |path| find(text, table, path);
    if table.contains_key("map") {
        return Err(at("map").fault(
            "this is a level, not a problem",
            "give it as the input file",
        ));
    }
    let Some(format) = table.get("format") else {
        let cure = format!("begin it with `format = {FORMAT}`");
        return Err(text.char_at(0).fault("the file has no `format`", cure));
    };
    match format
        .get_ref()
        .as_integer()
        .and_then(|number| number.as_str().parse().ok())
    {
        Some(1..=FORMAT) => Ok(()),
        Some(newer @ 1..) => Err(at("format").fault(
            format!("format {newer} is newer than this talchul"),
            "update talchul",
        )),
        _ => Err(at("format").fault(
            "there is no such format",
            format!("write `format = {FORMAT}`"),
        )),
    }
}

/// A problem's words go into reports, and its templates to a terminal.
fn check_strings(text: Span<'_>, value: &Spanned<DeValue<'_>>) -> Read<()> {
    match value.get_ref() {
        DeValue::String(string) if string.contains(|c| is_control(c) && !"\n\r\t".contains(c)) => {
            Err(place(text, value.span()).fault("a control character in a text", "remove it"))
        }
        DeValue::Array(items) => items.iter().try_for_each(|item| check_strings(text, item)),
        DeValue::Table(table) => table
            .values()
            .try_for_each(|item| check_strings(text, item)),
        _ => Ok(()),
    }
}

/// The name of the field at `path`, or else of the table that lacks it.
fn find<'a>(text: Span<'a>, table: &DeTable<'_>, path: &str) -> Span<'a> {
    let (first, rest) = path.split_once('.').unwrap_or((path, ""));
    let Some((name, value)) = table.get_key_value(first) else {
        return text.char_at(0);
    };
    let inner = value
        .get_ref()
        .as_table()
        .and_then(|inner| inner.get_key_value(rest));
    place(text, inner.map_or(name, |(name, _)| name).span())
}

/// Turns what serde says, or a text of ours, into a message and a cure.
fn explain(at: Span<'_>, said: &str) -> Fault {
    let at = at.first_line().unwrap_or(at);
    let Some((message, expected)) = said.rsplit_once(", expected ") else {
        let (message, cure) = said
            .split_once("; ")
            .unwrap_or((said, "see docs/problem-files.md"));
        return at.fault(
            message,
            if said.starts_with("missing") {
                "add it"
            } else {
                cure
            },
        );
    };
    if let ("unknown field " | "unknown variant ", given) =
        message.split_at(message.find('`').unwrap_or(0))
    {
        let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
        return at.fault(
            message.replace("variant", "choice"),
            suggest(given.trim_matches('`'), &known),
        );
    }
    let wanted = match expected {
        "a string" if message.ends_with("sequence") => "it all as one text in quotes, with no list",
        "a string" => "text in quotes",
        "a sequence" => "a list in `[` and `]`",
        "a boolean" => "`true` or `false`",
        "f64" => "a number",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "a nonzero usize" => "a whole number, 1 or more",
        other => other,
    };
    at.fault(message, format!("write {wanted}"))
}

impl File {
    fn into_problem(self, source: &str, path: Option<String>) -> Result<Problem, Conflict> {
        let Rules {
            motion,
            goal,
            limit,
            climbs,
            jumps,
            ..
        } = self.rules;
        let mut legend = self.symbols.into_legend()?;
        legend.has_distinct_keys = self.rules.distinct_keys;
        let place = |written, field, name| {
            require!(
                written == Place::Marked || !self.input.has(field),
                "rules.{name}",
                "the header gives the {name} too; leave out one of them"
            );
            Ok(if self.input.has(field) {
                Place::Given
            } else {
                written
            })
        };
        let definition = Definition {
            name: self.name,
            aliases: self.aliases,
            titles: self.titles,
            summary: self.summary,
            example: self.example.map(|example| example.replace("\r\n", "\n")),
            words: self.words,
            settings: Settings {
                motion,
                goal,
                limit,
                climbs,
                jumps,
            },
            start: place(self.rules.start, Field::StartRow, "start")?,
            exit: place(self.rules.exit, Field::ExitRow, "exit")?,
            has_walled_ends: self.rules.walled_ends,
            input: self.input.for_function(self.function.is_some()),
            function: self.function,
            promises: self.promises,
            output: self.output.with_measure(),
            limits: self.limits,
            legend,
            source: source.into(),
            path,
        };
        let problem = Problem(Arc::new(definition));
        problem.check().map(|()| problem)
    }
}

impl Symbols {
    fn into_legend(self) -> Result<Legend, Conflict> {
        let Self {
            floor,
            wall,
            hero,
            decoy,
            exit,
            water,
            block,
            keys,
            doors,
        } = self;
        let (count, letter) = (keys.chars().count(), Letter::from_index);
        require!(
            count <= Letter::COUNT,
            "symbols.keys",
            "too many keys; there may be 26"
        );
        require!(
            doors.chars().count() <= count,
            "symbols.doors",
            "a door has no key; write a character for each in `keys`, in the order of the doors"
        );
        let plain = [
            ("floor", floor.or(Some(".".into())), Cell::Floor),
            ("hero", hero, Cell::Hero),
            ("decoy", decoy, Cell::Decoy),
            ("exit", exit, Cell::Exit),
            ("water", water, Cell::Water),
            ("block", block, Cell::Block),
            ("wall", wall, Cell::Wall),
        ];
        let mut all: Vec<_> = plain
            .into_iter()
            .filter_map(|(name, symbol, cell)| Some((name, symbol?, cell)))
            .collect();
        let plain = all.len();
        all.extend(
            keys.chars()
                .enumerate()
                .map(|(n, c)| ("keys", c.into(), Cell::Key(letter(n)))),
        );
        all.extend(
            doors
                .chars()
                .enumerate()
                .map(|(n, c)| ("doors", c.into(), Cell::Door(letter(n)))),
        );
        for (index, (name, symbol, _)) in all.iter().enumerate() {
            let is_syntax = |c: char| c.is_whitespace() || r#","'`[]{=\"#.contains(c);
            require!(
                (1..=4).contains(&symbol.chars().count()) && !symbol.contains(is_syntax),
                "symbols.{name}",
                "{symbol:?} cannot be a symbol; use no space, comma, quote, bracket, `=` or `\\`, and at most 4 characters"
            );
            let twin = all[..index]
                .iter()
                .find(|other| other.1 == *symbol)
                .map_or("", |it| it.0);
            require!(
                twin.is_empty(),
                "symbols.{name}",
                "`{symbol}` is also in `{twin}`; choose another"
            );
        }
        // Letters from `a` with their capitals are told as a range.
        let is_alphabet = keys.chars().eq(('a'..='z').take(count)) && doors == keys.to_uppercase();
        all.truncate(if is_alphabet { plain } else { all.len() });
        let symbols = all
            .into_iter()
            .map(|(_, symbol, cell)| (symbol.into(), cell));
        Ok(Legend::new(
            symbols.collect(),
            if is_alphabet { count } else { 0 },
        ))
    }
}
