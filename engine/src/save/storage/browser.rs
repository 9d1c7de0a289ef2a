use super::Storage;
use crate::platform::web::{describe_exception, get_window};
use std::io;
use wasm_bindgen::JsValue;

/// Holds a counter that every change increments.
const REVISION_NAME: &str = ".revision";

/// Files as entries of the page's `localStorage`, under the prefix `ridgeline/GAME/`.
///
/// Tabs have no synchronous lock, so each change first checks that no other tab has made one since this tab loaded.
#[derive(Debug)]
pub(in crate::save) struct BrowserStorage {
    prefix: String,
    /// The revision that this tab loaded or last wrote.
    revision: Option<u32>,
}

impl BrowserStorage {
    pub fn new(game: &str) -> Self {
        let storage = Self { prefix: format!("ridgeline/{game}/"), revision: None };
        Self { revision: storage.read_revision(), ..storage }
    }

    fn get_key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    fn read_revision(&self) -> Option<u32> {
        open_storage().ok()?.get_item(&self.get_key(REVISION_NAME)).ok()??.parse().ok()
    }

    fn begin_change(&mut self) -> io::Result<web_sys::Storage> {
        let storage = open_storage()?;
        if self.read_revision().is_some_and(|stored| Some(stored) != self.revision) {
            return Err(io::Error::other("the game has since saved in another tab, so reload this one"));
        }
        // The fixed width lets a full storage still take the new value.
        let revision = self.revision.unwrap_or(0).wrapping_add(1);
        storage.set_item(&self.get_key(REVISION_NAME), &format!("{revision:010}")).map_err(convert_write_exception)?;
        self.revision = Some(revision);
        Ok(storage)
    }
}

/// A blocked storage reads as empty, so that the player gets the one error of `try_lock`.
impl Storage for BrowserStorage {
    fn list_files(&self) -> io::Result<Vec<String>> {
        let Ok(storage) = open_storage() else { return Ok(Vec::new()) };
        let keys = (0..storage.length().map_err(convert_exception)?).filter_map(|index| storage.key(index).ok()?);
        Ok(keys.filter_map(|key| key.strip_prefix(&self.prefix).map(Into::into)).collect())
    }

    fn read_file(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let Ok(storage) = open_storage() else { return Ok(None) };
        Ok(storage.get_item(&self.get_key(name)).map_err(convert_exception)?.map(String::into_bytes))
    }

    fn write_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        self.begin_change()?.set_item(&self.get_key(name), text).map_err(convert_write_exception)
    }

    fn rename_file(&mut self, source: &str, destination: &str) -> io::Result<()> {
        let (storage, source_key) = (self.begin_change()?, self.get_key(source));
        let text = storage.get_item(&source_key).map_err(convert_exception)?.ok_or(io::ErrorKind::NotFound)?;
        storage.set_item(&self.get_key(destination), &text).map_err(convert_write_exception)?;
        storage.remove_item(&source_key).map_err(convert_exception)
    }

    fn remove_file(&mut self, name: &str) -> io::Result<()> {
        if self.read_file(name)?.is_some() {
            self.begin_change()?.remove_item(&self.get_key(name)).map_err(convert_exception)?;
        }
        Ok(())
    }

    fn try_lock(&mut self) -> io::Result<bool> {
        open_storage().map(|_| true)
    }
}

fn open_storage() -> io::Result<web_sys::Storage> {
    get_window()
        .local_storage()
        .ok()
        .flatten()
        .ok_or_else(|| io::Error::other("the browser blocks this site's storage"))
}

fn convert_exception(exception: JsValue) -> io::Error {
    io::Error::other(describe_exception(&exception))
}

/// `setItem` throws only `QuotaExceededError`.
fn convert_write_exception(_: JsValue) -> io::Error {
    io::Error::new(io::ErrorKind::StorageFull, "the browser's storage for this site is full")
}
