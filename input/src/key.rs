use std::fmt;
use std::str::FromStr;

use crate::Error;

macro_rules! keys {
    ($($key:ident $scancode:literal $name:literal,)*) => {
        /// A key by its place on the keyboard, named as on a US layout: `Key::W` is the key above `Key::S` everywhere.
        ///
        /// The numbers and names are SDL's scancodes. [`Input::name`](crate::Input::name) tells what is printed on
        /// the player's own key.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[doc(alias = "Scancode")]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("``", " ", $name, " ", "``")] $key = $scancode,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            /// The key with this SDL scancode.
            pub fn from_scancode(scancode: i32) -> Option<Self> {
                match scancode {
                    $($scancode => Some(Self::$key),)*
                    _ => None,
                }
            }

            /// SDL's name for the scancode.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$key => $name,)*
                }
            }

            fn identifier(self) -> &'static str {
                match self {
                    $(Self::$key => stringify!($key),)*
                }
            }
        }
    };
}

keys! {
    A 4 "A", B 5 "B", C 6 "C", D 7 "D", E 8 "E", F 9 "F", G 10 "G", H 11 "H", I 12 "I", J 13 "J", K 14 "K", L 15 "L",
    M 16 "M", N 17 "N", O 18 "O", P 19 "P", Q 20 "Q", R 21 "R", S 22 "S", T 23 "T", U 24 "U", V 25 "V", W 26 "W",
    X 27 "X", Y 28 "Y", Z 29 "Z", Num1 30 "1", Num2 31 "2", Num3 32 "3", Num4 33 "4", Num5 34 "5", Num6 35 "6",
    Num7 36 "7", Num8 37 "8", Num9 38 "9", Num0 39 "0", Return 40 "Return", Escape 41 "Escape",
    Backspace 42 "Backspace", Tab 43 "Tab", Space 44 "Space", Minus 45 "-", Equals 46 "=", LeftBracket 47 "[",
    RightBracket 48 "]", Backslash 49 "\\", Hash 50 "#", Semicolon 51 ";", Apostrophe 52 "'", Grave 53 "`",
    Comma 54 ",", Period 55 ".", Slash 56 "/", CapsLock 57 "CapsLock", F1 58 "F1", F2 59 "F2", F3 60 "F3", F4 61 "F4",
    F5 62 "F5", F6 63 "F6", F7 64 "F7", F8 65 "F8", F9 66 "F9", F10 67 "F10", F11 68 "F11", F12 69 "F12",
    PrintScreen 70 "PrintScreen", ScrollLock 71 "ScrollLock", Pause 72 "Pause", Insert 73 "Insert", Home 74 "Home",
    PageUp 75 "PageUp", Delete 76 "Delete", End 77 "End", PageDown 78 "PageDown", Right 79 "Right", Left 80 "Left",
    Down 81 "Down", Up 82 "Up", NumLock 83 "Numlock", KeypadDivide 84 "Keypad /", KeypadMultiply 85 "Keypad *",
    KeypadMinus 86 "Keypad -", KeypadPlus 87 "Keypad +", KeypadEnter 88 "Keypad Enter", Keypad1 89 "Keypad 1",
    Keypad2 90 "Keypad 2", Keypad3 91 "Keypad 3", Keypad4 92 "Keypad 4", Keypad5 93 "Keypad 5", Keypad6 94 "Keypad 6",
    Keypad7 95 "Keypad 7", Keypad8 96 "Keypad 8", Keypad9 97 "Keypad 9", Keypad0 98 "Keypad 0",
    KeypadPeriod 99 "Keypad .", NonUsBackslash 100 "NonUSBackslash", Application 101 "Application", Power 102 "Power",
    KeypadEquals 103 "Keypad =", F13 104 "F13", F14 105 "F14", F15 106 "F15", F16 107 "F16", F17 108 "F17",
    F18 109 "F18", F19 110 "F19", F20 111 "F20", F21 112 "F21", F22 113 "F22", F23 114 "F23", F24 115 "F24",
    Execute 116 "Execute", Help 117 "Help", Menu 118 "Menu", Select 119 "Select", Stop 120 "Stop", Again 121 "Again",
    Undo 122 "Undo", Cut 123 "Cut", Copy 124 "Copy", Paste 125 "Paste", Find 126 "Find", Mute 127 "Mute",
    VolumeUp 128 "VolumeUp", VolumeDown 129 "VolumeDown", KeypadComma 133 "Keypad ,",
    KeypadEqualsAs400 134 "Keypad = (AS400)", International1 135 "International 1",
    International2 136 "International 2", International3 137 "International 3", International4 138 "International 4",
    International5 139 "International 5", International6 140 "International 6", International7 141 "International 7",
    International8 142 "International 8", International9 143 "International 9", Language1 144 "Language 1",
    Language2 145 "Language 2", Language3 146 "Language 3", Language4 147 "Language 4", Language5 148 "Language 5",
    Language6 149 "Language 6", Language7 150 "Language 7", Language8 151 "Language 8", Language9 152 "Language 9",
    AltErase 153 "AltErase", SysReq 154 "SysReq", Cancel 155 "Cancel", Clear 156 "Clear", Prior 157 "Prior",
    Return2 158 "Return2", Separator 159 "Separator", Out 160 "Out", Oper 161 "Oper", ClearAgain 162 "Clear / Again",
    CrSel 163 "CrSel", ExSel 164 "ExSel", Keypad00 176 "Keypad 00", Keypad000 177 "Keypad 000",
    ThousandsSeparator 178 "ThousandsSeparator", DecimalSeparator 179 "DecimalSeparator",
    CurrencyUnit 180 "CurrencyUnit", CurrencySubUnit 181 "CurrencySubUnit", KeypadLeftParen 182 "Keypad (",
    KeypadRightParen 183 "Keypad )", KeypadLeftBrace 184 "Keypad {", KeypadRightBrace 185 "Keypad }",
    KeypadTab 186 "Keypad Tab", KeypadBackspace 187 "Keypad Backspace", KeypadA 188 "Keypad A", KeypadB 189 "Keypad B",
    KeypadC 190 "Keypad C", KeypadD 191 "Keypad D", KeypadE 192 "Keypad E", KeypadF 193 "Keypad F",
    KeypadXor 194 "Keypad XOR", KeypadPower 195 "Keypad ^", KeypadPercent 196 "Keypad %", KeypadLess 197 "Keypad <",
    KeypadGreater 198 "Keypad >", KeypadAmpersand 199 "Keypad &", KeypadDoubleAmpersand 200 "Keypad &&",
    KeypadBar 201 "Keypad |", KeypadDoubleBar 202 "Keypad ||", KeypadColon 203 "Keypad :", KeypadHash 204 "Keypad #",
    KeypadSpace 205 "Keypad Space", KeypadAt 206 "Keypad @", KeypadExclamation 207 "Keypad !",
    KeypadMemStore 208 "Keypad MemStore", KeypadMemRecall 209 "Keypad MemRecall", KeypadMemClear 210 "Keypad MemClear",
    KeypadMemAdd 211 "Keypad MemAdd", KeypadMemSubtract 212 "Keypad MemSubtract",
    KeypadMemMultiply 213 "Keypad MemMultiply", KeypadMemDivide 214 "Keypad MemDivide",
    KeypadPlusMinus 215 "Keypad +/-", KeypadClear 216 "Keypad Clear", KeypadClearEntry 217 "Keypad ClearEntry",
    KeypadBinary 218 "Keypad Binary", KeypadOctal 219 "Keypad Octal", KeypadDecimal 220 "Keypad Decimal",
    KeypadHexadecimal 221 "Keypad Hexadecimal", LeftCtrl 224 "Left Ctrl", LeftShift 225 "Left Shift",
    LeftAlt 226 "Left Alt", LeftGui 227 "Left GUI", RightCtrl 228 "Right Ctrl", RightShift 229 "Right Shift",
    RightAlt 230 "Right Alt", RightGui 231 "Right GUI", ModeSwitch 257 "ModeSwitch", AudioNext 258 "AudioNext",
    AudioPrev 259 "AudioPrev", AudioStop 260 "AudioStop", AudioPlay 261 "AudioPlay", AudioMute 262 "AudioMute",
    MediaSelect 263 "MediaSelect", Www 264 "WWW", Mail 265 "Mail", Calculator 266 "Calculator", Computer 267 "Computer",
    AcSearch 268 "AC Search", AcHome 269 "AC Home", AcBack 270 "AC Back", AcForward 271 "AC Forward",
    AcStop 272 "AC Stop", AcRefresh 273 "AC Refresh", AcBookmarks 274 "AC Bookmarks",
    BrightnessDown 275 "BrightnessDown", BrightnessUp 276 "BrightnessUp", DisplaySwitch 277 "DisplaySwitch",
    KbdIllumToggle 278 "KBDIllumToggle", KbdIllumDown 279 "KBDIllumDown", KbdIllumUp 280 "KBDIllumUp",
    Eject 281 "Eject", Sleep 282 "Sleep", App1 283 "App1", App2 284 "App2", AudioRewind 285 "AudioRewind",
    AudioFastForward 286 "AudioFastForward", SoftLeft 287 "SoftLeft", SoftRight 288 "SoftRight", Call 289 "Call",
    EndCall 290 "EndCall",
}

