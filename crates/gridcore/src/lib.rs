//! Bitset-backed grids, word-at-a-time BFS and strict contest input.
