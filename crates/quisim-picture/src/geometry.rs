//! Points and rectangles in canvas units; y grows downwards. They are `f32`, as the window paints them; curves
//! are worked out in kurbo's `f64`.

use std::ops::{Add, Mul, Sub};

/// Blocks snap to multiples of this, and so do their sockets.
pub const GRID: f32 = 10.0;

pub(crate) fn snap(coordinate: f32) -> f32 {
    (coordinate / GRID).round() * GRID
}

pub(crate) fn snap_up(length: f32) -> f32 {
    (length / GRID).ceil() * GRID
}

/// A place, an offset or a size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn distance(self, other: Self) -> f32 {
        let offset = self - other;
        offset.dot(offset).sqrt()
    }

    pub fn lerp(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    pub fn snapped(self) -> Self {
        Self::new(snap(self.x), snap(self.y))
    }

    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }
}

impl From<kurbo::Point> for Point {
    fn from(point: kurbo::Point) -> Self {
        Self::new(point.x as f32, point.y as f32)
    }
}

impl From<Point> for kurbo::Point {
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub const fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self { min: Point::new(left, top), max: Point::new(right, bottom) }
    }

    pub fn at(min: Point, size: Point) -> Self {
        Self { min, max: min + size }
    }

    /// The rectangle with these opposite corners.
    pub fn between(a: Point, b: Point) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), a.x.max(b.x), a.y.max(b.y))
    }

    pub fn around(center: Point, half: Point) -> Self {
        Self { min: center - half, max: center + half }
    }

    /// Its point that is nearest to another.
    pub fn clamp(self, point: Point) -> Point {
        Point::new(point.x.max(self.min.x).min(self.max.x), point.y.max(self.min.y).min(self.max.y))
    }

    pub fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    pub fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn center(self) -> Point {
        self.min.lerp(self.max, 0.5)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Touching is not enough.
    pub fn intersects(self, other: Self) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x && self.min.y < other.max.y && other.min.y < self.max.y
    }

    pub fn expand(self, margin: f32) -> Self {
        Self::new(self.min.x - margin, self.min.y - margin, self.max.x + margin, self.max.y + margin)
    }

    pub fn translate(self, offset: Point) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.min.x.min(other.min.x), self.min.y.min(other.min.y));
        Self::new(left, top, self.max.x.max(other.max.x), self.max.y.max(other.max.y))
    }
}
