//! Making and unpacking Submodels, on seeded random models without chance in them.

use std::collections::BTreeMap;

use quisim_core::{Model, Options};
use quisim_picture::{Picture, Point};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{make_parameter, make_submodel, rename, unpack};
use crate::document::Document;

/// Stations with rival pipes, a shared Resource, a Variable and formulas that name each other. Each block's label is
/// its first id, by which it is known wherever it moves.
fn model(random: &mut Pcg64) -> String {
    let count = random.random_range(2..6);
    let block = |kind: &str, id: &str, rest: &str| format!("{kind} {{ id: {id}; label: '{id}'{rest} }}");
    let mut blocks = vec![
        block("Arrive", "door", "; duration: 1.7"),
        block("Resource", "staff", "; capacity: 2"),
        block("Number", "pace", "; value: 1.25"),
        block("Variable", "seen", ""),
        block("Assign", "mark", "; code: 'seen += 1; entity.size = seen % 3'"),
        block("Leave", "exit", ""),
    ];
    let pipe = |from: &str, to: &str| format!("Pipe {{ from: {from}.outlet; to: {to}.inlet }}");
    let mut links = vec![pipe("door", "mark"), pipe("mark", "q0"), pipe(&format!("p{}", count - 1), "exit")];
    for station in 0..count {
        let (line, server, other) = (format!("q{station}"), format!("p{station}"), random.random_range(0..count));
        let time = [
            format!("'pace * {}.3'", station % 2),
            format!("'1 + entity.size + q{other}.load / 7'"),
            "'2 + NQ(\"q0\") / 9'".into(),
        ];
        let uses = if random.random() { "; uses: ['staff']; capacity: 1" } else { "" };
        blocks.extend([
            block("Queue", &line, "; capacity: 4"),
            block("Perform", &server, &format!("; duration: {}{uses}", time[random.random_range(0..3)])),
        ]);
        links.push(pipe(&line, &server));
        links.extend((station + 1 < count).then(|| pipe(&server, &format!("q{}", station + 1))));
        links.extend((other > station + 1).then(|| pipe(&server, &format!("q{other}"))));
        links.extend(
            (other != station && random.random())
                .then(|| pipe(&line, &format!("p{other}")))
                .filter(|_| other > station),
        );
    }
    links.shuffle(random);
    format!("Steering {{ duration: 80 }} // the end\n{}\n{}\n", blocks.join("\n"), links.join("\n"))
}

fn results(text: &str) -> BTreeMap<String, String> {
    let model = Model::load(text).unwrap_or_else(|errors| panic!("{errors:?} in\n{text}"));
    let outcome = model.run(&Options::default()).unwrap();
    let blocks = model.diagram().blocks.iter().zip(&outcome.editions[0].blocks);
    blocks.filter_map(|(block, result)| Some((block.label()?.to_owned(), format!("{:?}", result.measures)))).collect()
}

fn pack_some(document: &mut Document, random: &mut Pcg64) -> Option<usize> {
    let own = document
        .diagram()
        .blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| !block.is_outside && block.own_id() != "steering0");
    let corners: BTreeMap<_, _> =
        own.filter(|_| random.random_bool(0.6)).map(|(block, _)| (block, Point::default())).collect();
    (!corners.is_empty())
        .then(|| make_submodel(document, &corners).unwrap_or_else(|refusal| panic!("{refusal}\n{}", document.text())))
}

fn unpack_first(document: &mut Document) -> Option<()> {
    let instance = document.diagram().blocks.iter().position(|block| block.instance.is_some())?;
    let rects: Vec<_> = Picture::of(document.diagram()).blocks.iter().map(|view| view.rect).collect();
    unpack(document, instance, &rects).map(drop).map_err(|refusal| panic!("{refusal}\n{}", document.text())).ok()
}

