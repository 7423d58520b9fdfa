//! The manual of the format and the definitions of its keys agree, both ways.

use cutaway_scenes::format::definition::{Holds, KeySet};
use cutaway_scenes::format::index::{key_sets, key_sets_in};
use cutaway_scenes::format::{file::FILE, model::INPUT, parts::EFFECT, parts::PART};

const MANUAL: &str = include_str!("../../docs/format.md");
/// What the manual's examples name their own facts, materials, anchors and lines.
const EXAMPLE_NAMES: [&str; 3] = ["brand", "spout", "shear"];
/// The anchors that it mentions among the fields of a shape or a joint.
const ANCHORS: [&str; 2] = ["origin", "center"];

fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase()) && text.chars().all(|next| next.is_ascii_alphanumeric())
}

/// What stands between backticks, outside the fenced blocks.
fn spans(text: &str) -> Vec<&str> {
    text.split("```").step_by(2).flat_map(|prose| prose.split('`').skip(1).step_by(2)).collect()
}

/// The words that a colon follows, outside quotes.
fn keys_in(code: &str) -> Vec<&str> {
    let before_colons = code.split('"').step_by(2).flat_map(|bare| bare.split_inclusive(':'));
    let last_words = before_colons.filter_map(|piece| piece.strip_suffix(':')?.rsplit([' ', '{', '[', '\n']).next());
    last_words.filter(|word| is_word(word)).collect()
}

/// The keys that a span writes with a value, or the one word that it is.
fn keys_named(span: &str) -> Vec<&str> {
    if is_word(span) { vec![span] } else { keys_in(span) }
}

/// The cells of each row of the tables whose first heading is this.
fn rows_under(heading: &str) -> Vec<Vec<&'static str>> {
    let tables = MANUAL.split("\n\n").filter(|block| block.starts_with(&format!("| {heading} |")));
    let rows: Vec<Vec<&str>> =
        tables.flat_map(|table| table.lines().skip(2)).map(|row| row.split(" | ").collect()).collect();
    assert!(!rows.is_empty(), "no table of `{heading}`");
    rows
}

/// The catalogue has its own page, and an effect is placed as a part is.
fn keys_to_explain(set: &KeySet) -> Vec<&'static str> {
    let own = set.keys().filter(|key| !matches!(key.holds, Holds::CatalogueFields)).map(|key| key.name);
    own.filter(|name| set.what != EFFECT.what || !PART.names().contains(name)).collect()
}

#[test]
fn each_kind_of_map_has_all_its_keys_in_one_chapter() {
    let keys_of_chapter = |chapter: &'static str| {
        let blocks = chapter.split("```").skip(1).step_by(2).flat_map(keys_in);
        Vec::from_iter(spans(chapter).into_iter().flat_map(keys_named).chain(blocks))
    };
    let chapters: Vec<Vec<&str>> = MANUAL.split("\n## ").map(keys_of_chapter).collect();
    let mut unexplained = Vec::new();
    for set in key_sets() {
        let keys = keys_to_explain(set);
        let missing =
            chapters.iter().map(|named| Vec::from_iter(keys.iter().copied().filter(|key| !named.contains(key))));
        unexplained.extend(missing.min_by_key(Vec::len).unwrap().iter().map(|key| format!("`{key}` of {}", set.what)));
    }
    assert_eq!(unexplained, Vec::<String>::new());
}

#[test]
fn every_key_that_the_manual_writes_is_defined() {
    let defined: Vec<&str> = key_sets().iter().flat_map(|set| set.names()).chain(EXAMPLE_NAMES).collect();
    let written: Vec<&str> = spans(MANUAL).into_iter().flat_map(keys_in).collect();
    assert!(written.len() > 100);
    assert_eq!(Vec::from_iter(written.into_iter().filter(|key| !defined.contains(key))), Vec::<&str>::new());
}

#[test]
fn each_row_of_a_table_of_keys_is_about_keys() {
    for (heading, set) in [("key | holds", &FILE), ("key | meaning", &PART), ("input", &INPUT)] {
        for row in rows_under(heading) {
            let keys: Vec<&str> = spans(row[0]).into_iter().flat_map(keys_named).collect();
            assert!(!keys.is_empty() && keys.iter().all(|key| set.names().contains(key)), "{}", row[0]);
        }
    }
}

#[test]
fn the_tables_of_shapes_joints_and_links_list_just_their_fields() {
    for row in ["shape", "joint", "link"].into_iter().flat_map(rows_under) {
        let name = spans(row[0])[0];
        let key = PART.keys().find(|key| key.name == name).unwrap_or_else(|| panic!("`{name}` is not a key of a part"));
        let sets = if let Holds::Outline = key.holds { Vec::new() } else { key_sets_in(key.holds) };
        // Every joint has a `range`, which is explained under their table.
        let mut defined: Vec<&str> =
            sets.iter().flat_map(|set| set.names()).filter(|field| *field != "range").collect();
        let mut listed: Vec<&str> = spans(row[1]).into_iter().flat_map(keys_named).collect();
        listed.retain(|word| !ANCHORS.contains(word));
        for fields in [&mut defined, &mut listed] {
            fields.sort_unstable();
            fields.dedup();
        }
        assert_eq!(listed, defined, "of `{name}`");
    }
}
