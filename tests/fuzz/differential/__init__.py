"""Runs generated programs through OCaml and through mincc, and shrinks those on which the two differ."""
