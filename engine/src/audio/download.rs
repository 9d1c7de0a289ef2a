//! Audio files that a web build leaves out of its assets, and downloads when they are needed.

use crate::{
    Assets,
    platform::web::{describe_exception, get_window},
};
use std::{cell::RefCell, collections::HashMap, rc::Rc};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

/// Each file by its path, or `None` during its download. A failed one is removed, so that the next request retries it.
#[derive(Default)]
pub(super) struct Downloads(Rc<RefCell<HashMap<String, Option<Assets>>>>);

impl Downloads {
    pub fn is_pending(&self, path: &str) -> bool {
        matches!(self.0.borrow().get(path), Some(None))
    }

    pub fn get_file(&self, path: &str) -> Option<Assets> {
        self.0.borrow().get(path)?.clone()
    }

    /// Does nothing if the file has arrived or is pending.
    pub fn start_download(&self, path: &str) {
        if self.0.borrow().contains_key(path) {
            return;
        }
        let (files, path) = (self.0.clone(), path.to_owned());
        files.borrow_mut().insert(path.clone(), None);
        wasm_bindgen_futures::spawn_local(async move {
            match fetch_bytes(&path).await {
                Ok(bytes) => files.borrow_mut().insert(path.clone(), Some(Assets::from_iter([(path, bytes)]))),
                Err(exception) => {
                    log::warn!("cannot download {path}: {}", describe_exception(&exception));
                    files.borrow_mut().remove(&path)
                }
            };
        });
    }
}

async fn fetch_bytes(path: &str) -> Result<Vec<u8>, JsValue> {
    // Encoding each segment keeps the URL relative to the page, whatever `path` holds.
    let segments: Vec<String> = path.split('/').map(|segment| js_sys::encode_uri_component(segment).into()).collect();
    let response = JsFuture::from(get_window().fetch_with_str(&format!("./{}", segments.join("/")))).await?;
    let response: web_sys::Response = response.unchecked_into();
    if !response.ok() {
        return Err(js_sys::Error::new(&format!("the server answered with status {}", response.status())).into());
    }
    Ok(js_sys::Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?).to_vec())
}
