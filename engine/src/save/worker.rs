//! Applies changes to a [`Saves`] off the game thread: coalesced, retried, and flushed on drop.

use super::{SaveError, Saves, format::Encoded};
use indexmap::IndexMap;
use std::{
    mem,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::Duration,
};

/// The minimum time between two batches, during which repeated writes of one save coalesce.
const BATCH_INTERVAL: Duration = common::ms(200);
const RETRY_INTERVAL: Duration = common::ms(2000);

/// Operations on different saves are independent, so one that fails does not block the others.
#[derive(Debug)]
pub(super) enum Operation {
    Write(Encoded),
    Delete {
        known_version: Option<u32>,
    },
    /// Repeats the recovery that a load performed on the snapshot.
    Recover(fn(&mut Saves, &str)),
}

#[derive(Debug)]
struct Job {
    operation: Operation,
    /// Whether its failure has been reported, so that retries do not repeat the message.
    has_failed: bool,
}

#[derive(Debug, Default)]
struct Queue {
    /// At most one job for each save name.
    jobs: IndexMap<String, Job>,
    errors: Vec<SaveError>,
    is_batch_requested: bool,
    is_stopping: bool,
}

impl Queue {
    /// Adds `job`, which supersedes any queued job for `name`.
    fn insert_job(&mut self, name: String, mut job: Job) {
        match (self.jobs.get(&name).map(|queued| &queued.operation), &mut job.operation) {
            // Writes and deletes archive damaged files too.
            (Some(_), Operation::Recover(_)) => return,
            (Some(Operation::Write(queued)), Operation::Write(encoded)) => {
                encoded.drops_unknown_fields |= queued.drops_unknown_fields;
            }
            _ => {}
        }
        self.jobs.insert(name, job);
    }
}

#[derive(Debug)]
struct SharedState {
    /// Held during I/O, and locked before `queue`, so batches run in order.
    saves: Mutex<Saves>,
    /// Never held during I/O.
    queue: Mutex<Queue>,
    queue_changed: Condvar,
}

/// With a storage that never blocks there is no thread, and each batch runs when it is requested.
#[derive(Debug)]
pub(super) struct SaveWorker {
    shared: Arc<SharedState>,
    thread: Option<JoinHandle<()>>,
}

impl SaveWorker {
    pub fn start(saves: Saves) -> Self {
        let needs_thread = saves.store.files.is_blocking();
        let shared =
            Arc::new(SharedState { saves: saves.into(), queue: Mutex::default(), queue_changed: Condvar::new() });
        let thread = needs_thread.then(|| {
            let shared = shared.clone();
            thread::spawn(move || shared.run_until_stopped())
        });
        Self { shared, thread }
    }

    pub fn submit_operation(&self, name: &str, operation: Operation) {
        lock_mutex(&self.shared.queue).insert_job(name.into(), Job { operation, has_failed: false });
        self.request_batch();
    }

    /// Runs the queued jobs, including failed ones, without waiting for the retry timer.
    pub fn request_batch(&self) {
        if self.thread.is_some() {
            lock_mutex(&self.shared.queue).is_batch_requested = true;
            self.shared.queue_changed.notify_one();
        } else {
            self.shared.run_batch();
        }
    }

    /// Runs the queued jobs on this thread. Returns whether all succeeded.
    pub fn flush_jobs(&self) -> bool {
        let is_complete = self.shared.run_batch();
        // The thread starts its retry timer only after a batch of its own has failed.
        if !is_complete && self.thread.is_some() {
            self.request_batch();
        }
        is_complete
    }

    pub fn take_errors(&self) -> Vec<SaveError> {
        mem::take(&mut lock_mutex(&self.shared.queue).errors)
    }
}

impl Drop for SaveWorker {
    fn drop(&mut self) {
        lock_mutex(&self.shared.queue).is_stopping = true;
        self.shared.queue_changed.notify_one();
        match self.thread.take() {
            // An error is a panic in a game's `Deserialize` or `migrate`, which has already been printed.
            Some(thread) => drop(thread.join()),
            None => self.shared.run_final_batch(),
        }
    }
}

impl SharedState {
    fn run_until_stopped(&self) {
        let mut is_complete = true;
        while self
            .wait_until(if is_complete { Duration::MAX } else { RETRY_INTERVAL }, |queue| queue.is_batch_requested)
        {
            is_complete = self.run_batch();
            self.wait_until(BATCH_INTERVAL, |_| false);
        }
        self.run_final_batch();
    }

    /// There is no later retry and nobody to take the errors, so every remaining failure is logged.
    fn run_final_batch(&self) {
        lock_mutex(&self.queue).jobs.values_mut().for_each(|job| job.has_failed = false);
        if !self.run_batch() {
            lock_mutex(&self.queue).errors.iter().for_each(|error| log::error!("{error}"));
        }
    }

    /// Waits for `condition` or `timeout`. Returns `false` at once if the worker is stopping.
    fn wait_until(&self, timeout: Duration, condition: fn(&Queue) -> bool) -> bool {
        let should_wait = |queue: &mut Queue| !queue.is_stopping && !condition(queue);
        let result = self.queue_changed.wait_timeout_while(lock_mutex(&self.queue), timeout, should_wait);
        !result.unwrap_or_else(PoisonError::into_inner).0.is_stopping
    }

    /// Attempts each queued job once, and queues the failed ones again. Returns whether all succeeded.
    fn run_batch(&self) -> bool {
        let mut saves = lock_mutex(&self.saves);
        let jobs = {
            let mut queue = lock_mutex(&self.queue);
            queue.is_batch_requested = false;
            mem::take(&mut queue.jobs)
        };
        let mut is_complete = true;
        for (name, job) in jobs {
            let result = match &job.operation {
                Operation::Write(encoded) => saves.store.write_save(&name, encoded),
                Operation::Delete { known_version } => saves.store.delete_save(&name, *known_version),
                Operation::Recover(recover) => {
                    recover(&mut saves, &name);
                    Ok(())
                }
            };
            let Err(error) = result else { continue };
            is_complete = false;
            let mut queue = lock_mutex(&self.queue);
            if !job.has_failed {
                queue.errors.push(error);
            }
            let newer_job = queue.jobs.insert(name.clone(), Job { has_failed: true, ..job });
            newer_job.into_iter().for_each(|newer_job| queue.insert_job(name.clone(), newer_job));
        }
        is_complete
    }
}

fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
