//! A browser page: `requestAnimationFrame` drives the runner, and the CPU back end draws into a canvas element.
//!
//! The page provides `<canvas id="game">`, and hears the events `ridgeline-start` and `ridgeline-end` on `window`.
//! The `detail` of the second is the error message, if there is one. `web/loader.js` is such a page's script.

#[cfg(feature = "audio")]
mod audio;
mod console;
mod game;
mod gamepads;
mod keyboard;
mod listeners;
mod pointer;
mod surface;

use crate::{App, Error, Result, Scene};
use game::WebGame;
use std::ffi::OsString;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CustomEvent, CustomEventInit, Document, UrlSearchParams, Window};

pub(super) fn run_in_process(main: impl FnOnce() -> Result<()>) -> Result<()> {
    console::install_logger_and_panic_hook();
    main()
}

pub(super) fn report_fatal_error(message: &str) {
    web_sys::console::error_1(&message.into());
    dispatch_page_event("ridgeline-end", &message.into());
}

pub(super) fn get_arguments(url_parameter_names: &[&str]) -> Vec<OsString> {
    let parameters = get_window().location().search().and_then(|query| UrlSearchParams::new_with_str(&query)).ok();
    let flags = url_parameter_names.iter().filter_map(|name| {
        let value = parameters.as_ref()?.get(name).filter(|value| !value.is_empty())?;
        Some(format!("--{name}={value}").into())
    });
    std::iter::once("game".into()).chain(flags).collect()
}

pub(super) fn format_link(parameter_name: &str, value: &str) -> Option<String> {
    let (url, parameters) = (get_window().location().href().ok()?, UrlSearchParams::new().ok()?);
    parameters.set(parameter_name, value);
    Some(format!("{}?{}", url.split(['?', '#']).next()?, String::from(parameters.to_string())))
}

pub(super) fn run_app<S: 'static>(app: &App, shared: S, scene: impl Scene<S>) -> Result<S> {
    let start = || listeners::attach_game(WebGame::new(app, app.create_runner(shared, scene)?)?);
    match run_in_process(start) {
        Ok(()) => dispatch_page_event("ridgeline-start", &JsValue::NULL),
        Err(error) => report_fatal_error(&error.to_string()),
    }
    // The page's thread cannot block, and there is no `S` to return. An exception leaves `main` without running its
    // destructors, and the loader catches it.
    wasm_bindgen::throw_str("not an error: `App::run` has handed the game loop to the page")
}

pub(crate) fn get_window() -> Window {
    js_sys::global().unchecked_into()
}

/// Returns the message of a JavaScript exception.
pub(crate) fn describe_exception(exception: &JsValue) -> String {
    exception.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{exception:?}"), |error| error.message().into())
}

fn convert_exception(exception: JsValue) -> Error {
    Error::other(format!("the browser failed a call: {}", describe_exception(&exception)))
}

fn get_document() -> Document {
    get_window().document().expect("a game runs on a page, not in a worker")
}

fn dispatch_page_event(name: &str, detail: &JsValue) {
    let options = CustomEventInit::new();
    options.set_detail(detail);
    _ = CustomEvent::new_with_event_init_dict(name, &options).and_then(|event| get_window().dispatch_event(&event));
}

/// Calls a method that the browser may lack or refuse, at once or by rejecting a promise. A failure is only logged.
fn call_optional_method(object: &JsValue, name: &'static str, arguments: &[JsValue]) {
    let result = js_sys::Reflect::get(object, &name.into())
        .and_then(|method| method.dyn_into::<js_sys::Function>()?.apply(object, &arguments.iter().collect()));
    wasm_bindgen_futures::spawn_local(async move {
        let settled = async { wasm_bindgen_futures::JsFuture::from(js_sys::Promise::resolve(&result?)).await };
        if let Err(exception) = settled.await {
            log::info!("`{name}` failed: {}", describe_exception(&exception));
        }
    });
}
