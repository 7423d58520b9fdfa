#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| cutaway_fuzz::run("rules: [{ every: dt, do: @ }]", text));
