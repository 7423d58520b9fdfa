//! The colours and line weights of the light and the dark theme.

use crate::Ink;
use cutaway_model::Material;
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// Follows the reader's setting, and is light where there is none.
    #[default]
    Auto,
    Light,
    Dark,
}

/// A colour as 0xRRGGBB, in the light theme and in the dark one.
pub type Colors = [u32; 2];

pub const PAGE: Colors = [0xF0F0ED, 0x0A0B0D];
pub const PAPER: Colors = [0xFCFCFB, 0x121316];
pub const RULE: Colors = [0xE1E1DD, 0x292B31];
pub const INK: Colors = [0x17191D, 0xF0F1F3];
pub const MUTED: Colors = [0x5E626B, 0x9DA1AB];
pub const LEADER: Colors = [0x6F737C, 0x8A8F9A];
pub const ACCENT: Colors = [0x2450D8, 0x8FAAFF];
pub const ALERT: Colors = [0xB3350E, 0xFF9468];
const SILHOUETTE: Colors = [0x30333A, 0xB2B7C2];
const CREASE: Colors = [0x999CA4, 0x6B707C];
const HATCH: Colors = [0x8E929B, 0x666B77];
const SHADOW: Colors = [0x202034, 0x000000];
const WHITE: Colors = [0xFFFFFF; 2];
const BLACK: Colors = [0x000000; 2];

/// Those that an author can name.
pub const TONES: [&str; 4] = ["ink", "muted", "accent", "alert"];
/// What WCAG AA asks of text.
pub const LEGIBLE: f64 = 4.5;

/// White with black lines.
pub static PLAIN: Material = Material { name: String::new(), color: None, sheer: None };

/// The name that a style sheet knows a paint by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StyleClass {
    /// The index of the material, for the paints that each has its own of.
    material: Option<u32>,
    name: &'static str,
}

impl StyleClass {
    pub(crate) fn is_of_a_material(self) -> bool {
        self.material.is_some()
    }

    pub fn spelt(self) -> String {
        ["cw-", &self.material.map_or(String::new(), |index| index.to_string()), self.name].concat()
    }
}

impl fmt::Display for StyleClass {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.spelt())
    }
}

/// How something is filled or stroked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub class: StyleClass,
    pub colors: Colors,
    pub opacity: [f64; 2],
    /// The width of a stroke; a fill has none.
    pub width: Option<f64>,
}

impl Paint {
    pub fn fill(name: &'static str, colors: Colors) -> Self {
        Self { class: StyleClass { material: None, name }, colors, opacity: [1.0; 2], width: None }
    }

    pub fn stroke(name: &'static str, colors: Colors, width: f64) -> Self {
        Self { width: Some(width), ..Self::fill(name, colors) }
    }

    pub fn ground_shadow() -> Self {
        Self { opacity: [0.10, 0.55], ..Self::fill("ground", SHADOW) }
    }

    pub fn plate_shadow() -> Self {
        Self { opacity: [0.05, 0.24], ..Self::fill("shadow", SHADOW) }
    }

    /// The outline of a part that the reader points at.
    pub fn highlight() -> Self {
        Self::stroke("hot", ACCENT, 2.2)
    }

    pub fn halo() -> Self {
        Self { opacity: [0.7; 2], ..Self::stroke("halo", PAPER, 4.0) }
    }

    /// Text, or a dot, in a tone that an author can name.
    pub fn text(tone: &str) -> Self {
        let (name, _, colors) = tone_colors(tone);
        Self::fill(name, colors)
    }

    pub fn leader(tone: &str) -> Self {
        match tone {
            "accent" => Self::stroke("leader-accent", ACCENT, 1.0),
            "alert" => Self::stroke("leader-alert", ALERT, 1.0),
            _ => Self::stroke("leader", LEADER, 1.0),
        }
    }

    /// A line that the author has drawn.
    pub fn line(tone: &str) -> Self {
        let (_, name, colors) = tone_colors(tone);
        Self::stroke(name, colors, if tone == "muted" { 1.0 } else { 2.0 })
    }

    /// The way that a part has come out of the machine.
    pub fn trace() -> Self {
        Self::stroke("trace", LEADER, 0.7)
    }

