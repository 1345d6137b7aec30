//! From a map as it is written to a level: adds the start, the exits and the counts that a
//! problem has no symbols for.

use serde::Deserialize;

use super::input::Values;
use super::{Field, Problem};
use crate::base::budget::Meter;
use crate::level::text::BadMap;
use crate::level::{Board, Cell, Layer, Level, LevelError, Map, Pos, Settings};
use crate::solve::DEFAULT_MAX_MEMORY;

/// Where the start or the exit is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Place {
    /// Wherever its symbol stands, if the goal has one.
    #[default]
    Marked,
    /// If it has a symbol too, the corner is only a promise.
    Corner(Corner),
    /// In the header.
    Given,
    /// On all the floor of the border, but for the start.
    Border,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    pub is_bottom: bool,
    pub is_right: bool,
}

impl TryFrom<String> for Place {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        const WORDS: [&str; 5] = [
            "top-left",
            "top-right",
            "bottom-left",
            "bottom-right",
            "border",
        ];
        match WORDS.iter().position(|&known| known == word) {
            Some(4) => Ok(Self::Border),
            Some(index) => Ok(Self::Corner(Corner {
                is_bottom: index >= 2,
                is_right: index % 2 == 1,
            })),
            None => Err(format!(
                "unknown place; the choices are `{}`",
                WORDS.join("`, `")
            )),
        }
    }
}

impl Place {
    /// Its cell, if it is a corner of a board of this size.
    pub fn corner(self, rows: usize, cols: usize) -> Option<Pos> {
        let Self::Corner(Corner {
            is_bottom,
            is_right,
        }) = self
        else {
            return None;
        };
        Some(Pos::new(
            usize::from(is_bottom) * (rows - 1),
            usize::from(is_right) * (cols - 1),
        ))
    }
}

/// The start and the one exit, where they have no symbols.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ends {
    pub(super) start: Option<Pos>,
    pub(super) exit: Option<Pos>,
}

impl Problem {
    /// Whether the hero, or the exit, is on its boards without being written.
    #[inline]
    pub fn implies(&self, cell: Cell) -> bool {
        let place = if cell == Cell::Hero {
            self.start
        } else {
            self.exit
        };
        matches!(cell, Cell::Hero | Cell::Exit) && place != Place::Marked && !self.legend.has(cell)
    }

    /// The ends of a board of this size. `given` tells where the header has the hero or the exit.
    pub(super) fn ends(
        &self,
        rows: usize,
        cols: usize,
        given: impl Fn(Cell) -> Option<Pos>,
    ) -> Ends {
        let [start, exit] =
            [(Cell::Hero, self.start), (Cell::Exit, self.exit)].map(|(cell, place)| match place {
                Place::Given => given(cell),
                _ => place.corner(rows, cols).filter(|_| self.implies(cell)),
            });
        Ends { start, exit }
    }

    /// The level of a map and its header. Where the least climbs are asked for, it has none yet.
    #[inline]
    pub(super) fn build(&self, map: Map, values: &Values) -> Result<Level, BadMap> {
        // A level may have several marbles to get out, but every statement has one hero.
        if let &[_, at, ..] = map.pieces().heroes() {
            return Err(LevelError::SecondHero { at }.into());
        }
        let count = |field: Field, most: usize| match values.get(field) {
            Some(number) if number > most || (number, field) == (0, Field::Limit) => {
                let range = format!("write {} to {most}", u8::from(field == Field::Limit));
                Err(BadMap::Elsewhere(values.fault(
                    field,
                    format!("`{}` is out of range", field.name()),
                    range,
                )))
            }
            number => Ok(number),
        };
        let mut settings = self.settings;
        for field in Field::COUNTS {
            let most = if field == Field::Limit {
                u32::MAX as usize
            } else {
                u16::MAX.into()
            };
            settings =
                count(field, most)?.map_or(settings, |number| field.set_in(settings, number));
        }
        let ends = if (self.start, self.exit) == (Place::Marked, Place::Marked) {
            Ends::default()
        } else {
            self.ends_in(values, &map)?
        };
        self.place(map, ends, settings)
    }

    fn ends_in(&self, values: &Values, map: &Map) -> Result<Ends, BadMap> {
        let (rows, cols, first) = (map.rows(), map.cols(), self.input.first_index);
        let index = |field: Field, len: usize| match values.get(field) {
            Some(number) if !(first..first + len).contains(&number) => {
                let cure = format!(
                    "it counts from {first}, so write {first} to {}",
                    first + len - 1
                );
                Err(BadMap::Elsewhere(values.fault(
                    field,
                    format!("the {} is off the board", field.noun()),
                    cure,
                )))
            }
            number => Ok(number.map(|number| number - first)),
        };
        let start = index(Field::StartRow, rows)?.zip(index(Field::StartCol, cols)?);
        let exit = index(Field::ExitRow, rows)?.zip(index(Field::ExitCol, cols)?);
        let given = |cell| {
            if cell == Cell::Hero { start } else { exit }.map(|(row, col)| Pos::new(row, col))
        };
        Ok(self.ends(rows, cols, given))
    }

