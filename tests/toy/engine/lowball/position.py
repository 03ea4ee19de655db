from engine.position import PositionReader, common_data

as_data = common_data


def read_position(rules, data):
    return PositionReader(rules, data).deal()
