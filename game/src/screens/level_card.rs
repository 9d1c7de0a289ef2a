//! The bar at the bottom of the map, which describes one level.

use super::get_level_title;
use crate::graphics::{self, CREAM, GOLD, INK, format_time};
use crate::{Game, catalog::LevelInfo, save_data::Record};
use engine::{Canvas, LevelStatus, MapLevel, Rect, Text, tr, vec2};

/// The x of the title, the time, the medals and the embers, at the normal text size.
const COLUMN_POSITIONS: [f32; 4] = [32.0, 350.0, 590.0, 880.0];

/// Returns the text scale, limited to that at which the columns fit beside one another.
fn get_scale(game: &Game) -> f32 {
    game.theme.text_scale.min(1.2)
}

pub fn get_card_height(game: &Game) -> f32 {
    76.0 * get_scale(game)
}

/// Returns the heading and the value of the time column.
pub fn describe_time(game: &Game, record: &Record, layout: u32) -> (Text, Text) {
    let (heading_id, ticks) = match (record.get_best_ticks(layout), record.get_earlier_ticks(layout)) {
        (None, _) if record.assisted_ticks.is_some() && record.layout == layout => {
            ("card-assisted", record.assisted_ticks)
        }
        (None, Some(ticks)) => ("card-earlier", Some(ticks)),
        (ticks, _) => ("card-best", ticks),
    };
    let value = ticks.map_or_else(|| tr!(game.translations, "card-no-time"), |ticks| format_time(ticks).into());
    (tr!(game.translations, heading_id), value)
}

pub fn draw_card(canvas: &mut Canvas, game: &Game, level: Option<(&MapLevel, &LevelInfo)>) {
    let (size, scale, text) = (canvas.size(), get_scale(game), &game.translations);
    let top = size.y - get_card_height(game);
    canvas.rect(Rect::new(0.0, top, size.x, size.y - top), INK);
    canvas.rect(Rect::new(0.0, top - 2.0, size.x, 2.0), GOLD);
    let Some((level, info)) = level else { return };
    let (xs, [heading_y, value_y]) = (COLUMN_POSITIONS.map(|x| x * scale), [19.0, 49.0].map(|y| top + y * scale));
    let draw_text = |canvas: &mut Canvas, text: &str, position: [f32; 2], text_size: f32, color| {
        canvas.text(&game.theme.font, text, position).size(text_size * scale).anchor([0.0, 0.5]).color(color);
    };
    if text.has_message(&info.area) {
        draw_text(canvas, &tr!(text, &info.area), [xs[0], heading_y], 18.0, GOLD);
    }
    draw_text(canvas, &get_level_title(game, level), [xs[0], value_y], 32.0, CREAM);
    if level.status == LevelStatus::Locked {
        let needs_embers = level.min_score as usize > game.profiles.progress.count_embers();
        draw_text(canvas, &tr!(text, "card-locked"), [xs[1], heading_y], 18.0, GOLD);
        let condition =
            tr!(text, if needs_embers { "card-needs-embers" } else { "card-needs-road" }, count = level.min_score);
        return draw_text(canvas, &condition, [xs[1], value_y], 24.0, CREAM);
    }
    let default_record = Record::default();
    let record = game.profiles.progress.levels.get(&level.name).unwrap_or(&default_record);
    let (heading, time) = describe_time(game, record, info.layout);
    draw_text(canvas, &heading, [xs[1], heading_y], 18.0, GOLD);
    draw_text(canvas, &time, [xs[1], value_y], 26.0, CREAM);
    for (index, (medal, limit)) in info.list_medal_ticks().rev().enumerate() {
        let (x, is_won) =
            (xs[2] + index as f32 * 90.0 * scale, record.get_best_ticks(info.layout).is_some_and(|best| best <= limit));
        graphics::draw_medal(canvas, medal, vec2(x + 12.0 * scale, value_y), 12.0 * scale, is_won);
        let time = format_time(limit);
        draw_text(canvas, &time[..time.len() - 3], [x + 30.0 * scale, value_y], 21.0, CREAM);
    }
    if info.medals.is_some() {
        draw_text(canvas, &tr!(text, "card-medals"), [xs[2], heading_y], 18.0, GOLD);
    }
    draw_text(canvas, &tr!(text, "card-embers"), [xs[3], heading_y], 18.0, GOLD);
    if record.out_of == 0 {
        return draw_text(canvas, &tr!(text, "card-no-embers"), [xs[3], value_y], 24.0, CREAM);
    }
    let states = (0..usize::from(record.out_of.min(8))).map(|index| index < record.embers.len());
    graphics::draw_ember_row(canvas, &game.sprites.ember, states, vec2(xs[3] + 12.0 * scale, value_y), 34.0 * scale);
}
