"""What the bundler does to the plain source so that it takes less of the badge's heap."""
