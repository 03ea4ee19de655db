def score_rows(deal):
    return [("Held", [deal.score_items(side)[0][1] for side in range(deal.rules.sides)])]
