"""Generates well-typed, terminating OCaml programs from a seed."""
