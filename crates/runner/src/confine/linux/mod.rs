//! Confinement on Linux, which works without root.
//!
//! Two features of the kernel share the work. Landlock limits which files a process can open.
//! Seccomp limits which system calls it can make, and so covers everything else, such as the
//! network and other processes. Both are inherited by a process's children, and neither can be
//! undone.
//!
//! The first version of Landlock, in Linux 5.13, is enough. Whatever its later versions can forbid
//! is also forbidden through seccomp, so a program can do the same things on every kernel.

#![expect(
    unsafe_code,
    reason = "code that runs between `fork` and `exec` has no safe interface"
)]

mod allowed_calls;
mod filters;

use std::fs::{self, Permissions};
use std::os::fd::IntoRawFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{io, panic, thread};

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, make_bitflags, path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use self::filters::Filters;

/// The newest version of Landlock whose rights are used. An older kernel ignores the rights it
/// lacks.
const NEWEST_ABI: ABI = ABI::V6;

/// The largest file that a confined process can write, in bytes.
///
/// The limit is high because a compiler stores a whole global array in the executable as soon as
/// one of its elements is initialised.
const LARGEST_FILE: u64 = 1 << 30;

/// The confinement of one process, prepared before the process starts.
pub(crate) struct Restriction {
    file_rules: RulesetCreated,
    filters: Filters,
}

impl Restriction {
    /// Prepares a confinement in which only the `readable` paths can be read, and only the folder
    /// `writable` can be changed.
    pub(super) fn new(readable: &[PathBuf], writable: &Path) -> io::Result<Self> {
        Ok(Self {
            file_rules: file_rules(NEWEST_ABI, readable, writable).map_err(io::Error::other)?,
            filters: Filters::new().map_err(io::Error::other)?,
        })
    }

    /// Makes the process of `command` confine itself just before `exec`.
    ///
    /// No other `pre_exec` step may be added afterwards, since it would already run confined.
    pub(crate) fn impose_on(self, command: &mut Command) {
        // `pre_exec` takes a closure that could be called twice, but enforcing consumes the rules.
        let mut file_rules = Some(self.file_rules);
        let mut filters = self.filters;
        let confine = move || {
            let mut file_rules = file_rules.take().ok_or(io::ErrorKind::InvalidInput)?;
            close_inherited_files()?;
            limit_file_size()?;
            allow_own_proc_folder(&mut file_rules)?;
            enforce(file_rules)?;
            filters.install()
        };
        // SAFETY: `confine` makes only system calls, and neither allocates nor takes a lock.
        unsafe { command.pre_exec(confine) };
    }
}

/// Makes the Landlock rules for a process, using the rights that version `abi` has.
fn file_rules(
    abi: ABI,
    readable: &[PathBuf],
    writable: &Path,
) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(abi);
    // Making symbolic links and named pipes is not allowed. The judge reads and writes in
    // `writable` with the user's own rights. So a link could lead the judge to the user's files,
    // and a pipe could block the judge for ever.
    let write = make_bitflags!(AccessFs::{
        WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
    });
    let read_and_write = read | (write & AccessFs::from_all(abi));

    let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
    if abi >= ABI::V6 {
        // Scopes forbid signals and abstract sockets that reach a process outside the confinement.
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    let writable = [writable, Path::new("/dev/null")];
    ruleset
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(writable, read_and_write))
}

/// Makes the kernel enforce the rules on this thread for the rest of its life. Fails if the kernel
/// enforces none of them.
fn enforce(file_rules: RulesetCreated) -> io::Result<()> {
    // Wrapping the library's own error would allocate, so the system's error code is used.
    let status = file_rules
        .restrict_self()
        .map_err(|_| io::Error::last_os_error())?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err(io::ErrorKind::Unsupported.into());
    }
    Ok(())
}