/// The W3C codes that differ from our identifiers in more than a prefix.
#[rustfmt::skip]
const WEB_CODES: [(&str, Key); 25] = [
    ("Enter", Key::Return), ("Equal", Key::Equals), ("BracketLeft", Key::LeftBracket),
    ("BracketRight", Key::RightBracket), ("Quote", Key::Apostrophe), ("Backquote", Key::Grave),
    ("NumpadSubtract", Key::KeypadMinus), ("NumpadAdd", Key::KeypadPlus), ("NumpadDecimal", Key::KeypadPeriod),
    ("NumpadEqual", Key::KeypadEquals), ("IntlBackslash", Key::NonUsBackslash), ("IntlRo", Key::International1),
    ("KanaMode", Key::International2), ("IntlYen", Key::International3), ("Convert", Key::International4),
    ("NonConvert", Key::International5), ("ContextMenu", Key::Application), ("ControlLeft", Key::LeftCtrl),
    ("ShiftLeft", Key::LeftShift), ("AltLeft", Key::LeftAlt), ("MetaLeft", Key::LeftGui),
    ("ControlRight", Key::RightCtrl), ("ShiftRight", Key::RightShift), ("AltRight", Key::RightAlt),
    ("MetaRight", Key::RightGui),
];

impl Key {
    /// One more than the highest scancode.
    pub(crate) const LIMIT: usize = Self::EndCall as usize + 1;

