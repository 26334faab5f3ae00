"""`shieldmart forget`: erases some items' texts, or removes a whole dataset or experiment."""
