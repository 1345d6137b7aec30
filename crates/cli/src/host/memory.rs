//! Tunes the memory allocator, so that memory limits are respected and large inputs load quickly.
//! It also checks for memory that the system may refuse.

use std::{hint, io};

/// Makes the allocator give large buffers back to the system as soon as they are freed.
///
/// By default glibc keeps up to 64 MiB of freed buffers for each thread, which no budget would
/// count.
pub(crate) fn release_large_buffers_promptly() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for setting in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
        const LARGE_BUFFER_BYTES: libc::c_int = 1 << 20;
        #[expect(unsafe_code, reason = "the allocator has no safe interface")]
        // SAFETY: the call takes two integers, and locks the allocator while it stores the value.
        unsafe {
            libc::mallopt(setting, LARGE_BUFFER_BYTES);
        }
    }
}

/// Asks the system to use huge pages for the spare capacity of `buffer`, which is about to be
/// filled.
///
/// With small pages, the page faults would take longer than reading a large map does.
pub(crate) fn request_huge_pages(buffer: &mut Vec<u8>) {
    const HUGE_PAGE: usize = 2 << 20;

    // Only whole, aligned huge pages can be advised.
    let spare = buffer.spare_capacity_mut();
    let first_boundary = spare.as_ptr().align_offset(HUGE_PAGE).min(spare.len());
    let (pages, _remainder) = spare[first_boundary..].as_chunks_mut::<HUGE_PAGE>();
    if !pages.is_empty() {
        #[cfg(target_os = "linux")]
        #[expect(unsafe_code, reason = "the system call has no safe interface")]
        // SAFETY: the pages are ours, and this advice changes neither their contents nor their
        // access.
        unsafe {
            libc::madvise(
                pages.as_mut_ptr().cast(),
                size_of_val(pages),
                libc::MADV_HUGEPAGE,
            );
        }
    }
}

/// Fails unless the system would grant `bytes` more memory at this moment.
///
/// Call it before an allocation that would abort the program if it were refused.
pub(crate) fn check_available(bytes: usize) -> io::Result<()> {
    let mut buffer = Vec::<u8>::new();
    // Without `black_box`, the compiler could remove an allocation that is never used.
    Ok(hint::black_box(&mut buffer).try_reserve_exact(bytes)?)
}
