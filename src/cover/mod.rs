//! Chapter 4: exact cover by dancing links.
