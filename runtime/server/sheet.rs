//! Sprite sheets: one picture with a row of frames for each thing that a piece does.

use base64::Engine;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::formats::{image_size, raster_type};
use crate::rules::{Diagnostic, Fault};

/// The rows lie in the order of these fields. One with no frames is not in the picture.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SpriteSheet {
    #[cfg_attr(test, ts(as = "String"))]
    pub art: Spanned<String>,
    /// The width and the height of a frame, in pixels.
    pub size: u32,
    idle: u32,
    #[serde(default)]
    walk: u32,
    #[serde(default)]
    strike: u32,
    /// The frame of `strike` on which the blow lands, from 1.
    lands: Option<u32>,
    /// How many frames the picture is across and down.
    #[serde(skip_deserializing)]
    grid: [u32; 2],
}

impl SpriteSheet {
    /// Measures its picture, and returns the first frame as an SVG, for cards and portraits.
    pub fn cut(&mut self, bytes: &[u8]) -> Result<String, Fault> {
        let (name, size) = (&self.art, self.size);
        let (Some(media_type), Some([width, height])) = (raster_type(bytes), image_size(bytes)) else {
            return Err(Diagnostic::new(format!("`{name}` cannot be a sheet")).help("save it as a PNG".to_owned()));
        };
        if size == 0 || width % size != 0 || height % size != 0 {
            let cause = format!("`{name}` is {width} by {height} pixels, which frames of {size} do not fill");
            return Err(Diagnostic::new(cause).help("`size` is the width and the height of one frame".to_owned()));
        }
        let [columns, rows] = [width / size, height / size];
        self.check_rows(columns, rows).map_err(Diagnostic::new)?;
        self.grid = [columns, rows];
        let data = base64::engine::general_purpose::STANDARD.encode(bytes);
        let style = if super::media::is_pixel_art(bytes, size) { "image-rendering:pixelated" } else { "" };
        Ok(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {size} {size}\">\
             <image width=\"{width}\" height=\"{height}\" style=\"{style}\" href=\"data:{media_type};base64,{data}\"/></svg>"
        ))
    }

    fn check_rows(&self, columns: u32, rows: u32) -> Result<(), String> {
        let (name, poses) = (&self.art, [("idle", self.idle), ("walk", self.walk), ("strike", self.strike)]);
        let used = poses.iter().filter(|pose| pose.1 > 0).count();
        if self.idle == 0 {
            return Err("`idle` needs at least one frame".into());
        }
        if let Some((pose, frames)) = poses.into_iter().find(|pose| pose.1 > columns) {
            return Err(format!("`{pose}` has {frames} frames, and a row of `{name}` holds {columns}"));
        }
        if used > rows as usize {
            return Err(format!("this sheet needs {used} rows, and `{name}` has {rows}"));
        }
        match self.lands.filter(|lands| !(1..=self.strike).contains(lands)) {
            Some(lands) => Err(format!("`lands` is {lands}, and `strike` has {} frames", self.strike)),
            None => Ok(()),
        }
    }
}
