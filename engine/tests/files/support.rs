use engine::{
    Assets, Color,
    display::{Canvas, Image, Window},
};

pub const RED: Color = Color::hex(0xff0000);
pub const GREEN: Color = Color::hex(0x00ff00);
pub const BLUE: Color = Color::hex(0x0000ff);

/// The bytes of a PNG file.
pub fn png(width: u32, height: u32, color: impl FnMut(u32, u32) -> Color) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    Image::from_fn(width, height, color).unwrap().save(file.path()).unwrap();
    std::fs::read(file.path()).unwrap()
}

/// The colour that tells a pixel's place in a picture.
pub fn mark(x: u32, y: u32) -> Color {
    Color::rgb(x as u8, y as u8, 200)
}

pub fn assets(texts: &[(&str, &str)], pictures: &[(&str, Vec<u8>)]) -> Assets {
    texts.iter().map(|&(name, text)| (name, text.as_bytes().to_vec())).chain(pictures.iter().cloned()).collect()
}

/// What real GL makes of some draws, over black.
pub fn render(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut canvas = Canvas::new((width, height));
    canvas.clear(Color::BLACK);
    draw(&mut canvas);
    Window::offscreen([width, height]).unwrap().capture(&canvas).unwrap()
}

#[track_caller]
pub fn assert_close(actual: Color, expected: Color, tolerance: u8) {
    let differences = <[u8; 4]>::from(actual).into_iter().zip(<[u8; 4]>::from(expected)).map(|(a, b)| a.abs_diff(b));
    assert!(differences.max() <= Some(tolerance), "{actual} is not {expected}");
}

#[track_caller]
pub fn assert_refused<T>(result: engine::Result<T>, words: &[&str]) {
    let Err(error) = result else { panic!("it loaded, instead of failing with {words:?}") };
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{words:?} are not all in: {error}");
}

/// A file in the folder `samples`. Fuzzing starts from the same ones.
pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Gives `load` a file, and then seeded damaged copies: cut short, with bytes changed, and with extreme numbers. Some
/// of those must load, and some be refused.
#[track_caller]
pub fn damage<T>(file: &[u8], mut load: impl FnMut(Vec<u8>) -> engine::Result<T>) {
    const NUMBERS: [&str; 9] = ["0", "-1", "65536", "2147483647", "-2147483648", "4294967295", "1e38", "1e-38", "NaN"];
    load(file.into()).unwrap();
    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(7), [0; 2]);
    let digits: Vec<_> = (0..file.len()).filter(|&at| file[at].is_ascii_digit()).collect();
    for round in 0..1500 {
        let (mut copy, at) = (file.to_vec(), random.usize(..file.len()));
        match (round % 5, random.choice(&digits)) {
            (0, _) => copy.truncate(at),
            (1, _) => copy[at] = random.u8(..),
            (2, _) => copy[at] = file[random.usize(..file.len())],
            (_, Some(&at)) if file.is_ascii() => _ = copy.splice(at..=at, NUMBERS[random.usize(..9)].bytes()),
            _ => copy[at..].iter_mut().take(random.usize(1..5)).for_each(|byte| *byte = [0, 255][round % 2]),
        }
        outcomes[usize::from(load(copy).is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 0), "{outcomes:?}");
}
