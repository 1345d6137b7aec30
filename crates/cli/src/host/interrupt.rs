//! Ctrl-C, for the whole process.
//!
//! It ends the program at once, unless some work has [deferred](defer) it in order to tidy up.
//! That work must then [check] often. A request to terminate counts as Ctrl-C.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

/// The exit code that shells give a program ended by Ctrl-C.
pub(crate) const EXIT_CODE: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);
static DEFERRALS: AtomicUsize = AtomicUsize::new(0);

/// The error that unwinds a command after Ctrl-C. It is never shown.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted;

/// While one of these lives, Ctrl-C is only recorded.
#[derive(Debug)]
#[must_use = "Ctrl-C is deferred only while this lives"]
pub(crate) struct Deferral(());

pub(crate) fn defer() -> Deferral {
    // The handler takes a thread, which a short run is spared.
    static HANDLER: Once = Once::new();
    DEFERRALS.fetch_add(1, SeqCst);
    HANDLER.call_once(|| {
        // With no handler, Ctrl-C still ends the program, only less tidily.
        let handle = || {
            REQUESTED.store(true, SeqCst);
            if DEFERRALS.load(SeqCst) == 0 {
                std::process::exit(EXIT_CODE.into());
            }
        };
        keeping_ignored_signals(|| _ = ctrlc::set_handler(handle));
    });
    Deferral(())
}

/// A signal that is ignored, as under `nohup`, stays so whatever `install` does.
#[cfg(unix)]
#[expect(unsafe_code, reason = "what a signal does has no safe interface")]
fn keeping_ignored_signals(install: impl FnOnce()) {
    // SAFETY: all zeros is a valid `sigaction`, and with null for the new one the call only reads.
    let is_ignored = |&signal: &libc::c_int| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    };
    let ignored: Vec<_> = [libc::SIGHUP, libc::SIGINT, libc::SIGTERM]
        .into_iter()
        .filter(is_ignored)
        .collect();
    install();
    for signal in ignored {
        // SAFETY: ignoring a signal runs no code.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn keeping_ignored_signals(install: impl FnOnce()) {
    install();
}

impl Drop for Deferral {
    fn drop(&mut self) {
        DEFERRALS.fetch_sub(1, SeqCst);
    }
}

/// Records a Ctrl-C that came as a key, as it does from a terminal in raw mode.
pub(crate) fn request() {
    REQUESTED.store(true, SeqCst);
}

/// Whether Ctrl-C has been pressed.
pub(crate) fn requested() -> bool {
    REQUESTED.load(SeqCst)
}

pub(crate) fn check() -> Result<(), Interrupted> {
    if requested() {
        Err(Interrupted)
    } else {
        Ok(())
    }
}
