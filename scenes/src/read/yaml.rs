//! Parses the file, within its limits.

use super::slips;
use super::tree::{Yaml, YamlKind};
use crate::Diagnostic;
use cutaway_model::Place;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::granit_parser::ErrorKind;
use serde_saphyr::{Error, ExternalMessageSource, Spanned, Tagged};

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
        let at = place_after(&String::from_utf8_lossy(&bytes[..offset]));
        Diagnostic::new(at, "the file is not in the UTF-8 encoding", "save it as UTF-8")
    })
}

fn place_after(before: &str) -> Place {
    Place {
        file: 0,
        line: before.split('\n').count() as u32,
        column: before.rsplit('\n').next().map_or(0, |line| line.chars().count()) as u32 + 1,
    }
}

pub fn parse(source: &str) -> Result<Yaml, Diagnostic> {
    let source = decode(source.as_bytes())?;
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
    let raw = serde_saphyr::from_str_with_options(source, options).map_err(|error| refusal(&error, source))?;
    let root = convert(raw, source)?;
    slips::key_with_odd_space(&root).map_or(Ok(root), Err)
}

fn refusal(error: &Error, source: &str) -> Diagnostic {
    let at = error.location().map_or_else(|| place_after(""), place);
    match error.original_error() {
        Error::DuplicateMappingKey { key, .. } => {
            let key = key.as_ref().map_or("this key".into(), |key| format!("`{key}`"));
            Diagnostic::new(at, format!("{key} is there twice"), "rename one of them, or merge them")
        }
        cause if is_past_a_limit(cause) => Diagnostic::new(
            at,
            "the file passes the limit of 200,000 nodes after aliases, nested 64 deep",
            "use `repeat` and components in place of copies",
        ),
        _ => {
            let text = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
            let reason = text.lines().next().unwrap_or_default().split(" at line ").next().unwrap_or_default();
            slips::explain(source, at, reason)
        }
    }
}

fn is_past_a_limit(error: &Error) -> bool {
    match error {
        Error::Budget { .. }
        | Error::AliasReplayCounterOverflow { .. }
        | Error::AliasReplayLimitExceeded { .. }
        | Error::AliasExpansionLimitExceeded { .. }
        | Error::AliasReplayStackDepthExceeded { .. } => true,
        Error::ExternalMessage { source, .. } => match &**source {
            ExternalMessageSource::Parser(cause) => matches!(cause.kind(), ErrorKind::RecursionLimitExceeded),
            _ => false,
        },
        _ => false,
    }
}

fn place(location: serde_saphyr::Location) -> Place {
    Place { file: 0, line: (location.line() as u32).max(1), column: (location.column() as u32).max(1) }
}

type RawValue = Tagged<Spanned<Raw>>;

enum Raw {
    Scalar(YamlKind),
    Text(String),
    List(Vec<RawValue>),
    Map(Vec<(Spanned<Raw>, RawValue)>),
}

fn convert(Tagged(raw, tag): RawValue, source: &str) -> Result<Yaml, Diagnostic> {
    let span = raw.defined.span();
    let start = span.byte_offset().unwrap_or(0) as usize;
    // A `!` that stands alone is a tag that means nothing, so YAML drops it: `! open` would be read as `open`.
    if tag.as_deref() == Some("!") {
        let before = source.get(..start).and_then(|before| before.rsplit_once('!'));
        let at = before.map_or(place(raw.defined), |(before, _)| place_after(before));
        return Err(Diagnostic::new(at, slips::TAG[0], slips::TAG[1]));
    }
    let written = span.byte_len().and_then(|length| source.get(start..start + length as usize)).unwrap_or_default();
    let (kind, text) = match raw.value {
        Raw::Scalar(kind) => (kind, written.into()),
        Raw::Text(text) => (YamlKind::Text, text),
        Raw::List(items) => {
            let items = items.into_iter().map(|item| convert(item, source));
            (YamlKind::List(items.collect::<Result<_, _>>()?), String::new())
        }
        Raw::Map(entries) => {
            let entry = |(key, value)| Ok((convert(Tagged(key, None), source)?, convert(value, source)?));
            (YamlKind::Map(entries.into_iter().map(entry).collect::<Result<_, Diagnostic>>()?), String::new())
        }
    };
    Ok(Yaml { kind, text, at: place(raw.defined), quoted: written.starts_with(['"', '\'']) })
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
