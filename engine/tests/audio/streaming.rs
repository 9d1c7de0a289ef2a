//! `Music`, which is decoded while it plays.

use crate::*;
use std::time::Duration;

const SWEEP_FILES: [(&[u8], f32); 3] = [(SWEEP_OGG, 0.02), (SWEEP_FLAC, 0.001), (SWEEP_MP3, 0.05)];

/// Renders 200 ms, and returns its largest difference from the sweep from `start_seconds`.
fn measure_sweep_error(audio: &Audio, start_seconds: f64) -> f32 {
    measure_error(audio.render(ms(200)).frames(), |index| [compute_sweep(start_seconds + index as f64 / 48_000.0); 2])
}

#[test]
fn every_format_has_its_exact_duration_and_samples() {
    for (bytes, tolerance) in SWEEP_FILES {
        let (sound, music) = (load_sound(bytes).unwrap(), load_music(bytes).unwrap());
        assert_eq!((sound.rate(), sound.duration(), music.get_duration()), (22_050, ms(3_000), ms(3_000)));
        let get_expected = |index| [compute_sweep((index + 1_000) as f64 / 22_050.0); 2];
        assert!(measure_error(&sound.frames()[1_000..65_000], get_expected) < tolerance);
    }
}

#[test]
fn loop_tags_give_an_intro_and_a_loop_region() {
    for (bytes, tolerance) in &SWEEP_FILES[..2] {
        let (music_audio, sound_audio) = (Audio::new(), Audio::new());
        music_audio.play_music(&load_music(bytes).unwrap(), ms(0));
        sound_audio.start_sound(&load_sound(bytes).unwrap(), SoundOptions::new().with_looping());
        for audio in [music_audio, sound_audio] {
            audio.render(ms(300));
            assert!(measure_sweep_error(&audio, 0.3) < *tolerance);
            // To 2.5 s, twice through the region from 1 s to 2.5 s, and 100 ms more.
            audio.render(ms(2_000 + 3_000 + 100));
            assert!(measure_sweep_error(&audio, 1.1) < *tolerance);
        }
    }
}

#[test]
fn a_stream_gives_the_samples_of_the_decoded_sound_through_random_seeks() {
    let wav = encode_wav(&load_sound(SWEEP_FLAC).unwrap());
    for bytes in [SWEEP_OGG, SWEEP_FLAC, SWEEP_MP3, FIFTH_OGG, &wav] {
        let (sound, music) = (load_sound(bytes).unwrap(), load_music(bytes).unwrap());
        let (audios, options) = ([Audio::new(), Audio::new()], SoundOptions::new().with_looping());
        let handles = [audios[0].start_sound(&sound, options), audios[1].start_stream(&music, options)];
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..40 {
            let (time, pitch) = (Duration::from_micros(random.u64(..3_000_000)), 0.5 + 3.0 * random.f32());
            handles.iter().for_each(|handle| (handle.seek_to(time), handle.set_pitch(pitch, ms(0))).0);
            let [expected, actual] = audios.each_ref().map(|audio| audio.render(ms(60)));
            let error = measure_error(actual.frames(), |index| expected.frames()[index]);
            assert!(error < 1e-5, "{music:?} differs by {error} after a seek to {time:?}");
        }
    }
}

#[test]
fn a_damaged_packet_is_skipped_and_the_track_continues() {
    let page_offsets = find_page_offsets(SWEEP_OGG);
    let mut ogg = SWEEP_OGG.to_vec();
    // Segments below 255 bytes end a packet. A first byte with its low bit set is not an audio packet.
    let (page, segment_count) = (page_offsets[2], usize::from(ogg[page_offsets[2] + 26]));
    let segments = &ogg[page + 27..][..segment_count / 2];
    assert!(*segments.last().unwrap() < 255);
    let packet_offset = page + 27 + segment_count + segments.iter().map(|&length| usize::from(length)).sum::<usize>();
    ogg[packet_offset] |= 1;
    update_page_checksums(&mut ogg, &page_offsets);
    let [flac, mp3] = [SWEEP_FLAC, SWEEP_MP3].map(|bytes| {
        let mut bytes = bytes.to_vec();
        let middle = bytes.len() / 2;
        bytes[middle..middle + 60].fill(0x7f);
        bytes
    });
    assert!(load_sound(&flac).unwrap_err().to_string().starts_with("Sound.WAV: "));

    for bytes in [ogg, flac, mp3] {
        let audio = Audio::new();
        audio.play_music(&load_music(&bytes).unwrap().with_loop_region(..).unwrap(), ms(0));
        audio.render(ms(2_600));
        // From 2.6 s to 2.8 s the sweep has 148 periods. After a restart it would have under 110.
        let mix = audio.render(ms(200));
        let period_count = mix.frames().windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
        assert!((146..=152).contains(&period_count), "{period_count} periods");
    }
}

#[test]
fn an_mp3_without_a_lame_header_plays_to_its_end() {
    let sync_offsets = (0..SWEEP_MP3.len()).filter(|&offset| SWEEP_MP3[offset..].starts_with(&[0xff, 0xf3]));
    let bytes = &SWEEP_MP3[sync_offsets.into_iter().nth(1).unwrap()..];
    let (sound, music) = (load_sound(bytes).unwrap(), load_music(bytes).unwrap());
    // The header that was removed states 117 packets of 576 frames.
    assert_eq!((sound.frames().len(), music.get_duration()), (117 * 576, sound.duration()));
}

#[test]
fn an_ogg_whose_timestamps_do_not_start_at_zero_has_its_exact_duration() {
    let (page_offsets, mut ogg) = (find_page_offsets(SWEEP_OGG), SWEEP_OGG.to_vec());
    for &page in &page_offsets[2..page_offsets.len() - 1] {
        let granule_position = ogg[page + 6..].first_chunk_mut().unwrap();
        *granule_position = (u64::from_le_bytes(*granule_position) + 1_000_000).to_le_bytes();
    }
    update_page_checksums(&mut ogg, &page_offsets);
    let (audio, music) = (Audio::new(), load_music(&ogg).unwrap());
    assert_eq!([load_sound(&ogg).unwrap().duration(), music.get_duration()], [ms(3_000); 2]);
    audio.start_stream(&music, SoundOptions::new().with_start_time(ms(2_000)));
    assert!(measure_sweep_error(&audio, 2.0) < 0.02);
}
