//! Ground for a level that has no tile art: rough rock with strata and lit faces, under a cap of turf or snow.

use super::strata::create_strata;
use common::{Bezier, Color, Path, Polyline, Rect, Vec2, vec2};
use display::{Canvas, Mesh};
use std::ops::Range;

const TILE: f32 = Ground::CELL;
/// How far land that reaches the last row goes on below it, for a camera that shakes.
const OVERHANG: f32 = 200.0;
const MAX_SIDE: i32 = 1 << 16;

/// A number from 0 to 1 that looks random, and is always the same for a place. For scattering plants and the like.
pub fn noise(x: f32, y: f32) -> f32 {
    fastrand::Rng::with_seed(u64::from(x.to_bits()) << 32 | u64::from(y.to_bits())).f32()
}

/// What a cell of a [`Ground`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroundCell {
    /// Nothing.
    Open,
    /// Rock, with turf where its top is bare.
    Rock,
    /// Rock under a sheet of ice.
    Ice,
    /// Something that you draw yourself. Its neighbours get no edge toward it.
    Covered,
}

/// Cells and ridges, painted in flat colours to go with a [`Backdrop`](crate::Backdrop).
#[derive(Clone, Debug)]
pub struct Ground {
    /// One for each coat of paint, with its shapes from left to right, so that only those in view are drawn.
    meshes: Vec<Mesh>,
    /// Points along each stretch of turf, about two to a cell, to stand plants on.
    pub tops: Vec<Vec<Vec2>>,
}

impl Ground {
    /// The side of a cell. For another, draw it under a transform.
    pub const CELL: f32 = 40.0;

    /// Paints a grid of `[columns, rows]`, each at most 65,536, and the land under ridges that run from left to right.
    /// The colours are those of the rock, its lit faces, the soil and the turf. `cell` is also asked about the cells
    /// just outside the grid.
    pub fn paint(
        colors: [Color; 4],
        size: [i32; 2],
        cell: impl Fn(i32, i32) -> GroundCell,
        ridges: &[Vec<Bezier>],
    ) -> Self {
        Self::paint_with_ice(colors, size, cell, ridges, &[])
    }

    /// As [`paint`](Self::paint), with further ridges that are capped with ice instead of turf.
    pub fn paint_with_ice(
        colors: [Color; 4],
        size: [i32; 2],
        cell: impl Fn(i32, i32) -> GroundCell,
        ridges: &[Vec<Bezier>],
        ice_ridges: &[Vec<Bezier>],
    ) -> Self {
        let flatten_ridge = |curves: &Vec<Bezier>| {
            let line = |curve: &Bezier| curve.flatten_into(((curve.end().x - curve.start().x) / 20.0) as usize);
            let mut points: Vec<_> = curves.iter().flat_map(|curve| line(curve).points().to_vec()).collect();
            points.dedup();
            (points.len() > 1).then(|| Polyline::new(points))
        };
        let mut crests: Vec<_> = ridges.iter().filter_map(flatten_ridge).collect();
        let (turf_crest_count, size) = (crests.len(), size.map(|side| side.clamp(0, MAX_SIDE)));
        crests.extend(ice_ridges.iter().filter_map(flatten_ridge));
        let mut painter =
            Painter { shapes: Vec::new(), cell: &cell, colors, skyline: skyline(&crests, size[0]), crests };
        let (tops, mut ridges) = (painter.paint(size, turf_crest_count), Mesh::builder());
        for crest in &painter.crests {
            ridges.ridge(&crest.into(), size[1] as f32 * TILE + OVERHANG, colors[0]);
        }
        painter.shapes.sort_by_cached_key(|(coat, path, _)| (*coat, path.bounds().x as i32));
        let coats = painter.shapes.chunk_by(|a, b| a.0 == b.0).map(|shapes| {
            shapes.iter().fold(&mut Mesh::builder(), |mesh, (_, path, color)| mesh.fill(path, *color)).build()
        });
        Self { meshes: [ridges.build()].into_iter().chain(coats).collect(), tops }
    }

    /// Draws it with its first cell's top left corner at (0, 0).
    pub fn draw(&self, canvas: &mut Canvas) {
        for mesh in &self.meshes {
            canvas.mesh(mesh, [0.0, 0.0]);
        }
    }
}

/// Later coats cover earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Coat {
    Rock,
    Stratum,
    Face,
    Ice,
    Soil,
    Turf,
    Tuft,
}

struct Painter<'a> {
    shapes: Vec<(Coat, Path, Color)>,
    cell: &'a dyn Fn(i32, i32) -> GroundCell,
    colors: [Color; 4],
    crests: Vec<Polyline>,
    skyline: Vec<f32>,
}

