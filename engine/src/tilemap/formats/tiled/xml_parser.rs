//! A pull parser that visits each element once, so that no tree of a large file is ever built.

use super::{
    super::{ReadResult, truncate_text},
    MAX_RECORDS,
    records::Record,
    xml_tokenizer::{Token, Tokenizer, describe_syntax_error},
};
use std::{borrow::Cow, ops::Range};

pub struct Parser<'a> {
    tokenizer: Tokenizer<'a>,
    record_count: usize,
}

#[derive(Default)]
pub struct Element<'a> {
    name: &'a str,
    /// In the tokenizer's attributes, which keep them until its parent's next child is read.
    attribute_indices: Range<usize>,
    /// The number of open elements inside it. An empty element is never entered.
    depth: usize,
    /// Its character data since its last child. Complete once `next_child` has returned `None`.
    pub text: Cow<'a, str>,
    pub preserves_whitespace: bool,
}

/// Calls `read` with the root of `text`, which must be named `root_name`. Errors get the current line number.
pub fn parse<'a, T>(
    text: &'a str,
    root_name: &str,
    read: impl FnOnce(&mut Parser<'a>, Element<'a>) -> ReadResult<T>,
) -> ReadResult<T> {
    let mut parser = Parser { tokenizer: Tokenizer::new(text), record_count: 0 };
    let result = parser.next_child(&mut Element::default()).and_then(|root| match root {
        Some(root) if root.get_name() == root_name => read(&mut parser, root),
        Some(root) => Err(format!("expected a Tiled <{root_name}>, and found <{}>", truncate_text(root.get_name()))),
        None => Err(describe_syntax_error("it has no element")),
    });
    result.map_err(|cause| {
        let preceding = text.bytes().take(text.len() - parser.tokenizer.remaining.len());
        format!("line {}: {cause}", preceding.filter(|&byte| byte == b'\n').count() + 1)
    })
}

impl<'a> Parser<'a> {
    /// Returns the next child of `parent`. Any unread content of the previous child is skipped.
    #[inline]
    pub fn next_child(&mut self, parent: &mut Element<'a>) -> ReadResult<Option<Element<'a>>> {
        let tokenizer = &mut self.tokenizer;
        while tokenizer.open_names.len() >= parent.depth {
            let (is_direct, first_attribute) =
                (tokenizer.open_names.len() == parent.depth, parent.attribute_indices.end);
            tokenizer.attributes.truncate(first_attribute);
            // Skipping indentation halves the number of tokens.
            match tokenizer.read_token(!parent.preserves_whitespace)? {
                Token::Start(name) if is_direct => {
                    parent.text = Cow::default();
                    let attribute_indices = first_attribute..tokenizer.attributes.len();
                    return Ok(Some(Element {
                        name,
                        attribute_indices,
                        depth: parent.depth + 1,
                        ..Element::default()
                    }));
                }
                Token::Text(text) if is_direct && parent.text.is_empty() => parent.text = text,
                Token::Text(text) if is_direct && !text.is_empty() => parent.text.to_mut().push_str(&text),
                Token::EndOfFile => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Reads the rest of `element`, and returns its character data.
    pub fn read_text(&mut self, mut element: Element<'a>) -> ReadResult<Cow<'a, str>> {
        element.preserves_whitespace = true;
        while self.next_child(&mut element)?.is_some() {}
        Ok(element.text)
    }

    /// Creates a record from the attributes of `element`.
    #[inline]
    pub fn read_attributes<T: Record>(&mut self, element: &Element) -> ReadResult<T> {
        self.record_count += 1;
        if self.record_count > MAX_RECORDS {
            return Err(format!("it is over the limit of {MAX_RECORDS} XML elements"));
        }
        let mut record = T::default();
        self.visit_attributes(element, |name, value| record.set_attribute(name, value))?;
        Ok(record)
    }

    #[inline]
    pub fn visit_attributes(
        &self,
        element: &Element,
        mut visit: impl FnMut(&str, &str) -> ReadResult<()>,
    ) -> ReadResult<()> {
        for attribute in &self.tokenizer.attributes[element.attribute_indices.clone()] {
            visit(attribute.name, &attribute.get_value()?).map_err(|cause| format!("<{}>: {cause}", element.name))?;
        }
        Ok(())
    }

    pub fn find_attribute(&self, element: &Element, name: &str) -> ReadResult<Option<Cow<'a, str>>> {
        let mut attributes = self.tokenizer.attributes[element.attribute_indices.clone()].iter();
        attributes.find(|attribute| attribute.name == name).map(|attribute| attribute.get_value()).transpose()
    }
}

impl<'a> Element<'a> {
    #[inline]
    pub fn get_name(&self) -> &'a str {
        self.name
    }
}
