//! Parses AngelCode BMFont descriptors, in their text, XML and binary encodings.

use rustc_hash::FxHashMap;

/// A descriptor is rejected beyond this size. All of Unicode with dense kerning takes a few megabytes.
const MAX_FILE_SIZE: usize = 64 << 20;
/// The binary encoding stores a page's index in one byte.
const MAX_PAGE_COUNT: usize = 256;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Descriptor {
    pub size: f32,
    pub line_height: f32,
    pub base: f32,
    /// Whether each glyph uses only one channel of its page.
    pub is_packed: bool,
    pub page_names: Vec<String>,
    pub characters: Vec<Character>,
    pub kerning: FxHashMap<(u32, u32), f32>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Character {
    /// A code point, or `u32::MAX` for the glyph of missing characters.
    pub id: u32,
    pub region: [u32; 4],
    pub offset: [f32; 2],
    pub advance: f32,
    pub page: usize,
    /// A bit mask: 1 is blue, 2 green, 4 red and 8 alpha.
    pub channels: u8,
}

/// Whether `bytes` starts as a descriptor does. No TTF or OTF file starts with these bytes.
pub(in crate::text) fn is_descriptor(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    [&b"BMF"[..], b"<", b"info", b"common"].iter().any(|prefix| text.starts_with(prefix))
}

pub(super) fn parse_descriptor(bytes: &[u8]) -> Result<Descriptor, String> {
    if bytes.len() > MAX_FILE_SIZE {
        return Err(format!("the file has {} bytes, exceeding the limit of {MAX_FILE_SIZE}", bytes.len()));
    }
    let mut descriptor = Descriptor::default();
    if let Some(blocks) = bytes.strip_prefix(b"BMF") {
        descriptor.parse_binary(blocks)?;
    } else {
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if text.starts_with('<') { descriptor.parse_xml(text) } else { descriptor.parse_text(text) }?;
    }
    if descriptor.line_height <= 0.0 {
        return Err("the font has no `common` block with a positive `lineHeight`".into());
    }
    Ok(descriptor)
}

impl Descriptor {
    fn parse_xml(&mut self, text: &str) -> Result<(), String> {
        let document = roxmltree::Document::parse(text).map_err(|cause| cause.to_string())?;
        let mut elements = document.descendants().filter(roxmltree::Node::is_element);
        elements.try_for_each(|element| self.add_tag(element.tag_name().name(), |key| element.attribute(key)))
    }

    fn parse_text(&mut self, text: &str) -> Result<(), String> {
        let mut attributes = Vec::new();
        for (line, number) in text.lines().zip(1..) {
            let (tag, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
            attributes.clear();
            while let Some((key, after)) = rest.split_once('=') {
                let (value, after) = match after.strip_prefix('"') {
                    Some(quoted) => quoted.split_once('"'),
                    None => after.split_once(char::is_whitespace),
                }
                .unwrap_or((after, ""));
                attributes.push((key.rsplit(char::is_whitespace).next().unwrap_or(key), value));
                rest = after;
            }
            let get_attribute = |key: &str| attributes.iter().find(|(name, _)| *name == key).map(|(_, value)| *value);
            self.add_tag(tag, get_attribute).map_err(|cause| format!("line {number}: {cause}"))?;
        }
        Ok(())
    }

    fn add_tag<'a>(&mut self, tag: &str, get_attribute: impl Fn(&str) -> Option<&'a str>) -> Result<(), String> {
        // Distance-field generators write fractions where the format has integers.
        let get_number =
            |key: &str, default: Option<f64>| match get_attribute(key).map(str::trim).filter(|text| !text.is_empty()) {
                Some(text) => text
                    .parse()
                    .ok()
                    .filter(|number: &f64| number.abs() < 5e9)
                    .ok_or_else(|| format!("`{key}` of `{tag}` is {text:?}, not a number")),
                None => default.ok_or_else(|| format!("`{tag}` has no `{key}`")),
            };
        let (get_required, get_optional) = (|key| get_number(key, None), |key| get_number(key, Some(0.0)));
        match tag {
            "info" => self.size = get_optional("size")?.abs() as f32,
            "common" => {
                (self.line_height, self.is_packed) =
                    (get_required("lineHeight")? as f32, get_optional("packed")? != 0.0);
                self.base = get_number("base", Some(self.line_height.into()))? as f32;
            }
            "page" => {
                let index = get_optional("id")? as usize;
                if index >= MAX_PAGE_COUNT {
                    return Err(format!("the page id {index} exceeds the limit of {MAX_PAGE_COUNT} pages"));
                }
                self.page_names.resize(self.page_names.len().max(index + 1), String::new());
                self.page_names[index] = get_attribute("file").ok_or("`page` has no `file`")?.into();
            }
            "char" => self.characters.push(Character {
                id: get_required("id")? as i64 as u32,
                region: [get_optional("x")?, get_optional("y")?, get_optional("width")?, get_optional("height")?]
                    .map(|value| value as u32),
                offset: [get_optional("xoffset")? as f32, get_optional("yoffset")? as f32],
                advance: get_required("xadvance")? as f32,
                page: get_optional("page")? as usize,
                channels: get_optional("chnl")? as u8,
            }),
            "kerning" => {
                _ = self.kerning.insert(
                    (get_required("first")? as u32, get_required("second")? as u32),
                    get_required("amount")? as f32,
                )
            }
            _ => {}
        }
        Ok(())
    }

    fn parse_binary(&mut self, bytes: &[u8]) -> Result<(), String> {
        let Some((3, mut rest)) = bytes.split_first() else {
            return Err("only version 3 of the binary encoding is supported".into());
        };
        let read_u16 = |bytes: &[u8], offset: usize| u16::from_le_bytes([bytes[offset], bytes[offset + 1]]);
        let read_i16 = |bytes: &[u8], offset: usize| f32::from(read_u16(bytes, offset).cast_signed());
        let read_u32 = |bytes: &[u8], offset: usize| {
            u32::from(read_u16(bytes, offset)) | u32::from(read_u16(bytes, offset + 2)) << 16
        };
        while let Some((&block_type, after)) = rest.split_first() {
            let parts = after
                .split_at_checked(4)
                .and_then(|(length, after)| after.split_at_checked(read_u32(length, 0) as usize));
            let block;
            (block, rest) = parts.ok_or_else(|| format!("the file ends inside a block of type {block_type}"))?;
            match (block_type, block.len()) {
                (1, 2..) => self.size = read_i16(block, 0).abs(),
                // The specification numbers bits from the most significant, but some writers count from the least.
                (2, 11..) => {
                    (self.line_height, self.base, self.is_packed) =
                        (read_i16(block, 0), read_i16(block, 2), block[10] & 0x81 != 0)
                }
                (3, _) => {
                    let names = block.strip_suffix(&[0]).unwrap_or(block).split(|&byte| byte == 0).take(MAX_PAGE_COUNT);
                    self.page_names = names.map(|name| String::from_utf8_lossy(name).into()).collect();
                }
                (4, _) => self.characters.extend(block.as_chunks::<20>().0.iter().map(|record| Character {
                    id: read_u32(record, 0),
                    region: [4, 6, 8, 10].map(|offset| read_u16(record, offset).into()),
                    offset: [read_i16(record, 12), read_i16(record, 14)],
                    advance: read_i16(record, 16),
                    page: record[18].into(),
                    channels: record[19],
                })),
                (5, _) => self.kerning.extend(
                    block
                        .as_chunks::<10>()
                        .0
                        .iter()
                        .map(|record| ((read_u32(record, 0), read_u32(record, 4)), read_i16(record, 8))),
                ),
                _ => return Err(format!("a block of type {block_type} and {} bytes is not valid", block.len())),
            }
        }
        Ok(())
    }
}
