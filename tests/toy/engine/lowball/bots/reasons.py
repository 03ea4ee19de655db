def reason_for(view, move, name_of):
    return "Hold as little as you can"


def reason_against(view, move, better, name_of):
    return reason_for(view, better, name_of)
