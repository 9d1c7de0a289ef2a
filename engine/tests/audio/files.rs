use crate::*;

/// Returns a WAV file with a chunk of odd length before the samples as editors leave.
fn create_wav(tag: u16, channels: u16, rate: u32, bits: u16, samples: &[u8]) -> Vec<u8> {
    let frame_length = channels * bits / 8;
    let pair = |a: u16, b: u16| u32::from(a) | u32::from(b) << 16;
    let format =
        [16, pair(tag, channels), rate, rate * u32::from(frame_length), pair(frame_length, bits)].map(u32::to_le_bytes);
    let length = (samples.len() as u32).to_le_bytes();
    let body = [b"WAVEfmt ", format.as_flattened(), b"JUNK\x03\0\0\0abc\0data", &length, samples].concat();
    [b"RIFF", &(body.len() as u32).to_le_bytes()[..], &body].concat()
}

#[test]
fn wav_files_of_each_depth_give_the_same_samples() {
    let floats = [0.5f32, -1.0].map(f32::to_le_bytes);
    for (tag, bits, samples) in [
        (1, 8, &[0xc0, 0][..]),
        (1, 16, &[0, 0x40, 0, 0x80]),
        (1, 24, &[0, 0, 0x40, 0, 0, 0x80]),
        (1, 32, &[0, 0, 0, 0x40, 0, 0, 0, 0x80]),
        (3, 32, floats.as_flattened()),
    ] {
        assert_eq!(
            load_sound(&create_wav(tag, 1, 8_000, bits, samples)).unwrap().frames(),
            [[0.5; 2], [-1.0; 2]],
            "{bits}"
        );
        assert_eq!(load_sound(&create_wav(tag, 2, 8_000, bits, samples)).unwrap().frames(), [[0.5, -1.0]], "{bits}");
    }
}

#[test]
fn a_saved_sound_loads_again() {
    let sound = load_sound(&encode_wav(&create_tone(440.0, 22_050, 11_025))).unwrap();
    assert_eq!((sound.rate(), sound.duration()), (22_050, ms(500)));
    assert!(measure_error(sound.frames(), |index| [compute_sine(440.0, 22_050, index); 2]) <= 1.0 / 65_536.0);
}

#[test]
fn a_wav_written_to_a_pipe_has_no_length_and_loads() {
    let mut bytes = encode_wav(&create_tone(440.0, 48_000, 4_800));
    [4, 40].into_iter().for_each(|length| bytes[length..length + 4].fill(0xff));
    assert_eq!(load_sound(&bytes).unwrap().duration(), ms(100));
}

#[test]
fn a_riff_length_that_is_too_short_is_ignored() {
    let mut bytes = encode_wav(&create_tone(440.0, 48_000, 4_800));
    for length in [bytes.len() as u32 - 16, 36, 0] {
        bytes[4..8].copy_from_slice(&length.to_le_bytes());
        assert_eq!(load_sound(&bytes).unwrap().duration(), ms(100), "{length}");
    }
}

#[test]
fn an_ogg_has_its_exact_length_and_both_channels() {
    let sound = load_sound(FIFTH_OGG).unwrap();
    assert_eq!((sound.rate(), sound.frames().len()), (44_100, 22_050));
    assert!(
        measure_error(sound.frames(), |index| [440.0, 660.0].map(|hertz| compute_sine(hertz, 44_100, index))) < 0.05
    );
}

#[test]
fn the_error_for_an_invalid_file_has_its_name_and_the_cause() {
    for (bytes, cause) in [
        (Vec::new(), "not WAV, Ogg Vorbis, FLAC or MP3"),
        (b"<html>404</html>".to_vec(), "not WAV, Ogg Vorbis, FLAC or MP3"),
        (FIFTH_OGG[..100].to_vec(), "truncated"),
        (create_wav(1, 1, 8_000, 16, &[]), "no audio"),
        (create_wav(1, 6, 8_000, 16, &[0; 12]), "6 channels"),
        ([&create_wav(1, 1, 8_000, 16, &[0; 2])[..22], &[0xff; 99]].concat(), "65535 channels"),
        (create_wav(1, 1, 1, 16, &[0; 2]), "rate of 1 Hz"),
    ] {
        for error in [load_sound(&bytes).unwrap_err(), load_music(&bytes).unwrap_err()] {
            let message = error.to_string();
            assert!(message.starts_with("Sound.WAV: ") && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn an_effect_past_the_limit_is_refused_and_plays_as_music() {
    let bytes = create_wav(1, 1, 8_000, 8, &vec![0; Sound::MAX_FRAMES + 1]);
    assert!(load_sound(&bytes).unwrap_err().to_string().contains("limit of 33554432 frames"));
    load_music(&bytes).unwrap();
}

#[test]
fn a_truncated_file_is_an_error_that_names_it() {
    let wav = encode_wav(&create_tone(440.0, 48_000, 48_000));
    let mut truncated_files = vec![&SWEEP_OGG[..find_page_offsets(SWEEP_OGG)[3]]];
    for bytes in [FIFTH_OGG, SWEEP_OGG, SWEEP_FLAC, SWEEP_MP3, &wav] {
        truncated_files.extend([25, 50, 75].map(|percent| &bytes[..bytes.len() * percent / 100]));
    }
    for (index, bytes) in truncated_files.into_iter().enumerate() {
        for result in [load_sound(bytes).map(drop), load_music(bytes).map(drop)] {
            let message = format!("{:?}", result.map_err(|error| error.to_string()));
            assert!(message.contains("Sound.WAV: the file is truncated"), "file {index}: {message}");
        }
    }
}

#[test]
fn truncated_and_mutated_files_play_or_are_refused() {
    let (mut random, wav) = (fastrand::Rng::with_seed(7), encode_wav(&create_tone(440.0, 8_000, 40)));
    for (original, trial_count) in [(FIFTH_OGG, 300), (&wav, 300), (SWEEP_MP3, 60), (SWEEP_FLAC, 60)] {
        let (page_offsets, mut loaded_count) = (find_page_offsets(original), 0);
        for _ in 0..trial_count {
            let mut bytes = original.to_vec();
            (0..random.u8(..3)).for_each(|_| bytes[random.usize(..original.len())] = random.u8(..));
            update_page_checksums(&mut bytes, &page_offsets);
            bytes.truncate(random.usize(..3 * original.len()));
            let audio = Audio::new();
            loaded_count += load_sound(&bytes).map(|sound| audio.play(&sound)).iter().count();
            let options = SoundOptions::new().with_looping().with_pitch(8.0).with_start_time(ms(random.u64(..3_000)));
            load_music(&bytes).iter().for_each(|music| drop(audio.start_stream(music, options)));
            assert!(audio.render(ms(50)).frames().as_flattened().iter().all(|sample| sample.abs() < 1.0));
        }
        assert!((trial_count / 10..trial_count).contains(&loaded_count), "{loaded_count}");
    }
}
