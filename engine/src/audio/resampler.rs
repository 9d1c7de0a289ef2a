//! Band-limited sample-rate conversion with a Kaiser-windowed sinc.
//!
//! Pitch changes while a sound plays, so the conversion happens in the mixer. When the source is read faster than the
//! output rate, the kernel is stretched to lower its cutoff, and frequencies that the output cannot hold are removed.

use super::Frame;
use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use std::{f64::consts::PI, sync::OnceLock};

/// The kernel's length before stretching. Its transition band is from 0.42 to 0.58 of the lower sample rate.
const BASE_TAP_COUNT: usize = 24;
/// Gives a stop band of about -63 dB.
const KAISER_BETA: f64 = 6.0;
/// The number of tabulated offsets between two source frames, before stretching.
const BASE_PHASE_COUNT: f64 = 64.0;
const KERNELS_PER_OCTAVE: usize = 8;
/// The largest step is 64: a file at 384 kHz, at a pitch of 8.
const KERNEL_COUNT: usize = 6 * KERNELS_PER_OCTAVE + 1;
/// The scale of a 32.32 fixed-point position.
const FIXED_ONE: f64 = (1u64 << 32) as f64;

/// Four taps, each repeated for the left and right channel.
#[repr(align(64))]
struct TapGroup {
    taps: [f32; 8],
    /// The differences to the next phase.
    deltas: [f32; 8],
}

pub(super) struct Kernel {
    /// A multiple of 4.
    tap_count: usize,
    phase_count: usize,
    /// `tap_count / 4` groups for each phase.
    rows: Vec<TapGroup>,
}

impl Kernel {
    /// Returns the kernel for reading `step` source frames for each output frame. It is built on first use.
    pub fn get_for_step(step: f64) -> &'static Self {
        static KERNELS: [OnceLock<Kernel>; KERNEL_COUNT] = [const { OnceLock::new() }; KERNEL_COUNT];
        let octaves = if step > 1.0 { libm::log2(step) } else { 0.0 };
        let index = ((octaves * KERNELS_PER_OCTAVE as f64).ceil() as usize).min(KERNEL_COUNT - 1);
        KERNELS[index].get_or_init(|| Self::new(libm::exp2(index as f64 / KERNELS_PER_OCTAVE as f64)))
    }

    fn new(stretch: f64) -> Self {
        let tap_count = ((BASE_TAP_COUNT as f64 * stretch).round() as usize).next_multiple_of(4);
        let phase_count = (BASE_PHASE_COUNT / stretch).ceil() as usize;
        let half_width = (tap_count / 2) as f64;
        let compute_taps = |phase: usize| {
            let offsets = (0..tap_count).map(|tap| tap as f64 + 1.0 - half_width - phase as f64 / phase_count as f64);
            let taps: Vec<f64> = offsets.map(|x| compute_sinc(x / stretch) * compute_window(x / half_width)).collect();
            let sum: f64 = taps.iter().sum();
            taps.iter().flat_map(|tap| [(tap / sum) as f32; 2]).collect()
        };
        let phases: Vec<Vec<f32>> = (0..=phase_count).map(compute_taps).collect();
        let groups =
            phases.windows(2).flat_map(|pair| pair[0].as_chunks::<8>().0.iter().zip(pair[1].as_chunks::<8>().0));
        let rows = groups
            .map(|(taps, next)| TapGroup { taps: *taps, deltas: std::array::from_fn(|lane| next[lane] - taps[lane]) })
            .collect();
        Self { tap_count, phase_count, rows }
    }

    /// Returns how many frames before the first position `resample` reads.
    pub fn get_history_frame_count(&self) -> usize {
        self.tap_count / 2 - 1
    }

    /// Returns the length of `source` that `resample` needs for `output_count` frames.
    pub fn count_source_frames(&self, fraction: f64, step: f64, output_count: usize) -> usize {
        (fraction + step * output_count as f64) as usize + self.tap_count
    }

    /// Fills `output` from `source`, starting `fraction` of a frame after the history frames.
    ///
    /// It uses no fused multiply-add, so every SIMD level gives the same samples.
    pub fn resample(&self, source: &[Frame], fraction: f64, step: f64, output: &mut [Frame]) {
        dispatch!(Level::new(), simd => match self.tap_count {
            // A constant count unrolls the loop for the common kernel.
            BASE_TAP_COUNT => self.convolve(simd, BASE_TAP_COUNT / 4, source, fraction, step, output),
            tap_count => self.convolve(simd, tap_count / 4, source, fraction, step, output),
        });
    }

    #[inline(always)]
    fn convolve<S: Simd>(
        &self,
        simd: S,
        group_count: usize,
        source: &[Frame],
        fraction: f64,
        step: f64,
        output: &mut [Frame],
    ) {
        let (mut position, step) = ((fraction * FIXED_ONE) as u64, (step * FIXED_ONE) as u64);
        let (phase_count, rows) = (self.phase_count as u64, &self.rows[..]);
        for frame in output {
            let phase = u64::from(position as u32) * phase_count;
            let weight = f32x8::splat(simd, phase as u32 as f32 * (1.0 / FIXED_ONE) as f32);
            let row = &rows[(phase >> 32) as usize * group_count..][..group_count];
            let window = source[(position >> 32) as usize..][..4 * group_count].as_flattened().as_chunks::<8>().0;
            let mut sum = f32x8::splat(simd, -0.0);
            for (group, samples) in row.iter().zip(window) {
                let taps =
                    f32x8::load_array_ref(simd, &group.taps) + f32x8::load_array_ref(simd, &group.deltas) * weight;
                sum += taps * f32x8::load_array_ref(simd, samples);
            }
            let (low, high) = sum.split();
            let pairs = low + high;
            *frame = [pairs[0] + pairs[2], pairs[1] + pairs[3]];
            position += step;
        }
    }
}

