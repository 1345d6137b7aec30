//! A route drawn on its map, in plain ASCII, for reports.
//!
//! A line that runs over itself cannot be followed, so the route is cut into legs that do not,
//! and each gets a panel that shows the board as the leg begins:
//!
//! ```text
//! 1-2: L L     3-6: R R R R
//! a---@ A >    @-----A->
//! ```

use std::fmt;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use rustc_hash::FxHashSet;

use talchul_core::level::{Cell, Legend, Level, Pos};
use talchul_core::rules::{Game, Move, Travel};

/// The columns that a diagram keeps within, unless one panel is wider.
const WIDTH: usize = 78;
/// Panels that would take more lines than this give way to one with the whole route.
const MOST_LINES: usize = 48;
const GUTTER: usize = 3;

/// A map with a route on it. It is displayed as whole lines with colour codes, and reads as well
/// once the output stream has stripped them. It has no words, so it suits any language.
///
/// A hero's way is `-`, `|`, `/` and `\`, with `+` where it turns or stops. A decoy's is `=` and `:`.
/// A wall that is climbed is `^`, and where a jump lands is the last digit of its move's number.
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a> {
    level: &'a Level,
    route: &'a [Move],
    mark: Option<Pos>,
    legend: &'a Legend,
}

/// Some moves of the route, and the game before them.
struct Leg<'a> {
    start: Game<'a>,
    moves: Range<usize>,
    /// Each with its move, and that move's number from 1.
    travels: Vec<(Move, Travel, usize)>,
}

type Line = Vec<(char, Style)>;

impl<'a> Diagram<'a> {
    /// Draws `route`, which may be empty, up to the first move that cannot be made.
    pub fn new(level: &'a Level, route: &'a [Move]) -> Self {
        Self {
            level,
            route,
            mark: None,
            legend: Legend::LEVEL,
        }
    }

    /// The same diagram with brackets round `pos`, in the last panel.
    pub(crate) fn marked(self, pos: Pos) -> Self {
        Self {
            mark: Some(pos),
            ..self
        }
    }

    /// The same diagram in a problem's own symbols.
    pub fn with_legend(self, legend: &'a Legend) -> Self {
        Self { legend, ..self }
    }

    /// Whether the map fits a screen, and the route is short enough to follow. Ask before displaying one that may not.
    pub fn fits(&self) -> bool {
        self.level.rows() <= 60 && self.level.cols() <= 60 && self.route.len() <= 10_000
    }

