//! A text buffer for SVG and HTML, whose growth is charged to a memory budget.
//!
//! Markup is written with `write!`, and the error of that macro carries no reason. So when the
//! budget runs out, [`DrawingBudget`] keeps the reason until the drawing function has returned.

use std::fmt::{self, Write};

use talchul_core::base::budget::{Meter, Metered, Shortage};

/// A wrapper of a [`Meter`], which counts memory and work against a budget, for code that can fail
/// only with [`fmt::Error`].
pub(super) struct DrawingBudget<'a, 'm> {
    meter: &'a mut Meter<'m>,
    /// The reason for the latest error.
    shortage: Shortage,
}

impl<'a, 'm> DrawingBudget<'a, 'm> {
    pub(super) fn new(meter: &'a mut Meter<'m>) -> Self {
        Self {
            meter,
            shortage: Shortage::Memory,
        }
    }

    /// Charges `bytes` of memory and `work` units of work.
    pub(super) fn spend(&mut self, bytes: usize, work: usize) -> fmt::Result {
        self.meter
            .charge(bytes)
            .map_err(|shortage| self.fail(shortage))?;
        self.meter
            .work(work)
            .map_err(|shortage| self.fail(shortage))
    }

    /// Replaces the error in `result` with the reason that was saved when the budget ran out.
    pub(super) fn with_reason(&self, result: fmt::Result) -> Metered<()> {
        result.map_err(|fmt::Error| self.shortage)
    }

    /// Saves the reason for [`Self::with_reason`], and returns the error that has no reason.
    fn fail(&mut self, shortage: Shortage) -> fmt::Error {
        self.shortage = shortage;
        fmt::Error
    }
}

/// A buffer of UTF-8 text that is written through [`fmt::Write`].
pub(super) struct Markup<'a, 'm> {
    bytes: Vec<u8>,
    budget: DrawingBudget<'a, 'm>,
}

impl<'a, 'm> Markup<'a, 'm> {
    /// Calls `write` with an empty buffer, and returns what it wrote.
    pub(super) fn collect(
        meter: &'a mut Meter<'m>,
        write: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> Metered<Vec<u8>> {
        let mut out = Self {
            bytes: Vec::new(),
            budget: DrawingBudget::new(meter),
        };
        let result = write(&mut out);
        out.budget.with_reason(result)?;
        Ok(out.bytes)
    }

    /// Does the same as [`Self::collect`] without a budget, and returns a string.
    pub(super) fn text(write: impl FnOnce(&mut Markup<'_, '_>) -> fmt::Result) -> Metered<String> {
        let bytes = Markup::collect(&mut Meter::unlimited(), write)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// Charges `bytes` of memory that the caller holds outside the buffer, and `work` units of
    /// work.
    pub(super) fn spend(&mut self, bytes: usize, work: usize) -> fmt::Result {
        self.budget.spend(bytes, work)
    }

    /// Inserts `head` before everything written so far, without making a second copy of the buffer.
    pub(super) fn prepend(&mut self, head: &str) -> fmt::Result {
        self.write_str(head)?;
        self.bytes.rotate_right(head.len());
        Ok(())
    }
}

impl Write for Markup<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let reserved = self.budget.meter.reserve(&mut self.bytes, text.len());
        reserved.map_err(|shortage| self.budget.fail(shortage))?;
        self.bytes.extend_from_slice(text.as_bytes());
        self.spend(0, 1)
    }
}
