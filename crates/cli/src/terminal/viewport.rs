//! A scene as lines of text, scrolled to keep the hero in view.
//!
//! A cell is twice as many characters wide as it is high, which looks square. Only ASCII is used,
//! as Korean terminals draw box characters and arrows double width. With colour, the board paints
//! its own background, so it looks the same in any theme.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{Ansi256Color, Color, RgbColor, Style};

use crate::host::print::has_colour;
use talchul_core::level::Pos;
use talchul_core::rules::Move;
use talchul_render::animation::{CELL, Ground, Point, Scene};
use talchul_render::art::{Colour, Hazard};

/// How a cell looks: small on one line, and large on two. `?` stands for the letter.
struct Glyphs {
    text: [&'static str; 3],
    letter: char,
    fg: Colour,
    bg: Colour,
}

/// Draws scenes, and remembers which part of a large one is in view.
#[derive(Debug)]
pub(super) struct Viewport {
    /// The first row and column in view.
    corner: [usize; 2],
    has_colour: bool,
    has_true_colour: bool,
    hazard: Hazard,
    /// The cells that a player can jump to, each with its key.
    pub(super) landings: Vec<(Pos, char)>,
}

impl Viewport {
    pub(super) fn new(hazard: Hazard) -> Self {
        let has_true_colour =
            std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        Self {
            corner: [0; 2],
            has_colour: has_colour(),
            has_true_colour,
            hazard,
            landings: Vec::new(),
        }
    }

    /// The whole scene, in small cells.
    pub(super) fn lines(&self, scene: &Scene) -> impl Iterator<Item = String> {
        (0..scene.rows).map(|row| self.line(scene, row, 0..scene.cols, 0))
    }

    /// As much of the scene round the hero as fits so many columns and lines, in large cells if
    /// all of it does. If some is out of view, the last line says which part this is.
    pub(super) fn within(&mut self, scene: &Scene, columns: usize, lines: usize) -> Vec<String> {
        if 4 * scene.cols <= columns && 2 * scene.rows <= lines {
            let halves = (0..scene.rows).flat_map(|row| [(row, 1), (row, 2)]);
            return halves
                .map(|(row, part)| self.line(scene, row, 0..scene.cols, part))
                .collect();
        }
        if 2 * scene.cols <= columns && scene.rows <= lines {
            return self.lines(scene).collect();
        }
        let hero = scene
            .pieces
            .iter()
            .filter(|piece| piece.is_hero)
            .max_by_key(|piece| piece.size);
        let focus = scene.mark.or(hero.and_then(|hero| hero.at.cell()));
        let rows = self.follow(0, focus.map(Pos::row), lines.saturating_sub(1), scene.rows);
        let cols = self.follow(1, focus.map(Pos::col), columns / 2, scene.cols);
        let span = |part: &Range<usize>, all| format!("{}-{} of {all}", part.start + 1, part.end);
        let place = format!(
            "rows {}, columns {}",
            span(&rows, scene.rows),
            span(&cols, scene.cols)
        );
        rows.map(|row| self.line(scene, row, cols.clone(), 0))
            .chain([place])
            .collect()
    }

    /// Scrolls along one axis just enough to keep `focus` a quarter of the view from its ends.
    fn follow(
        &mut self,
        axis: usize,
        focus: Option<usize>,
        room: usize,
        all: usize,
    ) -> Range<usize> {
        let (room, first) = (room.clamp(1, all), &mut self.corner[axis]);
        if let Some(focus) = focus {
            let least = (focus + room / 4 + 1).saturating_sub(room);
            *first = (*first).max(least).min(focus.saturating_sub(room / 4));
        }
        *first = (*first).min(all - room);
        *first..*first + room
    }

    fn line(&self, scene: &Scene, row: usize, cols: Range<usize>, part: usize) -> String {
        let (mut line, mut last) = (String::new(), None);
        for col in cols {
            let pos = Pos::new(row, col);
            let mut look = look(scene, pos, self.has_colour, self.hazard);
            let landing = self.landings.iter().find(|landing| landing.0 == pos);
            match look.bg {
                Colour::FLOOR if landing.is_some() => {
                    (look.fg, look.bg) = (Colour::BLACK, Colour::MINT);
                }
                Colour::WALL if landing.is_some() => look.fg = Colour::MINT,
                _ => {}
            }
            if self.has_colour && last.replace((look.fg, look.bg)) != Some((look.fg, look.bg)) {
                let style = self.ansi(look.fg).on(self.ansi(look.bg)).bold();
                let _ = write!(line, "{style}");
            }
            let text = look.text[part]
                .chars()
                .map(|c| if c == '?' { look.letter } else { c });
            // Half of the cell still says what the jump lands on.
            match (landing, part) {
                (Some(&(_, key)), 0) => line.extend(text.take(1).chain([key])),
                (Some(&(_, key)), 2) => line.extend(['<', key, '>', ' ']),
                _ => line.extend(text),
            }
        }
        if self.has_colour {
            format!("{line}{:#}", Style::new().bold())
        } else {
            line
        }
    }

