pub type Result<T> = std::result::Result<T, String>;

const CUT_SHORT: &str = "the file is cut short or damaged";

/// The unread rest of a file or a chunk. The methods have the specification's names for its little-endian types.
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        Ok(self.0.split_off(..count).ok_or(CUT_SHORT)?)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk().ok_or(CUT_SHORT)?;
        self.0 = rest;
        Ok(*array)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<usize> {
        self.array().map(u16::from_le_bytes).map(usize::from)
    }

    pub fn short(&mut self) -> Result<i32> {
        self.array().map(i16::from_le_bytes).map(i32::from)
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn long(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length)?).into())
    }

    /// A frame or a chunk: it starts with its size, which counts those four bytes too.
    pub fn block(&mut self) -> Result<Self> {
        let size = (self.dword()? as usize).checked_sub(4).ok_or(CUT_SHORT)?;
        self.take(size).map(Self)
    }
}
