#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let meshes = cutaway_player::Bundle::from_bytes(bytes).and_then(|bundle| bundle.meshes.unpacked());
    for mesh in meshes.into_iter().flatten() {
        let triangles = mesh.face_ranges().flat_map(|(triangles, _)| triangles);
        std::hint::black_box(Vec::from_iter(triangles.flat_map(|at| mesh.point_indices(at)).map(|at| mesh.points[at as usize])));
    }
});
