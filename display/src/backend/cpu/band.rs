//! Draws the entries of one band, choosing a kernel for each.

use super::{
    aligned_sprite::{AlignedSprite, AxisMap, BlendPath, blit_plain},
    binning::{Command, Entry},
    bounds::CornerMap,
    compositor::Compositor,
    coverage::{CoverageBuffer, Rasterizer},
    general_quad::{QuadGeometry, QuadShape},
    painter::Painter,
    pixel_rect::{Clip, PixelRect},
    rotated_sprite::{BatchBuffer, RotatedSprite},
    sampler::{MAX_MAGNITUDE, PixelMap, Source},
    simd::*,
    surface::Surface,
};
use crate::{
    FillRule, Filter,
    display_list::{DisplayList, DrawState, FillShape, MeshDraw, Quad, QuadExtension, flag},
    geometry::Outline,
    resource::{MeshShape, Pixel, PixelStore},
};
use common::{Color, Rect, Transform, Vec2, vec2};
use std::sync::Arc;

/// This many quads are loaded together, so that their cache misses overlap: another core recorded them.
const PREFETCH_COUNT: usize = 32;

/// Everything that threads read while they draw a pass.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub list: &'a DisplayList,
    /// For each texture slot, a snapshot of its mutable pixels.
    pub stores: &'a [Option<Arc<PixelStore>>],
}

impl<'a> Frame<'a> {
    /// Returns a texture's pixels and stride, or `None` for a target that was never drawn into, which is transparent.
    #[inline(always)]
    fn get_pixels(&self, slot: u32) -> Option<(&'a [Pixel], u16)> {
        let data = &self.list.textures[slot as usize];
        let pixels = if data.static_pixels.is_empty() {
            &self.stores[slot as usize].as_ref()?.pixels
        } else {
            &data.static_pixels
        };
        Some((pixels, data.size[0] as u16))
    }

    #[inline(always)]
    fn get_source(&self, slot: u32, region: [u16; 4], flags: u32) -> Option<Source<'a>> {
        let (pixels, stride) = self.get_pixels(slot)?;
        Some(Source {
            pixels: &pixels[usize::from(region[1]) * usize::from(stride) + usize::from(region[0])..],
            stride,
            size: [region[2], region[3]],
            is_linear: flags & flag::LINEAR != 0,
            is_repeating: flags & flag::REPEAT != 0,
        })
    }
}

/// The working memory of the kernels.
#[derive(Default)]
pub(super) struct Scratch {
    coverage: CoverageBuffer,
    batch: BatchBuffer,
    /// Those of the prefetched quads. Computing them together overlaps their long dependency chains.
    geometries: [Option<QuadGeometry>; PREFETCH_COUNT],
}

impl Scratch {
    /// Makes it large enough for any draw within `area`.
    pub fn reserve_area(&mut self, area: PixelRect) {
        self.coverage.reserve_area(area);
        self.batch.reserve_area(area);
    }
}

/// Draws `entries` in order.
#[inline(always)]
pub(super) fn draw_entries<S: Simd>(
    simd: S,
    frame: Frame,
    mut entries: &[Entry],
    surface: &mut Surface,
    scratch: &mut Scratch,
) {
    let area = surface.get_area();
    while let Some(entry) = entries.first() {
        let drawn_count = match entry.get_command() {
            Command::Blit { slot, offset, blend_path } => {
                let rect = entry.get_rect();
                let (top, bottom) = (rect.top.max(area.top), rect.bottom.min(area.bottom));
                if let Some((pixels, stride)) = frame.get_pixels(slot) {
                    let pixels = &pixels[offset as usize + (top - rect.top) as usize * usize::from(stride)..];
                    blit_plain(simd, surface, rect.with_rows(top..bottom), pixels, stride, blend_path);
                }
                1
            }
            Command::Item(item) => run_kernel(
                simd,
                #[inline(always)]
                || draw_items(simd, frame, item.range_index, entries, surface, scratch),
            ),
        };
        entries = &entries[drawn_count..];
    }
}

