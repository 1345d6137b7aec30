//! Handles Ctrl-C for the whole process. A request to terminate is treated in the same way.
//!
//! Normally Ctrl-C ends the program at once. Work that must clean up first, such as killing a child
//! process, can [defer] it. Ctrl-C then only sets a flag, which that work must [check] often.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

/// The exit code that shells report for a program that Ctrl-C has ended.
pub(crate) const EXIT_CODE: u8 = 130;

/// Whether Ctrl-C has been pressed.
static REQUESTED: AtomicBool = AtomicBool::new(false);
/// The number of [`Deferral`] values that exist.
static DEFERRALS: AtomicUsize = AtomicUsize::new(0);

/// The error that unwinds a command after Ctrl-C. It is never shown.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted;

/// A guard that keeps Ctrl-C from ending the program. While one exists, Ctrl-C is only recorded.
#[derive(Debug)]
#[must_use = "Ctrl-C is deferred only while this lives"]
pub(crate) struct Deferral(());

impl Drop for Deferral {
    fn drop(&mut self) {
        DEFERRALS.fetch_sub(1, SeqCst);
    }
}

/// Defers Ctrl-C until the returned guard is dropped.
pub(crate) fn defer() -> Deferral {
    // The handler needs a thread, so it is installed only for the commands that defer.
    static INSTALL_HANDLER: Once = Once::new();

    DEFERRALS.fetch_add(1, SeqCst);
    INSTALL_HANDLER.call_once(|| {
        keeping_ignored_signals(|| {
            // If this fails, Ctrl-C still ends the program, only without the cleanup.
            let _ = ctrlc::set_handler(on_signal);
        });
    });
    Deferral(())
}

fn on_signal() {
    request();
    if DEFERRALS.load(SeqCst) == 0 {
        std::process::exit(EXIT_CODE.into());
    }
}

/// Calls `install_handler`, and then ignores again each signal that was ignored before.
///
/// For example, `nohup` starts a program with SIGHUP ignored, and that must stay in effect.
#[cfg(unix)]
#[expect(
    unsafe_code,
    reason = "setting a signal's action has no safe interface"
)]
fn keeping_ignored_signals(install_handler: impl FnOnce()) {
    let mut ignored = vec![libc::SIGHUP, libc::SIGINT, libc::SIGTERM];
    ignored.retain(|&signal| is_ignored(signal));

    install_handler();
    for signal in ignored {
        // SAFETY: ignoring a signal runs no code.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn keeping_ignored_signals(install_handler: impl FnOnce()) {
    install_handler();
}

#[cfg(unix)]
#[expect(
    unsafe_code,
    reason = "reading a signal's action has no safe interface"
)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. With null as the new action, the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Records a Ctrl-C. Call it when a terminal in raw mode delivers Ctrl-C as a key, not as a signal.
pub(crate) fn request() {
    REQUESTED.store(true, SeqCst);
}

/// Whether Ctrl-C has been pressed.
pub(crate) fn requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// Fails if Ctrl-C has been pressed.
pub(crate) fn check() -> Result<(), Interrupted> {
    if requested() {
        Err(Interrupted)
    } else {
        Ok(())
    }
}
