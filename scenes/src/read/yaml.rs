//! Parses the file, within its limits.

use super::slips;
use super::tree::{Yaml, YamlKind};
use crate::Diagnostic;
use cutaway_model::Place;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::Spanned;

/// The most bytes that a concept file may hold.
pub const FILE_LIMIT: usize = 2 * 1024 * 1024;
const NODE_LIMIT: usize = 200_000;
const DEPTH_LIMIT: usize = 64;

/// The text of a concept file, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<&str, Diagnostic> {
    let start = Place { file: 0, line: 1, column: 1 };
    if bytes.len() > FILE_LIMIT {
        return Err(Diagnostic::new(
            start,
            "the file passes the limit of 2 MB",
            "use `repeat` and components in place of copies",
        ));
    }
    // UTF-16 without a mark is valid UTF-8 that is half zeros.
    let text = std::str::from_utf8(bytes)
        .map_err(|error| error.valid_up_to())
        .and_then(|text| text.find('\0').map_or(Ok(text), Err));
    text.map(|text| text.trim_start_matches('\u{feff}')).map_err(|offset| {
        let before = String::from_utf8_lossy(&bytes[..offset]);
        let at = Place {
            file: 0,
            line: before.split('\n').count() as u32,
            column: before.rsplit('\n').next().map_or(0, |line| line.chars().count()) as u32 + 1,
        };
        Diagnostic::new(at, "the file is not in the UTF-8 encoding", "save it as UTF-8")
    })
}

pub fn parse(source: &str) -> Result<Yaml, Diagnostic> {
    let (start, source) = (Place { file: 0, line: 1, column: 1 }, decode(source.as_bytes())?);
    let options = serde_saphyr::options! {
        strict_booleans: true,
        reject_unsupported_tags: true,
        with_snippet: false,
        non_finite_float_policy: serde_saphyr::NonFiniteFloatPolicy::PassThrough,
        budget: serde_saphyr::budget! {
            max_nodes: NODE_LIMIT,
            max_depth: DEPTH_LIMIT,
            enforce_alias_anchor_ratio: false,
        },
    };
    match serde_saphyr::from_str_with_options::<Spanned<Raw>>(source, options) {
        Ok(raw) => {
            let root = convert(raw, source);
            slips::key_with_odd_space(&root).map_or(Ok(root), Err)
        }
        Err(error) => {
            let at = error.location().map_or(start, place);
            let text = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
            let reason = text.lines().next().unwrap_or_default().split(" at line ").next().unwrap_or_default();
            Err(match error.budget_breach().is_some() || reason.contains("limit") {
                true => Diagnostic::new(
                    at,
                    "the file passes the limit of 200,000 nodes after aliases, nested 64 deep",
                    "use `repeat` and components in place of copies",
                ),
                false => slips::explain(source, at, reason),
            })
        }
    }
}

fn place(location: serde_saphyr::Location) -> Place {
    Place { file: 0, line: (location.line() as u32).max(1), column: (location.column() as u32).max(1) }
}

enum Raw {
    Scalar(YamlKind),
    Text(String),
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<Raw>, Spanned<Raw>)>),
}

fn convert(raw: Spanned<Raw>, source: &str) -> Yaml {
    let span = raw.defined.span();
    let written = span
        .byte_offset()
        .zip(span.byte_len())
        .and_then(|(start, length)| source.get(start as usize..(start + length) as usize));
    let written = written.unwrap_or_default();
    let (kind, text) = match raw.value {
        Raw::Scalar(kind) => (kind, written.into()),
        Raw::Text(text) => (YamlKind::Text, text),
        Raw::List(items) => {
            (YamlKind::List(items.into_iter().map(|item| convert(item, source)).collect()), String::new())
        }
        Raw::Map(entries) => (
            YamlKind::Map(
                entries.into_iter().map(|(key, value)| (convert(key, source), convert(value, source))).collect(),
            ),
            String::new(),
        ),
    };
    Yaml { kind, text, at: place(raw.defined), quoted: written.starts_with(['"', '\'']) }
}

// Written by hand, because the spans are lost inside a derived untagged enum.
impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a number, text, a list or a map")
    }

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Scalar(YamlKind::Null))
    }

    fn visit_none<E>(self) -> Result<Raw, E> {
        Ok(Raw::Scalar(YamlKind::Null))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Raw, E> {
        Ok(Raw::Scalar(YamlKind::Bool(value)))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Raw, E> {
        Ok(Raw::Scalar(YamlKind::Number(value as f64)))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Raw, E> {
        Ok(Raw::Scalar(YamlKind::Number(value as f64)))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Raw, E> {
        Ok(Raw::Scalar(YamlKind::Number(value)))
    }

    fn visit_str<E>(self, value: &str) -> Result<Raw, E> {
        Ok(Raw::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Raw::Map)
    }
}
