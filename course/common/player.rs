//! The page that plays a replay. It was put together when this copy was made.

/// That page, with its recording left out.
pub fn player() -> String {
    include_str!("player.html").into()
}
