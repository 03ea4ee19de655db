"""`canasta web`: a static site that plays the game, offers its zip and reads its scores."""
