//! The states that sprites share, linked by what follows what.
//!
//! Each state has at most one successor, so from any state the way leads along a tail and then stops or goes round a
//! ring. A loop is a ring of one. Knowing the rings lets a long update skip whole laps.

use super::State;
use super::timeline::Timeline;
use crate::{Error, Result};
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

#[derive(Clone, Debug)]
pub(super) struct Node<Id> {
    pub id: Id,
    pub state: State<Id>,
    pub timeline: Timeline,
    /// The state that starts when this one ends. With none, the last frame is held.
    pub next: Option<usize>,
    /// The ring that this state is part of.
    pub lap: Option<Lap>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lap {
    pub states: u64,
    pub length: u64,
}

/// There is always at least one.
#[derive(Clone, Debug)]
pub(super) struct States<Id>(pub Vec<Node<Id>>);

impl<Id> Node<Id> {
    fn new(index: usize, id: Id, state: State<Id>) -> Self {
        Self { id, timeline: state.timeline(), next: state.loops().then_some(index), lap: None, state }
    }
}

impl<Id: Debug> Node<Id> {
    /// Fails if it names a successor that the sprite does not have.
    pub fn check(&self) -> Result<()> {
        match (&self.state.next, self.next) {
            (Some(next), None) => {
                Err(Error::Sprite(format!("state {:?} leads to {next:?}, which the sprite does not have", self.id)))
            }
            _ => Ok(()),
        }
    }
}

impl<Id: PartialEq + Debug> States<Id> {
    pub fn one(id: Id, state: State<Id>) -> Self {
        let mut states = Self(Vec::new());
        states.push(id, state);
        states
    }

    pub fn all(states: impl IntoIterator<Item = (Id, State<Id>)>) -> Result<Self>
    where
        Id: Eq + Hash,
    {
        let mut nodes: Vec<_> =
            states.into_iter().enumerate().map(|(n, (id, state))| Node::new(n, id, state)).collect();
        if nodes.is_empty() {
            return Err(Error::Sprite("a sprite needs at least one state".into()));
        }
        let mut indices = HashMap::new();
        if let Some((_, twin)) = nodes.iter().enumerate().find(|(n, node)| indices.insert(&node.id, *n).is_some()) {
            return Err(taken(&twin.id));
        }
        let targets: Vec<_> = nodes.iter().map(|node| indices.get(node.state.next.as_ref()?).copied()).collect();
        for (node, target) in nodes.iter_mut().zip(targets) {
            node.next = node.next.or(target);
            node.check()?;
        }
        let mut states = Self(nodes);
        states.find_rings();
        Ok(states)
    }

    /// Fails if a state has this id.
    pub fn check_free(&self, id: &Id) -> Result<()> {
        if self.0.iter().any(|node| node.id == *id) { Err(taken(id)) } else { Ok(()) }
    }

    pub fn push(&mut self, id: Id, state: State<Id>) {
        let index = self.0.len();
        self.0.push(Node::new(index, id, state));
        for other in 0..=index {
            for (from, to) in [(other, index), (index, other)] {
                if self.0[from].state.next.as_ref() == Some(&self.0[to].id) {
                    self.0[from].next = Some(to);
                }
            }
        }
        self.find_rings();
    }

    fn find_rings(&mut self) {
        let mut seen = vec![false; self.0.len()];
        for start in 0..self.0.len() {
            let mut way = Vec::new();
            let mut at = Some(start);
            while let Some(index) = at.filter(|&index| !seen[index]) {
                seen[index] = true;
                way.push(index);
                at = self.0[index].next;
            }
            let ring = &way[way.iter().position(|&index| Some(index) == at).unwrap_or(way.len())..];
            let length = ring.iter().fold(0, |sum: u64, &index| sum.saturating_add(self.0[index].timeline.length));
            for &index in ring {
                self.0[index].lap = Some(Lap { states: ring.len() as u64, length });
            }
        }
    }
}

fn taken(id: &impl Debug) -> Error {
    Error::Sprite(format!("the sprite already has a state {id:?}"))
}
