use pollster::block_on;
use std::collections::BTreeSet;

use quisim_core::Model;
use quisim_core::experiment::Activity;
use quisim_core::host::stack::with_large_stack;
use quisim_runner::message::Order;
use quisim_runner::timeline::Timeline;

use super::*;
use crate::scene::{Purpose, way};

fn studio(text: &str, view: View) -> Studio {
    Studio::new(&Arc::new(Draft::new(text)), "model.qml", view, &Plans::default(), &Theme::LIGHT)
}

fn options() -> Options {
    let mut options = Timeline::options(1);
    options.warmup = Some(Warmup::NONE);
    options
}

fn go_on<T>(_: T) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn example(name: &str) -> &'static str {
    quisim_examples::find(name).unwrap().text
}

/// Holds the scene against an engine that has gone its own way to the same time.
fn assert_census(studio: &Studio, camera: &Camera, timeline: &Timeline, name: &str) {
    let (crowd, time) = (&camera.playback.crowd, timeline.clock());
    let mut drawn = 0;
    for place in studio
        .scene
        .places
        .iter()
        .filter(|place| !matches!(place.purpose, Purpose::Home | Purpose::Room | Purpose::Tank))
    {
        let held = timeline.experiment().holding(place.block, usize::MAX);
        let held: BTreeSet<u64> = held.entities.iter().map(|(tag, _)| tag.number).collect();
        let shown: BTreeSet<u64> =
            crowd.entities().filter(|(_, it)| it.block == place.block).map(|(tag, _)| tag.number).collect();
        assert!(shown.is_subset(&held), "{name} at {time} in {}: {shown:?} and {held:?}", place.name);
        assert_eq!(shown.len() + crowd.unseated(place.block), held.len(), "{name} at {time} in {}", place.name);
        drawn += shown.len();
    }
    assert_eq!(crowd.entities().count(), drawn, "{name} at {time}");
    let holders = (0..studio.draft.diagram.blocks.len())
        .filter(|&block| studio.draft.diagram.blocks[block].role().holds_entities());
    assert!(holders.into_iter().all(|block| studio.scene.place(block).is_some()), "{name}");
}

#[test]
fn the_scene_holds_exactly_the_entities_that_the_engine_does() {
    for example in quisim_examples::ALL {
        with_large_stack(|| {
            let studio = studio(example.text, View::Scene);
            let mut camera = studio.camera(&Worker::Thread, options()).unwrap();
            let pace = block_on(studio.begin_at(&mut camera, 0.0, &mut go_on)).unwrap();
            let last = (60.0 * pace).min(0.99 * camera.frame.as_ref().unwrap().progress.duration);
            let mut timeline = Timeline::new(&Model::load(example.text).unwrap(), &options());
            timeline.step();
            // Animated in short frames, so that figures are under way, with scrubs in both directions between.
            for (share, is_scrub) in [
                (0.01, false),
                (0.02, false),
                (0.03, false),
                (0.8, true),
                (0.81, false),
                (0.3, true),
                (0.31, false),
                (1.0, false),
                (0.0, true),
            ] {
                if is_scrub {
                    camera.order(Order::ToTime(share * last));
                }
                block_on(camera.pass_to(share * last, 0.0, &mut go_on)).unwrap();
                studio.pass(&mut camera, 0.05);
                timeline.go_to_time(share * last, &mut |_| go_on(()));
                assert_census(&studio, &camera, &timeline, example.name);
            }
        });
    }
}

#[test]
fn everybody_is_in_their_place_a_second_after_a_handover_and_staff_stand_by_their_jobs() {
    let studio = studio(example("clinic"), View::Scene);
    let mut camera = studio.camera(&Worker::Thread, options()).unwrap();
    let (mut walkers, mut doctors_at_work) = (0, 0);
    let [consulting, doctors] = ["consult", "doctors"].map(|id| studio.draft.diagram.find(id).unwrap());
    for time in (1..40).map(|frame| 5.0 * f64::from(frame)) {
        block_on(camera.pass_to(time, 0.0, &mut go_on)).unwrap();
        studio.pass(&mut camera, 0.05);
        walkers += camera.playback.crowd.entities().filter(|(_, figure)| figure.is_walking()).count();
        (0..20).for_each(|_| studio.pass(&mut camera, 0.05));
        for (tag, figure) in camera.playback.crowd.entities() {
            assert!(studio.scene.place(figure.block).unwrap().rect.contains(figure.at), "#{} at {time}", tag.number);
        }
        let jobs = camera.frame.as_ref().unwrap().block(consulting).unwrap().holding.count;
        let away = camera
            .playback
            .crowd
            .units(doctors)
            .filter(|unit| studio.scene.place(consulting).unwrap().rect.contains(unit.at));
        assert_eq!(away.count(), jobs, "at {time}");
        doctors_at_work += jobs;
    }
    assert!(walkers > 20 && doctors_at_work > 20, "{walkers} and {doctors_at_work}");
}

