"""Pipes, to be laid from a tank to a drain before the water comes."""
