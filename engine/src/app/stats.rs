//! Frame statistics, and the overlay that shows them.

use common::{Color, Rect, vec2};
use display::{Backend, Canvas, Font};
use std::{collections::VecDeque, time::Duration};

const SAMPLE_COUNT: usize = 120;
/// The frame duration at the top of the overlay's graph.
const GRAPH_MAX_DURATION: Duration = common::ms(40);
/// A longer frame has missed a refresh at 60 Hz.
const SLOW_FRAME_DURATION: Duration = common::ms(25);

/// The cost of recent frames. Durations cover the last 120 frames, and counts the last one. All are zero in a headless
/// run and in the harness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// The mean time from one frame to the next.
    pub mean_frame_duration: Duration,
    /// The longest time from one frame to the next.
    pub max_frame_duration: Duration,
    /// The mean time spent in ticks and `draw`. In a browser it includes rasterising.
    pub mean_work_duration: Duration,
    /// The number of ticks that ran.
    pub tick_count: u32,
    /// The number of sprites, glyphs, shapes and meshes that were recorded.
    pub draw_count: usize,
    /// The number of GL draw calls.
    pub draw_call_count: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct FrameSample {
    duration: Duration,
    work_duration: Duration,
    tick_count: u32,
    draw_count: usize,
    draw_call_count: usize,
}

impl FrameSample {
    pub fn new(duration: Duration, tick_count: u32, draw_count: usize) -> Self {
        Self { duration, tick_count, draw_count, ..Self::default() }
    }
}

/// The latest samples, from the oldest.
pub(super) struct FrameHistory(VecDeque<FrameSample>);

impl Default for FrameHistory {
    fn default() -> Self {
        Self(VecDeque::with_capacity(SAMPLE_COUNT))
    }
}

impl FrameHistory {
    pub fn add_sample(&mut self, sample: FrameSample) {
        if self.0.len() == SAMPLE_COUNT {
            self.0.pop_front();
        }
        self.0.push_back(sample);
    }

    pub fn set_last_cost(&mut self, work_duration: Duration, draw_call_count: usize) {
        if let Some(sample) = self.0.back_mut() {
            *sample = FrameSample { work_duration, draw_call_count, ..*sample };
        }
    }

    pub fn compute_stats(&self) -> FrameStats {
        let Some(last) = self.0.back() else { return FrameStats::default() };
        let compute_mean = |get_duration: fn(&FrameSample) -> Duration| {
            self.0.iter().map(get_duration).fold(Duration::ZERO, Duration::saturating_add) / self.0.len() as u32
        };
        FrameStats {
            mean_frame_duration: compute_mean(|sample| sample.duration),
            max_frame_duration: self.0.iter().map(|sample| sample.duration).max().unwrap_or_default(),
            mean_work_duration: compute_mean(|sample| sample.work_duration),
            tick_count: last.tick_count,
            draw_count: last.draw_count,
            draw_call_count: last.draw_call_count,
        }
    }

    /// Draws the statistics in the bottom left corner, above a graph with one bar for each frame.
    pub fn draw_overlay(&self, canvas: &mut Canvas, font: &Font, backend: Backend) {
        let (stats, unit) = (self.compute_stats(), canvas.size().min() / 45.0);
        let [mean, max, work] = [stats.mean_frame_duration, stats.max_frame_duration, stats.mean_work_duration]
            .map(|duration| duration.as_secs_f32() * 1000.0);
        let FrameStats { tick_count, draw_count, draw_call_count, .. } = stats;
        let text = format!(
            "frame {mean:.1} ms, max {max:.1} ms\nwork {work:.1} ms, ticks {tick_count}\n\
             draws {draw_count}, GL calls {draw_call_count}\nback end: {backend}"
        );
        let panel = Rect::at(vec2(unit, canvas.size().y - 11.0 * unit), vec2(18.0, 10.0) * unit);
        let graph = Rect::at(panel.min() + vec2(0.5, 6.0) * unit, vec2(17.0, 3.5) * unit);
        canvas.cover();
        canvas.rect(panel, Color::BLACK.faded(0.8));
        canvas.text(font, &text, panel.min() + vec2(0.5, 0.5) * unit).size(unit).color(Color::WHITE);
        let bar_width = graph.w / SAMPLE_COUNT as f32;
        for (index, sample) in self.0.iter().enumerate() {
            let frame_color = Color::hex(if sample.duration > SLOW_FRAME_DURATION { 0xe0524a } else { 0x3f8f5a });
            for (duration, color) in [(sample.duration, frame_color), (sample.work_duration, Color::hex(0xf5d76e))] {
                let height = graph.h * duration.div_duration_f32(GRAPH_MAX_DURATION).min(1.0);
                canvas.rect([graph.x + bar_width * index as f32, graph.max().y - height, bar_width, height], color);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use common::ms;

    #[test]
    fn durations_cover_the_last_120_frames_and_counts_the_last_one() {
        let mut history = FrameHistory::default();
        for index in 0..200 {
            history.add_sample(FrameSample::new(ms(200 - index), 2, index as usize));
            history.set_last_cost(ms(3), 7);
        }
        // The remaining durations are 120 ms down to 1 ms.
        let expected = FrameStats {
            mean_frame_duration: Duration::from_micros(60_500),
            max_frame_duration: ms(120),
            mean_work_duration: ms(3),
            tick_count: 2,
            draw_count: 199,
            draw_call_count: 7,
        };
        assert_eq!(history.compute_stats(), expected);
    }
}
