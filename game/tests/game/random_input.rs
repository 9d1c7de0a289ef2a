//! An hour of seeded random input, once in the harness and once through the program.

use crate::support::*;
use engine::{Harness, Saves};
use game::Game;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    process::{Child, Command, Stdio},
};

const HOUR: u64 = 60 * 60 * 60;
/// The name and tick of each memory measurement.
const CHECKPOINTS: [(&str, u64); 2] = [("half", HOUR / 2), ("last", HOUR)];
/// Rolls below this do nothing that leaves a screen or stays held.
const HARMLESS: u32 = 32;
/// What every screen gets when it is first met.
const UPHEAVAL: &str = "window 333 777\npad 2 connect\nwait 2\nshot frame\npad 2 disconnect\nwindow 1280 720\nwait 2\n";

/// A game, and the script of all that it has been given.
struct Run {
    game: Harness<Game>,
    random: fastrand::Rng,
    script: String,
    /// The screens that have had random input.
    screens: BTreeSet<String>,
    /// How often `explore` has chosen each item, by screen and label.
    explored: BTreeMap<(String, String), u32>,
}

impl Run {
    fn play(&mut self, lines: &str) {
        assert!(!self.game.play(lines).has_quit(), "{lines}");
        self.script += lines;
    }

    /// Does the random thing that a roll below `rolls` picks, and now and then asks for a picture.
    fn stir(&mut self, rolls: u32) {
        if self.screens.insert(screen(&self.game)) {
            self.play(UPHEAVAL);
        }
        let lines = random_lines(self.random.u32(..rolls), &mut self.random, &self.game);
        self.play(&lines);
        if self.random.u32(..40) == 0 {
            self.play("shot frame\n");
        }
    }

    /// Chooses the item that it has chosen least, since chance alone misses the deeper pages.
    fn explore(&mut self) {
        let screen = screen(&self.game);
        let items = self.game.items().into_iter().filter(|item| item.label != "Quit");
        let keys = items.map(|item| (screen.clone(), item.label));
        let Some(key) = keys.min_by_key(|key| self.explored.get(key)) else { return };
        *self.explored.entry(key.clone()).or_default() += 1;
        if self.tab_to(Some(key.1)) {
            self.play("tap Return\nwait 20\n");
        }
    }

    fn tab_to(&mut self, label: Option<String>) -> bool {
        for _ in 0..self.game.items().len() {
            self.play(if self.game.focus() == label { "" } else { "tap Tab\nwait 2\n" });
        }
        self.game.focus() == label
    }

    /// Chance alone would never finish a level, so this plays the whole game, and lingers on the first results.
    fn finish_every_level(&mut self) {
        for line in script("full").split_inclusive('\n').collect::<Vec<_>>().split(|line| line.starts_with("shot ")) {
            self.play(&line.concat());
            if screen(&self.game) == "results" && self.screens.is_empty() {
                let onward = self.game.focus();
                (0..40).for_each(|_| self.stir(HARMLESS));
                self.play("window 1280 720\nwait 1\n");
                assert!(self.tab_to(onward));
            }
        }
    }
}

