//! Animations as one web page that needs no network. All its boards share one timeline.

mod board;

use std::fmt::{self, Write};

pub use board::BoardDrawing;

use super::animation::{Animation, RouteEnd};
use super::art::{Colour, Hazard};
use super::markup::Markup;
use super::svg::{SpriteSheet, escaped};
use talchul_core::base::budget::Metered;
use talchul_report::document::Document;
use talchul_report::{Briefing, Wording, say};

/// One animation on a page.
#[derive(Debug)]
pub struct Panel<'a> {
    /// May be empty.
    pub heading: String,
    pub animation: Animation<'a>,
    /// Is shown with the last frame, or throughout if it tells of cells that are lit throughout.
    pub ending: String,
    /// Whether it is the case that a program failed.
    pub is_failed: bool,
}

impl<'a> Panel<'a> {
    #[must_use]
    pub fn new(heading: String, animation: Animation<'a>) -> Self {
        // The page states the goal already.
        let ending = if animation.ending == RouteEnd::Untold {
            String::new()
        } else {
            animation.summary()
        };
        Self {
            heading,
            animation,
            ending,
            is_failed: false,
        }
    }

    /// The frame from which the ending is shown.
    fn told_at(&self) -> usize {
        if let RouteEnd::NoEscape { .. } = self.animation.ending {
            0
        } else {
            self.animation.moves()
        }
    }

    /// For a page of a front's own. `prefix` is as for [`BoardDrawing::of`].
    ///
    /// # Errors
    ///
    /// If the system refuses memory.
    pub fn to_json(&self, prefix: &str) -> Metered<serde_json::Value> {
        let Self {
            heading,
            animation,
            ending,
            is_failed,
        } = self;
        let (board, told_at) = (BoardDrawing::of(animation, prefix)?, self.told_at());
        Ok(
            serde_json::json!({ "heading": heading, "board": board, "ending": ending, "told_at": told_at, "is_failed": is_failed }),
        )
    }

    fn write(&self, out: &mut Markup<'_, '_>, sheet: &mut SpriteSheet) -> fmt::Result {
        let (animation, class) = (&self.animation, if self.is_failed { " failed" } else { "" });
        write!(
            out,
            r#"<section class="panel{class}"><h2>{}</h2><div class="view">"#,
            escaped(&self.heading)
        )?;
        board::board(out, sheet, animation)?;
        let told_at = self.told_at();
        write!(
            out,
            r#"</div>
<div class="status"><span class="move"></span><span class="keys">{}</span></div>
<p class="ending" data-frame="{told_at}" aria-live="polite">{}</p>
<script type="application/json">["#,
            board::inventory(sheet, animation)?,
            escaped(&self.ending),
        )?;
        for (index, frame) in animation.frames.iter().enumerate() {
            write!(
                out,
                "{}{}",
                if index == 0 { "" } else { "," },
                board::motions(animation, frame)
            )?;
        }
        writeln!(out, "]</script></section>")
    }
}

#[derive(Debug)]
pub struct Page<'a> {
    pub title: &'a str,
    /// Paragraphs under the title.
    pub notes: Document,
    pub panels: Vec<Panel<'a>>,
    /// Listings under the boards, such as an input to copy.
    pub listings: Document,
    pub words: Wording<'a>,
}

/// Stands in the template for the panels, which are written straight to the output. It cannot
/// come from a user's text, in which control characters are escaped.
const GAP: char = '\0';

impl Page<'_> {
    pub fn draw(&self) -> Result<String, fmt::Error> {
        Markup::text(|out| self.write(out)).map_err(|_| fmt::Error)
    }

    pub(super) fn write(&self, out: &mut Markup<'_, '_>) -> fmt::Result {
        let (lang, hazard) = (self.words.lang, Hazard::of(self.words));
        let mut sheet = SpriteSheet::new(hazard, "s");
        self.panels
            .iter()
            .try_for_each(|panel| panel.write(out, &mut sheet))?;

        let levels: Vec<_> = self
            .panels
            .iter()
            .map(|panel| panel.animation.level)
            .collect();
        let briefing = Briefing::of_all(&levels, self.words);
        let mut lead = self.notes.to_html();
        let mut pieces = String::new();
        let mut rules = String::new();
        if let Some(briefing) = briefing {
            writeln!(lead, r#"<p class="goal">{}</p>"#, escaped(&briefing.goal))?;
            if self.words.ends_on_border() {
                let note = say!(
                    lang,
                    "As in the problem's output, a route is shown without that last step.",
                    "문제의 출력과 마찬가지로, 경로는 그 마지막 이동을 빼고 보여 줍니다."
                );
                writeln!(lead, "<p>{}</p>", escaped(&note))?;
            }
            if let Some(tip) = &briefing.tip {
                writeln!(lead, r#"<p class="tip">{}</p>"#, escaped(tip))?;
            }
            for (cell, name) in &briefing.pieces {
                writeln!(
                    pieces,
                    "<li>{}{}</li>",
                    board::icon(*cell, hazard),
                    escaped(name)
                )?;
            }
            rules = escaped(&briefing.rules.join(" "));
        }
        // The page's script begins by importing the board's, which stands before it here.
        let (_, script) = include_str!("page.js").split_once('\n').ok_or(fmt::Error)?;
        let template = format!(
            include_str!("page.html"),
            language = say!(lang, "en", "ko"),
            title = escaped(self.title),
            style = [
                &theme(),
                include_str!("board.css"),
                include_str!("page.css")
            ]
            .concat(),
            sheet = sheet,
            lead = lead,
            panels = GAP,
            back = say!(lang, "Step back", "이전"),
            play = say!(lang, "Play", "재생"),
            pause = say!(lang, "Pause", "일시 정지"),
            forward = say!(lang, "Step forward", "다음"),
            slider = say!(lang, "Move", "이동"),
            zoom = say!(lang, "Zoom in and follow", "확대해서 따라가기"),
            pieces = pieces,
            rules = rules,
            listings = self.listings.to_html(),
            keys = say!(
                lang,
                "Space plays and pauses; ← and → step; Home and End go to either end.",
                "스페이스: 재생과 일시 정지 · ←, →: 한 번씩 이동 · Home, End: 처음과 끝"
            ),
            script = [include_str!("board.js"), script].concat(),
        );
        let (head, tail) = template.split_once(GAP).ok_or(fmt::Error)?;
        out.prepend(head)?;
        out.write_str(tail)
    }
}

/// The style that turns the palette dark, and lends some of it to the page.
#[must_use]
pub fn theme() -> String {
    let named = [
        ("paper", Colour::PAPER),
        ("text", Colour::TEXT),
        ("faint", Colour::FAINT),
        ("panel", Colour::FLOOR),
        ("accent", Colour::HERO),
        ("alarm", Colour::ALARM),
    ];
    let light = named
        .map(|(name, colour)| format!("--{name}:{colour};"))
        .concat();
    let dark = named
        .map(|(name, colour)| format!("--{name}:#{:06x};", colour.dark))
        .concat();
    let repaint = |colour: &Colour| {
        ["fill", "stroke"]
            .map(|paint| format!("[{paint}='{colour}']{{{paint}:#{:06x}}}", colour.dark))
    };
    let repaints: String = Colour::ALL
        .iter()
        .filter(|it| it.light != it.dark)
        .flat_map(repaint)
        .collect();
    format!(":root{{{light}}}\n@media (prefers-color-scheme: dark){{:root{{{dark}}}{repaints}}}\n")
}
