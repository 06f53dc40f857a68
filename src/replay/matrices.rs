//! The scene of an exact cover: a tiling, or the matrix.

use super::fields::Fields;
use super::recorder::SETTING_BYTES;
use super::scene::Scene;
use crate::cover::{OptionId, Problem};
use crate::support::json;

/// The scene of a problem that is called `name`. If it is a `tiling` of so many rows and columns,
/// its first items are the cells, in reading order.
pub fn cover(problem: &Problem, name: &str, tiling: Option<(usize, usize)>) -> Scene<OptionId> {
    // What is past a page's limit is refused anyway, and need not be written out.
    let item =
        |item| format!("[{},{}]", json::string(problem.name(item)), problem.is_primary(item));
    let options: Vec<_> =
        problem.options().take(SETTING_BYTES / 4).map(|option| problem.items_of(option)).collect();
    let tiling = tiling.map_or("null".into(), |(rows, columns)| format!("[{rows},{columns}]"));
    let setting = Fields::default()
        .all("items", problem.items().take(SETTING_BYTES / 8).map(item))
        .list("options", &options)
        .json("tiling", tiling);
    Scene::new("cover", name, setting, |option| option as i64)
}
