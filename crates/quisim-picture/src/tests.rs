//! Models as text in, pictures out.

use quisim_core::graph::Level;
use std::sync::Arc;

use quisim_core::declaration::Side;
use quisim_core::graph::{Diagram, End};
use quisim_core::model::Draft;

use crate::Showing;
use crate::geometry::snap;
use crate::{BlockView, Drawing, Hit, Picture, Point, Rect, Shape, Theme, layout, text};

const LINE: &str = "Arrive { id: a } Queue { id: q } Perform { id: p } Leave { id: l }
    RandomExponential { id: r } Chart { id: c } Steering { id: s }
    Pipe { from: a.outlet; to: q.inlet } Pipe { from: q.outlet; to: p.inlet } Pipe { from: p.outlet; to: l.inlet }
    Wire { from: r.measureRandomVariate; to: p.parameterDuration } Wire { from: q.measureLoad; to: c.parameters[0] }";

fn diagram(text: &str) -> Arc<Diagram> {
    let draft = Draft::new(text);
    assert!(!draft.has_errors(), "{:?}", draft.diagnostics);
    Level::of(&draft.diagram, None).diagram
}

fn arranged(diagram: &Diagram) -> Picture {
    Picture::new(diagram, &layout::arrange(diagram, &layout::complete(diagram, &[])), &Showing::default())
}

fn drawing(text: &str) -> Drawing {
    let diagram = diagram(text);
    Drawing::of_model(&diagram, &Picture::of(&diagram), &Theme::LIGHT)
}

fn assert_tidy(name: &str, diagram: &Diagram, picture: &Picture) {
    let is_solid = |block: &BlockView| block.is_present && !block.is_frame;
    for (index, block) in picture.blocks.iter().enumerate().filter(|(_, block)| is_solid(block)) {
        let id = &diagram.blocks[index].id;
        assert_eq!(block.rect.min, block.rect.min.snapped(), "{name}: {id} is off the grid");
        assert!(
            !picture.blocks[..index].iter().any(|other| is_solid(other) && other.rect.intersects(block.rect)),
            "{name}: {id} overlaps"
        );
        for link in picture.links.iter().filter(|link| link.is_present) {
            let inside = |pair: &[Point]| Rect::between(pair[0], pair[1]).intersects(block.rect.expand(-1.0));
            assert!(!link.curve.points(4.0).windows(2).any(inside), "{name}: {id} hides a link");
        }
    }
}

#[test]
fn every_example_is_tidy_as_written_and_as_arranged() {
    for example in quisim_examples::ALL {
        let whole = Draft::new(example.text).diagram;
        let instances = (0..whole.blocks.len()).filter(|&block| whole.blocks[block].instance.is_some());
        for Level { diagram, .. } in instances.map(Some).chain([None]).map(|scope| Level::of(&whole, scope)) {
            assert_tidy(example.name, &diagram, &Picture::of(&diagram));
            assert_tidy(example.name, &diagram, &arranged(&diagram));
        }
    }
}

#[test]
fn the_flow_is_a_row_between_its_values_and_its_reports() {
    let picture = Picture::of(&diagram(LINE));
    let [a, q, p, l, random, chart, steering] = std::array::from_fn(|block| picture.blocks[block].rect);
    assert!([a, q, p, l].windows(2).all(|pair| pair[0].min.y == pair[1].min.y && pair[0].max.x < pair[1].min.x));
    assert!(random.max.y < p.min.y && steering.max.y < p.min.y && chart.min.y > q.max.y);
}

#[test]
fn a_new_block_finds_room_beside_its_neighbour() {
    let before = layout::complete(&diagram(LINE), &[]);
    let diagram = diagram(&format!(
        "{LINE} Number {{ id: n }} Wire {{ from: n.measureValue; to: p.parameterCapacity }} Leave {{}}"
    ));
    let after = layout::complete(&diagram, &before.iter().copied().map(Some).collect::<Vec<_>>());
    assert_eq!(after[..before.len()], before);
    assert!(after[7].distance(after[2]) < 400.0);
    assert_tidy("grown", &diagram, &Picture::new(&diagram, &after, &Showing::default()));
}

