//! Plays a sheet through a sprite: all its frames in order, or one of its tags.

use engine::{Origin, Result, Sheet, Sprite, State, Tag, vec2};

pub struct Player {
    pub sheet: Sheet,
    pub sprite: Sprite,
    /// 0 for all frames, and then each tag.
    pub selection: usize,
    /// The sheet's index for the sprite's frame 0.
    first: usize,
}

impl Player {
    /// Plays all frames, in a loop that starts at `first`.
    pub fn new(sheet: Sheet, first: usize) -> Result<Self> {
        Ok(Self { sprite: create_looping_sprite(&sheet, first)?, sheet, selection: 0, first })
    }

    pub fn get_tag(&self) -> Option<&Tag> {
        self.sheet.tags().get(self.selection.checked_sub(1)?)
    }

    pub fn get_frame_index(&self) -> usize {
        (self.first + self.sprite.frame_index()) % self.sheet.frames().len()
    }

    /// Starts the selection that lies `steps` on from this one.
    pub fn step_tags(&mut self, steps: isize) -> Result<()> {
        self.selection = wrap_index(self.selection, steps, self.sheet.tags().len() + 1);
        (self.first, self.sprite) = match self.get_tag() {
            Some(tag) => (tag.frames.start, create_sprite(self.sheet.state(&tag.name)?)),
            None => (0, create_looping_sprite(&self.sheet, 0)?),
        };
        Ok(())
    }

    /// Leaves any tag for the frame that lies `steps` on in the file.
    pub fn step_frames(&mut self, steps: isize) -> Result<()> {
        (self.first, self.selection) = (wrap_index(self.get_frame_index(), steps, self.sheet.frames().len()), 0);
        self.sprite = create_looping_sprite(&self.sheet, self.first)?;
        Ok(())
    }
}

fn wrap_index(index: usize, steps: isize, count: usize) -> usize {
    (index as isize + steps).rem_euclid(count as isize) as usize
}

fn create_looping_sprite(sheet: &Sheet, first: usize) -> Result<Sprite> {
    let (before, after) = sheet.frames().split_at(first);
    Ok(create_sprite(State::from_frames([after, before].concat())?))
}

/// Places the frames' corners at the origin, whatever their pivots.
fn create_sprite(state: State<()>) -> Sprite {
    let mut sprite = Sprite::from(state);
    sprite.origin = Origin::Point(vec2(0.0, 0.0));
    sprite
}
