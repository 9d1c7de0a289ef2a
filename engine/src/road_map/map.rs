use super::graph::{Exit, Graph, LevelStatus, MapLevel, Road};
use super::{controls, file};
use crate::{Assets, Error, Result, Side};
use common::{Rect, Vec2};
use input::{Actions, Control, Input};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

/// Levels joined by straight or curved roads, and the player's marker on them.
///
/// The first level is open, and finishing a level opens those that its roads lead to. The marker walks open roads
/// either way.
///
/// ```
/// use engine::{RoadMap, ms, vec2};
///
/// let text = r#"
///     level = [{ name = "meadow", at = [0, 0] }, { name = "ridge", at = [100, 60] }]
///     road = [{ from = "meadow", to = "ridge", via = [[100, 0]] }]
/// "#;
/// let mut map = RoadMap::parse(text, "map.toml")?;
/// map.finish("meadow")?;
/// assert!(map.walk([1.0, 0.0]));
/// assert_eq!(map.update(ms(5000)).map(|level| level.position), Some(vec2(100.0, 60.0)));
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RoadMap {
    /// How far the marker walks in a second. The default is 160.
    pub speed: f32,
    /// How near to a level a point must be to [point at it](Self::level_at). The default is 20.
    pub pick_radius: f32,
    pub(super) graph: Graph,
    /// For each open road that is still being drawn, by index, the length that is visible.
    pub(super) revealed_lengths: BTreeMap<usize, f32>,
    marker: Marker,
    /// The roads that it will take after this one, the last first. With none it goes on until there is a choice.
    route: Vec<Exit>,
    /// Where it was before the last update.
    previous: Vec2,
    ways: Actions<[i8; 2]>,
}

#[derive(Clone, Copy, Debug)]
enum Marker {
    At(usize),
    /// On a road, so far from the end that it set off from.
    On(Exit, f32),
}

impl RoadMap {
    /// Reads a map from a TOML file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, and as [`parse`](Self::parse).
    pub fn load(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        file::parse(&assets.text(&path)?).map(Self::new).map_err(|cause| assets.invalid(path, cause))
    }

    /// Reads a map from TOML text. `file` names it in errors.
    ///
    /// # Errors
    ///
    /// With the line, if the text is not such a map, a road is diagonal or leads nowhere, two roads leave a place the
    /// same way, or a level cannot be reached. Also if the text is longer than 1 MiB.
    pub fn parse(text: &str, file: impl AsRef<Path>) -> Result<Self> {
        file::parse(text).map(Self::new).map_err(|cause| Error::Invalid { file: file.as_ref().into(), cause })
    }

    fn new(graph: Graph) -> Self {
        let previous = graph.positions[0];
        Self {
            speed: 160.0,
            pick_radius: 20.0,
            graph,
            revealed_lengths: BTreeMap::new(),
            marker: Marker::At(0),
            route: Vec::new(),
            previous,
            ways: controls::ways(),
        }
    }

    /// Its levels, in the file's order.
    pub fn levels(&self) -> &[MapLevel] {
        &self.graph.levels
    }

    /// The level of this name.
    pub fn level(&self, name: &str) -> Option<&MapLevel> {
        self.graph.levels.get(*self.graph.names.get(name)?)
    }

    /// Its roads, in the file's order.
    pub fn roads(&self) -> &[Road] {
        &self.graph.roads
    }

    /// The smallest rectangle that reaches every level and road.
    pub fn bounds(&self) -> Rect {
        let on_roads = self.roads().iter().flat_map(|road| road.line.points());
        Rect::around(self.graph.positions.iter().chain(on_roads).copied())
    }

    /// Marks a level as finished, and opens those beyond it. To restore a save, call it for each, in any order.
    ///
    /// # Errors
    ///
    /// If there is no such level.
    pub fn finish(&mut self, name: &str) -> Result<()> {
        self.node(name).map(|level| self.graph.finish(level))
    }

    /// Opens a level, whatever has been finished.
    ///
    /// # Errors
    ///
    /// If there is no such level.
    pub fn open(&mut self, name: &str) -> Result<()> {
        self.node(name).map(|level| self.graph.open(level))
    }

    /// Sets the player's score, such as a count of collectibles. A level beyond a finished one opens once `score`
    /// reaches its [`min_score`](MapLevel::min_score). A lower score closes nothing.
    pub fn set_score(&mut self, score: u32) {
        self.graph.set_score(score);
    }