    /// Cuts the route where it would cross itself and, if asked, wherever blocks are falling.
    fn legs(&self, follow_blocks: bool) -> Vec<Leg<'a>> {
        let mut game = Game::new(self.level);
        let mut legs = vec![Leg {
            start: game.clone(),
            moves: 0..0,
            travels: Vec::new(),
        }];
        let mut drawn = FxHashSet::default();
        let falling = if follow_blocks {
            self.level.map().falling_turns()
        } else {
            0
        };
        for (index, &step) in self.route.iter().enumerate() {
            let (before, mut travels) = (game.clone(), Vec::new());
            if game
                .play_watched(step, |travel| travels.push((step, travel, index + 1)))
                .is_err()
            {
                break;
            }
            let entered = || {
                travels
                    .iter()
                    .flat_map(|&(step, travel, _)| travel.cells(step))
            };
            if index > 0 && (index < falling || entered().any(|pos| drawn.contains(&pos))) {
                legs.push(Leg {
                    start: before,
                    moves: index..index,
                    travels: Vec::new(),
                });
                drawn.clear();
            }
            drawn.extend(entered().chain(travels.iter().map(|(_, travel, _)| travel.from)));
            let last = legs.len() - 1;
            legs[last].moves.end = index + 1;
            legs[last].travels.extend(travels);
        }
        legs
    }

    /// The board as `leg` begins. Cell `c` of a row is character `2c + 1`, with gaps around it.
    fn panel(&self, leg: &Leg<'_>, mark: Option<Pos>) -> Vec<Line> {
        let map = self.level.map();
        let mut lines = vec![vec![(' ', Style::new()); 2 * map.cols() + 1]; map.rows()];
        for pos in map.places() {
            let cell = leg.start.top_cell(pos);
            lines[pos.row()][2 * pos.col() + 1] = (self.legend.drawn(cell), style_of(cell));
        }
        // Heroes come last, to be on top.
        for is_hero in [false, true] {
            let style = style_of(if is_hero { Cell::Hero } else { Cell::Decoy });
            for (index, &(step, travel, number)) in leg.travels.iter().enumerate() {
                if travel.is_hero != is_hero {
                    continue;
                }
                let goes_on = |&(next, way, _): &(Move, Travel, usize)| {
                    next == step && way.from == travel.to && way.from != way.to
                };
                let stops = !leg.travels.get(index + 1).is_some_and(goes_on);
                let stroke = stroke(step, is_hero);
                for pos in travel.cells(step) {
                    let from = step.step_back(pos);
                    if let Move::Left | Move::Right = step {
                        let gap = 2 * from.col() + if step == Move::Right { 2 } else { 0 };
                        lines[from.row()][gap] = (stroke, style);
                    }
                    let cell = map.contains(pos).then(|| leg.start.top_cell(pos));
                    if cell == Some(Cell::Wall) {
                        lines[pos.row()][2 * pos.col() + 1] = ('^', style);
                    } else if cell == Some(Cell::Floor) && step.is_jump() {
                        let digit = b"0123456789"[number % 10].into();
                        lines[pos.row()][2 * pos.col() + 1] = (digit, style);
                    } else if cell == Some(Cell::Floor) {
                        let here = &mut lines[pos.row()][2 * pos.col() + 1];
                        let crosses = here.1 == style && here.0 != stroke;
                        let is_corner = is_hero && (crosses || (stops && pos == travel.to));
                        *here = (if is_corner { '+' } else { stroke }, style);
                    }
                }
            }
        }
        if let Some(pos) = mark.filter(|&pos| map.contains(pos)) {
            let style = AnsiColor::Magenta.on_default().bold();
            lines[pos.row()][2 * pos.col()] = ('[', style);
            lines[pos.row()][2 * pos.col() + 2] = (']', style);
        }
        lines
    }

    /// The numbers of a leg's moves, and the moves too if there is room.
    fn caption(&self, moves: &Range<usize>, width: usize) -> Line {
        let numbers = match moves.len() {
            1 => format!(" {}", moves.end),
            _ => format!(" {}-{}", moves.start + 1, moves.end),
        };
        let names: Vec<_> = self.route[moves.clone()]
            .iter()
            .map(|step| step.name())
            .collect();
        let full = format!("{numbers}: {}", names.join(" "));
        let text = if full.len() <= width { full } else { numbers };
        text.chars().map(|c| (c, Style::new())).collect()
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = (2 * self.level.cols() + 1).max(13);
        let across = ((WIDTH + GUTTER) / (width + GUTTER)).max(1);
        let fit = |legs: &[Leg<'_>]| legs.len().div_ceil(across) * (self.level.rows() + 2);
        let mut legs = self.legs(true);
        if fit(&legs) > MOST_LINES {
            legs = self.legs(false);
        }
        if fit(&legs) > MOST_LINES {
            let rest = legs.split_off(1);
            legs[0]
                .travels
                .extend(rest.into_iter().flat_map(|leg| leg.travels));
        }
        let mut panels = Vec::new();
        for (index, leg) in legs.iter().enumerate() {
            let mut panel = self.panel(leg, self.mark.filter(|_| index + 1 == legs.len()));
            if legs.len() > 1 {
                panel.insert(0, self.caption(&leg.moves, width));
            }
            panels.push(panel);
        }
        for (index, panels) in panels.chunks(across).enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            for row in 0..panels[0].len() {
                let mut line = Line::new();
                for (index, panel) in panels.iter().enumerate() {
                    line.resize(index * (width + GUTTER), (' ', Style::new()));
                    line.extend(&panel[row]);
                }
                write_line(f, &line)?;
            }
        }
        Ok(())
    }
}

fn write_line(f: &mut fmt::Formatter<'_>, line: &[(char, Style)]) -> fmt::Result {
    let len = line
        .iter()
        .rposition(|&(c, _)| c != ' ')
        .map_or(0, |last| last + 1);
    for run in line[..len].chunk_by(|a, b| a.1 == b.1) {
        let (text, style): (String, _) = (run.iter().map(|&(c, _)| c).collect(), run[0].1);
        write!(f, "{style}{text}{style:#}")?;
    }
    writeln!(f)
}

