def feats_of(game, seat):
    return 0
