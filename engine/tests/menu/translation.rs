//! Fluent files, and menus that follow the language.

use crate::{Action, Game, Msg, Playing, Rig, Shown, bindings, start_in};
use engine::menu::{EditBox, Label, ListBox, Menu, Page, Slider, Theme, Words};
use engine::{App, Assets, Input, Key, MouseButton, PadButton, Text, Translations, tr};
use proptest::prelude::*;
use std::fs;

const ENGLISH: &str = "
language-name = English
title = Options
music = Music
name = Name
more = More
sword = Sword
    .description = It is sharp.
hello = Hello, { $name }!
coins = { $count ->
    [one] One coin
   *[other] { $count } coins
}
";
const POLISH: &str = "
language-name = Polski
title = Opcje
music = Muzyka
name = Imię
more = Więcej
sword = Miecz
hello = Cześć, { $name }!
coins = { $count ->
    [one] Moneta
    [few] { $count } monety
    [many] { $count } monet
   *[other] { $count } monety (ułamek)
}
menu-back = Wstecz
menu-keyboard = Klawiatura
menu-taken = { $action } traci { $control }
key-space = Spacja
mouse-right = Prawy przycisk
pad-d-pad-up = Góra
";

fn load_files(files: &[(&str, &[u8])]) -> engine::Result<Translations> {
    let assets: Assets = files.iter().map(|(name, bytes)| (format!("lang/{name}"), bytes.to_vec())).collect();
    Translations::load(&assets, "lang", "en")
}

pub fn load_sample() -> Translations {
    load_files(&[("en.ftl", ENGLISH.as_bytes()), ("pl.ftl", POLISH.as_bytes())]).unwrap()
}

fn load_source(source: &str) -> engine::Result<Translations> {
    load_files(&[("en.ftl", source.as_bytes())])
}

fn list_labels(game: &Game) -> Vec<String> {
    game.items().into_iter().map(|item| item.label).collect()
}

fn start_translated_app(translations: &Translations) -> Game {
    let page = Page::new(tr!(translations, "title")).language_choice("Language", translations, Msg::Changed);
    let rig = Rig { menu: Menu::new(page), messages: Vec::new(), feedback: Vec::new() };
    App::new("", [640, 360]).translations(translations).harness_with(rig, Shown)
}

#[test]
fn plurals_follow_the_cldr_rules_of_each_language() {
    let translations = load_sample();
    let format_counts = || [1.0, 2.0, 5.0, 12.0, 22.0, 1.5].map(|count| tr!(translations, "coins", count = count));
    assert_eq!(format_counts(), ["One coin", "2 coins", "5 coins", "12 coins", "22 coins", "1.5 coins"]);
    translations.set_language("pl");
    assert_eq!(format_counts(), ["Moneta", "2 monety", "5 monet", "12 monet", "22 monety", "1.5 monety (ułamek)"]);
    assert_eq!(tr!(translations, "sword.description"), "It is sharp.");
    assert_eq!(translations.list_untranslated_ids("pl"), ["sword.description"]);
}

