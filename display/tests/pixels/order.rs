use crate::support::*;
use proptest::prelude::*;
use std::cell::RefCell;

#[test]
fn any_mix_of_draws_comes_out_in_painters_order() {
    let colors = [RED, GREEN, BLUE, WHITE];
    // The wide ones have pages of their own.
    let textures = [(1, RED), (1, GREEN), (1100, BLUE), (1100, WHITE)]
        .map(|(width, color)| create_texture(width, 1, |_, _| color));
    let square = display::Path::polygon([[0.0, -9.0], [1.0, -9.0], [1.0, 9.0], [0.0, 9.0]]);
    let unit = display::Mesh::builder().fill(&square, WHITE).build();
    let window = RefCell::new(TestWindow::new());
    let draws = prop::collection::vec((0..5, 0..4usize, -2..3, 0..32u8, 1..20u8), 0..300);
    let check = |mut draws: Vec<(i32, usize, i32, u8, u8)>| {
        let image = window.borrow_mut().render((32, 1), |canvas| {
            for &(kind, color, layer, x, width) in &draws {
                let (rect, texture) = (display::Rect::new(x.into(), 0.0, width.into(), 1.0), &textures[color]);
                let stretch = display::Transform::scaling([rect.w, 1.0]);
                match kind {
                    0 => drop(canvas.rect(rect, colors[color]).layer(layer)),
                    1 => drop(canvas.draw(texture, rect.min()).size([rect.w, 9000.0]).layer(layer)),
                    2 => drop(canvas.draw(texture, rect.min()).size(rect.size()).repeat([1.0, 1.0]).layer(layer)),
                    3 => drop(canvas.mesh(&unit, rect.min()).transform(stretch).tint(colors[color]).layer(layer)),
                    _ => canvas.with_clip(rect, |it| drop(it.draw(texture, [0.0, 0.0]).size([32.0, 1.0]).layer(layer))),
                }
            }
        });
        draws.sort_by_key(|draw| draw.2);
        assert_pixels(&image, 3, |pixel, _| {
            let top = draws.iter().rfind(|&&(.., x, width)| (x..x + width).contains(&(pixel as u8)));
            top.map_or(BLACK, |draw| colors[draw.1])
        });
        Ok(())
    };
    create_seeded_runner(40).run(&draws, check).unwrap();
}
