//! The loop of a run in an SDL window.

use super::{Session, Signals};
use crate::{App, Error, Result, Runner, WindowRequests, app::create_control_event};
use display::{Window, WindowOptions};
use input::{Device, Event, Input, SdlAdapter};
use std::{mem, time::Instant};

pub(super) fn run_window<S: 'static>(
    app: &App,
    runner: &mut Runner<S>,
    mut session: Session,
    signals: &Signals,
) -> Result<()> {
    // The first scene may have applied the player's settings.
    let fullscreen = runner.get_window_requests().is_fullscreen;
    let mut window = Window::open(&WindowOptions { fullscreen, backend: app.options.backend, ..app.window.clone() })?;
    run_loop(app, runner, &mut session, &mut window, signals)?;
    runner.backend = window.get_backend();
    session.finish(runner, &mut |canvas| window.capture(canvas))
}

fn run_loop<S: 'static>(
    app: &App,
    runner: &mut Runner<S>,
    session: &mut Session,
    window: &mut Window,
    signals: &Signals,
) -> Result<()> {
    let mut event_pump = window.sdl().event_pump().map_err(Error::other)?;
    // `None` while a script plays.
    let mut adapter: Option<SdlAdapter> = None;
    let mut applied_requests = WindowRequests { is_cursor_visible: true, ..runner.get_window_requests() };
    #[cfg(feature = "audio")]
    let mut speakers = crate::Speakers::new(window.sdl(), runner.get_audio());
    let mut last_frame_start = None;
    loop {
        if adapter.is_none() && !session.is_replaying() {
            adapter = Some(attach_devices(window, runner)?);
            runner.push_system_locale();
            if let Some(notice) = app.takeover_notice {
                let translated = app.translations.as_ref().and_then(|all| all.find_message("notice-replay-ended", &[]));
                runner.get_notices_mut().tell(translated.as_deref().unwrap_or(notice));
            }
        }
        let mut is_close_requested = false;
        while let Some(event) = input::poll_event(&mut event_pump) {
            is_close_requested |= matches!(event, sdl2::event::Event::Quit { .. });
            adapter.iter_mut().for_each(|adapter| adapter.handle(&event, runner.get_input_mut()));
        }
        update_view(window, runner, adapter.as_mut());
        // During a replay the player could not answer a dialog, so the scenes are not asked.
        if signals.is_received() || is_close_requested && adapter.is_none() {
            let has_unseen_input = !runner.has_quit() && !runner.get_input_mut().queued().is_empty();
            return if has_unseen_input { session.run_tick(runner) } else { Ok(()) };
        }
        if is_close_requested {
            runner.push_event(Event::CloseRequest);
        }

        let frame_start = Instant::now();
        let elapsed = frame_start - last_frame_start.replace(frame_start).unwrap_or(frame_start);
        runner.backend = window.get_backend();
        let canvas = runner.run_frame_with(elapsed, |runner| match adapter {
            Some(_) => session.run_tick(runner),
            None => run_scripted_tick(runner, session, window),
        })?;
        let work_duration = frame_start.elapsed();
        {
            profiling::scope!("present");
            window.present(canvas)?;
        }
        runner.record_frame_cost(work_duration, window.get_stats().draw_calls);
        if let Some(timings) = &mut session.timings {
            timings.frames.push(work_duration + window.get_present_duration());
            timings.frame_intervals.push(elapsed);
        }
        profiling::finish_frame!();
        if runner.has_quit() {
            return Ok(());
        }

        match &mut adapter {
            Some(adapter) => adapter.apply_requests(runner.get_input_mut()),
            None => resize_to_script(window, runner.get_input_mut()),
        }
        let requests = runner.get_window_requests();
        apply_window_requests(window, mem::replace(&mut applied_requests, requests), requests);
        #[cfg(feature = "audio")]
        speakers.update();
    }
}

fn run_scripted_tick<S: 'static>(runner: &mut Runner<S>, session: &mut Session, window: &mut Window) -> Result<()> {
    if session.advance_script(runner, &mut |canvas| window.capture(canvas))? {
        session.run_tick(runner)?;
        // Most recordings end with the window being closed, and the player takes over there.
        runner.cancel_accepted_close();
    }
    Ok(())
}

fn attach_devices<S: 'static>(window: &mut Window, runner: &mut Runner<S>) -> Result<SdlAdapter> {
    // No real device would release what a script left held.
    let input = runner.get_input_mut();
    for (control, device) in input.held_controls().collect::<Vec<_>>() {
        input.push(create_control_event(control, if let Device::Pad(player) = device { player } else { 1 }, false));
    }
    let mut adapter = SdlAdapter::new(window.sdl())?;
    update_view(window, runner, Some(&mut adapter));
    Ok(adapter)
}

fn update_view<S: 'static>(window: &mut Window, runner: &mut Runner<S>, adapter: Option<&mut SdlAdapter>) {
    let (window_size, pixel_size) = (window.sdl_window().size().into(), window.viewport().drawable().into());
    match adapter {
        Some(adapter) => {
            runner.set_window_size(window_size, pixel_size);
            adapter.set_view(runner.get_pointer_transform(), runner.get_input_mut());
        }
        None => runner.set_output_size(window_size, pixel_size),
    }
}

fn resize_to_script(window: &mut Window, input: &Input) {
    if let Some([width, height]) = input.window_size()
        && window.sdl_window().size() != (width, height)
        && let Err(cause) = window.sdl_window().set_size(width, height)
    {
        log::warn!("cannot resize the window to the script's {width} x {height}: {cause}");
    }
}

fn apply_window_requests(window: &mut Window, previous: WindowRequests, current: WindowRequests) {
    if current.is_cursor_visible != previous.is_cursor_visible {
        window.sdl().mouse().show_cursor(current.is_cursor_visible);
    }
    if current.is_fullscreen != previous.is_fullscreen
        && let Err(error) = window.set_fullscreen(current.is_fullscreen)
    {
        log::warn!("{error}");
    }
}