#[test]
fn arranging_leaves_a_block_off_the_layout_alone() {
    let diagram =
        diagram(&LINE.replace("id: c", "id: c; x: 200; y: 100; offLayout: true").replace("id: l", "id: l; x: -900"));
    let picture = arranged(&diagram);
    assert_eq!(picture.blocks[5].rect.min, Point::new(200.0, 100.0));
    assert!(picture.blocks[3].rect.min.x > picture.blocks[2].rect.max.x);
    assert_tidy("off layout", &diagram, &picture);
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let link =
        |at: usize| format!("Meter {{ id: m{} }} Pipe {{ from: m{at}.outlet; to: m{}.inlet }}\n", at + 1, at + 1);
    let diagram = Draft::new(&format!("Meter {{ id: m0 }} {}", (0..3000).map(link).collect::<String>())).diagram;
    let small_stack = std::thread::Builder::new().stack_size(128 << 10);
    let positions = small_stack.spawn(move || layout::complete(&diagram, &[])).unwrap().join().unwrap();
    let follows = |pair: &[Point]| if pair[0].y == pair[1].y { pair[0].x < pair[1].x } else { pair[0].y < pair[1].y };
    assert!(positions.windows(2).all(|pair| follows(pair) && snap(pair[1].x) == pair[1].x));
}

fn stations(count: usize) -> String {
    let station = |n: usize| {
        format!(
            "Queue {{ id: q{n} }} Perform {{ id: p{n} }} Pipe {{ from: q{n}.outlet; to: p{n}.inlet }}
             Pipe {{ from: p{}.outlet; to: q{n}.inlet }}\n",
            n - 1
        )
    };
    format!("Arrive {{ id: p0 }} {}", (1..=count).map(station).collect::<String>())
}

#[test]
fn a_long_flow_is_folded_to_the_shape_of_a_window() {
    for count in [6, 12, 40, 200] {
        let diagram = diagram(&stations(count));
        let picture = arranged(&diagram);
        let size = picture.bounds().unwrap().size();
        assert!((1.0..=2.4).contains(&(size.x / size.y)), "{count} stations take {size:?}");
        assert_tidy("stations", &diagram, &picture);
    }
}

#[test]
fn a_group_keeps_its_members_together_and_others_out() {
    let text = format!(
        "{} Group {{ id: g; members: ['q2', 'p2', 'h'] }} Group {{ id: h; members: ['q3', 'p3', 'g'] }}",
        stations(6)
    );
    let diagram = diagram(&text);
    let (picture, [outer, inner]) = (arranged(&diagram), ["g", "h"].map(|id| diagram.find(id).unwrap()));
    let (frame, members) = (picture.blocks[outer].rect, picture.frames.with_contents([outer]));
    assert!(members.contains(&inner) && members.len() == 6);
    for (block, view) in picture.blocks.iter().enumerate() {
        assert_eq!(view.rect.intersects(frame), members.contains(&block), "{}", diagram.blocks[block].id);
    }
    assert_tidy("grouped", &diagram, &picture);

    let collapsed = Picture::of(&self::diagram(&text.replace("id: g;", "id: g; collapsed: true;")));
    assert_eq!(collapsed.blocks.iter().filter(|view| !view.is_present).count(), 5);
    let card = collapsed.blocks[outer].rect;
    let ends =
        collapsed.links.iter().filter(|link| link.is_present).flat_map(|link| [link.curve.start(), link.curve.end()]);
    assert_eq!(ends.filter(|&end| card.contains(end)).count(), 2);
}

#[test]
fn tangled_models_have_no_overlaps() {
    for stride in 2..12 {
        let station = |at: usize| {
            let (next, other) = ((at * stride + 1) % 13, (at * at + stride) % 13);
            format!(
                "Perform {{ id: p{at} }} Function {{ id: f{at} }} Chart {{ id: c{at} }}
                Pipe {{ from: p{at}.outlet; to: p{next}.inlet }} Pipe {{ from: p{other}.outEvict; to: p{next}.inlet }}
                Wire {{ from: p{other}.measureLoad; to: f{at}.parameters[0] }}
                Wire {{ from: f{next}.measures[0]; to: p{other}.parameterDuration }}
                Wire {{ from: f{at}.measures[0]; to: c{other}.parameters[0] }}"
            )
        };
        let diagram = diagram(&(0..13).map(station).collect::<String>());
        let blocks = diagram.blocks.iter().zip(layout::complete(&diagram, &[]));
        let rects: Vec<Rect> = blocks.map(|(block, position)| BlockView::new(block, position, false).rect).collect();
        assert!(rects.iter().all(|a| rects.iter().filter(|b| a.intersects(**b)).count() == 1), "stride {stride}");
    }
}

