//! Refuses a map in a user's own symbols that could be read in two ways.
//!
//! Nearly all the ambiguity comes from blanks. If the legend says that a blank is floor, then a
//! space may be a cell, half of a wide cell, or a separator, and an empty line may be a row or a
//! gap. Each check below shows the kind of input that it is for. In the examples, `_` marks a
//! space.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Grid, HOW_TO_ALLOW_BLANKS};
use crate::level::Cell;
use crate::level::text::cutter::{Cutter, Separator};
use crate::level::text::rows::check_no_second_board;
use crate::level::text::{Read, Span, cited, counted};

impl<'a, 'l> Grid<'a, 'l> {
    /// Fails if the last column is empty and the map has no other floor. That column is then more
    /// likely meant as floor than as a margin.
    ///
    /// ```text
    /// hero,wall,
    /// wall,exit,
    /// ```
    pub(super) fn check_last_column(&self) -> Read<()> {
        if let Some(column) = self.skipped_last_column()
            && !self.has_floor_symbol()
        {
            let suggestion = format!("remove it, or for floor {HOW_TO_ALLOW_BLANKS}");
            return Err(column.fault("the last column is empty", suggestion));
        }
        Ok(())
    }

    /// Works out how many spaces make one blank cell.
    ///
    /// That is normally one. But programs often print each cell as two characters, so that it looks
    /// square. In this map, with the symbols `##`, `()` and `[]`, a blank cell is two spaces:
    ///
    /// ```text
    /// ########
    /// ()____[]
    /// ```
    pub(super) fn detect_blank_width(&self) -> Read<usize> {
        const ONE_SPACE: usize = 1;

        if self.cutter.delimiter.is_some() || self.cutter.legend.max_symbol_len() <= 1 {
            return Ok(ONE_SPACE);
        }
        let has_one_cell = |&line: &Span<'_>| self.cutter.cells(line).nth(1).is_none();
        if self.lines.iter().all(has_one_cell) {
            return Ok(ONE_SPACE);
        }

        let has_several_chars = |cell: &Span<'_>| {
            cell.text.len() > 1 && cell.trim().text.graphemes(true).nth(1).is_some()
        };
        if let Some(long_symbol) = self.unseparated_symbols().find(has_several_chars) {
            let width = long_symbol.text.width().max(1);
            self.check_all_cells_have_width(width, long_symbol)?;
            return Ok(width);
        }

