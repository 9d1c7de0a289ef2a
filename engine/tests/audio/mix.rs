use crate::*;
use engine::Playback;
use std::time::Duration;

fn create_constant_music(sample: f32) -> Music {
    load_music(&encode_wav(&create_constant(sample))).unwrap()
}

#[test]
fn an_effect_plays_once_unchanged() {
    let (audio, beep) = (Audio::new(), create_tone(440.0, 48_000, 4_800));
    audio.play(&beep);
    assert_eq!(audio.render(ms(100)).frames(), beep.frames());
    assert!(!audio.is_playing());
    assert_eq!(measure_peak(audio.render(ms(100)).frames()), 0.0);
}

#[test]
fn sample_rate_pitch_volume_and_pan_apply_to_an_effect() {
    let audio = Audio::new();
    audio.play_with(&create_tone(440.0, 22_050, 22_050), Playback { volume: 0.5, pitch: 2.0, pan: 0.5 });
    let mix = audio.render(ms(600));
    let get_expected = |index| [0.25, 0.5].map(|gain| gain * compute_sine(880.0, 48_000, index + 16));
    assert!(measure_error(&mix.frames()[16..23_984], get_expected) < 2e-4);
    assert_eq!(measure_peak(&mix.frames()[24_016..]), 0.0, "twice the pitch is half the duration");
}

#[test]
fn frequencies_above_the_output_range_are_at_least_55_decibels_down() {
    for (hertz, sample_rate, pitch) in
        [(40_000.0, 96_000, 1.0), (29_000.0, 88_200, 1.0), (90_000.0, 192_000, 1.0), (20_000.0, 48_000, 2.0)]
    {
        let (tone, options) = (create_tone(hertz, sample_rate, 48_000), SoundOptions::new().with_pitch(pitch));
        let (effect_audio, stream_audio) = (Audio::new(), Audio::new());
        effect_audio.start_sound(&tone, options);
        stream_audio.start_stream(&load_music(&encode_wav(&tone)).unwrap(), options);
        for audio in [effect_audio, stream_audio] {
            let peak = measure_peak(&audio.render(ms(100)).frames()[48..]);
            assert!(20.0 * (peak / 0.5).log10() < -55.0, "{hertz} Hz at {sample_rate} Hz has a peak of {peak}");
        }
    }
}

#[test]
fn an_audible_tone_in_a_96_kilohertz_file_is_unchanged() {
    let audio = Audio::new();
    audio.play(&create_tone(15_000.0, 96_000, 96_000));
    let mix = audio.render(ms(100));
    assert!(measure_error(&mix.frames()[48..], |index| [compute_sine(15_000.0, 48_000, index + 48); 2]) < 1e-3);
}

#[test]
fn effects_and_music_have_separate_smoothed_volumes() {
    let audio = Audio::new();
    audio.set_effects_volume(0.0);
    audio.play(&create_constant(0.5));
    assert_eq!(measure_peak(audio.render(ms(10)).frames()), 0.0, "a muted game starts muted");
    audio.play_music(&create_constant_music(0.25), ms(0));
    assert_sample_after(&audio, 20, 0.25);
    audio.set_effects_volume(1.0);
    audio.set_music_volume(0.5);
    assert!(measure_largest_step(audio.render(ms(20)).frames()) < 0.002);
    assert_sample_after(&audio, 1, 0.5 + 0.125);
    audio.set_master_volume(0.5);
    assert_sample_after(&audio, 20, 0.3125);
}

#[test]
fn music_fades_in_across_and_out() {
    let (audio, first, second) = (Audio::new(), create_constant_music(0.5), create_constant_music(-0.25));
    audio.play_music(&first, ms(1_000));
    assert_sample_after(&audio, 500, 0.25);
    audio.play_music(&first.clone(), ms(1_000));
    assert_sample_after(&audio, 500, 0.5);
    audio.play_music(&second, ms(200));
    assert_sample_after(&audio, 100, 0.25 - 0.125);
    assert_sample_after(&audio, 200, -0.25);
    audio.stop_music(ms(100));
    assert_sample_after(&audio, 100, 0.0);
    assert!(!audio.is_playing());
}