#[test]
fn a_journey_takes_its_duration() {
    let studio = studio(
        "Arrive { id: depot; limit: 1 } Perform { id: drive; duration: 100 } Leave { id: shop } Steering { duration: 200 }
         Pipe { from: depot.outlet; to: drive.inlet } Pipe { from: drive.outlet; to: shop.inlet }
         ScenePlace { of: 'drive'; path: [0, 300, 300, 300, 300, 400] }",
        View::Scene,
    );
    let mut camera = studio.camera(&Worker::Thread, options()).unwrap();
    for (time, at) in [(25.0, [100.0, 300.0]), (87.5, [300.0, 350.0]), (50.0, [200.0, 300.0])] {
        block_on(studio.begin_at(&mut camera, time, &mut go_on)).unwrap();
        let (_, figure) = camera.playback.crowd.entities().next().unwrap();
        assert!(matches!(figure.entity, Some((_, Activity::Running { .. }))));
        assert!(way::length(&[figure.at, Point::new(at[0], at[1])]) < 0.01, "{:?} at {time}", figure.at);
    }
}

#[test]
fn no_type_on_a_slide_is_under_sixteen_pixels() {
    for (example, view) in
        quisim_examples::ALL.iter().flat_map(|example| [(example, View::Scene), (example, View::Canvas)])
    {
        let studio = studio(example.text, view);
        let mut camera = studio.camera(&Worker::Thread, options()).unwrap();
        let pace = block_on(studio.begin_at(&mut camera, 0.0, &mut go_on)).unwrap();
        block_on(camera.pass_to(10.0 * pace, 0.0, &mut go_on)).unwrap();
        studio.pass(&mut camera, 0.1);
        for shape in studio.drawing(Some(&camera), &studio.tiles).shapes {
            assert!(
                !matches!(&shape, Shape::Text(text) if text.size < 15.99),
                "{} as {view:?}: {shape:?}",
                example.name
            );
        }
    }
}

#[test]
fn a_result_has_a_figure_before_its_run_ends_and_asking_for_it_changes_nothing() {
    let studio = studio(example("factory"), View::Scene);
    let [result, store] = ["output", "store"].map(|id| studio.draft.diagram.find(id).unwrap());
    let mut camera = studio.camera(&Worker::Thread, options()).unwrap();
    (1..=20).for_each(|frame| block_on(camera.pass_to(12.0 * f64::from(frame), 0.0, &mut go_on)).unwrap());
    let frame = camera.frame.as_ref().unwrap();
    let port = studio.draft.diagram.blocks[store].port("measureNumPassed").unwrap().0;
    let cartons = with_large_stack(|| {
        let mut timeline = Timeline::new(&Model::load(example("factory")).unwrap(), &options());
        timeline.step();
        timeline.go_to_time(240.0, &mut |_| go_on(()));
        timeline.experiment().measure(store, port).number()
    });
    assert_eq!(frame.block(store).unwrap().measures[port].number(), cartons);
    assert!((frame.previews[&result] / (12.0 * cartons / 4.0) - 1.0).abs() < 0.02, "{:?}", frame.previews);
}

#[test]
fn a_gif_has_its_frames_and_the_first_looks_like_a_still() {
    let (studio, mut file) = (studio(example("mm1"), View::Scene), Vec::new());
    let span = Span { from: 1000.0, to: Some(1000.001), seconds: 0.2 };
    block_on(studio.record(&Worker::Thread, options(), (span, Format::Gif), &mut file, &mut go_on)).unwrap();
    let mut reading = ::gif::DecodeOptions::new();
    reading.set_color_output(::gif::ColorOutput::RGBA);
    let frames: Vec<_> = reading.read_info(&file[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.delay)), [5; 4]);
    let still =
        png::render(&block_on(studio.still(&Worker::Thread, options(), 1000.0, &mut go_on)).unwrap(), 1.0).unwrap();
    let worst = frames[0].buffer.iter().zip(still.data()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(worst < Some(40) && frames[0].buffer.len() == still.data().len(), "{worst:?}");
}
