//! From `usvg`'s paths to those of a mesh.

use super::omissions::Omissions;
use common::{Color, Mat2, Path, PathStep, Rect, Transform, Vec2, vec2};
use display::{Cap, FillRule, Gradient, Join, MeshBuilder, Paint, Stroke};
use resvg::{
    tiny_skia::{self, PathSegment},
    usvg::{self, Group, LinearGradient, Node, SpreadMethod},
};

/// How far a shape may lie from the origin. Beyond it, `f32` cannot place a point within a pixel.
const MAX_REACH: f32 = 1e7;
/// The most dashes in a line. The time that it takes to fill them can grow with their square.
const MAX_DASHES: f32 = 2000.0;
/// The most times that a gradient repeats across a shape.
const MAX_REPEATS: f32 = 64.0;
/// The most shapes in a translucent group that are tested for overlap. A larger group is taken to have one.
const MAX_COMPARED: usize = 64;

/// What the groups around a shape do to it.
#[derive(Clone, Copy)]
pub struct Inherited<'a> {
    pub transform: Transform,
    pub opacity: f32,
    /// The nearest id, for messages.
    pub id: &'a str,
}

pub struct Painter<'a> {
    pub mesh: MeshBuilder,
    pub omissions: &'a mut Omissions,
    pub page: Rect,
}

enum Brush {
    Color(Color),
    Gradient(Gradient),
}

