//! Sends the log to the browser's console, and panics to the page.

use log::{Level, LevelFilter, Log, Metadata, Record};

struct ConsoleLogger;

impl Log for ConsoleLogger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Warn
    }

    fn log(&self, record: &Record) {
        let write = if record.level() == Level::Error { web_sys::console::error_1 } else { web_sys::console::warn_1 };
        write(&format!("{}: {}", record.target(), record.args()).into());
    }

    fn flush(&self) {}
}

pub(super) fn install_logger_and_panic_hook() {
    if log::set_logger(&ConsoleLogger).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
    std::panic::set_hook(Box::new(|info| super::report_fatal_error(&info.to_string())));
}
