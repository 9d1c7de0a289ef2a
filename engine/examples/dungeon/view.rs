//! Draws the world once for each hero, and the HUD.

use crate::actors::{Action, BULLET_OFFSET, MAX_HEALTH};
use crate::{Game, ITEM_NAMES, VIEW_SIZE, world::World};
use engine::prelude::*;

const INK_COLOR: Color = Color::hex(0x120e20);
const BORDER_COLOR: Color = Color::hex(0x686194);
const GOLD_COLOR: Color = Color::hex(0xffd95a);

pub fn draw_world(canvas: &mut Canvas, world: &World, frame: &Frame<Game>, blend: f32) {
    let (game @ Game { lang, .. }, seconds) = (frame.shared, frame.input.time().as_secs_f32());
    let draw_label = |canvas: &mut Canvas, text: &str, position: Vec2| {
        canvas.text(&game.theme.font, text, position).size(8.0).anchor([0.5, 1.0]).outline(1.0, INK_COLOR);
    };
    for hero in &world.heroes {
        let view = hero.camera.get_view(blend);
        canvas.with_view(&view, |canvas| {
            game.post_process.draw(canvas, |canvas| draw_objects(canvas, world, game, blend, seconds));
            if world.is_near_keeper(hero) {
                let control = hero.actions.bindings.prompt(Action::Talk, frame.input).unwrap_or_default();
                draw_label(canvas, &tr!(lang, "talk", control = control), world.keeper.position() - vec2(0.0, 20.0));
            }
        });
        let bar = Rect::at(view.viewport.min() + vec2(6.0, 18.0), [86.0, 3.0]);
        for index in 0..MAX_HEALTH {
            let heart = &game.sprites[if index < hero.health { "heart" } else { "heart-empty" }];
            heart.draw_at(canvas, bar.min() + vec2(4.5 + 11.0 * index as f32, -8.0));
        }
        let charge = hero.nova_cooldown.get_progress();
        canvas.rect(bar.grown(1.0), INK_COLOR);
        canvas.rect(Rect { w: (bar.w * charge).floor(), ..bar }, GOLD_COLOR.faded(0.5 + charge.floor()));
        canvas.rect([view.viewport.x - 2.0, 0.0, 2.0, VIEW_SIZE.y], BORDER_COLOR);
    }
    let status = tr!(lang, "status", depth = game.profiles.progress.depth + 1, count = world.count_unlit_braziers());
    draw_label(canvas, &status, vec2(VIEW_SIZE.x / 2.0, VIEW_SIZE.y - 4.0));
    draw_minimap(canvas, world);
}

fn draw_objects(canvas: &mut Canvas, world: &World, game: &Game, blend: f32, seconds: f32) {
    let map = &world.level.map;
    canvas.clear(Color::hex(0x39304f));
    map.draw(canvas, ms(0));
    let mut draw_actor = |sprite: &Sprite<String>, is_recolored: bool, flash: ColorTransform| {
        canvas.with_color_transform(flash, |canvas| match is_recolored {
            true => canvas.with_palette(&game.palette, |canvas| sprite.draw(canvas, blend)),
            false => sprite.draw(canvas, blend),
        });
    };
    for enemy in &world.enemies {
        draw_actor(&enemy.sprite, enemy.is_elite, ColorTransform::flash(Color::WHITE, enemy.hit_flash.get_value()));
    }
    for (index, hero) in world.heroes.iter().enumerate() {
        let flash = ((1.0 - hero.invulnerability.get_progress()) * 3.0).fract();
        draw_actor(&hero.sprite, index == 1, ColorTransform::flash(Color::hex(0xff3040), flash));
    }
    for prop in world.braziers.iter().chain([&world.keeper]) {
        canvas.with_layer(prop.position().y as i32, |canvas| prop.draw(canvas, 1.0));
    }
    let get_wave = |rate: f32, position: Vec2| create_unit_vector(seconds * rate + position.sum()).y;
    let create_flame = |position| Light::point(position, 135.0 + get_wave(9.0, position) * 4.0, Color::hex(0xff8c30));
    let torches = world.level.torches.keys().map(|&cell| map.get_cell_center(cell) + vec2(0.0, 9.0));
    let braziers = world.braziers.iter().filter(|brazier| brazier.state() == "brazier-lit").map(Sprite::position);
    let flames = torches.clone().chain(braziers).map(create_flame);
    let lanterns = world.heroes.iter().map(|hero| Light::point(hero.body.get_center(), 180.0, Color::hex(0xa8a8b0)));
    game.lighting.draw(canvas, flames.chain(lanterns), &[&world.level.terrain]);

    // What follows is not darkened by the lighting.
    torches.for_each(|position| world.torch.draw_at(canvas, position));
    for &(item, position) in &world.pickups {
        let height = 6.0 + get_wave(4.0, position) * 2.0;
        game.sprites[ITEM_NAMES[item as usize]].draw_at(canvas, position - vec2(0.0, height));
    }
    let sprites = ["bolt", "spark", "orb"].map(|name| &game.sprites[name]);
    for bullet in &world.bullets {
        let position = bullet.position + BULLET_OFFSET - bullet.velocity * (1.0 - blend) / 60.0;
        sprites[bullet.kind as usize].draw_at(canvas, position);
    }
    world.embers.draw(canvas, blend);
}

fn draw_minimap(canvas: &mut Canvas, World { level, enemies, braziers, heroes, .. }: &World) {
    let texture = level.minimap.texture();
    let area = Rect::at([VIEW_SIZE.x - texture.size().x - 5.0, 5.0], texture.size());
    canvas.rect(area.grown(1.0), BORDER_COLOR);
    canvas.rect(area, INK_COLOR);
    canvas.draw(texture, area.min());
    let mut draw_marker = |position: Vec2, margin: f32, color: Color| {
        let (column, row) = level.map.cell_of(position);
        canvas.rect(Rect::new(area.x + column as f32, area.y + row as f32, 1.0, 1.0).grown(margin), color);
    };
    enemies.iter().for_each(|enemy| draw_marker(enemy.body.get_center(), 0.0, Color::rgba(240, 66, 78, 110)));
    for brazier in braziers {
        draw_marker(brazier.position(), 1.0, if brazier.state() == "brazier" { Color::WHITE } else { GOLD_COLOR });
    }
    heroes.iter().for_each(|hero| draw_marker(hero.body.get_center(), 1.0, Color::hex(0x5ff0e8)));
}
