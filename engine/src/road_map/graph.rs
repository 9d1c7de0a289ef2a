use common::{Polyline, Vec2};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::mem;
use std::ops::Range;

/// How far a player has come with a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LevelStatus {
    /// The marker cannot go there yet.
    Locked,
    /// It can be played.
    Open,
    /// It has been finished, and can be played again.
    Finished,
}

/// A level on a [`RoadMap`](super::RoadMap).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapLevel {
    /// What the map's file and the game call it.
    pub name: String,
    /// What the player reads. It is the name if the file gives none.
    pub title: String,
    /// Where it is.
    pub position: Vec2,
    /// How far the player has come with it.
    pub status: LevelStatus,
    /// It stays locked until [`RoadMap::set_score`](super::RoadMap::set_score) reaches this. The default is 0.
    pub min_score: u32,
}

/// A road on a [`RoadMap`](super::RoadMap).
#[derive(Clone, Debug, PartialEq)]
pub struct Road {
    /// Its start, its bends and its end. Each segment is horizontal or vertical, unless the road is curved.
    pub line: Polyline,
    /// Whether the marker can walk it.
    pub open: bool,
    /// The nodes at its start and its end.
    pub(super) ends: [usize; 2],
    pub(super) length: f32,
    pub(super) is_curved: bool,
}

impl Road {
    /// The point at a distance from its start, and the way that it runs there.
    pub(super) fn at(&self, mut distance: f32) -> (Vec2, Vec2) {
        let mut found = Default::default();
        for leg in self.line.segments() {
            let way = (leg.to - leg.from) / leg.length();
            found = (leg.from + way * distance.min(leg.length()), way);
            distance -= leg.length();
            if distance <= 0.0 {
                break;
            }
        }
        found
    }

    /// Returns the axis direction nearest to that in which it leaves its start (`end` 0) or its end (1).
    pub(super) fn get_exit_direction(&self, end: usize) -> Vec2 {
        let direction = if end == 0 { self.at(0.0).1 } else { -self.at(f32::INFINITY).1 };
        Vec2::ith(direction.iamax(), direction[direction.iamax()].signum())
    }
}

/// A road, and which of its ends one sets off from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Exit {
    pub road: usize,
    pub end: usize,
}

/// Levels and junctions are its nodes, numbered with the levels first.
#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    pub levels: Vec<MapLevel>,
    pub roads: Vec<Road>,
    pub names: HashMap<String, usize>,
    pub positions: Vec<Vec2>,
    pub exits: Vec<Vec<Exit>>,
    /// For each node, whether a way with no level on it comes from a finished level.
    after_finished: Vec<bool>,
    /// The same for a way from an open level (0), and for one to an open level (1).
    by_open: [Vec<bool>; 2],
    score: u32,
}

impl Graph {
    pub fn is_level(&self, node: usize) -> bool {
        node < self.levels.len()
    }

    pub fn far_end(&self, exit: Exit) -> usize {
        self.roads[exit.road].ends[1 - exit.end]
    }

    pub fn open_exits(&self, node: usize) -> impl Iterator<Item = Exit> {
        self.exits[node].iter().copied().filter(|exit| self.roads[exit.road].open)
    }

    /// Which nodes are among `seeds`, or are reached from them by leaving roads' starts (`end` 0) or ends (1).
    pub fn reach(&self, seeds: Range<usize>, end: usize) -> Vec<bool> {
        let mut reached = Vec::from_iter((0..self.exits.len()).map(|node| seeds.contains(&node)));
        self.spread(&mut reached, seeds.collect(), end, |_| true);
        reached
    }

    /// Marks the nodes beyond those that are `pending`, going on from each that it can pass `through`. Returns those
    /// that had no mark, so no node is walked twice however often it is called.
    fn spread(
        &self,
        marks: &mut Vec<bool>,
        mut pending: Vec<usize>,
        end: usize,
        through: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        marks.resize(self.exits.len(), false);
        let mut fresh = Vec::new();
        while let Some(node) = pending.pop() {
            for next in self.exits[node].iter().filter(|exit| exit.end == end).map(|&exit| self.far_end(exit)) {
                if !mem::replace(&mut marks[next], true) {
                    fresh.push(next);
                    pending.extend(through(next).then_some(next));
                }
            }
        }
        fresh
    }

    /// Opens a level, and the roads between it and other open ones.
    pub fn open(&mut self, level: usize) {
        self.levels[level].status = self.levels[level].status.max(LevelStatus::Open);
        let (mut by_open, mut changed) = (mem::take(&mut self.by_open), vec![level]);
        for (end, marks) in by_open.iter_mut().enumerate() {
            changed.extend(self.spread(marks, vec![level], end, |node| !self.is_level(node)));
        }
        let is_open = |node: usize| match self.levels.get(node) {
            Some(level) => level.status >= LevelStatus::Open,
            None => by_open[0][node] && by_open[1][node],
        };
        for exit in changed.into_iter().flat_map(|node| &self.exits[node]) {
            let road = &mut self.roads[exit.road];
            road.open = road.ends.into_iter().all(is_open);
        }
        self.by_open = by_open;
    }

    /// Finishes a level, and opens those beyond it.
    pub fn finish(&mut self, level: usize) {
        self.levels[level].status = LevelStatus::Finished;
        let mut marks = mem::take(&mut self.after_finished);
        let mut beyond = self.spread(&mut marks, vec![level], 0, |node| !self.is_level(node));
        self.after_finished = marks;
        beyond.retain(|&node| self.levels.get(node).is_some_and(|level| level.min_score <= self.score));
        beyond.into_iter().chain([level]).for_each(|level| self.open(level));
    }

    pub fn set_score(&mut self, score: u32) {
        self.score = score;
        for index in 0..self.levels.len().min(self.after_finished.len()) {
            if self.after_finished[index] && (1..=score).contains(&self.levels[index].min_score) {
                self.open(index);
            }
        }
    }

    /// For each node, the length of the shortest open way to `goal` and the exit that starts it.
    pub fn ways_to(&self, goal: usize) -> Vec<(f32, Option<Exit>)> {
        let mut ways = vec![(f32::INFINITY, None); self.exits.len()];
        ways[goal].0 = 0.0;
        // The bits of lengths, which are never negative, are in the order of the lengths.
        let mut nearest = BinaryHeap::from([Reverse((0, goal))]);
        while let Some(Reverse((_, node))) = nearest.pop() {
            for exit in self.open_exits(node) {
                let (next, length) = (self.far_end(exit), ways[node].0 + self.roads[exit.road].length);
                if length < ways[next].0 {
                    ways[next] = (length, Some(Exit { end: 1 - exit.end, ..exit }));
                    nearest.push(Reverse((length.to_bits(), next)));
                }
            }
        }
        ways
    }
}
