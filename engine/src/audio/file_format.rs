//! Identifies an audio file by its content, and checks what Symphonia does not.

use std::{io::Cursor, sync::Arc};
use symphonia::{
    core::{errors::Error, formats::FormatReader, io::MediaSourceStream},
    default::formats,
};

/// A WAV encoder that writes to a pipe states a data length of at least this.
const MIN_PLACEHOLDER_LENGTH: usize = 0x7fff_0000;
/// Some encoders count the header in the data length, so a file may lack this many bytes.
const MAX_MISSING_BYTE_COUNT: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileFormat {
    Wav { frame_count: u64 },
    Ogg,
    Flac,
    Mp3,
}

/// The bytes of an audio file. Clones are cheap.
#[derive(Clone)]
pub(super) struct EncodedAudio {
    pub format: FileFormat,
    pub bytes: Arc<Vec<u8>>,
}

impl AsRef<[u8]> for EncodedAudio {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl EncodedAudio {
    pub fn new(mut bytes: Vec<u8>) -> Result<Self, String> {
        let tag_length = measure_id3_tags(&bytes);
        bytes.drain(..tag_length);
        let format = match bytes[..] {
            [b'R', b'I', b'F', b'F', _, _, _, _, ..] => inspect_wav(&mut bytes)?,
            [b'O', b'g', b'g', b'S', ..] => FileFormat::Ogg,
            [b'f', b'L', b'a', b'C', ..] => FileFormat::Flac,
            // Padding may follow an ID3 tag or precede the first frame.
            _ if tag_length > 0 || starts_with_mpeg_sync(&bytes) => FileFormat::Mp3,
            _ => return Err("the content is not WAV, Ogg Vorbis, FLAC or MP3".into()),
        };
        Ok(Self { format, bytes: Arc::new(bytes) })
    }

    pub fn open_reader(&self) -> Result<Box<dyn FormatReader>, String> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(self.clone())), Default::default());
        let options = Default::default();
        Ok(match self.format {
            FileFormat::Wav { .. } => Box::new(formats::WavReader::try_new(stream, options).map_err(describe_error)?),
            FileFormat::Ogg => Box::new(formats::OggReader::try_new(stream, options).map_err(describe_error)?),
            #[cfg(feature = "flac")]
            FileFormat::Flac => Box::new(formats::FlacReader::try_new(stream, options).map_err(describe_error)?),
            #[cfg(not(feature = "flac"))]
            FileFormat::Flac => return Err("a FLAC file needs the `flac` feature of `engine`".into()),
            #[cfg(feature = "mp3")]
            FileFormat::Mp3 => Box::new(formats::MpaReader::try_new(stream, options).map_err(describe_error)?),
            #[cfg(not(feature = "mp3"))]
            FileFormat::Mp3 => return Err("an MP3 file needs the `mp3` feature of `engine`".into()),
        })
    }
}

pub(super) fn describe_error(error: Error) -> String {
    match error {
        Error::IoError(_) => "the file is truncated".into(),
        Error::ResetRequired => "the file chains several Ogg streams: export it as one".into(),
        other => other.to_string(),
    }
}

pub(super) fn check_channel_count(count: usize) -> Result<(), String> {
    if matches!(count, 1 | 2) { Ok(()) } else { Err(format!("the file has {count} channels: export mono or stereo")) }
}

/// Returns the length of the ID3v2 tags that `bytes` starts with. Their content is never needed, and is often invalid.
fn measure_id3_tags(bytes: &[u8]) -> usize {
    let mut length = 0;
    while let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = bytes[length..].first_chunk::<10>() {
        let body_length = size.iter().fold(0, |sum, &byte| sum << 7 | usize::from(byte & 0x7f));
        let footer_length = if flags & 0x10 == 0 { 0 } else { 10 };
        length = (length + 10 + body_length + footer_length).min(bytes.len());
    }
    length
}

/// Whether the first byte that is not 0 starts the header of an MPEG Layer III frame.
fn starts_with_mpeg_sync(bytes: &[u8]) -> bool {
    let start = bytes.iter().position(|&byte| byte != 0).unwrap_or(0);
    matches!(bytes[start..], [0xff, second, ..] if second & 0xe6 == 0xe2)
}

/// Validates a WAV file, and repairs its RIFF length, which many encoders leave too small and players ignore.
fn inspect_wav(bytes: &mut [u8]) -> Result<FileFormat, String> {
    let actual_length = u32::try_from(bytes.len() - 8).unwrap_or(u32::MAX);
    let stated_length = u32::from_le_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]);
    bytes[4..8].copy_from_slice(&stated_length.max(actual_length).to_le_bytes());

    let find_chunk = |name| find_riff_chunk(bytes, name).ok_or(format!("the WAV file has no `{name}` chunk"));
    let fields = find_chunk("fmt ")?.1.first_chunk::<14>().ok_or("the file is truncated")?;
    let [channel_count, frame_length] = [2, 12].map(|at| usize::from(u16::from_le_bytes([fields[at], fields[at + 1]])));
    // Symphonia's arithmetic overflows on a large count.
    check_channel_count(channel_count)?;
    let (stated_length, data) = find_chunk("data")?;
    if stated_length < MIN_PLACEHOLDER_LENGTH && stated_length > data.len() + MAX_MISSING_BYTE_COUNT {
        return Err(format!("the file is truncated: it has {} of {stated_length} bytes of samples", data.len()));
    }
    Ok(FileFormat::Wav { frame_count: (stated_length.min(data.len()) / frame_length.max(1)) as u64 })
}

/// Returns the stated length of the chunk `name`, and all bytes after its header.
fn find_riff_chunk<'a>(bytes: &'a [u8], name: &str) -> Option<(usize, &'a [u8])> {
    let mut chunk = bytes.get(12..)?;
    loop {
        let length = u32::from_le_bytes(*chunk.get(4..)?.first_chunk()?) as usize;
        if chunk.starts_with(name.as_bytes()) {
            return Some((length, &chunk[8..]));
        }
        chunk = chunk[8..].get(length.checked_next_multiple_of(2)?..)?;
    }
}
