//! Animations as one web page that needs no network.
//!
//! The page knows nothing of the game. Each board is an SVG with a group for what every frame
//! paints over the one before, and comes with a list of where each frame puts the things that move.

use std::fmt::{self, Write};

use serde_json::{Value, json};

use super::animation::{Animation, CELL, Frame, Point, units};
use super::art::{Colour, Sprite};
use super::markup::Markup;
use super::svg::{SpriteSheet, escaped, rim};
use crate::base::budget::Meter;
use crate::report::Lang;
use crate::rules::Move;

/// One animation on a page.
#[derive(Debug)]
pub(crate) struct Panel<'a> {
    /// May be empty.
    pub(crate) heading: String,
    pub(crate) animation: Animation<'a>,
    /// Is shown with the last frame.
    pub(crate) ending: String,
}

#[derive(Debug)]
pub(crate) struct Page<'a> {
    pub(crate) title: &'a str,
    /// Paragraphs under the title.
    pub(crate) notes: Vec<String>,
    pub(crate) panels: Vec<Panel<'a>>,
    /// Headings, each with text to copy.
    pub(crate) listings: Vec<(String, String)>,
    pub(crate) lang: Lang,
}

/// The page's own words, in one language.
#[derive(Debug)]
struct Controls {
    language: &'static str,
    /// For back, play, pause, forward and the slider.
    labels: [&'static str; 5],
    keys: &'static str,
}

impl Controls {
    const ENGLISH: Self = Self {
        language: "en",
        labels: ["Step back", "Play", "Pause", "Step forward", "Move"],
        keys: "Space plays and pauses; ← and → step; Home and End go to either end.",
    };
    const KOREAN: Self = Self {
        language: "ko",
        labels: ["이전", "재생", "일시 정지", "다음", "이동"],
        keys: "스페이스: 재생과 일시 정지 · ←, →: 한 번씩 이동 · Home, End: 처음과 끝",
    };
}

/// Stands in a template for a long part, which is written straight to the output. It cannot come
/// from a user's text, in which control characters are escaped.
const GAP: char = '\0';

impl Page<'_> {
    fn controls(&self) -> &'static Controls {
        if self.lang == Lang::Ko { &Controls::KOREAN } else { &Controls::ENGLISH }
    }

    pub(crate) fn draw(&self) -> Result<String, fmt::Error> {
        let bytes = Markup::collect(&mut Meter::unlimited(), |out| self.write(out));
        bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok()).ok_or(fmt::Error)
    }

    pub(super) fn write(&self, out: &mut Markup<'_, '_>) -> fmt::Result {
        let mut sheet = SpriteSheet::default();
        for note in &self.notes {
            writeln!(out, "<p>{}</p>", escaped(note))?;
        }
        writeln!(out, r#"<div class="panels">"#)?;
        for panel in &self.panels {
            self.panel(out, &mut sheet, panel)?;
        }
        writeln!(out, r#"</div><div class="listings">"#)?;
        for (heading, text) in &self.listings {
            let lines: Vec<_> = text.lines().map(escaped).collect();
            let (heading, text) = (escaped(heading), lines.join("\n"));
            writeln!(out, "<section><h2>{heading}</h2><pre>\n{text}</pre></section>")?;
        }
        let (mut style, mut script) =
            (include_str!("page.css").to_owned(), include_str!("page.js").to_owned());
        let needs_more = |it: &Animation<'_>| it.has_jumps() || it.opening.allowances().count() > 0;
        if self.panels.iter().any(|panel| needs_more(&panel.animation)) {
            style.push_str(include_str!("latest.css"));
            script.push_str(include_str!("hop.js"));
        }
        let template = format!(
            include_str!("page.html"),
            language = self.controls().language,
            title = escaped(self.title),
            colours = colours()?,
            style = style,
            sheet = sheet,
            body = GAP,
            keys = self.controls().keys,
            script = script,
        );
        let (head, tail) = template.split_once(GAP).ok_or(fmt::Error)?;
        out.prepend(head)?;
        out.write_str(tail)
    }

    fn panel(
        &self,
        out: &mut Markup<'_, '_>,
        sheet: &mut SpriteSheet,
        panel: &Panel<'_>,
    ) -> fmt::Result {
        let (animation, mut keys) = (&panel.animation, String::new());
        for (allowance, all) in animation.opening.allowances() {
            let (index, mut last) = (allowance as usize, Some(all));
            let label = allowance.label(self.lang);
            write!(keys, r#"<span class="latest">{label}: <b data-frame="0">{all}</b>"#)?;
            for (frame, number) in animation.frames.iter().zip(1..) {
                if let Some(left) =
                    frame.left[index].filter(|&left| last.replace(left) != Some(left))
                {
                    write!(keys, r#"<b data-frame="{number}">{left}</b>"#)?;
                }
            }
            keys.push_str("</span>");
        }
        for letter in animation.level.map().keys().letters() {
            let held = animation.frames.iter().position(|frame| frame.keys.contains(letter));
            if let Some(number) = held.map(|index| index + 1) {
                let attributes = format!(r#"viewBox="0 0 {CELL} {CELL}" aria-label="{letter}""#);
                write!(keys, r#"<svg role="img" {attributes} data-frame="{number}">"#)?;
                sheet.put(&mut keys, Sprite::Key(letter), Point::default())?;
                keys.push_str("</svg>");
            }
        }
        let [back, play, pause, forward, slider] = self.controls().labels;
        let template = format!(
            include_str!("panel.html"),
            heading = escaped(&panel.heading),
            board = GAP,
            keys = keys,
            back = back,
            play = play,
            pause = pause,
            forward = forward,
            slider = slider,
            moves = animation.moves(),
            ending = escaped(&panel.ending),
            frames = GAP,
        );
        let mut parts = template.split(GAP);
        out.write_str(parts.next().unwrap_or_default())?;
        board(out, sheet, animation)?;
        write!(out, "{}[", parts.next().unwrap_or_default())?;
        for (index, frame) in animation.frames.iter().enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { "," }, motions(animation, frame))?;
        }
        write!(out, "]{}", parts.next().unwrap_or_default())
    }
}

fn board(
    out: &mut Markup<'_, '_>,
    sheet: &mut SpriteSheet,
    animation: &Animation<'_>,
) -> fmt::Result {
    let scene = &animation.opening;
    let (across, down, edge) = (units(scene.cols), units(scene.rows), CELL / 4);
    let (width, height) = (across + 2 * edge, down + 2 * edge);
    let view = format!(r#"viewBox="-{edge} -{edge} {width} {height}""#);
    write!(out, r#"<svg class="board" role="img" {view} style="max-width:{}px">"#, width * 5 / 4)?;
    write!(out, "{}", rim(animation, 4))?;
    for (pos, tile) in scene.placed_tiles() {
        sheet.put(out, Sprite::Tile(tile), Point::of(pos))?;
    }
    for (frame, number) in animation.frames.iter().zip(1..) {
        for changes in frame.changes.chunk_by(|a, b| a.tick == b.tick) {
            let delay = millis(frame, changes[0].tick - CELL / 2);
            write!(out, "\n<g data-frame=\"{number}\" style=\"--delay:{delay}ms\">")?;
            for change in changes {
                sheet.put(out, Sprite::Tile(change.tile), Point::of(change.pos))?;
            }
            out.write_str("</g>")?;
        }
    }
    for &(pos, turn) in &animation.distances {
        let Point { x, y } = Point::of(pos);
        write!(
            out,
            "\n<text data-frame=\"{turn}\" x=\"{}\" y=\"{}\">{turn}</text>",
            x + CELL / 2,
            y + CELL / 2
        )?;
    }
    if animation.has_jumps() {
        arcs(out, sheet, animation)?;
    }
    for piece in &scene.pieces {
        let Point { x, y } = piece.at;
        write!(out, "\n<g class=\"mover\" style=\"translate:{x}px {y}px\">")?;
        sheet.put(out, Sprite::of(piece), Point::default())?;
        out.write_str("</g>")?;
    }
    // The inner picture cuts off the blocks that have fallen past the last row.
    write!(out, r#"<svg width="{across}" height="{down}"><g class="mover">"#)?;
    for &pos in &scene.blocks {
        sheet.put(out, Sprite::Block, Point::of(pos))?;
    }
    out.write_str("</g></svg>")?;
    if let Some((frame, pos)) = animation.frames.last().and_then(|frame| Some((frame, frame.mark?)))
    {
        write!(
            out,
            r#"<g data-frame="{}" style="--delay:{}ms">"#,
            animation.moves(),
            frame.millis()
        )?;
        sheet.put(out, Sprite::Mark, Point::of(pos))?;
        out.write_str("</g>")?;
    }
    out.write_str("</svg>")
}

/// The dots of each jump, which the next move clears. `hop.js` flies the hero along them.
fn arcs(
    out: &mut Markup<'_, '_>,
    sheet: &mut SpriteSheet,
    animation: &Animation<'_>,
) -> fmt::Result {
    out.write_str(r#"<g class="latest">"#)?;
    for (frame, number) in animation.frames.iter().zip(1..) {
        write!(out, "\n<g data-frame=\"{number}\"")?;
        if let Some(jump) = frame.jump() {
            let (top, middle) =
                (jump.from.on_arc(frame.step, 1, 2), jump.from.towards(frame.step, CELL / 2));
            write!(out, r#" data-bow="{}px {}px">"#, top.x - middle.x, top.y - middle.y)?;
            jump.dots().try_for_each(|at| sheet.put(out, Sprite::Dot, at))?;
            out.write_str("</g>")?;
        } else {
            out.write_str("/>")?;
        }
    }
    out.write_str("</g>")
}

/// A `Frame` of `page.js`. The blocks are the mover after the last piece.
fn motions(animation: &Animation<'_>, frame: &Frame) -> Value {
    let motion = |mover: usize, to: Point, leaves: bool, start: i32, ticks: i32| {
        json!([mover, to.x, to.y, leaves, millis(frame, start), millis(frame, ticks)])
    };
    let slides = frame.slides.iter().map(|slide| {
        let to = slide.from.towards(frame.step, slide.length).towards(Move::Up, slide.lift[1]);
        motion(slide.piece, to, slide.leaves, 0, slide.ticks(frame.step))
    });
    let mut motions: Vec<_> = slides.collect();
    if frame.fallen[0] != frame.fallen[1] {
        let to = Point { x: 0, y: frame.fallen[1] };
        motions.push(motion(animation.opening.pieces.len(), to, false, frame.slide_ticks(), CELL));
    }
    let name = if animation.distances.is_empty() { frame.step.name() } else { "" };
    json!({ "move": name, "millis": frame.millis(), "motions": motions })
}

fn millis(frame: &Frame, ticks: i32) -> i64 {
    i64::from(ticks) * i64::from(frame.millis()) / i64::from(frame.ticks())
}

/// The style that turns the palette dark, and lends some of it to the page.
fn colours() -> Result<String, fmt::Error> {
    let named = [
        ("paper", Colour::PAPER),
        ("text", Colour::TEXT),
        ("faint", Colour::FAINT),
        ("panel", Colour::FLOOR),
        ("accent", Colour::HERO),
    ];
    let (mut light, mut dark) = (String::new(), String::new());
    for (name, colour) in named {
        write!(light, "--{name}:{colour};")?;
        write!(dark, "--{name}:#{:06x};", colour.dark)?;
    }
    let mut css = format!(":root{{{light}}}\n@media (prefers-color-scheme: dark){{:root{{{dark}}}");
    for colour in Colour::ALL.iter().filter(|colour| colour.light != colour.dark) {
        for paint in ["fill", "stroke"] {
            write!(css, "[{paint}='{colour}']{{{paint}:#{:06x}}}", colour.dark)?;
        }
    }
    Ok(css + "}")
}
