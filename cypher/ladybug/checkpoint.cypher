// Move everything from the log into the file, which is about to be renamed without it.
CHECKPOINT;
