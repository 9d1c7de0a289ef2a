//! The window.

use crate::{Options, document::Document, outlines};
use engine::{
    App, Camera, Canvas, Color, Font, Frame, Image, Key, Live, MouseButton, Rect, Report, Resolution, Result, Scene,
    Texture, Tick, Vec2, vec2,
};
use std::time::Duration;

pub const KEYS: &str = "Drag: pan   Wheel, + -: zoom   F: fit   1: true size   C: collision shapes   Space: pause, play   \
    Up, Down: tags   Left, Right: frames   Esc: quit";

const BAR_HEIGHT: f32 = 52.0;
const MARGIN: f32 = 12.0;
/// The most warnings in the banner. All of them are printed at the start.
const MAX_WARNINGS: usize = 8;
const PANEL: Color = Color::hex(0x161a22);

pub fn create_viewer(document: Live<Document>, options: Options) -> Result<(App, Viewer)> {
    let checkerboard = Image::from_fn(2, 2, |x, y| Color::hex(if x == y { 0x555a64 } else { 0x4b5059 }))?;
    let app = App::new(format!("view: {}", options.file.display()), [1100, 700]).resolution(Resolution::Native);
    let viewer = Viewer {
        is_paused: options.frame.is_some(),
        document,
        options,
        camera: Camera::default(),
        is_fitted: true,
        shows_outlines: false,
        pointer: None,
        time: Duration::ZERO,
        checkerboard: checkerboard.into(),
        font: Font::default(),
    };
    Ok((app, viewer))
}

pub struct Viewer {
    document: Live<Document>,
    options: Options,
    camera: Camera,
    /// Whether the camera still follows the window's size, because the user has not moved it.
    is_fitted: bool,
    is_paused: bool,
    shows_outlines: bool,
    /// Where the pointer was a tick ago.
    pointer: Option<Vec2>,
    time: Duration,
    checkerboard: Texture,
    font: Font,
}

impl Scene for Viewer {
    fn enter(&mut self, tick: &mut Tick) -> Result<()> {
        self.fit_camera(tick.size());
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick) -> Result<()> {
        let tag = if let Document::Sheet(player) = &*self.document { player.selection } else { 0 };
        let was_reloaded = self.document.update(tick.dt);
        self.move_camera(tick);
        let pressed = |key: Key| tick.input.pressed(key);
        self.is_paused ^= pressed(Key::Space);
        self.shows_outlines ^= pressed(Key::C);
        let dt = if self.is_paused { Duration::ZERO } else { tick.dt };
        self.time += dt;
        if let Document::Sheet(player) = &mut *self.document {
            let steps = |back, on| isize::from(pressed(on)) - isize::from(pressed(back));
            if was_reloaded && tag > 0 {
                player.step_tags(tag as isize)?;
            }
            // A tag with a repeat count plays again, so that it can be studied.
            if steps(Key::Up, Key::Down) != 0 || player.sprite.is_finished() {
                player.step_tags(steps(Key::Up, Key::Down))?;
                self.is_paused = false;
            }
            player.sprite.update(dt);
            if steps(Key::Left, Key::Right) != 0 {
                player.step_frames(steps(Key::Left, Key::Right))?;
                self.is_paused = true;
            }
        }
        if let Document::Sound(sound) = &*self.document
            && pressed(Key::Space)
        {
            tick.audio.play(sound);
            self.is_paused = false;
        }
        if pressed(Key::Escape) {
            tick.quit();
        }
        Ok(())
    }

