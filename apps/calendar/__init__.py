"""Harbour Calendar."""