/// Script lines that do one thing for a roll below 100, but never choose Quit.
fn random_lines(roll: u32, random: &mut fastrand::Rng, game: &Harness<Game>) -> String {
    // Most clicks aim at an item, or the deeper pages would never be seen.
    let aim = random.choice(game.items()).filter(|_| random.u32(..4) > 0).map(|item| item.rect.center());
    let (x, y) = aim.map_or((random.i32(-50..1400), random.i32(-50..800)), |at| (at.x as i32, at.y as i32));
    let wait = random.u32(2..100);
    let over_quit =
        game.items().iter().any(|item| item.label == "Quit" && item.rect.grown(30.0).contains([x as f32, y as f32]));
    let on_quit = game.focus().as_deref() == Some("Quit");
    let mut one_of = |words: &str| random.choice(words.split(',').collect::<Vec<_>>()).unwrap().to_owned();
    let lines = match roll {
        0..20 => format!("tap {}", one_of("Up,Down,Down,Left,Right,Tab,Home,End,PageDown")),
        20..23 => format!("window {}", one_of("1280 720,800 600,333 777,1500 400,1 1")),
        23..26 => format!("pad {} {}", one_of("1,1,2,4"), one_of("connect,disconnect")),
        26..29 => format!("text {}", one_of("a,Ж,../,👩‍👩‍👧")),
        29..HARMLESS => format!("wheel 0 {}", one_of("1,-2")),
        32..44 => format!("{} {}", one_of("down,up"), one_of("Left,Right,Right,Down,Left Shift,Left Ctrl")),
        44..54 if !on_quit => format!("tap {}", one_of("Return,Space,Space")),
        54..67 => format!("tap {}", one_of("Escape,Escape,Escape,Escape,Backspace")),
        67..85 if !over_quit => format!("move {x} {y}\nclick"),
        85..93 => format!("pad tap {}", one_of("Up,Down,Left,Right,B,X,Y,Start,LeftShoulder")),
        93..97 if !on_quit => "pad tap A".into(),
        97..99 => format!("pad axis LeftX {}", one_of("0.7,0,0")),
        _ => "focus lost\nwait 1\nfocus gained".into(),
    };
    format!("{lines}\nwait {wait}\n")
}

/// Returns the peak resident memory of `process`, in kB, at the script's `shot NAME`. The `shot NAME-pipe` after that
/// writes to a named pipe, which blocks the process until this has measured it.
fn measure_peak_memory(process: &mut Child, shots_directory: &Path, name: &str) -> u64 {
    while !shots_directory.join(format!("{name}.png")).exists() {
        assert_eq!(process.try_wait().unwrap(), None, "the game exited before `shot {name}`");
        std::thread::sleep(engine::ms(20));
    }
    let status = fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap();
    fs::read(shots_directory.join(format!("{name}-pipe.png"))).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
    peak.unwrap().parse().unwrap()
}

#[test]
fn an_hour_of_random_input_on_every_screen_draws_in_flat_memory_and_ends_the_same_twice() {
    let (game, random) = (title(Saves::in_memory()), fastrand::Rng::with_seed(7));
    let mut run = Run { game, random, script: "wait 20\n".into(), screens: BTreeSet::new(), explored: BTreeMap::new() };
    run.finish_every_level();
    for (name, end_tick) in CHECKPOINTS {
        while run.game.input().ticks() < end_tick {
            run.stir(100);
            if run.random.u32(..3) == 0 {
                run.explore();
            }
        }
        run.play(&format!("shot {name}\nshot {name}-pipe\n"));
    }
    let all =
        ["controls", "descent", "dialog", "ending", "level", "map", "options", "pause", "profiles", "results", "title"];
    assert_eq!(run.screens, all.map(String::from).into());

    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("hour.replay"), run.script).unwrap();
    let can_measure_memory = cfg!(target_os = "linux");
    if can_measure_memory {
        let pipe_paths = CHECKPOINTS.map(|(name, _)| directory.path().join(format!("{name}-pipe.png")));
        assert!(Command::new("mkfifo").args(pipe_paths).status().unwrap().success());
    }
    let mut command = program();
    command.current_dir(directory.path()).args(["--headless", "--state", "--replay", "hour.replay", "--shots", "."]);
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let peaks = can_measure_memory
        .then(|| CHECKPOINTS.map(|(name, _)| measure_peak_memory(&mut process, directory.path(), name)));
    assert_eq!(state_of(&process.wait_with_output().unwrap()), run.game.state());
    assert!(directory.path().join("last.png").exists());
    if let Some([early, late]) = peaks {
        println!("peak memory: {early} kB after half an hour, {late} kB after an hour");
        assert!(late < early + early / 5, "{early} kB, then {late} kB");
    }
}
