def run(app, game, seat):
    return 0
