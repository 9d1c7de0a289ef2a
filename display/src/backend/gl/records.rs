//! The frame's records on the GPU: one buffer, which the vertex shader reads as a buffer texture.

use super::{
    batch::RecordCounts,
    state::{PAGE_UNIT, RECORDS_UNIT, generate_object, get_integer},
};
use crate::{
    Error, Result,
    display_list::{Quad, flag},
};
use bytemuck::Zeroable;
use gl::types::{GLint, GLuint};
use std::{mem::MaybeUninit, ops::Range, ptr, slice};

/// One quad for each instance would leave most of a GPU's vertex lanes idle. Mesa's software rasteriser detects
/// rectangles only in instances of at most 170.
pub(super) const QUADS_PER_INSTANCE: u32 = 170;
const TEXELS_PER_RECORD: usize = 2;
/// A buffer of up to this many records is kept however few are used.
const RETAINED_CAPACITY: usize = 1 << 15;

pub(super) struct RecordBuffer {
    vertex_array: GLuint,
    /// The index pattern, the vertex indices and the records.
    buffers: [GLuint; 3],
    texture: GLuint,
    /// The driver's limit, which OpenGL 3.3 allows to be as low as 32,768.
    pub max_record_count: usize,
    capacity: usize,
    first_extension: usize,
    /// The records of a frame that exceeds `max_record_count`, which is uploaded in chunks. Otherwise it is empty.
    oversized_frame: Vec<Quad>,
}

