"""Seven small screens of one office suite, each built around one precise action or one interruption."""
