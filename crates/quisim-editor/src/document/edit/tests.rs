use quisim_core::base::value::Datum;
use quisim_core::blocks;
use quisim_core::declaration::Role;
use quisim_core::declaration::Side;
use quisim_core::lang;
use quisim_picture::Point;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::links::{connect, reconnect};
use super::*;
use crate::document::{Document, Part};

#[track_caller]
fn check<T>(before: &str, edit: impl FnOnce(&mut Document) -> Result<T, Refusal>, after: &str) {
    let mut document = Document::new(before);
    edit(&mut document).unwrap();
    assert_eq!(document.text(), after);
    document.undo();
    assert_eq!(document.text(), before);
}

fn plug(block: usize, side: Side, port: usize) -> Plug {
    Plug { block, side, slot: Slot::Port(port) }
}

#[test]
fn linking_names_nameless_blocks_and_keeps_line_ends() {
    check(
        "Arrive {} // door\r\nLeave {}\r\n",
        |document| connect(document, plug(1, Side::Inlet, 0), plug(0, Side::Outlet, 0)),
        "Arrive { id: arrive0 } // door\r\nLeave { id: leave0 }\r\nPipe { from: arrive0.outlet; to: leave0.inlet }\r\n",
    );
}

#[test]
fn a_fresh_statistics_block_suits_its_first_measure() {
    for (kind, measure, flag) in
        [("Queue", 0, "; timeAverage: true"), ("Queue", 1, ""), ("Leave", 0, "; cumulative: true")]
    {
        let mut document = Document::new(&format!("{kind} {{ id: a }}\nStatistics {{ id: s }}"));
        let slot = best_slot(&document.diagram().blocks[1], Side::Input).unwrap();
        connect(&mut document, plug(0, Side::Measure, measure), Plug { block: 1, side: Side::Input, slot }).unwrap();
        assert!(document.text().contains(&format!("{{ id: s{flag} }}")), "{}", document.text());
    }
}

#[test]
fn links_stay_on_their_sockets_when_more_are_added() {
    let model = |count: &str, index: usize| {
        format!(
            "Statistics {{ id: s{count} }}\nNumber {{ id: n }}\nWire {{ from: s.measures[{index}]; to: n.parameterValue }}"
        )
    };
    let grow = |document: &mut Document| set(document, Part::Block(0), "numParameters", Some(&2.0.into()));
    check(&model("", 1), grow, &model("; numParameters: 2", 2));
    let mut document = Document::new(&model("; numParameters: 2", 1));
    assert_eq!(
        set(&mut document, Part::Block(0), "numParameters", None).unwrap_err(),
        "M[1] is still linked. Remove its link first."
    );
}

#[test]
fn splicing_keeps_the_priority_of_the_pipe() {
    let blocks = "Arrive { id: a } Leave { id: b } Queue { id: q }\n";
    check(
        &format!("{blocks}Pipe {{ from: a.outlet; to: b.inlet }}\n// rest"),
        |document| splice_in(document, 0, 2),
        &format!("{blocks}Pipe {{ from: a.outlet; to: q.inlet }}\nPipe {{ from: q.outlet; to: b.inlet }}\n// rest"),
    );
}

#[test]
fn renaming_updates_links_and_refuses_clashes() {
    let model =
        |id: &str| format!("Arrive {{ id: {id} }} Leave {{ id: b }} Pipe {{ from: {id}.outlet; to: b.inlet }} // a");
    check(&model("a"), |document| rename(document, 0, "tür"), &model("tür"));
    assert!(["b", "2x", ""].iter().all(|id| rename(&mut Document::new(&model("a")), 0, id).is_err()));
}

#[test]
fn renaming_rewrites_bare_names_unless_they_would_lose_their_meaning() {
    let model = |id: &str| {
        format!(
            "Variable {{ id: {id} }} Assign {{ code: \"let n = '\\u00e9a'; {id} += n.length; entity.a = {id}.init\" }}
             Perform {{ duration: '{id}.value * entity.a' }} Function {{ code: 'M[0] = RUNMAX({id}) + VAR(\"{id}\")' }}"
        )
    };
    check(&model("a"), |document| rename(document, 0, "größe"), &model("größe"));
    assert!(["n", "max", "Math", "new"].iter().all(|id| rename(&mut Document::new(&model("a")), 0, id).is_err()));
}

#[test]
fn pasted_blocks_get_fresh_ids_and_seeds_and_keep_inner_links() {
    let model = "RandomExponential { id: gap; seed: 7 }\nArrive { id: door }\nSteering { id: s }\n\
        Wire { from: gap.measureRandomVariate; to: door.parameterDuration }\n";
    let duplicate = |document: &mut Document| {
        let text =
            copy(document, &[(0, Point::new(0.0, 0.0)), (1, Point::new(100.0, 50.0)), (2, Point::new(0.0, 99.0))]);
        paste(document, &text, |corner| corner + Point::new(10.0, 10.0))
    };
    let added = "RandomExponential { id: gap1; seed: 8; x: 10; y: 10 }\nArrive { id: door1; x: 110; y: 60 }\n\
        Wire { from: gap1.measureRandomVariate; to: door1.parameterDuration }\n";
    check(model, duplicate, &format!("{model}{added}"));
    assert!(paste(&mut Document::new(model), "Dear class,", |corner| corner).is_err());
}

