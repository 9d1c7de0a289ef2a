use engine::Controls;
use engine::{Assets, Harness, Saves, Vec2};
use game::rules::{Course, Event, World};
use game::{Game, Level, Title};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub const IDLE: Controls = Controls { steer: 0.0, jump: false, hold: false, drop: false };
pub const RIGHT: Controls = Controls { steer: 1.0, ..IDLE };
pub const LEFT: Controls = Controls { steer: -1.0, ..IDLE };
pub const JUMP: Controls = Controls { jump: true, hold: true, ..IDLE };
pub const HOLD: Controls = Controls { hold: true, ..IDLE };
pub const DOWN: Controls = Controls { drop: true, ..IDLE };

pub fn asset(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets").join(path)
}

pub fn script(name: &str) -> String {
    game::get_embedded_assets().text(format!("replays/{name}.replay")).unwrap()
}

pub fn title(saves: Saves) -> Harness<Game> {
    let game = Game::new(game::get_embedded_assets(), saves).unwrap();
    let title = Title::new(&game).unwrap();
    let mut harness = game::create_app().harness_with(game, title);
    harness.step(20);
    harness
}

pub fn level(saves: Saves, name: impl AsRef<Path>) -> Harness<Game> {
    let mut game = Game::new(game::get_embedded_assets(), saves).unwrap();
    let level = Level::find(&mut game, name.as_ref()).unwrap();
    game::create_app().harness_with(game, level)
}

pub fn screen(game: &Harness<Game>) -> String {
    game.state()["screen"].as_str().unwrap().into()
}

/// The game's program, with no display and no sound.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_game"));
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"] {
        command.env_remove(name);
    }
    command.env("SDL_AUDIODRIVER", "none");
    command
}

pub fn state_of(output: &Output) -> serde_json::Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// A Tiled map of 40 px cells, from rows of `#` rock, `~` ice, `=` ledge, `^` thorns and `S` the start.
pub fn tmx(rows: &[&str], objects: &str, properties: &str) -> String {
    let cells: Vec<_> =
        rows.concat().chars().map(|cell| "#~=^".find(cell).map_or(0, |at| at + 1).to_string()).collect();
    let (width, height) = (rows[0].len(), rows.len());
    let start = rows.concat().find('S').map(|at| point("start", at % width * 40 + 20, at / width * 40 + 40, ""));
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="40" tileheight="40">
        <properties>{properties}</properties><tileset firstgid="1" source="{}"/>
        <layer name="ground" width="{width}" height="{height}"><data encoding="csv">{}</data></layer>
        <objectgroup>{}{objects}</objectgroup></map>"#,
        asset("levels/kit.tsx").display(),
        cells.join(","),
        start.unwrap_or_default()
    )
}

/// An object with no size. `numbers` are its properties, as in `dx=3 seconds=2`.
pub fn point(class: &str, x: usize, y: usize, numbers: &str) -> String {
    area(class, [x, y, 0, 0], numbers)
}

pub fn area(class: &str, [x, y, width, height]: [usize; 4], numbers: &str) -> String {
    let properties = properties(numbers);
    format!(
        r#"<object type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"><properties>{properties}</properties></object>"#
    )
}

pub fn properties(numbers: &str) -> String {
    let pairs = numbers.split_whitespace().filter_map(|pair| pair.split_once('='));
    pairs.map(|(name, value)| format!(r#"<property name="{name}" type="float" value="{value}"/>"#)).collect()
}

/// The rules alone, on a small course.
#[derive(Clone)]
pub struct Trial {
    pub course: Course,
    pub world: World,
}

impl Trial {
    pub fn new(rows: &[&str], objects: &str) -> Self {
        Self::of(&tmx(rows, objects, ""))
    }

    pub fn of(map: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("trial.tmx"), map).unwrap();
        let course = Course::load(&Assets::folder(folder.path()), "trial.tmx".as_ref()).unwrap();
        let mut trial =
            Self { world: World::new(&course, game::load_hero(&game::get_embedded_assets()).unwrap()), course };
        trial.world.has_started = true;
        trial.run(1, IDLE);
        trial
    }

    pub fn run(&mut self, ticks: u32, controls: Controls) -> &mut Self {
        (0..ticks).for_each(|_| self.world.step(&mut self.course, controls).unwrap());
        self
    }

    /// Returns how many ticks it took.
    #[track_caller]
    pub fn until(&mut self, controls: Controls, done: impl Fn(&Self) -> bool) -> u32 {
        (1..900).find(|_| done(self.run(1, controls))).expect("it should happen within 15 seconds")
    }

    /// The least y of the feet over so many ticks.
    pub fn highest(&mut self, ticks: u32, controls: Controls) -> f32 {
        (0..ticks).fold(f32::MAX, |top, _| top.min(self.run(1, controls).feet().y))
    }

    pub fn feet(&self) -> Vec2 {
        self.world.hero.get_body().feet()
    }

    pub fn velocity(&self) -> Vec2 {
        self.world.hero.get_body().velocity
    }

    pub fn on_ground(&self) -> bool {
        self.world.hero.get_body().is_on_ground()
    }

    pub fn saw(&self, event: Event) -> bool {
        self.world.events.contains(&event)
    }
}
