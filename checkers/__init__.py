"""Pure checks over what a run recorded. Nothing here starts a program, writes a file or imports Qt."""
