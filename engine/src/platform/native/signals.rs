//! Turns SIGINT and SIGTERM into a graceful shutdown. SDL would do so, but a headless run has no SDL.

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};
use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// Handlers belong to the process and cannot be uninstalled, so all runs share one set.
static HANDLERS: Mutex<Option<Handlers>> = Mutex::new(None);

#[derive(Default)]
struct Handlers {
    run_count: usize,
    /// While no run is active, a signal has its default action.
    is_idle: Arc<AtomicBool>,
    is_received: Arc<AtomicBool>,
}

impl Handlers {
    fn install() -> std::io::Result<Self> {
        let handlers = Self::default();
        // A second Ctrl-C kills a game that hangs. SIGTERM does not, because tools often send it twice.
        flag::register_conditional_default(SIGINT, handlers.is_received.clone())?;
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, handlers.is_idle.clone())?;
            flag::register(signal, handlers.is_received.clone())?;
        }
        Ok(handlers)
    }
}

/// Signals are caught until every value of this type is dropped.
pub(super) struct Signals(Arc<AtomicBool>);

impl Signals {
    pub fn install_handlers() -> std::io::Result<Self> {
        let mut installed = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
        let handlers = match &mut *installed {
            Some(handlers) => handlers,
            none => none.insert(Handlers::install()?),
        };
        handlers.run_count += 1;
        handlers.is_idle.store(false, Relaxed);
        Ok(Self(handlers.is_received.clone()))
    }

    pub fn is_received(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        if let Some(handlers) = &mut *HANDLERS.lock().unwrap_or_else(PoisonError::into_inner) {
            handlers.run_count -= 1;
            if handlers.run_count == 0 {
                handlers.is_idle.store(true, Relaxed);
                handlers.is_received.store(false, Relaxed);
            }
        }
    }
}
