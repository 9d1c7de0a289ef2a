use super::states::States;
use std::sync::Arc;

/// The states that ended during one [`update`](super::Sprite::update).
#[derive(Clone, Debug)]
pub struct Events<Id> {
    /// With the first state that ended and the number of ends, these tell the whole way that the sprite went.
    states: Option<Arc<States<Id>>>,
    first: usize,
    ends: u64,
}

/// A state that reached its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateEnd<'a, Id> {
    /// Which one.
    pub state: &'a Id,
    /// How often: a long update can pass the end of a loop many times.
    pub count: u64,
    /// The state that the sprite switched to each time. There is none after a loop or a hold.
    pub switched_to: Option<&'a Id>,
}

impl<Id> Events<Id> {
    pub(super) const NONE: Self = Self { states: None, first: 0, ends: 0 };

    pub(super) fn new(states: &Arc<States<Id>>, first: usize, ends: u64) -> Self {
        Self { states: (ends > 0).then(|| Arc::clone(states)), first, ends }
    }

    /// Whether nothing ended.
    pub fn is_empty(&self) -> bool {
        self.ends == 0
    }

    /// Whether this state ended.
    pub fn ended<Q>(&self, state: Q) -> bool
    where
        Id: PartialEq<Q>,
    {
        self.iter().any(|end| *end.state == state)
    }

    /// Each state that ended, once, in the order of their first ends.
    pub fn iter(&self) -> impl Iterator<Item = StateEnd<'_, Id>> {
        let nodes = self.states.as_deref().map_or(&[][..], |states| &states.0);
        let way = std::iter::successors(nodes.get(self.first), move |node| nodes.get(node.next?));
        let mut on_ring = 0;
        way.zip((1..=self.ends).rev()).map_while(move |(node, ends_left)| {
            on_ring += u64::from(node.lap.is_some());
            let count = match node.lap {
                Some(lap) if on_ring > lap.states => return None,
                Some(lap) => ends_left.div_ceil(lap.states),
                None => 1,
            };
            Some(StateEnd { state: &node.id, count, switched_to: node.next.and(node.state.next.as_ref()) })
        })
    }
}