    #[inline]
    fn place(&self, mut map: Map, ends: Ends, settings: Settings) -> Result<Level, BadMap> {
        if ends != Ends::default() || self.exit == Place::Border {
            self.place_ends(&mut map, ends)?;
        }
        if self.legend.has_distinct_keys {
            map.number_keys()
                .map_err(|at| refusal(at, "more than 26 to collect", "remove some"))?;
        }
        let may_lack = |error: &LevelError| match error {
            LevelError::NoExit => self.implies(Cell::Exit) || self.count_of(Cell::Exit).contains(0),
            LevelError::NoKey => self.promises.keys.is_some_and(|keys| keys.contains(0)),
            _ => false,
        };
        Ok(Level::posed(map, settings, may_lack)?)
    }

    fn place_ends(&self, map: &mut Map, ends: Ends) -> Result<(), BadMap> {
        // No statement says whether a block can crush a hero who starts on the exit.
        if map.rows() * map.cols() == 1 && self.legend.has(Cell::Block) {
            return Err(LevelError::Empty.into());
        }
        for (pos, name) in [(ends.start, "the hero starts"), (ends.exit, "the exit is")] {
            let Some(pos) = pos else { continue };
            match map.cell(pos) {
                Cell::Floor | Cell::Block => {}
                Cell::Wall if self.has_walled_ends => {}
                _ => {
                    let cure = format!("write `{}` for floor", self.legend.floor());
                    return Err(refusal(
                        pos,
                        &format!("{name} here, so it must be floor"),
                        &cure,
                    ));
                }
            }
        }
        ends.start
            .map_or(Ok(()), |start| map.put(start, Cell::Hero))?;
        let exits = self.implied_exits(map, ends);
        Ok(exits
            .into_iter()
            .try_for_each(|exit| map.put(exit, Cell::Exit))?)
    }

    /// The exits that have no symbol, in reading order. The hero must be on the map.
    pub(super) fn implied_exits(&self, map: &Map, ends: Ends) -> Vec<Pos> {
        let is_open = |&pos: &Pos| {
            matches!(map.ground(pos), Cell::Floor | Cell::Exit)
                && !map.plane(Layer::Water).contains(pos)
        };
        if self.exit != Place::Border {
            return ends.exit.into_iter().filter(is_open).collect();
        }
        map.border()
            .filter(is_open)
            .filter(|pos| !map.pieces().all().contains(pos))
            .collect()
    }

    /// The level that is most like `board` among the problem's, with any `counts`.
    /// What has no symbol becomes floor, or the problem's own obstacle, and the ends go where the
    /// problem has them.
    pub fn complete(&self, board: &Board, counts: Settings) -> Option<Level> {
        let first = |cell| board.places_of(cell).next();
        // A hero hides the exit that it stands on.
        let ends = self.ends(board.rows(), board.cols(), |cell| {
            first(cell).or_else(|| first(Cell::Hero))
        });
        let wall = self.legend.obstacle().unwrap_or_default();
        let mut written = board.mapped(|cell| match cell {
            Cell::Floor => cell,
            Cell::Wall => wall,
            _ if self.legend.has(cell) => cell,
            _ => Cell::Floor,
        });
        for end in [ends.start, ends.exit].into_iter().flatten() {
            match written[end] {
                Cell::Wall if self.has_walled_ends => {}
                Cell::Block if Some(end) != ends.start => {}
                _ => written[end] = Cell::Floor,
            }
        }
        let Settings { motion, goal, .. } = self.settings;
        let settings = Settings {
            motion,
            goal,
            ..counts
        };
        let level = self.place(written.to_map().ok()?, ends, settings).ok()?;
        self.with_least_climbs(level, &mut Meter::new(DEFAULT_MAX_MEMORY, None))
            .ok()?
    }

    /// Its own settings, with the nearest to `wanted` of the counts that a header gives.
    pub fn nearest_settings(&self, wanted: Settings, cells: usize) -> Settings {
        let given = Field::COUNTS
            .into_iter()
            .filter(|&field| self.input.has(field));
        given.fold(self.settings, |settings, field| {
            field.set_in(
                settings,
                self.bounds_of(field, cells).clamp(field.of(wanted)),
            )
        })
    }

    /// As [`Self::complete`], with the board's counts within their bounds, if the statement allows the rest.
    pub fn level_of(&self, board: &Board) -> Option<Level> {
        let settings = self.nearest_settings(board.settings, board.area());
        let level = self.complete(board, settings);
        level.filter(|level| self.breach(level).is_none())
    }

    /// The board of [`Self::level_of`].
    pub fn fit(&self, board: &Board) -> Option<Board> {
        self.level_of(board).as_ref().map(Board::of)
    }
}

impl Field {
    /// The value of one of the [`Self::COUNTS`].
    pub fn of(self, settings: Settings) -> usize {
        match self {
            Self::Climbs => settings.climbs.into(),
            Self::Jumps => settings.jumps.into(),
            _ => settings.most_moves(),
        }
    }

    /// `settings` with one of the [`Self::COUNTS`] at `number`, or as near as it can be.
    pub fn set_in(self, settings: Settings, number: usize) -> Settings {
        match self {
            Self::Climbs => settings.with_climbs(number.try_into().unwrap_or(u16::MAX)),
            Self::Jumps => settings.with_jumps(number.try_into().unwrap_or(u16::MAX)),
            _ => settings.with_limit(number.try_into().unwrap_or(u32::MAX).max(1)),
        }
    }
}

#[cold]
fn refusal(at: Pos, message: &str, cure: &str) -> BadMap {
    BadMap::Refused {
        at,
        message: message.into(),
        cure: cure.into(),
    }
}
