//! The atlas's pages on the GPU.

use super::{
    atlas::{Atlas, AtlasLocation},
    state::{Framebuffer, PAGE_UNIT, PixelTransfer, generate_object, get_integer, get_page_unit},
};
use crate::{
    Error, Result,
    resource::{Pixel, TextureData, Usage, check_size},
};
use gl::types::GLuint;
use std::{ptr, sync::Arc};

#[derive(Clone, Copy, Default)]
struct PageTexture {
    /// Zero for a page that does not exist.
    id: GLuint,
    /// Zero unless the page is a target.
    framebuffer: GLuint,
    size: [u32; 2],
    is_linear: bool,
    /// For a dynamic texture or a target: the version of its pixels in memory that was last uploaded.
    version: u64,
    /// For a target: whether it was drawn into after its pixels were last downloaded.
    is_modified: bool,
}

pub(super) struct TextureCache {
    pub atlas: Atlas,
    pages: Vec<PageTexture>,
    max_side: u32,
}

impl TextureCache {
    pub fn new() -> Self {
        Self { atlas: Atlas::default(), pages: Vec::new(), max_side: get_integer(gl::MAX_TEXTURE_SIZE) as u32 }
    }

    /// Sets `locations` to the location of each of `textures`, uploading those that are new or modified.
    pub fn upload_textures(&mut self, textures: &[Arc<TextureData>], locations: &mut Vec<AtlasLocation>) -> Result<()> {
        let (mut transfer, mut has_removed_expired) = (None, false);
        locations.clear();
        for data in textures {
            let location = match self.atlas.get_location(data) {
                Some(location) => location,
                None => {
                    if !std::mem::replace(&mut has_removed_expired, true) {
                        self.remove_expired();
                    }
                    transfer.get_or_insert_with(PixelTransfer::begin_unpack);
                    self.add_texture(data)?
                }
            };
            let page = &mut self.pages[location.page as usize];
            if let Some(store) = data.get_store()
                && let Some(rows) = store.find_modified_rows(std::mem::replace(&mut page.version, store.version))
            {
                transfer.get_or_insert_with(PixelTransfer::begin_unpack);
                let pixels = &store.pixels[rows.start * data.size[0] as usize..];
                page.write_rect([0, rows.start as u16], [data.size[0], rows.len() as u32], pixels);
            }
            locations.push(location);
        }
        Ok(())
    }

    fn add_texture(&mut self, data: &Arc<TextureData>) -> Result<AtlasLocation> {
        check_size(data.size[0], data.size[1], self.max_side)?;
        let (location, page_size) = self.atlas.add_texture(data);
        self.pages.resize(self.pages.len().max(location.page as usize + 1), PageTexture::default());
        let page = &mut self.pages[location.page as usize];
        if page.id == 0 {
            *page = PageTexture::new(page_size);
        }
        match data.usage {
            Usage::Static => page.write_rect(location.corner, data.size, &data.static_pixels),
            Usage::Target => page.create_framebuffer(),
            Usage::Dynamic => {}
        }
        Ok(location)
    }

    /// Binds `page` to the unit for page `index` of a call, and returns the size of one of its texels.
    pub fn bind_page(&mut self, index: usize, page: u32, is_linear: bool) -> [f32; 2] {
        let page = &mut self.pages[page as usize];
        // SAFETY: the context is current, and the texture is ours.
        unsafe {
            if index != 0 {
                gl::ActiveTexture(gl::TEXTURE0 + get_page_unit(index));
            }
            gl::BindTexture(gl::TEXTURE_2D, page.id);
            if std::mem::replace(&mut page.is_linear, is_linear) != is_linear {
                set_filter(is_linear);
            }
            if index != 0 {
                gl::ActiveTexture(gl::TEXTURE0 + PAGE_UNIT);
            }
        }
        page.size.map(|side| 1.0 / side as f32)
    }

    /// Binds a target's page for drawing, until the result is dropped.
    pub fn bind_target(&mut self, page: u32) -> Result<Framebuffer> {
        let page = &mut self.pages[page as usize];
        let binding = Framebuffer::bind(page.framebuffer);
        page.is_modified = true;
        // SAFETY: the context is current.
        if unsafe { gl::CheckFramebufferStatus(gl::FRAMEBUFFER) } != gl::FRAMEBUFFER_COMPLETE {
            let [width, height] = page.size;
            return Err(Error::System(format!("the GL driver cannot draw into a target of {width} x {height}")));
        }
        Ok(binding)
    }

