use rand::{Rng, SeedableRng};

use super::*;

fn parcel(files: &[(&str, &[u8])]) -> Parcel {
    let files = files.iter().map(|&(name, bytes)| (name.to_owned(), bytes.into())).collect();
    Parcel { name: "café.qml".into(), text: "Queue { id: line } // ½\r\n".into(), files: Arc::new(files) }
}

fn link(parcel: Parcel) -> Result<String, Diagnostic> {
    Shared { parcel, presents: true }.link(&"https://example.org/q/?a=1#old".parse().unwrap())
}

fn refusal(link: &str) -> String {
    Shared::of_link(link).unwrap().unwrap_err().message
}

/// Made by Python's zlib from the description in docs/sharing.md.
#[test]
fn a_link_of_version_1_opens() {
    let shared = Shared::of_link("https://example.org/#quisim=1&model=eJzjZGBgSE5MO7xSrzA3RwrICSxNLU1VqFbITLFSyMnMS1WoVdDXVzi0l5eLCyibkliSqF-il1xcxgLkGeoYcQEAUlsQ8A").unwrap().unwrap();
    assert_eq!(shared, Shared { parcel: parcel(&[("data/t.csv", b"1,2\n")]), presents: false });
}

#[test]
fn a_link_survives_line_breaks_and_punctuation() {
    let parcel = parcel(&[("t.csv", b"1,2\n"), ("plans/ward 1.PNG", &[0, 255])]);
    let link = link(parcel.clone()).unwrap();
    assert!(link.starts_with("https://example.org/q/?a=1#quisim=1&present&model="));
    for text in [link.clone(), format!(" <{link}>.\n"), format!("{}\r\n  {}", &link[..70], &link[70..])] {
        assert_eq!(Shared::of_link(&text).unwrap().unwrap(), Shared { parcel: parcel.clone(), presents: true });
    }
    assert!(Shared::of_link(&format!("Note {{ text: '{link}' }}")).is_none());
    assert!(Shared::of_link("https://example.org/#top").is_none());
}

#[test]
fn a_link_that_is_cut_anywhere_says_so() {
    let link = link(parcel(&[("t.csv", b"1,2\n")])).unwrap();
    for end in link.find('#').unwrap() + 3..link.len() {
        assert_eq!(refusal(&link[..end]), "the link is cut off", "{end} of {}", link.len());
    }
}

#[test]
fn a_changed_or_newer_link_is_refused() {
    let mut link = link(parcel(&[])).unwrap();
    assert!(refusal(&link.replace("quisim=1", "quisim=2")).contains("newer"));
    let place = link.len() - 3;
    link.replace_range(place..=place, if link[place..].starts_with('A') { "B" } else { "A" });
    assert_eq!(refusal(&link), "the link is damaged");
}

#[test]
fn sizes_are_limited_in_both_directions() {
    let mut noise = vec![0; 800_000];
    rand_pcg::Pcg64Mcg::seed_from_u64(1).fill_bytes(&mut noise);
    let large = Shared { parcel: parcel(&[("t.xlsx", &noise)]), presents: false };
    assert!(link(large.parcel.clone()).unwrap_err().message.contains("limit of 1,000,000"));
    assert!(refusal(&large.fragment()).contains("limit of 1,000,000"));
    assert_eq!(Shared::of_fragment(&large.fragment()).unwrap(), large);
    assert!(refusal(&link(parcel(&[("t.csv", &vec![0; 65_000_000])])).unwrap()).contains("limit of 64 MB"));
}

#[test]
fn no_link_brings_a_file_that_is_hidden_elsewhere_or_a_program() {
    for name in ["../t.csv", "/t.csv", "a/../../t.csv", "C:t.csv", r"\\host\t.csv", ".config/t.txt", "t.bat", "t"] {
        assert_eq!(refusal(&link(parcel(&[(name, b"")])).unwrap()), "the link is damaged", "{name}");
        let gathered = Parcel::gather("m.qml", &"".into(), (&Folder::default(), [name.into()].into_iter()));
        assert!(gathered.unwrap_err().message.contains("cannot travel"), "{name}");
    }
    let named = Parcel { name: "../up\n.qml".into(), ..parcel(&[]) };
    assert_eq!(Parcel::unpack(&named.pack()).unwrap().name, "..up.qml");
}
