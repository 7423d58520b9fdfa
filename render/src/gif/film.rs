//! Frames that each hold only what has changed.

/// The index of pixels that stay as they were.
pub const UNCHANGED: u8 = 255;

pub struct Film {
    width: u16,
    height: u16,
    shown: Vec<u8>,
    frames: Vec<gif::Frame<'static>>,
}

impl Film {
    /// `None` if a GIF cannot be so large.
    pub fn new([width, height]: [u32; 2]) -> Option<Self> {
        Some(Self {
            width: width.try_into().ok()?,
            height: height.try_into().ok()?,
            shown: Vec::new(),
            frames: Vec::new(),
        })
    }

    pub fn encode(&self, palette: &[[u8; 3]]) -> Result<Vec<u8>, gif::EncodingError> {
        let mut colors = palette.as_flattened().to_vec();
        colors.resize(3 * 256, 0);
        let mut encoder = gif::Encoder::new(Vec::new(), self.width, self.height, &colors)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for frame in &self.frames {
            encoder.write_lzw_pre_encoded_frame(frame)?;
        }
        encoder.into_inner()
    }

    pub fn add(&mut self, pixels: Vec<u8>, delay: u16) {
        let (width, differs) =
            (usize::from(self.width), |pixel: &usize| self.shown.get(*pixel) != Some(&pixels[*pixel]));
        let corners =
            (0..pixels.len()).filter(differs).map(|pixel| [pixel % width, pixel / width, pixel % width, pixel / width]);
        match (corners.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]]), self.frames.last_mut()) {
            (None, Some(last)) => last.delay = last.delay.saturating_add(delay),
            (area, _) => {
                let [left, top, right, bottom] = area.unwrap_or_default();
                let within = (top..=bottom).flat_map(|row| row * width + left..=row * width + right);
                let changed: Vec<u8> =
                    within.map(|pixel| if differs(&pixel) { pixels[pixel] } else { UNCHANGED }).collect();
                let mut frame = gif::Frame::from_indexed_pixels(
                    (right - left + 1) as u16,
                    (bottom - top + 1) as u16,
                    changed,
                    Some(UNCHANGED),
                );
                (frame.left, frame.top, frame.delay, frame.dispose) =
                    (left as u16, top as u16, delay, gif::DisposalMethod::Keep);
                frame.make_lzw_pre_encoded();
                self.frames.push(frame);
            }
        }
        self.shown = pixels;
    }
}
