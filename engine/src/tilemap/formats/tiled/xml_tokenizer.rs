//! Splits XML into tags and character data.
//!
//! `quick-xml` scans each tag three times, which is most of the time for a file of objects. So tags are scanned here,
//! once, and it reads everything between them.

use super::super::{ReadResult, truncate_text};
use quick_xml::{
    Reader, XmlVersion,
    escape::resolve_xml_entity,
    events::{BytesRef, Event, attributes},
    name::QName,
};
use std::{borrow::Cow, fmt::Display};

/// The most attributes of one element. Tiled writes fewer than 30.
const MAX_ATTRIBUTE_COUNT: usize = 1024;
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Tokenizer<'a> {
    /// The text that is not yet read.
    pub remaining: &'a str,
    /// The names of the open elements.
    pub open_names: Vec<&'a str>,
    /// Each start tag appends its own.
    pub attributes: Vec<Attribute<'a>>,
}

pub enum Token<'a> {
    /// A start tag or an empty element, with its name.
    Start(&'a str),
    End,
    /// Character data, which is empty for a comment or a declaration.
    Text(Cow<'a, str>),
    EndOfFile,
}

#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub name: &'a str,
    raw_value: &'a str,
    /// Whether `raw_value` has no reference or control character.
    is_plain: bool,
}

impl<'a> Attribute<'a> {
    #[inline]
    pub fn get_value(&self) -> ReadResult<Cow<'a, str>> {
        if self.is_plain {
            return Ok(self.raw_value.into());
        }
        let attribute = attributes::Attribute { key: QName(self.name), value: self.raw_value.into() };
        attribute.normalized_value(XmlVersion::Implicit1_0).map_err(describe_syntax_error)
    }
}

impl<'a> Tokenizer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { remaining: text, open_names: Vec::new(), attributes: Vec::new() }
    }

    #[inline]
    pub fn read_token(&mut self, skips_whitespace: bool) -> ReadResult<Token<'a>> {
        if skips_whitespace {
            self.remaining = self.remaining.trim_ascii_start();
        }
        match self.remaining.as_bytes() {
            [] if self.open_names.is_empty() => Ok(Token::EndOfFile),
            [] => Err(describe_syntax_error("it ends inside an element")),
            [b'<', b'/', ..] => self.read_end_tag().map(|()| Token::End),
            [b'<', byte, ..] if !matches!(byte, b'!' | b'?') => self.read_start_tag().map(Token::Start),
            _ => self.read_text().map(Token::Text),
        }
    }

    #[inline]
    fn read_start_tag(&mut self) -> ReadResult<&'a str> {
        let ((name, mut rest), first_attribute) = (split_name(&self.remaining[1..]), self.attributes.len());
        let describe_error = |cause| describe_syntax_error(format_args!("<{}> {cause}", truncate_text(name)));
        loop {
            rest = rest.trim_ascii_start();
            if let Some(after) = rest.strip_prefix('>') {
                self.open_names.push(name);
                self.remaining = after;
                return Ok(name);
            } else if let Some(after) = rest.strip_prefix("/>") {
                self.remaining = after;
                return Ok(name);
            } else if self.attributes.len() - first_attribute == MAX_ATTRIBUTE_COUNT {
                return Err(format!("<{}> is over the limit of {MAX_ATTRIBUTE_COUNT} attributes", truncate_text(name)));
            }
            let Some((attribute, after)) = split_attribute(rest) else {
                self.remaining = rest;
                return Err(describe_error("is not closed, or has an attribute that is not written name=\"value\""));
            };
            self.attributes.push(attribute);
            rest = after;
        }
    }

    #[inline]
    fn read_end_tag(&mut self) -> ReadResult<()> {
        let (rest, expected) = (&self.remaining[2..], self.open_names.pop());
        let after = expected.and_then(|name| rest.strip_prefix(name)?.trim_ascii_start().strip_prefix('>'));
        self.remaining = after.ok_or_else(|| {
            let expected = expected.map_or("a start tag".into(), |name| format!("</{}>", truncate_text(name)));
            describe_syntax_error(format_args!(
                "expected {expected}, and found </{}",
                truncate_text(split_name(rest).0)
            ))
        })?;
        Ok(())
    }

    fn read_text(&mut self) -> ReadResult<Cow<'a, str>> {
        // A new reader would drop this character.
        if let Some(after) = self.remaining.strip_prefix(BYTE_ORDER_MARK) {
            self.remaining = after;
            return Ok(BYTE_ORDER_MARK.into());
        }
        let mut reader = Reader::from_str(self.remaining);
        let event = reader.read_event().map_err(describe_syntax_error)?;
        self.remaining = &self.remaining[reader.buffer_position() as usize..];
        match event {
            Event::Text(text) => Ok(text.xml10_content()),
            Event::CData(text) => Ok(text.xml10_content()),
            Event::GeneralRef(reference) => resolve_reference(&reference),
            _ => Ok(Cow::default()),
        }
    }
}

