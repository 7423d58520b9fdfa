#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| cutaway_fuzz::run("readouts: [{ label: V, text: @ }]", text));
