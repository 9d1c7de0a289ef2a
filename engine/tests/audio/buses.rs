use crate::*;
use engine::{Bus, Ducking};

fn start_on_bus(audio: &Audio, sample: f32, bus: Bus) -> SoundHandle {
    start_constant_loop(audio, sample, SoundOptions::new().with_bus(bus))
}

#[test]
fn a_bus_volume_multiplies_the_players_volume() {
    let audio = Audio::new();
    start_on_bus(&audio, 0.4, Bus::Custom(7));
    start_on_bus(&audio, 0.1, Bus::Music);
    audio.set_effects_volume(0.5);
    audio.set_bus_volume(Bus::Custom(7), 0.0, ms(100));
    assert_sample_after(&audio, 50, 0.4 * 0.5 * 0.5 + 0.1);
}

#[test]
fn a_bus_pauses_resumes_and_stops_only_its_own_sounds() {
    let audio = Audio::new();
    let effect = start_on_bus(&audio, 0.5, Bus::Effects);
    start_on_bus(&audio, 0.25, Bus::Interface);
    audio.pause_bus(Bus::Effects, ms(0));
    assert_sample_after(&audio, 20, 0.25);
    audio.resume_bus(Bus::Effects, ms(0));
    assert_sample_after(&audio, 20, 0.75);
    audio.stop_bus(Bus::Interface, ms(0));
    assert_sample_after(&audio, 20, 0.5);
    assert_eq!(effect.get_time(), Some(ms(40)));
}

#[test]
fn a_bus_is_ducked_while_its_trigger_is_audible() {
    let audio = Audio::new();
    start_on_bus(&audio, 0.5, Bus::Music);
    audio.set_bus_ducking(Bus::Music, Ducking::new(Bus::Dialogue, 0.2));
    let (silence, options) = (create_constant(0.0), SoundOptions::new().with_bus(Bus::Dialogue));
    audio.play(&silence);
    audio.start_sound(&silence, options.with_position([500.0, 0.0], 100.0));
    assert_sample_after(&audio, 100, 0.5);
    audio.start_sound(&silence, options);
    assert_sample_after(&audio, 25, 0.3);
    assert_sample_after(&audio, 975, 0.1);
    assert_sample_after(&audio, 200, 0.3);
    assert_sample_after(&audio, 200, 0.5);
}

#[test]
fn the_low_pass_has_a_butterworth_response() {
    for hertz in [100.0, 1_000.0, 4_000.0] {
        let audio = Audio::new();
        audio.set_bus_low_pass(Bus::Effects, Some(1_000.0), ms(0));
        audio.play(&create_tone(hertz, 48_000, 48_000));
        let mix = audio.render(ms(200));
        let mean_square = mix.frames()[4_800..].iter().map(|frame| frame[1] * frame[1]).sum::<f32>() / 4_800.0;
        // The bilinear transform warps each frequency by its tangent.
        let [frequency, cutoff] = [hertz, 1_000.0].map(|hertz| (TAU / 2.0 * hertz / 48_000.0).tan());
        let expected = 0.125 / (1.0 + (frequency / cutoff).powi(4));
        assert!((mean_square / expected - 1.0).abs() < 0.01, "{hertz} Hz: {mean_square}, expected {expected}");
    }
}

#[test]
fn the_low_pass_sweeps_without_a_click_and_then_leaves_the_signal_unchanged() {
    let (audio, tone, mut frames) = (Audio::new(), create_tone(200.0, 48_000, 48_000), Vec::new());
    audio.play(&tone);
    for cutoff_hertz in [None, Some(300.0), None] {
        audio.set_bus_low_pass(Bus::Effects, cutoff_hertz, ms(100));
        frames.extend_from_slice(audio.render(ms(151)).frames());
    }
    assert!(measure_largest_step(&frames) < 1.2 * measure_largest_step(tone.frames()));
    assert_eq!(frames[20_000..], tone.frames()[20_000..frames.len()]);
}
