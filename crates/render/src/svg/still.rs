//! An animation as one still picture: the opening scene, the route, and when the water arrives.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::{SpriteSheet, escaped, rim};
use crate::animation::{Allowance, Animation, CELL, Ground, Point, RouteEnd, SceneTile, units};
use crate::art::{Colour, Hazard, Sprite};
use crate::markup::Markup;
use crate::route;
use talchul_core::level::Pos;
use talchul_report::text::{clipped, wrapped};
use talchul_report::{say, tell};

/// Cells of fewer pixels than this are squares of one colour.
const LEAST_DETAIL: i32 = 10;
/// Cells of fewer pixels than this have no room to say when the water comes.
const LEAST_NUMBERED: i32 = 36;
/// The steps in which the water's shade fades.
const SHADES: u32 = 8;
/// More keys, doors and exits than this, or more ladders, would hide a large map.
const MOST_THINGS: usize = 200;
const MARGIN: i32 = 28;
const LINE: i32 = 21;

pub(crate) fn write(out: &mut Markup<'_, '_>, animation: &Animation<'_>) -> fmt::Result {
    let (across, down) = (
        units(animation.opening.cols) / CELL,
        units(animation.opening.rows) / CELL,
    );
    let cell = (1000 / across.max(down)).clamp(1, 56);
    let width = (across * cell + 2 * MARGIN).max(460);
    let columns = usize::try_from((width - 2 * MARGIN) / 8).unwrap_or_default();
    let last_wet = animation
        .level
        .map()
        .places()
        .filter_map(|pos| animation.wet_after(pos))
        .max();
    let hazard = Hazard::of(animation.words);
    let mut still = Still {
        animation,
        out,
        sheet: SpriteSheet::new(hazard, "s"),
        hazard,
        cell,
        last_wet,
    };

    let mut y = MARGIN;
    if let Some(title) = animation.level.title() {
        let title = escaped(&clipped(title, columns * 2 / 3));
        let style = r#"font-size="20" font-weight="bold""#;
        writeln!(
            still.out,
            r#"<text x="{MARGIN}" y="{}" {style}>{title}</text>"#,
            y + 10
        )?;
        y += MARGIN + 4;
    }
    let (left, scale) = (
        (width - across * cell) / 2,
        f64::from(cell) / f64::from(CELL),
    );
    writeln!(
        still.out,
        r#"<g transform="translate({left} {y}) scale({scale})">"#
    )?;
    still.board()?;
    writeln!(still.out, "</g>")?;
    y += down * cell + 14;
    let ending = animation.summary();
    for line in wrapped(&ending, columns) {
        y += LINE;
        writeln!(
            still.out,
            r#"<text x="{MARGIN}" y="{y}">{}</text>"#,
            escaped(&line)
        )?;
    }
    let is_told = animation.ending != RouteEnd::Untold;
    for (allowance, all) in animation.opening.allowances().filter(|_| is_told) {
        let left = animation
            .frames
            .last()
            .and_then(|frame| frame.left[allowance as usize]);
        let (words, left) = (animation.words, left.unwrap_or(all));
        let look = escaped(&match allowance {
            Allowance::Climbs => {
                tell!(
                    words,
                    "A ladder marks each climbed {wall}.",
                    "사다리는 통과한 {wall}입니다."
                )
            }
            Allowance::Jumps => say!(words.lang, "A dotted arc is a jump.", "점선은 점프입니다."),
        });
        let label = allowance.label(words.lang);
        let line = say!(
            words.lang,
            "{label}: {left} of {all}. {look}",
            "{label}: {left}번(처음에는 {all}번). {look}"
        );
        y += LINE;
        writeln!(
            still.out,
            r#"<text x="{MARGIN}" y="{y}" fill="{}">{line}</text>"#,
            Colour::FAINT
        )?;
    }
    if let Some(last) = last_wet.filter(|&last| last > 0) {
        y += LINE + 4;
        still.legend(y, last)?;
    }

    let (Still { out, sheet, .. }, height) = (still, y + 20);
    let title = escaped(animation.level.title().unwrap_or(&ending));
    let (paper, text) = (Colour::PAPER, Colour::TEXT);
    out.prepend(&format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, Helvetica, Arial, sans-serif" font-size="14" fill="{text}">
<title>{title}</title>
{sheet}
<rect width="{width}" height="{height}" rx="10" fill="{paper}"/>
"#
    ))?;
    writeln!(out, "</svg>")
}

