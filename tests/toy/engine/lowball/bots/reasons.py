class Reasons:
    def reason_for(self, view, move):
        return "Hold as little as you can"

    def reason_against(self, view, move, better):
        return self.reason_for(view, better)
