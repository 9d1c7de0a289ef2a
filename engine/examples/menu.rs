//! Every kind of menu item, a custom item type, an inventory, a dialogue, sprite skins and both themes.
//!
//! `cargo run -p engine --example menu` plays it. Given a script and a directory, it runs that with no window and saves
//! its shots there.

use engine::menu::{
    Button, Context, Cursor, Dialogue, EditBox, Feedback, Inventory, Item, ItemStack, ItemState, KeyBinding, Label,
    ListBox, Menu, Nav, Page, Painter, Picture, Signal, Skin, Slider, Theme,
};
use engine::{
    App, Bindings, Canvas, Color, Frame, Gradient, Image, Key, PadButton, Rect, Report, Resolution, Result, RunOptions,
    Scene, Shape, Sprite, State, Texture, Tick, Vec2, ms, vec2,
};

const TEXT_SCALES: [f32; 4] = [1.0, 1.25, 1.5, 2.0];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Left,
    Right,
    Jump,
    Dash,
}

#[derive(Clone)]
enum Msg {
    Say(String),
    Fullscreen(bool),
    TextSize(usize),
    Bindings(Bindings<Action>),
    PixelArt(bool),
    MoveStack(usize, usize),
    UseStack(usize),
    Quit,
}

/// An item of our own: one to five dots. It needs only a label, a size, a picture and a way to take input.
struct Rating {
    dots: u8,
}

impl Rating {
    const STEP: f32 = 14.0;
    const WIDTH: f32 = 5.0 * Self::STEP;
}

impl Item<Msg> for Rating {
    fn label(&self) -> &str {
        "Difficulty"
    }

    fn size(&self, theme: &Theme, width: f32) -> Vec2 {
        theme.measure_row(self.label(), Self::WIDTH, width)
    }

    fn draw(&self, painter: &mut Painter) {
        let room = painter.row(self.label(), Self::WIDTH);
        for dot in 0..5 {
            let center = vec2(room.x + (f32::from(dot) + 0.6) * Self::STEP, room.center().y);
            let rect = Rect::centered(center, [9.0; 2]);
            if dot < self.dots {
                painter.fill_rect(rect, painter.colors.accent, 4.5);
            } else {
                painter.stroke_rect(rect, painter.colors.muted, 4.5, 1.0);
            }
        }
    }

    fn uses_left_and_right(&self) -> bool {
        true
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<Msg>) -> bool {
        let room = context.theme.control_rect(context.rect, Self::WIDTH);
        let dots = match signal {
            Signal::Nav(Nav::Left) => self.dots - 1,
            Signal::Nav(Nav::Right) => self.dots + 1,
            Signal::Click(at) if room.contains(at) => ((at.x - room.x) / Self::STEP) as u8 + 1,
            _ => return false,
        };
        self.dots = dots.clamp(1, 5);
        context.feedback(Feedback::Change);
        context.send(Msg::Say(format!("Difficulty {}", self.dots)));
        true
    }
}

/// Frames of a disc whose rim has these widths.
fn disc<Id>(size: u32, color: Color, rims: &[f32]) -> Result<State<Id>> {
    let radius = size as f32 / 2.0;
    let strip = Image::from_fn(size * rims.len() as u32, size, |x, y| {
        let inside = radius - vec2((x % size) as f32 + 0.5 - radius, y as f32 + 0.5 - radius).norm();
        Color::WHITE.lerp(color, inside - rims[(x / size) as usize]).faded(inside)
    })?;
    State::strip(&Texture::new(&strip), rims.len() as u32, ms(110))
}

/// A round button, which the corners of its square do not belong to.
fn round_skin(color: Color) -> Result<Skin> {
    let mut sprite = Sprite::new(ItemState::Normal, disc(128, color, &[0.0])?)
        .with(ItemState::Focused, disc(128, color, &[4.0, 6.0, 8.0, 6.0])?)?
        .with(ItemState::Pressed, disc(128, color.lerp(Color::BLACK, 0.3), &[10.0])?)?
        .with(ItemState::Disabled, disc(128, color.faded(0.25), &[0.0])?)?;
    (sprite.shape, sprite.scale) = (Some(Shape::circle([64.0, 64.0], 64.0)), vec2(0.5, 0.5));
    Ok(Skin::sprite(sprite))
}

