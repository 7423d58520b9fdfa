//! Names the usual cause of a YAML error, which the parser's own message seldom does.

use super::tree::{Yaml, YamlKind};
use crate::Diagnostic;
use cutaway_model::Place;

/// How many lines before the parser gave up the cause may lie.
const LOOK_BACK: usize = 3;

pub const TAG: [&str; 2] = ["`!` starts a YAML tag here", "put the condition in quotes: if: \"!open\""];
const ODD_SPACE: [&str; 2] =
    ["a no-break or wide space stands where YAML needs a plain one", "type it again with the space bar"];

/// Where a space that only looks plain begins `text` or follows a colon in it. Text copied from a page has these.
fn odd_space(text: &str) -> Option<usize> {
    let odd = text.match_indices(|character: char| character.is_whitespace() && !character.is_ascii());
    odd.map(|(offset, _)| offset).find(|offset| text[..*offset].trim().is_empty() || text[..*offset].ends_with(':'))
}

/// YAML takes such a space as part of a key, so the file parses, into something else.
pub fn key_with_odd_space(node: &Yaml) -> Option<Diagnostic> {
    if let YamlKind::List(items) = &node.kind {
        return items.iter().find_map(key_with_odd_space);
    }
    node.entries().iter().find_map(|(key, value)| match odd_space(&key.text).filter(|_| !key.quoted) {
        Some(offset) => {
            let column = key.at.column + key.text[..offset].chars().count() as u32;
            Some(Diagnostic::new(Place { column, ..key.at }, ODD_SPACE[0], ODD_SPACE[1]))
        }
        None => key_with_odd_space(value),
    })
}

pub fn explain(source: &str, at: Place, reason: &str) -> Diagnostic {
    let lines: Vec<&str> = source.lines().collect();
    if let Some(index) = lines.iter().position(|line| line.starts_with("```")) {
        let at = Place { file: 0, line: index as u32 + 1, column: 1 };
        return Diagnostic::new(at, "the file has a Markdown fence in it", "remove the lines that start with ```");
    }
    let last = (at.line as usize).min(lines.len());
    for index in (last.saturating_sub(LOOK_BACK)..last).rev() {
        if let Some((offset, message, hint)) = slip(lines[index]) {
            return Diagnostic::new(
                Place { file: 0, line: index as u32 + 1, column: lines[index][..offset].chars().count() as u32 + 1 },
                message,
                hint,
            );
        }
    }
    let hint =
        "check the indentation and the brackets, and put quotes round any value that holds one of [ ] { } , : # !";
    Diagnostic::new(at, format!("this is not YAML: {reason}"), hint)
}

fn slip(line: &str) -> Option<(usize, &'static str, &'static str)> {
    let bare = without_quotes(line);
    let indent = &line[..line.len() - line.trim_start().len()];
    let index_in_flow = bare.match_indices('[').map(|(offset, _)| offset).find(|offset| {
        let before = &bare[..*offset];
        before.ends_with(|last: char| last.is_alphanumeric() || last == '_')
            && (before.contains(": {")
                || before.contains(": [")
                || before.contains("- {")
                || before.trim_start().starts_with('{'))
    });
    let second_colon =
        bare.match_indices(": ").nth(1).map(|(offset, _)| offset).filter(|_| !bare.contains(['{', '[', '#']));
    let slips = [
        (odd_space(&bare), ODD_SPACE[0], ODD_SPACE[1]),
        (indent.find('\t'), "a tab is used for indentation", "indent with spaces; YAML does not allow tabs"),
        (
            bare.find(['“', '”', '‘', '’']).filter(|offset| bare[..*offset].ends_with([' ', '['])),
            "curly quotes do not quote a value",
            "use straight quotes: \" or '",
        ),
        (
            bare.find(": #").map(|offset| offset + 2).filter(|offset| !bare[offset + 1..].starts_with(' ')),
            "`#` starts a comment here",
            "put the colour in quotes: color: \"#0a7\"",
        ),
        (bare.find(": !").or(bare.find("[!")).or(bare.find("- !")), TAG[0], TAG[1]),
        (
            bare.find(" ? ").filter(|offset| bare[*offset..].contains(": ")),
            "the `:` of this condition starts a YAML map",
            "put the whole expression in quotes: by: \"a ? b : c\"",
        ),
        (index_in_flow, "`[` starts a YAML list inside `{ }` or `[ ]`", "put the value in quotes: on: \"pin[i].top\""),
        (
            bare.find(": {").filter(|offset| !bare[offset + 1..].contains(':') && bare.contains('}')),
            "`{` starts a YAML map here",
            "put the text in quotes: text: \"{n} left\"",
        ),
        (second_colon, "a second `:` on the line starts another map", "put the value in quotes"),
    ];
    slips.into_iter().find_map(|(offset, message, hint)| Some((offset?, message, hint)))
}

/// The line with what is in double quotes blanked out, byte for byte.
fn without_quotes(line: &str) -> String {
    let pieces = line
        .split('"')
        .enumerate()
        .map(|(index, piece)| if index % 2 == 0 { piece.into() } else { "_".repeat(piece.len()) });
    Vec::<String>::from_iter(pieces).join("\"")
}
