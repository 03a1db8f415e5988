"""Character files, as other programs save them, read into climbers."""
