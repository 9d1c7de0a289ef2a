//! Times menus, translation, text and input, each at a usual size and at ten times that. Drawing is timed up to the canvas.
//!
//! `cargo run --release -p engine --example bench_menu`

mod timing;

use engine::display::TextStyle;
use engine::input::{Event, Input, PadAxis, PadEvent};
use engine::menu::{Dialogue, EditBox, Inventory, ItemStack, ListBox, Menu, Page, Theme};
use engine::{
    Actions, Assets, Bindings, Canvas, Color, Font, Image, Key, PadButton, Texture, Translations, ms, tr, vec2,
};
use timing::{Outcome, heading, row, time, try_time};

const SCREEN: (u32, u32) = (1280, 720);

fn list(rows: usize) -> Page<usize> {
    let rows = (0..rows).map(|row| format!("Profile {row:06}"));
    Page::new("List").item(ListBox::new("Profiles", rows, |row| row).height(10))
}

fn items(count: usize) -> Page<usize> {
    (0..count).fold(Page::new("Items"), |page, at| match at % 3 {
        0 => page.button(format!("Button {at}"), at),
        1 => page.toggle(format!("Toggle {at}"), true, usize::from),
        _ => page.slider(format!("Slider {at}"), 0.5, move |_| at),
    })
}

fn edit_box(letters: usize) -> Page<usize> {
    Page::new("Edit").item(EditBox::new("Name").limit(letters).with_text(&"word ".repeat(letters / 5)))
}

fn tap(key: Key) -> Vec<Event> {
    vec![Event::KeyDown(key), Event::KeyUp(key)]
}

/// Times a tick and an update. `events` gives the input of each tick, and `then` gets the menu after it.
fn time_ticks(page: Page<usize>, events: impl Fn(u64) -> Vec<Event>, mut then: impl FnMut(&mut Menu<usize>)) -> f64 {
    let (mut menu, mut input) = (Menu::new(page), Input::new());
    time(|| {
        events(input.ticks()).into_iter().for_each(|event| input.push(event));
        input.tick(ms(16));
        menu.update_with(&mut input, ms(16), [SCREEN.0 as f32, SCREEN.1 as f32]);
        then(&mut menu);
    })
}

fn time_drawing(page: Page<usize>) -> f64 {
    let (menu, mut canvas) = (Menu::new(page), Canvas::new(SCREEN));
    time(|| (canvas.begin(SCREEN), menu.draw(&mut canvas)))
}

fn at_rest(_: u64) -> Vec<Event> {
    Vec::new()
}

fn pages() -> Outcome {
    row("Update a page of {} items, at rest", 10, |count| Ok(time_ticks(items(count), at_rest, |_| {})))?;
    row("Move the focus on a page of {} items", 10, |count| Ok(time_ticks(items(count), |_| tap(Key::Down), |_| {})))?;
    row("Point at a page of {} items", 10, |count| {
        Ok(time_ticks(items(count), |tick| vec![Event::PointerMove(vec2(640.0, (tick % 720) as f32))], |_| {}))
    })?;
    row("Build and lay out a page of {} items", 10, |count| {
        Ok(time_ticks(items(count), at_rest, |menu| menu.replace(items(count))))
    })?;
    row("Find the last of {} items by its label", 10, |count| {
        let mut menu = Menu::new(items(count - 1).button("Last", 0));
        try_time(|| menu.set_enabled("Last", true))
    })?;
    row("Draw a page of {} items", 10, |count| Ok(time_drawing(items(count))))
}

fn lists() -> Outcome {
    let sweep = |tick| tap(if tick / 90 % 2 == 0 { Key::Down } else { Key::Up });
    row("Step through a list box of {} rows", 10_000, |rows| Ok(time_ticks(list(rows), sweep, |_| {})))?;
    row("Search all of a list box of {} rows", 10_000, |rows| {
        let (mut menu, mut input) = (Menu::new(list(rows)), Input::new());
        Ok(time(|| {
            input.push(Event::Text("z".into()));
            // Long enough for each letter to start a search of its own.
            input.tick(ms(2000));
            menu.update_with(&mut input, ms(2000), [640.0, 360.0])
        }))
    })?;
    row("Draw a list box of {} rows", 10_000, |rows| Ok(time_drawing(list(rows))))
}

fn edit_boxes() -> Outcome {
    // A text that comes again would not be shaped again.
    let typing = |tick| [vec![tap(Key::Backspace); 5].concat(), vec![Event::Text(format!("{tick:05}"))]].concat();
    row("Retype a word in an edit box of {} letters", 25, |letters| Ok(time_ticks(edit_box(letters), typing, |_| {})))?;
    row("Draw an edit box of {} letters", 25, |letters| Ok(time_drawing(edit_box(letters))))
}

fn create_inventory_page(names: impl Iterator<Item = impl Into<engine::Text>>) -> Outcome<Page<usize>> {
    let icon = Texture::new(&Image::from_fn(16, 16, |_, _| Color::WHITE)?);
    let slots = names.map(|name| Some(ItemStack::new(&icon, name).count(12)));
    Ok(Page::new("Pack").item(Inventory::new("Pack", 8, slots, |from, _| from)))
}

