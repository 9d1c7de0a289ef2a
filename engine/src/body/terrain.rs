use super::edge::{Block, Bounds, Edge, Kind, SKIN};
use super::grid::Grid;
use super::ground::GroundSet;
use super::platform::{Platform, PlatformList, PlatformSet};
use super::{Cell, PlatformId, Surface};
use crate::{Error, Result};
use common::{Bezier, Rect, Vec2};

/// The largest distance between a curve and the segments that approximate it, in pixels.
const CURVE_TOLERANCE: f32 = 0.02;

/// What a [`Body`](super::Body) moves through: a grid of cells, lines of ground, and platforms.
///
/// The default has no grid. All beyond the grid is empty.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub(super) grid: Grid,
    pub(super) platforms: PlatformSet,
    pub(super) ground: GroundSet,
    /// How many times a platform has moved.
    pub(super) move_count: u64,
}

/// The platforms in an area, found once for many queries within it.
#[derive(Clone, Copy)]
pub(super) struct Nearby<'a> {
    pub area: Bounds,
    pub platforms: &'a [&'a Platform],
}

impl Terrain {
    /// The most cells that a grid can have.
    pub const MAX_CELLS: u64 = 1 << 28;

    /// Creates a grid of `[columns, rows]` that covers `area`. `cell` returns the content of each column and row.
    ///
    /// # Errors
    ///
    /// If the area is empty or not finite, or there are no cells or more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn from_fn(area: Rect, [columns, rows]: [u32; 2], mut cell: impl FnMut(u32, u32) -> Cell) -> Result<Self> {
        let (count, limit) = (u64::from(columns) * u64::from(rows), Self::MAX_CELLS);
        if !(1..=limit).contains(&count) {
            return Err(Error::Shape(format!("a grid must have 1 to {limit} cells, not {columns} x {rows}")));
        }
        if area.is_empty() || !is_finite(area.max()) {
            return Err(Error::Shape(format!("a grid must cover a finite area, not {area:?}")));
        }
        let mut cells = Vec::with_capacity(count as usize);
        for row in 0..rows {
            cells.extend((0..columns).map(|column| cell(column, row)));
        }
        let cell_size = Vec2::new(area.w / columns as f32, area.h / rows as f32);
        Ok(Self { grid: Grid { cells, count: [columns, rows], cell_size, origin: area.min() }, ..Self::default() })
    }

    /// Returns the content of a cell.
    pub fn cell(&self, column: u32, row: u32) -> Cell {
        self.grid.find_index(column, row).map_or(Cell::EMPTY, |index| self.grid.cells[index])
    }

    /// Returns the column and row of the cell that contains `point`, unless that is outside the grid.
    pub fn find_cell(&self, point: impl Into<Vec2>) -> Option<(u32, u32)> {
        let cell = (point.into() - self.grid.origin).component_div(&self.grid.cell_size);
        let (column, row) = (cell.x as u32, cell.y as u32);
        (cell.x >= 0.0 && cell.y >= 0.0 && self.grid.find_index(column, row).is_some()).then_some((column, row))
    }

    /// Changes a cell. Beyond the grid it does nothing.
    pub fn set_cell(&mut self, column: u32, row: u32, cell: Cell) {
        if let Some(index) = self.grid.find_index(column, row) {
            self.grid.cells[index] = cell;
        }
    }

    /// Adds ground along a line, given from either end. It blocks from above, and by its cliffs and overhangs, and a
    /// body can come up through it from below. A line that ends where it starts blocks from outside.
    ///
    /// Points that are not finite are left out.
    pub fn add_ground(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Surface {
        let mut points: Vec<Vec2> = points.into_iter().map(Into::into).filter(|&point| is_finite(point)).collect();
        points.dedup();
        if let [first, .., last] = points[..] {
            let clockwise: f32 = points.windows(2).map(|ends| (ends[0] - first).perp(&(ends[1] - first))).sum();
            if last.x < first.x || (last == first && clockwise < 0.0) {
                points.reverse();
            }
        }
        self.ground.add_line(&points)
    }

    /// Removes a line that [`add_ground`](Self::add_ground) or [`add_curves`](Self::add_curves) returned. Returns
    /// whether the terrain had it.
    pub fn remove_ground(&mut self, line: Surface) -> bool {
        matches!(line, Surface::Ground(number) if self.ground.remove_line(number))
    }

    /// Adds one line of [ground](Self::add_ground) along curves that follow one another.
    pub fn add_curves(&mut self, curves: impl IntoIterator<Item = Bezier>) -> Surface {
        self.add_ground(curves.into_iter().flat_map(|curve| curve.flatten_within(CURVE_TOLERANCE).points().to_vec()))
    }

    /// Adds a solid block that can move.
    pub fn add_platform(&mut self, rect: Rect) -> PlatformId {
        self.insert_platform(rect, Kind::Solid)
    }

    /// Adds a floor that can move, and that a body can jump up through and drop through.
    pub fn add_one_way_platform(&mut self, rect: Rect) -> PlatformId {
        self.insert_platform(rect, Kind::OneWay)
    }

    fn insert_platform(&mut self, rect: Rect, kind: Kind) -> PlatformId {
        self.platforms.add(if is_finite(rect.max()) { rect } else { Rect::default() }, kind)
    }

    /// Returns a platform's rectangle.
    ///
    /// # Panics
    ///
    /// This and the other calls that take an id may panic on the id of another terrain's platform.
    pub fn platform(&self, id: PlatformId) -> Rect {
        self.platforms.get(id).rect
    }

    /// Returns where to draw a platform, between its position before its last move (`blend` 0) and now (1). To be
    /// drawn at rest, one that has stopped must still be moved to its position each tick.
    #[doc(alias = "interpolate_platform")]
    pub fn platform_at(&self, id: PlatformId, blend: f32) -> Rect {
        let Platform { previous_rect, rect, .. } = *self.platforms.get(id);
        rect.offset((previous_rect.min() - rect.min()) * (1.0 - blend))
    }

    /// Moves a platform's top left corner to `to`. In their next steps it carries the bodies on it, and pushes those
    /// in its way. Call it at most once a tick.
    pub fn move_platform(&mut self, id: PlatformId, to: impl Into<Vec2>) {
        self.move_count += 1;
        let rect = self.compute_moved_rect(id, to.into()).unwrap_or(self.platform(id));
        self.platforms.update(id, |platform| {
            (platform.previous_rect, platform.rect, platform.last_move) = (platform.rect, rect, self.move_count);
        });
    }

    /// Puts a platform's top left corner at `to`, and leaves bodies where they are.
    #[doc(alias = "teleport_platform")]
    pub fn place_platform(&mut self, id: PlatformId, to: impl Into<Vec2>) {
        if let Some(rect) = self.compute_moved_rect(id, to.into()) {
            self.platforms.update(id, |platform| (platform.previous_rect, platform.rect) = (rect, rect));
        }
    }

    fn compute_moved_rect(&self, id: PlatformId, corner: Vec2) -> Option<Rect> {
        Some(Rect::at(corner, self.platform(id).size())).filter(|rect| is_finite(rect.max()))
    }

    /// Disables or enables a platform, such as one that crumbles.
    pub fn set_platform_enabled(&mut self, id: PlatformId, enabled: bool) {
        self.platforms.update(id, |platform| platform.is_enabled = enabled);
    }

    /// Returns whether a rectangle overlaps a solid cell, a slope or a solid platform, by more than a hundredth of a
    /// pixel. Lines of ground and one-way floors have no inside.
    pub fn overlaps(&self, rect: Rect) -> bool {
        !rect.is_empty() && self.find_solid(&Bounds::from(rect).grown(-SKIN), None).is_some()
    }

    /// Returns whether no cell, platform or ground is in or near `area`. It is cheaper than any sweep.
    #[inline]
    pub(super) fn is_clear(&self, area: &Bounds) -> bool {
        let mut is_clear = true;
        self.visit_blocks(area, None, &mut |_| is_clear = false);
        self.ground.visit_edges(|bounds| area.overlaps(bounds), |_| is_clear = false);
        is_clear
    }

    pub(super) fn find_solid(&self, area: &Bounds, nearby: Option<&Nearby>) -> Option<Surface> {
        let mut found = None;
        self.visit_blocks(&area.grown(SKIN), nearby, &mut |block| {
            found = found.or(block.contains(area).then_some(block.surface))
        });
        found
    }

    #[inline]
    pub(super) fn find_platforms(&self, area: &Bounds) -> PlatformList<'_> {
        self.platforms.find_near(|bounds| area.overlaps(bounds))
    }

    #[inline]
    fn visit_blocks(&self, area: &Bounds, nearby: Option<&Nearby>, visit: &mut impl FnMut(Block)) {
        self.grid.visit_blocks(area, visit);
        let found;
        let platforms = match nearby.filter(|nearby| nearby.area.contains(area)) {
            Some(nearby) => nearby.platforms,
            None => {
                found = self.find_platforms(area);
                &found
            }
        };
        platforms.iter().filter_map(|platform| platform.get_block(area)).for_each(visit);
    }

    /// Visits every edge that overlaps `area`, and some that are near it.
    #[inline]
    pub(super) fn visit_edges(&self, area: &Bounds, nearby: Option<&Nearby>, mut visit: impl FnMut(Edge)) {
        self.visit_blocks(area, nearby, &mut |block| block.visit_edges(&mut visit));
        self.ground.visit_edges(|bounds| area.overlaps(bounds), visit);
    }
}

fn is_finite(point: Vec2) -> bool {
    point.x.is_finite() && point.y.is_finite()
}
