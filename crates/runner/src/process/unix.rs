//! A program and all its descendants on Unix, where they form a session of their own.
//!
//! A new session (see `setsid`) has no terminal to write to, and does not receive the user's
//! Ctrl-C. It is also a process group, so one signal kills all its processes. "The judge" here is
//! talchul's own process.
//!
//! A descendant can escape that signal by starting another group or session. On Linux the judge
//! therefore makes itself a "subreaper": a descendant whose parent has died becomes the judge's own
//! child. After each run, the judge kills every such orphan.

#![expect(
    unsafe_code,
    reason = "`pre_exec`, `getsid` and `wait4` have no safe interface that serves here"
)]

use std::io;
use std::mem::zeroed;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use rustix::process::{
    Pid, Resource, Signal, WaitId, WaitIdOptions, WaitIdStatus, getpid, getrlimit, kill_process,
    kill_process_group, setrlimit, setsid, waitid,
};
use talchul_judge::{Limits, Termination, Usage};

use super::{Launch, stats};
use crate::system::lock;

/// The id of a session, which is the process id of the session's leader.
type SessionId = libc::pid_t;

/// The sessions whose processes must not be killed as orphans.
///
/// These are the judge's own session, the sessions of the children that this process had before it
/// ran any program, and the sessions of the runs in progress.
static PROTECTED_SESSIONS: LazyLock<Mutex<Vec<SessionId>>> = LazyLock::new(|| {
    let mut sessions: Vec<_> = own_children().map(session_of).collect();
    sessions.push(session_of(getpid()));
    Mutex::new(sessions)
});

/// A running program, called the leader, together with every process that it starts.
pub(super) struct ProcessGroup {
    leader: Pid,
    /// The limit on the leader's stack, in bytes.
    stack_limit: u64,
}

impl ProcessGroup {
    /// Starts the leader in a new session, with a stack of the size that `limits` asks for.
    pub(super) fn spawn(mut launch: Launch, limits: Limits) -> io::Result<Self> {
        // macOS allows no more than 64 MiB.
        let largest_stack = getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
        let stack_limit = limits.stack().min(largest_stack);
        // This limit is only a last resort, for a child that keeps running after the judge was
        // killed.
        let cpu_seconds = limits.wall().as_secs().saturating_add(1);

        let prepare = move || {
            prepare_child(stack_limit, cpu_seconds);
            Ok(())
        };
        // SAFETY: `prepare` makes only system calls, so it may run between `fork` and `exec`.
        unsafe { launch.command.pre_exec(prepare) };
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(getpid()));

        // The lock is taken before the fork. Otherwise a run that ends on another thread could find
        // the new child before its session is listed, and kill it as an orphan.
        let mut protected = lock(&PROTECTED_SESSIONS);
        let leader = Pid::from_child(&launch.spawn()?);
        protected.push(leader.as_raw_pid());
        Ok(Self {
            leader,
            stack_limit,
        })
    }

    pub(super) fn leader_has_exited(&mut self) -> bool {
        let is_running = matches!(peek_at_child(self.leader), Ok(None));
        !is_running
    }

    /// Measures what the processes of the group have used so far.
    pub(super) fn usage(&self) -> Usage {
        let mut members = stats::all_processes();
        members.retain(|&pid| self.contains(pid));
        stats::total_usage(&members)
    }

    /// Whether the process `pid` is in the leader's session.
    fn contains(&self, pid: Pid) -> bool {
        session_of(pid) == self.leader.as_raw_pid()
    }

    /// Kills every process that is left. Returns how the leader ended, and what the group used.
    pub(super) fn end(self) -> (Termination, Usage) {
        // The leader has not been reaped (waited for) yet, so no other process can have been given
        // its id.
        let _ = kill_process_group(self.leader, Signal::KILL);
        let (status, mut usage) = reap(self.leader);

        let mut protected = lock(&PROTECTED_SESSIONS);
        protected.retain(|&session| session != self.leader.as_raw_pid());
        // When an orphan dies, its children become our orphans, so the search is repeated each
        // time.
        while let Some(orphan) = kill_one_orphan(&protected) {
            let is_member = self.contains(orphan);
            let (_status, orphan_usage) = reap(orphan);
            // An orphan from another session may belong to another run, so its time is not added.
            if is_member {
                usage.time += orphan_usage.time;
            }
        }
        (self.termination(status, usage), usage)
    }

    /// Translates the leader's exit status for the judge.
    fn termination(&self, status: ExitStatus, usage: Usage) -> Termination {
        /// Shells report a death by signal as this number plus the number of the signal.
        const SIGNAL_CODE_BASE: i32 = 128;

        let Some(signal) = status.signal() else {
            return Termination::Exit(status.code().unwrap_or_default());
        };
        // A stack overflow arrives as an ordinary `SIGSEGV`. It is recognised by the program having
        // used at least as much memory as the stack may have.
        match Signal::from_named_raw(signal) {
            Some(Signal::SEGV) if usage.memory >= self.stack_limit => Termination::StackOverflow,
            Some(Signal::SEGV) => Termination::Crash("SIGSEGV"),
            Some(Signal::BUS) => Termination::Crash("SIGBUS"),
            Some(Signal::ABORT) => Termination::Crash("SIGABRT"),
            Some(Signal::FPE) => Termination::Crash("SIGFPE"),
            Some(Signal::ILL) => Termination::Crash("SIGILL"),
            Some(Signal::TRAP) => Termination::Crash("SIGTRAP"),
            Some(Signal::KILL) => Termination::Crash("SIGKILL"),
            Some(Signal::XCPU) => Termination::OutOfTime,
            _ => Termination::Exit(SIGNAL_CODE_BASE + signal),
        }
    }
}

