"""The ground: paths, slopes, lava, barricades and the spatial grid."""
