//! A fork-join pool for one job at a time.
//!
//! `rayon` allocates for each job that an outside thread submits, and parks that thread. Here a frame allocates
//! nothing, the caller does its share of the work, and it never waits for a worker that has not started.
#![allow(unsafe_code)]

use parking_lot::{Condvar, Mutex};
use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicU64, AtomicUsize, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// How long a thread polls before it gives up its core. Waking costs about as much, and passes come in bursts.
const SPIN_DURATION: Duration = Duration::from_micros(100);

type Job<'a> = &'a (dyn Fn(usize) + Sync + 'a);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    job_posted: Condvar,
    /// Incremented under the lock for each job, and for shutdown.
    generation: AtomicU64,
    /// The number of workers that hold the job. Incremented under the lock.
    active_count: AtomicUsize,
}

#[derive(Default)]
struct State {
    job: Option<Job<'static>>,
    is_shut_down: bool,
    panic_payload: Option<Box<dyn std::any::Any + Send>>,
}

#[derive(Default)]
pub(super) struct ThreadPool {
    shared: Arc<Shared>,
    workers: Vec<JoinHandle<()>>,
}

impl ThreadPool {
    /// Calls `job(0)` on this thread, and `job(index)` on each of up to `thread_count - 1` workers that starts before
    /// that call returns. Returns when all calls have.
    pub fn run(&mut self, thread_count: usize, job: Job) {
        while self.workers.len() + 1 < thread_count {
            let (shared, index) = (self.shared.clone(), self.workers.len() + 1);
            match thread::Builder::new().name("rasterizer".into()).spawn(move || run_worker(&shared, index)) {
                Ok(worker) => self.workers.push(worker),
                // The threads that exist do all the work.
                Err(_) => break,
            }
        }
        // SAFETY: workers copy the reference only under the lock, counting themselves in `active_count`. Before this
        // function returns or unwinds, it removes the reference and waits until that count is zero.
        let static_job = unsafe { std::mem::transmute::<Job, Job<'static>>(job) };
        self.shared.post(|state| state.job = Some(static_job));
        let result = panic::catch_unwind(AssertUnwindSafe(|| job(0)));
        self.shared.state.lock().job = None;
        let is_busy = || self.shared.active_count.load(Ordering::Acquire) != 0;
        // On a loaded machine, yielding may give away a whole time slice.
        spin_while(is_busy);
        while is_busy() {
            thread::yield_now();
        }
        let worker_payload = self.shared.state.lock().panic_payload.take();
        if let Some(payload) = result.err().or(worker_payload) {
            panic::resume_unwind(payload);
        }
    }
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        self.shared.post(|state| state.is_shut_down = true);
        self.workers.drain(..).for_each(|worker| drop(worker.join()));
    }
}

impl Shared {
    fn post(&self, update: impl FnOnce(&mut State)) {
        let mut state = self.state.lock();
        update(&mut state);
        self.generation.fetch_add(1, Ordering::Relaxed);
        drop(state);
        self.job_posted.notify_all();
    }
}

/// Polls `condition` until it is false, for at most `SPIN_DURATION`.
fn spin_while(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while condition() && start.elapsed() < SPIN_DURATION {
        std::hint::spin_loop();
    }
}

fn run_worker(shared: &Shared, index: usize) {
    let mut seen_generation = 0;
    loop {
        let is_idle = || shared.generation.load(Ordering::Relaxed) == seen_generation;
        spin_while(is_idle);
        let mut state = shared.state.lock();
        shared.job_posted.wait_while(&mut state, |_| is_idle());
        seen_generation = shared.generation.load(Ordering::Relaxed);
        if state.is_shut_down {
            return;
        }
        let Some(job) = state.job else { continue };
        shared.active_count.fetch_add(1, Ordering::Relaxed);
        drop(state);
        if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| job(index))) {
            shared.state.lock().panic_payload = Some(payload);
        }
        shared.active_count.fetch_sub(1, Ordering::Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    #[test]
    fn run_returns_after_every_started_call_and_propagates_a_panic() {
        let (mut pool, barrier, sum) = (ThreadPool::default(), Barrier::new(3), AtomicUsize::new(0));
        let add_index = |index| {
            barrier.wait();
            sum.fetch_add(index, Ordering::Relaxed);
        };
        for round in 1..50 {
            pool.run(3, &add_index);
            assert_eq!(sum.load(Ordering::Relaxed), round * (1 + 2));
        }
        let fail_on_worker = |index| {
            barrier.wait();
            assert_ne!(index, 2);
        };
        assert!(panic::catch_unwind(AssertUnwindSafe(|| pool.run(3, &fail_on_worker))).is_err());
        pool.run(3, &add_index);
    }
}
