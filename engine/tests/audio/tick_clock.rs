//! What `update` can observe is the same however much of the mix a device has taken.

use crate::*;
use engine::{App, Canvas, Frame, Scene, Tick};

/// Plays its sound whenever nothing is playing, and counts that in the shared state.
struct Repeater(Sound);

impl Scene<u32> for Repeater {
    fn update(&mut self, tick: &mut Tick<u32>) -> Result<()> {
        if !tick.audio.is_playing() {
            tick.audio.play(&self.0);
            *tick.shared += 1;
        }
        Ok(())
    }

    fn draw(&self, _: &mut Canvas, _: &Frame<u32>) {}
}

#[test]
fn a_100_millisecond_beep_repeats_30_times_in_180_ticks_with_any_device() {
    for (sample_rate, rendered_milliseconds) in [(48_000, 0), (44_100, 0), (44_100, 5), (48_000, 17), (44_100, 200)] {
        let scene = Repeater(create_tone(440.0, sample_rate, sample_rate as usize / 10));
        let mut game = App::new("Beep", [16, 16]).harness_with(0, scene);
        (0..180).for_each(|_| drop(game.step(1).audio().render(ms(rendered_milliseconds))));
        assert_eq!(*game.shared(), 30, "{rendered_milliseconds} ms rendered in each tick");
    }
}

#[test]
fn random_calls_give_the_same_states_with_and_without_rendering_and_the_same_mix_twice() {
    let run_calls = |rendered_milliseconds| {
        let (audio, mut random) = (Audio::new(), fastrand::Rng::with_seed(11));
        let (sound, mut handles) = (create_tone(440.0, 22_050, 9_000), Vec::new());
        let (mut states, mut frames) = (Vec::new(), Vec::new());
        for _ in 0..300 {
            audio.advance_clock(ms(4));
            handles.push(audio.start_sound(&sound, SoundOptions::new().with_priority(random.i32(0..3))));
            let (handle, duration) = (&handles[random.usize(..handles.len())], ms(random.u64(..200)));
            match random.u8(..6) {
                0 => handle.stop(duration),
                1 => handle.pause(duration),
                2 => handle.resume(duration),
                3 => handle.seek_to(duration),
                4 => handle.set_looping(random.bool()),
                _ => handle.set_pitch(3.0 * random.f32(), duration),
            }
            frames.extend_from_slice(audio.render(ms(rendered_milliseconds)).frames());
            states.extend(handles.iter().map(|handle| (handle.get_state(), handle.get_time())));
        }
        (states, frames)
    };
    let expected = run_calls(7);
    assert!(run_calls(7) == expected && run_calls(0).0 == expected.0);
}

#[test]
fn a_sound_that_the_mixer_has_finished_early_can_still_be_looped() {
    let audio = Audio::new();
    audio.advance_clock(ms(0));
    let handle = audio.start_sound(&create_constant(0.5), SoundOptions::new());
    assert_sample_after(&audio, 1_100, 0.0);
    handle.set_looping(true);
    assert_sample_after(&audio, 1_100, 0.5);
}
