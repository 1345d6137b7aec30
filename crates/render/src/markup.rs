//! A buffer for SVG and HTML that grows within a budget.

use std::fmt;

use talchul_core::base::budget::{Meter, Metered, Shortage};

pub(super) struct Markup<'a, 'm> {
    bytes: Vec<u8>,
    meter: &'a mut Meter<'m>,
    /// What the last [`fmt::Error`] stood for.
    shortage: Shortage,
}

impl<'a, 'm> Markup<'a, 'm> {
    /// What `write` writes, in UTF-8.
    pub(super) fn collect(
        meter: &'a mut Meter<'m>,
        write: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> Metered<Vec<u8>> {
        let mut out = Self {
            bytes: Vec::new(),
            meter,
            shortage: Shortage::Memory,
        };
        write(&mut out)
            .map_err(|fmt::Error| out.shortage)
            .map(|()| out.bytes)
    }

    /// As [`Self::collect`], with no budget.
    pub(super) fn text(write: impl FnOnce(&mut Markup<'_, '_>) -> fmt::Result) -> Metered<String> {
        Ok(String::from_utf8_lossy(&Markup::collect(&mut Meter::unlimited(), write)?).into())
    }

    /// Counts `bytes` that the writer holds elsewhere, and so many units of `work`.
    pub(super) fn spend(&mut self, bytes: usize, work: usize) -> fmt::Result {
        let spent = self
            .meter
            .charge(bytes)
            .and_then(|()| self.meter.work(work));
        spent.map_err(|shortage| self.fail(shortage))
    }

    /// Puts `head` before all that is written.
    pub(super) fn prepend(&mut self, head: &str) -> fmt::Result {
        fmt::Write::write_str(self, head).map(|()| self.bytes.rotate_right(head.len()))
    }

    fn fail(&mut self, shortage: Shortage) -> fmt::Error {
        self.shortage = shortage;
        fmt::Error
    }
}

impl fmt::Write for Markup<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.meter
            .reserve(&mut self.bytes, text.len())
            .map_err(|shortage| self.fail(shortage))?;
        self.bytes.extend_from_slice(text.as_bytes());
        self.spend(0, 1)
    }
}