fn compute_sinc(x: f64) -> f64 {
    if x == 0.0 { 1.0 } else { libm::sin(PI * x) / (PI * x) }
}

/// Returns the unnormalised Kaiser window at `x`, from -1 to 1, by the power series of the Bessel function I0.
fn compute_window(x: f64) -> f64 {
    let quarter_square = KAISER_BETA * KAISER_BETA * (1.0 - x * x) / 4.0;
    (1..16).rev().fold(1.0, |sum, k| 1.0 + sum * quarter_square / f64::from(k * k))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Resamples a sine of `frequency` cycles a source frame, and returns the largest difference from `gain` times it.
    fn measure_error(frequency: f64, step: f64, gain: f64) -> f64 {
        let (kernel, mut output) = (Kernel::get_for_step(step), [[0.0; 2]; 128]);
        let compute_sample = |position: f64| (2.0 * PI * frequency * position).sin();
        let indices = 0..kernel.count_source_frames(0.3, step, output.len());
        let source: Vec<_> = indices.map(|index| [compute_sample(index as f64) as f32; 2]).collect();
        kernel.resample(&source, 0.3, step, &mut output);
        let start = kernel.get_history_frame_count() as f64 + 0.3;
        let expected = (0..).map(|index| gain * compute_sample(start + f64::from(index) * step));
        output.iter().zip(expected).map(|(frame, sample)| (f64::from(frame[1]) - sample).abs()).fold(0.0, f64::max)
    }

    #[test]
    fn the_pass_band_is_flat_and_the_stop_band_is_55_decibels_down_at_every_step() {
        for step in [0.02, 0.5, 0.918_75, 1.01, 1.3, 2.0, 7.7, 64.0] {
            let scale = f64::max(step, 1.0);
            for frequency in [0.001, 0.1, 0.25, 0.38].map(|frequency| frequency / scale) {
                assert!(measure_error(frequency, step, 1.0) < 0.003, "step {step}, frequency {frequency}");
            }
            for frequency in [0.585, 0.7, 0.99, 3.3].map(|frequency| frequency / scale).into_iter().filter(|&f| f < 0.5)
            {
                assert!(measure_error(frequency, step, 0.0) < 0.0018, "step {step}, frequency {frequency}");
            }
        }
    }
}