/// Draws the leading `entries` that are items of one range, and returns their number.
#[inline(always)]
fn draw_items<S: Simd>(
    simd: S,
    frame: Frame,
    range_index: u32,
    entries: &[Entry],
    surface: &mut Surface,
    scratch: &mut Scratch,
) -> usize {
    let (list, range) = (frame.list, &frame.list.ranges[range_index as usize]);
    let state = &list.states[range.state as usize];
    // An entry is binned only where its clip overlaps the band.
    let clip = Clip::new(simd, PixelRect::from_rect(state.clip).intersect(surface.get_area()).unwrap_or_default());
    let matrix = state.color_transform.map(|index| list.color_transforms[index as usize].to_fixed_point());
    let context = RangeContext { simd, frame, state, clip, corner_map: CornerMap::new(simd, &state.to_pixels), matrix };
    let get_index = |entry: &Entry| match entry.get_command() {
        Command::Item(item) if item.range_index == range_index => Some(item.index as usize),
        _ => None,
    };
    for (position, entry) in entries.iter().enumerate() {
        let Some(index) = get_index(entry) else { return position };
        if let Some(mesh) = range.mesh.map(|index| &list.meshes[index as usize]) {
            run_kernel(
                simd,
                #[inline(always)]
                || context.draw_mesh_shape(surface, &mut scratch.coverage, mesh, &mesh.geometry.shapes[index]),
            );
            continue;
        }
        if position % PREFETCH_COUNT == 0 {
            let upcoming = entries[position..].iter().take(PREFETCH_COUNT).map_while(get_index);
            let flags = upcoming.clone().fold(0, |bits, index| bits | list.quads[index].flags_and_index);
            if flags & flag::EXTENDED != 0 || !state.to_pixels.is_upright() {
                let quads = upcoming.map(|index| &list.quads[index]);
                run_kernel(
                    simd,
                    #[inline(always)]
                    || {
                        std::hint::black_box(
                            quads.clone().fold(0, |bits, quad| bits | context.get_extension(quad).texture_slot),
                        );
                        for (geometry, quad) in scratch.geometries.iter_mut().zip(quads) {
                            *geometry = context.compute_geometry(quad);
                        }
                    },
                );
            }
        }
        let quad = &list.quads[index];
        if state.to_pixels.is_upright() && !quad.has_any_flag(flag::EXTENDED | flag::FILL) {
            context.draw_aligned_quad(surface, quad, entry.get_rect());
        } else if quad.has_any_flag(flag::FILL) {
            run_kernel(
                simd,
                #[inline(always)]
                || context.draw_fill(surface, &mut scratch.coverage, quad),
            );
        } else if let Some(geometry) = &scratch.geometries[position % PREFETCH_COUNT] {
            run_kernel(
                simd,
                #[inline(always)]
                || context.draw_general_quad(surface, &mut scratch.batch, quad, geometry),
            );
        }
    }
    entries.len()
}

/// The state of one range, prepared for one band. Its methods return `None` if there is nothing to draw.
struct RangeContext<'a, S: Simd> {
    simd: S,
    frame: Frame<'a>,
    state: &'a DrawState,
    clip: Clip<S>,
    corner_map: CornerMap<S>,
    matrix: Option<[[i16; 4]; 3]>,
}

impl<'a, S: Simd> RangeContext<'a, S> {
    #[inline(always)]
    fn create_compositor(&self, tint: Pixel) -> Compositor<S> {
        Compositor::new(self.simd, tint, self.matrix, self.state.blend_mode)
    }

