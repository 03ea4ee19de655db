"""`canasta bench`: heap and time, measured in ways that repeat exactly."""
