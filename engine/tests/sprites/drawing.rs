//! Pixels read back from real GL, held to arithmetic, to the collision shape and to SDL's own renderer.

use crate::painted;
use engine::display::{Canvas, Image, Texture, Window};
use engine::{Color, Corner, Origin, Rect, Shape, Sprite, SpriteFrame, State, ms, vec2};
use sdl2::{pixels::PixelFormatEnum, surface::Surface, sys};
use std::f32::consts::FRAC_PI_2;

const SIDE: u32 = 64;

fn window() -> Window {
    Window::offscreen([SIDE; 2]).unwrap()
}

fn render(window: &mut Window, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut canvas = Canvas::new((SIDE, SIDE));
    canvas.clear(Color::BLACK);
    draw(&mut canvas);
    window.capture(&canvas).unwrap()
}

fn every_pixel() -> impl Iterator<Item = (u32, u32)> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)))
}

/// A colour that tells where in a picture it is.
fn coded(x: u32, y: u32) -> Color {
    Color::rgb(x as u8, y as u8, 255)
}

/// An L of 6 x 8 pixels at (4, 2) of a frame of 10 x 12.
fn letter(x: u32, y: u32) -> Color {
    if (4..10).contains(&x) && (2..10).contains(&y) && (x < 6 || y > 7) { coded(x, y) } else { Color::TRANSPARENT }
}

/// The letter whole, trimmed, and trimmed and turned, each with its sheet.
fn packings() -> [(SpriteFrame, Image); 3] {
    let sheets = [
        Image::from_fn(10, 12, letter),
        Image::from_fn(6, 8, |x, y| letter(x + 4, y + 2)),
        Image::from_fn(8, 6, |x, y| letter(y + 4, 9 - x)),
    ];
    sheets.map(Result::unwrap).map(|sheet| {
        let (trim, rotated) = (if sheet.width() == 10 { vec2(0.0, 0.0) } else { vec2(4.0, 2.0) }, sheet.width() == 8);
        (
            SpriteFrame { trim, rotated, size: vec2(10.0, 12.0), ..SpriteFrame::new(&Texture::new(&sheet), ms(100)) },
            sheet,
        )
    })
}

/// The frame flipped, scaled, turned and repeated in many ways.
fn poses(frame: &SpriteFrame) -> impl Iterator<Item = Sprite> {
    (0..32).map(|bits| {
        let mut sprite =
            Sprite::from(State::from_frames([frame.clone()]).unwrap().shape(Shape::Pixels)).at([32.0, 32.0]);
        (sprite.flip_x, sprite.flip_y, sprite.origin) = (bits & 1 != 0, bits & 2 != 0, Origin::Point(vec2(10.0, 12.0)));
        sprite.scale.x = if bits & 4 != 0 { -2.0 } else { 1.0 };
        sprite.rotation = if bits & 8 != 0 { FRAC_PI_2 } else { 0.0 };
        if bits & 16 != 0 {
            // Every cut piece has even sides, so that turning one about its middle keeps it on whole pixels.
            sprite.size = Some(vec2(26.0, 30.0));
            sprite.set_repeat_from([10.0, 12.0], Corner::BottomLeft).unwrap();
        }
        sprite
    })
}

#[test]
fn a_repeated_atlas_frame_shows_nothing_of_its_neighbours() {
    let region = painted(128, 40, coded).region(48, 8, 32, 16).unwrap();
    let mut road = Sprite::from(State::strip(&region, 2, ms(100)).unwrap());
    road.size = Some(vec2(40.0, 20.0));
    road.set_repeat_from([16.0, 16.0], Corner::BottomLeft).unwrap();
    road.update(ms(100));
    let picture = render(&mut window(), |canvas| road.draw(canvas, 1.0));
    for (x, y) in every_pixel() {
        let expected = if x < 40 && y < 20 { coded(64 + x % 16, 8 + (y + 12) % 16) } else { Color::BLACK };
        assert_eq!(picture.pixel(x, y), expected, "at {x}, {y}");
    }
}

