//! Where the shaded form of each effect is drawn, and the numbers that its shader needs.

use crate::{Picture, Projection, Region};
use cutaway_model::{Evaluator, Fault, Figure, Pose, Posed};

pub struct Shading {
    /// Which of the figure's effects it is.
    pub effect: usize,
    /// All of it that no part hides.
    pub clip: Region,
    /// Its foot; from there to its tip at level 1; then its kind, level, half width and the time.
    pub numbers: [f64; 8],
}

impl Shading {
    /// `veil` is the part over which the effect is drawn.
    pub(crate) fn new(
        figure: &Figure,
        index: usize,
        veil: &Posed,
        projection: &Projection,
        run: &mut Evaluator,
        clip: Region,
    ) -> Result<Self, Fault> {
        let effect = &figure.effects[index];
        let (foot, reach) = match veil.points[..] {
            [from, to] => (from, to - from),
            _ => (veil.frame.translation, veil.frame.matrix3.z_axis.normalize_or_zero() * effect.size.y),
        };
        let (foot, reach) = (projection.view * foot, projection.view * reach);
        // The shader's numbers have few digits, which a long time would use up.
        let time = run.state.time() - (run.state.time() / 1800.0).floor() * 1800.0;
        let (kind, half_width) =
            (f64::from(effect.kind as u8), veil.width.unwrap_or(effect.size.x) * projection.scale / 2.0);
        let numbers = [foot.x, foot.y, reach.x, reach.y, kind, run.number(&effect.level)?, half_width, time];
        Ok(Self { effect: index, clip, numbers })
    }
}

impl Picture {
    pub fn shadings(&self, figure: &Figure, pose: &Pose, run: &mut Evaluator) -> Result<Vec<Shading>, Fault> {
        let mut shadings = Vec::new();
        for (index, effect) in figure.effects.iter().enumerate() {
            let Some(layer) = self.layers.iter().find(|layer| effect.veils.contains(&layer.key.part)) else { continue };
            let mut clip = layer.drawing.outline.shifted(layer.offset);
            if let Some(window) = self.window {
                clip = clip.and(&Region::rectangle(window));
            }
            if !clip.is_empty() {
                let veil = &pose.parts[layer.key.part as usize];
                shadings.push(Shading::new(figure, index, veil, &self.projection, run, clip)?);
            }
        }
        Ok(shadings)
    }
}
