"""`conformance`: which of a driver's calls land, which disturb the user, and which lie."""
