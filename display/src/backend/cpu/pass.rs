//! Draws one pass: bins its items into horizontal bands, which threads then draw independently.

use super::{
    aligned_sprite::MAX_BAND_HEIGHT,
    background::clear_rect,
    band::{Frame, Scratch, draw_entries},
    binning::{Bin, fill_bins},
    bounds::count_draws,
    occlusion::OcclusionMask,
    pixel_buffer::{PixelBuffer, PixelFormat},
    pixel_rect::PixelRect,
    simd::*,
    surface::Surface,
    thread_pool::ThreadPool,
};
use crate::{Viewport, display_list::DisplayList, resource::premultiply};
use common::Color;
use parking_lot::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A band of at most this many pixels, 256 KiB, leaves room for textures in a core's L2 cache.
const MAX_BAND_PIXEL_COUNT: usize = 1 << 16;
const MIN_BAND_HEIGHT: usize = 16;
/// A pass that costs less, in pixels, is finished before another thread would have woken.
const MIN_PARALLEL_COST: usize = 250_000;
/// Draws are binned in parallel partitions of at least this many.
const MIN_PARTITION_DRAW_COUNT: usize = 2048;
/// With several partitions each, the threads finish together although they start at different times.
const PARTITIONS_PER_THREAD: usize = 4;

/// One thread's buffers, aligned so that two threads share no cache line.
#[derive(Default)]
#[repr(align(128))]
struct Worker {
    surface: Surface,
    scratch: Scratch,
    occlusion: OcclusionMask,
    bin: Bin,
}

pub(super) struct PassRasterizer {
    pub level: Level,
    thread_count: usize,
    pool: ThreadPool,
    workers: Vec<Mutex<Worker>>,
    range_indices: Vec<usize>,
    /// For each partition, one bin for each band.
    bins: Vec<Bin>,
}

/// The inputs of one pass, apart from its items.
#[derive(Clone, Copy)]
pub(super) struct PassInput<'a> {
    pub frame: Frame<'a>,
    pub viewport: Viewport,
    pub clear_color: Option<Color>,
    /// The position of the output's first pixel in the pass.
    pub origin: [i32; 2],
}

impl PassRasterizer {
    pub fn new(thread_count: usize) -> Self {
        let workers = (0..thread_count).map(|_| Mutex::default()).collect();
        Self {
            level: Level::new(),
            thread_count,
            pool: ThreadPool::default(),
            workers,
            range_indices: Vec::new(),
            bins: Vec::new(),
        }
    }

    pub fn draw_pass(&mut self, input: PassInput, range_indices: &mut dyn Iterator<Item = usize>, output: PixelBuffer) {
        let ([left, top], (width, height)) = (input.origin, output.size);
        let output_area = PixelRect { left, top, right: left + width as i32, bottom: top + height as i32 };
        let Some(area) = output_area.intersect(PixelRect::from_size(input.viewport.drawable())) else { return };
        // It depends only on the width, so the output never depends on the number of threads.
        let band_height =
            (MAX_BAND_PIXEL_COUNT / area.get_width()).clamp(MIN_BAND_HEIGHT, MAX_BAND_HEIGHT) / LANE_COUNT * LANE_COUNT;
        let (band_count, level) = (area.get_height().div_ceil(band_height), self.level);
        let clear_cost = if input.clear_color.is_some() { area.get_width() * area.get_height() } else { 0 };
        let (bin_count, cost) = self.bin_draws(input.frame.list, range_indices, area, band_height);

        let PixelBuffer { bytes, stride, format, .. } = output;
        let bands = Mutex::new(bytes.chunks_mut(stride.saturating_mul(band_height)).zip(0..band_count));
        let draw_bands = |worker_index: usize| {
            let worker = &mut *self.workers[worker_index].lock();
            while let Some((bytes, index)) = take_work(&bands, worker_index) {
                worker.bin.concatenate(self.bins[index..bin_count].iter().step_by(band_count));
                if input.clear_color.is_some() || !worker.bin.entries.is_empty() {
                    let top = area.top + (index * band_height) as i32;
                    let area = area.with_rows(top..area.bottom.min(top + band_height as i32));
                    worker.draw_band(level, input, Band { area, bytes, stride, format });
                }
            }
        };
        if self.thread_count > 1 && band_count > 1 && cost.saturating_add(clear_cost) >= MIN_PARALLEL_COST {
            self.pool.run(self.thread_count, &draw_bands);
        } else {
            draw_bands(0);
        }
    }

