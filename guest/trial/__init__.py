"""Records one trial of an agent on the current desktop. It judges nothing, and holds no key."""
