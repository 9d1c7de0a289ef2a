use crate::*;
use engine::vec2;

#[test]
fn gain_and_pan_follow_the_offset_from_the_listener() {
    let audio = Audio::new();
    audio.set_listener([1_000.0, 50.0]);
    let handle = start_constant_loop(&audio, 0.5, SoundOptions::new().with_position([0.0, 0.0], 200.0));
    assert_eq!(measure_peak(audio.render(ms(20)).frames()), 0.0, "a distant sound starts silent");
    for (position, expected) in [
        ([1_000.0, 50.0], [0.5, 0.5]),
        ([1_000.0, 150.0], [0.125, 0.125]),
        ([1_100.0, 50.0], [0.125 * 0.25, 0.125]),
        ([950.0, 50.0], [0.281_25, 0.281_25 * 0.625]),
        ([1_200.0, 50.0], [0.0, 0.0]),
    ] {
        handle.set_position(position);
        let mix = audio.render(ms(20));
        assert!(measure_largest_step(mix.frames()) < 0.5 / 470.0);
        assert!(measure_error(&mix.frames()[900..], |_| expected) < 1e-6, "{position:?}");
    }
}

#[test]
fn each_channel_follows_the_listener_who_hears_it_best() {
    let audio = Audio::new();
    start_constant_loop(&audio, 0.5, SoundOptions::new().with_position([0.0, 0.0], 200.0));
    audio.set_listeners([vec2(-100.0, 0.0), vec2(100.0, 0.0), vec2(900.0, 0.0)]);
    assert_eq!(render_last_frame(&audio, 20), [0.125; 2]);
    audio.set_listeners([]);
    assert_eq!(render_last_frame(&audio, 20), [0.0; 2]);
}

#[test]
fn a_stream_out_of_range_keeps_its_time() {
    let audio = Audio::new();
    audio.start_stream(&load_music(SWEEP_OGG).unwrap(), SoundOptions::new().with_position([500.0, 0.0], 100.0));
    audio.render(ms(2_000));
    audio.set_listener([500.0, 0.0]);
    audio.render(ms(20));
    let get_expected = |index| [compute_sweep(2.02 + index as f64 / 48_000.0); 2];
    assert!(measure_error(audio.render(ms(100)).frames(), get_expected) < 0.02);
}
