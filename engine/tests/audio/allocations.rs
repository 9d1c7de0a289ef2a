use crate::*;
use allocation_counter::measure;
use engine::{AudioStream, Bus, Ducking};

#[test]
fn the_device_callback_does_not_allocate_or_free() {
    let (audio, mut buffer, mut peak) = (Audio::new(), [[0.0; 2]; 512], 0.0f32);
    let (mut stream, music) = (AudioStream::new(&audio).unwrap(), load_music(SWEEP_OGG).unwrap());
    audio.play_music(&music, ms(0));
    // It reads faster than a device, so underruns are covered too.
    for index in 0..200 {
        audio.play(&create_tone(440.0, 44_100, 100));
        audio.get_music_handle().unwrap().seek_to(ms(index * 10));
        let counts = measure(|| stream.fill_buffer(&mut buffer));
        assert_eq!((counts.count_total, counts.count_current), (0, 0));
        peak = peak.max(measure_peak(&buffer));
        std::thread::sleep(ms(index % 3));
    }
    assert!(peak > 0.4);
}

#[test]
fn a_steady_tick_that_controls_and_mixes_effects_does_not_allocate() {
    let (audio, sound, mut buffer) = (Audio::new(), create_tone(440.0, 44_100, 20_000), [[0.0; 2]; 800]);
    let handle = audio.start_sound(&sound, SoundOptions::new().with_looping().with_position([0.0, 0.0], 99.0));
    let mut run_ticks = |is_rendered| {
        for index in 0..300u16 {
            audio.advance_clock(ms(16));
            audio.set_listener([f32::from(index % 50), 0.0]);
            audio.set_bus_ducking(Bus::Music, Ducking::new(Bus::Effects, 0.5));
            audio.set_bus_low_pass(Bus::Effects, Some(f32::from(index) * 10.0), ms(16));
            handle.set_pitch(1.0 + f32::from(index % 10) / 10.0, ms(16));
            (0..2).for_each(|_| audio.play(&sound));
            if is_rendered {
                audio.render_into(&mut buffer);
            }
        }
    };
    for is_rendered in [true, false] {
        run_ticks(is_rendered);
        assert_eq!(measure(|| run_ticks(is_rendered)).count_total, 0);
    }
}

#[test]
fn tracks_that_no_device_plays_are_released() {
    let audio = Audio::new();
    let switch_tracks = || {
        for _ in 0..50 {
            audio.play_music(&load_music(SWEEP_OGG).unwrap(), ms(100));
            audio.advance_clock(ms(1000));
        }
    };
    switch_tracks();
    assert!(measure(switch_tracks).bytes_current < SWEEP_OGG.len() as i64);
}
