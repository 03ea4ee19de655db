"""What Modern adds to the table and the pages."""
