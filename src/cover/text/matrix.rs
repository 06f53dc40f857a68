//! A matrix of 0s and 1s, as it is typed, saved by a spreadsheet or printed by a program.

use super::dlx;
use super::format::{Format, FormatReader};
use crate::cover::{Kind, MAX_ITEMS, Problem, Refusal};
use crate::input::quote;

#[derive(Default)]
pub(super) struct Reader {
    has_met_a_row: bool,
}

impl FormatReader for Reader {
    const FORMAT: Format = Format::Matrix;

    fn take(&mut self, text: &str, problem: &mut Problem) -> Result<(), String> {
        let text = match text.split_once('#') {
            // A spreadsheet's `#N/A` is no comment, and must not hide its row.
            Some((before, comment)) if !comment.starts_with(char::is_uppercase) => before,
            _ if text.starts_with("sep=") || text.starts_with("```") => "",
            _ => text,
        };
        let has_a_bit = |text: &str| fields(text.trim()).any(|field| bit(field).is_some());
        // What comes before the `=` of `int m[4][10] = {` declares the matrix.
        let declared = text
            .split_once('=')
            .filter(|(name, value)| !name.contains(',') && value.contains(['[', '{', '(']));
        // A closing bracket ends a row, so a whole matrix may stand on one line.
        for (place, part) in
            declared.map_or(text, |(_, value)| value).split([']', '}', ')']).enumerate()
        {
            // Outside the rows' brackets is code, such as `np.array(` and `, dtype=int`.
            let row = match part.rsplit_once(['[', '{', '(']) {
                Some((before, row)) if !has_a_bit(before) => row.trim(),
                None if place > 0 && !has_a_bit(part) => "",
                _ => part.trim(),
            };
            if fields(row).any(|field| !field.is_empty()) {
                self.take_row(row, problem)?;
            }
        }
        Ok(())
    }

    fn lacks(problem: &Problem) -> Option<&'static str> {
        problem.options().is_empty().then_some("no row of 0s and 1s here")
    }
}

impl Reader {
    /// Whether some line was mostly 0s and 1s.
    pub fn has_met_a_row(&self) -> bool {
        self.has_met_a_row
    }

    fn take_row(&mut self, row: &str, problem: &mut Problem) -> Result<(), String> {
        let width = fields(row).count();
        if width > MAX_ITEMS {
            self.has_met_a_row = true;
            return Err(Refusal::TooManyItems.to_string());
        }
        let bits = fields(row).filter_map(bit).count();
        self.has_met_a_row |= 2 * bits > width;
        if problem.items().is_empty() {
            if bits == 0 && row.contains(char::is_alphabetic) {
                let mut names = dlx::Reader::default();
                return fields(row).try_for_each(|name| match name {
                    "" => Err("expected 0s and 1s, or a name for each column".into()),
                    _ => names.add_item(
                        &name.replace(char::is_whitespace, "_"),
                        Kind::Primary,
                        problem,
                    ),
                });
            }
            for column in 1..=width {
                let added = problem.add_item(format_args!("c{column}"), Kind::Primary);
                added.map_err(|refusal| refusal.to_string())?;
            }
        }
        if let Some((k, field)) = fields(row).enumerate().find(|(_, field)| bit(field).is_none()) {
            let field = if field.is_empty() { "nothing".into() } else { quote(field) };
            return Err(format!("column {} of the matrix holds {field}, not 0 or 1", k + 1));
        }
        let columns = problem.items().len();
        if width != columns {
            return Err(format!("this row's length is {width}, and the first line's is {columns}"));
        }
        let ones = fields(row).enumerate().filter(|(_, field)| bit(field) == Some(true));
        let items: Vec<_> = ones.map(|(column, _)| column).collect();
        problem.add_option(&items).map(drop).map_err(|refusal| refusal.to_string())
    }
}

/// A row's fields: between commas or semicolons, else between spaces, else a digit each.
fn fields(row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    if row.contains([',', ';']) {
        let row = row.strip_suffix([',', ';']).unwrap_or(row);
        Box::new(row.split([',', ';']).map(|field| field.trim().trim_matches('"')))
    } else if row.contains(char::is_whitespace) || !row.starts_with(['0', '1']) {
        Box::new(row.split_whitespace().map(|field| field.trim_matches('"')))
    } else {
        Box::new(row.split_inclusive(|_| true))
    }
}

/// NumPy writes `1.` and `1.0e+00` for 1. `01` is no such spelling: it may be two bits, or a name.
fn bit(field: &str) -> Option<bool> {
    match field {
        "0" => Some(false),
        "1" => Some(true),
        _ if field.contains(['.', 'e', 'E']) => {
            let number = field.parse::<f64>().ok();
            number.filter(|&number| number == 0.0 || number == 1.0).map(|number| number == 1.0)
        }
        _ => None,
    }
}