fn items_page() -> Page<Msg> {
    let peaks = (1..=100_000).map(|number| format!("Peak {number}"));
    let name = EditBox::new("Name").placeholder("Who climbs?").limit(24);
    let speed = Slider::new("Speed", 1.0, |speed| Msg::Say(format!("Speed {speed}")));
    Page::new("Every item")
        .row(|row| {
            row.column(|column| {
                column
                    .heading("Settings")
                    .item(name.on_submit(|name| Msg::Say(format!("Hello, {name}"))))
                    .item(speed.range(0.5..=2.0, 0.25).format(|speed| format!("{speed}×")))
                    .choice("Text size", ["Normal", "Large", "Larger", "Huge"], 0, Msg::TextSize)
                    .toggle("Fullscreen", false, Msg::Fullscreen)
                    .item(KeyBinding::new("Photo", Key::F12, |control| Msg::Say(format!("{control} takes photos"))))
                    .item(Rating { dots: 2 })
            })
            .column(|column| {
                let list = ListBox::new("Peaks", peaks, |index| Msg::Say(format!("Off to peak {}", index + 1)));
                column
                    .heading("100,000 rows")
                    .item(list.height(7))
                    .row(|row| row.button("Fly", Msg::Say(String::new())).enabled(false).back("Back"))
            })
        })
        .item(Label::new("Each item sends a message"))
        .id("said")
}

fn skins_page() -> Result<Page<Msg>> {
    let balloon = Texture::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/balloon.png"))?;
    let (blue, red) = (round_skin(Color::hex(0x3f6fd8))?, round_skin(Color::hex(0xc8504a))?);
    let button = |label: &str| Button::new(label, Msg::Say(label.into()));
    let buttons = |row: Page<Msg>| {
        row.item(button("Sea")).skin(blue.clone()).item(button("Sun")).skin(red).item(button("Ice")).skin(blue)
    };
    Ok(Page::new("Sprites").item(Picture::new("Balloon", &balloon)).row(|row| buttons(row).enabled(false)).back("Back"))
}

/// Creates a texture from rows that are separated by spaces, with one letter for each pixel's colour.
fn create_icon(rows: &str) -> Result<Texture> {
    const COLORS: [u32; 10] =
        [0xf6eedb, 0x9aa7c7, 0xe0504a, 0x9c2f45, 0xf7c458, 0xc27f36, 0x6b4430, 0x4f9be8, 0xe8b08a, 0x1b1826];
    let rows: Vec<&[u8]> = rows.split_whitespace().map(str::as_bytes).collect();
    let get_color = |x: u32, y: u32| {
        let index = b"wsrRyYbupk".iter().position(|&letter| letter == rows[y as usize][x as usize]);
        index.map_or(Color::TRANSPARENT, |index| Color::hex(COLORS[index]))
    };
    Ok(Texture::new(&Image::from_fn(rows[0].len() as u32, rows.len() as u32, get_color)?))
}

fn create_slots() -> Result<Vec<Option<ItemStack>>> {
    let sword = create_icon("......ww .....wws ....wws. .y.wws.. ..yws... ..by.... .b..y... Y.......")?;
    let potion = create_icon("...bb... ...ss... ..s..s.. .srrrrs. .rwrrrR. .rrrrrR. .rrrrRR. ..RRRR..")?;
    let coin = create_icon("..yyyy.. .ywyyyY. ywyyYyyY yyyyYyyY yyyyYyyY yyyyYyyY .yyyyyY. ..YYYY..")?;
    let gem = create_icon("........ ..wuuu.. .wwuuuu. uwuuuuuu .uuuuuu. ..uuuu.. ...uu... ........")?;
    let mut slots = vec![None; 48];
    slots[0] = Some(ItemStack::new(&sword, "Old sword").description("Notched, but it still cuts rope."));
    slots[1] = Some(ItemStack::new(&potion, "Potion").count(3).description("Restores two hearts."));
    slots[2] = Some(ItemStack::new(&coin, "Gold").count(250));
    slots[9] = Some(ItemStack::new(&gem, "Sapphire").count(12).description("Cold to the touch."));
    Ok(slots)
}

fn create_pack_page(slots: &[Option<ItemStack>]) -> Page<Msg> {
    let inventory = Inventory::new("Pack", 8, slots.to_vec(), Msg::MoveStack).visible_rows(4).on_use(Msg::UseStack);
    Page::new("")
        .tab("Items", |tab| tab.item(inventory))
        .tab("Quests", |tab| tab.heading("The lost lantern").label("The hermit dropped it below the north face."))
        .tab("Camp", |tab| {
            tab.button("Rest", Msg::Say(String::new()))
                .tooltip("Sleep until dawn.")
                .button("Cook", Msg::Say(String::new()))
                .enabled(false)
                .tooltip("You have no firewood.")
        })
}