fn time_inventories() -> Outcome {
    let create_page = |count| create_inventory_page(std::iter::repeat_n("Potion", count));
    row("Rebuild an inventory of {} slots", 1000, |count| {
        let mut menu = Menu::new(create_page(count)?);
        try_time(|| create_page(count).map(|page| menu.replace(page)))
    })?;
    row("Move a stack in an inventory of {} slots", 1000, |count| {
        let get_direction = |tick| if tick / 90 % 2 == 0 { Key::Down } else { Key::Up };
        Ok(time_ticks(
            create_page(count)?,
            |tick| [Key::Return, get_direction(tick), Key::Return].map(tap).concat(),
            |_| {},
        ))
    })?;
    row("Draw an inventory of {} slots", 1000, |count| Ok(time_drawing(create_page(count)?)))?;
    row("Draw an inventory of {} slots in pixel art", 1000, |count| {
        let (menu, mut canvas) = (Menu::themed(create_page(count)?, Theme::pixel_art()), Canvas::new(SCREEN));
        Ok(time(|| (canvas.begin(SCREEN), menu.draw(&mut canvas))))
    })
}

fn time_dialogue() -> Outcome {
    row("Update and draw a speech of {} words", 400, |count| {
        let page = Page::dialogue(Dialogue::new("Hermit", "The ridge is steep. ".repeat(count / 4)));
        let mut canvas = Canvas::new(SCREEN);
        Ok(time_ticks(page, at_rest, |menu| {
            canvas.begin(SCREEN);
            menu.draw(&mut canvas);
        }))
    })?;
    row("Switch among {} tabs of 10 items", 3, |count| {
        let add_items = |tab| (0..10).fold(tab, |tab: Page<usize>, index| tab.button(format!("Button {index}"), index));
        let page = (0..count).fold(Page::new("Tabs"), |page, index| page.tab(format!("Tab {index}"), add_items));
        Ok(time_ticks(page, |_| tap(Key::PageDown), |_| {}))
    })
}

/// Two languages, in which every fourth message is a plural.
fn create_language_files(message_count: usize) -> Assets {
    let create_file = |tag| {
        let create_message = |index| match index % 4 {
            0 => {
                format!("m{index} = {{ $count ->\n [one] One coin ({tag})\n *[other] {{ $count }} coins ({tag})\n}}\n")
            }
            _ => format!("m{index} = The ridge is steep, for the {index}th time ({tag}).\n"),
        };
        (format!("{tag}.ftl"), (0..message_count).map(create_message).collect::<String>().into_bytes())
    };
    ["en", "pl"].map(create_file).into_iter().collect()
}

fn time_translations() -> Outcome {
    let load = |count| Translations::load(&create_language_files(count), "", "en");
    row("Load {} messages in two languages", 1000, |count| {
        let assets = create_language_files(count);
        try_time(|| Translations::load(&assets, "", "en"))
    })?;
    row("Get an unchanged message, of {} in use", 1000, |count| {
        let (translations, ids) = (load(count)?, (0..count).map(|index| format!("m{index}")).collect::<Vec<_>>());
        let mut ids = ids.iter().cycle();
        Ok(time(|| ids.next().map(|id| tr!(translations, id, count = 5))))
    })?;
    row("Format a plural with a new count, of {} messages", 1000, |count| {
        let (translations, mut counts) = (load(count)?, 0_u32..);
        Ok(time(|| counts.next().map(|count| tr!(translations, "m0", count = count))))
    })?;
    row("Change the language of an inventory of {} slots", 1000, |count| {
        let (translations, mut tags) = (load(count)?, ["pl", "en"].into_iter().cycle());
        let page =
            create_inventory_page((0..count).map(|index| tr!(translations, format!("m{index}"), count = index)))?;
        Ok(time_ticks(page, at_rest, |_| translations.set_language(tags.next().unwrap_or_default())))
    })
}

fn text() -> Outcome {
    let (font, style) = (Font::default(), TextStyle { wrap: Some(300.0), ..TextStyle::default() });
    let words = |count: usize| "The ridge is steep. ".repeat(count / 4);
    row("Lay out {} new words, wrapped", 40, |count| {
        let (words, mut calls) = (words(count), 0..);
        Ok(time(|| font.layout(&format!("{:?} {words}", calls.next()), style)))
    })?;
    row("Lay out the same {} words again", 40, |count| {
        let words = words(count);
        Ok(time(|| font.layout(&words, style)))
    })
}

fn input() -> Outcome {
    row("A tick of {} key, pointer and stick events", 12, |count| {
        let mut input = Input::new();
        Ok(time(|| {
            for n in 0..count / 4 {
                input.push(Event::KeyDown(Key::ALL[n]));
                input.push(Event::PointerMove(vec2(n as f32, 0.0)));
                input.push(Event::Pad(1, PadEvent::Axis(PadAxis::LeftX, (n % 2) as f32)));
                input.push(Event::KeyUp(Key::ALL[n]));
            }
            input.tick(ms(16));
        }))
    })?;
    row("Update {} actions", 12, |count| {
        let bind = |all: Bindings<usize>, action| all.bind(action, [Key::ALL[action]]).bind(action, [PadButton::A]);
        let (mut actions, mut input) = (Actions::new((0..count).fold(Bindings::new(), bind)), Input::new());
        Ok(time(|| (input.tick(ms(16)), actions.update(&input))))
    })
}

fn main() -> Outcome {
    heading();
    [pages, lists, edit_boxes, time_inventories, time_dialogue, time_translations, text, input]
        .into_iter()
        .try_for_each(|part| part())
}
