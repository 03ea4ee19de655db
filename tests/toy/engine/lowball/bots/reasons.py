class Reasons:
    def reason_for(self, view, move, name_of):
        return "Hold as little as you can"

    def reason_against(self, view, move, better, name_of):
        return self.reason_for(view, better, name_of)