impl RecordBuffer {
    pub fn new() -> Self {
        let list_corners = |quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner);
        let indices: Vec<u16> = (0..QUADS_PER_INSTANCE as u16).flat_map(list_corners).collect();
        let vertices: Vec<u32> = (0..4 * QUADS_PER_INSTANCE).collect();
        let (vertex_array, texture) = (generate_object(gl::GenVertexArrays), generate_object(gl::GenTextures));
        let buffers = [(); 3].map(|()| generate_object(gl::GenBuffers));
        let contents: [(_, &[u8]); 2] = [
            (gl::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&indices)),
            (gl::ARRAY_BUFFER, bytemuck::cast_slice(&vertices)),
        ];
        unbind_buffer_texture();
        // SAFETY: the context is current, the objects are ours, and GL copies each slice, whose length it is given.
        unsafe {
            gl::BindVertexArray(vertex_array);
            for (buffer, (target, bytes)) in buffers.into_iter().zip(contents) {
                gl::BindBuffer(target, buffer);
                gl::BufferData(target, bytes.len() as _, bytes.as_ptr().cast(), gl::STATIC_DRAW);
            }
            // `gl_VertexID` would do, but a compatibility profile may draw nothing unless attribute 0 is enabled.
            gl::EnableVertexAttribArray(0);
            gl::VertexAttribIPointer(0, 1, gl::INT, 0, ptr::null());
        }
        let max_record_count = get_integer(gl::MAX_TEXTURE_BUFFER_SIZE) as usize / TEXELS_PER_RECORD;
        Self {
            vertex_array,
            buffers,
            texture,
            max_record_count,
            capacity: 0,
            first_extension: 0,
            oversized_frame: Vec::new(),
        }
    }

    /// Lets `write` fill the frame's records: directly in GPU memory, unless they exceed the driver's limit.
    pub fn write_frame(&mut self, counts: RecordCounts, write: impl FnOnce(&mut [MaybeUninit<Quad>])) -> Result<()> {
        let record_count = counts.quad_count + counts.extension_count;
        if counts.quad_count.max(counts.extension_count) > Quad::MAX_COUNT {
            return Err(Error::TooManyDraws {
                count: counts.quad_count.max(counts.extension_count),
                limit: Quad::MAX_COUNT,
            });
        }
        self.first_extension = counts.quad_count;
        self.oversized_frame.clear();
        if record_count == 0 {
            write(&mut []);
        } else if record_count <= self.max_record_count {
            self.upload(record_count, write)?;
        } else {
            // One more, since a chunk copies the record after each extension too.
            self.oversized_frame.resize(record_count + 1, Quad::zeroed());
            // SAFETY: the layouts are equal, and `write` stores only initialised records.
            write(unsafe { slice::from_raw_parts_mut(self.oversized_frame.as_mut_ptr().cast(), record_count) });
        }
        Ok(())
    }

    fn upload(&mut self, record_count: usize, write: impl FnOnce(&mut [MaybeUninit<Quad>])) -> Result<()> {
        let is_resized = !(record_count..=(8 * record_count).max(RETAINED_CAPACITY)).contains(&self.capacity);
        unbind_buffer_texture();
        // SAFETY: the context is current. The mapping holds `record_count` records, is aligned for any GL type, and is
        // ours alone until it is unmapped.
        unsafe {
            gl::BindBuffer(gl::TEXTURE_BUFFER, self.buffers[2]);
            if is_resized {
                self.capacity = (record_count + record_count / 2).min(self.max_record_count);
                gl::BufferData(
                    gl::TEXTURE_BUFFER,
                    (self.capacity * size_of::<Quad>()) as _,
                    ptr::null(),
                    gl::STREAM_DRAW,
                );
            }
            // Invalidation lets the driver return other storage while the GPU still reads the previous contents.
            let access = gl::MAP_WRITE_BIT | gl::MAP_INVALIDATE_BUFFER_BIT;
            let memory = gl::MapBufferRange(gl::TEXTURE_BUFFER, 0, (record_count * size_of::<Quad>()) as _, access);
            if memory.is_null() {
                self.capacity = 0;
                return Err(Error::System(format!("the GL driver cannot map a buffer of {record_count} records")));
            }
            write(slice::from_raw_parts_mut(memory.cast(), record_count));
            gl::UnmapBuffer(gl::TEXTURE_BUFFER);
            gl::ActiveTexture(gl::TEXTURE0 + RECORDS_UNIT);
            gl::BindTexture(gl::TEXTURE_BUFFER, self.texture);
            if is_resized {
                // Some drivers keep the texture on the buffer's old storage until it is attached again.
                gl::TexBuffer(gl::TEXTURE_BUFFER, gl::RGBA32UI, self.buffers[2]);
            }
            gl::ActiveTexture(gl::TEXTURE0 + PAGE_UNIT);
        }
        Ok(())
    }

    /// Draws `quads` with the current program, whose `rl_range` is at `range_location`.
    pub fn draw_quads(&mut self, quads: &Range<u32>, range_location: GLint) -> Result<()> {
        if self.oversized_frame.is_empty() {
            self.draw_uploaded(quads.clone(), self.first_extension, range_location);
            return Ok(());
        }
        let frame = std::mem::take(&mut self.oversized_frame);
        let (all_quads, extensions) = frame.split_at(self.first_extension);
        for chunk in all_quads[quads.start as usize..quads.end as usize].chunks(self.max_record_count / 3) {
            self.upload(3 * chunk.len(), |records| {
                for (index, quad) in chunk.iter().enumerate() {
                    records[index].write(Quad { flags_and_index: quad.get_flags() | (2 * index as u32) << 8, ..*quad });
                    if quad.has_any_flag(flag::EXTENDED) {
                        records[chunk.len() + 2 * index..][..2]
                            .write_copy_of_slice(&extensions[quad.get_index()..][..2]);
                    }
                }
            })?;
            self.draw_uploaded(0..chunk.len() as u32, chunk.len(), range_location);
        }
        self.oversized_frame = frame;
        Ok(())
    }

    fn draw_uploaded(&self, quads: Range<u32>, first_extension: usize, range_location: GLint) {
        let count = quads.end - quads.start;
        let (index_count, instance_count) = (6 * count.min(QUADS_PER_INSTANCE), count.div_ceil(QUADS_PER_INSTANCE));
        // SAFETY: the context is current, and the index buffer holds `QUADS_PER_INSTANCE` quads.
        unsafe {
            gl::BindVertexArray(self.vertex_array);
            gl::Uniform3i(range_location, quads.start as _, count as _, (first_extension * TEXELS_PER_RECORD) as _);
            gl::DrawElementsInstanced(
                gl::TRIANGLES,
                index_count as _,
                gl::UNSIGNED_SHORT,
                ptr::null(),
                instance_count as _,
            );
        }
    }

    pub fn delete(&self) {
        // SAFETY: the context is current, and the objects are ours.
        unsafe {
            gl::DeleteVertexArrays(1, &self.vertex_array);
            gl::DeleteTextures(1, &self.texture);
            gl::DeleteBuffers(3, self.buffers.as_ptr());
        }
    }
}

/// Call this before modifying any buffer: Apple's driver can crash if a buffer texture is bound then.
pub(super) fn unbind_buffer_texture() {
    // SAFETY: the context is current.
    unsafe {
        gl::ActiveTexture(gl::TEXTURE0 + RECORDS_UNIT);
        gl::BindTexture(gl::TEXTURE_BUFFER, 0);
        gl::ActiveTexture(gl::TEXTURE0 + PAGE_UNIT);
    }
}