#[test]
fn sprites_are_drawn_between_ticks_and_on_their_layers() {
    let [mut red, blue] =
        [0xff0000, 0x0000ff].map(|hex| Sprite::from(State::still(&painted(8, 8, |_, _| Color::hex(hex)))));
    (red.velocity.x, red.layer) = (16.0, 1);
    red.update(ms(1000));
    let picture =
        render(&mut window(), |canvas| [&red, &blue].into_iter().for_each(|sprite| sprite.draw(canvas, 0.25)));
    assert_eq!([3, 4, 11, 12].map(|x| picture.pixel(x, 0)), [0x0000ff, 0xff0000, 0xff0000, 0].map(Color::hex));
}

#[test]
fn packing_changes_no_pixel_and_the_shape_is_what_is_drawn() {
    let window = &mut window();
    let [(whole, _), packed @ ..] = packings();
    let expected: Vec<_> = poses(&whole).map(|sprite| render(window, |canvas| sprite.draw(canvas, 1.0))).collect();
    assert_eq!(expected[0].pixel(22 + 4, 20 + 2), coded(4, 2));
    for (frame, _) in packed {
        for (pose, (sprite, expected)) in poses(&frame).zip(&expected).enumerate() {
            let picture = render(window, |canvas| sprite.draw(canvas, 1.0));
            for (x, y) in every_pixel() {
                assert_eq!(picture.pixel(x, y), expected.pixel(x, y), "pose {pose} at {x}, {y}");
                let solid = sprite.contains([x as f32 + 0.5, y as f32 + 0.5]);
                assert_eq!(solid, picture.pixel(x, y) != Color::BLACK, "pose {pose} at {x}, {y}");
            }
        }
    }
}

/// What SDL's own software renderer makes of the sprite's blits from this sheet, as RGBA.
#[allow(unsafe_code)]
fn copied_by_sdl(sprite: &Sprite, sheet: &Image) -> Vec<u8> {
    let (mut pixels, width) = (sheet.rgba().to_vec(), sheet.width());
    let sheet = Surface::from_data(&mut pixels, width, sheet.height(), width * 4, PixelFormatEnum::RGBA32).unwrap();
    let mut screen = Surface::new(SIDE, SIDE, PixelFormatEnum::RGBA32).unwrap();
    screen.fill_rect(None, sdl2::pixels::Color::BLACK).unwrap();
    let whole = |rect: Rect| {
        sdl2::rect::Rect::new(
            rect.x.round() as i32,
            rect.y.round() as i32,
            rect.w.round() as u32,
            rect.h.round() as u32,
        )
    };
    // SAFETY: both surfaces outlive the renderer, which frees the texture. The rectangles outlive their calls.
    unsafe {
        let renderer = sys::SDL_CreateSoftwareRenderer(screen.raw());
        let texture = sys::SDL_CreateTextureFromSurface(renderer, sheet.raw());
        for blit in sprite.blits(1.0) {
            use sys::SDL_RendererFlip as Flip;
            // Not every version of the binding can name both flips at once, which are the same as half a turn.
            let (flip, turn) = match (blit.flip_x, blit.flip_y) {
                (true, false) => (Flip::SDL_FLIP_HORIZONTAL, 0.0),
                (false, true) => (Flip::SDL_FLIP_VERTICAL, 0.0),
                (both, _) => (Flip::SDL_FLIP_NONE, if both { 180.0 } else { 0.0 }),
            };
            let (from, to, degrees) = (whole(blit.source), whole(blit.destination), blit.rotation.to_degrees() + turn);
            assert_eq!(
                sys::SDL_RenderCopyEx(renderer, texture, from.raw(), to.raw(), degrees.into(), std::ptr::null(), flip),
                0
            );
        }
        sys::SDL_RenderFlush(renderer);
        sys::SDL_DestroyRenderer(renderer);
    }
    screen.with_lock(<[u8]>::to_vec)
}

#[test]
fn sdl_draws_the_same_picture_from_the_blits() {
    let window = &mut window();
    for (frame, sheet) in packings() {
        for (pose, sprite) in poses(&frame).enumerate() {
            let ours = render(window, |canvas| sprite.draw(canvas, 1.0));
            assert!(copied_by_sdl(&sprite, &sheet) == ours.rgba(), "pose {pose} of {frame:?}");
        }
    }
}
