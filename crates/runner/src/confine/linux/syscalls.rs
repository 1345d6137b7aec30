//! The system calls that a confined process may make.
//!
//! A call that is not listed here fails as if the kernel lacked it, which libraries are ready for.
//! So a call that a later kernel adds is refused too. Among those left out on purpose:
//!
//! - `chmod`, `chown`, `utimensat`, `truncate` and extended attributes, which Landlock does not
//!   limit, or not in every version;
//! - `connect`, `bind`, `io_uring` and System V's shared memory and queues;
//! - `ptrace`, `pidfd` and all else that acts on another process;
//! - `setsid` and `setpgid`, so that one signal ends every process of a run;
//! - `clone3` and `openat2`, whose arguments a filter cannot see.

use std::collections::BTreeMap;
use std::io;

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// Stands for the id of the process, which is known only after `fork`. No real id is so large.
const OWN_ID: u32 = 0x7fff_fff0;

/// The calls that are allowed with any arguments.
const ALLOWED: &[c_long] = &[
    // Files. Landlock decides which.
    libc::SYS_chdir,
    libc::SYS_close,
    libc::SYS_close_range,
    libc::SYS_copy_file_range,
    libc::SYS_dup,
    libc::SYS_dup3,
    libc::SYS_faccessat,
    libc::SYS_faccessat2,
    libc::SYS_fadvise64,
    libc::SYS_fchdir,
    libc::SYS_fdatasync,
    libc::SYS_flock,
    libc::SYS_fstat,
    libc::SYS_fstatfs,
    libc::SYS_fsync,
    libc::SYS_ftruncate,
    libc::SYS_getcwd,
    libc::SYS_getdents64,
    libc::SYS_linkat,
    libc::SYS_lseek,
    libc::SYS_mkdirat,
    libc::SYS_newfstatat,
    libc::SYS_pread64,
    libc::SYS_preadv,
    libc::SYS_preadv2,
    libc::SYS_pwrite64,
    libc::SYS_pwritev,
    libc::SYS_pwritev2,
    libc::SYS_read,
    libc::SYS_readlinkat,
    libc::SYS_readv,
    libc::SYS_renameat2,
    libc::SYS_sendfile,
    libc::SYS_splice,
    libc::SYS_statfs,
    libc::SYS_statx,
    libc::SYS_umask,
    libc::SYS_unlinkat,
    libc::SYS_write,
    libc::SYS_writev,
    // Pipes, and pairs of sockets whose two ends are both the program's.
    libc::SYS_epoll_create1,
    libc::SYS_epoll_ctl,
    libc::SYS_epoll_pwait,
    libc::SYS_epoll_pwait2,
    libc::SYS_eventfd2,
    libc::SYS_getsockname,
    libc::SYS_getsockopt,
    libc::SYS_pipe2,
    libc::SYS_ppoll,
    libc::SYS_pselect6,
    libc::SYS_recvfrom,
    libc::SYS_recvmsg,
    libc::SYS_sendmsg,
    libc::SYS_sendto,
    libc::SYS_shutdown,
    // Memory.
    libc::SYS_brk,
    libc::SYS_madvise,
    libc::SYS_membarrier,
    libc::SYS_mincore,
    libc::SYS_mmap,
    libc::SYS_mprotect,
    libc::SYS_mremap,
    libc::SYS_msync,
    libc::SYS_munmap,
    // Its own threads and children, and further limits on itself.
    libc::SYS_execve,
    libc::SYS_exit,
    libc::SYS_exit_group,
    libc::SYS_futex,
    libc::SYS_personality,
    libc::SYS_rseq,
    libc::SYS_sched_yield,
    libc::SYS_seccomp,
    libc::SYS_set_robust_list,
    libc::SYS_set_tid_address,
    libc::SYS_wait4,
    libc::SYS_waitid,
    // Receiving signals.
    libc::SYS_restart_syscall,
    libc::SYS_rt_sigaction,
    libc::SYS_rt_sigpending,
    libc::SYS_rt_sigprocmask,
    libc::SYS_rt_sigreturn,
    libc::SYS_rt_sigsuspend,
    libc::SYS_rt_sigtimedwait,
    libc::SYS_sigaltstack,
    // Clocks and timers.
    libc::SYS_clock_getres,
    libc::SYS_clock_gettime,
    libc::SYS_clock_nanosleep,
    libc::SYS_getitimer,
    libc::SYS_gettimeofday,
    libc::SYS_nanosleep,
    libc::SYS_setitimer,
    libc::SYS_timer_create,
    libc::SYS_timer_delete,
    libc::SYS_timer_gettime,
    libc::SYS_timer_settime,
    libc::SYS_timerfd_create,
    libc::SYS_timerfd_gettime,
    libc::SYS_timerfd_settime,
    libc::SYS_times,
    // Questions about itself and the machine.
    libc::SYS_capget,
    libc::SYS_getcpu,
    libc::SYS_getegid,
    libc::SYS_geteuid,
    libc::SYS_getgid,
    libc::SYS_getgroups,
    libc::SYS_getpgid,
    libc::SYS_getpid,
    libc::SYS_getppid,
    libc::SYS_getpriority,
    libc::SYS_getrandom,
    libc::SYS_getresgid,
    libc::SYS_getresuid,
    libc::SYS_getrusage,
    libc::SYS_gettid,
    libc::SYS_getuid,
    libc::SYS_sched_get_priority_max,
    libc::SYS_sched_get_priority_min,
    libc::SYS_sched_getaffinity,
    libc::SYS_sched_getparam,
    libc::SYS_sched_getscheduler,
    libc::SYS_sysinfo,
    libc::SYS_uname,
];

