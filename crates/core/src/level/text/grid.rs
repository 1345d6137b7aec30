//! Reads a map in a user's own symbols, which is translated to talchul's and then read as any
//! other. Text that could be cut into cells or rows in two ways is refused.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::cutter::{Between, Cutter, Origin};
use super::rows::{BadMap, Build, Rows, second_board, too_many_rows};
use super::{CustomLegend, Fault, Notes, Read, Span, cited, counted, line_ends};
use crate::level::{Cell, Legend, Level, MAX_CELLS, MAX_SIDE};

const BLANK_CURE: &str = r#"add `=.` to --legend (in a level file, `" " = "."`)"#;

/// The rows of a map, and how they are cut into cells.
#[derive(Debug)]
pub(crate) struct Grid<'a, 'l> {
    pub(crate) cutter: Cutter<'l>,
    pub(crate) lines: Vec<Span<'a>>,
}

impl<'a, 'l> Grid<'a, 'l> {
    /// Finds the rows in `texts`, which are one text of lines or a text for each row. The
    /// `delimiter` is found too, unless it is given.
    pub(crate) fn of(
        legend: &'l CustomLegend,
        texts: &[Span<'a>],
        delimiter: Option<char>,
        origin: Origin,
    ) -> Read<Self> {
        let cutter = Cutter::of(legend, texts, delimiter, origin);
        let lines = match texts {
            &[text] => rows_of(text, cutter)?,
            rows => rows.to_vec(),
        };
        let mut grid = Self { cutter, lines };
        if origin == Origin::LevelFile {
            grid.trim_closing_delimiters();
            return Ok(grid);
        }
        grid.trim_ldtk_delimiters();
        if grid.cutter.delimiter.is_none() {
            grid.cutter.blank_width = grid.blank_width()?;
        }
        grid.check_spaces_are_cells()?;
        grid.check_last_column()?;
        Ok(grid)
    }

    fn cells(&self) -> impl Iterator<Item = Span<'a>> {
        self.lines.iter().flat_map(|&line| self.cutter.cells(line))
    }

    /// Whether some cell that is not blank stands for floor.
    fn has_floor_symbol(&self) -> bool {
        let legend = self.cutter.legend;
        self.cells()
            .any(|cell| !is_empty(cell) && legend.cell(cell.text) == Some(Cell::Floor))
    }

    fn is_rectangle(&self, cutter: Cutter<'_>) -> bool {
        self.lines
            .windows(2)
            .all(|pair| cutter.width(pair[0]) == cutter.width(pair[1]))
    }

    /// In a level file, a comma may end each row, or each but the last, and begins no cell.
    fn trim_closing_delimiters(&mut self) {
        let Some(delimiter) = self.cutter.delimiter else {
            return;
        };
        let Some((last, others)) = self.lines.split_last() else {
            return;
        };
        let count = |line: &Span<'_>| line.text.matches(delimiter).count();
        let most = self.lines.iter().map(count).max().unwrap_or(0);
        let is_closed = |line: &Span<'_>| count(line) == most && line.text.ends_with(delimiter);
        if others.iter().all(is_closed) && (is_closed(last) || count(last) + 1 == most) {
            for line in self.lines.iter_mut().filter(|line| is_closed(line)) {
                *line = line.slice(..line.text.len() - delimiter.len_utf8());
            }
        }
    }

