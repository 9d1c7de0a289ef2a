//! [`Translations`]: the catalogs, the current language and the cache behind one shared handle.

use super::{
    Argument, Text,
    cache::MessageCache,
    catalog::{Catalog, build_catalogs, negotiate_language},
    source_file::{parse_language_tag, read_source_files},
    text::FormattedMessage,
};
use crate::{Assets, Live, Result};
use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};
use unic_langid::LanguageIdentifier;

/// How many combinations of a message and its arguments stay cached, beyond one for each message.
const CACHE_HEADROOM: usize = 4096;
const MAX_ERROR_COUNT: usize = 100;

static LATEST_REVISION: AtomicU64 = AtomicU64::new(0);

/// Returns a number that increases whenever any [`Translations`] changes. While it does not, no [`Text`] is stale.
pub(crate) fn get_latest_revision() -> u64 {
    LATEST_REVISION.load(Relaxed)
}

/// A game's messages in all of its languages. A reference-counted handle: clones share the current language.
///
/// Read messages with [`tr!`](crate::tr). [`App::translations`](crate::App::translations) adds the system's locale and
/// reloading, and [`Theme::translated`](crate::menu::Theme::translated) the words of the menus.
#[derive(Clone)]
#[doc(alias = "i18n", alias = "l10n", alias = "Localization")]
pub struct Translations(pub(super) Arc<Shared>);

/// One of the languages of a [`Translations`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Language {
    /// Its BCP 47 tag, such as `pt-BR`.
    pub tag: String,
    /// Its message `language-name`, or else its tag.
    pub name: String,
}

pub(super) struct Shared {
    assets: Assets,
    directory: PathBuf,
    fallback: LanguageIdentifier,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    catalogs: Vec<Catalog>,
    /// The indices of the catalogs in which a message is looked up, in order. Never empty once loaded.
    chain: Vec<usize>,
    selected_locale: String,
    system_locale: String,
    cache: MessageCache,
    cache_capacity: usize,
    revision: u64,
    /// The first formatting error of each message id.
    errors: BTreeMap<String, String>,
}

impl Translations {
    /// Loads each `TAG.ftl` and `TAG/*.ftl` in `directory`, where `TAG` is a language tag such as `pl` or `pt-BR`.
    /// `fallback_language` is the initial language, and supplies the messages that another lacks.
    ///
    /// # Errors
    /// If `fallback_language` has no file, or a file is unreadable or invalid. The error names the file and the line.
    pub fn load(assets: &Assets, directory: impl AsRef<Path>, fallback_language: &str) -> Result<Self> {
        let directory = directory.as_ref().to_owned();
        let fallback = parse_language_tag(fallback_language).ok_or_else(|| {
            assets.invalid(&directory, format!("the fallback language {fallback_language:?} is not a language tag"))
        })?;
        let translations =
            Self(Arc::new(Shared { assets: assets.clone(), directory, fallback, state: <_>::default() }));
        translations.reload_files(assets).map(|()| translations)
    }

    /// Returns the message `id`, or its attribute if `id` is `message.attribute`. [`tr!`](crate::tr) is the short form.
    ///
    /// A message that no language has gives its id, and a missing argument gives `{$name}`. Both are logged once, and
    /// listed by [`list_errors`](Self::list_errors). Repeating a call allocates nothing.
    pub fn format_message(&self, id: &str, arguments: &[(&str, Argument)]) -> Text {
        let State { catalogs, chain, cache, cache_capacity, errors, .. } = &mut *self.lock_state();
        let Shared { assets, directory, .. } = &*self.0;
        Text::from_message(cache.get_or_create(id, arguments, *cache_capacity, || {
            let mut record_error = |create_error: &dyn Fn() -> crate::Error| {
                if errors.len() < MAX_ERROR_COUNT && !errors.contains_key(id) {
                    let error = errors.entry(id.into()).or_insert(create_error().to_string());
                    log::warn!("{error}");
                }
            };
            let mut candidates = chain.iter().map(|&index| &catalogs[index]);
            let string = match candidates.find_map(|catalog| Some((catalog, catalog.format_message(id, arguments)?))) {
                Some((catalog, (string, cause))) => {
                    cause.inspect(|cause| record_error(&|| catalog.create_message_error(assets, id, cause.clone())));
                    string
                }
                None => {
                    let language = &catalogs[chain[0]].language;
                    record_error(&|| {
                        assets
                            .invalid(directory, format!("neither {language} nor the fallback language defines `{id}`"))
                    });
                    id.into()
                }
            };
            let arguments = arguments.iter().map(|(name, value)| ((*name).into(), value.to_static())).collect();
            FormattedMessage { string, id: id.into(), arguments, translations: Arc::downgrade(&self.0) }
        }))
    }