    /// Copies the pixels of a target to memory, if this renderer has changed them.
    pub fn download_target(&mut self, data: &Arc<TextureData>) {
        let Some(page) = self.atlas.get_location(data).map(|location| &mut self.pages[location.page as usize]) else {
            return;
        };
        if std::mem::take(&mut page.is_modified) {
            let _binding = Framebuffer::bind(page.framebuffer);
            data.write_pixels(0..data.size[1] as usize, |pixels| read_framebuffer(data.size.into(), pixels));
            page.version = data.get_store().map_or(0, |store| store.version);
        }
    }

    pub fn remove_expired(&mut self) {
        self.atlas.remove_expired(|page| std::mem::take(&mut self.pages[page as usize]).delete());
    }

    pub fn delete(&mut self) {
        self.pages.drain(..).for_each(PageTexture::delete);
    }
}

/// Reads the bound framebuffer into `pixels`, starting with GL's first row.
pub(super) fn read_framebuffer((width, height): (u32, u32), pixels: &mut [Pixel]) {
    assert!(pixels.len() >= width as usize * height as usize);
    let _transfer = PixelTransfer::begin_pack();
    // SAFETY: the context is current, packing is tight, and `pixels` is long enough.
    unsafe { gl::ReadPixels(0, 0, width as _, height as _, gl::BGRA, gl::UNSIGNED_BYTE, pixels.as_mut_ptr().cast()) };
}

impl PageTexture {
    fn new(size: [u32; 2]) -> Self {
        let (id, [width, height]) = (generate_object(gl::GenTextures), size.map(|side| side as i32));
        // SAFETY: the context is current, and with no unpack buffer bound a null pointer means no pixels.
        unsafe {
            gl::BindTexture(gl::TEXTURE_2D, id);
            // The unsized format lets a driver store BGRA without conversion.
            gl::TexImage2D(
                gl::TEXTURE_2D,
                0,
                gl::RGBA as _,
                width,
                height,
                0,
                gl::BGRA,
                gl::UNSIGNED_BYTE,
                ptr::null(),
            );
            gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_MAX_LEVEL, 0);
            gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE as _);
            gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE as _);
        }
        set_filter(false);
        Self { id, size, ..Self::default() }
    }

    /// Call it while a `PixelTransfer` for unpacking exists.
    fn write_rect(&self, corner: [u16; 2], size: [u32; 2], pixels: &[Pixel]) {
        assert!(pixels.len() >= size[0] as usize * size[1] as usize);
        let ([x, y], [width, height]) = (corner.map(i32::from), size.map(|side| side as i32));
        // SAFETY: the context is current, unpacking is tight, and `pixels` is long enough.
        unsafe {
            gl::BindTexture(gl::TEXTURE_2D, self.id);
            gl::TexSubImage2D(
                gl::TEXTURE_2D,
                0,
                x,
                y,
                width,
                height,
                gl::BGRA,
                gl::UNSIGNED_BYTE,
                pixels.as_ptr().cast(),
            );
        }
    }

    fn create_framebuffer(&mut self) {
        self.framebuffer = generate_object(gl::GenFramebuffers);
        let _binding = Framebuffer::bind(self.framebuffer);
        // SAFETY: the context is current, both objects are ours, and the colour has the four numbers that GL reads.
        unsafe {
            gl::FramebufferTexture2D(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, gl::TEXTURE_2D, self.id, 0);
            gl::Disable(gl::SCISSOR_TEST);
            gl::ClearBufferfv(gl::COLOR, 0, [0.0; 4].as_ptr());
        }
    }

    fn delete(self) {
        // SAFETY: the context is current. Each object is ours or zero, which GL ignores.
        unsafe {
            gl::DeleteFramebuffers(1, &self.framebuffer);
            gl::DeleteTextures(1, &self.id);
        }
    }
}

fn set_filter(is_linear: bool) {
    let filter = if is_linear { gl::LINEAR } else { gl::NEAREST };
    for parameter in [gl::TEXTURE_MIN_FILTER, gl::TEXTURE_MAG_FILTER] {
        // SAFETY: the context is current.
        unsafe { gl::TexParameteri(gl::TEXTURE_2D, parameter, filter as _) };
    }
}
