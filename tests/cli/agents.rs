//! What an agent's tools, and the machine that they run on, need of the command.

use crate::support::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

const STARTER: &str = include_str!("../../src/starter.yaml");

fn ids(parts: &Value) -> Vec<&str> {
    parts.as_array().unwrap().iter().map(|part| part["id"].as_str().unwrap()).collect()
}

#[test]
fn inspect_gives_a_summary_or_the_parts_that_are_named() {
    let source = figure(
        "  peg: { box: [4, 4, 10], on: base.top, repeat: 3, at: [i * 10, 0], show: i < 2 }
  pegboard: { on: base.top, at: [-50, 0], parts: { a: { box: [8, 8, 2] }, b: { box: [2, 2, 2], on: a.top } } }
let: { n: 3 }",
    );
    let (whole, summary) = (inspect(&source, &[]), inspect(&source, &["--summary"]));
    assert_eq!(ids(&summary["summary"]), ["base", "peg", "pegboard"]);
    let pegs = json!({
        "id": "peg", "solids": 3, "shown": true, "min": [-2, -2, 4], "max": [12, 2, 14], "visible": 1, "touches": ["base"],
        "drives": [],
    });
    assert_eq!(summary["summary"][1], pegs);
    assert!(summary.get("parts").is_none() && summary["values"] == whole["values"] && whole.get("summary").is_none());

    let named = inspect(&source, &["--part", "peg", "--part", "pegboard.b"]);
    assert_eq!(ids(&named["parts"]), ["peg[0]", "peg[1]", "peg[2]", "pegboard.b"]);
    assert_eq!(part(&named, "peg[1]"), part(&whole, "peg[1]"));
    let both = inspect(&source, &["--summary", "--part", "peg[1]"]);
    assert!(ids(&both["parts"]) == ["peg[1]"] && both["summary"] == summary["summary"]);

    let (status, report) = run("inspect", &source, &["--part", "bsae"]);
    assert!(status == 2 && report["findings"][0]["hint"] == "did you mean `base`?", "{report}");
    assert_eq!(run("inspect", &source, &["--summary", "--trace"]).0, 2);
    let table = feed(&mut command(&["inspect", "-", "--summary"]), source.as_bytes()).stdout;
    assert_eq!(String::from_utf8(table).unwrap().lines().filter(|line| line.starts_with("peg")).count(), 2);
}

#[test]
fn the_summary_shows_warnings_and_stands_apart_from_the_findings() {
    let source = figure("  a: { box: [9, 9, 9], on: base.top, at: [0, 0, -1] }\nfacts: { rate: 3 }");
    let output = feed(&mut command(&["audit", "-"]), source.as_bytes());
    let [summary, findings] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let status =
        |check: &str| summary.lines().find_map(|line| line.trim().strip_prefix(check)?.split_whitespace().next());
    assert_eq!(["clash", "fact", "line"].map(status), ["fail", "warning", "pass"].map(Some), "{summary}");
    let joined = summary.trim_end().to_owned() + &findings;
    assert!(joined.lines().any(|line| line.starts_with("error[clash]")), "{joined}");
}

/// Sends these messages at once to a server of `root`, and gives the reply to the last when the server has ended.
fn ask(root: &Path, messages: &[Value]) -> Value {
    let mut server = command(&["mcp"]).current_dir(root).spawn().unwrap();
    let client = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } });
    let greeting = [
        json!({ "id": 0, "method": "initialize", "params": client }),
        json!({ "method": "notifications/initialized" }),
    ];
    let lines = String::from_iter([&greeting, messages].concat().into_iter().map(|mut message| {
        message["jsonrpc"] = json!("2.0");
        format!("{message}\n")
    }));
    server.stdin.as_ref().unwrap().write_all(lines.as_bytes()).unwrap();
    let replies = BufReader::new(server.stdout.as_mut().unwrap()).lines();
    let mut replies = replies.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let reply = replies.find(|reply| reply["id"] == messages.last().unwrap()["id"]).unwrap();
    server.wait_with_output().unwrap();
    reply["result"].clone()
}

fn call(id: u32, tool: &str, arguments: Value) -> Value {
    json!({ "id": id, "method": "tools/call", "params": { "name": tool, "arguments": arguments } })
}

