//! The landscape on which the player chooses a level.

use super::{Destination, LevelSource, get_level_title, level_card, load_road_map};
use crate::catalog::LevelInfo;
use crate::graphics::{self, INK};
use crate::rules::Pose;
use crate::shared::{Action, Game, GameTick};
use engine::menu::{Menu, Page};
use engine::{
    Assets, Camera, Canvas, Control, Frame, Key, LevelStatus, Live, MapLevel, MouseButton, Origin, PadButton, Rect,
    Report, ReportedItem, Result, RoadMap, RoadMapArt, Scene, Side, Sprite, Tick, Vec2, tr, vec2,
};
use std::collections::BTreeMap;

const PLAY_CONTROLS: [Control; 4] =
    [Control::Key(Key::Return), Control::Key(Key::KeypadEnter), Control::Key(Key::Space), Control::Pad(PadButton::A)];
/// The other controls that have a fixed meaning on the map: back, and choosing a level with the pointer.
const RESERVED_CONTROLS: [Control; 3] =
    [Control::Key(Key::Escape), Control::Pad(PadButton::B), Control::Mouse(MouseButton::Left)];
/// The direction in which each action's controls move the marker.
const ACTION_DIRECTIONS: [(Action, Side); 4] =
    [(Action::Jump, Side::Up), (Action::Drop, Side::Down), (Action::Left, Side::Left), (Action::Right, Side::Right)];

#[derive(Clone)]
enum Message {
    Play,
    Back,
}

struct Art {
    /// Without progress.
    road_map: RoadMap,
    level_infos: BTreeMap<String, LevelInfo>,
    roads: RoadMapArt,
}

impl Art {
    fn load(assets: &Assets) -> Result<Self> {
        let load_piece = |name, frame_ms| graphics::load_strip(assets, name, frame_ms, Origin::CENTER);
        let roads = RoadMapArt {
            road: load_piece("map/road", 0)?,
            closed_road: Some(load_piece("map/trail", 0)?),
            joint: Some(load_piece("map/joint", 0)?),
            locked: load_piece("map/locked", 0)?,
            open: load_piece("map/open", 110)?,
            finished: load_piece("map/finished", 100)?,
        };
        let (road_map, level_infos) = (load_road_map(assets)?, LevelInfo::load_all(assets)?);
        Ok(Self { road_map, level_infos, roads })
    }
}

pub struct Map {
    art: Live<Art>,
    map: RoadMap,
    marker: Sprite<Pose>,
    /// It has no items, and only shows the prompts.
    menu: Menu<Message>,
    /// Play was pressed while the marker was moving.
    is_start_pending: bool,
    /// The last pointer position, unless a key has moved the marker since.
    pointer: Option<Vec2>,
    view_size: Vec2,
}

impl Map {
    pub fn new(game: &mut Game) -> Result<Self> {
        let art = Live::new(&game.assets, Art::load)?;
        let mut map = Self::create_road_map(game, &art);
        if let Some(seen_map) = game.seen_road_map.replace(map.clone()) {
            map.reveal_roads_since(&seen_map);
        }
        let page = Page::new("").anchor([0.74, 0.0]).width(130.0).shortcut(
            tr!(game.translations, "play"),
            PLAY_CONTROLS,
            Message::Play,
        );
        let (menu, marker) = (game.create_menu(page.without_panel().on_back(Message::Back)), game.sprites.hero.clone());
        Ok(Self { art, map, marker, menu, is_start_pending: false, pointer: None, view_size: Vec2::zeros() })
    }

    fn create_road_map(game: &Game, art: &Art) -> RoadMap {
        let mut map = game.apply_progress(art.road_map.clone());
        (map.speed, map.pick_radius) = (320.0, 34.0);
        for (action, direction) in ACTION_DIRECTIONS {
            let is_available =
                |control: &Control| !PLAY_CONTROLS.contains(control) && !RESERVED_CONTROLS.contains(control);
            map.bind_controls(direction, game.actions.bindings.controls(action).iter().copied().filter(is_available));
        }
        map
    }

    /// Returns a camera that shows the whole landscape, near the bottom of a view of `size`.
    fn create_camera(size: Vec2) -> Camera {
        Camera::new([640.0, 720.0 - size.y / 2.0 + (size.y - 720.0).min(600.0) / 3.0])
    }

    fn find_level_at(&self, pointer: Vec2) -> Option<&MapLevel> {
        self.map.level_at(Self::create_camera(self.view_size).to_world(pointer, self.view_size))
    }

    /// Returns the level that the card describes: the one under the pointer, or else the marker's.
    fn find_described_level(&self) -> Option<(&MapLevel, LevelInfo)> {
        let level = self.pointer.and_then(|pointer| self.find_level_at(pointer)).or(self.map.current())?;
        Some((level, self.art.level_infos.get(&level.name).cloned().unwrap_or_default()))
    }