#[test]
fn making_and_unpacking_submodels_keeps_the_results_and_undoes_to_the_same_bytes() {
    for seed in 0..60 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let text = model(random);
        let (expected, mut document) = (results(&text), Document::new(&text));
        let check = |document: &mut Document| {
            assert_eq!(results(document.text()), expected, "seed {seed}:\n{text}\nbecame\n{}", document.text());
            document.begin_gesture();
        };
        let Some(instance) = pack_some(&mut document, random) else { continue };
        check(&mut document);

        document.enter(Some(document.level().blocks[instance]));
        let inside = document
            .diagram()
            .blocks
            .iter()
            .rposition(|block| !block.is_outside && block.id.starts_with(['p', 'q']) && block.id != "pace");
        if let Some(block) = inside {
            let attribute = if document.diagram().blocks[block].id.starts_with('p') { "duration" } else { "capacity" };
            make_parameter(&mut document, block, attribute).unwrap();
            rename(&mut document, block, "renamed").unwrap();
            check(&mut document);
        }
        pack_some(&mut document, random);
        check(&mut document);

        document.enter(None);
        while unpack_first(&mut document).is_some() {
            check(&mut document);
        }
        assert!(!document.text().contains("Submodel"), "{}", document.text());
        while document.can_undo() {
            document.undo();
        }
        assert_eq!(document.text(), text);
    }
}

const FEED: &str = "Arrive { id: door; duration: 1 } Leave { id: exit }
    Pipe { from: door.outlet; to: t.inlet } Pipe { from: t.outlet; to: exit.inlet }";

fn unpack_named(document: &mut Document, id: &str) -> Result<(), super::Refusal> {
    let rects: Vec<_> = Picture::of(document.diagram()).blocks.iter().map(|view| view.rect).collect();
    unpack(document, document.diagram().find(id).unwrap(), &rects).map(drop)
}

#[test]
fn unpacked_instances_keep_streams_of_their_own_and_their_comments() {
    let mut document = Document::new(
        "Submodel { id: S // head\n Parameter { id: p; value: 1 } // unused\n // why\n \
         RandomExponential { id: r; seed: 7 } // last\n}\nS { id: a } S { id: b } Steering {}",
    );
    ["a", "b"].into_iter().for_each(|id| unpack_named(&mut document, id).unwrap());
    let text = document.text();
    assert!(Model::load(text).is_ok() && text.contains("seed: 7") && text.contains("seed: 8"), "{text}");
    for comment in ["// head", "// unused", "// why", "} // last"] {
        assert_eq!(text.matches(comment).count(), 2, "{comment} in {text}");
    }
}

#[test]
fn no_edit_of_ids_lets_a_name_mean_another_block() {
    let reader = |name: &str| format!("Tally {{ id: t; value: '{name}' }} {FEED}");
    let (stock, steering) = ("Variable { id: stock }", "Steering { duration: 9 }");
    let elsewhere = reader("a.stock");
    let mut document = Document::new(&format!(
        "Submodel {{ id: A; {stock} }} Submodel {{ id: B; {stock} {elsewhere} }} A {{ id: a }} B {{ id: b }} {steering}"
    ));
    unpack_named(&mut document, "a").unwrap();
    assert!(document.text().contains("value: 'stock2'"), "{}", document.text());

    let nested = format!(
        "{stock} Submodel {{ id: In; {} }} Submodel {{ id: Out; {stock} In {{ id: i }} }} Out {{ id: o }} {steering}",
        reader("stock")
    );
    let mut document = Document::new(&nested);
    document.enter(document.draft().diagram.find("o"));
    assert!(unpack_named(&mut document, "i").unwrap_err().contains("o.t names stock"));

    let mut document = Document::new(&nested);
    document.enter(document.draft().diagram.find("o.i"));
    let exit = document.diagram().find("exit").unwrap();
    assert!(rename(&mut document, exit, "stock").is_err());
}

#[test]
fn a_new_parameter_leaves_texts_with_its_name_alone() {
    let mut document =
        Document::new("Submodel { id: S; Perform { id: desk; duration: 3; label: 'duration' } } S { id: a }");
    document.enter(document.draft().diagram.find("a"));
    let desk = document.diagram().find("desk").unwrap();
    make_parameter(&mut document, desk, "duration").unwrap();
    assert!(document.text().contains("id: deskDuration; value: 3"), "{}", document.text());
}

#[test]
fn a_renamed_port_keeps_the_links_from_other_submodels() {
    let mut document = Document::new(
        "Submodel { id: A; Leave { id: l } Port { id: inlet; socket: l.inlet } }
         Submodel { id: B; Arrive { id: d } Pipe { from: d.outlet; to: a.inlet } } A { id: a } B { id: b }",
    );
    document.enter(document.draft().diagram.find("a"));
    super::rename_port(&mut document, 2, "way").unwrap();
    assert!(document.text().contains("to: a.way"), "{}", document.text());
}
