use crate::*;
use engine::{Ease, PlaybackState};

/// Returns one second in which each sample is half its time in seconds.
fn create_time_ramp() -> Sound {
    Sound::new(48_000, (1..=48_000).map(|index| [index as f32 / 96_000.0; 2]))
}

#[test]
fn a_loop_outlives_its_handle_and_stops_with_a_fade() {
    let audio = Audio::new();
    drop(start_constant_loop(&audio, 0.25, SoundOptions::new()));
    let handle = start_constant_loop(&audio, 0.5, SoundOptions::new());
    assert_sample_after(&audio, 2_500, 0.75);
    handle.clone().stop(ms(100));
    assert_sample_after(&audio, 50, 0.5);
    assert_eq!(handle.get_state(), PlaybackState::Stopping);
    assert_sample_after(&audio, 50, 0.25);
    handle.resume(ms(0));
    handle.seek_to(ms(0));
    assert_sample_after(&audio, 50, 0.25);
    assert_eq!((handle.get_state(), handle.get_time()), (PlaybackState::Stopped, None));
}

#[test]
fn a_paused_sound_holds_its_time() {
    let audio = Audio::new();
    let handle = audio.start_sound(&create_time_ramp(), SoundOptions::new());
    audio.render(ms(200));
    handle.pause(ms(80));
    assert_sample_after(&audio, 5_000, 0.0);
    assert_eq!((handle.get_state(), handle.get_time()), (PlaybackState::Paused, Some(ms(280))));
    assert!(!handle.is_playing() && !audio.is_playing());
    handle.resume(ms(0));
    assert_sample_after(&audio, 120, 0.2);
}

#[test]
fn a_seek_jumps_without_a_click_and_ends_or_wraps_past_the_end() {
    let audio = Audio::new();
    let handle = audio.start_sound(&create_time_ramp(), SoundOptions::new().with_start_time(ms(100)));
    assert_sample_after(&audio, 100, 0.1);
    handle.seek_to(ms(800));
    let mix = audio.render(ms(100));
    assert!(measure_largest_step(&[&[[0.1; 2]], mix.frames()].concat()) < 0.004);
    assert_sample_after(&audio, 20, 0.46);
    handle.set_looping(true);
    handle.seek_to(ms(3_250));
    assert_eq!(handle.get_time(), Some(ms(250)));
    handle.set_looping(false);
    handle.seek_to(ms(1_000));
    assert!(!handle.is_playing());
}

#[test]
fn volume_and_pan_follow_their_transitions() {
    let audio = Audio::new();
    let handle = start_constant_loop(&audio, 0.5, SoundOptions::new().with_fade_in(ms(100)));
    assert_sample_after(&audio, 50, 0.25);
    audio.render(ms(50));
    handle.set_volume(0.0, (ms(200), Ease::In));
    assert_sample_after(&audio, 100, 0.5 * (1.0 - 0.125));
    handle.set_volume(1.0, ms(0));
    handle.set_pan(1.0, ms(100));
    assert_eq!(render_last_frame(&audio, 50), [0.25, 0.5]);
}

#[test]
fn a_pitch_transition_advances_by_its_integral() {
    let audio = Audio::new();
    let handle = audio.start_sound(&create_time_ramp(), SoundOptions::new());
    handle.set_pitch(3.0, ms(200));
    // The mean pitch is 2.
    assert_sample_after(&audio, 200, 0.2);
    assert!(handle.get_time().unwrap().abs_diff(ms(400)).as_micros() < 10);
}

#[test]
fn volume_and_pitch_that_change_in_every_tick_do_not_click() {
    let (audio, mut random, mut frames) = (Audio::new(), fastrand::Rng::with_seed(3), Vec::new());
    let handle = audio.start_sound(&create_tone(100.0, 44_100, 4_410), SoundOptions::new().with_looping());
    for _ in 0..120 {
        handle.set_volume(random.f32(), ms(0));
        handle.set_pitch(0.5 + 1.5 * random.f32(), ms(16));
        frames.extend_from_slice(audio.render(ms(16)).frames());
    }
    let (largest_tone_step, largest_gain_step) = (0.5 * TAU * 200.0 / 48_000.0, 0.5 / 480.0);
    assert!(measure_peak(&frames) > 0.4 && measure_largest_step(&frames) < largest_tone_step + largest_gain_step);
}

#[test]
fn an_intro_plays_once_and_an_outro_follows_the_last_repetition() {
    let sound = create_time_ramp().with_loop_region(ms(200)..ms(500)).unwrap();
    let music = load_music(&encode_wav(&sound)).unwrap().with_loop_region(ms(200)..ms(500)).unwrap();
    let (audio, options) = (Audio::new(), SoundOptions::new().with_looping());
    for is_streamed in [false, true] {
        let handle = if is_streamed { audio.start_stream(&music, options) } else { audio.start_sound(&sound, options) };
        assert_sample_after(&audio, 100, 0.05);
        assert_sample_after(&audio, 1_100, 0.15);
        assert_eq!(handle.get_time(), Some(ms(300)));
        handle.set_looping(false);
        assert_sample_after(&audio, 700, 0.5);
        assert!(!handle.is_playing());
    }
    assert!(sound.with_loop_region(ms(1_000)..).unwrap_err().to_string().contains("is empty"));
}
