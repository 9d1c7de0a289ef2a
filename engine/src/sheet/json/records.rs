use common::{Rect, Vec2, vec2};
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess},
};
use std::{collections::BTreeMap, fmt};

/// The most frames in a sheet, which is also the most that Aseprite can save.
pub const MAX_FRAMES: usize = 65_535;

#[derive(Deserialize)]
pub struct SheetRecord {
    pub frames: Option<FrameList>,
    /// TexturePacker's format for Phaser 3 lists several pages.
    #[serde(default)]
    pub textures: Vec<PageRecord>,
    #[serde(default)]
    pub animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    pub meta: MetaRecord,
}

#[derive(Deserialize)]
pub struct PageRecord {
    pub image: Option<String>,
    pub frames: FrameList,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MetaRecord {
    pub image: Option<String>,
    #[serde(rename = "frameTags")]
    pub frame_tags: Vec<TagRecord>,
    pub slices: Vec<SliceRecord>,
    /// The other files of a TexturePacker multipack.
    #[serde(alias = "relatedMultiPacks")]
    pub related_multi_packs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameRecord {
    #[serde(default)]
    pub filename: String,
    /// Its width and height are those of the unrotated frame.
    pub frame: RectRecord,
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<RectRecord>,
    pub source_size: Option<RectRecord>,
    pub duration: Option<Count>,
    /// As fractions of the untrimmed size.
    pub pivot: Option<PointRecord>,
    pub anchor: Option<PointRecord>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct RectRecord {
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
    w: Length,
    h: Length,
}

#[derive(Clone, Copy, Deserialize)]
pub struct PointRecord {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
pub struct TagRecord {
    pub name: String,
    pub from: Count,
    pub to: Count,
    #[serde(default)]
    pub direction: Direction,
    #[serde(default)]
    pub repeat: Count,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
pub struct SliceRecord {
    pub name: String,
    pub keys: Vec<SliceKeyRecord>,
}

#[derive(Deserialize)]
pub struct SliceKeyRecord {
    pub frame: Count,
    pub bounds: RectRecord,
    pub center: Option<RectRecord>,
    pub pivot: Option<PointRecord>,
}

impl From<RectRecord> for Rect {
    fn from(rect: RectRecord) -> Self {
        Self::new(rect.x, rect.y, rect.w.0 as f32, rect.h.0 as f32)
    }
}

impl From<PointRecord> for Vec2 {
    fn from(point: PointRecord) -> Self {
        vec2(point.x, point.y)
    }
}

/// A number from 0 to `u32::MAX`. Aseprite writes some numbers as strings, such as a tag's `repeat`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub struct Length(f64);

impl TryFrom<serde_json::Value> for Length {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
        let number = number.filter(|number| (0.0..=u32::MAX.into()).contains(number));
        number.map(Self).ok_or_else(|| format!("{value} is not a number from 0 to {}", u32::MAX))
    }
}

/// A `Length` that is an integer. Some packers write `16.0`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Length")]
pub struct Count(pub u32);

impl TryFrom<Length> for Count {
    type Error = String;

    fn try_from(Length(number): Length) -> Result<Self, String> {
        if number.fract() == 0.0 { Ok(Self(number as u32)) } else { Err(format!("{number} is not an integer")) }
    }
}

/// The frames in file order, which a map would lose.
pub struct FrameList(pub Vec<FrameRecord>);

impl FrameList {
    fn push_frame<E: de::Error>(&mut self, frame: FrameRecord) -> Result<(), E> {
        self.0.push(frame);
        if self.0.len() > MAX_FRAMES {
            Err(E::custom(format!("it is over the limit of {MAX_FRAMES} frames")))
        } else {
            Ok(())
        }
    }
}

impl<'de> Deserialize<'de> for FrameList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> de::Visitor<'de> for FrameList {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a hash or an array of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(frame) = array.next_element()? {
            self.push_frame(frame)?;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut hash: A) -> Result<Self, A::Error> {
        while let Some((filename, frame)) = hash.next_entry()? {
            self.push_frame(FrameRecord { filename, ..frame })?;
        }
        Ok(self)
    }
}