    fn ansi(&self, colour: Colour) -> Color {
        let [red, green, blue] = colour.rgb();
        if self.has_true_colour {
            return RgbColor(red, green, blue).into();
        }
        // The nearest in the cube of six steps a side, which has no good off-white or off-black.
        let step = |value: u8| {
            if value < 48 {
                0
            } else {
                (value.saturating_sub(35) / 40).max(1)
            }
        };
        Ansi256Color(match colour {
            Colour::FLOOR => 255,
            Colour::BLACK => 235,
            _ => 16 + 36 * step(red) + 6 * step(green) + step(blue),
        })
        .into()
    }
}

fn look(scene: &Scene, pos: Pos, has_colour: bool, hazard: Hazard) -> Glyphs {
    let (tile, at) = (scene.tile(pos), Point::of(pos));
    // In the air, a piece is between cells.
    let is_nearest = |corner: Point| corner.towards(Move::DownRight, CELL / 2).cell() == Some(pos);
    let piece = scene
        .pieces
        .iter()
        .find(|piece| is_nearest(piece.at) && piece.size > 0);
    let block_start = at.towards(Move::Up, scene.fallen).cell();
    let on = |bg, fg, text| Glyphs {
        text,
        letter: '?',
        fg,
        bg,
    };
    if scene.mark == Some(pos) {
        return on(Colour::ALARM, Colour::WHITE, ["!!", r" \/ ", r" /\ "]);
    }
    if block_start.is_some_and(|start| scene.blocks.binary_search(&start).is_ok()) {
        return on(Colour::BLOCK, Colour::BLACK, ["**", "[**]", "[**]"]);
    }
    match piece {
        Some(hero) if hero.size > CELL => {
            return on(tile.colour(hazard), Colour::HERO, ["@^", r"\@@/", " ^^ "]);
        }
        Some(hero) if hero.lift > 0 => {
            return on(Colour::HERO_RIM, Colour::WHITE, ["@#", r"/@@\", "####"]);
        }
        Some(hero) if hero.is_hero => {
            return on(Colour::HERO, Colour::WHITE, ["@@", r"/@@\", r"\__/"]);
        }
        Some(_) => return on(Colour::DECOY, Colour::WHITE, ["&&", r"/&&\", r"\__/"]),
        None => {}
    }
    let bg = tile.colour(hazard);
    let took_off = scene.jump.is_some_and(|jump| jump.from == at);
    match tile.ground {
        Ground::Wall { .. } if tile.visited => {
            on(Colour::WALL, Colour::GOLD, ["+#", "|--|", "|--|"])
        }
        Ground::Wall { .. } if tile.in_reach => {
            on(Colour::WALL, Colour::REACH, [":#", "#::#", "#::#"])
        }
        Ground::Wall { .. } => on(bg, bg, ["##", "####", "####"]),
        Ground::Exit if tile.wet => on(bg, Colour::BLACK, [">~", "|>>|", "~ ~ "]),
        Ground::Exit => on(bg, Colour::BLACK, [">>", "|>>|", "|>>|"]),
        Ground::Key(letter) => {
            let fg = if tile.wet { bg } else { Colour::of(letter) };
            let text = if tile.wet {
                ["?~", "(?)=", "~ ~\""]
            } else {
                ["?=", "(?)=", "   \""]
            };
            Glyphs {
                letter: letter.key_symbol(),
                ..on(fg, Colour::BLACK, text)
            }
        }
        Ground::Door(letter) => {
            let look = on(Colour::BLACK, bg, ["??", "[??]", "[??]"]);
            Glyphs {
                letter: letter.door_symbol(),
                ..look
            }
        }
        Ground::OpenDoor(_) => on(bg, Colour::FAINT, ["[]", "[  ]", "[  ]"]),
        Ground::Floor if tile.wet && tile.in_reach => on(bg, Colour::BLACK, [":~", "~::~", "~::~"]),
        Ground::Floor if tile.wet => on(bg, Colour::WHITE, ["~~", "~ ~ ", " ~ ~"]),
        Ground::Floor if took_off => on(bg, Colour::HERO, ["^ ", " ^  ", "    "]),
        Ground::Floor if tile.visited => on(bg, Colour::HERO, ["+ ", " +  ", "    "]),
        Ground::Floor if tile.in_reach && !has_colour => on(bg, bg, ["::", "::::", "::::"]),
        Ground::Floor => on(bg, Colour::BLOCK, [". ", " .  ", "    "]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use talchul_core::level::Level;
    use talchul_render::animation::Animation;

    const PLAIN: Viewport = Viewport {
        corner: [0; 2],
        has_colour: false,
        has_true_colour: false,
        hazard: Hazard::Water,
        landings: Vec::new(),
    };

    #[test]
    fn every_kind_of_cell_differs_without_colour() {
        let level: Level = "@.aA>~*#".parse().unwrap();
        assert_eq!(
            PLAIN
                .lines(&Animation::of(&level, &[]).opening)
                .collect::<Vec<_>>(),
            ["@@. a=AA>>~~**##"]
        );
    }

    #[test]
    fn the_view_follows_the_hero_in_a_window_of_any_size() {
        let level: Level = format!("@{}>", ".".repeat(40)).parse().unwrap();
        let animation = Animation::of(&level, &[Move::Right; 40]);
        for columns in 0..30 {
            let mut viewport = PLAIN;
            for moves in (0..=40).chain((0..40).rev()) {
                let lines = viewport.within(&animation.scene_after(moves), columns, columns % 3);
                assert!(
                    lines[0].contains("@@") && lines[0].len() <= columns.max(2),
                    "{lines:?}"
                );
            }
        }
    }
}
