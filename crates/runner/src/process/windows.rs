//! A program and its descendants on Windows: a job object.
//!
//! No process can leave the job, and the system kills them all when its handle closes, so even a
//! judge that is itself killed leaves nothing behind.

#![expect(unsafe_code, reason = "job objects have no safe interface")]

use std::io;
use std::mem::zeroed;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::Duration;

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

use super::launch::Launch;
use talchul_judge::{Limits, Termination, Usage};

// The standard library keeps the handle of a child's first thread to itself, so the whole
// process is resumed instead.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its ids.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 256],
}

/// A running program, the leader, with every process that it starts.
pub(crate) struct ProcessGroup {
    leader: Child,
    job: OwnedHandle,
}

impl ProcessGroup {
    /// The size of the stack is in the program's file, so `limits` has nothing to set here.
    pub(crate) fn spawn(mut launch: Launch, _limits: Limits) -> io::Result<Self> {
        let job = new_job()?;
        // Suspended, so that it starts no child before it is in the job.
        launch
            .command
            .creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW);
        let mut leader = launch.spawn()?;
        // SAFETY: both handles are open.
        let running = unsafe {
            AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle()) != 0
                && NtResumeProcess(leader.as_raw_handle()) >= 0
        };
        if !running {
            let error = io::Error::last_os_error();
            leader.kill()?;
            return Err(error);
        }
        Ok(Self { leader, job })
    }

    pub(crate) fn leader_has_exited(&mut self) -> bool {
        !matches!(self.leader.try_wait(), Ok(None))
    }

    pub(crate) fn usage(&self) -> Usage {
        // SAFETY: each record is plain numbers, and is the one that its class asks for.
        let (account, members): (JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, Members) = unsafe {
            (
                self.query(JobObjectBasicAccountingInformation),
                self.query(JobObjectBasicProcessIdList),
            )
        };
        let ticks = (account.TotalUserTime + account.TotalKernelTime).unsigned_abs();
        let ids = members.ids.iter().take(members.listed as usize);
        let children = ids
            .filter_map(|&id| u32::try_from(id).ok())
            .filter(|&id| id != self.leader.id());
        let theirs: u64 = children
            .filter_map(open)
            .map(|child| peak_memory(&child))
            .sum();
        Usage {
            time: Duration::from_nanos(ticks * 100),
            memory: peak_memory(&self.leader) + theirs,
        }
    }

    /// A record about the job, or zeros if the system has none.
    ///
    /// # Safety
    ///
    /// Any bytes must be a valid `Record`.
    unsafe fn query<Record>(&self, class: JOBOBJECTINFOCLASS) -> Record {
        // SAFETY: the job is open, and the record is as long as the call is told.
        unsafe {
            let mut record: Record = zeroed();
            let (job, address) = (self.job.as_raw_handle(), (&raw mut record).cast());
            QueryInformationJobObject(job, class, address, length::<Record>(), null_mut());
            record
        }
    }

    /// Kills whatever is left, and tells how the leader ended and what the group used.
    pub(crate) fn end(mut self) -> (Termination, Usage) {
        let usage = self.usage();
        // SAFETY: the job is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let termination = match self
            .leader
            .wait()
            .ok()
            .and_then(|status| status.code())
            .unwrap_or(1)
        {
            STATUS_STACK_OVERFLOW => Termination::StackOverflow,
            STATUS_ACCESS_VIOLATION => Termination::Crash("STATUS_ACCESS_VIOLATION"),
            STATUS_INTEGER_DIVIDE_BY_ZERO => Termination::Crash("STATUS_INTEGER_DIVIDE_BY_ZERO"),
            code => Termination::Exit(code),
        };
        (termination, usage)
    }
}

/// A job that dies with its handle, and whose crashes open no dialog box.
fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: null asks for the defaults, and the new handle is ours alone. All zeros is a valid
    // record, and it is as long as the call is told.
    unsafe {
        let job = owned(CreateJobObjectW(null(), null())).ok_or_else(io::Error::last_os_error)?;
        let mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = zeroed();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let set = SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            length::<JOBOBJECT_EXTENDED_LIMIT_INFORMATION>(),
        );
        if set == 0 {
            Err(io::Error::last_os_error())
        } else {
            Ok(job)
        }
    }
}

fn open(id: u32) -> Option<OwnedHandle> {
    // SAFETY: the call takes plain numbers, and the new handle is ours alone.
    unsafe {
        owned(OpenProcess(
            PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ,
            0,
            id,
        ))
    }
}

/// # Safety
///
/// `handle` must be null, or open and owned by nothing else.
unsafe fn owned(handle: HANDLE) -> Option<OwnedHandle> {
    // SAFETY: the caller vouches for the handle.
    (!handle.is_null()).then(|| unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn peak_memory(process: &impl AsRawHandle) -> u64 {
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    let length = length::<PROCESS_MEMORY_COUNTERS>();
    // SAFETY: the process is open, and the record is as long as the call is told.
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &raw mut memory, length) };
    memory.PeakWorkingSetSize as u64
}

fn length<T>() -> u32 {
    u32::try_from(size_of::<T>()).expect("a system record is small")
}