const MESSY: &str = "\u{feff}// µ-model\r\nArrive{id:a;duration:5}  /* twin */ Queue {}\r\nQueue {}\r\n\
    Perform {\r\n\tid: p // server\r\n\tcapacity: 2;\r\n}\r\nStatistics { id: s }\r\n\
    Pipe { from: a.outlet; to: p.inlet } // first\r\nWire{from:p.measureLoad;to:s.parameters[0]}\r\n// end";

#[test]
fn random_edits_parse_spare_other_text_and_undo_to_the_same_bytes() {
    for seed in 0..12 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let mut document = Document::new(MESSY);
        let mut versions = vec![MESSY.to_owned()];
        for _ in 0..40 {
            document.begin_gesture();
            let before = document.draft().clone();
            let written: Vec<_> =
                document.parts().map(|part| (part, document.key(part), document.item(part).span.clone())).collect();
            let touched = random_edit(&mut document, random);
            let text = document.text();
            assert!(lang::parse(text).errors.is_empty(), "seed {seed}:\n{text}");
            assert_eq!(document.parts().count(), document.draft().syntax.items.len(), "seed {seed}:\n{text}");
            assert_eq!(text.matches('\n').count(), text.matches("\r\n").count(), "seed {seed}");
            assert!(["// µ-model", "/* twin */", "// first", "// end"].iter().all(|comment| text.contains(comment)));
            for (part, key, span) in written {
                let ends = match part {
                    Part::Link(link) => Plug::ends(&before.diagram, link).map(|end| Part::Block(end.block)),
                    Part::Block(_) => [part; 2],
                };
                if !touched.contains(&part) && !ends.iter().any(|end| touched.contains(end)) {
                    let now = document.item(document.part(key).unwrap()).span.clone();
                    assert_eq!(text[now], before.text[span], "seed {seed}");
                }
            }
            if *text != *before.text {
                versions.push(text.to_owned());
            }
        }
        for version in versions.iter().rev() {
            assert_eq!(document.text(), version, "seed {seed}");
            document.undo();
        }
        while document.can_redo() {
            document.redo();
        }
        assert_eq!(Some(document.text()), versions.last().map(String::as_str), "seed {seed}");
    }
}

/// Gives the parts that the edit may change. A refusal is as good an outcome as any.
fn random_edit(document: &mut Document, random: &mut Pcg64) -> Vec<Part> {
    let diagram = document.diagram().clone();
    let action = if diagram.blocks.len() < 3 {
        0
    } else {
        random.random_range(0..if diagram.links.is_empty() { 8 } else { 11 })
    };
    let [block, other] = [(); 2].map(|()| random.random_range(0..diagram.blocks.len().max(1)));
    let [link, other_link] = [(); 2].map(|()| random.random_range(0..diagram.links.len().max(1)));
    let best = |block: usize, side| Some(Plug { block, side, slot: best_slot(&diagram.blocks[block], side)? });
    let mut touched = vec![Part::Block(block)];
    match action {
        0 => {
            _ = add_block(
                document,
                blocks::declarations()
                    .filter(|it| it.role != Role::Scenery)
                    .collect::<Vec<_>>()
                    .choose(random)
                    .unwrap(),
                Point::new(1.0, -2.0),
            )
        }
        1 => place(document, [(block, Point::new(random.random_range(-99.0..99.0), 7.0))]),
        2 => delete(document, &touched),
        3 => _ = rename(document, block, ["a", "größe", "x y", "b2"].choose(random).unwrap()),
        4 => {
            let attributes: Vec<_> = diagram.blocks[block].declaration.all_attributes().collect();
            let values = [None, Some(3.0.into()), Some(Datum::Bool(true)), Some("\"a'\n} // \\".into())];
            _ = set(
                document,
                touched[0],
                attributes.choose(random).unwrap().name,
                values.choose(random).unwrap().as_ref(),
            );
        }
        5 => _ = paste(document, &copy(document, &[(block, Point::default())]), |corner| corner),
        6 | 7 => {
            let side = *Side::ALL.choose(random).unwrap();
            touched.push(Part::Block(other));
            if let (Some(start), Some(end)) = (best(block, side), best(other, side.counterpart())) {
                _ = connect(document, start, end);
            }
        }
        8 => swap(document, link, other_link),
        _ => {
            let [source, target] = Plug::ends(&diagram, link);
            touched.push(Part::Link(link));
            match best(block, target.side) {
                Some(_)
                    if action == 9
                        && source.side.carries_entities()
                        && ![source.block, target.block].contains(&block) =>
                {
                    _ = splice_in(document, link, block);
                }
                Some(end) => _ = reconnect(document, link, source, end),
                None => {}
            }
        }
    }
    touched
}
