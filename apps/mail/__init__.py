"""Harbour Mail: folders, conversations, drafts and attachments."""
