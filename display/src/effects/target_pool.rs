use crate::{
    Canvas, Image, Target,
    cache::{LruCache, compute_hash},
};
use common::Vec2;
use parking_lot::Mutex;

/// Intermediate targets, kept while frames use them.
pub(super) struct TargetPool(Mutex<LruCache<Target>>);

impl Default for TargetPool {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(0)))
    }
}

impl TargetPool {
    /// Returns the target of at least `size` pixels that `index` identifies. Its contents are unspecified.
    pub fn get_target(&self, canvas: &Canvas, size: Vec2, index: u32) -> Target {
        let [width, height] = [size.x, size.y].map(|side| (side.ceil() as u32).clamp(1, Image::MAX_SIDE));
        let create_target = |used_bytes: &mut usize| {
            *used_bytes += 1;
            Target::new(width, height).expect("the size was clamped")
        };
        let key = compute_hash((width, height, index), []);
        self.0.lock().get_or_create(key, Some(canvas.list.frame_id), create_target).0.clone()
    }
}
