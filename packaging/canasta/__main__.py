"""`python -m canasta`, for systems where the scripts folder is not on the PATH."""

import sys

from canasta import main

if __name__ == "__main__":
    if not sys.flags.safe_path:  # the current folder may hold another `tools` or `engine`
        sys.path.append(sys.path.pop(0))
    raise SystemExit(main())