/// Sets up a new process. It runs between `fork` and `exec`, so it must not allocate or take a
/// lock.
///
/// Errors are ignored, since the program can still be judged without any one of these settings.
fn prepare_child(stack_limit: u64, cpu_seconds: u64) {
    let _ = setsid();
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));

    set_soft_limit(Resource::Stack, stack_limit);
    set_soft_limit(Resource::Core, 0);
    set_soft_limit(Resource::Cpu, cpu_seconds);
}

/// Sets a resource limit of this process to `wanted`, or to the hard limit if that is lower.
fn set_soft_limit(resource: Resource, wanted: u64) {
    let mut limit = getrlimit(resource);
    limit.current = Some(wanted.min(limit.maximum.unwrap_or(u64::MAX)));
    let _ = setrlimit(resource, limit);
}

/// Kills one child of this process that is in none of the `protected` sessions, and returns it.
fn kill_one_orphan(protected: &[SessionId]) -> Option<Pid> {
    for child in own_children() {
        let is_orphan = !protected.contains(&session_of(child));
        if is_orphan && kill_process(child, Signal::KILL).is_ok() {
            return Some(child);
        }
    }
    None
}

/// The children of this process, including the orphans that it has adopted.
fn own_children() -> impl Iterator<Item = Pid> {
    let processes = stats::all_processes().into_iter();
    processes.filter(|&pid| peek_at_child(pid).is_ok())
}

/// Returns the status of a child that has exited, without reaping it, or `None` if it still runs.
/// Fails if `pid` is not a child of this process.
fn peek_at_child(pid: Pid) -> rustix::io::Result<Option<WaitIdStatus>> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    waitid(WaitId::Pid(pid), options)
}

/// Returns the session of a process, or -1 if the process is gone.
fn session_of(pid: Pid) -> SessionId {
    // The `getsid` of rustix assumes that the answer is never 0. But it is 0 for the kernel's own
    // threads, and for a session that was started outside the container.
    // SAFETY: the call takes a plain number.
    unsafe { libc::getsid(pid.as_raw_pid()) }
}

/// Waits for a child to end, and returns its exit status and what it used.
fn reap(pid: Pid) -> (ExitStatus, Usage) {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut child: libc::rusage = unsafe { zeroed() };
    loop {
        // SAFETY: both pointers are to live local variables.
        let result = unsafe { libc::wait4(pid.as_raw_pid(), &raw mut status, 0, &raw mut child) };
        let was_interrupted =
            result < 0 && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted;
        if !was_interrupted {
            break;
        }
    }

    let usage = Usage {
        time: duration_of(child.ru_utime) + duration_of(child.ru_stime),
        memory: peak_memory(&child),
    };
    (ExitStatus::from_raw(status), usage)
}

/// Returns the peak memory, in bytes, of a child that has ended. It is 0 if it is unknown.
fn peak_memory(child: &libc::rusage) -> u64 {
    /// The number of bytes in one unit of `ru_maxrss`.
    const UNIT: u64 = if cfg!(target_vendor = "apple") {
        1
    } else {
        1024
    };

    // SAFETY: all zeros is a valid `rusage`, and the pointer is to that live local variable.
    let judge = unsafe {
        let mut judge: libc::rusage = zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &raw mut judge);
        judge
    };
    // A child inherits its parent's peak, so only a higher peak is known to be the child's own.
    if child.ru_maxrss <= judge.ru_maxrss {
        return 0;
    }
    u64::try_from(child.ru_maxrss).unwrap_or(0) * UNIT
}

fn duration_of(time: libc::timeval) -> Duration {
    let seconds = time.tv_sec.try_into().unwrap_or(0);
    let microseconds = time.tv_usec.try_into().unwrap_or(0);
    Duration::from_secs(seconds) + Duration::from_micros(microseconds)
}