    fn report(&self, (): &(), report: &mut Report) {
        report.field("status", self.format_status());
        report.field("error", self.document.error().map(ToString::to_string));
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        canvas.clear(Color::hex(0x2a2e37));
        canvas.with_camera(&self.camera, |canvas| {
            let (area, fit) = self.options.get_framing(&self.document);
            if let Some(page) = Rect::at([0.0, 0.0], fit.bounds(area).size()).intersection(canvas.visible()) {
                match self.options.background.or(self.document.get_background()) {
                    Some(color) => _ = canvas.rect(page, color),
                    None => {
                        _ = canvas
                            .draw(&self.checkerboard, page.min())
                            .size(page.size())
                            .repeat([24.0 / self.camera.zoom; 2])
                    }
                }
            }
            canvas.with_transform(fit, |canvas| {
                self.document.draw(canvas, self.time);
                if self.shows_outlines {
                    outlines::draw_outlines(canvas, &self.document);
                }
            });
        });
        let bar = Rect::new(0.0, canvas.size().y - BAR_HEIGHT, canvas.size().x, BAR_HEIGHT);
        canvas.rect(bar, PANEL);
        canvas.text(&self.font, &self.format_status(), [MARGIN, bar.y + 6.0]).size(15.0).color(Color::WHITE);
        canvas.text(&self.font, KEYS, [MARGIN, bar.y + 29.0]).size(13.0).color(Color::hex(0x9aa4b5));
        if let Some(error) = self.document.error() {
            self.draw_banner(canvas, &format!("Showing the last good version. {error}"), Color::hex(0x9c2430));
        } else if let warnings @ [_, ..] = &self.document.list_warnings()[..] {
            self.draw_banner(canvas, &warnings[..warnings.len().min(MAX_WARNINGS)].join("\n"), Color::hex(0x6b5013));
        }
    }
}

impl Viewer {
    fn fit_camera(&mut self, window: Vec2) {
        let (area, fit) = self.options.get_framing(&self.document);
        let size = fit.bounds(area).size().sup(&vec2(1.0, 1.0));
        let zoom = (window - vec2(0.0, BAR_HEIGHT)).add_scalar(-2.0 * MARGIN).component_div(&size).min().max(1e-4);
        // Whole zooms keep pixel art even.
        let zoom = if zoom > 1.0 { zoom.floor() } else { zoom };
        self.camera = Camera { zoom, ..Camera::new(size / 2.0 + vec2(0.0, BAR_HEIGHT / 2.0 / zoom)) };
    }

    fn move_camera(&mut self, tick: &Tick) {
        let (input, window, before) = (&*tick.input, tick.size(), self.camera);
        let dragged = input.pointer().zip(self.pointer).filter(|_| input.held(MouseButton::Left));
        self.camera.position -= dragged.map_or(Vec2::zeros(), |(now, then)| now - then) / self.camera.zoom;
        self.pointer = input.pointer();
        let zoom_steps = input.wheel().y + f32::from(input.pressed(Key::Equals)) - f32::from(input.pressed(Key::Minus));
        if zoom_steps != 0.0 || input.pressed(Key::Num1) {
            // The point under the pointer stays there.
            let pivot = input.pointer().unwrap_or(window / 2.0);
            let anchor = self.camera.to_world(pivot, window);
            let zoom = if zoom_steps == 0.0 { 1.0 } else { self.camera.zoom * 1.25_f32.powf(zoom_steps) };
            self.camera.zoom = zoom.clamp(1e-4, 1000.0);
            self.camera.position += anchor - self.camera.to_world(pivot, window);
        }
        self.is_fitted = self.is_fitted && self.camera == before || input.pressed(Key::F);
        if self.is_fitted {
            self.fit_camera(window);
        }
    }

    fn format_status(&self) -> String {
        let size = self.document.get_bounds().size();
        let mut status = format!("{} x {}   {:.0}%", size.x, size.y, self.camera.zoom * 100.0);
        if let Document::Sheet(player) = &*self.document {
            let (frame, last, tags) =
                (player.get_frame_index(), player.sheet.frames().len() - 1, player.sheet.tags().len());
            status += &match player.get_tag() {
                Some(tag) => format!("   tag {} of {tags}: {}", player.selection, tag.name),
                None => format!("   all frames ({tags} tags)"),
            };
            status += &format!("   frame {frame} of 0-{last}, {} ms", player.sprite.frame().time.as_millis());
        }
        status + if self.is_paused { "   paused" } else { "" }
    }

    fn draw_banner(&self, canvas: &mut Canvas, message: &str, color: Color) {
        let width = canvas.size().x;
        let style = engine::display::TextStyle { size: 15.0, wrap: Some(width - 2.0 * MARGIN), ..Default::default() };
        let layout = self.font.layout(message, style);
        canvas.rect([0.0, 0.0, width, layout.size().y + 2.0 * MARGIN], color);
        canvas.text_layout(&layout, [MARGIN, MARGIN]).color(Color::WHITE);
    }
}
