//! The manual, the skill and the catalogue say what the tool does. `CUTAWAY_UPDATE=1` rewrites what is generated.

use crate::support::*;
use cutaway_scenes::catalogue;
use std::fs;
use tiny_skia::Pixmap;

fn text(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

/// The blocks of a page that are fenced as `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

#[test]
fn every_whole_file_in_the_manual_and_the_skill_is_sound() {
    let files: Vec<String> = ["README.md", "docs/format.md", "docs/mechanisms.md", "skill/cutaway/SKILL.md"]
        .iter()
        .flat_map(|page| blocks(&text(page), "yaml"))
        .collect();
    assert!(files.len() >= 16);
    files.iter().for_each(|file| assert_sound(file));
}

#[test]
fn each_mechanism_of_the_cookbook_is_proved_works_by_contact_and_can_be_imported() {
    let (skill, mut count) = (text("skill/cutaway/SKILL.md"), 0);
    for entry in fs::read_dir(repository("skill/cutaway/cookbook")).unwrap() {
        let path = entry.unwrap().path();
        let (name, whole) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        assert!(skill.contains(&format!("(cookbook/{name})")), "{name}");

        let folder = tempfile::tempdir().unwrap();
        let own = folder.path().join("figure.yaml");
        fs::copy(&path, folder.path().join(name)).unwrap();
        fs::write(&own, format!("import: [{name}]\ntitle:{}", whole.split_once("\ntitle:").unwrap().1)).unwrap();
        let report = run_file("audit", &own, &[]);
        assert_eq!(report["findings"], serde_json::json!([]), "{name}");
        assert!((0..2).all(|check| report["checks"][check]["coverage"] == "swept"), "{name}");
        assert!(has_caused_motion(&run_file("inspect", &own, &[])), "{name}");
        count += 1;
    }
    assert_eq!(count, 8);
}

#[test]
fn the_tutorial_can_be_followed() {
    let (page, folder) = (text("docs/tutorial.md"), tempfile::tempdir().unwrap());
    let (mut file, mut status, mut printed) = (String::new(), None, String::new());
    for (language, block) in page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()) {
        match language {
            "yaml" => file += block,
            "diff" => {
                let [old, new] =
                    ['-', '+'].map(|sign| String::from_iter(block.lines().filter_map(|line| line.strip_prefix(sign))));
                assert!(file.contains(&old), "{old}");
                file = file.replace(&old, &new);
            }
            "text" => assert!(block.lines().all(|line| printed.contains(line)), "{printed}"),
            _ => {
                fs::write(folder.path().join("load.yaml"), &file).unwrap();
                for line in block.lines() {
                    let output = feed(command(&Vec::from_iter(line.split(' ').skip(1))).current_dir(&folder), b"");
                    (status, printed) =
                        (output.status.code(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap());
                }
            }
        }
    }
    assert!(status == Some(0) && folder.path().join("load.html").exists(), "{printed}");
}

#[test]
fn what_is_generated_is_current() {
    let page = |images: bool| {
        let section = |entry: &catalogue::Entry| {
            let image = format!(
                "\n\n<img src=\"images/kit/{0}.png\" alt=\"The {0}, with its anchors\" align=\"right\" width=\"240\">\n\n",
                entry.name
            );
            entry.markdown().replacen("\n\n", if images { &image } else { "\n\n" }, 1)
        };
        let head = "# The catalogue\n\nEach is written as a part's shape is, and is made of real solids that the audit sees. Besides those listed, each has the anchors `center`, `top`, `bottom`, `front`, `back`, `left` and `right`, and its members are `id.member`. It stands along the normal of the face that it is `on`. A footprint is the box that the line of YAML above it takes at rest, from the point that it is placed on. `cutaway kit` prints this page, which is generated from `kit/catalogue`.\n\n";
        head.to_owned() + &Vec::from_iter(catalogue::entries().iter().map(section)).join("\n")
    };
    assert_current("docs/catalogue.md", page(true).as_bytes());
    assert_current("skill/cutaway/references/catalogue.md", page(false).as_bytes());
    assert_current("skill/cutaway/references/format.md", text("docs/format.md").as_bytes());
    let mechanisms = text("docs/mechanisms.md").replace("[Jansen's leg](../examples/walker.yaml)", "Jansen's leg");
    assert_current("skill/cutaway/references/mechanisms.md", mechanisms.as_bytes());
    for name in ["lock", "connection-pool", "clock", "gear-train"] {
        assert_current(&format!("skill/cutaway/references/{name}.yaml"), example(name).as_bytes());
    }
    assert!(text("skill/cutaway/SKILL.md").lines().count() < 300);
}

#[test]
fn each_footprint_is_the_box_that_its_snippet_takes() {
    for entry in catalogue::entries() {
        let (base, top) = if entry.name == "plate" { ("", 0.0) } else { ("  base: { box: [200, 200, 30] }\n", 30.0) };
        let inspection = inspect(&format!("title: T\nparts:\n{base}  {}\n", entry.snippet), &[]);
        let parts = inspection["parts"].as_array().unwrap().iter().filter(|part| part["id"] != "base");
        let measure = |key: &str, axis: usize, pick: fn(f64, f64) -> f64| {
            let farthest = parts.clone().map(|part| part[key][axis].as_f64().unwrap()).reduce(pick).unwrap();
            (((farthest - if axis == 2 { top } else { 0.0 }) * 10.0).round() / 10.0 + 0.0).to_string()
        };
        let corners = [
            [0, 1, 2].map(|axis| measure("min", axis, f64::min)),
            [0, 1, 2].map(|axis| measure("max", axis, f64::max)),
        ];
        let path = format!("kit/catalogue/{}.yaml", entry.name);
        let (before, rest) = text(&path).split_once("footprint: [").map(|(a, b)| (a.to_owned(), b.to_owned())).unwrap();
        let after = rest.split_once(']').unwrap().1;
        assert_current(&path, format!("{before}footprint: [{}]{after}", corners.concat().join(", ")).as_bytes());
    }
}

#[test]
fn every_part_of_the_catalogue_is_sound_over_its_ranges() {
    let mut random = fastrand::Rng::with_seed(5);
    for entry in catalogue::entries() {
        let pasted = format!("title: T\nparts:\n  base: {{ box: [200, 200, 8] }}\n  {}\n", entry.snippet);
        assert_eq!(
            run("audit", pasted.replace("  base: { box: [200, 200, 8] }\n  my_plate", "  my_plate"), &[]).0,
            0,
            "{pasted}"
        );
        for _ in 0..3 {
            let field = |field: &catalogue::Field| {
                let value = field.range.map(|[low, high]| low + (high - low) * random.f64())?;
                let is_count =
                    ["bolts", "teeth", "mate", "slots", "pockets", "digits", "divisions"].contains(&field.name);
                Some(format!("{}: {}", field.name, if is_count { value.round() } else { value }))
            };
            let fields =
                Vec::from_iter(entry.fields.iter().filter_map(field).chain([format!("<<: {}", entry.example)]))
                    .join(", ");
            let (status, report) = run("audit", entry.specimen(&format!("{{ {fields} }}")), &[]);
            assert_eq!(status, 0, "{}: {fields}\n{}", entry.name, report["findings"]);
        }
    }
}

#[test]
fn every_part_of_the_catalogue_looks_like_its_reference() {
    let folder = tempfile::tempdir().unwrap();
    for name in catalogue::entries().iter().map(|entry| entry.name) {
        let (path, reference) = (folder.path().join("part.png"), repository(&format!("docs/images/kit/{name}.png")));
        assert!(
            feed(&mut command(&["kit", name, "--width", "360", "-o", path.to_str().unwrap()]), b"").status.success(),
            "{name}"
        );
        if std::env::var_os("CUTAWAY_UPDATE").is_some() {
            fs::create_dir_all(reference.parent().unwrap()).and_then(|()| fs::copy(&path, &reference)).unwrap();
        }
        let [expected, actual] = [&reference, &path].map(|path| Pixmap::load_png(path).unwrap());
        let mut difference = actual.clone();
        difference
            .data_mut()
            .iter_mut()
            .zip(expected.data())
            .for_each(|(own, other)| *own = 255 - own.abs_diff(*other));
        if expected.height() != actual.height()
            || difference.data().iter().filter(|channel| **channel < 230).count() > 12
        {
            let (mut all, shown) = (
                Pixmap::new(3 * 360, expected.height().max(actual.height())).unwrap(),
                format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR")),
            );
            (0..).zip([expected, actual, difference]).for_each(|(place, image)| {
                all.draw_pixmap(place * 360, 0, image.as_ref(), &Default::default(), Default::default(), None)
            });
            all.save_png(&shown).unwrap();
            panic!("{name} has changed: {shown} has expected, actual and difference");
        }
    }
}
