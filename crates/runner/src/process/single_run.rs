//! Starts a process for a single run, and supervises it until it ends.
//!
//! The calling thread polls the process, while two more threads read its standard output and its
//! standard error.

use std::time::{Duration, Instant};
use std::{io, thread};

use talchul_judge::{Limits, Run, Termination, Usage};

use super::limits::{POLL_INTERVAL, WallClockGuard, exceeded_limit};
use super::output::{BackgroundReader, read_tail, read_up_to_output_limit};
use super::{Launch, ProcessGroup};
use crate::system::decode;

/// The length of the first pause between two polls after a program has closed its output. The exit
/// usually follows within microseconds, so the pauses start short and then grow.
const FIRST_PAUSE: Duration = Duration::from_micros(20);

/// Runs a command until it ends, exceeds a limit, or `is_cancelled` returns true.
///
/// The caller must have set the command's standard input. After `wall_limit` has passed on the
/// clock, the process is stopped as soon as it is idle.
pub(crate) fn run(
    mut launch: Launch,
    limits: Limits,
    wall_limit: Duration,
    is_cancelled: &dyn Fn() -> bool,
) -> io::Result<Run> {
    let (stdout_reader, stdout_writer) = io::pipe()?;
    let (stderr_reader, stderr_writer) = io::pipe()?;
    launch.command.stdout(stdout_writer).stderr(stderr_writer);
    let mut stdout = BackgroundReader::start(move || read_up_to_output_limit(stdout_reader))?;
    let stderr = BackgroundReader::start(move || read_tail(stderr_reader))?;

    let mut group = ProcessGroup::spawn(launch, limits)?;
    let polled = poll_until_done(&mut group, &mut stdout, limits, wall_limit, is_cancelled);
    let (own_termination, final_usage) = group.end();

    let usage = polled.usage.max(final_usage);
    let stdout = stdout.finish();
    let stderr = decode(stderr.finish());
    // The limits are checked once more, since a program can exceed one and exit between two polls.
    let termination = exceeded_limit(usage, limits, stdout.len())
        .or(polled.stop_reason)
        .unwrap_or(own_termination);
    Ok(Run {
        termination,
        usage,
        stdout,
        stderr,
    })
}

/// What polling a process has shown.
struct Polled {
    /// The highest usage that was measured.
    usage: Usage,
    /// Why the process must be killed, or `None` if it has exited by itself.
    stop_reason: Option<Termination>,
}

/// Polls a process until it exits or must be killed.
fn poll_until_done(
    group: &mut ProcessGroup,
    stdout: &mut BackgroundReader,
    limits: Limits,
    wall_limit: Duration,
    is_cancelled: &dyn Fn() -> bool,
) -> Polled {
    let mut wall_clock_guard = WallClockGuard::start(wall_limit);
    let mut last_measured = Instant::now();
    let mut usage = Usage::default();
    let mut pause = FIRST_PAUSE;

    let stop_reason = loop {
        // The end of the output is the earliest sign that a program is about to exit, so waiting
        // for that sign detects the exit sooner than a sleep would.
        stdout.wait(POLL_INTERVAL);
        if group.leader_has_exited() {
            break None;
        }

        if last_measured.elapsed() >= POLL_INTERVAL {
            usage = usage.max(group.usage());
            last_measured = Instant::now();
        }
        if let Some(reason) = exceeded_limit(usage, limits, stdout.byte_count()) {
            break Some(reason);
        }
        if wall_clock_guard.must_stop(usage.time) {
            break Some(Termination::OutOfWallTime);
        }
        if is_cancelled() {
            break Some(Termination::Cancelled);
        }

        // Once the output has ended, the wait above returns at once and does not slow the loop
        // down. So the loop sleeps here instead, briefly at first and then longer each time.
        if stdout.is_finished() {
            thread::sleep(pause);
            pause = (pause * 3 / 2).min(POLL_INTERVAL);
        }
    };
    Polled { usage, stop_reason }
}
