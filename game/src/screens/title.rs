use super::descent::{SeedRequest, create_seed_page};
use super::{Destination, find_unfinished_level, load_road_map, options};
use crate::graphics::{self, CREAM, Region, Sky};
use crate::shared::{Game, GameTick};
use engine::menu::{Menu, Page, ProfileRequest, Skin};
use engine::{Assets, Canvas, Frame, Live, Mesh, Rect, Report, Result, RoadMap, Scene, Tick, Transform, tr, vec2};

/// How fast the mountains scroll by.
const SCROLL_SPEED: f32 = 55.0;

#[derive(Clone)]
enum Message {
    Open(Destination),
    Continue,
    OpenDescent,
    OpenProfiles,
    OpenOptions,
    Seed(SeedRequest),
    Profile(ProfileRequest),
    Change(options::Change),
}

struct Art {
    sky: Sky,
    knoll: Mesh,
    logo: Mesh,
    button_skin: Skin,
    road_map: RoadMap,
}

impl Art {
    fn load(assets: &Assets) -> Result<Self> {
        Ok(Self {
            sky: Sky::load(assets, &Region::load(assets, "dawn")?, None, None)?,
            knoll: graphics::load_mesh(assets, "knoll")?,
            logo: graphics::load_mesh(assets, "logo")?,
            button_skin: graphics::load_button_skin(assets)?,
            road_map: load_road_map(assets)?,
        })
    }
}

/// What the first page's buttons depend on.
#[derive(Clone, Copy, PartialEq)]
struct PageState {
    has_progress: bool,
    has_descent: bool,
    has_large_text: bool,
}

impl PageState {
    fn read(game: &Game, road_map: &RoadMap) -> Self {
        let progress = &game.profiles.progress;
        let last_record = road_map.levels().last().and_then(|level| progress.levels.get(&level.name));
        Self {
            has_progress: !progress.levels.is_empty(),
            has_descent: last_record.is_some_and(|record| record.is_completed()) || !progress.descents.is_empty(),
            has_large_text: game.settings.text_size > 100,
        }
    }

    fn create_page(self, game: &Game, skin: &Skin) -> Page<Message> {
        let add_button = |page: Page<Message>, id: &str, message| {
            page.button(tr!(game.translations, id), message).skin(skin.clone())
        };
        // One column has room for only five buttons of the normal size.
        let column_count = if self.has_descent || self.has_large_text { 2 } else { 1 };
        // Large buttons would cover the hero.
        let left = if self.has_large_text { 0.2 } else { 0.0 };
        Page::new("").without_panel().within([left, 0.38, 1.0 - left, 0.62]).grid(column_count, |page| {
            let page = add_button(page, "play", Message::Open(Destination::Map));
            let mut page = add_button(page, "continue", Message::Continue).enabled(self.has_progress);
            if self.has_descent {
                page = add_button(page, "descent", Message::OpenDescent);
            }
            let page = add_button(add_button(page, "options", Message::OpenOptions), "profiles", Message::OpenProfiles);
            add_button(page, "quit", Message::Open(Destination::Quit))
        })
    }
}

/// The first screen.
pub struct Title {
    art: Live<Art>,
    page_state: PageState,
    menu: Menu<Message>,
    seconds: f32,
}

impl Title {
    /// Loads its art.
    ///
    /// # Errors
    /// If that fails.
    pub fn new(game: &Game) -> Result<Self> {
        let art = Live::new(&game.assets, Art::load)?;
        let page_state = PageState::read(game, &art.road_map);
        Ok(Self {
            menu: game.create_menu(page_state.create_page(game, &art.button_skin)),
            art,
            page_state,
            seconds: 0.0,
        })
    }

    /// Returns the level that was left unfinished, or else the next open one. When all are finished, it is the map.
    fn find_next_destination(&self, game: &Game) -> Destination {
        let map = game.apply_progress(self.art.road_map.clone());
        let current_index = map.levels().iter().position(|level| Some(level) == map.current());
        find_unfinished_level(&map, current_index.unwrap_or(0)).unwrap_or(Destination::Map)
    }

    fn draw_landscape(&self, canvas: &mut Canvas, game: &Game, blend: f32) {
        let (corner, sprites, seconds) =
            (vec2(0.0, canvas.size().y - 720.0), &game.sprites, self.seconds + blend / 60.0);
        self.art.sky.draw_background(canvas, sprites, vec2(SCROLL_SPEED * seconds, 0.0));
        graphics::seek_sprite(&sprites.lantern[1], seconds).draw_at(canvas, corner + vec2(135.0, 472.0));
        canvas.mesh(&self.art.knoll, corner);
        canvas.with_transform(
            Transform::translation(corner + vec2(238.0, 469.0)) * Transform::scaling([1.3; 2]),
            |canvas| {
                graphics::draw_idle_hero(canvas, sprites, seconds);
            },
        );
        self.art.sky.weather.draw(canvas, blend);
    }
}

impl Scene<Game> for Title {
    fn enter(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        tick.open_screen("dawn");
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        tick.update_shared_state();
        self.seconds += tick.seconds();
        self.art.sky.update(tick.dt, Rect::at([0.0, 0.0], tick.size()));
        for message in tick.update_menu(&mut self.menu) {
            let game = &mut *tick.shared;
            match message {
                Message::Open(destination) => destination.open_scene(tick),
                Message::Continue => self.find_next_destination(game).open_scene(tick),
                Message::OpenDescent => self.menu.open(create_seed_page(tick, Message::Seed)),
                Message::OpenOptions => self.menu.open(options::create_page(game, Message::Change)),
                Message::OpenProfiles => {
                    self.menu.open(Page::profiles(&game.profiles, &game.theme.words, Message::Profile))
                }
                Message::Seed(request) => {
                    request.apply(tick, &mut self.menu).into_iter().for_each(|next| next.open_scene(tick))
                }
                Message::Change(change) => change.apply(tick),
                Message::Profile(request) => request.apply(&mut game.profiles, &mut self.menu, Message::Profile),
            }
        }
        if self.menu.depth() == 1 {
            let page_state = PageState::read(tick.shared, &self.art.road_map);
            if tick.notices.watch(&mut self.art, tick.dt)
                | (std::mem::replace(&mut self.page_state, page_state) != page_state)
            {
                self.menu.replace(page_state.create_page(tick.shared, &self.art.button_skin));
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame<Game>) {
        let (game, size) = (frame.shared, canvas.size());
        self.draw_landscape(canvas, game, frame.blend);
        if self.menu.depth() == 1 {
            let centering = Transform::translation(-self.art.logo.bounds().center());
            canvas.mesh(&self.art.logo, [size.x / 2.0, size.y * 0.19]).transform(centering).tint(CREAM);
            game.theme.draw_badge(canvas, game.profiles.name(), 20.0, size - vec2(24.0, 24.0), [1.0, 1.0]);
        }
        self.menu.draw(canvas);
        game.draw_cursor(canvas);
    }

    fn report(&self, game: &Game, report: &mut Report) {
        let is_open = |id: &&str| *tr!(game.translations, id) == *self.menu.page().title();
        let page_name = ["options", "controls", "profiles"].into_iter().find(is_open);
        game.report_screen(page_name.unwrap_or(if self.menu.depth() == 1 { "title" } else { "dialog" }), report);
        self.menu.report(report);
    }
}
