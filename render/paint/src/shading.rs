//! Where the shaded form of each effect is drawn, and the numbers that its shader needs.

use crate::{Picture, Region};
use cutaway_model::{Evaluator, Fault, Figure, Pose};

pub struct Shading {
    /// Which of the figure's effects it is.
    pub effect: usize,
    /// All of it that no part hides.
    pub clip: Region,
    /// Its foot; from there to its tip at level 1; then its kind, level, half width and the time.
    pub numbers: [f64; 8],
}

impl Picture {
    pub fn shadings(&self, figure: &Figure, pose: &Pose, run: &mut Evaluator) -> Result<Vec<Shading>, Fault> {
        let mut shadings = Vec::new();
        for (index, effect) in figure.effects.iter().enumerate() {
            let Some(layer) = self.layers.iter().find(|layer| effect.veils.contains(&layer.key.part)) else { continue };
            let posed = &pose.parts[layer.key.part as usize];
            let reach = match posed.points[..] {
                [from, to] => to - from,
                _ => posed.frame.matrix3.z_axis.normalize_or_zero() * effect.size.y,
            };
            let (foot, reach) = (layer.offset, self.projection.view * reach);
            // The shader's numbers have few digits, which a long time would use up.
            let time = run.state.time() - (run.state.time() / 1800.0).floor() * 1800.0;
            let numbers = [
                foot.x,
                foot.y,
                reach.x,
                reach.y,
                f64::from(effect.kind as u8),
                run.number(&effect.level)?,
                effect.size.x * self.projection.scale / 2.0,
                time,
            ];
            shadings.push(Shading { effect: index, clip: layer.drawing.outline.shifted(layer.offset), numbers });
        }
        Ok(shadings)
    }
}
