//! Reading a judge's input.

use super::write::corners;
use super::{Layout, Problem};
use crate::level::scan::scan;
use crate::level::{Level, ReadError};

impl Problem {
    /// Reads the boards of an input.
    ///
    /// # Errors
    ///
    /// If the text is not an input of this problem.
    pub fn read(&self, text: &str) -> Result<Vec<Level>, ReadError> {
        self.read_clean(text.as_bytes())
            .ok_or_else(|| ReadError(format!("the text is not an input of {self}")))
    }

    /// Reads an input that is laid out as the statement has it, or declines.
    fn read_clean(&self, mut text: &[u8]) -> Option<Vec<Level>> {
        let count = match self.layout {
            Layout::Cases { .. } => number(&mut text, b'\n')?,
            Layout::Rows | Layout::Header => 1,
        };
        let levels = (0..count).map(|_| self.read_clean_board(&mut text)).collect::<Option<_>>();
        levels.filter(|_| text.is_empty())
    }

    fn read_clean_board(&self, text: &mut &[u8]) -> Option<Level> {
        let size = match self.layout {
            Layout::Rows => None,
            layout => {
                let (first, second) = (number(text, b' ')?, number(text, b'\n')?);
                let swapped = matches!(layout, Layout::Cases { columns_first: true, .. });
                Some(if swapped { (second, first) } else { (first, second) })
            }
        };
        let (mut map, rest) = scan(text, &self.spelling, size)?;
        *text = rest;
        if self.implies_corners() {
            (map.rows() * map.cols() > 1).then_some(())?;
            for (pos, cell) in corners(map.rows(), map.cols()) {
                map.put(pos, cell).ok()?;
            }
        }
        Level::new(map, self.settings).ok()
    }
}

/// Takes a number and the byte that ends it from the front of `text`.
fn number(text: &mut &[u8], end: u8) -> Option<usize> {
    let (digits, rest) = text.split_at(text.iter().position(|&byte| byte == end)?);
    *text = &rest[1..];
    str::from_utf8(digits).ok()?.trim_end_matches('\r').parse().ok()
}
