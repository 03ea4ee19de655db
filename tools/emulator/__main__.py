import functools
import sys

from tools.emulator.command import main

sys.exit(main(sys.argv[1:], functools.partial(print, flush=True)))
