//! Which rows of a sheet a filter or the user has hidden. calamine does not tell.

use std::io::{BufReader, Cursor, Read as _};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

/// Visits the elements of the archive's first file whose path ends with `ending`.
fn visit(bytes: &[u8], ending: &str, mut each: impl FnMut(&str, &BytesStart)) -> Option<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let is_meant = |path: &&str| path.eq_ignore_ascii_case(ending) || path.ends_with(&format!("/{ending}"));
    let paths = archive.file_names_raw().filter_map(|path| str::from_utf8(path).ok());
    let path = paths.filter(is_meant).min_by_key(|path| path.len())?.to_owned();
    let (mut reader, mut buffer) = (Reader::from_reader(BufReader::new(archive.by_name(&path).ok()?)), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(element) | Event::Empty(element) => each(element.local_name().as_ref(), &element),
            Event::Eof => return Some(()),
            _ => {}
        }
        buffer.clear();
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let attribute = element.attributes().flatten().find(|it| it.key.local_name().as_ref() == name)?;
    Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// Row numbers, from 1.
pub(super) fn in_xlsx(bytes: &[u8], sheet: &str) -> Option<Vec<Range<usize>>> {
    let look_up = |file, (key, value): (&str, &str), wanted| {
        let mut found = None;
        visit(bytes, file, |tag, element| {
            if matches!(tag, "sheet" | "Relationship") && attribute(element, key).as_deref() == Some(value) {
                found = attribute(element, wanted);
            }
        });
        found
    };
    let id = look_up("workbook.xml", ("name", sheet), "id")?;
    let path = look_up("workbook.xml.rels", ("Id", &id), "Target")?;
    let (mut hidden, mut number) = (Vec::new(), 0);
    visit(bytes, path.trim_start_matches('/'), |tag, element| {
        if tag == "row" {
            number = attribute(element, "r").and_then(|it| it.parse::<u32>().ok()).map_or(number + 1, |it| it as usize);
            if matches!(attribute(element, "hidden").as_deref(), Some("1" | "true")) {
                hidden.push(number..number + 1);
            }
        }
    })?;
    Some(hidden)
}

/// Row numbers, from 1.
pub(super) fn in_ods(bytes: &[u8], sheet: &str) -> Option<Vec<Range<usize>>> {
    let (mut hidden, mut number, mut is_inside) = (Vec::new(), 1, false);
    visit(bytes, "content.xml", |tag, element| match tag {
        "table" => is_inside = attribute(element, "name").as_deref() == Some(sheet),
        "table-row" if is_inside => {
            let count = attribute(element, "number-rows-repeated").and_then(|it| it.parse::<u32>().ok()).unwrap_or(1);
            let numbers = number..number + count as usize;
            number = numbers.end;
            if matches!(attribute(element, "visibility").as_deref(), Some("filter" | "collapse")) {
                hidden.push(numbers);
            }
        }
        _ => {}
    })?;
    Some(hidden)
}

/// Row numbers, from 1. `sheet` counts all sheets from 0.
pub(super) fn in_xls(bytes: &[u8], sheet: usize) -> Option<Vec<Range<usize>>> {
    const SHEET: usize = 0x85;
    const ROW: usize = 0x208;
    const END: usize = 0x0a;
    const IS_HIDDEN: u8 = 0x20;
    let (mut file, mut stream) = (cfb::CompoundFile::open(Cursor::new(bytes)).ok()?, Vec::new());
    file.open_stream("Workbook").or_else(|_| file.open_stream("Book")).ok()?.read_to_end(&mut stream).ok()?;
    let word = |bytes: &[u8], at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    // Each record has its type, its length and its data.
    let records = |mut at: usize| {
        let stream = &stream;
        std::iter::from_fn(move || {
            let (kind, start) = (word(stream, at)?, at + 4);
            at = start + word(stream, at + 2)?;
            (kind != END).then_some((kind, stream.get(start..at)?))
        })
    };
    let (_, entry) = records(0).filter(|(kind, _)| *kind == SHEET).nth(sheet)?;
    let rows = records(word(entry, 0)? | word(entry, 2)? << 16).filter(|(kind, _)| *kind == ROW);
    let hidden = rows.filter(|(_, row)| row.get(12).is_some_and(|flags| flags & IS_HIDDEN != 0));
    hidden.map(|(_, row)| word(row, 0).map(|index| index + 1..index + 2)).collect()
}
