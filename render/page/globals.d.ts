/** The player's wasm, gzipped and in base 64. `render/src/page/runtime.rs` hands it to the bundled script. */
declare const PACKED_PLAYER: string;