    /// Returns the key with this W3C `KeyboardEvent.code`, such as `KeyW`, `Digit1` or `ArrowUp`. Browsers and `winit`
    /// use those names.
    pub fn from_web_code(code: &str) -> Option<Self> {
        let renamed = WEB_CODES.iter().find(|(name, _)| *name == code).map(|&(_, key)| key);
        let prefixes = [("Key", ""), ("Digit", "Num"), ("Arrow", ""), ("Numpad", "Keypad"), ("Lang", "Language")];
        let identifier = prefixes.iter().find_map(|(web, ours)| Some(format!("{ours}{}", code.strip_prefix(web)?)));
        // A single character is a `KeyboardEvent.key`, which depends on the layout.
        let identifier = identifier.as_deref().or((code.len() > 1).then_some(code));
        renamed.or_else(|| Self::ALL.iter().copied().find(|key| Some(key.identifier()) == identifier))
    }

    /// The character that the key types on a US layout, without Shift.
    pub(crate) fn us_letter(self) -> Option<char> {
        match self.name().as_bytes() {
            &[letter] => Some(letter.to_ascii_lowercase().into()),
            _ => None,
        }
    }
}

/// The name in scripts and saved bindings: SDL's, spelled out where it holds their punctuation (`Comma`).
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.name().contains([',', '#', '=']) { self.identifier() } else { self.name() })
    }
}

/// From SDL's name (`Left Shift`) or the variant's (`LeftShift`), in any case.
impl FromStr for Key {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = &name.split_whitespace().collect::<Vec<_>>().join(" ");
        let named = |key: &Self| name.eq_ignore_ascii_case(key.name()) || name.eq_ignore_ascii_case(key.identifier());
        let hint = "use SDL's scancode names, such as A, Return, Escape, Space, Right or Left Shift";
        Self::ALL.iter().copied().find(named).ok_or_else(|| Error::unknown("key", name, hint))
    }
}
