//! A program that draws with SDL's own renderer, under a logical size. Escape opens a Ridgeline menu over it.

use engine::{
    MenuOverlay,
    menu::{EditBox, Menu, Page},
};
use sdl2::{event::Event, rect::Rect};
use std::{error::Error, time::Duration};

#[derive(Clone)]
enum Message {
    Resume,
    Speed(f32),
    Name(String),
    Quit,
}

fn main() -> Result<(), Box<dyn Error>> {
    let sdl = sdl2::init()?;
    let window = sdl.video()?.window("Press Escape", 960, 540).resizable().allow_highdpi().build()?;
    let (mut canvas, mut events) = (window.into_canvas().build()?, sdl.event_pump()?);
    canvas.set_logical_size(320, 180)?;
    let (mut time, mut speed) = (0.0f32, 0.5);

    let page = Page::dialog("Paused").button("Resume", Message::Resume).slider("Speed", speed, Message::Speed);
    let page = page.item(EditBox::new("Name").on_change(Message::Name)).button("Quit", Message::Quit);
    let mut pause = MenuOverlay::new(&sdl, &canvas, Menu::new(page.on_back(Message::Resume)))?;

    loop {
        for event in events.poll_iter() {
            pause.handle_event(&event);
            if let Event::Quit { .. } = event {
                return Ok(());
            }
        }
        for message in pause.update(&canvas) {
            match message {
                Message::Resume => pause.set_open(false),
                Message::Speed(value) => speed = value,
                Message::Name(name) => canvas.window_mut().set_title(&name)?,
                Message::Quit => return Ok(()),
            }
        }
        time += if pause.is_open() { 0.0 } else { speed / 10.0 };

        canvas.set_draw_color((36, 52, 96));
        canvas.clear();
        for index in 0..20u8 {
            let height = 70.0 + 40.0 * (time + f32::from(index) / 3.0).sin();
            canvas.set_draw_color((60 + 9 * index, 200 - 5 * index, 170));
            canvas.fill_rect(Rect::new(16 * i32::from(index) + 1, 180 - height as i32, 14, height as u32))?;
        }
        pause.draw(&mut canvas)?;
        canvas.present();
        std::thread::sleep(Duration::from_millis(16));
    }
}
