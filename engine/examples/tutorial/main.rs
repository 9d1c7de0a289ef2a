//! A top-down game with menus, rebinding, a Tiled map, sound and a save. `docs/tutorial.md` explains it.

use engine::menu::{Menu, Page, Theme};
use engine::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
struct Save {
    gems: std::collections::BTreeSet<u32>,
    volume: Option<f32>,
    controls: String,
}

impl SaveData for Save {
    const VERSION: u32 = 1;
}

/// What all scenes share.
struct Game {
    player: Profiles<Save>,
    actions: Actions<Act>,
    chime: Sound,
    theme: Theme,
}

impl Game {
    fn load(saves: Saves) -> Game {
        let player = Profiles::<Save>::open(saves, "Player");
        let mut bindings = Bindings::new();
        bindings = bindings.bind(Act::Up, [Key::Up, Key::W]).bind(Act::Up, [PadButton::Up]);
        bindings = bindings.bind(Act::Down, [Key::Down, Key::S]).bind(Act::Down, [PadButton::Down]);
        bindings = bindings.bind(Act::Left, [Key::Left, Key::A]).bind(Act::Left, [PadButton::Left]);
        bindings = bindings.bind(Act::Right, [Key::Right, Key::D]).bind(Act::Right, [PadButton::Right]);
        bindings.load(&player.progress.controls).unwrap_or_else(|problem| eprintln!("saved controls: {problem}"));
        let wave = (0..12_000).map(|frame| frame as f32).map(|t| [(t * 0.17).sin() * (-t / 2_000.0).exp() * 0.5; 2]);
        Game { player, actions: Actions::new(bindings), chime: Sound::new(48_000, wave), theme: Theme::default() }
    }
}

/// Queues the save, which is written in the background.
fn store(tick: &mut Tick<Game>) {
    let game = &mut *tick.shared;
    game.player.progress.controls = game.actions.bindings.to_string();
    game.player.save_progress();
}

/// Call it in every tick, because a background write can fail at any time.
fn show_save_errors(tick: &mut Tick<Game>) {
    tick.shared.player.take_problems().iter().for_each(|error| tick.notices.tell(error));
}

#[derive(Clone)]
enum Msg {
    Play,
    Erase,
    Volume(f32),
    Rebound(Bindings<Act>),
    Quit,
}

/// The title, pause and victory menu. It lies over the level.
struct Overlay(Menu<Msg>);

fn overlay(title: &str, game: &Game) -> Overlay {
    let name = |act| format!("{act:?}");
    let controls = Page::new("Controls").rebinding(&game.actions.bindings, &game.theme.words, name, Msg::Rebound);
    let options = Page::new("Options").slider("Volume", game.player.progress.volume.unwrap_or(1.0), Msg::Volume);
    let options = options.link("Controls", controls).back("Back");
    let erase = Page::confirm("Erase progress?", "All the gems go back.", ["Erase", "Keep"], Msg::Erase);
    let page = Page::new(title).button("Play", Msg::Play).link("Options", options).link("Erase progress", erase);
    Overlay(Menu::themed(page.button("Quit", Msg::Quit).on_back(Msg::Play), game.theme.clone()))
}

