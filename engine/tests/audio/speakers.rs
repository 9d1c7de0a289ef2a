//! Through SDL's own audio thread. Its `disk` driver writes what a device would get to a file.

use crate::*;
use engine::Speakers;
use std::{fs, path::Path, time::Instant};

/// Runs the current test in a second process, whose device is the file `device/output.raw` in `directory`.
fn run_with_disk_driver(directory: &Path) {
    let mut command = child::command(directory);
    command.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", directory.join("device/output.raw"));
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// Returns the samples that the device has received, without silence.
fn read_device_samples(directory: &Path) -> Vec<f32> {
    let bytes = fs::read(directory.join("device/output.raw")).unwrap();
    bytes.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes)).filter(|&sample| sample != 0.0).collect()
}

#[track_caller]
fn update_until(speakers: &mut Speakers, condition: impl Fn(&Speakers) -> bool) {
    let start = Instant::now();
    while !condition(speakers) {
        assert!(start.elapsed() < ms(30_000), "timeout");
        std::thread::sleep(ms(5));
        speakers.update();
    }
}

#[test]
fn the_device_gets_every_sample_of_the_mix_in_order() {
    let sound = Sound::new(48_000, (1..=4_800).map(|index| [0.5, -0.25].map(|gain| gain * index as f32 / 4_800.0)));
    if let Some(directory) = child::folder() {
        let audio = Audio::new();
        audio.play(&sound);
        let mut speakers = Speakers::open(&sdl2::init().unwrap(), &audio).unwrap();
        return update_until(&mut speakers, |_| read_device_samples(&directory).contains(&0.5));
    }
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("device")).unwrap();
    run_with_disk_driver(directory.path());
    // On a loaded machine, an underrun inserts samples.
    let mut samples = read_device_samples(directory.path()).into_iter();
    assert!(sound.frames().as_flattened().iter().all(|&expected| samples.any(|sample| sample == expected)));
}

#[test]
fn a_device_that_appears_later_is_opened_and_gets_no_stale_effect() {
    let Some(directory) = child::folder() else { return run_with_disk_driver(tempfile::tempdir().unwrap().path()) };
    let (audio, sdl) = (Audio::new(), sdl2::init().unwrap());
    assert!(Speakers::open(&sdl, &audio).err().unwrap().to_string().starts_with("no sound device"));
    let mut speakers = Speakers::new(&sdl, &audio);
    audio.play(&create_constant(0.5));
    start_constant_loop(&audio, 0.25, SoundOptions::new());
    speakers.update();
    assert!(!speakers.is_connected());

    audio.advance_clock(ms(2_000));
    fs::create_dir(directory.join("device")).unwrap();
    update_until(&mut speakers, |speakers| speakers.is_connected() && !read_device_samples(&directory).is_empty());
    assert_eq!(read_device_samples(&directory)[0], 0.25);
}

/// The device is a named pipe. Closing its reader makes a write fail, which SDL reports as a disconnection.
#[cfg(unix)]
#[test]
fn a_lost_device_is_reopened() {
    let Some(directory) = child::folder() else { return run_with_disk_driver(tempfile::tempdir().unwrap().path()) };
    let device_path = directory.join("device/output.raw");
    fs::create_dir(directory.join("device")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&device_path).status().unwrap().success());
    let reader = fs::File::options().read(true).write(true).open(&device_path).unwrap();
    let audio = Audio::new();
    let mut speakers = Speakers::new(&sdl2::init().unwrap(), &audio);
    speakers.update();
    assert!(!speakers.is_connected(), "a silent game opens no device");
    start_constant_loop(&audio, 0.25, SoundOptions::new());
    speakers.update();
    assert!(speakers.is_connected());

    fs::remove_file(&device_path).unwrap();
    drop(reader);
    update_until(&mut speakers, |_| device_path.exists() && read_device_samples(&directory).contains(&0.25));
    assert!(speakers.is_connected());
}
