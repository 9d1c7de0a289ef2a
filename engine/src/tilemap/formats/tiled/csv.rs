//! Parses comma-separated tile ids. A large layer has millions, so commas are found 64 bytes at a time, and the digits
//! of a field are converted together.

use super::{
    super::{ReadResult, truncate_text},
    scalar::Scalar,
};

const EACH_BYTE: u64 = u64::MAX / 255;
const BLOCK_LENGTH: usize = 64;

pub struct CsvReader<'a> {
    text: &'a str,
    /// The start of the next field. It is past the end of the text after the last one.
    position: usize,
    /// The end of the last block that was searched for commas.
    block_end: usize,
    /// A bit for each comma of that block that has not been consumed.
    commas: u64,
}

impl<'a> CsvReader<'a> {
    pub fn new(text: &'a str) -> Self {
        // Some exporters end the last row with a comma too.
        Self { text: text.trim_ascii().trim_end_matches(','), position: 0, block_end: 0, commas: 0 }
    }

    pub fn is_finished(&self) -> bool {
        self.position >= self.text.len()
    }

    /// Fills `ids`, and returns false if the text has too few.
    pub fn read_ids(&mut self, ids: &mut [u32]) -> ReadResult<bool> {
        let Self { text, mut position, mut block_end, mut commas } = *self;
        for id in ids {
            if position >= text.len() {
                return Ok(false);
            }
            while commas == 0 {
                commas = find_commas(&text.as_bytes()[block_end..]);
                block_end += BLOCK_LENGTH;
            }
            let end = block_end - BLOCK_LENGTH + commas.trailing_zeros() as usize;
            commas &= commas - 1;
            *id = match parse_short_id(text.as_bytes(), position, end) {
                Some(id) => id,
                None => parse_any_id(text, position, end)?,
            };
            position = end + 1;
        }
        *self = Self { text, position, block_end, commas };
        Ok(true)
    }
}

/// Returns a bit for each comma in the first block of `text`. The end of the text counts as a comma.
#[inline]
fn find_commas(text: &[u8]) -> u64 {
    let block = text.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [b','; BLOCK_LENGTH];
        padded[..text.len()].copy_from_slice(text);
        padded
    });
    let is_comma = block.map(|byte| u8::from(byte == b','));
    // The multiplication gathers the low bit of each byte into the top byte.
    let gather_bits = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    is_comma.as_chunks().0.iter().rev().fold(0, |mask, bytes| mask << 8 | gather_bits(bytes))
}

/// The fast path: up to 8 digits, after at most one space or line feed.
#[inline]
fn parse_short_id(text: &[u8], start: usize, end: usize) -> Option<u32> {
    let length = end - start - usize::from(matches!(text[start], b' ' | b'\n'));
    let bytes = text[..end].last_chunk().filter(|_| (1..=8).contains(&length))?;
    let digits = (u64::from_le_bytes(*bytes) ^ (EACH_BYTE * u64::from(b'0'))) & u64::MAX << (64 - 8 * length);
    // Adding 0x76 sets the top bit of any byte that is over 9.
    if (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let quads = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(quads as u32 * 10_000 + (quads >> 32) as u32)
}

#[cold]
fn parse_any_id(text: &str, start: usize, end: usize) -> ReadResult<u32> {
    let field = text[start..end].trim_ascii();
    u32::parse(field).ok_or_else(|| {
        let number = text[..start].matches(',').count() + 1;
        format!("value {number} is {:?}, which is not a tile id", truncate_text(field))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_of_any_length_and_spacing_are_read_across_blocks_and_calls() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 1..200 {
            let expected: Vec<_> = (0..count).map(|_| random.u32(..) >> random.u32(0..32)).collect();
            let padding = ["", "", " ", "\n", "\r\n", &" ".repeat(150)].map(String::from);
            let text: String = expected.iter().map(|id| format!("{}{id},", padding[random.usize(0..6)])).collect();
            let (mut reader, mut actual) = (CsvReader::new(&text), vec![0; count]);
            actual.chunks_mut(7).for_each(|ids| assert_eq!(reader.read_ids(ids), Ok(true)));
            assert_eq!((actual, reader.is_finished(), reader.read_ids(&mut [0])), (expected, true, Ok(false)));
        }
    }

    #[test]
    fn a_field_that_is_no_id_is_named() {
        for field in ["", " ", "1:", "/1", "1é", "-1", "1 2", "4294967296"] {
            let error = CsvReader::new(&format!("12345678,{field},0")).read_ids(&mut [0; 3]).unwrap_err();
            assert!(error.starts_with("value 2 is"), "{error}");
        }
    }
}
