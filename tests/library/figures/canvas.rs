//! Shapes and text as SVG. A figure brings its own white ground, so it reads on any page.

pub const INK: &str = "#1f2328";
pub const FAINT: &str = "#8c959f";
pub const PAPER: &str = "#ffffff";
pub const SHADE: &str = "#e3e7eb";
pub const BLUE: &str = "#0a5cc2";
pub const ORANGE: &str = "#b85400";
pub const GREEN: &str = "#15752f";
pub const RED: &str = "#cf222e";
/// Fills that leave ink readable.
pub const TINTS: [&str; 8] =
    ["#cfe3ff", "#ffe0b8", "#cdeecf", "#f5d3ec", "#fff3b0", "#c7eeee", "#e0d6fa", "#e3e7eb"];

/// How far right, and how far down, in pixels.
pub type Point = (f64, f64);

/// A drawing under way. Later shapes cover earlier ones.
#[derive(Default)]
pub struct Canvas(Vec<String>);

impl Canvas {
    /// A rectangle, given by its centre. `fill` and `border` may be `"none"`.
    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, fill: &str, border: &str) {
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        self.0.push(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width}" height="{height}" fill="{fill}" stroke="{border}"/>"#
        ));
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, fill: &str, border: &str) {
        self.0.push(format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" stroke="{border}"/>"#
        ));
    }

    /// Text, centred on a point.
    pub fn text(&mut self, (x, y): Point, size: f64, colour: &str, text: impl std::fmt::Display) {
        let y = y + 0.35 * size;
        self.0.push(format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{colour}">{text}</text>"#
        ));
    }

    /// Straight lines from each point to the next.
    pub fn line(&mut self, points: &[Point], colour: &str) {
        self.stroke(points, colour, "");
    }

    pub fn dashes(&mut self, points: &[Point], colour: &str) {
        self.stroke(points, colour, r#" stroke-dasharray="4 4""#);
    }

    fn stroke(&mut self, points: &[Point], colour: &str, more: &str) {
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let points = points.join(" ");
        self.0
            .push(format!(r#"<polyline points="{points}" fill="none" stroke="{colour}"{more}/>"#));
    }

    /// An arrow between two centres, which stays `gap` away from both.
    pub fn arrow(&mut self, from: Point, to: Point, gap: f64, colour: &str) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let length = (dx * dx + dy * dy).sqrt();
        let at = |along: f64, aside: f64| {
            (
                from.0 + (dx * along - dy * aside) / length,
                from.1 + (dy * along + dx * aside) / length,
            )
        };
        let tip = length - gap;
        self.line(&[at(gap, 0.0), at(tip, 0.0)], colour);
        self.line(&[at(tip - 7.0, -4.0), at(tip, 0.0), at(tip - 7.0, 4.0)], colour);
    }

    /// The mark of a dead end.
    pub fn cross(&mut self, (x, y): Point, reach: f64) {
        self.line(&[(x - reach, y - reach), (x + reach, y + reach)], RED);
        self.line(&[(x - reach, y + reach), (x + reach, y - reach)], RED);
    }

    /// The file.
    pub fn finish(self, (width, height): Point) -> String {
        let shapes = self.0.join("\n");
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\" \
             stroke-width=\"1.5\">\n\
             <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>\n{shapes}\n</svg>\n"
        )
    }
}
