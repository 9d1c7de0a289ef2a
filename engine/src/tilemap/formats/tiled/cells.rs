//! Decodes the cells of tile layers.

use super::{
    super::ReadResult,
    csv::CsvReader,
    records::{CellData, LayerRecord},
    scalar::{require, select_keyword},
};
use crate::tilemap::{Grid, grid::CHUNK_SIDE};
use base64::{Engine, read::DecoderReader};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::{
    borrow::Cow,
    io::{self, Read},
};

/// A rectangle of encoded cells: a whole layer, or a chunk of an infinite one.
pub struct Block<'a> {
    pub first_cell: [i32; 2],
    pub cell_counts: [u32; 2],
    data: &'a CellData<'a>,
}

#[derive(Clone, Copy)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstandard,
}

pub fn list_blocks<'a>(layer: &'a LayerRecord, is_infinite: bool) -> ReadResult<Vec<Block<'a>>> {
    let create_block = |[column, row]: [Option<i32>; 2], column_count, row_count, data| {
        let cell_counts = [require("width", column_count)?, require("height", row_count)?];
        Ok(Block { first_cell: [column.unwrap_or(0), row.unwrap_or(0)], cell_counts, data })
    };
    let has_own_cells = match &layer.data {
        CellData::Absent => false,
        CellData::Text(text) => !(is_infinite && text.trim_ascii().is_empty()),
        CellData::Ids(_) => true,
    };
    if has_own_cells && layer.chunks.is_empty() {
        let first_cell =
            [layer.start_column.or(layer.x.map(|x| x as i32)), layer.start_row.or(layer.y.map(|y| y as i32))];
        return Ok(vec![create_block(first_cell, layer.column_count, layer.row_count, &layer.data)?]);
    }
    let chunks = layer.chunks.iter();
    chunks
        .map(|chunk| create_block([chunk.column, chunk.row], chunk.column_count, chunk.row_count, &chunk.data))
        .collect()
}

/// The caller has checked the size of each block.
pub fn decode_layer(layer: &LayerRecord, is_infinite: bool) -> ReadResult<Grid> {
    let is_base64 = select_keyword("encoding", layer.encoding.as_deref(), &[("csv", false), ("base64", true)])?;
    let compressions = [
        ("", Compression::None),
        ("zlib", Compression::Zlib),
        ("gzip", Compression::Gzip),
        ("zstd", Compression::Zstandard),
    ];
    // Creating an inflater takes longer than decoding a chunk, so all chunks share one.
    let (mut grid, mut inflater) = (Grid::default(), None);
    for block in list_blocks(layer, is_infinite)? {
        match block.data {
            CellData::Absent => return Err(block.describe_wrong_count("fewer")),
            CellData::Ids(ids) => block.decode_ids(&mut grid, ids)?,
            CellData::Text(text) if is_base64 => {
                let compression = select_keyword("compression", layer.compression.as_deref(), &compressions)?;
                block.decode_binary(&mut grid, text, compression, &mut inflater)?;
            }
            CellData::Text(text) => block.decode_csv(&mut grid, text)?,
        }
    }
    Ok(grid)
}

pub fn decode_base64(text: &str) -> ReadResult<Vec<u8>> {
    create_base64_engine().decode(&*remove_whitespace(text)).map_err(|cause| format!("this is not Base64: {cause}"))
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn create_base64_engine() -> impl Engine {
    base64::engine::Simd::standard(Default::default())
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn create_base64_engine() -> impl Engine {
    base64::engine::general_purpose::STANDARD
}

/// Tiled writes Base64 as one line, but other tools wrap it.
fn remove_whitespace(text: &str) -> Cow<'_, str> {
    let text = text.trim_ascii();
    let has_whitespace = text.bytes().fold(u8::MAX, u8::min) <= b' ';
    if has_whitespace { text.split_ascii_whitespace().collect() } else { text.into() }
}

impl Block<'_> {
    fn decode_ids(&self, grid: &mut Grid, mut ids: &[u32]) -> ReadResult<()> {
        self.fill_grid(grid, |cells| {
            cells.copy_from_slice(ids.split_off(..cells.len()).ok_or_else(|| self.describe_wrong_count("fewer"))?);
            Ok(())
        })?;
        if ids.is_empty() { Ok(()) } else { Err(self.describe_wrong_count("more")) }
    }

    fn decode_csv(&self, grid: &mut Grid, text: &str) -> ReadResult<()> {
        let mut reader = CsvReader::new(text);
        self.fill_grid(grid, |cells| {
            reader.read_ids(cells)?.then_some(()).ok_or_else(|| self.describe_wrong_count("fewer"))
        })?;
        if reader.is_finished() { Ok(()) } else { Err(self.describe_wrong_count("more")) }
    }

    fn decode_binary(
        &self,
        grid: &mut Grid,
        text: &str,
        compression: Compression,
        inflater: &mut Option<ZlibDecoder<io::Cursor<Vec<u8>>>>,
    ) -> ReadResult<()> {
        match compression {
            Compression::None => self.decode_stream(
                grid,
                &mut DecoderReader::new(remove_whitespace(text).as_bytes(), &create_base64_engine()),
            ),
            Compression::Zlib => {
                let inflater = inflater.get_or_insert_with(|| ZlibDecoder::new(io::Cursor::default()));
                inflater.reset(io::Cursor::new(decode_base64(text)?));
                self.decode_stream(grid, inflater)
            }
            Compression::Gzip => self.decode_stream(grid, &mut GzDecoder::new(&decode_base64(text)?[..])),
            Compression::Zstandard => {
                let bytes = decode_base64(text)?;
                self.decode_stream(grid, &mut StreamingDecoder::new(&bytes[..]).map_err(describe_corruption)?)
            }
        }
    }

    fn decode_stream(&self, grid: &mut Grid, stream: &mut dyn Read) -> ReadResult<()> {
        let describe_error = |cause: io::Error| match cause.kind() {
            io::ErrorKind::UnexpectedEof => self.describe_wrong_count("fewer"),
            _ => describe_corruption(cause),
        };
        self.fill_grid(grid, |cells| {
            stream.read_exact(bytemuck::cast_slice_mut(cells)).map_err(describe_error)?;
            cells.iter_mut().for_each(|cell| *cell = u32::from_le(*cell));
            Ok(())
        })?;
        // Reading to the end also verifies the stream's checksum.
        if stream.read(&mut [0]).map_err(describe_error)? > 0 { Err(self.describe_wrong_count("more")) } else { Ok(()) }
    }

    /// Stores the block one row of chunks at a time, so that no second copy of all its cells is held.
    fn fill_grid(&self, grid: &mut Grid, mut decode: impl FnMut(&mut [u32]) -> ReadResult<()>) -> ReadResult<()> {
        let ([column, row], [column_count, row_count]) =
            (self.first_cell, self.cell_counts.map(|count| count as usize));
        let mut cells = Vec::new();
        for band_start in (0..row_count).step_by(CHUNK_SIDE as usize) {
            cells.resize(column_count * (row_count - band_start).min(CHUNK_SIDE as usize), 0);
            decode(&mut cells)?;
            grid.write_block(column, row + band_start as i32, column_count, &cells);
        }
        Ok(())
    }

    fn describe_wrong_count(&self, comparison: &str) -> String {
        format!("it has {comparison} cells than its {} x {}", self.cell_counts[0], self.cell_counts[1])
    }
}

fn describe_corruption(cause: impl std::fmt::Display) -> String {
    format!("its Base64 or compressed data is corrupt: {cause}")
}
