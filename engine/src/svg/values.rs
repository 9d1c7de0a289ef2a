//! Converts property values to the older syntax that `usvg` reads, and rejects those that it would misread.

use super::css::split_top_level;
use color::{ColorSpaceTag, DynamicColor, HueDirection, Srgb};
use std::{borrow::Cow, str::FromStr};
use svgtypes::{Length, LengthListParser, NumberListParser, Paint, PathParser, Transform};

/// The most `var()` references that one value may expand, and the most colour functions that may nest.
const MAX_EXPANSIONS: usize = 32;

/// Returns `None` if `value` is not valid for the property or attribute `name`.
pub fn normalize_value<'a>(name: &str, value: &'a str) -> Option<Cow<'a, str>> {
    let value = value.trim();
    let is_valid = match name {
        _ if value == "inherit" => true,
        "fill" | "stroke" | "color" | "stop-color" | "flood-color" | "lighting-color" => return normalize_paint(value),
        "transform" | "gradientTransform" | "patternTransform" => return normalize_transform(value),
        "x" | "y" | "x1" | "y1" | "x2" | "y2" | "cx" | "cy" | "r" | "rx" | "ry" | "width" | "height" | "offset"
        | "opacity" | "fill-opacity" | "stroke-opacity" | "stop-opacity" | "stroke-width" | "stroke-dashoffset" => {
            value == "auto" || Length::from_str(value).is_ok()
        }
        "stroke-dasharray" => value == "none" || LengthListParser::from(value).all(|length| length.is_ok()),
        _ => true,
    };
    is_valid.then_some(value.into())
}

/// Returns whether the attribute is an outline with a syntax error, which is drawn only up to the error.
pub fn is_truncated_outline(name: &str, value: &str) -> bool {
    match name {
        "d" => PathParser::from(value).any(|segment| segment.is_err()),
        "points" => NumberListParser::from(value.trim()).any(|number| number.is_err()),
        _ => false,
    }
}

/// Replaces each `var()` by the value that `find_variable` returns, or else by its fallback.
pub fn substitute_variables<'a>(value: &str, find_variable: impl Fn(&str) -> Option<&'a str>) -> Option<String> {
    let mut value = value.to_owned();
    for _ in 0..MAX_EXPANSIONS {
        let Some(start) = value.find("var(") else { return Some(value) };
        let call = split_top_level(&value[start..], ')').next()?;
        let arguments = &call["var(".len()..];
        let (name, fallback) =
            arguments.split_once(',').map_or((arguments, None), |(name, fallback)| (name, Some(fallback)));
        let replacement = find_variable(name.trim()).or(fallback)?.trim();
        value = [&value[..start], replacement, value.get(start + call.len() + 1..)?].concat();
    }
    None
}

fn normalize_paint(value: &str) -> Option<Cow<'_, str>> {
    let value = match parse_call(value, "light-dark") {
        Some(arguments) => arguments[0],
        None => value,
    };
    if value.eq_ignore_ascii_case("currentcolor") {
        return Some("currentColor".into());
    }
    if let Some((url, fallback)) =
        value.split_once(')').filter(|(url, rest)| url.starts_with("url(") && !rest.is_empty())
    {
        let fallback = parse_color(fallback, 0).map_or(fallback.into(), format_color);
        return Some(format!("{url}) {}", fallback.trim()).into());
    }
    parse_color(value, 0)
        .map(|color| format_color(color).into())
        .or_else(|| Paint::from_str(value).ok().map(|_| value.into()))
}

fn format_color(color: DynamicColor) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array()))
}

fn parse_color(text: &str, depth: usize) -> Option<DynamicColor> {
    let text = Some(text.trim()).filter(|_| depth < MAX_EXPANSIONS)?;
    if let Some(arguments) = parse_call(text, "light-dark") {
        return parse_color(arguments[0], depth + 1);
    }
    let Some(arguments) = parse_call(text, "color-mix") else { return color::parse_color(text).ok() };
    let [method, first, second] = arguments[..] else { return None };
    let mut words = method.strip_prefix("in")?.split_whitespace();
    let space = ColorSpaceTag::from_str(words.next()?).ok()?;
    let hue_direction = match words.next() {
        Some("longer") => HueDirection::Longer,
        Some("increasing") => HueDirection::Increasing,
        Some("decreasing") => HueDirection::Decreasing,
        _ => HueDirection::Shorter,
    };
    let [(first, first_weight), (second, second_weight)] = [first, second].map(split_percentage);
    let first_weight = first_weight.unwrap_or(second_weight.map_or(0.5, |weight| 1.0 - weight));
    let second_weight = second_weight.unwrap_or(1.0 - first_weight);
    let total = Some(first_weight + second_weight).filter(|&total| total > 0.0)?;
    let mix = parse_color(first, depth + 1)?.interpolate(parse_color(second, depth + 1)?, space, hue_direction);
    Some(mix.eval(second_weight / total).multiply_alpha(total.min(1.0)))
}