/// Older forms of those calls.
#[cfg(target_arch = "x86_64")]
const OLDER_FORMS: &[c_long] = &[
    libc::SYS_access,
    libc::SYS_alarm,
    libc::SYS_arch_prctl,
    libc::SYS_creat,
    libc::SYS_dup2,
    libc::SYS_epoll_create,
    libc::SYS_epoll_wait,
    libc::SYS_fork,
    libc::SYS_getdents,
    libc::SYS_getpgrp,
    libc::SYS_getrlimit,
    libc::SYS_link,
    libc::SYS_lstat,
    libc::SYS_mkdir,
    libc::SYS_pause,
    libc::SYS_pipe,
    libc::SYS_poll,
    libc::SYS_readlink,
    libc::SYS_rename,
    libc::SYS_renameat,
    libc::SYS_rmdir,
    libc::SYS_select,
    libc::SYS_setrlimit,
    libc::SYS_stat,
    libc::SYS_time,
    libc::SYS_unlink,
    libc::SYS_vfork,
];

/// `renameat`, `getrlimit` and `setrlimit`, which the `libc` crate does not name here.
#[cfg(target_arch = "aarch64")]
const OLDER_FORMS: &[c_long] = &[38, 163, 164];

/// For each call, the cases in which a filter matches it. With no cases, it always does.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// A filter has one action for all that it refuses, so there are three.
pub(super) struct Filters {
    /// Refuses the calls that are not listed, as "not implemented".
    known: BpfProgram,
    /// Refuses some uses of listed calls, as "not permitted".
    limited: BpfProgram,
    /// Refuses `fallocate`, which can fill a disk at once. It says "not supported", as some file
    /// systems do, so linkers go on without it.
    unsupported: BpfProgram,
}

impl Filters {
    pub(super) fn new() -> Result<Self, BackendError> {
        let refused = refused_uses()?;
        let reserving = Rules::from([(libc::SYS_fallocate, Vec::new())]);
        let listed = ALLOWED
            .iter()
            .chain(OLDER_FORMS)
            .chain(refused.keys())
            .chain(reserving.keys());
        let listed: Rules = listed.map(|&call| (call, Vec::new())).collect();

        let architecture = std::env::consts::ARCH.try_into()?;
        let not_implemented = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
        let not_permitted = SeccompAction::Errno(libc::EPERM.cast_unsigned());
        let not_supported = SeccompAction::Errno(libc::EOPNOTSUPP.cast_unsigned());
        let known =
            SeccompFilter::new(listed, not_implemented, SeccompAction::Allow, architecture)?;
        let limited =
            SeccompFilter::new(refused, SeccompAction::Allow, not_permitted, architecture)?;
        let unsupported =
            SeccompFilter::new(reserving, SeccompAction::Allow, not_supported, architecture)?;
        Ok(Self {
            known: known.try_into()?,
            limited: limited.try_into()?,
            unsupported: unsupported.try_into()?,
        })
    }

