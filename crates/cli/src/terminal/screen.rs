//! Takes over the terminal, to draw whole screens and to read single keys.
//!
//! The terminal is put into raw mode, in which keys arrive at once and are not echoed. It is also
//! switched to its alternate screen, so the user's own text comes back afterwards. Both changes are
//! undone when the [`Screen`] is dropped, on a panic, and on a request to terminate.

use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{execute, queue};

use crate::host::interrupt::{self, Deferral};

/// The shortest timeout with which crossterm really looks at the keyboard.
const MIN_POLL: Duration = Duration::from_micros(200);
/// The longest wait for a key between two checks for a request to terminate.
const MAX_POLL: Duration = Duration::from_millis(100);
/// The size of the buffer that lets a whole screen be written at once, without flicker.
const DRAW_BUFFER_BYTES: usize = 1 << 16;

/// Whether the terminal is in raw mode and must be restored. The panic hook needs this too.
static IS_RAW: AtomicBool = AtomicBool::new(false);

/// Returns whether standard output is a terminal that can be drawn on.
pub(crate) fn is_interactive() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The size of the terminal's window, in characters.
#[derive(Clone, Copy, Debug)]
pub(super) struct WindowSize {
    pub(super) columns: usize,
    pub(super) lines: usize,
}

impl WindowSize {
    /// The size that is assumed if the terminal does not report one.
    const DEFAULT: Self = Self {
        columns: 80,
        lines: 24,
    };

    /// Returns the columns that are left between a margin of one column on each side.
    pub(super) fn columns_within_margins(self) -> usize {
        self.columns.saturating_sub(2)
    }
}

/// The terminal, for as long as it has been taken over.
#[derive(Debug)]
pub(super) struct Screen {
    /// The lines that are on the screen.
    shown: Vec<String>,
    /// A request to terminate must wait until the terminal is restored.
    _deferral: Deferral,
}

impl Screen {
    /// Takes over the terminal.
    pub(super) fn enter() -> Result<Self> {
        install_panic_hook();
        // This is created first, so that dropping it restores the terminal if a later step fails.
        let screen = Self {
            shown: Vec::new(),
            _deferral: interrupt::defer(),
        };

        terminal::enable_raw_mode().context("cannot read the keyboard")?;
        IS_RAW.store(true, SeqCst);
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            Hide
        )?;
        Ok(screen)
    }

    pub(super) fn size() -> WindowSize {
        match terminal::size() {
            Ok((columns, lines)) if columns > 0 && lines > 0 => WindowSize {
                columns: columns.into(),
                lines: lines.into(),
            },
            _ => WindowSize::DEFAULT,
        }
    }

    /// Fills the screen with `lines`, after a margin of one column. Only the lines that have
    /// changed are written. They may have colour codes only if standard output takes colour.
    pub(super) fn draw(&mut self, mut lines: Vec<String>) -> io::Result<()> {
        lines.resize(Self::size().lines, String::new());

        let mut out = io::BufWriter::with_capacity(DRAW_BUFFER_BYTES, io::stdout().lock());
        for (row, line) in (0..=u16::MAX).zip(&lines) {
            if self.shown.get(usize::from(row)) != Some(line) {
                queue!(out, MoveTo(0, row), Clear(ClearType::CurrentLine))?;
                write!(out, " {line}")?;
            }
        }
        self.shown = lines;
        out.flush()
    }

    /// Waits for a key, and returns it with any letter in lower case.
    ///
    /// It returns `None` if `timeout` runs out or the window changes size. Ctrl-C and Ctrl-D make
    /// it fail with [`interrupt::Interrupted`].
    pub(super) fn wait_for_key(&mut self, timeout: Duration) -> Result<Option<KeyCode>> {
        let start = Instant::now();
        loop {
            interrupt::check()?;
            let time_left = timeout.saturating_sub(start.elapsed());
            let has_event = event::poll(time_left.clamp(MIN_POLL, MAX_POLL))?;
            if !has_event {
                if time_left.is_zero() {
                    return Ok(None);
                }
                continue;
            }

            match event::read()? {
                Event::Key(key) if key.kind == KeyEventKind::Release => {}
                Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    if matches!(key.code, KeyCode::Char('c' | 'd')) {
                        interrupt::request();
                    }
                }
                Event::Key(key) => return Ok(Some(physical_key(key.code))),
                Event::Resize(..) => {
                    // Every line must be drawn again.
                    self.shown.clear();
                    return Ok(None);
                }
                _ => {}
            }
        }
    }

    /// Returns whether some input is waiting, or the program has been asked to end.
    pub(super) fn has_input() -> bool {
        interrupt::requested() || event::poll(MIN_POLL).unwrap_or(true)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Returns the key that was pressed, whether or not Shift or the Korean input method was on.
fn physical_key(key: KeyCode) -> KeyCode {
    /// The Korean letters that the keys A to Z type in the standard layout.
    const JAMO: &str = "ㅁㅠㅊㅇㄷㄹㅎㅗㅑㅓㅏㅣㅡㅜㅐㅔㅂㄱㄴㅅㅕㅍㅈㅌㅛㅋ";

    let KeyCode::Char(typed) = key else {
        return key;
    };
    for (jamo, letter) in JAMO.chars().zip('a'..='z') {
        if jamo == typed {
            return KeyCode::Char(letter);
        }
    }
    KeyCode::Char(typed.to_ascii_lowercase())
}

/// Makes a panic restore the terminal before its message is printed. Otherwise the message would
/// be written on the alternate screen, and vanish with it.
fn install_panic_hook() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let print_message = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            print_message(panic);
        }));
    });
}

/// Gives the terminal back, unless that has been done already.
fn restore() {
    if IS_RAW.swap(false, SeqCst) {
        // These fail only if the terminal has gone, and then there is nothing to restore.
        let _ = execute!(
            io::stdout(),
            Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    const ENTER_ALTERNATE_SCREEN: &str = "\x1b[?1049h";
    const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";

    /// This test runs itself again on a pseudo-terminal, and that second copy panics.
    #[test]
    fn a_panic_puts_the_terminal_back_before_its_message() {
        const IS_CHILD: &str = "TALCHUL_TEST_PANIC";
        if std::env::var_os(IS_CHILD).is_some() {
            let _screen = super::Screen::enter().unwrap();
            panic!("last words");
        }

        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_before = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_puts_the_terminal_back"]);
        command.env(IS_CHILD, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);

        let mut output = String::new();
        let mut reader = pty.master.try_clone_reader().unwrap();
        reader.read_to_string(&mut output).unwrap();

        assert!(!child.wait().unwrap().success());
        let position = |text| match output.find(text) {
            Some(position) => position,
            None => panic!("no {text:?} in {output:?}"),
        };
        assert!(position(ENTER_ALTERNATE_SCREEN) < position(LEAVE_ALTERNATE_SCREEN));
        assert!(position(LEAVE_ALTERNATE_SCREEN) < position("last words"));
        assert_eq!(pty.master.get_termios().unwrap(), modes_before);
    }
}