    /// Animates the roads that are closed in `earlier`, a copy of this map with less progress. Each is drawn from its
    /// start at the marker's [`speed`](Self::speed), after the roads that lead to it. The marker need not wait.
    pub fn reveal_roads_since(&mut self, earlier: &Self) {
        let roads = self.roads().iter().zip(earlier.roads()).enumerate();
        let opened_roads = roads.filter(|(_, (road, earlier_road))| road.open && !earlier_road.open);
        self.revealed_lengths = opened_roads.map(|(index, _)| (index, 0.0)).collect();
    }

    /// Returns whether open roads lead to `node`, and all of them are still being drawn.
    pub(super) fn is_node_hidden(&self, node: usize) -> bool {
        let mut incoming = self.graph.open_exits(node).filter(|exit| exit.end == 1).peekable();
        !self.revealed_lengths.is_empty()
            && incoming.peek().is_some()
            && incoming.all(|exit| self.revealed_lengths.contains_key(&exit.road))
    }

    fn advance_reveal(&mut self, distance: f32) {
        let is_ready = |index: &usize| !self.is_node_hidden(self.graph.roads[*index].ends[0]);
        let ready_roads: SmallVec<[usize; 8]> = self.revealed_lengths.keys().copied().filter(is_ready).collect();
        // In a cycle every road waits for another, so all advance.
        self.revealed_lengths.retain(|index, length| {
            *length += if ready_roads.is_empty() || ready_roads.binary_search(index).is_ok() { distance } else { 0.0 };
            *length < self.graph.roads[*index].length
        });
    }

    fn node(&self, name: &str) -> Result<usize> {
        let node = self.graph.names.get(name).copied().filter(|&node| self.graph.is_level(node));
        node.ok_or_else(|| Error::RoadMap(format!("the map has no level named {name:?}")))
    }

    /// Puts the marker on a level at once.
    ///
    /// # Errors
    ///
    /// If there is no such level, or it is locked.
    pub fn place_marker(&mut self, name: &str) -> Result<()> {
        let node = self.node(name)?;
        if self.graph.levels[node].status == LevelStatus::Locked {
            return Err(Error::RoadMap(format!("level {name:?} is locked")));
        }
        (self.marker, self.previous) = (Marker::At(node), self.graph.positions[node]);
        self.route.clear();
        Ok(())
    }

    /// Sets off along the open road that leaves most nearly this way, to the next level or choice of roads. On a road,
    /// only the way back counts, and turns the marker round. Call it for a press, not while a key is held.
    ///
    /// Returns whether it did either.
    pub fn walk(&mut self, direction: impl Into<Vec2>) -> bool {
        let direction = direction.into().normalize();
        let marker = match self.marker {
            Marker::At(node) => {
                let fit = |exit: &Exit| self.graph.roads[exit.road].get_exit_direction(exit.end).dot(&direction);
                let fitting = self.graph.open_exits(node).filter(|exit| fit(exit) > 0.5);
                fitting.max_by(|a, b| fit(a).total_cmp(&fit(b))).map(|exit| Marker::On(exit, 0.0))
            }
            Marker::On(exit, walked) => (self.heading().dot(&direction) < -0.5).then(|| self.turned(exit, walked)),
        };
        let Some(marker) = marker else { return false };
        self.marker = marker;
        self.route.clear();
        true
    }

    /// Makes `controls` also [`steer`](Self::steer) towards `direction`, and no longer in any other. Pass the player's
    /// own bindings, so that the map follows them.
    pub fn bind_controls(&mut self, direction: Side, controls: impl IntoIterator<Item = impl Into<Control>>) {
        controls::bind_direction(&mut self.ways.bindings, direction, controls.into_iter().map(Into::into).collect());
    }

    /// [Walks](Self::walk) by the arrow keys, WASD, a pad's directions and left stick, and any
    /// [bound controls](Self::bind_controls), which repeat when held. Call it in every tick. Returns whether the marker
    /// set off or turned.
    pub fn steer(&mut self, input: &Input) -> bool {
        self.ways.update(input);
        controls::WAYS.into_iter().any(|way| self.ways.repeated(way) && self.walk(way.map(f32::from)))
    }

    /// Sets off to a level by the shortest open way. Returns whether there is one.
    pub fn walk_to(&mut self, name: &str) -> bool {
        self.node(name).is_ok_and(|goal| self.head_for(goal))
    }

