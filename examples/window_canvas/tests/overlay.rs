//! Overlays on real SDL renderers. The tests are here because this crate's `sdl2` can link a `WindowCanvas`.
//!
//! They need a display, since SDL's offscreen driver cannot resize a window.

use engine::display::{CanvasOverlay, CpuRenderer};
use engine::menu::{EditBox, Menu, Page};
use engine::{Canvas, Color, Font, MenuOverlay, Rect, vec2};
use sdl2::event::Event;
use sdl2::keyboard::{Mod, Scancode};
use sdl2::{EventPump, Sdl, mouse::MouseButton, pixels::PixelFormatEnum, render::WindowCanvas};

const BACKGROUND: Color = Color::rgb(20, 90, 160);

fn create_host(sdl: &Sdl, driver: &str) -> WindowCanvas {
    let index = sdl2::render::drivers().position(|info| info.name == driver).unwrap() as u32;
    let window = sdl.video().unwrap().window("host", 400, 300).resizable().build().unwrap();
    window.into_canvas().index(index).build().unwrap()
}

fn draw_scene(canvas: &mut Canvas, caret_x: f32) {
    canvas.rect(Rect::at([0.0, 0.0], canvas.size()), Color::BLACK.faded(0.4));
    canvas.circle(canvas.size() / 2.0, 50.0, Color::rgba(255, 200, 0, 150));
    canvas.text(&Font::default(), "Paused", [130.0, 70.0]);
    canvas.rect([caret_x, 10.0, 1.0, 20.0], Color::WHITE);
}

/// Draws a frame, and compares the viewport's pixels with the same scene drawn directly over the background.
fn assert_frame(host: &mut WindowCanvas, overlay: &mut CanvasOverlay, caret_x: f32) {
    host.set_draw_color((BACKGROUND.r, BACKGROUND.g, BACKGROUND.b));
    host.clear();
    let read_state = |host: &WindowCanvas| {
        (host.viewport(), host.scale(), host.logical_size(), host.clip_rect(), host.draw_color(), host.blend_mode())
    };
    let (state, mut canvas) = (read_state(host), Canvas::new(overlay.get_viewport(host)));
    draw_scene(&mut canvas, caret_x);
    overlay.render(&canvas, host).unwrap();
    assert_eq!(read_state(host), state);

    canvas.clear(BACKGROUND);
    draw_scene(&mut canvas, caret_x);
    let expected = CpuRenderer::new().capture(&canvas).unwrap();
    let (actual, stride) =
        (host.read_pixels(None, PixelFormatEnum::RGBA32).unwrap(), 4 * host.output_size().unwrap().0 as usize);
    for (y, (actual, expected)) in
        actual.chunks(stride).zip(expected.rgba().chunks(4 * expected.width() as usize)).enumerate()
    {
        // SDL's software blending truncates, and straight alpha rounds once more.
        let position = actual.iter().zip(expected).position(|(actual, expected)| actual.abs_diff(*expected) > 3);
        assert_eq!(position.map(|offset| offset / 4), None, "in row {y}");
    }
}

fn check_pixels(host: &mut WindowCanvas, events: &mut EventPump) {
    let mut overlay = CanvasOverlay::new(host);
    assert_frame(host, &mut overlay, 10.0);
    assert_frame(host, &mut overlay, 20.0);
    // The caret's tile, and those under the text, whose font is new in each frame.
    assert!((1..=4 * 64 * 128).contains(&overlay.get_uploaded_pixel_count()));

    // Scales of 2.5, of 3 with bars at the top and bottom, and of 1.5 after a resize.
    for (window_size, logical_size, expected) in [
        ((400, 300), (160, 120), (400, 300)),
        ((390, 300), (130, 70), (390, 210)),
        ((600, 330), (400, 200), (600, 300)),
    ] {
        host.window_mut().set_size(window_size.0, window_size.1).unwrap();
        host.present();
        events.poll_iter().for_each(drop);
        host.set_logical_size(logical_size.0, logical_size.1).unwrap();
        assert_eq!(overlay.get_viewport(host).drawable(), expected);
        assert_frame(host, &mut overlay, 10.0);
        let corner = vec2(logical_size.0 as f32, logical_size.1 as f32);
        assert_eq!(overlay.get_pointer_transform(host).apply(corner), vec2(expected.0 as f32, expected.1 as f32));
    }

    let mut canvas = Canvas::new(overlay.get_viewport(host));
    canvas.circle([99.0, 99.0], 50.0, Color::WHITE);
    let uploaded_counts =
        [(); 2].map(|()| overlay.render(&canvas, host).map(|()| overlay.get_uploaded_pixel_count()).unwrap());
    assert!(uploaded_counts[0] > 0 && uploaded_counts[1] == 0);
}

fn check_menu(sdl: &Sdl, host: &mut WindowCanvas) {
    let page = Page::new("Paused")
        .item(EditBox::new("Name").on_change(|name| name))
        .button("Quit", "quit".into())
        .on_back("back".into());
    let mut pause = MenuOverlay::<String>::new(sdl, host, Menu::new(page)).unwrap();
    let (timestamp, window_id) = (0, host.window().id());
    let tap_key = |scancode| {
        let (scancode, keycode, keymod, repeat) = (Some(scancode), None, Mod::NOMOD, false);
        [
            Event::KeyDown { timestamp, window_id, keycode, scancode, keymod, repeat },
            Event::KeyUp { timestamp, window_id, keycode, scancode, keymod, repeat },
        ]
    };
    let mut send = |pause: &mut MenuOverlay<String>, events: &[Event]| -> Vec<String> {
        let mut messages = Vec::new();
        for event in events {
            pause.handle_event(event);
            messages.extend(pause.update(host));
            pause.draw(host).unwrap();
        }
        messages
    };
    assert!(send(&mut pause, &tap_key(Scancode::Return)).is_empty() && !pause.is_open());
    assert!(send(&mut pause, &tap_key(Scancode::Escape)).is_empty() && pause.is_open());
    assert_eq!(send(&mut pause, &[Event::TextInput { timestamp, window_id, text: "Żo".into() }]), ["Żo"]);

    let mut report = engine::Report::default();
    pause.menu.report(&mut report);
    // A report is in fractions of the screen, and SDL reports the mouse in the host's logical size.
    let center = report.items().iter().find(|item| item.label == "Quit").unwrap().rect.center();
    let (x, y, which, mouse_btn, clicks) =
        ((center.x * 400.0) as i32, (center.y * 200.0) as i32, 0, MouseButton::Left, 1);
    let click = [
        Event::MouseButtonDown { timestamp, window_id, which, mouse_btn, clicks, x, y },
        Event::MouseButtonUp { timestamp, window_id, which, mouse_btn, clicks, x, y },
    ];
    assert_eq!(send(&mut pause, &click), ["quit"]);
    assert_eq!(send(&mut pause, &tap_key(Scancode::Escape)), ["back"]);
}

/// One test, since SDL runs on one thread.
#[test]
fn an_overlay_is_right_on_the_software_and_gl_drivers() {
    let sdl = sdl2::init().unwrap();
    let mut events = sdl.event_pump().unwrap();
    for driver in ["software", "opengl"] {
        let mut host = create_host(&sdl, driver);
        check_pixels(&mut host, &mut events);
        check_menu(&sdl, &mut host);
    }
}