        if self
            .unseparated_symbols()
            .all(|symbol| symbol.text.width() == 2)
        {
            self.check_spaces_beside_wide_symbols()?;
        }
        Ok(ONE_SPACE)
    }

    /// Fails unless every cell is `width` columns wide on the screen, as `long_symbol` is.
    ///
    /// Without separators, cells of different widths could be cut in several ways. With the symbols
    /// `#` and `##`, for example, `###` may be two cells or three.
    fn check_all_cells_have_width(&self, width: usize, long_symbol: Span<'_>) -> Read<()> {
        let premise = format!(
            "the symbol {} is {} wide",
            cited(long_symbol.text),
            counted(width, "character")
        );

        if let Some(spaces) = self.spaces_that_do_not_fit(width) {
            return Err(spaces.fault(
                format!("{premise}, but these spaces make no such cell"),
                format!(
                    "write {width} spaces for each blank cell, or put commas between the cells; if \
                     spaces only separate the cells, take `=.` out of the legend"
                ),
            ));
        }

        if let Some(other) = self
            .unseparated_symbols()
            .find(|symbol| symbol.text.width() != width)
        {
            return Err(other.fault(
                format!("{premise}, but {} is not", cited(other.text)),
                "list the whole cell in the legend, or put commas between the cells",
            ));
        }
        Ok(())
    }

    /// Finds spaces which show that a blank cell is not written as `width` spaces.
    fn spaces_that_do_not_fit(&self, width: usize) -> Option<Span<'a>> {
        let wide_cutter = self.cutter_with_blank_width(width);
        if let Some(too_short) = self.first_short_blank(wide_cutter) {
            return Some(too_short);
        }

        // The spaces can be grouped, but the rows have equal widths only if each space is a cell.
        if self.is_rectangle(self.cutter) && !self.is_rectangle(wide_cutter) {
            return self.first_blank_cell();
        }
        None
    }

    /// Fails if the user has probably typed two spaces for each blank cell.
    ///
    /// An emoji or a Korean letter is as wide on the screen as two spaces. So this map looks right,
    /// but by the legend its second row has four cells:
    ///
    /// ```text
    /// 벽벽벽
    /// 나__문
    /// ```
    fn check_spaces_beside_wide_symbols(&self) -> Read<()> {
        let wide_cutter = self.cutter_with_blank_width(2);
        let looks_right =
            self.first_short_blank(wide_cutter).is_none() && self.is_rectangle(wide_cutter);

        if looks_right
            && !self.is_rectangle(self.cutter)
            && let Some(space) = self.first_blank_cell()
        {
            return Err(space.fault(
                "each space is a cell, but the rows line up only if two spaces are one",
                "write one space for each blank cell, or a symbol such as `.`",
            ));
        }
        Ok(())
    }

    /// Fails if the legend makes a cell of each space, but the spaces seem to be only separators.
    ///
    /// This happens when a legend lists the space because other files need it. In this map every
    /// second character is a space, and floor already has the symbol `.`:
    ///
    /// ```text
    /// @_._#
    /// ._._>
    /// ```
    pub(super) fn check_spaces_are_cells(&self) -> Read<()> {
        let is_every_second_cell_blank = |line: &Span<'_>| {
            let mut cells = self.cutter.cells(line.trim()).enumerate();
            cells.all(|(col, cell)| cell.is_all_blank() == (col % 2 == 1))
        };
        if !self.cutter.has_space_cells() || !self.lines.iter().all(is_every_second_cell_blank) {
            return Ok(());
        }

        let second_cell = |line: &Span<'a>| self.cutter.cells(line.trim()).nth(1);
        if let Some(space) = self.lines.iter().find_map(second_cell)
            && self.has_floor_symbol()
        {
            return Err(space.fault(
                "a space stands between all the cells, but the legend makes a cell of each",
                "take `=.` out of the legend, or write the floor's symbol in place of the spaces",
            ));
        }
        Ok(())
    }

    /// Fails if an empty line in the bare `board` may separate two boards.
    ///
    /// If spaces are cells, an empty line may also be a row of floor that an editor has trimmed.
    /// That reading is accepted, unless it is unlikely: when floor has a visible symbol too, or
    /// when the row would make a hole in an outer wall, as here:
    ///
    /// ```text
    /// #@_#
    ///
    /// #_>#
    /// ```
    pub(in crate::level::text) fn check_one_board(&self, board: Span<'_>) -> Read<()> {
        if !self.cutter.has_space_cells() {
            return check_no_second_board(&self.lines, board);
        }
        let has_floor_symbol = self.has_floor_symbol();

        let mut row_above = None;
        // The first of the empty lines since `row_above`.
        let mut empty_line = None;
        for &line in &self.lines {
            if line.text.is_empty() {
                empty_line.get_or_insert(line);
                continue;
            }

            if let Some(empty_line) = empty_line
                && let Some(row_above) = row_above
                && (has_floor_symbol
                    || (self.is_between_walls(row_above) && self.is_between_walls(line)))
            {
                return Err(empty_line.fault(
                    "this blank line may be a row, or may end a board",
                    "give each board its own file; if it is a row, write out its cells",
                ));
            }
            row_above = Some(line);
            empty_line = None;
        }
        Ok(())
    }

    /// Returns whether the row `line` begins and ends with a wall.
    fn is_between_walls(&self, line: Span<'_>) -> bool {
        let is_wall = |cell: Span<'_>| self.cutter.legend.cell(cell.text) == Some(Cell::Wall);
        let cells = || self.cutter.cells(line);
        cells().next().is_some_and(is_wall) && cells().last().is_some_and(is_wall)
    }

    /// Returns the cells of all the rows, in reading order.
    fn cells(&self) -> impl Iterator<Item = Span<'a>> {
        self.lines.iter().flat_map(|&line| self.cutter.cells(line))
    }

    fn first_blank_cell(&self) -> Option<Span<'a>> {
        self.cells().find(|cell| cell.is_all_blank())
    }

    /// Returns the cells that are not blank, from the rows that have no separators.
    fn unseparated_symbols(&self) -> impl Iterator<Item = Span<'a>> {
        self.lines
            .iter()
            .filter(|&&line| self.cutter.separator_in(line) == Separator::None)
            .flat_map(|&line| self.cutter.cells(line))
            .filter(|cell| !cell.is_all_blank())
    }

    /// Returns whether some floor is written with a visible symbol.
    fn has_floor_symbol(&self) -> bool {
        let legend = self.cutter.legend;
        self.cells()
            .any(|cell| !cell.is_all_blank() && legend.cell(cell.text) == Some(Cell::Floor))
    }

    fn cutter_with_blank_width(&self, blank_width: usize) -> Cutter<'l> {
        Cutter {
            blank_width,
            ..self.cutter
        }
    }

    /// Returns whether `cutter` cuts all the rows into the same number of cells.
    fn is_rectangle(&self, cutter: Cutter<'_>) -> bool {
        self.lines
            .windows(2)
            .all(|pair| cutter.width(pair[0]) == cutter.width(pair[1]))
    }

    /// Finds the first blank cell that has fewer spaces than `cutter` expects.
    ///
    /// Spaces at the end of a row are ignored, since an editor may have trimmed some of them.
    fn first_short_blank(&self, cutter: Cutter<'_>) -> Option<Span<'a>> {
        let is_short =
            |cell: &Span<'_>| cell.is_all_blank() && cell.text.chars().count() < cutter.blank_width;
        self.lines.iter().find_map(|&line| {
            let trimmed = line.part(line.text.trim_end());
            cutter.cells(trimmed).find(is_short)
        })
    }
}
