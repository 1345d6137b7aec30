//! Animations as one web page that needs no network.
//!
//! The page knows nothing of the game. Each board is an SVG with a group for what every frame
//! paints over the one before, and comes with a list of where each frame puts the things that move.

use std::fmt::{self, Write};

use serde_json::{Value, json};

use super::animation::{Animation, CELL, Frame, Point, units};
use super::art::{Ink, Sprite};
use super::svg::{Sheet, escaped, rim};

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
    pub(crate) controls: &'a Controls,
}

/// The page's own words, in one language.
#[derive(Debug)]
pub(crate) struct Controls {
    language: &'static str,
    /// For back, play, pause, forward and the slider.
    labels: [&'static str; 5],
    keys: &'static str,
}

impl Controls {
    pub(crate) const ENGLISH: Self = Self {
        language: "en",
        labels: ["Step back", "Play", "Pause", "Step forward", "Move"],
        keys: "Space plays and pauses; ← and → step; Home and End go to either end.",
    };
    pub(crate) const KOREAN: Self = Self {
        language: "ko",
        labels: ["이전", "재생", "일시 정지", "다음", "이동"],
        keys: "스페이스: 재생과 일시 정지 · ←, →: 한 번씩 이동 · Home, End: 처음과 끝",
    };
}

impl Page<'_> {
    pub(crate) fn draw(&self) -> Result<String, fmt::Error> {
        let (mut body, mut sheet) = (String::new(), Sheet::default());
        for note in &self.notes {
            writeln!(body, "<p>{}</p>", escaped(note))?;
        }
        writeln!(body, r#"<div class="panels">"#)?;
        for panel in &self.panels {
            self.panel(&mut body, &mut sheet, panel)?;
        }
        writeln!(body, r#"</div><div class="listings">"#)?;
        for (heading, text) in &self.listings {
            let lines: Vec<_> = text.lines().map(escaped).collect();
            let (heading, text) = (escaped(heading), lines.join("\n"));
            writeln!(body, "<section><h2>{heading}</h2><pre>\n{text}</pre></section>")?;
        }
        Ok(format!(
            include_str!("page.html"),
            language = self.controls.language,
            title = escaped(self.title),
            colours = colours()?,
            style = include_str!("page.css"),
            sheet = sheet,
            body = body,
            keys = self.controls.keys,
            script = include_str!("page.js"),
        ))
    }

    fn panel(&self, out: &mut String, sheet: &mut Sheet, panel: &Panel<'_>) -> fmt::Result {
        let (animation, mut keys) = (&panel.animation, String::new());
        for letter in animation.level.map().keys().letters() {
            let held = animation.frames.iter().position(|frame| frame.keys.contains(letter));
            if let Some(number) = held.map(|index| index + 1) {
                let attributes = format!(r#"viewBox="0 0 {CELL} {CELL}" aria-label="{letter}""#);
                write!(keys, r#"<svg role="img" {attributes} data-frame="{number}">"#)?;
                sheet.put(&mut keys, Sprite::Key(letter), Point::default())?;
                keys.push_str("</svg>");
            }
        }
        let [back, play, pause, forward, slider] = self.controls.labels;
        write!(
            out,
            include_str!("panel.html"),
            heading = escaped(&panel.heading),
            board = board(sheet, animation)?,
            keys = keys,
            back = back,
            play = play,
            pause = pause,
            forward = forward,
            slider = slider,
            moves = animation.moves(),
            ending = escaped(&panel.ending),
            frames =
                animation.frames.iter().map(|frame| motions(animation, frame)).collect::<Value>(),
        )
    }
}

fn board(sheet: &mut Sheet, animation: &Animation<'_>) -> Result<String, fmt::Error> {
    let (scene, mut out) = (&animation.opening, String::new());
    let (across, down, edge) = (units(scene.cols), units(scene.rows), CELL / 4);
    let (width, height) = (across + 2 * edge, down + 2 * edge);
    let view = format!(r#"viewBox="-{edge} -{edge} {width} {height}""#);
    write!(out, r#"<svg class="board" role="img" {view} style="max-width:{}px">"#, width * 5 / 4)?;
    write!(out, "{}", rim(animation, 4))?;
    for (pos, tile) in scene.placed_tiles() {
        sheet.put(&mut out, Sprite::Tile(tile), Point::of(pos))?;
    }
    for (frame, number) in animation.frames.iter().zip(1..) {
        for changes in frame.changes.chunk_by(|a, b| a.tick == b.tick) {
            let delay = millis(frame, changes[0].tick - CELL / 2);
            write!(out, "\n<g data-frame=\"{number}\" style=\"--delay:{delay}ms\">")?;
            for change in changes {
                sheet.put(&mut out, Sprite::Tile(change.tile), Point::of(change.pos))?;
            }
            out.push_str("</g>");
        }
    }
    for piece in &scene.pieces {
        let Point { x, y } = piece.at;
        write!(out, "\n<g class=\"mover\" style=\"translate:{x}px {y}px\">")?;
        sheet.put(&mut out, Sprite::of(piece), Point::default())?;
        out.push_str("</g>");
    }
    // The inner picture cuts off the blocks that have fallen past the last row.
    write!(out, r#"<svg width="{across}" height="{down}"><g class="mover">"#)?;
    for &pos in &scene.blocks {
        sheet.put(&mut out, Sprite::Block, Point::of(pos))?;
    }
    out.push_str("</g></svg>");
    if let Some((frame, pos)) = animation.frames.last().and_then(|frame| Some((frame, frame.mark?)))
    {
        write!(
            out,
            r#"<g data-frame="{}" style="--delay:{}ms">"#,
            animation.moves(),
            frame.millis()
        )?;
        sheet.put(&mut out, Sprite::Mark, Point::of(pos))?;
        out.push_str("</g>");
    }
    Ok(out + "</svg>")
}

/// A `Frame` of `page.js`. The blocks are the mover after the last piece.
fn motions(animation: &Animation<'_>, frame: &Frame) -> Value {
    let motion = |mover: usize, to: Point, leaves: bool, start: i32, ticks: i32| {
        json!([mover, to.x, to.y, leaves, millis(frame, start), millis(frame, ticks)])
    };
    let slides = frame.slides.iter().map(|slide| {
        let to = slide.from.towards(frame.step, slide.length);
        motion(slide.piece, to, slide.leaves, 0, slide.length)
    });
    let mut motions: Vec<_> = slides.collect();
    if frame.fallen[0] != frame.fallen[1] {
        let to = Point { x: 0, y: frame.fallen[1] };
        motions.push(motion(animation.opening.pieces.len(), to, false, frame.slide_ticks(), CELL));
    }
    json!({ "move": frame.step.name(), "millis": frame.millis(), "motions": motions })
}

fn millis(frame: &Frame, ticks: i32) -> i64 {
    i64::from(ticks) * i64::from(frame.millis()) / i64::from(frame.ticks())
}

/// The style that turns the palette dark, and lends some of it to the page.
fn colours() -> Result<String, fmt::Error> {
    let named = [
        ("paper", Ink::PAPER),
        ("text", Ink::TEXT),
        ("faint", Ink::FAINT),
        ("panel", Ink::FLOOR),
        ("accent", Ink::HERO),
    ];
    let (mut light, mut dark) = (String::new(), String::new());
    for (name, ink) in named {
        write!(light, "--{name}:{ink};")?;
        write!(dark, "--{name}:#{:06x};", ink.dark)?;
    }
    let mut css = format!(":root{{{light}}}\n@media (prefers-color-scheme: dark){{:root{{{dark}}}");
    for ink in Ink::ALL.iter().filter(|ink| ink.light != ink.dark) {
        for paint in ["fill", "stroke"] {
            write!(css, "[{paint}='{ink}']{{{paint}:#{:06x}}}", ink.dark)?;
        }
    }
    Ok(css + "}")
}
