"""Thrown fruit to slice with the pointer, among bombs."""
