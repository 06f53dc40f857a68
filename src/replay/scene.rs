//! What a page knows before the search begins.

use super::fields::Fields;

/// How a search goes, and so what it proves when it undoes a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// It has tried all that can follow the choice.
    Exhaustive,
    /// It learns from a conflict and jumps back. Only the latest choice is proved wrong.
    Learning,
    /// It learns, and makes choices that the board cannot show. No choice shown is proved wrong.
    Translated,
    /// It is a student's, and may be wrong.
    Own,
    /// It is a resolution by pistes, whose every step brings its own words.
    Argument,
    /// Only its calls are known.
    Calls,
}

/// What is searched, for a search whose moves are `M`.
pub struct Scene<M> {
    /// Which script draws it, as `main.js` names them.
    pub(super) script: &'static str,
    pub(super) name: String,
    pub(super) manner: Manner,
    /// What that script needs to know.
    pub(super) setting: Fields,
    /// The number by which it knows a move.
    pub(super) number: Box<dyn Fn(M) -> i64>,
    /// Under `--unique`, a chess search makes a remark at each rotation or reflection of a
    /// solution. The page then shows that placement, and does not count it.
    pub(super) remarks_are_images: bool,
}

impl<M> Scene<M> {
    pub(super) fn new(
        script: &'static str,
        name: &str,
        setting: Fields,
        number: impl Fn(M) -> i64 + 'static,
    ) -> Self {
        // A page is passed around, and should not tell where its file was.
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name).into();
        let (manner, number) = (Manner::Exhaustive, Box::new(number));
        Self { script, name, manner, setting, number, remarks_are_images: false }
    }

    /// The same scene, for a search that is not exhaustive.
    pub fn in_manner(self, manner: Manner) -> Self {
        Self { manner, ..self }
    }

    /// The same scene, for a student's search, whose moves come as their numbers.
    pub fn of_student(self) -> Scene<usize> {
        let scene = Scene::new(self.script, &self.name, self.setting, |made| made as i64);
        scene.in_manner(Manner::Own)
    }
}
