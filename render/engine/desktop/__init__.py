"""What differs between X11, Windows and macOS: keyboard layouts, scaling and quitting."""