    /// LDtk ends each row but the last with a comma, which begins no cell. A spreadsheet gives
    /// every row the same number of commas, so there a last comma begins an empty cell.
    fn trim_ldtk_delimiters(&mut self) {
        let Some(delimiter) = self.cutter.delimiter else {
            return;
        };
        let Some((last, others)) = self.lines.split_last_mut() else {
            return;
        };
        let count = |line: &Span<'_>| line.text.matches(delimiter).count();
        let has_one_more = |line: &Span<'_>| {
            line.text.trim_end_matches(' ').ends_with(delimiter) && count(line) == count(last) + 1
        };
        if others.iter().all(has_one_more) {
            for line in others {
                *line = line.slice(..line.text.rfind(delimiter).unwrap_or(0));
            }
        }
    }

    /// The empty cells that end every row, if the legend has no use for empty cells.
    fn unused_last_column(&self) -> Option<Span<'a>> {
        let delimiter = self.cutter.delimiter?;
        let ends_empty = |line: &Span<'_>| line.text.trim_end_matches(' ').ends_with(delimiter);
        if self.cutter.legend.blank().is_some() || !self.lines.iter().all(ends_empty) {
            return None;
        }
        self.lines.first().map(|line| line.end())
    }

    /// In a map with no other floor, an empty last column is more likely floor than a margin.
    fn check_last_column(&self) -> Read<()> {
        match self.unused_last_column() {
            Some(cell) if !self.has_floor_symbol() => Err(cell.fault(
                "the last column is empty",
                format!("remove it, or for floor {BLANK_CURE}"),
            )),
            _ => Ok(()),
        }
    }

    /// How many spaces make one cell. Where nothing stands between the cells, all must be equally
    /// wide on the screen, as in a printed grid that has two characters for each.
    fn blank_width(&self) -> Read<usize> {
        let is_packed = |line: &&Span<'a>| self.cutter.between_cells_of(**line) == Between::Nothing;
        let packed = || {
            let cells = self
                .lines
                .iter()
                .filter(is_packed)
                .flat_map(|&line| self.cutter.cells(line));
            cells.filter(|&cell| !is_empty(cell))
        };
        let is_long = |cell: &Span<'_>| {
            cell.text.len() > 1 && cell.trim().text.graphemes(true).nth(1).is_some()
        };
        let is_one_column = self
            .lines
            .iter()
            .all(|&line| self.cutter.cells(line).nth(1).is_none());
        if self.cutter.legend.longest() <= 1 || is_one_column {
            return Ok(1);
        }
        let Some(long) = packed().find(is_long) else {
            if packed().all(|cell| cell.text.width() == 2) {
                self.check_spaces_beside_wide_symbols()?;
            }
            return Ok(1);
        };
        let width = long.text.width().max(1);
        let wide = Cutter {
            blank_width: width,
            ..self.cutter
        };
        let is_narrow_meant = self.is_rectangle(self.cutter) && !self.is_rectangle(wide);
        let odd_spaces = match self.first_short_blank(wide) {
            None if is_narrow_meant => self.cells().find(|&cell| is_empty(cell)),
            short => short,
        };
        let sizes = format!(
            "the symbol {} is {} wide",
            cited(long.text),
            counted(width, "character")
        );
        if let Some(spaces) = odd_spaces {
            let cure = format!(
                "write {width} spaces for each blank cell, or put commas between the cells; if \
                 spaces only separate the cells, take `=.` out of the legend"
            );
            return Err(spaces.fault(format!("{sizes}, but these spaces make no such cell"), cure));
        }
        if let Some(other) = packed().find(|cell| cell.text.width() != width) {
            let cure = "list the whole cell in the legend, or put commas between the cells";
            return Err(other.fault(format!("{sizes}, but {} is not", cited(other.text)), cure));
        }
        Ok(width)
    }

    /// The first blank cell that has too few spaces for `wide`, and does not end its row.
    fn first_short_blank(&self, wide: Cutter<'_>) -> Option<Span<'a>> {
        let is_short =
            |&cell: &Span<'_>| is_empty(cell) && cell.text.chars().count() < wide.blank_width;
        self.lines.iter().find_map(|&line| {
            let without_end = line.part(line.text.trim_end());
            wide.cells(without_end).find(is_short)
        })
    }

    /// An emoji or a Korean letter is as wide as two spaces, so a map that looks right on the
    /// screen may have two spaces for each blank cell, where the legend means one.
    fn check_spaces_beside_wide_symbols(&self) -> Read<()> {
        let wide = Cutter {
            blank_width: 2,
            ..self.cutter
        };
        let looks_right = self.first_short_blank(wide).is_none() && self.is_rectangle(wide);
        match self.cells().find(|&cell| is_empty(cell)) {
            Some(space) if looks_right && !self.is_rectangle(self.cutter) => Err(space.fault(
                "each space is a cell, but the rows line up only if two spaces are one",
                "write one space for each blank cell, or a symbol such as `.`",
            )),
            _ => Ok(()),
        }
    }

    /// A legend may list the space for the sake of other files, while this one only has spaces
    /// between its cells.
    fn check_spaces_are_cells(&self) -> Read<()> {
        let alternates = |line: &Span<'_>| {
            let mut cells = self.cutter.cells(line.trim()).enumerate();
            cells.all(|(col, cell)| is_empty(cell) == (col % 2 == 1))
        };
        if !self.cutter.has_space_cells() || !self.lines.iter().all(alternates) {
            return Ok(());
        }
        match self
            .lines
            .iter()
            .find_map(|line| self.cutter.cells(line.trim()).nth(1))
        {
            Some(space) if self.has_floor_symbol() => Err(space.fault(
                "a space stands between all the cells, but the legend makes a cell of each",
                "take `=.` out of the legend, or write the floor's symbol in place of the spaces",
            )),
            _ => Ok(()),
        }
    }

    /// Refuses a blank line of a bare `board` that may separate two boards.
    pub(super) fn check_one_board(&self, board: Span<'_>) -> Read<()> {
        if !self.cutter.has_space_cells() {
            return second_board(&self.lines, board).map_or(Ok(()), Err);
        }
        // Here an empty line may also be a row of floor that an editor has trimmed. That is
        // unlikely where floor has another symbol, or where the row would break an outer wall.
        let is_wall = |cell: Span<'_>| self.cutter.legend.cell(cell.text) == Some(Cell::Wall);
        let is_walled = |line: Span<'_>| {
            let cells = || self.cutter.cells(line);
            cells().next().is_some_and(is_wall) && cells().last().is_some_and(is_wall)
        };
        let has_floor_symbol = self.has_floor_symbol();
        let mut above = None;
        let mut gap = None;
        for &line in &self.lines {
            if line.text.is_empty() {
                gap = gap.or(Some(line));
                continue;
            }
            if let (Some(above), Some(gap)) = (above, gap.take())
                && (has_floor_symbol || (is_walled(above) && is_walled(line)))
            {
                let cure = "give each board its own file; if it is a row, write out its cells";
                return Err(gap.fault("this blank line may be a row, or may end a board", cure));
            }
            above = Some(line);
        }
        Ok(())
    }

    /// Builds the level. `place` is what to point at if there is no row.
    pub(super) fn read(
        &self,
        place: Span<'_>,
        build: impl Build,
        notes: &mut Notes,
    ) -> Read<Level> {
        let plain = self.translate()?;
        let whole = Span::whole(&plain);
        let mut rows = Rows::new(whole.char_at(0), Legend::LEVEL);
        let mut is_about_the_map = true;
        let build = |map| {
            let level = build(map);
            is_about_the_map = !matches!(level, Err(BadMap::Elsewhere(_)));
            level
        };
        let pushed = whole.lines().try_for_each(|line| rows.push(line));
        let level = pushed.and_then(|()| rows.finish(None, build));
        if let Some(cell) = self.unused_last_column() {
            notes.push(cell.fault("skipped the empty cells at the end of each row", ""));
        }
        match level {
            Err(fault) if is_about_the_map => Err(self.moved_back(fault, &plain, place)),
            level => level,
        }
    }

    /// Moves a fault from the `plain` translation to the cell that the user wrote.
    fn moved_back(&self, fault: Fault, plain: &str, place: Span<'_>) -> Fault {
        let before = &plain[..fault.at.start];
        let row = before.matches('\n').count();
        let col = before.len() - before.rfind('\n').map_or(0, |end| end + 1);
        let at = match self.lines.get(row) {
            Some(&line) => self.cutter.cells(line).nth(col).unwrap_or(line.end()),
            None => place,
        };
        Fault {
            at: at.range(),
            ..fault
        }
    }

    /// The map in talchul's symbols.
    fn translate(&self) -> Read<String> {
        let Self { cutter, lines } = self;
        let mut padded_width = 0;
        if cutter.has_space_cells() {
            padded_width = lines
                .iter()
                .map(|&line| cutter.width(line))
                .max()
                .unwrap_or(0);
        }
        let padding = cutter.legend.blank().unwrap_or_default().symbol();
        let mut plain = String::new();
        for &line in lines {
            let start = plain.len();
            for symbol in cutter.cells(line) {
                plain.push(
                    cutter
                        .legend
                        .cell(symbol.text)
                        .ok_or_else(|| unknown(symbol))?
                        .symbol(),
                );
            }
            let written = plain.len() - start;
            if written == 0 && !is_empty(line) {
                return Err(unknown(line.slice(..0)));
            }
            plain.extend(std::iter::repeat_n(
                padding,
                padded_width.saturating_sub(written),
            ));
            plain.push('\n');
            if plain.len() > MAX_CELLS + MAX_SIDE {
                let message = format!("the map has more than {MAX_CELLS} cells");
                return Err(line.fault(message, "no map may be larger"));
            }
        }
        Ok(plain)
    }
}

