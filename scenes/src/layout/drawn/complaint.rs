//! What is wrong with a drawing.

/// Far more than an outline may have, so that reading stops soon.
pub const SEGMENT_LIMIT: usize = 8_000;

/// A message and a hint.
pub type Complaint = (String, &'static str);

pub fn too_many_segments() -> Complaint {
    ("passes the limit of 2,000 segments".into(), "simplify it in the drawing program, or take one shape with FILE#id")
}