#[test]
fn the_tools_say_what_they_touch_and_how_to_get_a_result_that_is_shown() {
    let root = tempfile::tempdir().unwrap();
    for tool in ask(root.path(), &[json!({ "id": 1, "method": "tools/list" })])["tools"].as_array().unwrap() {
        let (name, about) = (tool["name"].as_str().unwrap(), tool["description"].as_str().unwrap());
        let only_reads = ["audit", "inspect"].contains(&name);
        let hints = json!({ "readOnlyHint": only_reads, "destructiveHint": false, "idempotentHint": true, "openWorldHint": false });
        assert_eq!(tool["annotations"], hints);
        for (argument, tools) in [("summary", &["inspect"][..]), ("content-only", &["capture", "kit"])] {
            let is_offered =
                tool["inputSchema"]["properties"][argument]["type"] == "boolean" && about.contains(argument);
            assert_eq!(is_offered, tools.contains(&name), "{tool}");
        }
    }

    let [both, content] = [false, true].map(|only| {
        ask(
            root.path(),
            &[call(1, "kit", json!({ "name": "nut", "output": "nut.png", "width": 200, "content-only": only }))],
        )
    });
    assert!(both["structuredContent"]["name"] == "nut" && content.get("structuredContent").is_none());
    assert!(content["content"] == both["content"] && content["content"][1]["type"] == "image");

    std::fs::write(root.path().join("a.yaml"), STARTER).unwrap();
    let brief =
        ask(root.path(), &[call(1, "inspect", json!({ "file": "a.yaml", "summary": true, "part": ["server"] }))]);
    assert_eq!(brief["structuredContent"], inspect(STARTER, &["--summary", "--part", "server"]));
}

#[test]
fn a_cancelled_call_writes_nothing() {
    let root = tempfile::tempdir().unwrap();
    std::fs::write(root.path().join("a.yaml"), STARTER).unwrap();
    let cancel = |id: u32| json!({ "method": "notifications/cancelled", "params": { "requestId": id } });
    let messages = [
        call(1, "build", json!({ "file": "a.yaml", "output": ["cancelled.svg"] })),
        cancel(1),
        call(2, "build", json!({ "file": "a.yaml", "output": ["draft.svg"], "draft": true })),
        cancel(2),
        call(3, "build", json!({ "file": "a.yaml", "output": ["wanted.svg"] })),
    ];
    assert_eq!(ask(root.path(), &messages)["isError"], false);
    let mut names = Vec::from_iter(root.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()));
    names.sort();
    assert_eq!(names, ["a.yaml", "wanted.svg"]);
}

/// What `capture --browser` gives when its Chrome is this shell script, and the home folder is `home`.
#[cfg(unix)]
fn captured_with(script: &str, home: &Path) -> (Option<i32>, Value) {
    let chrome = home.join("chromium-browser");
    // A file that this process has had open for writing may still be so in another test's child, and could not be run.
    let mut install = std::process::Command::new("sh");
    install.args(["-c", "printf '#!/bin/sh\\n%s\\n' \"$1\" > \"$0\" && chmod +x \"$0\""]).arg(&chrome).arg(script);
    assert!(install.status().unwrap().success());
    let mut capture = command(&["capture", "-", "-o", "shots", "--browser", "--json"]);
    let output = feed(capture.current_dir(home).env("HOME", home).env("CUTAWAY_CHROME", chrome), figure("").as_bytes());
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

#[cfg(unix)]
#[test]
fn a_chrome_that_ends_at_once_is_quoted() {
    // Its child keeps the log open for as long as the folder lasts.
    let script = "echo 'libnss3.so: cannot open' >&2; while [ -e \"$0\" ]; do sleep 1; done & exit 127";
    let (status, report) = captured_with(script, tempfile::tempdir().unwrap().path());
    let message = report["findings"][0]["message"].as_str().unwrap();
    assert!(status == Some(3) && message.contains("127") && message.contains("libnss3.so: cannot open"), "{message}");
}

#[cfg(unix)]
#[test]
fn a_snap_needs_no_sight_of_our_temporary_folder() {
    let chrome = serde_json::from_slice::<Value>(&feed(&mut command(&["doctor", "--json"]), b"").stdout).unwrap();
    let script = format!(
        "# Stands for /snap/bin/chromium, which refuses a profile outside its own folder.
        for flag; do case $flag in --user-data-dir=$HOME/snap/chromium/common/*) exec {} \"$@\";; esac; done
        exit 21",
        chrome["browser"]
    );
    let home = tempfile::tempdir().unwrap();
    let (status, report) = captured_with(&script, home.path());
    assert!(status == Some(0) && report["browser"]["console"] == json!([]), "{report}");
}