    /// Text on a face of the material with this index. It reads on the face's `band`, unless it has a `tone`.
    pub fn print(index: u32, material: &Material, band: u8, tone: &str) -> Self {
        match TONES.iter().position(|own| *own == tone) {
            Some(place) => {
                Self::fill(["print-ink", "print-muted", "print-accent", "print-alert"][place], tone_colors(tone).2)
            }
            None => {
                let name = ["p0", "p1", "p2", "p3", "p4"][usize::from(band)];
                Self::fill(name, Palette::of(material).print_on(band)).of_material(index)
            }
        }
    }

    /// The same for ticks and the line of a pen.
    pub fn scribing(index: u32, material: &Material, band: u8, tone: &str) -> Self {
        match TONES.iter().position(|own| *own == tone) {
            Some(place) => {
                Self::stroke(["pen-ink", "pen-muted", "pen-accent", "pen-alert"][place], tone_colors(tone).2, 1.5)
            }
            None => Self::part(index, material, Ink::Tick(band)),
        }
    }

    /// The streaks that run down a pour.
    pub fn flow() -> Self {
        Self { opacity: [0.85; 2], ..Self::stroke("flow", WHITE, 1.3) }
    }

    fn of_material(self, index: u32) -> Self {
        Self { class: StyleClass { material: Some(index), ..self.class }, ..self }
    }

    /// A shape of a part that is of the material with this index.
    pub fn part(index: u32, material: &Material, ink: Ink) -> Self {
        Self::inked(material, ink).of_material(index)
    }

    fn inked(material: &Material, ink: Ink) -> Self {
        let (name, palette) = (ink.class(), Palette::of(material));
        let tone = |band: u8| palette.face(band);
        let faded = |paint: Self, opacity: f64| Self { opacity: [opacity; 2], ..paint };
        match (material.sheer.map(|sheer| sheer.map(|percent| f64::from(percent) / 100.0)), ink) {
            (Some([fill, _]), Ink::Tint(band) | Ink::FaintTint(band)) => {
                return faded(Self::fill(name, mix(tone(band), palette.faces[1], 0.35)), fill);
            }
            (Some([_, line]), Ink::Fine | Ink::Crease) => {
                return faded(Self::stroke(name, mix(palette.faces[1], palette.outline, 0.6), 0.85), line);
            }
            (Some(_), _) => return faded(Self::stroke(name, palette.outline, 1.0), 0.0),
            _ => {}
        }
        match ink {
            Ink::Tone(band) => Self::fill(name, tone(band)),
            Ink::Tint(band) => faded(Self::fill(name, tone(band)), 0.42),
            Ink::FaintTint(band) => faded(Self::fill(name, tone(band)), 0.12),
            Ink::Recess => Self::fill(name, [mix(palette.faces[2], BLACK, 0.04)[0], PAGE[1]]),
            Ink::Cut => Self::fill(name, palette.cut),
            Ink::Hatch => Self::stroke(name, if material.is_vivid() { palette.outline } else { HATCH }, 0.6),
            Ink::Tick(band) => Self::stroke(name, palette.print_on(band), 1.0),
            Ink::Far => faded(Self::stroke(name, palette.outline, 0.85), 0.4),
            Ink::Crease => Self::stroke(name, palette.crease, 0.7),
            Ink::CutEdge => Self::stroke(name, palette.outline, 0.9),
            Ink::Fine => Self::stroke(name, palette.outline, 0.85),
            Ink::Silhouette => Self::stroke(name, palette.outline, 1.25),
        }
    }

    pub fn shows(&self) -> bool {
        self.opacity != [0.0; 2]
    }

    /// A shadow is faded after it is blurred: before, rounding would tint it.
    pub fn opacity_property(&self) -> String {
        if self.colors == SHADOW { "opacity".into() } else { format!("{}-opacity", self.property()) }
    }

    /// The property that takes the colour.
    pub fn property(&self) -> &'static str {
        if self.width.is_some() { "stroke" } else { "fill" }
    }
}

/// The class of a tone's text, that of its lines, and its colour.
fn tone_colors(tone: &str) -> (&'static str, &'static str, Colors) {
    match tone {
        "muted" => ("muted", "line-muted", MUTED),
        "accent" => ("accent", "line-accent", ACCENT),
        "alert" => ("alert", "line-alert", ALERT),
        "paper" => ("paper", "line-paper", PAPER),
        _ => ("ink", "line-ink", INK),
    }
}

