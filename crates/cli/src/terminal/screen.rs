//! The terminal in raw mode on its alternate screen, restored on exit and on a panic.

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
use crate::host::print::has_colour;

/// The shortest timeout with which the keyboard is really polled.
const LEAST_POLL: Duration = Duration::from_micros(200);

static IS_RAW: AtomicBool = AtomicBool::new(false);

/// Whether standard output is a terminal that can be drawn on.
pub(crate) fn is_interactive() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

#[derive(Debug)]
pub(super) struct Screen {
    /// The lines on the screen.
    shown: Vec<String>,
    /// A request to terminate must wait until the terminal is restored.
    _deferral: Deferral,
}

impl Screen {
    pub(super) fn enter() -> Result<Self> {
        // A panic's message would be lost with the screen, if that were restored later.
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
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

    /// The columns and the lines.
    pub(super) fn size() -> (usize, usize) {
        let size = terminal::size()
            .ok()
            .filter(|&(columns, lines)| columns > 0 && lines > 0);
        size.map_or((80, 24), |(columns, lines)| (columns.into(), lines.into()))
    }

    /// Rewrites the lines that differ from those on the screen.
    pub(super) fn draw(&mut self, mut lines: Vec<String>) -> io::Result<()> {
        lines.resize(Self::size().1, String::new());
        let has_colour = has_colour();
        let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
        for (index, (line, row)) in lines.iter().zip(0..=u16::MAX).enumerate() {
            if self.shown.get(index) != Some(line) {
                queue!(out, MoveTo(0, row), Clear(ClearType::CurrentLine))?;
                if has_colour {
                    write!(out, " {line}")?;
                } else {
                    write!(out, " {}", anstream::adapter::strip_str(line))?;
                }
            }
        }
        self.shown = lines;
        out.flush()
    }

    /// Waits for a key, with letters in lower case. There is none if `timeout` runs out, or the
    /// window changes size. Ctrl-C is an error, as it is anywhere else.
    pub(super) fn key(&mut self, timeout: Duration) -> Result<Option<KeyCode>> {
        let start = Instant::now();
        loop {
            interrupt::check()?;
            let left = timeout.saturating_sub(start.elapsed());
            if !event::poll(left.clamp(LEAST_POLL, Duration::from_millis(100)))? {
                if left.is_zero() {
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
                Event::Key(key) => {
                    let letter = key.code.as_char().map(latin);
                    return Ok(Some(letter.map_or(key.code, KeyCode::Char)));
                }
                Event::Resize(..) => {
                    self.shown.clear();
                    return Ok(None);
                }
                _ => {}
            }
        }
    }

    /// Whether [`Screen::key`] would return at once.
    pub(super) fn has_input() -> bool {
        interrupt::requested() || event::poll(LEAST_POLL).unwrap_or(true)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// The letter on the key that types `typed`, with Shift or the Korean input method on.
fn latin(typed: char) -> char {
    const JAMO: &str = "ㅁㅠㅊㅇㄷㄹㅎㅗㅑㅓㅏㅣㅡㅜㅐㅔㅂㄱㄴㅅㅕㅍㅈㅌㅛㅋ";
    let key = JAMO.chars().zip('a'..='z').find(|&(jamo, _)| jamo == typed);
    key.map_or(typed.to_ascii_lowercase(), |(_, letter)| letter)
}

fn restore() {
    // If the terminal has gone, there is nothing to restore.
    if IS_RAW.swap(false, SeqCst) {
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

    /// Runs itself again on a pseudo-terminal, to panic there.
    #[test]
    fn a_panic_puts_the_terminal_back_before_its_message() {
        const IS_CHILD: &str = "TALCHUL_TEST_PANIC";
        if std::env::var_os(IS_CHILD).is_some() {
            let _screen = super::Screen::enter().unwrap();
            panic!("last words");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_puts_the_terminal_back"]);
        command.env(IS_CHILD, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = String::new();
        pty.master
            .try_clone_reader()
            .unwrap()
            .read_to_string(&mut output)
            .unwrap();

        assert!(!child.wait().unwrap().success());
        let place = |text| {
            output
                .find(text)
                .unwrap_or_else(|| panic!("no {text:?} in {output:?}"))
        };
        assert!(place("\x1b[?1049h") < place("\x1b[?1049l"));
        assert!(place("\x1b[?1049l") < place("last words"));
        assert_eq!(pty.master.get_termios().unwrap(), modes);
    }
}
