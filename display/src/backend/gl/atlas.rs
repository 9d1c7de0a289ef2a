//! Assigns each texture a location on an atlas page. It makes no GL calls.
//!
//! Textures are packed with no padding, since the shaders never sample outside a drawn region.

use crate::{
    cache::WeakMap,
    resource::{TextureData, Usage},
};
use etagere::{AllocId, AtlasAllocator, size2};
use std::sync::Arc;

const SHARED_PAGE_SIDE: u32 = 2048;
/// A texture with a longer side gets a page of its own, as does one whose pixels change.
const MAX_SHARED_SIDE: u32 = 1024;

#[derive(Clone, Copy, Debug)]
pub(super) struct AtlasLocation {
    pub page: u32,
    pub corner: [u16; 2],
}

struct Page {
    size: [u32; 2],
    /// `None` for a page that holds one texture.
    allocator: Option<AtlasAllocator>,
}

#[derive(Default)]
pub(super) struct Atlas {
    pages: Vec<Option<Page>>,
    entries: WeakMap<TextureData, (AtlasLocation, Option<AllocId>)>,
}

impl Atlas {
    pub fn get_location(&self, data: &Arc<TextureData>) -> Option<AtlasLocation> {
        self.entries.get(data).map(|(location, _)| *location)
    }

    /// Allocates space for `data`, on a new page if necessary. Also returns the size of that page.
    pub fn add_texture(&mut self, data: &Arc<TextureData>) -> (AtlasLocation, [u32; 2]) {
        let is_shared = data.usage == Usage::Static && data.size[0].max(data.size[1]) <= MAX_SHARED_SIDE;
        let mut allocation = if is_shared { self.allocate(data.size) } else { None };
        if is_shared && allocation.is_none() {
            let allocator = Some(AtlasAllocator::new(size2(SHARED_PAGE_SIDE as i32, SHARED_PAGE_SIDE as i32)));
            self.add_page(Page { size: [SHARED_PAGE_SIDE; 2], allocator });
            allocation = self.allocate(data.size);
        }
        let (location, id, page_size) = match allocation {
            Some((location, id)) => (location, Some(id), [SHARED_PAGE_SIDE; 2]),
            None => {
                let page = self.add_page(Page { size: data.size, allocator: None });
                (AtlasLocation { page, corner: [0; 2] }, None, data.size)
            }
        };
        self.entries.get_or_create(data, || (location, id));
        (location, page_size)
    }

    /// Frees the space of dropped textures, and calls `delete_page` for each page that becomes empty. One shared page
    /// is kept, so that a texture that is recreated in each frame does not also recreate a page.
    pub fn remove_expired(&mut self, mut delete_page: impl FnMut(u32)) {
        for (location, id) in self.entries.remove_expired() {
            let has_other_shared_page =
                self.pages.iter().flatten().filter(|page| page.allocator.is_some()).nth(1).is_some();
            let page = &mut self.pages[location.page as usize];
            if let (Some(Page { allocator: Some(allocator), .. }), Some(id)) = (&mut *page, id) {
                allocator.deallocate(id);
                if !allocator.is_empty() || !has_other_shared_page {
                    continue;
                }
            }
            *page = None;
            delete_page(location.page);
        }
    }

    pub fn count_textures(&self) -> usize {
        self.entries.len()
    }

    /// Returns the total and the allocated number of pixels of each page.
    pub fn list_page_usage(&self) -> impl Iterator<Item = (u64, u64)> {
        self.pages.iter().flatten().map(|Page { size: [width, height], allocator }| {
            let pixel_count = u64::from(width * height);
            (pixel_count, allocator.as_ref().map_or(pixel_count, |allocator| allocator.allocated_space() as u64))
        })
    }

    fn allocate(&mut self, [width, height]: [u32; 2]) -> Option<(AtlasLocation, AllocId)> {
        self.pages.iter_mut().zip(0..).find_map(|(page, index)| {
            let allocation = page.as_mut()?.allocator.as_mut()?.allocate(size2(width as i32, height as i32))?;
            let corner = allocation.rectangle.min.to_array().map(|coordinate| coordinate as u16);
            Some((AtlasLocation { page: index, corner }, allocation.id))
        })
    }

    fn add_page(&mut self, page: Page) -> u32 {
        let index = self.pages.iter().position(Option::is_none).unwrap_or_else(|| {
            self.pages.push(None);
            self.pages.len() - 1
        });
        self.pages[index] = Some(page);
        index as u32
    }
}
