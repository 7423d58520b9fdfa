//! Paths, and their spelling in SVG.

use crate::{Polyline, Region, curve};
use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    Move(DVec2),
    Line(DVec2),
    /// A handle and the end.
    Quadratic([DVec2; 2]),
    /// Two handles and the end.
    Curve([DVec2; 3]),
    Close,
}

impl Segment {
    /// Its handles and its end.
    pub fn points(&self) -> &[DVec2] {
        match self {
            Self::Move(to) | Self::Line(to) => std::slice::from_ref(to),
            Self::Quadratic(points) => points,
            Self::Curve(points) => points,
            Self::Close => &[],
        }
    }

    pub fn mapped(self, map: impl Fn(DVec2) -> DVec2) -> Self {
        match self {
            Self::Move(to) => Self::Move(map(to)),
            Self::Line(to) => Self::Line(map(to)),
            Self::Quadratic(points) => Self::Quadratic(points.map(map)),
            Self::Curve(points) => Self::Curve(points.map(map)),
            Self::Close => Self::Close,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(pub Vec<Segment>);

impl Path {
    /// Smooth curves along `lines`, each of which is closed if `close` is set.
    pub fn fitted(lines: &[Polyline], close: bool) -> Self {
        let mut segments = Vec::new();
        for line in lines.iter().filter(|line| line.len() > 1) {
            curve::fit(&[&line[..], &line[..usize::from(close)]].concat(), &mut segments);
        }
        Self(segments)
    }

    /// Straight lines that keep within `tolerance` of `lines`, which is quicker to make.
    pub fn straight(lines: &[Polyline], close: bool, tolerance: f64) -> Self {
        let mut segments = Vec::new();
        for line in lines {
            let points = curve::thinned(line, tolerance).into_iter().enumerate();
            segments.extend(
                points.map(|(index, point)| if index == 0 { Segment::Move(point) } else { Segment::Line(point) }),
            );
            segments.extend(close.then_some(Segment::Close));
        }
        Self(segments)
    }

    /// The least and the greatest corner of a box round it and its handles.
    pub fn bounds(&self) -> [DVec2; 2] {
        let points = self.0.iter().flat_map(Segment::points);
        points.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[min, max], point| [min.min(*point), max.max(*point)])
    }

    /// SVG path data, to a hundredth of a pixel.
    pub fn data(&self) -> String {
        let mut data = String::new();
        let hundredths = |point: DVec2| [point.x, point.y].map(|value| (value * 100.0 + 0.5).floor() as i64);
        let (mut pen, mut start, mut last) = ([0; 2], [0; 2], ' ');
        for segment in &self.0 {
            let points = segment.points();
            let command = match segment {
                Segment::Move(_) => 'm',
                Segment::Line(_) => 'l',
                Segment::Quadratic(_) => 'q',
                Segment::Curve(_) => 'c',
                Segment::Close => 'z',
            };
            let mut separate = command == last && command != 'm';
            if !separate {
                data.push(command);
            }
            for value in points.iter().flat_map(|point| [0, 1].map(|axis| hundredths(*point)[axis] - pen[axis])) {
                if std::mem::replace(&mut separate, true) && value >= 0 {
                    data.push(' ');
                }
                push_fixed(&mut data, value, 100);
            }
            pen = points.last().map_or(start, |end| hundredths(*end));
            (start, last) = (if command == 'm' { pen } else { start }, command);
        }
        data
    }
}

impl Region {
    pub fn path(&self) -> Path {
        Path::fitted(&self.0, true)
    }
}

/// Writes `value` to a thousandth, as briefly as SVG allows.
pub fn push_number(text: &mut String, value: f64) {
    push_fixed(text, (value * 1000.0 + 0.5).floor() as i64, 1000);
}

/// Writes `units / one`, where `one` is a power of ten.
fn push_fixed(text: &mut String, units: i64, one: u64) {
    if units < 0 {
        text.push('-');
    }
    let (mut rest, mut place) = (units.unsigned_abs(), one);
    while rest / place > 9 {
        place *= 10;
    }
    while place >= one || rest > 0 {
        if place * 10 == one {
            text.push('.');
        }
        if place != one || units == 0 || units.unsigned_abs() >= one {
            text.push(char::from(b'0' + (rest / place) as u8));
        }
        (rest, place) = (rest % place, place / 10);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_is_relative_and_brief() {
        let lines = [vec![DVec2::new(10.0, 0.05), DVec2::new(9.5, 120.0), DVec2::new(0.0, 120.0)]];
        assert_eq!(Path::straight(&lines, true, 0.0).data(), "m10 .05l-.5 119.95-9.5 0z");
    }
}
