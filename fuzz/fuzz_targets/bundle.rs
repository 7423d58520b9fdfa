#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let meshes = cutaway_player::Bundle::from_bytes(bytes).into_iter().flat_map(|bundle| bundle.meshes);
    for mesh in meshes.filter_map(|mesh| mesh.unpacked()) {
        let triangles = mesh.face_ranges().flat_map(|(triangles, _)| triangles);
        std::hint::black_box(Vec::from_iter(triangles.flat_map(|at| mesh.point_indices(at)).map(|at| mesh.points[at as usize])));
    }
});
