//! Finding where each grid begins and ends, among rows, empty lines and prose.

use super::alphabet::{self, decode};
use super::block::{self, solid, square};
use super::line::{Content, Context, Row};
use super::pair::Pairs;
use super::token::{self, Token, cut, fill_a_grid, filled};
use crate::input::{Error, quote};
use crate::puzzle::MAX_SIDE;
use crate::support::language::tr;

/// Takes a text a [`Content`] at a time, and hands its grids to `pairs`.
#[derive(Default)]
pub(super) struct Gatherer {
    pub pairs: Pairs,
    /// The rows that make no grid yet. Empty lines part two grids, but also the bands of one, so
    /// they may be of several paragraphs. The last one starts at `paragraph`.
    rows: Vec<Row>,
    paragraph: usize,
    /// Whether the rows belong to a block that was refused: they would make grids out of step.
    is_out_of_step: bool,
    /// The prose since the last grid. In a list or between rows, it is a line gone wrong.
    prose: Vec<(u64, String)>,
    /// The prose above the first puzzle.
    titles: Vec<(u64, String)>,
    /// How many cells the last puzzle had, if it was on one line.
    pub list_of: Option<usize>,
    /// Whether the last name was `solution`, and no cell has come since.
    pub is_labelled: bool,
}

impl Gatherer {
    /// Makes the last puzzle ready, unless something waits for the lines to come.
    pub fn release_if_idle(&mut self) -> bool {
        self.rows.is_empty() && self.prose.is_empty() && self.pairs.offer(self.list_of.is_none())
    }

    pub fn take(&mut self, mut content: Content) {
        if let Content::Row(row) | Content::Grid(row) = &mut content {
            row.context.is_labelled = self.is_labelled;
            self.is_labelled &= !row.is_solid;
        }
        self.is_out_of_step &= matches!(content, Content::Row(_));
        // A mail wraps a line of 81 cells. Its pieces are gathered as rows are.
        let is_cut = |row: &Row| row.tokens.len() < 81 && !fill_a_grid(&row.tokens);
        let is_wrapping = self.rows.first().is_some_and(|row| (39..81).contains(&row.tokens.len()));
        match content {
            _ if self.pairs.has_ended || self.is_out_of_step => {}
            Content::Grid(row) if self.pairs.count == 0 && is_cut(&row) => self.take_row(row),
            Content::Prose(_, text) if is_wrapping && text.len() < 4 => {
                self.take_row(Row { tokens: cut(&text).0, ..self.rows[0].clone() });
            }
            Content::Row(row) => self.take_row(row),
            Content::Grid(row) => self.close().listed(row),
            Content::Gap => self.end_paragraph(),
            Content::Prose(line, text) => {
                self.end_paragraph();
                self.prose.push((line, text));
                if self.prose.len() > MAX_SIDE * MAX_SIDE {
                    self.settle_prose(true);
                }
            }
            Content::Unused(line) => self.pairs.pass_over(line),
            Content::Name(is_solution) => self.is_labelled = is_solution,
            Content::Item(item) => {
                self.close().settle_prose(item.is_err());
                self.list_of = self.list_of.filter(|_| item.is_err());
                self.pairs.push_alone(item);
            }
            Content::End => self.finish(),
        }
    }

    fn finish(&mut self) {
        // Words under a lone puzzle are its caption.
        self.close();
        self.settle_prose(self.pairs.count > 1);
        let expected = tr!("no puzzle: expected 9 rows of 9 cells or 81 cells");
        let error = match self.titles.first() {
            None => Error::whole(tr!("no puzzle: it is empty, or only comments, borders and code")),
            Some((line, text)) => Error::at(*line, format!("{}: {expected}", quote(text))),
        };
        self.pairs.end(Some(error).filter(|_| self.pairs.count == 0));
    }

    fn take_row(&mut self, row: Row) {
        if self.rows.last().is_some_and(|last| last.context.list != row.context.list) {
            self.close();
        }
        let is_in_a_list = self.rows.is_empty() && self.list_of.is_some() && !row.context.is_code;
        if is_in_a_list && row.is_solid && fill_a_grid(&row.tokens) {
            return self.listed(row);
        }
        self.rows.push(row);
        // Grids that nothing parts are taken as they come, so that the memory is bounded.
        if self.rows.len() > 4 * self.rows[self.rows.len() / 2].tokens.len().max(25) + 8 {
            self.take_grids(false);
        }
    }

    /// Closes the rows if they are a grid, and the earlier paragraphs if the last has more rows
    /// than they lack.
    fn end_paragraph(&mut self) {
        if self.rows.len() == self.paragraph {
            return;
        }
        if self.paragraph > 0 && solid(&self.rows) > block::room(&self.rows) {
            let last = self.rows.split_off(self.paragraph);
            self.close().rows = last;
        }
        self.paragraph = self.rows.len();
        if block::is_complete(&self.rows) {
            self.close();
        }
    }

    /// Makes grids or errors of all the rows.
    fn close(&mut self) -> &mut Self {
        self.end_paragraph();
        self.take_grids(true);
        self
    }

