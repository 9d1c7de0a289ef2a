//! The source of the game's music and effects: `cargo run --release -p game --example compose` writes them under
//! `assets/`. It needs `oggenc`, from vorbis-tools.

mod synth;

use engine::{Ease, Error, Result, Sound};
use std::{path::Path, process::Command};
use synth::{Instrument, RATE, bass, bell, drum, flute, harp, hiss, pad, sweep};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets");
/// How long a note may ring after its length, in seconds.
const TAIL: f32 = 1.3;

/// Vorbis does not bring back the two ends of a file exactly, so a piece dips to silence for this many seconds on each
/// side of its loop, just before its first note.
const BREATH: f32 = 0.025;

/// Sixteen bars, played once with the tune on the first lead and once on the second.
///
/// A part is a row of eighth notes: a note, `-` to hold the one before, or `.` to rest. `|` ends a bar.
struct Piece {
    name: &'static str,
    beats_a_minute: f32,
    /// The root of each bar, with `m` after a minor one.
    chords: &'static str,
    tune: &'static str,
    leads: [Instrument; 2],
    /// One bar of the chord's notes by number, from the root (0) upward.
    arpeggio: &'static str,
    bass: &'static str,
    drums: &'static str,
}

const PIECES: [Piece; 4] = [
    Piece {
        name: "dawn",
        beats_a_minute: 84.0,
        chords: "D3 A2 B2m G2 D3 A2 G2 A2 B2m G2 D3 A2 E3m G2 A2 A2",
        tune: "A4 - D5 E5 F#5 - | E5 - - - A4 - | B4 - D5 E5 F#5 A5 | G5 - - F#5 D5 - | F#5 - A5 - F#5 D5 | E5 - - - C#5 - |
               D5 - B4 - D5 G5 | E5 - - - . . | F#5 - B5 - A5 F#5 | G5 - - - D5 - | F#5 - A5 - F#5 D5 | E5 - - - . . |
               G5 - F#5 - E5 B4 | D5 - - E5 G5 - | E5 - - - - - | . . . . . .",
        leads: [bell, flute],
        arpeggio: "0 2 3 4 3 2",
        bass: "0 - - - - -",
        drums: ". . . . . .",
    },
    Piece {
        name: "meadow",
        beats_a_minute: 112.0,
        chords: "G2 D3 E3m C3 G2 D3 C3 D3 C3 G2 A2m E3m C3 G2 D3 D3",
        tune: "D5 - G5 - A5 B5 - G5 | A5 - - F#5 D5 - . . | E5 - G5 - A5 B5 - D6 | C6 - B5 - G5 - . . |
               B5 - - A5 G5 - D5 - | F#5 - A5 - D5 - . . | E5 G5 - E5 G5 - C6 B5 | A5 - - - - - . . |
               G5 - E5 G5 C6 - - . | B5 - G5 - D5 - . . | E5 - A5 B5 C6 - B5 A5 | B5 - - G5 E5 - . . |
               E5 - G5 - C6 - E6 - | D6 - B5 - G5 - B5 - | A5 - - - F#5 - E5 - | D5 - - - . . . .",
        leads: [flute, bell],
        arpeggio: "0 2 3 2 4 2 3 2",
        bass: "0 - - 0 2 - 0 -",
        drums: "D2 C7 C7 C7 A2 C7 D2 C7",
    },
    Piece {
        name: "canyon",
        beats_a_minute: 100.0,
        chords: "A2m A2m G2 D3 A2m C3 G2 E2m F2 C3 G2 A2m F2 D3m E2 E2",
        tune: "E5 - - A5 - - G5 E5 | D5 E5 - - - - . . | D5 - - G5 - - E5 D5 | F#5 - - D5 A4 - . . |
               A4 - C5 D5 E5 - A5 - | G5 - - E5 C5 - . . | B4 - D5 - G5 - D5 - | E5 - - - - - . . |
               A5 - - C6 - - A5 G5 | G5 - - E5 - - . . | D5 - G5 A5 B5 - G5 - | A5 - - E5 - - . . |
               F5 - - A5 - - G5 F5 | D5 - - F5 - - E5 D5 | E5 - - - B4 - G#4 - | B4 - - - . . . .",
        leads: [harp, flute],
        arpeggio: "0 . 2 3 . 2 4 2",
        bass: "0 - - 0 - - 2 -",
        drums: "C2 . C7 C2 . C7 A2 C7",
    },
    Piece {
        name: "peaks",
        beats_a_minute: 92.0,
        chords: "B2m G2 D3 A2 B2m G2 E3m F#2m G2 A2 B2m D3 G2 E3m F#2 F#2",
        tune: "F#5 - B5 - C#6 - D6 - | B5 - - - D5 - . . | A5 - F#5 - A5 - D6 - | C#6 - - - E5 - . . |
               F#5 - B5 - D6 - F#6 - | E6 - D6 - B5 - . . | G5 - B5 - E6 - D6 - | C#6 - - - - - . . |
               D6 - B5 - G5 - B5 - | C#6 - A5 - E5 - A5 - | B5 - - - D6 - C#6 - | A5 - - - F#5 - . . |
               G5 - B5 - D6 - - - | E6 - B5 - G5 - - - | F#5 - A#5 - C#6 - - - | . . . . . . . .",
        leads: [bell, flute],
        arpeggio: "0 2 3 4 5 4 3 2",
        bass: "0 - - - - - 0 -",
        drums: "B1 . . . C7 . . .",
    },
];

