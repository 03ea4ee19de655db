"""What each game adds to the screens, as `ui/interface.pyi` describes it."""
