//! Escaping for SVG and HTML.

use quick_xml::escape::escape;

/// Text as it must stand in SVG or HTML. XML has no way to write most control characters.
pub fn markup_text(text: &str) -> String {
    escape(text.replace(char::is_control, " ")).into_owned()
}
