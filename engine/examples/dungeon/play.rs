//! The game's one scene: the world, and the menu that pauses it.

use crate::{Game, ITEM_NAMES, Item, actors::Action, view, world::World};
use engine::menu::{Dialogue, Inventory, ItemStack};
use engine::{Bus, CloseResponse, Report, Result, prelude::*};

#[derive(Clone)]
enum Message {
    /// Starts the floor with this many heroes.
    Start(usize),
    Resume,
    SetLanguage(String),
    MoveItem(usize, usize),
    UseItem(usize),
    TakeGift(Item),
    Quit,
}

pub struct Play {
    pub world: World,
    menu: Option<Menu<Message>>,
}

impl Play {
    pub fn new(game: &Game) -> Result<Self> {
        let menu = Menu::themed(create_start_page(game, "title", 1), game.theme.clone());
        Ok(Self { world: World::generate(game, 1)?, menu: Some(menu) })
    }

    fn handle_message(&mut self, message: Message, tick: &mut Tick<Game>) -> Result<()> {
        let progress = &mut tick.shared.profiles.progress;
        match message {
            Message::Start(hero_count) => {
                (self.world, self.menu) = (World::generate(tick.shared, hero_count)?, None);
                self.world.start_torch_sounds(tick);
                tick.fade_in(Color::BLACK, ms(400));
            }
            Message::Resume => self.menu = None,
            Message::SetLanguage(tag) => {
                tick.shared.lang.set_language(&tag);
                progress.language = tag;
            }
            Message::MoveItem(from, to) => progress.inventory.swap(from, to),
            Message::UseItem(index) => {
                if let Some((item, count)) = progress.inventory[index].filter(|stack| stack.0 != Item::Gem) {
                    (progress.inventory[index], self.menu) = ((count > 1).then(|| (item, count - 1)), None);
                    tick.audio.play(&tick.shared.sounds[if item == Item::Bomb { "blast" } else { "chime" }]);
                    self.world.use_item(item)?;
                }
            }
            Message::TakeGift(item) => {
                self.menu = None;
                tick.shared.add_item(item);
            }
            Message::Quit => tick.quit(),
        }
        tick.shared.profiles.save_progress();
        Ok(())
    }

    /// Returns the page that interrupts play after this tick, if any.
    fn find_next_page(&self, tick: &mut Tick<Game>) -> Option<Page<Message>> {
        let (game, input, heroes) = (&mut *tick.shared, &*tick.input, &self.world.heroes);
        if self.world.count_unlit_braziers() == 0 {
            game.profiles.progress.depth += 1;
            game.profiles.save_progress();
            Some(create_start_page(game, "victory", heroes.len()))
        } else if heroes.iter().any(|hero| hero.health == 0) {
            Some(create_start_page(game, "defeat", heroes.len()))
        } else if heroes.iter().any(|hero| hero.actions.pressed(Action::Talk) && self.world.is_near_keeper(hero)) {
            let (lang, portrait) = (&game.lang, &game.sprites["portrait"].frame().texture);
            let dialogue = Dialogue::new(tr!(lang, "keeper"), tr!(lang, "keeper.quest")).portrait(portrait);
            let mut page = Page::dialogue(dialogue.then(tr!(lang, "keeper"), tr!(lang, "keeper.advice")));
            for item in [Item::Potion, Item::Bomb].into_iter().filter(|&item| game.count_items(item) == 0) {
                page = page.answer(tr!(lang, "ask-for", item = ITEM_NAMES[item as usize]), Message::TakeGift(item));
            }
            Some(page.answer(tr!(lang, "farewell"), Message::Resume).on_back(Message::Resume))
        } else {
            let is_pausing = input.pressed(Key::Escape) || input.pressed(Key::I);
            (is_pausing || input.pressed(PadButton::Start) || input.lost_focus()).then(|| create_pause_page(game))
        }
    }
}

fn create_start_page(Game { lang, .. }: &Game, id: &str, hero_count: usize) -> Page<Message> {
    let page = Page::new(tr!(lang, id)).anchor([0.0, 0.6]).label(tr!(lang, format!("{id}.text")));
    let page = page.button(tr!(lang, "play"), Message::Start(hero_count));
    add_options(page.button(tr!(lang, "players", count = 3 - hero_count), Message::Start(3 - hero_count)), lang)
}

fn add_options(page: Page<Message>, lang: &Translations) -> Page<Message> {
    let controls = Page::new(tr!(lang, "controls")).label(tr!(lang, "controls.text")).back(tr!(lang, "menu-back"));
    let page = page.language_choice(tr!(lang, "language"), lang, Message::SetLanguage);
    page.link(tr!(lang, "controls"), controls).button(tr!(lang, "quit"), Message::Quit)
}

fn create_pause_page(Game { lang, sprites, profiles, .. }: &Game) -> Page<Message> {
    let create_stack = |(item, count): (Item, u32)| {
        let name = ITEM_NAMES[item as usize];
        let stack = ItemStack::new(&sprites[name].frame().texture, tr!(lang, name));
        stack.count(count).description(tr!(lang, format!("{name}.text")))
    };
    let slots = profiles.progress.inventory.map(|slot| slot.map(create_stack));
    let inventory = Inventory::new(tr!(lang, "inventory"), 6, slots, Message::MoveItem).on_use(Message::UseItem);
    let page = Page::new(tr!(lang, "paused")).tab(tr!(lang, "inventory"), |page| page.item(inventory).focused());
    page.tab(tr!(lang, "options"), |page| add_options(page, lang)).on_back(Message::Resume)
}

impl Scene<Game> for Play {
    fn update(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        for error in tick.shared.profiles.take_problems() {
            tick.notices.tell(tick.shared.lang.describe_save_error(&error));
        }
        if let Some(menu) = &mut self.menu {
            menu.update(tick).into_iter().try_for_each(|message| self.handle_message(message, tick))?;
        } else {
            self.world.update(tick)?;
            self.menu = self.find_next_page(tick).map(|page| Menu::themed(page, tick.shared.theme.clone()));
        }
        self.world.update_effects(tick.dt);
        tick.audio.set_bus_low_pass(Bus::Ambience, self.menu.is_some().then_some(500.0), ms(200));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame<Game>) {
        view::draw_world(canvas, &self.world, frame, if self.menu.is_some() { 1.0 } else { frame.blend });
        self.menu.iter().for_each(|menu| menu.draw(canvas));
    }

    fn handle_close_request(&mut self, tick: &mut Tick<Game>) -> Result<CloseResponse> {
        let (game, lang) = (&*tick.shared, &tick.shared.lang);
        let menu = self.menu.get_or_insert_with(|| Menu::themed(create_pause_page(game), game.theme.clone()));
        if menu.page().title() == &*tr!(lang, "close") {
            return Ok(CloseResponse::Accept);
        }
        let answers = [tr!(lang, "quit"), tr!(lang, "stay")];
        menu.open(Page::confirm(tr!(lang, "close"), tr!(lang, "close.text"), answers, Message::Quit));
        Ok(CloseResponse::Decline)
    }

    fn report(&self, _: &Game, report: &mut Report) {
        report.point("player", self.world.heroes[0].body.feet());
        report.field("enemies", self.world.enemies.len());
        report.field("bullets", self.world.bullets.len());
        self.menu.iter().for_each(|menu| menu.report(report));
    }
}
