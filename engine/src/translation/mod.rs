//! Translation with [Fluent](https://projectfluent.org) files.
//!
//! ```
//! use engine::{Assets, Translations, tr};
//!
//! let assets = Assets::from_iter([("lang/en.ftl", &b"hello = Hello, { $name }!"[..])]);
//! let translations = Translations::load(&assets, "lang", "en")?;
//! assert_eq!(tr!(translations, "hello", name = "Ola"), "Hello, Ola!");
//! # Ok::<(), engine::Error>(())
//! ```

mod argument;
mod built_in;
mod cache;
mod catalog;
mod source_file;
mod text;
mod translations;
mod validation;

pub use argument::Argument;
pub(crate) use built_in::get_short_name;
pub use text::Text;
pub(crate) use translations::get_latest_revision;
pub use translations::{Language, Translations};

/// Returns a message of a [`Translations`] as a [`Text`]: `tr!(translations, "coins", count = 3, name = &name)`.
#[macro_export]
#[doc(alias = "translate", alias = "gettext")]
macro_rules! tr {
    ($translations:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $translations.format_message(&$id, &[$((stringify!($name), $crate::translation::Argument::from($value))),*])
    };
}

/// Returns the user's preferred languages as tags separated by commas, such as `pl-PL,en`. It may be empty.
///
/// [`App`](crate::App) reads it for you. In a loop of your own, pass it to [`Translations::set_language`].
pub fn get_system_locale() -> String {
    #[cfg(not(web))]
    let tags: Vec<String> = sys_locale::get_locales().collect();
    #[cfg(web)]
    let tags: Vec<String> =
        crate::platform::web::get_window().navigator().languages().iter().filter_map(|tag| tag.as_string()).collect();
    tags.join(",")
}
