//! Sound, checked by rendering the mix.

mod allocations;
mod buses;
#[path = "../support/child.rs"]
mod child;
mod files;
mod handles;
mod jukebox;
mod limits;
mod mix;
mod positional;
mod speakers;
mod streaming;
mod tick_clock;

use engine::{Assets, Audio, Music, Result, Sound, SoundHandle, SoundOptions, ms};
use std::f32::consts::TAU;

/// Half a second at 44.1 kHz of sines at half scale, 440 Hz on the left and 660 on the right, through `oggenc -q 5`.
const FIFTH_OGG: &[u8] = include_bytes!("fifth.ogg");
/// `compute_sweep` for 3 s, through `oggenc -q 10`, with `LOOPSTART=22050` and `LOOPLENGTH=33075`.
const SWEEP_OGG: &[u8] = include_bytes!("sweep.ogg");
/// The same through `flac -8`, with `LOOP_START=1.0` and `LOOP_END=55125`.
const SWEEP_FLAC: &[u8] = include_bytes!("sweep.flac");
/// The same through `lame -V 4`, with an ID3v2 tag and no loop region.
const SWEEP_MP3: &[u8] = include_bytes!("sweep.mp3");

/// Returns the sample of the sweep files, which are mono at 22,050 Hz, at `seconds`.
fn compute_sweep(seconds: f64) -> f32 {
    0.5 * (TAU * (200.0 * seconds + 100.0 * seconds * seconds).fract() as f32).sin()
}

fn compute_sine(hertz: f32, sample_rate: u32, index: usize) -> f32 {
    0.5 * (TAU * (f64::from(hertz) * index as f64 / f64::from(sample_rate)).fract() as f32).sin()
}

fn create_tone(hertz: f32, sample_rate: u32, frame_count: usize) -> Sound {
    Sound::new(sample_rate, (0..frame_count).map(|index| [compute_sine(hertz, sample_rate, index); 2]))
}

/// Returns one second of `sample`.
fn create_constant(sample: f32) -> Sound {
    Sound::new(48_000, vec![[sample; 2]; 48_000])
}

fn start_constant_loop(audio: &Audio, sample: f32, options: SoundOptions) -> SoundHandle {
    audio.start_sound(&create_constant(sample), options.with_looping())
}

fn encode_wav(sound: &Sound) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    sound.save(&file).unwrap();
    std::fs::read(file).unwrap()
}

fn create_assets(bytes: &[u8]) -> Assets {
    Assets::from_iter([("Sound.WAV", bytes.to_vec())])
}

fn load_sound(bytes: &[u8]) -> Result<Sound> {
    Sound::load(&create_assets(bytes), "Sound.WAV")
}

fn load_music(bytes: &[u8]) -> Result<Music> {
    Music::load(&create_assets(bytes), "Sound.WAV")
}

/// Returns the offset of each page of an Ogg file, and then the file's length.
fn find_page_offsets(ogg: &[u8]) -> Vec<usize> {
    (0..ogg.len()).filter(|&offset| ogg[offset..].starts_with(b"OggS")).chain([ogg.len()]).collect()
}

/// Recomputes the checksum of each page, so that a mutation reaches the Vorbis decoder.
fn update_page_checksums(ogg: &mut [u8], page_offsets: &[usize]) {
    for bounds in page_offsets.windows(2) {
        let page = &mut ogg[bounds[0]..bounds[1]];
        page[22..26].fill(0);
        let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
        let checksum = page.iter().fold(0, |sum: u32, &byte| (0..8).fold(sum ^ u32::from(byte) << 24, shift));
        page[22..26].copy_from_slice(&checksum.to_le_bytes());
    }
}

/// Renders `milliseconds`, and returns the last frame.
fn render_last_frame(audio: &Audio, milliseconds: u64) -> [f32; 2] {
    *audio.render(ms(milliseconds)).frames().last().unwrap()
}

/// Renders `milliseconds`, and compares the last left sample with `expected`.
#[track_caller]
fn assert_sample_after(audio: &Audio, milliseconds: u64, expected: f32) {
    let [actual, _] = render_last_frame(audio, milliseconds);
    assert!((actual - expected).abs() < 1e-4, "the sample is {actual}, expected {expected}");
}

fn measure_peak(frames: &[[f32; 2]]) -> f32 {
    frames.as_flattened().iter().map(|sample| sample.abs()).fold(0.0, f32::max)
}

/// Returns the largest difference between a frame and `get_expected` of its index.
fn measure_error(frames: &[[f32; 2]], get_expected: impl Fn(usize) -> [f32; 2]) -> f32 {
    let subtract =
        |(index, frame): (usize, &[f32; 2])| [0, 1].map(|channel| frame[channel] - get_expected(index)[channel]);
    measure_peak(&frames.iter().enumerate().map(subtract).collect::<Vec<_>>())
}

/// Returns the largest difference between consecutive samples. A click is a large one.
fn measure_largest_step(frames: &[[f32; 2]]) -> f32 {
    measure_error(&frames[1..], |index| frames[index])
}
