//! Tunes the allocator so that budgets hold and large inputs load quickly, and probes for memory
//! that the system may refuse.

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

/// Asks for huge pages behind the room in `buffer`, which is about to be filled. A fault for each
/// small page would take longer than reading a large map does.
pub(crate) fn will_fill(buffer: &mut Vec<u8>) {
    const HUGE_PAGE: usize = 2 << 20;
    let room = buffer.spare_capacity_mut();
    let skipped = room.as_ptr().align_offset(HUGE_PAGE).min(room.len());
    let (pages, _) = room[skipped..].as_chunks_mut::<HUGE_PAGE>();
    if !pages.is_empty() {
        #[cfg(target_os = "linux")]
        #[expect(unsafe_code, reason = "the system call has no safe interface")]
        // SAFETY: the pages are ours, and this advice changes neither their contents nor their access.
        unsafe {
            libc::madvise(
                pages.as_mut_ptr().cast(),
                size_of_val(pages),
                libc::MADV_HUGEPAGE,
            );
        }
    }
}

/// Fails unless the system would now grant `bytes` more. Ask before an allocation that can only
/// abort the program if it is refused.
pub(crate) fn probe(bytes: usize) -> std::io::Result<()> {
    Ok(std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes)?)
}
