//! Images for the kinds of file that have no appearance of their own.

use engine::{Canvas, Color, Font, Path, Rect, RoadMap, Sound, display::TextLayout, vec2};

pub const WAVEFORM_BOUNDS: Rect = Rect::new(0.0, 0.0, 1000.0, 400.0);
/// Room for the titles of the outermost levels.
pub const ROAD_MAP_MARGIN: f32 = 80.0;

const SPECIMEN: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 .,:;!?()+-*/";
const ACCENT: Color = Color::hex(0x4fe3ff);
/// The most samples that are read for one column of a waveform, so that a long sound draws as fast as a short one.
const SAMPLES_PER_COLUMN: usize = 256;

pub fn lay_out_specimen(font: &Font) -> TextLayout {
    font.layout(SPECIMEN, 48.0)
}

/// Draws the left channel above the right one.
pub fn draw_waveform(canvas: &mut Canvas, sound: &Sound) {
    let (frames, column_count, amplitude) = (sound.frames(), WAVEFORM_BOUNDS.w as usize, WAVEFORM_BOUNDS.h / 4.0);
    for (channel, column) in (0..2).flat_map(|channel| (0..column_count).map(move |column| (channel, column))) {
        let [start, end] =
            [column, column + 1].map(|column| (column as u64 * frames.len() as u64 / column_count as u64) as usize);
        let samples = frames[start..end.max(start + 1)].iter().step_by((end - start) / SAMPLES_PER_COLUMN + 1);
        let (low, high) =
            samples.fold((0.0_f32, 0.0_f32), |(low, high), frame| (low.min(frame[channel]), high.max(frame[channel])));
        let baseline = amplitude * (1 + 2 * channel) as f32;
        canvas.rect([column as f32, baseline - high * amplitude, 1.0, ((high - low) * amplitude).max(1.0)], ACCENT);
    }
}

pub fn draw_road_map(canvas: &mut Canvas, map: &RoadMap) {
    for road in map.roads() {
        canvas.path(&road.line.points().iter().copied().fold(Path::new(), Path::line_to), ACCENT).stroke(4.0);
    }
    let font = Font::default();
    for level in map.levels() {
        canvas.circle(level.position, 12.0, Color::WHITE);
        canvas.text(&font, &level.title, level.position + vec2(0.0, 16.0)).size(16.0).anchor([0.5, 0.0]);
    }
}
