"""`python -m canasta`, for systems where the scripts folder is not on the PATH."""

from canasta import main

if __name__ == "__main__":
    raise SystemExit(main())