impl Painter<'_> {
    pub fn nodes(&mut self, nodes: &[Node], outer: Inherited) {
        for node in nodes {
            match node {
                Node::Group(group) => {
                    let inner = self.enter(group, outer);
                    self.nodes(group.children(), inner);
                }
                Node::Path(path) if path.is_visible() => {
                    self.path(path, Inherited { id: if path.id().is_empty() { outer.id } else { path.id() }, ..outer });
                }
                _ => {}
            }
        }
    }

    pub fn enter<'g>(&mut self, group: &'g Group, outer: Inherited<'g>) -> Inherited<'g> {
        let inner = Inherited {
            transform: outer.transform * transform(group.transform()),
            opacity: outer.opacity * group.opacity().get(),
            id: if group.id().is_empty() { outer.id } else { group.id() },
        };
        let effects = [
            (self.is_clipped(group, inner.transform), "a clip path is ignored"),
            (group.mask().is_some(), "a mask is ignored"),
            (!group.filters().is_empty(), "a filter, such as a blur, is ignored"),
            (group.blend_mode() != usvg::BlendMode::Normal, "a blend mode is ignored"),
            (
                group.opacity().get() < 1.0 && overlaps_itself(group),
                "the shapes of a translucent group show through each other",
            ),
        ];
        for (_, what) in effects.into_iter().filter(|effect| effect.0) {
            // A shape's own effects come as a group around it.
            let only_child =
                group.children().first().map(Node::id).filter(|id| group.id().is_empty() && !id.is_empty());
            self.omit(what, only_child.unwrap_or(inner.id));
        }
        inner
    }

    /// Many editors wrap a drawing in a rectangular clip that cuts nothing off the page.
    fn is_clipped(&self, group: &Group, to_page: Transform) -> bool {
        let Some(clip) = group.clip_path() else { return false };
        let (mut shapes, mut placement) = (clip.root().children(), to_page * transform(clip.transform()));
        while let [Node::Group(only)] = shapes {
            (shapes, placement) = (only.children(), placement * transform(only.transform()));
        }
        let [Node::Path(shape)] = shapes else { return true };
        let (outline, area) = (path(shape.data()), rect(shape.data().bounds()));
        let is_box = outline == Path::polygon(area.corners()) && placement.is_upright() && clip.clip_path().is_none();
        let content =
            group.stroke_bounding_box().and_then(|content| to_page.bounds(rect(content)).intersection(self.page));
        let window = placement.bounds(area).grown(0.01);
        !is_box || content.is_some_and(|content| !(window.contains(content.min()) && window.contains(content.max())))
    }

    fn path(&mut self, shape: &usvg::Path, at: Inherited) {
        let outline = path(shape.data()).transformed(at.transform);
        let width = shape.stroke().map_or(0.0, |line| line.width().get() * at.transform.max_scale());
        let area = outline.bounds().grown(width);
        if !area.min().iter().chain(&area.max()).all(|edge| edge.abs() < MAX_REACH) {
            return self.omit(&format!("a shape that reaches over {MAX_REACH} px from the page is not drawn"), at.id);
        }
        let stroke_first = shape.paint_order() == usvg::PaintOrder::StrokeAndFill;
        if stroke_first {
            self.stroke(shape, &outline, at);
        }
        if let Some(fill) = shape.fill()
            && let Some(brush) = self.brush(fill.paint(), fill.opacity().get(), shape, at)
        {
            let rule = if fill.rule() == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero };
            self.mesh.fill_by(&outline, rule, &brush);
        }
        if !stroke_first {
            self.stroke(shape, &outline, at);
        }
    }

    fn stroke(&mut self, shape: &usvg::Path, outline: &Path, at: Inherited) {
        let Some(line) = shape.stroke() else { return };
        let Some(brush) = self.brush(line.paint(), line.opacity().get(), shape, at) else { return };
        let mut dashes = line.dasharray().unwrap_or_default();
        if !dashes.is_empty() && dash_count(shape.data(), dashes) > MAX_DASHES {
            self.omit(&format!("a line of over {MAX_DASHES} dashes is drawn solid"), at.id);
            dashes = &[];
        }
        let (x, y) = (at.transform.apply_to_vector([1.0, 0.0]), at.transform.apply_to_vector([0.0, 1.0]));
        let scale = x.norm();
        if (scale - y.norm()).abs() < 1e-3 * scale && x.dot(&y).abs() < 1e-3 * scale * scale {
            self.mesh.stroke(outline, stroke(line, dashes, scale), &brush);
            return;
        }
        // A stretched or sheared line is not equally wide everywhere, so its outline is found before it is stretched.
        let style = line.to_tiny_skia();
        let extent = path(shape.data()).bounds().grown(style.width);
        let precision = (16.0 * at.transform.max_scale()).min(1e4 / extent.min().abs().sup(&extent.max().abs()).max());

        let dashed =
            style.dash.as_ref().filter(|_| !dashes.is_empty()).and_then(|dash| shape.data().dash(dash, precision));
        if let Some(area) = dashed.as_ref().unwrap_or(shape.data()).stroke(&style, precision) {
            self.mesh.fill(&path(&area).transformed(at.transform), &brush);
        }
    }

    fn brush(&mut self, paint: &usvg::Paint, opacity: f32, shape: &usvg::Path, at: Inherited) -> Option<Brush> {
        let opacity = opacity * at.opacity;
        let stop = |stop: &usvg::Stop| (stop.offset().get(), color(stop.color(), stop.opacity().get() * opacity));
        match paint {
            usvg::Paint::Color(plain) => Some(Brush::Color(color(*plain, opacity))),
            usvg::Paint::LinearGradient(linear) => {
                Some(self.gradient(linear, linear.stops().iter().map(stop).collect(), shape, at))
            }
            usvg::Paint::RadialGradient(radial) => {
                self.omit("a radial gradient is drawn as one colour", at.id);
                let (first, last) = (stop(radial.stops().first()?).1, stop(radial.stops().last()?).1);
                Some(Brush::Color(first.lerp(last, 0.5)))
            }
            usvg::Paint::Pattern(_) => {
                self.omit("a pattern is not drawn", at.id);
                None
            }
        }
    }

    fn gradient(
        &mut self,
        linear: &LinearGradient,
        stops: Vec<(f32, Color)>,
        shape: &usvg::Path,
        at: Inherited,
    ) -> Brush {
        let (from, own) = (vec2(linear.x1(), linear.y1()), transform(linear.transform()));
        let along = vec2(linear.x2(), linear.y2()) - from;
        let (Some(back), true) = (own.inverse(), along.norm_squared() > 0.0) else {
            return Brush::Color(stops.last().map_or(Color::TRANSPARENT, |stop| stop.1));
        };
        if linear.color_interpolation() != usvg::ColorInterpolation::SRGB {
            self.omit("a gradient in linear RGB is mixed in sRGB", at.id);
        }
        // A mesh's gradient only pads, so one that repeats is written out as often as the shape needs.
        let (mut first, mut count) = (0.0, 1.0);
        if linear.spread_method() != SpreadMethod::Pad {
            let corners = shape.stroke_bounding_box().map(rect).unwrap_or_default().corners();
            let span =
                Rect::around(corners.map(|at| vec2((back.apply(at) - from).dot(&along) / along.norm_squared(), 0.0)));
            (first, count) = (span.x.floor(), (span.right().ceil() - span.x.floor()).max(1.0));
            if count > MAX_REPEATS {
                self.omit(&format!("a gradient stops after {MAX_REPEATS} repeats"), at.id);
                count = MAX_REPEATS;
            }
        }
        let ends = [stops.first().map(|stop| (0.0, stop.1)), stops.last().map(|stop| (1.0, stop.1))];
        let lap: Vec<_> = ends[0].into_iter().chain(stops).chain(ends[1]).collect();
        let mut stops = Vec::new();
        for number in (0..count as u32).map(|number| number as f32) {
            if linear.spread_method() == SpreadMethod::Reflect && (first + number).rem_euclid(2.0) == 1.0 {
                stops.extend(lap.iter().rev().map(|&(offset, color)| ((number + 1.0 - offset) / count, color)));
            } else {
                stops.extend(lap.iter().map(|&(offset, color)| ((number + offset) / count, color)));
            }
        }
        let gradient = Gradient::between(from + along * first, from + along * (first + count), &stops);
        Brush::Gradient(gradient.transformed(at.transform * own))
    }

    fn omit(&mut self, what: &str, id: &str) {
        self.omissions.add(what, || if id.is_empty() { "a shape with no id".into() } else { format!("at #{id}") });
    }
}

