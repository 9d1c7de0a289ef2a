//! Aseprite's blend modes. Their colours are those of the W3C's "Compositing and Blending", on straight 8-bit alpha.

use std::array;

pub type Pixel = [u8; 4];
type Rgb = [f64; 3];

#[derive(Clone, Copy)]
pub enum Blend {
    Normal,
    /// From a channel of the backdrop and the same one of the source.
    ByChannel(fn(i32, i32) -> i32),
    /// From the backdrop's colour and the source's.
    ByColor(fn(Rgb, Rgb) -> Rgb),
}

impl Blend {
    /// From a mode's number in the file. Grey has no hue or saturation, so there the modes that use them are normal.
    pub fn new(mode: usize, is_grey: bool) -> Option<Self> {
        Some(match mode {
            0 => Self::Normal,
            1 => Self::ByChannel(scale),
            2 => Self::ByChannel(screen),
            3 => Self::ByChannel(|back, source| hard_light(source, back)),
            4 => Self::ByChannel(i32::min),
            5 => Self::ByChannel(i32::max),
            6 => Self::ByChannel(|back, source| divide(back, 255 - source)),
            7 => Self::ByChannel(|back, source| 255 - divide(255 - back, source)),
            8 => Self::ByChannel(hard_light),
            9 => Self::ByChannel(soft_light),
            10 => Self::ByChannel(|back, source| (back - source).abs()),
            11 => Self::ByChannel(|back, source| back + source - 2 * scale(back, source)),
            12..=15 if is_grey => Self::Normal,
            12 => Self::ByColor(|back, source| with_luminosity(with_saturation_of(source, back), back)),
            13 => Self::ByColor(|back, source| with_luminosity(with_saturation_of(back, source), back)),
            14 => Self::ByColor(|back, source| with_luminosity(source, back)),
            15 => Self::ByColor(with_luminosity),
            16 => Self::ByChannel(|back, source| (back + source).min(255)),
            17 => Self::ByChannel(|back, source| (back - source).max(0)),
            18 => Self::ByChannel(divide),
            _ => return None,
        })
    }

    /// Lays `source` over `target`, as far as the shorter goes.
    pub fn row(self, target: &mut [Pixel], source: impl Iterator<Item = Pixel>, opacity: u8) {
        for (back, source) in target.iter_mut().zip(source).filter(|(_, source)| source[3] > 0) {
            *back = self.pixel(*back, source, scale(source[3].into(), opacity.into()));
        }
    }

    #[inline]
    fn pixel(self, back: Pixel, source: Pixel, alpha: i32) -> Pixel {
        let plain = over(back, source, alpha);
        let [r, g, b] = match self {
            Self::ByChannel(mix) if back[3] > 0 => array::from_fn(|i| mix(back[i].into(), source[i].into()) as u8),
            Self::ByColor(mix) if back[3] > 0 => {
                let [back, source] = [back, source].map(|pixel| array::from_fn(|i| f64::from(pixel[i]) / 255.0));
                mix(back, source).map(|channel| (channel * 255.0) as u8)
            }
            _ => return plain,
        };
        // The thinner the backdrop, the less the mode shows.
        let (blended, cover) = (over(back, [r, g, b, 0], alpha), i32::from(back[3]));
        toward(toward(plain, blended, cover), blended, scale(cover, alpha))
    }
}

/// `a * b / 255`, rounded to the nearest.
#[inline]
pub fn scale(a: i32, b: i32) -> i32 {
    (a * b + 127).div_euclid(255)
}

/// The colour of `source`, at this alpha, over `back`.
#[inline]
fn over(back: Pixel, source: Pixel, alpha: i32) -> Pixel {
    if alpha == 255 || back[3] == 0 {
        return [source[0], source[1], source[2], alpha as u8];
    }
    let [back, source] = [back, source].map(|pixel| pixel.map(i32::from));
    let total = alpha + back[3] - scale(back[3], alpha);
    array::from_fn(|i| if i == 3 { total } else { back[i] + (source[i] - back[i]) * alpha / total } as u8)
}

fn toward(from: Pixel, to: Pixel, share: i32) -> Pixel {
    array::from_fn(|i| (i32::from(from[i]) + scale(i32::from(to[i]) - i32::from(from[i]), share)) as u8)
}

fn screen(back: i32, source: i32) -> i32 {
    back + source - scale(back, source)
}

fn divide(back: i32, source: i32) -> i32 {
    match back {
        0 => 0,
        _ if back >= source => 255,
        _ => (back * 255 + source / 2) / source,
    }
}

fn hard_light(back: i32, source: i32) -> i32 {
    if source < 128 { scale(back, 2 * source) } else { screen(back, 2 * source - 255) }
}

fn soft_light(back: i32, source: i32) -> i32 {
    let (back, push) = (f64::from(back) / 255.0, f64::from(source) / 127.5 - 1.0);
    let lightest = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let room = if push <= 0.0 { back * (1.0 - back) } else { lightest - back };
    ((back + push * room) * 255.0).round() as i32
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn with_luminosity(color: Rgb, model: Rgb) -> Rgb {
    let luminosity = |[r, g, b]: Rgb| 0.3 * r + 0.59 * g + 0.11 * b;
    let wanted = luminosity(model);
    let shifted = color.map(|channel| channel + wanted - luminosity(color));
    let (low, high) = extremes(shifted);
    let above_black = if low < 0.0 { wanted / (wanted - low) } else { 1.0 };
    let below_white = if high > 1.0 { (1.0 - wanted) / (high - wanted) } else { 1.0 };
    shifted.map(|channel| wanted + (channel - wanted) * above_black * below_white)
}

fn with_saturation_of(color: Rgb, model: Rgb) -> Rgb {
    let ((low, high), (model_low, model_high)) = (extremes(color), extremes(model));
    let stretch = if high > low { (model_high - model_low) / (high - low) } else { 0.0 };
    let mut result = color.map(|channel| (channel - low) * stretch);
    // Where two neighbouring channels tie for lowest, Aseprite leaves the first as it was. Artists see that, so do we.
    if let Some(tied) = (0..2).find(|&i| color[i] == low && color[i + 1] == low) {
        result[tied] = low;
    }
    result
}