/// Marks every open file except the three standard streams, so that `exec` closes it.
///
/// Landlock does not limit a file that is already open, such as one inherited from the user's
/// shell.
fn close_inherited_files() -> io::Result<()> {
    const FIRST_AFTER_STANDARD_ERROR: u32 = 3;
    // SAFETY: the call takes plain numbers, and the files stay open until `exec`.
    let result = unsafe {
        libc::syscall(
            libc::SYS_close_range,
            FIRST_AFTER_STANDARD_ERROR,
            u32::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        )
    };
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// Limits files to [`LARGEST_FILE`]. The hard limit is lowered too, so the program cannot undo it.
fn limit_file_size() -> io::Result<()> {
    let lowered = |bytes: Option<u64>| bytes.unwrap_or(u64::MAX).min(LARGEST_FILE);
    let inherited = getrlimit(Resource::Fsize);
    let limit = Rlimit {
        current: Some(lowered(inherited.current)),
        maximum: Some(lowered(inherited.maximum)),
    };
    Ok(setrlimit(Resource::Fsize, limit)?)
}

/// Lets the process read its own folder in `/proc`, which runtimes and sanitizers need.
fn allow_own_proc_folder(file_rules: &mut RulesetCreated) -> io::Result<()> {
    let folder = rustix::fs::open(c"/proc/self", OFlags::PATH, Mode::empty())?;
    let rule = PathBeneath::new(&folder, AccessFs::ReadFile | AccessFs::ReadDir);
    file_rules
        .add_rule(rule)
        .map_err(|_| io::Error::last_os_error())?;

    // The folder is left open in the program on purpose. Otherwise the kernel could drop the folder
    // from its cache, and later create the folder again without the rule.
    let _descriptor = folder.into_raw_fd();
    Ok(())
}

/// Checks that programs can be confined. The error says why they cannot, and what to do.
pub(super) fn check_support() -> Result<(), String> {
    // Landlock and seccomp apply only to the thread that turns them on, so they are tried on a
    // temporary thread.
    let test_thread = thread::Builder::new()
        .spawn(confine_this_thread)
        .map_err(|error| format!("a thread cannot be started: {error}"))?;
    test_thread
        .join()
        .unwrap_or_else(|payload| panic::resume_unwind(payload))
}

/// Turns on Landlock and seccomp for the calling thread. The error says which of them failed.
fn confine_this_thread() -> Result<(), String> {
    let status = file_rules(NEWEST_ABI, &[], Path::new("/dev/null"))
        .and_then(RulesetCreated::restrict_self)
        .map_err(|error| format!("Landlock failed: {error}"))?;
    match status.landlock {
        LandlockStatus::Available { .. } => {}
        LandlockStatus::NotEnabled => {
            return Err("Landlock is turned off in this kernel\n\
                 Add `landlock` to the kernel's `lsm=` option and restart. In WSL, run `wsl --update`."
                .into());
        }
        LandlockStatus::NotImplemented => {
            return Err("this kernel lacks Landlock, or a container hides it\n\
                 Use Linux 5.13 or later. On Windows, use WSL 2 and run `wsl --update`."
                .into());
        }
    }

    let filters = Filters::new().map_err(io::Error::other);
    let installed = filters.and_then(|mut filters| filters.install());
    installed.map_err(|error| {
        format!("seccomp failed: {error}\nUse a kernel that is built with seccomp filters.")
    })
}

/// Marks the programs that a confined compiler has written in `folder` as executable.
///
/// A linker normally does this itself with `chmod`. That call is refused, because Landlock cannot
/// limit it to one folder. The programs are recognised by having no extension.
pub(crate) fn mark_executables(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_file() && path.extension().is_none() {
            fs::set_permissions(path, Permissions::from_mode(0o700))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::ffi::CString;
    use std::os::unix::ffi::OsStrExt;
    use std::process::Stdio;

    use super::*;

    /// The first version of Landlock does not cover truncation or signals, so seccomp must.
    #[test]
    fn the_oldest_landlock_is_enough() {
        let toolchain = tempfile::tempdir().unwrap();
        let scratch = tempfile::tempdir().unwrap();
        let library = toolchain.path().join("library");
        fs::write(&library, "code").unwrap();
        let name = CString::new(library.as_os_str().as_bytes()).unwrap();

        let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let other_id = other.id().cast_signed();

        let attempts = || {
            let rules = file_rules(ABI::V1, &[toolchain.path().into()], scratch.path()).unwrap();
            enforce(rules).unwrap();
            Filters::new().unwrap().install().unwrap();

            let code = fs::read(&library).unwrap();
            fs::write(scratch.path().join("own"), code).unwrap();

            let neither_read_nor_write = libc::O_WRONLY | libc::O_RDWR;
            // SAFETY: the calls take plain numbers, and a name that ends in a zero byte.
            unsafe {
                assert_eq!(libc::truncate(name.as_ptr(), 0), -1);
                assert_eq!(
                    libc::open(name.as_ptr(), libc::O_RDONLY | libc::O_TRUNC),
                    -1
                );
                assert_eq!(
                    libc::open(name.as_ptr(), neither_read_nor_write | libc::O_TRUNC),
                    -1
                );

                assert_eq!(libc::kill(other_id, 0), -1);
                assert_eq!(libc::syscall(libc::SYS_tkill, other_id, 0), -1);
                assert_eq!(libc::syscall(libc::SYS_tgkill, other_id, other_id, 0), -1);
                assert_eq!(libc::kill(libc::getpid(), 0), 0);
            }
        };
        thread::scope(|scope| scope.spawn(attempts).join().unwrap());

        assert_eq!(fs::read_to_string(library).unwrap(), "code");
        assert!(other.wait().unwrap().success());
    }
}