/// The ratio that WCAG defines, from 1 to 21.
pub fn contrast(first: u32, second: u32) -> f64 {
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        share if share <= 0.040_45 => share / 12.92,
        share => libm::pow((share + 0.055) / 1.055, 2.4),
    };
    let [first, second] = [first, second].map(|color| {
        let [_, red, green, blue] = color.to_be_bytes().map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    first.max(second) / first.min(second)
}

pub fn hex(color: u32) -> String {
    format!("#{color:06X}")
}

pub fn mix(from: Colors, to: Colors, share: f64) -> Colors {
    let channel = |color: u32, shift: u32| f64::from(color >> shift & 0xFF);
    let mixed = |from: u32, to: u32| {
        [16, 8, 0]
            .iter()
            .map(|shift| {
                ((channel(from, *shift) * (1.0 - share) + channel(to, *shift) * share).round() as u32) << shift
            })
            .sum()
    };
    [mixed(from[0], to[0]), mixed(from[1], to[1])]
}

struct Palette {
    /// Top, left and right.
    faces: [Colors; 3],
    outline: Colors,
    crease: Colors,
    cut: Colors,
    /// Where it reads.
    print: Colors,
}

impl Palette {
    fn face(&self, band: u8) -> Colors {
        mix(self.faces[usize::from(band / 2)], self.faces[usize::from(band.div_ceil(2))], 0.5)
    }

    fn print_on(&self, band: u8) -> Colors {
        let face = self.face(band);
        [0, 1].map(|theme| match [self.print[theme], INK[0], WHITE[0]].map(|own| contrast(own, face[theme])) {
            [own, ..] if own >= LEGIBLE => self.print[theme],
            [_, dark, light] if dark >= light => INK[0],
            _ => WHITE[0],
        })
    }

    fn of(material: &Material) -> Self {
        let pair = |light: [u32; 3], dark: [u32; 3]| [0, 1, 2].map(|face| [light[face], dark[face]]);
        let neutral = |faces, cut| Self { faces, outline: SILHOUETTE, crease: CREASE, cut, print: MUTED };
        let colored = |faces: [Colors; 3], outline| Self {
            faces,
            outline,
            crease: mix(faces[1], outline, 0.55),
            cut: faces[0],
            print: [INK[0]; 2],
        };
        if let Some(color) = material.color {
            return colored(
                [mix(color, WHITE, 0.42), color, mix(color, BLACK, 0.22)],
                [mix(color, BLACK, 0.6)[0], mix(color, WHITE, 0.7)[1]],
            );
        }
        match material.name.strip_prefix(Material::LIQUID).unwrap_or(&material.name) {
            "metal" => Self {
                print: [MUTED[0], INK[1]],
                ..neutral(pair([0xF7F8FA, 0xE1E3E8, 0xC2C6CF], [0x5E6470, 0x474C57, 0x32363E]), [0xE9EBEF, 0x2F323A])
            },
            "dark" => {
                let faces = pair([0xB3B7C0, 0x898E99, 0x646974], [0x8F95A2, 0x6C727F, 0x4C515C]);
                Self { crease: [0x4F535C, 0xA3A8B4], print: [INK[0], WHITE[1]], ..neutral(faces, faces[0]) }
            }
            "glass" => Self {
                print: MUTED,
                ..colored(pair([0xF4F8FC, 0xE4ECF5, 0xC8D6E6], [0x4A5B72, 0x35445A, 0x243042]), [0x66778C, 0x8DA0B8])
            },
            "accent" => {
                colored(pair([0x9DB5FF, 0x5580FA, 0x3158DB], [0x9DB5FF, 0x5A84FA, 0x365CD9]), [0x16308F, 0xC9D6FF])
            }
            "alert" => {
                colored(pair([0xFFB08F, 0xFA7040, 0xD84A1C], [0xFFB08F, 0xFA7545, 0xD24B1F]), [0x7F250A, 0xFFD2BE])
            }
            _ => neutral(pair([0xFFFFFF, 0xF3F3F1, 0xE2E2E0], [0x26282E, 0x1C1E22, 0x141519]), [0xFFFFFF, 0x212328]),
        }
    }
}
