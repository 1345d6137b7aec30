//! Confinement on Linux, which needs no root: Landlock for files, and seccomp for all else.
//!
//! The first version of Landlock, in Linux 5.13, is enough. Whatever later versions add is
//! refused by seccomp too, so a program can do the same things on every kernel.

#![expect(
    unsafe_code,
    reason = "code that runs between `fork` and `exec` has no safe interface"
)]

mod syscalls;

use std::fs::{self, Permissions};
use std::os::fd::BorrowedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{io, thread};

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, make_bitflags, path_beneath_rules,
};

use syscalls::Filters;

/// The newest version of Landlock whose rights are used. An older kernel ignores those it lacks.
const NEWEST_ABI: ABI = ABI::V6;

/// The most bytes in a file. A compiler writes a whole array into the program if a part is set.
const LARGEST_FILE: libc::rlim_t = 1 << 30;

/// The limits on one process, ready to be imposed on it.
pub(crate) struct Restriction {
    files: RulesetCreated,
    filters: Filters,
}

impl Restriction {
    pub(super) fn new(readable: &[PathBuf], writable: &Path) -> io::Result<Self> {
        let files = ruleset(NEWEST_ABI, readable, writable).map_err(io::Error::other)?;
        Ok(Self {
            files,
            filters: Filters::new().map_err(io::Error::other)?,
        })
    }

    /// This must be the last thing that `command` is told to do before `exec`.
    pub(crate) fn impose_on(self, command: &mut Command) {
        let mut files = Some(self.files);
        let mut filters = self.filters;
        let confine = move || {
            let mut files = files.take().ok_or(io::ErrorKind::InvalidInput)?;
            close_inherited_files()?;
            limit_size_of_files()?;
            admit_own_process(&mut files)?;
            enforce(files)?;
            filters.install()
        };
        // SAFETY: `confine` makes only system calls, and neither allocates nor takes a lock.
        unsafe { command.pre_exec(confine) };
    }
}

fn ruleset(
    abi: ABI,
    readable: &[PathBuf],
    writable: &Path,
) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(abi);
    // No links and no pipes: the judge reads and writes in this folder with the user's own rights,
    // so a link would lead it to the user's files, and a pipe would make it wait for ever.
    let write = make_bitflags!(AccessFs::{
        WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
    });
    let read_and_write = read | (write & AccessFs::from_all(abi));

    let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
    if abi >= ABI::V6 {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    ruleset
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(
            [writable, Path::new("/dev/null")],
            read_and_write,
        ))
}

/// Fails unless the kernel enforces the rules on this thread from now on.
fn enforce(files: RulesetCreated) -> io::Result<()> {
    let status = files
        .restrict_self()
        .map_err(|_| io::Error::last_os_error())?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err(io::ErrorKind::Unsupported.into());
    }
    Ok(())
}

/// Landlock does not limit a file that is already open, such as one that the user's shell passed on.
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
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// It lowers the hard limit too, so the program cannot undo it.
fn limit_size_of_files() -> io::Result<()> {
    let mut limit = libc::rlimit {
        rlim_cur: LARGEST_FILE,
        rlim_max: LARGEST_FILE,
    };
    // SAFETY: the calls take a plain number, and a pointer to a live local.
    let result = unsafe {
        libc::getrlimit(libc::RLIMIT_FSIZE, &raw mut limit);
        limit.rlim_cur = limit.rlim_cur.min(LARGEST_FILE);
        limit.rlim_max = limit.rlim_max.min(LARGEST_FILE);
        libc::setrlimit(libc::RLIMIT_FSIZE, &raw const limit)
    };
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// Lets the process read its own folder in `/proc`, as runtimes and sanitizers do.
fn admit_own_process(files: &mut RulesetCreated) -> io::Result<()> {
    // The folder stays open in the program. Otherwise the kernel could forget it, and make it
    // anew without the rule.
    // SAFETY: the name ends in a zero byte.
    let descriptor = unsafe { libc::open(c"/proc/self".as_ptr(), libc::O_PATH) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is open, and nothing closes it.
    let folder = unsafe { BorrowedFd::borrow_raw(descriptor) };
    let rule = PathBeneath::new(folder, AccessFs::ReadFile | AccessFs::ReadDir);
    files
        .add_rule(rule)
        .map_err(|_| io::Error::last_os_error())?;
    Ok(())
}

/// Says why programs cannot be confined, and what to do, if they cannot.
pub(super) fn check() -> Result<(), String> {
    // Both limits hold only for the thread that asks for them, so they are tried on a spare one.
    let trial = thread::Builder::new().spawn(confine_this_thread);
    let trial = trial.map_err(|error| format!("a thread cannot be started: {error}"))?;
    trial
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn confine_this_thread() -> Result<(), String> {
    let status = ruleset(NEWEST_ABI, &[], Path::new("/dev/null"))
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
    let installed = Filters::new()
        .map_err(io::Error::other)
        .and_then(|mut all| all.install());
    installed.map_err(|error| {
        format!("seccomp failed: {error}\nUse a kernel that is built with seccomp filters.")
    })
}

/// Makes the programs that a compiler has written in `folder` executable.
///
/// A linker does that with `chmod`. It is refused, since Landlock cannot limit it to one folder.
pub(crate) fn mark_executables(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_file() && entry.path().extension().is_none() {
            fs::set_permissions(entry.path(), Permissions::from_mode(0o700))?;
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

    /// The first Landlock knows nothing of truncation and signals, so seccomp must stop them.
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
            enforce(ruleset(ABI::V1, &[toolchain.path().into()], scratch.path()).unwrap()).unwrap();
            Filters::new().unwrap().install().unwrap();
            fs::write(scratch.path().join("own"), fs::read(&library).unwrap()).unwrap();
            // SAFETY: the calls take plain numbers, and a name that ends in a zero byte.
            unsafe {
                assert_eq!(libc::truncate(name.as_ptr(), 0), -1);
                assert_eq!(
                    libc::open(name.as_ptr(), libc::O_RDONLY | libc::O_TRUNC),
                    -1
                );
                assert_eq!(libc::open(name.as_ptr(), 3 | libc::O_TRUNC), -1);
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
