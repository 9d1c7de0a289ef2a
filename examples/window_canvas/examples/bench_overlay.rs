//! Times an open, unchanged menu at 1920 x 1080, apart from SDL's own copy.

use engine::MenuOverlay;
use engine::menu::{EditBox, Menu, Page};
use std::{error::Error, time::Instant};

fn main() -> Result<(), Box<dyn Error>> {
    // The GL driver only queues the copy, and runs it in `present`.
    sdl2::hint::set("SDL_RENDER_DRIVER", "opengl");
    sdl2::hint::set("SDL_RENDER_BATCHING", "1");
    let sdl = sdl2::init()?;
    let mut canvas = sdl.video()?.window("", 1920, 1080).hidden().build()?.into_canvas().build()?;
    let page = Page::dialog("Paused").button("Resume", ()).slider("Volume", 0.5, drop).toggle("Music", true, drop);
    let mut pause = MenuOverlay::new(&sdl, &canvas, Menu::new(page.item(EditBox::new("Name")).button("Quit", ())))?;
    pause.set_open(true);
    let mut times = Vec::new();
    for _ in 0..120 {
        let start = Instant::now();
        pause.update(&canvas);
        pause.draw(&mut canvas)?;
        times.push(start.elapsed());
        canvas.present();
    }
    times.sort();
    println!("median {:?}, longest {:?}", times[times.len() / 2], times[times.len() - 1]);
    Ok(())
}
