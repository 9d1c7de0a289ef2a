//! The state that all screens share: saves, controls, text, sprites, sound and the cursor.

use crate::graphics::{self, INK, Sprites};
use crate::save_data::{Progress, Scale, Settings};
use engine::menu::{Cursor, Feedback, Menu, Page, Theme, Toggle};
use engine::{
    Actions, Assets, Bindings, Canvas, Jukebox, Key, Live, Mesh, PadButton, Playback, Profiles, Report, Resolution,
    Result, RoadMap, Saves, Tick, Translations, ms, tr,
};

/// The minimum size of the view, in world units.
pub const VIEW_SIZE: [u32; 2] = [1280, 720];

#[rustfmt::skip]
const SOUND_NAMES: [&str; 14] = [
    "accept", "checkpoint", "crumble", "ember", "flare", "goal", "hurt", "jump", "land", "move", "refuse", "spring",
    "stomp", "wind",
];

const FULLSCREEN_KEY: Key = Key::F11;
/// The message id of the toggle that mirrors [`FULLSCREEN_KEY`].
pub const FULLSCREEN_MESSAGE_ID: &str = "option-fullscreen";

/// What the player can do in a level. The names are stored in `settings.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Jump,
    /// It also slides.
    Drop,
    Pause,
    Restart,
}

fn create_default_bindings() -> Bindings<Action> {
    Bindings::new()
        .bind(Action::Left, [Key::Left, Key::A])
        .bind(Action::Left, [PadButton::Left, PadButton::LeftStickLeft])
        .bind(Action::Right, [Key::Right, Key::D])
        .bind(Action::Right, [PadButton::Right, PadButton::LeftStickRight])
        .bind(Action::Jump, [Key::Space, Key::Up, Key::W])
        .bind(Action::Jump, [PadButton::A])
        .bind(Action::Drop, [Key::Down, Key::S])
        .bind(Action::Drop, [PadButton::Down, PadButton::LeftStickDown, PadButton::RightShoulder])
        .bind(Action::Pause, [Key::Escape, Key::P])
        .bind(Action::Pause, [PadButton::Start])
        .bind(Action::Restart, [Key::R])
        .bind(Action::Restart, [PadButton::Back])
}

pub(crate) fn format_sound_path(name: &str) -> String {
    format!("sounds/{name}.wav")
}

/// The state that outlives a screen.
pub struct Game {
    /// The options.
    pub settings: Settings,
    /// The players, and the progress of the current one.
    pub profiles: Profiles<Progress>,
    /// The text.
    pub translations: Translations,
    pub(crate) assets: Assets,
    pub(crate) actions: Actions<Action>,
    pub(crate) theme: Theme,
    /// Rasterised once, so that starting a level does not stall a frame.
    pub(crate) sprites: Live<Sprites>,
    /// The map's landscape, which is the largest drawing.
    pub(crate) map_land: Live<Mesh>,
    pub(crate) has_reloaded_sprites: bool,
    pub(crate) jukebox: Jukebox,
    /// The map as the player last saw it, so that the roads that have opened since can be animated.
    pub(crate) seen_road_map: Option<RoadMap>,
    cursor: Live<Cursor>,
    has_prefetched_sounds: bool,
    /// Why the saved controls were not used, until it has been shown.
    bindings_error: Option<engine::input::Error>,
}

impl Game {
    /// Loads the settings, the current profile, the text and the sprites.
    ///
    /// # Errors
    /// If a drawing or the translation file does not load.
    pub fn new(assets: Assets, saves: Saves) -> Result<Self> {
        let (cursor, sprites) = (Live::new(&assets, graphics::load_cursor)?, Live::new(&assets, Sprites::load)?);
        let translations = Translations::load(&assets, "text", "en")?;
        let mut profiles = Profiles::open(saves, &tr!(translations, "default-profile-name"));
        let (settings, mut bindings) = (profiles.load_shared::<Settings>("settings"), create_default_bindings());
        let bindings_error = bindings.load(&settings.controls).err();
        // Saved controls that lack Restart may use its defaults for another action.
        let is_unshared = |&control: &engine::Control| bindings.actions_of(control).count() == 1;
        let restart_controls: Vec<_> = bindings.controls(Action::Restart).iter().copied().filter(is_unshared).collect();
        bindings.set(Action::Restart, restart_controls);
        Ok(Self {
            settings,
            profiles,
            actions: Actions::new(bindings),
            theme: graphics::create_theme()?.translated(&translations),
            translations,
            sprites,
            map_land: Live::new(&assets, |assets| graphics::load_mesh(assets, "map/land"))?,
            has_reloaded_sprites: false,
            jukebox: Jukebox::new(&assets),
            seen_road_map: None,
            assets,
            cursor,
            has_prefetched_sounds: false,
            bindings_error,
        })
    }

