//! What the tests of several modules need.

use crate::model::Model;

#[track_caller]
pub(crate) fn load(text: &str) -> Model {
    Model::load(text).unwrap_or_else(|diagnostics| panic!("{diagnostics:#?}\n{text}"))
}

#[track_caller]
pub(crate) fn assert_close(found: f64, wanted: f64, relative: f64) {
    assert!((found - wanted).abs() <= relative * wanted.abs(), "{found} is not {wanted}");
}
