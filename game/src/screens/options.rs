//! The options page, which the title and the pause page both open.

use crate::save_data::Scale;
use crate::shared::{Action, FULLSCREEN_MESSAGE_ID, Game, GameTick};
use engine::menu::{EditBox, ListBox, Page, Slider};
use engine::{Bindings, Tick, tr};

const SCALES: [(Scale, &str); 3] =
    [(Scale::Fill, "scale-fill"), (Scale::Letterbox, "scale-letterbox"), (Scale::WholeNumber, "scale-whole-number")];

#[derive(Clone)]
pub enum Change {
    Music(f32),
    Effects(f32),
    Fullscreen(bool),
    Scale(usize),
    Shake(bool),
    Rumble(bool),
    Ghosts(bool),
    TextSize(f32),
    Speed(f32),
    Invincible(bool),
    Controls(Bindings<Action>),
    Name(String),
}

pub fn create_page<M: Clone + 'static>(game: &Game, wrap: fn(Change) -> M) -> Page<M> {
    let (settings, translate) = (&game.settings, |id: &str| tr!(game.translations, id));
    let create_slider = |id, percent: u8, range, step, change: fn(f32) -> Change| {
        let mut slider = Slider::new(translate(id), 1.0, move |value| wrap(change(value))).range(range, step);
        slider.set_value(f32::from(percent) / 100.0);
        slider
    };
    let add_toggle = |page: Page<M>, (id, is_on, change): (&str, bool, fn(bool) -> Change)| {
        page.toggle(translate(id), is_on, move |is_on| wrap(change(is_on)))
    };
    let name_box = EditBox::new(translate("option-name")).limit(24).with_text(game.profiles.name());
    let select_scale = move |row| wrap(Change::Scale(row));
    let scale_list = ListBox::new(translate("option-scale"), SCALES.map(|(_, id)| translate(id)), select_scale);
    let scale_row = SCALES.iter().position(|&(scale, _)| scale == settings.scale).unwrap_or(0);
    let get_action_name = |action| translate(&format!("action-{action:?}").to_lowercase());
    let rebind = move |bindings| wrap(Change::Controls(bindings));
    let controls_page =
        Page::new(translate("controls")).rebinding(&game.actions.bindings, &game.theme.words, get_action_name, rebind);
    Page::new(translate("options")).row(|page| {
        page.column(|page| {
            let page = page
                .item(create_slider("option-music", settings.music, 0.0..=1.0, 0.05, Change::Music))
                .item(create_slider("option-effects", settings.effects, 0.0..=1.0, 0.05, Change::Effects))
                .item(create_slider("option-text-size", settings.text_size, 0.8..=1.5, 0.1, Change::TextSize));
            add_toggle(page, (FULLSCREEN_MESSAGE_ID, settings.fullscreen, Change::Fullscreen))
                .heading(translate("option-scale"))
                .item(scale_list.height(3).selecting(scale_row).on_select(select_scale))
                .back(translate("back"))
        })
        .column(|page| {
            let page = page.item(name_box.on_change(move |name| wrap(Change::Name(name))));
            let page = add_toggle(page, ("option-shake", settings.shake, Change::Shake));
            let page = add_toggle(page, ("option-rumble", settings.rumble, Change::Rumble))
                .link(translate("controls"), controls_page)
                .heading(translate("option-assists"))
                .item(create_slider("option-speed", settings.game_speed, 0.5..=1.0, 0.1, Change::Speed));
            let page = add_toggle(page, ("option-invincible", settings.invincible, Change::Invincible));
            add_toggle(page, ("option-ghosts", settings.ghosts, Change::Ghosts))
        })
    })
}

impl Change {
    pub fn apply(self, tick: &mut Tick<Game>) {
        let game = &mut *tick.shared;
        let (settings, to_percent) = (&mut game.settings, |fraction: f32| (fraction * 100.0).round() as u8);
        match self {
            Self::Music(volume) => settings.music = to_percent(volume),
            Self::Effects(volume) => settings.effects = to_percent(volume),
            Self::Fullscreen(on) => settings.fullscreen = on,
            Self::Scale(row) => settings.scale = SCALES[row].0,
            Self::Shake(on) => settings.shake = on,
            Self::Rumble(on) => settings.rumble = on,
            Self::Ghosts(on) => settings.ghosts = on,
            Self::TextSize(size) => settings.text_size = to_percent(size),
            Self::Speed(speed) => settings.game_speed = to_percent(speed),
            Self::Invincible(on) => settings.invincible = on,
            Self::Controls(bindings) => (settings.controls, game.actions.bindings) = (bindings.to_string(), bindings),
            Self::Name(name) if name.trim().is_empty() => return,
            Self::Name(name) => return game.profiles.rename(name.trim()),
        }
        game.profiles.save_shared("settings", &game.settings);
        tick.apply_settings();
    }
}
