//! Draws collision shapes and objects over the document.

use crate::document::Document;
use engine::{
    Color, Path, Rect, TileMap, Transform, Vec2,
    display::Canvas,
    tilemap::{MapLayer, MapObject, ObjectShape},
};

const COLLISION_COLOR: Color = Color::hex(0xff4fa3);
const OBJECT_COLOR: Color = Color::hex(0x4fe3ff);
/// With more cells than this in view, their shapes would be too small to see.
const MAX_CELLS: usize = 80_000;

pub fn draw_outlines(canvas: &mut Canvas, document: &Document) {
    match document {
        Document::Sheet(player) => {
            for key in player.sheet.slices().iter().filter_map(|slice| slice.at(player.get_frame_index())) {
                draw_outline(canvas, &key.bounds.corners(), true, OBJECT_COLOR);
            }
            let frame = player.sprite.frame();
            draw_outline(
                canvas,
                &frame.hit_box.unwrap_or(Rect::at([0.0, 0.0], frame.size)).corners(),
                true,
                COLLISION_COLOR,
            );
            draw_outline(canvas, frame.pivot.as_slice(), false, COLLISION_COLOR);
        }
        Document::Map(map) | Document::Level(map) => draw_map_outlines(canvas, map),
        Document::Worlds(worlds) => {
            for level in &worlds[0].levels {
                draw_outline(canvas, &level.get_bounds().corners(), true, Color::WHITE);
                canvas.with_transform(Transform::translation(level.position), |canvas| {
                    draw_map_outlines(canvas, &level.map)
                });
            }
        }
        Document::Svg(svg) => {
            svg.layers().iter().for_each(|layer| draw_outline(canvas, &layer.bounds().corners(), true, OBJECT_COLOR));
        }
        _ => draw_outline(canvas, &document.get_bounds().corners(), true, COLLISION_COLOR),
    }
}

fn draw_map_outlines(canvas: &mut Canvas, map: &TileMap) {
    for layer in map.layers() {
        layer.objects().iter().for_each(|object| draw_shape(canvas, object, Transform::IDENTITY, OBJECT_COLOR));
        draw_tile_shapes(canvas, map, layer);
    }
}

fn draw_tile_shapes(canvas: &mut Canvas, map: &TileMap, layer: &MapLayer) {
    let layout = map.get_layer_layout(layer);
    let Some((grid, view)) = layer.cells().zip(canvas.visible().intersection(layout.get_bounds())) else { return };
    let corners = view.corners().map(|corner| layout.find_cell(corner));
    let get_range = |indices: [i32; 4]| {
        indices.into_iter().fold(i32::MAX, i32::min) - 1..indices.into_iter().fold(i32::MIN, i32::max) + 2
    };
    let (columns, rows) = (get_range(corners.map(|cell| cell.0)), get_range(corners.map(|cell| cell.1)));
    if columns.len().saturating_mul(rows.len()) > MAX_CELLS {
        return;
    }
    for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
        let Some(cell) = grid.get(column, row) else { continue };
        let Some((tile, transform)) = map.tile(cell).zip(map.placement(column, row, cell)) else { continue };
        for object in &tile.shapes {
            draw_shape(canvas, object, Transform::translation(layer.offset()) * transform, COLLISION_COLOR);
        }
    }
}

fn draw_shape(canvas: &mut Canvas, object: &MapObject, transform: Transform, color: Color) {
    let points: Vec<_> = object.points().into_iter().map(|point| transform.apply(point)).collect();
    draw_outline(canvas, &points, !matches!(object.shape, ObjectShape::Polyline(_)), color);
}

fn draw_outline(canvas: &mut Canvas, points: &[Vec2], is_closed: bool, color: Color) {
    let pixel_size = 1.0 / canvas.pixel_scale();
    if let &[point] = points {
        canvas.circle(point, 4.0 * pixel_size, color);
    } else {
        let path = points.iter().copied().fold(Path::new(), Path::line_to);
        canvas.path(&if is_closed { path.close() } else { path }, color).stroke(2.0 * pixel_size);
    }
}