    pub(crate) fn create_menu<M: 'static>(&self, page: Page<M>) -> Menu<M> {
        Menu::themed(page, self.theme.clone())
    }

    /// Creates a menu whose dialog does not dim the scene behind it.
    pub(crate) fn create_results_menu<M: 'static>(&self, dialog: Page<M>) -> Menu<M> {
        let mut menu = self.create_menu(dialog);
        menu.theme_mut().colors.shade = engine::Color::TRANSPARENT;
        menu
    }

    /// Returns `map` with the current profile's progress.
    pub(crate) fn apply_progress(&self, mut map: RoadMap) -> RoadMap {
        let progress = &self.profiles.progress;
        map.set_score(progress.count_embers() as u32);
        // A save may name levels that these assets lack, or none.
        progress.list_completed_levels().for_each(|name| _ = map.finish(name));
        _ = map.place_marker(&progress.at);
        map
    }

    pub(crate) fn report_screen(&self, screen_name: &str, report: &mut Report) {
        report.field("screen", screen_name);
        report.field("completed", self.profiles.progress.list_completed_levels().collect::<Vec<_>>());
    }

    /// Call it last in each draw.
    pub(crate) fn draw_cursor(&self, canvas: &mut Canvas) {
        canvas.cover();
        self.cursor.draw(canvas);
    }
}

/// What every screen does with its tick.
pub(crate) trait GameTick {
    /// Fades a screen in, and starts its music. Music that fails to load is a notice.
    fn open_screen(&mut self, music_name: &str);
    /// Call it first in each update.
    fn update_shared_state(&mut self);
    fn apply_settings(&mut self);
    /// A sound that fails to load is a notice.
    fn play_sound(&mut self, name: &str, volume: f32, pitch: f32);
    /// Updates `menu`, plays its sounds, and returns its messages.
    fn update_menu<M: 'static>(&mut self, menu: &mut Menu<M>) -> Vec<M>;
}

impl GameTick for Tick<'_, Game> {
    fn open_screen(&mut self, music_name: &str) {
        self.apply_settings();
        self.show_system_cursor(false);
        self.fade_in(INK, ms(230));
        let result = self.shared.jukebox.play_music(self.audio, &format!("music/{music_name}.ogg"), ms(1200));
        result.unwrap_or_else(|error| self.notices.tell(error));
    }

    fn update_shared_state(&mut self) {
        let (game, dt) = (&mut *self.shared, self.dt);
        game.actions.update(self.input);
        game.has_reloaded_sprites = self.notices.watch(&mut game.sprites, dt);
        self.notices.watch(&mut game.map_land, dt);
        self.notices.watch(&mut game.cursor, dt);
        Cursor::update(&mut game.cursor, self.input, dt);
        if let Some(error) = game.bindings_error.take() {
            self.notices.tell(tr!(game.translations, "notice-bad-controls", cause = error.to_string()));
        }
        for error in game.profiles.take_problems() {
            self.notices.tell(game.translations.describe_save_error(&error));
        }
        // A browser is silent until the first input, so the title need not share its bandwidth with these.
        if !self.input.changes().is_empty() && !std::mem::replace(&mut game.has_prefetched_sounds, true) {
            SOUND_NAMES.iter().for_each(|name| game.jukebox.prefetch_file(&format_sound_path(name)));
        }
        game.jukebox.update(self.audio, dt);
        if self.input.pressed(FULLSCREEN_KEY) {
            game.settings.fullscreen ^= true;
            game.profiles.save_shared("settings", &game.settings);
            self.apply_settings();
        }
    }

    fn apply_settings(&mut self) {
        let settings = &self.shared.settings;
        // Perceived loudness is about the square root of the amplitude.
        let to_amplitude = |percent: u8| (f32::from(percent) / 100.0).powi(2);
        self.audio.set_music_volume(to_amplitude(settings.music));
        self.audio.set_effects_volume(to_amplitude(settings.effects));
        self.shared.theme.text_scale = f32::from(settings.text_size.clamp(50, 200)) / 100.0;
        self.notices.theme = Some(self.shared.theme.clone());
        let (is_fullscreen, scale) = (settings.fullscreen, settings.scale);
        self.set_fullscreen(is_fullscreen);
        self.set_speed(1.0);
        self.set_resolution(match scale {
            Scale::Fill => Resolution::Expand(VIEW_SIZE),
            Scale::Letterbox => Resolution::Letterbox(VIEW_SIZE),
            Scale::WholeNumber => Resolution::WholeNumber(VIEW_SIZE),
        });
    }

    fn play_sound(&mut self, name: &str, volume: f32, pitch: f32) {
        let playback = Playback { volume, pitch, pan: 0.0 };
        let result = self.shared.jukebox.play(self.audio, &format_sound_path(name), playback);
        result.unwrap_or_else(|error| self.notices.tell(error));
    }

    fn update_menu<M: 'static>(&mut self, menu: &mut Menu<M>) -> Vec<M> {
        if menu.theme().text_scale != self.shared.theme.text_scale {
            menu.theme_mut().text_scale = self.shared.theme.text_scale;
        }
        if self.input.pressed(FULLSCREEN_KEY)
            && let Ok(toggle) = menu.get_mut::<Toggle<M>>(FULLSCREEN_MESSAGE_ID)
        {
            toggle.on = self.shared.settings.fullscreen;
        }
        let messages = menu.update(self);
        for feedback in menu.feedback() {
            let (name, pitch) = match feedback {
                Feedback::Move => ("move", 1.0),
                Feedback::Change | Feedback::Type => ("move", 1.5),
                Feedback::Accept => ("accept", 1.0),
                Feedback::Back => ("accept", 0.75),
                Feedback::Refuse => ("refuse", 1.0),
            };
            self.play_sound(name, 1.0, pitch);
        }
        messages
    }
}
