use super::Slice;
use crate::{Error, PlayOrder, Result, Sprite, SpriteFrame, State};
use display::Filter;
use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

/// The most frames in all tags together.
const MAX_TAGGED_FRAMES: usize = 1 << 20;

/// Frames, with the tags that make animations of them and the slices that give them pivots and hit boxes.
///
/// A frame's pivot comes from the slice called `pivot` or `origin`, or else from the first slice that has one. Its
/// hit box is the slice called `hitbox`, `hit` or `collision`.
///
/// ```no_run
/// use engine::{Assets, Sheet, Sprite};
///
/// let sheet = Sheet::load(&Assets::folder("assets"), "hero.aseprite")?;
/// let mut hero = sheet.sprite()?; // a state for each tag
/// hero.set_state("run")?;
///
/// #[derive(Clone, Debug, PartialEq)]
/// enum Pose { Idle, Land }
/// let hero = Sprite::new(Pose::Idle, sheet.state("idle")?).with(Pose::Land, sheet.state("land")?.then(Pose::Idle))?;
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    frames: Vec<SpriteFrame>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    /// One for each frame, or none.
    pub(super) frame_names: Vec<String>,
    /// TexturePacker's `animations`: lists of frames, in any order.
    pub(super) sequences: Vec<(String, Vec<usize>)>,
    pub(super) warnings: Vec<String>,
}

/// A named run of a sheet's frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// The numbers of its frames.
    pub frames: Range<usize>,
    /// Its direction.
    pub order: PlayOrder,
    /// How many passes it plays; 0 is for ever.
    pub repeat: u32,
}

impl Tag {
    /// The frame numbers of one cycle, in the order of play.
    pub fn cycle(&self) -> impl Iterator<Item = usize> {
        self.order.cycle(self.frames.len()).map(|frame| self.frames.start + frame)
    }
}

impl Sheet {
    /// Whether so many frames and these tags make a sheet. A loader may ask before it unpacks the frames.
    pub(super) fn check(frames: usize, tags: &[Tag]) -> Result<(), String> {
        if frames == 0 {
            return Err("it has no frames".into());
        }
        if let Some(tag) = tags.iter().find(|tag| tag.frames.is_empty() || tag.frames.end > frames) {
            let (name, from, to, last) = (&tag.name, tag.frames.start, tag.frames.end - 1, frames - 1);
            return Err(format!("the tag {name:?} runs from frame {from} to {to}, and the frames are 0 to {last}"));
        }
        if tags.iter().map(|tag| tag.frames.len()).sum::<usize>() > MAX_TAGGED_FRAMES {
            return Err(format!("its tags are over the limit of {MAX_TAGGED_FRAMES} frames in all"));
        }
        Ok(())
    }

    pub(super) fn new(
        frames: Vec<SpriteFrame>,
        mut tags: Vec<Tag>,
        slices: Vec<Slice>,
        mut warnings: Vec<String>,
    ) -> Result<Self, String> {
        Self::check(frames.len(), &tags)?;
        let mut names = HashSet::new();
        tags.retain(|tag| {
            let is_first = names.insert(tag.name.clone());
            if !is_first {
                warnings.push(format!("two tags are named {:?}: the first is used", tag.name));
            }
            is_first
        });
        let mut sheet = Self { frames, tags, slices, frame_names: Vec::new(), sequences: Vec::new(), warnings };
        let called = |names| sheet.slices.iter().position(|slice| slice.is_called(names));
        let pivot = called(&["pivot", "origin"]).or_else(|| sheet.slices.iter().position(Slice::has_pivot));
        let hit_box = called(&["hitbox", "hit", "collision"]);
        pivot.into_iter().for_each(|slice| sheet.set_pivots(slice));
        hit_box.into_iter().for_each(|slice| sheet.set_hit_boxes(slice));
        Ok(sheet)
    }

    /// Its frames, in the file's order. There is at least one.
    pub fn frames(&self) -> &[SpriteFrame] {
        &self.frames
    }

    /// The frame that a JSON sheet lists under this name.
    pub fn frame(&self, name: &str) -> Option<&SpriteFrame> {
        self.frames.get(self.frame_names.iter().position(|other| other == name)?)
    }

