//! Posts, masts and pillars behind whatever would otherwise float.

use crate::rules::{Block, Course, Entity, Kind, TILE};
use engine::{Color, Mesh, Path, Segment, Surface, Vec2, noise, vec2};

/// A lift's wheel is this far above its platform.
pub(super) const CABLE_HEIGHT: f32 = 96.0;
const MAX_PILLAR_SPACING: usize = 9;
/// A longer support ends out of sight anyway.
const MAX_LENGTH: f32 = 60.0 * TILE;

pub(super) fn build_supports(course: &Course, rock_color: Color, wood_color: Color) -> Mesh {
    let mut mesh = Mesh::builder();
    let is_overhang = |&(column, row): &(i32, i32)| {
        let is_last_row = row + 1 == course.blocks.get_cell_counts()[1];
        matches!(course.blocks.get_block(column, row), Block::Rock | Block::Ice)
            && !is_last_row
            && !course.blocks.get_block(column, row + 1).is_solid()
    };
    let overhangs: Vec<_> = course.blocks.list_cells().filter(is_overhang).collect();
    for run in overhangs.chunk_by(|a, b| (a.0 + 1, a.1) == *b) {
        // A short run under a wider mass of rock is an overhang, and needs nothing.
        let is_attached = |(column, row): (i32, i32), side: i32| {
            (-1..=1).any(|dy| course.blocks.get_block(column + side, row + dy).is_solid())
        };
        if run.len() < MAX_PILLAR_SPACING && (is_attached(run[0], -1) || is_attached(run[run.len() - 1], 1)) {
            continue;
        }
        for span in run.chunks(run.len().div_ceil(run.len().div_ceil(MAX_PILLAR_SPACING))) {
            let first_cell = course.blocks.get_cell_rect(span[0].0, span[0].1);
            let top = vec2(first_cell.x + span.len() as f32 * TILE / 2.0, first_cell.bottom() - 8.0);
            let half_width = (span.len() as f32 * TILE * 0.4).min(70.0);
            mesh.fill(&create_pillar(top, find_base(course, top).y + 30.0, half_width), rock_color);
        }
    }

    let mut add_line =
        |from: Vec2, to: Vec2, width: f32| _ = mesh.stroke(&Path::new().move_to(from).line_to(to), width, wood_color);
    let floors: Vec<_> =
        course.entities.iter().filter(|entity| matches!(entity.kind, Kind::Ledge | Kind::Crumble)).collect();
    let is_adjacent = |a: &&Entity, b: &&Entity| a.kind == Kind::Ledge && a.area.offset([TILE, 0.0]) == b.area;
    for floor in floors.chunk_by(is_adjacent) {
        let area = floor[0].area.union(floor[floor.len() - 1].area);
        let post_count = (area.w / (4.0 * TILE)).ceil().min(64.0);
        for post in 0..post_count as u32 {
            let top = vec2(area.x + area.w * (post as f32 + 0.5) / post_count, area.y + 8.0);
            add_line(top, find_base(course, top), 7.0);
            for side in [-1.0, 1.0] {
                add_line(top + vec2(side * (area.w / post_count * 0.4), 0.0), top + vec2(0.0, 46.0), 4.0);
            }
        }
    }
    for (_, lift) in course.find_entities(Kind::Lift) {
        for offset in [Vec2::zeros(), lift.path[lift.path.len() - 1]] {
            let wheel = lift.anchor + offset + vec2(lift.area.w / 2.0, -CABLE_HEIGHT);
            let base = find_base(course, wheel);
            [-14.0, 14.0].into_iter().for_each(|spread| add_line(wheel, base + vec2(spread, 0.0), 4.0));
        }
    }
    mesh.build()
}

/// Returns a point just inside the first solid ground below `top`.
fn find_base(course: &Course, top: Vec2) -> Vec2 {
    let (mut origin, end) = (top + vec2(0.0, 16.0), top + vec2(0.0, MAX_LENGTH));
    while let Some((hit, surface)) = course.terrain.cast(Segment::new(origin, end)).filter(|_| origin.y < end.y) {
        origin = hit.point + vec2(0.0, 16.0);
        let (column, row) = course.blocks.find_cell(origin);
        if matches!(surface, Surface::Ground(_)) || course.blocks.get_block(column, row).is_solid() {
            return origin;
        }
    }
    end
}

/// Returns a rough column of rock that narrows below its `top`.
fn create_pillar(top: Vec2, bottom_y: f32, half_width: f32) -> Path {
    let step_count = ((bottom_y - top.y) / 45.0).ceil().max(1.0) as u32;
    let compute_edge = |step: u32, side: f32| {
        let depth = (bottom_y - top.y) * step as f32 / step_count as f32;
        let taper = 0.4 + 0.6 / (1.0 + depth / 40.0) + 0.5 / (1.0 + (bottom_y - top.y - depth) / 30.0);
        top + vec2(side * half_width * (taper + 0.16 * noise(top.x + side, depth)), depth)
    };
    let left_edge = (0..=step_count).map(|step| compute_edge(step, -1.0));
    Path::polygon(left_edge.chain((0..=step_count).rev().map(|step| compute_edge(step, 1.0))))
}