#[inline(always)]
fn split_name(text: &str) -> (&str, &str) {
    const DELIMITERS: u64 = 1 << b'\t' | 1 << b'\n' | 1 << b'\r' | 1 << b' ' | 1 << b'/' | 1 << b'=' | 1 << b'>';
    text.split_at(text.bytes().position(|byte| byte < 64 && DELIMITERS >> byte & 1 != 0).unwrap_or(text.len()))
}

#[inline(always)]
fn split_attribute(text: &str) -> Option<(Attribute<'_>, &str)> {
    let (name, rest) = split_name(text);
    let (quote, rest) = match rest.strip_prefix("=\"") {
        Some(rest) => (b'"', rest),
        None => {
            let rest = rest.trim_ascii_start().strip_prefix('=')?.trim_ascii_start();
            (*rest.as_bytes().first()?, rest.strip_prefix(['"', '\''])?)
        }
    };
    let mut is_plain = true;
    let length = rest.bytes().position(|byte| {
        is_plain &= byte >= b' ' && byte != b'&';
        byte == quote
    })?;
    (!name.is_empty()).then(|| (Attribute { name, raw_value: &rest[..length], is_plain }, &rest[length + 1..]))
}

/// Entities that a DTD declares are not expanded: Tiled writes none, and they could inflate a small file.
fn resolve_reference(reference: &BytesRef) -> ReadResult<Cow<'static, str>> {
    if let Some(character) = reference.resolve_char_ref().map_err(describe_syntax_error)? {
        return Ok(character.to_string().into());
    }
    let name = reference.xml10_content();
    resolve_xml_entity(&name)
        .map(Cow::from)
        .ok_or_else(|| format!("the XML entity {:?} is unknown", truncate_text(&name)))
}

pub fn describe_syntax_error(cause: impl Display) -> String {
    format!("this is not well-formed XML: {cause}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};

    /// Returns the tokens in a canonical form, in which each delimiter is a control character.
    fn tokenize(text: &str) -> ReadResult<String> {
        let (mut tokenizer, mut output) = (Tokenizer::new(text), String::new());
        loop {
            let depth = tokenizer.open_names.len();
            match tokenizer.read_token(false)? {
                Token::Start(name) => {
                    output += &format!("\x01{name}");
                    for attribute in tokenizer.attributes.drain(..) {
                        output += &format!("\x02{}\x03{}", attribute.name, attribute.get_value()?);
                    }
                    output += if tokenizer.open_names.len() > depth { "\x04" } else { "\x04\x05" };
                }
                Token::End => output += "\x05",
                Token::Text(text) => output += &text,
                Token::EndOfFile => return Ok(output),
            }
        }
    }

    #[test]
    fn every_form_of_tag_and_text_is_read() {
        let text = "<?xml version='1.0'?><!DOCTYPE a [<!ENTITY b '>'>]><a\n x = 'é>\"' y=\"&lt;\t&#10;\"><!-- <c> --><d/>\
            <e z=''\r\n/>\u{feff}f&amp;\r\n<![CDATA[<g>]]></a >";
        let expected = "\x01a\x02x\x03é>\"\x02y\x03< \n\x04\x01d\x04\x05\x01e\x02z\x03\x04\x05\u{feff}f&\n<g>\x05";
        assert_eq!(tokenize(text).unwrap(), expected);
    }

    #[test]
    fn malformed_tags_are_errors_that_name_the_cause() {
        let many_attributes = format!("<a{}/>", " b=''".repeat(MAX_ATTRIBUTE_COUNT + 1));
        let cases = [
            ("<a></ab>", "expected </a>, and found </ab"),
            ("</a>", "expected a start tag"),
            ("<a>", "ends inside an element"),
            ("<a b=1/>", "<a> is not closed, or has an attribute"),
            ("<a b='1/>", "<a> is not closed"),
            ("<a ='1'/>", "<a> is not closed"),
            ("<a>&b;</a>", "entity \"b\" is unknown"),
            (&many_attributes, "limit of 1024 attributes"),
        ];
        for (text, cause) in cases {
            assert!(tokenize(text).is_err_and(|message| message.contains(cause)), "{text}: {:?}", tokenize(text));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_ends_with_a_result(
            pieces in prop::collection::vec(select(&[
                "<", ">", "/", "<a", "</a", "<a>", " é='", "'", "\"", "=", " ", "&", "lt;", "<!--", "-->", "<?", "?>", "<![CDATA[", "]]>",
                "<!DOCTYPE", BYTE_ORDER_MARK,
            ][..]), 0..10),
        ) {
            let text = pieces.concat();
            prop_assert!(tokenize(&text).map_or(true, |output| output.len() <= text.len()));
        }
    }
}