impl Scene<Game> for Overlay {
    fn update(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        show_save_errors(tick);
        for message in self.0.update(tick) {
            match message {
                Msg::Play => tick.pop(),
                Msg::Erase => tick.shared.player.progress.gems.clear(),
                Msg::Volume(volume) => {
                    tick.shared.player.progress.volume = Some(volume);
                    tick.audio.set_master_volume(volume);
                    tick.audio.play(&tick.shared.chime);
                }
                Msg::Rebound(bindings) => tick.shared.actions.bindings = bindings,
                Msg::Quit => tick.quit(),
            }
            store(tick);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame<Game>) {
        self.0.draw(canvas);
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn report(&self, _: &Game, report: &mut Report) {
        self.0.report(report);
    }
}

struct Level {
    map: TileMap,
    terrain: Terrain,
    body: Body,
    hero: Sprite<&'static str>,
    camera: FollowCamera,
    pictures: [Texture; 3],
    show_title: bool,
}

fn of_class<'a>(map: &'a TileMap, class: &'a str) -> impl Iterator<Item = &'a tilemap::MapObject> {
    map.objects().filter(move |object| object.class == class)
}

fn level() -> Result<Level> {
    let assets = embed_assets!("$CARGO_MANIFEST_DIR/examples/tutorial/assets");
    let (map, art) = (TileMap::load(&assets, "level.tmx")?, Svg::load(&assets, "art.svg")?);
    let mut terrain = Terrain::default();
    for wall in of_class(&map, "wall") {
        terrain.add_platform(wall.bounds());
    }
    let start = of_class(&map, "start").next().ok_or_else(|| assets.invalid("level.tmx", "it has no start"))?.position;

    let picture = |name| art.layer(name)?.texture(2.0);
    let pictures = [picture("grass")?, picture("wall")?, picture("gem")?];
    let steps = [picture("step-1")?, picture("step-2")?].map(|step| SpriteFrame::new(&step, ms(140)));
    let mut hero = Sprite::new("stand", State::still(&picture("stand")?)).with("walk", State::from_frames(steps)?)?;
    (hero.size, hero.origin) = (Some(art.size()), Origin::FEET);
    hero.set_position(start);

    let mut camera = FollowCamera::new([640.0, 360.0]);
    (camera.bounds, camera.look_ahead) = (Some(map.bounds()), Vec2::zeros());
    camera.snap_to(start);
    Ok(Level { map, terrain, body: Body::new_top_down(start, [16.0, 12.0]), hero, camera, pictures, show_title: true })
}

impl Scene<Game> for Level {
    fn update(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        show_save_errors(tick);
        tick.audio.set_master_volume(tick.shared.player.progress.volume.unwrap_or(1.0));
        tick.shared.actions.update(tick.input);
        let way = tick.shared.actions.vector(Act::Left, Act::Right, Act::Up, Act::Down);
        self.body.velocity = way * 140.0;
        self.body.step(&self.terrain, tick.dt);
        self.hero.flip_x = if way.x == 0.0 { self.hero.flip_x } else { way.x < 0.0 };
        self.hero.set_state(if way.norm() > 0.0 { "walk" } else { "stand" })?;
        self.hero.update(tick.dt);
        self.hero.move_to(self.body.feet());
        self.camera.update(self.body.feet(), self.body.velocity, tick.dt);

        let touched = of_class(&self.map, "gem").find(|gem| self.hero.overlaps(gem.bounds()));
        let found = touched.is_some_and(|gem| tick.shared.player.progress.gems.insert(gem.id));
        if found {
            tick.audio.play(&tick.shared.chime);
            store(tick);
        }
        if std::mem::take(&mut self.show_title) {
            tick.push(overlay("Gem Garden", tick.shared));
        } else if found && of_class(&self.map, "gem").all(|gem| tick.shared.player.progress.gems.contains(&gem.id)) {
            tick.push(overlay("You found them all!", tick.shared));
        } else if tick.input.pressed(Key::Escape) || tick.input.pressed(PadButton::Start) || tick.input.lost_focus() {
            tick.push(overlay("Paused", tick.shared));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame<Game>) {
        let (game, [grass, stone, jewel]) = (frame.shared, &self.pictures);
        canvas.with_camera(&self.camera.camera(frame.blend), |world| {
            world.draw(grass, [0.0, 0.0]).size(self.map.bounds().size()).repeat(self.map.tile_size());
            for wall in of_class(&self.map, "wall") {
                world.draw(stone, wall.position).size(wall.size).repeat(self.map.tile_size());
            }
            for gem in of_class(&self.map, "gem").filter(|gem| !game.player.progress.gems.contains(&gem.id)) {
                world.draw(jewel, gem.position).size(gem.size);
            }
            self.hero.draw(world, frame.blend);
        });
        let score = format!("Gems {} / {}", game.player.progress.gems.len(), of_class(&self.map, "gem").count());
        canvas.rect([6.0, 4.0, 104.0, 24.0], Color::hex(0x1b2033)).rounded(8.0);
        canvas.text(&game.theme.bold_font, &score, [58.0, 16.0]).size(14.0).anchor([0.5, 0.5]);
    }
}

fn main() -> std::process::ExitCode {
    run_main(|| {
        let (app, saves) =
            App::new("Gem Garden", [640, 360]).open_saves(RunOptions::from_args(), "ridgeline-tutorial", None);
        app.run_with(Game::load(saves), level()?).map(drop)
    })
}

#[test]
fn a_rebound_key_walks_to_a_gem() -> Result<()> {
    let mut game = App::new("Test", [640, 360]).harness_with(Game::load(Saves::in_memory()), level()?);
    game.step(1).click("Options").click("Controls").click("Right (Keyboard)").tap(Key::L);
    game.tap(Key::Escape).tap(Key::Escape).click("Play").down(Key::L).step(200);
    assert_eq!(game.shared().player.progress.gems.len(), 1);
    assert_eq!(game.scene::<Level>().unwrap().body.rect().max().x, 320.0, "the wall stops the hero");
    Ok(())
}
