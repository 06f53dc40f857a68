//! Chapter 6: the *technique des pistes*.