    /// Returns whether the current language or the fallback language has the message `id`.
    pub fn has_message(&self, id: &str) -> bool {
        let state = self.lock_state();
        state.chain.iter().any(|&index| state.catalogs[index].find_pattern(id).is_some())
    }

    /// Selects the best match for `locale`: a tag, or several separated by commas. With an empty or unavailable one,
    /// the system's locale applies, and then the fallback language. Open menus follow in their next update.
    pub fn set_language(&self, locale: &str) {
        let mut state = self.lock_state();
        locale.clone_into(&mut state.selected_locale);
        state.update_chain(&self.0.fallback);
    }

    /// Returns the tag of the current language.
    pub fn get_language(&self) -> String {
        let state = self.lock_state();
        state.catalogs[state.chain[0]].language.to_string()
    }

    /// Returns the available languages, in the order of their file names.
    pub fn list_languages(&self) -> Vec<Language> {
        let describe_language = |catalog: &Catalog| {
            let tag = catalog.language.to_string();
            Language { name: catalog.format_message("language-name", &[]).map_or(tag.clone(), |(name, _)| name), tag }
        };
        self.lock_state().catalogs.iter().map(describe_language).collect()
    }

    /// Returns the ids that the fallback language has and `language` lacks, for a test of completeness.
    pub fn list_untranslated_ids(&self, language: &str) -> Vec<String> {
        let catalogs = &self.lock_state().catalogs;
        let chain = negotiate_language(catalogs, language);
        let ids = catalogs.iter().filter(|catalog| catalog.language == self.0.fallback).flat_map(Catalog::list_ids);
        ids.filter(|id| chain.iter().all(|&index| catalogs[index].find_pattern(id).is_none())).collect()
    }

    /// Returns the errors of up to 100 messages that were undefined or lacked an argument, since the files were loaded.
    pub fn list_errors(&self) -> Vec<String> {
        self.lock_state().errors.values().cloned().collect()
    }

    /// Returns a number that increases when the language or the files change. Use it to rebuild text that you cache.
    pub fn get_revision(&self) -> u64 {
        self.lock_state().revision
    }

    /// Returns a [`Live`] whose updates reload these translations, for a loop of your own.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn watch_files(&self) -> Result<Live<()>> {
        let translations = self.clone();
        Live::new(&self.0.assets, move |assets| translations.reload_files(assets))
    }

    pub(crate) fn set_system_locale(&self, locale: &str) {
        let mut state = self.lock_state();
        locale.clone_into(&mut state.system_locale);
        state.update_chain(&self.0.fallback);
    }

    /// Returns whether any language, current or not, has the message `id`.
    pub(crate) fn is_defined_in_any_language(&self, id: &str) -> bool {
        self.lock_state().catalogs.iter().any(|catalog| catalog.find_pattern(id).is_some())
    }

    /// Keeps the current catalogs if the files are invalid or unchanged.
    fn reload_files(&self, assets: &Assets) -> Result<()> {
        let Shared { directory, fallback, .. } = &*self.0;
        let files = read_source_files(assets, directory)?;
        if !files.iter().any(|file| file.language == *fallback) {
            return Err(
                assets.invalid(directory, format!("the fallback language has no file: expected {fallback}.ftl"))
            );
        }
        let mut state = self.lock_state();
        let has_catalog =
            |language: &LanguageIdentifier| state.catalogs.iter().any(|catalog| catalog.language == *language);
        if files.iter().all(|file| has_catalog(&file.language))
            && state.catalogs.iter().all(|catalog| catalog.has_sources(files.iter()))
        {
            return Ok(());
        }
        state.catalogs = build_catalogs(assets, files)?;
        state.cache_capacity = CACHE_HEADROOM + state.catalogs.iter().map(Catalog::count_patterns).max().unwrap_or(0);
        state.errors.clear();
        state.chain.clear();
        state.update_chain(fallback);
        Ok(())
    }

    fn lock_state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn update_chain(&mut self, fallback: &LanguageIdentifier) {
        let mut chain = negotiate_language(&self.catalogs, &format!("{},{}", self.selected_locale, self.system_locale));
        let fallback_index = self.catalogs.iter().position(|catalog| catalog.language == *fallback);
        chain.extend(fallback_index.filter(|index| !chain.contains(index)));
        if chain != self.chain {
            (self.chain, self.cache) = (chain, MessageCache::default());
            self.revision += 1;
            LATEST_REVISION.fetch_add(1, Relaxed);
        }
    }
}

impl fmt::Debug for Translations {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Translations({}, {})", self.0.directory.display(), self.get_language())
    }
}
