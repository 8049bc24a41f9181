//! Points, boxes and curves, in pixels, with y running down.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The point that is `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)
    }

    pub fn distance(self, other: Self) -> f64 {
        let (across, down) = (other.x - self.x, other.y - self.y);
        (across * across + down * down).sqrt()
    }

    pub fn moved(self, across: f64, down: f64) -> Self {
        point(self.x + across, self.y + down)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub centre: Point,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn grown(self, margin: f64) -> Self {
        Self { width: self.width + 2.0 * margin, height: self.height + 2.0 * margin, ..self }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        2.0 * (self.centre.x - other.centre.x).abs() < self.width + other.width
            && 2.0 * (self.centre.y - other.centre.y).abs() < self.height + other.height
    }

    /// Where the line from the centre to `target` leaves the box.
    pub fn exit_towards(&self, target: Point) -> Point {
        let across = self.width / 2.0 / (target.x - self.centre.x).abs();
        let down = self.height / 2.0 / (target.y - self.centre.y).abs();
        self.centre.towards(target, across.min(down).min(1.0))
    }

    fn is_cut_by(&self, from: Point, to: Point) -> bool {
        let (middle, across, down) = (from.towards(to, 0.5), to.x - from.x, to.y - from.y);
        let off_line = ((self.centre.x - from.x) * down - (self.centre.y - from.y) * across).abs();
        self.overlaps(&Self { centre: middle, width: across.abs(), height: down.abs() })
            && 2.0 * off_line < self.width * down.abs() + self.height * across.abs()
    }
}

/// A cubic Bézier curve.
#[derive(Clone, Copy, Debug)]
pub struct Curve(pub [Point; 4]);

impl Curve {
    pub fn line(from: Point, to: Point) -> Self {
        Self([from, from, to, to])
    }

    /// It starts and ends upright.
    pub fn swerve(from: Point, to: Point) -> Self {
        let middle = (from.y + to.y) / 2.0;
        Self([from, point(from.x, middle), point(to.x, middle), to])
    }

    pub fn is_line(&self) -> bool {
        self.0[0] == self.0[1] && self.0[2] == self.0[3]
    }

    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// The parabola from `from` to `to` that passes through `through`, and falls at an even pace.
    pub fn arc(from: Point, through: Point, to: Point) -> Self {
        let (middle, time) = (from.towards(to, 0.5), (through.y - from.y) / (to.y - from.y));
        let control = middle.moved((through.x - from.towards(to, time).x) / (2.0 * time * (1.0 - time)), 0.0);
        Self([from, from.towards(control, 2.0 / 3.0), to.towards(control, 2.0 / 3.0), to])
    }

    /// The stretch from where it has left one box to where it enters another.
    pub fn between(&self, first: &Rect, second: &Rect) -> Option<Self> {
        const STEPS: i32 = 400;
        let times = (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
        let is_in =
            |rect: &Rect, time: f64| rect.grown(1.0).overlaps(&Rect { centre: self.at(time), ..Rect::default() });
        let start = times.clone().rfind(|&time| is_in(first, time))?;
        let end = times.clone().find(|&time| is_in(second, time)).filter(|&end| end > start)?;
        Some(Self([[start; 3], [start, start, end], [start, end, end], [end; 3]].map(|times| self.blossom(times))))
    }

    fn at(&self, time: f64) -> Point {
        self.blossom([time; 3])
    }

    /// De Casteljau's construction, with a time of its own for each round.
    fn blossom(&self, [first, second, third]: [f64; 3]) -> Point {
        let [a, b, c] = [0, 1, 2].map(|index| self.0[index].towards(self.0[index + 1], first));
        a.towards(b, second).towards(b.towards(c, second), third)
    }

    pub fn cuts(&self, rect: &Rect) -> bool {
        let heights = self.0.map(|control| control.y - rect.centre.y);
        if heights.iter().all(|&y| y > rect.height / 2.0) || heights.iter().all(|&y| y < -rect.height / 2.0) {
            return false;
        }
        let steps = if self.is_line() { 1 } else { 12 };
        let at = |step: i32| self.at(f64::from(step) / f64::from(steps));
        (0..steps).any(|step| rect.is_cut_by(at(step), at(step + 1)))
    }
}