    fn handle_input(&mut self, tick: &mut Tick<Game>) {
        if tick.input.pointer_moved() || tick.input.pressed(MouseButton::Left) {
            self.pointer = tick.input.pointer();
        }
        if self.map.steer(tick.input) {
            (self.is_start_pending, self.pointer) = (false, None);
        }
        if let Some(pointer) = self.pointer.filter(|_| tick.input.pressed(MouseButton::Left)) {
            self.is_start_pending =
                self.map.choose(Self::create_camera(self.view_size).to_world(pointer, self.view_size)).is_some();
            if self.find_level_at(pointer).is_some_and(|level| level.status == LevelStatus::Locked) {
                tick.play_sound("refuse", 1.0, 1.0);
            }
        }
        for message in tick.update_menu(&mut self.menu) {
            match message {
                Message::Play => self.is_start_pending = true,
                Message::Back => Destination::Title.open_scene(tick),
            }
        }
    }

    /// Draws each level's medal, and the price of each hard level that is locked.
    fn draw_level_badges(&self, canvas: &mut Canvas, game: &Game) {
        for level in self.map.levels() {
            let (info, record) =
                (self.art.level_infos.get(&level.name), game.profiles.progress.levels.get(&level.name));
            if let Some(medal) =
                info.zip(record).and_then(|(info, record)| info.find_medal(record.get_best_ticks(info.layout)?))
            {
                graphics::draw_medal(canvas, medal, level.position + vec2(15.0, 15.0), 8.0, true);
            } else if level.status == LevelStatus::Locked && level.min_score > 0 {
                let price = tr!(game.translations, "map-price", count = level.min_score);
                game.theme.draw_badge(canvas, &price, 14.0, level.position + vec2(22.0, 0.0), [0.0, 0.5]);
            }
        }
    }
}

impl Scene<Game> for Map {
    fn enter(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        self.view_size = tick.size();
        tick.open_screen("dawn");
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        tick.update_shared_state();
        if tick.notices.watch(&mut self.art, tick.dt) {
            self.map = Self::create_road_map(tick.shared, &self.art);
        }
        self.view_size = tick.size();
        self.handle_input(tick);
        if self.map.update(tick.dt).is_some() {
            tick.play_sound("move", 1.0, 1.0);
        }
        let heading = self.map.heading();
        if heading == Vec2::zeros()
            && std::mem::take(&mut self.is_start_pending)
            && let Some(level) = self.map.current()
        {
            Destination::Level(LevelSource::BuiltIn(level.name.clone())).open_scene(tick);
        }
        self.art.roads.update(tick.dt);
        self.marker.update(tick.dt);
        self.marker.flip_x = if heading.x == 0.0 { self.marker.flip_x } else { heading.x < 0.0 };
        self.marker.set_state(if heading == Vec2::zeros() { Pose::Idle } else { Pose::Run })
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame<Game>) {
        let (game, progress) = (frame.shared, &frame.shared.profiles.progress);
        canvas.clear(INK);
        canvas.with_camera(&Self::create_camera(canvas.size()), |canvas| {
            canvas.mesh(&game.map_land, [0.0, 0.0]);
            self.map.draw(canvas, &self.art.roads);
            self.draw_level_badges(canvas, game);
            self.marker.draw_at(canvas, self.map.marker_at(frame.blend) - vec2(0.0, 4.0));
        });
        let (beacons, total) = (progress.list_completed_levels().count(), self.map.levels().len());
        let totals =
            tr!(game.translations, "map-totals", beacons = beacons, total = total, embers = progress.count_embers());
        game.theme.draw_badge(canvas, &totals, 22.0, vec2(24.0, 20.0), [0.0, 0.0]);
        level_card::draw_card(canvas, game, self.find_described_level().as_ref().map(|(level, info)| (*level, info)));
        self.menu.draw(canvas);
        game.draw_cursor(canvas);
    }

    fn report(&self, game: &Game, report: &mut Report) {
        game.report_screen("map", report);
        if let Some((level, info)) = self.find_described_level() {
            let record = game.profiles.progress.levels.get(&level.name).cloned().unwrap_or_default();
            let (heading, time) = level_card::describe_time(game, &record, info.layout);
            report.field("card", format!("{}: {heading} {time}", get_level_title(game, level)));
        }
        for level in self.map.levels() {
            report.item(ReportedItem {
                label: get_level_title(game, level).to_string(),
                rect: Rect::centered(
                    Self::create_camera(self.view_size).to_screen(level.position, self.view_size),
                    [40.0, 40.0],
                ),
                focused: Some(level) == self.map.current(),
                enabled: level.status != LevelStatus::Locked,
            });
        }
    }
}
