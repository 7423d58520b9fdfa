//! The shaded form of effects: one WGSL source, as GLSL for the page and through an adapter for images.

#[cfg(feature = "gpu")]
mod gpu;

#[cfg(feature = "gpu")]
pub use gpu::Adapter;

use cutaway_paint::Shading;
use tiny_skia::{FillRule, Mask, Pixmap, PixmapPaint, Transform};

#[cfg(any(feature = "gpu", test))]
const SOURCE: &str = include_str!("effects.wgsl");
/// The shaders for WebGL 2, by their stages. A test translates them, so that no build need carry the translator.
pub(crate) const GLSL: [(&str, &str); 2] =
    [("vertex", include_str!("vertex.glsl")), ("fragment", include_str!("fragment.glsl"))];

/// There is none in a build without the `gpu` feature.
#[cfg(not(feature = "gpu"))]
pub enum Adapter {}

#[cfg(not(feature = "gpu"))]
impl Adapter {
    pub fn find() -> Option<&'static Self> {
        None
    }

    pub fn name(&self) -> &str {
        match *self {}
    }

    fn shade(&self, _: [f32; 16], _: u32, _: u32) -> Option<Pixmap> {
        match *self {}
    }
}

impl Adapter {
    /// Draws an effect on `pixmap`, to which `transform` takes the picture by scaling and shifting it.
    pub fn draw(&self, shading: &Shading, dark: bool, transform: Transform, pixmap: &mut Pixmap) -> Option<()> {
        let clip = crate::pixels::outline(&shading.clip.path())?.transform(transform)?;
        let Some(area) = clip.bounds().round_out()?.intersect(&tiny_skia::IntRect::from_xywh(
            0,
            0,
            pixmap.width(),
            pixmap.height(),
        )?) else {
            return Some(());
        };
        let view = area.to_rect().transform(transform.invert()?)?;
        let mut numbers = [0.0; 16];
        numbers[..4].copy_from_slice(&[view.x(), view.y(), view.width(), view.height()]);
        numbers[4..12].copy_from_slice(&shading.numbers.map(|number| number as f32));
        numbers[12] = f32::from(u8::from(dark));
        let mut mask = Mask::new(pixmap.width(), pixmap.height())?;
        mask.fill_path(&clip, FillRule::Winding, true, Transform::identity());
        let shaded = self.shade(numbers, area.width(), area.height())?;
        pixmap.draw_pixmap(
            area.x(),
            area.y(),
            shaded.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            Some(&mask),
        );
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::{GLSL, SOURCE};
    use naga::back::glsl;

    fn translated() -> Option<[String; 2]> {
        let module = naga::front::wgsl::parse_str(SOURCE).ok()?;
        let info = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::empty())
            .validate(&module)
            .ok()?;
        let options = glsl::Options {
            version: glsl::Version::Embedded { version: 300, is_webgl: true },
            writer_flags: glsl::WriterFlags::empty(),
            ..Default::default()
        };
        let [vertex, fragment] = [(naga::ShaderStage::Vertex, "vertex"), (naga::ShaderStage::Fragment, "fragment")]
            .map(|(shader_stage, name)| {
                let (mut text, stage) =
                    (String::new(), glsl::PipelineOptions { shader_stage, entry_point: name.into(), multiview: None });
                glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default())
                    .ok()?
                    .write()
                    .ok()?;
                Some(Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty())).join("\n"))
            });
        Some([vertex?, fragment?])
    }

    #[test]
    fn the_shaders_are_translated_from_todays_source() {
        for ((stage, kept), shader) in GLSL.into_iter().zip(translated().unwrap()) {
            assert!(shader.starts_with("#version 300 es"));
            if std::env::var_os("CUTAWAY_UPDATE").is_some() {
                std::fs::write(format!("{}/src/effects/{stage}.glsl", env!("CARGO_MANIFEST_DIR")), shader).unwrap();
            } else {
                assert!(kept == shader, "run the tests with CUTAWAY_UPDATE=1");
            }
        }
    }
}
