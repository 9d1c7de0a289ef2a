#![no_main]

use engine::{Assets, Translations, tr};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(translations) = Translations::load(&Assets::from_iter([("pl.ftl", input.to_vec())]), "", "pl") else {
        return;
    };
    // No file has this language, so every id is listed.
    for id in translations.list_untranslated_ids("de") {
        for count in [0.0, 1.0, 22.0, -1.5, 1e300, f64::NAN] {
            std::hint::black_box(tr!(translations, id, count = count, name = "Ola"));
        }
    }
});