impl<'a> From<&'a Brush> for Paint<'a> {
    fn from(brush: &'a Brush) -> Self {
        match brush {
            Brush::Color(color) => Self::Color(*color),
            Brush::Gradient(gradient) => Self::Gradient(gradient),
        }
    }
}

/// Whether fading its shapes one by one may look different from fading it whole.
fn overlaps_itself(group: &Group) -> bool {
    let areas: Vec<_> = group.children().iter().filter_map(Node::abs_stroke_bounding_box).map(rect).collect();
    let is_layered = |node: &Node| match node {
        Node::Group(group) => overlaps_itself(group),
        Node::Path(path) => path.fill().is_some() && path.stroke().is_some(),
        _ => false,
    };
    areas.len() > MAX_COMPARED
        || areas.iter().enumerate().any(|(index, area)| areas[..index].iter().any(|other| other.overlaps(*area)))
        || group.children().iter().any(is_layered)
}

/// At most how many dashes a line has. No curve is longer than the way through its control points.
pub fn dash_count(line: &tiny_skia::Path, dashes: &[f32]) -> f32 {
    let (mut length, mut start, mut last) = (0.0, Vec2::zeros(), Vec2::zeros());
    for &step in path(line).steps() {
        if let PathStep::Move(to) = step {
            (start, last) = (to, to);
        }
        for point in step.points().chain((step == PathStep::Close).then_some(start)) {
            (length, last) = (length + (point - last).norm(), point);
        }
    }
    length * (dashes.len() / 2) as f32 / dashes.iter().sum::<f32>()
}

fn stroke(line: &usvg::Stroke, dashes: &[f32], scale: f32) -> Stroke {
    Stroke {
        width: line.width().get() * scale,
        cap: match line.linecap() {
            usvg::LineCap::Butt => Cap::Butt,
            usvg::LineCap::Round => Cap::Round,
            usvg::LineCap::Square => Cap::Square,
        },
        join: match line.linejoin() {
            usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => Join::Miter,
            usvg::LineJoin::Round => Join::Round,
            usvg::LineJoin::Bevel => Join::Bevel,
        },
        miter_limit: line.miterlimit().get(),
        dashes: dashes.iter().map(|length| length * scale).collect(),
        dash_offset: line.dashoffset() * scale,
    }
}

fn path(data: &tiny_skia::Path) -> Path {
    let point = |at: tiny_skia::Point| vec2(at.x, at.y);
    let step = |segment| match segment {
        PathSegment::MoveTo(to) => PathStep::Move(point(to)),
        PathSegment::LineTo(to) => PathStep::Line(point(to)),
        PathSegment::QuadTo(control, to) => PathStep::Quadratic(point(control), point(to)),
        PathSegment::CubicTo(first, second, to) => PathStep::Cubic(point(first), point(second), point(to)),
        PathSegment::Close => PathStep::Close,
    };
    data.segments().map(step).collect()
}

fn transform(map: usvg::Transform) -> Transform {
    Transform { linear: Mat2::new(map.sx, map.kx, map.ky, map.sy), offset: vec2(map.tx, map.ty) }
}

pub fn rect(area: usvg::Rect) -> Rect {
    Rect::new(area.x(), area.y(), area.width(), area.height())
}

fn color(color: usvg::Color, opacity: f32) -> Color {
    Color::rgb(color.red, color.green, color.blue).faded(opacity)
}
