//! A prebuilt page that selects, creates and deletes [`Profiles`].

use super::{
    items::{EditBox, ListBox},
    stack::Menu,
    tree::Page,
    words::Words,
};
use crate::menu::words::word;
use crate::{Profiles, SaveData};

const LIST: &str = "profile list";
const NAME: &str = "new profile name";

/// What the player asked for on a [`Page::profiles`]. Call [`apply`](Self::apply) with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProfileRequest(Request);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Request {
    Use,
    Create,
    AskToDelete,
    Delete(usize),
}

impl<M: Clone + 'static> Page<M> {
    /// A page with a list of the profiles, a box for a new name of up to 24 letters, and buttons to use, create and
    /// delete one. Deleting asks first.
    pub fn profiles<P: SaveData>(profiles: &Profiles<P>, words: &Words, message: fn(ProfileRequest) -> M) -> Self {
        let (send, current) = (move |request| message(ProfileRequest(request)), profiles.current());
        let row = |(index, name)| if index == current { word!(words, playing, name) } else { name.into() };
        let list =
            ListBox::new(word!(words, profiles), profiles.names().enumerate().map(row), move |_| send(Request::Use));
        let name = EditBox::new(word!(words, new_name)).limit(24).on_submit(move |_| send(Request::Create));
        Page::new(word!(words, profiles)).row(|page| {
            page.item(list.height(7).selecting(current)).id(LIST).column(|page| {
                page.button(word!(words, use_profile), send(Request::Use))
                    .button(word!(words, delete), send(Request::AskToDelete))
                    .item(name)
                    .id(NAME)
                    .button(word!(words, create), send(Request::Create))
                    .back(word!(words, back))
            })
        })
    }
}

impl ProfileRequest {
    /// Performs the request and updates the page. `message` is the one that the page was made with.
    pub fn apply<P: SaveData, M: Clone + 'static>(
        self,
        profiles: &mut Profiles<P>,
        menu: &mut Menu<M>,
        message: fn(Self) -> M,
    ) {
        // The page may have been closed later in the same tick.
        let (Ok(list), Ok(name)) = (menu.get::<ListBox<M>>(LIST), menu.get::<EditBox<M>>(NAME)) else { return };
        let (selected, name, words) = (list.selected().unwrap_or(0), name.text().trim(), &menu.theme().words);
        let existing_index = profiles.names().position(|known| known == name);
        match (self.0, existing_index) {
            (Request::Use, _) => profiles.switch_to(selected),
            (Request::Delete(index), _) => profiles.delete(index),
            (Request::Create, _) if name.is_empty() => return menu.set_focus(NAME).unwrap_or_default(),
            (Request::Create, Some(_)) => {
                let status = words.name_exists.replace("{name}", name);
                return menu.page_mut().set_status(status);
            }
            (Request::Create, None) => profiles.create(name),
            (Request::AskToDelete, _) => {
                let warning = word!(words, delete_warning, profiles.names().nth(selected).unwrap_or_default());
                let delete = message(Self(Request::Delete(selected)));
                return menu.open(Page::confirm(
                    word!(words, delete_question),
                    warning,
                    [word!(words, delete), word!(words, cancel)],
                    delete,
                ));
            }
        }
        if menu.page().entries.iter().any(|entry| entry.has_name(LIST)) {
            menu.replace(Page::profiles(profiles, words, message));
        }
    }
}
