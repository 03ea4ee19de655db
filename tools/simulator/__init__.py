"""`canasta play`: the badge's own `ui/`, store and link over desktop stand-ins."""
