//! A blur that is near enough Gaussian, and whose cost grows only by the logarithm of its deviation.

/// Each pass mixes a pixel with those a stride to either side of it, as 1 : 2 : 1.
pub(crate) struct Blur {
    strides: Vec<usize>,
}

impl Blur {
    pub fn new(deviation: f64) -> Self {
        let (mut strides, mut variance) = (Vec::new(), 0.0_f64);
        loop {
            // A stride that is long beside the blur so far would show as a step.
            let stride =
                (2.0 * (deviation * deviation - variance)).max(0.0).sqrt().min((2.0 * variance.sqrt()).max(1.0));
            if stride < 1.0 {
                return Self { strides };
            }
            variance += stride.floor().powi(2) / 2.0;
            strides.push(stride as usize);
        }
    }

    /// How many pixels it spreads an edge by. Those within this of the image's own edge come out wrong.
    pub fn reach(&self) -> usize {
        self.strides.iter().sum()
    }

    pub fn apply(&self, image: &mut [u8], width: usize) {
        // Six more bits keep the passes' rounding from adding up.
        let mut before = Vec::from_iter(image.iter().map(|level| u16::from(*level) << 6));
        let mut after = before.clone();
        let offsets = self.strides.iter().flat_map(|stride| [*stride, stride * width]);
        for offset in offsets.filter(|offset| 2 * offset < image.len()) {
            let neighbours = before.iter().zip(&before[offset..]).zip(&before[2 * offset..]);
            for (mixed, ((first, own), second)) in after[offset..].iter_mut().zip(neighbours) {
                *mixed = (first + 2 * own + second + 2) / 4;
            }
            std::mem::swap(&mut before, &mut after);
        }
        image.iter_mut().zip(before).for_each(|(level, fine)| *level = ((fine + 32) >> 6) as u8);
    }
}