    /// The level, locked or not, nearest to a point and within the [`pick_radius`](Self::pick_radius).
    pub fn level_at(&self, point: impl Into<Vec2>) -> Option<&MapLevel> {
        self.node_at(point.into()).map(|node| &self.graph.levels[node])
    }

    /// What a click at `point` does: sets off to the level there or, if the marker stands on it, returns it to be
    /// started.
    pub fn choose(&mut self, point: impl Into<Vec2>) -> Option<&MapLevel> {
        let node = self.node_at(point.into())?;
        if self.head_for(node) { self.current() } else { None }
    }

    fn node_at(&self, point: Vec2) -> Option<usize> {
        let distances = self.levels().iter().map(|level| (level.position - point).norm()).enumerate();
        let near = distances.filter(|&(_, distance)| distance <= self.pick_radius);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node)
    }

    fn head_for(&mut self, goal: usize) -> bool {
        let ways = self.graph.ways_to(goal);
        let next_node = |marker| match marker {
            Marker::At(node) => (node, 0.0),
            Marker::On(exit, walked) => (self.graph.far_end(exit), self.graph.roads[exit.road].length - walked),
        };
        let length = |marker| ways[next_node(marker).0].0 + next_node(marker).1;
        let marker = match self.marker {
            Marker::On(exit, walked) if length(self.turned(exit, walked)) < length(self.marker) => {
                self.turned(exit, walked)
            }
            marker => marker,
        };
        if length(marker).is_infinite() {
            return false;
        }
        let first = ways[next_node(marker).0].1;
        self.route = std::iter::successors(first, |&exit| ways[self.graph.far_end(exit)].1).collect();
        self.route.reverse();
        self.marker = match marker {
            Marker::At(_) => self.route.pop().map_or(marker, |exit| Marker::On(exit, 0.0)),
            Marker::On(..) => marker,
        };
        true
    }

    fn turned(&self, exit: Exit, walked: f32) -> Marker {
        Marker::On(Exit { end: 1 - exit.end, ..exit }, self.graph.roads[exit.road].length - walked)
    }

    /// Walks the marker on. Returns the level that it came to rest on in this update.
    pub fn update(&mut self, dt: Duration) -> Option<&MapLevel> {
        self.previous = self.marker();
        let distance = (self.speed * dt.as_secs_f32()).max(0.0);
        self.advance_reveal(distance);
        let Marker::On(mut exit, mut walked) = self.marker else { return None };
        walked += distance;
        while walked >= self.graph.roads[exit.road].length {
            walked -= self.graph.roads[exit.road].length;
            let node = self.graph.far_end(exit);
            let Some(next) = self.route.pop().or_else(|| self.only_way_on(node, exit.road)) else {
                self.marker = Marker::At(node);
                return self.current();
            };
            exit = next;
        }
        self.marker = Marker::On(exit, walked);
        None
    }

    /// A junction with one open way on is only a bend.
    fn only_way_on(&self, node: usize, came_by: usize) -> Option<Exit> {
        let mut ways = self.graph.open_exits(node).filter(|exit| exit.road != came_by);
        ways.next().filter(|_| ways.next().is_none() && !self.graph.is_level(node))
    }

    /// The level that the marker stands on, which a confirming press starts.
    pub fn current(&self) -> Option<&MapLevel> {
        match self.marker {
            Marker::At(node) => self.graph.levels.get(node),
            Marker::On(..) => None,
        }
    }

    /// Where the marker is.
    pub fn marker(&self) -> Vec2 {
        self.whereabouts().0
    }

    /// Where to draw the marker, between where it was before the last update (0) and where it is (1).
    pub fn marker_at(&self, blend: f32) -> Vec2 {
        self.previous.lerp(&self.marker(), blend)
    }

    /// The unit vector of the way that the marker walks, or zero while it stands.
    pub fn heading(&self) -> Vec2 {
        self.whereabouts().1
    }

    fn whereabouts(&self) -> (Vec2, Vec2) {
        match self.marker {
            Marker::At(node) => (self.graph.positions[node], Vec2::zeros()),
            Marker::On(Exit { road, end: 0 }, walked) => self.graph.roads[road].at(walked),
            Marker::On(Exit { road, .. }, walked) => {
                let (point, way) = self.graph.roads[road].at(self.graph.roads[road].length - walked);
                (point, -way)
            }
        }
    }
}