fn create_dialogue_page() -> Result<Page<Msg>> {
    let hermit = create_icon(
        "....RRRR.... ...RrrrrR... ..RrrrrrrR.. .RrrpppprrR. .RrwwppwwrR. .RrpkppkprR. \
         .RrpppppprR. .RrwwppwwrR. .RrwwwwwwrR. RrrswwwwsrrR RrrrswwsrrrR RrrrrssrrrrR",
    )?;
    let dialogue = Dialogue::new("Hermit", "A visitor! Nobody has climbed this far since the bridge fell.")
        .portrait(&hermit)
        .then("Hermit", "I dropped my lantern below the north face, and the nights are long. Will you look for it?");
    let create_reply = |text: &str| Msg::Say(text.into());
    Ok(Page::dialogue(dialogue).answer("Of course.", create_reply("Yes")).answer("Not today.", create_reply("No")))
}

struct Gallery {
    menu: Menu<Msg>,
    slots: Vec<Option<ItemStack>>,
    sky: Gradient,
}

impl Gallery {
    fn new() -> Result<Self> {
        let bindings = Bindings::new()
            .bind(Action::Left, [Key::Left, Key::A])
            .bind(Action::Left, [PadButton::Left, PadButton::LeftStickLeft])
            .bind(Action::Right, [Key::Right, Key::D])
            .bind(Action::Right, [PadButton::Right, PadButton::LeftStickRight])
            .bind(Action::Jump, [Key::Space])
            .bind(Action::Jump, [PadButton::A])
            .bind(Action::Dash, [Key::LeftShift])
            .bind(Action::Dash, [PadButton::X]);
        let (theme, slots) = (Theme::default(), create_slots()?);
        let controls = Page::new("Controls").rebinding(&bindings, &theme.words, |it| format!("{it:?}"), Msg::Bindings);
        let title = Page::new("Menus")
            .link("Every item", items_page())
            .link("Inventory", create_pack_page(&slots))
            .link("Dialogue", create_dialogue_page()?)
            .link("Sprites", skins_page()?)
            .link("Controls", controls)
            .toggle("Pixel art", false, Msg::PixelArt)
            .link("Quit", Page::confirm("Quit?", "Nothing here is saved.", ["Quit", "Stay"], Msg::Quit))
            .anchor([0.08, 0.5])
            .without_panel();
        let mut dot = Sprite::from(disc(32, Color::hex(0xff7a59), &[3.0, 4.0, 5.0, 6.0, 5.0, 4.0])?);
        dot.scale = vec2(0.3, 0.3);
        let menu = Menu::themed(title, theme).with_cursor(Cursor::new(dot, [16.0, 16.0]));
        let sky =
            Gradient::down(&[(0.0, Color::hex(0x27305c)), (0.6, Color::hex(0x8a5a83)), (0.9, Color::hex(0xf0a173))]);
        Ok(Self { menu, slots, sky })
    }
}

impl Scene for Gallery {
    fn update(&mut self, tick: &mut Tick) -> Result<()> {
        tick.show_system_cursor(false);
        for message in self.menu.update(tick) {
            match message {
                Msg::Say(text) => self.menu.get_mut::<Label>("said")?.text = text,
                Msg::Fullscreen(on) => tick.set_fullscreen(on),
                Msg::TextSize(index) => self.menu.theme_mut().text_scale = TEXT_SCALES[index],
                Msg::Bindings(bindings) => print!("{bindings}"),
                Msg::PixelArt(is_on) => {
                    *self.menu.theme_mut() = if is_on { Theme::pixel_art() } else { Theme::default() };
                    tick.set_resolution(if is_on {
                        Resolution::PixelGrid([480, 270])
                    } else {
                        Resolution::Letterbox([640, 360])
                    });
                }
                Msg::MoveStack(from, to) => self.slots.swap(from, to),
                Msg::UseStack(index) => {
                    self.slots[index] = None;
                    self.menu.get_mut::<Inventory<Msg>>("Pack")?.set_slots(self.slots.clone());
                }
                Msg::Quit => tick.quit(),
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        canvas.rect(canvas.visible(), &self.sky);
        for (x, height, color) in [(560.0, 190.0, 0x584772), (380.0, 140.0, 0x413861), (120.0, 90.0, 0x2b2949)] {
            let peak = [vec2(x - 2.0 * height, 360.0), vec2(x, 360.0 - height), vec2(x + 2.4 * height, 360.0)];
            canvas.polygon(&peak.map(|corner| corner * canvas.size().y / 360.0), Color::hex(color));
        }
        self.menu.draw(canvas);
    }

    fn report(&self, _: &(), report: &mut Report) {
        self.menu.report(report);
    }
}

fn main() -> Result<()> {
    env_logger::init();
    let mut paths = std::env::args_os().skip(1).map(Into::into);
    let (replay, shots) = (paths.next(), paths.next());
    let options = RunOptions { headless: replay.is_some(), replay, shots, ..RunOptions::default() };
    App::new("Menus", [640, 360]).options(options).run(Gallery::new()?)
}
