"""What all parts share: the files of a run, the protocol of rules, errors, and the records of apps. No Qt."""
