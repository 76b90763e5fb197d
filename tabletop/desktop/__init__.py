"""Starting tableref from the desktop."""
