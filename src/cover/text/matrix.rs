//! A matrix of 0s and 1s, as it is typed, saved by a spreadsheet or printed by a program.

use super::dlx;
use crate::cover::{Kind, MAX_ITEMS, Problem, Refusal};
use crate::input::quote;

#[derive(Default)]
pub(super) struct Reader {
    /// Whether some line was mostly 0s and 1s.
    pub has_met_a_row: bool,
    /// The first line, if it names the columns. It may name the rows' labels too.
    header: Option<Vec<String>>,
    labels: Labels,
}

/// What opens each row, before its 0s and 1s.
#[derive(Clone, Copy, Default, PartialEq)]
enum Labels {
    #[default]
    None,
    Words,
    /// Numbers that count up from this one.
    Numbers(usize),
}

impl Reader {
    /// Takes a line that is not blank, and adds its rows to `problem`.
    pub fn take(&mut self, text: &str, problem: &mut Problem) -> Result<(), String> {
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

    fn take_row(&mut self, row: &str, problem: &mut Problem) -> Result<(), String> {
        let width = fields(row).count();
        if width > MAX_ITEMS {
            self.has_met_a_row = true;
            return Err(Refusal::TooManyItems.to_string());
        }
        let bits = fields(row).filter_map(bit).count();
        self.has_met_a_row |= 2 * bits > width;
        let first = fields(row).next().unwrap_or("");
        if problem.items().is_empty() {
            // Two columns that are numbered `0 1` cannot be told from a row.
            let numbers = || fields(row).filter(|it| !it.is_empty()).map(|it| it.parse().ok());
            let counts_up = |from: usize| numbers().zip(from..).all(|(it, next)| it == Some(next));
            let is_numbered = bits < numbers().count() && (0..=1).any(counts_up);
            let is_named = bits == 0 && row.contains(char::is_alphabetic);
            if self.header.is_none() && (is_numbered || is_named) {
                let name = |field: &str| field.replace(char::is_whitespace, "_");
                self.header = Some(fields(row).map(name).collect());
                return Ok(());
            }
            self.add_columns(first, width, problem)?;
        }
        let is_labelled = match self.labels {
            Labels::None => false,
            Labels::Words if bit(first).is_none() => true,
            Labels::Numbers(from) if first.parse() == Ok(from + problem.options().len()) => true,
            _ => {
                return Err("the first row opens with a label or a slip, unlike this one".into());
            }
        };
        let mut items = Vec::new();
        for (column, field) in fields(row).skip(is_labelled.into()).enumerate() {
            let shown = || if field.is_empty() { "nothing".into() } else { quote(field) };
            let wrong =
                || format!("column {} of the matrix holds {}, not 0 or 1", column + 1, shown());
            items.extend(bit(field).ok_or_else(wrong)?.then_some(column));
        }
        let (width, columns) = (width - usize::from(is_labelled), problem.items().len());
        if width != columns {
            return Err(format!("this row's length is {width}, and the first line's is {columns}"));
        }
        problem.add_option(&items).map(drop).map_err(|refusal| refusal.to_string())
    }

    /// Adds the items, once the `first` field of the first row shows whether rows have labels.
    fn add_columns(&mut self, first: &str, width: usize, to: &mut Problem) -> Result<(), String> {
        let header = self.header.take();
        let has_a_corner =
            header.as_ref().is_some_and(|it| it.len() + 1 == width || it[0].is_empty());
        self.labels = match first.parse() {
            Ok(number @ (0 | 1)) if has_a_corner => Labels::Numbers(number),
            _ if width > 1 && first.starts_with(char::is_alphabetic) => Labels::Words,
            _ => Labels::None,
        };
        let columns = width - usize::from(self.labels != Labels::None);
        let header = header.unwrap_or_else(|| (1..=columns).map(|k| format!("c{k}")).collect());
        let (mut names, corner) =
            (dlx::Reader::default(), columns < width && header.len() == width);
        header.iter().skip(corner.into()).try_for_each(|name| match &**name {
            "" => Err("expected 0s and 1s, or a name for each column".into()),
            name => names.add_item(name, Kind::Primary, to),
        })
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
