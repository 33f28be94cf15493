"""Games on disk. Programs reach them through the commands, so nothing here is public."""
