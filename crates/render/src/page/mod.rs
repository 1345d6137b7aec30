//! Writes animations and grids as one web page that needs no network.
//!
//! `page.html` is the template. The styles, the scripts and the sprites are all embedded in it.
//! `board.js` plays one board, and the web app uses it too. `page.js` adds the controls, which keep
//! all the boards of the page on the same move. A page that has only grids is still, so it has no
//! controls and no script.

mod board;
mod grid;
mod panel;

use std::fmt::{self, Write};

use talchul_report::document::Document;
use talchul_report::{Briefing, Wording, say};

use crate::art::{Colour, Hazard};
use crate::grid::GridPicture;
use crate::markup::Markup;
use crate::svg::{SpriteSheet, escaped};

pub use board::BoardDrawing;
pub use panel::{Panel, PanelDrawing};

/// The character that marks the place of the panels in the filled template. The panels can be
/// large, so they are written straight to the output. A user's text cannot contain this character,
/// since control characters are escaped.
const PANELS_MARKER: char = '\0';

/// The contents of a web page.
#[derive(Debug)]
pub struct Page<'a> {
    /// The title of the window, and the main heading.
    pub title: &'a str,
    /// Paragraphs under the title.
    pub notes: Document,
    /// The panels, side by side. Each is one board with the text around it.
    pub panels: Vec<Panel<'a>>,
    /// Pictures of grid problems, side by side after the panels.
    pub grids: Vec<GridPicture>,
    /// Listings under the boards, such as an input to copy.
    pub listings: Document,
    /// The language and the nouns of the page's text.
    pub words: Wording<'a>,
}

/// How the panels and the grids of a page are placed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Arrangement {
    /// In a row, which wraps if the window is too narrow.
    SideBySide,
    /// One under another.
    Stacked,
}

impl Page<'_> {
    /// Returns the page's HTML.
    ///
    /// # Errors
    ///
    /// Returns an error if the system refuses memory.
    pub fn draw(&self) -> Result<String, fmt::Error> {
        Markup::text(|out| self.write(out, Arrangement::SideBySide)).map_err(|_| fmt::Error)
    }

    /// Writes the page to `out`, which must be empty.
    pub(super) fn write(&self, out: &mut Markup<'_, '_>, arrangement: Arrangement) -> fmt::Result {
        // The panels are written first, because they determine which sprites the sheet needs.
        let mut sheet = SpriteSheet::new(Hazard::of(self.words), "s");
        for panel in &self.panels {
            panel.write(out, &mut sheet)?;
        }
        for picture in &self.grids {
            grid::write(out, picture)?;
        }

        let template = self.fill_template(&sheet, arrangement)?;
        let (head, tail) = template.split_once(PANELS_MARKER).ok_or(fmt::Error)?;
        out.prepend(head)?;
        out.write_str(tail)
    }

    /// The whole page, with [`PANELS_MARKER`] in place of the panels.
    fn fill_template(
        &self,
        sheet: &SpriteSheet,
        arrangement: Arrangement,
    ) -> Result<String, fmt::Error> {
        let lang = self.words.lang;
        let briefing = self.briefing_html()?;
        let style = [
            &theme(),
            include_str!("board.css"),
            include_str!("page.css"),
        ]
        .concat();
        let player = if self.panels.is_empty() {
            PlayerHtml::default()
        } else {
            self.player_html(&briefing)?
        };
        let panels_class = match arrangement {
            Arrangement::SideBySide => "panels",
            Arrangement::Stacked => "panels stacked",
        };

        Ok(format!(
            include_str!("page.html"),
            language = say!(lang, "en", "ko"),
            title = escaped(self.title),
            style = style,
            sheet = sheet,
            lead = self.notes.to_html() + &briefing.goal,
            panels_class = panels_class,
            panels = PANELS_MARKER,
            controls = player.controls,
            listings = self.listings.to_html(),
            help = player.help,
            script = player.script,
        ))
    }

    /// The parts of the page that play the panels and explain them.
    fn player_html(&self, briefing: &BriefingHtml) -> Result<PlayerHtml, fmt::Error> {
        let lang = self.words.lang;
        let controls = format!(
            include_str!("controls.html"),
            back = say!(lang, "Step back", "이전"),
            play = say!(lang, "Play", "재생"),
            pause = say!(lang, "Pause", "일시 정지"),
            forward = say!(lang, "Step forward", "다음"),
            slider = say!(lang, "Move", "이동"),
            zoom = say!(lang, "Zoom in and follow", "확대해서 따라가기"),
            pieces = briefing.legend,
            rules = briefing.rules,
        );
        let keys = say!(
            lang,
            "Space plays and pauses; ← and → step; Home and End go to either end.",
            "스페이스: 재생과 일시 정지 · ←, →: 한 번씩 이동 · Home, End: 처음과 끝"
        );

        // The first line of `page.js` imports `board.js`. Here the two files are joined into one
        // script, so that line is removed.
        let (_import, page_script) = include_str!("page.js").split_once('\n').ok_or(fmt::Error)?;
        let board_script = include_str!("board.js");

        Ok(PlayerHtml {
            controls,
            help: format!("<p class=\"help\">{keys}</p>\n"),
            script: format!("<script type=\"module\">\n{board_script}{page_script}</script>\n"),
        })
    }

    /// The goal, the legend and the rules for the levels of all the panels. All three are empty if
    /// the page has no panels.
    fn briefing_html(&self) -> Result<BriefingHtml, fmt::Error> {
        let mut html = BriefingHtml::default();
        let levels: Vec<_> = self
            .panels
            .iter()
            .map(|panel| panel.animation.level)
            .collect();
        let Some(briefing) = Briefing::of_all(&levels, self.words) else {
            return Ok(html);
        };

        writeln!(
            html.goal,
            r#"<p class="goal">{}</p>"#,
            escaped(&briefing.goal)
        )?;
        if self.words.ends_on_border() {
            let note = say!(
                self.words.lang,
                "As in the problem's output, a route is shown without that last step.",
                "문제의 출력과 마찬가지로, 경로는 그 마지막 이동을 빼고 보여 줍니다."
            );
            writeln!(html.goal, "<p>{}</p>", escaped(&note))?;
        }
        if let Some(tip) = &briefing.tip {
            writeln!(html.goal, r#"<p class="tip">{}</p>"#, escaped(tip))?;
        }

        for (cell, name) in &briefing.pieces {
            let icon = board::icon(*cell, Hazard::of(self.words));
            writeln!(html.legend, "<li>{icon}{}</li>", escaped(name))?;
        }
        html.rules = escaped(&briefing.rules.join(" "));
        Ok(html)
    }
}

