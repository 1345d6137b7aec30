//! A picture as aligned text, which must be readable without colour.
//!
//! A cell is written as the letter of its region, its computed number and its own value, such as
//! `a`, `12` or `12(3)`. The own value is in parentheses whenever it follows one of the other two,
//! or could be taken for one. An outline becomes brackets.

use talchul_report::document::{Document, Line, Style};
use talchul_report::say;
use talchul_report::text::safe;

use super::cell::{Cell, Mark};
use super::{GridPicture, floor_label, limits};

/// The size of one screen.
const SCREEN_COLUMNS: usize = 100;
const SCREEN_ROWS: usize = 40;
/// What separates two floors, or two tables. Spaces alone could be the padding of a wide column.
const DIVIDER: &str = "  |  ";

impl GridPicture {
    /// Whether the rows of the [document](Self::document) fit on one screen.
    pub fn fits_terminal(&self) -> bool {
        // This spares a large grid the work of being laid out.
        if !limits::holds(self.size) || self.size.area() > SCREEN_COLUMNS * SCREEN_ROWS {
            return false;
        }
        let rows = self.text_rows(&Columns::of(&[self]));
        rows.len() <= SCREEN_ROWS && width_of(&rows) <= SCREEN_COLUMNS
    }

    /// The picture for a terminal: the heading, the rows, and the caption.
    pub fn document(&self) -> Document {
        let mut document = Document::new();
        if limits::holds(self.size) {
            for row in self.headed_rows(&Columns::of(&[self])) {
                document.row(row.trim_end());
            }
        }
        for sentence in self.explanation() {
            document.paragraph(sentence);
        }
        document
    }

    /// Two tables beside each other under their headings, with the same widths of columns. If that
    /// is wider than a screen, `left` goes above `right`.
    pub fn side_by_side(left: &Self, right: &Self) -> Document {
        let mut document = Document::new();
        if !limits::holds(left.size) || !limits::holds(right.size) {
            document.extend(left.document());
            document.blank();
            document.extend(right.document());
            return document;
        }

        let columns = Columns::of(&[left, right]);
        let mut left_rows = left.headed_rows(&columns);
        let mut right_rows = right.headed_rows(&columns);
        // If only one table has a heading, the rows of the two must still be level.
        match (left.heading.is_empty(), right.heading.is_empty()) {
            (true, false) => left_rows.insert(0, Line::new()),
            (false, true) => right_rows.insert(0, Line::new()),
            (true, true) | (false, false) => {}
        }
        for row in flow(&[left_rows, right_rows]) {
            document.row(row.trim_end());
        }

        let left_sentences = left.explanation();
        let mut right_sentences = right.explanation();
        right_sentences.retain(|sentence| !left_sentences.contains(sentence));
        for sentence in left_sentences.into_iter().chain(right_sentences) {
            document.paragraph(sentence);
        }
        document
    }

    /// The heading if there is one, and under it the rows.
    fn headed_rows(&self, columns: &Columns) -> Vec<Line> {
        let mut rows = Vec::new();
        if !self.heading.is_empty() {
            let style = if self.is_failed {
                Style::Bad
            } else {
                Style::Bold
            };
            rows.push(Line::styled(style, safe(&self.heading)));
        }
        rows.extend(self.text_rows(columns));
        rows
    }

    /// The rows of all the floors. If there are several floors, each has a label.
    fn text_rows(&self, columns: &Columns) -> Vec<Line> {
        let notation = Notation::of(self);
        let mut floors = Vec::new();
        for floor in 0..self.size.floors {
            let mut rows = Vec::new();
            if self.size.floors > 1 {
                rows.push(Line::styled(Style::Faint, floor_label(floor, self.lang)));
            }
            rows.extend(
                self.rows_of(floor)
                    .map(|cells| columns.row(cells, notation)),
            );
            floors.push(rows);
        }
        flow(&floors)
    }

    /// The caption, and then a key to the notation. The caption speaks of colours and outlines, so
    /// the key says what stands for them here.
    fn explanation(&self) -> Vec<Line> {
        let lang = self.lang;
        let notation = Notation::of(self);
        let mut key = Vec::new();
        if notation.has_regions {
            key.push(say!(
                lang,
                "Letters stand for the colours.",
                "알파벳 소문자는 색을 나타냅니다."
            ));
        }
        if self.cells.iter().any(|cell| notation.has_parentheses(cell)) {
            key.push(say!(
                lang,
                "( ) is a cell's own value.",
                "( )는 그 칸의 원래 값입니다."
            ));
        }
        if self
            .cells
            .iter()
            .any(|cell| cell.mark == Some(Mark::Outlined))
        {
            key.push(say!(lang, "[ ] is an outline.", "[ ]는 테두리입니다."));
        }

        let mut sentences = Vec::new();
        let caption = self.caption_or_excuse();
        if !caption.is_empty() {
            sentences.push(Line::from(safe(&caption).into_owned()));
        }
        if !key.is_empty() {
            sentences.push(Line::styled(Style::Faint, key.join(" ")));
        }
        sentences
    }
}

/// How the cells of one picture are written, which depends on what else is in the picture.
#[derive(Clone, Copy)]
struct Notation {
    has_numbers: bool,
    has_regions: bool,
}