#[test]
fn numbers_are_rounded_padded_and_ordinal() {
    let source = "plain = { $n }
time = { NUMBER($n, minimumFractionDigits: 2, maximumFractionDigits: 2) }
whole = { NUMBER($n, minimumFractionDigits: 0, maximumFractionDigits: 0) }
huge = { NUMBER($n, minimumFractionDigits: 99999999999) ->\n *[other] ok\n [one] one\n}
rank = { NUMBER($n, type: \"ordinal\") ->\n [two] { $n }nd\n *[other] { $n }th\n}";
    let translations = load_source(source).unwrap();
    assert_eq!(tr!(translations, "plain", n = 0.1_f32), "0.1");
    assert_eq!([1.0, 1.239].map(|n| tr!(translations, "time", n = n)), ["1.00", "1.24"]);
    assert_eq!([4.6, -0.2].map(|n| tr!(translations, "whole", n = n)), ["5", "0"]);
    assert_eq!(tr!(translations, "huge", n = 1.5), "ok");
    assert_eq!([12, 22].map(|n| tr!(translations, "rank", n = n)), ["12th", "22nd"]);
}

#[test]
fn a_player_name_stays_text() {
    let translations = load_sample();
    for name in ["{ $name }", "{ -brand }", "<b>Ola</b>", "title", "دانة"] {
        assert_eq!(tr!(translations, "hello", name = name).as_str(), format!("Hello, {name}!"));
    }
    assert_eq!(tr!(translations, "hello", name = "\u{202e}Ola\u{2068}"), "Hello, Ola!");
}

#[test]
fn the_best_available_language_is_selected() {
    let files: [(&str, &[u8]); 5] = [
        ("en.ftl", b"a = en\nb = en\nc = en"),
        ("pt.ftl", b"a = pt\nb = pt"),
        ("pt_BR/menus.FTL", b"a = br"),
        ("._pt.ftl", b"\xff"),
        ("README.md", b"Notes"),
    ];
    let translations = load_files(&files).unwrap();
    for (locale, expected) in [
        ("pt-BR", ["br", "pt", "en"]),
        ("pt_br.UTF-8", ["br", "pt", "en"]),
        ("de,pt-PT,en", ["pt", "pt", "en"]),
        ("en-GB,pt", ["en"; 3]),
        ("C", ["en"; 3]),
        ("", ["en"; 3]),
    ] {
        translations.set_language(locale);
        assert_eq!(["a", "b", "c"].map(|id| tr!(translations, id)), expected, "{locale}");
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let translations = load_source("\u{feff}story =\r\n    One\r\n\r\n    Two\r\n").unwrap();
    assert_eq!(tr!(translations, "story"), "One\n\nTwo");
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    let chain: String = (0..5000).map(|index| format!("m{index} = {{ m{} }}\n", index + 1)).collect();
    let doubling: String = (1..40).map(|index| format!("m{index} = {{ m{0} }}{{ m{0} }}\n", index - 1)).collect();
    for (source, expected) in [
        ("a = A\nb = { $x\n\nc = C", "line 2: Expected a token starting with \"}\""),
        ("a = A\nb B", "line 2: Expected a token starting with \"=\""),
        ("a =\n\tA", "line 1: Expected a message field for \"a\" (indent with spaces, not tabs)"),
        ("a = A\n\na = B", "line 3: `a` is defined twice"),
        ("a = A\n .b = B\n .b = C", "line 3: `a.b` is defined twice"),
        ("a = A\n  { -brand }", "line 2: `-brand` is not defined in this language"),
        ("a = { b }\nb = {{ a }}", "line 2: `a` refers to itself"),
        ("a = { DATETIME($x) }", "line 1: the function `DATETIME` is not defined: only `NUMBER` is"),
        ("a = { \"\\u00é\" }", "line 1: \\u takes 4 hexadecimal digits, and \\U takes 6"),
        (&format!("a = {}", "{".repeat(100_000)), "line 1: a message has more than 400 opening brackets"),
        (&format!("m0 = A\n{doubling}"), "line 7: `m6` exceeds the limit of 100 expressions"),
        (&chain, "line 101: `m101` exceeds the limit of 100 expressions"),
    ] {
        let error = load_source(source).unwrap_err().to_string().replace('\\', "/");
        assert_eq!(error, format!("lang/en.ftl: {expected}").replace('\\', "/"));
    }
    let describe_error = |files| load_files(files).unwrap_err().to_string();
    assert!(describe_error(&[("pl.ftl", b"")]).contains("expected en.ftl"));
    assert!(describe_error(&[("en.ftl", b"\xff\xfea\0")]).contains("save it as UTF-8"));
    assert!(describe_error(&[("en.ftl", b""), ("polish.ftl", b"")]).contains("\"polish\" is not a language tag"));
}

#[test]
fn an_unknown_id_and_a_missing_argument_are_visible_and_listed() {
    let translations = load_sample();
    assert_eq!([tr!(translations, "hello"), tr!(translations, "nothing")], ["Hello, {$name}!", "nothing"]);
    let errors = translations.list_errors();
    assert!(errors[0].ends_with("en.ftl: line 9: cannot format `hello`: Unknown variable: $name"), "{errors:?}");
    assert!(errors.len() == 2 && errors[1].contains("`nothing`"));
}

#[test]
fn an_unchanged_message_allocates_nothing() {
    let (translations, name) = (load_sample(), String::from("Ola"));
    let format_hud = || {
        let nested = tr!(translations, "hello", name = tr!(translations, "sword"));
        assert_eq!(nested, "Hello, Sword!");
        assert_eq!(tr!(translations, "hello", name = &name), "Hello, Ola!");
        assert_eq!(tr!(translations, "coins", count = 2.5_f32), "2.5 coins");
    };
    format_hud();
    assert_eq!(allocation_counter::measure(format_hud).count_total, 0);
}

#[test]
fn an_open_menu_changes_language_and_keeps_its_state() {
    let lang = load_sample();
    let rows: [Text; 2] = [tr!(lang, "sword"), "title".into()];
    let inner = Page::new(tr!(lang, "more"))
        .label(tr!(lang, "hello", name = tr!(lang, "sword")))
        .slider(tr!(lang, "music"), 0.5, Msg::Value)
        .item(EditBox::new(tr!(lang, "name")))
        .item(ListBox::new("List", rows, Msg::Index));
    let page = Page::new(tr!(lang, "title")).link(tr!(lang, "more"), inner);
    let mut game = start_in([640, 360], Menu::new(page));
    game.tap(Key::Return).tap(Key::Right).tap(Key::Down).type_text("Ola").sent();

    lang.set_language("pl");
    assert_eq!(list_labels(game.step(1)), ["Cześć, Miecz!", "Muzyka", "Imię", "List", "Miecz", "title"]);
    assert_eq!((game.focused().as_str(), game.title()), ("Imię", "Więcej"));
    assert_eq!(game.menu().get::<EditBox<Msg>>("name").unwrap().text(), "Ola");
    assert_eq!(game.menu().get::<Slider<Msg>>("music").unwrap().value(), 0.55);
    assert_eq!(game.tap(Key::Escape).title(), "Opcje");
    assert_eq!(game.sent(), []);

    game.menu().get_mut::<Label>("hello").unwrap().text = "Assigned".into();
    lang.set_language("en");
    assert_eq!(list_labels(game.tap(Key::Return))[..2], ["Assigned", "Music"]);
}

#[test]
fn built_in_words_and_control_names_follow_the_language() {
    let lang = load_sample();
    let words = Words { reset: "Defaults".into(), ..Words::default() };
    let theme = Theme { words, ..Theme::default() }.translated(&lang);
    let page =
        Page::new("").rebinding(&bindings(), &theme.words, |action: Action| format!("{action:?}"), Msg::Bindings);
    let mut game = start_in([640, 360], Menu::themed(page, theme));
    lang.set_language("pl");
    let labels = list_labels(game.step(1));
    assert_eq!(labels[..5], ["", "Klawiatura", "Gamepad", "Jump", "Jump (Klawiatura)"]);
    assert_eq!(labels[labels.len() - 2..], ["Defaults", "Wstecz"]);
    assert_eq!(game.click("Dash (Klawiatura)").tap(Key::Space).state()["status"], "Jump traci Spacja");
    let input = Input::new();
    assert_eq!(lang.get_control_name(MouseButton::Right, &input), "Prawy przycisk");
    assert_eq!(lang.get_control_name(PadButton::Up, &input), "Góra");
    assert_eq!(lang.get_control_name(Key::Return, &input), "Enter");
    lang.set_language("en");
    assert_eq!(list_labels(game.step(1)).last().unwrap(), "Back");
}

#[test]
fn the_message_template_has_every_built_in_word() {
    let template = include_str!("../../messages.ftl");
    assert_eq!(Theme::default().translated(&load_source(template).unwrap()).words, Words::default());
    let marked = load_source(&template.replace(" = ", " = ¤").replace(" =\n    ", " =\n    ¤")).unwrap();
    let words = format!("{:#?}", Theme::default().translated(&marked).words);
    assert!(words.lines().filter(|line| line.contains(": \"")).all(|line| line.contains(": \"¤")), "{words}");
    #[cfg(feature = "save")]
    {
        let error = engine::SaveError::Restored { file: "a".into(), kept: Some("b".into()), cause: "c".into() };
        assert_eq!(marked.describe_save_error(&error).as_str(), format!("¤¤{error}"));
        assert_eq!(load_sample().describe_save_error(&error).as_str(), error.to_string());
    }
}

#[test]
fn the_system_locale_comes_from_input_and_a_selected_language_overrides_it() {
    let lang = load_sample();
    let mut game = start_translated_app(&lang);
    assert_eq!(game.step(1).title(), "Options");
    assert_eq!(game.play("locale de-DE,pl-PL,en").title(), "Opcje");
    assert_eq!(game.tap(Key::Right).sent(), [Msg::Changed("en".into())]);
    lang.set_language("en");
    assert_eq!(game.play("locale pl").title(), "Options");
    lang.set_language("");
    assert_eq!(game.step(1).title(), "Opcje");
}

#[test]
fn changed_files_reload_and_a_broken_one_keeps_the_last_text() {
    let directory = tempfile::tempdir().unwrap();
    let write_file = |name: &str, source: &str| fs::write(directory.path().join(name), source).unwrap();
    write_file("en.ftl", "title = One");
    let lang = Translations::load(&Assets::folder(directory.path()), "", "en").unwrap();
    let mut game = start_translated_app(&lang);
    write_file("en.ftl", "title = Second");
    assert_eq!(game.step(15).title(), "Second");
    write_file("en.ftl", "\ntitle = { Broken");
    assert_eq!(game.step(15).title(), "Second");
    assert!(game.state()["notices"][0].as_str().unwrap().contains("en.ftl: line 2"));
    write_file("en.ftl", "title = Repaired");
    write_file("pl.ftl", "title = Nowy");
    assert!(game.step(15).state()["notices"].is_null());
    assert_eq!(game.tap(Key::Right).sent(), [Msg::Changed("pl".into())]);
}

#[test]
fn mutated_files_load_or_fail_without_a_panic() {
    let tokens = [
        "{", "}", "{ a }", "é", "\"", "\\u", "\\", "\n", " ", "*[x]", "[1.5]", "->", "-a", "(", ")", "$count", "=",
        ".", "\r", "#", "NUMBER(",
    ];
    let edits =
        prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(tokens.to_vec()), 0..4_usize), 1..5);
    let mut runner = proptest::test_runner::TestRunner::new_with_rng(
        ProptestConfig { cases: 3000, failure_persistence: None, ..ProptestConfig::default() },
        proptest::test_runner::TestRng::deterministic_rng(proptest::test_runner::RngAlgorithm::ChaCha),
    );
    let check_edits = |edits: Vec<(prop::sample::Index, &str, usize)>| {
        let mut characters: Vec<char> =
            "-t = { $c ->\n *[x] ż\n}\na = { -t(c: \"\\u0041\") }\n .b = {{ a }} { NUMBER($count) ->\n [one] é\n *[other] { 1.0 }\n}".chars().collect();
        for (index, token, removed_count) in edits {
            let start = index.index(characters.len());
            characters.splice(start..(start + removed_count).min(characters.len()), token.chars());
        }
        match load_source(&characters.into_iter().collect::<String>()) {
            Ok(lang) => lang.list_untranslated_ids("de").iter().for_each(|id| _ = tr!(lang, id, count = 1)),
            Err(error) => prop_assert!(error.to_string().contains("en.ftl: line "), "{error}"),
        }
        Ok(())
    };
    runner.run(&edits, check_edits).unwrap();
}