/// The parts that only a page with panels has, as HTML.
#[derive(Default)]
struct PlayerHtml {
    /// The buttons and the slider, and under them the legend and the rules.
    controls: String,
    /// The paragraph that says what the keys do.
    help: String,
    script: String,
}

/// The parts of a [`Briefing`] as HTML.
#[derive(Default)]
struct BriefingHtml {
    /// The paragraphs above the boards: the goal, and any tip.
    goal: String,
    /// A list item for each kind of cell.
    legend: String,
    rules: String,
}

/// The CSS for the light and the dark colour scheme.
///
/// It defines some colours of the palette as variables, for the page's own styles. Shapes are
/// written with their light colours, so the dark scheme finds each shape by its light colour and
/// gives it the dark one.
#[must_use]
pub fn theme() -> String {
    let variables = [
        ("paper", Colour::PAPER),
        ("text", Colour::TEXT),
        ("faint", Colour::FAINT),
        ("panel", Colour::FLOOR),
        ("accent", Colour::HERO),
        ("alarm", Colour::ALARM),
    ];
    let light = variables
        .map(|(name, colour)| format!("--{name}:{colour};"))
        .concat();
    let dark = variables
        .map(|(name, colour)| format!("--{name}:#{:06x};", colour.dark))
        .concat();

    let mut recolourings = Vec::new();
    for colour in Colour::ALL
        .iter()
        .filter(|colour| colour.light != colour.dark)
    {
        for property in ["fill", "stroke"] {
            recolourings.push(format!(
                "[{property}='{colour}']{{{property}:#{:06x}}}",
                colour.dark
            ));
        }
    }
    let recolourings = recolourings.concat();
    format!(
        ":root{{{light}}}\n@media (prefers-color-scheme: dark){{:root{{{dark}}}{recolourings}}}\n"
    )
}
