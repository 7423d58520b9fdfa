//! Runs the player natively, for comparing with the wasm and for profiling.
//!
//! `replay BUNDLE < requests` reads one request a line, as a kind and three numbers, and answers
//! each on a line: its JSON, a sum of its numbers and one of its bytes, with tabs between.

use std::io::Write;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("give a bundle")?)?;
    let bundle = cutaway_player::Bundle::from_bytes(&bytes).ok_or("that is no bundle of this release")?;
    let mut player = cutaway_player::Player::new(&bundle).ok_or("the figure cannot be started")?;
    let mut output = std::io::BufWriter::new(std::io::stdout());
    for line in std::io::stdin().lines() {
        let [kind, a, b, c] = line?.split(' ').map(str::parse).collect::<Result<Vec<f64>, _>>()?[..] else {
            return Err("a request is four numbers".into());
        };
        let reply = player.request(kind as u32, [a, b, c]);
        let sum = reply.numbers.iter().fold(0, |sum: u64, number| sum.wrapping_mul(31).wrapping_add(number.to_bits()));
        let bytes = reply.bytes.iter().fold(0, |sum: u32, byte| sum.wrapping_mul(31).wrapping_add((*byte).into()));
        writeln!(output, "{}\t{sum}\t{bytes}", reply.text)?;
    }
    Ok(())
}
