use super::records::FrameRecord;
use crate::SpriteFrame;
use common::{Rect, Vec2, ms, vec2};
use display::{Image, Texture};

const DEFAULT_DURATION_MS: u64 = 100;

impl FrameRecord {
    /// Packers that scale a finished page also scale its rectangles, without rounding.
    pub fn has_fractional_region(&self) -> bool {
        let Rect { x, y, w, h } = self.frame.into();
        [x, y, w, h].iter().any(|value| value.fract() != 0.0)
    }

    pub fn create_frame(&self, page: &Texture) -> Result<SpriteFrame, String> {
        let mut region = Rect::from(self.frame);
        let trimmed = self.sprite_source_size.map_or(Rect::at([0.0, 0.0], region.size()), Rect::from);
        // Aseprite counts its "inner padding" in `frame`, and not in `spriteSourceSize`.
        let padding = (region.size() - trimmed.size()) / 2.0;
        if padding.x > 0.0 && padding.x == padding.y && padding.x.fract() == 0.0 {
            region = region.grown(-padding.x);
        }
        let packed_size = if self.rotated { vec2(region.h, region.w) } else { region.size() };
        let texture = if region.is_empty() {
            // Trimming leaves nothing of a blank frame.
            Image::new(1, 1, vec![0; 4]).map(Texture::from)
        } else if region.min().min() < 0.0 {
            return Err("its x and y must not be negative".into());
        } else {
            // The page's own size was rounded too, so an edge in its last partial pixel is clamped.
            let round_edge = |edge: f32, limit: f32| if edge < limit + 1.0 { edge.round().min(limit) } else { edge };
            let start = region.min().map(f32::round);
            let size = (region.min() + packed_size).zip_map(&page.size(), round_edge) - start;
            page.region(start.x as u32, start.y as u32, (size.x as u32).max(1), (size.y as u32).max(1))
        };
        let size = self.source_size.map_or(trimmed.max(), |source| Rect::from(source).size()).map(f32::ceil);
        let duration = ms(self.duration.map_or(DEFAULT_DURATION_MS, |duration| duration.0.into()));
        Ok(SpriteFrame {
            trim: trimmed.min(),
            size,
            rotated: self.rotated,
            pivot: self.pivot.or(self.anchor).map(|fraction| Vec2::from(fraction).component_mul(&size)),
            ..SpriteFrame::new(&texture.map_err(|cause| cause.to_string())?, duration)
        })
    }
}
