from engine.position import Reading, common_data

as_data = common_data


def read_position(rules, data):
    return Reading(rules, data).deal()
