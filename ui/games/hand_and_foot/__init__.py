"""What Hand and Foot adds to the table and the pages."""
