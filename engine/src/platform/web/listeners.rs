//! Connects a game to the page: its events, its animation frames, and two functions for tests and the console.

use super::{
    convert_exception, dispatch_page_event, game::WebGame, get_document, get_window, keyboard, pointer,
    report_fatal_error,
};
use crate::Result;
use input::{Event, Key, Script};
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::{JsCast, JsError, JsValue, closure::Closure};
use web_sys::{AddEventListenerOptions, EventTarget, KeyboardEvent, PointerEvent};

/// The game that the page's callbacks share.
struct GameCell<S> {
    /// `None` after the run has ended.
    game: RefCell<Option<WebGame<S>>>,
    final_state: RefCell<String>,
}

impl<S: 'static> GameCell<S> {
    /// Calls `handler`, and ends the run if it fails or the game quits. Returns whether the game still runs.
    fn call_handler(&self, handler: impl FnOnce(&mut WebGame<S>) -> Result<()>) -> bool {
        // It is borrowed after a panic, and during an event that one of our own calls fires, such as `blur`.
        let Ok(mut slot) = self.game.try_borrow_mut() else { return false };
        let Some(game) = &mut *slot else { return false };
        let result = handler(game);
        if result.is_ok() && !game.runner.has_quit() {
            return true;
        }
        let result = result.and(game.runner.exit_scenes());
        self.final_state.replace(game.runner.get_state().to_string());
        // Dropping the shared state flushes its saves.
        *slot = None;
        match result {
            Ok(()) => dispatch_page_event("ridgeline-end", &JsValue::NULL),
            Err(error) => report_fatal_error(&error.to_string()),
        }
        false
    }

    /// Calls `handler` for each of the events `names` on `target`, which must have the type `E`.
    fn add_listener<E: JsCast + 'static>(
        self: &Rc<Self>,
        target: &EventTarget,
        names: &[&str],
        handler: fn(&mut WebGame<S>, &E) -> Result<()>,
    ) -> Result<()> {
        let cell = self.clone();
        let callback = move |event: JsValue| _ = cell.call_handler(|game| handler(game, event.unchecked_ref()));
        let (callback, options) =
            (Closure::<dyn Fn(JsValue)>::new(callback).into_js_value(), AddEventListenerOptions::new());
        options.set_passive(false);
        names.iter().try_for_each(|name| {
            let result = target.add_event_listener_with_callback_and_add_event_listener_options(
                name,
                callback.unchecked_ref(),
                &options,
            );
            result.map_err(convert_exception)
        })
    }

    fn request_frame(self: Rc<Self>) -> Result<()> {
        let callback = Closure::once_into_js(move |timestamp: f64| {
            if self.call_handler(|game| game.run_frame(timestamp)) {
                self.request_frame().unwrap_or_else(|error| report_fatal_error(&error.to_string()));
            }
        });
        get_window().request_animation_frame(callback.unchecked_ref()).map(drop).map_err(convert_exception)
    }
}

pub(super) fn attach_game<S: 'static>(game: WebGame<S>) -> Result<()> {
    let (canvas, text_field) = (game.surface.element.clone(), game.keyboard.field.clone());
    let cell = Rc::new(GameCell { game: RefCell::new(Some(game)), final_state: RefCell::default() });
    add_keyboard_listeners(&cell, &text_field)?;
    add_pointer_listeners(&cell, &canvas)?;
    add_page_listeners(&cell)?;
    export_functions(&cell)?;
    cell.request_frame()
}

fn add_keyboard_listeners<S: 'static>(cell: &Rc<GameCell<S>>, text_field: &EventTarget) -> Result<()> {
    cell.add_listener(&get_window(), &["keydown"], |game, event: &KeyboardEvent| {
        game.keyboard.handle_key_down(event, &mut game.runner);
        // Browsers do not count Escape as a gesture.
        if keyboard::find_key(event) != Some(Key::Escape) {
            game.handle_gesture();
        }
        Ok(())
    })?;
    cell.add_listener(&get_window(), &["keyup"], |game, event| {
        keyboard::find_key(event).into_iter().for_each(|key| game.runner.push_event(Event::KeyUp(key)));
        Ok(())
    })?;
    cell.add_listener(text_field, &["input", "compositionend"], |game, event| {
        game.keyboard.handle_text_event(event, &mut game.runner);
        Ok(())
    })?;
    cell.add_listener(text_field, &["paste"], |game, event| {
        keyboard::handle_paste(event, &mut game.runner);
        Ok(())
    })
}

fn add_pointer_listeners<S: 'static>(cell: &Rc<GameCell<S>>, canvas: &EventTarget) -> Result<()> {
    let names = ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"];
    cell.add_listener(canvas, &names, |game, event: &PointerEvent| {
        game.pointer.handle_event(event, &mut game.runner);
        match event.type_().as_str() {
            // In an iframe the game has no keys until it takes the focus.
            "pointerdown" => _ = (get_window().focus(), game.surface.element.set_pointer_capture(event.pointer_id())),
            "pointerup" => {
                game.handle_gesture();
                if event.pointer_type() == "touch" {
                    game.keyboard.reopen_virtual_keyboard();
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    cell.add_listener(canvas, &["wheel"], |game, event| {
        game.runner.push_event(pointer::convert_wheel_event(event));
        Ok(())
    })?;
    // By default these scroll, take the focus from the text field, navigate back or open a menu.
    cell.add_listener(canvas, &["wheel", "mousedown", "mouseup", "contextmenu"], |_, event: &web_sys::Event| {
        event.prevent_default();
        Ok(())
    })
}

fn add_page_listeners<S: 'static>(cell: &Rc<GameCell<S>>) -> Result<()> {
    cell.add_listener(&get_window(), &["focus", "blur"], |game, event: &web_sys::Event| {
        game.runner.push_event(Event::Focus(event.type_() == "focus"));
        Ok(())
    })?;
    cell.add_listener(&get_document(), &["visibilitychange"], |game, _: &JsValue| game.handle_visibility_change())?;
    // Cancelling it makes the browser ask the player whether to leave.
    cell.add_listener(&get_window(), &["beforeunload"], |game, event: &web_sys::Event| {
        if !game.request_close()? {
            event.prevent_default();
        }
        Ok(())
    })?;
    cell.add_listener(&get_window(), &["pagehide"], |game, _: &JsValue| game.runner.exit_scenes())
}

fn export_functions<S: 'static>(cell: &Rc<GameCell<S>>) -> Result<()> {
    let (state_cell, script_cell) = (cell.clone(), cell.clone());
    let get_game_state = Closure::<dyn Fn() -> String>::new(move || {
        let state = state_cell.game.try_borrow().ok().and_then(|game| Some(game.as_ref()?.runner.get_state()));
        state.map_or_else(|| state_cell.final_state.borrow().clone(), |state| state.to_string())
    });
    let play_script = Closure::<dyn Fn(String) -> Result<(), JsError>>::new(move |text: String| {
        let script: Script = text.parse()?;
        script_cell.call_handler(|game| game.runner.play_script(script));
        Ok(())
    });
    for (name, function) in
        [("getGameState", get_game_state.into_js_value()), ("playScript", play_script.into_js_value())]
    {
        js_sys::Reflect::set(&get_window(), &name.into(), &function).map_err(convert_exception)?;
    }
    Ok(())
}
