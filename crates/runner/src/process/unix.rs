//! A program and its descendants on Unix: a session of their own.
//!
//! A session has no terminal to write to, does not get the user's Ctrl-C, and can be killed as
//! one. On Linux the judge also adopts orphans, so it finds a child that left the session.

#![expect(
    unsafe_code,
    reason = "sessions, resource limits and `wait4` have no safe interface"
)]

use std::io;
use std::mem::zeroed;
use std::os::unix::process::CommandExt;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use libc::{c_int, pid_t};

use super::launch::Launch;
use super::stats;
use crate::system::lock;
use talchul_judge::{Limits, Termination, Usage};

/// The sessions in which a child is no orphan: our own, those of children that this process had
/// before it ran anything, and those of the runs in progress.
static SESSIONS: LazyLock<Mutex<Vec<pid_t>>> =
    LazyLock::new(|| Mutex::new(children().chain([0]).map(session_of).collect()));

/// A running program, the leader, with every process that it starts.
pub(crate) struct ProcessGroup {
    leader: pid_t,
    stack: u64,
}

impl ProcessGroup {
    pub(crate) fn spawn(mut launch: Launch, limits: Limits) -> io::Result<Self> {
        let stack = limits.stack().min(largest_stack());
        // Only a backstop, for a child that spins on after the judge itself was killed.
        let seconds = limits.wall().as_secs().saturating_add(1);
        let prepare = move || {
            let wanted = [
                (libc::RLIMIT_STACK, stack),
                (libc::RLIMIT_CORE, 0),
                (libc::RLIMIT_CPU, seconds),
            ];
            // SAFETY: these calls take plain numbers, or a pointer to a live local.
            unsafe {
                libc::setsid();
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                for (resource, amount) in wanted {
                    let mut limit: libc::rlimit = zeroed();
                    libc::getrlimit(resource, &raw mut limit);
                    limit.rlim_cur = limit.rlim_max.min(amount as libc::rlim_t);
                    libc::setrlimit(resource, &raw const limit);
                }
            }
            Ok(())
        };
        // SAFETY: `prepare` makes only system calls, so it may run between `fork` and `exec`.
        unsafe { launch.command.pre_exec(prepare) };
        #[cfg(target_os = "linux")]
        // SAFETY: the call takes plain numbers.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
        }

        // The lock is held from before the fork, or another run could take this child for an orphan.
        let mut sessions = lock(&SESSIONS);
        let leader = launch.spawn()?.id().cast_signed();
        sessions.push(leader);
        Ok(Self { leader, stack })
    }

    pub(crate) fn leader_has_exited(&mut self) -> bool {
        peek(self.leader).unwrap_or(true)
    }

    pub(crate) fn usage(&self) -> Usage {
        let members = stats::processes()
            .into_iter()
            .filter(|&pid| session_of(pid) == self.leader);
        stats::usage(&members.collect::<Vec<_>>())
    }

    /// Kills whatever is left, and tells how the leader ended and what the group used.
    pub(crate) fn end(self) -> (Termination, Usage) {
        // The leader is not reaped yet, so its number cannot have passed to another process.
        kill(-self.leader);
        let (status, mut usage) = reap(self.leader);
        let mut sessions = lock(&SESSIONS);
        sessions.retain(|&session| session != self.leader);
        // Each orphan that dies may leave us its own children.
        while let Some(orphan) =
            children().find(|&child| !sessions.contains(&session_of(child)) && kill(child))
        {
            let is_ours = session_of(orphan) == self.leader;
            let (_, used) = reap(orphan);
            if is_ours {
                usage.time += used.time;
            }
        }
        (self.termination(status, usage), usage)
    }

    fn termination(&self, status: c_int, usage: Usage) -> Termination {
        if libc::WIFEXITED(status) {
            return Termination::Exit(libc::WEXITSTATUS(status));
        }
        match libc::WTERMSIG(status) {
            libc::SIGSEGV if usage.memory >= self.stack => Termination::StackOverflow,
            libc::SIGSEGV => Termination::Crash("SIGSEGV"),
            libc::SIGBUS => Termination::Crash("SIGBUS"),
            libc::SIGABRT => Termination::Crash("SIGABRT"),
            libc::SIGFPE => Termination::Crash("SIGFPE"),
            libc::SIGILL => Termination::Crash("SIGILL"),
            libc::SIGTRAP => Termination::Crash("SIGTRAP"),
            libc::SIGKILL => Termination::Crash("SIGKILL"),
            libc::SIGXCPU => Termination::OutOfTime,
            // The code that a shell would show.
            signal => Termination::Exit(128 + signal),
        }
    }
}

/// macOS allows no more than 64 MiB.
fn largest_stack() -> u64 {
    // SAFETY: all zeros is a valid `rlimit`, and the pointer is to that live local.
    unsafe {
        let mut limit: libc::rlimit = zeroed();
        libc::getrlimit(libc::RLIMIT_STACK, &raw mut limit);
        limit.rlim_max as _
    }
}

/// The children of this process, adopted ones included.
fn children() -> impl Iterator<Item = pid_t> {
    stats::processes()
        .into_iter()
        .filter(|&pid| peek(pid).is_some())
}

fn session_of(pid: pid_t) -> pid_t {
    // SAFETY: the call takes a plain number.
    unsafe { libc::getsid(pid) }
}

/// Kills a process, or the group of a negative number, and tells whether that was allowed.
fn kill(pid: pid_t) -> bool {
    // SAFETY: the call takes plain numbers.
    unsafe { libc::kill(pid, libc::SIGKILL) == 0 }
}

/// Whether a child has exited, without reaping it; `None` if `pid` is not our child.
fn peek(pid: pid_t) -> Option<bool> {
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: all zeros is a valid `siginfo_t`, and the pointer is to that live local.
    unsafe {
        let mut info: libc::siginfo_t = zeroed();
        let result = libc::waitid(
            libc::P_PID,
            libc::id_t::from(pid.cast_unsigned()),
            &raw mut info,
            options,
        );
        (result == 0).then_some(info.si_signo != 0)
    }
}

/// Waits for a child to end, and gives its status and what it used.
fn reap(pid: pid_t) -> (c_int, Usage) {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and the pointers are to live locals.
    let (child, own) = unsafe {
        let (mut child, mut own): (libc::rusage, libc::rusage) = (zeroed(), zeroed());
        while libc::wait4(pid, &raw mut status, 0, &raw mut child) < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        libc::getrusage(libc::RUSAGE_SELF, &raw mut own);
        (child, own)
    };
    let duration = |time: libc::timeval| {
        let micros = i128::from(time.tv_sec) * 1_000_000 + i128::from(time.tv_usec);
        Duration::from_micros(micros.try_into().unwrap_or(0))
    };
    // A child starts with its parent's peak, so only a higher one is known to be its own.
    let peak = if child.ru_maxrss > own.ru_maxrss {
        child.ru_maxrss
    } else {
        0
    };
    let unit = if cfg!(target_vendor = "apple") {
        1
    } else {
        1024
    };
    let memory = u64::try_from(peak).unwrap_or(0) * unit;
    (
        status,
        Usage {
            time: duration(child.ru_utime) + duration(child.ru_stime),
            memory,
        },
    )
}
