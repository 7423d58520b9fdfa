//! Which part is seen where, on a grid whose rows are filled in as they are asked for.

use super::Rect;
use cutaway_model::Key;
use cutaway_paint::Picture;
use glam::DVec2;
use std::cell::OnceCell;

pub struct Occupancy<'a> {
    pub picture: &'a Picture,
    origin: DVec2,
    /// The first cell that the picture reaches, and how many it covers each way.
    first: DVec2,
    size: DVec2,
    rows: Vec<OnceCell<Vec<Option<Key>>>>,
}

impl<'a> Occupancy<'a> {
    pub const CELL: f64 = 6.0;

    pub fn new(picture: &'a Picture, origin: DVec2) -> Self {
        let whole = picture.layers.iter().map(Rect::of_layer).reduce(Rect::union).unwrap_or_default();
        let [min, max] = picture.window.unwrap_or([whole.min, whole.max]).map(|corner| (corner + origin) / Self::CELL);
        let (first, size) = (min.floor(), max.ceil() - min.floor() + 1.0);
        Self { picture, origin, first, size, rows: vec![OnceCell::new(); size.y as usize] }
    }

    #[inline]
    pub fn at(&self, point: DVec2) -> Option<Key> {
        let place = point / Self::CELL + 0.5 - self.first;
        if place.min_element() < 0.0 || !place.cmplt(self.size).all() {
            return None;
        }
        let (column, row) = (place.x as u32, place.y as u32);
        let look = || {
            let first = (self.first + DVec2::Y * f64::from(row)) * Self::CELL - self.origin;
            self.picture.parts_along(first, Self::CELL, self.size.x as usize)
        };
        self.rows[row as usize].get_or_init(look)[column as usize]
    }

    /// Points a cell apart along a leader.
    pub fn along(corners: [DVec2; 3]) -> impl Iterator<Item = DVec2> {
        (0..2).flat_map(move |leg| {
            let steps = (corners[leg].distance(corners[leg + 1]) / Self::CELL) as u32;
            let step = (corners[leg + 1] - corners[leg]) / f64::from(steps);
            (0..steps).map(move |index| corners[leg] + step * f64::from(index))
        })
    }
}
