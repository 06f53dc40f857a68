//! The tuned counter of exact covers.