fn is_empty(cell: Span<'_>) -> bool {
    cell.trim_start().text.is_empty()
}

/// The lines of `text` that are rows, without their line ends.
fn rows_of<'a>(text: Span<'a>, cutter: Cutter<'_>) -> Read<Vec<Span<'a>>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for end in line_ends(text.text.as_bytes()).chain([text.text.len()]) {
        let line = text.part(text.text[start..end].trim_end_matches(['\n', '\r']));
        start = end;
        if lines.len() > MAX_SIDE {
            return Err(too_many_rows(line));
        }
        let has_empty_cells = cutter.legend.blank().is_some()
            && cutter
                .delimiter
                .is_none_or(|delimiter| line.text.contains(delimiter));
        if has_empty_cells || !is_empty(line) {
            lines.push(line);
        }
    }
    // At either end, a line with nothing in it is a row only if it is as wide as the map.
    let widths = lines.iter().map(|&line| cutter.width(line));
    let width = widths.max().unwrap_or(0);
    let columns = lines
        .iter()
        .map(|line| line.text.width())
        .max()
        .unwrap_or(0);
    let is_row = |&line: &Span<'_>| match cutter.width(line) {
        0 => false,
        cells if cells == width || !is_empty(line) => true,
        _ => cutter.origin == Origin::Apart && line.text.width() == columns,
    };
    lines.truncate(lines.iter().rposition(is_row).map_or(0, |last| last + 1));
    Ok(lines.split_off(lines.iter().position(is_row).unwrap_or(0)))
}

fn unknown(symbol: Span<'_>) -> Fault {
    if is_empty(symbol) {
        return symbol.fault("an empty cell", format!("fill it, or {BLANK_CURE}"));
    }
    let tile = CustomLegend::unflipped(symbol.text);
    symbol.fault(
        format!(
            "unknown symbol {}",
            cited(tile.as_deref().unwrap_or(symbol.text))
        ),
        format!("add it to the legend, as one of {}", Legend::LEVEL),
    )
}
