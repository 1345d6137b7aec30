//! A program and all its descendants on Windows, where they belong to a job object.
//!
//! No process can leave its job, and the system kills all of them when the job's handle is closed.
//! So even a judge that is itself killed leaves no process behind.

#![expect(unsafe_code, reason = "job objects have no safe interface")]

use std::io;
use std::mem::zeroed;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::Duration;

use talchul_judge::{Limits, Termination, Usage};
use windows_sys::Win32::Foundation::{
    HANDLE, NTSTATUS, STATUS_ACCESS_VIOLATION, STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_VM_READ,
};

use super::Launch;

// The standard library does not expose the handle of a child's first thread, so `ResumeThread`
// cannot be used. This function resumes a whole process.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// The unit in which Windows counts CPU time, in nanoseconds.
const NANOSECONDS_PER_TICK: u64 = 100;

/// The exit code of a process that the judge kills.
const KILLED_EXIT_CODE: u8 = 1;

/// The system's `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the ids.
#[repr(C)]
struct ProcessIdList {
    /// The number of processes in the job.
    assigned: u32,
    /// The number of `ids` that are filled in.
    listed: u32,
    ids: [usize; 256],
}

/// A running program, called the leader, together with every process that it starts.
pub(super) struct ProcessGroup {
    leader: Child,
    job: OwnedHandle,
}

impl ProcessGroup {
    /// Starts the leader in a new job.
    ///
    /// The limits are not needed here, because on Windows the executable file sets the stack's
    /// size.
    pub(super) fn spawn(mut launch: Launch, _limits: Limits) -> io::Result<Self> {
        let job = create_job()?;
        // The leader starts suspended, so that it cannot start a child before it is in the job.
        launch
            .command
            .creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW);
        let mut leader = launch.spawn()?;

        // SAFETY: both handles are open.
        let is_running = unsafe {
            AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle()) != 0
                && NtResumeProcess(leader.as_raw_handle()) >= 0
        };
        if !is_running {
            let error = io::Error::last_os_error();
            leader.kill()?;
            return Err(error);
        }
        Ok(Self { leader, job })
    }

    pub(super) fn leader_has_exited(&mut self) -> bool {
        let is_running = matches!(self.leader.try_wait(), Ok(None));
        !is_running
    }

    /// Measures what the processes of the group have used so far.
    pub(super) fn usage(&self) -> Usage {
        Usage {
            time: self.cpu_time(),
            memory: self.total_peak_memory(),
        }
    }

    fn cpu_time(&self) -> Duration {
        // SAFETY: the record holds only numbers, and is the type that Windows returns for this
        // query.
        let accounting: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.query(JobObjectBasicAccountingInformation) };
        let ticks = (accounting.TotalUserTime + accounting.TotalKernelTime).unsigned_abs();
        Duration::from_nanos(ticks * NANOSECONDS_PER_TICK)
    }

    /// Adds up the peak memory of the leader and of each descendant that still runs, in bytes.
    fn total_peak_memory(&self) -> u64 {
        // SAFETY: the record holds only numbers, and is the type that Windows returns for this
        // query.
        let list: ProcessIdList = unsafe { self.query(JobObjectBasicProcessIdList) };

        // The leader is measured through its own handle, which works even after it has exited.
        let mut total = peak_memory(&self.leader);
        for &id in list.ids.iter().take(list.listed as usize) {
            if let Ok(id) = u32::try_from(id)
                && id != self.leader.id()
                && let Some(descendant) = open_process(id)
            {
                total += peak_memory(&descendant);
            }
        }
        total
    }

    /// Returns a record about the job, or zeros if the system does not provide it. `class` is
    /// Windows' name for the kind of record.
    ///
    /// # Safety
    ///
    /// Every pattern of bytes must be a valid `Record`.
    unsafe fn query<Record>(&self, class: JOBOBJECTINFOCLASS) -> Record {
        // SAFETY: the job is open, and the record has the length that is passed with it.
        unsafe {
            let mut record: Record = zeroed();
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                class,
                (&raw mut record).cast(),
                record_size::<Record>(),
                null_mut(),
            );
            record
        }
    }

    /// Kills every process that is left. Returns how the leader ended, and what the group used.
    pub(super) fn end(mut self) -> (Termination, Usage) {
        let usage = self.usage();
        // SAFETY: the job is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), KILLED_EXIT_CODE.into()) };

        let code = self.leader.wait().ok().and_then(|status| status.code());
        let termination = match code.unwrap_or(KILLED_EXIT_CODE.into()) {
            STATUS_STACK_OVERFLOW => Termination::StackOverflow,
            STATUS_ACCESS_VIOLATION => Termination::Crash("STATUS_ACCESS_VIOLATION"),
            STATUS_INTEGER_DIVIDE_BY_ZERO => Termination::Crash("STATUS_INTEGER_DIVIDE_BY_ZERO"),
            code => Termination::Exit(code),
        };
        (termination, usage)
    }
}

/// Creates a job whose processes die when its handle is closed, and open no dialog box on a crash.
fn create_job() -> io::Result<OwnedHandle> {
    // SAFETY: null asks for the default settings, and nothing else owns the new handle.
    let job = unsafe { take_ownership(CreateJobObjectW(null(), null())) };
    let job = job.ok_or_else(io::Error::last_os_error)?;

    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the job is open, and the record has the length that is passed with it.
    let result = unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            record_size::<JOBOBJECT_EXTENDED_LIMIT_INFORMATION>(),
        )
    };
    if result == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(job)
}

/// Opens a process with the rights that are needed to measure its memory.
fn open_process(id: u32) -> Option<OwnedHandle> {
    const NOT_INHERITABLE: i32 = 0;
    let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ;
    // SAFETY: the call takes plain numbers, and nothing else owns the new handle.
    unsafe { take_ownership(OpenProcess(rights, NOT_INHERITABLE, id)) }
}

/// Wraps a handle so that it is closed when dropped. Returns `None` for null, which means failure.
///
/// # Safety
///
/// `handle` must be null, or else open and owned by nothing else.
unsafe fn take_ownership(handle: HANDLE) -> Option<OwnedHandle> {
    if handle.is_null() {
        return None;
    }
    // SAFETY: the caller guarantees that the handle is open and has no other owner.
    Some(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// The most resident memory that a process has ever had, in bytes.
fn peak_memory(process: &impl AsRawHandle) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = record_size::<PROCESS_MEMORY_COUNTERS>();
    // SAFETY: the process is open, and the record has the length that is passed with it.
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, size) };
    counters.PeakWorkingSetSize as u64
}

/// The size of a record in bytes, as the integer type that Windows takes.
fn record_size<Record>() -> u32 {
    u32::try_from(size_of::<Record>()).expect("a system record is small")
}
