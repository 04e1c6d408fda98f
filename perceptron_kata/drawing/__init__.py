"""Data and lines as SVG, for the pictures of every feature."""
