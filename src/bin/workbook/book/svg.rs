//! A figure as HTML.
//!
//! An SVG file can hold scripts, styles and links, which must not act on the book. So only one made
//! of plain shapes and text becomes a part of the page, where its text can be found and its colours
//! follow the theme. Any other goes in as an image, in which a browser runs and fetches nothing.

use crate::html::escape;

const ELEMENTS: &str = "svg g rect circle ellipse line polyline polygon path text tspan";
const ATTRIBUTES: &str = "xmlns viewBox width height x y dx dy x1 y1 x2 y2 cx cy r rx ry points d \
                          fill stroke opacity stroke-width stroke-dasharray font-family font-size \
                          font-weight text-anchor transform";

/// The HTML of the file `svg`, or else why it is refused.
pub fn render(svg: &str, caption: &str) -> Result<String, String> {
    if !svg.contains("<svg") || !svg.contains("http://www.w3.org/2000/svg") {
        return Err("it has no `<svg xmlns=\"http://www.w3.org/2000/svg\" …>`".into());
    }
    if is_plain(svg.trim()) == Some(true) {
        return Ok(svg.trim().into());
    }
    let encode = |byte: u8| match byte {
        b'%' | b'#' | b'"' | b'&' | b'<' | b'>' | ..b' ' | 127.. => format!("%{byte:02X}"),
        _ => char::from(byte).into(),
    };
    let (data, caption) = (svg.bytes().map(encode).collect::<String>(), escape(caption));
    Ok(format!("<img src=\"data:image/svg+xml,{data}\" alt=\"{caption}\">"))
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// Whether it is one `svg` element, well nested, with only the elements and attributes above.
fn is_plain(svg: &str) -> Option<bool> {
    let mut open = Vec::new();
    for (rank, piece) in svg.strip_prefix('<')?.split('<').enumerate() {
        let (tag, _text) = piece.split_once('>')?;
        let inside = tag.strip_suffix('/').unwrap_or(tag);
        let (name, attributes) = inside.split_once(' ').unwrap_or((inside, ""));
        let fits = match tag.strip_prefix('/') {
            Some(closed) => open.pop() == Some(closed),
            None => {
                let in_place = if rank == 0 { name == "svg" } else { !open.is_empty() };
                open.extend((inside == tag).then_some(name));
                in_place && is_among(ELEMENTS, name) && are_plain(attributes)?
            }
        };
        if !fits {
            return Some(false);
        }
    }
    Some(open.is_empty() && svg.ends_with("</svg>"))
}

fn are_plain(mut attributes: &str) -> Option<bool> {
    while !attributes.trim_ascii().is_empty() {
        let (name, rest) = attributes.trim_ascii_start().split_once("=\"")?;
        let (value, rest) = rest.split_once('"')?;
        // Without brackets, a colour cannot be a `url(…)`.
        let is_safe = |sign: char| {
            sign.is_ascii_alphanumeric()
                || " #.,-:/%".contains(sign)
                || name == "transform" && "()".contains(sign)
        };
        if !is_among(ATTRIBUTES, name) || !value.chars().all(is_safe) {
            return Some(false);
        }
        attributes = rest;
    }
    Some(true)
}
