//! Lays out an image file: a title, and under it each picture with its heading and its caption.
//! Lengths here are pixels.

use talchul_report::Lang;
use talchul_report::text::{clipped, wrapped};

use super::layout::Layout;
use super::{GridPicture, board};
use crate::animation::Point;
use crate::art::font::has_glyph;
use crate::art::{Colour, Item, Sketch, Text};

const MARGIN: i32 = 24;
/// The least width between the margins, which leaves room for a caption under a narrow grid.
const MIN_TEXT_WIDTH: i32 = 440;
/// The space above a picture and above a caption.
const GAP: i32 = 10;
const TITLE_FONT: i32 = 20;
const HEADING_FONT: i32 = 16;
const CAPTION_FONT: i32 = 14;
/// A caption comes from a problem's file, so its length needs a bound.
const MAX_CAPTION_COLUMNS: usize = 500;

/// The characters that a format can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Script {
    /// Any character, because the reader's fonts are used.
    Any,
    /// Only those of the built-in stroke font. Other text is replaced by English, or left out.
    Latin,
}

impl Script {
    /// `text` if the script can draw it, and otherwise `fallback`, or nothing.
    fn choose(self, text: &str, fallback: &str) -> String {
        match self {
            Self::Any => text.to_owned(),
            Self::Latin => {
                let is_drawable = |text: &&str| text.chars().all(has_glyph);
                let drawable = [text, fallback].into_iter().find(is_drawable);
                drawable.unwrap_or_default().to_owned()
            }
        }
    }
}

/// The sketch of a file that shows `pictures`, which must be within the limits.
pub(crate) fn sheet(pictures: &[GridPicture], title: &str, script: Script) -> Sketch {
    let layouts: Vec<Layout> = pictures.iter().map(Layout::of).collect();
    let mut sheet = Sheet {
        script,
        text_width: layouts
            .iter()
            .map(Layout::width)
            .fold(MIN_TEXT_WIDTH, i32::max),
        bottom: MARGIN - GAP,
        items: Vec::new(),
    };

    sheet.heading(&script.choose(title, ""), TITLE_FONT, Colour::TEXT);
    for (index, (picture, layout)) in pictures.iter().zip(layouts).enumerate() {
        sheet.picture(picture, layout, index + 1);
        // The cases of one input have the same caption, and once under the last is enough.
        let next_caption = pictures.get(index + 1).map(|next| &next.caption);
        if next_caption != Some(&picture.caption) {
            sheet.caption(picture);
        }
    }

    let mut description = vec![title.to_owned()];
    description.extend(pictures.iter().map(GridPicture::description));
    Sketch {
        width: sheet.text_width + 2 * MARGIN,
        height: sheet.bottom + MARGIN,
        description: description.join(" ").trim_start().to_owned(),
        items: sheet.items,
    }
}

/// Collects the parts of the file, each below the one before.
struct Sheet {
    script: Script,
    /// The width between the margins.
    text_width: i32,
    /// The lower edge of what has been added so far.
    bottom: i32,
    items: Vec<Item>,
}

impl Sheet {
    /// Adds a picture with its heading. `number` is its place in the file, counted from 1.
    fn picture(&mut self, picture: &GridPicture, layout: Layout, number: usize) {
        let heading = self.script.choose(&picture.heading, &format!("#{number}"));
        let colour = if picture.is_failed {
            Colour::ALARM
        } else {
            Colour::TEXT
        };
        self.heading(&heading, HEADING_FONT, colour);

        let lang = match self.script {
            Script::Any => picture.lang,
            Script::Latin => Lang::En,
        };
        let origin = Point::new(MARGIN, self.bottom + GAP);
        self.items
            .extend(board::draw(picture, layout, origin, lang));
        self.bottom = origin.y + layout.height();
    }

    fn heading(&mut self, heading: &str, font_size: i32, colour: Colour) {
        if heading.is_empty() {
            return;
        }
        self.bottom += GAP;
        let content = clipped(heading, self.columns(font_size));
        let line = self.next_line(content, font_size, colour);
        self.items.push(Item::Text(Text {
            is_bold: true,
            ..line
        }));
    }

    fn caption(&mut self, picture: &GridPicture) {
        let caption = self
            .script
            .choose(&picture.caption, &picture.english_caption);
        if caption.is_empty() {
            return;
        }
        self.bottom += GAP;
        let caption = clipped(&caption, MAX_CAPTION_COLUMNS);
        for content in wrapped(&caption, self.columns(CAPTION_FONT)) {
            let line = self.next_line(content, CAPTION_FONT, Colour::TEXT);
            self.items.push(Item::Text(line));
        }
    }

    /// Takes the room for one more line, and returns `content` placed on it.
    fn next_line(&mut self, content: String, font_size: i32, colour: Colour) -> Text {
        let line_height = font_size * 3 / 2;
        let at = Point::new(MARGIN, self.bottom + line_height / 2);
        self.bottom += line_height;
        Text::new(content, at, font_size, colour)
    }

    /// The number of columns of text that fit between the margins.
    fn columns(&self, font_size: i32) -> usize {
        let columns = self.text_width / Text::room_for(1, font_size);
        usize::try_from(columns).unwrap_or_default()
    }
}
