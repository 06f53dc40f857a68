//! Many short rows in one vector. A `Vec` a row would cost more memory than the rows themselves.

/// Rows of any lengths, of fewer than 2³² items in all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Table<T> {
    items: Vec<T>,
    /// Row `r` is `items[bounds[r]..bounds[r + 1]]`.
    bounds: Vec<u32>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0] }
    }
}

impl<T: Copy> Table<T> {
    /// A table of so many `rows`, from pairs of a row and an item. It reads them twice: to
    /// measure the rows, then to fill them.
    pub fn gather<I: Iterator<Item = (usize, T)>>(rows: usize, pairs: impl Fn() -> I) -> Self {
        let mut bounds = vec![0; rows + 2];
        pairs().for_each(|(row, _)| bounds[row + 2] += 1);
        for row in 2..bounds.len() {
            bounds[row] += bounds[row - 1];
        }
        let total = bounds[rows + 1] as usize;
        let mut items = pairs().next().map_or(Vec::new(), |(_, any)| vec![any; total]);
        // `bounds[row + 1]` walks from the row's start to its end, where it belongs.
        pairs().for_each(|(row, item)| {
            items[bounds[row + 1] as usize] = item;
            bounds[row + 1] += 1;
        });
        bounds.pop();
        Self { items, bounds }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.extend(row);
        self.bounds.push(self.items.len().try_into().expect("a table has fewer than 2^32 items"));
    }

    /// Adds a row, sorted and with no item twice, and gives it back.
    pub fn push_set(&mut self, row: impl IntoIterator<Item = T>) -> &[T]
    where
        T: Ord,
    {
        let start = self.items.len();
        self.items.extend(row);
        self.items[start..].sort_unstable();
        if self.items[start..].windows(2).any(|pair| pair[0] == pair[1]) {
            let mut row = self.items.split_off(start);
            row.dedup();
            self.items.extend(row);
        }
        self.push([]);
        &self.items[start..]
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[T] {
        &self.items[self.bounds[row] as usize..self.bounds[row + 1] as usize]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.bounds.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }

    /// Gives back the room that was kept for more rows.
    pub fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
        self.bounds.shrink_to_fit();
    }

    /// The rows, end to end.
    pub fn items(&self) -> &[T] {
        &self.items
    }
}
