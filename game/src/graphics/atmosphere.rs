use crate::catalog::{find_entry, load_toml};
use engine::{Assets, Color, ColorTransform, Result};
use serde::Deserialize;

/// A time of day and its weather. `lights.toml` describes the fields.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Atmosphere {
    sky: [u32; 4],
    shade: u32,
    haze: u32,
    ambient: u32,
    cloud_color: u32,
    pub clouds: [f32; 3],
    #[serde(default)]
    sun_color: u32,
    #[serde(default)]
    pub sun: [f32; 3],
    #[serde(default)]
    pub stars: f32,
    #[serde(default)]
    pub aurora: f32,
    #[serde(default)]
    pub bloom: f32,
    #[serde(default)]
    pub shadows: bool,
}

impl Atmosphere {
    pub fn load(assets: &Assets, name: &str) -> Result<Self> {
        find_entry(&load_toml(assets, "lights.toml")?, "light", name)
    }

    /// Loads each of `names`, reading the file once.
    pub fn load_sequence(assets: &Assets, names: &[&str]) -> Result<Vec<Self>> {
        let entries = load_toml(assets, "lights.toml")?;
        names.iter().map(|name| find_entry(&entries, "light", name)).collect()
    }

    pub fn get_ambient_color(&self) -> Color {
        Color::hex(self.ambient)
    }

    pub fn get_cloud_color(&self) -> Color {
        Color::hex(self.cloud_color)
    }

    pub fn get_sun_color(&self) -> Color {
        Color::hex(self.sun_color)
    }

    pub fn get_horizon_color(&self) -> Color {
        Color::hex(self.sky[3])
    }

    /// Returns the colour of land at `distance`, from 0 for the nearest mountains to 1 for the farthest.
    pub fn compute_haze_color(&self, distance: f32) -> Color {
        Color::hex(self.shade).lerp(Color::hex(self.haze), distance)
    }

    /// Returns the map from red, green, blue and black to the sky's four colours, so one gradient serves every sky.
    pub fn create_sky_transform(&self) -> ColorTransform {
        let [top, upper, lower, horizon] = self.sky.map(to_channels);
        let create_row = |i: usize| [top[i] - horizon[i], upper[i] - horizon[i], lower[i] - horizon[i], horizon[i]];
        ColorTransform { rows: [0, 1, 2].map(create_row) }
    }

    /// Returns the map from a backdrop's range of luminance to the colours of its nearest and farthest mountains.
    pub fn create_backdrop_transform(&self, [darkest, lightest]: [f32; 2]) -> ColorTransform {
        let (near, far, weights) =
            (to_channels(self.shade), to_channels(self.haze), ColorTransform::saturation(0.0).rows[0]);
        let create_row = |channel: usize| {
            let gain = (far[channel] - near[channel]) / (lightest - darkest);
            [weights[0] * gain, weights[1] * gain, weights[2] * gain, near[channel] - darkest * gain]
        };
        ColorTransform { rows: [0, 1, 2].map(create_row) }
    }

    /// Interpolates toward `other` by `t`, from 0 to 1.
    pub fn blend_with(&self, other: &Self, t: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * t;
        let mix_color = |from, to| u32::from_be_bytes(Color::hex(from).lerp(Color::hex(to), t).into()) >> 8;
        Self {
            sky: [0, 1, 2, 3].map(|index| mix_color(self.sky[index], other.sky[index])),
            shade: mix_color(self.shade, other.shade),
            haze: mix_color(self.haze, other.haze),
            ambient: mix_color(self.ambient, other.ambient),
            cloud_color: mix_color(self.cloud_color, other.cloud_color),
            clouds: [0, 1, 2].map(|index| mix(self.clouds[index], other.clouds[index])),
            sun_color: mix_color(self.sun_color, other.sun_color),
            sun: [0, 1, 2].map(|index| mix(self.sun[index], other.sun[index])),
            stars: mix(self.stars, other.stars),
            aurora: mix(self.aurora, other.aurora),
            bloom: mix(self.bloom, other.bloom),
            shadows: self.shadows,
        }
    }
}

fn to_channels(rgb: u32) -> [f32; 3] {
    [16, 8, 0].map(|shift| ((rgb >> shift) & 0xff) as f32 / 255.0)
}
