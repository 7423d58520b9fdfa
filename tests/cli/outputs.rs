//! What is written, and when.

use crate::support::*;
use std::fs;
use tiny_skia::Pixmap;

#[test]
fn a_failure_leaves_every_output_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (kept, blocked) = (folder.path().join("kept.svg"), folder.path().join("folder.png"));
    fs::write(&kept, "before").unwrap();
    fs::create_dir(&blocked).unwrap();
    let (kept_name, floating) = (kept.to_str().unwrap(), figure("  a: { box: [9, 9, 9], at: [0, 0, 50] }"));
    assert_eq!(run("build", &floating, &["-o", kept_name]).0, 1);
    assert_eq!(run("build", "title: [", &["-o", kept_name, "--draft"]).0, 2);
    assert_eq!(run("build", figure(""), &["-o", kept_name, "-o", blocked.to_str().unwrap()]).0, 2);
    assert_eq!((fs::read_to_string(&kept).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()), ("before", 2));
    assert_eq!(run("build", &floating, &["-o", kept_name, "--draft"]).0, 1);
    assert!(fs::read_to_string(&kept).unwrap().contains("data-fault=\"1 a\""));
}

#[test]
fn the_bytes_do_not_depend_on_the_folder_the_locale_the_time_zone_or_the_threads() {
    let outputs = [("C", "UTC", "1"), ("tr_TR.UTF-8", "Asia/Seoul", "4")].map(|(locale, zone, threads)| {
        let folder = tempfile::Builder::new().prefix("with space").tempdir().unwrap();
        fs::write(folder.path().join("in.yaml"), example("lock")).unwrap();
        let mut command = command(&["build", "in.yaml", "-o", "a.svg", "-o", "a.png", "-o", "a.html"]);
        assert!(
            feed(
                command.current_dir(&folder).env("LC_ALL", locale).env("TZ", zone).env("RAYON_NUM_THREADS", threads),
                b""
            )
            .status
            .success()
        );
        ["a.svg", "a.png", "a.html"].map(|name| fs::read(folder.path().join(name)).unwrap())
    });
    assert!(outputs[0] == outputs[1]);
}

#[test]
fn librsvg_draws_what_the_png_shows() {
    let ours = Pixmap::decode_png(&build(&example("lock"), "png", &[])).unwrap();
    let theirs = feed(
        std::process::Command::new("rsvg-convert")
            .stdin(std::process::Stdio::piped())
            .stdout(std::process::Stdio::piped()),
        svg(&example("lock"), &[]).as_bytes(),
    );
    let theirs = Pixmap::decode_png(&theirs.stdout).unwrap();
    let differing = ours.data().iter().zip(theirs.data()).filter(|(a, b)| a.abs_diff(**b) > 72).count();
    assert!(ours.height() == theirs.height() && differing < ours.data().len() / 2000, "{differing}");
}

#[test]
fn themes_and_bare_change_the_ground() {
    let corner = |flags: &[&str]| {
        Pixmap::decode_png(&build(&figure(""), "png", &[flags, &["--width", "400"]].concat())).unwrap().data()[..4]
            .to_vec()
    };
    assert_eq!(
        [corner(&[]), corner(&["--theme", "dark"]), corner(&["--bare"])],
        [[0xF0, 0xF0, 0xED, 255], [10, 11, 13, 255], [0; 4]]
    );
}

#[test]
fn an_authors_text_stays_text() {
    let text = r#""</text></title></style><script>alert(1)</script> & \" ]]> \e[31m \0""#;
    let source = format!(
        "title: {text}\nabout: {text}\nparts: {{ a: {{ box: [90, 90, 9], marks: [{{ text: {text} }}] }} }}\nlabels: [{{ part: a, text: {text} }}]\nreadouts: [{{ label: R, text: {text} }}]\n"
    );
    let drawn = svg(&source, &[]);
    assert!(
        !drawn.contains("<script")
            && drawn.contains("&lt;script&gt;")
            && cutaway_render::Raster::of_svg(&drawn).is_ok()
    );
    assert!(!String::from_utf8(build(&source, "html", &[])).unwrap().contains("<script>alert"));
    let printed = feed(&mut command(&["audit", "-"]), format!("{source}{text}: 1").as_bytes());
    assert!(printed.status.code() == Some(2) && !printed.stderr.contains(&0x1B));
}

#[test]
fn other_scripts_are_set_from_installed_fonts_and_embedded() {
    let drawn = svg(&figure("lang: ko\nlabels: [{ part: base, text: 연결 풀 Pool, note: مرحبا 接続 }]"), &[]);
    assert!(
        drawn.contains("연결 풀 Pool") && drawn.matches("@font-face").count() >= 5 && drawn.len() < 150_000,
        "{}",
        drawn.len()
    );
}

#[test]
fn ids_and_styles_belong_to_one_figure() {
    let drawn = svg(&figure("labels: [{ part: base, text: Base }]"), &[]);
    let id = drawn.split(" id=\"").nth(1).unwrap().split('"').next().unwrap();
    assert!(drawn.split(" id=\"").skip(1).all(|rest| rest.starts_with(id)) && !svg(&figure(""), &[]).contains(id));
    let style = drawn.split("<style>").nth(1).unwrap().split("</style>").next().unwrap().trim();
    assert!(
        style
            .split(['{', '}'])
            .filter(|piece| piece.contains(".cw-"))
            .all(|selector| selector.starts_with(&format!("#{id} ")))
    );
}

#[test]
fn a_full_disk_a_kill_and_a_closed_pipe_harm_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.yaml"), figure("")).unwrap();
    fs::write(folder.path().join("a.html"), "before").unwrap();
    let shell = |script: &str| {
        let mut shell = std::process::Command::new("bash");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_cutaway")]).current_dir(&folder).output().unwrap()
    };
    // A limit on file size fails a write half-way, or with its signal kills the writer there.
    assert_eq!(shell("trap '' XFSZ; ulimit -f 8; $0 build in.yaml -o a.html").status.code(), Some(2));
    assert_eq!(shell("ulimit -c 0 -f 8; exec $0 build in.yaml -o a.html").status.code(), None);
    assert_eq!(fs::read_to_string(folder.path().join("a.html")).unwrap(), "before");
    assert_eq!(shell("$0 schema | true; $0 --help | true").stderr, b"");
}

#[test]
fn a_leader_ends_clear_of_the_print_on_its_part() {
    let source =
        "title: T\nlabels: [{ part: a, text: A }]\nparts:\n  a: { box: [90, 90, 2], marks: [{ text: HHH, size: 20 }] }";
    let scene = cutaway_scenes::Scene::read(source, &[]).unwrap();
    let (fonts, start) =
        (cutaway_render::text::Fonts::new("en"), cutaway_model::Machine::start(&scene.figure.program, &[]).unwrap());
    let card = cutaway_render::card::Card::new(&scene, &fonts, &start.state, false).unwrap();
    let [middle, x, y] = [[0.0, 0.0], [18.0, 0.0], [0.0, 7.0]].map(|[x, y]| card.project(glam::dvec3(x, y, 2.0)));
    let on_face = glam::DMat2::from_cols(x - middle, y - middle).inverse() * (card.callouts[0].dot - middle);
    assert!(on_face.abs().max_element() > 1.0, "{on_face}");
}
