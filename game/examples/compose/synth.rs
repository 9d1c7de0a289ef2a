//! A few instruments, and a hall to play them in.

use std::f32::consts::TAU;

pub const RATE: u32 = 44_100;

/// The sample of a note of some frequency and length, so many seconds after it is struck.
pub type Instrument = fn(f32, f32, f32) -> f32;

fn sine(hz: f32, t: f32) -> f32 {
    (TAU * (hz * t).fract()).sin()
}

/// Rises over `attack`, and falls over `release` once `length` is over.
fn gate(t: f32, attack: f32, length: f32, release: f32) -> f32 {
    (t / attack).min(1.0) * (1.0 - (t - length).max(0.0) / release).max(0.0).powi(2)
}

/// A plucked string, whose high partials die first.
pub fn harp(hz: f32, length: f32, t: f32) -> f32 {
    let partial = |n: f32| sine(hz * n, t) * (-t * (1.6 + 2.2 * n)).exp() / n.powf(1.6);
    [1.0, 2.0, 3.0, 4.0, 5.0].map(partial).iter().sum::<f32>() * gate(t, 0.004, length + 0.5, 0.5)
}

pub fn bell(hz: f32, length: f32, t: f32) -> f32 {
    let ring = sine(hz, t) * (-t * 2.2).exp() + 0.3 * sine(hz * 2.0, t) * (-t * 4.0).exp();
    (ring + 0.18 * sine(hz * 4.02, t) * (-t * 12.0).exp()) * gate(t, 0.003, length + 0.6, 0.6)
}

pub fn flute(hz: f32, length: f32, t: f32) -> f32 {
    let wavering = t + 0.00013 * sine(5.2, t) * (t * 2.0).min(1.0);
    let tone = sine(hz, wavering) + 0.22 * sine(2.0 * hz, wavering) + 0.08 * sine(3.0 * hz, wavering);
    0.6 * tone * (-t * 0.35).exp() * gate(t, 0.05, length * 0.92, 0.2)
}

/// Slow strings: pairs of partials a little out of tune with each other.
pub fn pad(hz: f32, length: f32, t: f32) -> f32 {
    let pair = |n: f32| (sine(hz * n * 1.002, t) + sine(hz * n * 0.9975, t + 0.3)) / (n * n);
    0.4 * (pair(1.0) + pair(2.0) + pair(3.0)) * gate(t, 0.7, length, 1.1)
}

pub fn bass(hz: f32, length: f32, t: f32) -> f32 {
    (sine(hz, t) + 0.35 * sine(2.0 * hz, t) * (-t * 3.0).exp()) * (-t * 1.2).exp() * gate(t, 0.012, length * 0.9, 0.15)
}

/// A hand drum below 200 Hz, and a shaker above.
pub fn drum(hz: f32, _length: f32, t: f32) -> f32 {
    match hz < 200.0 {
        true => sweep(hz * 2.2, hz, 30.0, t) * (-t * 14.0).exp() * gate(t, 0.002, 0.4, 0.1),
        false => 0.16 * (hiss(t, 14_000.0) - hiss(t, 3000.0) * 0.5) * (-t * 45.0).exp() * gate(t, 0.008, 0.2, 0.1),
    }
}

/// A tone that glides from one frequency toward another.
pub fn sweep(from: f32, to: f32, speed: f32, t: f32) -> f32 {
    (TAU * (to * t + (from - to) * (1.0 - (-speed * t).exp()) / speed)).sin()
}

/// Noise with little above `hz`.
pub fn hiss(t: f32, hz: f32) -> f32 {
    let point = |index: f32| fastrand::Rng::with_seed(index as u64 * 7919).f32() * 2.0 - 1.0;
    let along = t * hz;
    point(along.floor()) + (point(along.floor() + 1.0) - point(along.floor())) * along.fract()
}

/// Adds a hall's echoes. It goes round twice, so that the end rings on into the start and the loop has no seam.
pub fn reverberate(frames: &mut [[f32; 2]], share: f32) {
    for channel in 0..2 {
        let mut combs = [1687, 2053, 2399, 2801, 3203, 3719].map(|length| (vec![0.0; length + 61 * channel], 0.0));
        let mut diffusers = [347, 113].map(|length| vec![0.0; length + 12 * channel]);
        for step in 0..2 * frames.len() {
            let frame = step % frames.len();
            let mut wet = 0.0;
            for (line, dulled) in &mut combs {
                let at = step % line.len();
                *dulled += (line[at] - *dulled) * 0.45;
                line[at] = frames[frame][channel] + *dulled * 0.84;
                wet += *dulled / 6.0;
            }
            for line in &mut diffusers {
                let at = step % line.len();
                let fed = wet + line[at] * 0.6;
                (wet, line[at]) = (line[at] - fed * 0.6, fed);
            }
            if step >= frames.len() {
                frames[frame][channel] += wet * share;
            }
        }
    }
}

/// The wind has nothing above a few kilohertz, so a low rate keeps its file small.
pub const WIND_RATE: u32 = 16_000;

/// Returns three seconds of noise through a wandering resonant filter. The second pass over the same noise starts in
/// the state in which it ends, so it loops without a seam.
pub fn render_wind() -> Vec<[f32; 2]> {
    let mut frames = vec![[0.0; 2]; 3 * WIND_RATE as usize];
    for channel in 0..2 {
        let (mut low_pass, mut band_pass, frame_count) = (0.0, 0.0, frames.len() as f32);
        for _ in 0..2 {
            let mut rng = fastrand::Rng::with_seed(channel as u64);
            for (index, frame) in frames.iter_mut().enumerate() {
                let angle = TAU * index as f32 / frame_count + channel as f32;
                let coefficient = TAU * (520.0 + 110.0 * angle.sin() + 50.0 * (3.0 * angle).sin()) / WIND_RATE as f32;
                low_pass += coefficient * band_pass;
                band_pass += coefficient * (rng.f32() - 0.5 - low_pass - 0.7 * band_pass);
                frame[channel] = 0.35 * (band_pass + low_pass);
            }
        }
    }
    frames
}