struct Still<'a, 'o, 'm> {
    animation: &'a Animation<'a>,
    out: &'a mut Markup<'o, 'm>,
    sheet: SpriteSheet,
    hazard: Hazard,
    /// The pixels in a cell's side.
    cell: i32,
    /// When the water stops spreading.
    last_wet: Option<u32>,
}

impl Still<'_, '_, '_> {
    fn board(&mut self) -> fmt::Result {
        let (animation, scene) = (self.animation, &self.animation.opening);
        let is_detailed = self.cell >= LEAST_DETAIL;
        // Numbers must be legible and pieces easy to find, however small the cells are.
        let em = (36 * CELL / self.cell).max(CELL);
        let size = if is_detailed { CELL } else { em * 3 / 4 };
        writeln!(self.out, "{}", rim(animation, 3 * CELL / self.cell))?;
        if is_detailed {
            self.tiles()?;
        } else {
            self.flat_tiles()?;
        }
        route::lines(self.out, animation, em)?;

        let changes = animation.frames.iter().flat_map(|frame| &frame.changes);
        let mut climbs = changes.filter(|change| matches!(change.tile.ground, Ground::Wall { .. }));
        if is_detailed || climbs.clone().nth(MOST_THINGS).is_none() {
            climbs.try_for_each(|climb| self.put(Sprite::Ladder, Point::of(climb.pos), size))?;
        }

        // Over the route, so that their letters can be read.
        let thing = |(pos, tile): (Pos, SceneTile)| match tile.ground {
            Ground::Key(letter) => Some((Sprite::Key(letter), pos)),
            Ground::Door(letter) => Some((Sprite::Door(letter), pos)),
            Ground::Exit => Some((Sprite::Exit, pos)),
            _ => None,
        };
        let things = || scene.placed_tiles().filter_map(thing);
        if is_detailed || things().nth(MOST_THINGS).is_none() {
            things().try_for_each(|(sprite, pos)| self.put(sprite, Point::of(pos), size))?;
        }
        for piece in &scene.pieces {
            self.put(Sprite::of(piece), piece.at, size)?;
        }
        if self.cell >= LEAST_NUMBERED && self.last_wet.is_some() {
            self.arrivals()?;
        }
        if let Some(pos) = animation.frames.last().and_then(|frame| frame.mark) {
            self.put(Sprite::Mark, Point::of(pos), size)?;
        }
        let style = format!(
            r#"text-anchor="middle" font-weight="bold" fill="{}""#,
            Colour::BLACK
        );
        writeln!(self.out, "<g {style}>")?;
        route::numbers(self.out, animation, em)?;
        writeln!(self.out, "</g>")
    }

    fn tiles(&mut self) -> fmt::Result {
        let scene = &self.animation.opening;
        for (pos, tile) in scene.placed_tiles() {
            let is_wall = matches!(tile.ground, Ground::Wall { .. });
            let ground = if is_wall { tile.ground } else { Ground::Floor };
            let bare = SceneTile {
                ground,
                wet: tile.wet,
                visited: false,
                in_reach: false,
            };
            self.put(Sprite::Tile(bare), Point::of(pos), CELL)?;
        }
        self.water()?;
        let reach = scene.placed_tiles().filter(|(_, tile)| tile.in_reach);
        let blocks = scene.blocks.iter().map(|&pos| (Sprite::Block, pos));
        let mut marks = reach.map(|(pos, _)| (Sprite::Reach, pos)).chain(blocks);
        marks.try_for_each(|(sprite, pos)| self.put(sprite, Point::of(pos), CELL))
    }

    fn flat_tiles(&mut self) -> fmt::Result {
        let scene = &self.animation.opening;
        let (width, height, floor) = (units(scene.cols), units(scene.rows), Colour::FLOOR);
        writeln!(
            self.out,
            r#"<rect width="{width}" height="{height}" fill="{floor}"/>"#
        )?;
        self.water()?;
        let hazard = self.hazard;
        let colour = |pos| match scene.blocks.binary_search(&pos) {
            Ok(_) => Some(Colour::BLOCK),
            Err(_) => {
                Some(scene.tile(pos).colour(hazard)).filter(|&colour| colour != Colour::FLOOR)
            }
        };
        self.areas(colour, stroke)
    }

    /// Draws `sprite`, `size` across, over the centre of the cell at `at`.
    fn put(&mut self, sprite: Sprite, at: Point, size: i32) -> fmt::Result {
        if size == CELL {
            return self.sheet.put(self.out, sprite, at);
        }
        let (inset, scale) = ((CELL - size) / 2, f64::from(size) / f64::from(CELL));
        let (x, y) = (at.x + inset, at.y + inset);
        write!(
            self.out,
            r#"<g transform="translate({x} {y}) scale({scale})">"#
        )?;
        self.sheet.put(self.out, sprite, Point::default())?;
        writeln!(self.out, "</g>")
    }

    /// Shades each cell that will be flooded.
    fn water(&mut self) -> fmt::Result {
        let (animation, Some(last)) = (self.animation, self.last_wet) else {
            return Ok(());
        };
        let arrival = |pos| animation.wet_after(pos).filter(|&turn| turn > 0);
        let hazard = self.hazard;
        self.areas(
            |pos| arrival(pos).map(|turn| (turn - 1) * SHADES / last),
            |step| shade(hazard, step),
        )
    }

    /// Says in each such cell after which move, but leaves the route's cells to the route.
    fn arrivals(&mut self) -> fmt::Result {
        let (colour, halo) = (Colour::DECOY_RIM, stroke(Colour::PAPER));
        let halo =
            format!(r#"{halo} stroke-width="3" stroke-linejoin="round" paint-order="stroke""#);
        writeln!(
            self.out,
            r#"<g font-size="14" text-anchor="end" fill="{colour}" {halo}>"#
        )?;
        let end = self.animation.scene_after(self.animation.moves());
        for (pos, _) in end.placed_tiles().filter(|(_, tile)| !tile.visited) {
            if let (Some(turn @ 1..), Point { x, y }) =
                (self.animation.wet_after(pos), Point::of(pos))
            {
                write!(
                    self.out,
                    r#"<text x="{}" y="{}">{turn}</text>"#,
                    x + 61,
                    y + 14
                )?;
            }
        }
        writeln!(self.out, "</g>")
    }

    /// Draws one path for each kind of cell, in that kind's style.
    fn areas<K: Copy + Ord>(
        &mut self,
        kind: impl Fn(Pos) -> Option<K>,
        style: impl Fn(K) -> String,
    ) -> fmt::Result {
        // Each row of cells is a thick line, which is the shortest way to write it.
        let mut paths = BTreeMap::<K, (String, Option<(usize, usize)>)>::new();
        let scene = &self.animation.opening;
        for row in 0..scene.rows {
            let kinds: Vec<_> = (0..scene.cols)
                .map(|col| kind(Pos::new(row, col)))
                .collect();
            self.out.spend(0, scene.cols)?;
            let mut col = 0;
            for run in kinds.chunk_by(|a, b| a == b) {
                if let Some(kind) = run[0] {
                    let (path, pen) = paths.entry(kind).or_default();
                    let capacity = path.capacity();
                    match pen.replace((row, col + run.len())) {
                        Some((y, x)) if y == row => write!(path, "m{} 0h{}", col - x, run.len())?,
                        _ => write!(path, "M{col} {row}.5h{}", run.len())?,
                    }
                    self.out.spend(path.capacity() - capacity, 0)?;
                }
                col += run.len();
            }
        }
        let placing = format!(r#"transform="scale({CELL})" shape-rendering="crispEdges""#);
        paths.iter().try_for_each(|(&kind, (path, _))| {
            writeln!(self.out, r#"<path {placing} {} d="{path}"/>"#, style(kind))
        })
    }

    fn legend(&mut self, y: i32, last: u32) -> fmt::Result {
        let (mut x, middle, floor) = (MARGIN + 14, y - 5, stroke(Colour::FLOOR));
        for step in 0..SHADES {
            for style in [&floor, &shade(self.hazard, step)] {
                write!(
                    self.out,
                    r#"<path stroke-width="14" {style} d="M{x} {middle}h14"/>"#
                )?;
            }
            x += 14;
        }
        let words = self.animation.words;
        let meaning = escaped(&tell!(
            words,
            "{last}: the move after which {water} arrives",
            "{last}: {water:이/가} 몇 번째 턴에 닿는지",
            last
        ));
        [(MARGIN, "1"), (x + 6, &meaning)]
            .iter()
            .try_for_each(|(x, text)| {
                writeln!(
                    self.out,
                    r#"<text x="{x}" y="{y}" fill="{}">{text}</text>"#,
                    Colour::FAINT
                )
            })
    }
}

fn stroke(colour: Colour) -> String {
    format!(r#"stroke="{colour}""#)
}

/// The sooner the water comes, the deeper.
fn shade(hazard: Hazard, step: u32) -> String {
    format!(
        r#"{} stroke-opacity=".{:02}""#,
        stroke(hazard.colours()[1]),
        62 - 7 * step
    )
}