    #[inline(always)]
    fn create_sprite(&self, quad: &Quad, slot: u32) -> Option<AlignedSprite<'a, S>> {
        let compositor = self.create_compositor(quad.color);
        let data = &self.frame.list.textures[slot as usize];
        let blend_path = if compositor.is_plain() { BlendPath::select(quad, data) } else { BlendPath::General };
        Some(AlignedSprite {
            source: self.frame.get_source(slot, quad.region, quad.get_flags())?,
            compositor,
            blend_path,
        })
    }

    /// Draws a quad with no extension in an axis-aligned state, which covers `rect`.
    #[inline(always)]
    fn draw_aligned_quad(&self, surface: &mut Surface, quad: &Quad, rect: PixelRect) -> Option<()> {
        let rect = rect.intersect(surface.get_area())?;
        if !quad.has_any_flag(flag::TEXTURED) {
            let compositor = self.create_compositor(quad.color);
            run_kernel(
                self.simd,
                #[inline(always)]
                || compositor.fill_rect(surface, rect, compositor.shade_solid()),
            );
            return Some(());
        }
        let sprite = self.create_sprite(quad, quad.get_index() as u32)?;
        if let Some([x, y]) = self.corner_map.find_unscaled_texel(quad, rect) {
            sprite.blit(surface, rect, [x as usize, y as usize]);
            return Some(());
        }
        let ([width, height], linear) = (sprite.source.size.map(f32::from), &self.state.to_pixels.linear);
        let (corners, size) = (
            self.corner_map.map_corners(quad.destination),
            [quad.destination[2] * linear.m11, quad.destination[3] * linear.m22],
        );
        let create_axis =
            |axis: usize, length: f32| AxisMap { edge: corners[axis], start: 0.0, step: length / size[axis] };
        sprite.draw_scaled(surface, rect, [create_axis(0, width), create_axis(1, height)]);
        Some(())
    }

    #[inline(always)]
    fn get_extension(&self, quad: &Quad) -> QuadExtension {
        match quad.has_any_flag(flag::EXTENDED) {
            true => self.frame.list.extensions[quad.get_index()],
            false => QuadExtension { texture_slot: quad.get_index() as u32, ..bytemuck::Zeroable::zeroed() },
        }
    }

    #[inline(always)]
    fn compute_geometry(&self, quad: &Quad) -> Option<QuadGeometry> {
        if quad.has_any_flag(flag::FILL) || !quad.has_any_flag(flag::EXTENDED) && self.state.to_pixels.is_upright() {
            return None;
        }
        QuadGeometry::new(quad, &self.get_extension(quad), self.state, self.clip, &self.corner_map)
    }

    #[inline(always)]
    fn draw_general_quad(
        &self,
        surface: &mut Surface,
        batch: &mut BatchBuffer,
        quad: &Quad,
        geometry: &QuadGeometry,
    ) -> Option<()> {
        let (rect, QuadExtension { texture_slot, paint, .. }) = (geometry.rect, self.get_extension(quad));
        match &geometry.shape {
            QuadShape::RoundedBox(shape) => {
                let origin = vec2(quad.destination[0], quad.destination[1]);
                let painter = self.create_gradient_painter(quad, texture_slot, origin, paint)?;
                match shape {
                    Some(shape) => run_kernel(
                        self.simd,
                        #[inline(always)]
                        || shape.draw(surface, rect, &painter),
                    ),
                    None => painter.fill_rect(surface, rect),
                }
            }
            QuadShape::AlignedSprite(axes) => self.create_sprite(quad, texture_slot)?.draw_scaled(surface, rect, *axes),
            QuadShape::RotatedSprite(shape) => {
                let source = self.frame.get_source(texture_slot, quad.region, quad.get_flags())?;
                let has_binary_alpha = self.frame.list.textures[texture_slot as usize].has_binary_alpha;
                let compositor = self.create_compositor(quad.color);
                RotatedSprite { shape, source, has_binary_alpha, compositor }.draw(surface, batch, rect);
            }
        }
        Some(())
    }

    /// `gradient` is the position at `origin` and its derivative in x and y, in the state's coordinates.
    #[inline(always)]
    fn create_gradient_painter(
        &self,
        quad: &Quad,
        slot: u32,
        origin: Vec2,
        gradient: [f32; 3],
    ) -> Option<Painter<'a, S>> {
        let compositor = self.create_compositor(quad.color);
        if !quad.has_any_flag(flag::TEXTURED) {
            return Some(Painter { compositor, texture: None });
        }
        let source = self.frame.get_source(slot, quad.region, 0)?;
        let size = Vec2::from(source.size.map(f32::from));
        let to_texels =
            Transform { linear: size * vec2(gradient[1], gradient[2]).transpose(), offset: size * gradient[0] };
        let to_pixels = Transform { offset: self.state.to_pixels.apply(origin), ..self.state.to_pixels };
        Some(Painter { compositor, texture: Some((source, create_texel_map(&to_pixels, to_texels)?)) })
    }

    #[inline(always)]
    fn draw_fill(&self, surface: &mut Surface, coverage: &mut CoverageBuffer, quad: &Quad) -> Option<()> {
        let (list, to_pixels) = (self.frame.list, &self.state.to_pixels);
        let fill = &list.fills[quad.get_index()];
        let painter = self.create_gradient_painter(quad, fill.texture_slot, Vec2::zeros(), fill.gradient)?;
        match &fill.shape {
            FillShape::Outline(outline) => self.fill_outline(surface, coverage, outline, to_pixels, &painter),
            FillShape::Convex { points, .. } => {
                let area = self.find_fill_area(to_pixels.bounds(quad.destination.into()))?;
                let mut rasterizer = Rasterizer::new(self.simd, coverage, area, self.state.is_antialiased);
                rasterizer.add_polygon(&list.points[points.clone()], to_pixels);
                rasterizer.paint(surface, FillRule::NonZero, &painter);
                Some(())
            }
        }
    }

    #[inline(always)]
    fn draw_mesh_shape(
        &self,
        surface: &mut Surface,
        coverage: &mut CoverageBuffer,
        mesh: &MeshDraw,
        shape: &MeshShape,
    ) -> Option<()> {
        let MeshShape { outline, shading } = shape;
        let compositor = self.create_compositor(Color::from(shading.color).tinted(mesh.tint.into()).into());
        let mut painter = Painter { compositor, texture: None };
        if let Some(index) = shading.texture_index.map(|index| index as usize) {
            let (texture, slot) = (&mesh.geometry.textures[index], self.frame.list.get_mesh_slots(mesh)[index]);
            let source = self.frame.get_source(slot, texture.region, 0)?;
            let source =
                Source { is_linear: texture.filter == Filter::Linear, is_repeating: shading.is_repeating, ..source };
            painter.texture = Some((source, create_texel_map(&mesh.to_pixels, shading.to_texels)?));
        }
        self.fill_outline(surface, coverage, outline, &mesh.to_pixels, &painter)
    }

    #[inline(always)]
    fn fill_outline(
        &self,
        surface: &mut Surface,
        coverage: &mut CoverageBuffer,
        outline: &Outline,
        to_pixels: &Transform,
        painter: &Painter<S>,
    ) -> Option<()> {
        let area = self.find_fill_area(to_pixels.bounds(outline.bounds))?;
        let mut rasterizer = Rasterizer::new(self.simd, coverage, area, outline.level.is_antialiased);
        run_kernel(
            self.simd,
            #[inline(always)]
            || rasterizer.add_outline(outline, to_pixels),
        );
        rasterizer.paint(surface, outline.rule, painter);
        Some(())
    }

    #[inline(always)]
    fn find_fill_area(&self, bounds: Rect) -> Option<PixelRect> {
        self.clip.enclose_bounds(bounds).filter(|_| bounds.w + bounds.h < MAX_MAGNITUDE)
    }
}

/// Returns the map from pixels to texels, given the maps from a shape's coordinates to each.
fn create_texel_map(to_pixels: &Transform, to_texels: Transform) -> Option<PixelMap> {
    let linear = to_texels.linear * to_pixels.linear.try_inverse()?;
    PixelMap::new(to_pixels.offset, Transform { linear, offset: to_texels.offset })
}
