//! The page after a level.

use super::{Destination, LevelSource, find_unfinished_level, level_data::LevelData, load_road_map};
use crate::graphics::{self, format_time};
use crate::{Game, catalog::LevelInfo, save_data::Finish};
use engine::menu::{Item, Page, Painter, Theme};
use engine::{LevelStatus, Rect, Vec2, tr, vec2};

#[derive(Clone)]
pub enum Message {
    Open(Destination),
    Restart,
}

/// `ember_counts` are the collected embers and the total.
pub fn create_page(
    game: &Game,
    level: &LevelData,
    finish: &Finish,
    ember_counts: [usize; 2],
    death_count: u32,
) -> Page<Message> {
    let (text, time) = (&game.translations, format_time(finish.ticks));
    let time_line = match level.previous_record.get_best_ticks(level.info.layout) {
        _ if finish.is_assisted => tr!(text, "results-assisted", time = time),
        Some(best) if best <= finish.ticks => tr!(text, "results-slower", time = time, best = format_time(best)),
        _ => tr!(text, "results-best", time = time),
    };
    let heading = match level.info.find_medal(finish.ticks).filter(|_| !finish.is_assisted) {
        Some(medal) => tr!(text, medal.get_message_id(), level = &level.title),
        None => level.title.clone(),
    };
    // A dialog reduces a large text size before it scrolls, so its buttons stay in view.
    let mut page = Page::dialog(tr!(text, "results-title")).label(heading).label(time_line);
    if level.info.medals.is_some() {
        page = page.item(MedalRow { info: level.info.clone(), ticks: (!finish.is_assisted).then_some(finish.ticks) });
    }
    page =
        page.label(tr!(text, "results-counts", count = ember_counts[0], total = ember_counts[1], falls = death_count));
    let next = find_next_destination(game, level);
    page = match next.clone() {
        Destination::Map => page,
        Destination::Ending => page.button(tr!(text, "continue"), Message::Open(Destination::Ending)),
        level => page.button(tr!(text, "results-next"), Message::Open(level)),
    };
    page = page.button(tr!(text, "results-again"), Message::Restart);
    // Leaving the summit by the map would skip the ending.
    if next != Destination::Ending {
        let to_map = Message::Open(Destination::Map);
        page = page.button(tr!(text, "back-to-map"), to_map.clone()).on_back(to_map);
    }
    page.anchor([0.04, 0.5])
}

/// Returns the ending, the next unfinished level, or else the next level that is not locked.
fn find_next_destination(game: &Game, level: &LevelData) -> Destination {
    let find_level = || {
        let map = game.apply_progress(load_road_map(&game.assets).ok().filter(|_| level.is_built_in())?);
        let next_index = 1 + map.levels().iter().position(|other| other.name == level.name)?;
        if next_index == map.levels().len() {
            return Some(Destination::Ending);
        }
        let following = map.levels()[next_index..].iter().find(|other| other.status != LevelStatus::Locked);
        let following = following.map(|other| Destination::Level(LevelSource::BuiltIn(other.name.clone())));
        find_unfinished_level(&map, next_index).filter(|_| !level.previous_record.is_completed()).or(following)
    };
    find_level().unwrap_or(Destination::Map)
}

/// The three medals with their times. Those that `ticks` wins are filled.
struct MedalRow {
    info: LevelInfo,
    ticks: Option<u32>,
}

impl Item<Message> for MedalRow {
    fn label(&self) -> &str {
        ""
    }

    fn is_focusable(&self) -> bool {
        false
    }

    fn size(&self, theme: &Theme, _width: f32) -> Vec2 {
        vec2(180.0, theme.metrics.row)
    }

    fn draw(&self, painter: &mut Painter) {
        let (area, theme) = (painter.rect, painter.theme);
        for (index, (medal, limit)) in self.info.list_medal_ticks().rev().enumerate() {
            let cell = Rect::new(area.x + area.w * index as f32 / 3.0, area.y, area.w / 3.0, area.h);
            let center = cell.center() - vec2(16.0, 0.0);
            graphics::draw_medal(painter.canvas, medal, center, 8.0, self.ticks.is_some_and(|ticks| ticks <= limit));
            let time = format_time(limit);
            let text = painter.canvas.text(&theme.font, &time[..time.len() - 3], center + vec2(13.0, 0.0));
            text.size(theme.metrics.text).anchor([0.0, 0.5]).color(theme.colors.muted);
        }
    }
}
