//! From `usvg`'s paths to pixels, with no GL.

use super::{catch_panic, shapes::dash_count};
use common::Rect;
use display::Image;
use resvg::{
    tiny_skia::{self, Pixmap, PixmapMut, Transform},
    usvg::{self, Node},
};

/// How far, in pixels, a shape may lie from the image. Much farther ones make `tiny-skia` abort.
const MAX_REACH: f32 = 1e6;
/// The longest side of a pattern's tile, in pixels. `resvg` gives each tile an image of its own.
const MAX_TILE_SIDE: f32 = 4096.0;
/// The most dashes in a line.
const MAX_DASHES: f32 = 20_000.0;

/// Returns whether all shapes in these nodes, and in their clips, masks and patterns, are within the limits.
fn is_within_limits(nodes: &[Node], to_pixels: Transform) -> bool {
    nodes.iter().all(|node| match node {
        Node::Group(group) => {
            let inner = to_pixels.pre_concat(group.transform());
            let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path());
            let masks = std::iter::successors(group.mask(), |mask| mask.mask());
            let clips = clips.map(|clip| (clip.root(), inner.pre_concat(clip.transform())));
            let mut parts = clips.chain(masks.map(|mask| (mask.root(), inner))).chain([(&**group, inner)]);
            parts.all(|(part, to_pixels)| is_within_limits(part.children(), to_pixels))
        }
        Node::Path(path) => {
            let width = path.stroke().map_or(0.0, |line| line.width().get());
            let area = path.data().bounds().outset(width, width).and_then(|area| area.transform(to_pixels));
            let edges = area.map(|area| [area.left(), area.top(), area.right(), area.bottom()]);
            let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
            edges.is_some_and(|edges| edges.iter().all(|edge| edge.abs() < MAX_REACH))
                && path
                    .stroke()
                    .and_then(usvg::Stroke::dasharray)
                    .is_none_or(|dashes| dash_count(path.data(), dashes) <= MAX_DASHES)
                && paints.into_iter().all(|paint| {
                    let Some(usvg::Paint::Pattern(pattern)) = paint else { return true };
                    let (x, y) = to_pixels.pre_concat(pattern.transform()).get_scale();
                    (pattern.rect().width() * x).max(pattern.rect().height() * y) <= MAX_TILE_SIDE
                        && is_within_limits(pattern.root().children(), Transform::from_scale(x, y))
                })
        }
        _ => true,
    })
}

/// Renders the page at `scale` pixels a unit, with its sides rounded up. `paint` draws `nodes`,
/// and gets the transform from their parent's coordinates to the image.
pub fn render_image(
    nodes: &[Node],
    to_page: Transform,
    page: Rect,
    scale: f32,
    paint: impl FnOnce(Transform, &mut PixmapMut),
) -> Result<Image, String> {
    // The slack keeps a whole number that rounding has touched from growing by one.
    let [width, height] = [page.w, page.h].map(|side| (side * scale - 1e-3).ceil() as u32);
    let pixmap = (width.max(height) <= Image::MAX_SIDE).then(|| Pixmap::new(width, height)).flatten();
    let mut pixmap = pixmap.ok_or_else(|| {
        format!("an image of {width} x {height} is outside the limit of 1 to {} px a side", Image::MAX_SIDE)
    })?;
    let transform = Transform::from_scale(scale, scale).pre_concat(to_page);
    if !is_within_limits(nodes, transform) {
        let limit =
            format!("{MAX_REACH} px from the image, {MAX_DASHES} dashes, or {MAX_TILE_SIDE} px for a pattern's tile");
        return Err(format!("a shape is over the limit of {limit}"));
    }
    catch_panic(|| paint(transform, &mut pixmap.as_mut()))?;
    Image::new(width, height, pixmap.take_demultiplied()).map_err(|cause| cause.to_string())
}

/// As `render_image`, for a whole tree.
pub fn render_tree(tree: &usvg::Tree, scale: f32) -> Result<Image, String> {
    let page = Rect::new(0.0, 0.0, tree.size().width(), tree.size().height());
    render_image(tree.root().children(), tree.root().transform(), page, scale, |transform, pixmap| {
        resvg::render(tree, transform, pixmap)
    })
}

/// Paints one node where it lies. `transform` goes from its parent's coordinates to the image's.
pub fn paint_node(node: &Node, transform: Transform, pixmap: &mut PixmapMut) {
    if let Some(bounds) = node.abs_layer_bounding_box() {
        // `resvg` moves a lone node to the corner, which this undoes.
        resvg::render_node(node, transform.pre_translate(bounds.x(), bounds.y()), pixmap);
    } else if let Node::Path(path) = node
        && let Some(line) = path.stroke().filter(|_| path.is_visible())
        && let usvg::Paint::Color(color) = line.paint()
    {
        // It also skips a lone horizontal or vertical line, whose bounds have no area.
        let mut paint = tiny_skia::Paint::default();
        paint.set_color_rgba8(color.red, color.green, color.blue, line.opacity().to_u8());
        pixmap.stroke_path(path.data(), &paint, &line.to_tiny_skia(), transform, None);
    }
}