    /// Its tags, in the file's order. Of two with one name, only the first.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// Its slices, in the file's order.
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    /// Returns what the loader dropped or replaced, such as a tag whose frames were not exported.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The state that plays a tag, or one of TexturePacker's `animations`, or else shows the frame of this name.
    ///
    /// # Errors
    /// If nothing has that name.
    pub fn state<Id>(&self, name: &str) -> Result<State<Id>> {
        if let Some(tag) = self.tags.iter().find(|tag| tag.name == name) {
            self.play_tag(tag)
        } else if let Some((_, frames)) = self.sequences.iter().find(|sequence| sequence.0 == name) {
            self.play(frames.iter().copied())
        } else if let Some(frame) = self.frame(name) {
            State::from_frames([frame.clone()])
        } else {
            let tags: Vec<_> = self.tags.iter().map(|tag| &tag.name).collect();
            Err(Error::Sprite(format!("the sheet has no tag or frame called {name:?}; its tags are {tags:?}")))
        }
    }

    /// A sprite with a state for each tag and each of TexturePacker's `animations`. A sheet with neither gives one
    /// state, `"all"`, which loops over every frame.
    ///
    /// # Errors
    /// If an animation has a tag's name, or no frames.
    pub fn sprite(&self) -> Result<Sprite<String>> {
        let tags = self.tags.iter().map(|tag| Ok((tag.name.clone(), self.play_tag(tag)?)));
        let sequences = self.sequences.iter().map(|(name, list)| Ok((name.clone(), self.play(list.iter().copied())?)));
        let mut states = tags.chain(sequences).collect::<Result<Vec<_>>>()?;
        if states.is_empty() {
            states.push(("all".into(), self.play(0..self.frames.len())?));
        }
        Sprite::from_states(states)
    }

    /// Returns one [`sprite`](Self::sprite) for each state, by name, which starts in that state. It suits a sheet that
    /// holds many characters and props: clone a sprite for each instance.
    ///
    /// # Errors
    /// As [`sprite`](Self::sprite).
    pub fn create_sprites(&self) -> Result<HashMap<String, Sprite<String>>> {
        let template = self.sprite()?;
        let mut sprites: HashMap<_, _> = template.states().map(|name| (name.clone(), template.clone())).collect();
        sprites.iter_mut().try_for_each(|(name, sprite)| sprite.set_state(name.as_str()))?;
        Ok(sprites)
    }

    /// With the frames' pivots taken from this slice: its own pivot, or else its middle.
    ///
    /// # Errors
    /// If there is no such slice.
    pub fn with_pivot(mut self, slice: &str) -> Result<Self> {
        self.set_pivots(self.slice_called(slice)?);
        Ok(self)
    }

    /// With this slice as the frames' hit box.
    ///
    /// # Errors
    /// If there is no such slice.
    pub fn with_hit_box(mut self, slice: &str) -> Result<Self> {
        self.set_hit_boxes(self.slice_called(slice)?);
        Ok(self)
    }

    /// With its frames sampled this way.
    #[must_use]
    pub fn with_filter(mut self, filter: Filter) -> Self {
        for frame in &mut self.frames {
            frame.texture = frame.texture.clone().with_filter(filter);
        }
        self
    }

    fn play<Id>(&self, frames: impl Iterator<Item = usize>) -> Result<State<Id>> {
        State::from_frames(frames.map(|frame| self.frames[frame].clone()))
    }

    fn play_tag<Id>(&self, tag: &Tag) -> Result<State<Id>> {
        Ok(self.play(tag.frames.clone())?.order(tag.order).repeat(tag.repeat))
    }

    fn slice_called(&self, name: &str) -> Result<usize> {
        let slice = self.slices.iter().position(|slice| slice.name == name);
        slice.ok_or_else(|| Error::Sprite(format!("the sheet has no slice called {name:?}")))
    }

    fn set_pivots(&mut self, slice: usize) {
        for (number, frame) in self.frames.iter_mut().enumerate() {
            let key = self.slices[slice].at(number);
            frame.pivot = key.map(|key| key.pivot.unwrap_or(key.bounds.center())).or(frame.pivot);
        }
    }

    fn set_hit_boxes(&mut self, slice: usize) {
        for (number, frame) in self.frames.iter_mut().enumerate() {
            // Where the artist hid the slice, nothing hits.
            frame.hit_box = Some(self.slices[slice].at(number).map(|key| key.bounds).unwrap_or_default());
        }
    }
}
