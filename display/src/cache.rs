//! Caches keyed by content hash or by handle identity.

use rustc_hash::FxHashMap;
use std::{
    collections::hash_map::Entry,
    hash::{BuildHasher, Hash, Hasher},
    sync::{
        Arc, Weak,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

/// An entry survives eviction for this many frames after it was drawn. More than one, since a font can serve several
/// canvases, each of which counts its own frames.
const PINNED_FRAME_COUNT: u64 = 3;

/// Returns a number that no other call in this process returns.
pub(crate) fn generate_id() -> u64 {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    NEXT_ID.fetch_add(1, Relaxed)
}

/// A second-chance approximation of an LRU cache, keyed by content hash.
///
/// After every `budget` bytes of new entries, it evicts those unused since the previous eviction, except those drawn
/// in the latest frames. It therefore holds about twice `budget`, plus the working set of a frame.
pub(crate) struct LruCache<V> {
    entries: FxHashMap<u64, CacheEntry<V>>,
    budget: usize,
    used_bytes: usize,
    frame_id: u64,
    frame_count: u64,
}

struct CacheEntry<V> {
    value: V,
    is_referenced: bool,
    /// The `frame_count` from which it may be evicted.
    pinned_until: u64,
}

impl<V> LruCache<V> {
    pub fn new(budget: usize) -> Self {
        Self { entries: FxHashMap::default(), budget, used_bytes: 0, frame_id: 0, frame_count: 0 }
    }

    /// Returns the entry for `key`, calling `create` on a miss. Callers add allocated bytes to the returned counter.
    /// `frame_id` identifies the frame that draws the entry, if one does.
    pub fn get_or_create(
        &mut self,
        key: u64,
        frame_id: Option<u64>,
        create: impl FnOnce(&mut usize) -> V,
    ) -> (&mut V, &mut usize) {
        if let Some(frame_id) = frame_id {
            self.frame_count += u64::from(std::mem::replace(&mut self.frame_id, frame_id) != frame_id);
        }
        if self.used_bytes > self.budget {
            let frame_count = self.frame_count;
            self.entries
                .retain(|_, entry| std::mem::take(&mut entry.is_referenced) || entry.pinned_until > frame_count);
            self.used_bytes = 0;
        }
        let create_entry = || CacheEntry { value: create(&mut self.used_bytes), is_referenced: true, pinned_until: 0 };
        let entry = self.entries.entry(key).or_insert_with(create_entry);
        entry.is_referenced = true;
        if frame_id.is_some() {
            entry.pinned_until = self.frame_count + PINNED_FRAME_COUNT;
        }
        (&mut entry.value, &mut self.used_bytes)
    }
}

/// Returns a 64-bit hash whose collisions are rare enough for it to replace the content as a key.
pub(crate) fn compute_hash(content: impl Hash, numbers: impl IntoIterator<Item = f32>) -> u64 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    content.hash(&mut hasher);
    numbers.into_iter().for_each(|number| hasher.write_u32(number.to_bits()));
    hasher.finish()
}

/// A map from `Arc` identity to a value. It does not keep the `Arc`'s content alive.
pub(crate) struct WeakMap<K, V> {
    /// The `Weak` prevents reuse of the address while it is a key.
    entries: FxHashMap<usize, (Weak<K>, V)>,
}

impl<K, V> Default for WeakMap<K, V> {
    fn default() -> Self {
        Self { entries: FxHashMap::default() }
    }
}

impl<K, V> WeakMap<K, V> {
    pub fn get(&self, handle: &Arc<K>) -> Option<&V> {
        self.entries.get(&Arc::as_ptr(handle).addr()).map(|(_, value)| value)
    }

    pub fn get_or_create(&mut self, handle: &Arc<K>, create: impl FnOnce() -> V) -> &mut V {
        let (_, value) = match self.entries.entry(Arc::as_ptr(handle).addr()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert((Arc::downgrade(handle), create())),
        };
        value
    }

    pub fn drain(&mut self) -> impl Iterator<Item = V> {
        self.entries.drain().map(|(_, (_, value))| value)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Removes and returns the values whose handles have all been dropped.
    pub fn remove_expired(&mut self) -> impl Iterator<Item = V> {
        self.entries.extract_if(|_, (handle, _)| handle.strong_count() == 0).map(|(_, (_, value))| value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Requests entries of 10 bytes each, and returns the number of misses.
    fn count_misses(cache: &mut LruCache<()>, keys: std::ops::Range<u64>, frame_id: Option<u64>) -> u64 {
        let mut miss_count = 0;
        for key in keys {
            cache.get_or_create(key, frame_id, |used_bytes| {
                *used_bytes += 10;
                miss_count += 1;
            });
        }
        miss_count
    }

    #[test]
    fn a_frame_larger_than_the_budget_stays_cached() {
        let mut cache = LruCache::new(100);
        assert_eq!(count_misses(&mut cache, 0..1000, Some(1)), 1000);
        for frame_id in 2..10 {
            assert_eq!(count_misses(&mut cache, 0..1000, Some(frame_id)), 0);
        }
    }

    #[test]
    fn entries_that_are_no_longer_drawn_are_evicted() {
        let mut cache = LruCache::new(100);
        count_misses(&mut cache, 0..1000, Some(1));
        for frame_id in 2..100 {
            count_misses(&mut cache, 1000 + frame_id..1001 + frame_id, Some(frame_id));
        }
        // Eviction runs after every 11 entries, and spares the latest 11.
        assert!(cache.entries.len() <= 22, "{} entries", cache.entries.len());
        count_misses(&mut cache, 2000..3000, None);
        assert!(cache.entries.len() <= 22 + PINNED_FRAME_COUNT as usize, "{} entries", cache.entries.len());
    }
}
