#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| cutaway_fuzz::run("let: { v: @ }\nreadouts: [{ label: V, text: \"{v}\" }]", text));