fn stroke(step: Move, is_hero: bool) -> char {
    match (step, is_hero) {
        (Move::Left | Move::Right, true) => '-',
        (Move::Left | Move::Right, false) => '=',
        (Move::UpLeft | Move::DownRight, _) => '\\',
        (Move::UpRight | Move::DownLeft, _) => '/',
        (_, true) => '|',
        (_, false) => ':',
    }
}

/// The terminal's own colours, which its theme keeps readable on its background.
#[deny(clippy::wildcard_enum_match_arm)]
fn style_of(cell: Cell) -> Style {
    match cell {
        Cell::Floor | Cell::Wall => Style::new().dimmed(),
        Cell::Hero => AnsiColor::Red.on_default().bold(),
        Cell::Decoy => AnsiColor::Blue.on_default().bold(),
        Cell::Exit => Style::new().bold().invert(),
        Cell::Key(_) | Cell::Door(_) => AnsiColor::Magenta.on_default().bold(),
        Cell::Water => AnsiColor::Cyan.on_default().bold(),
        Cell::Block => Style::new().bold(),
        _ => unreachable!("every variant has an arm above"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use talchul_core::level::{Goal, Motion, Settings};
    use talchul_core::problem::Problem;
    use talchul_core::rules::Route;

    fn level(map: &str, motion: Motion, goal: Goal) -> Level {
        Level::from_map(&map.replace('/', "\n"), Settings::new(motion, goal)).unwrap()
    }

    fn lines(diagram: Diagram<'_>) -> Vec<String> {
        let text = anstream::adapter::strip_str(&diagram.to_string()).to_string();
        text.lines().map(String::from).collect()
    }

    fn route(text: &str) -> Route {
        text.parse().unwrap()
    }

    #[test]
    fn a_simple_route_is_one_line_on_one_map() {
        let level = level("@../##./>..", Motion::Walk, Goal::Exit);
        let drawn = lines(Diagram::new(&level, &route("R R D D L L")));
        assert_eq!(drawn, [" @---+", " # # |", " >---+"]);
    }

    #[test]
    fn a_route_that_doubles_back_is_cut_into_legs() {
        let level = level("a.@A>", Motion::Walk, Goal::Exit);
        let drawn = lines(Diagram::new(&level, &route("L L R R R R")));
        assert_eq!(
            drawn,
            [
                " 1-2: L L        3-6: R R R R",
                " a---@ A >       @-----A->"
            ]
        );
    }

    #[test]
    fn marbles_roll_in_a_problems_symbols() {
        let level = level("&../@../##>", Motion::Tilt, Goal::Exit);
        let legend = &Problem::named("marbles").unwrap().legend;
        let drawn = lines(Diagram::new(&level, &route("R")).with_legend(legend));
        assert_eq!(drawn, [" B====", " R---+", " # # O"]);
    }

    #[test]
    fn a_route_stops_at_an_illegal_move_and_may_leave_the_map() {
        let level = level(".@#", Motion::Walk, Goal::Edge);
        assert_eq!(lines(Diagram::new(&level, &route("L L"))), ["---@ #"]);
        let blocked = route("R L");
        assert_eq!(
            lines(Diagram::new(&level, &blocked).marked(Pos::new(0, 2))),
            [" . @[#]"]
        );
    }

    #[test]
    fn a_climb_is_a_peak_and_a_jump_its_number() {
        let settings = Settings::default().with_climbs(1).with_jumps(1);
        let level = Level::from_map("@#...\n###.>", settings).unwrap();
        assert_eq!(
            lines(Diagram::new(&level, &route("R R2D R"))),
            [" @-^ . . .", " # # # 2->"]
        );
    }

    #[test]
    fn too_many_legs_become_one_panel() {
        let level = level("@./#>", Motion::Walk, Goal::Exit);
        assert_eq!(
            lines(Diagram::new(&level, &route(&"R L ".repeat(99)))),
            [" @-+", " # >"]
        );
    }
}