    /// Fills the leading `bins`. Returns their number, and the estimated cost of drawing them in pixels.
    fn bin_draws(
        &mut self,
        list: &DisplayList,
        range_indices: &mut dyn Iterator<Item = usize>,
        area: PixelRect,
        band_height: usize,
    ) -> (usize, usize) {
        self.range_indices.clear();
        self.range_indices.extend(range_indices);
        let draw_count: usize = self.range_indices.iter().map(|&index| count_draws(list, index)).sum();
        let max_partition_count = if self.thread_count > 1 { PARTITIONS_PER_THREAD * self.thread_count } else { 1 };
        let partition_count = (draw_count / MIN_PARTITION_DRAW_COUNT).clamp(1, max_partition_count);
        let (band_count, partition_length) =
            (area.get_height().div_ceil(band_height), draw_count.div_ceil(partition_count));
        let bin_count = partition_count * band_count;
        self.bins.resize_with(self.bins.len().max(bin_count), Bin::default);
        let (partitions, total_cost) =
            (Mutex::new(self.bins[..bin_count].chunks_mut(band_count).enumerate()), AtomicUsize::new(0));
        let fill_partitions = |worker_index: usize| {
            while let Some((index, bins)) = take_work(&partitions, worker_index) {
                let draws = index * partition_length..(index + 1) * partition_length;
                let cost = dispatch!(self.level, simd => fill_bins(simd, list, &self.range_indices, draws, area, band_height, bins));
                total_cost.fetch_add(cost.min(MIN_PARALLEL_COST), Relaxed);
            }
        };
        if partition_count > 1 {
            list.is_read_by_other_threads.store(true, Relaxed);
            self.pool.run(self.thread_count, &fill_partitions);
        } else {
            fill_partitions(0);
        }
        (bin_count, total_cost.into_inner())
    }
}

/// Starting from opposite ends keeps an item on the same core from frame to frame.
fn take_work<I: DoubleEndedIterator>(items: &Mutex<I>, worker_index: usize) -> Option<I::Item> {
    if worker_index.is_multiple_of(2) { items.lock().next() } else { items.lock().next_back() }
}

/// The caller's pixels for one band.
struct Band<'a> {
    area: PixelRect,
    bytes: &'a mut [u8],
    stride: usize,
    format: PixelFormat,
}

impl Worker {
    fn draw_band(&mut self, level: Level, input: PassInput, band: Band) {
        let (Self { surface, scratch, occlusion, bin }, Band { area, bytes, stride, format }) = (self, band);
        let (row_length, is_read) = (area.get_width() * 4, input.clear_color.is_none());
        surface.set_area(area);
        scratch.reserve_area(area);
        let is_covered = bin.occluder_end > 0 && dispatch!(level, _simd => occlusion.remove_hidden(area, bin));
        dispatch!(level, simd => match input.clear_color {
            _ if is_covered => {}
            Some(color) => {
                let inside_bars = PixelRect::from_rect(input.viewport.area()).intersect(area);
                let bars = (inside_bars != Some(area)).then_some((area, Color::BLACK));
                for (rect, color) in [bars, inside_bars.map(|rect| (rect, color))].into_iter().flatten() {
                    let pixels = Pixels::splat(simd, u32::from_le_bytes(premultiply(color)));
                    clear_rect(surface, rect, pixels, input.frame.list, &bin.entries);
                }
            }
            None => {
                for (index, row) in bytes.chunks(stride).take(area.get_height()).enumerate() {
                    format.read_row(simd, row[..row_length].as_chunks().0, surface.get_row(index));
                }
            }
        });
        dispatch!(level, simd => draw_entries(simd, input.frame, &bin.entries, surface, scratch));
        dispatch!(level, simd => for (index, row) in bytes.chunks_mut(stride).take(area.get_height()).enumerate() {
            format.write_row(simd, surface.get_row(index), row[..row_length].as_chunks_mut().0, is_read);
        });
    }
}
