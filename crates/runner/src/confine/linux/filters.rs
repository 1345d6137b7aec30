//! Builds and installs the seccomp filters that limit the system calls of a confined process.
//!
//! A call is either always allowed (see `allowed_calls`), allowed only with certain arguments (see
//! [`forbidden_uses`]), or refused. A refused call fails with an error code, and does not kill the
//! process.

use std::collections::BTreeMap;
use std::{env, io, process};

use libc::{c_int, c_long};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::allowed_calls::{COMMON_CALLS, LEGACY_CALLS};

/// The number that the filters hold in place of the id of the confined process. The real id is
/// known only after `fork`, when [`Filters::install`] puts it in. No real id is this large.
const OWN_ID_PLACEHOLDER: u32 = 0x7fff_fff0;

/// The commands of `fcntl` that are allowed. `F_SETOWN` is left out, because with it a program can
/// have the kernel send signals to any process.
const ALLOWED_FCNTL_COMMANDS: &[c_int] = &[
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

/// The requests of `ioctl` that are allowed, which are those that runtimes make on their standard
/// streams. Some other requests can change a file that is open only for reading.
///
/// They are written as numbers because glibc and musl give these constants different types.
const ALLOWED_IOCTL_REQUESTS: &[c_int] = &[
    0x5401,                        // TCGETS
    0x802c_542a_u32.cast_signed(), // TCGETS2
    0x5413,                        // TIOCGWINSZ
    0x541b,                        // FIONREAD
    0x5421,                        // FIONBIO
    0x5450,                        // FIONCLEX
    0x5451,                        // FIOCLEX
];

/// The options of `prctl` that are allowed. Some other options would let a program hide its memory
/// from the judge, or outlive the judge.
const ALLOWED_PRCTL_OPTIONS: &[c_int] = &[
    libc::PR_GET_DUMPABLE,
    libc::PR_GET_NAME,
    libc::PR_SET_NAME,
    libc::PR_SET_NO_NEW_PRIVS,
    libc::PR_SET_VMA,
];

/// Maps the number of a system call to a list of conditions on its arguments. A filter matches the
/// call if any one of the conditions holds.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// An empty list of conditions, which has a special meaning: it matches a call with any arguments.
const ALWAYS: Vec<SeccompRule> = Vec::new();

/// The compiled filters. There are three, because one filter can fail with only one error code.
pub(super) struct Filters {
    /// Fails the calls that are not listed anywhere, with "not implemented".
    unknown_calls: BpfProgram,
    /// Fails the [`forbidden_uses`] of listed calls, with "not permitted".
    forbidden_uses: BpfProgram,
    /// Fails `fallocate`, which can fill a disk at once. The error is "not supported", as on some
    /// file systems, so that linkers continue without the call.
    fallocate: BpfProgram,
}

impl Filters {
    pub(super) fn new() -> Result<Self, BackendError> {
        let forbidden = forbidden_uses()?;
        let fallocate = Rules::from([(libc::SYS_fallocate, ALWAYS)]);

        // The calls that the other two filters decide on must not count as unknown.
        let known_calls = COMMON_CALLS
            .iter()
            .chain(LEGACY_CALLS)
            .chain(forbidden.keys())
            .chain(fallocate.keys());
        let known = known_calls.map(|&call| (call, ALWAYS)).collect();

        Ok(Self {
            unknown_calls: allow_only(known, libc::ENOSYS)?,
            forbidden_uses: refuse_only(forbidden, libc::EPERM)?,
            fallocate: refuse_only(fallocate, libc::EOPNOTSUPP)?,
        })
    }

    /// Applies the filters to this thread, and to every thread and process that it starts.
    ///
    /// It does not allocate, so it may run between `fork` and `exec`.
    pub(super) fn install(&mut self) -> io::Result<()> {
        // The field `k` of a BPF instruction is its constant operand.
        for instruction in &mut self.forbidden_uses {
            if instruction.k == OWN_ID_PLACEHOLDER {
                instruction.k = process::id();
            }
        }
        for filter in [&self.fallocate, &self.forbidden_uses, &self.unknown_calls] {
            // Wrapping the library's own error would allocate, so the system's error code is used.
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

/// Compiles a filter that allows the calls that match `rules`, and fails all others with `errno`.
fn allow_only(rules: Rules, errno: c_int) -> Result<BpfProgram, BackendError> {
    let on_match = SeccompAction::Allow;
    let otherwise = SeccompAction::Errno(errno.cast_unsigned());
    SeccompFilter::new(rules, otherwise, on_match, env::consts::ARCH.try_into()?)?.try_into()
}

/// Compiles a filter that fails the calls that match `rules` with `errno`, and allows all others.
fn refuse_only(rules: Rules, errno: c_int) -> Result<BpfProgram, BackendError> {
    let on_match = SeccompAction::Errno(errno.cast_unsigned());
    let otherwise = SeccompAction::Allow;
    SeccompFilter::new(rules, otherwise, on_match, env::consts::ARCH.try_into()?)?.try_into()
}

/// Lists the calls that are allowed only with certain arguments, each with the arguments that are
/// forbidden.
fn forbidden_uses() -> Result<Rules, BackendError> {
    let mut rules = Rules::new();

    // A program has no network.
    rules.insert(libc::SYS_socket, ALWAYS);
    rules.insert(libc::SYS_socketpair, forbidden_socket_pairs()?);

    // A program may signal itself, as `abort` does. For `kill`, 0 means the run's own processes.
    let own_id = OWN_ID_PLACEHOLDER.cast_signed();
    let target = Argument(0);
    rules.insert(libc::SYS_kill, vec![target.is_none_of(&[own_id, 0])?]);
    for call in [libc::SYS_tkill, libc::SYS_tgkill] {
        rules.insert(call, vec![target.is_none_of(&[own_id])?]);
    }
    // A program may also change its own limits, and choose which processors it runs on. For these
    // calls, 0 means the caller.
    for call in [libc::SYS_prlimit64, libc::SYS_sched_setaffinity] {
        rules.insert(call, vec![target.is_none_of(&[own_id, 0])?]);
    }

    rules.insert(libc::SYS_openat, opens_that_landlock_misses(Argument(2))?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_open, opens_that_landlock_misses(Argument(1))?);

    rules.insert(libc::SYS_clone, clones_into_new_namespaces()?);

    // Each of these calls does many different things, and one argument chooses among them.
    for (call, operation, allowed) in [
        (libc::SYS_fcntl, Argument(1), ALLOWED_FCNTL_COMMANDS),
        (libc::SYS_ioctl, Argument(1), ALLOWED_IOCTL_REQUESTS),
        (libc::SYS_prctl, Argument(0), ALLOWED_PRCTL_OPTIONS),
    ] {
        rules.insert(call, vec![operation.is_none_of(allowed)?]);
    }
    Ok(rules)
}

/// Matches a `socketpair` that could reach beyond the pair. A datagram socket can send to any
/// address.
fn forbidden_socket_pairs() -> Result<Vec<SeccompRule>, BackendError> {
    /// The bits of the second argument that hold the socket's type. The others are flags.
    const TYPE_MASK: c_int = 0xf;
    let family = Argument(0);
    let socket_type = Argument(1);
    Ok(vec![
        family.is_none_of(&[libc::AF_UNIX])?,
        socket_type.masked_equals(TYPE_MASK, libc::SOCK_DGRAM)?,
        socket_type.masked_equals(TYPE_MASK, libc::SOCK_RAW)?,
    ])
}

/// Matches the two ways to open a file that Landlock does not check.
fn opens_that_landlock_misses(flags: Argument) -> Result<Vec<SeccompRule>, BackendError> {
    const MODE_MASK: c_int = libc::O_WRONLY | libc::O_RDWR;
    // Before Linux 6.2, a file that may only be read can be emptied as it is opened.
    let read_and_truncate =
        flags.masked_equals(MODE_MASK | libc::O_TRUNC, libc::O_RDONLY | libc::O_TRUNC)?;
    // With both bits of the mode set, a file is opened for neither reading nor writing.
    let neither_read_nor_write = flags.masked_equals(MODE_MASK, MODE_MASK)?;
    Ok(vec![read_and_truncate, neither_read_nor_write])
}

/// Matches a `clone` that asks for a new namespace of any kind.
fn clones_into_new_namespaces() -> Result<Vec<SeccompRule>, BackendError> {
    let flags = Argument(0);
    let namespace_flags = [
        libc::CLONE_NEWCGROUP,
        libc::CLONE_NEWIPC,
        libc::CLONE_NEWNET,
        libc::CLONE_NEWNS,
        libc::CLONE_NEWPID,
        libc::CLONE_NEWUSER,
        libc::CLONE_NEWUTS,
    ];
    namespace_flags
        .into_iter()
        .map(|flag| flags.masked_equals(flag, flag))
        .collect()
}

/// An argument of a system call, by its position. The first argument is number 0.
#[derive(Clone, Copy)]
struct Argument(u8);

impl Argument {
    /// Matches a call in which this argument differs from all the `values`.
    fn is_none_of(self, values: &[c_int]) -> Result<SeccompRule, BackendError> {
        let mut conditions = Vec::new();
        for &value in values {
            conditions.push(self.compare(SeccompCmpOp::Ne, value)?);
        }
        SeccompRule::new(conditions)
    }

    /// Matches a call in which `argument & mask == value`.
    fn masked_equals(self, mask: c_int, value: c_int) -> Result<SeccompRule, BackendError> {
        let comparison = SeccompCmpOp::MaskedEq(mask.cast_unsigned().into());
        SeccompRule::new(vec![self.compare(comparison, value)?])
    }

    /// The condition that compares this argument with `value`. Only the low 32 bits are compared,
    /// because the kernel ignores the higher bits of these arguments.
    fn compare(
        self,
        comparison: SeccompCmpOp,
        value: c_int,
    ) -> Result<SeccompCondition, BackendError> {
        let Self(index) = self;
        let value = value.cast_unsigned().into();
        SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value)
    }
}
