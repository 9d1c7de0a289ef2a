//! The cache of formatted messages, which lets a repeated lookup allocate nothing.

use super::{Argument, text::FormattedMessage};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{hash::BuildHasher, mem, sync::Arc};

/// Two generations of entries. When the current one is full it replaces the previous one, so an entry survives while it
/// is used once in each generation.
#[derive(Default)]
pub(super) struct MessageCache {
    current: FxHashMap<u64, Arc<FormattedMessage>>,
    previous: FxHashMap<u64, Arc<FormattedMessage>>,
}

impl MessageCache {
    /// Returns the entry for `id` and `arguments`, calling `create` on a miss. `capacity` is the size of a generation.
    pub fn get_or_create(
        &mut self,
        id: &str,
        arguments: &[(&str, Argument)],
        capacity: usize,
        create: impl FnOnce() -> FormattedMessage,
    ) -> Arc<FormattedMessage> {
        let key = FxBuildHasher.hash_one((id, arguments));
        let is_match = |message: &FormattedMessage| {
            let stored = message.arguments.iter().map(|(name, value)| (&**name, value));
            *message.id == *id && stored.eq(arguments.iter().map(|(name, value)| (*name, value)))
        };
        if let Some(message) = self.current.get(&key).filter(|message| is_match(message)) {
            return message.clone();
        }
        let message = self.previous.remove(&key).filter(|message| is_match(message));
        let message = message.unwrap_or_else(|| Arc::new(create()));
        if self.current.len() >= capacity {
            mem::swap(&mut self.current, &mut self.previous);
            self.current.clear();
        }
        self.current.insert(key, message.clone());
        message
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changing_argument_neither_grows_the_cache_nor_evicts_a_message_in_use() {
        let (mut cache, mut miss_count) = (MessageCache::default(), 0);
        for time in 0..1000 {
            for (id, value) in [("title", 0), ("timer", time)] {
                cache.get_or_create(id, &[("value", value.into())], 8, || {
                    miss_count += 1;
                    let arguments = vec![("value".into(), value.into())];
                    FormattedMessage { string: String::new(), id: id.into(), arguments, translations: <_>::default() }
                });
            }
        }
        assert_eq!(miss_count, 1 + 1000);
        assert!(cache.current.len() + cache.previous.len() <= 16);
    }
}
