//! A runtime that stays alive between runs.
//!
//! It prints a line when it is ready. Then it makes a run for each byte that it reads, on the files
//! `input`, `output` and `errors` above its working folder, and prints the exit code. It may also
//! end, which ends the run.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::launch::Launch;
#[cfg(unix)]
use super::unix::ProcessGroup;
use super::watch::{TICK, passed_limit, read_end_of_file, read_start};
#[cfg(windows)]
use super::windows::ProcessGroup;
use crate::system;
use talchul_judge::{Limits, OUTPUT_LIMIT, Run, Termination, Usage};

const LONGEST_START: Duration = Duration::from_secs(20);
const LONGEST_LIFE: Duration = Duration::from_secs(3600);

pub(crate) struct Server {
    /// None once it has ended.
    group: Option<ProcessGroup>,
    requests: PipeWriter,
    replies: Receiver<i32>,
}

impl Server {
    pub(crate) fn start(
        mut launch: Launch,
        limits: Limits,
        cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Self> {
        let ((stdin, requests), (lines, stdout)) = (io::pipe()?, io::pipe()?);
        launch
            .command
            .stdin(stdin)
            .stdout(stdout)
            .stderr(Stdio::null());
        let ((hand_over, group), (reply, replies)) = (mpsc::channel(), mpsc::channel());
        // On Linux a child dies with the thread that started it, so this one does.
        thread::Builder::new().spawn(move || {
            let _ = hand_over.send(ProcessGroup::spawn(
                launch,
                Limits {
                    time: LONGEST_LIFE,
                    ..limits
                },
            ));
            let mut codes = BufReader::new(lines)
                .lines()
                .map_while(|line| line.ok()?.trim().parse().ok());
            codes.try_for_each(|code| reply.send(code))
        })?;
        let server = Self {
            group: Some(group.recv().map_err(io::Error::other)??),
            requests,
            replies,
        };
        let started = Instant::now();
        while server.replies.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
            && started.elapsed() < LONGEST_START
            && !cancelled()
        {}
        Ok(server)
    }

    /// Makes a run on the files in `folder`. Gives the server back if it can make another.
    pub(crate) fn run(
        mut self,
        folder: &Path,
        limits: Limits,
        cancelled: &dyn Fn() -> bool,
    ) -> (Run, Option<Self>) {
        let ([output, errors], started) = (
            ["output", "errors"].map(|name| folder.join(name)),
            Instant::now(),
        );
        // If it has ended, no reply comes.
        let _ = self.requests.write_all(b".");
        let (termination, is_alive) = loop {
            match (self.replies.recv_timeout(TICK), &mut self.group) {
                (Ok(code), _) => break (Termination::Exit(code), true),
                (Err(RecvTimeoutError::Timeout), Some(group)) => {
                    let usage = Usage {
                        time: started.elapsed(),
                        ..group.usage()
                    };
                    let size = |path: &Path| path.metadata().map_or(0, |it| it.len());
                    let printed = size(&output)
                        .max(size(&errors) / 8)
                        .min(OUTPUT_LIMIT as u64 + 1);
                    let reason =
                        passed_limit(usage, limits, printed.try_into().unwrap_or(usize::MAX));
                    if let Some(reason) = reason.or(cancelled().then_some(Termination::Cancelled)) {
                        break (reason, false);
                    }
                }
                _ => break (self.end(), false),
            }
        };
        let usage = Usage {
            time: started.elapsed(),
            memory: 0,
        };
        let stdout = File::open(output).map(read_start).unwrap_or_default();
        let stderr = system::decode(read_end_of_file(&errors).unwrap_or_default());
        let termination = passed_limit(usage, limits, stdout.len()).unwrap_or(termination);
        (
            Run {
                termination,
                usage,
                stdout,
                stderr,
            },
            is_alive.then_some(self),
        )
    }

    /// How it ended, now that its replies have.
    fn end(&mut self) -> Termination {
        let Some(mut group) = self.group.take() else {
            return Termination::Cancelled;
        };
        let started = Instant::now();
        while !group.leader_has_exited() && started.elapsed() < 20 * TICK {
            thread::sleep(TICK / 10);
        }
        group.end().0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.group.take().map(ProcessGroup::end);
    }
}
