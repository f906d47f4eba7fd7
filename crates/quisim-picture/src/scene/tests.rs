use quisim_core::io::folder::Folder;
use quisim_core::model::Draft;

use super::*;
use crate::{Image, Sort, Symbol};

fn scene(text: &str) -> (Draft, Scene) {
    let draft = Draft::new(text);
    assert!(!draft.has_errors(), "{:?}", draft.diagnostics);
    let scene = Scene::new(&draft.diagram, &Cast::of(&draft.diagram), &Plans::default());
    (draft, scene)
}

const LINE: &str = "Arrive { id: door } Meter { id: gate } Queue { id: line } Perform { id: desk } Leave { id: exit }
    Pipe { from: door.outlet; to: gate.inlet } Pipe { from: gate.outlet; to: line.inlet }
    Pipe { from: line.outlet; to: desk.inlet } Pipe { from: desk.outlet; to: exit.inlet }\n";

#[test]
fn in_no_example_does_one_place_cover_another() {
    for example in quisim_examples::ALL {
        let (draft, scene) = scene(example.text);
        let cards: Vec<&Place> = scene.places.iter().filter(|place| !place.is_open_track(&draft.diagram)).collect();
        for (index, place) in cards.iter().enumerate() {
            let covered =
                cards[..index].iter().find(|other| other.room == place.room && other.rect.intersects(place.rect));
            assert!(covered.is_none(), "{}: {}", example.name, place.name);
            assert!(
                scene.rooms_around(place).all(|room| room.rect.union(place.rect) == room.rect),
                "{}: {}",
                example.name,
                place.name
            );
        }
    }
}

#[test]
fn plumbing_is_part_of_the_walkway() {
    let (draft, scene) = scene(LINE);
    let ends: Vec<_> =
        scene.walkways.iter().map(|walkway| walkway.ends.map(|end| &*draft.diagram.blocks[end].id)).collect();
    assert_eq!(ends, [["door", "line"], ["line", "desk"], ["desk", "exit"]]);
}

#[test]
fn moving_one_place_leaves_the_others_unless_it_covers_them() {
    let rects =
        |dressing: &str| Vec::from_iter(scene(&format!("{LINE}{dressing}")).1.places.iter().map(|place| place.rect));
    let (before, moved) = (rects(""), rects("ScenePlace { of: 'desk'; x: 100; y: 400 }"));
    assert_eq!([moved[0], moved[1], moved[3]], [before[0], before[1], before[3]]);
    assert_eq!((moved[2].min, moved[2].size()), (Point::new(100.0, 400.0), before[2].size()));
    let covering = rects("ScenePlace { of: 'desk'; x: 0; y: 0 }");
    assert!(covering[2].min == Point::default() && !covering[0].intersects(covering[2]));
}

#[test]
fn names_suggest_pictures() {
    let suggested = |text: &str| Symbol::of_block(&Draft::new(text).diagram.blocks[0]).map(|symbol| symbol.name);
    assert_eq!(suggested("Arrive { id: heavyTrucks }"), Some("truck"));
    assert_eq!(suggested("Resource { id: r1; label: 'Night nurses' }"), Some("nurse"));
    assert_eq!(suggested("Arrive { id: trucks; symbol: 'Ship' }"), Some("ship"));
    assert_eq!(suggested("Arrive { id: door }"), None);
    assert_eq!(suggested("Perform { id: carpet }"), None);
}

#[test]
fn every_picture_can_be_drawn() {
    assert!(Symbol::all().len() >= 50 && Sort::ALL.iter().all(|&sort| Symbol::all().iter().any(|it| it.sort == sort)));
    for (symbol, is_striding) in Symbol::all().iter().flat_map(|symbol| [(symbol, false), (symbol, true)]) {
        let covered = symbol.coverage(32, is_striding).unwrap().iter().filter(|&&cover| cover > 128).count();
        assert!((80..900).contains(&covered), "{} covers {covered}", symbol.name);
    }
}

fn read(name: &str, bytes: &[u8]) -> Result<Image, String> {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("red.svg"),
        "<svg xmlns='http://www.w3.org/2000/svg'><rect width='99' height='99' fill='red'/></svg>",
    )
    .unwrap();
    let bytes = String::from_utf8(bytes.to_vec())
        .map_or(bytes.to_vec(), |text| text.replace("HOME", home.path().to_str().unwrap()).into());
    std::fs::write(home.path().join(name), bytes).unwrap();
    Image::read(&Folder::new(Some(home.path()), &[], ""), name).map_err(|error| error.message)
}

fn svg(body: &str) -> Vec<u8> {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='20' height='10'>{body}</svg>").into()
}

#[test]
fn floor_plans_are_read_from_png_jpeg_and_svg() {
    for format in [image::ImageFormat::Png, image::ImageFormat::Jpeg] {
        let mut file = std::io::Cursor::new(Vec::new());
        image::RgbImage::from_pixel(30, 20, image::Rgb([0, 0, 255])).write_to(&mut file, format).unwrap();
        let plan = read("PLAN.PNG", file.get_ref()).unwrap();
        assert!(plan.size() == [30, 20] && plan.bytes()[2] > 250);
        assert!(read("plan.png", &file.get_ref()[..40]).unwrap_err().starts_with("cannot read plan.png"));
    }
    let plan = read("plan.svg", &svg("<filter id='f'><feTurbulence numOctaves='999999999'/></filter><rect width='20' height='10' fill='blue' filter='url(#f)'/>")).unwrap();
    assert!(plan.size() == [2048, 1024] && plan.bytes()[..4] == [0, 0, 255, 255]);
}

#[test]
fn an_svg_fetches_nothing() {
    let plan = read("plan.svg", &svg("<image href='HOME/red.svg' width='20' height='10'/>")).unwrap();
    assert!(plan.bytes().iter().all(|&byte| byte == 0));
}

#[test]
fn a_picture_past_the_limits_is_refused() {
    let mut file = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(8, 8).write_to(&mut file, image::ImageFormat::Jpeg).unwrap();
    let mut huge = file.into_inner();
    let frame_header = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge[frame_header + 5..frame_header + 9].copy_from_slice(&[0x20, 0, 0x20, 0]);
    assert!(read("plan.jpg", &huge).unwrap_err().contains("past the limit of 40 million pixels"));
    let layers = "<g opacity='0.5'><rect width='9' height='9'/><rect width='5' height='5'/></g>".repeat(101);
    assert!(read("plan.svg", &svg(&layers)).unwrap_err().contains("past the limit"));
}