/// Separates `red 30%` or `30% red` into the colour and a fraction.
fn split_percentage(text: &str) -> (&str, Option<f32>) {
    let parse_fraction = |word: &str| Some(word.strip_suffix('%')?.parse::<f32>().ok()? / 100.0);
    let trailing = text.rsplit_once(' ').map(|(color, word)| (color, parse_fraction(word)));
    let leading = text.split_once(' ').map(|(word, color)| (color, parse_fraction(word)));
    trailing.into_iter().chain(leading).find(|parts| parts.1.is_some()).unwrap_or((text, None))
}

/// Returns the arguments, at least one, if `text` is a call of `function`.
fn parse_call<'a>(text: &'a str, function: &str) -> Option<Vec<&'a str>> {
    let arguments = text.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')?;
    Some(split_top_level(arguments, ',').map(str::trim).collect())
}

/// CSS transforms have units and single-axis functions, which the attribute's syntax lacks.
fn normalize_transform(value: &str) -> Option<Cow<'_, str>> {
    if Transform::from_str(value).is_ok() {
        return Some(value.into());
    }
    let convert_argument = |argument: &str| {
        let units = [("px", 1.0), ("deg", 1.0), ("turn", 360.0), ("rad", 1.0_f64.to_degrees()), ("", 1.0)];
        units.into_iter().find_map(|(unit, factor)| {
            Some((argument.trim().strip_suffix(unit)?.parse::<f64>().ok()? * factor).to_string())
        })
    };
    let convert_call = |call: &str| {
        let (function, arguments) = call.trim().split_once('(')?;
        let arguments = arguments.split(',').map(convert_argument).collect::<Option<Vec<_>>>()?.join(" ");
        Some(match function {
            "translateX" => format!("translate({arguments} 0)"),
            "translateY" => format!("translate(0 {arguments})"),
            "scaleX" => format!("scale({arguments} 1)"),
            "scaleY" => format!("scale(1 {arguments})"),
            _ => format!("{function}({arguments})"),
        })
    };
    let calls = value.split_terminator(')').filter(|&call| call != "none").map(convert_call);
    calls.collect::<Option<String>>().filter(|text| Transform::from_str(text).is_ok()).map(Cow::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn css_colors_become_hexadecimal() {
        for (text, expected) in [
            ("rgb(255 0 0 / 20%)", "#ff000033"),
            ("hsl(120deg 100% 50%)", "#00ff00ff"),
            ("hwb(240 0% 0%)", "#0000ffff"),
            ("oklch(100% 0 0)", "#ffffffff"),
            ("color(display-p3 0 0 0)", "#000000ff"),
            ("light-dark(rgb(0, 0, 255), red)", "#0000ffff"),
            ("color-mix(in srgb, red 20%, blue)", "#3300ccff"),
            ("color-mix(in srgb, 20% red, transparent)", "#ff000033"),
            ("url(#a) RebeccaPurple", "url(#a) #663399ff"),
            ("currentcolor", "currentColor"),
            ("none", "none"),
        ] {
            assert_eq!(normalize_value("fill", text).as_deref(), Some(expected), "{text}");
        }
        assert_eq!(normalize_value("fill", "reddish"), None);
    }

    #[test]
    fn css_transforms_lose_their_units() {
        let normalized = normalize_value("transform", "translateY(4px) rotate(0.25turn)");
        assert_eq!(normalized.as_deref(), Some("translate(0 4)rotate(90)"));
        assert_eq!(normalize_value("transform", "translate(50%, 0)"), None);
    }

    #[test]
    fn variables_nest_and_fall_back_and_a_cycle_is_invalid() {
        let find_variable = |name: &str| {
            [("--a", "var(--b, 1)"), ("--loop", "var(--loop)")]
                .into_iter()
                .find(|entry| entry.0 == name)
                .map(|entry| entry.1)
        };
        assert_eq!(
            substitute_variables("rgb(var(--a), var(--c, calc(2)), 3)", find_variable).as_deref(),
            Some("rgb(1, calc(2), 3)")
        );
        assert_eq!(
            ["var(--loop)", "var(--c)", "var(--a"].map(|text| substitute_variables(text, find_variable)),
            [None, None, None]
        );
    }
}