impl Painter<'_> {
    /// Returns the lines on which plants can grow. The crests after the first `turf_crest_count` are ice.
    fn paint(&mut self, [columns, rows]: [i32; 2], turf_crest_count: usize) -> Vec<Vec<Vec2>> {
        let (cell, bottom) = (self.cell, rows as f32 * TILE + OVERHANG);
        let styled = |column, row| matches!(cell(column, row), GroundCell::Rock | GroundCell::Ice);
        let depth = |row: i32| if row == rows { bottom } else { row as f32 * TILE };

        let mut tops: Vec<_> = self.crests.iter().map(|crest| crest.points().to_vec()).collect();

        let pillars: Vec<_> = (0..columns).map(|column| runs(0..rows, |row| styled(column, row))).collect();
        let mut left = 0.0;
        for alike in pillars.chunk_by(|a, b| a == b) {
            let width = alike.len() as f32 * TILE;
            for run in &alike[0] {
                let rect = Rect::new(left - 1.0, depth(run.start), width + 2.0, depth(run.end) - depth(run.start));
                self.fill(Coat::Rock, rect.corners(), self.colors[0]);
            }
            left += width;
        }
        for top in &tops {
            for (end, out) in [(top[0], -1.0), (top[top.len() - 1], 1.0)] {
                let column = ((end.x + out) / TILE).floor() as i32;
                let foot = (((end.y / TILE) as i32).max(0)..rows).find(|&row| styled(column, row)).unwrap_or(rows);
                // A face ends where an adjacent ridge hides it.
                let neighbours = self.crests.iter().filter_map(|crest| crest.height_at(end.x + out));
                self.cliff(end.x, end.y..neighbours.fold(depth(foot), |y, neighbour| y.min(neighbour - 1.0)), out);
            }
        }
        tops.split_off(turf_crest_count).iter().for_each(|top| self.ice(top));
        let is_rock = |column: i32, row: i32| {
            let is_under_ridge = self.skyline[(column + 1) as usize] < (row as f32 - 0.4) * TILE;
            is_under_ridge || styled(column, row.min(rows - 1))
        };
        let strata = create_strata([columns, rows + (OVERHANG / TILE) as i32], is_rock, self.colors);
        self.shapes.extend(strata.into_iter().map(|(path, color)| (Coat::Stratum, path, color)));
        for (column, out) in (0..columns).flat_map(|column| [(column, -1), (column, 1)]) {
            for run in runs(0..rows, |row| styled(column, row) && self.is_open(column + out, row)) {
                self.cliff((column + out.max(0)) as f32 * TILE, depth(run.start)..depth(run.end), out as f32);
            }
        }
        for row in 0..rows {
            let across = |run: Range<i32>, row, cuts| {
                (0..=run.len() * cuts)
                    .map(move |cut| corner(run.start, row) + vec2(cut as f32 * TILE / cuts as f32, 0.0))
            };
            for run in runs(0..columns, |column| row + 1 < rows && styled(column, row) && self.is_open(column, row + 1))
            {
                let ends = [corner(run.end, row + 1), corner(run.start, row + 1)].map(|end| end - vec2(0.0, 2.0));
                let hanging = across(run, row + 1, 2).map(|at| at + vec2(0.0, 11.0 * noise(at.x, at.y).powi(2)));
                self.fill(Coat::Rock, hanging.chain(ends), self.colors[0]);
            }
            let bare = |kind| runs(0..columns, |column| cell(column, row) == kind && self.is_open(column, row - 1));
            tops.extend(bare(GroundCell::Rock).into_iter().map(|run| across(run, row, 2).collect()));
            for run in runs(0..columns, |column| cell(column, row) == GroundCell::Ice) {
                self.ice(&across(run, row, 2).collect::<Vec<_>>());
            }
            for column in 0..columns {
                self.fleck(column, row);
            }
        }
        tops.iter().for_each(|top| self.turf(top));
        tops
    }

    fn is_open(&self, column: i32, row: i32) -> bool {
        (self.cell)(column, row) == GroundCell::Open && (row as f32 + 0.5) * TILE <= self.skyline[(column + 1) as usize]
    }

    fn fill(&mut self, coat: Coat, points: impl IntoIterator<Item = Vec2>, color: Color) {
        self.shapes.push((coat, Path::polygon(points), color));
    }

    /// A rough face that looks toward `out`, wider where the sun is.
    fn cliff(&mut self, x: f32, span: Range<f32>, out: f32) {
        let steps = ((span.end - span.start) / 34.0).ceil().min(MAX_SIDE as f32) as i32;
        let y = |step: i32| span.start + (span.end - span.start) * step as f32 / steps as f32;
        let outer = (0..=steps).map(|step| vec2(x + out * (1.0 + 4.0 * noise(x, y(step))), y(step)));
        let inner =
            (0..=steps).rev().map(|step| vec2(x - out * (3.0 + (15.0 + 7.0 * out) * noise(y(step), x)), y(step)));
        if steps > 0 {
            self.fill(Coat::Face, outer.chain(inner), self.colors[1]);
        }
    }

    /// A stone in the depths, now and then.
    fn fleck(&mut self, column: i32, row: i32) {
        let at = corner(column, row) + vec2(20.0, 20.0);
        let around = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)];
        if noise(at.x, at.y) < 0.05 && !around.iter().any(|(x, y)| self.is_open(column + x, row + y)) {
            let size = 0.6 + noise(at.y, at.x);
            let stone = [vec2(-13.0, 3.0), vec2(-5.0, -5.0), vec2(8.0, -4.0), vec2(14.0, 4.0), vec2(0.0, 6.0)];
            self.fill(Coat::Face, stone.map(|point| at + point * size), self.colors[0].lerp(self.colors[1], 0.7));
        }
    }

    /// A strip under a line, as deep at each point as `depth` says, and a little wider than the line.
    fn band(&mut self, coat: Coat, line: &[Vec2], color: Color, depth: impl Fn(Vec2) -> f32) {
        let (first, last) = (line[0], line[line.len() - 1]);
        let lip =
            |end: Vec2, out: f32| [end + vec2(4.0 * out, 0.0), end + vec2(6.0 * out, 4.0), end + vec2(4.0 * out, 9.0)];
        let under = line.iter().rev().map(|&at| at + vec2(0.0, depth(at)));
        let outline = line.iter().copied().chain(lip(last, 1.0)).chain(under).chain(lip(first, -1.0).into_iter().rev());
        self.fill(coat, outline.map(|at| at - vec2(0.0, 2.0)), color);
    }

    fn turf(&mut self, top: &[Vec2]) {
        let [_, _, soil, turf] = self.colors;
        self.band(Coat::Soil, top, soil, |at| 25.0 + 5.0 * (at.x / 41.0).sin() + 3.0 * (at.x / 97.0).sin());
        self.band(Coat::Turf, top, turf, |at| 10.0 + 2.0 * (at.x / 23.0).sin() + 1.5 * (at.x / 59.0).sin());
        for &at in top.iter().skip(1).rev().skip(1).filter(|at| noise(at.x, 2.0) < 0.2) {
            let tuft = [(-6.0, 6.0), (-8.0, -7.0), (-2.0, 0.0), (0.0, -12.0), (3.0, 0.0), (8.0, -8.0), (6.0, 6.0)];
            self.fill(Coat::Tuft, tuft.map(|(x, y)| at + vec2(x, y) * (0.6 + 0.5 * noise(at.x, 3.0))), turf);
        }
    }

    fn ice(&mut self, top: &[Vec2]) {
        self.band(Coat::Ice, top, Color::hex(0x4f9fd4), |at| 30.0 + 22.0 * noise(at.x, 4.0));
        self.band(Coat::Ice, top, Color::hex(0x8fd8f4), |at| 17.0 + 7.0 * noise(at.x, 5.0));
        self.band(Coat::Ice, top, Color::hex(0xe2faff), |_| 4.0);
        for &at in top.iter().skip(1).rev().skip(2).step_by(3) {
            let glint = [vec2(12.0, 6.0), vec2(18.0, 6.0), vec2(4.0, 24.0), vec2(0.0, 24.0)];
            self.fill(Coat::Tuft, glint.map(|point| at + point), Color::hex(0xe2faff));
        }
    }
}

/// The y of the highest crest over the middle of each column, with one more column at each end.
fn skyline(crests: &[Polyline], columns: i32) -> Vec<f32> {
    let mut skyline = vec![f32::INFINITY; columns as usize + 2];
    for crest in crests {
        let span = Rect::around(crest.points().iter().copied());
        for column in ((span.x / TILE).floor() as i32).max(-1)..=((span.right() / TILE) as i32).min(columns) {
            let highest = &mut skyline[(column + 1) as usize];
            *highest = highest.min(crest.height_at((column as f32 + 0.5) * TILE).unwrap_or(f32::INFINITY));
        }
    }
    skyline
}

fn corner(column: i32, row: i32) -> Vec2 {
    vec2(column as f32, row as f32) * TILE
}

/// The unbroken stretches of `range` in which `holds` is true.
pub(super) fn runs(range: Range<i32>, holds: impl Fn(i32) -> bool) -> Vec<Range<i32>> {
    let places: Vec<i32> = range.filter(|&at| holds(at)).collect();
    places.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len() as i32).collect()
}