/// Each effect's name, length in seconds, and sample at a time.
type Effect = (&'static str, f32, fn(f32) -> f32);

const EFFECTS: [Effect; 13] = [
    ("flare", 0.4, |t| {
        let roar = 0.3 * hiss(t, 1500.0) + 0.12 * hiss(t + 3.0, 5000.0);
        (roar * (t * 50.0).min(1.0) + 0.2 * sweep(260.0, 880.0, 9.0, t)) * (-t * 9.0).exp()
    }),
    ("jump", 0.16, |t| {
        0.3 * sweep(230.0, 620.0, 14.0, t) * (-t * 16.0).exp() + 0.05 * hiss(t, 4000.0) * (-t * 40.0).exp()
    }),
    ("land", 0.14, |t| (0.4 * sweep(150.0, 60.0, 30.0, t) + 0.25 * hiss(t, 1800.0)) * (-t * 32.0).exp()),
    ("spring", 0.45, |t| 0.4 * sweep(120.0, 560.0, 7.0, t + 0.0022 * (t * 140.0).sin()) * (-t * 7.0).exp()),
    ("stomp", 0.22, |t| {
        0.45 * sweep(700.0, 190.0, 26.0, t) * (-t * 17.0).exp() + 0.2 * hiss(t, 2500.0) * (-t * 50.0).exp()
    }),
    ("crumble", 0.5, |t| 0.5 * hiss(t, 1100.0) * hiss(t + 9.0, 40.0).abs() * (-t * 5.0).exp()),
    ("hurt", 0.45, |t| {
        0.42 * sweep(520.0, 90.0, 9.0, t) * (-t * 7.0).exp() + 0.3 * hiss(t, 2200.0) * (-t * 16.0).exp()
    }),
    ("ember", 0.9, |t| 0.2 * chime(&["A5", "D6", "E6", "A6"], 0.055, t)),
    ("checkpoint", 0.9, |t| 0.24 * chime(&["D5", "A5"], 0.11, t)),
    ("goal", 1.9, |t| {
        0.2 * chime(&["D4", "A4", "D5", "E5", "F#5", "A5", "D6"], 0.09, t)
            + 0.2 * hiss(t, 700.0) * t * 9.0 * (-t * 6.0).exp()
    }),
    ("move", 0.08, |t| 0.18 * sweep(900.0, 740.0, 60.0, t) * (-t * 55.0).exp()),
    ("accept", 0.35, |t| 0.2 * chime(&["D5", "A5"], 0.05, t) * (-t * 8.0).exp()),
    ("refuse", 0.18, |t| 0.3 * sweep(200.0, 140.0, 20.0, t) * (-t * 18.0).exp()),
];

fn main() -> Result<()> {
    let (assets, scratch) = (Path::new(ASSETS), tempfile::tempdir().map_err(Error::other)?);
    for (name, seconds, sample) in EFFECTS {
        let times = (0..(seconds * RATE as f32) as u32).map(|frame| frame as f32 / RATE as f32);
        let frames = times.map(|t| [sample(t) * (t / 0.002).min(1.0) * ((seconds - t) / seconds * 4.0).min(1.0); 2]);
        Sound::new(RATE, frames).save(assets.join(format!("sounds/{name}.wav")))?;
    }
    Sound::new(synth::WIND_RATE, synth::render_wind()).save(assets.join("sounds/wind.wav"))?;
    for piece in PIECES {
        let (wav, ogg) = (scratch.path().join("piece.wav"), assets.join(format!("music/{}.ogg", piece.name)));
        Sound::new(RATE, piece.render()).save(&wav)?;
        let status =
            Command::new("oggenc").args(["--quiet", "--quality=2", "--serial=1", "-o"]).args([ogg, wav]).status();
        if !status.is_ok_and(|status| status.success()) {
            return Err(Error::other("oggenc failed, or is not installed"));
        }
    }
    Ok(())
}

/// The MIDI number of a note such as `F#5`.
fn pitch(note: &str) -> i32 {
    let octave = note.chars().find_map(|letter| letter.to_digit(10)).unwrap_or(4) as i32;
    "C.D.EF.G.A.B".find(&note[..1]).unwrap_or(0) as i32 + i32::from(note.contains('#')) + 12 * (octave + 1)
}

fn hertz(pitch: i32) -> f32 {
    440.0 * ((pitch - 69) as f32 / 12.0).exp2()
}

fn chime(notes: &[&str], gap: f32, t: f32) -> f32 {
    let struck = notes.iter().enumerate().map(|(index, note)| (hertz(pitch(note)), t - gap * index as f32));
    struck.filter(|&(_, t)| t >= 0.0).map(|(hz, t)| bell(hz, 1.0, t)).sum()
}

/// Each note of a part, with its start and length in eighths.
fn notes(part: &str) -> Vec<(&str, usize, usize)> {
    let steps: Vec<_> = part.split_whitespace().filter(|&step| step != "|").collect();
    let held = |start: usize| 1 + steps[start + 1..].iter().take_while(|&&step| step == "-").count();
    (0..steps.len()).filter(|&at| !["-", "."].contains(&steps[at])).map(|at| (steps[at], at, held(at))).collect()
}

impl Piece {
    fn render(&self) -> Vec<[f32; 2]> {
        let (eighth, bar) = (30.0 / self.beats_a_minute, self.arpeggio.split_whitespace().count());
        let verse = bar * self.chords.split_whitespace().count();
        let mut frames = vec![[0.0; 2]; (2.0 * verse as f32 * eighth * RATE as f32) as usize];
        let total = frames.len();

        let mut play = |instrument: Instrument, pitch, start: usize, length: usize, volume: f32, pan: f32| {
            let (first, length) = (((start as f32 * eighth + BREATH) * RATE as f32) as usize, length as f32 * eighth);
            for frame in 0..((length + TAIL) * RATE as f32) as usize {
                let sample = volume * instrument(hertz(pitch), length, frame as f32 / RATE as f32);
                let [left, right] = &mut frames[(first + frame) % total];
                (*left, *right) = (*left + sample * (1.0 - pan), *right + sample * (1.0 + pan));
            }
        };
        for (pass, lead) in self.leads.into_iter().enumerate() {
            for (note, start, length) in notes(self.tune) {
                play(lead, pitch(note), pass * verse + start, length, 0.2, 0.1);
            }
            for (index, chord) in self.chords.split_whitespace().enumerate() {
                let (at, steps) = (pass * verse + index * bar, [0, if chord.ends_with('m') { 3 } else { 4 }, 7]);
                let tone = |number: usize| pitch(chord) + steps[number % 3] + 12 * (number / 3) as i32;
                let numbered = |part| {
                    notes(part).into_iter().map(|(n, start, length)| (tone(n.parse().unwrap_or(0)), at + start, length))
                };
                (2..5).for_each(|number| play(pad, tone(number), at, bar, 0.055, number as f32 * 0.4 - 1.2));
                numbered(self.arpeggio)
                    .for_each(|(pitch, start, length)| play(harp, pitch + 12, start, length, 0.1, -0.35));
                numbered(self.bass).for_each(|(pitch, start, length)| play(bass, pitch, start, length, 0.14, 0.0));
                // The drums come in after the first phrase.
                for (note, start, _) in notes(self.drums).into_iter().filter(|_| pass > 0 || index >= 4) {
                    play(drum, pitch(note), at + start, 1, 0.2, 0.2);
                }
            }
        }
        synth::reverberate(&mut frames, 0.55);
        let peak = frames.iter().flatten().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        let gain = |at: usize| 0.7 / peak * Ease::InOut.at(at.min(total - at) as f32 / (BREATH * RATE as f32));
        frames.into_iter().enumerate().map(|(at, frame)| frame.map(|sample| sample * gain(at))).collect()
    }
}
