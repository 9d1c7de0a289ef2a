//! The canvas element: its size, its pixels, its cursor and fullscreen mode.

use super::{call_optional_method, convert_exception, get_document, get_window};
use crate::{Error, Result, WindowRequests};
use display::{AlphaMode, Canvas, ChannelOrder, CpuRenderer, Image, PixelBuffer};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

/// One thread rasterises every pixel, so beyond this many the browser scales the frame up.
const MAX_PIXEL_COUNT: f64 = 2560.0 * 1440.0;

pub(super) struct Surface {
    pub element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    renderer: CpuRenderer,
    pixels: Vec<u8>,
    applied_requests: WindowRequests,
    /// A browser allows fullscreen mode only shortly after a gesture, so the next one repeats the request.
    is_fullscreen_pending: bool,
}

impl Surface {
    pub fn find() -> Result<Self> {
        let element = get_document().get_element_by_id("game").and_then(|element| element.dyn_into().ok());
        let element: HtmlCanvasElement = element.ok_or_else(|| Error::other("the page has no <canvas id=\"game\">"))?;
        let options = js_sys::JSON::parse(r#"{"alpha": false}"#);
        let context = options.and_then(|options| element.get_context_with_context_options("2d", &options));
        let context =
            context.map_err(convert_exception)?.ok_or_else(|| Error::other("the canvas has no 2D context"))?;
        Ok(Self {
            element,
            context: context.unchecked_into(),
            renderer: CpuRenderer::with_thread_count(1),
            pixels: Vec::new(),
            applied_requests: WindowRequests { is_fullscreen: false, is_cursor_visible: true },
            is_fullscreen_pending: false,
        })
    }

    /// Returns the element's size in CSS pixels, and the size to render at.
    pub fn measure_sizes(&self) -> [[u32; 2]; 2] {
        let css_size = [self.element.client_width(), self.element.client_height()].map(|side| f64::from(side.max(1)));
        let density = get_window().device_pixel_ratio().min((MAX_PIXEL_COUNT / (css_size[0] * css_size[1])).sqrt());
        [1.0, density].map(|scale| css_size.map(|side| ((side * scale).round() as u32).clamp(1, Image::MAX_SIDE)))
    }

    pub fn present(&mut self, canvas: &Canvas) -> Result<()> {
        profiling::scope!("present");
        let size @ (width, height) = canvas.viewport().drawable();
        if (self.element.width(), self.element.height()) != size {
            self.element.set_width(width);
            self.element.set_height(height);
        }
        let stride = width as usize * 4;
        self.pixels.resize(stride * height as usize, 0);
        let output = PixelBuffer::new(&mut self.pixels, size, stride, ChannelOrder::Rgba, AlphaMode::Opaque)?;
        self.renderer.render(canvas, output).map_err(|error| match error {
            display::Error::ShaderNeedsGl => {
                Error::other("GLSL shaders are not supported in a browser, which has only the CPU back end")
            }
            error => error.into(),
        })?;
        let image = ImageData::new_with_u8_clamped_array_and_sh(Clamped(&self.pixels), width, height);
        image.and_then(|image| self.context.put_image_data(&image, 0.0, 0.0)).map_err(convert_exception)
    }

    pub fn apply_requests(&mut self, requests: WindowRequests) {
        let previous = std::mem::replace(&mut self.applied_requests, requests);
        if requests.is_cursor_visible != previous.is_cursor_visible {
            _ = self.element.style().set_property("cursor", if requests.is_cursor_visible { "" } else { "none" });
        }
        let is_fullscreen = get_document().fullscreen_element().is_some();
        if requests.is_fullscreen != previous.is_fullscreen {
            self.is_fullscreen_pending = requests.is_fullscreen;
            if !requests.is_fullscreen && is_fullscreen {
                call_optional_method(&get_document(), "exitFullscreen", &[]);
            }
            self.request_pending_fullscreen();
        }
        self.is_fullscreen_pending &= !is_fullscreen;
    }

    /// The whole document goes fullscreen, so that the text field and the page's messages stay usable.
    pub fn request_pending_fullscreen(&self) {
        if let Some(root) = get_document().document_element().filter(|_| self.is_fullscreen_pending) {
            call_optional_method(&root, "requestFullscreen", &[]);
        }
    }
}
