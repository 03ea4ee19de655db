"""One module for each board, named after its `board.board_id`. docs/boards.md says how."""
