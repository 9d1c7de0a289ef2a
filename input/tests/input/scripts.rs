use input::{Cue, Input, Script, ms};

/// Each tick's events as script lines, and each shot's name.
fn play(script: &str) -> Vec<String> {
    let (mut script, mut input) = (script.parse::<Script>().unwrap(), Input::new());
    let cues = std::iter::from_fn(|| {
        Some(match script.advance(&mut input)? {
            Cue::Shot(name) => format!("<{name}>"),
            Cue::Tick => {
                input.tick(ms(10));
                input.events().iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
            }
        })
    });
    cues.collect()
}

#[test]
fn a_tap_takes_its_ticks_from_the_wait_that_follows() {
    assert_eq!(play("wait 1\ntap Return\nwait 3"), ["", "down Return", "up Return", ""]);
}

#[test]
fn taps_with_no_wait_between_get_ticks_of_their_own() {
    let ticks = ["down Down", "up Down", "move 3 4.5; mouse down Left", "mouse up Left"];
    assert_eq!(play("tap Down\nmove 3 4.5\nclick"), ticks);
    assert_eq!(play("pad tap A\npad 2 axis LeftX -1"), ["pad 1 down A", "pad 1 up A", "pad 2 axis LeftX -1"]);
}

#[test]
fn a_shot_shows_all_that_came_before_it() {
    assert_eq!(play("shot first\ntext hi\nshot second\nwait 0"), ["<first>", "text \"hi\"", "<second>"]);
}

#[test]
fn scripts_read_as_people_type_them() {
    let typed = "\u{feff}# walk\r\n\r\n\tDOWN  left \u{a0}shift   # run\r\nWait\t2\r\nclick # here\r\n";
    assert_eq!(play(typed), play("down Left Shift\nwait 2\nclick"));
}

#[test]
fn text_stays_text() {
    for (line, typed) in [
        ("text Zoë  of the hills # a name", "Zoë  of the hills"),
        ("text Player #1, C# \\n", "Player #1, C# \\n"),
        (r#"text " a # \"b\"\u{1F600}" # quoted"#, " a # \"b\"😀"),
    ] {
        assert_eq!(play(line), [format!("text {typed:?}")]);
    }
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_cause() {
    for (line, cause) in [
        ("jump", "unknown command \"jump\""),
        ("tap Enter", "unknown key \"Enter\""),
        ("wait -1", "whole number"),
        ("wait 1.5", "whole number"),
        ("wait 18446744073709551615", "at most 10000000 ticks"),
        ("move 1", "two numbers"),
        ("move 1 NaN", "two numbers"),
        ("move 1 2 3", "two numbers"),
        ("text \"open", "closing"),
        ("pad 9 tap A", "player from 1 to 8"),
        ("pad axis LeftX 2", "from -1 to 1"),
        ("window 0 100", "from 1 to 16384"),
        ("shot ../up", "no path"),
        ("shot /etc/x", "no path"),
        ("shot C:x", "no path"),
        ("shot", "no path"),
    ] {
        let message = format!("wait 1\n\n# note\n{line}").parse::<Script>().unwrap_err().to_string();
        assert!(message.starts_with("line 4: ") && message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn errors_of_a_file_name_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.replay");
    let error = || Script::load(&file).unwrap_err().to_string();
    assert!(error().starts_with(file.to_str().unwrap()));
    std::fs::write(&file, "wait 1\nwat 2").unwrap();
    assert!(error().contains("run.replay: line 2: "));
    std::fs::write(&file, b"\xff\xfew\0").unwrap();
    assert!(error().contains("UTF-8"));
    std::fs::File::create(&file).unwrap().set_len(Script::MAX_BYTES + 1).unwrap();
    assert!(error().contains("at most 64 MiB"));
}