#[test]
fn loops_go_around_their_blocks_and_show_their_priority() {
    let diagram =
        diagram(&format!("{LINE} Pipe {{ from: p.outlet; to: p.inlet }} Pipe {{ from: p.outlet; to: q.inlet }}"));
    let picture = Picture::of(&diagram);
    assert_tidy("loops", &diagram, &picture);
    let priorities = [2, 5, 6].map(|link| picture.links[link].priorities);
    assert_eq!(priorities, [[Some(3), None], [Some(2), Some(1)], [Some(1), Some(1)]]);
}

#[test]
fn bends_move_the_control_points() {
    let text = "Arrive { id: a; x: 0; y: 0; width: 100 } Leave { id: l; x: 300; y: 0 }
        Pipe { from: a.outlet; to: l.inlet; incline: 30; decline: 10; bend: -15; debend: 5 }";
    let points = [(100.0, 40.0), (130.0, 25.0), (320.0, 20.0), (300.0, 40.0)].map(|(x, y)| Point::new(x, y));
    assert_eq!(Picture::of(&diagram(text)).links[0].curve.segments(), [points]);
}

#[test]
fn a_dragged_link_follows_the_pointer() {
    let mut picture = Picture::of(&diagram(&format!("{LINE} Pipe {{ from: p.outlet; to: q.inlet }}")));
    for link in [0, 5] {
        let (grabbed, offset) = (picture.links[link].curve.point_at(0.5), Point::new(0.0, 60.0));
        picture.set_bends(link, picture.links[link].dragged(grabbed, offset));
        assert!(picture.links[link].curve.nearest(grabbed + offset).0 < 1.0);
    }
}

#[test]
fn the_pointer_finds_sockets_blocks_and_links_after_a_move() {
    let diagram = diagram(LINE);
    let mut picture = Picture::of(&diagram);
    picture.set_rects(&diagram, &[(3, picture.blocks[3].rect.translate(Point::new(200.0, 30.0)))]);
    let (leave, pipe) = (&picture.blocks[3], &picture.links[2].curve);
    assert_eq!(picture.hit(pipe.end(), 3.0), Some(Hit::Socket(End { block: 3, port: 0 }, Side::Inlet)));
    assert_eq!(picture.hit(leave.rect.center(), 3.0), Some(Hit::Block(3)));
    assert_eq!(picture.hit(pipe.point_at(0.7), 3.0), Some(Hit::Link(2)));
    assert_eq!(picture.hit(Point::new(-500.0, 0.0), 3.0), None);
}

#[test]
fn no_text_leaves_its_block() {
    let long = "wide ".repeat(100);
    for declaration in quisim_core::blocks::declarations() {
        for size in ["", "width: 1; height: 1"] {
            let diagram = Draft::new(&format!("{} {{ label: '{long}'; {size} }}", declaration.name)).diagram;
            let picture = Picture::of(&diagram);
            for shape in Drawing::of_model(&diagram, &picture, &Theme::LIGHT).shapes {
                let Shape::Text(line) = shape else { continue };
                let width = text::width(&line.text, line.font, line.size);
                let left = line.at - Point::new(width * line.anchor as u8 as f32 / 2.0, 0.0);
                let rect = picture.blocks[0].rect;
                assert!(
                    rect.contains(left) && rect.contains(left + Point::new(width, 0.0)),
                    "{}: {line:?}",
                    declaration.name
                );
            }
        }
    }
}

#[test]
fn markup_stays_text_and_hidden_blocks_stay_out() {
    let drawing = drawing("Note { text: '<b>&\"\\u0001'; fontColor: '#123456' } Leave { id: secret; visible: false }");
    let svg = drawing.svg();
    assert!(svg.contains("fill=\"#123456\">&lt;b&gt;&amp;&quot;") && !svg.contains("secret"), "{svg}");
    assert!(drawing.png().unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn emoji_are_drawn_in_a_png() {
    // Missing glyphs would look alike.
    let png = |symbol| drawing(&format!("Arrive {{ id: a; symbol: '{symbol}' }}")).png().unwrap();
    assert!(png('📦') != png('🚚'));
}

#[test]
fn a_vast_picture_is_refused_as_png() {
    let refusal = drawing("Leave { x: -1e300; y: 0 } Leave { x: 1e300; y: 1e300; width: 1e300 }").png().unwrap_err();
    assert!(refusal.to_string().contains("save the picture as SVG"));
}
