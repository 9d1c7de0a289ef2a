//! Times input, replay, saves and sound, each at a usual size and at ten times that.
//!
//! `cargo run --release -p engine --example bench_runtime`

mod timing;

use engine::input::{Event, Input, PadAxis, PadEvent, Recorder, Script};
use engine::{
    Actions, App, Assets, Audio, Bindings, Canvas, Frame, Key, Music, PadButton, SaveData, Saves, Scene, Sound,
    SoundOptions, Tick, ms,
};
use std::{fs, hint::black_box};
use timing::{Outcome, heading, row, time, try_time};

const SOUND_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/audio");

/// A scene that only reads its actions.
struct Reader(Actions<usize>);

impl Scene for Reader {
    fn update(&mut self, tick: &mut Tick) -> engine::Result<()> {
        self.0.update(tick.input);
        black_box(self.0.vector(0, 1, 2, 3));
        Ok(())
    }

    fn draw(&self, _: &mut Canvas, _: &Frame) {}
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Ghost(Vec<[i32; 2]>);

impl SaveData for Ghost {
    const VERSION: u32 = 1;
}

/// A script with a stick event in every tick.
fn record(minutes: usize) -> Outcome<String> {
    let (mut input, mut recorder) = (Input::new(), Recorder::new(Vec::new()));
    for tick in 0..minutes * 3_600 {
        input.push(Event::Pad(1, PadEvent::Axis(PadAxis::LeftX, (tick as f32 * 0.05).sin())));
        input.push(if tick % 20 < 10 { Event::KeyDown(Key::Space) } else { Event::KeyUp(Key::Space) });
        input.tick(ms(16));
        recorder.record(&input)?;
    }
    Ok(String::from_utf8(recorder.finish()?)?)
}

fn replay() -> Outcome {
    row("Record {} minutes, a stick event in every tick", 3, |minutes| try_time(|| record(minutes)))?;
    row("Load the script of those {} minutes", 3, |minutes| {
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, record(minutes)?)?;
        try_time(|| Script::load(&file))
    })?;
    let bind =
        |all: Bindings<usize>, action| all.bind(action, [Key::ALL[action]]).bind(action, [PadButton::ALL[action + 15]]);
    row("Parse and replay those {} minutes through 12 actions", 3, |minutes| {
        let script = record(minutes)?;
        let reader = || Reader(Actions::new((0..12).fold(Bindings::new(), bind)));
        Ok(time(|| _ = App::new("", [640, 360]).harness(reader()).play(&script)))
    })
}

fn saves() -> Outcome {
    let folder = tempfile::tempdir()?;
    let mut saves = Saves::in_folder(folder.path());
    let ghost = |points: usize| Ghost((0..points as i32).map(|at| [at, -at]).collect());
    row("Save {} points with the backup, less the wait for the disk", 3_600, |points| {
        let mut ghost = ghost(points);
        try_time(|| {
            ghost.0[0][0] += 1;
            saves.save("ghost", &ghost)
        })
    })?;
    row("Load {} points", 3_600, |points| {
        saves.save("ghost", &ghost(points))?;
        try_time(|| saves.load::<Ghost>("ghost").problem.map_or(Ok(()), Err))
    })
}

fn time_sound_loading() -> Outcome {
    row("Load a WAV effect of {} s", 1, |seconds| {
        let file = tempfile::NamedTempFile::new()?;
        create_tone(44_100, seconds).save(&file)?;
        let assets = Assets::from_iter([("a.wav", fs::read(&file)?)]);
        try_time(|| Sound::load(&assets, "a.wav"))
    })?;
    let assets = Assets::folder(SOUND_DIRECTORY);
    for (format, file) in [("Ogg", "sweep.ogg"), ("FLAC", "sweep.flac"), ("MP3", "sweep.mp3")] {
        row(&format!("Load {{}} {format} effects of 3 s"), 2, |count| {
            try_time(|| (0..count).try_for_each(|_| Sound::load(&assets, file).map(drop)))
        })?;
    }
    Ok(())
}

fn create_tone(sample_rate: u32, seconds: usize) -> Sound {
    Sound::new(sample_rate, (0..sample_rate as usize * seconds).map(|index| [(index as f32 * 0.06).sin() / 64.0; 2]))
}

fn time_mixing() -> Outcome {
    let music = Music::load(&Assets::folder(SOUND_DIRECTORY), "fifth.ogg")?;
    let (effect, options) = (create_tone(44_100, 1), SoundOptions::new().with_looping());
    row("Mix 1 s of Ogg music and {} effects", 3, |effect_count| {
        Ok(time(|| {
            let audio = Audio::new();
            audio.play_music(&music, ms(0));
            (0..effect_count).for_each(|_| audio.play(&effect));
            audio.render(ms(1_000))
        }))
    })?;
    for (name, sample_rate) in [("48 kHz", 48_000), ("44.1 kHz", 44_100), ("96 kHz", 96_000)] {
        row(&format!("Mix 1 s of {{}} loops at {name}"), 10, |loop_count| {
            let (audio, tone) = (Audio::new(), create_tone(sample_rate, 1));
            (0..loop_count).for_each(|_| drop(audio.start_sound(&tone, options)));
            Ok(time(|| audio.render(ms(1_000))))
        })?;
    }
    row("Move {} positional loops, 4 in range, and mix a tick", 100, |loop_count| {
        let (audio, mut frames) = (Audio::new(), [[0.0; 2]; 800]);
        let start_loop = |_| audio.start_sound(&effect, options.with_position([0.0, 0.0], 40.0));
        let handles: Vec<_> = (0..loop_count).map(start_loop).collect();
        Ok(time(|| {
            audio.advance_clock(ms(16));
            handles.iter().zip(0u16..).for_each(|(handle, index)| handle.set_position([10.0 * f32::from(index), 0.0]));
            audio.render_into(&mut frames);
        }))
    })?;
    row("Start {} effects in a tick", 200, |effect_count| {
        let audio = Audio::new();
        Ok(time(|| {
            audio.advance_clock(ms(16));
            (0..effect_count).for_each(|_| audio.play(&effect));
        }))
    })
}

fn main() -> Outcome {
    heading();
    [replay, saves, time_sound_loading, time_mixing].into_iter().try_for_each(|part| part())
}
