def score_rows(deal):
    return [("Held", [str(deal.score_items(side)[0][1]) for side in range(deal.table.rules.sides)])]
