//! Tests of the pool's order, its limit on waiting results, and the ways to stop it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use super::IndexedJobs;

fn jobs(count: usize, max_undelivered: usize) -> IndexedJobs {
    IndexedJobs {
        count,
        threads: 3,
        max_undelivered,
        interval: Duration::from_millis(1),
    }
}

fn never_stop() -> ControlFlow<()> {
    Continue(())
}

#[test]
fn results_arrive_in_order_whatever_the_limit() {
    for max_undelivered in [0, 7, usize::MAX] {
        let mut delivered = Vec::new();
        let deliver = |results| {
            delivered.extend(results);
            Continue(())
        };
        let flow = jobs(2000, max_undelivered).run(|index, _| index, deliver, never_stop);
        assert_eq!(flow, Continue(()));
        assert_eq!(delivered, (0..2000).collect::<Vec<_>>());
    }
}

#[test]
fn threads_do_not_run_far_ahead_of_a_stuck_job() {
    let started = AtomicUsize::new(0);
    let make = |index, is_stopped: &dyn Fn() -> bool| {
        started.fetch_add(1, SeqCst);
        while index == 0 && !is_stopped() {
            thread::sleep(Duration::from_millis(1));
        }
    };
    let mut calls = 0;
    let stop_later = || {
        calls += 1;
        if calls < 20 {
            Continue(())
        } else {
            Break("stopped")
        }
    };

    let flow = jobs(100_000, 60).run(make, |_| Break("delivered"), stop_later);
    assert_eq!(flow, Break("stopped"));
    assert!(started.load(SeqCst) <= 60);
}

#[test]
fn nothing_is_delivered_after_a_break() {
    let mut deliveries = 0;
    let deliver = |_| {
        deliveries += 1;
        Break(())
    };
    let flow = jobs(usize::MAX, 100).run(|index, _| index, deliver, never_stop);
    assert_eq!(flow, Break(()));
    assert_eq!(deliveries, 1);
}

#[test]
#[should_panic(expected = "the job failed")]
fn a_panic_stops_the_other_threads_and_reaches_the_caller() {
    let make = |index, _: &dyn Fn() -> bool| assert!(index != 5, "the job failed");
    let _ = jobs(usize::MAX, 10).run(make, |_| Continue(()), never_stop);
}
