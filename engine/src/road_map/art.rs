use super::{LevelStatus, RoadMap};
use crate::sprite::{Origin, Sprite};
use common::vec2;
use display::Canvas;
use std::f32::consts::FRAC_PI_2;
use std::fmt::Debug;
use std::time::Duration;

/// Each slice of a curved road overlaps the next by this share of half its width, to close the gap at the outer edge.
const CURVE_OVERLAP: f32 = 0.2;

/// The sprites that a [`RoadMap`] is drawn with. Each keeps its own scale, tint and layer, and is centred on its position
/// unless it has an origin or a pivot.
#[derive(Clone, Debug)]
pub struct RoadMapArt<Id = ()> {
    /// A piece of an open road that runs from left to right. It is repeated along the road, and rotated to follow it.
    pub road: Sprite<Id>,
    /// The same for a road that is not open yet. With none, those are not shown.
    pub closed_road: Option<Sprite<Id>>,
    /// Covers each corner and junction of the open roads. With none, the roads' own pieces fill them.
    pub joint: Option<Sprite<Id>>,
    /// A level that is locked.
    pub locked: Sprite<Id>,
    /// A level that is open.
    pub open: Sprite<Id>,
    /// A level that is finished.
    pub finished: Sprite<Id>,
}

impl<Id: Clone + PartialEq + Debug> RoadMapArt<Id> {
    /// Animates all its sprites.
    pub fn update(&mut self, dt: Duration) {
        let always = [&mut self.road, &mut self.locked, &mut self.open, &mut self.finished];
        for sprite in always.into_iter().chain(&mut self.closed_road).chain(&mut self.joint) {
            sprite.update(dt);
        }
    }
}

impl RoadMap {
    /// Draws the roads and then the levels. Draw your marker after it, at [`marker_at`](Self::marker_at).
    pub fn draw<Id: Clone>(&self, canvas: &mut Canvas, art: &RoadMapArt<Id>) {
        let get_open_length = |index: usize| match self.roads()[index].open {
            true => self.revealed_lengths.get(&index).copied().unwrap_or(f32::INFINITY),
            false => 0.0,
        };
        if let Some(piece) = &art.closed_road {
            self.draw_roads(
                canvas,
                piece,
                |index| if get_open_length(index).is_finite() { f32::INFINITY } else { 0.0 },
            );
        }
        self.draw_roads(canvas, &art.road, get_open_length);
        if let Some(joint) = art.joint.as_ref().map(center_sprite) {
            let graph = &self.graph;
            let junctions = (graph.levels.len()..graph.exits.len())
                .filter(|&node| graph.open_exits(node).count() > 0 && !self.is_node_hidden(node));
            let roads = self.roads().iter().enumerate();
            let straight_roads = roads.filter(|&(index, road)| !road.is_curved && get_open_length(index).is_infinite());
            let lines = straight_roads.map(|(_, road)| road.line.points());
            let bends = lines.flat_map(|points| &points[1..points.len() - 1]);
            bends
                .chain(junctions.map(|node| &graph.positions[node]))
                .for_each(|&position| joint.draw_at(canvas, position));
        }
        let [locked, open, finished] = [&art.locked, &art.open, &art.finished].map(center_sprite);
        for (node, level) in self.levels().iter().enumerate() {
            let sprite = match level.status {
                LevelStatus::Open if !self.is_node_hidden(node) => &open,
                LevelStatus::Locked | LevelStatus::Open => &locked,
                LevelStatus::Finished => &finished,
            };
            sprite.draw_at(canvas, level.position);
        }
    }

    /// Repeats `piece` along each road, for the length that `get_length` returns for its index.
    fn draw_roads<Id: Clone>(&self, canvas: &mut Canvas, piece: &Sprite<Id>, get_length: impl Fn(usize) -> f32) {
        let mut strip = piece.clone();
        let tile_size = piece.size.unwrap_or(piece.frame().size);
        if strip.set_repeat(tile_size).is_err() {
            return;
        }
        strip.origin = Origin::Share(vec2(0.0, 0.5));
        let half_width = (tile_size.y * piece.scale.y).abs() / 2.0;
        for (index, road) in self.roads().iter().enumerate() {
            let (visible_length, mut distance) = (get_length(index), 0.0);
            for segment in road.line.segments() {
                if distance >= visible_length {
                    break;
                }
                let direction = (segment.to - segment.from).normalize();
                let length = segment.length().min(visible_length - distance);
                let (from, to) = (segment.from, segment.from + direction * length);
                if road.is_curved {
                    let margin = CURVE_OVERLAP * half_width;
                    strip.rotation = direction.y.atan2(direction.x);
                    strip.size = Some(vec2((length + margin) / piece.scale.x, tile_size.y));
                    strip.draw_scrolled(canvas, from, distance / piece.scale.x);
                } else {
                    // A segment covers the squares at both its ends, unless the previous one has covered the first.
                    let is_continuation = distance > 0.0 || !self.graph.is_level(road.ends[0]);
                    let from = from + direction * if is_continuation { half_width } else { -half_width };
                    let to = to + direction * half_width;
                    // Segments are always drawn rightward or downward, so that their art is lit alike.
                    strip.rotation = if direction.iamax() == 1 { FRAC_PI_2 } else { 0.0 };
                    strip.size = Some(vec2((to - from).norm() / piece.scale.x, tile_size.y));
                    strip.draw_at(canvas, from.inf(&to));
                }
                distance += segment.length();
            }
        }
    }
}

fn center_sprite<Id: Clone>(sprite: &Sprite<Id>) -> Sprite<Id> {
    let mut sprite = sprite.clone();
    if sprite.origin == Origin::Pivot && sprite.frame().pivot.is_none() {
        sprite.origin = Origin::CENTER;
    }
    sprite
}
