//! What the first bytes of a picture say of it. Only browsers decode pictures.

use imagesize::{Compression, ImageType};
use quick_xml::events::Event;

/// The media type of a picture made of pixels, if browsers show it. It need not be the one that its name says.
pub fn raster_type(bytes: &[u8]) -> Option<&'static str> {
    Some(match imagesize::image_type(bytes).ok()? {
        ImageType::Png => "image/png",
        ImageType::Jpeg => "image/jpeg",
        ImageType::Gif => "image/gif",
        ImageType::Webp => "image/webp",
        ImageType::Bmp => "image/bmp",
        ImageType::Heif(Compression::Av1) => "image/avif",
        _ => return None,
    })
}

/// A picture's width and height in pixels.
pub fn image_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let Ok(size) = imagesize::blob_size(bytes) else { return svg_size(bytes) };
    Some([size.width.try_into().ok()?, size.height.try_into().ok()?])
}

fn svg_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let mut reader = quick_xml::Reader::from_str(str::from_utf8(bytes).ok()?);
    let root = loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => break tag,
            Event::Eof => return None,
            _ => {}
        }
    };
    let length = |name| root.try_get_attribute(name).ok()??.value.trim_end_matches("px").parse().ok();
    Some([length("width")?, length("height")?])
}
