//! Emberdeep, a top-down action game: light four braziers while 500 monsters hunt you.

mod actors;
mod level;
mod play;
#[cfg(test)]
mod tests;
mod view;
mod world;

use engine::{Profiles, Result, SaveData, Saves, Sheet, Sound, menu::Theme, prelude::*};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

const VIEW_SIZE: Vec2 = Vec2::new(480.0, 270.0);
/// The name of each `Item`'s sprite and message.
const ITEM_NAMES: [&str; 4] = ["potion", "bomb", "scroll", "gem"];
const SOUND_NAMES: [&str; 6] = ["blast", "chime", "fire", "hurt", "kill", "shoot"];
/// Turns green slimes into lava slimes, and the hero's blue robe into the second player's green one.
const PALETTE_SWAPS: [[u32; 5]; 2] =
    [[0x62cf52, 0x2f8f4e, 0xc2f58a, 0x4a7ce8, 0x2f4bb0], [0xff8a2a, 0xd2481f, 0xffd95a, 0x3fbf7f, 0x227a5e]];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Item {
    Potion,
    Bomb,
    Scroll,
    Gem,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    depth: u32,
    /// Each slot holds an item and its count.
    inventory: [Option<(Item, u32)>; 12],
    language: String,
}

impl SaveData for Progress {
    const VERSION: u32 = 1;
}

/// The assets and the save, which outlive a floor.
struct Game {
    profiles: Profiles<Progress>,
    lang: Translations,
    theme: Theme,
    tiles: Texture,
    sprites: HashMap<String, Sprite<String>>,
    sounds: HashMap<&'static str, Sound>,
    palette: Palette,
    lighting: Lighting,
    post_process: PostProcess,
}

impl Game {
    fn load(saves: Saves) -> Result<Self> {
        let assets = engine::embed_assets!("$CARGO_MANIFEST_DIR/examples/dungeon/assets");
        let (profiles, lang) = (Profiles::<Progress>::open(saves, "Hero"), Translations::load(&assets, "lang", "en")?);
        lang.set_language(&profiles.progress.language);
        let (tiles, sprites) = (assets.texture("tiles.png")?, Sheet::load(&assets, "sprites.json")?.create_sprites()?);
        let load_sound = |name| Ok((name, Sound::load(&assets, format!("{name}.wav"))?));
        let sounds = SOUND_NAMES.into_iter().map(load_sound).collect::<Result<_>>()?;
        let [from, to] = PALETTE_SWAPS.map(|colors| colors.map(Color::hex));
        let (palette, theme) = (Palette::new(from.into_iter().zip(to)), Theme::pixel_art().translated(&lang));
        let mut lighting = Lighting::new(Color::hex(0x484c84));
        (lighting.shadow_opacity, lighting.map_row_count) = (0.65, 135);
        let bloom = PostEffect::Bloom { threshold: 0.65, intensity: 1.2, radius: 14.0 };
        let post_process = PostProcess::new([bloom, PostEffect::Vignette(Color::hex(0x080410).faded(0.5))]);
        Ok(Self { profiles, lang, theme, tiles, sprites, sounds, palette, lighting, post_process })
    }

    fn count_items(&self, item: Item) -> u32 {
        self.profiles.progress.inventory.iter().flatten().find(|stack| stack.0 == item).map_or(0, |stack| stack.1)
    }

    fn add_item(&mut self, item: Item) {
        let slots = &mut self.profiles.progress.inventory;
        let stack_index = slots.iter().position(|slot| slot.is_some_and(|stack| stack.0 == item));
        if let Some(index) = stack_index.or(slots.iter().position(Option::is_none)) {
            slots[index] = Some((item, slots[index].map_or(1, |(_, count)| count.saturating_add(1))));
        }
        self.profiles.save_progress();
    }
}

fn main() -> std::process::ExitCode {
    engine::run_main(|| {
        let app = App::new("Emberdeep", [480, 270]).resolution(Resolution::PixelGrid([480, 270]));
        let (app, saves) = app.window_size([1440, 810]).open_saves(RunOptions::from_args(), "ridgeline-dungeon", None);
        let game = Game::load(saves)?;
        let scene = play::Play::new(&game)?;
        app.translations(&game.lang).run_with(game, scene).map(drop)
    })
}