    /// Unless the rows are `all` there, those of the last grid stay.
    fn take_grids(&mut self, all: bool) {
        let rows = std::mem::take(&mut self.rows);
        self.paragraph = 0;
        let Some(first) = rows.iter().find(|row| row.is_solid).or(rows.first()) else { return };
        let (Context { line, is_code, .. }, width) = (first.context, first.tokens.len());
        let is_small = |row: &&Row| fill_a_grid(&row.tokens) && filled(&row.tokens) > 0;
        let small = rows.iter().filter(is_small).count();
        let is_long = small > 0 || fill_a_grid(&first.tokens) || (36..81).contains(&width);
        let is_a_line = is_long || (self.list_of.is_some() && !is_code);
        let is_a_figure = width < 9 || (is_code && width < 20) || block::numbers_columns(first);
        match square(&rows) {
            Ok(grid) if small == grid.len() => {
                let cause = tr!("one grid, or {small} small ones? Draw each as a square", small);
                self.drawn(first, Err(Error::at(line, cause)));
            }
            Ok(grid) => self.drawn(first, Ok(grid)),
            Err(_) if is_a_line && (solid(&rows) < 4 || 2 * small > rows.len()) => {
                let counts = |row: &Row| row.is_solid && (!is_code || row.tokens.len() > 9);
                rows.into_iter().filter(counts).for_each(|row| self.listed(row));
            }
            Err(_) if solid(&rows) <= usize::from(is_a_figure) => self.caption(first),
            Err(error) => {
                let start = usize::from(block::opens_with_a_caption(&rows));
                let Some((height, period)) = block::period(&rows[start..], all) else {
                    self.is_out_of_step = !all;
                    let span = line..rows[rows.len() - 1].context.line;
                    let prose = self.prose.iter().find(|(line, _)| span.contains(line));
                    let odd = |it: &(u64, _)| Error::at(it.0, tr!("this is no row of the grid"));
                    return self.drawn(first, Err(prose.map_or(error, odd)));
                };
                rows[..start].iter().for_each(|row| self.caption(row));
                let end = rows.len() - if all { 0 } else { (rows.len() - start) % period };
                self.rows = rows[end..].into();
                let grids = rows[start..end].chunks(period);
                grids.for_each(|rows| self.drawn(&rows[0], square(&rows[..height])));
            }
        }
    }

    /// Passes over a row that is in no grid, and names it if it could have been.
    fn caption(&mut self, row: &Row) {
        if row.is_solid && row.tokens.len() >= 9 && !block::numbers_columns(row) {
            self.pairs.pass_over(row.context.line);
        }
    }

    /// The puzzle of several rows. The `first` of its block may be a caption.
    fn drawn(&mut self, first: &Row, grid: Result<Vec<Row>, Error>) {
        if grid.as_ref().is_ok_and(|rows| rows[0].context.line > first.context.line) {
            self.caption(first);
        }
        self.settle_prose(false);
        self.list_of = None;
        let tokens = grid.as_deref().map(block::tokens_of).unwrap_or_default();
        let item = grid.and_then(|rows| decode(&tokens, |row| rows[row].context.line));
        self.pairs.push(item, tokens, first.context);
    }

    /// The puzzle of one line. Among lines of 81 cells, one of 64 is cut short, not an 8×8 grid.
    fn listed(&mut self, row: Row) {
        self.settle_prose(true);
        let (tokens, context) = (block::without_id(&row, self.pairs.count).to_vec(), row.context);
        let (count, is_among_81) = (tokens.len(), self.list_of == Some(81) && !context.is_code);
        // The lines to come would be more rows of the same grid.
        if self.pairs.count == 0 && alphabet::place_candidates(&tokens) {
            return self.pairs.end(Some(Error::at(context.line, alphabet::pencil_marks())));
        }
        if count > MAX_SIDE && row.spaced && token::repeats(&tokens) < 2 && !fill_a_grid(&tokens) {
            return self.pairs.end(Some(Error::at(context.line, alphabet::too_large())));
        }
        let item = if is_among_81 && count < 81 && !token::make_a_small_puzzle(&tokens) {
            Err(Error::at(context.line, tr!("{count} cells, where other lines have 81", count)))
        } else {
            decode(&tokens, |_| context.line)
        };
        let is_an_array = row.spaced && context.is_code;
        self.list_of = self.list_of.filter(|_| item.is_err()).or((!is_an_array).then_some(count));
        self.pairs.push(item, tokens, context);
    }

    /// Deals with the prose so far: a grid written a cell a line, titles, or the bad lines of a
    /// list, if one `goes_on`.
    fn settle_prose(&mut self, goes_on: bool) {
        let cell = |(_, text): &(u64, String)| Token::of_word(text.trim_matches([',', ';', '"']));
        let stacked = |a: &_, b: &_| cell(a).is_plain() && cell(b).is_plain() && a.0 + 1 == b.0;
        let wording = |text: &str| text.replace(|sign: char| !sign.is_alphabetic(), "");
        for lines in std::mem::take(&mut self.prose).chunk_by(stacked) {
            let is_new = |text| self.titles.iter().all(|it| wording(&it.1) != wording(text));
            if lines.len() >= 16 {
                let tokens = Vec::from_iter(lines.iter().map(cell));
                self.pairs.push_alone(decode(&tokens, |_| lines[0].0));
            } else if self.pairs.count == 0 && self.titles.len() < 16 {
                self.titles.extend_from_slice(lines);
            } else if goes_on && self.list_of.is_some() {
                for (line, text) in lines.iter().filter(|(_, text)| is_new(text)) {
                    let text = quote(text);
                    let cause = tr!("{text} is not a puzzle; a comment starts with #", text);
                    self.pairs.push_alone(Err(Error::at(*line, cause)));
                }
            }
        }
    }
}
