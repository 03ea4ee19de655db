PRINCIPLES = ("Throw high: low cards cost less",)


def broken(view, move):
    return []