impl Notation {
    fn of(picture: &GridPicture) -> Self {
        Self {
            has_numbers: picture.has_numbers(),
            has_regions: picture.cells.iter().any(|cell| cell.region.is_some()),
        }
    }

    fn text_of(self, cell: &Cell) -> CellText {
        let text = self.text_without_brackets(cell);
        let style = match cell.mark {
            Some(Mark::FirstWrong) => Style::Bad,
            Some(Mark::Outlined) => Style::Accent,
            Some(Mark::Wrong) | None => return text,
        };
        CellText {
            head: Line::styled(style, "[").then_line(text.head),
            tail: text.tail.then_styled(style, "]"),
        }
    }

    fn text_without_brackets(self, cell: &Cell) -> CellText {
        let mut text = CellText::default();
        if let Some(region) = cell.region {
            text.head
                .push(Style::Region(region.terminal_colour), region.letter);
        }
        if let Some(number) = cell.number {
            text.head.push(Style::Bold, number.to_string());
        }

        let own = &cell.own;
        match (cell.has_working(), self.has_parentheses(cell)) {
            (true, true) => text.tail.push(Style::Faint, format!("({own})")),
            (true, false) => {}
            (false, true) => {
                text.head.push(Style::Faint, format!("({own}"));
                text.tail.push(Style::Faint, ")");
            }
            (false, false) => text.head.push(self.style_of_own(cell), own),
        }
        text
    }

    /// The style of an own value that stands alone.
    fn style_of_own(self, cell: &Cell) -> Style {
        match cell.mark {
            Some(Mark::FirstWrong | Mark::Wrong) => Style::Bad,
            _ if self.has_numbers || self.has_regions => Style::Faint,
            _ => Style::Plain,
        }
    }

    /// Whether the cell's own value is written in parentheses.
    fn has_parentheses(self, cell: &Cell) -> bool {
        if cell.has_working() {
            return cell.own_matters;
        }
        // In many fonts, the letter O is hard to tell from a zero.
        let looks_like_number = cell.own.contains(|c: char| c.is_ascii_digit() || c == 'O');
        let looks_like_region = cell.own.starts_with(|c: char| c.is_ascii_lowercase());
        (self.has_numbers && looks_like_number) || (self.has_regions && looks_like_region)
    }
}

/// The text of a cell, split after its main number or symbol. The cells of a column are aligned at
/// the split, as decimals are at their point.
#[derive(Default)]
struct CellText {
    head: Line,
    tail: Line,
}

/// The widths of the longest head and of the longest tail in a column.
#[derive(Clone, Copy, Default)]
struct ColumnWidth {
    head: usize,
    tail: usize,
}

/// The columns that the rows of some pictures share.
struct Columns(Vec<ColumnWidth>);

impl Columns {
    fn of(pictures: &[&GridPicture]) -> Self {
        let mut widths = Vec::new();
        for picture in pictures {
            let cols = picture.size.cols;
            widths.resize(widths.len().max(cols), ColumnWidth::default());
            let notation = Notation::of(picture);
            for (index, cell) in picture.cells.iter().enumerate() {
                let text = notation.text_of(cell);
                let width = &mut widths[index % cols];
                width.head = width.head.max(text.head.width());
                width.tail = width.tail.max(text.tail.width());
            }
        }
        Self(widths)
    }

    /// One row of `cells`, with a space between the columns.
    fn row(&self, cells: &[Cell], notation: Notation) -> Line {
        let mut row = Line::new();
        for (col, (cell, width)) in cells.iter().zip(&self.0).enumerate() {
            if col > 0 {
                row.push(Style::Plain, " ");
            }
            let CellText { head, tail } = notation.text_of(cell);
            let before = " ".repeat(width.head - head.width());
            let after = " ".repeat(width.tail - tail.width());
            row = row.then(before).then_line(head).then_line(tail).then(after);
        }
        row
    }
}

/// Puts `blocks` of rows side by side, and wraps them at the width of a screen.
fn flow(blocks: &[Vec<Line>]) -> Vec<Line> {
    let block_width = blocks
        .iter()
        .map(|block| width_of(block))
        .max()
        .unwrap_or(0);
    let pitch = block_width + DIVIDER.len();
    let blocks_per_band = ((SCREEN_COLUMNS + DIVIDER.len()) / pitch).max(1);

    let mut rows = Vec::new();
    for band in blocks.chunks(blocks_per_band) {
        if !rows.is_empty() {
            rows.push(Line::new());
        }
        let height = band.iter().map(Vec::len).max().unwrap_or(0);
        for row_index in 0..height {
            let mut row = Line::new();
            for (position, block) in band.iter().enumerate() {
                if position > 0 {
                    row.push(Style::Faint, DIVIDER);
                }
                let part = block.get(row_index).cloned().unwrap_or_default();
                let padding = " ".repeat(block_width - part.width());
                row = row.then_line(part).then(padding);
            }
            rows.push(row);
        }
    }
    rows
}

/// The width of the longest of `rows`.
fn width_of(rows: &[Line]) -> usize {
    rows.iter().map(Line::width).max().unwrap_or(0)
}
