use crate::*;
use engine::PlaybackState;

#[test]
fn a_33rd_effect_fades_out_the_lowest_priority() {
    let (audio, silence) = (Audio::new(), create_constant(0.0));
    let oldest = audio.start_sound(&create_constant(0.25), SoundOptions::new());
    let lowest = audio.start_sound(&create_constant(0.5), SoundOptions::new().with_priority(-1));
    (0..30).for_each(|_| audio.play(&silence));
    assert_sample_after(&audio, 100, 0.75);
    audio.play(&silence);
    let mix = audio.render(ms(20));
    assert!(measure_largest_step(&[&[[0.75; 2]], mix.frames()].concat()) < 0.5 / 470.0);
    assert_sample_after(&audio, 1, 0.25);
    assert!(oldest.is_playing() && !lowest.is_playing());

    let refused = audio.start_sound(&create_constant(0.5), SoundOptions::new().with_priority(-1));
    assert_eq!(refused.get_state(), PlaybackState::Stopped);
    assert_sample_after(&audio, 20, 0.25);
}

#[test]
fn among_equal_priorities_the_quietest_and_then_the_shortest_is_displaced() {
    let (audio, beep) = (Audio::new(), create_tone(440.0, 48_000, 4_800));
    let long = audio.start_sound(&create_constant(0.1), SoundOptions::new());
    let distant = audio.start_sound(&create_constant(0.1), SoundOptions::new().with_position([90.0, 0.0], 100.0));
    let beeps: Vec<_> = (0..32).map(|_| audio.start_sound(&beep, SoundOptions::new())).collect();
    let states = [&long, &distant, &beeps[0], &beeps[1], &beeps[31]].map(SoundHandle::is_playing);
    assert_eq!(states, [true, false, false, true, true]);
}

#[test]
fn loops_are_never_displaced_and_are_limited_to_1024() {
    let (audio, sound) = (Audio::new(), create_constant(1.0 / 4_096.0));
    let handles: Vec<_> = (0..1_025).map(|_| audio.start_sound(&sound, SoundOptions::new().with_looping())).collect();
    assert_eq!(handles.iter().position(|handle| !handle.is_playing()), Some(1_024));
    assert_sample_after(&audio, 1, 0.25);
}

#[test]
fn effects_that_are_never_rendered_do_not_accumulate() {
    let (audio, sound) = (Audio::new(), create_constant(1.0 / 64.0));
    (0..10_000).for_each(|_| audio.play(&sound));
    assert_sample_after(&audio, 1, 32.0 / 64.0);
}