#[test]
fn music_that_is_fading_out_returns_without_a_restart() {
    let (audio, music) = (Audio::new(), create_constant_music(0.5));
    audio.play_music(&music, ms(0));
    audio.render(ms(100));
    audio.stop_music(ms(200));
    assert!(audio.get_music_handle().is_none());
    assert_sample_after(&audio, 100, 0.25);
    audio.play_music(&music, ms(100));
    assert_sample_after(&audio, 50, 0.375);
    assert_eq!(audio.get_music_handle().unwrap().get_time(), Some(ms(250)));
}

#[test]
fn a_loud_mix_is_limited_and_not_clipped() {
    let audio = Audio::new();
    (0..20).for_each(|_| audio.play(&create_tone(440.0, 48_000, 48_000)));
    let mix = audio.render(ms(1_000));
    assert!((0.9..1.0).contains(&measure_peak(mix.frames())));
    assert!(measure_error(&mix.frames()[4_800..], |index| [1.96 * compute_sine(440.0, 48_000, index); 2]) < 0.05);
    start_constant_loop(&audio, 0.5, SoundOptions::new());
    assert!(render_last_frame(&audio, 2_000)[0] > 0.49, "the gain recovers");
}

#[test]
fn an_ogg_loops_with_no_gap_and_no_click() {
    let audio = Audio::new();
    audio.play_music(&load_music(FIFTH_OGG).unwrap(), ms(0));
    let mix = audio.render(ms(2_200));
    let get_expected = |index| [440.0, 660.0].map(|hertz| compute_sine(hertz, 48_000, index + 480));
    assert!(measure_error(&mix.frames()[480..], get_expected) < 0.05, "it is in phase after four repetitions");
    assert!(measure_largest_step(mix.frames()) < 1.5 * 0.5 * TAU * 660.0 / 48_000.0);
}

#[test]
fn a_seamless_loop_is_unchanged_and_any_other_is_smoothed() {
    let render_loop = |frame_count| {
        let audio = Audio::new();
        audio.play_music(&load_music(&encode_wav(&create_tone(100.0, 48_000, frame_count))).unwrap(), ms(0));
        audio.render(ms(500))
    };
    assert!(measure_error(&render_loop(4_800).frames()[480..], |index| [compute_sine(100.0, 48_000, index); 2]) < 1e-4);
    // A quarter of a period more ends at the crest, half of full scale from the first sample.
    assert!(measure_largest_step(render_loop(4_920).frames()) < 2.0 * 0.5 * TAU * 100.0 / 48_000.0);
}

#[test]
fn non_finite_and_extreme_arguments_give_a_finite_mix() {
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, f32::MAX] {
        let audio = Audio::new();
        audio.play_with(&create_tone(440.0, 0, 10), Playback { volume: value, pitch: value, pan: value });
        audio.play_with(&Sound::new(u32::MAX, [[value; 2]; 99]), Playback { pitch: value, ..Playback::default() });
        audio.start_sound(&Sound::new(48_000, []), SoundOptions::new().with_looping());
        audio.play_music(&load_music(&encode_wav(&create_tone(440.0, 48_000, 1))).unwrap(), Duration::MAX);
        audio.set_music_volume(value);
        audio.set_bus_low_pass(engine::Bus::Effects, Some(value), ms(5));
        start_constant_loop(&audio, 0.5, SoundOptions::new().with_position([value, 0.0], value));
        let handle = start_constant_loop(&audio, 0.5, SoundOptions::new().with_start_time(Duration::MAX));
        handle.set_pitch(value, Duration::MAX);
        assert!(audio.render(ms(20)).frames().as_flattened().iter().all(|sample| sample.abs() < 1.0), "{value}");
        audio.advance_clock(Duration::MAX);
        assert!(handle.get_time().unwrap() < ms(1_000));
    }
}