    /// Filters this thread, and all that it starts. It does not allocate.
    pub(super) fn install(&mut self) -> io::Result<()> {
        for instruction in &mut self.limited {
            if instruction.k == OWN_ID {
                instruction.k = std::process::id();
            }
        }
        for filter in [&self.unsupported, &self.limited, &self.known] {
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

/// The calls that are allowed only with some arguments, and the cases in which they are not.
fn refused_uses() -> Result<Rules, BackendError> {
    let mut rules = Rules::new();

    // There is no network. A pair of datagram sockets could send to any address.
    rules.insert(libc::SYS_socket, Vec::new());
    let other_family = unless_one_of(0, &[libc::AF_UNIX])?;
    let mut socket_pairs = vec![other_family];
    for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
        const KIND_BITS: i32 = 0xf;
        socket_pairs.push(when_masked(1, KIND_BITS, kind)?);
    }
    rules.insert(libc::SYS_socketpair, socket_pairs);

    // A program may signal itself, as `abort` does. To `kill`, 0 is the run's own processes.
    let own_id = OWN_ID.cast_signed();
    rules.insert(libc::SYS_kill, vec![unless_one_of(0, &[own_id, 0])?]);
    for call in [libc::SYS_tkill, libc::SYS_tgkill] {
        rules.insert(call, vec![unless_one_of(0, &[own_id])?]);
    }
    // To these, 0 is the caller.
    for call in [libc::SYS_prlimit64, libc::SYS_sched_setaffinity] {
        rules.insert(call, vec![unless_one_of(0, &[own_id, 0])?]);
    }

    rules.insert(libc::SYS_openat, unchecked_opens(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_open, unchecked_opens(1)?);

    rules.insert(libc::SYS_clone, new_namespaces()?);
    rules.insert(libc::SYS_fcntl, vec![unless_one_of(1, FILE_CONTROLS)?]);
    rules.insert(libc::SYS_ioctl, vec![unless_one_of(1, DEVICE_CONTROLS)?]);
    rules.insert(libc::SYS_prctl, vec![unless_one_of(0, PROCESS_CONTROLS)?]);
    Ok(rules)
}

/// `F_SETOWN` is left out, since it has the kernel send signals to any process.
const FILE_CONTROLS: &[i32] = &[
    libc::F_DUPFD,
    libc::F_DUPFD_CLOEXEC,
    libc::F_GETFD,
    libc::F_SETFD,
    libc::F_GETFL,
    libc::F_SETFL,
    libc::F_GETLK,
    libc::F_SETLK,
    libc::F_SETLKW,
    libc::F_GETPIPE_SZ,
    libc::F_SETPIPE_SZ,
];

/// What a runtime asks of its standard streams. Other requests can change a file that is open
/// only for reading. The C libraries give these different types, so they are numbers here.
const DEVICE_CONTROLS: &[i32] = &[
    0x5401,                        // TCGETS
    0x802c_542a_u32.cast_signed(), // TCGETS2
    0x5413,                        // TIOCGWINSZ
    0x541b,                        // FIONREAD
    0x5421,                        // FIONBIO
    0x5450,                        // FIONCLEX
    0x5451,                        // FIOCLEX
];

/// The rest would let a program hide its memory from the judge, or outlive it.
const PROCESS_CONTROLS: &[i32] = &[
    libc::PR_GET_DUMPABLE,
    libc::PR_GET_NAME,
    libc::PR_SET_NAME,
    libc::PR_SET_NO_NEW_PRIVS,
    libc::PR_SET_VMA,
];

/// The ways to open a file that Landlock misses. Before Linux 6.2 it lets a file that is opened
/// for reading be emptied, and it does not check one that is opened for neither reading nor writing.
fn unchecked_opens(flags: u8) -> Result<Vec<SeccompRule>, BackendError> {
    const MODE_BITS: i32 = libc::O_WRONLY | libc::O_RDWR;
    Ok(vec![
        when_masked(
            flags,
            MODE_BITS | libc::O_TRUNC,
            libc::O_RDONLY | libc::O_TRUNC,
        )?,
        when_masked(flags, MODE_BITS, MODE_BITS)?,
    ])
}

fn new_namespaces() -> Result<Vec<SeccompRule>, BackendError> {
    let flags = [
        libc::CLONE_NEWCGROUP,
        libc::CLONE_NEWIPC,
        libc::CLONE_NEWNET,
        libc::CLONE_NEWNS,
        libc::CLONE_NEWPID,
        libc::CLONE_NEWUSER,
        libc::CLONE_NEWUTS,
    ];
    flags
        .into_iter()
        .map(|flag| when_masked(0, flag, flag))
        .collect()
}

/// Matches a call unless the argument at `index` is one of `values`.
fn unless_one_of(index: u8, values: &[i32]) -> Result<SeccompRule, BackendError> {
    let differences = values
        .iter()
        .map(|&value| condition(index, SeccompCmpOp::Ne, value));
    SeccompRule::new(differences.collect::<Result<_, _>>()?)
}

/// Matches a call if the bits `mask` of the argument at `index` are `value`.
fn when_masked(index: u8, mask: i32, value: i32) -> Result<SeccompRule, BackendError> {
    let comparison = SeccompCmpOp::MaskedEq(mask.cast_unsigned().into());
    SeccompRule::new(vec![condition(index, comparison, value)?])
}

/// Only the low 32 bits are compared, as the kernel reads no more of these arguments.
fn condition(
    index: u8,
    comparison: SeccompCmpOp,
    value: i32,
) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(
        index,
        SeccompCmpArgLen::Dword,
        comparison,
        value.cast_unsigned().into(),
    )
}
