//! Tunes the allocator so that budgets hold, and probes for memory that the system may refuse.

/// Has large buffers given back to the system as soon as they are freed. Left to itself, glibc
/// keeps up to 64 MiB of them for each thread, which no budget would see.
pub(crate) fn return_promptly() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for setting in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
        #[expect(unsafe_code, reason = "the allocator has no safe interface")]
        // SAFETY: it takes two integers, and locks the allocator while it stores one.
        unsafe {
            libc::mallopt(setting, 1 << 20);
        }
    }
}

/// Fails unless the system would now grant `bytes` more. Ask before an allocation that can only
/// abort the program if it is refused.
pub(crate) fn probe(bytes: usize) -> std::io::Result<()> {
    Ok(std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes)?)
}
